package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of the file in which the host notes what it is doing: {@code Status} in {@code protocol.h}. */
final class Status {
    private static final int TALLIES = 10 * Long.BYTES;
    private static final int TALLY_BYTES = 4 * Long.BYTES;
    private static final int FATAL_ERROR =
            TALLIES + TALLY_BYTES * (Protocol.CALLBACKS + Protocol.Stage.values().length);
    private static final int STACK = FATAL_ERROR + 1024;
    static final int BYTES = STACK + 8192;

    private final ByteBuffer bytes;

    Status(byte[] bytes) {
        this.bytes = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static Status read(Path file) {
        try {
            return new Status(Files.readAllBytes(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private long word(int index) {
        return bytes.getLong(index * Long.BYTES);
    }

    /** How often the tool has been entered. */
    long progress() {
        return word(0);
    }

    /** Whether the tool is in its {@link #stage()}, or has returned from it. */
    boolean running() {
        return word(1) != 0;
    }

    int stage() {
        return (int) word(2);
    }

    boolean isIn(Protocol.Stage stage) {
        return stage() == Protocol.CALLBACKS + stage.ordinal();
    }

    int thread() {
        return (int) word(3);
    }

    int site() {
        return (int) word(4);
    }

    boolean exitCalled() {
        return word(5) != 0;
    }

    long memory() {
        return word(6);
    }

    long code() {
        return word(7);
    }

    long runtime() {
        return word(8);
    }

    boolean hasSetTimer() {
        return word(9) != 0;
    }

    private record Tally(long calls, long samples, double meanNs, double variance) implements CallbackTime {}

    CallbackTime time(int number) {
        int at = TALLIES + number * TALLY_BYTES;
        long samples = bytes.getLong(at + 8);
        double variance = samples < 2 ? 0 : bytes.getDouble(at + 24) / (double) (samples - 1);
        return new Tally(bytes.getLong(at), samples, bytes.getDouble(at + 16), variance);
    }

    /** The host's message about an error of its own, or empty. */
    String fatalError() {
        return text(FATAL_ERROR, STACK);
    }

    /** The frames of a crash, a line each, or empty. */
    String stack() {
        return text(STACK, BYTES);
    }

    private String text(int from, int to) {
        return UTF_8.decode(bytes.slice(from, to - from)).toString().split("\0", 2)[0];
    }
}
