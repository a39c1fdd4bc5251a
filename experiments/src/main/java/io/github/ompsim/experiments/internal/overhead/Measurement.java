package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.BadInputException;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.experiments.internal.Estimate;
import io.github.ompsim.internal.Format;
import io.github.ompsim.internal.machine.CostFile;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.system.internal.Resources;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * What a tool's callbacks cost on this computer.
 *
 * @param rounds how many instances of the tool were timed
 * @param costs for each kind that the tool got, by number
 * @param signals null unless the tool samples
 */
public record Measurement(
        String tool,
        String runtime,
        int rounds,
        List<Cost> costs,
        @Nullable SignalCost signals) {
    public static final int DEFAULT_ROUNDS = 10;
    public static final int MAX_ROUNDS = 10_000;

    private static final int WARM_UPS = 4;

    /** A round repeats the workload until one of these is reached. */
    private static final double MOST_REPEATS = 300;

    private static final double MOST_CALLS = 15_000;
    private static final double MOST_NANOS = 100e6;

    /**
     * One kind's mean time over the rounds, with its 95% confidence interval. None is below 0.
     *
     * @param calls in all the rounds
     * @param highNanos infinite if fewer than two rounds timed it
     */
    public record Cost(Callback<?> callback, long calls, double meanNanos, double lowNanos, double highNanos) {
        public long picos() {
            return Math.round(meanNanos * 1000);
        }
    }

    /**
     * Runs the tool on a workload that has every construct, which is made longer while the tool warms up.
     *
     * @throws BadInputException if the tool declines to start or gets no callback
     */
    public static Measurement of(String tool, Stopwatch stopwatch, Profile profile, int rounds) throws IOException {
        if (rounds < 2 || rounds > MAX_ROUNDS)
            throw new BadInputException(
                    "a confidence interval needs from 2 to " + MAX_ROUNDS + " rounds, not " + rounds);
        Program workload = workload();
        Map<Callback<?>, SummaryStatistics> means = new HashMap<>();
        Map<Callback<?>, Long> calls = new HashMap<>();
        long repeats = 1;
        boolean hasTimers = false;
        for (int round = -WARM_UPS; round < rounds; round++) {
            Stopwatch.Round timed = stopwatch.time(Simulation.of(workload)
                    .machine(Machine.ideal())
                    .profile(profile)
                    .env("OMP_CANCELLATION", "true")
                    .arguments(List.of(Long.toString(repeats))));
            hasTimers |= timed.signals() != null;
            if (timed.times().isEmpty() && hasTimers) break;
            if (timed.times().isEmpty()) throw unmeasurable(tool, profile, timed.warnings());
            if (round < 0) {
                repeats = fitting(repeats, timed);
                continue;
            }
            timed.times().forEach((callback, time) -> {
                calls.merge(callback, time.calls(), Long::sum);
                SummaryStatistics sample = means.computeIfAbsent(callback, key -> new SummaryStatistics());
                if (!Double.isNaN(time.meanNanos())) sample.addValue(time.meanNanos());
            });
        }
        List<Cost> costs = new ArrayList<>();
        for (Callback<?> callback : Callback.values()) {
            SummaryStatistics sample = means.get(callback);
            if (sample != null) costs.add(cost(callback, calls.getOrDefault(callback, 0L), sample));
        }
        return new Measurement(
                tool,
                profile.name(),
                rounds,
                List.copyOf(costs),
                hasTimers ? SignalCost.of(stopwatch, profile, rounds) : null);
    }

    private static long fitting(long repeats, Stopwatch.Round round) {
        double calls = 0;
        double nanos = 1;
        for (Callback<?> callback : Callback.values()) {
            Stopwatch.Time time = round.times().get(callback);
            if (time == null) continue;
            calls += (double) time.calls();
            if (time.meanNanos() > 0) nanos += (double) time.calls() * time.meanNanos();
        }
        return Math.max(1, (long)
                Math.min(MOST_REPEATS, (double) repeats * Math.min(MOST_CALLS / calls, MOST_NANOS / nanos)));
    }

    private static Program workload() throws IOException {
        return new CReader().parse("overhead-workload.c", Resources.text(Measurement.class, "workload.c"));
    }

    private static BadInputException unmeasurable(String tool, Profile profile, List<String> warnings) {
        boolean declined = warnings.stream().anyMatch(warning -> warning.endsWith("declined to start"));
        return new BadInputException("the tool " + tool + (declined ? " declined to start" : " never got a callback")
                + " on runtime " + profile.name() + ", so there is nothing to measure");
    }

    /** Calls within a round are not independent, so the interval is Student's over the rounds' means. */
    private static Cost cost(Callback<?> callback, long calls, SummaryStatistics means) {
        long rounds = means.getN();
        double mean = rounds == 0 ? 0 : means.getMean();
        double margin = margin(means);
        return new Cost(callback, calls, Math.max(0, mean), Math.max(0, mean - margin), Math.max(0, mean + margin));
    }

    static double margin(SummaryStatistics means) {
        return new Estimate.Estimator(means.getN()).of(means).margin().orElse(Double.POSITIVE_INFINITY);
    }

    public CallbackCosts table() {
        Map<Callback<?>, Long> picos = new HashMap<>();
        for (Cost cost : costs) picos.put(cost.callback, cost.picos());
        if (signals == null) return new CallbackCosts(picos);
        return new CallbackCosts(
                picos, Math.round(signals.meanNanos() * 1000), Math.round(signals.periodNanos() * 1000));
    }

    /** The text of a file that {@link CallbackCosts#read} reads. */
    public String file() {
        StringBuilder text = new StringBuilder("# The time inside each callback of " + tool.replaceAll("[^ -~]", "?")
                + " on runtime " + runtime + ", with its 95% confidence interval.\nversion: "
                + Format.CALLBACK_COSTS.version() + "\n"
                + CostFile.KEY + (costs.isEmpty() ? ": {}\n" : ":\n"));
        for (Cost cost : costs) {
            String high = Double.isFinite(cost.highNanos) ? Math.round(cost.highNanos) + " ns" : "unknown";
            text.append("  " + cost.callback + ": " + time(cost.picos()) + "  # " + Math.round(cost.lowNanos)
                    + " ns to " + high + "\n");
        }
        if (signals != null) {
            text.append(CostFile.SIGNALS + ":\n  cost: " + time(table().signalPicos()) + "\n  period: "
                    + time(table().signalPeriodPicos()) + "\n");
        }
        return text.toString();
    }

    /** A time as the table has it. */
    public static String time(long picos) {
        return BigDecimal.valueOf(picos, 3).stripTrailingZeros().toPlainString() + " ns";
    }
}
