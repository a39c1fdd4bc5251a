package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.List;

/**
 * The nodes of one call.
 *
 * @param written the arguments as they are in the source; empty if the library makes the call
 */
record CallSite(Activation caller, Control control, Node effect, List<Expr> written, List<Node> arguments, Node value) {
    void enter(Activation callee, Graph graph) {
        callee.entry.within(control);
        callee.entry.openedBy(effect);
        callee.arguments = written;
        List<Variable> parameters = callee.definition.parameters();
        for (int i = 0; i < Math.min(parameters.size(), arguments.size()); i++) {
            graph.flow(
                    arguments.get(i),
                    callee.parameters.get(i),
                    parameters.get(i).type());
        }
        graph.flow(callee.result, value, callee.function.type().result());
    }

    /** Calls each function that the pointer may point to. */
    void callThrough(Node pointer, Dependences program) {
        program.graph.watch(pointer, cell -> {
            Function function = cell.storage.function;
            if (function == null) return;
            if (program.unit.functions().containsKey(function)) enter(program.shared(function), program.graph);
            else new LibraryCall(program, this).add(function, false);
        });
    }

    Node node(Node.Role role, Graph graph) {
        return graph.node(role, control, effect.position);
    }

    /** Copies bytes, which may span any fields, between the objects that two arguments point into. */
    void copy(int to, int from, Graph graph) {
        Node bytes = read(from, graph);
        graph.store(graph.derive(arguments.get(to), MemoryObject.Cell::enclosing), bytes, effect, Type.Scalar.CHAR);
    }

    /** The bytes of the object that an argument points into. */
    Node read(int from, Graph graph) {
        Node bytes = node(Node.Role.VALUE, graph);
        graph.load(graph.derive(arguments.get(from), MemoryObject.Cell::enclosing), bytes, Type.Scalar.CHAR);
        return bytes;
    }

    MemoryObject allocate(Dependences program, long size) {
        Position at = effect.position;
        for (Activation wrapper = caller; wrapper.caller != null; wrapper = wrapper.caller) {
            if (!(wrapper.function.type().result() instanceof Type.Pointer pointer)) break;
            if (pointer.target() == Type.Scalar.VOID || wrapper.loops.isEmpty()) at = wrapper.calledAt;
        }
        return program.storage(new SourceName(null, at), size, at).madeIn(control);
    }
}
