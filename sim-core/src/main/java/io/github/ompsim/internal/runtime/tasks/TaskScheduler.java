package io.github.ompsim.internal.runtime.tasks;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.runtime.core.Contention;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.TaskQueues;
import io.github.ompsim.internal.runtime.core.Taskgroup;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which task a thread runs: switching, waiting while running others, completion and discarding. */
public final class TaskScheduler {
    private final Engine engine;
    private final Events events;
    private final boolean requeuesUntied;
    private final boolean ignoresYield;

    /** Whether cancellation reaches only the innermost taskgroup's tasks, and spares those whose {@code if} is false. */
    private final boolean cancelsShallowly;

    /** Until a taskgroup is cancelled, no task needs to search its enclosing groups. */
    private boolean anyGroupCancelled;

    public TaskScheduler(Engine engine, Events events, Profile profile) {
        this.engine = engine;
        this.events = events;
        cancelsShallowly = profile.has(Quirk.SHALLOW_TASK_CANCELLATION);
        ignoresYield = profile.has(Quirk.GCC_TASKS);
        requeuesUntied = profile.has(Quirk.UNTIED_TASK_REQUEUED);
    }

    /** A task scheduling point: the thread runs other tasks, or sleeps, until its task's {@link Task#waiting} is over. */
    public void await(OmpThread t, BooleanSupplier over, Runnable then) {
        Task task = t.task;
        boolean inBarrier = requireNonNull(task.waiting).isBarrier();
        CodePointer code = requireNonNull(task.waiting).code();
        task.onReturn = () -> {
            ImplicitTask member = task.member();
            member.team.sleepers.remove(member.index);
            member.team.idle.remove(member.index);
            t.handleInterrupts();
            if (over.getAsBoolean()) {
                then.run();
            } else if (!runAnother(t, inBarrier ? null : task, TaskStatus.SWITCH)) {
                (inBarrier ? member.team.idle : member.team.sleepers).add(member.index);
                if (inBarrier) t.sheet.waitInBarrier(code);
                else t.sheet.spendOn(Cause.TASKS, code);
                t.block(requireNonNull(task.onReturn));
            }
        };
        task.onReturn.run();
    }

    private boolean runAnother(OmpThread t, @Nullable Task ancestor, TaskStatus status) {
        ImplicitTask member = t.member();
        if (!member.team.hasQueuedTasks()) return false;
        TaskQueues queues = member.team.queues();
        int size = member.team.size;
        ExplicitTask own = queues.takeOwn(member.index, ancestor);
        ExplicitTask task = own != null ? own : queues.steal((member.index + 1 + engine.choose(size)) % size, ancestor);
        if (task == null) return false;
        long picos = own != null
                ? 0
                : t.overheadPicos(Overhead.STEAL, size) + Math.round(Contention.STEAL_LINES * Contention.transfer(t));
        if (picos == 0) start(t, task, status);
        else t.spend(Cause.TASKS, task.code, picos, () -> start(t, task, status));
        return true;
    }

    /** Puts a ready task in the queue of a thread of some team, and wakes a thread that may run it. */
    public void enqueue(ImplicitTask member, ExplicitTask task, boolean yields) {
        Team team = member.team;
        task.wasQueued = true;
        team.queues().add(member.index, task, yields);
        int idle = team.idle.nextCyclic(engine.choose(team.size));
        if (idle >= 0) {
            team.idle.remove(idle);
            team.members.get(idle).thread.wake();
        } else if (team.sleepers.next(0) >= 0) {
            wakeAncestors(task, team);
        }
    }

    /** Goes through the ancestors or through the sleepers, whichever can be fewer. */
    private void wakeAncestors(ExplicitTask task, Team team) {
        if (task.depth <= team.size) {
            for (Task up = task.creator; up != null && up.member().team == team; up = up.parent) up.wake();
            return;
        }
        for (int index = team.sleepers.next(0); index >= 0; index = team.sleepers.next(index + 1)) {
            Task sleeper = team.members.get(index).thread.task;
            if (task.descendsFrom(sleeper)) sleeper.wake();
        }
    }

    /** Runs a task in place of the thread's current one, whose {@link Task#onReturn} then follows. */
    void start(OmpThread t, ExplicitTask task, TaskStatus status) {
        Consumer<OmpThread> body = task.body;
        if (body != null && discards(t, task)) {
            discard(t, task);
            return;
        }
        switchTo(t, task, t.member(), status);
        task.body = null;
        if (body != null) body.accept(t);
        else t.proceed();
    }

    public void switchTo(OmpThread t, ExplicitTask task, ImplicitTask member, TaskStatus status) {
        Task prior = t.task;
        task.member = member;
        task.suspended = prior;
        t.task = task;
        events.acquired(t, task.slots.edge + Task.STARTED);
        events.notes.starting(t, task);
        events.taskSchedule(t, prior, status, task);
        task.scheduledOn = prior;
    }

    /** Resumes the task that was suspended for this one, and returns it. */
    public Task switchBack(OmpThread t, ExplicitTask task, TaskStatus status) {
        Task next = requireNonNull(task.suspended);
        events.taskSchedule(t, task, status, next);
        events.released(t, task.slots.edge + Task.STARTED);
        task.suspended = null;
        t.task = next;
        return next;
    }

