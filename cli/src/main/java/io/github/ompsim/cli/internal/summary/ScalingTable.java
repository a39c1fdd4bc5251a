package io.github.ompsim.cli.internal.summary;

import static io.github.ompsim.cli.internal.summary.Figures.count;
import static io.github.ompsim.cli.internal.summary.Figures.percent;

import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Ranking.Entry;
import io.github.ompsim.experiments.internal.sweep.Scaling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Speed-up, efficiency and the breakdown at each team size, and the cause that grows. */
final class ScalingTable {
    /** A cause whose share rises by less is not said to grow. */
    private static final double LEAST_RISE = 0.01;

    private ScalingTable() {}

    /** For each machine, with its macros and environment, that of the best schedule. */
    static List<Scaling> leaders(List<Scaling> all) {
        Set<Configuration> settings = new HashSet<>();
        return all.stream()
                .filter(each -> settings.add(each.smallest().configuration().setting()))
                .toList();
    }

    static Table of(Scaling scaling) {
        List<Cause> causes = Stream.of(Cause.values())
                .filter(cause -> scaling.entries().stream()
                        .anyMatch(entry -> (double) entry.timeNs(cause) > Causes.LEAST_SHARE * time(entry)))
                .toList();
        Table table = new Table("r".repeat(4 + causes.size()));
        List<String> cells = new ArrayList<>(List.of("Threads", "time", "speed-up", "efficiency"));
        causes.forEach(cause -> cells.add(Causes.label(cause)));
        table.row(cells);
        for (Entry entry : scaling.entries()) {
            cells.clear();
            cells.add(count(entry.configuration().threads()));
            cells.add(Figures.time(time(entry)));
            cells.add(Figures.digits(scaling.speedUp(entry)));
            cells.add(percent(scaling.efficiency(entry), 1));
            causes.forEach(cause -> cells.add(share(entry, cause)));
            table.row(cells);
        }
        return table.footnote(verdict(scaling));
    }

    private static String verdict(Scaling scaling) {
        Entry from = scaling.smallest();
        Entry to = scaling.largest();
        if (to.costs() == null) return "These rows have no breakdown; sweep again to see which cause grows.";
        String range = "From " + count(from.configuration().threads()) + " to "
                + count(to.configuration().threads()) + " threads, ";
        Cause cause = scaling.growing().orElse(null);
        if (cause == null) return range + "no cause grows.";
        double rise = (double) to.timeNs(cause) / time(to) - (double) from.timeNs(cause) / time(from);
        if (cause == Cause.WORK || rise < LEAST_RISE)
            return range + (cause == Cause.WORK ? "the work" : "the time in " + Causes.label(cause))
                    + " does not divide: it takes " + Figures.time(scaling.growthNs(cause))
                    + " longer than under perfect scaling.";
        return range + "the cause that grows most is " + Causes.label(cause) + ": from " + share(from, cause) + " to "
                + share(to, cause) + " of the time.";
    }

    private static String share(Entry entry, Cause cause) {
        return percent((double) entry.timeNs(cause), time(entry));
    }

    private static double time(Entry entry) {
        return entry.makespanNs().mean();
    }
}
