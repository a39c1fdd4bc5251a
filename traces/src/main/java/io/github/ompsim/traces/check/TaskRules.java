package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import org.jspecify.annotations.Nullable;

/** The life of explicit tasks. */
final class TaskRules {
    private final Trace trace;

    TaskRules(Trace trace) {
        this.trace = trace;
    }

    void create(TracedThread thread, Event event) {
        Task task = new Task(event.number(Field.NEW_TASK), (int) event.number(Field.FLAGS), trace.findings.line);
        if (trace.registered.draft && task.is(TaskFlags.INITIAL) && !event.has(Field.TASK)) {
            trace.members.beginCreated(thread, task);
            return;
        }
        thread.created = task.id;
        thread.expectsDependences = event.number(Field.HAS_DEPENDENCES) != 0;
        Task current = thread.current;
        // LLVM splits a large taskloop among tasks, which create the rest in the name of the task that met it.
        boolean onBehalf = current != null
                && current.creatorId == event.number(Field.TASK)
                && (current.taskloop != null || !trace.registered.always(Callback.WORK));
        if (onBehalf && current != null)
            trace.findings.add(
                    Rule.EVENT_IN_CURRENT_TASK,
                    Quirk.TASKLOOP_SPLIT,
                    "task_create names task " + current.creatorId + ", but " + thread + " runs " + current);
        Task actor = onBehalf ? current : trace.current.encounteringTask(thread, event);
        if (actor != null) actor.dispatchedOrSplit |= onBehalf;
        Task duplicate = trace.liveTasks.get(task.id);
        trace.add(task);
        if (duplicate != null) {
            trace.liveTasks.put(duplicate.id, duplicate);
            return;
        }
        if (actor != null && task.is(TaskFlags.TARGET)) actor.mergedTarget = task.is(TaskFlags.MERGED);
        // No task_schedule will end these.
        if (task.is(TaskFlags.MERGED) || !trace.registered.always(Callback.TASK_SCHEDULE))
            trace.liveTasks.remove(task.id);
        else if (actor != null) adopt(thread, actor, onBehalf, task);
    }

    private void adopt(TracedThread thread, Task actor, boolean onBehalf, Task task) {
        trace.scopes.dropUnended(actor);
        Scope scope = actor.innermost;
        task.taskloop =
                onBehalf ? actor.taskloop : scope != null && scope.kind == WorkType.TASKLOOP ? scope.step : null;
        task.creator = onBehalf ? actor.creator : actor;
        task.creatorId = onBehalf ? actor.creatorId : actor.id;
        task.group = task.enclosingGroup = actor.group;
        task.region = thread.member == null ? null : thread.member.region;
        count(task, 1);
        if (task.is(TaskFlags.UNDEFERRED)) actor.awaited = task;
    }

    private static void count(Task task, int change) {
        if (task.creator != null) task.creator.unfinishedChildren += change;
        if (task.enclosingGroup != null) task.enclosingGroup.unfinishedTasks += change;
        if (task.region != null) task.region.unfinishedTasks += change;
        if (task.taskloop != null) task.taskloop.unfinishedTasks += change;
    }

    /** Checks that a task that has an event is not still waiting for an undeferred child. */
    void checkNotWaiting(Task task, Event event) {
        Task child = task.awaited;
        if (child == null) return;
        task.awaited = null;
        if (child.bodyEnded) return;
        boolean blocked = child.thread == null
                && child.region != null
                && child.region.size() == 1
                && DependenceRules.wasBlocked(child)
                && !child.is(TaskFlags.TASKWAIT);
        trace.findings.add(
                Rule.UNDEFERRED_TASK_RUNS_FIRST,
                blocked ? Quirk.SERIAL_TASKS_UNDEFERRED : null,
                task + " goes on with " + event.callback() + " before the body of its undeferred " + child
                        + " has ended");
    }

    void schedule(TracedThread thread, Event event) {
        if (!trace.registered.followTasks()) {
            // The trace does not show every switch, but finished tasks can still be freed.
            Task prior = trace.liveTasks.get(event.number(Field.PRIOR_TASK));
            if (prior != null && !prior.member && finishes(event.constant(Field.STATUS))) finish(prior);
            return;
        }
        Constant status = event.constant(Field.STATUS);
        if (status == TaskStatus.EARLY_FULFILL
                || status == TaskStatus.LATE_FULFILL
                || status == TaskStatus.TASKWAIT_COMPLETE) signal(event, status);
        else if (!switchesOutDiscarded(thread, event, status)) switchTasks(thread, event, status);
    }

    private static boolean finishes(@Nullable Constant status) {
        return status == TaskStatus.COMPLETE
                || status == TaskStatus.CANCEL
                || status == TaskStatus.LATE_FULFILL
                || status == TaskStatus.TASKWAIT_COMPLETE;
    }

    private void signal(Event event, Constant status) {
        if (event.has(Field.NEXT_TASK))
            trace.findings.add(
                    Rule.TASK_SWITCH_FROM_CURRENT, Names.of(status) + " switches no task, so next_task must be null");
        Task task = trace.liveTasks.get(event.number(Field.PRIOR_TASK));
        if (trace.current.isUnknown(event, Field.PRIOR_TASK) || !finishes(status)) return;
        if (task == null || task.member) {
            trace.findings.add(
                    Rule.TASK_FINISHES_ONCE,
                    Names.of(status) + " finishes task " + Names.of(event, Field.PRIOR_TASK)
                            + ", which is not an unfinished explicit task");
            return;
        }
        if (status == TaskStatus.TASKWAIT_COMPLETE) trace.dependences.start(task);
        finish(task);
    }

