package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.experiments.internal.advice.Source;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.analysis.Addresses;
import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.analysis.LoopBody;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which schedule clauses each of a program's loops allows. */
final class LoopClauses {
    /**
     * What a worksharing loop's other clauses and its body mean for its schedule.
     *
     * @param strides the bytes by which an iteration moves each of its stores, where that is a constant
     */
    record Loop(boolean takesSchedule, boolean monotonic, boolean overlapsNext, List<Long> strides) {}

    private final Unit unit;
    private final Map<Position, Loop> loops = new HashMap<>();

    LoopClauses(Program program) {
        unit = TreeProgram.of(program).unit();
        DeepStack.call(() -> {
            Source source = new Source(program, Position::toString);
            source.constructs()
                    .filter(construct -> construct.leaves().contains(Directive.FOR))
                    .forEach(construct -> note(construct, source));
            return source;
        });
    }

    /** A {@code loop} construct runs as a worksharing loop too, but takes no schedule. */
    Loop loop(Position position) {
        return loops.getOrDefault(line(position), new Loop(false, false, false, List.of()));
    }

    static Position line(Position position) {
        return new Position(position.file(), position.line(), 0);
    }

    private void note(Stmt.Construct construct, Source source) {
        loops.put(
                line(construct.position()),
                new Loop(
                        !Source.modifies(construct, Keyword.INSCAN),
                        Source.modifies(construct, Keyword.MONOTONIC),
                        source.overlapsNext(construct),
                        strides(construct)));
    }

    private List<Long> strides(Stmt.Construct construct) {
        Stmt.For innermost = Nodes.statements(construct).stream()
                .filter(Stmt.For.class::isInstance)
                .map(Stmt.For.class::cast)
                .skip(construct.loops(ClauseKind.COLLAPSE) - 1L)
                .findFirst()
                .orElse(null);
        if (innermost == null) return List.of();
        Addresses addresses = Addresses.exact(unit);
        addresses.enter(CountedLoop.of(innermost), Nodes.assigned(innermost), 1);
        Nodes.assignments(innermost.body(), (variable, value) -> addresses.assign(variable, value, false));
        List<Long> strides = new ArrayList<>();
        Nodes.stores(innermost.body(), (target, value) -> {
            if (!LoopBody.isInMemory(target)) return;
            var terms = addresses.access(target, true).stride(1).terms();
            Long bytes = terms.get(List.of());
            if (bytes != null && terms.size() == 1 && bytes != Long.MIN_VALUE) strides.add(Math.abs(bytes));
        });
        return strides;
    }
}
