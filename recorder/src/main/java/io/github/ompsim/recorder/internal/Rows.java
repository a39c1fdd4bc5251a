package io.github.ompsim.recorder.internal;

import java.util.Arrays;

/** Arithmetic on a table whose rows share out a cost over equal parts of a range. */
final class Rows {
    /** The most rows that a table of costs has. */
    static final int MOST = 4096;

    private Rows() {}

    static double sum(double[] rows) {
        return Arrays.stream(rows).sum();
    }

    /** Spreads the same total cost over another number of rows. */
    static double[] resample(double[] rows, int length) {
        if (rows.length == length) return rows;
        double[] result = new double[length];
        // Positions are in units that divide both an old row and a new one.
        long end = (long) rows.length * length;
        for (long at = 0; at < end; ) {
            int from = (int) (at / length);
            int to = (int) (at / rows.length);
            long next = Math.min((from + 1L) * length, (to + 1L) * rows.length);
            result[to] += rows[from] * (double) (next - at) / length;
            at = next;
        }
        return result;
    }

    /** Has as many rows as the first. */
    static double[] plus(double[] first, double[] second) {
        double[] other = resample(second, first.length);
        double[] result = new double[first.length];
        Arrays.setAll(result, i -> first[i] + other[i]);
        return result;
    }

    /**
     * Takes each of a few sections from the table in which it is cheaper. A minimum for each row would lose work, since
     * two runs may spread one expensive iteration over different neighbouring rows.
     */
    static double[] least(double[] first, double[] second) {
        double[] other = resample(second, first.length);
        double[] result = first.clone();
        int sections = Math.min(8, first.length);
        for (int section = 0; section < sections; section++) {
            int from = section * first.length / sections;
            int to = (section + 1) * first.length / sections;
            if (Arrays.stream(other, from, to).sum()
                    < Arrays.stream(first, from, to).sum()) System.arraycopy(other, from, result, from, to - from);
        }
        return result;
    }

    /** Each row as far from the mean as it is in both tables. Noise, unlike a loop's shape, seldom comes twice. */
    static double[] common(double[] first, double[] second) {
        double mean = sum(first) / first.length;
        double scale = sum(first) / Math.max(1, sum(second));
        double[] result = resample(second, first.length).clone();
        for (int i = 0; i < result.length; i++) {
            double other = result[i] * scale;
            result[i] = Math.max(Math.min(first[i], other), Math.min(Math.max(first[i], other), mean));
        }
        return result;
    }

    /** The mean distance of a row from the mean, as a fraction of the mean. */
    static double unevenness(double[] rows) {
        double sum = sum(rows);
        double mean = sum / rows.length;
        return sum <= 0
                ? 0
                : Arrays.stream(rows).map(row -> Math.abs(row - mean)).sum() / sum;
    }
}
