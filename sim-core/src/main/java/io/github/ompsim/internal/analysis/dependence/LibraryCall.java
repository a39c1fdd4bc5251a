package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds the call of a library function to the graph, as the library's catalogue describes it. */
final class LibraryCall {
    private final Dependences program;
    private final Graph graph;
    private final CallSite site;
    private final Node effect;
    private final List<Node> arguments;

    LibraryCall(Dependences program, CallSite site) {
        this.program = program;
        this.site = site;
        graph = program.graph;
        effect = site.effect();
        arguments = site.arguments();
    }

    /** Only a direct call can be replaced by its cost. */
    void add(Function function, boolean direct) {
        Builtin builtin = Library.find(function.name());
        PrintfFields fields = direct ? PrintfFields.of(builtin, site.written()) : null;
        if (fields != null) {
            print(fields);
            return;
        }
        effect.inputs.addAll(arguments);
        if (builtin == null || arguments.size() < builtin.parameters()) {
            // It fails when it is reached, in either mode.
            program.roots.add(effect.describe(function.name()));
            return;
        }
        switch (builtin.kind()) {
            case COST, CLOCK, REFUSED -> program.roots.add(effect.describe(function.name()));
            case OUTPUT -> program.outputs.add(new Output(effect.describe("the output"), List.of(), effect));
            case EXIT -> {
                // Called through a pointer, with any status.
                program.exitCalls.add(effect);
                program.exit(site.caller(), effect, null, effect);
                program.roots.add(effect);
            }
            case ABORT -> {
                program.aborts = true;
                program.exit(site.caller(), effect, null, effect);
            }
            case FREE -> program.optionalEffects.add(effect.describe("free"));
            case COPY, FILL -> {
                Node cost = site.node(Node.Role.EFFECT, graph).describe("the cost of " + function.name());
                program.roots.add(cost.needs(direct ? arguments.get(builtin.parameters() - 1) : effect));
            }
            case ALLOCATE, REALLOCATE -> effect.needs(site.node(Node.Role.ANSWER, graph));
            case PLAIN, MATH, DRAW, MEASURED -> {}
            default -> throw Nodes.unhandled(builtin.kind());
        }
        if (builtin.kind() == Builtin.Kind.COPY) site.copy(0, 1, graph);
        else if (builtin.kind() != Builtin.Kind.REALLOCATE) access(builtin);
        result(builtin);
    }

