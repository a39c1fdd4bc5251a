package io.github.ompsim.benchmarks;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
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
                recording = program.recorder(threads, schedule).begin(logs, this::warn);
            } else if (!recording.again()) {
                throw new IOException("a recording of " + program.name + " failed");
            }
        }

        Model recordOnce() throws IOException {
            return RealProgram.model(program.recorder(threads, schedule).record(this::warn));
        }

        private void warn(String note) {
            if (note.contains("is not used")) System.err.println(program.name + ": " + note);
        }

        Path model(Path models, int recordedThreads) {
            return models.resolve(program.name + "-" + recordedThreads);
        }

        double real() {
            return (least[0] + least[1]) / 2;
        }

        double spread() {
            return 100 * Math.abs(least[0] - least[1]) / real();
        }
    }

    /**
     * The recordings and the calibration that predictions come from.
     *
     * @param otherTeam whether the recording is the largest team's, and for that team the one of one thread
     */
    private record Basis(String name, Path models, Calibration calibration, boolean otherTeam) {
        Basis fromOtherTeam() {
            return new Basis(name + ", at another team size", models, calibration, true);
        }

        Prediction predict(Case of) {
            int recorded = !otherTeam ? of.threads : of.threads == CORES ? 1 : CORES;
            Program model = new CReader().read(of.model(models, recorded).resolve(Model.SOURCE));
            long nanoseconds = Simulation.of(model)
                    .machine(machine(calibration))
                    .profile(Profile.LLVM_22)
                    .threads(of.threads)
                    .schedule(of.schedule)
                    .run()
                    .makespanNs();
            return new Prediction(of, (double) nanoseconds);
        }
    }

    private record Prediction(Case of, double nanoseconds) {
        double error() {
            return 100 * (nanoseconds / of.real() - 1);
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
            List<String> totals = new ArrayList<>();
            for (Basis basis : measure(cases, runtime, scratch.directory())) {
                System.err.print(basis.calibration.machineFile());
                basis.calibration.warnings().forEach(warning -> System.out.println("Warning: " + warning + ".\n"));
                totals.add(compare(cases, basis));
                totals.add(compare(cases, basis.fromOtherTeam()));
            }
            System.out.println("| Prediction from | Median error | 90th percentile | Worst | Worst regret |");
            System.out.println("| --- ".repeat(5) + "|");
            totals.forEach(System.out::println);
            System.out.println("| Spread of the real times | " + percentiles(cases, Case::spread) + " | |\n");
            RealProgram even = programs.get("even");
            RealProgram stepping = programs.get("small-regions");
            if (even != null && stepping != null) printCosts(even, stepping);
        }
    }

    private static Calibration calibrate(Path runtime, double seconds) throws IOException {
        return Calibrator.measure(runtime, seconds, RealProgram.environment(CORES, "static"));
    }

    private static Machine machine(Calibration calibration) {
        return Machines.parse("calibrated", calibration.machineFile());
    }

    /** A shared computer's speed drifts, so recordings and calibrations are spread over the minutes of the real runs. */
    private static List<Basis> measure(List<Case> cases, Path runtime, Path directory)
            throws IOException, InterruptedException {
        Path once = directory.resolve("once");
        Path repeated = directory.resolve("repeated");
        List<Basis> bases = new ArrayList<>();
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
                else steps.add(() -> calibrations.add(calibrate(runtime, 0.5)));
                for (int i = round; i < recorded.size(); i += 2 * RUNS) {
                    Case each = recorded.get(i);
                    steps.add(() -> each.recordOnce().write(each.model(once, each.threads)));
                }
                if (round == RUNS) {
                    steps.add(() ->
                            bases.add(new Basis("One recording", once, calibrate(runtime, Calibrator.SECONDS), false)));
                }
                // In a fixed order, a run would always inherit the caches and free pages of the same other.
                Collections.shuffle(steps, random);
                for (Step step : steps) step.take();
            }
            for (Case each : recorded)
                RealProgram.model(requireNonNull(each.recording).outcome()).write(each.model(repeated, each.threads));
        } finally {
            for (Case each : recorded) if (each.logs != null) each.logs.close();
        }
        // A virtual machine's cores move apart and together, which changes the cost of moving a cache line.
        Calibration undisturbed = Collections.min(
                calibrations,
                Comparator.comparingLong(each -> machine(each).host().transferPicos(0, CORES - 1)));
        bases.add(new Basis("The least of " + RUNS, repeated, undisturbed, false));
        return bases;
    }

    /** Prints each case's error and spread, and returns a row that sums them up. */
    private static String compare(List<Case> cases, Basis basis) {
        System.out.println(basis.name + ":\n");
        System.out.println("| Program | Threads | Real, ms | `" + String.join("` | `", SCHEDULES) + "` | Regret |");
        System.out.println("| --- ".repeat(SCHEDULES.size() + 4) + "|");
        List<Prediction> predictions = cases.stream().map(basis::predict).toList();
        double worstRegret = 0;
        for (int start = 0; start < cases.size(); start += SCHEDULES.size()) {
            List<Prediction> row = predictions.subList(start, start + SCHEDULES.size());
            Case chosen = Collections.min(row, Comparator.comparingDouble(Prediction::nanoseconds)).of;
            double best = percentile(row, each -> each.of.real(), 0);
            double regret = 100 * (chosen.real() / best - 1);
            worstRegret = Math.max(worstRegret, regret);
            String errors = row.stream()
                    .map(each -> String.format(Locale.ROOT, "%+.1f (%.1f)", each.error(), each.of.spread()))
                    .collect(Collectors.joining(" | "));
            Compare.print(
                    "| %s | %d | %.1f to %.1f | %s | %.1f |",
                    chosen.program.name,
                    chosen.threads,
                    best / 1e6,
                    percentile(row, each -> each.of.real(), 100) / 1e6,
                    errors,
                    regret);
        }
        System.out.println();
        String errors = percentiles(predictions, each -> Math.abs(each.error()));
        return String.format(Locale.ROOT, "| %s | %s | %.1f%% |", basis.name, errors, worstRegret);
    }

    private static <T> String percentiles(List<T> items, ToDoubleFunction<T> measure) {
        return Stream.of(50, 90, 100)
                .map(rank -> String.format(Locale.ROOT, "%.1f%%", percentile(items, measure, rank)))
                .collect(Collectors.joining(" | "));
    }

    private static void printCosts(RealProgram even, RealProgram stepping) throws IOException, InterruptedException {
        double[] plain = {Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY};
        even.recordedTime(); // Forgets the earlier recordings.
        for (int run = 0; run < RUNS; run++) {
            plain[0] = Math.min(plain[0], even.time(CORES, "dynamic"));
            plain[1] = Math.min(plain[1], even.time(CORES, "dynamic"));
            even.recorder(CORES, "dynamic").staticParts(1).record(System.err::println);
        }
        double recorded = even.recordedTime();
        double mean = (plain[0] + plain[1]) / 2;
        Compare.print(
                "Recording changes the time of `even` under `dynamic` by %+.1f%%, with a spread of %.1f%%.",
                100 * (recorded / mean - 1), 100 * Math.abs(plain[0] - plain[1]) / mean);
        Compare.print(
                "The model of `small-regions` has %d bytes for 100 steps, and %d for 10,000.",
                bytes(stepping.recorder(CORES, "static", "100")), bytes(stepping.recorder(CORES, "static", "10000")));
    }

    private static int bytes(Recorder recorder) throws IOException {
        Model model = RealProgram.model(recorder.record(note -> {}));
        return model.files().values().stream().mapToInt(String::length).sum();
    }

    /** By nearest rank. */
    private static <T> double percentile(List<T> items, ToDoubleFunction<T> measure, int percent) {
        double[] sorted = items.stream().mapToDouble(measure).sorted().toArray();
        return sorted[Math.max(0, (percent * sorted.length + 99) / 100 - 1)];
    }
}
