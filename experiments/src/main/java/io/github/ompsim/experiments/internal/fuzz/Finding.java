package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;
import org.jspecify.annotations.Nullable;

/**
 * A failure, made as small as it will go.
 *
 * @param found the case as it was generated
 * @param repeats whether the tool failed again when it was last tried
 * @param quirkCause null if no other profile was tried
 */
record Finding(
        long number,
        Case found,
        Attempt smallest,
        Outcome outcome,
        boolean repeats,
        @Nullable QuirkCause quirkCause,
        MachineCause machineCause) {
    /** What the failure needs of its machine. */
    enum MachineCause {
        NOTHING,
        /** That operations take time. */
        TIME,
        /** More than the simplest generated machine has. */
        THIS_ONE
    }

    /**
     * Which quirks the failure needs.
     *
     * @param needed the profile nearest to {@code spec} under which the small case still fails
     * @param others how many other cases were then tried under {@code spec}
     * @param otherFails whether one of those failed alike
     */
    record QuirkCause(Profile needed, long others, boolean otherFails) {}
}
