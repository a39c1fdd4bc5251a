package io.github.ompsim.ompt.internal;

import java.util.Arrays;

/** The union of intervals that come roughly in order. Time before all that it remembers counts as covered. */
public final class Coverage {
    private static final int MOST_EDGES = 4096;

    /** The start and end of each disjoint interval, rising. The first is what it has forgotten. */
    private long[] edges = {Long.MIN_VALUE, 0, 0, 0};

    private int size = 2;

    /** Returns how much of the interval was not yet covered. */
    public long add(long start, long end) {
        if (end <= start) return 0;
        int after = size;
        while (edges[after - 2] > end) after -= 2;
        int first = after;
        long fresh = end - start;
        for (; first > 0 && edges[first - 1] >= start; first -= 2)
            fresh -= Math.min(end, edges[first - 1]) - Math.max(start, edges[first - 2]);
        long from = first < after ? Math.min(start, edges[first]) : start;
        long to = Math.max(end, edges[after - 1]);
        if (size == edges.length) edges = Arrays.copyOf(edges, 2 * size);
        System.arraycopy(edges, after, edges, first + 2, size - after);
        size += first + 2 - after;
        edges[first] = from;
        edges[first + 1] = to;
        if (size == MOST_EDGES) {
            size /= 2;
            System.arraycopy(edges, size + 1, edges, 1, size - 1);
        }
        return fresh;
    }
}
