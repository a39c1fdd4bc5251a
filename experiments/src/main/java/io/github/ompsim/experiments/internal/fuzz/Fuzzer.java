package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.slurm.JobArray;
import io.github.ompsim.experiments.internal.slurm.ShardedCommand;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.system.internal.OutputFile;
import io.github.ompsim.testkit.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a tool on the cases of a series until one fails, or to their end. The result is the same on any number of cores. */
public final class Fuzzer {
    public static final long DEFAULT_CASES = 2000;

    /** The search stops if the tool declines this many cases, which cover every profile. */
    private static final int MOST_DECLINED = 60;

    private static final Duration NOTE_EVERY = Duration.ofSeconds(5);
    private static final String TALLY = "shard.properties";

    private final TestedTool testedTool;
    private final CaseSeries series;
    private final Path out;
    private List<String> runOptions = List.of();
    private Set<String> unset = Set.of();
    private long cases = DEFAULT_CASES;
    private Duration time = Duration.ofNanos(Long.MAX_VALUE);
    private Duration timeout = NativeRun.DEFAULT_TIMEOUT;
    private @Nullable Oracle oracle;
    private boolean keepGoing;
    private final List<SavedFailure> saved = new ArrayList<>();
    private Path newFailures;
    private Consumer<String> notes = note -> {};

    /** @param out where a failure's files go; it is made only if there are any */
    public Fuzzer(TestedTool testedTool, CaseSeries series, Path out) throws IOException {
        this.testedTool = testedTool;
        this.series = series;
        this.out = out;
        newFailures = out;
        OutputFile.checkDirectory(out);
    }

    /** The names of all that it may write in the output directory. */
    public static List<String> fileNames() {
        return Stream.concat(FailureFiles.NAMES.stream(), Stream.of(TALLY)).toList();
    }

    /** When to stop. Either may be null; with neither, it stops after {@link #DEFAULT_CASES}. */
    public Fuzzer limits(@Nullable Long mostCases, @Nullable Duration mostTime) {
        if (mostCases != null && mostCases < 1)
            throw new BadInputException("--cases must be at least 1, not " + mostCases);
        if (mostTime != null && mostTime.isZero()) throw new BadInputException("--time must be more than 0");
        cases = mostCases != null ? mostCases : mostTime != null ? Progress.ENDLESS : DEFAULT_CASES;
        if (mostTime != null) time = mostTime;
        return this;
    }

    public long cases() {
        return cases;
    }

    /** The real time without progress after which the tool counts as hung. */
    public Fuzzer timeout(Duration limit) {
        timeout = limit;
        return this;
    }

    /** Whether to go on after a failure, and give each distinct one a directory of its own. */
    public Fuzzer keepGoing(boolean goOn) {
        keepGoing = goOn;
        return this;
    }

    /** Accepts failures like those in an earlier output directory. */
    public Fuzzer known(Path directory) throws IOException {
        saved.addAll(Known.read(directory));
        for (Path each : Stream.concat(Stream.of(directory), saved.stream().map(SavedFailure::directory))
                .toList()) {
            Path real = each.toRealPath();
            if (isOut(real) || isOut(real.getParent())) newFailures = out.resolve(Known.NEW);
        }
        return this;
    }

    private boolean isOut(@Nullable Path directory) throws IOException {
        return directory != null && Files.exists(out) && Files.isSameFile(out, directory);
    }

    /** A shell command that must succeed after each case. */
    public Fuzzer oracle(String command, Map<String, String> environment) {
        oracle = new Oracle(command, environment);
        return this;
    }

    /**
     * What the command that repeats a failure needs besides the case.
     *
     * @param options those of {@code ompsim run} that attach the tool
     * @param variables the {@code OMP_*} variables that it would inherit, and so must clear
     */
    public Fuzzer replay(List<String> options, Set<String> variables) {
        runOptions = List.copyOf(options);
        unset = Set.copyOf(variables);
        return this;
    }

    /** Gets a line now and then, for a log that can show no progress bar. */
    public Fuzzer notes(Consumer<String> listener) {
        notes = listener;
        return this;
    }

    /** A hash of the search's settings and the tool's file. */
    public String id() throws IOException {
        Path file = Path.of(testedTool.name);
        String content = Files.isRegularFile(file)
                ? UUID.nameUUIDFromBytes(Files.readAllBytes(file)).toString()
                : "";
        String all = List.of(
                        content,
                        series,
                        runOptions.stream().sorted().toList(),
                        cases,
                        time,
                        timeout,
                        keepGoing,
                        saved.stream().map(SavedFailure::toString).sorted().toList(),
                        String.valueOf(oracle))
                .toString();
        return UUID.nameUUIDFromBytes(all.getBytes(UTF_8)).toString().substring(0, 8);
    }

    /** Searches on this computer. */
    public Report run(Jobs jobs) throws IOException {
        return run(jobs, Shard.WHOLE, false);
    }

    /** Searches one shard, and leaves its tally in the output directory. */
    public Report run(Jobs jobs, Shard shard) throws IOException {
        if (shard.size(cases) == 0)
            throw new BadInputException("shard " + shard + " has none of the " + cases + " cases");
        return run(jobs, shard, true);
    }

