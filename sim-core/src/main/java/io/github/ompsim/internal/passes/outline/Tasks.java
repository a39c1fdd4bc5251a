package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.ArrayList;
import java.util.List;

/** Lowers the tasking constructs. */
final class Tasks {
    private Tasks() {}

    static void task(Leaf leaf, Scope scope, Code code) {
        List<Expr> events = leaf.items(ClauseKind.DETACH);
        List<Expr> operands = scope.lower(
                leaf.truth(ClauseKind.IF, 1),
                leaf.truth(ClauseKind.FINAL, 0),
                leaf.value(ClauseKind.PRIORITY),
                events.isEmpty() ? code.whole(Op.ABSENT) : events.get(events.size() - 1));
        if (isInUntiedTask(scope)) operands.set(0, code.let("deferred", operands.get(0)));
        List<Op.DependKind> dependences = Depend.lower(leaf, scope, operands, code);
        Region region = new Region(scope, leaf);
        Code body = new Code(code.at);
        if (leaf.has(ClauseKind.UNTIED)) body.ask(new Op.Restart(leaf.code()));
        for (Variable event : leaf.variables(ClauseKind.DETACH)) {
            code.set(scope.place(event, code.at), code.request(new Op.Call(leaf.code(), Routine.NEW_EVENT)));
            region.bind(event, region.copy(event, body));
        }
        Privates privates = new Privates(region, leaf, body);
        body.add(privates.inner.inside());
        privates.inner.markExit(body);
        privates.combine(body);
        Op op = new Op.Task(leaf.code(), leaf.has(ClauseKind.UNTIED), leaf.has(ClauseKind.MERGEABLE), dependences);
        region.creation.statements.forEach(code::add);
        code.run(code.request(op, operands, region.call(body)));
        if (isInUntiedTask(scope))
            code.when(
                    operands.get(0),
                    new Code(code.at).ask(new Op.Restart(leaf.code())).block());
    }

    private static boolean isInUntiedTask(Scope scope) {
        Scope task = scope.enclosing(Directive.TASK, Directive.TASKLOOP, Directive.PARALLEL, Directive.TARGET);
        return task != null && task.directive() == Directive.TASK && task.leaf().has(ClauseKind.UNTIED);
    }

    static void taskyield(Leaf leaf, Scope scope, Code code) {
        code.ask(new Op.Taskyield(leaf.code()));
        if (isInUntiedTask(scope)) code.ask(new Op.Restart(leaf.code()));
    }

    static void taskloop(Leaf leaf, Scope scope, Code code) {
        boolean grouped = !leaf.has(ClauseKind.NOGROUP);
        if (!grouped && leaf.has(ClauseKind.REDUCTION))
            throw new BadInputException(code.at, "'reduction' and 'nogroup' exclude each other");
        LoopNest nest = new LoopNest(leaf.construct());
        scope.lower(nest.bounds, code);
        List<Expr> operands = scope.lower(
                leaf.truth(ClauseKind.IF, 1),
                leaf.truth(ClauseKind.FINAL, 0),
                leaf.value(ClauseKind.PRIORITY),
                nest.count(),
                leaf.value(ClauseKind.GRAINSIZE),
                leaf.value(ClauseKind.NUM_TASKS));
        nest.counting().forEach(value -> operands.add(scope.expression(value)));
        Region region = new Region(scope, leaf);
        Code body = new Code(code.at);
        Privates privates = new Privates(region, leaf, nest, body);
        Variable number = code.temporary("iteration", Type.Scalar.LONG);
        Stmt iteration = Worksharing.iteration(nest, privates, number, nest.body());
        body.add(new Stmt.Chunks(new Op.Next(leaf.code()), number, null, iteration, code.at));
        privates.inner.markExit(body);
        privates.finish(nest, body);
        privates.combine(body);
        boolean strict =
                leaf.has(ClauseKind.GRAINSIZE, Keyword.STRICT) || leaf.has(ClauseKind.NUM_TASKS, Keyword.STRICT);
        Op op = new Op.Taskloop(leaf.code(), leaf.has(ClauseKind.UNTIED), leaf.has(ClauseKind.MERGEABLE), strict);
        if (grouped) code.ask(new Op.Taskgroup(leaf.code(), true));
        code.run(code.request(op, operands, region.call(body)));
        if (grouped) code.ask(new Op.Taskgroup(leaf.code(), false));
    }

    /** Tasks combine their results with the original, so {@code task_reduction} needs no code. */
    static void taskgroup(Leaf leaf, Scope scope, Code code) {
        code.ask(new Op.Taskgroup(leaf.code(), true));
        Scope inner = new Scope(scope, leaf);
        inner.closesWith(new Op.Taskgroup(leaf.code(), false));
        code.add(inner.inside());
        code.ask(new Op.Taskgroup(leaf.code(), false));
    }

    static void taskwait(Leaf leaf, Scope scope, Code code) {
        List<Expr> addresses = new ArrayList<>();
        List<Op.DependKind> kinds = Depend.lower(leaf, scope, addresses, code);
        code.run(code.request(new Op.Taskwait(leaf.code(), leaf.has(ClauseKind.NOWAIT), kinds), addresses, null));
        if (isInUntiedTask(scope)) code.ask(new Op.Restart(leaf.code()));
    }
}
