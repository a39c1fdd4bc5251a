package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;

/**
 * A case as a tool meets it.
 *
 * @param poisoned whether a native tool's {@code malloc} fills fresh and freed memory with a pattern
 */
record Attempt(Case example, boolean poisoned) {
    Attempt with(Case other) {
        return new Attempt(other, poisoned);
    }

    Attempt onSpec() {
        return with(example.withProfile(Profile.SPEC));
    }
}
