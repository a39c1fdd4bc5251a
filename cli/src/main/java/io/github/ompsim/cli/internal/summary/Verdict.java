package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.Loss;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.advice.Finding;
import io.github.ompsim.experiments.internal.advice.Trials;
import io.github.ompsim.machine.Machine;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Whether offloading pays on one machine.
 *
 * @param lean the run on the GPU without its needless copies
 */
public record Verdict(Program program, Machine machine, Result host, Result written, Result lean) {
    /** Times within this factor of each other are a tie, since predictions are off by tens of percent. */
    private static final double TIE = 1.3;

    public static String text(String model, List<Verdict> verdicts) {
        StringJoiner text = new StringJoiner("\n");
        for (Verdict verdict : verdicts) text.add(verdict.text(model));
        return text.toString();
    }

    public static void writeJson(OutputStream out, String model, List<Verdict> verdicts, List<String> warnings)
            throws IOException {
        try (JsonGenerator json = Json.begin(out, "ompsim-offload", 1)) {
            json.writeStringField("model", model);
            Json.focus(json, verdicts.get(0).written.focus().orElse(null));
            json.writeArrayFieldStart("machines");
            for (Verdict verdict : verdicts) verdict.write(json, model);
            json.writeEndArray();
            Json.end(json, warnings);
        }
    }

    private void write(JsonGenerator json, String model) throws IOException {
        json.writeStartObject();
        json.writeStringField("machine", machine.name());
        json.writeNumberField("host_ns", host.makespanNs());
        json.writeNumberField("gpu_ns", written.makespanNs());
        json.writeNumberField("gpu_without_needless_copies_ns", lean.makespanNs());
        JsonSummary.interval(json, "host_interval_ns", host);
        JsonSummary.interval(json, "gpu_interval_ns", written);
        JsonSummary.interval(json, "gpu_without_needless_copies_interval_ns", lean);
        json.writeNumberField("start_up_ns", startUpNs());
        json.writeStringField("winner", winner(written.makespanNs()));
        json.writeStringField("winner_without_needless_copies", winner(lean.makespanNs()));
        json.writeStringField("verdict", sentence());
        JsonSummary.losses(json, written, advice(model));
        Json.strings(json, "assumptions", notes(model));
        json.writeEndObject();
    }

    private String text(String model) {
        Table table = new Table("ll")
                .row("Host", time(host) + " on " + Figures.count(host.threads().size(), "thread"))
                .row("GPU", time(written) + " as written")
                .row("GPU", time(lean) + " without needless copies")
                .row("Verdict", sentence());
        advice(model)
                .ifPresent(advice ->
                        advice.lines().forEach((name, value) -> value.lines().forEach(line -> table.row(name, line))));
        for (String note : notes(model)) table.row("Note", note);
        return Figures.focused(model, written.focus().orElse(null)) + " on machine " + machine.name() + "\n\n" + table
                + CopyTable.of(model, written);
    }

    private Optional<Advice> advice(String model) {
        return Advice.on(model, program, written, Trials.none());
    }

    private String sentence() {
        String asWritten = comparison(written.makespanNs());
        String fixed = comparison(lean.makespanNs());
        String answer = switch (winner(lean.makespanNs())) {
            case "gpu" ->
                winner(written.makespanNs()).equals("gpu") ? "offload" : "offload, but remove the needless copies";
            case "host" -> "stay on the host";
            default -> "too close to call";
        };
        String sentence = answer + ": " + asWritten;
        if (!fixed.equals(asWritten)) sentence += " as written, and " + fixed + " without needless copies";
        long started = lean.makespanNs() + startUpNs();
        if (winner(started).equals(winner(lean.makespanNs()))) return sentence;
        return sentence + "; but with its start-up of " + Figures.time((double) startUpNs())
                + ", paid once by a process, " + comparison(started);
    }

    private long startUpNs() {
        return written.devices().stream()
                .mapToLong(Result.DeviceTime::startUpNs)
                .sum();
    }

    private String winner(long gpuNs) {
        if ((double) host.makespanNs() > TIE * (double) gpuNs) return "gpu";
        return (double) gpuNs > TIE * (double) host.makespanNs() ? "host" : "tie";
    }

    private String comparison(long gpuNs) {
        double ratio = (double) Math.max(1, host.makespanNs()) / (double) Math.max(1, gpuNs);
        return switch (winner(gpuNs)) {
            case "gpu" -> "the GPU is " + Figures.digits(ratio) + "x faster";
            case "host" -> "the host is " + Figures.digits(1 / ratio) + "x faster";
            default -> "the two tie within the model's error";
        };
    }

    private List<String> notes(String model) {
        List<String> notes = new ArrayList<>();
        notes.add("on the host each kernel is a parallel for, and pages lie where the program first touches them");
        // A serial initialisation makes the host look slower than it need be.
        host.losses().stream()
                .filter(loss -> loss.kind() == Loss.Kind.REMOTE_MEMORY && Finding.matters(loss.timeNs(), host))
                .limit(1)
                .forEach(loss -> notes.add("the host loses " + Figures.share(loss.timeNs(), host.makespanNs()) + " at "
                        + Figures.place(loss.position(), model) + ": remote memory, as '" + loss.variable()
                        + "' lies in another NUMA domain; try touching it first in the threads that use it"));
        notes.addAll(TextSummary.notes(written));
        return notes;
    }

    private static String time(Result result) {
        return Figures.time((double) result.makespanNs()) + TextSummary.interval(result);
    }
}
