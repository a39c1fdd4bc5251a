package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;

/**
 * A tool that is machine code in a process of its own. The simulation runs ahead of it, and the program may call into
 * it. Addresses are as tools see them.
 */
public interface NativeCode extends Observer {
    /** Marks an output stream of the program's that leads into the tool's process, and so knows of a replay. */
    interface Relay {}

    /** Comes before {@link #attached}. */
    void enter(World world);

    /** An event comes that is not registered. A tool that may have registered it meanwhile sets the callback now. */
    void passing(Callback<?> callback);

    /** Whether the tool had registered the callback that was called last, as far as is known. */
    boolean wasRegistered();

    /** One of its timers interrupts this thread, having expired so many more times unnoticed. */
    void expired(long timer, long overruns);

    /**
     * Whether the run, which has just failed, must start again, because it had passed events that the tool then registered.
     * The tool goes on from where it was, and notices nothing.
     */
    boolean needsReplay();

    /** The very last call, which also comes if the tool has declined or has finalised itself. */
    void unload();

    /** Whether it was built from one of the program's files, and has functions or variables that the program uses. */
    boolean isLinked();

    /** The address of such a function or variable, or 0. */
    long symbol(String name);

    /** Calls a function on this thread. The result is the bits of a {@code double} if it is {@code real}. */
    long call(long function, long[] integers, double[] reals, boolean real);

    /** Reads up to 8 bytes of its own memory. */
    long load(long address, int bytes);

    void store(long address, int bytes, long value);

    long address(CodePointer code);

    /** The frame pointer of the call at this depth of this thread's stack. */
    long frameAddress(int depth);
}
