package io.github.ompsim.internal.numa;

import io.github.ompsim.internal.tree.Expr;
import io.github.ompsim.internal.tree.Rewriter;
import io.github.ompsim.internal.tree.Stmt;
import io.github.ompsim.internal.tree.Type;
import java.util.function.BiConsumer;

/** Small questions about the stores and elements in a tree. */
final class Syntax {
    private Syntax() {}

    /** Tells of each value that is stored, with the lvalue or the declared name that takes it. */
    static void stores(Stmt statement, BiConsumer<Expr, Expr> store) {
        new Rewriter() {
            @Override
            public Stmt statement(Stmt inner) {
                if (inner instanceof Stmt.Declare s && s.initialiser() != null) {
                    for (Stmt.Part part : s.initialiser()) store.accept(initialised(s, part), part.value());
                }
                return super.statement(inner);
            }

            @Override
            public Expr expression(Expr expression) {
                if (expression instanceof Expr.Assign e) store.accept(e.target(), e.value());
                if (expression instanceof Expr.Update e) store.accept(e.target(), e.value());
                return super.expression(expression);
            }
        }.statement(statement);
    }

    private static Expr initialised(Stmt.Declare declare, Stmt.Part part) {
        Expr name = new Expr.Name(declare.variable(), declare.position());
        if (name.type() instanceof Type.Struct struct) {
            for (Type.Field field : struct.fields()) {
                if (field.offset() == part.offset()) return new Expr.Member(name, field, declare.position());
            }
        }
        return name;
    }

    static boolean isPointerOrArray(Type type) {
        return type instanceof Type.Pointer || type instanceof Type.Array;
    }

    /** Whether it is an element that holds data, and not a row or a pointer to one. */
    static boolean isElement(Expr expression) {
        return (expression instanceof Expr.Index || expression instanceof Expr.Dereference)
                && (expression.type().isArithmetic() || expression.type() instanceof Type.Struct);
    }
}
