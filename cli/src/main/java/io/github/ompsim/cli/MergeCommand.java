package io.github.ompsim.cli;

import io.github.ompsim.cli.internal.output.SweepOutput;
import io.github.ompsim.experiments.internal.sweep.Merge;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ompsim merge}. */
@Command(
        description = "Join the shards of a sweep, and rank the results.",
        customSynopsis = "ompsim merge PART.csv... --csv FILE",
        sortOptions = false,
        footer = "%nA shard that is missing, repeated, truncated or from another sweep is an error.")
final class MergeCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "PART.csv",
            hideParamSyntax = true,
            description = "What 'ompsim sweep --shard K/N --csv PART.csv' wrote, in any order.")
    List<Path> parts = new ArrayList<>();

    @Option(names = "--csv", paramLabel = "FILE", description = "Write the whole sweep's rows; - is standard output.")
    @Nullable
    Path csv;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Write a page with the scaling and the ranking.")
    @Nullable
    Path report;

    @Option(names = "--json", description = "Print the ranking as one JSON object.")
    boolean json;

    @Override
    public int run(Console console) throws IOException {
        var request = new SweepOutput.Request(csv, report, json);
        request.check().protect(parts);
        try (SweepOutput output = new SweepOutput(request, console.out(), console.err())) {
            output.conclude(null, null, Merge.of(parts, output, request.ranked()), List.of());
        }
        return OK;
    }
}
