package io.github.ompsim.nativetools;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.internal.NativeCode;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/**
 * One run of a {@link NativeTool}, in a process of its own. Set it up, attach {@link #tool()} to one simulation, and
 * close it. If the tool fails, the simulation throws a {@code ToolFailure} whose cause is a {@link NativeFailure}.
 */
public final class NativeRun implements Closeable {
    public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    private static final int MOST_PRINTED_BYTES = 1 << 20;

    private final RunSettings settings;
    private final NativeObserver observer;

    NativeRun(Executables executables, Map<String, String> environment) {
        settings = new RunSettings(executables, environment, DEFAULT_TIMEOUT);
        observer = new NativeObserver(settings);
    }

    /** The tool's working directory. The default is this process's. */
    public NativeRun directory(Path directory) {
        settings.directory = directory;
        return this;
    }

    /** Adds a variable to the tool's environment. */
    public NativeRun env(String name, String value) {
        settings.environment.put(name, value);
        return this;
    }

    /** Where the tool's output goes, from other threads. By default it is dropped. */
    public NativeRun output(OutputStream out, OutputStream err) {
        settings.out = out;
        settings.err = err;
        return this;
    }

    /** Whether the tool's clocks show simulated time. By default they are real. */
    public NativeRun simulatedClock(boolean simulated) {
        settings.simulatedClock = simulated;
        return this;
    }

    /** The real time for which one callback may run before it counts as hung. */
    public NativeRun timeout(Duration timeout) {
        settings.timeout = timeout;
        return this;
    }

    /** Whether to measure {@link #times()} and {@link #signals()}. Timers then expire in simulated time, whatever the clocks show. */
    public NativeRun timed(boolean timed) {
        settings.timed = timed;
        return this;
    }

    /** Whether the simulation waits for every callback. That is slower, but it then stops just where the tool fails. */
    public NativeRun lockstep(boolean lockstep) {
        settings.lockstep = lockstep;
        return this;
    }

    /** What to attach to the simulation. */
    public Tool tool() {
        return observer;
    }

    /**
     * A standard output for the program, which prints through the tool's process while there is one. What the two print then
     * comes in the order of the run.
     */
    public OutputStream programOut() {
        return relay(1, settings.out);
    }

    /** The same for standard error. */
    public OutputStream programErr() {
        return relay(2, settings.err);
    }

    private OutputStream relay(int descriptor, OutputStream direct) {
        class Relay extends OutputStream implements NativeCode.Relay {
            @Override
            public void write(int value) throws IOException {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int from, int count) throws IOException {
                for (int done = 0; done < count; done += MOST_PRINTED_BYTES) {
                    int end = from + Math.min(count, done + MOST_PRINTED_BYTES);
                    byte[] part = Arrays.copyOfRange(bytes, from + done, end);
                    if (!observer.print(descriptor, part)) direct.write(part);
                }
            }
        }
        return new Relay();
    }

    /** The signals that its timers have sent, and if the run was {@link #timed}, how long each took to handle. */
    public CallbackTime signals() {
        return observer.status().time(Protocol.CALLBACKS + Protocol.Stage.HANDLING.ordinal());
    }

    /** Whether it has set a timer. */
    public boolean hasSetTimer() {
        return observer.status().hasSetTimer();
    }

    /** Whether {@code ompt_start_tool} returned null, or {@code initialize} returned 0. */
    public boolean declined() {
        return observer.declined();
    }

    /** How many callbacks the tool got. It is known once the simulation has ended well, or this is closed. */
    public long callbacks() {
        return times().values().stream().mapToLong(CallbackTime::calls).sum();
    }

    /** Each kind of callback that the tool got, by number. Unless the run was {@link #timed}, it has no samples. */
    public Map<Callback<?>, CallbackTime> times() {
        return observer.times();
    }

    /** If the simulation broke off, lets the tool hear what was on its way. No process or temporary file remains. */
    @Override
    public void close() throws IOException {
        observer.close();
    }
}