    /** LLVM switches a discarded task out, though never in. */
    private boolean switchesOutDiscarded(TracedThread thread, Event event, @Nullable Constant status) {
        long id = event.number(Field.PRIOR_TASK);
        if (!finishes(status) || thread.current == null || thread.current.id != event.number(Field.NEXT_TASK))
            return false;
        if (thread.discarded == id) {
            thread.discarded = -1;
            return true;
        }
        Task task = trace.liveTasks.get(id);
        if (task == null || task.thread != null || trace.registered.always(Callback.CANCEL)) return false;
        finish(task);
        return true;
    }

    private void switchTasks(TracedThread thread, Event event, @Nullable Constant status) {
        Task current = thread.current;
        long priorId = event.number(Field.PRIOR_TASK);
        Task prior = current != null && current.id == priorId ? current : trace.liveTasks.get(priorId);
        // LLVM resumes an untied task that it has just put aside by switching from the task to itself. In a cancelled
        // taskgroup that switch has the status cancel.
        boolean resumes = prior != null
                && prior.is(TaskFlags.UNTIED)
                && prior.thread != null
                && (status == TaskStatus.SWITCH || status == TaskStatus.CANCEL)
                && priorId == event.number(Field.NEXT_TASK);
        if (prior == null && !trace.current.isUnknown(event, Field.PRIOR_TASK) && finishes(status)) {
            trace.findings.add(
                    Rule.TASK_FINISHES_ONCE, "task " + Names.of(event, Field.PRIOR_TASK) + " has finished already");
        }
        if (prior == null || prior != current) {
            trace.findings.add(
                    Rule.TASK_SWITCH_FROM_CURRENT,
                    resumes ? Quirk.UNTIED_TASK_REQUEUED : null,
                    thread + " switches from task " + Names.of(event, Field.PRIOR_TASK) + ", but runs "
                            + (current == null ? "none" : current));
        }
        if (prior != null && !resumes && (finishes(status) || status == TaskStatus.DETACH))
            endBody(prior, event, status);
        Task next = next(event);
        if (next == null) {
            thread.current = thread.member;
            return;
        }
        if (next.thread != thread) checkPlace(thread, next);
        if (next.thread == null) start(next, current);
        if (!next.member) next.thread = thread;
        thread.current = next.thread == thread ? next : thread.member;
    }

    private void start(Task task, @Nullable Task prior) {
        trace.dependences.start(task);
        Step loop = task.taskloop;
        if (loop == null || prior == null) return;
        task.ranAtOnce = prior.innermost == null ? prior.taskloop == loop : prior.innermost.step == loop;
    }

    private void endBody(Task task, Event event, @Nullable Constant status) {
        if (task.member) {
            trace.findings.add(Rule.TASK_FINISHES_ONCE, task + " is implicit, but has the status " + Names.of(status));
            return;
        }
        checkNotWaiting(task, event);
        trace.scopes.closeAll(task);
        task.bodyEnded = true;
        trace.dependences.stop(task);
        if (status == TaskStatus.CANCEL && task.taskloop != null) task.taskloop.cancelled = true;
        if (status != TaskStatus.DETACH) finish(task);
    }

    private @Nullable Task next(Event event) {
        if (!event.has(Field.NEXT_TASK)) {
            trace.findings.add(
                    Rule.TASK_SWITCH_FROM_CURRENT,
                    "the status " + Names.of(event.constant(Field.STATUS)) + " needs a next_task");
            return null;
        }
        long id = event.number(Field.NEXT_TASK);
        Task next = trace.liveTasks.get(id);
        if (next != null) return next;
        if (!trace.current.isUnknown(event, Field.NEXT_TASK)) {
            if (id != 0)
                trace.findings.add(
                        Rule.TASK_FINISHES_ONCE,
                        "task " + Names.of(event, Field.NEXT_TASK) + " runs after it has finished");
            return null;
        }
        next = new Task(id, TaskFlags.UNTIED, trace.findings.line);
        next.assumed = true;
        trace.add(next);
        return next;
    }

    private void checkPlace(TracedThread thread, Task task) {
        if (task.thread != null && !task.is(TaskFlags.UNTIED)) {
            trace.findings.once(
                    task, Rule.TASK_STAYS_IN_TEAM, task + " is tied to " + task.thread + ", but runs on " + thread);
            return;
        }
        if (task.region == null) return;
        for (Task member = thread.member; member != null; member = member.outerMember) {
            if (member.region == task.region || member.assumed) return;
        }
        Region team = thread.member == null ? null : thread.member.region;
        boolean target = team != null
                && task.is(team.thread.unannouncedHelper ? TaskFlags.TARGET | TaskFlags.EXPLICIT : TaskFlags.TARGET);
        trace.findings.add(
                Rule.TASK_STAYS_IN_TEAM,
                target && team != null && team.helpers ? Quirk.HIDDEN_HELPER_THREADS : null,
                task + " belongs to " + task.region + ", but runs on " + thread + ", which is not in that team");
    }

    void finish(Task task) {
        task.bodyEnded = task.finished = true;
        trace.liveTasks.remove(task.id);
        count(task, -1);
        trace.dependences.finish(task);
        if (task.taskloop != null) trace.chunks.finished(task, task.taskloop);
        // Its children still refer to it, so this lets its ancestors be collected.
        task.creator = null;
    }

    void finish() {
        for (Task task : trace.liveTasks.values()) {
            // Only cancel shows that a task was discarded.
            if (task.member || task.assumed || (task.thread == null && !trace.registered.always(Callback.CANCEL)))
                continue;
            trace.findings.add(task.line, Rule.TASK_FINISHES_ONCE, null, task + " is created, but never finishes");
        }
    }
}
