package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.profile.Quirk;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Which task a thread runs: switching, waiting while running others, and completion. */
final class TaskScheduler {
    private final OmpRuntime runtime;

    TaskScheduler(OmpRuntime runtime) {
        this.runtime = runtime;
    }

    /** A task scheduling point: the thread runs other tasks, or sleeps, until the wait is over. */
    void await(OmpThread t, Waiting waiting, BooleanSupplier over, Runnable then) {
        Task task = t.task;
        task.waiting = waiting;
        task.onReturn = () -> {
            ImplicitTask member = task.member();
            member.team.sleepers.remove(member.index);
            member.team.idle.remove(member.index);
            t.runErrands();
            if (over.getAsBoolean()) {
                then.run();
            } else if (!runAnother(t, waiting.isBarrier() ? null : task, TaskStatus.SWITCH)) {
                (waiting.isBarrier() ? member.team.idle : member.team.sleepers).add(member.index);
                t.block(requireNonNull(task.onReturn));
            }
        };
        task.onReturn.run();
    }

    /** Has a task that sleeps in {@link #await} look again. */
    void notify(Task task) {
        if (task.waiting != null && task.waiting.runsTasks() && task.member().thread.task == task)
            task.member().thread.wake();
    }

    private boolean runAnother(OmpThread t, @Nullable Task ancestor, TaskStatus status) {
        ImplicitTask member = t.member();
        if (!member.team.hasQueuedTasks()) return false;
        TaskQueues queues = member.team.queues();
        int size = member.team.size;
        ExplicitTask own = queues.takeOwn(member.index, ancestor);
        ExplicitTask task =
                own != null ? own : queues.steal((member.index + 1 + runtime.engine.choose(size)) % size, ancestor);
        if (task == null) return false;
        long picos = own != null ? 0 : runtime.host.overheadPicos(Overhead.STEAL, size);
        if (picos == 0) start(t, task, status);
        else t.after(picos, () -> start(t, task, status));
        return true;
    }

    /** Puts a ready task in the queue of a thread of some team, and wakes a thread that may run it. */
    void enqueue(ImplicitTask member, ExplicitTask task, boolean yields) {
        Team team = member.team;
        task.wasQueued = true;
        team.queues().add(member.index, task, yields);
        int idle = team.idle.nextCyclic(runtime.engine.choose(team.size));
        if (idle >= 0) {
            team.idle.remove(idle);
            team.members.get(idle).thread.wake();
        } else if (team.sleepers.next(0) >= 0) {
            notifyAncestors(task, team);
        }
    }

    /** Goes through the ancestors or through the sleepers, whichever can be fewer. */
    private void notifyAncestors(ExplicitTask task, Team team) {
        if (task.depth <= team.size) {
            for (Task up = task.creator; up != null && up.member().team == team; up = up.parent) notify(up);
            return;
        }
        for (int index = team.sleepers.next(0); index >= 0; index = team.sleepers.next(index + 1)) {
            Task sleeper = team.members.get(index).thread.task;
            if (task.descendsFrom(sleeper)) notify(sleeper);
        }
    }

    /** Runs a task in place of the thread's current one, whose {@link Task#onReturn} then follows. */
    void start(OmpThread t, ExplicitTask task, TaskStatus status) {
        Consumer<OmpThread> body = task.body;
        if (body != null && runtime.cancellation.discards(t, task)) {
            discard(t, task);
            return;
        }
        switchTo(t, task, t.member(), status);
        task.body = null;
        if (body != null) body.accept(t);
        else t.proceed();
    }

    void switchTo(OmpThread t, ExplicitTask task, ImplicitTask member, TaskStatus status) {
        Task prior = t.task;
        task.member = member;
        task.suspended = prior;
        t.task = task;
        runtime.tools.acquired(t, task.slots.edge + Task.STARTED);
        runtime.events.taskSchedule(t, prior, status, task);
    }