    private void discard(OmpThread t, ExplicitTask task) {
        events.notes.leaving(t, task);
        events.taskDiscarded(t, task, lastStatus(task));
        t.shown = null;
        task.bodyEnded = true;
        task.awaitsEvent = false;
        complete(t, task);
        t.after(0, requireNonNull(t.task.onReturn));
    }

    /** The task's body has ended. */
    public void finish(ExplicitTask task) {
        OmpThread t = task.member.thread;

        task.bodyEnded = true;
        events.notes.leaving(t, task);
        Task next = switchBack(t, task, task.awaitsEvent ? TaskStatus.DETACH : lastStatus(task));
        events.notes.left(t, task);
        if (task.restarted) t.restartedTasks--;
        t.then(() -> {
            if (!task.awaitsEvent) complete(t, task);
            requireNonNull(next.onReturn).run();
        });
    }

    private TaskStatus lastStatus(ExplicitTask task) {
        return isCancelled(task.group) ? TaskStatus.CANCEL : TaskStatus.COMPLETE;
    }

    /** Releases whatever waited for the task. */
    public void complete(OmpThread t, ExplicitTask task) {
        if (task.finished) return;
        task.finished = true;

        events.acquired(t, task.slots.edge + Task.FINISHED); // from whoever fulfilled its event
        events.released(t, task.creator.slots.edge + Task.CHILD_FINISHED);
        events.released(t, task.team.region.edge + Task.CHILD_FINISHED);
        Taskgroup group = task.enclosingGroup;
        if (group != null) events.released(t, group.edge);
        if (task.node != null) task.node.release(t, successor -> ready(t, successor));
        task.dependences = null;
        if (--task.creator.unfinishedChildren == 0) task.creator.wake();
        if (group != null && --group.unfinished == 0) group.owner.wake();
        task.team.taskFinished();
        events.retire(t, task.slots);
    }

    /** The task's dependences are met. */
    void ready(OmpThread t, ExplicitTask task) {
        task.ready = true;
        if (task.onReady != null) task.onReady.run();
        else enqueue(t.team() == task.team ? t.member() : task.member, task, false);
    }

    /** LLVM submits each part of an untied task anew. One that cannot be queued is switched to from itself, or discarded. */
    public void restart(OmpThread t) {
        ExplicitTask task = (ExplicitTask) t.task;
        if (!requeuesUntied) {
            t.proceed();
        } else if (task.wasQueued) {
            Task next = switchBack(t, task, TaskStatus.SWITCH);
            events.notes.leaving(t, task);
            enqueue(t.member(), task, false);
            t.then(requireNonNull(next.onReturn));
        } else {
            boolean discarded = task.restarted && task.group == task.enclosingGroup && isCancelled(task.group);
            events.taskSchedule(
                    t, task, discarded ? TaskStatus.CANCEL : TaskStatus.SWITCH, task.restarted ? task : task.suspended);
            State outside = task.stateBefore;
            events.notes.starting(t, task);
            task.stateBefore = outside;
            if (discarded) {
                events.cancel(t, task, CancelFlags.DISCARDED_TASK | CancelFlags.TASKGROUP, null);
                task.finishCode();
                return;
            }
            events.taskSchedule(t, task, TaskStatus.SWITCH, task);
            if (!task.restarted) t.restartedTasks++;
            task.restarted = true;
            t.proceed();
        }
    }

    /** An untied task goes back to the queue, where any thread may find it. A tied one runs a descendant, if it can. */
    public void taskyield(OmpThread t) {
        if (ignoresYield) {
            t.proceed();
            return;
        }
        if (t.task instanceof ExplicitTask task
                && task.is(TaskFlags.UNTIED)
                && task.wasQueued
                && task.team.hasQueuedTasks()
                && !requeuesUntied) {
            Task next = switchBack(t, task, TaskStatus.YIELD);
            enqueue(t.member(), task, true);
            t.then(requireNonNull(next.onReturn));
            return;
        }
        t.task.onReturn = t::proceed;
        if (!runAnother(t, t.task, TaskStatus.YIELD)) t.proceed();
    }

    public void cancel(Taskgroup group) {
        group.cancelled = true;
        anyGroupCancelled = true;
    }

    public boolean isCancelled(@Nullable Taskgroup group) {
        return anyGroupCancelled && group != null && (cancelsShallowly ? group.cancelled : group.isCancelled());
    }

    /** Whether a task that has not started never will. If so, that is reported to tools. */
    private boolean discards(OmpThread t, ExplicitTask task) {
        if (!task.discardable || (task.ifFalse && task.chunkSize == 0 && cancelsShallowly)) return false;
        boolean byGroup = isCancelled(task.group);
        if (!byGroup && !task.team.cancelled) return false;
        events.acquired(t, task.slots.edge + Task.STARTED);
        task.member = t.member();
        t.shown = task;
        events.notes.starting(t, task);
        events.cancel(
                t, task, CancelFlags.DISCARDED_TASK | (byGroup ? CancelFlags.TASKGROUP : CancelFlags.PARALLEL), null);
        return true;
    }
}
