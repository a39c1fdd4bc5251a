package io.github.ompsim.traces.internal.timeline;

/** What a thread, or an engine of a GPU, is doing. */
public enum Activity {
    SERIAL("serial code"),
    PARALLEL("parallel code"),
    LOOP("loop"),
    TASK("task"),
    EXCLUSIVE("critical or ordered"),
    FORK("fork and join"),
    /** Chunks, tasks, locks, barriers and callbacks. */
    OVERHEAD("overhead"),
    BARRIER("barrier"),
    TASK_WAIT("wait for tasks"),
    LOCK_WAIT("wait for a lock"),
    DEVICE_WAIT("wait for a GPU"),
    TO_DEVICE("copy in"),
    LAUNCH("launch"),
    KERNEL("kernel"),
    FROM_DEVICE("copy out"),
    IDLE("idle");

    public final String label;

    Activity(String label) {
        this.label = label;
    }

    boolean isBusy() {
        return compareTo(FORK) < 0;
    }

    boolean isOverhead() {
        return this == FORK || this == OVERHEAD;
    }
}
