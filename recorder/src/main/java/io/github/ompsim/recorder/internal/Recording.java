package io.github.ompsim.recorder.internal;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** What one run, or the least of several, showed. */
final class Recording {
    Node program = new Node(Node.Kind.CODE, Site.UNKNOWN);
    int cores = 1;
    /** How often a team was started or met at a barrier. */
    long joinsAndBarriers;
    /** The nanoseconds that the early serial code spent in Linux. */
    double serialSystem;

    final Map<CostProfile.Key, CostProfile> loops = new HashMap<>();
    final Map<CostProfile.Key, CostProfile> stretches = new HashMap<>();
    /** The code of tasks that hold constructs, each after those that it creates. */
    final Map<Long, Node> taskBodies = new LinkedHashMap<>();
    /** How many locks each name stands for. */
    final Map<Site, Integer> locks = new HashMap<>();

    final Set<Omission> omissions = EnumSet.noneOf(Omission.class);

    /** This happens when a later run lacks the input that the first one read from a pipe. */
    boolean doesFarLessThan(Recording first) {
        return 3 * program.insideConstructs() < first.program.insideConstructs();
    }

    /** Keeps each cost's minimum. If the runs cannot be compared, it keeps the quicker. */
    Recording least(Recording other) {
        boolean lackedInput = other.doesFarLessThan(this);
        if (lackedInput || program.shape() != other.program.shape()) {
            Recording quicker = lackedInput || program.total() <= other.program.total() ? this : other;
            quicker.omissions.add(Omission.RUNS_DIFFER);
            return quicker;
        }
        program.keepLeast(other.program);
        serialSystem = Math.min(serialSystem, other.serialSystem);
        keepLeast(loops, other.loops);
        keepLeast(stretches, other.stretches);
        return this;
    }

    /** Takes a second run with the same teams as a check on its profiles. */
    void confirm(Recording second) {
        loops.forEach((key, profile) -> profile.again = second.loops.get(key));
        stretches.forEach((key, profile) -> profile.again = second.stretches.get(key));
    }

    private static void keepLeast(Map<CostProfile.Key, CostProfile> mine, Map<CostProfile.Key, CostProfile> others) {
        mine.forEach((key, profile) -> {
            CostProfile other = others.get(key);
            if (other != null && other.visits == profile.visits) profile.keepLeast(other);
        });
    }
}
