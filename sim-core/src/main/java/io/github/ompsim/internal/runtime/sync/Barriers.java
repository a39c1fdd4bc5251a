package io.github.ompsim.internal.runtime.sync;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Barrier;
import io.github.ompsim.internal.runtime.core.Contention;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.Notes;
import io.github.ompsim.internal.runtime.tasks.TaskScheduler;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Barriers, in which a thread runs tasks until the others have come. */
public record Barriers(Events events, TaskScheduler scheduler) {

    public void barrier(OmpThread t, Op.Barrier op) {
        if (events.filter.omits(op.kind())) {
            t.answer(0);
            return;
        }
        events.runtimeStarted();
        if (events.filter.notesFrame(op)) Notes.enter(t.task);
        SyncKind kind = events.filter.barrier(op.kind());
        Team team = t.team();
        CodePointer reported = events.filter.barrierCode(t, op);
        pass(t, kind, op.code(), reported, () -> {}, () -> {
            if (!op.cancellable() || !team.cancelled) {
                t.answer(0);
            } else if (team.meetsWhenCancelled) {
                pass(t, kind, op.code(), reported, () -> {}, () -> t.answer(1));
            } else {
                if (events.filter.reportsCancelAtBarrier())
                    events.cancel(t, t.task, CancelFlags.PARALLEL | CancelFlags.DETECTED, op.code());
                t.answer(1);
            }
        });
    }

    void pass(
            OmpThread t,
            @Nullable SyncKind kind,
            CodePointer code,
            @Nullable CodePointer reported,
            Runnable beforeLeaving,
            Runnable then) {
        Team team = t.team();
        if (t.task instanceof ExplicitTask) {
            throw new ModelFailure(
                    Positions.of(code), "a barrier inside an explicit task, which the rest of the team never reaches");
        }
        meet(t, team.barrier, kind, code, reported, () -> {
            beforeLeaving.run();
            if (kind == null) t.task.waiting = null;
            else events.waitAndSyncEnd(t, kind, team.region, reported);
            then.run();
        });
    }

    /** Begins a barrier and waits for it to open. The continuation ends it. One of no kind is not reported. */
    public void meet(
            OmpThread t,
            Barrier barrier,
            @Nullable SyncKind kind,
            CodePointer code,
            @Nullable CodePointer reportedCode,
            Runnable then) {
        Team team = t.team();
        t.task.waiting = new Waiting(
                kind == null ? State.WAIT_BARRIER_IMPLEMENTATION : state(kind), 0, code, () -> reason(barrier, team));
        if (kind != null) events.syncAndWaitBegin(t, kind, t.team().region, reportedCode);
        if (barrier != team.barrier && reportedCode == null) events.keepSlots(t);
        t.then(() -> {
            long generation = barrier.generation;
            long edge = barrier.edge();
            events.released(t, edge);
            barrier.arrive(
                    code, Contention.acrossTeam(team, Overhead.BARRIER, barrier.size) + t.sleepingPicos(barrier.size));
            if (team.cancelled) team.barrier.tryOpen();
            BooleanSupplier over = () -> barrier.generation != generation
                    || (team.cancelled && !team.meetsWhenCancelled && barrier == team.barrier);
            scheduler.await(t, over, () -> {
                if (barrier.generation == generation) barrier.arrived--;
                t.task.dependences = team.unfinishedTasks == 0 ? null : t.task.dependences;
                events.acquired(t, edge);
                events.acquired(t, team.region.edge + Task.CHILD_FINISHED);
                if (barrier.releaseTime > t.time()) t.after(barrier.releaseTime - t.time(), then);
                else then.run();
            });
        });
    }

    /** Waits, with no events, until the tasks of a team of one have finished. */
    public void drain(OmpThread t, CodePointer code, Runnable then) {
        Team team = t.team();
        t.task.waiting = new Waiting(State.WAIT_BARRIER_IMPLICIT_PARALLEL, 0, code, () -> reason(team.closing, team));
        scheduler.await(t, () -> team.unfinishedTasks == 0, () -> {
            t.task.waiting = null;
            events.acquired(t, team.region.edge + Task.CHILD_FINISHED);
            then.run();
        });
    }

    private static String reason(Barrier barrier, Team team) {
        if (team.size == 1 || barrier.arrived == barrier.size) {
            if (team.unfinishedTasks > 0)
                return "for " + team.unfinishedTasks + " unfinished task" + (team.unfinishedTasks == 1 ? "" : "s");
        }
        String name = barrier == team.barrier ? "in a barrier" : "at the end of the region,";
        return name + " which " + barrier.arrived + " of " + barrier.size + " threads have reached";
    }

    private static State state(SyncKind kind) {
        return switch (kind) {
            case BARRIER_EXPLICIT -> State.WAIT_BARRIER_EXPLICIT;
            case BARRIER_IMPLICIT_WORKSHARE -> State.WAIT_BARRIER_IMPLICIT_WORKSHARE;
            case BARRIER_IMPLICIT_PARALLEL -> State.WAIT_BARRIER_IMPLICIT_PARALLEL;
            case BARRIER_TEAMS -> State.WAIT_BARRIER_TEAMS;
            default -> State.WAIT_BARRIER_IMPLEMENTATION;
        };
    }
}
