package io.github.ompsim.experiments.internal.slurm;

import io.github.ompsim.BadInputException;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.experiments.internal.jobs.Shard;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The shards of one command as a job array. Their outputs, logs and exit statuses are kept in a directory that the nodes
 * share, so a second run does only what the first left undone. Ending this process cancels the job.
 */
public final class JobArray {
    /** Slurm's default limit on an array. */
    public static final int MAX_TASKS = 1000;

    private static final long LOOK_MILLIS = 200;
    private static final long MAX_QUERY_GAP_MILLIS = 30_000;
    private static final int MAX_FAILED_QUERIES = 20;
    /** NFS may show a directory as it was a minute ago. */
    private static final long LATE_FILES_MILLIS = 90_000;

    private static final int LOG_LINES = 8;

    /**
     * One shard.
     *
     * @param output the file or directory that it was told to write
     * @param status its exit status, if it got as far as to leave one
     */
    public record Task(Shard shard, Path output, Path log, OptionalInt status) {
        /** How it ended and the end of its log, for an error message. */
        public String describe() {
            List<String> lines = logLines();
            return "shard " + shard
                    + (status.isPresent()
                            ? " ended with status " + status.getAsInt()
                            : " did not finish: it was cancelled, ran out of time, or its node failed or cannot write "
                                    + log.getParent())
                    + (lines.isEmpty() ? "" : "; from " + log + ":")
                    + lines.stream()
                            .skip(Math.max(0, lines.size() - LOG_LINES))
                            .map(line -> "\n    " + line)
                            .collect(Collectors.joining());
        }

        /** What it printed. A task that never started has no log. */
        public List<String> logLines() {
            try {
                return new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                        .lines()
                        .toList();
            } catch (IOException e) {
                return List.of();
            }
        }
    }

    private final Path directory;
    private final int shards;
    private final int atOnce;
    private final List<String> options;
    private final Slurm slurm;
    private final Consumer<String> notes;
    private @Nullable String job;

    /**
     * Describes an array, and submits nothing.
     *
     * @param directory its name should tell this work, split this way, from any other
     * @param atOnce how many tasks may run at a time
     * @param options for {@code sbatch}
     * @param environment added to that of Slurm's commands
     */
    public JobArray(
            Path directory,
            int shards,
            int atOnce,
            List<String> options,
            Map<String, String> environment,
            Consumer<String> notes) {
        if (shards < 1 || shards > MAX_TASKS)
            throw new BadInputException("a job array has from 1 to " + MAX_TASKS + " tasks (the limit), not " + shards);
        this.directory = directory.toAbsolutePath();
        this.shards = shards;
        this.atOnce = atOnce;
        this.options = List.copyOf(options);
        this.slurm = new Slurm(environment);
        this.notes = notes;
    }

    /** Submits the shards that are not {@code done}, waits for them, and returns every shard, failed ones too. */
    public List<Task> run(ShardedCommand command, Predicate<Task> done, Progress progress) throws IOException {
        boolean fresh = Files.notExists(directory);
        if (fresh && !directory.toFile().mkdir()) throw new IOException("cannot create the directory " + directory);
        Thread canceller = new Thread(this::cancel);
        Runtime.getRuntime().addShutdownHook(canceller);
        try {
            if (adopt()) await(done, progress);
            List<Task> missing = tasks().stream().filter(done.negate()).toList();
            if (!missing.isEmpty()) {
                submit(command, missing);
                fresh = false;
                await(done, progress);
            }
            return tasks();
        } finally {
            cancel();
            if (fresh) delete();
            try {
                Runtime.getRuntime().removeShutdownHook(canceller);
            } catch (IllegalStateException shuttingDown) {
                // The hook is already running, and finds nothing more to cancel.
            }
        }
    }

