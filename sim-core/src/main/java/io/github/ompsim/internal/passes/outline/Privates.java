package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The copies that a leaf's data-sharing clauses ask for, from their declarations to their last use. */
final class Privates {
    /** The scope in which names stand for the copies. */
    final Scope inner;

    final List<Reduction> reductions = new ArrayList<>();
    /**
     * Lowered code that says whether there is any iteration. If not, the barriers and reductions for the copies are
     * skipped.
     */
    final Expr hasWork;

    private final Scope outer;
    private final Leaf leaf;
    private final List<Variable> counters;
    /** Lowers each {@code linear} variable's value, given the iteration's number. */
    private final List<BiConsumer<Code, Expr>> linear = new ArrayList<>();

    private final Set<Variable> last = new LinkedHashSet<>();
    /** For each conditional {@code lastprivate}, where the team keeps the latest iteration that has assigned it. */
    private final Map<Variable, Expr> conditional = new LinkedHashMap<>();

    /** Declares the copies in the code, but for those of the counters, which belong to the iterations. */
    Privates(Scope outer, Leaf leaf, @Nullable LoopNest nest, Code code) {
        this.outer = outer;
        this.leaf = leaf;
        counters = nest == null ? List.of() : nest.counters();
        hasWork = nest == null ? code.whole(1) : outer.expression(nest.count());
        inner = new Scope(outer, leaf);
        List<Variable> first = leaf.variables(ClauseKind.FIRSTPRIVATE);
        for (Variable variable : others(first)) inner.bind(variable, outer.copy(variable, code));
        for (Variable variable : others(leaf.variables(ClauseKind.PRIVATE)))
            code.declare(inner.privatise(variable), null);
        for (Clause clause : leaf.all(ClauseKind.LASTPRIVATE)) {
            for (Variable variable : others(Leaf.variables(clause))) {
                if (!first.contains(variable)) code.declare(inner.privatise(variable), null);
                if (clause.modifiers().contains(Keyword.CONDITIONAL)) conditional.put(variable, latest(clause, code));
                else last.add(variable);
            }
        }
        for (Clause.Linear clause : leaf.all(Clause.Linear.class)) linear(clause, code);
        boolean readsWhatIsWritten =
                leaf.has(ClauseKind.LINEAR) || first.stream().anyMatch(last::contains);
        if (readsWhatIsWritten && isTeamWide()) {
            Code barrier = new Code(code.at);
            Synchronisation.barrier(outer, leaf, Op.BarrierKind.COPY, barrier);
            Code otherwise = new Code(code.at);
            if (outer.enclosing(Directive.TARGET) == null)
                Synchronisation.barrier(outer, leaf, Op.BarrierKind.GCC_ONLY, otherwise);
            code.add(new Stmt.If(hasWork, barrier.block(), otherwise.block(), code.at));
        }
        reduce(code);
    }

    Privates(Scope outer, Leaf leaf, Code code) {
        this(outer, leaf, null, code);
    }

    private List<Variable> others(List<Variable> variables) {
        return variables.stream()
                .filter(variable -> !counters.contains(variable))
                .toList();
    }

    private boolean isTeamWide() {
        return leaf.directive() == Directive.FOR || leaf.directive() == Directive.SECTIONS;
    }

    private Expr latest(Clause clause, Code code) {
        Expr own = code.declare(code.temporary("latest", Type.Scalar.LONG), code.whole(-1));
        if (leaf.directive() == Directive.SIMD) return own;
        if (!isTeamWide() || leaf.follows(Directive.DISTRIBUTE)) {
            throw new BadInputException(
                    clause.position(),
                    "'conditional' is not supported on '"
                            + Directive.spell(leaf.construct().leaves()) + "'");
        }
        return Exprs.dereference(Synchronisation.sharePointer(outer, leaf, code.address(own), code), code.at);
    }

    private void linear(Clause.Linear clause, Code code) {
        Expr step = code.let("step", outer.expression(clause.step()));
        for (Variable variable : others(Leaf.variables(clause))) {
            if (!variable.type().isScalar() || variable.type().isFloating()) {
                throw new BadInputException(
                        clause.position(), "'linear' needs an integer or a pointer, not '" + variable + "'");
            }
            Expr start = outer.copy(variable, code).place(code.at);
            Expr copy = code.declare(inner.privatise(variable), null);
            linear.add((top, number) ->
                    top.set(copy, top.op(Operator.ADD, start, top.op(Operator.MULTIPLY, number, step))));
            last.add(variable);
        }
    }

    private void reduce(Code code) {
        List<Clause> clauses = new ArrayList<>(leaf.all(ClauseKind.REDUCTION));
        if (leaf.directive() != Directive.TARGET) clauses.addAll(leaf.all(ClauseKind.IN_REDUCTION));
        if (clauses.isEmpty()) return;
        // Child tasks may outlive a task's copy, so then they all work on the original.
        if (outer instanceof Region region
                && (leaf.directive() == Directive.TASK || leaf.directive() == Directive.TASKLOOP)
                && Stream.of(Directive.TASK, Directive.TASKLOOP, Directive.TARGET)
                        .anyMatch(child -> region.uses.hasClause(child, ClauseKind.IN_REDUCTION))) {
            return;
        }
        for (Clause clause : clauses) {
            for (Expr item : clause.items())
                reductions.add(new Reduction((Clause.Reduction) clause, item, outer, inner, code));
        }
        if (!awaitsTasks()) return;
        code.ask(new Op.Taskgroup(leaf.code(), true));
        if (leaf.directive() == Directive.PARALLEL) inner.closesWith(new Op.Taskgroup(leaf.code(), false));
    }

