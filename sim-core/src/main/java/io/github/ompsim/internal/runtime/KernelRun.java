package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.device.Warps;
import io.github.ompsim.device.internal.Throughput;
import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.hardware.warps.PricedKernel;
import io.github.ompsim.internal.hardware.warps.Tally;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.internal.runtime.offload.Kernel;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.schedule.internal.StaticDispatcher;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@code target} region's code, and keeps how long each team took. Teams share nothing but memory, so they run
 * one after another on one unit of the GPU; the device then lays their times out in waves.
 */
final class KernelRun {
    /** The clock of a unit adds up all the teams' times, so after ten hours a new one takes over. */
    private static final long UNIT_PICOS = 1L << 55;

    private final Setup setup;
    private final Devices devices;
    private final Kernel.Launch launch;
    private final Gpu gpu;
    private final @Nullable Warps warps;
    private final KernelCounts counts;
    private final Icvs icvs = new Icvs();
    private final NavigableMap<Long, Long> picosByTeam = new TreeMap<>();
    private int teams = 1;
    private int largestTeam = 1;
    private long teamStart;
    private @Nullable Workshare distribute;
    private boolean uniform;
    private boolean teamNumberRead;
    private boolean onlyLoop;

    /** The time of the chunks that the running team has passed over. */
    private long skippedPicos;

    KernelRun(Setup setup, Devices devices, Kernel.Launch launch, IntFunction<long[]> announced) {
        this.setup = setup;
        this.devices = devices;
        this.launch = launch;
        gpu = setup.environment.gpus.get(launch.device());
        warps = gpu.warps().orElse(null);
        counts = new KernelCounts(gpu, announced);
        icvs.schedule = new ScheduleClause(ScheduleClause.Modifier.NONE, setup.settings.schedules.get("static"), 0);
        icvs.maxActiveLevels = 1;
        icvs.defaultDevice = launch.device();
        limitThreads(launch.threadLimit());
    }

    private void limitThreads(int limit) {
        icvs.threads = limit > 0 ? limit : gpu.threads();
        icvs.threadLimit = limit > 0 ? limit : Machine.MAX_THREADS;
    }

    Kernel run() {
        long picos = new GpuRuntime().runTeam(launch.region().start(Closure.SAME), ContentionGroup.alone());
        launch.region().discard();
        picosByTeam.putIfAbsent(0L, picos);
        counts.endTeams(1);
        if (largestTeam == 1) noteCompilers();
        Tally tally = counts.kernel;
        PricedKernel priced = warps == null || tally.teams() == 0
                ? null
                : new PricedKernel(gpu, tally, largestTeam, counts::sizes, launch.extents());
        return new Kernel(launch.code(), gpu, teams, largestTeam, picosByTeam, tally, priced);
    }

    private void noteCompilers() {
        Set<Directive> written = setup.analyses.inKernel(Positions.of(launch.code()));
        String start = Positions.line(launch.code())
                + (teams == 1 ? " runs on one thread" : " has one thread in each team") + ", as clang builds ";
        if (written.contains(Directive.LOOP))
            setup.remarks.assume(start + "this 'loop'; NVIDIA's compiler would spread it over the whole GPU");
        else if (written.contains(Directive.SIMD))
            setup.remarks.assume(start + "'simd'; GCC's and Cray's compilers would give its iterations to threads");
    }

    /** How many teams from this one on take as long, because each only runs the same number of equal iterations. */
    private int alike(int team) {
        Workshare loop = distribute;
        if (loop == null || !onlyLoop || teamNumberRead || !(loop.dispatcher instanceof StaticDispatcher shares))
            return 1;
        long chunks = shares.chunks(team);
        if (chunks > 0 && !uniform) return 1;
        int last = team;
        for (int step = Integer.highestOneBit(teams); step > 0; step /= 2) {
            int other = last + step;
            if (step >= teams - last
                    || shares.chunks(other) != chunks
                    || shares.iterations(other) != shares.iterations(team)) continue;
            // The team with the last iteration stores the lastprivate variables.
            if (chunks == 0 || shares.start(other, chunks - 1) + shares.size(other, chunks - 1) < loop.count)
                last = other;
        }
        return last - team + 1;
    }

