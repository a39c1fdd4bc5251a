package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.Cause;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One run of a sweep.
 *
 * @param sweep its sweep's fingerprint
 * @param run its number, from 0 to {@code runs - 1}
 */
public record Row(
        String sweep, long runs, long run, String runtime, Configuration configuration, long seed, Outcome outcome) {

    /**
     * What is kept of a {@link io.github.ompsim.Result}.
     *
     * @param costs null in the rows of the first release, which have no breakdown and no environment either
     * @param breakdown without the causes that have no time
     */
    public record Outcome(
            long makespanNs,
            long boundNs,
            long chunks,
            @Nullable Costs costs,
            Map<Cause, Long> breakdown) {
        public Outcome {
            breakdown = new TreeMap<>(breakdown);
            breakdown.values().removeIf(ns -> ns == 0);
        }

        public Outcome(long makespanNs, long boundNs, long chunks) {
            this(makespanNs, boundNs, chunks, null, Map.of());
        }

        long timeNs(Cause cause) {
            return breakdown.getOrDefault(cause, 0L);
        }
    }

    /** Takes rows in order of their numbers. */
    public interface Sink {
        /** Comes before the rows, with the files that their runs read and the sweep's fingerprint does not cover. */
        default void inputs(Collection<Input> inputs) {}

        void add(Row row) throws IOException;
    }
}
