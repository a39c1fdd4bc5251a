package io.github.ompsim.traces.internal.report;

import io.github.ompsim.traces.internal.timeline.Activity;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** The time that rows of lanes spend on each activity, in bins. Bins widen and rows fold as the run grows. */
final class Bins {
    static final int COUNT = 8192;

    /** A share is encoded as one of the 64 characters from this one on. Only the backslash needs a substitute. */
    private static final char NONE = '?';

    private record Key(int row, Activity activity) {}

    /** Only a span's edges are stored, so that a long one costs no more than a short one. */
    private static final class Series {
        /** For each bin: the time from each start in it to its end, less the same for each end. */
        final double[] time = new double[COUNT];
        /** For each bin: the starts in it, less the ends. */
        final int[] opened = new int[COUNT];
    }

    private final int maxRows;
    private final Map<Key, Series> series = new HashMap<>();
    private int timeShift;
    private int laneShift;
    private int lanes;

    Bins(int maxRows) {
        this.maxRows = maxRows;
    }

    /** Nanoseconds in a bin. */
    long width() {
        return 1L << timeShift;
    }

    int lanesPerRow() {
        return 1 << laneShift;
    }

    void add(int lane, Activity activity, long start, long end) {
        reach(lane + 1, end);
        Series own = series.computeIfAbsent(new Key(lane >> laneShift, activity), key -> new Series());
        edge(own, start, 1);
        edge(own, end, -1);
    }

    /** Makes room for so many lanes and so much time. */
    void reach(int laneCount, long end) {
        lanes = Math.max(lanes, laneCount);
        while (end >> timeShift >= COUNT) widen();
        while ((lanes - 1) >> laneShift >= maxRows) fold();
    }

    /** For each activity in the row of a lane, the share of each bin until the given time. */
    Map<Activity, String> shares(int lane, long end) {
        Map<Activity, String> shares = new EnumMap<>(Activity.class);
        series.forEach((key, own) -> {
            if (key.row != lane >> laneShift) return;
            double whole = (double) width() * Math.min(lanesPerRow(), lanes - (key.row << laneShift));
            StringBuilder text = new StringBuilder();
            long open = 0;
            // The rounding error is carried to the next bin, so that a small share still shows.
            double rest = 0;
            for (int bin = 0; bin <= Math.min(COUNT - 1, end >> timeShift); bin++) {
                double exact = rest + 63 * Math.min(1, (own.time[bin] + (double) open * (double) width()) / whole);
                long level = Math.max(0, Math.min(63, Math.round(exact)));
                rest = exact - (double) level;
                text.append((char) (NONE + level));
                open += own.opened[bin];
            }
            shares.put(key.activity, text.toString().replace('\\', '!'));
        });
        return shares;
    }

    private void edge(Series own, long time, int sign) {
        int bin = (int) (time >> timeShift);
        own.time[bin] += (double) (sign * (width() - (time & (width() - 1))));
        own.opened[bin] += sign;
    }

    private void widen() {
        for (Series own : series.values()) {
            for (int bin = 0; bin < COUNT; bin++) {
                int left = 2 * bin;
                boolean used = left < COUNT;
                own.time[bin] = used ? own.time[left] + own.time[left + 1] + own.opened[left] * (double) width() : 0;
                own.opened[bin] = used ? own.opened[left] + own.opened[left + 1] : 0;
            }
        }
        timeShift++;
    }

    private void fold() {
        Map<Key, Series> before = Map.copyOf(series);
        series.clear();
        before.forEach((key, own) -> series.merge(new Key(key.row / 2, key.activity), own, (sum, other) -> {
            for (int bin = 0; bin < COUNT; bin++) {
                sum.time[bin] += other.time[bin];
                sum.opened[bin] += other.opened[bin];
            }
            return sum;
        }));
        laneShift++;
    }
}
