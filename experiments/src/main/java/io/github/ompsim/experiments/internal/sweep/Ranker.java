package io.github.ompsim.experiments.internal.sweep;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.Estimate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.apache.commons.math3.stat.descriptive.StatisticalSummary;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Ranks rows as they pass. Every configuration meets the same workload on a seed, so two are compared by their
 * differences seed by seed, in which the workload's own variation cancels. They tie if the seeds do not
 * show a gap, or if it is within the error of either.
 */
final class Ranker {
    private record Summary(
            long run,
            Configuration configuration,
            double total,
            StatisticalSummary time,
            double bound,
            @Nullable Costs costs,
            Map<Cause, Long> breakdown) {
        double error() {
            return costs == null ? 0 : Accuracy.of(configuration.machine()).errorNs(costs, breakdown);
        }
    }

    private static final Comparator<Summary> FASTEST_FIRST =
            Comparator.comparingDouble(Summary::total).thenComparingLong(Summary::run);

    private final PriorityQueue<Summary> fastest = new PriorityQueue<>(FASTEST_FIRST.reversed());
    private final SummaryStatistics times = new SummaryStatistics();
    private final Map<Cause, Double> causes = new EnumMap<>(Cause.class);
    private final int ranked;
    private double bounds;
    private long configurations;
    private long seeds;
    private @Nullable Row first;

    Ranker(int ranked) {
        this.ranked = ranked;
    }

    void add(Row row) {
        if (first == null || row.seed() == 0) {
            closeConfiguration();
            first = row;
        }

        times.addValue((double) row.outcome().makespanNs());
        bounds += (double) row.outcome().boundNs();
        row.outcome().breakdown().forEach((cause, ns) -> causes.merge(cause, (double) ns, Double::sum));
    }

    private void closeConfiguration() {
        if (first == null) return;
        if (configurations++ == 0) seeds = times.getN();
        if (times.getN() != seeds)
            throw new BadInputException(
                    "the configuration of run " + first.run() + " has another number of seeds than the first");
        fastest.add(new Summary(
                first.run(),
                first.configuration(),
                times.getSum(),
                times.getSummary(),
                bounds / (double) seeds,
                first.outcome().costs(),
                meanBreakdown()));
        if (fastest.size() > ranked) fastest.remove();
        times.clear();
        causes.clear();
        bounds = 0;
    }

    /** Rounds the running sum, so that the parts add up to the rounded mean. */
    private Map<Cause, Long> meanBreakdown() {
        Map<Cause, Long> means = new EnumMap<>(Cause.class);
        double sum = 0;
        for (var cause : causes.entrySet()) {
            long before = Math.round(sum / (double) seeds);
            sum += cause.getValue();
            means.put(cause.getKey(), Math.round(sum / (double) seeds) - before);
        }
        return means;
    }

    /** The journal has each run in the slot of its number. */
    Ranking finish(Journal journal) throws IOException {
        closeConfiguration();
        var estimator = new Estimate.Estimator(seeds);
        List<Summary> sorted = fastest.stream().sorted(FASTEST_FIRST).toList();
        Summary best = sorted.get(0);
        // A configuration ties with the best, or else with the fastest of the last group, or else starts a group.
        List<List<Placed>> groups = new ArrayList<>(List.of(new ArrayList<>()));
        for (Summary summary : sorted) {
            Estimate behind = estimator.of(differences(summary, best, journal));
            boolean withBest = tie(summary, best, behind);
            List<Placed> group = groups.get(withBest ? 0 : groups.size() - 1);
            Summary leader = withBest ? best : group.get(0).summary;
            if (!withBest && !tie(summary, leader, estimator.of(differences(summary, leader, journal)))) {
                group = new ArrayList<>();
                groups.add(group);
            }
            group.add(new Placed(summary, behind));
        }
        List<Ranking.Entry> entries = new ArrayList<>();
        for (List<Placed> group : groups) {
            int rank = entries.size() + 1;
            for (Placed placed : group) {
                Summary it = placed.summary;
                entries.add(new Ranking.Entry(
                        rank,
                        group.size() > 1,
                        it.run,
                        it.configuration,
                        estimator.of(it.time),
                        placed.behind,
                        it.bound,
                        it.costs,
                        it.breakdown,
                        it.error()));
            }
        }
        Row row = requireNonNull(first);
        return new Ranking(row.sweep(), row.runtime(), configurations, seeds, List.copyOf(entries));
    }

    private record Placed(Summary summary, Estimate behind) {}

    private static boolean tie(Summary slower, Summary faster, Estimate gap) {
        return gap.mayBeZero() || gap.mean() <= Math.max(slower.error(), faster.error());
    }

    private SummaryStatistics differences(Summary slower, Summary faster, Journal journal) throws IOException {
        SummaryStatistics differences = new SummaryStatistics();
        for (long seed = 0; seed < seeds; seed++) {
            differences.addValue((double) (journal.get(slower.run + seed).makespanNs()
                    - journal.get(faster.run + seed).makespanNs()));
        }
        return differences;
    }
}
