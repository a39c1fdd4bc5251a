package io.github.ompsim;

/** What a thread's time goes to. Each moment has one cause. More may be added. */
public enum Cause {
    /** The program's code, at the speed that it has with the machine to itself. */
    WORK,
    /** Waiting while one thread runs serial code or a {@code single} construct. */
    SERIAL,
    /** Waiting for threads that have more work, or for a team that leaves this thread out. */
    IMBALANCE,
    FORKS_AND_BARRIERS,
    /** Getting chunks. */
    DISPATCH,
    /** Creating and stealing tasks, and waiting for one to be ready. */
    TASKS,
    /** Locks, {@code critical}, {@code ordered}, atomics, polling, and combining reductions. */
    LOCKS,
    /** Sharing the bandwidth of memory and of the links between NUMA domains. */
    BANDWIDTH,
    /** Accesses that are scattered, far apart or dependent. */
    LATENCY,
    /** Cache lines that move between cores. */
    SHARING,
    /** Waiting for a GPU's kernels. */
    KERNELS,
    /** Waiting for them to start. */
    LAUNCHES,
    /** Waiting for transfers, allocations and migrating pages. */
    COPIES,
    /** Waiting for a core, where threads share one. */
    CORES,
    /** The stated cost of a tool's callbacks. */
    CALLBACKS
}
