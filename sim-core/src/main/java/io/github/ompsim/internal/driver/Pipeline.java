package io.github.ompsim.internal.driver;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Overwrites;
import io.github.ompsim.internal.exec.code.Compiler;
import io.github.ompsim.internal.exec.code.Executable;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.passes.cost.ControlCosts;
import io.github.ompsim.internal.passes.cost.Costing;
import io.github.ompsim.internal.passes.cost.Estimates;
import io.github.ompsim.internal.passes.cost.ExitHandlers;
import io.github.ompsim.internal.passes.cost.Pricing;
import io.github.ompsim.internal.passes.cost.Reachable;
import io.github.ompsim.internal.passes.cost.SelfChecks;
import io.github.ompsim.internal.passes.focus.Focus;
import io.github.ompsim.internal.passes.focus.TimedParts;
import io.github.ompsim.internal.passes.libc.CallCosts;
import io.github.ompsim.internal.passes.libc.Errno;
import io.github.ompsim.internal.passes.libc.Variadics;
import io.github.ompsim.internal.passes.nests.Nests;
import io.github.ompsim.internal.passes.outline.Outliner;
import io.github.ompsim.internal.passes.slice.Diagonals;
import io.github.ompsim.internal.passes.slice.Polling;
import io.github.ompsim.internal.passes.slice.Slicer;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes a program from its source tree to code that the runtime can run. */
public final class Pipeline {
    /**
     * A compiled program.
     *
     * @param assumptions what the code takes for granted, a sentence each
     * @param explanation which values are computed and why, a line each
     * @param codePointers all that events can carry
     * @param counted whether it has costs that were counted in the source
     * @param timedParts the focus for each part that the program times, by its number
     */
    public record Compiled(
            Executable executable,
            List<String> assumptions,
            List<String> explanation,
            List<CodePointer> codePointers,
            boolean counted,
            @Nullable Focus focus,
            List<String> timedParts) {}

    private Pipeline() {}

    /** With {@code execute} every value is computed, and without it only those that matter. */
    public static Compiled compile(Unit unit, boolean execute, Pricing pricing) {
        return compile(unit, execute, false, pricing, null);
    }

    static Compiled compile(Unit unit, boolean asked, boolean sampled, Pricing pricing, @Nullable Focus focus) {
        // Slicing cannot see what a tool reads and writes.
        boolean linked = unit.isLinkedWithTool();
        boolean execute = asked || linked;
        SelfChecks.Passed passed = withChecksPassed(Costing.of(Overwrites.declare(Reachable.of(unit)), pricing));
        Unit costed = pricing.optimises() ? withControlCosts(passed.unit()) : passed.unit();
        boolean counted = Estimates.areIn(costed);
        if (!pricing.equals(Pricing.PLAIN)) costed = Nests.of(costed, pricing);
        if (pricing.implicitCosts()) costed = CallCosts.of(costed);
        List<String> timedParts = new ArrayList<>();
        costed = focus == null ? TimedParts.mark(costed, timedParts) : focus.mark(costed);
        if (!execute) costed = Diagonals.mark(costed);
        List<CodePointer> codePointers = new ArrayList<>();
        Unit outlined = Polling.of(outline(costed, codePointers, pricing.implicitCosts()));
        Slicer.Slice slice = execute
                ? new Slicer.Slice(
                        outlined,
                        List.of(),
                        List.of(),
                        List.of("every value is computed, for " + (asked ? "--execute" : "the tool that it uses")),
                        Set.of(),
                        Map.of())
                : Slicer.slice(outlined, sampled);
        return new Compiled(
                Compiler.compile(slice.unit(), slice.alike(), slice.obstacles(), sampled, linked),
                Assumptions.of(unit.main().position().file(), passed.conditions(), slice.checks(), slice.output()),
                slice.explanation(),
                codePointers,
                counted,
                focus,
                timedParts);
    }

    /**
     * A check keeps its true cost unless that alone would force its data. This is settled before {@code execute} is
     * looked at, so that it changes no time.
     */
    private static SelfChecks.Passed withChecksPassed(Unit costed) {
        SelfChecks.Passed all = SelfChecks.of(costed, condition -> true);
        if (all.conditions().isEmpty()) return all;
        return SelfChecks.of(
                costed, Slicer.needingData(outline(all.unit(), new ArrayList<>(), false), all.conditions())::contains);
    }

    /** A loop or a recursion that would otherwise be free has a cost, unless that would force data to be computed. */
    private static Unit withControlCosts(Unit costed) {
        ControlCosts.Added all = ControlCosts.of(costed, charge -> true);
        if (all.charges().isEmpty()) return costed;
        Set<Position> dropped = Slicer.chargesNeedingData(outline(all.unit(), new ArrayList<>(), false), all.charges());
        return ControlCosts.of(costed, charge -> !dropped.contains(charge)).unit();
    }

    private static Unit outline(Unit costed, List<CodePointer> codePointers, boolean chargesCopies) {
        return Errno.of(Outliner.outline(Variadics.of(ExitHandlers.of(costed)), codePointers, chargesCopies));
    }
}
