package io.github.ompsim.testkit;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.internal.FixedMachine;
import io.github.ompsim.testkit.internal.MachineKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A generated program with all the settings of one run. It is immutable, and comes from a {@link Generator}. */
public final class Case {
    private static final String SIMPLEST_FILE = MachineKeys.print(MachineKeys.SIMPLEST);

    /** Many cases have it, so it is read once. */
    private static final Machine SIMPLEST = Machines.parse("machine.yaml", SIMPLEST_FILE);

    private final CaseSpec spec;
    private final String source;
    private @Nullable Program program;
    private @Nullable Machine machine;

    Case(CaseSpec spec) {
        this.spec = spec;
        source = Printer.print(spec.main());
    }

    CaseSpec spec() {
        return spec;
    }

    /** The program as C, which a real compiler builds too. */
    public String source() {
        return source;
    }

    /** The source, read once under the name {@code case.c}. */
    public synchronized Program program() {
        if (program == null) program = new CReader().parse("case.c", source);
        return program;
    }

    /** The {@code OMP_*} variables, sorted by name. */
    public Map<String, String> variables() {
        return Variables.byName(spec.variables());
    }

    /** The machine as a machine file, which is empty if it is {@code ideal} and the generator did not fix it. */
    public String machineFile() {
        return spec.fixed() != null ? spec.fixed().file() : MachineKeys.print(spec.machine());
    }

    public synchronized Machine machine() {
        if (spec.fixed() != null) return spec.fixed().machine();
        if (machine == null) machine = spec.machine().isEmpty() ? Machine.ideal() : parse(machineFile());
        return machine;
    }

    private static Machine parse(String file) {
        return file.equals(SIMPLEST_FILE) ? SIMPLEST : Machines.parse("machine.yaml", file);
    }

    private Optional<String> preset() {
        FixedMachine fixed = spec.fixed();
        boolean preset = fixed == null ? spec.machine().isEmpty() : fixed.preset();
        return preset ? Optional.of(machine().name()) : Optional.empty();
    }

    public Profile profile() {
        return spec.profile();
    }

    public long seed() {
        return spec.seed();
    }

    public OptionalLong shuffle() {
        return spec.shuffle();
    }

    public Set<Feature> features() {
        return Collections.unmodifiableSet(spec.features());
    }

    /** The same case under another profile. */
    public Case withProfile(Profile profile) {
        Case changed = new Case(spec.withProfile(profile));
        changed.program = program;
        return changed;
    }

    /** The same case on the simplest machine that a generator makes: each operation takes 1 us, and nothing is scarce. */
    public Case onSimplestMachine() {
        return new Case(spec.withMachine(spec.withItsGpus(MachineKeys.SIMPLEST)));
    }

    /** The program and its variables alone: on the ideal machine with the GPUs it names, under {@code spec}, unshuffled. */
    public Case plain() {
        return new Case(spec.plain());
    }

    /** A new simulation with every setting of this case, ready for tools to be attached. */
    public Simulation simulation() {
        Simulation simulation =
                Simulation.of(program()).machine(machine()).profile(profile()).seed(seed());
        variables().forEach(simulation::env);
        shuffle().ifPresent(simulation::shuffle);
        return simulation;
    }

    /** Runs the case with these tools, and returns the true trace. What a tool throws comes as a {@link ToolFailure}. */
    public Trace run(Tool... tools) {
        Simulation simulation = simulation();
        for (Tool tool : tools) simulation.tool(tool);
        return Trace.of(simulation);
    }

    /**
     * The arguments of {@code ompsim run} that give these settings.
     *
     * @param machinePath where {@link #machineFile()} is saved, unless the machine is a preset
     */
    public List<String> options(String machinePath) {
        List<String> options = new ArrayList<>(List.of("--machine", preset().orElse(machinePath)));
        Profile plain = Profile.named(profile().name()).orElseThrow();
        if (!plain.equals(Profile.SPEC)) options.addAll(List.of("--runtime", plain.name()));
        for (Quirk quirk : Quirk.values()) {
            if (plain.has(quirk) != profile().has(quirk))
                options.addAll(List.of(plain.has(quirk) ? "--no-quirk" : "--quirk", quirk.id()));
        }
        variables().forEach((name, value) -> options.addAll(List.of("--env", name + "=" + value)));
        if (seed() != 0) options.addAll(List.of("--seed", Long.toString(seed())));
        shuffle().ifPresent(seed -> options.addAll(List.of("--shuffle", Long.toString(seed))));
        return List.copyOf(options);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Case that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    /** The source, with the settings in comments after it. */
    @Override
    public String toString() {
        String run = "// ompsim run case.c " + String.join(" ", options("machine.yaml")) + "\n";
        if (preset().isPresent()) return source + run;
        return source + run + "// machine.yaml:\n" + machineFile().replaceAll("(?m)^", "//   ");
    }
}
