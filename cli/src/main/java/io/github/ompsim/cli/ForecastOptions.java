package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.overhead.Forecast;
import io.github.ompsim.experiments.internal.overhead.Slowdown;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

    @Option(
            names = "--threads",
            paramLabel = "N,N,...",
            split = ",",
            hideParamSyntax = true,
            description = "Default team sizes, as OMP_NUM_THREADS (default: 1, 2, 4 and so on, up to the cores).")
    List<Integer> threads = new ArrayList<>();

    @Option(
            names = "--force-threads",
            paramLabel = "N,N,...",
            split = ",",
            hideParamSyntax = true,
            description = "Sizes of every outermost host team, whatever the program asks.")
    List<Integer> forcedThreads = new ArrayList<>();

    @Option(
            names = "--schedule",
            paramLabel = "KIND[,CHUNK]",
            description = "For schedule(runtime) loops. Repeat it to choose the schedules that are compared.")
    List<String> schedules = new ArrayList<>();

    @Option(
            names = "--force-schedule",
            paramLabel = "KIND[,CHUNK]",
            description = "The same for every worksharing loop on the host.")
    List<String> forcedSchedules = new ArrayList<>();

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

    /** What may name a file. */
    List<String> files() {
        return Stream.of(Stream.ofNullable(machineName), schedules.stream(), forcedSchedules.stream())
                .flatMap(names -> names)
                .toList();
    }

    /** The first operands are the source files, and the rest the program's arguments. */
    Model read(List<String> operands, int sources, Profile profile, ToolLoader loader, Console console)
            throws IOException {
        if (!threads.isEmpty() && !forcedThreads.isEmpty())
            throw new BadInputException("give --threads or --force-threads, not both");
        Machine machine = SimulationOptions.machine(machineName, gpus);
        Program program =
                modelOptions.read(operands.stream().limit(sources).map(Path::of).toList());
        ScheduleFiles files = loader.scheduleFiles();
        List<Forecast.Candidate> candidates = candidates(files);
        Set<String> replaced = new HashSet<>();
        if (!threads.isEmpty()) replaced.add("OMP_NUM_THREADS");
        if (!schedules.isEmpty()) replaced.add("OMP_SCHEDULE");
        Map<String, String> variables = environment.variables(console, replaced);
        IntFunction<Simulation> simulations = size -> {
            Simulation simulation = Simulation.of(program)
                    .machine(machine)
                    .profile(profile)
                    .seed(seed)
                    .schedules(files.schedules())
                    .arguments(operands.subList(sources, operands.size()));
            execution.configure(simulation);
            if (forcedThreads.isEmpty()) simulation.threads(size);
            else simulation.forceThreads(size);
            variables.forEach(simulation::env);
            return simulation;
        };
        List<Integer> sizes = sizes(machine, variables.get("OMP_NUM_THREADS"));
        for (int size : sizes) Simulation.of(program).threads(size); // Refuses a bad size now.
        return costs -> {
            Forecast forecast = new Forecast(simulations, costs, Jobs.onAllCores());
            List<Slowdown> slowdowns = new ArrayList<>();
            for (int size : sizes) slowdowns.add(forecast.at(size, candidates));
            return new OverheadReport.Prediction(operands.get(0), machine.name(), slowdowns, forecast.warnings());
        };
    }

    private List<Forecast.Candidate> candidates(ScheduleFiles files) throws IOException {
        List<Forecast.Candidate> candidates = new ArrayList<>();
        for (String name : schedules) {
            String resolved = files.resolve(name);
            candidates.add(new Forecast.Candidate(name, simulation -> simulation.schedule(resolved)));
        }
        for (String name : forcedSchedules) {
            String resolved = files.resolve(name);
            candidates.add(new Forecast.Candidate(name, simulation -> simulation.forceSchedule(resolved)));
        }
        return candidates;
    }

    private List<Integer> sizes(Machine machine, @Nullable String variable) {
        List<Integer> given = threads.isEmpty() ? forcedThreads : threads;
        if (!given.isEmpty()) return given.stream().distinct().toList();
        if (variable != null) {
            // The simulation reports a bad value.
            String first = variable.split(",", -1)[0].strip();
            return List.of(first.matches("[1-9][0-9]{0,8}") ? Integer.parseInt(first) : 1);
        }
        List<Integer> sizes = new ArrayList<>();
        for (int size = 1; size < machine.defaultThreads(); size *= 2) sizes.add(size);
        sizes.add(machine.defaultThreads());
        return sizes;
    }
}
