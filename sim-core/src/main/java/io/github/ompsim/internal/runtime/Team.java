package io.github.ompsim.internal.runtime;

import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The threads to which barriers, worksharing and tasks bind. Each initial task has a team of one. */
final class Team {
    /** What tools know it by. The teams of one in a league share the league's. */
    final Slots region;

    final int size;
    final ContentionGroup group;
    final @Nullable Task encountering;
    final List<ImplicitTask> members = new ArrayList<>();
    final Barrier barrier;
    final Barrier closing;

    /** The threads that sleep in a barrier, and may be woken for any task. */
    final IndexSet idle;

    /** Those that sleep at another scheduling point, and may only run their task's descendants. */
    final IndexSet sleepers;

    /** The size that tools are told. */
    int reportedSize;

    /** The workers that LLVM sets aside for the regions of one team of a league, or null in any other team. */
    @Nullable
    List<OmpThread> crew;

    /** For a team of a league, the size of the extra region that LLVM opens in it. */
    int extraSize;

    int level;
    int activeLevel;
    int unfinishedTasks;
    boolean cancelled;
    /** Whether it is the team of one of an initial task in a league on the host. */
    boolean inLeague;

    /** The value that {@code copyprivate} passes round. */
    long broadcast;

    /** When the shared counter will have served the requests so far. */
    long counterFreeAt;

    /** Null on a device, and for a team of one. */
    @Nullable
    Phase phase;

    private @Nullable TaskQueues queues;

    Team(Slots region, int size, ContentionGroup group, @Nullable Task encountering, LongSupplier edges) {
        this.region = region;
        this.size = size;
        this.group = group;
        this.encountering = encountering;
        reportedSize = size;
        idle = new IndexSet(size);
        sleepers = new IndexSet(size);
        barrier = new Barrier(members, size, edges.getAsLong());
        closing = new Barrier(members, size, edges.getAsLong());
    }

    /** Makes a thread the next member. Only members hold the chain of workshares, so what all have passed is freed. */
    ImplicitTask add(OmpThread thread, int flags, Icvs icvs, Places.Seat seat) {
        Workshare start = members.isEmpty() ? Workshare.start() : members.get(0).lastWork;
        ImplicitTask member =
                new ImplicitTask(thread.runtime.tools.slots(), this, members.size(), thread, flags, icvs, seat, start);
        members.add(member);
        return member;
    }

    TaskQueues queues() {
        if (queues == null) queues = new TaskQueues(size);
        return queues;
    }

    boolean hasQueuedTasks() {
        return queues != null && queues.size() > 0;
    }

    /** A meeting of tasks, which opens again and again. */
    static final class Barrier {
        final List<ImplicitTask> members;
        final int size;
        private final long edges;
        int arrived;
        long generation;

        /** Where the latest thread arrived. */
        @Nullable
        CodePointer code;

        /** When the latest generation lets its threads go. */
        long releaseTime;

        Barrier(List<ImplicitTask> members, int size, long edges) {
            this.members = members;
            this.size = size;
            this.edges = edges;
        }

        /** Two edges take turns, since one thread may reach the next barrier before another has left this one. */
        long edge() {
            return edges + generation % 2;
        }
    }
}
