package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A case, in parts that can be sent and saved.
 *
 * @param machine a machine file's text
 */
record Setup(
        String source,
        String machine,
        String runtime,
        Set<Quirk> quirks,
        Map<String, String> variables,
        long seed,
        @Nullable Long shuffle,
        @Override boolean poisoned)
        implements Trial, Serializable {
    @Override
    public Setup setup() {
        return this;
    }

    Profile profile() {
        return Profile.named(runtime).orElseThrow().without(Quirk.values()).with(quirks.toArray(Quirk[]::new));
    }

    @Override
    public Simulation simulation() {
        Simulation simulation = Simulation.of(new CReader().parse(CaseFiles.PROGRAM, source))
                .machine(machine.isEmpty() ? Machine.ideal() : Machines.parse(CaseFiles.MACHINE, machine))
                .profile(profile())
                .seed(seed);
        variables.forEach(simulation::env);
        return shuffle == null ? simulation : simulation.shuffle(shuffle);
    }
}
