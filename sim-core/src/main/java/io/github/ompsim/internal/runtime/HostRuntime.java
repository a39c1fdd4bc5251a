package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Result;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.hardware.FirstTouch;
import io.github.ompsim.internal.hardware.MemorySystem;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.passes.focus.Focus;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Phase;
import io.github.ompsim.internal.runtime.core.SerialLines;
import io.github.ompsim.internal.runtime.core.Stretches;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.offload.CopyRoutines;
import io.github.ompsim.internal.runtime.offload.DeviceLoader;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.internal.runtime.offload.HiddenHelpers;
import io.github.ompsim.internal.runtime.offload.Kernel;
import io.github.ompsim.internal.runtime.offload.MapAudit;
import io.github.ompsim.internal.runtime.offload.MapPolicy;
import io.github.ompsim.internal.runtime.offload.MemoryRoutines;
import io.github.ompsim.internal.runtime.offload.Offloader;
import io.github.ompsim.internal.runtime.offload.SharedPages;
import io.github.ompsim.internal.runtime.offload.Streams;
import io.github.ompsim.internal.runtime.offload.TargetEvents;
import io.github.ompsim.internal.runtime.offload.Targets;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.internal.runtime.world.NativeLinks;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.internal.ToolMisuse;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The host's runtime, which runs the program from its start to its end. */
public final class HostRuntime extends OmpRuntime {
    private final Devices devices;
    private final DeviceLoader loader;
    private final Streams streams;
    private final HiddenHelpers helpers;
    private final MemoryRoutines memory;
    private final CopyRoutines copies;
    private final Targets targets;

    /** Null if every event is needed, or none repeats. */
    private final @Nullable TimeSteps steps;

    private final MapAudit audit;
    private final @Nullable Focusing focusing;
    private final Timers timers;

    private final boolean initializesDevicesFirst;
    private final boolean workersLast;
    private final boolean endsWorkersEarly;
    private final boolean endsDevicesEarly;
    private @Nullable Setup onGpu;
    private @Nullable ImplicitTask initial;
    private boolean exitedInRegion;
    private int exitStatus;

    public HostRuntime(Setup setup, @Nullable Focus focus, List<String> timedParts) {
        this(
                setup,
                new Devices(
                        setup.environment, setup.analyses.unit.requiresUnifiedMemory(), setup.instance, setup.losses),
                focus,
                timedParts);
    }

    private HostRuntime(Setup setup, Devices devices, @Nullable Focus focus, List<String> timedParts) {
        this(setup, devices, sharedPages(setup, devices), focus, timedParts);
    }

    private HostRuntime(
            Setup setup,
            Devices devices,
            @Nullable SharedPages shared,
            @Nullable Focus focus,
            List<String> timedParts) {
        super(setup, devices, setup.machine.host(), stretches(setup, shared), Instance.HOST, "");
        devices.shareMemory(pool.hardware, setup.machine.host());
        this.devices = devices;
        Profile profile = setup.settings.profile;
        TargetEvents targetEvents = new TargetEvents(setup.tools, events, profile, devices);
        loader = new DeviceLoader(
                devices,
                events,
                targetEvents,
                setup.tools,
                profile.has(Quirk.NO_LOAD_WITHOUT_CODE) ? setup.analyses::hasDeviceCode : () -> true);
        streams = new Streams(engine);
        helpers = new HiddenHelpers(pool, events, scheduler, forks, setup.environment.icvs, profile);
        memory = new MemoryRoutines(devices, loader, targetEvents, setup.instance);
        audit = new MapAudit(setup.analyses::writes, setup.settings.skippedCopies, setup.ledger);
        MapPolicy policy = new MapPolicy(
                setup.analyses.unit.requiresUnifiedMemory(),
                profile.has(Quirk.MAP_ORDER_FIRST_USE),
                profile.has(Quirk.FIRSTPRIVATE_PACKED));
        Offloader offloader =
                new Offloader(loader, targetEvents, streams, shared, audit, deviceIcvs, this::kernel, policy);
        targets = new Targets(
                devices, offloader, helpers, audit, tasking, scheduler, barriers, events, setup.losses, profile);
        copies = new CopyRoutines(
                memory, targets, streams, setup.instance, profile.has(Quirk.COPY_THROUGH_HOST), profile.isOpenMp6());
        Settings settings = setup.settings;
        boolean regular = settings.tools.isEmpty()
                && settings.observers.isEmpty()
                && settings.shuffle.isEmpty()
                && setup.machine.host().noise() == 0;
        steps = regular
                ? new TimeSteps(setup.ledger, new SteadyState(setup.ledger, pool, devices, audit, worksharing))
                : null;
        if (pool.stretches != null) setup.ledger.beforeReading(pool.stretches::report);
        focusing = focus == null ? null : new Focusing(focus, setup.ledger, this::reportLosses);
        timers = new Timers(timedParts);
        workersLast = profile.has(Quirk.LATE_WORKER_END);
        endsWorkersEarly = !profile.has(Quirk.NO_OVERDUE_EVENTS);
        endsDevicesEarly = !profile.has(Quirk.FINALIZE_SKIPS_DEVICES);
        initializesDevicesFirst = profile.has(Quirk.EAGER_DEVICE_INITIALIZE);
    }