    /** One team's share of the GPU's arithmetic and bandwidth. */
    private Host share() {
        return Host.builder()
                .flops(Throughput.threadFlops(gpu, teams, 1))
                .bandwidth(Throughput.teamBandwidth(gpu, teams, Integer.MAX_VALUE))
                .coreBandwidth(gpu.threadBandwidth())
                // Taking a lock and giving it back each go to the device's memory.
                .overheadPicos(Overhead.LOCK, warps == null ? 0 : 2 * warps.latencyPicos())
                .build();
    }

    /** The runtime of the unit. */
    private final class GpuRuntime extends OmpRuntime {
        GpuRuntime() {
            super(
                    KernelRun.this.setup,
                    devices,
                    share(),
                    null,
                    launch.device(),
                    " (in one team on device " + launch.device() + ")");
        }

        /** Runs code as the initial task of a team, and returns how long it took. */
        long runTeam(CallStack code, ContentionGroup group) {
            OmpThread t = pool.threads().isEmpty()
                    ? pool.create(false)
                    : pool.threads().get(0);
            long start = engine.now();
            skippedPicos = 0;
            pool.initialTask(t, group, icvs).call(code, () -> finish(t));
            run(t);
            code.discard();
            return Math.addExact(engine.now() - start, skippedPicos);
        }

        @Override
        void teams(OmpThread t, Op.Teams op) {
            teams = Operands.size(
                    t.operand(0), launch.teams() > 0 ? launch.teams() : gpu.teams(), "num_teams", op.code());
            if (t.operand(1) != Op.ABSENT) limitThreads(Operands.size(t.operand(1), 0, "thread_limit", op.code()));
            Closure region = t.task.stack().region();
            GpuRuntime unit = new GpuRuntime();
            Workshare start = Workshare.start();
            onlyLoop = op.onlyLoop();
            for (int team = 0, alike; team < teams; team += alike) {
                if (unit.engine.now() > UNIT_PICOS) unit = new GpuRuntime();
                teamStart = unit.engine.now();
                long picos = unit.runTeam(region.start(team), new ContentionGroup(team, teams, start));
                if (team == 0 || picosByTeam.lastEntry().getValue() != picos) picosByTeam.put((long) team, picos);
                alike = alike(team);
                counts.endTeams(alike);
            }
            skippedPicos = 0;
            region.discard();
            t.proceed();
        }

        @Override
        void beginWork(OmpThread t, Op.WorkBegin op) {
            Cursor cursor = worksharing.begin(t, op, warps == null ? t.operand(2) : chunk(t, op));
            setup.sampling.begin(cursor, Positions.of(launch.code()), warps == null ? 32 : warps.size());
            if (op.work() == Op.Work.DISTRIBUTE) distribute = t.team().group.lastDistribute;
            if (distribute != null && requireNonNull(distribute.op).code().equals(op.code()))
                uniform |= setup.executable.isAlike(op.next());
            t.proceed();
        }

        /** Blocks take fewer steps to run than the cyclic schedules of a real kernel, and make the same warps. */
        private long chunk(OmpThread t, Op.WorkBegin op) {
            long written = t.operand(2);
            if (op.work() == Op.Work.DISTRIBUTE
                    && op.composite()
                    && op.schedule().isEmpty()) {
                counts.dealt = true;
                return icvs.threads * (Math.max(0, t.operand(1) - 1) / ((long) icvs.threads * teams) + 1);
            }
            boolean cyclic =
                    op.work() == Op.Work.FOR && written == 1 && op.schedule().equals(List.of("static"));
            return cyclic && counts.dealt && !op.ordered() && !op.doacross() && !setup.analyses.asksThreadNumber()
                    ? Op.ABSENT
                    : written;
        }

