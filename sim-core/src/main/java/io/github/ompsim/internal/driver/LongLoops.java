package io.github.ompsim.internal.driver;

import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import org.jspecify.annotations.Nullable;

/** A recording computes nothing but its tables' rows. So of its progress, only a long loop that can be sampled is worth a word. */
final class LongLoops implements Progress {
    /** Each report stands for a million steps. */
    private static final int LEAST_REPORTS = 8;

    private final Progress progress;
    private @Nullable Position latest;
    private long reports;

    LongLoops(Progress progress) {
        this.progress = progress;
    }

    @Override
    public void iteration(Position loop, long number) {}

    @Override
    public void computing(Position place, String obstacle) {
        reports = place.equals(latest) ? reports + 1 : 1;
        latest = place;
        if (obstacle.isEmpty() && reports >= LEAST_REPORTS) progress.computing(place, obstacle);
    }
}
