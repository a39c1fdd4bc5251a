package io.github.ompsim.internal.runtime.offload;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.tasks.TaskScheduler;
import io.github.ompsim.internal.runtime.teams.Forks;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import org.jspecify.annotations.Nullable;

/** LLVM's team for deferred target tasks. Its workers run them inside a closing barrier that lasts until shutdown. */
public final class HiddenHelpers {
    private static final int SIZE = 8;
    private static final int FLAGS = ParallelFlags.TEAM | ParallelFlags.INVOKER_RUNTIME;

    private final Pool pool;
    private final Events events;
    private final TaskScheduler scheduler;
    private final Forks forks;
    private final Icvs icvs;
    private final boolean announced;
    private @Nullable Team team;

    public HiddenHelpers(Pool pool, Events events, TaskScheduler scheduler, Forks forks, Icvs icvs, Profile profile) {
        this.pool = pool;
        this.events = events;
        this.scheduler = scheduler;
        this.forks = forks;
        this.icvs = icvs;
        announced = !profile.has(Quirk.HELPER_THREAD_UNANNOUNCED);
    }

    void start(OmpThread starter) {
        if (team != null) return;

        OmpThread first = pool.create(true);

        events.released(starter, first.slots.edge);
        events.acquired(first, first.slots.edge);
        if (announced) events.threadBegin(first, ThreadType.INITIAL);
        ContentionGroup group = ContentionGroup.alone();
        ImplicitTask initial = pool.initialTask(first, group, icvs);
        if (announced) events.implicitTaskBegin(initial);
        Team helpers = new Team(events.slots(), SIZE, group, initial, events::edge);
        team = helpers;
        events.retireStandIn(
                first, events.parallelBegin(first, helpers.region, SIZE, FLAGS, CodePointer.RUNTIME), helpers.region);
        events.released(first, helpers.region.edge);
        for (int index = 0; index < SIZE; index++) {
            OmpThread t = index == 0 ? first : pool.create(true);
            events.acquired(t, helpers.region.edge);
            if (index > 0) events.threadBegin(t, ThreadType.WORKER);
            ImplicitTask member = helpers.add(t, TaskFlags.IMPLICIT, initial.icvs, initial.placement);
            // Each helper runs target regions of its own, so they meet no worksharing construct together.
            member.lastWork = Workshare.start();
            t.task = member;
            events.implicitTaskBegin(member);
            if (index == 0) {
                events.masked(t, Endpoint.BEGIN, CodePointer.RUNTIME);
                continue;
            }
            t.task.waiting = new Waiting(
                    State.WAIT_BARRIER_IMPLICIT_PARALLEL, 0, CodePointer.RUNTIME, () -> "for a target task");
            events.notes.codeEnded(member);
            events.syncAndWaitBegin(t, SyncKind.BARRIER_IMPLICIT_PARALLEL, t.team().region, null);
            events.keepSlots(t);
            events.released(t, helpers.closing.edge());
            scheduler.await(t, () -> false, () -> {});
        }
        // LLVM waits until the whole team has started.
        events.released(first, helpers.closing.edge());
        events.acquired(starter, helpers.closing.edge());
    }

    /** The flags of a task that the helpers run. Older releases make it an ordinary task. */
    int taskFlags() {
        return TaskFlags.UNTIED | (announced ? TaskFlags.TARGET : TaskFlags.EXPLICIT);
    }

    void enqueue(ExplicitTask task) {
        scheduler.enqueue(requireNonNull(team).members.get(0), task, false);
    }

    /** Reports the team's end, which the edge orders after the shutdown. */
    public void announceEnd(long edge) {
        if (team == null) return;

        ImplicitTask primary = team.members.get(0);
        ImplicitTask initial = (ImplicitTask) requireNonNull(primary.parent);
        OmpThread first = primary.thread;
        events.acquired(first, edge);
        primary.waiting = new Waiting(
                State.WAIT_BARRIER_IMPLICIT_PARALLEL, 0, CodePointer.RUNTIME, () -> "for the other helpers");
        events.notes.codeEnded(primary);
        events.syncAndWaitBegin(first, SyncKind.BARRIER_IMPLICIT_PARALLEL, first.team().region, CodePointer.RUNTIME);
        forks.announceEnd(primary, null);
        first.task = initial;
        events.parallelEnd(first, team.region, FLAGS, CodePointer.RUNTIME);
        events.notes.joined(primary);
        events.implicitTaskEnd(initial);
        for (ImplicitTask member : team.members) {
            OmpThread t = member.thread;
            Waiting waiting = member.waiting;
            Task current = member == primary ? primary : t.task;
            events.acquired(t, edge);
            t.task = member;
            if (member != primary) forks.announceEnd(member, null);
            t.task = pool.noTask;
            events.threadEnd(t);
            events.released(t, edge);
            t.task = current;
            member.waiting = waiting;
        }
    }
}
