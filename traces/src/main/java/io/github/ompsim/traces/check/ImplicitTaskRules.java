package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** The begin and end of implicit and initial tasks. */
final class ImplicitTaskRules {
    private static final int KINDS = TaskFlags.INITIAL | TaskFlags.IMPLICIT;

    private final Trace trace;

    ImplicitTaskRules(Trace trace) {
        this.trace = trace;
    }

    void implicitTask(TracedThread thread, Event event) {
        if (ScopeRules.begins(event)) begin(thread, event);
        if (ScopeRules.ends(event)) end(thread, event);
    }

    private void begin(TracedThread thread, Event event) {
        Task task = new Task(event.number(Field.TASK), (int) event.number(Field.FLAGS), trace.findings.line);
        Task duplicate = thread.member;
        trace.add(task);
        if (duplicate != null && duplicate.id == task.id) {
            trace.liveTasks.put(duplicate.id, duplicate);
            return;
        }
        task.index = (int) event.number(Field.INDEX);
        task.regionId = event.number(Field.PARALLEL);
        int actual = (int) event.number(Field.ACTUAL);
        Region region = trace.liveRegions.get(task.regionId);
        if (region == null) region = unannouncedRegion(thread, task, actual);
        if (region.announced) checkMember(thread, task, region, actual);
        if (region.begun == 0) region.actual = actual;
        enter(thread, task, region);
    }

    /** The drafts announce the initial task as created by no one. */
    void beginCreated(TracedThread thread, Task task) {
        Region region = new Region(0, task.line, thread);
        region.actual = 1;
        trace.add(task);
        enter(thread, task, region);
    }

    private Region unannouncedRegion(TracedThread thread, Task task, int actual) {
        Task outer = thread.current;
        Region league = outer == null ? null : outer.opened;
        boolean initial = (task.flags & KINDS) == TaskFlags.INITIAL;
        if (league != null
                && league.is(ParallelFlags.LEAGUE)
                && league.begun == 0
                && initial
                && actual == 1
                && task.index == 0) {
            league.freshData = true;
            trace.findings.add(
                    Rule.IMPLICIT_TASK_INSIDE_PARALLEL,
                    Quirk.ONE_TEAM_FRESH_REGION,
                    task + " names region " + Long.toUnsignedString(task.regionId) + ", not the league of line "
                            + league.line);
            return league;
        }
        Region region = new Region(task.regionId, task.line, thread);
        boolean proper = initial && actual == 1 && task.index == 1;
        // In the drafts, only task_create shows that a thread already has its initial task.
        boolean first = outer == null && thread.type == ThreadType.INITIAL && !trace.registered.draft;
        if (!proper && first) {
            trace.findings.add(
                    Rule.INITIAL_TASK_FIRST,
                    task + " is the first of " + thread + ", so it must have the flag initial, actual 1 and index 1");
        } else if (!proper) {
            trace.findings.add(
                    Rule.IMPLICIT_TASK_INSIDE_PARALLEL, task + " begins in " + region + ", which is not open");
            trace.liveRegions.put(region.id, region);
        }
        region.helpers = actual == RegionRules.HELPERS && !trace.registered.always(Callback.PARALLEL_BEGIN);
        region.unmatched = !proper;
        return region;
    }

    private void checkMember(TracedThread thread, Task task, Region region, int actual) {
        boolean league = region.is(ParallelFlags.LEAGUE);
        if (region.ended)
            trace.findings.add(Rule.IMPLICIT_TASK_INSIDE_PARALLEL, task + " begins in " + region + ", which has ended");
        boolean clear = league != region.is(ParallelFlags.TEAM) && !trace.registered.draft;
        if (clear && (task.flags & KINDS) != (league ? TaskFlags.INITIAL : TaskFlags.IMPLICIT)) {
            trace.findings.once(
                    region,
                    Rule.IMPLICIT_TASK_INSIDE_PARALLEL,
                    task + " is in a "
                            + (league
                                    ? "league, so it must have the flag initial"
                                    : "team, so it must have the flag implicit"));
        }
        Region outer = region.encountering == null ? null : region.encountering.region;
        if (actual > region.requested && outer != null && outer.innerOfLeague && actual == outer.actual) {
            trace.findings.add(
                    Rule.TEAM_COMPLETE,
                    Quirk.TEAMS_INNER_PARALLEL,
                    region + " has more tasks than the " + region.requested + " requested");
            region.requested = actual;
        }
        String fault = teamFault(thread, task, region, actual);
        if (fault != null) {
            trace.findings.once(region, Rule.TEAM_COMPLETE, task + " of " + region + " " + fault);
            region.unmatched = true;
        }
        region.innerOfLeague &= task.index == 0;
        thread.helper |= region.helpers;
        // A thread joins another's region only when it has left the last.
        Task last = thread.member;
        if (region.thread != thread && last != null && last.region != null && last.region.thread != thread)
            abandon(thread, last);
    }

