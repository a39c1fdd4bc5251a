package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.Estimate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sweep's configurations, fastest first.
 *
 * @param sweep as {@link Sweep#id}
 * @param entries the fastest of all the {@code configurations}
 */
public record Ranking(String sweep, String runtime, long configurations, long seeds, List<Entry> entries) {
    /** That of each machine, if the rows tell enough to use it. */
    public List<Accuracy> accuracies() {
        return entries.stream()
                .filter(entry -> entry.costs != null)
                .map(entry -> entry.configuration.machine())
                .distinct()
                .map(Accuracy::of)
                .toList();
    }

    /**
     * One configuration.
     *
     * @param rank from 1, and shared by those that tie
     * @param run the number of its first run
     * @param behindNs how much slower it is than the first entry, seed by seed
     * @param boundNs the mean of {@link io.github.ompsim.Result#boundNs}
     * @param costs null if the rows do not say, and then there is no breakdown and no error
     * @param breakdown the mean over the seeds
     * @param errorNs what the machine's {@link Accuracy} comes to for this time
     */
    public record Entry(
            int rank,
            boolean tied,
            long run,
            Configuration configuration,
            Estimate makespanNs,
            Estimate behindNs,
            double boundNs,
            @Nullable Costs costs,
            Map<Cause, Long> breakdown,
            double errorNs) {
        public long timeNs(Cause cause) {
            return breakdown.getOrDefault(cause, 0L);
        }
    }
}
