package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.advice.Finding;
import io.github.ompsim.experiments.internal.advice.Remedies;
import io.github.ompsim.experiments.internal.advice.Remedies.Remedy;
import io.github.ompsim.experiments.internal.advice.Trials;
import io.github.ompsim.internal.driver.TreeProgram;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** A run's largest loss in words: what happens, what to try, and what that would gain. */
public final class Advice {
    private final String model;
    private final Remedies remedies;
    private final Finding finding;
    private final boolean isRecording;

    private Advice(String model, boolean isRecording, Remedies remedies) {
        this.isRecording = isRecording;
        this.model = model;
        this.remedies = remedies;
        finding = remedies.finding();
    }

    public static Optional<Advice> on(String model, Program program, Result result, Trials trials) {
        return Remedies.of(program, result, trials, at -> Figures.place(at, model))
                .map(remedies ->
                        new Advice(model, TreeProgram.of(program).recorded().isRecording(), remedies));
    }

    /** The summary's lines by name. Several of one name have line breaks between them. */
    Map<String, String> lines() {
        long makespan = finding.result().makespanNs();
        StringJoiner tries = new StringJoiner("\n");
        for (Remedy remedy : remedies.list())
            tries.add(remedy.text()
                    + (remedy.gainNs().isEmpty()
                            ? ""
                            : ": saves " + Figures.share(remedy.gainNs().getAsLong(), makespan)));
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Loss", Figures.share(finding.curableNs(), makespan) + where() + ": " + cause());
        lines.put("Try", tries.toString());
        if (!unsimulated().isEmpty()) lines.put("Gain", unsimulated());
        return lines;
    }

    void write(JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("kind", finding.kind());
        json.writeStringField("file", finding.line().file());
        json.writeNumberField("line", finding.line().line());
        json.writeNumberField("time_ns", finding.lineNs());
        if (finding.loss() != null) JsonSummary.details(json, finding.loss());
        json.writeStringField("part_of", Causes.key(finding.cause()));
        json.writeStringField("cause", cause());
        write(json, remedies.list().get(0));
        json.writeArrayFieldStart("remedies");
        for (Remedy remedy : remedies.list()) {
            json.writeStartObject();
            write(json, remedy);
            json.writeEndObject();
        }
        json.writeEndArray();
        if (!unsimulated().isEmpty()) json.writeStringField("note", unsimulated());
        json.writeEndObject();
    }

    private static void write(JsonGenerator json, Remedy remedy) throws IOException {
        json.writeStringField("try", remedy.text());
        if (remedy.gainNs().isPresent())
            json.writeNumberField("gain_ns", remedy.gainNs().getAsLong());
    }

    private String where() {
        if (finding.line().line() == 0) return "";
        String at = " at " + Figures.place(finding.line(), model);
        if ((double) finding.lineNs() >= 0.99 * (double) finding.curableNs()) return at;
        return " in " + Causes.label(finding.cause() == Cause.WORK ? Cause.SERIAL : finding.cause()) + ", of which "
                + Figures.time((double) finding.lineNs()) + at;
    }

    private String unsimulated() {
        return switch (remedies.obstacle()) {
            case NONE -> "";
            case EFFORT -> "not every remedy was simulated, as that takes long; --gains does it";
            case OTHER_WORK -> "not known, as the program does more or fewer iterations after the change";
            case TOOLS -> "no remedy was simulated, as the time depends on a tool; run without it";
        };
    }

    private String cause() {
        Loss loss = finding.loss();
        if (loss == null) return undiagnosed();
        if (finding.wakesHere())
            return loss.kind().name().toLowerCase(Locale.ROOT) + " overhead, as sleeping threads must be woken";
        // A recording's arrays are named by the recorder.
        String array = (isRecording ? "an array" : "'" + loss.variable() + "'")
                + (loss.position().line() == finding.line().line()
                        ? ""
                        : " (" + Figures.place(loss.position(), model) + ")");
        return switch (loss.kind()) {
            case LOOP_IMBALANCE -> "imbalance, as " + unevenLoop();
            case IMBALANCE -> "imbalance, as threads wait for those with more work";
            case DISPATCH -> "dispatch overhead, as chunks are too small";
            case SERIAL -> "serial time, as one thread runs this code";
            case SINGLE -> "serial time, as the team waits for a single construct";
            case CONTENTION -> "lock contention, as threads take turns here";
            case FORK, WAKE -> "fork overhead, as each run of the region does little work";
            case BARRIER -> "barrier overhead, as there is little work between barriers";
            case TASK_OVERHEAD -> "task overhead, as tasks are too small";
            case TASK_SHORTAGE -> "imbalance, as threads wait with no task ready";
            case BANDWIDTH -> "saturated memory bandwidth, as threads wait for the memory that they share";
            case FALSE_SHARING -> "false sharing, as threads write to neighbouring elements of " + array;
            case LOST_AFFINITY -> "lost affinity, as " + array + " comes from other threads' caches";
            case REMOTE_MEMORY -> "remote memory, as " + array + " lies in another NUMA domain";
            case LATENCY -> "memory latency, as accesses to " + array + " are scattered or far apart";
            case ATOMIC -> "a contended atomic, as threads take turns at " + array;
            case REDUCTION -> "combining the private copies of a reduction";
            case UNCOALESCED -> "uncoalesced access, as neighbouring threads reach " + array + " on different lines";
            case DIVERGENCE -> "divergence, as the threads of a warp do not all run this statement";
            case LAUNCH -> "launch overhead, as each run of the kernel does little work";
            case SHARED_PAGES -> "unified shared memory, as the pages of " + array + " cross the link";
            case UNDERFILLED_GPU -> "an underfilled GPU, as the kernel has too few teams or threads";
            case REPEATED_COPY, UNREAD_COPY, UNWRITTEN_COPY, UNUSED_COPY ->
                array + " is " + CopyTable.fault(loss) + ", " + Figures.bytes(loss.bytes()) + " in all";
        };
    }

    private String unevenLoop() {
        Result.LoopTime loop = finding.loop().orElse(null);
        if (loop != null && finding.hasFewIterations())
            return "the loop has " + Figures.count(loop.iterations() / loop.runs(), "iteration") + " for "
                    + Figures.count(loop.threads(), "thread");
        if (loop == null || !finding.hasFinestChunks()) return "threads wait for those with more of the loop's work";
        return loop.imbalance() > 0.5 ? "one iteration is most of the loop" : "threads wait for the last iterations";
    }

    private String undiagnosed() {
        return switch (finding.cause()) {
            case SERIAL -> "serial time, as one thread runs this code";
            case IMBALANCE -> "imbalance, as some threads have less work here, or none";
            case LOCKS -> "synchronisation, as threads wait for one another here";
            case BANDWIDTH -> "memory bandwidth, which the threads share";
            case CORES -> "waiting for a core, as threads share them";
            case CALLBACKS -> "the cost of callbacks";
            default -> "the cost of " + Causes.label(finding.cause());
        };
    }
}
