package io.github.ompsim.ompt.internal;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.State;

/**
 * An observer that is told of the times which no callback delimits. They are nanoseconds, and may lie in the future. A thread
 * that neither pays nor waits is busy. Threads are numbered as by {@link Introspection#thread}.
 */
public interface Timekeeper extends Observer {
    /** The runtime has made a hidden helper thread. */
    void hides(int thread);

    void pays(int thread, long start, long end);

    /** It ends the thread's earlier wait, and so one that ends as it starts wakes the thread. */
    void waits(int thread, State state, long start, long end);

    /** From a kernel's submission until its first team may start. */
    void launches(int device, long start, long end, CodePointer code);
}
