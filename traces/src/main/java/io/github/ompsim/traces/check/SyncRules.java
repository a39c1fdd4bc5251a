package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** Barriers, {@code taskwait} and {@code taskgroup}. */
final class SyncRules {
    private final Trace trace;

    SyncRules(Trace trace) {
        this.trace = trace;
    }

    /** {@code sync_region_wait} or {@code reduction}. */
    void inner(TracedThread thread, Event event) {
        Constant kind = event.constant(Field.KIND);
        boolean wait = event.callback() == Callback.SYNC_REGION_WAIT;
        // If sync_region is registered, the kind is checked there, and not again for the wait.
        if (wait && ScopeRules.begins(event) && !trace.registered.always(Callback.SYNC_REGION)) checkSpecific(kind);
        Task task = trace.current.encounteringTask(thread, event);
        if (task == null) return;
        if (ScopeRules.begins(event)) {
            if (wait) checkInsideRegion(task, kind);
            trace.scopes.begin(task, event.callback(), kind);
        }
        if (ScopeRules.ends(event)) trace.scopes.end(task, event.callback(), kind);
    }

    private void checkInsideRegion(Task task, @Nullable Constant kind) {
        trace.scopes.dropUnended(task);
        // Only a taskgroup can have whole worksharing regions between its begin and its wait.
        if (kind == SyncKind.TASKGROUP
                && task.group != null
                && trace.registered.paired(Callback.SYNC_REGION)
                && task.work != null
                && task.work == task.innermost) trace.scopes.abandon(task, task.work);
        Scope top = task.innermost;
        if (top != null
                && top.callback == Callback.SYNC_REGION
                && (kind == null || top.kind == null || top.kind.equals(kind))) return;
        trace.findings.add(
                Rule.WAIT_INSIDE_SYNC_REGION,
                "a wait of kind " + Names.of(kind) + " lies "
                        + (top == null ? "outside any sync region" : "in the " + top));
    }

    void region(TracedThread thread, Event event) {
        Constant kind = event.constant(Field.KIND);
        if (ScopeRules.begins(event)) checkSpecific(kind);
        Task task = trace.current.encounteringTask(thread, event);
        if (task == null) return;
        if (ScopeRules.begins(event)) begin(task, kind, event);
        if (ScopeRules.ends(event)) end(task, kind, event);
    }

    private void checkSpecific(@Nullable Constant kind) {
        if (kind != SyncKind.BARRIER_IMPLICIT && (kind != SyncKind.BARRIER || trace.registered.draft)) return;
        trace.findings.add(
                Rule.BARRIER_KIND_SPECIFIC,
                kind == SyncKind.BARRIER_IMPLICIT ? Quirk.BARRIER_KIND_GENERIC : null,
                "a barrier has the deprecated kind " + Names.of(kind));
    }

    private void begin(Task task, @Nullable Constant kind, Event event) {
        if (!event.has(Field.PARALLEL) && !ScopeRules.ends(event))
            trace.findings.add(Rule.REGION_ENDS_WITH_BARRIER, Names.of(kind) + " begins with a null region");
        if (isBarrier(kind)) {
            trace.scopes.closeBeforeTeamConstruct(task);
            trace.work.checkImplicit(task, "a barrier");
        }
        Scope scope = trace.scopes.begin(task, Callback.SYNC_REGION, kind);
        if (scope == null) return;
        boolean stale = kind == SyncKind.BARRIER_TEAMS && task.is(TaskFlags.IMPLICIT) && task.index == 0;
        if (stale)
            trace.findings.add(
                    Rule.REGION_ENDS_WITH_BARRIER,
                    Quirk.CLOSING_KIND_STALE,
                    task + " closes a team with barrier_teams");
        Constant meant = stale ? SyncKind.BARRIER_IMPLICIT_PARALLEL : kind;
        if (isBarrier(kind)) scope.step = trace.regions.meet(task, Callback.SYNC_REGION, meant, 0);
        if (kind == null && task.region != null) task.region.unmatched = true;
        if (kind == SyncKind.TASKGROUP) {
            scope.group = task.group;
            task.group = new Taskgroup(task.group);
        }
    }

