package io.github.ompsim.internal.runtime;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.code.Context;
import io.github.ompsim.internal.code.Frame;
import io.github.ompsim.internal.code.Strand;

/** Works out the times of chunks before it is known who takes them. Their loop is pure: see {@link Frame#inputs}. */
final class ReadAhead {
    private static final int MOST = 256;

    /** Of the chunks last read. */
    final long[] picos = new long[MOST];

    private final boolean memoryIsFree;

    ReadAhead(boolean memoryIsFree) {
        this.memoryIsFree = memoryIsFree;
    }

    /** How many to read after so many were used. Another thread's step may change memory, which wastes the rest. */
    static long worthReading(long used) {
        return Math.min(MOST, 1 + used / 8);
    }

    /** Returns false if one of the chunks has memory traffic or a fault, which the usual path must meet in its turn. */
    boolean read(Strand strand, Context context, long start, long size, int count) {
        Frame frame = strand.top();
        long steps = context.stepsLeft();
        boolean plain;
        try {
            context.chunkSize = size;
            for (int i = 0; i < count; i++) {
                context.chunkStart = start + i * size;
                frame.run(strand, context);
                picos[i] = context.picos;
                context.picos = 0;
            }
            plain = context.bytes == 0 || memoryIsFree;
        } catch (BadInputException | ModelFailure e) {
            plain = false;
        }
        context.picos = 0;
        context.bytes = 0;
        if (!plain) context.stepsLeft(steps);
        return plain;
    }
}
