package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.internal.UsersCode;
import io.github.ompsim.nativetools.internal.FailureMessages;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import io.github.ompsim.traces.Probe;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.lang.reflect.InvocationTargetException;
import java.net.URLClassLoader;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The program that runs a Java tool on the cases that come on standard input, until that ends or the tool ends it. */
final class JavaWorker {
    record Request(Setup setup, Duration timeout) implements Serializable {}

    /**
     * @param last whether this JVM now ends
     * @param inFinish whether the tool has stopped in its {@code finish}
     */
    record Reply(Outcome outcome, boolean last, boolean inFinish) implements Serializable {}

    private final JavaTool tool;
    private final ObjectOutputStream replies;
    private final Request request;
    private final boolean cold;
    private final Capture out = new Capture();
    private final Capture err = new Capture();
    private final AtomicLong events = new AtomicLong();
    private final Reception reception = new Reception();
    private final AtomicBoolean replied = new AtomicBoolean();
    private final FutureTask<Outcome> task = new FutureTask<>(this::simulate);

    /** The simulation runs on this very thread, so its stack shows where a tool has stopped. */
    private final Thread thread = DeepStack.thread(task);

    private volatile @Nullable Event latest;
    private volatile boolean inFinish;

    private JavaWorker(JavaTool tool, ObjectOutputStream replies, Request request, boolean cold) {
        this.tool = tool;
        this.replies = replies;
        this.request = request;
        this.cold = cold;
    }

    public static void main(String[] args) {
        try {
            var replies = new ObjectOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
            replies.flush();
            var requests = new ObjectInputStream(System.in);
            System.setIn(InputStream.nullInputStream());
            JavaTool tool = (JavaTool) requests.readObject();
            for (boolean cold = true; ; cold = false) {
                Request request = (Request) requests.readObject();
                new JavaWorker(tool, replies, request, cold).serve(request.timeout());
            }
        } catch (IOException | ClassNotFoundException | InterruptedException | ExecutionException ended) {
            Runtime.getRuntime().halt(1);
        }
    }

    private void serve(Duration timeout) throws InterruptedException, ExecutionException {
        System.setOut(new PrintStream(out, true, UTF_8));
        System.setErr(new PrintStream(err, true, UTF_8));
        Thread onExit = new Thread(() -> reply(stopped(Outcome.Kind.EXIT, ""), true));
        Runtime.getRuntime().addShutdownHook(onExit);
        thread.start();
        Outcome outcome = await(timeout);
        boolean hung = outcome.kind() == Outcome.Kind.HANG;
        Runtime.getRuntime().removeShutdownHook(onExit);
        reply(outcome, hung);
        if (hung) Runtime.getRuntime().halt(1);
    }

    private Outcome await(Duration timeout) throws InterruptedException, ExecutionException {
        long seen = 0;
        for (long since = System.nanoTime(); System.nanoTime() - since < timeout.toNanos(); ) {
            try {
                return task.get(timeout.toNanos() / 10, TimeUnit.NANOSECONDS);
            } catch (TimeoutException stillRunning) {
                boolean inTool = !JavaTool.ownFrames(thread.getStackTrace()).isEmpty();
                if (!inTool || seen != events.get()) since = System.nanoTime();
                seen = events.get();
            }
        }
        return stopped(Outcome.Kind.HANG, ": " + FailureMessages.hung(timeout));
    }

    private Outcome simulate() {
        try (URLClassLoader loader = tool.newLoader()) {
            // The time to load the simulator must not count against the tool.
            if (cold)
                request.setup().simulation().observer(new Probe(event -> {})).run();
            return simulate(request.setup().simulation(), loader);
        } catch (ToolFailure e) {
            return thrown(String.valueOf(e.getMessage()), Objects.requireNonNullElse(e.getCause(), e));
        } catch (OutOfMemoryError e) {
            // A case needs little memory, so the tool has filled the heap.
            return thrown("the tool " + tool.name() + " failed: " + e, e);
        } catch (Exception | Error e) {
            Throwable fault = e instanceof InternalFailure ? Objects.requireNonNullElse(e.getCause(), e) : e;
            String origin = origin(List.of(fault.getStackTrace()));
            return ended(Outcome.Kind.INTERNAL, fault + origin, Signature.NONE);
        }
    }

