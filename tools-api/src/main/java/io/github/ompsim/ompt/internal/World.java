package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@link NativeCode} would find around it in a real process: the program's memory, stacks and clocks. */
public interface World {
    /** Some of the program's memory, by the address that tools see. */
    record Extent(long address, long bytes) {}

    /**
     * Where a task's frames are on a thread's stack, by depth.
     *
     * @param exit the runtime's frame that called its code
     * @param innermost the last of its own frames, or {@code exit} if it has none
     */
    record Span(int thread, int exit, int innermost) {}

    enum Clock {
        ELAPSED,
        THREAD,
        PROCESS
    }

    /**
     * Times are in nanoseconds, and a first expiry of 0 disarms the timer.
     *
     * @param owner the thread whose clock it follows, if that is {@link Clock#THREAD}
     * @param target the thread that it interrupts, or -1 for the one that a kernel would choose
     */
    record Timer(long id, Clock clock, int owner, int target, long first, long interval) {}

    /** The object that holds the address, and those that its pointers lead to. */
    List<Extent> reachable(long address);

    /** The bytes from the address to the end of its object, or 0 if the object holds no computed value. */
    long computed(long address);

    /** Null if they are all zeros because nothing was stored there. They must lie in one object. */
    byte @Nullable [] read(long address, int bytes);

    /** Stores the bytes that differ from those in {@code before}. */
    void write(long address, byte[] before, byte[] after);

    /** The places that stacks can have, besides {@link Introspection#codePointers}. */
    List<CodePointer> callSites();

    /** The innermost frame of this thread. */
    StackFrame stack();

    /** Whether this thread is running the program's code, and not the runtime's. */
    boolean isInProgram();

    /** Null unless the task is this thread's or an ancestor of it, and has started. */
    @Nullable
    Span span(Data task);

    /** Whether a callback takes simulated time. */
    boolean isCharged(Callback<?> callback);

    /** Whether the run can start again unnoticed, because nothing else listens to it. */
    boolean canReplay();

    /** Begins to note in which functions time passes, which {@link NativeCode#expired} needs. */
    void expectTimers();

    void set(Timer timer);

    /** The processor time of the process, in nanoseconds. */
    long processTime();

    /** That of each thread, by its number. */
    long[] threadTimes();

    /** How many consecutive processors make a NUMA node. */
    int nodeSize();
}
