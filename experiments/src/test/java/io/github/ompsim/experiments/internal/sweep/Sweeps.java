package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.c.internal.ProgramFiles;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Shard;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Sweeps of small programs. */
final class Sweeps {
    private Sweeps() {}

    /** These statements as the body of {@code main} in {@code m.c}, from line 3 on. */
    static Sweep.Builder of(Path directory, String body, String... macros) throws IOException {
        Path file = Files.writeString(
                directory.resolve("m.c"), "#include \"ompsim.h\"\nint main(void) {\n" + body + "\n}\n");
        return Sweep.of(new Model(
                List.of(file), List.of(macros), List.of(), new ProgramFiles(List.of(), input -> {}), List.of()));
    }

    static Ranking rank(Sweep sweep) throws IOException {
        try (Runs runs = Runs.open(sweep, Shard.WHOLE, null, note -> {})) {
            runs.simulate(Jobs.onAllCores());
            return runs.rank(100);
        }
    }
}
