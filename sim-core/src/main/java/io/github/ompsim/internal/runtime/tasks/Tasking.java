package io.github.ompsim.internal.runtime.tasks;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Cause;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Dependences;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.HeapLimits;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Taskgroup;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.Notes;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The constructs that generate tasks and wait for them. */
public final class Tasking {
    /** Past this many queued tasks, for each thread of the team, a new one runs at once, as in GCC. */
    private static final int QUEUED_PER_THREAD = 64;

    private static final int LEAST_QUEUE_LIMIT = 256;
    /** Tools may ask for any ancestor of a task, so an endless chain would fill the memory. */
    private static final int MAX_GENERATIONS = 2_000_000;

    private final Events events;
    private final TaskScheduler scheduler;
    private final Instance instance;
    private final HeapLimits limits = new HeapLimits();
    private final int maxPriority;
    private final boolean keepsTaskInSerialNest;
    private final boolean awaitsBeforeUndeferred;
    private final boolean honoursNowait;
    private final boolean reportsFulfillLate;
    private final Map<Long, ExplicitTask> detached = new HashMap<>();
    private long lastEvent;

    public Tasking(
            Events events, TaskScheduler scheduler, Instance instance, Environment environment, Profile profile) {
        this.events = events;
        this.scheduler = scheduler;
        this.instance = instance;
        maxPriority = environment.maxTaskPriority;
        keepsTaskInSerialNest = profile.has(Quirk.SERIAL_NEST_KEEPS_TASK);
        awaitsBeforeUndeferred = profile.has(Quirk.UNDEFERRED_DEPEND_AS_TASKWAIT);
        honoursNowait = !profile.has(Quirk.TASKWAIT_NOWAIT_WAITS);
        reportsFulfillLate = profile.has(Quirk.EARLY_FULFILL_AFTER_COMPLETE);
    }

    public void task(OmpThread t, Op.Task op) {
        Closure closure = t.task.stack().region();
        long event = t.operand(3);
        int flags = flags(t, op.untied(), op.mergeable());
        int priority = priority(t);
        List<Dependence> dependences = dependences(t, op.dependences(), 4);
        State state = t.notedState;
        events.notes.meetingTask(t, t.operand(0) == 0);
        generate(t, t.task, flags, t.operand(0) == 0, dependences, op.code(), t::proceed, task -> {
            task.stateBefore = state;
            task.priority = priority;
            run(task, closure.start(Closure.TASK));
            closure.discard();
            if (event == Op.ABSENT) return;
            task.awaitsEvent = true;
            detached.put(event, task);
        });
    }

    /** Gives a task this code as its body. */
    void run(ExplicitTask task, CallStack stack) {
        task.body = thread -> {
            // It shares a stack with the task that it displaces, which need not be its creator.
            stack.stackOn(requireNonNull(task.suspended).callDepth());
            task.call(stack, () -> {
                stack.discard();
                scheduler.finish(task);
            });
            thread.proceed();
        };
    }

    int flags(OmpThread t, boolean untied, boolean mergeable) {
        return TaskFlags.EXPLICIT
                | (untied ? TaskFlags.UNTIED : 0)
                | events.filter.mergeable(mergeable)
                | (t.operand(1) != 0 || isFinal(t.task) ? TaskFlags.FINAL : 0);
    }

    /** Whether the tasks that this one generates are final and included. */
    boolean isFinal(Task task) {
        Task kept = keepsTaskInSerialNest && task instanceof ImplicitTask member ? member.keptTask() : null;
        return (kept == null ? task : kept).is(TaskFlags.FINAL);
    }

    int priority(OmpThread t) {
        return (int) Math.max(0, Math.min(t.operand(2), maxPriority));
    }

    /** The dependences whose addresses are the operands from {@code first} on. */
    public List<Dependence> dependences(OmpThread t, List<Op.DependKind> kinds, int first) {
        if (kinds.isEmpty() && t.task.added == null) return List.of();
        List<Dependence> dependences = new ArrayList<>(kinds.size());
        for (Op.DependKind kind : kinds) dependences.add(dependence(t, first + dependences.size(), kind));
        if (t.task.added != null) dependences.addAll(t.task.added);
        t.task.added = null;
        return dependences;
    }

    public void addDependence(OmpThread t, CodePointer code) {
        long kind = t.operand(1);
        if (t.operand(0) == 0 || kind < 0 || kind > Op.DependKind.INOUTSET.ordinal()) {
            throw new ModelFailure(
                    Positions.of(code), "depends on a null pointer, or on a depend object that is not initialised");
        }
        if (t.task.added == null) t.task.added = new ArrayList<>();
        t.task.added.add(dependence(t, 0, Op.DependKind.values()[(int) kind]));
        t.proceed();
    }

