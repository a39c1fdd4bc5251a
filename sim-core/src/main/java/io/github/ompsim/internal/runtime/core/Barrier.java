package io.github.ompsim.internal.runtime.core;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A reusable barrier. Each time that it releases its members is one generation. */
public final class Barrier {
    public final List<ImplicitTask> members;
    public final int size;
    public int arrived;
    public long generation;

    /** When the latest generation releases its threads. */
    public long releaseTime;

    private final long edges;
    private @Nullable CodePointer code;
    private long picos;

    public Barrier(List<ImplicitTask> members, int size, long edges) {
        this.members = members;
        this.size = size;
        this.edges = edges;
    }

    /** Two edges alternate, since one thread may reach the next barrier before another has left this one. */
    public long edge() {
        return edges + generation % 2;
    }

    /** A thread arrives. {@code openingPicos} is the time from the last arrival to the release. */
    public void arrive(CodePointer place, long openingPicos) {
        code = place;
        picos = openingPicos;
        arrived++;
        tryOpen();
    }

    /** Releases the threads, if all have arrived and the team's tasks have finished. */
    public void tryOpen() {
        Team team = members.get(0).team;
        // Threads at the end of a cancelled region will never arrive.
        int gone = team.meetsWhenCancelled && this == team.barrier ? team.closing.arrived : 0;
        if (arrived == 0 || arrived + gone < size || team.unfinishedTasks > 0) return;
        if (team.phase != null) {
            team.phase.end(requireNonNull(code));
            team.phase.addLoss(this == team.closing ? Loss.Kind.FORK : Loss.Kind.BARRIER, code, (double) picos);
            team.phase.addLoss(
                    Loss.Kind.WAKE, code, (double) members.get(0).thread.sleepingPicos(size));
        }
        arrived = 0;
        generation++;
        if (this == team.barrier) team.foundTasks = false;
        releaseTime = Math.addExact(members.get(0).thread.now(), picos);
        for (ImplicitTask member : members) {
            OmpThread t = member.thread;
            t.sheet.spendOn(Cause.FORKS_AND_BARRIERS, requireNonNull(code));
            if (t.isBlocked()) t.resume(Math.max(0, releaseTime - t.time()), requireNonNull(member.onReturn));
        }
    }
}
