package io.github.ompsim.traces.internal.timeline;

import static io.github.ompsim.traces.internal.timeline.Frame.Kind.DEPENDENCES;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.EXCLUSIVE;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.PAUSE;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.REGION;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.TASKLOOP;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.WAIT;
import static io.github.ompsim.traces.internal.timeline.Frame.Kind.WORK;

import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns host callbacks into each thread's frames. Real runtimes may omit an end, or send it late or unmatched. */
final class HostEvents {
    /** A sink that has waited follows its source closely, so older ones are forgotten. */
    private static final int MAX_POSTS = 1 << 16;

    private final Sites sites;
    private final List<SpanSink> sinks;
    private final Map<Long, Task> tasks = new HashMap<>();
    private final Map<Long, Task.Region> regions = new HashMap<>();

    /** What a worker pays for before it has a task. */
    Site latestFork;

    HostEvents(Sites sites, List<SpanSink> sinks) {
        this.sites = sites;
        this.sinks = sinks;
        latestFork = sites.unknown;
    }

    Task idle() {
        return new Task(0, Activity.IDLE, sites.unknown, new Phase(1));
    }

    void event(Track track, Event event) {
        boolean end = event.constant(Field.ENDPOINT) == Endpoint.END;
        switch (event.callback().name()) {
            case "dispatch" -> dispatch(track, event);
            case "thread_begin" -> {
                track.isWorker = event.constant(Field.TYPE) == ThreadType.WORKER;
                if (event.constant(Field.TYPE) == ThreadType.INITIAL)
                    track.task = new Task(0, Activity.SERIAL, sites.serial, new Phase(1));
            }
            case "thread_end" -> track.task = idle();
            case "parallel_begin" -> fork(track, event);
            case "parallel_end" -> join(track, event);
            case "implicit_task" -> {
                if (end) endImplicit(track);
                else beginImplicit(track, event);
            }
            case "work" -> work(track, event, end);
            case "sync_region" -> {
                if (!end && isBarrier(event)) track.pop(WORK);
            }
            case "sync_region_wait" -> {
                if (end) endWait(track);
                else await(track, event);
            }
            case "mutex_acquire", "mutex_acquired", "mutex_released" -> mutex(track, event);
            case "task_create" -> create(track, event);
            case "dependences" -> doacross(track, event);
            case "cancel" -> {
                if ((event.number(Field.FLAGS) & CancelFlags.DISCARDED_TASK) != 0)
                    stopWaiting(track, tasks.remove(event.number(Field.TASK)));
            }
            case "task_schedule" -> schedule(track, event);
            default -> {}
        }
    }

    private void fork(Track track, Event event) {
        Site site = sites.of(event, (event.number(Field.FLAGS) & ParallelFlags.LEAGUE) != 0 ? "teams" : "parallel");
        Task.Region region = new Task.Region(site);
        region.apart = !track.isWorker && track.number > 0 && (track.implicit == null || track.implicit.isInitial);
        regions.put(event.number(Field.PARALLEL), region);
        region.forkedAt = track.now;
        latestFork = site;
        track.push(REGION, Activity.FORK, site);
    }

    private void join(Track track, Event event) {
        track.pop(REGION);
        Task.Region region = regions.remove(event.number(Field.PARALLEL));
        if (region == null) return;
        region.ended = true;
        for (Track member : region.members) {
            if (member.task.region != region) continue;
            member.now = Math.max(member.now, track.now);
            member.released();
            member.updateSpan();
        }
    }

    private void beginImplicit(Track track, Event event) {
        Task.Region region = regions.get(event.number(Field.PARALLEL));
        boolean initial = (event.number(Field.FLAGS) & TaskFlags.INITIAL) != 0;
        boolean serial = region == null && initial && track.number == 0;
        if (region == null) region = new Task.Region(serial ? sites.serial : sites.unknown);
        region.size = initial ? 1 : (int) Math.max(1, event.number(Field.ACTUAL));
        region.members.add(track);
        if (region.phase == null) region.phase = new Phase(region.size);
        if (track.isWorker) track.forked(region);
        Task task = new Task(
                event.number(Field.TASK), serial ? Activity.SERIAL : Activity.PARALLEL, region.site, region.phase);
        task.region = region;
        task.isInitial = initial;
        task.outer = track.implicit;
        task.before = track.implicit == null && initial && track.task.depth == 0 ? idle() : track.task;
        tasks.put(task.id, task);
        track.task = task;
        track.implicit = task;
    }

