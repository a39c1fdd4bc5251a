package io.github.ompsim.traces.internal.timeline;

import org.jspecify.annotations.Nullable;

/** A task's body, or a construct or wait that is open in it. */
final class Frame {
    /** Which events open and close it. */
    enum Kind {
        BODY,
        REGION,
        WORK,
        TASKLOOP,
        WAIT,
        /** A wait for the dependences of an undeferred task or a {@code taskwait}, which has no callback of its own. */
        DEPENDENCES,
        EXCLUSIVE,
        TARGET,
        /** A wait for a lock or a device's operation, which the thread's next event ends. */
        PAUSE
    }

    final Kind kind;
    final Activity activity;
    final Site site;

    @Nullable
    Frame outer;

    /** The chunk that it runs, if {@code iterations} is not 0. */
    long first;

    long iterations;

    /** Which run of its loop or taskloop it belongs to. */
    long run;

    /** For a barrier, what it ends. */
    @Nullable
    Phase phase;

    /** For a wait for a GPU, whether that is for an operation on data. */
    boolean movesData;

    LoopTotals.@Nullable Execution execution;
    long busyBefore;

    Frame(Kind kind, Activity activity, Site site) {
        this.kind = kind;
        this.activity = activity;
        this.site = site;
    }
}
