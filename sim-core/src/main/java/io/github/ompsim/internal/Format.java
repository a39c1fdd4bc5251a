package io.github.ompsim.internal;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;

/**
 * The stored formats that ompsim reads back, but for traces, with the version that it writes. A change that an earlier
 * release would misread needs the next version, and a frozen sample of it.
 */
public enum Format {
    MODEL("model", 1),
    MEASURED_TABLE("table", 1),
    MACHINE("machine file", 1),
    CALLBACK_COSTS("table of callback costs", 1),
    SWEEP("sweep's CSV", 1),
    JOURNAL("sweep's journal", 1),
    FAILURE("failure from fuzz", 1);

    private final String noun;
    private final int version;

    Format(String noun, int version) {
        this.noun = noun;
        this.version = version;
    }

    public int version() {
        return version;
    }

    /** Refuses a version, as a file spells it, that this release cannot read. */
    public void check(String found, Position at) {
        if (!found.matches("[1-9][0-9]*"))
            throw new BadInputException(
                    at, "the version of a " + noun + " is a whole number from 1, not '" + found + "'");
        if (found.length() > 9 || Integer.parseInt(found) > version) {
            throw new BadInputException(
                    at,
                    "this " + noun + " has format version " + found + ", and this ompsim reads up to version " + version
                            + "; use a newer ompsim");
        }
    }
}
