package io.github.ompsim.benchmarks;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.ompsim.experiments.internal.sweep.Accuracy;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;

/** Simulates each row of {@code published/times.csv}, and prints simulated over real time. */
public final class Published {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
    private static final String TIMEOUT_SECONDS = "120";
    private static final double MEDIAN = 1.25;
    private static final double WITHIN_TWO = 0.9;
    private static final double WORST = 5;
    private static final double WORST_GPU = 2;

    /** @param run the arguments of {@code ompsim run}, as a shell would be given them */
    record Row(String series, String machine, String run, double seconds) {
        List<String> words() {
            return WORD.matcher(run)
                    .results()
                    .map(word -> word.group(1) != null ? word.group(1) : word.group())
                    .toList();
        }

        boolean isOnHost() {
            return !series.startsWith("gpu-");
        }

        boolean countsIn(Accuracy.Measured stated) {
            return stated.name().equals("hosts") ? isOnHost() : stated.name().equals(machine);
        }
    }

    private record Compared(Row row, double ratio) {}

    private Published() {}

    /** The arguments are the series to run and to show row by row. With none, all are run and held to the target. */
    public static void main(String[] args) throws IOException, InterruptedException {
        List<String> named = List.of(args);
        List<Row> rows = rows();
        List<String> known = rows.stream().map(Row::series).distinct().toList();
        if (!known.containsAll(named)) {
            System.err.println("the series are " + String.join(", ", known));
            System.exit(2);
        }
        Command.run("../ompsim --version"); // Any build happens here, outside the time limit.
        List<Compared> all = rows.parallelStream()
                .filter(row -> named.isEmpty() || named.contains(row.series()))
                .map(row -> new Compared(row, simulated(row) / row.seconds()))
                .toList();
        by(all, Row::series).forEach((series, some) -> {
            Compare.print(
                    "%-20s %s",
                    series,
                    some.stream()
                            .map(each -> String.format(Locale.ROOT, "%.3g", each.ratio()))
                            .collect(joining(" ")));
            if (!named.isEmpty())
                some.forEach(each ->
                        Compare.print("  %8.3g  %s", each.ratio(), each.row().run()));
        });
        Compare.print("");
        by(all, Row::machine).forEach(Published::summarise);
        by(all, row -> row.isOnHost() ? "hosts" : "GPUs").forEach(Published::summarise);
        summarise("all", all);
        if (!named.isEmpty()) return;
        for (Accuracy.Measured stated : Accuracy.ALL) {
            Factors found = Factors.of(
                    all.stream().filter(each -> each.row().countsIn(stated)).mapToDouble(Compared::ratio));
            if (agrees(stated, found)) continue;
            System.err.println("sweeps state " + stated + ", which is not what was measured; correct Accuracy");
            System.exit(1);
        }
        Compare.print(
                "The target for hosts is a median of %.2f, %.0f%% within 2x, and none beyond %.0fx.",
                MEDIAN, 100 * WITHIN_TWO, WORST);
        Compare.print("For GPUs it is the same median, and none beyond %.0fx.", WORST_GPU);
        Factors gpus =
                Factors.of(all.stream().filter(each -> !each.row().isOnHost()).mapToDouble(Compared::ratio));
        if (gpus.median() > MEDIAN || gpus.worst() > WORST_GPU) System.exit(1);
        Factors hosts =
                Factors.of(all.stream().filter(each -> each.row().isOnHost()).mapToDouble(Compared::ratio));
        if (hosts.median() > MEDIAN || hosts.shareWithinTwo() < WITHIN_TWO || hosts.worst() > WORST) System.exit(1);
    }

    /** To the digits that are stated. */
    static boolean agrees(Accuracy.Measured stated, Factors found) {
        return stated.times() == found.count()
                && Math.abs(stated.medianFactor() - found.median()) <= 0.005
                && Math.abs(stated.worstFactor() - found.worst()) <= 0.05;
    }

    static List<Row> rows() throws IOException {
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().get();
        try (Reader table = Files.newBufferedReader(Path.of("published/times.csv"))) {
            return format.parse(table).stream()
                    .map(row -> new Row(
                            row.get("series"),
                            row.get("machine"),
                            "published/" + row.get("program") + " --machine " + row.get("machine") + " "
                                    + row.get("options") + " -- " + row.get("arguments"),
                            Double.parseDouble(row.get("seconds"))))
                    .toList();
        }
    }

    /** A run that fails or takes too long counts as infinitely wrong. */
    private static double simulated(Row row) {
        List<String> words = new ArrayList<>(List.of("timeout", TIMEOUT_SECONDS, "../ompsim", "run"));
        words.addAll(row.words());
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("OMP_") || name.startsWith("KMP_"));
        try {
            return Command.run(words, environment).number("seconds");
        } catch (IOException | IllegalStateException e) {
            System.err.println(e.getMessage());
            return Double.POSITIVE_INFINITY;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Map<String, List<Compared>> by(List<Compared> all, Function<Row, String> key) {
        return all.stream().collect(groupingBy(each -> key.apply(each.row()), LinkedHashMap::new, toList()));
    }

    private static void summarise(String name, List<Compared> some) {
        Compare.print(
                "%-12s %3d rows: %s",
                name, some.size(), Factors.of(some.stream().mapToDouble(Compared::ratio)));
    }
}
