package io.github.ompsim.internal.analysis.dependence;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.op.MapClause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Adds calls and requests to the graph. */
final class Calls {
    private static final Set<Routine> IDENTITIES = Set.of(
            Routine.GET_THREAD_NUM, Routine.GET_ANCESTOR_THREAD_NUM, Routine.GET_TEAM_NUM, Routine.GET_PLACE_NUM);

    private final Statements code;
    private final Expressions expressions;
    private final Dependences program;
    private final Activation activation;
    private final Graph graph;

    Calls(Statements code, Expressions expressions) {
        this.code = code;
        this.expressions = expressions;
        program = code.program;
        activation = code.activation;
        graph = code.graph;
    }

    void call(Expr.Call call, Node value) {
        CallSite site = site(call, value);
        if (!(call.callee() instanceof Expr.FunctionName name)) {
            Node callee = expressions.value(call.callee());
            site.effect().needs(callee);
            site.callThrough(callee, program);
        } else if (program.unit.functions().containsKey(name.function())) {
            enter(call, name.function(), site);
        } else if (name.function().name().startsWith("omp_")
                && name.function().name().endsWith("alloc")) {
            graph.pointTo(value, site.allocate(program, MemoryObject.UNKNOWN).whole);
        } else {
            Builtin builtin = Library.find(name.function().name());
            Builtin.Kind kind = builtin == null ? Builtin.Kind.REFUSED : builtin.kind();
            if (kind == Builtin.Kind.EXIT && !call.arguments().isEmpty()) {
                program.exitCalls.add(site.effect());
                code.exit(
                        site.effect(), call.arguments().get(0), site.arguments().get(0));
            } else {
                new LibraryCall(program, site).add(name.function(), true);
            }
        }
    }

    private CallSite site(Expr.Call call, Node value) {
        List<Node> arguments = new ArrayList<>();
        for (Expr argument : call.arguments()) arguments.add(expressions.value(argument));
        Node effect = activation.effect(call, code.node(Node.Role.EFFECT, call.position()));
        return new CallSite(activation, code.control, effect, call.arguments(), arguments, value.needs(effect));
    }

    private void enter(Expr.Call call, Function function, CallSite site) {
        Activation callee = program.activation(function, activation, call.position());
        activation.calls(call, callee);
        site.enter(callee, graph);
    }

    void request(Expr.Request request, Node value) {
        Op op = request.op();
        Position at = request.position();
        List<Node> operands = new ArrayList<>();
        for (Expr operand : request.operands()) operands.add(expressions.value(operand));
        Expr.Call region = request.region();
        CallSite site = region == null ? null : site(region, code.node(Node.Role.VALUE, at));

        Node effect = activation.effect(request, code.node(Node.Role.EFFECT, at));
        effect.inputs.addAll(operands);
        value.needs(effect).needs(code.node(answer(op), at));
        if (op instanceof Op.Query query && IDENTITIES.contains(query.routine())) program.identities.add(value);
        if (!(op instanceof Op.Query)) {
            program.requests.add(effect);
            program.roots.add(
                    effect.describe(op instanceof Op.Call call ? call.routine().toString() : "the construct"));
        }
        if (op instanceof Op.Query query && query.routine() == Routine.TIMER)
            program.roots.add(effect.describe("a timer"));
        if (op instanceof Op.Query query && query.routine().startsRuntime()) {
            program.starters.add(effect.describe(query.routine().toString()));
        }
        program.controlsTool |= op instanceof Op.Call call && call.routine() == Routine.CONTROL_TOOL;
        if (region != null && site != null) {
            enter(region, ((Expr.FunctionName) region.callee()).function(), site);
            program.regions.add(requireNonNull(activation.callee(region)).entry);
            effect.needs(site.effect());
            for (int i = 0; i < region.arguments().size(); i++) {
                if (!region.arguments().get(i).type().isScalar())
                    effect.needs(site.arguments().get(i));
            }
            if (op instanceof Op.Target target) {
                for (MapClause item : target.items()) {
                    if (item.argument() >= 0) effect.needs(site.arguments().get(item.argument()));
                }
            }
        }
        if (op instanceof Op.WorkBegin begin) {
            boolean loop = begin.work() == Op.Work.FOR || begin.work() == Op.Work.DISTRIBUTE;
            (loop ? program.worksharing : program.blocks).add(begin.next());
        }
        if (op instanceof Op.Broadcast) {
            MemoryObject.Cell passed = program.library(op.code()).whole;
            if (operands.isEmpty()) graph.flow(passed.read, value);
            else graph.flow(operands.get(0), passed.written);
        }
        if (op instanceof Op.Call call) move(call.routine(), operands, effect, value);
        if (op instanceof Op.Query query) move(query.routine(), operands, effect, value);
    }

    /** A device's copy of an object counts as that object, so only these routines move values. */
    private void move(Routine routine, List<Node> operands, Node effect, Node value) {
        CallSite site = new CallSite(activation, code.control, effect, List.of(), operands, value);
        switch (routine) {
            case GET_MAPPED_PTR -> graph.flow(operands.get(0), value);
            case TARGET_ALLOC -> graph.pointTo(value, site.allocate(program, MemoryObject.UNKNOWN).whole);
            case CONTROL_TOOL -> {
                // The tool may read the object and the strings that it points to, and may answer in it.
                Node member = site.node(Node.Role.VALUE, graph);
                Node object = graph.derive(operands.get(2), MemoryObject.Cell::enclosing);
                graph.load(object, member, new Type.Pointer(Type.Scalar.CHAR));
                graph.load(member, effect.needs(member), Type.Scalar.CHAR);
                graph.store(object, value, effect, Type.Scalar.LONG);
            }
            case TARGET_MEMCPY, TARGET_MEMSET -> site.copy(0, 1, graph);
            case TARGET_MEMCPY_RECT -> {
                site.copy(0, 1, graph);
                for (int sizes = 4; sizes <= 8; sizes++) effect.needs(site.read(sizes, graph));
            }
            case TARGET_ASSOCIATE_PTR -> {
                site.copy(0, 1, graph);
                site.copy(1, 0, graph);
            }
            default -> {}
        }
    }

    /** What may make the answer differ from one request to the next. */
    private static Node.Role answer(Op op) {
        if (op instanceof Op.Clock) return Node.Role.CLOCK;
        boolean tests = op instanceof Op.Call call
                && (call.routine() == Routine.TEST_LOCK || call.routine() == Routine.TEST_NEST_LOCK);
        if (tests || (op instanceof Op.Cancel cancel && cancel.point())) return Node.Role.SIGNAL;
        return op instanceof Op.Call || op instanceof Op.Cancel ? Node.Role.FRESH : Node.Role.ANSWER;
    }
}
