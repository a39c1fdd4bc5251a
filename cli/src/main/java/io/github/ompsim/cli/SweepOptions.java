package io.github.ompsim.cli;

import io.github.ompsim.CallbackCosts;
import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a sweep varies, and the settings that all its runs share. */
final class SweepOptions {
    @Option(
            names = "--threads",
            paramLabel = "N,N,...",
            split = ",",
            hideParamSyntax = true,
            description = "Default team sizes to try, as OMP_NUM_THREADS.")
    List<Integer> threads = new ArrayList<>();

    @Option(
            names = "--force-threads",
            paramLabel = "N,N,...",
            split = ",",
            hideParamSyntax = true,
            description = "Sizes to try for every outermost host team, whatever the program asks.")
    List<Integer> forcedThreads = new ArrayList<>();

    @Option(
            names = "--schedule",
            paramLabel = "KIND[,CHUNK]",
            description = "A schedule or .java file to try for schedule(runtime) loops. Repeatable.")
    List<String> schedules = new ArrayList<>();

    @Option(
            names = "--force-schedule",
            paramLabel = "KIND[,CHUNK]",
            description = "The same for every worksharing loop on the host. Repeatable.")
    List<String> forcedSchedules = new ArrayList<>();

    @Option(names = "--machine", paramLabel = "NAME|FILE", description = "A preset or YAML file to try. Repeatable.")
    List<String> machines = new ArrayList<>();

    @Option(
            names = "--gpus",
            paramLabel = "N,N,...",
            split = ",",
            hideParamSyntax = true,
            description = "Numbers of devices to try.")
    List<Integer> gpus = new ArrayList<>();

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "Run each combination with seeds 0 to N - 1 (default: 1).")
    Long seeds = 1L;

    @Option(names = "--shuffle", paramLabel = "N", description = "The seed of another legal interleaving.")
    @Nullable
    Long shuffle;

    @Option(
            names = "--callback-cost",
            paramLabel = CostOption.LABEL,
            description = "Simulated time per callback: 50ns, or a table from 'overhead --save'.")
    String callbackCost = "0";

    boolean namesSchedules() {
        return !schedules.isEmpty() || !forcedSchedules.isEmpty();
    }

    /** The variables that these options stand for. */
    Set<String> variables() {
        Set<String> variables = new HashSet<>();
        if (!threads.isEmpty()) variables.add("OMP_NUM_THREADS");
        if (!schedules.isEmpty()) variables.add("OMP_SCHEDULE");
        return variables;
    }

    void configure(Sweep.Builder sweep, ScheduleFiles files, List<Path> toolPath) throws IOException {
        threads.forEach(size -> sweep.threads(size, false));
        forcedThreads.forEach(size -> sweep.threads(size, true));
        for (String schedule : schedules) sweep.schedule(schedule, files.resolve(schedule), false);
        for (String schedule : forcedSchedules) sweep.schedule(schedule, files.resolve(schedule), true);
        Stream<Path> sources = Stream.concat(schedules.stream(), forcedSchedules.stream())
                .flatMap(option -> ScheduleFiles.file(option).stream());
        sweep.schedules(
                files.schedules(), Stream.concat(sources, toolPath.stream()).toList());
        machines.forEach(sweep::machine);
        gpus.forEach(sweep::gpus);
        CallbackCosts costs = CostOption.read(callbackCost);
        sweep.seeds(seeds).each("shuffle " + shuffle + ", callback cost " + costs.picos(), simulation -> {
            if (shuffle != null) simulation.shuffle(shuffle);
            simulation.callbackCosts(costs);
        });
    }

    /** What tells a configuration from others with its threads, schedule and machine. */
    String label(Configuration configuration) {
        List<String> parts = new ArrayList<>();
        if (!configuration.macros().isEmpty()) parts.add(configuration.macros());
        if (gpus.size() > 1) parts.add(Figures.count(configuration.gpus(), "GPU"));
        if (configuration.forcedThreads() && !threads.isEmpty()) parts.add("forced threads");
        if (configuration.forcedSchedule() && !schedules.isEmpty()) parts.add("forced schedule");
        return String.join(", ", parts);
    }
}
