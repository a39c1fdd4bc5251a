package io.github.ompsim.recorder.internal;

import io.github.ompsim.ompt.Constant;

/**
 * What the recording tool logged: {@code struct event} in recorder.h.
 *
 * @param elapsed the nanoseconds that the thread spent since its last event
 */
record Event(int thread, Type type, int detail, long clock, long elapsed, long a, long b) {
    static final int BYTES = 40;

    enum Type {
        PARALLEL_BEGIN,
        PARALLEL_END,
        IMPLICIT_BEGIN,
        IMPLICIT_END,
        WORK_BEGIN,
        WORK_END,
        CLAUSE,
        PIECE,
        MASKED_BEGIN,
        MASKED_END,
        WAIT_BEGIN,
        WAIT_END,
        GROUP_BEGIN,
        GROUP_END,
        LAP,
        ACQUIRED,
        RELEASED,
        TASK_CREATE,
        DEPENDENCE,
        TASK_SWITCH,
        TARGET_BEGIN,
        TARGET_END,
        DATA_BEGIN,
        DATA_END,
        KERNEL,
        CANCEL,
        CORES,
        SYSTEM,
        EXIT
    }

    /** Whether the detail is one of these values of an OMPT enumeration. */
    boolean is(Constant... values) {
        for (Constant value : values) {
            if (value.number() == detail) return true;
        }
        return false;
    }

    boolean hasFlag(int flag) {
        return (detail & flag) != 0;
    }
}
