package io.github.ompsim.nativetools;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The records that have not been sent yet. One is written at a time, as little-endian words. */
final class Records {
    private static final int BATCH_BYTES = 1 << 15;

    private ByteBuffer buffer = allocate(2 * BATCH_BYTES);
    private int start;
    private long taken;

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    Records begin(Protocol.RecordType type, int thread) {
        start = buffer.position();
        return word(type.ordinal() | (long) thread << 32);
    }

    Records word(long value) {
        reserve(Long.BYTES);
        buffer.putLong(value);
        return this;
    }

    /** Like {@link #bytes}, this is padded to a whole word. */
    Records ints(int[] values) {
        reserve(values.length * Integer.BYTES);
        for (int value : values) buffer.putInt(value);
        return pad();
    }

    Records bytes(byte[] values) {
        reserve(values.length);
        buffer.put(values);
        return pad();
    }

    private Records pad() {
        while (buffer.position() % Long.BYTES != 0) buffer.put((byte) 0);
        return this;
    }

    void end() {
        int words = (buffer.position() - start) / Long.BYTES;
        buffer.putInt(start, buffer.getInt(start) | words << 8);
    }

    private void reserve(int bytes) {
        if (buffer.remaining() < bytes + Long.BYTES)
            buffer = allocate(2 * (buffer.capacity() + bytes)).put(buffer.flip());
    }

    /** How many bytes have been written in all. */
    long position() {
        return taken + buffer.position();
    }

    /** Starts again from the first record, and drops those that are waiting. */
    void rewind() {
        taken = 0;
        buffer.clear();
    }

    boolean isFull() {
        return buffer.position() >= BATCH_BYTES;
    }

    /** Hands over the finished records, which must be read before the next is begun. */
    ByteBuffer take() {
        ByteBuffer batch = buffer.duplicate().flip();
        taken += buffer.position();
        buffer.clear();
        return batch;
    }
}
