package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.Simulation;

/** One run of the tool: on a generated case, or on a failure that was saved. */
interface Trial {
    Setup setup();

    /** A new one, with no tool yet. */
    Simulation simulation();

    /** Whether a native tool's {@code malloc} fills fresh and freed memory with a pattern. */
    boolean poisoned();
}
