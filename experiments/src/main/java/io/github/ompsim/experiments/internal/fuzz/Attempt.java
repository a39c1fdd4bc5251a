package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.Simulation;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;

/** A generated case as a tool meets it. */
record Attempt(Case example, @Override boolean poisoned) implements Trial {
    Attempt with(Case other) {
        return new Attempt(other, poisoned);
    }

    Attempt onSpec() {
        return with(example.withProfile(Profile.SPEC));
    }

    @Override
    public Setup setup() {
        return new Setup(
                example.source(),
                example.machineFile(),
                example.profile().name(),
                example.profile().quirks(),
                example.variables(),
                example.seed(),
                example.shuffle().isPresent() ? example.shuffle().getAsLong() : null,
                poisoned);
    }

    @Override
    public Simulation simulation() {
        return example.simulation();
    }
}
