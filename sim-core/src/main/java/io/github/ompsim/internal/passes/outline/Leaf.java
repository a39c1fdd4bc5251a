package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One directive of a construct, with the clauses that fall to it.
 *
 * @param construct the whole of it, with {@code loop} already replaced by what it stands for
 * @param inner the next leaf of a combined construct
 */
record Leaf(
        Stmt.Construct construct,
        Directive directive,
        List<Clause> clauses,
        @Nullable Leaf inner,
        CodePointer code) {
    Position at() {
        return construct.position();
    }

    Stmt body() {
        return requireNonNull(construct.body());
    }

    /** Whether it is combined with, and inside, that directive. */
    boolean follows(Directive outer) {
        int index = construct.leaves().indexOf(outer);
        return index >= 0 && index < construct.leaves().indexOf(directive);
    }

    List<Clause> all(ClauseKind kind) {
        return clauses.stream().filter(clause -> clause.kind() == kind).toList();
    }

    <C extends Clause> List<C> all(Class<C> form) {
        return clauses.stream().filter(form::isInstance).map(form::cast).toList();
    }

    /** The last such clause, if there is one. */
    @Nullable
    Clause find(ClauseKind kind) {
        List<Clause> found = all(kind);
        return found.isEmpty() ? null : found.get(found.size() - 1);
    }

    boolean has(ClauseKind kind) {
        return find(kind) != null;
    }

    boolean has(ClauseKind kind, Keyword modifier) {
        return all(kind).stream().anyMatch(clause -> clause.modifiers().contains(modifier));
    }

    @Nullable
    Keyword choice(ClauseKind kind) {
        return find(kind) instanceof Clause.Choice clause ? clause.choice() : null;
    }

    /** What the {@code default} clauses say of a variable of this type. One for its category goes before one for all. */
    @Nullable
    Keyword byDefault(Type type) {
        Keyword attribute = null;
        for (Clause clause : all(ClauseKind.DEFAULT)) {
            if (clause.modifiers().contains(category(type))) return ((Clause.Choice) clause).choice();
            if (clause.modifiers().isEmpty()) attribute = ((Clause.Choice) clause).choice();
        }
        return attribute;
    }

    static Keyword category(Type type) {
        if (type instanceof Type.Pointer) return Keyword.POINTER;
        return type.isScalar() || type.isComplex() ? Keyword.SCALAR : Keyword.AGGREGATE;
    }

    /** The request of an {@code error} directive, or of a {@code parallel} whose strict size cannot be had. */
    Op.Diagnostic diagnostic() {
        String message = value(ClauseKind.MESSAGE) instanceof Expr.Text text ? text.value() : "";
        return new Op.Diagnostic(code, choice(ClauseKind.SEVERITY) != Keyword.WARNING, message);
    }

    List<Expr> items(ClauseKind kind) {
        return all(kind).stream().flatMap(clause -> clause.items().stream()).toList();
    }

    /** The items of clauses that take only whole variables. */
    List<Variable> variables(ClauseKind kind) {
        return all(kind).stream().flatMap(clause -> variables(clause).stream()).toList();
    }

    static List<Variable> variables(Clause clause) {
        List<Variable> variables = new ArrayList<>();
        for (Expr item : clause.items()) {
            if (item instanceof Expr.Name name) variables.add(name.variable());
            else throw new BadInputException(item.position(), "'" + clause.kind() + "' takes whole variables only");
        }
        return variables;
    }

    /** The clause's value, not yet lowered. */
    Expr value(ClauseKind kind, long absent) {
        Clause clause = find(kind);
        return clause == null || clause.value() == null ? Exprs.ofLong(absent, at()) : clause.value();
    }

    Expr value(ClauseKind kind) {
        return value(kind, Op.ABSENT);
    }

    /** The clause's condition as 0 or 1, not yet lowered. */
    Expr truth(ClauseKind kind, long absent) {
        return Exprs.fold(Exprs.binary(Operator.NOT_EQUAL, value(kind, absent), Exprs.ofInt(0, at()), at()));
    }
}