    private static @Nullable String teamFault(TracedThread thread, Task task, Region region, int actual) {
        boolean repeated = region.indices.add(task.index, task.index + 1L);
        if (actual < 1 || actual > region.requested)
            return "has actual " + actual + ", where " + region.requested + " were requested";
        if (region.begun > 0 && actual != region.actual)
            return "has actual " + actual + ", and an earlier task " + region.actual;
        if (task.index < 0 || task.index >= actual) return "has index " + task.index + " and actual " + actual;
        if (repeated) return "repeats the index " + task.index;
        if (!region.is(ParallelFlags.LEAGUE) && (task.index == 0) != (thread == region.thread))
            return "has index " + task.index + " on " + thread + ", but index 0 belongs to " + region.thread;
        return null;
    }

    /** Carries on as if a task that the trace only names had begun. */
    Task assume(TracedThread thread, long id, long regionId, int flags) {
        Task task = new Task(id, flags, trace.findings.line);
        task.assumed = true;
        task.regionId = regionId;
        trace.add(task);
        Region region = trace.liveRegions.get(regionId);
        if (region == null) region = new Region(regionId, task.line, thread);
        region.unmatched = true;
        enter(thread, task, region);
        return task;
    }

    private static void enter(TracedThread thread, Task task, Region region) {
        task.member = true;
        task.region = region;
        task.thread = thread;
        task.step = region.firstStep;
        task.suspended = thread.current;
        task.outerMember = thread.member;
        thread.current = thread.member = task;
        region.running++;
        if (++region.begun >= region.actual) region.firstStep = null;
    }

    private void end(TracedThread thread, Event event) {
        long id = event.number(Field.TASK);
        Task task = thread.member;
        while (task != null && task.id != id) task = task.outerMember;
        if (task == null) {
            if (trace.registered.paired(Callback.IMPLICIT_TASK)) {
                trace.findings.add(
                        Rule.SCOPES_NEST,
                        "task " + Names.of(event, Field.TASK) + " ends on " + thread
                                + ", where it is not an open implicit task");
            }
            trace.current.isUnknown(event, Field.TASK);
            return;
        }
        for (Task inner = thread.member; inner != null && inner != task; inner = thread.member) abandon(thread, inner);
        if (thread.current != task)
            trace.findings.add(Rule.SCOPES_NEST, task + " ends while " + thread + " runs " + thread.current);
        checkEndArguments(task, event);
        trace.tasks.checkNotWaiting(task, event);
        trace.scopes.closeAll(task);
        trace.sync.checkClosed(task);
        leave(thread, task);
    }

    private void checkEndArguments(Task task, Event event) {
        long actual = event.number(Field.ACTUAL);
        boolean named = event.has(Field.PARALLEL);
        if (actual == 0 && !named) return;
        Region region = task.region;
        boolean primary =
                !named && task.index == 0 && !task.is(TaskFlags.INITIAL) && region != null && actual == region.actual;
        boolean initial = actual == 0
                && task.isOutermost()
                && (task.regionId == 0 || event.number(Field.PARALLEL) == task.regionId);
        trace.findings.add(
                Rule.IMPLICIT_TASK_END_ARGUMENTS,
                primary || initial ? Quirk.TASK_END_ARGUMENTS : null,
                task + " ends with parallel " + Names.of(event, Field.PARALLEL) + " and actual " + actual
                        + ", not null and 0");
    }

    /** The thread has moved on without ending its innermost implicit task. */
    void abandon(TracedThread thread, Task task) {
        if (!task.assumed && trace.registered.paired(Callback.IMPLICIT_TASK))
            trace.findings.add(Rule.SCOPES_NEST, task + ", begun on line " + task.line + ", has not ended");
        leave(thread, task);
    }

    private void leave(TracedThread thread, Task task) {
        thread.current = task.suspended;
        thread.member = task.outerMember;
        trace.liveTasks.remove(task.id, task);
        task.suspended = task.outerMember = null;
        task.step = null;
        Region region = task.region;
        if (region == null) return;
        region.running--;
        region.fewestSteps = Math.min(region.fewestSteps, task.steps);
        trace.regions.retireIfDone(region);
    }
}
