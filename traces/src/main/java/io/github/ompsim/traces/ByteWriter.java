package io.github.ompsim.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Buffers pieces of JSON. It takes them already encoded, which is why it is quicker than a JSON generator. */
final class ByteWriter {
    private static final int MAX_NUMBER_BYTES = 20;
    private static final byte[] HEX_PREFIX = encode("\"0x");
    private static final byte[] HEX_DIGITS = encode("0123456789abcdef");

    private final OutputStream out;
    private final byte[] buffer = new byte[1 << 16];
    private int size;

    ByteWriter(OutputStream out) {
        this.out = out;
    }

    static byte[] encode(String json) {
        return json.getBytes(UTF_8);
    }

    ByteWriter raw(byte[] piece) {
        if (piece.length > buffer.length - size) {
            drain();
            write(piece, piece.length);
        } else {
            System.arraycopy(piece, 0, buffer, size, piece.length);
            size += piece.length;
        }
        return this;
    }

    ByteWriter raw(String piece) {
        return raw(encode(piece));
    }

    ByteWriter raw(char ascii) {
        reserve(1);
        buffer[size++] = (byte) ascii;
        return this;
    }

    ByteWriter string(String text) {
        return raw('"').raw(new String(JsonStringEncoder.getInstance().quoteAsString(text)))
                .raw('"');
    }

    ByteWriter signed(long number) {
        reserve(MAX_NUMBER_BYTES);
        size = NumberOutput.outputLong(number, buffer, size);
        return this;
    }

    ByteWriter unsigned(long number) {
        return number >= 0 ? signed(number) : raw(Long.toUnsignedString(number));
    }

    /** As a string in hexadecimal. */
    ByteWriter address(long address) {
        raw(HEX_PREFIX).reserve(MAX_NUMBER_BYTES);
        for (int shift = (63 - Long.numberOfLeadingZeros(address | 1)) & ~3; shift >= 0; shift -= 4)
            buffer[size++] = HEX_DIGITS[(int) (address >>> shift) & 15];
        return raw('"');
    }

    void flush() throws IOException {
        int length = size;
        size = 0;
        out.write(buffer, 0, length);
        out.flush();
    }

    private void reserve(int bytes) {
        if (bytes > buffer.length - size) drain();
    }

    private void drain() {
        int length = size;
        size = 0;
        write(buffer, length);
    }

    private void write(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