    private void print(PrintfFields converted) {
        Node whole = site.node(Node.Role.VALUE, graph).needs(effect.describe("the output"));
        List<Node> fields = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            if (converted.conversions().containsKey(i)) {
                Node field = site.node(Node.Role.VALUE, graph).describe("the output");
                graph.load(address(i), field, Type.Scalar.DOUBLE);
                fields.add(field);
            } else {
                effect.needs(arguments.get(i));
            }
        }
        whole.inputs.addAll(fields);
        site.value().needs(whole);
        program.outputs.add(new Output(effect, fields, whole));
    }

    /** What an argument points to. A string stays within its field, but raw bytes need not. */
    private Node address(int argument) {
        Node pointer = arguments.get(argument);
        return pointee(argument) == Type.Scalar.CHAR ? pointer : graph.derive(pointer, MemoryObject.Cell::enclosing);
    }

    private void access(Builtin builtin) {
        effect.endsTime = builtin.isRandom();
        Node outcome = site.node(Node.Role.VALUE, graph).needs(effect);
        if (builtin.kind() == Builtin.Kind.CLOCK) effect.needs(site.node(Node.Role.CLOCK, graph));
        if (builtin.kind() == Builtin.Kind.DRAW) effect.needs(site.node(Node.Role.FRESH, graph));
        if (builtin.kind() == Builtin.Kind.ALLOCATE && !builtin.resultIsNew()) {
            graph.pointTo(outcome, site.allocate(program, MemoryObject.UNKNOWN).whole);
        }
        for (int i = 0; i < arguments.size(); i++) {
            if (builtin.calls(i)) callBack(arguments.get(i));
            if (builtin.writesEnd(i)) graph.flow(arguments.get(0), outcome);
            if (!builtin.reads(i) && !builtin.writes(i)) continue;
            if (builtin.kind() == Builtin.Kind.CLOCK && pointee(i) instanceof Type.Struct time) {
                // Only these fields become times, and not the rest of a struct around them.
                for (Type.Field field : time.fields())
                    graph.store(graph.member(arguments.get(i), time, field), outcome, effect, field.type());
                continue;
            }
            Node address = address(i);
            if (builtin.reads(i)) graph.load(address, effect, Type.Scalar.DOUBLE);
            if (builtin.isList(i)) {
                Node element = site.node(Node.Role.VALUE, graph);
                graph.load(address, element, new Type.Pointer(Type.Scalar.CHAR));
                graph.load(element, effect.needs(element), Type.Scalar.CHAR);
            }
            if (builtin.writes(i)) graph.store(address, outcome, effect, Type.Scalar.LONG);
        }
        if (builtin.state() != Builtin.State.NONE) remember(builtin, outcome);
    }

    private void remember(Builtin builtin, Node outcome) {
        MemoryObject.Cell state = program.library(builtin.state()).whole;
        effect.needs(state.read);
        Node change = site.node(Node.Role.STORE, graph).needs(effect);
        graph.flow(change, state.written);
        if (builtin.state() == Builtin.State.OPTIONS) graph.load(arguments.get(1), change, Type.Scalar.LONG);
        if (builtin.state() == Builtin.State.TOKENS) {
            graph.flow(arguments.get(0), change);
            graph.flow(state.read, site.value());
            graph.store(state.read, outcome, effect, Type.Scalar.CHAR);
        }
    }

    private void callBack(Node function) {
        Node element = site.node(Node.Role.VALUE, graph);
        graph.flow(arguments.get(0), element);
        graph.flow(arguments.get(1), element);
        Node answer = site.node(Node.Role.VALUE, graph);
        effect.needs(answer);
        new CallSite(site.caller(), site.control(), effect, List.of(), List.of(element, element), answer)
                .callThrough(function, program);
    }

    private void result(Builtin builtin) {
        Node value = site.value();
        if (builtin.resultInto() >= 0) graph.flow(arguments.get(builtin.resultInto()), value);
        // The old and the new block count as one object, which needs no copy.
        if (builtin.kind() == Builtin.Kind.REALLOCATE) graph.flow(arguments.get(0), value);
        if (builtin.resultIsNew()) {
            graph.pointTo(
                    value, site.allocate(program, builtin.kind() == Builtin.Kind.PLAIN ? 0 : size(builtin)).whole);
        }
        if (builtin.result() == 's') graph.pointTo(value, program.storage(null, 0, effect.position).whole);
    }

    /** Null unless the argument is written as a pointer. */
    private @Nullable Type pointee(int argument) {
        return argument < site.written().size() && site.written().get(argument).type() instanceof Type.Pointer pointer
                ? pointer.target()
                : null;
    }

    /** The bytes that an allocation asks for, if its arguments are constants. */
    private long size(Builtin builtin) {
        double size = 1;
        List<Expr> factors = site.written();
        if (builtin.name().equals("mmap") && factors.size() > 1) factors = factors.subList(1, 2);
        for (Expr argument : factors) size *= constant(argument);
        return size < MemoryObject.UNKNOWN ? (long) size : MemoryObject.UNKNOWN;
    }

    private static double constant(Expr expression) {
        if (expression instanceof Expr.Whole e) return (double) e.value();
        if (expression instanceof Expr.Cast e) return constant(e.operand());
        if (expression instanceof Expr.Binary e && e.operator() == Operator.MULTIPLY) {
            return constant(e.left()) * constant(e.right());
        }
        return Double.NaN;
    }
}
