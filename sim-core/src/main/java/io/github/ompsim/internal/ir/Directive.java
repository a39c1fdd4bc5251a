package io.github.ompsim.internal.ir;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** OpenMP's executable leaf directives. */
public enum Directive {
    PARALLEL,
    TEAMS,
    FOR,
    DISTRIBUTE,
    SIMD,
    LOOP,
    TASKLOOP,
    SECTIONS,
    SECTION,
    SINGLE,
    SCOPE,
    MASKED,
    MASTER,
    TASK,
    TASKGROUP,
    TASKWAIT,
    TASKYIELD,
    BARRIER,
    CRITICAL,
    ATOMIC,
    FLUSH,
    ORDERED,
    SCAN,
    DEPOBJ,
    CANCEL,
    CANCELLATION_POINT,
    ERROR,
    NOTHING,
    TARGET,
    TARGET_DATA,
    TARGET_ENTER_DATA,
    TARGET_EXIT_DATA,
    TARGET_UPDATE;

    private static final String MEMORY_ORDERS = " seq_cst acq_rel release acquire relaxed";
    private static final String TASKS = "if final priority untied mergeable default shared private firstprivate"
            + " in_reduction allocate threadset";

    /** Whether a canonical loop nest follows it. */
    public boolean hasLoop() {
        return compareTo(FOR) >= 0 && compareTo(TASKLOOP) <= 0;
    }

    /** Whether it is {@code target} or one of the constructs that move its data. */
    public boolean isDevice() {
        return compareTo(TARGET) >= 0;
    }

    /** The name of a construct with these leaves, as in {@code parallel for}. */
    public static String spell(List<Directive> leaves) {
        StringJoiner name = new StringJoiner(" ");
        for (Directive leaf : leaves) name.add(leaf.toString());
        return name.toString();
    }

    public boolean takes(ClauseKind clause) {
        return (" " + clauses() + " ").contains(" " + clause + " ");
    }

    /** The map types that a device construct takes. */
    public List<Keyword> mapTypes() {
        if (this == TARGET_ENTER_DATA) return List.of(Keyword.TO, Keyword.ALLOC);
        if (this == TARGET_EXIT_DATA) return List.of(Keyword.FROM, Keyword.RELEASE, Keyword.DELETE);
        return List.of(Keyword.TO, Keyword.FROM, Keyword.TOFROM, Keyword.ALLOC);
    }

    public Keyword defaultMapType() {
        return mapTypes().contains(Keyword.TOFROM) ? Keyword.TOFROM : mapTypes().get(0);
    }

    /** Hints that cannot change events or time are here too, and nothing reads them. */
    private String clauses() {
        return switch (this) {
            case PARALLEL ->
                "if num_threads proc_bind default shared private firstprivate reduction copyin allocate"
                        + " severity message";
            case TEAMS -> "if num_teams thread_limit default shared private firstprivate reduction allocate";
            case FOR ->
                "schedule collapse ordered order nowait private firstprivate lastprivate linear reduction allocate";
            case DISTRIBUTE -> "dist_schedule collapse order private firstprivate lastprivate allocate";
            case SIMD -> "if collapse order safelen simdlen aligned nontemporal private lastprivate linear reduction";
            case LOOP -> "bind collapse order private lastprivate reduction";
            case TASKLOOP -> TASKS + " grainsize num_tasks nogroup collapse lastprivate reduction";
            case SECTIONS -> "nowait private firstprivate lastprivate reduction allocate";
            case SINGLE -> "nowait private firstprivate copyprivate allocate";
            case SCOPE -> "nowait private firstprivate reduction allocate";
            case MASKED -> "filter";
            case TASK -> TASKS + " depend detach affinity";
            case TASKGROUP -> "task_reduction allocate";
            case TASKWAIT -> "depend nowait";
            case CRITICAL -> "name hint";
            case ATOMIC -> "read write update capture compare weak fail hint c_atomic" + MEMORY_ORDERS;
            case FLUSH -> "list" + MEMORY_ORDERS;
            case ORDERED -> "threads simd doacross";
            case SCAN -> "inclusive exclusive";
            case DEPOBJ -> "list depend update destroy";
            case CANCEL -> "if parallel sections for taskgroup";
            case CANCELLATION_POINT -> "parallel sections for taskgroup";
            case ERROR -> "at severity message";
            case TARGET ->
                "if device thread_limit nowait depend map default defaultmap private firstprivate in_reduction"
                        + " is_device_ptr has_device_addr allocate uses_allocators overwrites";
            case TARGET_DATA ->
                "if device map use_device_ptr use_device_addr depend nogroup default shared private firstprivate"
                        + " mergeable priority affinity allocate";
            case TARGET_ENTER_DATA, TARGET_EXIT_DATA -> "if device nowait depend map";
            case TARGET_UPDATE -> "if device nowait depend to from";
            case SECTION, MASTER, TASKYIELD, BARRIER, NOTHING -> "";
        };
    }

    /** As it is written after {@code #pragma omp}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
