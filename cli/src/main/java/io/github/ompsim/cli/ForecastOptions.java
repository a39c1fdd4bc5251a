package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.Simulation;
import io.github.ompsim.cli.internal.load.ScheduleFiles;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.overhead.Forecast;
import io.github.ompsim.experiments.internal.overhead.OverheadReport;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Where and how to run the model whose slowdown is predicted. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ForecastOptions {
    /** A model that is ready to run. */
    interface Model {
        OverheadReport.Prediction predict(CallbackCosts costs) throws IOException;
    }

    @Option(names = "--machine", paramLabel = "NAME|FILE", description = "A preset or a YAML file.")
    @Nullable
    String machineName;

    @Option(names = "--gpus", paramLabel = "N", description = "The number of devices.")
    @Nullable
    Integer gpus;

    @Mixin
    TrialOptions trials;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the model's random draws (default: 0).")
    Long seed = 0L;

    @Mixin
    ModelOptions modelOptions;

    @Mixin
    EnvironmentOptions environment;

    @Mixin
    ExecutionOptions execution;

    void refuseIfGiven(CommandSpec command) {
        for (OptionSpec option :
                Objects.requireNonNull(command.mixins().get("forecast")).options()) {
            if (command.commandLine().getParseResult().hasMatchedOption(option.longestName()))
                throw new BadInputException(option.longestName() + " is about a model, and none is given");
        }
    }

    /** The option values that may name files, which outputs must not overwrite. */
    List<Path> inputs() {
        return Stream.concat(Stream.ofNullable(machineName).map(Path::of), trials.files())
                .toList();
    }

    @SuppressWarnings("try") // The notes only have to be open.
    Model read(Operands operands, Profile profile, ToolLoader loader, Outputs outputs, Console console)
            throws IOException {
        boolean forced = !trials.forcedThreads.isEmpty();
        if (forced && !trials.threads.isEmpty())
            throw new BadInputException("give --threads or --force-threads, not both");
        if (machineName == null) SimulationOptions.noteCrowding(trials.teamSizes(), console);
        Machine machine = SimulationOptions.machine(machineName, gpus);
        ModelOptions.Read model;
        try (CompilationNotes compiling = CompilationNotes.start(console, operands)) {
            model = modelOptions.read(operands, execution.data, outputs);
        }
        ScheduleFiles files = loader.scheduleFiles();
        List<Forecast.Candidate> candidates =
                trials.choices(files).stream().map(ForecastOptions::candidate).toList();
        Map<String, String> variables = environment.variables(console, trials.variables());
        IntFunction<Simulation> simulations = size -> {
            Simulation simulation = model.simulation()
                    .machine(machine)
                    .profile(profile)
                    .seed(seed)
                    .schedules(files.schedules());
            execution.configure(simulation);
            if (forced) simulation.forceThreads(size);
            else simulation.threads(size);
            variables.forEach(simulation::env);
            return simulation;
        };
        List<Integer> given = forced ? trials.forcedThreads : trials.threads;
        List<Integer> sizes = given.isEmpty()
                ? Forecast.usualSizes(variables, machine)
                : given.stream().distinct().toList();
        for (int size : sizes) model.simulation().threads(size); // Refuses a bad size now.
        return costs -> {
            try (CompilationNotes compiling = CompilationNotes.start(console, operands)) {
                ProgressNotes notes = new ProgressNotes(console, compiling::close, System::nanoTime);
                return new Forecast(size -> simulations.apply(size).progress(notes), costs, Jobs.onAllCores())
                        .predict(
                                operands.sources().get(0).toString(),
                                modelOptions.focus,
                                machine.name(),
                                sizes,
                                candidates);
            }
        };
    }

    private static Forecast.Candidate candidate(Sweep.Choice choice) {
        return new Forecast.Candidate(
                choice.typed(),
                simulation -> choice.forced()
                        ? simulation.forceSchedule(choice.resolved())
                        : simulation.schedule(choice.resolved()));
    }
}
