package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.recorder.internal.Model;
import io.github.ompsim.recorder.internal.Recorder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code ompsim record}. */
@Command(
        description = "Run a real OpenMP program and write a model of it, DIR/model.c.",
        customSynopsis = "ompsim record [OPTIONS] -o DIR -- PROGRAM [ARGS...]",
        sortOptions = false,
        footer = {
            "%nThe output and exit status are those of the program's first run. Further runs print nothing.",
            "%nExamples:",
            "  ompsim record -o solver -- ./solver input.txt",
            "  ompsim sweep solver/model.c --threads 8,16,32 --force-schedule guided"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RecordCommand implements Subcommand {
    private static final int LOOPS_SHOWN = 10;

    @Parameters(
            arity = "1..*",
            paramLabel = "PROGRAM",
            hideParamSyntax = true,
            description = "A program, or a script that starts one, and its arguments.")
    List<String> command;

    @Option(
            names = {"-o", "--out"},
            required = true,
            paramLabel = "DIR",
            description = "Where the model and its tables go.")
    Path directory;

    @Option(names = "--repeat", paramLabel = "N", description = "Run it N times, and keep each cost's minimum.")
    int repeat = 1;

    @Option(
            names = "--static-parts",
            paramLabel = "N",
            description =
                    "Profile static loops in one more run, with N threads; 1 for no such run. The default is 32 for each core, up to 256.")
    @Nullable
    Integer parts;

    @Option(
            names = "--traffic",
            negatable = true,
            description = "Sample memory traffic in one more run. This is the default, except with --static-parts 1.")
    @Nullable
    Boolean traffic;

    @Option(
            names = "--openmp",
            paramLabel = "LIBRARY",
            description = "Run it on this copy of LLVM's runtime: libomp.so, or its directory.")
    @Nullable
    Path runtime;

    @Override
    public int run(Console console) throws IOException {
        if (repeat < 1) throw new BadInputException("--repeat must be at least 1");
        if (parts != null && (parts < 1 || parts > Recorder.MOST_PARTS))
            throw new BadInputException("--static-parts must be from 1 to " + Recorder.MOST_PARTS);
        Model.check(directory);
        Recorder recorder = new Recorder(command, console.environment()).repeat(repeat);
        if (parts != null) recorder.staticParts(parts);
        if (traffic != null) recorder.traffic(traffic);
        if (runtime != null) recorder.runtime(runtime);

        Recorder.Outcome outcome = recorder.record(console::note);
        if (outcome.model().isEmpty()) {
            console.err().println("ompsim: error: " + outcome.problem());
            return outcome.status() == OK ? BAD_INPUT : outcome.status();
        }
        Model model = outcome.model().get();
        for (String name : model.files().keySet())
            new Outputs().file("--out", directory.resolve(name)).protectNamed(command.stream());
        model.write(directory);
        model.loops().stream().limit(LOOPS_SHOWN).forEach(console::note);
        if (model.loops().size() > LOOPS_SHOWN) console.note("the model's comments describe the other loops");
        model.omissions().forEach(omission -> console.note("not recorded: " + omission));
        if (outcome.status() != OK) console.warn("the program ended with status " + outcome.status());
        console.note("wrote " + directory.resolve(Model.SOURCE));
        return outcome.status();
    }
}
