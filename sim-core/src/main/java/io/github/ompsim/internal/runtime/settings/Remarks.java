package io.github.ompsim.internal.runtime.settings;

import java.util.LinkedHashSet;
import java.util.Set;

/** The warnings and assumptions of a run, each once and in the order found. */
public final class Remarks {
    public final Set<String> warnings = new LinkedHashSet<>();
    public final Set<String> assumptions = new LinkedHashSet<>();
    /** Whether kernels are a recording's measured times, so that their teams and threads are not known. */
    public boolean timedKernels;

    public void warn(String warning) {
        warnings.add(warning);
    }

    public void assume(String assumption) {
        assumptions.add(assumption);
    }
}
