package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.slurm.JobArray;
import io.github.ompsim.experiments.internal.slurm.ShardedCommand;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The runs of a sweep, or of one shard of it: first obtained, then read as rows, in memory that does not grow. */
public final class Runs implements Closeable {
    private static final int MAX_WARNINGS = 20;
    private static final int MAX_FAILURES_SHOWN = 3;

    private final Sweep sweep;
    private final Shard shard;
    private final Journal journal;
    private final Consumer<String> notes;
    private final @Nullable Path kept;
    private final SortedSet<String> warnings = new TreeSet<>();
    private final SortedMap<String, Input> inputs = new TreeMap<>();
    private @Nullable JobArray array;
    private boolean finished;

    private Runs(Sweep sweep, Shard shard, Journal journal, @Nullable Path kept, Consumer<String> notes) {
        this.sweep = sweep;
        this.shard = shard;
        this.journal = journal;
        this.kept = kept;
        this.notes = notes;
    }

    /** With a {@code resumeFile}, finished runs outlast the process, and those already there are not run again. */
    public static Runs open(Sweep sweep, Shard shard, @Nullable Path resumeFile, Consumer<String> notes)
            throws IOException {
        Journal journal =
                resumeFile == null ? Journal.scratch() : Journal.open(resumeFile, sweep.id() + " " + shard, notes);
        return new Runs(sweep, shard, journal, resumeFile, notes);
    }

    public long size() {
        return shard.size(sweep.runs());
    }

    /** Simulates the runs here, and returns their warnings. The first run that fails ends the sweep. */
    public List<String> simulate(Jobs jobs) throws IOException {
        dropIfStale();
        journal.inputs(size()).forEach(input -> inputs.put(input.name(), input));
        long done = journal.count();
        if (done > 0) notes.accept("resuming from " + kept + ": " + done + " of " + size() + " runs are done");
        jobs.run("Runs", size(), slot -> {
            if (done > 0 && journal.find(slot) != null) return true;
            Result result = sweep.simulate(shard.job(slot), this::keep);
            journal.put(
                    slot,
                    new Row.Outcome(
                            result.makespanNs(),
                            result.boundNs(),
                            result.chunks(),
                            sweep.costs(result.estimated()),
                            result.breakdown()));
            result.warnings().forEach(this::warn);
            result.assumptions().forEach(this::warn);
            return true;
        });
        return List.copyOf(warnings);
    }

    private void dropIfStale() throws IOException {
        for (Input input : journal.inputs(size())) {
            if (sweep.isCurrent(input)) continue;
            notes.accept(input.name() + " has changed since the runs in " + kept + ", so the sweep starts afresh");
            journal.clear();
            return;
        }
    }

    private synchronized void keep(Input input) {
        try {
            if (inputs.putIfAbsent(input.name(), input) == null) journal.add(input);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void warn(String warning) {
        warnings.add(warning);
        if (warnings.size() > MAX_WARNINGS) warnings.remove(warnings.last());
    }

    /** Has a job array do the whole sweep, and returns the shards' warnings. */
    public List<String> submit(JobArray array, ShardedCommand command, Progress progress) throws IOException {
        List<JobArray.Task> tasks = array.run(command, task -> fault(task) == null, progress);
        List<String> faults = new ArrayList<>();
        List<Shard> failed = new ArrayList<>();
        boolean found = false;
        for (JobArray.Task task : tasks) {
            String fault = fault(task);
            if (fault == null) continue;
            failed.add(task.shard());
            if (faults.size() < MAX_FAILURES_SHOWN) faults.add(fault);
            // Java also exits with 1 if it cannot start.
            found |= task.status().equals(OptionalInt.of(1))
                    && task.logLines().stream().anyMatch(line -> line.contains(": error: "));
        }
        if (!failed.isEmpty()) {
            String reason = "nothing was merged, because these shards failed: "
                    + String.join(", ", failed.stream().map(Shard::toString).toList()) + "\n"
                    + String.join("\n", faults) + "\nhelp: the same command runs only what is missing";
            throw found ? new ModelFailure(null, reason) : new BadInputException(reason);
        }
        for (JobArray.Task task : tasks) {
            load(task, row -> journal.put(row.run(), row.outcome())).forEach(input -> inputs.put(input.name(), input));
            for (String line : task.logLines()) {
                if (line.startsWith("ompsim: warning: ")) warn(line.substring("ompsim: warning: ".length()));
            }
        }
        this.array = array;
        return List.copyOf(warnings);
    }

    private @Nullable String fault(JobArray.Task task) {
        if (!task.status().equals(OptionalInt.of(0))) return task.describe();
        try {
            load(task, row -> {});
            return null;
        } catch (IOException | BadInputException e) {
            return "shard " + task.shard() + ": " + e.getMessage();
        }
    }

    /** Returns the inputs of the rows. */
    private List<Input> load(JobArray.Task task, Row.Sink sink) throws IOException {
        try (CsvReader reader = new CsvReader(task.output())) {
            for (long i = 0; i < task.shard().size(sweep.runs()); i++) {
                Row row = reader.next();
                if (row == null) throw reader.bad("the file is truncated");
                if (!row.equals(sweep.row(task.shard().job(i), row.outcome())))
                    throw reader.bad("this row is foreign; did the model or an input change while the job waited?");
                sink.add(row);
            }
            for (Input input : reader.inputs()) {
                if (!sweep.isCurrent(input)) throw reader.bad("the input " + input.name() + " has changed since");
            }
            return reader.inputs();
        }
    }

    /** Hands on every row, in order. */
    public void forEach(Row.Sink sink) throws IOException {
        sink.inputs(inputs.values());
        for (long slot = 0; slot < size(); slot++) sink.add(sweep.row(shard.job(slot), journal.get(slot)));
    }

    /** Ranks so many of the fastest configurations of a whole sweep. */
    public Ranking rank(int ranked) throws IOException {
        if (!shard.equals(Shard.WHOLE)) throw new IllegalStateException("a shard cannot be ranked");
        Ranker ranker = new Ranker(ranked);
        forEach(ranker::add);
        return ranker.finish(journal);
    }

    /** Removes what was kept for a second attempt, once the outputs are in place. */
    public void finish() throws IOException {
        finished = true;
        if (array != null) array.delete();
    }

    @Override
    public void close() throws IOException {
        try (journal) {
            if (kept == null || Files.notExists(kept)) return;
            long done = finished ? 0 : journal.count();
            if (done == 0) journal.delete();
            else notes.accept(kept + " keeps the " + done + " of " + size() + " runs that are done");
        }
    }
}
