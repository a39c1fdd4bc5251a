package io.github.ompsim.recorder.internal;

import io.github.ompsim.system.internal.DefaultTeam;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a real OpenMP program and makes a model of it. It needs Linux, a C compiler and LLVM's OpenMP runtime. */
public final class Recorder {
    /** The most threads that a program is given to show how the costs of its static loops are spread. */
    public static final int MOST_PARTS = 4096;

    private static final int USUAL_PARTS = 256;
    private static final int PARTS_FOR_A_CORE = 32;
    /** Limits the run with many threads. Each wake-up takes microseconds, since threads outnumber cores. */
    private static final long MOST_WAKE_UPS = 100_000;
    /** Noise does not average out in a shorter run with many threads, so that is made twice. */
    private static final long NOISY_NS = TimeUnit.SECONDS.toNanos(5);

    private final List<String> command;
    private final Map<String, String> environment;
    private int repeat = 1;
    private int parts;
    private @Nullable Path runtime;
    private boolean quiet;
    private @Nullable Boolean traffic;

    /**
     * The result of a recording.
     *
     * @param status the program's exit status in the first run
     * @param problem why there is no model, if there is none
     */
    public record Outcome(int status, Optional<Model> model, String problem) {}

    public Recorder(List<String> command, Map<String, String> environment) {
        this.command = List.copyOf(command);
        this.environment = Map.copyOf(environment);
    }

    /** How many runs are timed. Each cost is the least of them. */
    public Recorder repeat(int runs) {
        repeat = runs;
        return this;
    }

    /** The team size of the further run that profiles static loops; 1 for no such run, and 0 to choose. */
    public Recorder staticParts(int threads) {
        parts = threads;
        return this;
    }

    /** Whether a further run samples memory traffic. By default it does, unless the run for static loops is ruled out. */
    public Recorder traffic(boolean sampled) {
        traffic = sampled;
        return this;
    }

    /** Runs the program on this copy of LLVM's runtime, whichever it was linked with. */
    public Recorder runtime(Path library) {
        runtime = library;
        return this;
    }

    /** Drops the output of the first run, as that of the others is. */
    public Recorder quiet() {
        quiet = true;
        return this;
    }