    private Report run(Jobs jobs, Shard shard, boolean keepTally) throws IOException {
        long start = System.nanoTime();
        Tally tally = new Tally();
        NavigableMap<Long, Outcome> kept = new ConcurrentSkipListMap<>();
        Map<Signature, Long> lowest = new ConcurrentHashMap<>();
        AtomicLong notesGiven = new AtomicLong();
        try (Harness harness = new Harness(testedTool, timeout, oracle)) {
            Known known = new Known(saved, harness, series.abi());
            jobs.run("Fuzzing", cases == Progress.ENDLESS ? cases : shard.size(cases), job -> {
                long number = shard.job(job);
                Outcome outcome = attempt(harness, number, tally);
                boolean isNew = outcome.failed() && known.like(outcome.signature()) == null;
                if (job == 0 || (isNew && lowest.merge(outcome.signature(), number, Math::min) == number))
                    kept.put(number, outcome);
                boolean ends = isNew && !keepGoing;
                if (ends) tally.endAt(number);
                long elapsed = System.nanoTime() - start;
                long due = elapsed / NOTE_EVERY.toNanos();
                if (notesGiven.getAndAccumulate(due, Math::max) < due)
                    notes.accept(Report.cases(tally.count()) + " so far");
                boolean refuses = job >= MOST_DECLINED && tally.count(Outcome.Kind.DECLINED) == tally.count();
                return !ends && !refuses && elapsed < time.toNanos();
            });
            if (keepTally)
                OutputFile.writeAll(
                        out, Map.of(TALLY, tally.format(id() + " " + shard).getBytes(UTF_8)));
            return conclude(harness, jobs, tally, known, kept, start);
        }
    }

    /** Has Slurm search the shards, and then shrinks here the lowest failure of them all, or of each kind. */
    public Report submit(JobArray array, ShardedCommand command, Jobs jobs) throws IOException {
        long start = System.nanoTime();
        Tally tally = new Tally();
        List<String> faults = new ArrayList<>();
        Predicate<JobArray.Task> done =
                task -> task.status().isPresent() && Files.exists(task.output().resolve(TALLY));
        for (JobArray.Task task : array.run(command, done, jobs.progress())) {
            if (!done.test(task)) faults.add(task.describe());
            else if (!tally.merge(task.output().resolve(TALLY), id() + " " + task.shard()))
                faults.add("shard " + task.shard() + " in " + task.output()
                        + " belongs to another search or another build of the tool");
        }
        if (!faults.isEmpty())
            throw new BadInputException("not every shard has a result\n  " + String.join("\n  ", faults));
        try (Harness harness = new Harness(testedTool, timeout, oracle)) {
            Known known = new Known(saved, harness, series.abi());
            NavigableMap<Long, Outcome> outcomes =
                    new TreeMap<>(Map.of(0L, harness.run(series.get(0), timeout, false)));
            for (var failure : firstCases(tally, known).entrySet()) {
                Outcome here = harness.run(series.get(failure.getValue()), timeout, false);
                String elsewhere = "the tool " + testedTool.name
                        + " failed on the cluster, but not here; the shards' logs and files are kept";
                outcomes.put(
                        failure.getValue(),
                        here.failed() ? here : here.as(Outcome.Kind.CRASH, elsewhere, failure.getKey()));
            }
            Report report = conclude(harness, jobs, tally, known, outcomes, start);
            if (report.isRepeatable()) array.delete();
            return report;
        }
    }

    private Outcome attempt(Harness harness, long number, Tally tally) throws IOException {
        Attempt attempt = series.get(number);
        // This comes first, so that a fault of the simulator is never blamed on the tool.
        Trace trace;
        try {
            trace = attempt.example().run();
        } catch (BadInputException | ModelFailure e) {
            throw new InternalFailure("case " + number + " fails without the tool: " + e.getMessage(), e);
        }
        Outcome outcome = harness.run(attempt, timeout, false);
        tally.add(
                number,
                attempt.example().profile(),
                outcome,
                Coverage.of(attempt.example(), trace, outcome.received()));
        return outcome;
    }

    /** The lowest case of each failure that is not known. */
    private static Map<Signature, Long> firstCases(Tally tally, Known known) {
        Map<Signature, Long> firsts = new LinkedHashMap<>();
        tally.failures().forEach((signature, numbers) -> {
            if (known.like(signature) == null) firsts.put(signature, numbers.get(0));
        });
        return firsts;
    }

    /** @param outcomes those of the first case and of {@link #firstCases}, by number */
    private Report conclude(
            Harness harness, Jobs jobs, Tally tally, Known known, NavigableMap<Long, Outcome> outcomes, long start)
            throws IOException {
        Map<Signature, FailureFiles> found = new LinkedHashMap<>();
        Map<Long, Signature> triedOnSpec = new ConcurrentHashMap<>();
        Map<String, Integer> names = new HashMap<>();
        for (var failure : firstCases(tally, known).entrySet()) {
            long number = failure.getValue();
            notes.accept("case " + number + " failed; shrinking it");
            Finding finding =
                    new Diagnosis(harness, series, jobs, requireNonNull(outcomes.get(number)), triedOnSpec).of(number);
            List<String> options = new ArrayList<>(testedTool.options(finding.smallest()));
            options.addAll(runOptions);
            String name = failure.getKey().directoryName();
            Path directory = newFailures;
            if (keepGoing) {
                do {
                    int repeat = names.merge(name, 1, Integer::sum);
                    directory = newFailures.resolve(repeat == 1 ? name : name + "." + repeat);
                } while (FailureFiles.holdsUsersWork(directory));
            }
            FailureFiles files = new FailureFiles(directory, series, finding, options, unset);
            files.save();
            found.put(failure.getKey(), files);
        }
        Report report = new Report(testedTool.name, series, tally, known, Duration.ofNanos(System.nanoTime() - start));
        if (found.isEmpty()) return report.withoutFailure(outcomes.firstEntry().getValue());
        return keepGoing
                ? report.keptGoing(found)
                : report.stoppedAt(found.values().iterator().next());
    }
}