    /** Null unless some pages can cost time to reach. */
    private static @Nullable SharedPages sharedPages(Setup setup, Devices devices) {
        boolean priced =
                setup.environment.gpus.stream().anyMatch(gpu -> gpu.migrationBandwidth() + gpu.accessBandwidth() > 0);
        if (!priced || setup.machine.unifiedMemory() || !setup.analyses.unit.requiresUnifiedMemory()) return null;
        SharedPages pages =
                new SharedPages(setup.analyses.accesses(), setup.instance, setup.losses, setup.tools, devices.count());
        setup.instance.watchAccesses(pages);
        return pages;
    }

    private static @Nullable Stretches stretches(Setup setup, @Nullable SharedPages shared) {
        Host host = setup.machine.host();
        if (host.numa().domains() == 1 && host.memory().isEmpty())
            return Stretches.of(host, setup.settings.seed, null, null, shared);
        FirstTouch pages = new FirstTouch(setup.analyses::accesses, setup.instance.sites(), host.numa());
        setup.instance.watchTraffic(pages);
        MemorySystem memory = host.memory().isEmpty()
                ? null
                : new MemorySystem(host, setup.prices, setup.analyses::accesses, pages, setup.losses::add);
        if (memory != null) memory.pad(setup.settings.paddedArray);
        return Stretches.of(host, setup.settings.seed, pages, memory, shared);
    }

    /** Runs the program. The result is {@code estimated} if some of its time comes from costs counted in the source. */
    public Result run(List<CodePointer> codePointers, boolean estimated) {
        pool.loseToSignals(setup.settings.signalShare);
        OmpThread t = pool.create(false);
        Ledger.Figure serial = setup.ledger.gauge(() -> setup.losses.serial(t));
        setup.losses.started(t, new SerialLines(setup.instance.sites(), setup.machine.host()));
        NativeLinks natives = new NativeLinks(setup.settings, setup.tools, engine, pool, setup.instance, codePointers);
        setup.tools.start(t, new Introspector(codePointers, this), this::announceEndEarly);
        events.threadBegin(t, ThreadType.INITIAL);
        ImplicitTask task = pool.initialTask(t, ContentionGroup.alone(), setup.environment.icvs);
        initial = task;
        events.implicitTaskBegin(task);
        if (initializesDevicesFirst && setup.analyses.usesDevices()) loader.initializeAll(t);
        task.call(setup.instance.main(), () -> exit(t, 0));
        run(t);
        if (exitedInRegion) {
            setup.remarks.warn(
                    "the program exits inside a construct, so its events stop there and no tool is finalised");
        } else {
            setup.tools.finish(t, () -> announceEnd(task, true, true));
        }
        natives.unload(t);
        setup.schedules.warnIfUnused();
        if (pool.stretches != null) pool.stretches.report();
        reportLosses();
        t.breakdown().flush();
        Supplier<Result> totals = () -> Totals.of(
                setup,
                pool,
                serial,
                worksharing.loopTimes(),
                devices,
                exitStatus,
                estimated,
                Optional.ofNullable(focusing).map(Focusing::name),
                timers.nanos());
        if (focusing != null) focusing.finish(totals, setup.remarks);
        audit.report(setup.losses, setup.remarks);
        return totals.get();
    }

    /** These losses otherwise wait for the next construct. */
    private void reportLosses() {
        setup.losses.reportSerial(requireNonNull(initial).thread);
        devices.report();
    }

