package io.github.ompsim.nativetools;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The records that have not been sent yet. One is written at a time, as little-endian words. */
final class Records {
    private static final int BATCH_WORDS = 12 << 10;

    /** A store to an array is much cheaper than one to a buffer. */
    private long[] words = new long[256];

    private int size;
    private int start;
    private long taken;

    Records begin(Protocol.RecordType type, int thread) {
        start = size;
        return word(type.ordinal() | (long) thread << 32);
    }

    Records word(long value) {
        if (size == words.length) words = Arrays.copyOf(words, 2 * size);
        words[size++] = value;
        return this;
    }

    /** Like {@link #bytes}, this is padded to a whole word. */
    Records ints(int[] values) {
        for (int i = 0; i < values.length; i += 2)
            word(Integer.toUnsignedLong(values[i]) | (i + 1 < values.length ? (long) values[i + 1] << 32 : 0));
        return this;
    }

    Records bytes(byte[] values) {
        int count = (values.length + Long.BYTES - 1) / Long.BYTES;
        if (size + count > words.length) words = Arrays.copyOf(words, 2 * (size + count));
        buffer(count).put(values).clear().asLongBuffer().get(words, size, count);
        size += count;
        return this;
    }

    Records add(Records more) {
        for (int i = 0; i < more.size; i++) word(more.words[i]);
        return this;
    }

    void end() {
        words[start] |= (long) (size - start) << 8;
    }

    /** How many bytes have been written in all. */
    long position() {
        return (taken + size) * Long.BYTES;
    }

    /** Starts again from the first record, and drops those that are waiting. */
    void rewind() {
        taken = 0;
        size = 0;
    }

    boolean isFull() {
        return size >= BATCH_WORDS;
    }

    /** Hands over the finished records. */
    ByteBuffer take() {
        ByteBuffer batch = buffer(size);
        batch.asLongBuffer().put(words, 0, size);
        taken += size;
        size = 0;
        return batch;
    }

    private static ByteBuffer buffer(int words) {
        return ByteBuffer.allocate(words * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
}
