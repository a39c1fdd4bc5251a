package io.github.ompsim.benchmarks;

import io.github.ompsim.Simulation;
import java.util.Arrays;
import java.util.List;

/** What {@code benchmarks/compare threads} prints: how the cost of an event grows with the team. */
public final class ManyThreads {
    private static final int[] THREADS = {16, 256, 4096, 65_536};
    private static final int STEPS = 1 << 19;

    private ManyThreads() {}

    /** The one argument is the number of rounds. */
    public static void main(String[] args) {
        Compare.print(
                "Nanoseconds for each callback that a tool could get. The logarithm of the threads grows 4 times.");
        Compare.print("| Threads | 16 | 256 | 4,096 | 65,536 | Last / first |%n| --- | --- | --- | --- | --- | --- |");
        for (Shape shape : Shape.ALL) {
            List<Simulation> simulations = Arrays.stream(THREADS)
                    .mapToObj(threads -> shape.simulation(threads, STEPS))
                    .toList();
            double[] least = new double[THREADS.length];
            Arrays.fill(least, Double.POSITIVE_INFINITY);
            for (int round = Integer.parseInt(args[0]); round > 0; round--) {
                for (int i = 0; i < least.length; i++) {
                    long start = System.nanoTime();
                    long events = Shape.events(simulations.get(i).run());
                    least[i] = Math.min(least[i], (double) (System.nanoTime() - start) / (double) events);
                }
            }
            Compare.print(
                    "| %s | %.0f | %.0f | %.0f | %.0f | %.1f |",
                    shape.name(), least[0], least[1], least[2], least[3], least[3] / least[0]);
        }
    }
}
