package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.BadInputException;
import java.math.BigInteger;

/** Times and counts as a result holds them. */
public final class Figures {
    private Figures() {}

    public static long nanos(long picos) {
        return picos / 1000 + (picos % 1000 >= 500 ? 1 : 0);
    }

    public static BigInteger nanos(Ledger.Figure picos) {
        return picos.value().add(BigInteger.valueOf(500)).divide(BigInteger.valueOf(1000));
    }

    /** Adds to a count. It can overflow, since equal iterations are counted without being run. */
    public static long count(long sum, long more, String what) {
        if (sum + more < 0) throw new BadInputException("the number of " + what + " passes its limit of 2^63 - 1");
        return sum + more;
    }
}
