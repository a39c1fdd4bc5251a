package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.cli.internal.load.Redirection;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.output.Pictures;
import io.github.ompsim.cli.internal.output.TraceOutput;
import io.github.ompsim.cli.internal.summary.Advice;
import io.github.ompsim.cli.internal.summary.JsonSummary;
import io.github.ompsim.cli.internal.summary.KernelRange;
import io.github.ompsim.cli.internal.summary.PageSummary;
import io.github.ompsim.cli.internal.summary.TextSummary;
import io.github.ompsim.experiments.internal.advice.Trials;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.nativetools.NativeRun;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ompsim run}. */
@Command(
        description = "Simulate a model once and print a summary.",
        customSynopsis = "ompsim run MODEL.c [OPTIONS] [-- ARGS...]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  ompsim run model.c --threads 8 --force-schedule dynamic,4",
            "  ompsim run model.c -D N=1000 --machine ideal --json",
            "  ompsim run model.c --runtime llvm-22 --tool MyTool.java --trace events.jsonl"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RunCommand implements Subcommand {

    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "MODEL.c",
            hideParamSyntax = true,
            description = "An OpenMP program in one or more C files. Its own arguments follow --.")
    List<String> operands = new ArrayList<>();

    @Mixin
    SimulationOptions simulationOptions;

    @Mixin
    ModelOptions modelOptions;

    @Mixin
    EnvironmentOptions environment;

    @Mixin
    ProfileOptions profile;

    @Mixin
    ToolOptions tools;

    @Mixin
    NativeOptions nativeOptions;

    @Mixin
    TraceOptions tracing;

    @Mixin
    PictureOptions pictureOptions;

    @Mixin
    ExecutionOptions execution;

    @Option(names = "--explain", description = "Say which values are computed, and why.")
    boolean explain;

    @Option(names = "--json", description = "Print the summary as one JSON object.")
    boolean json;

    @Option(names = "--quiet", description = "Print no summary, only what the program and its tools print.")
    boolean quiet;

    @Option(names = "--gains", description = "Simulate what the advice proposes, however long that takes.")
    boolean gains;

    @Override
    @SuppressWarnings("try") // The redirection only has to be open.
    public int run(Console console) throws IOException {
        Operands model = Operands.split(spec, operands);
        Outputs outputs = outputs(console);
        // If JSON or a trace goes to standard output, all text for people goes to standard error.
        OutputStream text = json || tracing.toStandardOutput() ? console.err() : console.out();
        Machine machine = simulationOptions.machine(console);
        try (CompilationNotes compiling = CompilationNotes.start(console, model)) {
            modelOptions.tool = tools.among(model.sources());
            ModelOptions.Read read = modelOptions.read(model, execution.data, outputs);
            Map<String, String> variables = environment.variables(console, simulationOptions.variables());
            try (var redirection = new Redirection(text, console.err());
                    ToolLoader loader = tools.loader();
                    NativeRuns natives = new NativeRuns(nativeOptions, profile.profile(), console, text)) {
                TreeProgram tree = TreeProgram.of(read.program());
                if (tree.recorded().hasBounds() && modelOptions.macros.stream().noneMatch(m -> m.startsWith("BOUND"))) {
                    List<Result> ends = new ArrayList<>();
                    for (String bound : List.of("-1", "1")) {
                        var end = modelOptions.read(model, execution.data, outputs, Map.of("BOUND", bound));
                        ends.add(simulation(end, machine, variables, loader)
                                .output(OutputStream.nullOutputStream(), OutputStream.nullOutputStream())
                                .run());
                    }
                    Program noted = tree.noted(KernelRange.of(ends.get(0), ends.get(1)));
                    read = read.with(noted);
                }
                Simulation simulation = simulation(read, machine, variables, loader)
                        .output(text, console.err())
                        .progress(new ProgressNotes(console, compiling::close, System::nanoTime));
                if (explain) explain(read, machine, text);
                nativeOptions.check(tools.names, console);
                for (String name : tools.names) {
                    if (!NativeOptions.isNative(name)) {
                        simulation.tool(loader.load(name));
                        continue;
                    }
                    boolean own = ToolOptions.isFile(name, modelOptions.tool);
                    NativeRun run = natives.load(name, own ? read.toolSymbols() : null, variables);
                    // A trace must stop at the event in which a tool fails.
                    simulation.tool(run.lockstep(tracing.file != null).tool());
                    if (own || tools.names.size() == 1) simulation.output(run.programOut(), run.programErr());
                }
                ModelOptions.Read ran = read;
                Trials.Setup again = program -> simulation(ran.with(program), machine, variables, loader);
                Function<Result, Optional<Advice>> adviser =
                        result -> advise(model.sources().get(0).toString(), ran.program(), result, again);
                return observe(simulation, adviser, model.sources(), outputs, machine, text, console);
            }
        }
    }

    @SuppressWarnings("try") // A user's schedule may print.
    private Optional<Advice> advise(String model, Program program, Result result, Trials.Setup again) {
        if (quiet && pictureOptions.report == null) return Optional.empty();
        OutputStream nowhere = OutputStream.nullOutputStream();
        try (var silence = new Redirection(nowhere, new PrintStream(nowhere, false, UTF_8))) {
            Trials trials = result.exitStatus() != 0
                    ? Trials.none()
                    : new Trials(again, gains, !tools.names.isEmpty(), simulationOptions.forcedSchedule != null);
            return Advice.on(model, program, result, trials);
        }
    }

    private Simulation simulation(
            ModelOptions.Read model, Machine machine, Map<String, String> variables, ToolLoader loader)
            throws IOException {
        Simulation simulation = model.simulation().machine(machine).profile(profile.profile());
        variables.forEach(simulation::env);
        simulationOptions.configure(simulation);
        execution.configure(simulation);
        simulationOptions.loadSchedules(simulation, loader.scheduleFiles());
        return simulation;
    }

    private void explain(ModelOptions.Read model, Machine machine, OutputStream text) throws IOException {
        List<String> lines = execution.execute
                ? List.of("every value is computed, because of --execute")
                : model.program().explain(machine);
        text.write((String.join("\n", lines) + "\n\n").getBytes(UTF_8));
    }

    /** Runs it with the trace, checker and pictures that were asked for, and prints the summary. */
    private int observe(
            Simulation simulation,
            Function<Result, Optional<Advice>> adviser,
            List<Path> sources,
            Outputs outputs,
            Machine machine,
            OutputStream text,
            Console console)
            throws IOException {
        String model = sources.get(0).toString();
        try (TraceOutput trace = tracing.open(console);
                Pictures pictures = pictureOptions.any() ? pictureOptions.open(outputs) : null;
                CheckReport report =
                        tracing.check ? new CheckReport(tracing.name(), profile.profile(), text, console) : null) {
            trace.writer().map(tracing::probe).ifPresent(simulation::observer);
            if (report != null) simulation.observer(tracing.probe(report.checker()));
            if (pictures != null) simulation.observer(pictures.timeline.observer());
            Result result = simulate(simulation, trace, report);
            Optional<Advice> advice = adviser.apply(result);
            if (pictures != null) {
                pictures.timeline.finish();
                pictures.write(PageSummary.of(model, setting(machine, result), result, advice), sources);
            }
            result.warnings().forEach(console::warn);
            if (json) JsonSummary.write(console.out(), model, machine.name(), result, advice);
            else if (!quiet)
                text.write(TextSummary.of(model, machine.name(), result, advice).getBytes(UTF_8));
            boolean passed = report == null || report.conclude();
            trace.commit();
            if (pictures != null && passed && result.exitStatus() == 0) pictures.commit();
            if (result.exitStatus() == 0) return passed ? OK : FOUND;
            throw new ModelFailure(null, model + " ended with exit status " + result.exitStatus());
        }
    }

    private Map<String, String> setting(Machine machine, Result result) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Machine", machine.name() + ", runtime " + result.runtime());
        if (!modelOptions.macros.isEmpty()) facts.put("Macros", String.join("  ", modelOptions.macros));
        return facts;
    }

    private Outputs outputs(Console console) throws IOException {
        if (json && quiet) throw new BadInputException("--json prints the summary, which --quiet leaves out");
        if (gains && quiet) throw new BadInputException("--gains adds to the summary, which --quiet leaves out");
        if (json && tracing.toStandardOutput())
            throw new BadInputException(
                    "--json and --trace - cannot share standard output\nhelp: write the trace to a file");
        Outputs outputs = pictureOptions.addTo(new Outputs().stream("--trace", tracing.file));
        tools.protect(outputs, nativeOptions.variables, console);
        return outputs.protect(simulationOptions.inputs());
    }

    /** After a finding, the trace is the evidence, so it is kept. */
    private static Result simulate(Simulation simulation, TraceOutput trace, @Nullable CheckReport report)
            throws IOException {
        try {
            Result result = simulation.run();
            trace.finish();
            return result;
        } catch (ModelFailure | ToolFailure finding) {
            trace.finish();
            trace.commit();
            if (report != null) report.conclude();
            throw finding;
        }
    }
}
