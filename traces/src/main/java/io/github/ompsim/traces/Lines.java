package io.github.ompsim.traces;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Cuts a stream into lines, which stay in its buffer as bytes. */
final class Lines {
    private static final int LIMIT = 16 << 20;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

    byte[] bytes = new byte[1 << 16];
    /** The current line, without the white space around it. */
    int from;

    int to;
    long number;
    /** Whether the line has its line feed. */
    boolean terminated;

    private final String name;
    private final InputStream in;
    private int next;
    private int filled;
    private boolean exhausted;

    Lines(String name, InputStream in) {
        this.name = name;
        this.in = in;
    }

    /** Moves to the next line that is not blank, if there is one. */
    boolean advance() throws IOException {
        do {
            number++;
            to = findEnd();
            from = next;
            terminated = to < filled;
            if (!terminated && from == to) return false;
            next = terminated ? to + 1 : to;
            int mark = Math.min(to, from + BYTE_ORDER_MARK.length);
            if (number == 1 && Arrays.equals(bytes, from, mark, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length))
                from = mark;
            while (from < to && isSpace(bytes[from])) from++;
            while (from < to && isSpace(bytes[to - 1])) to--;
        } while (from == to);
        return true;
    }

    /** Whether the line is really several objects, with only a carriage return between them. */
    boolean hasBareReturn() {
        return new String(bytes, from, to - from, StandardCharsets.ISO_8859_1).contains("}\r{");
    }

    MalformedTraceException malformed(String reason) {
        return new MalformedTraceException(name, number, reason);
    }

    private int findEnd() throws IOException {
        int length = 0;
        while (true) {
            int at = next + length;
            while (at < filled && bytes[at] != '\n') at++;
            length = at - next;
            if (length > LIMIT) throw malformed("the line is longer than the limit of " + (LIMIT >> 20) + " MiB");
            if (at < filled || exhausted) return at;
            fill();
        }
    }

    private void fill() throws IOException {
        if (next > 0) {
            System.arraycopy(bytes, next, bytes, 0, filled - next);
            filled -= next;
            next = 0;
        }
        if (filled == bytes.length) bytes = Arrays.copyOf(bytes, Math.min(2 * filled, LIMIT + 1));
        try {
            int count = in.read(bytes, filled, bytes.length - filled);
            if (count < 0) exhausted = true;
            else filled += count;
        } catch (EOFException e) {
            exhausted = true; // A compressed stream that was cut.
        } catch (IOException e) {
            throw malformed("cannot read further: " + e.getMessage());
        }
    }

    private static boolean isSpace(byte b) {
        return b == ' ' || b == '\t' || b == '\r';
    }
}