    /** Removes the directory, once its outputs have been used. */
    public void delete() throws IOException {
        try (Stream<Path> files = Files.walk(directory)) {
            // On a network file system, a log that a task still holds open keeps its directory.
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }

    /** Takes over the job of an earlier run of this command that was killed before it could cancel it. */
    private synchronized boolean adopt() throws IOException {
        if (Files.notExists(jobFile())) return false;
        String earlier = Files.readString(jobFile()).strip();
        if (earlier.isEmpty() || slurm.reasons(earlier).isEmpty()) return false;
        job = earlier;
        notes.accept("waiting for Slurm job " + job + ", which was submitted earlier");
        return true;
    }

    private synchronized void submit(ShardedCommand command, List<Task> tasks) throws IOException {
        for (Task task : tasks) {
            Files.deleteIfExists(file(task.shard().index(), ".status"));
            Files.deleteIfExists(task.log());
        }
        Path script = Files.writeString(directory.resolve("job.sh"), command.script(directory, shards));
        String indices = tasks.size() == shards
                ? "0-" + (shards - 1)
                : tasks.stream().map(task -> "" + task.shard().index()).collect(Collectors.joining(","));
        // The last of two options wins, so users can rename the job but not change its tasks.
        List<String> all = new ArrayList<>(List.of("--job-name=ompsim"));
        all.addAll(options);
        all.add("--array=" + indices + (atOnce < tasks.size() ? "%" + atOnce : ""));
        // The script writes the log, and Slurm adds why it ended a task. Its patterns cannot spell a backslash.
        String log = directory.toString().replace("%", "%%") + "/shard-%a.log";
        all.add("--output=" + (log.contains("\\") ? "/dev/null" : log));
        all.add("--open-mode=append");
        job = slurm.submit(all, script);
        Files.writeString(jobFile(), job + "\n");
        notes.accept("submitted Slurm job " + job + " with " + tasks.size() + " of " + shards + " shards");
    }

    /** Polls the status files, which is cheap. It asks Slurm ever more rarely, to catch tasks that left none. */
    private void await(Predicate<Task> done, Progress progress) throws IOException {
        Set<String> told = new HashSet<>(Slurm.USUAL);
        List<String> ran = List.of();
        try (Progress.Bar bar = progress.start("Shards", shards)) {
            long ended = 0;
            long nextQuery = LOOK_MILLIS;
            int failedQueries = 0;
            for (long waited = 0; ; waited += LOOK_MILLIS) {
                for (long now = ended(); ended < now; ended++) bar.step();
                String active = job();
                if (ended == shards || active == null) break;
                if (waited >= nextQuery) {
                    nextQuery = waited + Math.min(waited / 2, MAX_QUERY_GAP_MILLIS);
                    try {
                        List<String> reasons = slurm.reasons(active);
                        if (reasons.isEmpty()) {
                            ran = slurm.ended(active);
                            break;
                        }
                        explain(active, reasons, told);
                        failedQueries = 0;
                    } catch (IOException e) {
                        if (++failedQueries == MAX_FAILED_QUERIES) throw e;
                    }
                }
                Thread.sleep(LOOK_MILLIS);
            }
            awaitFiles(ran, done);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
        forget();
    }

    private void explain(String active, List<String> reasons, Set<String> told) {
        if (reasons.stream().allMatch(Slurm.HOPELESS.asMatchPredicate()))
            throw new BadInputException("Slurm job " + active + " can never start: " + reasons.get(0)
                    + "\nhelp: change what --sbatch asks for; 'man squeue' explains the reason");
        for (String reason : reasons) if (told.add(reason)) notes.accept("Slurm job " + active + " waits: " + reason);
    }

    /** What a node has written may reach this computer later, and in any order. */
    private void awaitFiles(List<String> ran, Predicate<Task> done) throws IOException, InterruptedException {
        Set<Shard> arrived = new HashSet<>();
        for (long waited = 0; waited < LATE_FILES_MILLIS && job() != null; waited += LOOK_MILLIS) {
            for (Task task : tasks()) {
                if (arrived.contains(task.shard())) continue;
                boolean late = task.status().isEmpty()
                        ? ran.contains("" + task.shard().index())
                        : task.status().getAsInt() == 0 && !done.test(task);
                if (!late) arrived.add(task.shard());
            }
            if (arrived.size() == shards) return;
            if (waited == 0) notes.accept("waiting for the files of shards that have ended to appear in " + directory);
            Thread.sleep(LOOK_MILLIS);
        }
    }

    private synchronized @Nullable String job() {
        return job;
    }

    private synchronized void forget() throws IOException {
        if (job == null) throw new InterruptedIOException("interrupted; the same command goes on from here");
        job = null;
        Files.deleteIfExists(jobFile());
    }

    private synchronized void cancel() {
        if (job == null) return;
        try {
            slurm.cancel(job);
            notes.accept("cancelled Slurm job " + job);
        } catch (IOException e) {
            notes.accept("Slurm job " + job + " may still be running: " + e.getMessage());
        }
        job = null;
    }

    private long ended() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().endsWith(".status")).count();
        }
    }

    private List<Task> tasks() throws IOException {
        List<Task> tasks = new ArrayList<>();
        for (int index = 0; index < shards; index++) {
            Path ending = file(index, ".status");
            String status = Files.exists(ending) ? Files.readString(ending).strip() : "";
            tasks.add(new Task(
                    new Shard(index, shards),
                    file(index, ""),
                    file(index, ".log"),
                    status.matches("[0-9]{1,3}") ? OptionalInt.of(Integer.parseInt(status)) : OptionalInt.empty()));
        }
        return tasks;
    }

    private Path file(int index, String suffix) {
        return directory.resolve("shard-" + index + suffix);
    }

    private Path jobFile() {
        return directory.resolve("job.id");
    }
}
