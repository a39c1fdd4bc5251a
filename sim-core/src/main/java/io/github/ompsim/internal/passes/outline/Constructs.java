package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each leaf to the class that lowers its kind. */
final class Constructs {
    private static final Set<Directive> NEED_THE_TEAM =
            Set.of(Directive.FOR, Directive.SECTIONS, Directive.SINGLE, Directive.SCOPE, Directive.BARRIER);
    private static final Set<Directive> LACK_THE_TEAM = Set.of(
            Directive.FOR,
            Directive.SECTIONS,
            Directive.SINGLE,
            Directive.SIMD,
            Directive.TASK,
            Directive.TASKLOOP,
            Directive.CRITICAL,
            Directive.ORDERED,
            Directive.ATOMIC,
            Directive.MASKED,
            Directive.MASTER);

    private Constructs() {}

    static Stmt lower(Leaf leaf, Scope scope) {
        checkNesting(leaf, scope.directive());
        Code code = new Code(leaf.at());
        switch (leaf.directive()) {
            case PARALLEL, TEAMS -> fork(leaf, scope, code);
            case FOR, DISTRIBUTE -> new Worksharing(leaf, scope, code).loop();
            case SIMD -> new Worksharing(leaf, scope, code).simd();
            case SECTIONS -> new Worksharing(leaf, scope, code).sections();
            case SINGLE, SCOPE -> new Worksharing(leaf, scope, code).block();
            case TASK -> Tasks.task(leaf, scope, code);
            case TASKLOOP -> Tasks.taskloop(leaf, scope, code);
            case TASKGROUP -> Tasks.taskgroup(leaf, scope, code);
            case TASKWAIT -> Tasks.taskwait(leaf, scope, code);
            case TASKYIELD -> Tasks.taskyield(leaf, scope, code);
            case MASKED, MASTER -> Synchronisation.masked(leaf, scope, code);
            case BARRIER -> Synchronisation.barrier(scope, leaf, Op.BarrierKind.EXPLICIT, code);
            case CRITICAL -> Synchronisation.critical(leaf, scope, code);
            case ATOMIC -> Synchronisation.atomic(leaf, scope, code);
            case ORDERED -> Synchronisation.ordered(leaf, scope, code);
            case FLUSH -> code.ask(new Op.Flush(leaf.code()));
            case CANCEL, CANCELLATION_POINT -> cancel(leaf, scope, code);
            // The front end has dealt with those that act at compilation.
            case ERROR -> code.ask(leaf.diagnostic());
            case NOTHING -> {}
            case TARGET -> new Offloading(leaf, scope, code).target();
            case TARGET_DATA -> new Offloading(leaf, scope, code).data();
            case TARGET_ENTER_DATA -> new Offloading(leaf, scope, code).alone(Op.Offload.ENTER_DATA);
            case TARGET_EXIT_DATA -> new Offloading(leaf, scope, code).alone(Op.Offload.EXIT_DATA);
            case TARGET_UPDATE -> new Offloading(leaf, scope, code).alone(Op.Offload.UPDATE);
            case DEPOBJ -> Depend.object(leaf, scope, code);
            case SECTION, SCAN, LOOP ->
                throw new BadInputException(leaf.at(), "'" + leaf.directive() + "' is not allowed here");
        }
        return code.block();
    }

    private static void checkNesting(Leaf leaf, @Nullable Directive around) {
        if (around == null) return;
        Directive directive = leaf.directive();
        if ((NEED_THE_TEAM.contains(directive) && LACK_THE_TEAM.contains(around))
                || (directive == Directive.TEAMS && around != Directive.TARGET)
                || (directive == Directive.DISTRIBUTE && around != Directive.TEAMS)) {
            throw new BadInputException(leaf.at(), "'" + directive + "' cannot be directly inside '" + around + "'");
        }
    }

    private static void fork(Leaf leaf, Scope scope, Code code) {
        boolean league = leaf.directive() == Directive.TEAMS;
        List<Expr> operands = league
                ? scope.lower(
                        code.choose(leaf.truth(ClauseKind.IF, 1), leaf.value(ClauseKind.NUM_TEAMS), code.whole(1)),
                        leaf.value(ClauseKind.THREAD_LIMIT))
                : scope.lower(leaf.truth(ClauseKind.IF, 1), leaf.value(ClauseKind.NUM_THREADS));
        Region region = new Region(scope, leaf);
        Code body = new Code(code.at);
        for (Variable variable : leaf.variables(ClauseKind.COPYIN)) {
            if (!variable.is(Variable.Trait.THREADPRIVATE)) {
                throw new BadInputException(code.at, "'" + variable + "' is in 'copyin', but is not threadprivate");
            }
            body.set(
                    region.place(variable, code.at),
                    region.byValue(variable, code.at).place(code.at));
        }
        if (leaf.has(ClauseKind.COPYIN)) {
            boolean scalars = leaf.variables(ClauseKind.COPYIN).stream()
                    .allMatch(variable -> variable.type().isScalar());
            body.ask(new Op.Barrier(leaf.code(), scalars ? Op.BarrierKind.CLANG_COPY : Op.BarrierKind.COPY, false));
        }
        Privates privates = new Privates(region, leaf, body);
        body.add(privates.inner.inside());
        if (privates.combine(body))
            privates.requestReduce(leaf.construct().leaves().contains(Directive.PARALLEL), league, body);
        privates.inner.markExit(body);
        Op op = league
                ? new Op.Teams(leaf.code(), isOnlyDistribute(leaf))
                : new Op.Parallel(
                        leaf.code(),
                        Objects.toString(leaf.choice(ClauseKind.PROC_BIND), null),
                        leaf.has(ClauseKind.NUM_THREADS, Keyword.STRICT) ? leaf.diagnostic() : null);
        code.run(code.request(op, operands, region.call(body)));
    }

    private static boolean isOnlyDistribute(Leaf teams) {
        if (teams.inner() != null) return teams.inner().directive() == Directive.DISTRIBUTE;
        return teams.body().unbraced() instanceof Stmt.Construct loop && loop.outermost() == Directive.DISTRIBUTE;
    }

    private static void cancel(Leaf leaf, Scope scope, Code code) {
        List<Op.Cancellable> named = Stream.of(Op.Cancellable.values())
                .filter(kind -> leaf.has(ClauseKind.valueOf(kind.name())))
                .toList();
        if (named.size() != 1) {
            throw new BadInputException(
                    code.at, "'" + leaf.directive() + "' needs one of 'parallel', 'for', 'sections' and 'taskgroup'");
        }
        Op.Cancellable kind = named.get(0);
        Directive wanted = kind == Op.Cancellable.TASKGROUP ? Directive.TASK : Directive.valueOf(kind.name());
        Directive around = scope.directive() == Directive.TASKLOOP ? Directive.TASK : scope.directive();
        if (around != wanted) {
            throw new BadInputException(
                    code.at, "this '" + leaf.directive() + "' must be directly inside '" + wanted + "'");
        }
        boolean point = leaf.directive() == Directive.CANCELLATION_POINT;
        // Compilers leave out a point that nothing can cancel.
        if (point
                && wanted != Directive.TASK
                && !Synchronisation.cancels(scope.leaf().body())) return;
        Expr activate = point ? code.whole(0) : scope.expression(leaf.truth(ClauseKind.IF, 1));
        code.when(code.request(new Op.Cancel(leaf.code(), kind, point), activate), scope.leave(scope, code.at));
    }
}
