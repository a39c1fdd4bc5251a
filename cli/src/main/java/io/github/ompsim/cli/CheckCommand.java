package io.github.ompsim.cli;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code ompsim check}. */
@Command(
        description = "List the OMPT rules that a trace breaks, whichever runtime produced it.",
        customSynopsis = "ompsim check TRACE [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nA violation that a quirk of the profile explains is labelled with it, and does not fail the check.",
            "%nExamples:",
            "  ompsim check events.jsonl",
            "  ompsim check real.jsonl.gz --runtime llvm-22"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Subcommand {
    @Mixin
    TraceInput trace;

    @Mixin
    ProfileOptions profile;

    @Override
    public int run(Console console) throws IOException {
        String name = trace.name();
        try (var report = new CheckReport(name, profile.profile(), console.out(), console)) {
            trace.read(report.checker());
            return report.conclude() ? OK : FOUND;
        }
    }
}
