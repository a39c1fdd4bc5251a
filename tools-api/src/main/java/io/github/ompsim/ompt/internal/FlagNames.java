package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.Callback;
import org.jspecify.annotations.Nullable;

/** The standard's names for the bits of one kind of flags, as traces and reports spell them. */
@SuppressWarnings("ImmutableEnumChecker") // Only the constructor writes the array.
public enum FlagNames {
    PARALLEL("invoker_program invoker_runtime", "league", "team"),
    TASK(
            "initial implicit explicit target taskwait",
            "importing",
            "exporting",
            "undeferred",
            "untied",
            "final",
            "mergeable",
            "merged"),
    CANCEL("parallel sections loop taskgroup activated detected discarded_task"),
    MAP("to from alloc release delete implicit always present close shared");

    private final @Nullable String[] names = new String[Integer.SIZE];

    /** The standard assigns some flags upwards from bit 0, and the rest so that they end at bit 31. */
    FlagNames(String lowest, String... highest) {
        String[] low = lowest.split(" ");
        System.arraycopy(low, 0, names, 0, low.length);
        System.arraycopy(highest, 0, names, Integer.SIZE - highest.length, highest.length);
    }

    /** What the {@code flags} argument of this callback holds. */
    public static FlagNames of(Callback<?> callback) {
        if (callback == Callback.PARALLEL_BEGIN || callback == Callback.PARALLEL_END) return PARALLEL;
        return callback == Callback.CANCEL ? CANCEL : TASK;
    }

    /** The bit of this name as a mask, or 0. */
    public int mask(String name) {
        for (int bit = 0; bit < names.length; bit++) {
            if (name.equals(names[bit])) return 1 << bit;
        }
        return 0;
    }

    public @Nullable String name(int bit) {
        return names[bit];
    }
}
