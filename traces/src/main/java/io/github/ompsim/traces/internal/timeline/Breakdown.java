package io.github.ompsim.traces.internal.timeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Divides a trace's time by cause and site. Spans come out of order, so it collects a batch and then sweeps through it. */
public final class Breakdown {
    /** The causes that a trace can tell, named as a run's are. Of work that overlaps in the background, the first counts. */
    public enum Cause {
        KERNELS,
        COPIES,
        LAUNCHES,
        TASKS,
        WORK,
        SERIAL,
        IMBALANCE,
        FORKS_AND_BARRIERS,
        LOCKS
    }

    /** Nanoseconds, averaged over the threads. */
    public record Share(Cause cause, Site site, long time) {}

    private static final int BATCH = 1 << 16;

    private static final class Span {
        /** Null for a GPU's work. */
        final @Nullable Track track;

        final Cause cause;
        final Site site;

        /** Null unless it is a wait in a barrier. */
        final @Nullable Phase phase;

        final long start;
        long end;

        /** {@link #unstalled} when the sweep reached it. */
        long reached;

        Span(@Nullable Track track, Cause cause, Site site, @Nullable Phase phase, long start, long end) {
            this.track = track;
            this.cause = cause;
            this.site = site;
            this.phase = phase;
            this.start = start;
            this.end = end;
        }

        boolean isBackground() {
            return track == null || track.isHelper();
        }

        boolean isAwake() {
            return cause == Cause.WORK || cause == Cause.FORKS_AND_BARRIERS;
        }
    }

    private record Key(Cause cause, Site site) {}

    /** The number of threads is known only at the end, so what counts for each of them is kept apart. */
    private static final class Sum {
        double once;
        double each;
    }

    private final Site serial;
    private final List<Span> batch = new ArrayList<>();
    private final Map<Track, Span> latest = new HashMap<>();
    private final Map<Key, Sum> sums = new LinkedHashMap<>();

    // What is under way at the time that the sweep has reached.
    private final Set<Span> threads = new LinkedHashSet<>();
    private final Map<Cause, Set<Span>> background = new EnumMap<>(Cause.class);
    private int awake;
    private long swept;

    /** The swept time, less that in which every thread waited while a GPU or a helper worked. */
    private long unstalled;

    Breakdown(Site serial) {
        this.serial = serial;
    }

    void thread(Track track, Activity activity, Frame frame, long start, long end) {
        Cause cause = switch (activity) {
            case FORK, OVERHEAD -> Cause.FORKS_AND_BARRIERS;
            case BARRIER -> Cause.IMBALANCE;
            case TASK_WAIT -> Cause.TASKS;
            case LOCK_WAIT -> Cause.LOCKS;
            case DEVICE_WAIT -> frame.movesData ? Cause.COPIES : Cause.KERNELS;
            default -> Cause.WORK;
        };
        // Where no record says more, the wait shows that the GPU has something to do.
        if (activity == Activity.DEVICE_WAIT)
            device(frame.movesData ? Cause.COPIES : Cause.LAUNCHES, frame.site, start, end);
        Span last = latest.get(track);
        Phase phase = activity == Activity.BARRIER ? frame.phase : null;
        if (last != null
                && last.end == start
                && last.cause == cause
                && last.site == frame.site
                && last.phase == phase) {
            last.end = end;
            return;
        }
        Span span = new Span(track, cause, frame.site, phase, start, end);
        latest.put(track, span);
        batch.add(span);
    }

    void device(Cause cause, Site site, long start, long end) {
        batch.add(new Span(null, cause, site, null, start, end));
    }

    boolean isFull() {
        return batch.size() >= BATCH;
    }

    /** Accounts for the time until then. Spans that come later count only from then on. */
    void sweep(long until) {
        batch.removeIf(span -> span.track != null && span.track.isHelper() && span.cause != Cause.WORK);
        batch.sort(Comparator.comparingLong(span -> span.start));
        PriorityQueue<Span> open = new PriorityQueue<>(Comparator.comparingLong(span -> span.end));
        for (int next = 0; swept < until; ) {
            for (; next < batch.size() && batch.get(next).start <= swept; next++) open.add(begin(batch.get(next)));
            while (!open.isEmpty() && open.element().end <= swept) end(open.remove());
            long to = Math.min(until, next < batch.size() ? batch.get(next).start : until);
            pass(Math.min(to, open.isEmpty() ? until : open.element().end) - swept);
        }
        open.forEach(this::end);
        batch.clear();
        latest.clear();
    }

    private Span begin(Span span) {
        group(span).add(span);
        span.reached = unstalled;
        if (!span.isBackground() && span.isAwake()) awake++;
        return span;
    }

    private void end(Span span) {
        group(span).remove(span);
        if (span.isBackground()) return;
        if (span.isAwake()) awake--;
        double time = (double) (unstalled - span.reached);
        Phase phase = span.phase;
        if (phase != null && phase.turns != null) {
            sum(Cause.LOCKS, phase.turns).once += time * phase.takingTurns();
            time *= 1 - phase.takingTurns();
        }
        sum(span).once += time;
    }

    private Set<Span> group(Span span) {
        if (!span.isBackground()) return threads;
        return background.computeIfAbsent(span.track == null ? span.cause : Cause.TASKS, key -> new LinkedHashSet<>());
    }

    /** Charges the threads that have no span, or all of them if they are stalled. */
    private void pass(long time) {
        swept += time;
        for (var work : background.entrySet()) {
            if (awake > 0 || work.getValue().isEmpty()) continue;
            sum(work.getKey(), work.getValue().iterator().next().site).each += (double) time;
            return;
        }
        unstalled += time;
        // A real program runs for a while before its first event.
        Span first = threads.isEmpty() ? null : threads.iterator().next();
        if (first == null) sum(Cause.WORK, serial).once += (double) time;
        Sum idle = first == null
                ? sum(Cause.SERIAL, serial)
                : threads.size() > 1
                        ? sum(Cause.IMBALANCE, first.site)
                        : first.cause == Cause.WORK ? sum(Cause.SERIAL, first.site) : sum(first);
        idle.each += (double) time;
        idle.once -= (double) time * Math.max(1, threads.size());
    }

    private Sum sum(Span span) {
        Phase phase = span.phase;
        if (phase != null && phase.tasks != null) return sum(Cause.TASKS, phase.tasks);
        return sum(phase != null && phase.single ? Cause.SERIAL : span.cause, span.site);
    }

    private Sum sum(Cause cause, Site site) {
        return sums.computeIfAbsent(new Key(cause, site), key -> new Sum());
    }

    /** The largest first. Rounding the running sum keeps the total. */
    List<Share> shares(long threadCount) {
        List<Key> keys =
                sums.keySet().stream().sorted(Comparator.comparing(Key::cause)).toList();
        List<Share> shares = new ArrayList<>();
        double total = 0;
        long before = 0;
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            Sum sum = sum(key.cause, key.site);
            total += sum.each + sum.once / (double) Math.max(1, threadCount);
            long upTo = i == keys.size() - 1 ? swept : Math.min(swept, Math.round(total));
            if (upTo > before) shares.add(new Share(key.cause, key.site, upTo - before));
            before = Math.max(before, upTo);
        }
        shares.sort(Comparator.comparingLong(Share::time).reversed());
        return shares;
    }
}
