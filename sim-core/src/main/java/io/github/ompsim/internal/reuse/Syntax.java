package io.github.ompsim.internal.reuse;

import io.github.ompsim.internal.tree.Expr;
import io.github.ompsim.internal.tree.Operator;
import io.github.ompsim.internal.tree.Rewriter;
import io.github.ompsim.internal.tree.Stmt;
import io.github.ompsim.internal.tree.Unit;
import io.github.ompsim.internal.tree.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Small questions about a costed tree. */
final class Syntax {
    private Syntax() {}

    /** Without its casts and its charge. */
    static Expr bare(Expr expression) {
        if (expression instanceof Expr.Cast e) return bare(e.operand());
        return expression instanceof Expr.Charged e ? bare(e.value()) : expression;
    }

    /** What the expression itself stores to or takes the address of, if anything. */
    static @Nullable Expr target(Expr expression) {
        if (expression instanceof Expr.Assign e) return e.target();
        if (expression instanceof Expr.Update e) return e.target();
        return expression instanceof Expr.AddressOf e ? e.lvalue() : null;
    }

    /** The variables that a statement declares or may change by name, in whole or in a field. */
    static Set<Variable> assigned(Stmt statement) {
        Set<Variable> variables = new LinkedHashSet<>();
        new Rewriter() {
            @Override
            public Stmt statement(Stmt inner) {
                if (inner instanceof Stmt.Declare s) variables.add(s.variable());
                return super.statement(inner);
            }

            @Override
            public Expr expression(Expr expression) {
                Expr target = target(expression);
                while (target instanceof Expr.Member member) target = member.struct();
                if (target instanceof Expr.Name name) variables.add(name.variable());
                return super.expression(expression);
            }
        }.statement(statement);
        return variables;
    }

    /** Tells of the plain assignments and initialisers of named variables that a simple statement is made of. */
    static void assignments(Stmt statement, BiConsumer<Variable, Expr> assignment) {
        if (statement instanceof Stmt.Block s) {
            s.statements().forEach(each -> assignments(each, assignment));
        } else if (statement instanceof Stmt.Declare s) {
            List<Stmt.Part> parts = s.initialiser();
            if (parts != null && parts.size() == 1)
                assignment.accept(s.variable(), parts.get(0).value());
        } else if (statement instanceof Stmt.Evaluate s) {
            Expr effect = bare(s.expression());
            if (effect instanceof Expr.Assign e && e.target() instanceof Expr.Name name) {
                assignment.accept(name.variable(), e.value());
            } else if (effect instanceof Expr.Binary e && e.operator() == Operator.COMMA) {
                assignments(new Stmt.Evaluate(e.left()), assignment);
                assignments(new Stmt.Evaluate(e.right()), assignment);
            }
        }
    }

    /** The value of a function that only returns one, such as {@code min} or an index function, or else null. */
    static @Nullable Expr formula(Unit.Definition function, Expr.Call call) {
        List<Stmt> body = function.body().statements();
        boolean fits = body.size() == 1
                && function.parameters().size() == call.arguments().size();
        return fits && body.get(0) instanceof Stmt.Return s ? s.value() : null;
    }
}
