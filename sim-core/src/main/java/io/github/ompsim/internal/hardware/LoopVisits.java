package io.github.ompsim.internal.hardware;

import java.util.ArrayList;
import java.util.List;

/** Drops a thread's visits once their loop is over. Kept until the next time step, they would burden the collector. */
final class LoopVisits {
    private final List<Visit[]> nests = new ArrayList<>();
    private int level;
    private long loop;

    /** Notes that visits begin among these, and returns the runs of those that it drops. */
    long add(Visit[] visits, Portion portion) {
        if (portion.loop == 0) return 0;
        long runs = 0;
        if (portion.loop != loop) {
            // A loop goes on after one that is nested in it.
            if (portion.level <= level) for (Visit[] nest : nests) runs += drop(nest);
            nests.clear();
            level = portion.level;
            loop = portion.loop;
        }
        if (!nests.contains(visits)) nests.add(visits);
        return runs;
    }

    private long drop(Visit[] visits) {
        long runs = 0;
        for (int i = 0; i < visits.length; i++) {
            if (visits[i] == null || visits[i].loop != loop) continue;
            runs += (long) visits[i].runs;
            visits[i] = null;
        }
        return runs;
    }
}
