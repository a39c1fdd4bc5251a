package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;

/** The page of a sweep: the recommended clauses, the scaling, the ranking and a heat map of schedules. */
public final class SweepReport {
    /** Writes the fields that {@code sweep.js} reads. */
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    private SweepReport() {}

    /** Writes one HTML file, and leaves the stream open. */
    public static void write(OutputStream out, Fields fields) throws IOException {
        Page.write(out, fields::write, "sweep.js");
    }
}
