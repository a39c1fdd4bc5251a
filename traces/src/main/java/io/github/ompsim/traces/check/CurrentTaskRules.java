package io.github.ompsim.traces.check;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** Checks which task an event belongs to. After a violation it guesses the task, to avoid follow-on errors. */
final class CurrentTaskRules {
    private final Trace trace;
    private long lastUnknown;

    CurrentTaskRules(Trace trace) {
        this.trace = trace;
    }

    /** The task in which a construct's event occurs, or null if the trace does not number it. */
    @Nullable
    Task encounteringTask(TracedThread thread, Event event) {
        Task task = thread.current;
        if (task != null && namesOuterMember(task, event)) {
            trace.findings.add(
                    Rule.EVENT_IN_CURRENT_TASK,
                    Quirk.SERIAL_NEST_KEEPS_TASK,
                    event.callback() + " names task " + Names.of(event, Field.TASK) + ", but " + thread + " runs "
                            + task);
        } else if (task != null && endsBarrierOutside(task, event)) {
            trace.findings.add(
                    Rule.EVENT_IN_CURRENT_TASK,
                    Quirk.BARRIER_ENDS_IN_OUTER_TASK,
                    event.callback() + " names task " + Names.of(event, Field.TASK) + ", but " + thread + " runs "
                            + task);
        } else if (task == null || task.id != event.number(Field.TASK) || !event.has(Field.TASK))
            task = resolve(thread, event);
        if (task == null) return null;
        Task member = thread.member;
        boolean namesOwnRegion = event.has(Field.PARALLEL) && event.callback() != Callback.PARALLEL_BEGIN;
        if (namesOwnRegion
                && member != null
                && member.regionId != 0
                && member.regionId != event.number(Field.PARALLEL)) {
            Quirk quirk = reducesOverLeague(member, event) ? Quirk.TEAMS_INNER_PARALLEL : null;
            if (quirk != null || task.isFirstViolationOf(Rule.EVENT_IN_CURRENT_TASK))
                trace.findings.add(
                        Rule.EVENT_IN_CURRENT_TASK,
                        quirk,
                        event.callback() + " names region " + Names.of(event, Field.PARALLEL) + ", but " + task
                                + " runs in region " + Long.toUnsignedString(member.regionId));
        }
        trace.tasks.checkNotWaiting(task, event);
        return task;
    }

    /** Whether the event names an implicit task further out, across teams of one, that is running an explicit task. */
    private static boolean namesOuterMember(Task task, Event event) {
        if (event.callback() != Callback.MASKED
                && (event.callback() != Callback.WORK || event.constant(Field.TYPE) != WorkType.SINGLE_EXECUTOR))
            return false;
        for (Task inner = task; isAlone(inner) && inner.outerMember != null; inner = inner.outerMember) {
            Task outer = inner.outerMember;
            if (outer.id == event.number(Field.TASK)) return isAlone(outer) && inner.suspended != outer;
        }
        return false;
    }

    private static boolean endsBarrierOutside(Task task, Event event) {
        return event.constant(Field.ENDPOINT) == Endpoint.END
                && event.constant(Field.KIND) instanceof SyncKind
                && !event.has(Field.PARALLEL)
                && isPrimaryInLeague(task)
                && requireNonNull(task.outerMember).id == event.number(Field.TASK);
    }

    /** Whether it is a primary thread's task in a region directly inside LLVM's extra one. */
    private static boolean isPrimaryInLeague(Task task) {
        Task initial = task.outerMember == null ? null : task.outerMember.outerMember;
        if (task.index != 0 || initial == null || !initial.is(TaskFlags.INITIAL)) return false;
        return initial.outerMember != null || requireNonNull(initial.thread).type == ThreadType.WORKER;
    }

