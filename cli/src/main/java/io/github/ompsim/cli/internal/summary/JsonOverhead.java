package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.experiments.internal.overhead.Measurement;
import io.github.ompsim.experiments.internal.overhead.OverheadReport;
import io.github.ompsim.experiments.internal.overhead.Slowdown;
import io.github.ompsim.internal.Format;
import io.github.ompsim.internal.machine.CostFile;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** What {@code overhead --json} prints. {@code --callback-cost} reads it too. */
public final class JsonOverhead {
    private JsonOverhead() {}

    public static void write(OutputStream out, OverheadReport report) throws IOException {
        try (JsonGenerator json = Json.begin(out, "ompsim-overhead", Format.CALLBACK_COSTS.version())) {
            json.writeStringField("runtime", report.runtime());
            json.writeObjectFieldStart(CostFile.KEY);
            for (var cost : report.costs().picos().entrySet())
                json.writeStringField(cost.getKey().name(), Measurement.time(cost.getValue()));
            json.writeEndObject();
            if (report.costs().signalPeriodPicos() > 0) {
                json.writeObjectFieldStart(CostFile.SIGNALS);
                json.writeStringField("cost", Measurement.time(report.costs().signalPicos()));
                json.writeStringField("period", Measurement.time(report.costs().signalPeriodPicos()));
                json.writeEndObject();
            }
            if (report.measured() != null) measured(json, report.measured());
            OverheadReport.Prediction prediction = report.prediction();
            if (prediction != null) {
                json.writeStringField("model", prediction.model());
                Json.focus(json, prediction.focus());
                json.writeStringField("machine", prediction.machine());
                json.writeArrayFieldStart("predictions");
                for (Slowdown size : prediction.slowdowns()) slowdown(json, size);
                json.writeEndArray();
            }
            Json.end(json, report.warnings());
        }
    }

    private static void measured(JsonGenerator json, Measurement measured) throws IOException {
        json.writeStringField("tool", measured.tool());
        json.writeNumberField("rounds", measured.rounds());
        json.writeArrayFieldStart("measured");
        for (Measurement.Cost cost : measured.costs()) {
            json.writeStartObject();
            json.writeStringField("callback", cost.callback().name());
            json.writeNumberField("calls", cost.calls());
            number(json, "mean_ns", cost.meanNanos());
            number(json, "low_ns", cost.lowNanos());
            number(json, "high_ns", cost.highNanos());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private static void slowdown(JsonGenerator json, Slowdown size) throws IOException {
        json.writeStartObject();
        json.writeNumberField("threads", size.threads());
        times(json, size.plainNs(), size.withToolNs());
        number(json, "slowdown", size.factor());
        json.writeArrayFieldStart("causes");
        for (Slowdown.Cause cause : size.causes()) {
            json.writeStartObject();
            json.writeStringField("callback", cause.name());
            json.writeNumberField("count", cause.count());
            json.writeNumberField(
                    "time_ns",
                    new BigDecimal(cause.totalNs())
                            .setScale(0, RoundingMode.HALF_UP)
                            .toBigInteger());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("schedules");
        for (Slowdown.Schedule schedule : size.schedules()) {
            json.writeStartObject();
            json.writeStringField("schedule", schedule.name());
            times(json, schedule.plainNs(), schedule.withToolNs());
            json.writeEndObject();
        }
        json.writeEndArray();
        boolean compared = !size.schedules().isEmpty();
        json.writeStringField("winner", compared ? size.winner().name() : null);
        json.writeStringField(
                "winner_with_tool", compared ? size.winnerWithTool().name() : null);
        json.writeBooleanField("changes_winner", size.changesWinner());
        json.writeEndObject();
    }

    private static void times(JsonGenerator json, long plain, long withTool) throws IOException {
        json.writeNumberField("makespan_ns", plain);
        json.writeNumberField("makespan_with_tool_ns", withTool);
    }

    /** JSON has no infinity. */
    private static void number(JsonGenerator json, String name, double value) throws IOException {
        if (Double.isFinite(value)) json.writeNumberField(name, value);
        else json.writeNullField(name);
    }
}
