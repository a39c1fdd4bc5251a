package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Copies a process's output to a stream, and keeps its last part for error messages. */
final class OutputCopier {
    private static final int TAIL_CHARS = 1 << 14;
    /** How long a process that the tool left behind may keep the pipe open. */
    private static final long LINGER_MILLIS = 2000;

    private final CountDownLatch done = new CountDownLatch(1);
    private final StringBuilder tail = new StringBuilder();
    private volatile boolean writing;
    private volatile @Nullable IOException failure;

    OutputCopier(InputStream from, OutputStream to, Executor threads) {
        threads.execute(() -> copy(from, to));
    }

    private void copy(InputStream from, OutputStream to) {
        byte[] bytes = new byte[1 << 13];
        try (from) {
            for (int count = from.read(bytes); count >= 0; count = from.read(bytes)) {
                remember(new String(bytes, 0, count, UTF_8));
                if (failure == null) write(to, bytes, count);
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            done.countDown();
        }
    }

    /** After a failed write the rest is dropped, so that the tool is not blamed for a broken pipe. */
    private void write(OutputStream to, byte[] bytes, int count) {
        writing = true;
        try {
            to.write(bytes, 0, count);
            to.flush();
        } catch (IOException e) {
            failure = e;
        }
        writing = false;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Whether a write is in progress. If so, a stalled tool may only be waiting for a slow reader. */
    boolean isWriting() {
        return writing;
    }

    private synchronized void remember(String text) {
        if (tail.length() > 2 * TAIL_CHARS) tail.delete(0, TAIL_CHARS);
        tail.append(text);
    }

    synchronized String tail() {
        return tail.toString();
    }

    /** Waits for the last of the output, once the process has ended. */
    void finish() throws IOException, InterruptedException {
        boolean ended;
        do ended = done.await(LINGER_MILLIS, TimeUnit.MILLISECONDS);
        while (!ended && writing);
        IOException failed = failure;
        if (failed != null) throw failed;
    }
}
