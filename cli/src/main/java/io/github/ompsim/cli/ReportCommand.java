package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.traces.MalformedTraceException;
import io.github.ompsim.traces.TraceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ompsim report}. */
@Command(
        description = "Summarise a trace and draw it, whichever runtime produced it.",
        customSynopsis = "ompsim report TRACE [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  ompsim report events.jsonl",
            "  ompsim report real.jsonl.gz --report real.html --perfetto real.json"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ReportCommand implements Subcommand {
    @Parameters(
            paramLabel = "TRACE",
            description = "A trace in JSON Lines. A name ending in .gz is compressed; - is standard input.")
    String trace;

    @Mixin
    PictureOptions pictureOptions;

    @Option(names = "--json", description = "Print the summary as one JSON object.")
    boolean json;

    @Override
    public int run(Console console) throws IOException {
        boolean piped = trace.equals("-");
        String name = piped ? "<stdin>" : trace;
        if (!piped) pictureOptions.protect(Path.of(trace));
        try (Pictures pictures = pictureOptions.open()) {
            if (piped) TraceReader.read(name, System.in, pictures.timeline);
            else TraceReader.read(Path.of(trace), pictures.timeline);
            pictures.timeline.finish();
            Result result = TraceTotals.of(pictures.timeline);
            Map<String, String> facts = new LinkedHashMap<>();
            if (!result.runtime().isEmpty()) facts.put("Runtime", result.runtime());
            facts.putAll(TextSummary.totals(name, result));
            if (!result.warnings().isEmpty()) facts.put("Warning", String.join("; ", result.warnings()));
            pictures.write(name, facts, List.of());
            result.warnings().forEach(console::warn);
            if (json) JsonSummary.writeOfTrace(console.out(), name, pictures.timeline.isComplete(), result);
            else console.print(TextSummary.ofTrace(name, result));
            pictures.commit();
            return OK;
        } catch (MalformedTraceException e) {
            throw new BadInputException(new Position(name, (int) Math.min(e.line(), Integer.MAX_VALUE), 0), e.reason());
        }
    }
}
