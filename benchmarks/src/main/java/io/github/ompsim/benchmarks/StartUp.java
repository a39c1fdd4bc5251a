package io.github.ompsim.benchmarks;

import static io.github.ompsim.benchmarks.Compare.print;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** What {@code benchmarks/compare start} prints: small runs, beside a Java program that only prints a line. */
public final class StartUp {
    private static final String CHECKOUT = "../ompsim run ../examples/";
    private static final String ARCHIVE = "target/archive/bin/ompsim run ../examples/";
    private static final String LINE = "a line of Java";

    private StartUp() {}

    static final class Line {
        private Line() {}

        public static void main(String[] args) {
            System.out.println("a line");
        }
    }

    /** The one argument is the number of rounds. */
    public static void main(String[] args) throws IOException, InterruptedException {
        int rounds = Integer.parseInt(args[0]);
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        Map<String, String> commands = new LinkedHashMap<>();
        commands.put(LINE, java + " -cp target/jmh/classes " + Line.class.getName());
        commands.put("imbalance.c, checkout", CHECKOUT + "imbalance.c");
        commands.put("two-gpus.c, checkout", CHECKOUT + "two-gpus.c");
        commands.put("tour.c, checkout", CHECKOUT + "tour.c");
        commands.put("tour.c, archive", ARCHIVE + "tour.c");
        commands.put("tour.c, archive, no cache", "env HOME= XDG_CACHE_HOME= " + ARCHIVE + "tour.c");
        for (String command : commands.values()) Command.run(command); // First uses happen here, untimed.

        Map<String, Double> least = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Map.Entry<String, String> command : commands.entrySet())
                least.merge(command.getKey(), Command.run(command.getValue()).wallNanos() / 1e9, Math::min);
        }
        double line = least.getOrDefault(LINE, Double.NaN);
        print("The whole command; the least of %d rounds (target: under %.2f s)", rounds, Math.max(0.5, 4 * line));
        print("%-28s %8s %7s", "", "seconds", "/ line");
        least.forEach((name, seconds) -> print("%-28s %8.3f %7.1f", name, seconds, seconds / line));
    }
}
