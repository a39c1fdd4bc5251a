package io.github.ompsim.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.runner.RunnerException;

/** What {@code benchmarks/compare} prints. It fails if makespans disagree, but never for being slow. */
public final class Compare {
    static final String RUN = "../ompsim run ";

    private Compare() {}

    /** The one argument is the number of rounds. */
    public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
        int rounds = Integer.parseInt(args[0]);
        Command.run(RUN + Workload.MODEL + " -D N=1"); // Any build happens here, untimed.
        print(
                "Java %s, %s, %d processors; the least of %d rounds",
                Runtime.version(),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                rounds);
        dispatch(rounds);
        equalIterations(rounds);
        tasks(rounds);
        tracedMemory();
    }

    private static void dispatch(int rounds) throws IOException, InterruptedException, RunnerException {
        List<Race> races = List.of(new Race(8), new Race(64), new Race(1024));
        for (int round = 1; round <= rounds; round++) {
            System.err.println("round " + round + " of " + rounds);
            for (Race race : races) race.round();
        }
        print("%nschedule(dynamic, 1), in ns per chunk. All makespans agree.");
        print("'tool' is the library with a counting tool, under JMH; 'run' is one more chunk in ompsim run.");
        String row = "%8s %7s %8s %7s %7s %11s %10s %13s %12s %12s";
        print(
                row,
                "threads",
                "floor",
                "SimGrid",
                "tool",
                "run",
                "tool/floor",
                "run/floor",
                "SimGrid/tool",
                "SimGrid/run",
                "bytes/chunk");
        for (Race race : races) {
            print(
                    "%8d %7.1f %8.0f %7.1f %7.1f %11.2f %10.2f %13.0f %12.0f %12.3f",
                    race.threads,
                    race.floorNanos,
                    race.simGridNanos,
                    race.countingNanos,
                    race.commandNanos(),
                    race.countingNanos / race.floorNanos,
                    race.commandNanos() / race.floorNanos,
                    race.simGridNanos / race.countingNanos,
                    race.simGridNanos / race.commandNanos(),
                    race.bytesPerChunk());
        }
        print(row, "target", "", "", "", "", "<= 2", "<= 3", ">= 200", ">= 100", "0");
    }

    private static void equalIterations(int rounds) throws IOException, InterruptedException {
        print("%nEqual iterations on the default machine, in seconds for the whole command (target: under 1)");
        print("%-14s %8s %8s %7s", "model", "10^3", "10^10", "ratio");
        for (String model : List.of("even-loop.c", "even-kernel.c")) {
            double few = Double.POSITIVE_INFINITY;
            double many = Double.POSITIVE_INFINITY;
            for (int round = 0; round < rounds; round++) {
                few = Math.min(
                        few, Command.run(RUN + "models/" + model + " -D N=1000").wallNanos());
                many = Math.min(many, Command.run(RUN + "models/" + model).wallNanos());
            }
            print("%-14s %8.2f %8.2f %7.2f", model, few / 1e9, many / 1e9, many / few);
        }
    }

    private static void tasks(int rounds) throws IOException, InterruptedException {
        double few = Double.POSITIVE_INFINITY;
        double many = Double.POSITIVE_INFINITY;
        for (int round = 0; round < rounds; round++) {
            few = Math.min(few, Command.run(RUN + "models/tasks.c -D N=1000").wallNanos());
            many = Math.min(many, Command.run(RUN + "models/tasks.c").wallNanos());
        }
        print("%nTasks on the default machine, in seconds for the whole command (target: a million in under 3)");
        print("10^3 tasks: %.2f; 10^6: %.2f; ratio %.2f", few / 1e9, many / 1e9, many / few);
    }

    private static void tracedMemory() throws IOException, InterruptedException {
        String traced = RUN + Workload.MODEL + " --machine ideal --threads 64 --trace - -D N=";
        double few = Command.peakBytes(traced + 2_000_000);
        double many = Command.peakBytes(traced + 20_000_000);
        print("%nPeak resident memory of a traced run (target: no growth)");
        print("2 million chunks: %.0f MB; 20 million: %.0f MB; ratio %.2f", few / 1e6, many / 1e6, many / few);
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation would be one more dependency.
    static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