    private Dependence dependence(OmpThread t, int operand, Op.DependKind kind) {
        return new Dependence(instance.visible(t.operand(operand)), DependenceType.valueOf(kind.name()));
    }

    /**
     * Creates a task, and runs it, queues it or leaves it to its dependences.
     *
     * @param creator the thread's task, unless that acts for another
     * @param prepare gives it its body
     */
    public void generate(
            OmpThread t,
            Task creator,
            int flags,
            boolean ifFalse,
            List<Dependence> dependences,
            CodePointer code,
            Runnable then,
            Consumer<ExplicitTask> prepare) {
        events.runtimeStarted();
        if (ifFalse && !dependences.isEmpty() && awaitsBeforeUndeferred) {
            awaitDependences(
                    t,
                    dependences,
                    code,
                    () -> generate(t, t.task, flags, true, List.of(), code, then, task -> {
                        task.reportedCode = events.filter.afterDependences(code);
                        prepare.accept(task);
                    }));
            return;
        }
        if (creator.depth >= MAX_GENERATIONS) {
            throw new BadInputException(
                    Positions.of(code),
                    "the nesting of tasks passes its limit of 2,000,000; is this recursion endless?");
        }
        Team team = t.team();
        limits.checkTasks(team.unfinishedTasks, creator.depth, code);
        boolean undeferred = ifFalse || isFinal(creator);
        ExplicitTask task = new ExplicitTask(events.slots(), creator, t.task, flags, code);
        task.ifFalse = ifFalse;
        prepare.accept(task);
        task.flags = events.filter.taskFlags(task, undeferred ? flags | TaskFlags.UNDEFERRED : flags);
        creator.unfinishedChildren++;
        team.unfinishedTasks++;
        team.foundTasks |= (!undeferred && !team.isAlone()) || task.awaitsEvent || task.onReady != null;
        if (task.enclosingGroup != null) task.enclosingGroup.unfinished++;
        if (undeferred) task.onReady = creator::wake;
        boolean ready = announce(t, task, dependences, true);
        Runnable place = () -> {
            if (undeferred) awaitReady(t, task, () -> runAtOnce(t, task, then));
            else if (!ready) then.run();
            else if (task.onReady == null && (team.isAlone() || isFull(t))) runAtOnce(t, task, then);
            else {
                scheduler.ready(t, task);
                then.run();
            }
        };
        long picos = undeferred || team.size == 1 ? t.overheadPicos(Overhead.UNDEFERRED, team.size) : 0;
        if (picos == 0) picos = t.overheadPicos(Overhead.TASK, team.size);
        if (team.phase != null) team.phase.created(code, picos);
        if (picos == 0) t.then(place);
        else t.spend(Cause.TASKS, code, picos, place);
    }

    /** Reports the task of a {@code target_data} block. No switch leads to a merged task, so its creator just goes on. */
    public void merge(OmpThread t, CodePointer code) {
        int flags = TaskFlags.EXPLICIT
                | TaskFlags.UNDEFERRED
                | TaskFlags.MERGEABLE
                | TaskFlags.MERGED
                | TaskFlags.IMPORTING
                | TaskFlags.EXPORTING
                | (isFinal(t.task) ? TaskFlags.FINAL : 0);
        ExplicitTask task = new ExplicitTask(events.slots(), t.task, t.task, flags, code);
        events.taskCreate(t, task, false);
        events.retire(t, task.slots);
    }

    private boolean isFull(OmpThread t) {
        Team team = t.team();
        return team.queues().size(t.member().index) >= Math.max(LEAST_QUEUE_LIMIT, QUEUED_PER_THREAD * team.size);
    }

    /** Reports a new task and links it to its siblings. Returns whether it may run. */
    private boolean announce(OmpThread t, ExplicitTask task, List<Dependence> dependences, boolean awaited) {
        events.taskCreate(t, task, !dependences.isEmpty());
        if (!dependences.isEmpty()) {
            events.dependences(t, task, dependences);
            if (task.creator.dependences == null) task.creator.dependences = new Dependences(events);
            task.node = task.creator.dependences.add(t, task, dependences, awaited);
        }
        events.released(t, task.slots.edge + Task.STARTED);
        task.ready = task.node == null || task.node.claim();
        return task.ready;
    }

