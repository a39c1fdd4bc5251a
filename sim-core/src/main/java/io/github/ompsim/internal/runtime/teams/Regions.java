package io.github.ompsim.internal.runtime.teams;

import io.github.ompsim.ModelFailure;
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
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Forms the teams of {@code parallel} and {@code teams}: how large they are, and what their members start with.
 *
 * @param hasExtraRegion whether each team of a league runs in a {@code parallel} region that the program did not ask for, as in LLVM
 * @param keepsTaskInSerialNest whether a region of one in another stays in the taskgroup around it, as in LLVM
 * @param miscountsThreads whether a thread limit goes by {@link Headcounts}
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
        boolean keepsTaskInSerialNest,
        boolean miscountsThreads,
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
        if (op.strict() != null && forced == 0 && size != t.operand(1)) refuse(t, op.strict(), size);
        pool.reserve(size - 1, op.code());
        Team team = new Team(events.slots().within(t.task.slots), size, outer.group, t.task, events::edge);
        int flags = events.filter.parallelFlags(ifFalse);
        team.calledByProgram = (flags & ParallelFlags.INVOKER_PROGRAM) != 0;
        team.ifFalse = events.filter.isIfFalse(flags);
        team.level = outer.level + 1;
        team.activeLevel = outer.activeLevel + (size > 1 ? 1 : 0);
        fill(team, t, op);
        team.heavy().stuckCancellation = null;
        if (keepsTaskInSerialNest && team.isSerial() && team.isLight()) team.members.get(0).group = t.task.group;
        int taken = outer.reservedWorkers == null ? size - 1 : 0;
        Runnable dismiss = Headcounts.enlist(t, workers(team.members.subList(0, taken + 1)));
        outer.group.busyThreads += taken;
        onTeam.accept(team);
        forks.new Fork(team.region, team.closing, flags, op.code(), ImplicitTask::call).open(requested, () -> {
            outer.group.busyThreads -= taken;
            dismiss.run();
        });
    }

    private static List<OmpThread> workers(List<ImplicitTask> members) {
        List<OmpThread> workers = new ArrayList<>();
        for (ImplicitTask member : members.subList(1, members.size())) workers.add(member.thread);
        return workers;
    }

    /** A strict {@code num_threads} that cannot be met acts as an {@code error} directive. */
    private void refuse(OmpThread t, Op.Diagnostic error, int size) {
        String cause = "num_threads(strict: " + t.operand(1) + ") cannot be met by a team of " + size;
        boolean silent = error.message().isEmpty();
        events.error(
                t, error.fatal() ? Severity.FATAL : Severity.WARNING, silent ? cause : error.message(), error.code());
        String text = silent ? cause : cause + ": " + error.message();
        if (error.fatal()) throw new ModelFailure(Positions.of(error.code()), text);
        remarks.warn(Positions.of(error.code()) + ": " + text);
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
        int others = t.team().group.busyThreads - 1;
        int room = miscountsThreads ? Headcounts.room(t) : icvs.threadLimit - others;
        if (icvs.dynamic && !forced) room = Math.min(room, host.cores().orElse(Integer.MAX_VALUE) - others);
        return Math.max(1, Math.min(requested, room));
    }

    /** {@code teams} on the host. */
    public void teams(OmpThread t, Op.Teams op) {
        events.runtimeStarted();
        Task encountering = t.task;
        int requested = Operands.size(t.operand(0), Math.max(1, device.teams), "num_teams", op.code());
        int size = miscountsThreads ? Math.max(1, Math.min(requested, Headcounts.room(t))) : requested;
        pool.reserve(size - 1, op.code());
        Icvs icvs = (hasExtraRegion ? environment.inherited(encountering.icvs, 1) : encountering.icvs).copy();
        int share = Math.max(1, Math.min(encountering.icvs.threads, environment.processors / requested));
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
            team.group.oneOfSeveral = requested > 1;
            members.add(team.add(number == 0 ? t : pool.take(), TaskFlags.INITIAL, icvs, t.member().placement));
        }
        Runnable dismiss = Headcounts.enlist(t, workers(members));
        for (OmpThread initial : workers(members)) initial.countedIn = null;
        int threads = Math.min(Math.min(limit, icvs.threadLimit), environment.icvs.threads);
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
                .open(requested, () -> {
                    dismiss.run();
                    members.get(0).team.group.countedThreads--;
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
        Runnable dismiss = Headcounts.enlist(t, reservedWorkers);
        team.group.busyThreads += threads - 1;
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
                    dismiss.run();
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
