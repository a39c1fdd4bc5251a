package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What a run's page takes from its summary, and not from its events.
 *
 * @param facts names and values to show first, in order
 * @param schedules of the loops, by {@code FILE:LINE}, or by their address if they have no line
 */
public record Overview(
        String title,
        Map<String, String> facts,
        List<Table> tables,
        List<Share> shares,
        List<Rate> rates,
        Map<String, String> schedules) {
    private static final int FACT_CHARACTERS = 20_000;
    private static final int CELL_CHARACTERS = 2000;

    /** The first row has the headings. The alignment has {@code l} or {@code r} for each column. */
    public record Table(String alignment, List<List<String>> rows, String footnote) {}

    /** A part of the run's time. The cause is a key of {@code CAUSES} in page.js, and the place may be empty. */
    public record Share(String cause, String place, long ns) {}

    /** What a loop or a kernel did in its time, and the most bytes and operations a second of its hardware. */
    public record Rate(String name, String hardware, long ns, long bytes, long flops, double bandwidth, double peak) {}

    public static Overview empty(String title) {
        return new Overview(title, Map.of(), List.of(), List.of(), List.of(), Map.of());
    }

    void write(JsonGenerator json) throws IOException {
        json.writeStringField("title", title);
        json.writeObjectFieldStart("facts");
        for (var fact : facts.entrySet())
            json.writeStringField(fact.getKey(), Page.cut(fact.getValue(), FACT_CHARACTERS));
        json.writeEndObject();
        Page.objects(json, "tables", tables, table -> {
            json.writeStringField("alignment", table.alignment);
            json.writeStringField("footnote", table.footnote);
            json.writeArrayFieldStart("rows");
            for (List<String> row : table.rows) {
                json.writeStartArray();
                for (String cell : row) json.writeString(Page.cut(cell, CELL_CHARACTERS));
                json.writeEndArray();
            }
            json.writeEndArray();
        });
        Page.objects(json, "shares", shares, share -> {
            json.writeStringField("cause", share.cause);
            json.writeStringField("place", share.place);
            json.writeNumberField("ns", share.ns);
        });
        Page.objects(json, "rates", rates, rate -> {
            json.writeStringField("name", rate.name);
            json.writeStringField("hardware", rate.hardware);
            json.writeNumberField("ns", rate.ns);
            json.writeNumberField("bytes", rate.bytes);
            json.writeNumberField("flops", rate.flops);
            // JSON has no infinity.
            if (Double.isFinite(rate.bandwidth)) json.writeNumberField("bandwidth", rate.bandwidth);
            if (Double.isFinite(rate.peak)) json.writeNumberField("peak", rate.peak);
        });
    }
}
