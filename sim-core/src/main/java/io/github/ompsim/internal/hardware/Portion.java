package io.github.ompsim.internal.hardware;

import io.github.ompsim.Position;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Which thread runs a stretch, and which part of its team's work that is. One object serves all stretches. */
public final class Portion {
    public enum Kind {
        /** A task, which may touch any part of an array. */
        UNKNOWN,
        /** Code outside a loop, where thread t of P is taken to have the t-th P-th. */
        THREAD,
        /** A chunk that is followed by its neighbour, if by any. */
        CONSECUTIVE,
        /** A chunk of a static schedule, which the same thread gets each time. */
        CYCLIC,
        /** A chunk that any thread might have got. */
        DYNAMIC
    }

    /** A chunk is small if a thread has more than this many. Small chunks are priced together, a window of the loop at a time. */
    private static final int WINDOWS = 8;

    /** Null unless the stretch is serial code. It is told what each statement's accesses take. */
    public @Nullable ObjDoubleConsumer<Position> serial;

    public int thread;

    /** The thread's number in its team. */
    public int index;

    /** How deeply its team is nested. */
    public int level;

    public int core;
    public TeamLayout team;
    public Kind kind = Kind.UNKNOWN;

    /** Whether the thread calls the runtime for each chunk. */
    public boolean handedOut;

    /** Tells one run of a loop from another: 0 outside any. */
    public long loop;

    /** It is {@code size} of {@code total} equal parts, from {@code start} on. */
    public long start;

    public long size;
    public long total;

    public Portion(TeamLayout team) {
        this.team = team;
    }

    /** Whether the thread's chunks alternate with those of the others, so that it has a share of every range. */
    boolean isInterleaved() {
        return (kind == Kind.CYCLIC || kind == Kind.DYNAMIC) && team.size() > 1 && isSmall();
    }

    private boolean isSmall() {
        return loop != 0 && (double) size * team.size() * WINDOWS < (double) total;
    }

    /** The iterations in a window. */
    private long window() {
        return (total - 1) / (isInterleaved() ? WINDOWS : (long) WINDOWS * team.size()) + 1;
    }

    /** The first of the iterations that are priced with this chunk. */
    long from() {
        return isSmall() ? start - start % window() : start;
    }

    long to() {
        return isSmall() ? from() + Math.min(window(), total - from()) : start + size;
    }

    /** The part of those iterations that this thread runs. */
    double share() {
        return isInterleaved() ? 1.0 / team.size() : 1;
    }

    /** Equal for loops in which threads have the same chunks: negative if only by chance, and 0 if they are not interleaved. */
    long pattern() {
        if (!isInterleaved()) return 0;
        return kind == Kind.DYNAMIC
                ? -team.size()
                : (size * 1_000_003 + total) * 1_000_003 + team.size() & Long.MAX_VALUE;
    }
}
