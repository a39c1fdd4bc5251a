package io.github.ompsim.benchmarks;

import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceWriter;
import io.github.ompsim.traces.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code benchmarks/compare traces} prints: how quickly a run is simulated and written to a file. */
public final class TraceSpeed {
    private static final int THREADS = 64;
    private static final int STEPS = 1 << 18;

    private TraceSpeed() {}

    /** The one argument is the number of rounds. */
    public static void main(String[] args) throws IOException {
        Compare.print("| Million events a second | Plain | `.gz` |%n| --- | --- | --- |");
        for (Shape shape : Shape.ALL) {
            double plain = 0;
            double compressed = 0;
            for (int round = Integer.parseInt(args[0]); round > 0; round--) {
                plain = Math.max(plain, rate(shape, ".jsonl"));
                compressed = Math.max(compressed, rate(shape, ".jsonl.gz"));
            }
            Compare.print("| %s | %.1f | %.1f |", shape.name(), plain, compressed);
        }
    }

    private static double rate(Shape shape, String ending) throws IOException {
        var simulation = shape.simulation(THREADS, STEPS);
        Path path = Files.createTempFile("ompsim", ending);
        long start = System.nanoTime();
        try (OutputFile file = OutputFile.open(path)) {
            long events = Shape.events(simulation
                    .observer(new Probe(new TraceWriter(file.stream())))
                    .run());
            file.commit();
            return 1e3 * (double) events / (double) (System.nanoTime() - start);
        } finally {
            Files.delete(path);
        }
    }
}
