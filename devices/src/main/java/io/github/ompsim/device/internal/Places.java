package io.github.ompsim.device.internal;

import java.util.Arrays;

/** Numbered places that each run one team at a time: a heap by when they are free, and then by number. */
final class Places {
    private final long[] freePicos;
    private final int[] numbers;
    private long lastFreePicos;

    Places(int count) {
        freePicos = new long[count];
        numbers = new int[count];
        Arrays.setAll(numbers, i -> i);
    }

    long firstFree() {
        return freePicos[0];
    }

    /** Gives each of some equal teams the first free place, and returns when the last of them ends. */
    long take(long readyPicos, long picos, long teams) {
        if (picos == 0) return Math.max(readyPicos, firstFree());
        long end = 0;
        for (long left = teams; left > 0; left--) {
            long first = firstFree();
            if (left > freePicos.length && first >= readyPicos && lastFreePicos - first < picos) {
                // Every place now gets one team of each wave.
                long waves = (left - 1) / freePicos.length;
                delayAll(Math.multiplyExact(waves, picos));
                left -= waves * freePicos.length;
            }
            end = Math.addExact(Math.max(readyPicos, firstFree()), picos);
            lastFreePicos = Math.max(lastFreePicos, end);
            sink(0, end, numbers[0]);
        }
        return end;
    }

    /** Divides each place into parts, numbered so that teams spread over all places before any gets a second. */
    Places split(int parts, long readyPicos) {
        int count = freePicos.length;
        Places split = new Places(count * parts);
        for (int i = 0; i < count; i++) {
            for (int part = 0; part < parts; part++) {
                split.freePicos[part * count + numbers[i]] = Math.max(readyPicos, freePicos[i]);
            }
        }
        split.order();
        return split;
    }

    /** Undoes {@link #split}: a place is free when all its parts are. */
    void join(Places split) {
        Arrays.fill(freePicos, 0);
        Arrays.setAll(numbers, i -> i);
        for (int i = 0; i < split.freePicos.length; i++) {
            int whole = split.numbers[i] % freePicos.length;
            freePicos[whole] = Math.max(freePicos[whole], split.freePicos[i]);
        }
        order();
    }

    private void delayAll(long picos) {
        lastFreePicos = Math.addExact(lastFreePicos, picos);
        for (int i = 0; i < freePicos.length; i++) freePicos[i] += picos;
    }

    private void order() {
        for (long picos : freePicos) lastFreePicos = Math.max(lastFreePicos, picos);
        for (int i = freePicos.length / 2 - 1; i >= 0; i--) sink(i, freePicos[i], numbers[i]);
    }

    private void sink(int from, long picos, int number) {
        int at = from;
        for (int child = 2 * at + 1; child < freePicos.length; at = child, child = 2 * at + 1) {
            if (child + 1 < freePicos.length && before(child + 1, freePicos[child], numbers[child])) child++;
            if (!before(child, picos, number)) break;
            freePicos[at] = freePicos[child];
            numbers[at] = numbers[child];
        }
        freePicos[at] = picos;
        numbers[at] = number;
    }

    private boolean before(int at, long picos, int number) {
        return freePicos[at] < picos || (freePicos[at] == picos && numbers[at] < number);
    }
}
