package io.github.ompsim.cli;

import io.github.ompsim.Result;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.output.Pictures;
import io.github.ompsim.cli.internal.summary.JsonSummary;
import io.github.ompsim.cli.internal.summary.PageSummary;
import io.github.ompsim.cli.internal.summary.TextSummary;
import io.github.ompsim.cli.internal.summary.TraceTotals;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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
    @Mixin
    TraceInput trace;

    @Mixin
    PictureOptions pictureOptions;

    @Option(names = "--json", description = "Print the summary as one JSON object.")
    boolean json;

    @Override
    public int run(Console console) throws IOException {
        String name = trace.name();
        Outputs outputs = pictureOptions.addTo(new Outputs());
        outputs.protect(trace.file());
        try (Pictures pictures = pictureOptions.open(outputs)) {
            trace.read(pictures.timeline);
            pictures.timeline.finish();
            Result result = TraceTotals.of(pictures.timeline);
            pictures.write(PageSummary.ofTrace(name, result), List.of());
            result.warnings().forEach(console::warn);
            if (json) JsonSummary.writeOfTrace(console.out(), name, pictures.timeline.isComplete(), result);
            else console.print(TextSummary.ofTrace(name, result));
            pictures.commit();
            return OK;
        }
    }
}
