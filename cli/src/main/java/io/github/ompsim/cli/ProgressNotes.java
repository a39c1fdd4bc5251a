package io.github.ompsim.cli;

import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import io.github.ompsim.system.internal.Shell;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Says early what makes a run slow or too large, and how to avoid that. The runs of a sweep share one. */
final class ProgressNotes implements Progress {
    private static final long INTERVAL_NANOS = 3_000_000_000L;
    private static final String RECORD =
            "'run --explain' says which values are computed and why, and a model from 'ompsim record' needs none";

    private final Console console;
    private final Runnable onStart;
    private final LongSupplier clock;
    private final Map<Position, Long> starts = new HashMap<>();
    private final Set<Position> explained = new HashSet<>();
    private final Set<Position> named = new HashSet<>();

    /** How often the run has been found at each place since {@link #watched}. */
    private final Map<Position, Integer> found = new HashMap<>();

    private @Nullable Position latest;
    private long watched;
    private long wait = INTERVAL_NANOS;
    private long noted;

    ProgressNotes(Console console, Runnable onStart, LongSupplier nanos) {
        this.console = console;
        this.onStart = onStart;
        clock = nanos;
        noted = nanos.getAsLong();
    }

    @Override
    public synchronized void started() {
        onStart.run();
        watched = clock.getAsLong();
        found.clear();
    }

    /** Names the place where most of the time has gone, once, and then waits twice as long. */
    @Override
    public synchronized void computing(Position place, String obstacle) {
        int times = found.merge(place, 1, Integer::sum);
        long now = clock.getAsLong();
        if (now - watched < wait || 2 * times < Collections.max(found.values())) return;
        watched = now;
        wait *= 2;
        found.clear();
        if (!explained.isEmpty() || !named.add(place)) return;
        String advice = obstacle.isEmpty()
                ? "--sample 0.01, or a smaller share, estimates this loop from some of its iterations"
                : "--sample cannot help, since " + obstacle + (named.size() == 1 ? "; " + RECORD : "");
        // A convergence test gets its own note, but only when its iteration ends.
        if (latest != null && !obstacle.isEmpty()) advice += "; or give --trips " + Shell.quote(line(latest) + "=N");
        console.note(line(place) + ": computing this is slow; " + advice);
    }

    @Override
    public synchronized void outgrowing(Position array, long bytes, long limit) {
        if (!named.add(array)) return;
        console.note(line(array) + ": this array is computed, which will take " + (bytes >> 20)
                + " MiB in all if it is filled, but" + " --max-memory is " + (limit >> 20) + " MiB; " + RECORD);
    }

    private static String line(Position at) {
        return at.file() + ":" + at.line();
    }

    @Override
    public synchronized void iteration(Position loop, long number) {
        latest = loop;
        long now = clock.getAsLong();
        if (number == 1) starts.put(loop, now);
        if (now - noted < INTERVAL_NANOS || now - starts.getOrDefault(loop, now) < INTERVAL_NANOS) return;
        noted = now;
        String place = line(loop);
        console.note(place + ": computing iteration " + number
                + (explained.add(loop)
                        ? " of this loop, whose end depends on its results; if you know its trip count, give --trips "
                                + Shell.quote(place + "=N")
                        : ""));
    }
}
