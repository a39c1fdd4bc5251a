package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.output.Pictures;
import io.github.ompsim.cli.internal.summary.Advice;
import io.github.ompsim.cli.internal.summary.JsonRanking;
import io.github.ompsim.cli.internal.summary.JsonSummary;
import io.github.ompsim.cli.internal.summary.PageSummary;
import io.github.ompsim.cli.internal.summary.TextRanking;
import io.github.ompsim.cli.internal.summary.TextSummary;
import io.github.ompsim.cli.internal.summary.TraceTotals;
import io.github.ompsim.experiments.internal.advice.Trials;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.sweep.CsvWriter;
import io.github.ompsim.experiments.internal.sweep.Merge;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.internal.passes.table.CostTable;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.MalformedTraceException;
import io.github.ompsim.traces.TraceReader;
import io.github.ompsim.traces.check.Checker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.TypeConversionException;

/**
 * Takes any bytes through one of the parsers, and on through what trusts its result. Each method says whether the input
 * was accepted. Whatever it throws is a fault in ompsim.
 */
final class Parsers {
    private static final OutputStream NOWHERE = OutputStream.nullOutputStream();
    private static final int STEPS = 5_000;

    /** Touches every part of a machine, and most settings. */
    private static final String TOUR = """
            #include "ompsim.h"
            double a[64], b[64];
            int main(void) {
              for (int n = 0; n < 2; n++) work(NS);
            #pragma omp parallel for schedule(runtime) num_threads(3)
              for (int i = 0; i < 64; i++) { a[i] = b[i] / 3; work(i * NS); }
            #pragma omp parallel num_threads(2)
              {
            #pragma omp task
                compute(100, 100);
            #pragma omp critical
                work(US);
              }
            #pragma omp target teams distribute parallel for map(a) num_teams(2) thread_limit(2)
              for (int i = 0; i < 64; i++) a[i] *= 2;
            }
            """;

    private final Path scratch;
    private @Nullable Program tour;
    private @Nullable Machine workstation;

    Parsers(Path scratch) {
        this.scratch = scratch;
    }

    boolean accept(String parser, byte[] input) throws IOException {
        try {
            switch (parser) {
                case "model" -> model(input);
                case "machine" -> summarise(tour().machine(Machines.read(save("machine.yaml", input))));
                case "trace" -> trace(input);
                case "sweep" -> sweep(input);
                case "table" -> table(input);
                case "setting" -> setting(new String(input, UTF_8));
                default -> throw new IllegalStateException("no parser is called " + parser);
            }
            return true;
        } catch (BadInputException | MalformedTraceException | ModelFailure | TypeConversionException refusal) {
            return false;
        }
    }

    /** The length picks the machine and whether all is computed, as these decide which passes run. */
    private void model(byte[] input) throws IOException {
        Program program = new CReader().read(save("model.c", input));
        summarise(
                program,
                Simulation.of(program)
                        .machine(input.length % 4 < 2 ? Machine.ideal() : workstation())
                        .execute(input.length % 2 == 1)
                        .threads(2)
                        .env("OMP_THREAD_LIMIT", "16"));
    }

    private void trace(byte[] input) throws IOException {
        var checker = new Checker(Profile.named("llvm-22").orElseThrow(), violation -> {});
        TraceReader.read("trace", new ByteArrayInputStream(input), checker);
        checker.finish();
        try (var pictures = new Pictures(scratch.resolve("page.html"), scratch.resolve("slices.json"), new Outputs())) {
            TraceReader.read("trace", new ByteArrayInputStream(input), pictures.timeline);
            pictures.timeline.finish();
            Result result = TraceTotals.of(pictures.timeline);
            pictures.write(PageSummary.of("trace", Map.of(), result, Optional.empty()), List.of());
            JsonSummary.writeOfTrace(NOWHERE, "trace", pictures.timeline.isComplete(), result);
            TextSummary.ofTrace("trace", result);
        }
    }

    /** A line of "---" starts another shard. */
    private void sweep(byte[] input) throws IOException {
        List<Path> parts = new ArrayList<>();
        for (String part : new String(input, ISO_8859_1).split("\n---\n", 4))
            parts.add(save(parts.size() + ".csv", part.getBytes(ISO_8859_1)));
        Ranking ranking = Merge.of(parts, new CsvWriter(NOWHERE), JsonRanking.MAX_ENTRIES);
        JsonRanking.write(NOWHERE, null, null, ranking, List.of());
        TextRanking.of(null, ranking, List.of());
    }

    private void table(byte[] input) throws IOException {
        Path file = save("table.csv", input);
        if (new String(input, ISO_8859_1).contains("callback_costs")) {
            summarise(tour().callbackCosts(CallbackCosts.read(file)));
        } else {
            CostTable.read(file, unit -> false);
        }
    }

    /** Each line is NAME=VALUE, for an option or a variable. */
    private void setting(String text) throws IOException {
        Simulation simulation = tour();
        var options = new ModelOptions();
        for (String line : text.lines().toList()) {
            String[] parts = line.split("=", 2);
            String value = parts[parts.length - 1];
            switch (parts[0]) {
                case "--force-schedule" -> simulation.forceSchedule(value);
                case "--callback-cost" ->
                    simulation.callbackCosts(CallbackCosts.uniform(new Converters.Time().convert(value)));
                case "--time" -> new Converters.RealTime().convert(value);
                case "--max-memory" -> new Converters.Size().convert(value);
                case "--shard" -> shard(value);
                case "--trips" -> options.trips.add(value);
                case "-D" -> options.macros.add(value);
                default -> simulation.env(parts[0], value);
            }
        }
        if (!options.trips.isEmpty() || !options.macros.isEmpty())
            options.read(
                    new Operands(List.of(save("tour.c", TOUR.getBytes(UTF_8))), List.of()), List.of(), new Outputs());
        summarise(simulation);
    }

    /** Made on first use, as not every parser needs the simulator. */
    private Simulation tour() {
        if (tour == null) tour = new CReader().parse("tour.c", TOUR);
        return Simulation.of(tour).machine(workstation());
    }

    private Machine workstation() {
        if (workstation == null) workstation = Machines.standard();
        return workstation;
    }

    private static void shard(String text) {
        try {
            Shard.parse(text).size(Long.MAX_VALUE);
        } catch (IllegalArgumentException e) {
            if (e instanceof NumberFormatException) throw e;
            throw new BadInputException(e.getMessage());
        }
    }

    private void summarise(Simulation ofTour) throws IOException {
        summarise(Objects.requireNonNull(tour), ofTour);
    }

    private static void summarise(Program program, Simulation simulation) throws IOException {
        Result result = simulation.maxSteps(STEPS).maxMemory(16 << 20).run();
        var advice = Advice.on("model.c", program, result, Trials.none());
        TextSummary.of("model.c", "machine", result, advice);
        JsonSummary.write(NOWHERE, "model.c", "machine", result, advice);
    }

    private Path save(String name, byte[] bytes) throws IOException {
        return Files.write(scratch.resolve(name), bytes);
    }
}
