package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.cli.internal.load.Redirection;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.summary.JsonOverhead;
import io.github.ompsim.cli.internal.summary.TextOverhead;
import io.github.ompsim.experiments.internal.overhead.Measurement;
import io.github.ompsim.experiments.internal.overhead.OverheadReport;
import io.github.ompsim.experiments.internal.overhead.Stopwatch;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.system.internal.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ompsim overhead}. */
@Command(
        description = "Measure a tool's cost per callback, and predict the slowdown that it causes.",
        customSynopsis = "ompsim overhead --tool TOOL [MODEL.c] [OPTIONS] [-- ARGS...]",
        sortOptions = false,
        footer = {
            "%nBy default the team sizes are 1, 2, 4 and so on, up to the cores.",
            "%nExamples:",
            "  ompsim overhead --tool libtool.so --save costs.yaml",
            "  ompsim overhead --tool MyTool.java model.c --threads 4,16,64 --machine node-64",
            "  ompsim overhead --callback-cost costs.yaml model.c --schedule static --schedule dynamic,8"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OverheadCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "MODEL.c",
            hideParamSyntax = true,
            description = "A program whose slowdown to predict, in one or more C files. Its own arguments follow --.")
    List<String> operands = new ArrayList<>();

    @Mixin
    ToolOptions tools;

    @Option(names = "--rounds", paramLabel = "N", description = "How many instances of the tool to time (default: 10).")
    Integer rounds = Measurement.DEFAULT_ROUNDS;

    @Option(names = "--save", paramLabel = "FILE", description = "Write the measured table, for --callback-cost.")
    @Nullable
    Path save;

    @Option(
            names = "--callback-cost",
            paramLabel = CostOption.LABEL,
            description = "In place of --tool: a saved table, or one time for every callback.")
    @Nullable
    String callbackCost;

    @Mixin
    ForecastOptions forecast;

    @Mixin
    ProfileOptions profiles = new ProfileOptions(Profile.LLVM_22);

    @Mixin
    NativeOptions nativeOptions;

    @Option(names = "--json", description = "Print the results as one JSON object.")
    boolean json;

    @Override
    public int run(Console console) throws IOException {
        check(console);
        if (!operands.isEmpty() && tools.among(Operands.split(spec, operands).sources()) != null)
            throw new BadInputException(
                    tools.names.get(0) + ": overhead cannot take one file as both model and tool, since it"
                            + " runs each without the other\nhelp: put them in separate files");
        Outputs outputs = new Outputs().file("--save", save).protect(forecast.inputs());
        tools.protect(outputs, nativeOptions.variables, console);
        Profile profile = profiles.profile();

        try (ToolLoader loader = tools.loader();
                OutputFile table = save == null ? null : OutputFile.open(save)) {
            // The model is read first, so that a slip in it does not cost a measurement.
            ForecastOptions.Model model = operands.isEmpty()
                    ? null
                    : forecast.read(Operands.split(spec, operands), profile, loader, outputs, console);
            Measurement measured = null;
            CallbackCosts costs;
            if (callbackCost == null) {
                measured = measure(tools.names.get(0), profile, loader, console);
                costs = measured.table();
                if (table != null) {
                    // A full disk should show before any result does.
                    table.stream().write(measured.file().getBytes(UTF_8));
                    table.stream().close();
                }
            } else {
                costs = CostOption.read(callbackCost);
            }
            var report =
                    new OverheadReport(profile.name(), costs, measured, model == null ? null : model.predict(costs));
            if (measured != null
                    && measured.signals() == null
                    && report.prediction() != null
                    && report.prediction().slowdowns().stream().allMatch(size -> size.callbacks() == 0)) {
                throw new BadInputException("the tool " + measured.tool() + " never gets a callback from "
                        + operands.get(0) + " on runtime " + profile.name());
            }
            report.warnings().forEach(console::warn);
            if (json) JsonOverhead.write(console.out(), report);
            else console.print(TextOverhead.of(report));
            if (table != null) table.commit();
        }
        return OK;
    }

    private void check(Console console) {
        if (tools.names.size() + (callbackCost == null ? 0 : 1) != 1)
            throw new BadInputException(
                    "overhead takes one --tool to measure, or else a --callback-cost to predict from");
        boolean measuring = save != null || spec.commandLine().getParseResult().hasMatchedOption("--rounds");
        if (callbackCost != null && (operands.isEmpty() || measuring))
            throw new BadInputException(
                    "--callback-cost measures nothing, so it needs a model and takes no --save or --rounds");
        if (operands.isEmpty()) forecast.refuseIfGiven(spec);
        nativeOptions.check(tools.names, console);
    }

    /** The tool runs many times, so what it prints is dropped. */
    @SuppressWarnings("try") // The redirection only has to be open.
    private Measurement measure(String name, Profile profile, ToolLoader loader, Console console) throws IOException {
        if (NativeOptions.isNative(name)) {
            try (NativeTool tool = nativeOptions.prepare(name, profile.abi(), console)) {
                return Measurement.of(
                        name, Stopwatch.ofNative(() -> nativeOptions.configure(tool.newRun())), profile, rounds);
            }
        }
        OutputStream nowhere = OutputStream.nullOutputStream();
        try (var redirection = new Redirection(nowhere, new PrintStream(nowhere, false, UTF_8))) {
            return Measurement.of(name, Stopwatch.ofJava(loader.instances(name)), profile, rounds);
        }
    }
}
