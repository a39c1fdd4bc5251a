package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.internal.exec.library.Clocks;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.machine.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The processor time of threads and of the process. A thread uses it unless it is blocked or in a call of {@code sleep}.
 * If more threads run than there are cores, each has an equal part.
 */
public final class CpuClocks {

    private final Engine engine;
    private final List<OmpThread> threads;
    private final int cores;
    private final Map<OmpThread, Double> shown = new HashMap<>();
    private int running;
    private long since;

    /** The processor time, up to {@link #since}, of a thread that never blocked. */
    private double served;

    CpuClocks(Engine engine, Host host, List<OmpThread> threads) {
        this.engine = engine;
        this.threads = threads;
        cores = host.cores().orElse(Integer.MAX_VALUE);
    }

    void start(OmpThread t) {
        t.cpuBalance -= served();
        running++;
    }

    void stop(OmpThread t) {
        t.cpuBalance += served();
        running--;
    }

    /** Reads one of the C library's clocks, in nanoseconds. */
    public long read(OmpThread t, long clock) {

        if (clock == Clocks.THREAD) return (long) (used(t) / 1000);
        if (clock != Clocks.PROCESS) return t.clock() / 1000;
        double sum = 0;
        for (OmpThread thread : threads) sum += used(thread);
        return (long) (sum / 1000);
    }

    long picos(OmpThread t) {
        return Math.round(t.cpuBalance + (t.isBlocked() ? 0 : served())) - t.context.slept();
    }

    /** A whole sleep is subtracted when it starts, so the maximum keeps the clock from running backwards. */
    private double used(OmpThread t) {
        double used = (double) picos(t) + t.times.processor().extra().doubleValue();
        return shown.merge(t, Math.max(0, used), Math::max);
    }

    private double served() {
        double passed = (double) (engine.now() - since);
        served += running > cores ? passed * cores / running : passed;
        since = engine.now();
        return served;
    }
}
