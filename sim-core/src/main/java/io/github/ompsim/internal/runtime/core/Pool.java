package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.hardware.Resources;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.hardware.engine.Hardware;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.settings.Places;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.internal.Timekeeper;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The threads of a runtime. Workers are made when first needed and then reused, the lowest-numbered first. */
public final class Pool {
    final Requests requests;
    public final Hardware hardware;
    final Server libraryLock = new Server();
    public final CpuClocks clocks;

    /** Null on a GPU. */
    public final @Nullable Breakdown breakdown;

    /** Null where every stretch takes its plain time. */
    public final @Nullable Stretches stretches;

    private final Engine engine;
    public final Host host;
    final long spinPicos;
    final Timekeeper[] timekeepers;
    final Ledger ledger;

    /** Since the start of the run. */
    public final Ledger.Figure elapsed;

    private final Places places;
    private final LongSupplier edges;
    private final HeapLimits limits = new HeapLimits();
    private final List<OmpThread> threads = new ArrayList<>();
    private final PriorityQueue<OmpThread> idle = new PriorityQueue<>((a, b) -> Integer.compare(a.number, b.number));
    private final Map<Double, Rates> ratesBySpeed = new HashMap<>();
    private double signalShare;
    private int visible;

    /** The task of every thread that has none. */
    public final Task noTask;

    public Pool(
            Requests requests,
            Engine engine,
            Host host,
            @Nullable Stretches stretches,
            Environment environment,
            Timekeeper[] timekeepers,
            LongSupplier edges,
            @Nullable Ledger reported) {
        ledger = reported == null ? new Ledger() : reported;
        breakdown = reported == null ? null : new Breakdown(engine, ledger, threads);
        elapsed = ledger.gauge(
                () -> threads.stream().mapToLong(OmpThread::time).max().orElse(0));
        this.requests = requests;
        this.engine = engine;
        this.host = host;
        this.stretches = stretches;
        this.timekeepers = timekeepers;
        this.edges = edges;
        places = environment.places;
        spinPicos = environment.spinPicos;
        hardware = new Hardware(engine, host.coreBandwidth(), Resources.bandwidths(host));
        clocks = new CpuClocks(engine, host, threads);
        noTask = new Task.None(new Slots(edges.getAsLong()), environment.icvs);
    }

    public List<OmpThread> threads() {
        return threads;
    }

    /** Refuses a team that would take the run past its limit. */
    public void reserve(long workers, CodePointer code) {
        long needed = threads.size() + workers - idle.size();
        if (needed > Machine.MAX_THREADS) {
            throw new BadInputException(
                    Positions.of(code),
                    "this region needs more than the limit of " + Machine.MAX_THREADS + " simulated threads");
        }
        limits.checkThreads(needed, code);
    }

    /** So many periods like the latest are passed over, in which the workers that had nothing to do go on waiting. */
    public void pass(long periodPicos, long times) {
        for (OmpThread worker : threads) {
            if (worker.idleSince != OmpThread.NEVER && worker.idleSince < engine.now() - periodPicos)
                worker.idleSince -= periodPicos * times;
        }
    }

    /** A blocked thread with nothing to do. */
    public OmpThread take() {
        return idle.isEmpty() ? create(false) : idle.remove();
    }

    public void giveBack(OmpThread worker) {
        worker.idleSince = engine.now();
        if (!worker.reserved) idle.add(worker);
    }

    /** A hidden thread mostly sleeps, so it takes no core from the others. */
    public OmpThread create(boolean hidden) {
        int core = hidden ? 0 : host.core(visible++);
        OmpThread thread = new OmpThread(this, threads.size(), hidden, rates(core), new Slots(edges.getAsLong()));
        thread.processor = core;
        engine.add(thread);
        if (!hidden && host.cores().isPresent()) hardware.place(thread, core);
        threads.add(thread);
        if (hidden) {
            for (Timekeeper each : timekeepers) each.hides(thread.number);
        }
        park(thread);
        return thread;
    }

    /** Gives a thread a new initial task that descends from no other. */
    public ImplicitTask initialTask(OmpThread t, ContentionGroup group, Icvs icvs) {
        Team team = new Team(new Slots(edges.getAsLong()), 1, group, null, edges);
        Places.Placement placement = places.initial();
        ImplicitTask task = team.add(t, TaskFlags.INITIAL, icvs, placement);
        t.task = task;
        if (placement.place() >= 0) bind(t, placement.place(), 0);
        return task;
    }

    public void park(OmpThread thread) {
        thread.sheet.park();
        thread.task = noTask;
        thread.block(() -> park(thread));
    }

    /** Slows the threads that are created from now on, for the time that a tool's signal handler takes. */
    public void loseToSignals(double share) {
        signalShare = share;
    }

    /** Binds a thread to a place. The threads of one place take its processors in turn. */
    public void bind(OmpThread thread, int place, int turn) {
        List<Integer> processors = places.processors(place);
        int core = processors.get(turn % processors.size());
        if (core == thread.processor || thread.hidden) return;
        thread.processor = core;
        thread.context.rates(rates(core));
        if (host.cores().isPresent()) hardware.place(thread, core);
    }

    private Rates rates(int core) {
        return ratesBySpeed.computeIfAbsent(
                host.speed(core) * (1 - signalShare), speed -> new Rates(speed, host.flops() * speed));
    }
}