        /** A team's first chunk of equal iterations stands for all but its last. */
        @Override
        void next(Cursor cursor) {
            if (cursor.work == distribute
                    && cursor.chunks == 1
                    && onlyLoop
                    && uniform
                    && cursor.work.dispatcher instanceof StaticDispatcher shares
                    && shares.chunks(cursor.index) > 2) {
                cursor.chunks = shares.chunks(cursor.index) - 1;
                cursor.isOrderedOrMerging = true;
                skippedPicos = Math.multiplyExact(engine.now() - teamStart, cursor.chunks - 1);
                counts.flush();
                counts.team.repeat((double) cursor.chunks);
            }
            super.next(cursor);
        }

        /** A team combines its values in one pass for each warp's worth, and then adds each to the league's. */
        @Override
        void reduce(OmpThread t, Op.Reduce op) {
            double elements = t.task.stack().operands() == 0 ? 1 : (double) t.operand(0);
            if (warps != null && op.league()) counts.team.reduced += elements;
            else if (warps != null && t.member().index == 0 && t.team().size > 1)
                counts.team.forks += Math.ceil(elements / warps.size());
            super.reduce(t, op);
        }

        @Override
        public Context context(Rates rates, OmpThread thread) {
            Context context = super.context(rates, thread);
            context.counter = counts.of(thread);
            return context;
        }

        @Override
        void formed(Team team) {
            // The threads of a composite construct are there from the launch on.
            Cursor around = requireNonNull(team.encountering).cursor;
            if (team.size > 1 && (around == null || !around.op.composite())) counts.team.forks++;
            largestTeam = Math.max(largestTeam, team.size);
            Rates rates = new Rates(1, Throughput.threadFlops(gpu, teams, team.size));
            for (ImplicitTask member : team.members) member.thread.context.rates(rates);
        }

        @Override
        public long query(Task task, Routine routine, long first, long second) {
            teamNumberRead |= routine == Routine.GET_TEAM_NUM;
            return switch (routine) {
                case GET_NUM_PROCS -> setup.environment.processors(launch.device());
                case GET_DEVICE_NUM -> launch.device();
                case IS_INITIAL_DEVICE -> 0;
                case TIME_STEP, TIMER -> 1;
                default -> routines.query(task, routine, first, second);
            };
        }

        /** An earlier kernel, with a runtime of its own, may have initialised the lock. */
        @Override
        void lock(OmpThread t, Op.Call op) {
            mutexes.adopt(t, op);
            super.lock(t, op);
        }

        /** As if the team had started with the kernel. */
        @Override
        long clock(OmpThread t) {
            return launch.submitted() + gpu.launchPicos() + t.time() - teamStart;
        }

        @Override
        long libraryClock(OmpThread t) {
            return clock(t) / 1000;
        }

        @Override
        boolean awaitsDevices() {
            return false;
        }

        @Override
        boolean showsEachChunk(Cursor cursor) {
            return false;
        }

        @Override
        void target(OmpThread t, Op.Target op) {
            throw new BadInputException(Positions.of(op.code()), "a device construct inside a kernel is not supported");
        }

        @Override
        void focus(OmpThread t, Op.Focus op) {
            throw new BadInputException(
                    Positions.of(op.code()),
                    "the focus runs in a kernel, which is timed as a whole\nhelp: focus on its target construct");
        }

        @Override
        void memoryRoutine(OmpThread t, Op.Call op) {
            throw new BadInputException(Positions.of(op.code()), op.routine() + " inside a kernel is not supported");
        }

        @Override
        void exit(OmpThread t, Op.Exit op) {
            throw new ModelFailure(Positions.of(op.code()), "a kernel calls exit");
        }
    }
}
