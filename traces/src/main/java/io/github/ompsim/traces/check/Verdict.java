package io.github.ompsim.traces.check;

import java.util.List;

/** The outcome of checking a trace. */
public interface Verdict {
    long events();

    /** How many violations no quirk of the profile explains. */
    long violations();

    /** How many one does. */
    long excused();

    /** Whether the trace lacks {@code finalize}, so that nothing was asked of its end. */
    boolean cut();

    /** The rules that need callbacks which the trace lacks. */
    List<Rule> unchecked();

    default boolean passed() {
        return violations() == 0;
    }
}
