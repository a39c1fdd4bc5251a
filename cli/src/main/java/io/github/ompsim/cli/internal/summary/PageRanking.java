package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Ranking.Entry;
import io.github.ompsim.experiments.internal.sweep.Scaling;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import io.github.ompsim.traces.internal.report.SweepReport;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Stream;

/** What a sweep's page shows, in the form that {@code sweep.js} states. Its tables and sentences are those of the text. */
public final class PageRanking {
    /** The fastest configurations that the heat map draws on. */
    public static final int MAX_ENTRIES = 50_000;

    private static final int MAX_ROWS = 1000;
    private static final int MAX_SCALINGS = 500;

    private final JsonGenerator json;
    private final Ranking ranking;
    private final TextRanking text;

    private PageRanking(JsonGenerator json, Ranking ranking) {
        this.json = json;
        this.ranking = ranking;
        text = new TextRanking(ranking);
    }

    /** Writes one HTML file, and leaves the stream open. */
    public static void write(OutputStream out, String title, Ranking ranking, List<Tuning> tunings) throws IOException {
        SweepReport.write(out, json -> new PageRanking(json, ranking).write(title, tunings));
    }

    private void write(String title, List<Tuning> tunings) throws IOException {
        json.writeStringField("title", title);
        json.writeStringField("size", text.size());
        Json.strings(json, "trust", Trust.of(ranking));
        json.writeArrayFieldStart("searches");
        for (Tuning tuning : tunings) search(TextTuning.of(tuning));
        json.writeEndArray();

        List<Scaling> all = Scaling.of(ranking);
        json.writeArrayFieldStart("scalings");
        for (Scaling scaling : Stream.concat(ScalingTable.leaders(all).stream(), all.stream())
                .distinct()
                .limit(MAX_SCALINGS)
                .toList()) scaling(scaling);
        json.writeEndArray();

        json.writeFieldName("ranking");
        table(text.key(), text.table(MAX_ROWS));
        json.writeArrayFieldStart("entries");
        for (Entry entry : ranking.entries()) entry(entry);
        json.writeEndArray();
    }

    private void search(TextTuning tuning) throws IOException {
        json.writeStartObject();
        json.writeStringField("search", tuning.search());
        json.writeStringField("caution", tuning.caution());
        json.writeArrayFieldStart("proposals");
        for (var proposal : tuning.proposals().entrySet()) table(proposal.getKey(), proposal.getValue());
        json.writeEndArray();
        json.writeEndObject();
    }

    private void scaling(Scaling scaling) throws IOException {
        json.writeStartObject();
        json.writeFieldName("table");
        table(text.schedule(scaling.smallest().configuration()), ScalingTable.of(scaling));
        json.writeArrayFieldStart("teams");
        for (Entry entry : scaling.entries()) {
            json.writeStartObject();
            json.writeFieldName("entry");
            entry(entry);
            Causes.write(json, entry.breakdown());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void entry(Entry entry) throws IOException {
        json.writeStartArray();
        json.writeString(text.setting(entry.configuration()));
        json.writeString(text.schedule(entry.configuration()));
        json.writeNumber(entry.configuration().threads());
        json.writeNumber(Math.round(entry.makespanNs().mean()));
        json.writeNumber(Math.round(entry.makespanNs().margin().orElse(0)));
        json.writeNumber(entry.rank());
        json.writeNumber(Math.round(entry.errorNs()));
        json.writeEndArray();
    }

    private void table(String title, Table table) throws IOException {
        json.writeStartObject();
        json.writeStringField("title", title);
        json.writeStringField("alignment", table.alignment());
        json.writeStringField("footnote", table.footnote());
        json.writeArrayFieldStart("rows");
        for (List<String> row : table.rows()) json.writeArray(row.toArray(String[]::new), 0, row.size());
        json.writeEndArray();
        json.writeEndObject();
    }
}
