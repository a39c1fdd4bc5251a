package io.github.ompsim.internal.hardware;

import io.github.ompsim.internal.analysis.PageRange;
import java.util.Arrays;

/** A value for each part of an array, kept as runs of parts that have the same one. */
final class Ranges<T> {
    private int[] ends = {PageRange.PAGES};
    private Object[] values;
    private int size = 1;

    Ranges(T initial) {
        values = new Object[] {initial};
    }

    /** The number of the run that holds this part. */
    int find(int part) {
        int found = Arrays.binarySearch(ends, 0, size, part);
        return found >= 0 ? found + 1 : ~found;
    }

    @SuppressWarnings("unchecked") // Only a T is ever stored. A list would cost a further cache miss.
    T value(int run) {
        return (T) values[run];
    }

    T at(int part) {
        return value(find(part));
    }

    /** The part after a run's last. */
    int end(int run) {
        return ends[run];
    }

    void put(int from, int to, T value) {
        int first = split(from);
        int last = split(to);
        if (last > first + 1) move(last - 1, first);
        values[first] = value;
    }

    /** Makes a run start at this part, and returns its number. */
    private int split(int part) {
        int run = find(part);
        if (part == (run == 0 ? 0 : ends[run - 1])) return run;
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
        }
        move(run, run + 1);
        ends[run] = part;
        return run + 1;
    }

    /** Renumbers the runs from one on. */
    private void move(int from, int to) {
        System.arraycopy(ends, from, ends, to, size - from);
        System.arraycopy(values, from, values, to, size - from);
        size += to - from;
    }
}
