package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.offload.Offloader.Offloading;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.sync.Barriers;
import io.github.ompsim.internal.runtime.tasks.TaskScheduler;
import io.github.ompsim.internal.runtime.tasks.Tasking;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Device constructs and copies: which task runs them and where. */
public final class Targets {
    private final Devices devices;
    private final Offloader offloader;
    private final HiddenHelpers helpers;
    private final MapAudit audit;
    private final Tasking tasking;
    private final TaskScheduler scheduler;
    private final Barriers barriers;
    private final Events events;
    private final Losses losses;

    /** Whether only {@code nowait} or {@code depend} gives a construct a task, as in LLVM. */
    private final boolean noTargetTask;

    /** Whether {@code target data} is two target tasks around a merged one (OpenMP 6.0, 15.7). */
    private final boolean dataHasTasks;

    private final boolean bypassesRuntime;
    private final boolean usesHelpers;
    private final boolean initialTaskOnHost;

    public Targets(
            Devices devices,
            Offloader offloader,
            HiddenHelpers helpers,
            MapAudit audit,
            Tasking tasking,
            TaskScheduler scheduler,
            Barriers barriers,
            Events events,
            Losses losses,
            Profile profile) {
        this.devices = devices;
        this.offloader = offloader;
        this.helpers = helpers;
        this.audit = audit;
        this.tasking = tasking;
        this.scheduler = scheduler;
        this.barriers = barriers;
        this.events = events;
        this.losses = losses;
        noTargetTask = profile.has(Quirk.NO_TARGET_TASK);
        dataHasTasks = profile.isOpenMp6();
        bypassesRuntime = profile.has(Quirk.OFFLOAD_BYPASSED);
        usesHelpers = profile.has(Quirk.HIDDEN_HELPER_THREADS);
        // LLVM just calls the code, and the drafts cannot report the end of an initial task.
        initialTaskOnHost = !noTargetTask && !profile.has(Quirk.DRAFT_EVENTS);
    }

    public void construct(OmpThread t, Op.Target op) {

        DeviceState device = t.operand(0) == 0
                ? null
                : devices.choose(t.operand(1) == Op.ABSENT ? t.task.icvs.defaultDevice : t.operand(1), op.code());
        audit.encountered(t, op, device != null);
        Team team = t.team();
        if (team.phase != null) team.phase.offloads = true;
        if (team.encountering == null && t.number == 0) losses.endSerial(t, op.nowait() || team.unfinishedTasks > 0);
        Closure region = op.kind() == Op.Offload.TARGET ? t.task.stack().region() : null;
        Offloading offloading = device == null ? null : offloader.new Offloading(t, op, device, region);
        List<Dependence> dependences = tasking.dependences(
                t,
                op.dependences(),
                Op.Target.FIRST_ITEM + Op.Target.OPERANDS_PER_ITEM * op.items().size());
        long threadLimit = t.operand(3);

        boolean skipped = noTargetTask && region == null && t.operand(0) == 0;
        boolean ofData = op.kind() == Op.Offload.DATA_BEGIN || op.kind() == Op.Offload.DATA_END;
        Runnable then = () -> {
            if (dataHasTasks && op.kind() == Op.Offload.DATA_BEGIN) tasking.merge(t, op.code());
            t.proceed();
        };
        if (ofData ? !dataHasTasks : skipped) perform(t, offloading, region, threadLimit, then);
        else generate(t, op.code(), op.nowait(), !ofData, dependences, offloading, region, threadLimit, then);
    }

    /** The task of a routine that copies or sets memory. One that has failed has no work, and gets none. */
    void routine(OmpThread t, CodePointer code, boolean async, @Nullable DeviceWork work, Runnable then) {
        List<Dependence> dependences = tasking.dependences(t, List.of(), 0);
        if (work == null) then.run();
        else generate(t, code, async, true, dependences, work, null, 0, then);
    }

    private void generate(
            OmpThread t,
            CodePointer code,
            boolean nowait,
            boolean discardable,
            List<Dependence> dependences,
            @Nullable DeviceWork work,
            @Nullable Closure region,
            long threadLimit,
            Runnable then) {
        if (bypassesRuntime || (noTargetTask && !nowait && dependences.isEmpty())) {
            perform(t, work, region, threadLimit, then);
            return;
        }
        boolean onHelper = nowait && usesHelpers;
        if (onHelper) helpers.start(t);
        int flags = onHelper ? helpers.taskFlags() : TaskFlags.TARGET | TaskFlags.UNTIED | TaskFlags.MERGEABLE;
        if (noTargetTask && !nowait) flags = TaskFlags.EXPLICIT;
        tasking.generate(t, t.task, flags, !nowait, dependences, code, then, task -> {
            task.isTarget = true;
            task.discardable = discardable;
            task.body = thread -> perform(thread, work, region, threadLimit, () -> scheduler.finish(task));
            if (onHelper) task.onReady = () -> helpers.enqueue(task);
            else if (nowait && work != null && !work.isOnHost())
                task.onReady = () -> task.member.thread.interrupt(() -> launch(task, work));
        });
    }

    /** Does the construct while the thread waits. On the host there is nothing to map. */
    private void perform(
            OmpThread t, @Nullable DeviceWork work, @Nullable Closure region, long threadLimit, Runnable then) {
        if (work != null) {
            work.run(t, then);
        } else if (region == null) {
            t.after(0, then);
        } else {
            CallStack stack = region.start(Closure.SAME);
            region.discard();
            // The region's initial task starts from the settings of this one, and keeps its changes to itself.
            Task task = t.task;
            Icvs outer = task.icvs;
            task.icvs = outer.copy();
            if (threadLimit > 0) task.icvs.threadLimit = (int) Math.min(threadLimit, outer.threadLimit);
            Runnable end = () -> {
                task.icvs = outer;
                stack.discard();
                then.run();
            };

            if (task instanceof ExplicitTask target && initialTaskOnHost) callAsInitialTask(t, target, stack, end);
            else task.call(stack, end);
            t.proceed();
        }
    }

    /** On the host too, a target region has an initial task and a contention group of its own (OpenMP 5.2, 13.8). */
    private void callAsInitialTask(OmpThread t, ExplicitTask target, CallStack stack, Runnable then) {

        Team team = new Team(events.slots().within(target.slots), 1, ContentionGroup.alone(), target, events::edge);
        ImplicitTask initial = team.add(t, TaskFlags.INITIAL, target.icvs, t.member().placement);
        t.task = initial;
        events.implicitTaskBegin(initial);
        initial.call(
                stack,
                () -> barriers.drain(t, target.code, () -> {
                    events.implicitTaskEnd(initial);
                    t.task = target;
                    events.retire(t, initial.slots);
                    events.retire(t, team.region);
                    then.run();
                }));
    }

    /**
     * A deferred target task starts all its operations and is suspended; the device's signal completes it. Its thread
     * does both in interrupts, so that the device keeps working while the host computes.
     */
    private void launch(ExplicitTask task, DeviceWork work) {
        ImplicitTask member = task.member;
        OmpThread t = member.thread;
        scheduler.switchTo(t, task, member, TaskStatus.SWITCH);
        work.start(
                t,
                () -> t.interrupt(() -> {
                    scheduler.switchTo(t, task, member, TaskStatus.SWITCH);
                    scheduler.switchBack(t, task, TaskStatus.COMPLETE);
                    scheduler.complete(t, task);
                }));
        scheduler.switchBack(t, task, TaskStatus.SWITCH);
    }
}
