package io.github.ompsim.traces.internal.timeline;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A task that has not ended. Its frames go with it from thread to thread. */
final class Task {
    /** One run of a parallel region. */
    static final class Region {
        final Site site;
        final List<Track> members = new ArrayList<>();

        /** The loops that some members have yet to reach, numbered in the order in which each meets them. */
        final Map<Long, LoopTotals.Execution> executions = new HashMap<>();

        /** When the latest sources of its doacross loops were posted, the oldest first. */
        final Map<List<Long>, Long> posts = new LinkedHashMap<>();

        /** Whether it was forked outside every region, and not by the thread that runs {@code main}. */
        boolean apart;

        /** That of the members which have come furthest. */
        @Nullable
        Phase phase;

        /** Unknown for the implicit region around the program. */
        long forkedAt = Long.MAX_VALUE;

        int size = 1;
        boolean ended;

        Region(Site site) {
            this.site = site;
        }
    }

    final long id;
    Frame top;
    int depth;
    boolean isInitial;
    boolean isTarget;
    boolean isDeferredTarget;

    /** Both are null unless it is an implicit task: its region, and the task that its thread ran before. */
    @Nullable
    Region region;

    @Nullable
    Task before;

    /** The implicit task that its thread was in before this one. */
    @Nullable
    Task outer;

    /** The task that created it and waits until it can start, if any. */
    @Nullable
    Task waiter;

    /** For an explicit task, the innermost region of the thread that created it. */
    @Nullable
    Region createdIn;

    /** An explicit task has that of its creator. */
    Phase phase;

    long busyInPhase;
    long loops;

    /** Its latest worksharing construct since a barrier. */
    @Nullable
    Site work;

    Task(long id, Activity activity, Site site, Phase phase) {
        this.phase = phase;
        this.id = id;
        top = new Frame(Frame.Kind.BODY, activity, site);
    }
}
