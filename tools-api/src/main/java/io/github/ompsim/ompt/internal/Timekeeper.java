package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;

/** An observer that is told of the times which no callback delimits. They are nanoseconds, and may lie in the future. */
public interface Timekeeper extends Observer {
    /**
     * A thread does not run the program's code, since it pays the runtime or a tool, or else waits.
     *
     * @param thread as {@link Introspection#thread} has it
     */
    void paused(int thread, boolean pays, long start, long end);

    /** From a kernel's submission until its first team may start. */
    void launching(int device, long start, long end, CodePointer code);
}
