package io.github.ompsim.traces.internal.timeline;

import org.jspecify.annotations.Nullable;

/** A team's time from one barrier to the next, which explains the waits in that barrier. */
final class Phase {
    /** When a member last began to wait in the barrier, or one of its tasks ended. */
    long lastArrival;

    /** Whether its latest worksharing construct is a {@code single}. */
    boolean single;

    /** Whether a member met a device construct, and so had another reason to be late. */
    boolean offloads;

    /** Where it last created a task. */
    @Nullable
    Site tasks;

    /** Where a member last waited for a lock. */
    @Nullable
    Site turns;

    private final int size;
    private long longest;
    private double busy;
    private double idle;

    Phase(int size) {
        this.size = size;
    }

    void arrive(long time) {
        lastArrival = Math.max(lastArrival, time);
    }

    void add(Task member, Activity activity, Site site, long time) {
        if (activity == Activity.BARRIER) idle += (double) time;
        else if (activity == Activity.LOCK_WAIT) turns = site;
        if (!activity.isBusy()) return;
        busy += (double) time;
        member.busyInPhase += time;
        longest = Math.max(longest, member.busyInPhase);
    }

    /** Threads that take turns arrive at different times, however even their work is. This is that part of their waits. */
    double takingTurns() {
        return idle == 0 || offloads ? 0 : Math.max(0, Math.min(1, 1 - ((double) longest * size - busy) / idle));
    }
}