    private Function<Kernel.Launch, Kernel> kernel() {
        IntFunction<long[]> announced = setup.prices.announced();
        return launch -> {
            if (onGpu == null) onGpu = setup.onGpu();
            return new KernelRun(onGpu, devices, launch, announced).run();
        };
    }

    @Override
    public long query(Task task, Routine routine, long first, long second) {
        if (routine.startsRuntime()) events.runtimeStarted();
        return inquire(task, routine, first, second);
    }

    /** An observer's question must not start the runtime. */
    long inquire(Task task, Routine routine, long first, long second) {
        return switch (routine) {
            case GET_NUM_PROCS -> setup.environment.processors;
            case GET_DEVICE_NUM -> devices.count();
            case IS_INITIAL_DEVICE -> 1;
            case TIME_STEP -> steps == null ? 1 : steps.begin(task, first, second);
            case TIMER -> timers.read(task.member().thread, (int) first, second != 0);
            default -> routines.query(task, routine, first, second);
        };
    }

    @Override
    void formed(Team team) {
        setup.losses.teamStarted(team.size);
        if (team.size > 1 && setup.machine.host().memory().isPresent()) setup.prices.formed(team.layout());
        if (team.size > 1) team.phase = new Phase(setup.losses, setup.machine.host(), team.members);
    }

    @Override
    boolean awaitsDevices() {
        return streams.isWorking();
    }

    @Override
    boolean showsEachChunk(Cursor cursor) {
        return cursor.hasContended() || setup.settings.shuffle.isPresent();
    }

    @Override
    void teams(OmpThread t, Op.Teams op) {
        regions.teams(t, op);
    }

    @Override
    void target(OmpThread t, Op.Target op) {
        targets.construct(t, op);
    }

    @Override
    void focus(OmpThread t, Op.Focus op) {
        requireNonNull(focusing).cross(t, op);
    }

    @Override
    void done(OmpThread t) {
        if (focusing != null) focusing.done(t);
        super.done(t);
    }

    @Override
    void memoryRoutine(OmpThread t, Op.Call op) {
        if (op.routine().copies()) copies.call(t, op);
        else memory.call(t, op);
    }

    @Override
    long clock(OmpThread t) {
        return t.clock();
    }

    @Override
    long libraryClock(OmpThread t) {
        return pool.clocks.read(t, t.operand(0));
    }

    @Override
    void exit(OmpThread t, Op.Exit op) {
        exit(t, (int) t.operand(0));
    }

    private void exit(OmpThread t, int status) {
        exitStatus = status;
        exitedInRegion = t.task != initial || t.task.isInConstruct();
        if (exitedInRegion) halt();
        else finish(t);
    }

    /** For a tool that calls {@code ompt_finalize_tool}. */
    private void announceEndEarly() {
        if (initial == null) return;
        if (setup.tools.caller().task != initial)
            throw new ToolMisuse("ompt_finalize_tool may only be called outside every region and task");
        announceEnd(initial, endsWorkersEarly, endsDevicesEarly);
        initial.thread.task = initial;
    }

    /** The last events. They change nothing but the initial thread's task, so that a run can go on after them. */
    private void announceEnd(ImplicitTask initial, boolean withWorkers, boolean withDevices) {
        OmpThread t = initial.thread;
        if (withDevices) loader.finalizeAll(t);
        setup.tools.shuttingDown(t);
        events.notes.shuttingDown(initial);
        events.released(t, initial.slots.edge + Task.FINISHED);
        helpers.announceEnd(initial.slots.edge + Task.FINISHED);
        if (withWorkers && !workersLast) endWorkers(initial);
        events.implicitTaskEnd(initial);
        t.task = pool.noTask;
        events.threadEnd(t);
        if (withWorkers && workersLast) endWorkers(initial);
    }

    private void endWorkers(ImplicitTask initial) {
        long edges = initial.slots.edge;
        for (OmpThread worker : pool.threads()) {
            if (worker.number == 0 || worker.hidden) continue;
            events.acquired(worker, edges + Task.FINISHED);
            forks.announceWaking(worker);
            events.threadEnd(worker);
            events.released(worker, edges + Task.STARTED);
        }
        events.acquired(initial.thread, edges + Task.STARTED);
    }
}