    private void awaitReady(OmpThread t, ExplicitTask task, Runnable then) {
        if (task.ready) {
            then.run();
            return;
        }
        t.task.waiting = new Waiting(State.WAIT_TASKWAIT, 0, task.code, () -> "for the tasks that it depends on");
        scheduler.await(t, () -> task.ready, () -> {
            t.task.waiting = null;
            then.run();
        });
    }

    private void runAtOnce(OmpThread t, ExplicitTask task, Runnable then) {
        t.task.onReturn = then;
        scheduler.start(t, task, TaskStatus.SWITCH);
    }

    public void taskwait(OmpThread t, Op.Taskwait op) {
        List<Dependence> dependences = dependences(t, op.dependences(), 0);
        if (op.nowait() && honoursNowait) {
            generate(
                    t,
                    t.task,
                    TaskFlags.EXPLICIT | TaskFlags.MERGEABLE,
                    false,
                    dependences,
                    op.code(),
                    t::proceed,
                    task -> task.body = thread -> thread.after(0, () -> scheduler.finish(task)));
            return;
        }
        if (!dependences.isEmpty()) {
            awaitDependences(t, dependences, op.code(), t::proceed);
            return;
        }
        Task task = t.task;
        t.task.waiting = new Waiting(
                State.WAIT_TASKWAIT,
                0,
                op.code(),
                () -> "in a taskwait, with " + task.unfinishedChildren + " of its children unfinished");
        Notes.enter(task);
        events.syncAndWaitBegin(t, SyncKind.TASKWAIT, t.team().region, op.code());
        scheduler.await(t, () -> task.unfinishedChildren == 0, () -> {
            task.dependences = null;
            events.acquired(t, task.slots.edge + Task.CHILD_FINISHED);
            events.waitAndSyncEnd(t, SyncKind.TASKWAIT, t.team().region, op.code());
            t.proceed();
        });
    }

    private void awaitDependences(OmpThread t, List<Dependence> dependences, CodePointer code, Runnable then) {
        Task creator = t.task;
        ExplicitTask task = new ExplicitTask(
                events.slots(),
                creator,
                creator,
                TaskFlags.TASKWAIT | TaskFlags.UNDEFERRED | TaskFlags.MERGEABLE,
                code);
        task.onReady = creator::wake;
        announce(t, task, dependences, false);
        awaitReady(t, task, () -> {
            events.acquired(t, task.slots.edge + Task.STARTED);
            events.taskSchedule(t, task, TaskStatus.TASKWAIT_COMPLETE, null);
            events.retire(t, task.slots);
            creator.enterNoted = false;
            then.run();
        });
    }

    public void taskgroup(OmpThread t, Op.Taskgroup op) {
        Task task = t.task;
        Events.TaskgroupEvents report = events.new TaskgroupEvents(t, op.code());
        if (op.begin()) {
            task.group = new Taskgroup(task, events.edge());
            report.emit(Callback.SYNC_REGION, Endpoint.BEGIN);
            t.proceed();
            return;
        }
        Taskgroup group = requireNonNull(task.group);
        t.task.waiting = new Waiting(
                State.WAIT_TASKGROUP,
                0,
                op.code(),
                () -> "at the end of a taskgroup, with " + group.unfinished + " of its tasks unfinished");
        report.emit(Callback.SYNC_REGION_WAIT, Endpoint.BEGIN);
        scheduler.await(t, () -> group.unfinished == 0, () -> {
            task.group = group.outer;
            events.acquired(t, group.edge);
            report.emit(Callback.SYNC_REGION_WAIT, Endpoint.END);
            task.waiting = null;
            report.emit(Callback.SYNC_REGION, Endpoint.END);
            t.proceed();
        });
    }

    public long newEvent() {
        return ++lastEvent;
    }

    public void fulfill(OmpThread t, long event, CodePointer code) {
        ExplicitTask task = detached.remove(event);
        if (task == null)
            throw new ModelFailure(Positions.of(code), "omp_fulfill_event of an event that no task awaits");
        if (task.finished) {
            t.proceed();
            return;
        }
        task.awaitsEvent = false;
        events.acquired(t, task.slots.edge + Task.STARTED);
        if (task.bodyEnded) {
            events.taskSchedule(t, task, TaskStatus.LATE_FULFILL, null);
            scheduler.complete(t, task);
            t.proceed();
            return;
        }
        task.slots.holds++;
        events.released(t, task.slots.edge + Task.FINISHED);
        Runnable announce = () -> {
            events.taskSchedule(t, task, TaskStatus.EARLY_FULFILL, null);
            events.released(t, task.slots.edge + Task.FINISHED);
            events.retire(t, task.slots);
            t.proceed();
        };
        if (reportsFulfillLate) t.after(0, announce);
        else announce.run();
    }
}
