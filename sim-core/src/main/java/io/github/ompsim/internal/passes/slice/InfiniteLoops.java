package io.github.ompsim.internal.passes.slice;

import io.github.ompsim.internal.analysis.dependence.Activation;
import io.github.ompsim.internal.analysis.dependence.Control;
import io.github.ompsim.internal.analysis.dependence.Dependences;
import io.github.ompsim.internal.analysis.dependence.LoopSubgraph;
import io.github.ompsim.internal.analysis.dependence.Node;
import io.github.ompsim.internal.ir.Graphs;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the loops that never end once they have gone round, so that a run need not spend all its steps on one. */
final class InfiniteLoops {
    private final Node exits;
    private final boolean othersMayExit;

    /** {@code exits} needs all that ends the program. */
    InfiniteLoops(Dependences program, Node exits) {
        this.exits = exits;
        Set<Control> inRegions = program.exitCalls.isEmpty() ? Set.of() : Control.inside(program.regions);
        othersMayExit = program.exitCalls.stream().anyMatch(call -> inRegions.contains(call.control));
    }

    /** Whether every way out, if there is one, depends only on values that are the same in each iteration. */
    boolean isStuck(Activation.Loop loop, LoopSubgraph inside) {
        if (othersMayExit || new Jumps(loop.statement()).enters) return false;
        Set<Node> carried = new HashSet<>(loop.header().merges.values());
        Set<Node> slice = new HashSet<>(loop.exits());
        slice.addAll(inside.inputs(exits));
        for (Deque<Node> open = new ArrayDeque<>(slice); !open.isEmpty(); ) {
            Node node = open.remove();
            boolean varies = switch (node.role) {
                case CELL, CLOCK, SIGNAL, FRESH, ANSWER -> true;
                case MERGE -> (node.control == null || carried.contains(node)) && isAssigned(node, inside);
                case VALUE, STORE, EFFECT, CONTROL -> false;
            };
            if (varies) return false;
            for (Node input : inside.inputs(node)) {
                if (slice.add(input)) open.add(input);
            }
        }
        return true;
    }

    private static boolean isAssigned(Node variable, LoopSubgraph inside) {
        return Graphs.reachable(
                        List.of(variable), node -> node.role == Node.Role.MERGE ? inside.inputs(node) : List.of())
                .stream()
                .anyMatch(node -> node.role != Node.Role.MERGE);
    }

    /** Each {@code goto} that leads back to an earlier statement of its block, with no way out in between. */
    static Set<Stmt> gotos(Stmt.Block block) {
        Set<Stmt> found = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<String, Integer> labels = new HashMap<>();
        List<Stmt> statements = block.statements();
        for (int i = 0; i < statements.size(); i++) {
            if (statements.get(i) instanceof Stmt.Label label) labels.put(label.name(), i);
            if (!(statements.get(i) instanceof Stmt.Goto jump)) continue;
            Integer top = labels.get(jump.label());
            if (top != null && statements.subList(top, i).stream().noneMatch(s -> new Jumps(s).leaves)) found.add(jump);
            labels.clear();
        }
        return found;
    }

    /** The labels and jumps in some code. */
    static final class Jumps extends Rewriter {
        boolean enters;
        private boolean leaves;
        private int switches;
        private int loops;

        Jumps(Stmt code) {
            statement(code);
        }

        @Override
        public Stmt statement(Stmt s) {
            enters |= s instanceof Stmt.Label || (s instanceof Stmt.Case && switches == 0);
            leaves |= s instanceof Stmt.Goto
                    || s instanceof Stmt.Return
                    || (s instanceof Stmt.Break && switches + loops == 0)
                    || (s instanceof Stmt.Continue && loops == 0);
            int choice = s instanceof Stmt.Switch ? 1 : 0;
            int loop = s.isLoop() || s instanceof Stmt.Chunks ? 1 : 0;
            switches += choice;
            loops += loop;
            super.statement(s);
            switches -= choice;
            loops -= loop;
            return s;
        }
    }
}