    private void endImplicit(Track track) {
        Task task = track.task.region != null ? track.task : track.implicit;
        if (task == null || task.before == null) return;
        track.pop(Frame.Kind.BODY);
        tasks.remove(task.id);
        track.task = task.before;
        track.implicit = task.outer;
    }

    private void work(Track track, Event event, boolean end) {
        Constant type = event.constant(Field.TYPE);
        Frame.Kind kind = type == WorkType.TASKLOOP ? TASKLOOP : WORK;
        // Worksharing constructs do not nest in one task, so a begin stands for a missing end.
        if (end || kind == WORK) track.pop(kind);
        if (end || type == null) return;
        String name = type.traceName();
        boolean loop = name.startsWith("loop");
        Site site = sites.of(event, name.split("_")[0]);
        Activity inside = loop || type == WorkType.DISTRIBUTE ? Activity.LOOP : track.task.top.activity;
        Frame frame = track.push(kind, inside, site);
        if (kind == WORK) {
            track.task.work = site;
            track.task.phase.single = name.startsWith("single");
        } else frame.run = site.taskloopRuns++;
        Task.Region region = track.task.region;
        if (!loop || region == null) return;
        if (site.loop == null) site.loop = new LoopTotals();
        LoopTotals totals = site.loop;
        totals.schedule = type == WorkType.LOOP ? "unknown" : name.substring("loop_".length());
        long number = track.task.loops++;
        LoopTotals.Execution execution = region.executions.computeIfAbsent(
                number, key -> totals.new Execution(track.now, region.size, event.number(Field.COUNT)));
        if (++execution.arrived == region.size) region.executions.remove(number);
        track.endSpan();
        frame.execution = execution;
        frame.run = execution.run;
        frame.busyBefore = track.busy();
    }

    private void dispatch(Track track, Event event) {
        Constant kind = event.constant(Field.KIND);
        boolean single = kind == DispatchKind.ITERATION;
        long iterations = single ? 1 : event.number(Field.ITERATIONS);
        if (iterations <= 0) return;
        track.endSpan();
        Frame frame = track.task.top;
        frame.first = event.number(single ? Field.ITERATION : Field.START);
        frame.iterations = iterations;
        if (frame.execution != null && frame.site.loop != null) frame.site.loop.chunks++;
        for (SpanSink sink : sinks) sink.chunk(track.number, frame.site, frame.run, track.now, frame.first, iterations);
    }

    private static boolean isBarrier(Event event) {
        Constant kind = event.constant(Field.KIND);
        return kind != SyncKind.TASKWAIT && kind != SyncKind.TASKGROUP && kind != SyncKind.REDUCTION;
    }

    /** An implicit barrier belongs to the construct that it ends, whatever address it has. */
    private void await(Track track, Event event) {
        Constant kind = event.constant(Field.KIND);
        Task task = track.task;
        if (kind == SyncKind.REDUCTION) return;
        if (!isBarrier(event)) {
            track.push(WAIT, Activity.TASK_WAIT, sites.of(event, kind == SyncKind.TASKWAIT ? "taskwait" : "taskgroup"));
            return;
        }
        track.pop(WORK);
        Site ended = task.work == null ? task.top.site : task.work;
        Site site = kind == SyncKind.BARRIER_EXPLICIT ? sites.of(event, "barrier") : ended;
        track.push(WAIT, Activity.BARRIER, site).phase = task.phase;
        if (kind != SyncKind.BARRIER_IMPLEMENTATION) task.work = null;
    }

    /** The first thread to leave a barrier starts the team's next phase. */
    private static void endWait(Track track) {
        Task task = track.task;
        boolean barrier = task.top.phase != null;
        track.released();
        track.pop(WAIT);
        Task.Region region = task.region;
        if (!barrier || region == null) return;
        if (region.phase == null || region.phase == task.phase) region.phase = new Phase(region.size);
        task.phase = region.phase;
        task.busyInPhase = 0;
    }

