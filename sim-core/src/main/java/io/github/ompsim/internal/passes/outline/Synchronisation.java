package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.List;

/** Lowers barriers and the constructs that let one thread in at a time. */
final class Synchronisation {
    private Synchronisation() {}

    /** In a parallel region that may be cancelled, a barrier is a cancellation point. */
    static void barrier(Scope scope, Leaf leaf, Op.BarrierKind kind, Code code) {
        Scope team = scope.enclosing(Directive.PARALLEL, Directive.TARGET);
        boolean cancellable = team != null && team.parent() instanceof Region region && isCancelled(region);
        Expr request = code.request(new Op.Barrier(leaf.code(), kind, cancellable));
        if (team != null && cancellable) code.when(request, scope.leave(team, code.at));
        else code.run(request);
    }

    private static boolean isCancelled(Region region) {
        return region.directive() == Directive.PARALLEL
                && region.uses.hasClause(Directive.CANCEL, ClauseKind.PARALLEL)
                && region.leaf().inner() == null
                && cancels(region.leaf().body());
    }

    /** Whether it holds a {@code cancel} that is inside no other construct but a section. */
    static boolean cancels(Stmt body) {
        boolean[] found = {false};
        new Rewriter() {
            @Override
            public Stmt statement(Stmt s) {
                if (!(s instanceof Stmt.Construct construct) || construct.outermost() == Directive.SECTION)
                    return super.statement(s);
                found[0] |= construct.outermost() == Directive.CANCEL;
                return s;
            }
        }.statement(body);
        return found[0];
    }

    /** Each thread of a team offers a pointer, and all of them receive the same one of those. */
    static Expr sharePointer(Scope scope, Leaf leaf, Expr offer, Code code) {
        code.ask(new Op.Broadcast(leaf.code()), offer);
        barrier(scope, leaf, Op.BarrierKind.SILENT, code);
        Expr agreed = code.let("agreed", code.cast(code.request(new Op.Broadcast(leaf.code())), offer.type()));
        // Nobody may make the next offer before all have read this one.
        barrier(scope, leaf, Op.BarrierKind.SILENT, code);
        return agreed;
    }

    static void masked(Leaf leaf, Scope scope, Code code) {
        masked(leaf, scope.expression(leaf.value(ClauseKind.FILTER, 0)), new Scope(scope, leaf).inside(), code);
    }

    static void masked(Leaf leaf, Expr filter, Stmt body, Code code) {
        Stmt chosen =
                new Code(code.at).add(body).ask(new Op.MaskedEnd(leaf.code())).block();
        code.when(code.request(new Op.MaskedBegin(leaf.code()), filter), chosen);
    }

    static void critical(Leaf leaf, Scope scope, Code code) {
        String name = leaf.find(ClauseKind.NAME) instanceof Clause.Name clause ? clause.name() : "";
        code.ask(
                new Op.Acquire(leaf.code(), Op.Exclusion.CRITICAL, name, null),
                scope.expression(leaf.value(ClauseKind.HINT, 0)));
        code.add(new Scope(scope, leaf).inside());
        code.ask(new Op.Release(leaf.code(), Op.Exclusion.CRITICAL, name, false));
    }

    static void atomic(Leaf leaf, Scope scope, Code code) {
        Stmt statement = withoutCalls(new Scope(scope, leaf).inside(), code);
        if (scope.enclosing(Directive.TARGET) != null) {
            code.add(statement);
            return;
        }
        code.ask(
                new Op.Acquire(
                        leaf.code(),
                        Op.Exclusion.ATOMIC,
                        leaf.has(ClauseKind.C_ATOMIC) ? "_Atomic" : "",
                        scope.outliner.atomicTargets().of(leaf, scope)),
                scope.expression(leaf.value(ClauseKind.HINT, 0)));
        code.add(statement);
        code.ask(new Op.Release(leaf.code(), Op.Exclusion.ATOMIC, "", flushes(leaf, scope.outliner)));
    }

