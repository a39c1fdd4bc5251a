package io.github.ompsim.c.internal.typing;

import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Precedence;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.AssignmentContext;
import io.github.ompsim.c.internal.syntax.CParser.InfixContext;
import io.github.ompsim.c.internal.syntax.CParser.OperandContext;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Groups a flat list of operands and infix operators by precedence, with no recursion. */
final class OperatorChain {
    /**
     * An operator that awaits its right operand.
     *
     * @param middle of a conditional, unless it is left out
     * @param skipsRight whether a constant on the left keeps the right operand from running
     */
    private record Pending(
            Expr left, Token operator, @Nullable Expr middle, boolean skipsRight) {}

    private final Translation unit;
    private final Deque<Pending> pending = new ArrayDeque<>();

    OperatorChain(Translation unit) {
        this.unit = unit;
    }

    Expr read(AssignmentContext chain) {
        Expr value = unit.expressions.operand((OperandContext) chain.getChild(0));
        for (int i = 1; i < chain.getChildCount(); i += 2) {
            var infix = (InfixContext) chain.getChild(i);
            Token operator = Syntax.first(infix);
            int precedence = Precedence.of(operator.text());
            value = reduce(value, precedence <= Precedence.CONDITIONAL ? precedence + 1 : precedence);
            Expr middle = null;
            if (infix.expression() != null) {
                unit.constants.enter(Constants.is(false, value));
                middle = unit.expressions.expression(infix.expression());
                unit.constants.leave(Constants.is(false, value));
            }
            boolean skipsRight = operator.is("&&")
                    ? Constants.is(false, value)
                    : (operator.is("||") || operator.is("?")) && Constants.is(true, value);
            unit.constants.enter(skipsRight);
            pending.push(new Pending(value, operator, middle, skipsRight));
            value = unit.expressions.operand((OperandContext) chain.getChild(i + 1));
        }
        return reduce(value, Precedence.COMMA);
    }

    private Expr reduce(Expr right, int loosest) {
        Expr value = right;
        while (!pending.isEmpty() && Precedence.of(pending.element().operator.text()) >= loosest) {
            Pending top = pending.pop();
            unit.constants.leave(top.skipsRight);
            value = unit.constants.fold(apply(top, value));
        }
        return value;
    }

    private Expr apply(Pending top, Expr right) {
        String symbol = top.operator.text();
        Position at = top.operator.position();
        if (top.middle != null) return unit.operations.conditional(top.left, top.middle, right, at);
        if (symbol.equals("?")) return firstOrElse(Exprs.decay(top.left), right, at);
        if (symbol.equals("=")) return unit.operations.assign(null, top.left, right, false, at);
        if (Precedence.of(symbol) != Precedence.ASSIGNMENT)
            return unit.operations.binary(operator(symbol), top.left, right, at);
        return unit.operations.assign(operator(symbol.substring(0, symbol.length() - 1)), top.left, right, false, at);
    }

    /** GNU's {@code first ?: otherwise}, which evaluates the first operand once. */
    private static Expr firstOrElse(Expr first, Expr otherwise, Position at) {
        var kept = new Variable("first", first.type(), at, Trait.SYNTHETIC);
        var name = new Expr.Name(kept, at);
        return new Expr.Sequence(
                List.of(Stmt.Declare.of(kept, first)), Exprs.conditional(name, name, otherwise, at), at);
    }

    private static Operator operator(String symbol) {
        for (Operator operator : Operator.values()) {
            if (operator != Operator.NEGATE && operator.symbol().equals(symbol)) return operator;
        }
        throw new IllegalArgumentException(symbol);
    }
}
