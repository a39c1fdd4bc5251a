package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;

/** Keeps what a tool prints. It drops what passes a limit, since a tool that hangs may print for ever. */
final class Capture extends ByteArrayOutputStream {
    private static final int MAX_BYTES = 32 << 20;
    private static final int MAX_COLUMNS = 200;

    @Override
    public synchronized void write(int b) {
        if (count < MAX_BYTES) super.write(b);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        super.write(bytes, offset, Math.min(length, MAX_BYTES - count));
    }

    /** A character for each byte. */
    String text() {
        return toString(ISO_8859_1);
    }

    static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    /** The lines of some {@link #text()}, fit for a terminal. */
    static List<String> lines(String text) {
        return new String(bytes(text), UTF_8)
                .lines()
                .map(line -> line.length() > MAX_COLUMNS ? line.substring(0, MAX_COLUMNS) + "..." : line)
                .map(line -> line.replaceAll("\\e\\[[0-9;]*m", "").replaceAll("[\\p{Cc}&&[^\t]]", "?"))
                .toList();
    }
}