    /** Notices an event that names the wrong task because LLVM has entered or left a region of one without a word. */
    void checkForLostRegion(TracedThread thread, Event event) {
        Task member = thread.member;
        Task current = thread.current;
        if (member == null || current == null || endsBarrierOutside(current, event)) return;
        if (event.callback() == Callback.IMPLICIT_TASK
                && (ScopeRules.ends(event) ? isThirdAlone(member) : reentersExtraRegion(member, event)))
            trace.findings.derail(Quirk.SERIAL_NEST_LEFT_TWICE);
        boolean switches = event.constant(Field.STATUS) != null && event.has(Field.NEXT_TASK);
        Field named = switches ? Field.PRIOR_TASK : Field.TASK;
        boolean namesOthers = event.callback() == Callback.PARALLEL_END
                || event.callback() == Callback.DEPENDENCES
                || (event.callback() == Callback.IMPLICIT_TASK && ScopeRules.begins(event));
        if (namesOthers || !event.has(named) || event.number(named) == current.id) return;
        // These may name a task that does not run: a discarded one, or the creator of a taskloop's tasks.
        if (trace.liveTasks.containsKey(event.number(named))
                && !requireNonNull(trace.liveTasks.get(event.number(named))).member) return;
        if (isPrimaryInLeague(member)) trace.findings.derail(Quirk.SERIAL_BEGIN_LOST);
    }

    private static boolean reentersExtraRegion(Task member, Event event) {
        Region region = member.region;
        return region != null && region.innerOfLeague && region.id == event.number(Field.PARALLEL);
    }

    private static boolean isThirdAlone(Task member) {
        Task task = member;
        for (int level = 0; level < 3; level++, task = task.outerMember) {
            if (task == null || task.region == null || task.region.actual > 1 || task.isOutermost()) return false;
        }
        return true;
    }

    private static boolean isAlone(Task task) {
        return task.is(TaskFlags.IMPLICIT) && task.region != null && task.region.actual <= 1;
    }

    /** LLVM leaves its extra region for the length of a reduction on {@code teams}, but keeps the task. */
    private boolean reducesOverLeague(Task member, Event event) {
        Constant kind = event.constant(Field.KIND);
        Task outer = member.outerMember;
        if (outer == null || outer.region == null || member.region == null) return false;
        boolean unseen = !trace.registered.always(Callback.PARALLEL_BEGIN) && outer.is(TaskFlags.INITIAL);
        if (!member.region.innerOfLeague && !unseen) return false;
        // In a league of one it may leave that too.
        Task around = outer.region.actual == 1 ? outer.outerMember : null;
        long named = event.number(Field.PARALLEL);
        return (kind == SyncKind.BARRIER_IMPLEMENTATION || kind == SyncKind.REDUCTION)
                && (named == outer.regionId || (around != null && named == around.regionId));
    }

    private @Nullable Task resolve(TracedThread thread, Event event) {
        long id = event.number(Field.TASK);
        Task current = thread.current;
        Task named = trace.liveTasks.get(id);
        if (!trace.registered.followTasks()) return named;
        if (current == null) {
            String explanation = event.callback() + " comes on " + thread + ", which runs no task";
            trace.findings.once(
                    thread,
                    thread.type == ThreadType.WORKER ? Rule.EVENT_IN_CURRENT_TASK : Rule.INITIAL_TASK_FIRST,
                    explanation);
        } else {
            trace.findings.once(
                    current,
                    Rule.EVENT_IN_CURRENT_TASK,
                    event.callback() + " names task " + Names.of(event, Field.TASK) + ", but " + thread + " runs "
                            + current);
        }
        if (named != null) {
            // If the task could be running here, the fault is a missing switch.
            if (named.member ? named == thread.member : named.thread == null || named.thread == thread) {
                named.thread = thread;
                thread.current = named;
            }
            return thread.current;
        }
        if (!isUnknown(event, Field.TASK)) return current;
        Task member = thread.member;
        long region = event.callback() == Callback.PARALLEL_BEGIN ? 0 : event.number(Field.PARALLEL);
        boolean missingBegin = member == null || (region != 0 && region != member.regionId);
        return missingBegin ? trace.members.assume(thread, id, region, 0) : current;
    }

    /** Whether the field names a task that was never created, which it then reports. */
    boolean isUnknown(Event event, Field field) {
        long id = event.number(field);
        if (id == 0 ? !trace.registered.followTasks() : trace.liveTasks.containsKey(id) || trace.taskIds.contains(id))
            return false;
        if (id == 0 || id != lastUnknown) {
            trace.findings.add(
                    Rule.TASK_CREATED_BEFORE_SCHEDULED,
                    event.callback() + " names task " + Names.of(event, field) + ", which has not been created");
        }
        lastUnknown = id;
        return id != 0;
    }
}
