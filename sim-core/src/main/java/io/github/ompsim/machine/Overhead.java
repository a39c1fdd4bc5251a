package io.github.ompsim.machine;

/** What the OpenMP runtime spends time on, on the host. In a machine file, each is a key of {@code overheads}. */
public enum Overhead {
    /** From a {@code parallel} construct to the start of its team. */
    FORK,
    /** From the last arrival at a barrier to the release. */
    BARRIER,
    /** A chunk from a shared counter. A team's requests are served one at a time. */
    DISPATCH,
    /** A chunk from the thread's own queue. */
    QUEUE,
    /** A chunk of a static schedule that the runtime hands out, as under {@code schedule(runtime)}. */
    STATIC,
    /** A chunk or task from another thread's queue. */
    STEAL,
    /** Creating an explicit task. */
    TASK,
    /** Acquiring a lock or entering a {@code critical} region. */
    LOCK
}
