package io.github.ompsim.internal.passes.slice;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.analysis.dependence.Activation;
import io.github.ompsim.internal.analysis.dependence.Control;
import io.github.ompsim.internal.analysis.dependence.Dependences;
import io.github.ompsim.internal.analysis.dependence.Graph;
import io.github.ompsim.internal.analysis.dependence.MemoryObject;
import io.github.ompsim.internal.analysis.dependence.Node;
import io.github.ompsim.internal.analysis.dependence.Output;
import io.github.ompsim.internal.ir.Graphs;
import io.github.ompsim.internal.ir.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a {@code printf}, {@code exit} or {@code free} if computing its arguments needs no large array, and no loop or
 * recursion that would otherwise be skipped. A loop that prints on every iteration is run for that.
 */
final class CheapEffects {
    /** In bytes. Anything larger is data rather than a buffer or a table of timers. */
    private static final long SMALL = 64 << 10;

    private final Dependences program;
    private final Set<Control> skipped = new HashSet<>();
    private final Map<Node, List<Node>> users = new HashMap<>();

    private final List<Node> barred;

    private CheapEffects(Dependences program, List<Node> barred) {
        this.barred = barred;
        this.program = program;
        findSkipped();
        for (Node node : program.graph.nodes) {
            if (node.needed) continue;
            for (Node input : node.inputs) {
                if (!input.needed)
                    users.computeIfAbsent(input, key -> new ArrayList<>(2)).add(node);
            }
        }
    }

    /** Keeps nothing that needs one of the barred nodes. */
    static void keep(Dependences program, List<Node> barred) {
        CheapEffects effects = new CheapEffects(program, barred);
        List<Node> outputs =
                new ArrayList<>(program.outputs.stream().map(Output::whole).toList());
        List<Node> all = new ArrayList<>(outputs);
        all.addAll(program.optionalEffects);
        for (Output output : program.outputs) {
            if (output.effect().showsTime) all.addAll(output.fields());
        }
        effects.keep(outputs, effects.skippedBut(Control.unconditionallyAround(controls(outputs))));
        outputs.removeIf(output -> !output.needed);
        effects.keep(all, effects.skippedBut(Control.unconditionallyAround(controls(outputs))));
    }

    /** Keeps the nodes that would be cheap if the loops around them were run. */
    static void keepWithTheirLoops(Dependences program, List<Node> nodes) {
        CheapEffects effects = new CheapEffects(program, List.of());
        effects.keep(nodes, effects.skippedBut(Control.around(controls(nodes), true)));
    }

    private static List<Control> controls(List<Node> nodes) {
        return nodes.stream().map(node -> requireNonNull(node.control)).toList();
    }

    /** Finds the loops and recursions that would be dropped, or given a closed form, if only timing mattered. */
    private void findSkipped() {
        for (Activation activation : program.activations) {
            for (Activation.Loop loop : activation.loops) skipped.add(loop.control());
            if (activation.recursive && !activation.entry.needed) skipped.add(activation.entry);
        }
        if (skipped.isEmpty()) return;
        PrunedProgram pruned = new PrunedProgram(program, false);
        ClosedForms forms = new ClosedForms(pruned.unit, program.pointedTo());
        forms.unit(pruned.unit);
        for (Stmt loop : forms.open) {
            if (pruned.loops.get(loop) instanceof Control control) skipped.remove(control);
        }
    }

    private Set<Control> skippedBut(Set<Control> run) {
        Set<Control> rest = new HashSet<>(skipped);
        rest.removeAll(run);
        return rest;
    }

    private void keep(List<Node> candidates, Set<Control> notRun) {
        Set<Control> inside = Control.inside(notRun);
        List<Node> costly = new ArrayList<>(barred);
        for (Node node : program.graph.nodes) {
            boolean acts = node.role == Node.Role.STORE || node.role == Node.Role.EFFECT;
            if (node instanceof Control control ? inside.contains(control) : acts && inside.contains(node.control)) {
                costly.add(node);
            }
        }
        for (MemoryObject storage : program.storages) {
            if (storage.size > SMALL) costly.add(storage.whole.written);
        }
        costly.removeIf(node -> node.needed);
        Set<Node> expensive = Graphs.reachable(costly, node -> users.getOrDefault(node, List.of()));
        Graph.need(candidates.stream().filter(node -> !expensive.contains(node)).toList());
    }
}