    /** Runs the program. {@code notes} hears of further runs, and of what lessens the model's worth. */
    public Outcome record(Consumer<String> notes) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Series series = new Series(scratch, notes);
            boolean usable = true;
            while (usable && series.runs < repeat) usable = series.again();
            return series.outcome();
        }
    }

    /** Makes the first run, and leaves it to the caller when the others are made. */
    public Series begin(Scratch scratch, Consumer<String> notes) throws IOException {
        return new Series(scratch, notes);
    }

    /** The runs made so far. */
    public final class Series {
        private final Consumer<String> notes;
        private final Launcher launcher;
        private final Launcher.Run first;
        /** Reading a log sets the JIT compiler to work, which would disturb a short run that came next. */
        private final List<Launcher.Run> unread = new ArrayList<>();

        private @Nullable Recording least;
        private int runs = 1;

        private Series(Scratch scratch, Consumer<String> notes) throws IOException {
            if (!System.getProperty("os.name").equals("Linux")) throw new IOException("recording works only on Linux");
            this.notes = notes;
            launcher = new Launcher(command, environment, runtime, scratch);
            first = quiet ? launcher.runSilently(Map.of(), Long.MAX_VALUE) : launcher.runInteractively();
            unread.add(first);
        }

        /** Runs the program once more, and says whether that run is used. */
        public boolean again() throws IOException {
            if (!first.problem().isEmpty()) return false;
            if (first.nanoseconds() > TimeUnit.SECONDS.toNanos(1) || unread.size() > 32) least();
            Launcher.Run next = launcher.runSilently(Map.of(), Long.MAX_VALUE);
            if (!isUsable(next, first, "run " + (runs + 1), notes)) return false;
            unread.add(next);
            runs++;
            return true;
        }

        private Recording least() throws IOException {
            Recording sofar = least == null ? launcher.read(unread.remove(0)) : least;
            while (!unread.isEmpty()) sofar = sofar.least(launcher.read(unread.remove(0)));
            least = sofar;
            return sofar;
        }

        public Outcome outcome() throws IOException {
            if (!first.problem().isEmpty()) return noModel(first.problem());
            Recording recording = least();
            if (recording.program.body.isEmpty()) return noModel("started OpenMP but met no construct");

            int threads = DefaultTeam.size(environment, recording.cores);
            Recording oversubscribed = oversubscribed(launcher, recording, threads, first, notes);
            Traffic sampled = sample(recording, threads);
            SourceLines lines = new SourceLines();
            lines.find(recording, environment);
            if (lines.isEmpty()) notes.accept("no source lines were found: they need a build with -g, and addr2line");
            String schedule = environment.getOrDefault("OMP_SCHEDULE", "");
            List<String> origin = List.of(
                    String.join(" ", command),
                    "The default team size was " + threads
                            + (schedule.isEmpty() ? "" : ", and OMP_SCHEDULE was " + schedule) + ". Times are "
                            + (runs == 1 ? "those of one run." : "the least of " + runs + " runs."));
            Model model = ModelWriter.write(
                    recording, new CostProfiles(recording, oversubscribed), sampled, lines, threads, origin);
            return new Outcome(first.status(), Optional.of(model), "");
        }

        /** Sampling slows the program down, so it has a run of its own. What that saw counts even if it is cut short. */
        private Traffic sample(Recording timed, int threads) throws IOException {
            Footprints footprints = Footprints.none();
            boolean whole = true;
            if (traffic == null ? parts != 1 : traffic) {
                notes.accept("running the program again, to sample its memory traffic (--no-traffic prevents this)");
                long limit = TimeUnit.SECONDS.toNanos(20) + 4 * first.nanoseconds();
                Launcher.Run run = launcher.runOnCopies(Map.of("OMPSIM_RECORD_TRAFFIC", "" + threads), limit);
                footprints = Launcher.footprints(run);
                whole = run.problem().isEmpty() && run.status() == first.status();
            }
            Traffic sampled = new Traffic(footprints, timed);
            if (!sampled.isSampled()) timed.omissions.add(Omission.TRAFFIC);
            else if (!whole || sampled.missesLoops()) timed.omissions.add(Omission.LATE_TRAFFIC);
            return sampled;
        }

        private Outcome noModel(String problem) {
            return new Outcome(
                    first.status(), Optional.empty(), "nothing was recorded: " + command.get(0) + " " + problem);
        }
    }

    private static boolean isUsable(Launcher.Run run, Launcher.Run first, String name, Consumer<String> notes) {
        if (run.problem().isEmpty() && run.status() == first.status()) return true;
        String reason = run.problem().isEmpty()
                ? "ended with status " + run.status()
                : run.problem().split("\n", 2)[0];
        notes.accept(name + " is not used: the program " + reason);
        return false;
    }

    /** A static loop shows one cost for each thread, so more threads show more. They time themselves by their CPU clocks. */
    private Recording oversubscribed(
            Launcher launcher, Recording timed, int threads, Launcher.Run first, Consumer<String> notes)
            throws IOException {
        Recording none = new Recording();
        int most = Math.min(USUAL_PARTS, PARTS_FOR_A_CORE * timed.cores);
        int many = parts > 0
                ? parts
                : (int) Math.min(most, Math.max(4L * threads, MOST_WAKE_UPS / (timed.joinsAndBarriers + 1)));
        if (many < 2L * threads || !CostProfiles.tooCoarse(timed)) return none;
        notes.accept("running the program again with " + many
                + " threads, once or twice, to profile its static loops (--static-parts 1 prevents this)");
        Map<String, String> variables = Map.of(
                "OMP_NUM_THREADS", Integer.toString(many),
                "OMPSIM_RECORD_PARTS", Integer.toString(many),
                "OMP_DYNAMIC", "false",
                "OMP_PROC_BIND", "false",
                "OMP_WAIT_POLICY", "passive",
                "KMP_BLOCKTIME", "0");
        // Code that every thread repeats takes that much longer, but a program that spins on a flag may never end.
        long limit = TimeUnit.SECONDS.toNanos(10) + 3 * first.nanoseconds();
        Launcher.Run run = launcher.runOnCopies(variables, limit);
        String name = "the run with " + many + " threads";
        if (isUsable(run, first, name, notes)) {
            Recording oversubscribed = launcher.read(run);
            if (!oversubscribed.doesFarLessThan(timed)) {
                if (run.nanoseconds() < NOISY_NS) {
                    Launcher.Run second = launcher.runOnCopies(variables, limit - run.nanoseconds());
                    if (isUsable(second, first, name, unused -> {})) oversubscribed.confirm(launcher.read(second));
                }
                return oversubscribed;
            }
            notes.accept(name + " is not used: the program did far less work");
        }
        timed.omissions.add(Omission.STATIC_PROFILES);
        return none;
    }
}