    private void end(Task task, @Nullable Constant kind, Event event) {
        Taskgroup group = task.group;
        Scope scope = trace.scopes.end(task, Callback.SYNC_REGION, kind);
        checkRegionAtEnd(task, kind, event.has(Field.PARALLEL));
        if (scope == null) return;
        if (scope.kind == SyncKind.TASKWAIT && task.unfinishedChildren > 0) {
            trace.findings.once(
                    task,
                    Rule.TASKWAIT_AWAITS_CHILDREN,
                    "a taskwait ends with " + task.unfinishedChildren + " of the children of " + task + " unfinished");
        }
        if (scope.kind == SyncKind.TASKGROUP && group != null && group.unfinishedTasks > 0) {
            trace.findings.add(
                    Rule.TASKGROUP_AWAITS_DESCENDANTS,
                    "the taskgroup of line " + scope.line + " ends with " + group.unfinishedTasks
                            + " of its tasks unfinished");
        }
        if (scope.step != null && task.region != null) leave(task, task.region, scope.step);
    }

    private void leave(Task task, Region region, Step barrier) {
        if (barrier.left++ > 0 || barrier.size == 0 || region.unmatched) return;
        long line = trace.findings.line;
        if (barrier.arrived < barrier.size) {
            region.defer(
                    line,
                    Rule.BARRIER_ALL_ARRIVE_BEFORE_ANY_LEAVES,
                    task + " leaves " + barrier + " when " + barrier.arrived + " of " + barrier.size
                            + " tasks have arrived");
        }
        if (region.unfinishedTasks > 0) {
            region.defer(
                    line,
                    Rule.BARRIER_COMPLETES_TASKS,
                    task + " leaves " + barrier + " with " + region.unfinishedTasks
                            + " of the region's tasks unfinished");
        }
    }

    private void checkRegionAtEnd(Task task, @Nullable Constant kind, boolean named) {
        boolean generic = kind == null || kind == SyncKind.BARRIER || kind == SyncKind.BARRIER_IMPLICIT;
        boolean closing = kind == SyncKind.BARRIER_IMPLICIT_PARALLEL || kind == SyncKind.BARRIER_TEAMS;
        if (closing || (generic && !named)) task.closedAt = trace.findings.line;
        if (named && kind == SyncKind.BARRIER_IMPLICIT_PARALLEL) {
            trace.findings.add(
                    Rule.REGION_ENDS_WITH_BARRIER,
                    "the closing barrier of " + task + " ends with a region that is not null");
        } else if (!named && !closing && !generic) {
            trace.findings.add(
                    Rule.REGION_ENDS_WITH_BARRIER,
                    Names.of(kind) + " ends with a null region, but is no closing barrier");
        }
    }

    /** Checks that a task begins no scope after its closing barrier. */
    void checkNotClosed(Task task) {
        if (task.closedAt > 0)
            trace.findings.once(
                    task,
                    Rule.REGION_ENDS_WITH_BARRIER,
                    task + " goes on after the closing barrier that ended on line " + task.closedAt);
        task.closedAt = 0;
    }

    /** Checks that an implicit task that ends has had its closing barrier. */
    void checkClosed(Task task) {
        Region region = task.region;
        if (task.closedAt > 0 || task.assumed || region == null || !region.announced || region.is(ParallelFlags.LEAGUE))
            return;
        Quirk quirk = region.actual == 1 ? Quirk.SERIAL_NO_BARRIER : null;
        if (region.innerOfLeague)
            quirk = quirk == null
                    ? Quirk.TEAMS_INNER_PARALLEL
                    : trace.findings.either(Quirk.TEAMS_INNER_PARALLEL, quirk);
        trace.findings.add(
                Rule.REGION_ENDS_WITH_BARRIER, quirk, task + " of " + region + " ends without a closing barrier");
    }

    /** The runtime's own barriers do not count: it may add them anywhere. */
    private static boolean isBarrier(@Nullable Constant kind) {
        return kind != null
                && kind != SyncKind.BARRIER_IMPLEMENTATION
                && kind != SyncKind.TASKWAIT
                && kind != SyncKind.TASKGROUP
                && kind != SyncKind.REDUCTION;
    }
}
