package io.github.ompsim.c.internal.typing;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements that one operation of C stands for, where the tree has no node for it. */
final class Steps {
    final List<Stmt> statements = new ArrayList<>();
    final Position at;
    private final Translation unit;

    Steps(Translation unit, Position at) {
        this.unit = unit;
        this.at = at;
    }

    /** Passes tell nodes apart by their identity, so none may stand in two places. */
    static Expr copy(Expr e) {
        return new Rewriter().expression(e);
    }

    /** Evaluates it now. Outside a function it can only be a constant. */
    Expr let(Expr value) {
        if (unit.body == null || Folding.isConstant(value)) return value;
        return declare(value.type(), List.of(new Stmt.Part(0, copy(value))));
    }

    Expr declare(Type type, @Nullable List<Stmt.Part> parts) {
        var variable = new Variable("value", type, at, Trait.SYNTHETIC);
        statements.add(new Stmt.Declare(variable, parts, at));
        return new Expr.Name(variable, at);
    }

    /** The same object, in a form that may be named several times. It keeps its array, by which it is costed. */
    Expr place(Expr e) {
        if (isPlain(e)) return e;
        if (e instanceof Expr.Member member) return new Expr.Member(place(member.struct()), member.field(), at);
        if (e instanceof Expr.Index index) return Exprs.index(held(index.pointer()), held(index.index()), at);
        if (e instanceof Expr.Dereference d && d.pointer() instanceof Expr.Binary sum && sum.operator() == Operator.ADD)
            return place(Exprs.index(sum.left(), sum.right(), at));
        return Exprs.isLvalue(e) ? Exprs.dereference(let(Exprs.addressOf(e, at)), at) : let(e);
    }

    private Expr held(Expr operand) {
        return isPlain(operand) ? operand : let(operand);
    }

    private static boolean isPlain(Expr e) {
        return !Nodes.mayAct(e) && Nodes.within(e).stream().noneMatch(Expr.Sequence.class::isInstance);
    }

    Expr op(Operator operator, Expr left, Expr right) {
        return unit.constants.fold(Exprs.binary(operator, copy(left), copy(right), at));
    }

    Expr negate(Expr e) {
        return unit.constants.fold(Exprs.unary(Operator.NEGATE, copy(e), at));
    }

    Expr choose(Expr condition, Expr then, Expr otherwise) {
        return unit.constants.fold(Exprs.conditional(copy(condition), copy(then), copy(otherwise), at));
    }

    Expr convert(Expr e, Type to) {
        return unit.constants.fold(Exprs.convert(e, to));
    }

    Stmt set(Expr target, Expr value) {
        return new Stmt.Evaluate(Exprs.assign(copy(target), copy(value), at));
    }

    Expr then(Expr value) {
        return statements.isEmpty() ? value : new Expr.Sequence(List.copyOf(statements), copy(value), at);
    }

    /** As {@link #then}, for a value that is not worked out if the operation is a statement of its own. */
    Expr yielding(Expr value) {
        Expr whole = then(value);
        unit.operations.effects.put(whole, new Stmt.Block(List.copyOf(statements), at));
        return whole;
    }
}
