package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** Pairs begins with ends, task by task. */
final class ScopeRules {
    private final Trace trace;

    ScopeRules(Trace trace) {
        this.trace = trace;
    }

    static boolean begins(Event event) {
        return event.constant(Field.ENDPOINT) != Endpoint.END;
    }

    static boolean ends(Event event) {
        return event.constant(Field.ENDPOINT) != Endpoint.BEGIN;
    }

    /** Returns the new scope, or null if the trace does not promise its end. */
    @Nullable
    Scope begin(Task task, Callback<?> callback, @Nullable Constant kind) {
        dropUnended(task);
        if (!trace.registered.paired(callback == Callback.PARALLEL_BEGIN ? Callback.PARALLEL_END : callback))
            return null;
        trace.sync.checkNotClosed(task);
        Scope scope = new Scope(callback, kind, trace.findings.line);
        scope.outer = task.innermost;
        task.innermost = scope;
        return scope;
    }

    /** Reports an open data construct as missing its end, since the task's current event cannot occur inside one. */
    void dropUnended(Task task) {
        Scope top = task.innermost;
        if (top != null && TargetRules.movesDataOnly(top.kind)) abandon(task, top);
    }

    /** Reports the open scopes that cannot contain a barrier or worksharing region as missing their ends. */
    void closeBeforeTeamConstruct(Task task) {
        for (Scope top = task.innermost; top != null && !mayHoldTeamWork(top); top = task.innermost) abandon(task, top);
    }

    private static boolean mayHoldTeamWork(Scope scope) {
        if (scope.kind == null) return scope.callback != Callback.MASKED;
        return scope.kind == SyncKind.TASKGROUP
                || scope.kind == WorkType.SCOPE
                || scope.kind == WorkType.WORKSHARE
                || scope.kind == TargetKind.TARGET
                || scope.kind == TargetKind.NOWAIT;
    }

    /** Returns the scope that the event ends, if any. */
    @Nullable
    Scope end(Task task, Callback<?> callback, @Nullable Constant kind) {
        if (!trace.registered.paired(callback)) return null;
        Scope scope = task.innermost;
        while (scope != null
                && !(scope.callback == callback && (kind == null || scope.kind == null || scope.kind.equals(kind))))
            scope = scope.outer;
        Scope top = task.innermost;
        if (scope == null && top != null && top.callback == callback) {
            boolean inner = kind == WorkType.DISTRIBUTE && Step.isLoop(top.kind) && mayLieInDistribute(task);
            trace.findings.add(
                    Rule.SCOPES_NEST,
                    inner ? Quirk.LOOP_ENDS_AS_DISTRIBUTE : null,
                    "the " + top + " ends as " + Names.of(kind));
            scope = top;
        }
        if (scope != null) close(task, scope);
        else if (!task.assumed)
            trace.findings.add(
                    Rule.SCOPES_NEST, Names.of(callback, kind) + " ends in " + task + ", where it has not begun");
        return scope;
    }

    private boolean mayLieInDistribute(Task task) {
        return !trace.registered.always(Callback.PARALLEL_BEGIN)
                || (task.region != null && task.region.distribute != null);
    }

    void close(Task task, Scope scope) {
        for (Scope top = task.innermost; top != null && top != scope; top = task.innermost) abandon(task, top);
        pop(task, scope);
    }

    /** The task is over. */
    void closeAll(Task task) {
        for (Scope top = task.innermost; top != null; top = task.innermost) abandon(task, top);
    }

    void abandon(Task task, Scope scope) {
        String explanation = "the " + scope + " has not ended in " + task;
        if (!trace.work.defersMissingEnd(scope, explanation))
            trace.findings.add(Rule.SCOPES_NEST, quirk(task, scope), explanation);
        pop(task, scope);
        if (scope.callback == Callback.WORK) trace.work.leave(scope);
        else if (scope.kind instanceof TargetKind) trace.targets.forget(scope.id);
    }

    private static @Nullable Quirk quirk(Task task, Scope scope) {
        if (scope.kind == WorkType.SECTIONS) return Quirk.SECTIONS_END_MISSING;
        if (scope.kind == WorkType.SINGLE_EXECUTOR) return Quirk.SINGLE_NO_END;
        if (TargetRules.entersOrExits(scope.kind)) return Quirk.TARGET_DATA_NO_END;
        boolean firstHelper =
                task.member && task.index == 0 && task.steps == 0 && task.region != null && task.region.helpers;
        return scope.callback == Callback.MASKED && firstHelper ? Quirk.HIDDEN_HELPER_THREADS : null;
    }

    private static void pop(Task task, Scope scope) {
        task.innermost = scope.outer;
        if (task.work == scope) task.work = scope.outerWork;
        if (scope.callback == Callback.SYNC_REGION && scope.kind == SyncKind.TASKGROUP) task.group = scope.group;
    }
}
