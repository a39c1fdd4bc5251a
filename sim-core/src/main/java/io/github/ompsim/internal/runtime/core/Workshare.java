package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.schedule.Dispatcher;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the threads of a team share in one run of a worksharing construct. A team's runs form a chain. */
public final class Workshare {
    public final Op.@Nullable WorkBegin op;
    public final long first;
    public final long count;
    public final Dispatcher dispatcher;
    public final WorkType type;

    /** Null unless it is a loop. */
    public @Nullable LoopSchedule schedule;

    /** Null unless it is a worksharing loop. */
    public LoopRecord.@Nullable Execution execution;

    public @Nullable Workshare next;

    /** Its place in the chain. */
    public long number;

    public boolean cancelled;

    /** Unique in a run, or 0 until the memory system needs it. */
    long serial;

    /** Null only in the head of a chain. */
    public @Nullable DispatchPrices prices;

    Sampling.@Nullable Sample sample;

    private @Nullable Ordering ordering;

    public Workshare(Op.@Nullable WorkBegin op, long first, long count, Dispatcher dispatcher, WorkType type) {
        this.op = op;
        this.first = first;
        this.count = count;
        this.dispatcher = dispatcher;
        this.type = type;
    }

    /** Whether it is a loop whose chunks the compiler's code works out. */
    public boolean isCompiled() {
        return schedule != null && schedule.compiled();
    }

    /** Whether it is a loop whose chunks come from the runtime. */
    public boolean isHandedOut() {
        return schedule != null && !schedule.compiled();
    }

    /** The head of a chain, which stands for no construct. */
    public static Workshare start() {
        return new Workshare(null, 0, 0, (thread, chunk) -> false, WorkType.LOOP);
    }

    public Ordering ordering(LongSupplier edges) {
        if (ordering == null) ordering = new Ordering(first, edges.getAsLong());
        return ordering;
    }
}
