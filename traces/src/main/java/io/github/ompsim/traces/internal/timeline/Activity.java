package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.State;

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

    /** The wait of a thread in this state. One that is idle within a region waits for its end. */
    static Activity of(State state) {
        return switch (state) {
            case WAIT_TASKWAIT, WAIT_TASKGROUP -> TASK_WAIT;
            case WAIT_MUTEX, WAIT_LOCK, WAIT_CRITICAL, WAIT_ATOMIC, WAIT_ORDERED -> LOCK_WAIT;
            case WAIT_TARGET, WAIT_TARGET_MAP, WAIT_TARGET_UPDATE -> DEVICE_WAIT;
            default -> BARRIER;
        };
    }

    boolean isBusy() {
        return compareTo(FORK) < 0;
    }

    boolean isOverhead() {
        return this == FORK || this == OVERHEAD;
    }

    boolean isWait() {
        return !isBusy() && !isOverhead();
    }
}
