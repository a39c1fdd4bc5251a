package io.github.ompsim.internal.passes.slice;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.dependence.Control;
import io.github.ompsim.internal.analysis.dependence.Dependences;
import io.github.ompsim.internal.analysis.dependence.Graph;
import io.github.ompsim.internal.analysis.dependence.Node;
import io.github.ompsim.internal.analysis.dependence.Output;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.op.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Computes the values that can influence timing or events, and only costs the others.
 *
 * <p>It marks what the charges, requests, exits and timing lines of an outlined program need, adds the output and checks
 * that are cheap, prunes the rest and closes the loops that have become regular. Unless a check that is left out would
 * fail, the result has the same charges and requests in the same order.
 */
public final class Slicer {
    /**
     * A sliced program.
     *
     * @param checks the checks that are left out and taken to pass
     * @param output the output that is left out, or the conditions that choose it
     * @param explanation a line for each variable and allocation
     * @param alike as in {@link ClosedForms}
     * @param obstacles as in {@link Independence}, for the loops that have no closed form
     */
    public record Slice(
            Unit unit,
            List<Position> checks,
            List<Position> output,
            List<String> explanation,
            Set<Op.Next> alike,
            Map<Op.Next, String> obstacles) {}

    private Slicer() {}

    /** For a {@code sampled} run, no output is kept that needs what the loops to be sampled compute. */
    public static Slice slice(Unit outlined, boolean sampled) {
        Dependences program = withNeeds(new Dependences(outlined));
        Independence loops = new Independence(program);
        CheapEffects.keep(program, sampled ? loops.results() : List.of());
        List<Node> checks = Exits.assume(program);
        List<Node> output = program.outputs.stream()
                .map(Output::whole)
                .filter(whole -> !whole.needed)
                .toList();
        Unit pruned = new PrunedProgram(program, true).unit;
        ClosedForms forms = new ClosedForms(pruned, program.pointedTo());
        Unit moved = Diagonals.move(outlined, pruned, forms.finder);
        if (moved != null) return slice(moved, sampled);
        Unit closed = forms.unit(pruned);
        Map<Op.Next, String> obstacles = new HashMap<>();
        for (Stmt loop : forms.open) {
            if (loop instanceof Stmt.Chunks s) obstacles.compute(s.next(), (next, old) -> loops.obstacles.get(next));
        }
        return new Slice(
                new ProgressReports(program).unit(new DeadDeclarations().unit(closed)),
                checks.stream().map(Slicer::place).toList(),
                output.stream().map(Slicer::place).toList(),
                Explanation.of(program),
                forms.alike,
                obstacles);
    }

    /** Those of these conditions that need data which nothing else needs. */
    public static Set<Position> needingData(Unit outlined, Set<Position> conditions) {
        Dependences program = withNeeds(new Dependences(outlined));
        return needingData(program, at(conditions, program.conditions));
    }

    /** Those of these charges whose conditions need data which nothing else needs. */
    public static Set<Position> chargesNeedingData(Unit outlined, Set<Position> charges) {
        Dependences program = new Dependences(outlined);
        List<Node> asked = at(charges, program.charges);
        program.roots.removeAll(Set.copyOf(asked));
        return needingData(withNeeds(program), asked);
    }

    private static List<Node> at(Set<Position> places, List<Node> nodes) {
        return nodes.stream().filter(node -> places.contains(node.position)).toList();
    }

    private static Set<Position> needingData(Dependences program, List<Node> asked) {
        CheapEffects.keepWithTheirLoops(program, asked);
        return asked.stream()
                .filter(node -> !node.needed)
                .map(node -> node.position)
                .collect(Collectors.toSet());
    }

    private static Dependences withNeeds(Dependences program) {
        Graph.need(program.roots);
        Exits.need(program);
        TimingLines.need(program);
        return program;
    }

    /** The outermost uncomputed condition around a node that is left out, or else its own place. */
    private static Position place(Node node) {
        Position place = node.position;
        for (Control c = node.control; c != null && !c.needed && !c.parents.isEmpty(); c = c.parents.get(0)) {
            if (c.kind == Control.Kind.BRANCH) place = c.position;
            // A function with several callers, or a recursive one, has no single chain of conditions around it.
            if (c.kind == Control.Kind.ENTRY && c.parents.size() > 1) break;
        }
        return place;
    }
}
