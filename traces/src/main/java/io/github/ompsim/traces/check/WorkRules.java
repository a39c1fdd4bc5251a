package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Worksharing, {@code distribute}, {@code taskloop} and {@code masked}. */
final class WorkRules {
    private final Trace trace;
    /** For each cancelled loop, the ends that are missing so far. */
    private final Map<Step, List<DeferredViolation>> missingEnds = new LinkedHashMap<>();

    WorkRules(Trace trace) {
        this.trace = trace;
    }

    void masked(TracedThread thread, Event event) {
        Task task = trace.current.encounteringTask(thread, event);
        if (task == null) return;
        if (ScopeRules.begins(event)) {
            checkImplicit(task, "masked");
            trace.scopes.begin(task, Callback.MASKED, null);
        }
        if (ScopeRules.ends(event)) trace.scopes.end(task, Callback.MASKED, null);
    }

    /** A target region that runs on the host has no initial task in the trace, so its target task stands in. */
    void checkImplicit(Task task, String what) {
        if (task.member || task.assumed || task.is(TaskFlags.TARGET) || isInKernel(task)) return;
        trace.findings.once(task, Rule.WORK_INSIDE_IMPLICIT_TASK, what + " occurs in " + task + ", which is explicit");
    }

    private static boolean isInKernel(Task task) {
        for (Scope scope = task.innermost; scope != null; scope = scope.outer) {
            if (scope.kind instanceof TargetKind) return true;
        }
        return false;
    }

    void work(TracedThread thread, Event event) {
        Task task = trace.current.encounteringTask(thread, event);
        if (task == null) return;
        Constant type = event.constant(Field.TYPE);
        long count = event.number(Field.COUNT);
        if (ScopeRules.begins(event)) begin(task, type, count);
        if (ScopeRules.ends(event)) end(task, type, count);
    }

    private void begin(Task task, @Nullable Constant type, long count) {
        if ((Step.isSingle(type) || type == WorkType.SCOPE) && count != 1) {
            trace.findings.add(
                    Rule.WORK_COUNT, Names.of(type) + " begins with count " + Long.toUnsignedString(count) + ", not 1");
            count = 1;
        }
        boolean shared = type != WorkType.TASKLOOP;
        if (shared) {
            trace.scopes.closeBeforeTeamConstruct(task);
            checkImplicit(task, Names.of(type));
        }
        Scope scope = trace.scopes.begin(task, Callback.WORK, type);
        if (scope == null) return;
        scope.count = count;
        if (!shared) {
            scope.step = new Step(type, count, scope.line, 1);
            return;
        }
        scope.outerWork = task.work;
        task.work = scope;
        Task member = type == WorkType.DISTRIBUTE ? distributor(task) : task;
        Step step = trace.regions.meet(member, Callback.WORK, type, count);
        scope.step = step;
        scope.team = member.region;
        scope.index = member.isOutermost() ? 0 : member.index;
        step.partOfDistribute = Step.isLoop(type) && task.region != null && mayShareDistribute(task.region);
        if (type == WorkType.SINGLE_EXECUTOR && ++step.executors > 1) {
            trace.findings.once(
                    step, Rule.SINGLE_ONE_EXECUTOR, task + " is the second to execute the single of line " + step.line);
        }
    }

    /** The member of the league on whose behalf a task meets {@code distribute}. */
    private Task distributor(Task task) {
        Region region = task.region;
        if (!task.is(TaskFlags.IMPLICIT) || region == null || !region.announced) return task;
        trace.findings.add(
                Rule.WORK_INSIDE_IMPLICIT_TASK,
                region.innerOfLeague ? Quirk.TEAMS_INNER_PARALLEL : null,
                "distribute occurs in " + task + ", which is not an initial task");
        return region.innerOfLeague && region.encountering != null ? region.encountering : task;
    }

    /** Where distribute has no events, any region that a team of a league forks may be inside one. */
    private boolean mayShareDistribute(Region region) {
        if (region.distribute != null) return true;
        Region outer = region.encountering == null ? null : region.encountering.region;
        return trace.findings.has(Quirk.STATIC_LOOPS_UNREPORTED)
                && outer != null
                && (outer.innerOfLeague || outer.is(ParallelFlags.LEAGUE));
    }

    private void end(Task task, @Nullable Constant type, long count) {
        Scope scope = trace.scopes.end(task, Callback.WORK, type);
        if (scope == null) return;
        if (count != 0 && count != scope.count) {
            trace.findings.add(
                    Rule.WORK_COUNT,
                    "the " + scope + " has count " + Long.toUnsignedString(scope.count) + ", but ends with "
                            + Long.toUnsignedString(count));
        }
        if (scope.step != null) scope.step.endedAfterCancel |= scope.cancelled;
        leave(scope);
    }

    /** Whether a missing end may be the quirk of cancelled loops, which shows only when the whole team has left. */
    boolean defersMissingEnd(Scope scope, String explanation) {
        if (scope.step == null
                || !Step.isLoop(scope.kind)
                || (!scope.cancelled && trace.registered.always(Callback.CANCEL))) return false;
        missingEnds
                .computeIfAbsent(scope.step, step -> new ArrayList<>())
                .add(new DeferredViolation(trace.findings.line, Rule.SCOPES_NEST, explanation));
        return true;
    }

    void leave(Scope scope) {
        Step step = scope.step;
        if (step == null || ++step.left < step.size) return;
        if (!missingEnds.isEmpty()) reportMissingEnds(step);
        if (step.left != step.size || (scope.team != null && (scope.team.unmatched || scope.team.cancelled))) return;
        if (Step.isSingle(step.kind) && step.executors == 0)
            trace.findings.add(Rule.SINGLE_ONE_EXECUTOR, "no task executes the single of line " + step.line);
        trace.chunks.checkComplete(step);
    }

    void reportMissingEnds() {
        List.copyOf(missingEnds.keySet()).forEach(this::reportMissingEnds);
    }

    private void reportMissingEnds(Step step) {
        List<DeferredViolation> ends = missingEnds.remove(step);
        if (ends == null) return;
        // The runtime hands out some static loops too, and then no task that leaves early has its end.
        Quirk quirk = step.endedAfterCancel ? null : Quirk.CANCEL_SKIPS_WORK_END;
        ends.forEach(end -> trace.findings.confirm(end, quirk));
    }
}