    private boolean awaitsTasks() {
        return leaf.has(ClauseKind.REDUCTION, Keyword.TASK) && leaf.directive() != Directive.TEAMS;
    }

    /** Whether some copy's value comes from a particular iteration. */
    boolean dependsOnOrder() {
        return !last.isEmpty() || !conditional.isEmpty();
    }

    /**
     * Adds to a lowered iteration what its clauses do before and after it. The last one copies out at once, since a
     * thread that steals may go on to earlier ones.
     */
    Stmt around(Stmt iteration, Expr number, Expr count) {
        if (!dependsOnOrder()) return iteration;
        Code code = new Code(leaf.at());
        linear.forEach(value -> value.accept(code, number));
        Map<Variable, Expr> assigned = new HashMap<>();
        for (Variable variable : conditional.keySet()) {
            Expr flag = code.declare(code.temporary("assigned", Type.Scalar.LONG), code.whole(0));
            assigned.put(inner.binding(variable, code.at).variable(), flag);
        }
        code.add(new AssignmentTracker(assigned).watch(iteration));
        conditional.forEach((variable, latest) -> {
            Expr flag =
                    requireNonNull(assigned.get(inner.binding(variable, code.at).variable()));
            Expr later = code.op(Operator.AND, flag, code.op(Operator.GREATER, number, latest));
            code.when(later, copyOut(List.of(variable)).set(latest, number).block());
        });
        if (!last.isEmpty()) {
            Expr isLast = code.op(Operator.EQUAL, number, code.op(Operator.SUBTRACT, count, code.whole(1)));
            code.when(isLast, copyOut(last).block());
        }
        return code.block();
    }

    private Code copyOut(Collection<Variable> variables) {
        Code code = new Code(leaf.at());
        for (Variable variable : variables) code.set(outer.place(variable, code.at), inner.place(variable, code.at));
        return code;
    }

    /** Gives the counters that outlive the nest their values. Any thread can, since they follow from the bounds. */
    void finish(LoopNest nest, Code code) {
        Set<Variable> declared = Uses.of(leaf.body()).declared;
        for (Variable counter : counters) {
            boolean kept = leaf.variables(ClauseKind.LASTPRIVATE).contains(counter)
                    || leaf.variables(ClauseKind.LINEAR).contains(counter);
            if (kept && !declared.contains(counter)) {
                code.set(outer.place(counter, code.at), outer.expression(nest.finalValue(counter)));
            }
        }
    }

    /** Tells the runtime that the copies have been combined. */
    Code requestReduce(boolean nowait, boolean league, Code code) {
        int declared = (int) reductions.stream().filter(Reduction::isDeclared).count();
        Op op = new Op.Reduce(
                leaf.code(),
                nowait,
                league,
                declared,
                reductions.size() == 1 && reductions.get(0).isAtomic());
        if (!outer.chargesCopies()) return code.ask(op);
        Expr elements = code.whole(0);
        Expr bytes = code.whole(0);
        for (Reduction reduction : reductions) {
            elements = code.op(Operator.ADD, elements, reduction.elements(code));
            bytes = code.op(Operator.ADD, bytes, reduction.bytes(code));
        }
        return code.ask(op, elements, bytes);
    }

    /** Combines the reductions' copies with their originals, and says whether there are any. */
    boolean combine(Code code) {
        if (reductions.isEmpty()) return false;
        if (awaitsTasks()) code.ask(new Op.Taskgroup(leaf.code(), false));
        reductions.forEach(reduction -> reduction.combine(code));
        return true;
    }

    /** Notes the assignments to some variables, and keeps a {@code continue} from skipping what follows the body. */
    private static final class AssignmentTracker extends Rewriter {
        private final Map<Variable, Expr> flags;
        private int loops;
        private boolean continues;

        AssignmentTracker(Map<Variable, Expr> flags) {
            this.flags = flags;
        }

        Stmt watch(Stmt body) {
            Stmt watched = statement(body);
            return continues ? new Stmt.DoWhile(watched, Exprs.ofInt(0, body.position()), body.position()) : watched;
        }

        @Override
        public Stmt statement(Stmt statement) {
            continues |= statement instanceof Stmt.Continue && loops == 0;
            int outside = loops;
            if (statement.isLoop() || statement instanceof Stmt.Chunks) loops++;
            Stmt result = super.statement(statement);
            loops = outside;
            return result;
        }

        @Override
        public Expr expression(Expr e) {
            Expr target = e instanceof Expr.Assign assign
                    ? assign.target()
                    : e instanceof Expr.Update update ? update.target() : null;
            Expr flag = target instanceof Expr.Name name ? flags.get(name.variable()) : null;
            if (flag == null) return super.expression(e);
            Expr note = new Expr.Assign(flag, Exprs.ofLong(1, e.position()), e.position());
            return Exprs.binary(Operator.COMMA, note, super.expression(e), e.position());
        }
    }
}
