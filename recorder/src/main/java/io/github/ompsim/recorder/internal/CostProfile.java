package io.github.ompsim.recorder.internal;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How a loop's cost is spread over its iterations, or a team's over its threads, summed over visits. */
final class CostProfile {
    /** Loops of one site share a profile while their trip counts are within a factor of two. */
    record Key(Site site, Object context) {
        /** The context of a region's first stretch. A later one has the site before it, which may be unknown. */
        static final String START = "start";
    }

    /** Differences between rows, so that a wide piece is added as quickly as a narrow one. */
    private final double[] steps;

    /** By the {@linkplain Node#sizeClass size class} of their times, the visits of a stretch. */
    private final NavigableMap<Integer, DoubleSummaryStatistics> lengths = new TreeMap<>();

    int visits;
    /** The most pieces in which one visit was timed. */
    int parts;
    /** Whether each thread's share was timed as a whole, so that more threads would show more. */
    boolean coarse;

    Clause clause = Clause.STATIC;
    long fewest = Long.MAX_VALUE;
    long most;
    /** The lowest total of any run. The rows can sum to less, since each section has its own minimum. */
    double total;
    /** The same blocks in a second run. */
    @Nullable
    CostProfile again;

    CostProfile(long count) {
        steps = new double[(int) Math.min(count, Rows.MOST) + 2];
    }

    void visit(long count, int pieces) {
        visits++;
        parts = Math.max(parts, pieces);
        fewest = Math.min(fewest, count);
        most = Math.max(most, count);
    }

    void lasted(double time) {
        lengths.computeIfAbsent(Node.sizeClass((long) time), unused -> new DoubleSummaryStatistics())
                .accept(time);
    }

    /** How many times the mean a visit takes, if half of all time lies in longer visits. */
    double skew() {
        double all = lengths.values().stream()
                .mapToDouble(DoubleSummaryStatistics::getSum)
                .sum();
        double longer = 0;
        for (DoubleSummaryStatistics like : lengths.descendingMap().values()) {
            longer += like.getSum();
            if (longer > all / 2) return like.getAverage() * visits / all;
        }
        return 1;
    }

    /** Spreads a time between two fractions of the range. */
    void add(double from, double to, double time) {
        total += time;
        int rows = steps.length - 2;
        double start = Math.min(from, 1) * rows;
        double end = Math.min(to, 1) * rows;
        // The differences would lose precision over a very narrow piece.
        if (end - start < 1e-3) {
            start = Math.min(Math.floor(start), rows - 1);
            end = start + 1;
        }
        rise(start, time / (end - start));
        rise(end, -time / (end - start));
    }

    private void rise(double at, double height) {
        int row = (int) at;
        steps[row] += height * (row + 1 - at);
        steps[row + 1] += height * (at - row);
    }

    double[] rows() {
        double[] rows = Arrays.copyOf(steps, steps.length - 2);
        Arrays.parallelPrefix(rows, Double::sum);
        return Arrays.stream(rows).map(row -> Math.max(0, row)).toArray();
    }

    /** Without what a second run did not show too. */
    double[] confirmedRows() {
        return again == null ? rows() : Rows.common(rows(), again.rows());
    }

    /** The cost of the most expensive row, per visit. */
    double peak() {
        return Arrays.stream(rows()).max().orElse(0) / visits;
    }

    void keepLeast(CostProfile other) {
        double[] rows = Rows.least(rows(), other.rows());
        Arrays.fill(steps, 0);
        for (int i = 0; i < rows.length; i++) steps[i] = rows[i] - (i == 0 ? 0 : rows[i - 1]);
        total = Math.min(total, other.total);
    }
}
