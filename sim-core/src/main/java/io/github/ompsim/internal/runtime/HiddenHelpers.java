package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.profile.Quirk;
import org.jspecify.annotations.Nullable;

/** LLVM's team for deferred target tasks. Its workers run them inside a closing barrier that lasts until shutdown. */
final class HiddenHelpers {
    private static final int SIZE = 8;
    private static final int FLAGS = ParallelFlags.TEAM | ParallelFlags.INVOKER_RUNTIME;

    /** The region is opened by code in the runtime, not in the program. */
    private static final CodePointer RUNTIME_CODE = new CodePointer(0x3ff000, "", 0, 0, "hidden_helper_threads");

    private final OmpRuntime runtime;
    private @Nullable Team team;

    HiddenHelpers(OmpRuntime runtime) {
        this.runtime = runtime;
    }

    void start(OmpThread starter) {
        if (team != null) return;
        Events events = runtime.events;
        Tools tools = runtime.tools;
        OmpThread first = runtime.pool.create(true);
        boolean announced = !runtime.has(Quirk.HELPER_THREAD_UNANNOUNCED);
        tools.released(starter, first.slots.edge);
        tools.acquired(first, first.slots.edge);
        if (announced) events.threadBegin(first, ThreadType.INITIAL);
        ContentionGroup group = ContentionGroup.alone();
        ImplicitTask initial = runtime.life.initialTask(first, group, runtime.run.environment.icvs);
        if (announced) events.implicitTaskBegin(initial);
        Team helpers = new Team(tools.slots(), SIZE, group, initial, tools::edge);
        team = helpers;
        events.parallelBegin(first, helpers.region, SIZE, FLAGS, RUNTIME_CODE);
        tools.released(first, helpers.region.edge);
        for (int index = 0; index < SIZE; index++) {
            OmpThread t = index == 0 ? first : runtime.pool.create(true);
            tools.acquired(t, helpers.region.edge);
            if (index > 0) events.threadBegin(t, ThreadType.WORKER);
            ImplicitTask member = helpers.add(t, TaskFlags.IMPLICIT, initial.icvs, initial.seat);
            // Each helper runs target regions of its own, so they meet no worksharing construct together.
            member.lastWork = Workshare.start();
            t.task = member;
            events.implicitTaskBegin(member);
            if (index == 0) {
                events.masked(t, Endpoint.BEGIN, RUNTIME_CODE);
                continue;
            }
            Waiting waiting =
                    new Waiting(State.WAIT_BARRIER_IMPLICIT_PARALLEL, 0, RUNTIME_CODE, () -> "for a target task");
            member.waiting = waiting;
            events.syncAndWaitBegin(t, SyncKind.BARRIER_IMPLICIT_PARALLEL, null);
            tools.released(t, helpers.closing.edge());
            runtime.scheduler.await(t, waiting, () -> false, () -> {});
        }
        // LLVM waits until the whole team has started.
        tools.released(first, helpers.closing.edge());
        tools.acquired(starter, helpers.closing.edge());
    }

    void enqueue(ExplicitTask task) {
        runtime.scheduler.enqueue(requireNonNull(team).members.get(0), task, false);
    }

    /** @param edge orders the shutdown before these events */
    void announceEnd(long edge) {
        if (team == null) return;
        Events events = runtime.events;
        ImplicitTask primary = team.members.get(0);
        ImplicitTask initial = (ImplicitTask) requireNonNull(primary.parent);
        OmpThread first = primary.thread;
        runtime.tools.acquired(first, edge);
        primary.waiting =
                new Waiting(State.WAIT_BARRIER_IMPLICIT_PARALLEL, 0, RUNTIME_CODE, () -> "for the other helpers");
        events.syncAndWaitBegin(first, SyncKind.BARRIER_IMPLICIT_PARALLEL, RUNTIME_CODE);
        Fork.announceEnd(runtime, primary, null);
        first.task = initial;
        events.parallelEnd(first, team.region, FLAGS, RUNTIME_CODE);
        events.implicitTaskEnd(initial);
        for (ImplicitTask member : team.members) {
            OmpThread t = member.thread;
            Waiting waiting = member.waiting;
            Task current = member == primary ? primary : t.task;
            runtime.tools.acquired(t, edge);
            t.task = member;
            if (member != primary) Fork.announceEnd(runtime, member, null);
            t.task = runtime.pool.noTask;
            events.threadEnd(t);
            runtime.tools.released(t, edge);
            t.task = current;
            member.waiting = waiting;
        }
    }
}
