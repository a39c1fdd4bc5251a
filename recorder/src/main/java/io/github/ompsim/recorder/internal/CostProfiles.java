package io.github.ompsim.recorder.internal;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Picks the finest profile of each loop or stretch: from the timed runs, or from the run with many threads. */
final class CostProfiles {
    /** Below this, a thread's share of a run with many threads is lost in the cost of switching to it. */
    private static final double RESOLVABLE_NS = 50_000;

    private final Recording timed;
    private final Recording oversubscribed;
    /** By region, its largest team in the run with many threads. */
    private final Map<Site, Integer> oversubscribedTeams = new HashMap<>();

    /** @param oversubscribed empty if there was no such run */
    CostProfiles(Recording timed, Recording oversubscribed) {
        this.timed = timed;
        this.oversubscribed = oversubscribed;
        findTeams(oversubscribed.program);
    }

    private void findTeams(Node node) {
        if (node.detail instanceof Node.Region team) oversubscribedTeams.merge(node.site, team.threads(), Math::max);
        node.body.forEach(this::findTeams);
    }

    /** Whether a region's team did not grow with the default size, which means that the program sets its size. */
    boolean keepsSize(Site region, int threads) {
        return oversubscribedTeams.getOrDefault(region, Integer.MAX_VALUE) <= threads;
    }

    /** Whether more threads could show anything about a part of the program that matters. */
    static boolean tooCoarse(Recording recording) {
        return tooCoarse(recording.program, recording, recording.program.total() / 100);
    }

    private static boolean tooCoarse(Node node, Recording recording, double noticeable) {
        boolean stretch = node.kind == Node.Kind.STRETCH;
        CostProfile profile = node.detail instanceof CostProfile.Key key
                ? (stretch ? recording.stretches : recording.loops).get(key)
                : null;
        if (profile != null
                && profile.total > noticeable
                && resolvable(profile)
                && (stretch || (profile.coarse && profile.parts < profile.most))) return true;
        return node.body.stream().anyMatch(child -> tooCoarse(child, recording, noticeable));
    }

    private static boolean resolvable(CostProfile profile) {
        return profile.total / profile.visits / profile.parts >= RESOLVABLE_NS;
    }

    CostProfile loop(Object key) {
        return requireNonNull(timed.loops.get((CostProfile.Key) key));
    }

    CostProfile stretch(Object key) {
        return requireNonNull(timed.stretches.get((CostProfile.Key) key));
    }

    CostProfile finestLoop(Object key) {
        return loop(key).coarse ? finer(loop(key), oversubscribed.loops.get((CostProfile.Key) key)) : loop(key);
    }

    CostProfile finestStretch(Object key) {
        return finer(stretch(key), oversubscribed.stretches.get((CostProfile.Key) key));
    }

    private static CostProfile finer(CostProfile first, @Nullable CostProfile second) {
        return second != null && second.parts > first.parts && resolvable(first) ? second : first;
    }

    /** Whether a thread's part of a stretch shrinks as the team grows. Empty if no larger team showed it. */
    Optional<Boolean> divided(Object key) {
        CostProfile few = stretch(key);
        CostProfile many = finestStretch(key);
        if (many.parts < 2 * few.parts) return Optional.empty();
        // Neither figure is enough: the mean also falls if one thread does all the work, and one slow thread sets the
        // peak.
        double[] rows = many.rows();
        double busy = (double) Arrays.stream(rows)
                .filter(row -> row / many.visits > 0.6 * few.peak())
                .count();
        // Thread 0 runs code of its own if its time stays the same while the others do little, or add to the total.
        boolean adds = many.total / many.visits > 1.5 * few.total / few.visits;
        boolean alone = rows[0] > 0.5 * many.total || (adds && rows[0] / many.visits > 0.7 * few.peak());
        // A stall makes some threads of a small team look busy, but leaves the median its share.
        double median = Arrays.stream(rows).sorted().toArray()[rows.length / 2] / many.visits;
        double share = median * many.parts / (few.peak() * few.parts);
        return Optional.of(!alone && (busy < rows.length / 8.0 || (share > 0.7 && share < 1.2)));
    }
}
