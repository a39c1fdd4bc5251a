package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Cancellation. Its activation may be logged after its effects, so those are judged at the end of the trace. */
final class CancelRules {
    private static final int ROLES = CancelFlags.ACTIVATED | CancelFlags.DETECTED | CancelFlags.DISCARDED_TASK;
    private static final int CONSTRUCTS =
            CancelFlags.PARALLEL | CancelFlags.SECTIONS | CancelFlags.LOOP | CancelFlags.TASKGROUP;

    private final Trace trace;
    /** The constructs whose cancellation has no cause yet, with the line of its first effect. */
    private final Map<Cancellable, Long> unexplained = new LinkedHashMap<>();

    CancelRules(Trace trace) {
        this.trace = trace;
    }

    void cancel(TracedThread thread, Event event) {
        int flags = (int) event.number(Field.FLAGS);
        if (Integer.bitCount(flags & ROLES) != 1 || Integer.bitCount(flags & CONSTRUCTS) != 1) {
            trace.findings.add(
                    Rule.CANCEL_HAS_CAUSE,
                    "a cancel must name one construct, and be one of activated, detected and discarded_task");
        }
        trace.current.isUnknown(event, Field.TASK);
        Task task = trace.liveTasks.get(event.number(Field.TASK));
        if (task == null) return;
        Cancellable construct = construct(task, flags);
        boolean activates = (flags & CancelFlags.ACTIVATED) != 0;
        if (construct != null) {
            construct.cancelled = true;
            construct.activated |= activates;
            if (construct.isActivated()) unexplained.remove(construct);
            else if (!activates
                    && construct instanceof Step step
                    && step.size == 1
                    && trace.findings.has(Quirk.SERIAL_CANCEL_STICKS))
                trace.findings.add(
                        Rule.CANCEL_HAS_CAUSE,
                        Quirk.SERIAL_CANCEL_STICKS,
                        task + " detects a cancellation that it has not activated");
            else if (isFollowed(construct)) unexplained.putIfAbsent(construct, trace.findings.line);
        } else if (!activates
                && isFollowed(null)
                && trace.registered.always((flags & CancelFlags.TASKGROUP) != 0 ? Callback.SYNC_REGION : Callback.WORK)
                && !task.assumed) {
            Quirk unseen = (flags & CancelFlags.LOOP) != 0 ? Quirk.STATIC_LOOPS_UNREPORTED : null;
            trace.findings.add(
                    Rule.CANCEL_HAS_CAUSE, unseen, task + " is not in the kind of construct that is cancelled");
        }
        if ((flags & CancelFlags.DISCARDED_TASK) == 0
                || task.member
                || task == thread.current
                || (task.thread != null && !task.is(TaskFlags.UNTIED))) return;
        thread.discarded = task.id;
        if (task.taskloop != null) task.taskloop.cancelled = true;
        trace.tasks.finish(task);
    }

    private @Nullable Cancellable construct(Task task, int flags) {
        if ((flags & CancelFlags.PARALLEL) != 0) return task.region;
        if ((flags & CancelFlags.TASKGROUP) != 0) return task.group;
        Scope work = task.work;
        boolean loop = (flags & CancelFlags.LOOP) != 0 || trace.findings.has(Quirk.SECTIONS_AS_LOOP);
        if (work == null || !(loop ? Step.isLoop(work.kind) : work.kind == WorkType.SECTIONS)) return null;
        work.cancelled = true;
        return work.step;
    }

    /** Whether an activation would have been seen, and matched with this construct. */
    private boolean isFollowed(@Nullable Cancellable construct) {
        boolean shared = !(construct instanceof Step step) || step.size > 0;
        return shared
                && trace.registered.followTasks()
                && trace.registered.always(Callback.CANCEL)
                && trace.registered.always(Callback.PARALLEL_BEGIN);
    }

    void finish() {
        unexplained.forEach((construct, line) -> {
            if (!construct.isActivated())
                trace.findings.add(
                        line, Rule.CANCEL_HAS_CAUSE, null, "no task activates the cancellation that takes effect here");
        });
    }
}
