package io.github.ompsim.internal.driver;

import io.github.ompsim.Program;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.passes.cost.Pricing;
import io.github.ompsim.internal.passes.cost.Reachable;
import io.github.ompsim.internal.passes.cost.Trips;
import io.github.ompsim.internal.passes.focus.Focus;
import io.github.ompsim.internal.passes.host.HostVersion;
import io.github.ompsim.internal.passes.outline.Dialect;
import io.github.ompsim.internal.runtime.SourceAnalyses;
import io.github.ompsim.machine.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A program as its tree, with the code that has been compiled from it. */
public final class TreeProgram implements Program {
    private record Variant(boolean execute, boolean sampled, Pricing pricing, Dialect dialect) {}

    private final Unit unit;
    private final Recorded recorded;
    private final List<String> warnings;
    private final @Nullable Focus focus;
    private final SourceAnalyses analyses;
    private final Map<Variant, Pipeline.Compiled> compiled = new HashMap<>();
    private @Nullable TreeProgram unified;

    public TreeProgram(Unit unit) {
        this(unit, Recorded.NO, List.of());
    }

    /** The warnings are those of reading its source, which every run repeats. */
    public TreeProgram(Unit unit, Recorded recorded, List<String> warnings) {
        this(unit, null, recorded, List.copyOf(warnings));
    }

    private TreeProgram(Unit unit, @Nullable Focus focus, Recorded recorded, List<String> warnings) {
        this.recorded = recorded;
        this.warnings = warnings;
        this.focus = focus;
        this.unit = unit;
        analyses = new SourceAnalyses(unit);
    }

    public static TreeProgram of(Program program) {
        if (program instanceof TreeProgram tree) return tree;
        throw new IllegalArgumentException(
                "a program comes from a CReader or a ProgramBuilder, not from " + program.getClass());
    }

    public Unit unit() {
        return unit;
    }

    public Recorded recorded() {
        return recorded;
    }

    List<String> warnings() {
        return warnings;
    }

    /** This recording with one more note. */
    public TreeProgram noted(String note) {
        return new TreeProgram(unit, focus, recorded.and(note), warnings);
    }

    /** This program after an edit that moves no line. */
    public TreeProgram edited(Unit changed) {
        return new TreeProgram(changed, focus, recorded, warnings);
    }

    public SourceAnalyses analyses() {
        return analyses;
    }

    @Override
    public Program withTrips(String file, int line, long trips) {
        return edited(DeepStack.call(() -> Trips.of(unit, file, line, trips)));
    }

    @Override
    public Program withFocus(String code) {
        return new TreeProgram(unit, DeepStack.call(() -> Focus.in(Reachable.of(unit), code)), recorded, warnings);
    }

    @Override
    public List<String> explain(Machine machine) {
        return DeepStack.call(
                () -> compiled(false, false, machine, Dialect.PLAIN).explanation());
    }

    /** The ways to write this program for the host alone, in place of so many devices. */
    public List<TreeProgram> onHost(int devices) {
        return DeepStack.call(
                () -> HostVersion.of(unit, devices).stream().map(this::edited).toList());
    }

    /** This program as if it said {@code requires unified_shared_memory}. */
    public synchronized TreeProgram unified() {
        if (unified == null) {
            Set<String> requires = new TreeSet<>(unit.requires());
            unified = requires.add("unified_shared_memory")
                    ? edited(new Unit(unit.globals(), unit.functions(), unit.main(), requires))
                    : this;
        }
        return unified;
    }

    public synchronized Pipeline.Compiled compiled(boolean execute, boolean sampled, Machine machine, Dialect dialect) {
        Pricing host = Pricing.of(machine.host());
        boolean warps = machine.gpus().stream().anyMatch(gpu -> gpu.warps().isPresent()) && analyses.hasDeviceCode();
        return compiled.computeIfAbsent(
                new Variant(execute, sampled, warps ? host.withWarps() : host, dialect),
                key -> Pipeline.compile(unit, execute, sampled, key.pricing, dialect, focus));
    }
}