    private void mutex(Track track, Event event) {
        Constant kind = event.constant(Field.KIND);
        boolean construct = kind == MutexKind.CRITICAL || kind == MutexKind.ORDERED;
        if (kind == null || !(construct || kind == MutexKind.LOCK || kind == MutexKind.NEST_LOCK)) return;
        String name = construct ? kind.traceName() : "lock";
        switch (event.callback().name()) {
            case "mutex_acquire" -> track.push(PAUSE, Activity.LOCK_WAIT, sites.of(event, name));
            case "mutex_acquired" -> {
                if (construct) track.push(EXCLUSIVE, Activity.EXCLUSIVE, sites.of(event, name));
            }
            default -> {
                if (construct) track.pop(EXCLUSIVE);
            }
        }
    }

    /** No event marks the start of a wait for a sink, but a source that was posted since the event before shows it. */
    private static void doacross(Track track, Event event) {
        Task.Region region = track.task.region;
        if (region == null || event.dependences().isEmpty()) return;
        DependenceType type = event.dependences().get(0).type();
        List<Long> iteration =
                event.dependences().stream().map(Dependence::variable).toList();
        if (type == DependenceType.SOURCE) {
            region.posts.remove(iteration);
            region.posts.put(iteration, track.now);
            if (region.posts.size() > MAX_POSTS)
                region.posts.remove(region.posts.keySet().iterator().next());
        } else if (type == DependenceType.SINK && region.posts.getOrDefault(iteration, 0L) > track.before) {
            track.waited(Activity.LOCK_WAIT, track.task.top.site);
        }
    }

    private void create(Track track, Event event) {
        long flags = event.number(Field.FLAGS);
        if ((flags & (TaskFlags.INITIAL | TaskFlags.IMPLICIT | TaskFlags.MERGED)) != 0) return;
        boolean undeferred = (flags & TaskFlags.UNDEFERRED) != 0;
        if ((flags & TaskFlags.TASKWAIT) != 0) {
            if (undeferred) track.push(DEPENDENCES, Activity.TASK_WAIT, sites.of(event, "taskwait"));
            return;
        }
        Frame creator = track.task.top;
        Site site = creator.kind == TASKLOOP
                ? creator.site
                : sites.of(event, (flags & TaskFlags.TARGET) != 0 ? "target" : "task");
        Task task = new Task(event.number(Field.NEW_TASK), Activity.TASK, site, track.task.phase);
        task.phase.tasks = site;
        task.top.run = creator.run;
        task.isTarget = (flags & TaskFlags.TARGET) != 0;
        task.isDeferredTarget = task.isTarget && !undeferred;
        task.createdIn = track.region();
        tasks.put(task.id, task);
        if (!undeferred || event.number(Field.HAS_DEPENDENCES) == 0) return;
        task.waiter = track.task;
        track.push(DEPENDENCES, Activity.TASK_WAIT, site);
    }

    private static void stopWaiting(Track track, @Nullable Task ready) {
        if (ready == null || ready.waiter != track.task) return;
        ready.waiter = null;
        track.pop(DEPENDENCES);
    }

    private void schedule(Track track, Event event) {
        Constant status = event.constant(Field.STATUS);
        // A detached task has been forgotten by now, so any barrier may have waited for this.
        if (status == TaskStatus.LATE_FULFILL) {
            for (Task.Region region : regions.values()) {
                if (region.phase != null) region.phase.arrive(track.now);
            }
        }
        if (status == TaskStatus.TASKWAIT_COMPLETE) track.pop(DEPENDENCES);
        if (status == TaskStatus.EARLY_FULFILL
                || status == TaskStatus.LATE_FULFILL
                || status == TaskStatus.TASKWAIT_COMPLETE) return;
        Task next = tasks.get(event.number(Field.NEXT_TASK));
        Task prior = tasks.get(event.number(Field.PRIOR_TASK));
        boolean over = status != TaskStatus.SWITCH && status != TaskStatus.YIELD;
        if (over && prior != null && prior.region == null) {
            tasks.remove(prior.id);
            track.endChunks(prior.top);
            prior.phase.arrive(track.now);
        }
        stopWaiting(track, next);
        // Only the hidden helper team runs the tasks of other teams.
        Task.Region team = track.region();
        if (team != null && team.apart && next != null && next.region == null && next.createdIn != team)
            team.members.forEach(Track::hide);
        if (next != null) track.task = next;
        else if (over && prior == track.task && track.implicit != null) track.task = track.implicit;
    }
}
