package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import org.jspecify.annotations.Nullable;

/** Answers the routines that are no scheduling points, and prices implicit costs, for one thread. */
public interface Queries {
    long answer(Routine routine, long first, long second);

    /** The picoseconds that the thread takes for so many of these. */
    double picos(ImplicitCost cost, long count);

    /** The worksharing construct that the thread is in. */
    default Op.@Nullable Next loop() {
        return null;
    }
}