    /** Takes up the task that was put aside for this one, and returns it. */
    Task switchBack(OmpThread t, ExplicitTask task, TaskStatus status) {
        Task next = requireNonNull(task.suspended);
        runtime.events.taskSchedule(t, task, status, next);
        runtime.tools.released(t, task.slots.edge + Task.STARTED);
        task.suspended = null;
        t.task = next;
        return next;
    }

    private void discard(OmpThread t, ExplicitTask task) {
        if (runtime.has(Quirk.DISCARDED_TASK_SWITCHED_OUT))
            runtime.events.taskSchedule(t, task, lastStatus(task), t.task);
        task.bodyEnded = true;
        task.awaitsEvent = false;
        complete(t, task);
        t.after(0, requireNonNull(t.task.onReturn));
    }

    /** The task's body has ended. */
    void finish(ExplicitTask task) {
        OmpThread t = task.member.thread;

        task.bodyEnded = true;
        Task next = switchBack(t, task, task.awaitsEvent ? TaskStatus.DETACH : lastStatus(task));
        t.then(() -> {
            if (!task.awaitsEvent) complete(t, task);
            requireNonNull(next.onReturn).run();
        });
    }

    private TaskStatus lastStatus(ExplicitTask task) {
        return runtime.cancellation.isCancelled(task.group) ? TaskStatus.CANCEL : TaskStatus.COMPLETE;
    }

    /** Lets go whatever waited for the task. */
    void complete(OmpThread t, ExplicitTask task) {
        if (task.finished) return;
        task.finished = true;
        Tools tools = runtime.tools;
        tools.acquired(t, task.slots.edge + Task.FINISHED); // from whoever fulfilled its event
        tools.released(t, task.creator.slots.edge + Task.CHILD_FINISHED);
        tools.released(t, task.team.region.edge + Task.CHILD_FINISHED);
        Taskgroup group = task.enclosingGroup;
        if (group != null) tools.released(t, group.edge);
        if (task.node != null) task.node.release(t, successor -> ready(t, successor));
        task.dependences = null;
        if (--task.creator.unfinishedChildren == 0) notify(task.creator);
        if (group != null && --group.unfinished == 0) notify(group.owner);
        if (--task.team.unfinishedTasks == 0) runtime.barriers.tasksFinished(task.team);
        tools.retire(t, task.slots);
    }

    /** The task's dependences are met. */
    void ready(OmpThread t, ExplicitTask task) {
        task.ready = true;
        if (task.onReady != null) task.onReady.run();
        else enqueue(t.team() == task.team ? t.member() : task.member, task, false);
    }

    /** LLVM submits each part of an untied task anew. One that cannot be queued is switched to from itself. */
    void restart(OmpThread t) {
        ExplicitTask task = (ExplicitTask) t.task;
        if (!runtime.has(Quirk.UNTIED_TASK_REQUEUED)) {
            t.proceed();
        } else if (task.wasQueued) {
            Task next = switchBack(t, task, TaskStatus.SWITCH);
            enqueue(t.member(), task, false);
            t.then(requireNonNull(next.onReturn));
        } else {
            runtime.events.taskSchedule(t, task, TaskStatus.SWITCH, task.restarted ? task : task.suspended);
            runtime.events.taskSchedule(t, task, TaskStatus.SWITCH, task);
            task.restarted = true;
            t.proceed();
        }
    }

    /** An untied task goes back to the queue, where any thread may find it. A tied one runs a descendant, if it can. */
    void taskyield(OmpThread t) {
        if (t.task instanceof ExplicitTask task
                && task.is(TaskFlags.UNTIED)
                && task.wasQueued
                && task.team.hasQueuedTasks()
                && !runtime.has(Quirk.UNTIED_TASK_REQUEUED)) {
            Task next = switchBack(t, task, TaskStatus.YIELD);
            enqueue(t.member(), task, true);
            t.then(requireNonNull(next.onReturn));
            return;
        }
        t.task.onReturn = t::proceed;
        if (!runAnother(t, t.task, TaskStatus.YIELD)) t.proceed();
    }
}
