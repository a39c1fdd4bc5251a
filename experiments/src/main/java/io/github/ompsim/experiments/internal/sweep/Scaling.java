package io.github.ompsim.experiments.internal.sweep;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.sweep.Ranking.Entry;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Configurations that differ only in their team, the smallest first. Each is compared with that one. */
public record Scaling(List<Entry> entries) {
    /** A cause is named only if it adds this share of the largest team's time. */
    private static final double LEAST_GROWTH = 0.01;

    /** All that have several teams, in the order of their best ranks. */
    public static List<Scaling> of(Ranking ranking) {
        Comparator<Entry> byTeam = Comparator.comparingInt(Scaling::threads);
        return ranking.entries().stream()
                .collect(groupingBy(entry -> entry.configuration().withoutTeam(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(entries -> entries.size() > 1)
                .map(entries -> new Scaling(entries.stream().sorted(byTeam).toList()))
                .toList();
    }

    public Entry smallest() {
        return entries.get(0);
    }

    public Entry largest() {
        return entries.get(entries.size() - 1);
    }

    /** A run that takes no time counts as a nanosecond. */
    public double speedUp(Entry entry) {
        return Math.max(1, smallest().makespanNs().mean())
                / Math.max(1, entry.makespanNs().mean());
    }

    public double efficiency(Entry entry) {
        return speedUp(entry) * threads(smallest()) / threads(entry);
    }

    /** A cause's time in the largest team, beyond what it would be if it had scaled perfectly from the smallest. */
    public double growthNs(Cause cause) {
        double perfect = (double) smallest().timeNs(cause) * threads(smallest()) / threads(largest());
        return (double) largest().timeNs(cause) - perfect;
    }

    public Optional<Cause> growing() {
        return Stream.of(Cause.values())
                .max(Comparator.comparingDouble(this::growthNs))
                .filter(cause ->
                        growthNs(cause) > LEAST_GROWTH * largest().makespanNs().mean());
    }

    private static int threads(Entry entry) {
        return Math.max(1, entry.configuration().threads());
    }
}
