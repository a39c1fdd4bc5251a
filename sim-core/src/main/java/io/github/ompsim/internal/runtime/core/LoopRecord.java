package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Result;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.internal.Coverage;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What is kept of one source loop over all its runs: its times, and what its schedule has learnt. */
public final class LoopRecord {
    public final CodePointer code;
    private final Map<Class<?>, Object> scheduleState = new HashMap<>();
    private final Set<String> schedules = new LinkedHashSet<>();

    /** Runs overlap in nested teams and after {@code nowait}, and that time counts once. */
    private final Coverage running = new Coverage();

    private int threads;
    private final Figure runs;
    private final Figure chunks;
    private final Figure iterations;
    private final Figure time;
    private final Figure busy;
    private final Figure overhead;
    private final Figure maxBusy;
    private final Figure meanBusy;
    private final Figure bytes;
    private final Figure flops;

    public LoopRecord(CodePointer code, Ledger ledger) {
        this.code = code;
        runs = ledger.sum();
        chunks = ledger.sum();
        iterations = ledger.sum();
        time = ledger.sum();
        busy = ledger.sum();
        overhead = ledger.sum();
        maxBusy = ledger.sum();
        meanBusy = ledger.sum();
        bytes = ledger.sum();
        flops = ledger.sum();
    }

    public <T> T state(Class<T> type, Supplier<T> initial) {
        return type.cast(scheduleState.computeIfAbsent(type, key -> initial.get()));
    }

    /** Whether its schedule keeps something from one run for the next. */
    public boolean learns() {
        return !scheduleState.isEmpty();
    }

    public Execution begin(long now, ScheduleClause schedule, int teamSize, long count) {
        if (schedules.size() < 3) schedules.add(schedule.toString());
        threads = Math.max(threads, teamSize);
        runs.add(1);
        iterations.add(count);
        return new Execution(now, teamSize);
    }

    public Result.LoopTime result(Host host) {
        double max = maxBusy.value().doubleValue();
        double imbalance = max == 0 ? 0 : Math.max(0, (max - meanBusy.picos()) / max);
        return new Summary.LoopRow(
                Positions.of(code),
                String.join(" / ", schedules),
                threads,
                runs.count("runs"),
                iterations.value(),
                chunks.count("chunks"),
                Figures.nanos(time),
                Figures.nanos(busy),
                Figures.nanos(overhead),
                imbalance,
                Summary.capped(bytes.value()),
                Summary.capped(flops.value()),
                limits(host));
    }

    /** A core's best is a vector of doubles, with a multiply-add in each lane if it has those. */
    private Result.Limits limits(Host host) {
        int cores = Math.min(threads, host.cores().orElse(threads));
        double speed = IntStream.range(0, cores)
                .mapToDouble(index -> host.speed(host.core(index)))
                .sum();
        int lanes = Math.max(1, host.vectorBytes() / Double.BYTES);
        return new Result.Limits(
                Math.min(host.bandwidth(), cores * host.coreBandwidth()),
                speed * host.flops() * lanes * (lanes >= 4 ? 2 : 1));
    }

    /** One execution of the loop. It adds to the record as each thread leaves, since in a cancelled region some never come. */
    final class Execution {
        private final int teamSize;
        private long end;
        private long longest;
        private double total;
        private double counted;

        private Execution(long start, int teamSize) {
            end = start;
            this.teamSize = teamSize;
        }

        void count(long threadBytes, long threadFlops) {
            bytes.add(threadBytes);
            flops.add(threadFlops);
        }

        void leave(long now, long threadChunks, long threadBusy, long threadOverhead) {
            chunks.add(threadChunks);
            busy.add(threadBusy);
            overhead.add(threadOverhead);

            total += (double) threadBusy;
            double mean = Math.rint(total / teamSize);
            meanBusy.addPicos(mean - counted);
            counted = mean;
            maxBusy.add(Math.max(0, threadBusy - longest));
            longest = Math.max(longest, threadBusy);
            time.add(running.add(end, now));
            end = now;
        }
    }
}
