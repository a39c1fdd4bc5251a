package io.github.ompsim.cli;

import io.github.ompsim.CallbackCosts;
import io.github.ompsim.cli.internal.load.ScheduleFiles;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a sweep varies, and the settings that all its runs share. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SweepOptions {
    @Mixin
    TrialOptions trials;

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

    /** The option values that may name files, which outputs must not overwrite. */
    List<Path> inputs() {
        Stream<String> names = Stream.concat(machines.stream(), Stream.of(callbackCost));
        return Stream.concat(names.map(Path::of), trials.files()).toList();
    }

    void configure(Sweep.Builder sweep, ToolLoader loader) throws IOException {
        trials.threads.forEach(size -> sweep.threads(size, false));
        trials.forcedThreads.forEach(size -> sweep.threads(size, true));
        ScheduleFiles files = loader.scheduleFiles();
        trials.choices(files).forEach(choice -> sweep.schedule(choice.typed(), choice.resolved(), choice.forced()));
        sweep.schedules(
                files.schedules(),
                Stream.concat(trials.files(), loader.path().code().stream()).toList(),
                loader.path().resources());
        machines.forEach(sweep::machine);
        gpus.forEach(sweep::gpus);
        CallbackCosts costs = CostOption.read(callbackCost);
        sweep.seeds(seeds)
                .each(
                        "shuffle " + shuffle + ", callback cost " + costs.picos()
                                + (costs.signalShare() == 0 ? "" : ", signals " + costs.signalShare()),
                        simulation -> {
                            if (shuffle != null) simulation.shuffle(shuffle);
                            simulation.callbackCosts(costs);
                        });
    }
}
