package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.traces.internal.report.SweepReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** Sums up a sweep's rows for its page. The rows alone decide it, so merged shards give the same as the whole. */
public final class SweepPage implements Row.Sink {
    private final Map<Configuration, DoubleSummaryStatistics> times = new LinkedHashMap<>();

    @Override
    public void add(Row row) {
        times.computeIfAbsent(row.configuration(), unused -> new DoubleSummaryStatistics())
                .accept((double) row.outcome().makespanNs());
    }

    /** Writes one HTML file, and leaves the stream open. */
    public void write(OutputStream out, String title) throws IOException {
        boolean gpus = kinds(it -> List.of(it.machine(), it.gpus())) > kinds(Configuration::machine);
        boolean threads = kinds(Configuration::forcedThreads) > 1;
        boolean schedule = kinds(Configuration::forcedSchedule) > 1;
        List<SweepReport.Point> points = new ArrayList<>();
        times.forEach((it, seeds) -> {
            StringJoiner label = new StringJoiner(", ");
            if (!it.macros().isEmpty()) label.add(it.macros());
            if (gpus) label.add(it.gpus() + (it.gpus() == 1 ? " GPU" : " GPUs"));
            if (threads && it.forcedThreads()) label.add("forced threads");
            if (schedule && it.forcedSchedule()) label.add("forced schedule");
            points.add(new SweepReport.Point(it.threads(), it.schedule(), it.machine(), label.toString(), seeds));
        });
        SweepReport.write(out, title, points);
    }

    private long kinds(Function<Configuration, ?> setting) {
        return times.keySet().stream().map(setting).distinct().count();
    }
}
