package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Simulation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a model may compute and read. */
final class ExecutionOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Let the program read files here, beside the working directory.")
    List<Path> data = new ArrayList<>();

    @Option(names = "--execute", description = "Compute every value, not only those that influence time or events.")
    boolean execute;

    @Option(
            names = "--sample",
            paramLabel = "FRACTION",
            description = "Compute about this share of a long irregular loop, such as 0.01, and estimate the rest.")
    double sample = 1;

    @Option(
            names = "--max-steps",
            paramLabel = "N",
            description = "The most steps that a run really executes (default: 1e10).")
    @Nullable
    Long maxSteps;

    @Option(
            names = "--max-memory",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "The most memory for computed values, such as 2GiB (default: half the heap).")
    @Nullable
    Long maxMemory;

    void configure(Simulation simulation) {
        simulation.execute(execute).sample(sample).data(Path.of("").toAbsolutePath());
        for (Path directory : data) {
            if (!Files.isDirectory(directory))
                throw new BadInputException("--data: " + directory + " is not a directory");
            simulation.data(directory);
        }
        if (maxSteps != null) simulation.maxSteps(maxSteps);
        if (maxMemory != null) simulation.maxMemory(maxMemory);
    }
}