    private static boolean flushes(Leaf leaf, Outliner outliner) {
        if (leaf.has(ClauseKind.C_ATOMIC)) return false;
        if (leaf.has(ClauseKind.CAPTURE) && !leaf.has(ClauseKind.COMPARE)) return false;
        var strong = List.of(ClauseKind.SEQ_CST, ClauseKind.ACQ_REL, ClauseKind.RELEASE, ClauseKind.ACQUIRE);
        if (strong.stream().anyMatch(leaf::has)) return true;
        return !leaf.has(ClauseKind.RELAXED) && strong.stream().anyMatch(order -> outliner.requires(order.toString()));
    }

    /** Only the access is atomic, so the calls that are sure to be made go into the code before it. */
    private static Stmt withoutCalls(Stmt statement, Code before) {
        return new Rewriter() {
            @Override
            public Stmt statement(Stmt s) {
                return s instanceof Stmt.Block || s instanceof Stmt.Evaluate ? super.statement(s) : s;
            }

            @Override
            public Expr expression(Expr e) {
                if ((e instanceof Expr.Call || e instanceof Expr.Request)
                        && e.type().isScalar()) return before.let("operand", e);
                boolean lazy = e instanceof Expr.Conditional
                        || e instanceof Expr.Sequence
                        || (e instanceof Expr.Binary binary && binary.operator().compareTo(Operator.AND) >= 0);
                return lazy ? e : super.expression(e);
            }
        }.statement(statement);
    }

    static void ordered(Leaf leaf, Scope scope, Code code) {
        Scope loop = scope.enclosing(
                Directive.FOR, Directive.PARALLEL, Directive.TASK, Directive.TASKLOOP, Directive.TARGET);
        if (leaf.has(ClauseKind.DOACROSS)) {
            if (loop == null || !Worksharing.isDoacross(loop.leaf())) {
                throw new BadInputException(code.at, "this 'ordered' must be in a loop that has 'ordered(n)'");
            }
            for (Clause.Doacross clause : leaf.all(Clause.Doacross.class))
                doacross(clause, leaf, scope, loop.currentLoop().nest(), code);
        } else if (leaf.has(ClauseKind.SIMD) && !leaf.has(ClauseKind.THREADS)) {
            code.add(new Scope(scope, leaf).inside());
        } else {
            if (loop != null && !Worksharing.isOrdered(loop.leaf())) {
                throw new BadInputException(
                        code.at, "this 'ordered' must be in a loop that has a plain 'ordered' clause");
            }
            Expr number = loop == null
                    ? orderedIteration(scope, code.at)
                    : code.name(loop.currentLoop().iteration());
            code.ask(new Op.Acquire(leaf.code(), Op.Exclusion.ORDERED, "", null), number);
            code.add(new Scope(scope, leaf).inside());
            code.ask(new Op.Release(leaf.code(), Op.Exclusion.ORDERED, "", false));
        }
    }

    /** Where a loop leaves its iteration's number for an {@code ordered} construct in a function that it calls. */
    static Expr orderedIteration(Scope scope, Position at) {
        return scope.outliner.perThread("ordered.iteration", 0, at);
    }

    private static void doacross(Clause.Doacross clause, Leaf leaf, Scope scope, LoopNest nest, Code code) {
        boolean source = clause.source();
        List<Expr> values = source ? nest.counters().stream().map(code::name).toList() : clause.sink();
        if (values.size() != nest.counters().size()) {
            throw new BadInputException(
                    clause.position(),
                    "a sink needs a value for each of the " + nest.counters().size() + " loops");
        }
        List<Expr> numbers = new ArrayList<>();
        Expr exists = code.whole(1);
        for (int index = 0; index < values.size(); index++) {
            numbers.add(scope.expression(nest.stepsTo(index, values.get(index))));
            exists = code.op(Operator.AND, exists, nest.reaches(index, values.get(index)));
        }
        Stmt request = new Stmt.Evaluate(code.request(new Op.Doacross(leaf.code(), source), numbers, null));
        if (source) code.add(request);
        else code.when(scope.expression(exists), request);
    }
}
