package io.github.ompsim.internal.runtime;

import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Gains;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.loops.Worksharing;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.internal.runtime.offload.MapAudit;

/** What time steps may change on the host beside the figures of the result. */
final class SteadyState {
    /** A statement that runs once in a step is priced for 64 steps, so its cold misses last that long. */
    static final int SLOW_SETTLING = 140;

    private final Ledger ledger;
    private final Pool pool;
    private final MapAudit audit;
    private final Worksharing worksharing;
    private final Ledger.Figure references;

    SteadyState(Ledger ledger, Pool pool, Devices devices, MapAudit audit, Worksharing worksharing) {
        this.ledger = ledger;
        this.pool = pool;
        this.audit = audit;
        this.worksharing = worksharing;
        references = ledger.gauge(devices::references);
    }

    /** It changes from step to step while a statement's price is carried over. */
    long mark() {
        return pool.stretches == null ? 0 : pool.stretches.openRuns();
    }

    /** Passes over so many periods, if it can. */
    boolean pass(Gains period, long times) {
        if (period.of(references).signum() != 0 || worksharing.hasLearningSchedule() || !audit.mayRepeat(period, times))
            return false;
        audit.repeat(period, times);
        pool.pass(period.of(pool.elapsed).longValueExact(), times);
        ledger.repeat(period, times);
        return true;
    }
}
