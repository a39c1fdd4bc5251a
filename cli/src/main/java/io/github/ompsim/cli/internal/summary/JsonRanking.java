package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.Position;
import io.github.ompsim.experiments.internal.Estimate;
import io.github.ompsim.experiments.internal.sweep.Accuracy;
import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Scaling;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A sweep's ranking, and the clauses that its search found, as one JSON object on one line. */
public final class JsonRanking {
    /** The fastest configurations that it lists. */
    public static final int MAX_ENTRIES = 10_000;

    private static final int VERSION = 1;

    private final JsonGenerator json;

    private JsonRanking(JsonGenerator json) {
        this.json = json;
    }

    public static void write(
            OutputStream out, @Nullable String model, @Nullable String focus, Ranking ranking, List<Tuning> tunings)
            throws IOException {
        try (JsonGenerator json = Json.begin(out, "ompsim-sweep", VERSION)) {
            JsonRanking writer = new JsonRanking(json);

            if (model != null) json.writeStringField("model", model);
            Json.focus(json, focus);
            json.writeStringField("sweep", ranking.sweep());
            json.writeStringField("runtime", ranking.runtime());
            json.writeNumberField("runs", ranking.configurations() * ranking.seeds());
            json.writeNumberField("configurations", ranking.configurations());
            json.writeNumberField("seeds", ranking.seeds());
            json.writeArrayFieldStart("ranking");
            for (Ranking.Entry entry :
                    ranking.entries().subList(0, Math.min(ranking.entries().size(), MAX_ENTRIES))) writer.entry(entry);
            json.writeEndArray();
            json.writeArrayFieldStart("accuracy");
            for (Accuracy accuracy : ranking.accuracies()) writer.accuracy(accuracy);
            json.writeEndArray();
            json.writeArrayFieldStart("scaling");
            for (Scaling scaling : Scaling.of(ranking)) writer.scaling(scaling);
            json.writeEndArray();
            json.writeArrayFieldStart("searches");
            for (Tuning tuning : tunings) writer.tuning(tuning);
            json.writeEndArray();
            Json.end(json);
        }
    }

    private void entry(Ranking.Entry entry) throws IOException {
        json.writeStartObject();
        json.writeNumberField("rank", entry.rank());
        json.writeBooleanField("tied", entry.tied());
        configuration(entry.configuration());
        estimate("makespan", entry.makespanNs());
        estimate("behind", entry.behindNs());
        time("bound_ns", entry.boundNs());
        if (entry.costs() != null) time("error_ns", entry.errorNs());
        breakdown(entry);
        json.writeEndObject();
    }

    private void breakdown(Ranking.Entry entry) throws IOException {
        if (entry.costs() != null) Causes.write(json, entry.breakdown());
    }

    private void accuracy(Accuracy accuracy) throws IOException {
        json.writeStartObject();
        json.writeStringField("machine", accuracy.machine());
        json.writeStringField("checked", accuracy.checked().name().toLowerCase(Locale.ROOT));
        json.writeNumberField("error", accuracy.error());
        if (accuracy.measured().isPresent()) {
            Accuracy.Measured measured = accuracy.measured().get();
            json.writeNumberField("published_times", measured.times());
            json.writeNumberField("median_factor", measured.medianFactor());
            json.writeNumberField("worst_factor", measured.worstFactor());
        }
        json.writeEndObject();
    }

    private void scaling(Scaling scaling) throws IOException {
        json.writeStartObject();
        configuration(scaling.smallest().configuration());
        json.writeStringField("growing", scaling.growing().map(Causes::key).orElse(null));
        json.writeArrayFieldStart("teams");
        for (Ranking.Entry entry : scaling.entries()) {
            json.writeStartObject();
            json.writeNumberField("threads", entry.configuration().threads());
            time("makespan_ns", entry.makespanNs().mean());
            json.writeNumberField("speed_up", scaling.speedUp(entry));
            json.writeNumberField("efficiency", scaling.efficiency(entry));
            breakdown(entry);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void configuration(Configuration configuration) throws IOException {
        json.writeNumberField("threads", configuration.threads());
        json.writeBooleanField("forced_threads", configuration.forcedThreads());
        json.writeStringField("schedule", configuration.schedule());
        json.writeBooleanField("forced_schedule", configuration.forcedSchedule());
        json.writeStringField("machine", configuration.machine());
        json.writeNumberField("gpus", configuration.gpus());
        json.writeStringField("macros", configuration.macros());
        json.writeStringField("env", configuration.env());
    }

    private void tuning(Tuning tuning) throws IOException {
        json.writeStartObject();
        configuration(tuning.configuration());
        json.writeNumberField("loops", tuning.loops());
        json.writeNumberField("runs", tuning.runs());
        json.writeNumberField("seeds", tuning.seeds());
        json.writeNumberField("least_gain", tuning.costs().leastGain());
        time("makespan_ns", tuning.makespanNs());
        proposal("standard", tuning.standard());
        proposal("research", tuning.research());
        json.writeArrayFieldStart("static_nowait");
        for (Position position : tuning.staticNowait()) {
            json.writeStartObject();
            place(position);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void proposal(String name, Optional<Tuning.Proposal> proposal) throws IOException {
        if (proposal.isEmpty()) {
            json.writeNullField(name);
            return;
        }
        json.writeObjectFieldStart(name);
        time("makespan_ns", proposal.get().makespanNs());
        estimate("gain", proposal.get().gainNs());
        json.writeArrayFieldStart("clauses");
        for (Tuning.Edit edit : proposal.get().edits()) {
            json.writeStartObject();
            place(edit.position());
            json.writeStringField("clause", edit.clause());
            json.writeStringField("schedule", edit.schedule());
            json.writeStringField("was", edit.was());
            time("before_ns", edit.beforeNs());
            time("after_ns", edit.afterNs());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private void place(Position position) throws IOException {
        json.writeStringField("file", position.file());
        json.writeNumberField("line", position.line());
    }

    private void estimate(String name, Estimate estimate) throws IOException {
        time(name + "_ns", estimate.mean());
        if (estimate.margin().isPresent())
            time(name + "_margin_ns", estimate.margin().getAsDouble());
        else json.writeNullField(name + "_margin_ns");
    }

    private void time(String name, double ns) throws IOException {
        json.writeNumberField(name, Math.round(ns));
    }
}
