package io.github.ompsim.testkit;

import java.util.Locale;

/** Something that a generated case may contain. A combined construct has the features of its parts. */
public enum Feature {
    PARALLEL,
    NESTED_PARALLEL,
    NUM_THREADS,
    /** An {@code if} clause, which is mostly false. */
    IF,
    /** {@code proc_bind}, {@code OMP_PROC_BIND} or {@code OMP_PLACES}. */
    BINDING,
    THREAD_LIMIT,
    DYNAMIC_THREADS,
    /** An {@code omp_set_*} routine that changes a control variable. */
    SETTER,
    TEAMS,
    DISTRIBUTE,

    FOR,
    /** The {@code loop} construct. */
    LOOP,
    SIMD,
    EMPTY_LOOP,
    COLLAPSE,
    SCHEDULE_STATIC,
    SCHEDULE_DYNAMIC,
    SCHEDULE_GUIDED,
    SCHEDULE_AUTO,
    SCHEDULE_RUNTIME,
    ORDERED,
    DOACROSS,
    SECTIONS,
    SINGLE,
    SCOPE,
    MASKED,
    NOWAIT,
    REDUCTION,
    /** A clause whose copies need a barrier: {@code copyin}, {@code copyprivate}, or first and last private. */
    COPY,

    BARRIER,
    CRITICAL,
    ATOMIC,
    FLUSH,
    LOCK,
    NEST_LOCK,
    TEST_LOCK,
    HINT,

    TASK,
    UNTIED,
    FINAL,
    MERGEABLE,
    PRIORITY,
    DEPEND,
    DETACH,
    TASKWAIT,
    TASKGROUP,
    TASKYIELD,
    TASKLOOP,

    CANCEL_PARALLEL,
    CANCEL_FOR,
    CANCEL_SECTIONS,
    CANCEL_TASKGROUP,
    ERROR,
    CONTROL_TOOL,

    TARGET,
    TARGET_DATA,
    TARGET_ENTER_EXIT,
    TARGET_UPDATE,
    /** An {@code omp_target_*} routine. */
    TARGET_MEMORY,
    /** {@code omp_target_memset} of OpenMP 6.0, or its asynchronous form. */
    TARGET_MEMSET,
    /** {@code omp_target_memcpy_rect}, or its asynchronous form. */
    TARGET_MEMCPY_RECT,
    /** A choice of device, by clause, routine or variable. */
    DEVICE,
    /** No device to offload to. */
    HOST_FALLBACK,

    /** Locks, mappings, allocations or events that overlap each other, or a region, without nesting. */
    OVERLAP,
    /** Code that only some threads of a team run, chosen by thread number. */
    THREAD_BRANCH,
    RANDOM_WORK,
    /** A loop that waits for the clock. */
    POLL,
    /** A conforming shape on which LLVM 22 itself may hang or abort. At most one case in four has one. */
    LLVM_FAULT;

    /** The name in lower case, with hyphens. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
