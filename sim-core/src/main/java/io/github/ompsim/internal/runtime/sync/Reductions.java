package io.github.ompsim.internal.runtime.sync;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Contention;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.Notes;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;

/**
 * Times and reports a reduction, whose values the program's own code has combined already.
 *
 * @param byTeamSize whether to reduce as LLVM does: with atomics in a small team, and up a barrier's tree in a large one
 */
public record Reductions(Events events, Barriers barriers, Mutexes mutexes, Losses losses, boolean byTeamSize) {
    private static final int LARGEST_ATOMIC_TEAM = 4;

    /** Combining reads two arrays and writes one. */
    private static final int STREAMS = 3;

    public void reduce(OmpThread t, Op.Reduce op) {
        long picos = t.task.stack().operands() == 0 || Contention.isFree(t.host())
                ? 0
                : combiningPicos(t, t.operand(0), t.operand(1));
        if (t.team().size > 1) losses.add(Loss.Kind.REDUCTION, op.code(), picos, t);
        if (picos == 0) report(t, op);
        else t.spend(Cause.LOCKS, op.code(), picos, () -> report(t, op));
    }

    private long combiningPicos(OmpThread t, long elements, long bytes) {
        Team team = t.team();
        double adding = Contention.copy(t, (double) STREAMS * (double) bytes);
        if (team.size == 1) return Math.round(adding);
        long atomic = t.overheadPicos(Overhead.ATOMIC, team.size);
        double transfer = Contention.transfer(t);
        if (!byTeamSize) {
            long turn = Math.round((double) atomic + 2 * transfer + adding);
            return team.originals.waitFor(t.time(), turn) + turn;
        }
        if (team.size > LARGEST_ATOMIC_TEAM)
            return Math.round(Contention.levels(team.size) * (transfer + adding) + adding);
        // The lines after the first are fetched ahead.
        double moving = 2 * transfer * Math.max(1, (double) bytes / Atomics.LINE_BYTES / Atomics.FETCHED_AHEAD);
        return Math.round((double) elements * (double) atomic + moving);
    }

    private void report(OmpThread t, Op.Reduce op) {
        Team team = t.team();
        if (!byTeamSize) {
            events.reduced(t, op, mutexes.atomicEdge);
            t.proceed();
            return;
        }
        int size = op.league() ? team.group.teams : team.size;
        int index = op.league() ? team.group.teamNumber : t.member().index;
        // For a reduction among teams, LLVM leaves its extra region.
        t.inOuterTeam = op.league() && team.reservedWorkers != null;
        Slots region = t.inOuterTeam ? requireNonNull(team.heavy().outer()).region : team.region;
        if (size > LARGEST_ATOMIC_TEAM) {
            barrier(t, region, op.code(), () -> {
                for (int step = 1; index % (2L * step) == 0 && index + step < size; step *= 2)
                    events.reduction(t, region, null);
            });
            return;
        }
        if (size == 1) events.sync(t, Callback.REDUCTION, SyncKind.REDUCTION, Endpoint.BEGIN, region, null);
        // The call that ends a reduction without a barrier stays in the thread's own team.
        t.inOuterTeam &= !op.nowait();
        if (size == 1)
            events.sync(
                    t, Callback.REDUCTION, SyncKind.REDUCTION, Endpoint.END, op.nowait() ? team.region : region, null);
        t.inOuterTeam = false;
        mutexes.combine(t, size == 1 ? 0 : op.declared(), op.code(), () -> {
            if (op.nowait()) t.proceed();
            else barrier(t, region, op.code(), () -> {});
        });
    }

    private void barrier(OmpThread t, Slots region, CodePointer code, Runnable gather) {
        SyncKind kind = SyncKind.BARRIER_IMPLEMENTATION;
        Notes.enter(t.task);
        if (region == t.team().region) {
            barriers.pass(t, kind, code, code, gather, t::proceed);
            return;
        }
        t.inOuterTeam = true;
        // Teams have combined their values already, and nothing in their region follows, so none need wait.
        t.task.waiting = new Waiting(State.WAIT_BARRIER_IMPLEMENTATION, 0, code, () -> "for the other teams");
        events.syncAndWaitBegin(t, kind, region, code);
        gather.run();
        events.waitAndSyncEnd(t, kind, region, code);
        t.inOuterTeam = false;
        t.proceed();
    }
}
