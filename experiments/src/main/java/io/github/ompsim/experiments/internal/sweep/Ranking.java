package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.experiments.internal.Estimate;
import java.util.List;

/**
 * A sweep's configurations, fastest first.
 *
 * @param sweep as {@link Sweep#id}
 * @param entries the fastest {@link #MAX_ENTRIES} of all the {@code configurations}
 */
public record Ranking(String sweep, String runtime, long configurations, long seeds, List<Entry> entries) {
    /** How many configurations are ranked. */
    public static final int MAX_ENTRIES = 10_000;

    /**
     * One configuration.
     *
     * @param rank from 1, and shared by those that tie
     * @param run the number of its first run
     * @param behindNs how much slower it is than the first entry, seed by seed
     * @param boundNs the mean of {@link io.github.ompsim.Result#boundNs}
     */
    public record Entry(
            int rank,
            boolean tied,
            long run,
            Configuration configuration,
            Estimate makespanNs,
            Estimate behindNs,
            double boundNs) {}
}
