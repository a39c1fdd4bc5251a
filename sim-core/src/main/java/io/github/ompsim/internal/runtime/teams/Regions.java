package io.github.ompsim.internal.runtime.teams;

import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Barrier;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.settings.Places;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.internal.runtime.sync.Barriers;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Forms the teams of {@code parallel} and {@code teams}: how large they are, and what their members start with.
 *
 * @param hasExtraRegion whether each team of a league runs in a {@code parallel} region that the program did not ask for, as in LLVM
 * @param onTeam is called with the team of each {@code parallel} before it starts
 */
public record Regions(
        Host host,
        Environment environment,
        Icvs.OfDevice device,
        Remarks remarks,
        Pool pool,
        Events events,
        Barriers barriers,
        Forks forks,
        boolean hasExtraRegion,
        Consumer<Team> onTeam) {
    public void parallel(OmpThread t, Op.Parallel op) {
        events.runtimeStarted();
        Team outer = t.team();
        int forced = environment.forcedThreads(outer.level);
        boolean ifFalse = t.operand(0) == 0 && forced == 0;
        int requested = forced > 0 ? forced : ifFalse ? 1 : requested(t, op);
        // Only a clause keeps LLVM from using all the workers that it has set aside.
        int wanted = forced > 0 || ifFalse || t.operand(1) != Op.ABSENT ? requested : Integer.MAX_VALUE;
        int size = outer.reservedWorkers == null
                ? available(t, requested, forced > 0)
                : Math.min(wanted, outer.reservedWorkers.size() + 1);
        pool.reserve(size - 1, op.code());
        Team team = new Team(events.slots().within(t.task.slots), size, outer.group, t.task, events::edge);
        int flags = events.filter.parallelFlags(ifFalse);
        team.calledByProgram = (flags & ParallelFlags.INVOKER_PROGRAM) != 0;
        team.ifFalse = events.filter.isIfFalse(flags);
        team.level = outer.level + 1;
        team.activeLevel = outer.activeLevel + (size > 1 ? 1 : 0);
        fill(team, t, op);
        outer.group.busyThreads += size - 1;
        onTeam.accept(team);
        forks.new Fork(team.region, team.closing, flags, op.code(), ImplicitTask::call)
                .open(requested, () -> outer.group.busyThreads -= size - 1);
    }

    /** Finds the threads of a new team, and binds each to its place. */
    private void fill(Team team, OmpThread primary, Op.Parallel op) {
        Team outer = primary.team();
        Icvs icvs = environment.inherited(primary.task.icvs, team.level);
        Places.Policy policy =
                environment.bindsThreads ? environment.places.policy(outer.level, op.procBind()) : Places.Policy.FALSE;
        int turn = 0;
        for (int index = 0; index < team.size; index++) {
            OmpThread thread = index == 0
                    ? primary
                    : outer.reservedWorkers != null ? outer.reservedWorkers.get(index - 1) : pool.take();
            Places.Placement placement =
                    environment.places.placement(policy, primary.member().placement, index, team.size);
            turn = index > 0
                            && placement.place()
                                    == team.members.get(index - 1).placement.place()
                    ? turn + 1
                    : 0;
            if (policy != Places.Policy.FALSE) pool.bind(thread, placement.place(), turn);
            team.add(thread, TaskFlags.IMPLICIT, icvs, placement);
        }
    }

    private int requested(OmpThread t, Op.Parallel op) {
        int requested = Operands.size(t.operand(1), t.task.icvs.threads, "num_threads", op.code());
        if (t.team().level == 0 && requested != environment.icvs.threads && environment.isSet("OMP_NUM_THREADS")) {
            remarks.warn(Positions.line(op.code()) + ": the program overrides the team size of "
                    + environment.icvs.threads + " here; --force-threads overrides the program");
        }
        return requested;
    }

    /** OpenMP 5.2, section 10.1.1. */
    private int available(OmpThread t, int requested, boolean forced) {
        Icvs icvs = t.task.icvs;
        if (!forced && t.team().activeLevel >= icvs.maxActiveLevels) return 1;
        int limit = icvs.dynamic && !forced
                ? Math.min(icvs.threadLimit, host.cores().orElse(Integer.MAX_VALUE))
                : icvs.threadLimit;
        return Math.max(1, Math.min(requested, limit - t.team().group.busyThreads + 1));
    }

    /** {@code teams} on the host. */
    public void teams(OmpThread t, Op.Teams op) {
        events.runtimeStarted();
        Task encountering = t.task;
        int size = Operands.size(t.operand(0), Math.max(1, device.teams), "num_teams", op.code());
        pool.reserve(size - 1, op.code());
        Icvs icvs = (hasExtraRegion ? environment.inherited(encountering.icvs, 1) : encountering.icvs).copy();
        int share = Math.max(1, Math.min(encountering.icvs.threads, environment.processors / size));
        int limit = Operands.size(
                t.operand(1), device.teamsThreadLimit > 0 ? device.teamsThreadLimit : share, "thread_limit", op.code());
        // Without the clause, LLVM's limit only sizes the extra region, and regions nested further in may pass it.
        if (!hasExtraRegion || t.operand(1) != Op.ABSENT) icvs.threadLimit = limit;
        Slots region = events.slots().within(encountering.slots);
        Slots reportedRegion = events.leagueRegion(region, size);
        List<ImplicitTask> members = new ArrayList<>();
        Workshare start = Workshare.start();
        for (int number = 0; number < size; number++) {
            Team team =
                    new Team(reportedRegion, 1, new ContentionGroup(number, size, start), encountering, events::edge);
            team.reportedSize = size;
            team.inLeague = true;
            members.add(team.add(number == 0 ? t : pool.take(), TaskFlags.INITIAL, icvs, t.member().placement));
        }
        int threads = Math.min(limit, environment.icvs.threads);
        Forks.Start run = hasExtraRegion
                ? (initial, code, then) -> callInExtraRegion(initial, threads, op.code(), code, then)
                : ImplicitTask::call;
        forks
                .new Fork(
                        region,
                        new Barrier(members, size, events.edge()),
                        ParallelFlags.LEAGUE | ParallelFlags.INVOKER_RUNTIME,
                        op.code(),
                        run)
                .open(size, () -> {
                    if (reportedRegion != region) events.retire(t, reportedRegion);
                });
    }

    private void callInExtraRegion(
            ImplicitTask initial, int threads, CodePointer code, CallStack stack, Runnable then) {
        OmpThread t = initial.thread;
        int flags = ParallelFlags.TEAM | ParallelFlags.INVOKER_RUNTIME;
        Team team = new Team(events.slots().within(initial.slots), 1, initial.team.group, initial, events::edge);
        team.reportedSize = threads;
        pool.reserve(threads - 1, code);
        ImplicitTask inner = team.add(t, TaskFlags.IMPLICIT, initial.icvs, initial.placement);
        events.noting(t, () -> events.notes.forking(team.members, threads));
        Slots shown = events.parallelBegin(t, team.region, threads, flags, null);
        List<OmpThread> reservedWorkers = reserveWorkers(t, threads - 1);
        team.reservedWorkers = reservedWorkers;
        t.task = inner;
        events.noting(t, () -> events.moves.enter(inner));
        events.implicitTaskBegin(inner);
        inner.call(
                stack,
                () -> barriers.drain(t, code, () -> {
                    for (OmpThread worker : reservedWorkers) {
                        worker.reserved = false;
                        pool.giveBack(worker);
                    }
                    events.notes.codeEnded(inner);
                    inner.hasLeftTeam = !team.isSerial();
                    events.implicitTaskEnd(inner);
                    t.task = initial;
                    forks.announceJoin(inner, team.region, shown, flags, null);
                    events.retire(t, inner.slots);
                    events.retire(t, team.region);
                    then.run();
                }));
    }

    /** Sets workers aside for one thread's regions. New ones begin now, whether or not any region comes. */
    private List<OmpThread> reserveWorkers(OmpThread primary, int workers) {
        List<OmpThread> reservedWorkers = new ArrayList<>();
        while (reservedWorkers.size() < workers) {
            OmpThread worker = pool.take();
            worker.reserved = true;
            reservedWorkers.add(worker);
            if (worker.announced) continue;
            events.released(primary, worker.slots.edge);
            events.acquired(worker, worker.slots.edge);
            events.threadBegin(worker, ThreadType.WORKER);
            events.idle(worker, Endpoint.BEGIN);
        }
        return reservedWorkers;
    }
}
