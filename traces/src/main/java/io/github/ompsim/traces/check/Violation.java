package io.github.ompsim.traces.check;

import io.github.ompsim.profile.Quirk;
import org.jspecify.annotations.Nullable;

/** A broken rule. Its {@code toString()} is what {@code check} prints after the file's name. */
public interface Violation {
    /** The line of the trace that shows it, from 1. */
    long line();

    Rule rule();

    String explanation();

    /** The known quirk that produces exactly this pattern, or null. */
    @Nullable
    Quirk quirk();

    /** Whether the checker's profile has that quirk. */
    boolean excused();
}
