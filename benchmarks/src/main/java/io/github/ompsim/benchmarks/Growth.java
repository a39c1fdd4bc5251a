package io.github.ompsim.benchmarks;

import static java.io.OutputStream.nullOutputStream;
import static java.util.Objects.requireNonNull;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.c.internal.ProgramFiles;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.sweep.CsvWriter;
import io.github.ompsim.experiments.internal.sweep.Merge;
import io.github.ompsim.experiments.internal.sweep.Model;
import io.github.ompsim.experiments.internal.sweep.Runs;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceReader;
import io.github.ompsim.traces.TraceWriter;
import io.github.ompsim.traces.check.Checker;
import io.github.ompsim.traces.internal.report.Overview;
import io.github.ompsim.traces.internal.report.PerfettoWriter;
import io.github.ompsim.traces.internal.report.RunReport;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What {@code benchmarks/compare growth} prints: how much longer ten times the input takes. Times are those of the working
 * thread's processor, so they leave out the collector and the JIT.
 */
public final class Growth {
    private static final String HEADERS = "#include \"ompsim.h\"\n#include <omp.h>\n#include <stdlib.h>\n";
    private static final int FACTOR = 10;
    private static final int SHARDS = 8;

    /** A damaged trace lacks one line in so many. */
    private static final int DAMAGE = 7;

    private interface Job {
        void run() throws IOException;
    }

    private Growth() {}

    /** The arguments are the number of rounds, and the names of the shapes if not all are wanted. */
    public static void main(String[] args) throws IOException {
        int rounds = Integer.parseInt(args[0]);
        List<String> wanted = List.of(args).subList(1, args.length);
        System.out.println("Milliseconds; the least of " + rounds + " rounds");
        System.out.printf(Locale.ROOT, "%-42s %8s %8s %10s %6s%n", "", "size", "time", "ten times", "ratio");
        for (Template shape : Template.read(Path.of("models/growth.txt"))) {
            if (!wanted.isEmpty() && !wanted.contains(shape.name())) continue;
            Map<String, Job> small = jobs(shape, shape.size(), Path.of("target/growth/small"));
            Map<String, Job> large = jobs(shape, FACTOR * shape.size(), Path.of("target/growth/large"));
            small.forEach((name, job) -> compare(shape, name, job, requireNonNull(large.get(name)), rounds));
        }
    }

    private static void compare(Template shape, String name, Job small, Job large, int rounds) {
        double smallMillis = millis(small);
        double largeMillis = Double.POSITIVE_INFINITY;
        for (int round = 0; round < rounds; round++) {
            largeMillis = Math.min(largeMillis, millis(large));
            smallMillis = Math.min(smallMillis, millis(small));
        }
        System.out.printf(
                Locale.ROOT,
                "%-42s %8d %8.1f %10.1f %6.1f%n",
                shape.name() + ": " + name,
                shape.size(),
                smallMillis,
                largeMillis,
                largeMillis / smallMillis);
    }

    /** On a deep stack a simulation starts no thread of its own. */
    private static double millis(Job job) {
        return DeepStack.call(() -> {
            long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            try {
                job.run();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return (double) (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e6;
        });
    }

    private static Map<String, Job> jobs(Template shape, int size, Path directory) throws IOException {
        Path model = Files.createDirectories(directory).resolve("model.c");
        Files.writeString(model, HEADERS + shape.text(size));
        Map<String, Job> jobs = new LinkedHashMap<>();
        switch (shape.job()) {
            case "run" -> jobs.put("run", () -> simulation(model).run());
            case "execute" ->
                jobs.put("run", () -> simulation(model).execute(true).run());
            case "table" -> {
                Files.writeString(directory.resolve("table.csv"), shape.text(size));
                Files.writeString(model, HEADERS + "int main(void) { work(measured(\"table.csv\", 0)); }");
                jobs.put("run", () -> simulation(model).run());
            }
            case "trace" -> {
                Path trace = trace(model, directory.resolve("trace.jsonl"));
                Path damaged = damage(trace, directory.resolve("damaged.jsonl"));
                jobs.put("run", () -> simulation(model).run());
                jobs.put("check", () -> check(trace));
                jobs.put("report", () -> report(trace));
                jobs.put("check, damaged", () -> check(damaged));
                jobs.put("report, damaged", () -> report(damaged));
            }
            case "merge" -> {
                List<Path> shards = shards(model, size);
                jobs.put("merge", () -> Merge.of(shards, new CsvWriter(nullOutputStream()), 10_000));
            }
            default -> throw new IllegalArgumentException("no such job: " + shape.job());
        }
        return jobs;
    }

    private static Simulation simulation(Path model) {
        return Simulation.of(new CReader().read(model));
    }

    private static Path trace(Path model, Path file) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            simulation(model).observer(new Probe(new TraceWriter(out))).run();
        }
        return file;
    }

    private static Path damage(Path trace, Path file) throws IOException {
        List<String> lines = Files.readAllLines(trace);
        return Files.write(
                file,
                IntStream.range(0, lines.size())
                        .filter(i -> i % DAMAGE != DAMAGE - 1)
                        .mapToObj(lines::get)
                        .toList());
    }

    private static void check(Path trace) throws IOException {
        Checker checker = new Checker(Profile.SPEC, violation -> {});
        TraceReader.read(trace, checker);
        checker.finish();
    }

    private static void report(Path trace) throws IOException {
        var page = new RunReport();
        var slices = new PerfettoWriter(nullOutputStream());
        var timeline = new Timeline(List.of(page, slices));
        TraceReader.read(trace, timeline);
        timeline.finish();
        slices.finish(timeline);
        page.write(nullOutputStream(), timeline, Overview.empty(""), Map.of());
    }

    private static List<Path> shards(Path model, int seeds) throws IOException {
        Sweep sweep = Sweep.of(new Model(
                        List.of(model), List.of(), List.of(), new ProgramFiles(List.of(), input -> {}), List.of()))
                .seeds(seeds)
                .build();
        List<Path> files = new ArrayList<>();
        for (int index = 0; index < SHARDS; index++) {
            files.add(model.resolveSibling("shard" + index + ".csv"));
            try (Runs runs = Runs.open(sweep, new Shard(index, SHARDS), null, note -> {});
                    OutputStream out = Files.newOutputStream(files.get(index))) {
                runs.simulate(Jobs.onAllCores());
                var writer = new CsvWriter(out);
                runs.forEach(writer);
                writer.flush();
            }
        }
        return files;
    }
}
