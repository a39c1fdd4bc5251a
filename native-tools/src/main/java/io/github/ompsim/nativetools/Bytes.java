package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Builds little-endian binary data. */
final class Bytes {
    private byte[] bytes = new byte[64];
    private int size;

    Bytes u8(int... values) {
        for (int value : values) number(value, 1);
        return this;
    }

    Bytes u16(int value) {
        return number(value, 2);
    }

    Bytes u32(int value) {
        return number(value, 4);
    }

    Bytes u64(long value) {
        return number(value, 8);
    }

    private Bytes number(long value, int count) {
        zeros(count);
        for (int i = 0; i < count; i++) bytes[size - count + i] = (byte) (value >> (8 * i));
        return this;
    }

    /** Signed LEB128, which for a value that is not negative is valid as unsigned too. */
    Bytes leb(int value) {
        int rest = value;
        for (; rest < -64 || rest > 63; rest >>= 7) u8(rest | 0x80);
        return u8(rest & 0x7f);
    }

    /** A C string. */
    Bytes string(String text) {
        return add(text.getBytes(UTF_8)).u8(0);
    }

    Bytes add(Bytes more) {
        return add(more.toArray());
    }

    private Bytes add(byte[] more) {
        zeros(more.length);
        System.arraycopy(more, 0, bytes, size - more.length, more.length);
        return this;
    }

    /** Adds data after its 32-bit length. */
    Bytes addSized(Bytes more) {
        return u32(more.size()).add(more);
    }

    Bytes zeros(int count) {
        size += count;
        if (size > bytes.length) bytes = Arrays.copyOf(bytes, 2 * size);
        return this;
    }

    Bytes align(int multiple) {
        return zeros(Math.floorMod(-size(), multiple));
    }

    int size() {
        return size;
    }

    byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }
}
