package io.github.ompsim.internal.passes.slice;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.dependence.Activation;
import io.github.ompsim.internal.analysis.dependence.Control;
import io.github.ompsim.internal.analysis.dependence.Dependences;
import io.github.ompsim.internal.analysis.dependence.Exit;
import io.github.ompsim.internal.analysis.dependence.MemoryObject;
import io.github.ompsim.internal.analysis.dependence.Node;
import io.github.ompsim.internal.analysis.dependence.SourceName;
import io.github.ompsim.internal.ir.Graphs;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the worksharing loops that can be sampled: an iteration leaves nothing but its cost, whichever thread runs it. */
final class Independence {
    private record Loop(Op.Next next, Set<Control> inside, boolean sharesCode, List<Node> results) {}

    /** For each loop, why it cannot be sampled, or "" if it can. */
    final Map<Op.Next, String> obstacles = new HashMap<>();

    private final List<Loop> loops = new ArrayList<>();
    private final Map<@Nullable Control, List<Loop>> around = new HashMap<>();

    /** What times and events need must have been marked, and nothing else. */
    Independence(Dependences program) {
        for (Activation activation : program.activations) {
            for (Activation.Loop loop : activation.loops) {
                if (loop.statement() instanceof Stmt.Chunks s
                        && s.size() == null
                        && program.worksharing.contains(s.next())) add(s.next(), loop);
            }
        }
        if (loops.isEmpty()) return;
        for (Node request : program.requests) refuse(request, "it has a construct or a call of the runtime");
        for (Exit exit : program.exits) {
            if (!exit.fails(program.unit)) leave(exit.effect(), "it may end the program");
        }
        program.outputs.forEach(output -> leave(output.effect(), "it prints"));
        for (Node node : program.graph.nodes) {
            if (node.role == Node.Role.CLOCK) refuse(node, "it reads a clock");
            if (node.storage != null) stores(node, node.storage);
        }
        Set<Node> personal = personal(program);
        for (Node charge : personal.isEmpty() ? List.<Node>of() : program.roots) {
            if (personal.contains(charge)) refuse(charge, "its cost may depend on which thread runs it");
        }
    }

    /** What a sample would get wrong, and so must not be computed for the sake of output. */
    List<Node> results() {
        return loops.stream()
                .filter(loop -> "".equals(obstacles.get(loop.next)))
                .flatMap(loop -> loop.results.stream())
                .toList();
    }

    private void add(Op.Next next, Activation.Loop source) {
        Set<Control> inside = Control.inside(List.of(source.control()));
        boolean sharesCode = inside.stream().anyMatch(c -> c != source.control() && !inside.containsAll(c.parents));
        Loop loop = new Loop(next, inside, sharesCode, new ArrayList<>());
        loops.add(loop);
        obstacles.putIfAbsent(next, "");
        for (Control control : inside)
            around.computeIfAbsent(control, key -> new ArrayList<>(1)).add(loop);
        // A variable's value outlasts an iteration only by way of the top of the loop.
        source.header().merges.forEach((variable, merge) -> {
            for (Node node : Graphs.reachable(
                    List.of(merge),
                    n -> n.role == Node.Role.MERGE && inside.contains(n.control) ? n.inputs : List.of())) {
                if (node.role == Node.Role.STORE && inside.contains(node.control))
                    sets(loop, merge, new SourceName(variable, variable.position()));
            }
        });
    }

    private void stores(Node cell, MemoryObject storage) {
        boolean allocated = cell.subject != null && cell.subject.variable() == null;
        for (Node store : cell.inputs) {
            for (Loop loop : around(store)) {
                // A function that is also called from outside may have made the object there.
                if (!loop.inside.contains(storage.owner) || (allocated && loop.sharesCode))
                    sets(loop, cell.needed ? cell : store, cell.subject);
            }
        }
    }

    private void sets(Loop loop, Node value, @Nullable SourceName name) {
        loop.results.add(value);
        if (!value.needed) return;
        String what = name == null
                ? "state, such as that of rand,"
                : name.variable() == null
                        ? "the allocation at " + line(name.position()) + ","
                        : "'" + name.variable() + "',";
        refuse(loop, "it sets " + what + " which " + line(requireNonNull(value.root).position) + " needs");
    }

    /** The values that may differ from thread to thread. What is stored in shared memory is the same for all. */
    private Set<Node> personal(Dependences program) {
        Set<Control> parallel = Control.inside(program.regions);
        List<Node> sources = new ArrayList<>(program.identities);
        for (Node node : program.graph.nodes) {
            if (node.role == Node.Role.FRESH && parallel.contains(node.control) && !program.grants.contains(node)) {
                if (around(node).isEmpty()) sources.add(node);
            }
        }
        sources.removeIf(node -> !node.needed);
        if (sources.isEmpty()) return new HashSet<>();
        Map<Node, List<Node>> users = new HashMap<>();
        for (Node node : program.graph.nodes) {
            MemoryObject storage = node.storage;
            boolean shared = storage != null
                    && !parallel.contains(storage.owner)
                    && (storage.variable == null || !storage.variable.is(Variable.Trait.THREADPRIVATE));
            if (!node.needed || shared) continue;
            for (Node input : node.inputs)
                users.computeIfAbsent(input, key -> new ArrayList<>(2)).add(node);
        }
        return Graphs.reachable(sources, node -> users.getOrDefault(node, List.of()));
    }

    private void leave(Node effect, String reason) {
        for (Loop loop : around(effect)) loop.results.add(effect);
        refuse(effect, reason);
    }

    private void refuse(Node node, String reason) {
        for (Loop loop : node.needed ? around(node) : List.<Loop>of())
            refuse(loop, reason + " (" + line(node.position) + ")");
    }

    private void refuse(Loop loop, String reason) {
        obstacles.replace(loop.next, "", reason);
    }

    private List<Loop> around(Node node) {
        return around.getOrDefault(node.control, List.of());
    }

    private static String line(Position at) {
        return at.file() + ":" + at.line();
    }
}