    private Outcome simulate(Simulation simulation, ClassLoader loader) {
        try {
            var constructor = Class.forName(tool.className(), false, loader).getDeclaredConstructor();
            constructor.setAccessible(true);
            simulation.tool(reception.around((Tool) constructor.newInstance()));
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            return notCreated(Objects.requireNonNullElse(e.getCause(), e));
        } catch (ReflectiveOperationException | LinkageError e) {
            return ended(Outcome.Kind.UNUSABLE, "cannot load the tool " + tool.name() + ": " + e, Signature.NONE);
        } catch (Error fromStaticInitializer) {
            return notCreated(fromStaticInitializer);
        }
        simulation.observer(new Probe(event -> {
            latest = event.copy();
            events.incrementAndGet();
            reception.event(event.callback());
        }));
        String warnings = simulation.run().warnings().toString();
        if (warnings.contains("declined to start")) return ended(Outcome.Kind.DECLINED, "", Signature.NONE);
        boolean called = !warnings.contains("never got a callback");
        return ended(called ? Outcome.Kind.PASSED : Outcome.Kind.NEVER_CALLED, "", Signature.NONE);
    }

    private Outcome ended(Outcome.Kind kind, String message, Signature signature) {
        return new Outcome(kind, message, signature, reception.counts(), events.get(), out.text(), err.text());
    }

    private Outcome notCreated(Throwable cause) {
        return thrown("creating the tool " + tool.name() + " threw " + UsersCode.describe(cause), cause);
    }

    private Outcome thrown(String message, Throwable cause) {
        List<StackTraceElement> frames = JavaTool.ownFrames(cause.getStackTrace());
        // Running out of stack or memory strikes wherever the tool happens to be.
        List<StackTraceElement> telling = cause instanceof VirtualMachineError ? List.of() : frames;
        return ended(
                Outcome.Kind.THROW,
                message + origin(frames),
                Signature.ofJava(cause.getClass().getSimpleName(), telling));
    }

    /** The tool has not returned, so its stack says where it is. */
    private Outcome stopped(Outcome.Kind kind, String how) {
        StackTraceElement[] stack = thread.getStackTrace();
        List<StackTraceElement> frames = JavaTool.ownFrames(stack);
        String entered = frames.isEmpty() ? "" : frames.get(frames.size() - 1).getMethodName();
        Event event = latest;
        String where = event == null
                        || List.of("finish", "initialize", "start", "<init>", "<clinit>")
                                .contains(entered)
                ? entered
                : event.callback().name();
        String place = event == null || where.equals(entered)
                ? ""
                : " on thread " + event.thread()
                        + (event.has(Field.LINE) ? " at " + CaseFiles.PROGRAM + ":" + event.number(Field.LINE) : "");
        String message = "the tool " + tool.name() + " failed" + (where.isEmpty() ? "" : " in " + where) + place
                + origin(frames);
        inFinish = where.equals("finish");
        // A thread that is in a loop, or that another's exit has overtaken, is somewhere else in each run.
        boolean stays = kind == Outcome.Kind.HANG
                ? thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.BLOCKED
                : Stream.of(stack).anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"));
        String what = kind == Outcome.Kind.HANG ? "hang" : "exit";
        return ended(kind, message + how, stays ? Signature.ofJava(what, frames) : Signature.of(what, where));
    }

    private static String origin(List<StackTraceElement> frames) {
        return frames.isEmpty()
                ? ""
                : " (" + frames.get(0).getFileName() + ":" + frames.get(0).getLineNumber() + ")";
    }

    private void reply(Outcome outcome, boolean last) {
        if (replied.getAndSet(true)) return;
        try {
            replies.reset();
            replies.writeObject(new Reply(outcome, last, inFinish));
            replies.flush();
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }
}
