package io.github.ompsim.internal.ir.op;

import java.util.Locale;

/**
 * The routines that the runtime answers. Each is {@code omp_} and its name in lower case, and takes the operands of
 * its C prototype, unless its comment says otherwise. A lock is known by its address alone.
 */
public enum Routine {
    GET_THREAD_NUM,
    /** Not in C: the number of the thread among all those of its device. */
    NATIVE_THREAD,
    /** Not in C: the processor that the thread is on. */
    PROCESSOR,
    GET_NUM_THREADS,
    GET_MAX_THREADS,
    GET_NUM_PROCS,
    IN_PARALLEL,
    GET_DYNAMIC,
    GET_NESTED,
    GET_CANCELLATION,
    GET_THREAD_LIMIT,
    GET_MAX_ACTIVE_LEVELS,
    GET_SUPPORTED_ACTIVE_LEVELS,
    GET_LEVEL,
    GET_ACTIVE_LEVEL,
    GET_ANCESTOR_THREAD_NUM,
    GET_TEAM_SIZE,
    /** Operand: 0 for the kind, 1 for the chunk size. */
    GET_SCHEDULE,
    IN_FINAL,
    IN_EXPLICIT_TASK,
    GET_MAX_TASK_PRIORITY,
    GET_PROC_BIND,
    GET_NUM_PLACES,
    GET_PLACE_NUM,
    GET_PLACE_NUM_PROCS,
    /** Operands: the place, and which of its processors to answer. */
    GET_PLACE_PROC_IDS,
    GET_PARTITION_NUM_PLACES,
    /** Operand: which of the partition's places to answer. */
    GET_PARTITION_PLACE_NUMS,
    GET_NUM_TEAMS,
    GET_TEAM_NUM,
    GET_MAX_TEAMS,
    GET_TEAMS_THREAD_LIMIT,
    GET_NUM_DEVICES,
    GET_DEFAULT_DEVICE,
    GET_DEVICE_NUM,
    GET_INITIAL_DEVICE,
    IS_INITIAL_DEVICE,
    TARGET_IS_PRESENT,
    /** Also translates the items of {@code use_device_ptr} and {@code use_device_addr}. */
    GET_MAPPED_PTR,
    /** Not in C: whether a device number means the host. */
    IS_HOST,
    /** Not in C: how many iterations a time step stands for. Operands: the loop, and how many equal ones are left. */
    TIME_STEP,
    /** Not in C: the program has just read a clock. Operands: the part that it times, and 1 at its start or 0 at its end. */
    TIMER,

    SET_NUM_THREADS,
    SET_DYNAMIC,
    SET_NESTED,
    SET_MAX_ACTIVE_LEVELS,
    SET_SCHEDULE,
    SET_NUM_TEAMS,
    SET_TEAMS_THREAD_LIMIT,
    SET_DEFAULT_DEVICE,
    /** Operands: the lock and the hint, as for {@code omp_init_lock_with_hint}. */
    INIT_LOCK,
    INIT_NEST_LOCK,
    DESTROY_LOCK,
    DESTROY_NEST_LOCK,
    SET_LOCK,
    SET_NEST_LOCK,
    UNSET_LOCK,
    UNSET_NEST_LOCK,
    TEST_LOCK,
    TEST_NEST_LOCK,
    /** Not in C: answers a new handle for a {@code detach} clause. */
    NEW_EVENT,
    /** Not in C: gives the task's next construct a dependence. Operands: an address, and an {@link Op.DependKind}'s ordinal. */
    ADD_DEPENDENCE,
    FULFILL_EVENT,
    CONTROL_TOOL,
    /** Not in C: a pause with {@code omp_pause_stop_tool}. */
    STOP_TOOL,
    /** Allocates memory, as {@code malloc} does. */
    TARGET_ALLOC,
    TARGET_FREE,
    /** Copies from its second operand to its first, as {@code memcpy} does. A last operand says whether it is asynchronous. */
    TARGET_MEMCPY,
    /** The same, for a box of elements. */
    TARGET_MEMCPY_RECT,
    /**
     * The same, from a block that it then frees, and which has one byte unless it is sent to a device. Operands: the two
     * addresses, the bytes and the device.
     */
    TARGET_MEMSET,
    /** Makes its second operand the device's name for its first. */
    TARGET_ASSOCIATE_PTR,
    TARGET_DISASSOCIATE_PTR;

    /** Whether it only reads the runtime's state, and so is an {@link Op.Query}. */
    public boolean isQuery() {
        return compareTo(SET_NUM_THREADS) < 0;
    }

    public boolean copies() {
        return this == TARGET_MEMCPY || this == TARGET_MEMCPY_RECT || this == TARGET_MEMSET;
    }

    /** Whether LLVM initialises itself fully to answer this query. */
    public boolean startsRuntime() {
        return this == GET_MAX_THREADS || this == GET_NUM_PROCS;
    }

    @Override
    public String toString() {
        return "omp_" + name().toLowerCase(Locale.ROOT);
    }
}
