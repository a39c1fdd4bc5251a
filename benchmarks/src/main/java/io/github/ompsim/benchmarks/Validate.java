package io.github.ompsim.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.recorder.internal.Model;
import io.github.ompsim.recorder.internal.OpenMpLibrary;
import io.github.ompsim.recorder.internal.Recorder;
import io.github.ompsim.recorder.internal.calibrate.Calibration;
import io.github.ompsim.recorder.internal.calibrate.Calibrator;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code benchmarks/validate} prints: predictions from recordings under one schedule, beside its real runs. */
public final class Validate {
    /** The programs are recorded under the first, at each team size. */
    private static final List<String> SCHEDULES =
            List.of("static", "static,4", "dynamic", "monotonic:dynamic,8", "guided");

    private static final int RUNS = 15;
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** One program, team size and schedule. */
    private static final class Case {
        final RealProgram program;
        final int threads;
        final String schedule;
        /** The least time of each batch. */
        final double[] least = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};

        @Nullable
        Scratch logs;

        Recorder.@Nullable Series recording;
        double predicted;
        /** From the recording with the largest team; for that team, from the one with one thread. */
        double fromOtherTeam;

        Case(RealProgram program, int threads, String schedule) {
            this.program = program;
            this.threads = threads;
            this.schedule = schedule;
        }

        void run(int batch) throws IOException, InterruptedException {
            least[batch] = Math.min(least[batch], program.time(threads, schedule));
        }

        void record() throws IOException {
            if (recording == null) {
                logs = new Scratch();
                recording = program.recorder(threads, schedule).begin(logs, System.err::println);
            } else if (!recording.again()) {
                throw new IOException("a recording of " + program.name + " failed");
            }
        }

        Path model(Scratch scratch, int recordedThreads) {
            return scratch.directory().resolve(program.name + "-" + recordedThreads);
        }

        double simulate(Path directory, Machine machine) {
            Program model = new CReader().read(directory.resolve(Model.SOURCE));
            return (double) Simulation.of(model)
                    .machine(machine)
                    .profile(Profile.LLVM_22)
                    .threads(threads)
                    .schedule(schedule)
                    .run()
                    .makespanNs();
        }

        double real() {
            return (least[0] + least[1]) / 2;
        }

        double spread() {
            return 100 * Math.abs(least[0] - least[1]) / real();
        }

