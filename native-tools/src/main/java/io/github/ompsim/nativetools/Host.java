package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNullElse;

import io.github.ompsim.system.internal.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The process in which a tool runs, and the socket to it. Once the process has ended, sending and receiving throw. */
final class Host implements Closeable {
    /** The exit status after a sanitizer's report. The sanitizers' defaults could be mistaken for a tool's own. */
    static final int SANITIZER_STATUS = 217;

    private static final long WATCH_MILLIS = 50;

    /** Hosts share their watchdogs and copiers, since starting three threads is much of a small run. */
    private static final Executor THREADS = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "ompsim-tool");
        thread.setDaemon(true);
        return thread;
    });

    private final RunSettings settings;
    private final Scratch scratch = new Scratch();
    private final Path statusFile;
    private final ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final Process process;
    private final OutputCopier out;
    private final OutputCopier err;
    private final ByteBuffer reply = ByteBuffer.allocate(3 * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final CountDownLatch constructed = new CountDownLatch(1);
    private volatile @Nullable SocketChannel socket;
    private volatile boolean waiting;
    private volatile boolean hung;
    /** The error that made the watchdog kill the host. The tool is not blamed for that. */
    private volatile @Nullable Exception watchFailure;

    /** The library holds the program's code pointers. */
    Host(RunSettings settings, byte[] program) throws IOException {
        this.settings = settings;
        try {
            statusFile = scratch.write("status", new byte[Status.BYTES]);
            scratch.write("program.so", program);
            scratch.guarded(() ->
                    server.bind(UnixDomainSocketAddress.of(scratch.directory().resolve("socket"))));
            process = start();
            process.getOutputStream().close();
        } catch (IOException | RuntimeException e) {
            server.close();
            scratch.close();
            throw e;
        }
        out = new OutputCopier(process.getInputStream(), settings.out, THREADS);
        err = new OutputCopier(process.getErrorStream(), settings.err, THREADS);
        constructed.countDown();
    }

    /** The kernel kills the host when the thread that started it ends, so the watchdog thread starts it. */
    private Process start() throws IOException {
        CompletableFuture<Process> started = new CompletableFuture<>();
        THREADS.execute(() -> {
            try {
                started.complete(scratch.start(command()));
            } catch (IOException | RuntimeException e) {
                started.completeExceptionally(e);
                return;
            }
            watch(started.join());
        });
        try {
            return started.join();
        } catch (CompletionException e) {
            throw new IOException(requireNonNullElse(e.getCause(), e).getMessage(), e);
        }
    }

    private ProcessBuilder command() {
        Executables tool = settings.executables;
        List<String> words = List.of(
                tool.host().toString(),
                scratch.directory().toString(),
                tool.library().toString(),
                tool.runtime().toString());
        ProcessBuilder builder = Scratch.command(words, settings.environment);
        builder.directory(settings.directory.toAbsolutePath().toFile());
        Map<String, String> environment = builder.environment();
        // A runtime that the tool links must not start it a second time.
        environment.put("OMP_TOOL", "disabled");
        String status = "exitcode=" + SANITIZER_STATUS;
        if (tool.sanitizer() == Sanitizer.ADDRESS) options(environment, "ASAN_OPTIONS", status + ":detect_leaks=0");
        if (tool.sanitizer() == Sanitizer.THREAD) {
            options(
                    environment,
                    "TSAN_OPTIONS",
                    status + ":halt_on_error=1:atexit_sleep_ms=0:report_thread_leaks=0"
                            + (tool.instrumented() ? "" : ":ignore_noninstrumented_modules=1"));
        }
        return builder;
    }

    /** The user's options come last, and so win. */
    private static void options(Map<String, String> environment, String name, String ours) {
        environment.merge(name, ours, (theirs, unused) -> ours + ":" + theirs);
    }

    /**
     * Kills a host that makes no progress, or whose output cannot be written. It then closes the socket, since a child
     * process of the tool may still hold the other end open.
     */
    private void watch(Process process) {
        try {
            constructed.await();
            long progress = -1;
            long stalledMillis = 0;
            while (!process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                Status status = status();
                boolean stalled = status.progress() == progress
                        && (status.running() || (waiting && progress > 0))
                        && !out.isWriting()
                        && !err.isWriting();
                progress = status.progress();
                stalledMillis = stalled ? stalledMillis + WATCH_MILLIS : 0;
                if (stalledMillis >= settings.timeout.toMillis()) {
                    hung = true;
                    Scratch.kill(process);
                }
                if (out.hasFailed() || err.hasFailed()) Scratch.kill(process);
            }
            disconnect();
        } catch (InterruptedException | IOException | RuntimeException e) {
            watchFailure = e;
            Scratch.kill(process);
        }
    }

    private void disconnect() throws IOException {
        server.close();
        SocketChannel open = socket;
        if (open != null) open.close();
    }

    private SocketChannel socket() throws IOException {
        SocketChannel open = socket;
        if (open == null) {
            open = server.accept();
            socket = open;
        }
        return open;
    }

    void send(ByteBuffer records) throws IOException {
        waiting = true;
        while (records.hasRemaining()) socket().write(records);
        waiting = false;
    }

    Protocol.Reply receive() throws IOException {
        receive(reply.clear());
        return new Protocol.Reply(
                Protocol.ReplyKind.values()[(int) reply.getLong(0)], reply.getLong(8), reply.getLong(16));
    }

    /** Fills the buffer. */
    void receive(ByteBuffer bytes) throws IOException {
        waiting = true;
        while (bytes.hasRemaining()) {
            if (socket().read(bytes) < 0) throw new IOException("the host has ended");
        }
        waiting = false;
    }

    Status status() {
        scratch.blockIfShuttingDown();
        return Status.read(statusFile);
    }

    /** Waits for the process to end, and for its output. */
    HostExit await() throws IOException {
        waiting = true;
        try {
            int exitStatus = process.waitFor();
            scratch.blockIfShuttingDown(exitStatus);
            out.finish();
            err.finish();
            Exception unwatched = watchFailure;
            if (unwatched != null) throw new IOException("cannot watch its process: " + unwatched, unwatched);
            return new HostExit(exitStatus, hung, status(), err.tail());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the tool");
        }
    }

    @Override
    public void close() throws IOException {
        try (scratch) {
            disconnect();
        }
    }
}
