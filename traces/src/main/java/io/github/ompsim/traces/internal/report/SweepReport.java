package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The page of a sweep: scaling curves, and a heat map of schedules by chunk size. */
public final class SweepReport {
    /** A larger sweep shows only its fastest configurations. */
    private static final int MAX_SHOWN = 50_000;

    private static final Comparator<Point> FASTEST_FIRST = Comparator.comparingDouble(
                    (Point point) -> point.times.getAverage())
            .thenComparingInt(Point::threads)
            .thenComparing(Point::schedule)
            .thenComparing(Point::machine)
            .thenComparing(Point::label);

    /**
     * One configuration.
     *
     * @param schedule as typed, such as {@code dynamic,4}; empty for the program's own
     * @param label what tells it from others with its threads, schedule and machine, or empty
     * @param times of its runs, in nanoseconds
     */
    public record Point(int threads, String schedule, String machine, String label, DoubleSummaryStatistics times) {}

    private SweepReport() {}

    /** Writes one HTML file, and leaves the stream open. */
    public static void write(OutputStream out, String title, List<Point> points) throws IOException {
        Page.write(out, json -> data(json, title, points), "sweep.js");
    }

    private static void data(JsonGenerator json, String title, List<Point> points) throws IOException {
        json.writeStringField("title", title);
        json.writeNumberField("configurations", points.size());
        json.writeNumberField(
                "runs",
                points.stream().mapToLong(point -> point.times.getCount()).sum());
        json.writeArrayFieldStart("ranked");
        for (Point point :
                points.stream().sorted(FASTEST_FIRST).limit(MAX_SHOWN).toList()) {
            json.writeStartArray();
            json.writeString(point.machine);
            json.writeString(point.label);
            json.writeString(point.schedule);
            json.writeNumber(point.threads);
            json.writeNumber(Math.round(point.times.getAverage()));
            json.writeNumber(Math.round(point.times.getMin()));
            json.writeNumber(Math.round(point.times.getMax()));
            json.writeEndArray();
        }
        json.writeEndArray();
    }
}
