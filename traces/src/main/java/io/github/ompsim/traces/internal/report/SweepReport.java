package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The page of a sweep: scaling curves, and a heat map of schedules by chunk size. */
public final class SweepReport {
    /** A larger sweep shows only its fastest configurations. */
    private static final int MAX_SHOWN = 50_000;

    /**
     * One run.
     *
     * @param schedule as typed, such as {@code dynamic,4}; empty for the program's own
     * @param defines a label for the macros' values, or empty
     */
    public record Row(int threads, String schedule, String machine, String defines, long seed, long makespanNs) {}

    private record Configuration(String machine, String defines, String schedule, int threads) {}

    private record Times(long runs, double sum, long min, long max) {
        Times plus(Times other) {
            return new Times(runs + other.runs, sum + other.sum, Math.min(min, other.min), Math.max(max, other.max));
        }

        double mean() {
            return sum / (double) runs;
        }
    }

    private final String title;
    private final Map<Configuration, Times> times = new HashMap<>();

    public SweepReport(String title) {
        this.title = title;
    }

    /** Rows may come in any order. Those that differ only in their seeds are averaged. */
    public void add(Row row) {
        times.merge(
                new Configuration(row.machine, row.defines, row.schedule, row.threads),
                new Times(1, (double) row.makespanNs, row.makespanNs, row.makespanNs),
                Times::plus);
    }

    /** Writes one HTML file, and leaves the stream open. */
    public void write(OutputStream out) throws IOException {
        Page.write(out, this::data, "sweep.js");
    }

    private void data(JsonGenerator json) throws IOException {
        Comparator<Configuration> ties = Comparator.comparingInt(Configuration::threads)
                .thenComparing(Configuration::schedule)
                .thenComparing(Configuration::machine)
                .thenComparing(Configuration::defines);
        List<Map.Entry<Configuration, Times>> ranked = times.entrySet().stream()
                .sorted(Map.Entry.<Configuration, Times>comparingByValue(Comparator.comparingDouble(Times::mean))
                        .thenComparing(Map.Entry::getKey, ties))
                .limit(MAX_SHOWN)
                .toList();
        json.writeStringField("title", title);
        json.writeNumberField("configurations", times.size());
        json.writeNumberField(
                "runs", times.values().stream().mapToLong(Times::runs).sum());
        json.writeArrayFieldStart("ranked");
        for (var entry : ranked) {
            json.writeStartArray();
            json.writeString(entry.getKey().machine);
            json.writeString(entry.getKey().defines);
            json.writeString(entry.getKey().schedule);
            json.writeNumber(entry.getKey().threads);
            json.writeNumber(Math.round(entry.getValue().mean()));
            json.writeNumber(entry.getValue().min);
            json.writeNumber(entry.getValue().max);
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
