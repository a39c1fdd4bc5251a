package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.experiments.internal.sweep.Accuracy;
import io.github.ompsim.experiments.internal.sweep.Costs;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import java.util.ArrayList;
import java.util.List;

/** How far a ranking can be trusted, in sentences. */
final class Trust {
    private Trust() {}

    static List<String> of(Ranking ranking) {
        List<Accuracy> machines = ranking.accuracies();
        if (machines.isEmpty()) return List.of("These rows are from an earlier release, whose error is not known.");
        List<String> lines = new ArrayList<>(machines.stream().map(Trust::of).toList());
        if (machines.stream().anyMatch(machine -> machine.error() > 0)
                && ranking.entries().stream().anyMatch(entry -> entry.costs() == Costs.STATED))
            lines.add(
                    "Where the model states all its costs, that share is only of the time that the machine adds to them.");
        return lines;
    }

    private static String of(Accuracy accuracy) {
        String name = accuracy.machine();
        String measured = accuracy.measured()
                .map(it -> Math.round(100 * (it.medianFactor() - 1)) + "% in the median of " + it.times()
                        + " published times" + (it.name().equals(name) ? "" : " for " + it.name()) + ", and "
                        + it.worstFactor() + "x at worst.")
                .orElse("");
        String ties = "Gaps within " + Math.round(100 * accuracy.error()) + "%";
        String borrowed = "\n" + ties + ", the median error of the checked hosts, are ties.";
        return switch (accuracy.checked()) {
            case HOST -> "The error of " + name + " is " + measured + " " + ties + " are ties.";
            case BANDWIDTH -> "Only the bandwidth of " + name + " is checked: its error is " + measured + borrowed;
            case GPU -> "Only the GPU of " + name + " is checked: its error is " + measured + borrowed;
            case NOTHING -> "The preset " + name + " has not been checked against hardware." + borrowed;
            case UNKNOWN -> "The error of the machine file " + name + " is not known." + borrowed;
            case IDEAL ->
                "The machine ideal stands for no hardware, so its times have no error and predict no real run.";
        };
    }
}
