package io.github.ompsim.benchmarks;

import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceWriter;
import io.github.ompsim.traces.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What {@code benchmarks/compare traces} prints: how quickly a run is simulated and written to a file. */
public final class TraceSpeed {
    private static final int THREADS = 64;
    private static final int SAMPLE = 100 * THREADS;
    private static final int EVENTS = 4_000_000;
    private static final List<String> SHAPES =
            List.of("Loop, `dynamic`", "Barriers", "Tasks from one thread", "`critical`");

    private TraceSpeed() {}

    /** The one argument is the number of rounds. */
    public static void main(String[] args) throws IOException {
        Compare.print("| Million events a second | Plain | `.gz` |%n| --- | --- | --- |");
        for (Shape shape : Shape.ALL) {
            if (!SHAPES.contains(shape.name())) continue;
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
        // A run much shorter than this would mostly time the JIT.
        long eventsAStep = Shape.events(shape.simulation(THREADS, SAMPLE).run()) / SAMPLE;
        var simulation = shape.simulation(THREADS, (int) (EVENTS / eventsAStep));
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
