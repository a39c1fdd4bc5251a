package io.github.ompsim.cli.internal.summary;

import static io.github.ompsim.cli.internal.summary.Figures.count;
import static io.github.ompsim.cli.internal.summary.Figures.percent;
import static io.github.ompsim.cli.internal.summary.Figures.time;

import io.github.ompsim.experiments.internal.overhead.Measurement;
import io.github.ompsim.experiments.internal.overhead.OverheadReport;
import io.github.ompsim.experiments.internal.overhead.SignalCost;
import io.github.ompsim.experiments.internal.overhead.Slowdown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A tool's costs, and then what they do to a model. */
public final class TextOverhead {
    private TextOverhead() {}

    public static String of(OverheadReport report) {
        List<String> parts = new ArrayList<>();
        if (report.measured() != null) parts.add(costs(report.measured()));
        OverheadReport.Prediction prediction = report.prediction();
        if (prediction != null) {
            parts.add(Figures.focused(prediction.model(), prediction.focus()) + " on machine " + prediction.machine()
                    + ", runtime " + report.runtime() + "\n");
            parts.add(slowdowns(prediction.slowdowns()));
            parts.add(causes(prediction.slowdowns().stream()
                    .max(Comparator.comparingInt(Slowdown::threads))
                    .orElseThrow()));
            parts.add(winners(prediction.slowdowns().stream()
                    .filter(size -> !size.schedules().isEmpty())
                    .toList()));
        }
        return String.join("\n", parts);
    }

    private static String costs(Measurement measured) {
        Table table = new Table("lrrr").row("Callback", "cost", "95% confidence", "calls");
        for (Measurement.Cost cost : measured.costs()) {
            String interval = interval(cost.lowNanos(), cost.highNanos());
            table.row(cost.callback().name(), time(cost.meanNanos()), interval, count(cost.calls()));
        }
        SignalCost signals = measured.signals();
        if (signals != null) {
            String interval = interval(signals.lowNanos(), signals.highNanos());
            table.row(
                    "signal, every " + time(signals.periodNanos()),
                    time(signals.meanNanos()),
                    interval,
                    count(signals.calls()));
        }
        return measured.tool() + " on runtime " + measured.runtime() + ", " + count(measured.rounds(), "round") + "\n\n"
                + table;
    }

    private static String interval(double low, double high) {
        return Double.isFinite(high) ? time(low) + " to " + time(high) : "unknown";
    }

    private static String slowdowns(List<Slowdown> sizes) {
        Table table = new Table("rrrrr").row("Threads", "alone", "with the tool", "slowdown", "callbacks");
        for (Slowdown size : sizes) {
            double added = (double) (size.withToolNs() - size.plainNs());
            String slowdown = size.factor() < 2
                    ? (added < 0 ? "" : "+") + percent(added, (double) size.plainNs())
                    : Double.isFinite(size.factor()) ? Figures.digits(size.factor()) + "x" : "-";
            table.row(
                    count(size.threads()),
                    time((double) size.plainNs()),
                    time((double) size.withToolNs()),
                    slowdown,
                    count(size.callbacks()));
        }
        return table.toString();
    }

    private static String causes(Slowdown size) {
        Table table =
                new Table("lrrr").row("Cause on " + count(size.threads(), "thread"), "callbacks", "time", "share");
        double total =
                size.causes().stream().mapToDouble(Slowdown.Cause::totalNs).sum();
        for (Slowdown.Cause cause : size.causes()) {
            table.row(cause.name(), count(cause.count()), time(cause.totalNs()), percent(cause.totalNs(), total));
        }
        return table.toString();
    }

    private static String winners(List<Slowdown> sizes) {
        if (sizes.isEmpty()) return "No team shares out a loop, so there is no schedule to choose.\n";
        Table table = new Table("rlrlr").row("Threads", "best alone", "time", "best with the tool", "time");
        for (Slowdown size : sizes) {
            table.row(
                    count(size.threads()),
                    size.winner().name(),
                    time((double) size.winner().plainNs()),
                    size.winnerWithTool().name(),
                    time((double) size.winnerWithTool().withToolNs()));
        }
        List<String> changed = sizes.stream()
                .filter(Slowdown::changesWinner)
                .map(size -> Integer.toString(size.threads()))
                .toList();
        return table + "\n"
                + (changed.isEmpty()
                        ? "The tool does not change which schedule wins.\n"
                        : "The tool changes which schedule wins, on " + String.join(", ", changed) + " threads.\n");
    }
}