        double error() {
            return 100 * (predicted / real() - 1);
        }
    }

    private interface Step {
        void take() throws IOException, InterruptedException;
    }

    private Validate() {}

    /** The arguments are the directory of the programs, and the runtime. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path runtime = OpenMpLibrary.at(Path.of(args[1])).file();
        try (Scratch scratch = new Scratch();
                Stream<Path> files = Files.list(Path.of(args[0]))) {
            Map<String, RealProgram> programs = new LinkedHashMap<>();
            List<Case> cases = new ArrayList<>();
            for (Path source : files.filter(file -> file.toString().endsWith(".c"))
                    .sorted()
                    .toList()) {
                RealProgram program = new RealProgram(source, runtime, scratch.directory());
                programs.put(program.name, program);
                for (int threads = 1; threads <= CORES; threads++) {
                    for (String schedule : SCHEDULES) cases.add(new Case(program, threads, schedule));
                }
            }
            // A virtual machine's cores move apart and together, which changes the cost of sharing a counter most.
            Calibration calibration = Collections.min(
                    measure(cases, runtime, scratch),
                    Comparator.comparingLong(each -> machine(each).host().overheadPicos(Overhead.DISPATCH, CORES)));
            System.err.print(calibration.machineFile());
            Machine machine = machine(calibration);
            for (Case each : cases) {
                each.predicted = each.simulate(each.model(scratch, each.threads), machine);
                each.fromOtherTeam = each.simulate(each.model(scratch, each.threads == CORES ? 1 : CORES), machine);
            }
            calibration.warnings().forEach(warning -> System.out.println("Warning: " + warning + ".\n"));
            printErrors(cases);
            RealProgram even = programs.get("even");
            RealProgram stepping = programs.get("small-regions");
            if (even != null && stepping != null) printCosts(even, stepping);
        }
    }

    private static Calibration calibrate(Path runtime) throws IOException {
        return Calibrator.measure(runtime, 0.5, RealProgram.environment(CORES, "static"));
    }

    private static Machine machine(Calibration calibration) {
        return Machines.parse("calibrated", calibration.machineFile());
    }

    /** A shared computer's speed drifts, so recordings and calibrations are spread over the minutes of the real runs. */
    private static List<Calibration> measure(List<Case> cases, Path runtime, Scratch scratch)
            throws IOException, InterruptedException {
        List<Calibration> calibrations = new ArrayList<>();
        List<Case> recorded = cases.stream()
                .filter(each -> each.schedule.equals(SCHEDULES.get(0)))
                .toList();
        Random random = new Random(0);
        try {
            for (int round = 0; round < 2 * RUNS; round++) {
                int batch = round / RUNS;
                if (round % RUNS == 0) System.err.println("batch " + (batch + 1) + " of 2");
                List<Step> steps = new ArrayList<>();
                for (Case each : cases) steps.add(() -> each.run(batch));
                if (round % 2 == 0) recorded.forEach(each -> steps.add(each::record));
                else steps.add(() -> calibrations.add(calibrate(runtime)));
                // In a fixed order, a run would always inherit the caches and free pages of the same other.
                Collections.shuffle(steps, random);
                for (Step step : steps) step.take();
            }
            for (Case each : recorded)
                RealProgram.model(requireNonNull(each.recording).outcome()).write(each.model(scratch, each.threads));
            return calibrations;
        } finally {
            for (Case each : recorded) if (each.logs != null) each.logs.close();
        }
    }

    private static void printErrors(List<Case> cases) {
        System.out.println("| Program | Threads | Real, ms | `" + String.join("` | `", SCHEDULES) + "` | Regret |");
        System.out.println("| --- ".repeat(SCHEDULES.size() + 4) + "|");
        int rightChoices = 0;
        for (int start = 0; start < cases.size(); start += SCHEDULES.size()) {
            List<Case> row = cases.subList(start, start + SCHEDULES.size());
            Case chosen = Collections.min(row, Comparator.comparingDouble(each -> each.predicted));
            double best = percentile(row, Case::real, 0);
            double regret = 100 * (chosen.real() / best - 1);
            if (regret <= Math.max(3, percentile(row, Case::spread, 100))) rightChoices++;
            String errors = row.stream()
                    .map(each -> String.format(Locale.ROOT, "%+.1f (%.1f)", each.error(), each.spread()))
                    .collect(Collectors.joining(" | "));
            Compare.print(
                    "| %s | %d | %.1f to %.1f | %s | %.1f |",
                    chosen.program.name,
                    chosen.threads,
                    best / 1e6,
                    percentile(row, Case::real, 100) / 1e6,
                    errors,
                    regret);
        }
        System.out.println("\n| Measure | Result | Spread | Target |\n| --- | --- | --- | --- |");
        for (int rank : new int[] {50, 90}) {
            Compare.print(
                    "| %s error | %.1f%% | %.1f%% | %d%% |",
                    rank == 50 ? "Median" : "90th percentile of the",
                    percentile(cases, each -> Math.abs(each.error()), rank),
                    percentile(cases, Case::spread, rank),
                    rank == 50 ? 5 : 15);
        }
        Compare.print(
                "| Rows with a regret within 3%%, or within their largest spread | %d of %d | | all |",
                rightChoices, cases.size() / SCHEDULES.size());
        ToDoubleFunction<Case> across = each -> 100 * Math.abs(each.fromOtherTeam / each.real() - 1);
        Compare.print(
                "| Error from a recording at another team size: median; 90th percentile | %.1f%%; %.1f%% | | |",
                percentile(cases, across, 50), percentile(cases, across, 90));
    }

    private static void printCosts(RealProgram even, RealProgram stepping) throws IOException, InterruptedException {
        double[] plain = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        double recorded = Double.POSITIVE_INFINITY;
        for (int run = 0; run < RUNS; run++) {
            plain[0] = Math.min(plain[0], even.time(CORES, "dynamic"));
            plain[1] = Math.min(plain[1], even.time(CORES, "dynamic"));
            even.recorder(CORES, "dynamic").record(System.err::println);
            recorded = Math.min(recorded, even.recordedTime());
        }
        double mean = (plain[0] + plain[1]) / 2;
        Compare.print(
                "| Slowdown of `even` under `dynamic` while it is recorded | %.1f%% | %.1f%% | 5%% |",
                100 * (recorded / mean - 1), 100 * Math.abs(plain[0] - plain[1]) / mean);
        Compare.print(
                "| Bytes in the model of `small-regions`, for 100 and 10,000 steps | %d and %d | | no growth |",
                bytes(stepping.recorder(CORES, "static", "100")), bytes(stepping.recorder(CORES, "static", "10000")));
    }

    private static int bytes(Recorder recorder) throws IOException {
        Model model = RealProgram.model(recorder.record(System.err::println));
        return model.files().values().stream().mapToInt(String::length).sum();
    }

    /** By nearest rank. */
    private static double percentile(List<Case> cases, ToDoubleFunction<Case> measure, int percent) {
        double[] sorted = cases.stream().mapToDouble(measure).sorted().toArray();
        return sorted[Math.max(0, (percent * sorted.length + 99) / 100 - 1)];
    }
}
