package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.util.List;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/** What a sampling tool's timers cost a busy thread: the mean time of a signal with its 95% confidence interval, and their period. */
public record SignalCost(long calls, double meanNanos, double lowNanos, double highNanos, double periodNanos) {
    private static final String BUSY = """
            #include "ompsim.h"
            #include <stdlib.h>
            int main(int argc, char **argv) {
            #pragma omp parallel num_threads(1)
              work(atof(argv[1]));
            }
            """;

    /** A round is made ten times as long until it has this many signals, or lasts for the longest time. */
    private static final int LEAST_SIGNALS = 200;

    private static final double SHORTEST_NANOS = 1e6;
    private static final double LONGEST_NANOS = 1e12;

    /** Null if the tool's timers send no signal while a program works. */
    static @Nullable SignalCost of(Stopwatch stopwatch, Profile profile, int rounds) throws IOException {
        Program busy = new CReader().parse("overhead-workload.c", BUSY);
        SummaryStatistics means = new SummaryStatistics();
        double nanos = SHORTEST_NANOS;
        long calls = 0;
        for (int round = 0; round < rounds; ) {
            Stopwatch.Time time = stopwatch
                    .time(Simulation.of(busy)
                            .machine(Machine.ideal())
                            .profile(profile)
                            .arguments(List.of("" + nanos)))
                    .signals();
            if (time == null) return null;
            if (round == 0 && time.calls() < LEAST_SIGNALS && nanos < LONGEST_NANOS) {
                nanos *= 10;
                continue;
            }
            round++;
            calls += time.calls();
            if (!Double.isNaN(time.meanNanos())) means.addValue(time.meanNanos());
        }
        if (calls == 0) return null;
        double mean = means.getN() == 0 ? 0 : Math.max(0, means.getMean());
        double margin = Measurement.margin(means);
        return new SignalCost(calls, mean, Math.max(0, mean - margin), mean + margin, nanos * rounds / (double) calls);
    }
}
