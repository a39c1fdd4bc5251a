package io.github.ompsim.internal.exec.library;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.function.LongConsumer;

/** The variadic arguments of a call. As on x86-64, integers and {@code double}s are taken from separate queues. */
final class VariadicArguments implements Print.Arguments {
    private long[] values = new long[8];
    private boolean[] real = new boolean[8];
    private int count;
    private int nextWhole;
    private int nextReal;

    void clear() {
        count = 0;
        nextWhole = 0;
        nextReal = 0;
    }

    void add(long bits, boolean isReal) {
        if (count == values.length) {
            values = Arrays.copyOf(values, 2 * count);
            real = Arrays.copyOf(real, 2 * count);
        }
        values[count] = bits;
        real[count++] = isReal;
    }

    void forEach(LongConsumer wholes, DoubleConsumer reals) {
        for (int i = 0; i < count; i++) {
            if (real[i]) reals.accept(Double.longBitsToDouble(values[i]));
            else wholes.accept(values[i]);
        }
    }

    /** A missing argument, which would be any value, is 0. */
    @Override
    public long whole() {
        while (nextWhole < count && real[nextWhole]) nextWhole++;
        return nextWhole < count ? values[nextWhole++] : 0;
    }

    @Override
    public long longDouble() {
        return whole();
    }

    @Override
    public double real() {
        while (nextReal < count && !real[nextReal]) nextReal++;
        return nextReal < count ? Double.longBitsToDouble(values[nextReal++]) : 0;
    }
}
