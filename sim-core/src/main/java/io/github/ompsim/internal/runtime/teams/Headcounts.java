package io.github.ompsim.internal.runtime.teams;

import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.OmpThread;
import java.util.ArrayList;
import java.util.List;

/**
 * How LLVM counts threads against a limit. The workers of an outermost team are kept between regions, and stay in the
 * contention group for which that team last grew. So a league's limit misses them, or holds for them after its end.
 */
final class Headcounts {
    private Headcounts() {}

    /** The largest team or league that the thread may fork. */
    static int room(OmpThread t) {
        dismiss(t.keptGroups, t.keptTeamSize - 1);
        ContentionGroup group = group(t);
        int limit = group == t.team().group ? t.task.icvs.threadLimit : group.threadLimit;
        return (int) Math.min(
                Integer.MAX_VALUE, 1L + limit - group.countedThreads + (isOutermost(t) ? t.keptGroups.size() : 0));
    }

    /** Whether a team that the thread forks now is the one that LLVM keeps. */
    private static boolean isOutermost(OmpThread t) {
        return !t.team().group.oneOfSeveral && t.team().group.busyThreads == 1;
    }

    /** Counts the workers of a new team, and returns what to do at its join. */
    static Runnable enlist(OmpThread primary, List<OmpThread> workers) {
        if (workers.isEmpty()) return () -> {};
        boolean kept = isOutermost(primary);
        if (primary.countedIn == null) primary.team().group.threadLimit = primary.task.icvs.threadLimit;
        List<ContentionGroup> groups = kept ? primary.keptGroups : new ArrayList<>();
        dismiss(groups, workers.size() > groups.size() ? 0 : workers.size());
        for (int i = 0; i < workers.size(); i++) {
            if (i == groups.size()) {
                groups.add(group(primary));
                group(primary).countedThreads++;
            }
            workers.get(i).countedIn = groups.get(i);
        }
        return kept ? () -> {} : () -> dismiss(groups, 0);
    }

    private static ContentionGroup group(OmpThread t) {
        return t.countedIn == null ? t.team().group : t.countedIn;
    }

    private static void dismiss(List<ContentionGroup> groups, int remaining) {
        while (groups.size() > remaining) groups.remove(groups.size() - 1).countedThreads--;
    }
}
