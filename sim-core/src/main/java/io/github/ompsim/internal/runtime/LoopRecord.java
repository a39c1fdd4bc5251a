package io.github.ompsim.internal.runtime;

import io.github.ompsim.Result;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.schedule.internal.ScheduleClause;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What is kept of one source loop over all its runs: its times, and what its schedule has learnt. */
final class LoopRecord {
    final CodePointer code;
    private final Map<Class<?>, Object> learnt = new HashMap<>();
    private final Set<String> schedules = new LinkedHashSet<>();
    private int threads;
    private long runs;
    private long iterations;
    private long chunks;
    private long time;
    private long busy;
    private long overhead;
    private double meanBusy;
    private long maxBusy;

    LoopRecord(CodePointer code) {
        this.code = code;
    }

    <T> T state(Class<T> type, Supplier<T> initial) {
        return type.cast(learnt.computeIfAbsent(type, key -> initial.get()));
    }

    Lap begin(long now, ScheduleClause schedule, int teamSize, long count) {
        if (schedules.size() < 3) schedules.add(schedule.toString());
        threads = Math.max(threads, teamSize);
        runs++;
        iterations += count;
        return new Lap(now, teamSize);
    }

    Result.LoopTime result() {
        double imbalance = maxBusy == 0 ? 0 : Math.max(0, ((double) maxBusy - meanBusy) / (double) maxBusy);
        return new Summary.LoopRow(
                Run.position(code),
                String.join(" / ", schedules),
                threads,
                runs,
                iterations,
                chunks,
                Run.nanos(time),
                Run.nanos(busy),
                Run.nanos(overhead),
                imbalance);
    }

    /** One run. It adds to the record as each thread leaves, since in a cancelled region some never come. */
    final class Lap {
        private final int teamSize;
        private long end;
        private long longest;
        private long total;

        private Lap(long start, int teamSize) {
            end = start;
            this.teamSize = teamSize;
        }

        void leave(long now, long threadChunks, long threadBusy, long threadOverhead) {
            chunks += threadChunks;
            busy += threadBusy;
            overhead += threadOverhead;
            meanBusy = meanBusy - (double) total / teamSize + (double) (total + threadBusy) / teamSize;
            total += threadBusy;
            maxBusy += Math.max(0, threadBusy - longest);
            longest = Math.max(longest, threadBusy);
            time += now - end;
            end = now;
        }
    }
}
