package io.github.ompsim.internal.analysis;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which local variables have the same place on a thread's stack, roughly as clang lays them out without optimising. The
 * frame of a region or task has a pointer for each capture, and then its variables in the order of the source.
 */
public final class StackLayout {
    /** @param calls the function, and how each outlined function below it is called */
    private record Place(List<String> calls, long offset) {}

    private static final Set<Directive> OUTLINED =
            Set.of(Directive.PARALLEL, Directive.TEAMS, Directive.TASK, Directive.TASKLOOP, Directive.TARGET);
    private static final Set<Directive> SHARED_OUT =
            Set.of(Directive.FOR, Directive.SECTIONS, Directive.DISTRIBUTE, Directive.LOOP, Directive.TASKLOOP);

    private static final int POINTER_BYTES = 8;

    /** The bounds, stride and counters of a loop that is shared out. */
    private static final int WORKSHARING_BYTES = 28;

    private final Map<Position, Object> places = new HashMap<>();

    public StackLayout(Unit unit) {
        new Rewriter() {
            @Override
            public Unit.Definition definition(Function function, Unit.Definition definition) {
                Frame frame = new Frame(List.of(function.name()));
                frame.definition(function, definition);
                frame.close();
                return definition;
            }
        }.unit(unit);
    }

    /** Equal for two declarations if their variables have one place. */
    public Object place(Position declaration) {
        return places.getOrDefault(declaration, declaration);
    }

    private final class Frame extends Rewriter {
        private final List<String> calls;
        private final Map<Variable, Long> offsets = new LinkedHashMap<>();
        private final Set<Variable> captures = new HashSet<>();
        private long bytes;

        Frame(List<String> calls) {
            this.calls = calls;
        }

        @Override
        public Stmt statement(Stmt statement) {
            if (statement instanceof Stmt.Declare declare) reserve(declare.variable());
            if (!(statement instanceof Stmt.Construct construct)) return super.statement(statement);
            List<String> inner = new ArrayList<>(calls);
            for (Directive leaf : construct.leaves()) {
                if (OUTLINED.contains(leaf)) inner.add(leaf + (isCalledInPlace(construct) ? " in place" : ""));
            }
            Frame frame = inner.equals(calls) ? this : new Frame(inner);
            frame.construct(construct);
            if (frame != this) {
                frame.close();
                frame.captures.forEach(this::use);
            }
            return statement;
        }

        private void construct(Stmt.Construct construct) {
            if (construct.leaves().stream().anyMatch(SHARED_OUT::contains)) bytes += WORKSHARING_BYTES;
            for (Clause clause : construct.clauses()) {
                if (clause.kind() == ClauseKind.REDUCTION) bytes += POINTER_BYTES;
                if (clause.kind() != ClauseKind.REDUCTION && clause.kind() != ClauseKind.COPYIN) continue;
                for (Expr item : clause.items()) if (item instanceof Expr.Name name) captures.add(name.variable());
            }
            super.statement(construct);
        }

        @Override
        public Expr expression(Expr expression) {
            if (expression instanceof Expr.Name name) use(name.variable());
            return super.expression(expression);
        }

        private void use(Variable variable) {
            if (!variable.is(Variable.Trait.GLOBAL) && !offsets.containsKey(variable)) captures.add(variable);
        }

        private void reserve(Variable variable) {
            Type type = variable.type();
            bytes += type.isVariablySized() ? POINTER_BYTES : type.size();
            if (!type.isVariablySized()) bytes += -bytes & (type.alignment() - 1);
            offsets.put(variable, bytes);
        }

        void close() {
            long captured = (long) POINTER_BYTES * captures.size();
            offsets.forEach((variable, offset) -> places.put(variable.position(), new Place(calls, captured + offset)));
        }
    }

    private static boolean isCalledInPlace(Stmt.Construct construct) {
        return construct.clauses().stream()
                .anyMatch(clause -> clause instanceof Clause.If c && c.value().isZero());
    }
}
