package io.github.ompsim.internal.ir;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The names of OpenMP's clauses on executable directives. */
public enum ClauseKind {
    NOWAIT(Group.FLAG),
    UNTIED(Group.FLAG),
    MERGEABLE(Group.FLAG),
    NOGROUP(Group.FLAG),
    THREADS(Group.FLAG),
    SIMD(Group.FLAG),
    READ(Group.FLAG),
    WRITE(Group.FLAG),
    CAPTURE(Group.FLAG),
    COMPARE(Group.FLAG),
    WEAK(Group.FLAG),
    SEQ_CST(Group.FLAG),
    ACQ_REL(Group.FLAG),
    RELEASE(Group.FLAG),
    ACQUIRE(Group.FLAG),
    RELAXED(Group.FLAG),
    PARALLEL(Group.FLAG),
    SECTIONS(Group.FLAG),
    FOR(Group.FLAG),
    TASKGROUP(Group.FLAG),
    IF(Group.EVALUATED),
    FINAL(Group.EVALUATED),
    PRIORITY(Group.EVALUATED),
    NUM_THREADS(Group.EVALUATED),
    NUM_TEAMS(Group.EVALUATED),
    THREAD_LIMIT(Group.EVALUATED),
    DEVICE(Group.EVALUATED),
    FILTER(Group.EVALUATED),
    GRAINSIZE(Group.EVALUATED),
    NUM_TASKS(Group.EVALUATED),
    SCHEDULE(Group.EVALUATED),
    DIST_SCHEDULE(Group.EVALUATED),
    SHARED(Group.SHARING),
    PRIVATE(Group.SHARING),
    FIRSTPRIVATE(Group.SHARING),
    LASTPRIVATE(Group.SHARING),
    LINEAR(Group.SHARING),
    REDUCTION(Group.SHARING),
    IN_REDUCTION(Group.SHARING),
    COPYIN(Group.REPEATABLE),
    COPYPRIVATE(Group.REPEATABLE),
    TASK_REDUCTION(Group.REPEATABLE),
    ALIGNED(Group.REPEATABLE),
    NONTEMPORAL(Group.REPEATABLE),
    ALLOCATE(Group.REPEATABLE),
    MAP(Group.REPEATABLE),
    TO(Group.REPEATABLE),
    FROM(Group.REPEATABLE),
    DEPEND(Group.REPEATABLE),
    DOACROSS(Group.REPEATABLE),
    AFFINITY(Group.REPEATABLE),
    IS_DEVICE_PTR(Group.REPEATABLE),
    HAS_DEVICE_ADDR(Group.REPEATABLE),
    USE_DEVICE_PTR(Group.REPEATABLE),
    USE_DEVICE_ADDR(Group.REPEATABLE),
    USES_ALLOCATORS(Group.REPEATABLE),
    COLLAPSE(Group.OTHER),
    ORDERED(Group.OTHER),
    SAFELEN(Group.OTHER),
    SIMDLEN(Group.OTHER),
    HINT(Group.OTHER),
    DEFAULT(Group.OTHER),
    DEFAULTMAP(Group.OTHER),
    PROC_BIND(Group.OTHER),
    BIND(Group.OTHER),
    THREADSET(Group.OTHER),
    ORDER(Group.OTHER),
    AT(Group.OTHER),
    SEVERITY(Group.OTHER),
    MESSAGE(Group.OTHER),
    FAIL(Group.OTHER),
    UPDATE(Group.OTHER),
    DESTROY(Group.OTHER),
    DETACH(Group.OTHER),
    INCLUSIVE(Group.OTHER),
    EXCLUSIVE(Group.OTHER),
    /** The argument of {@code critical}, which is written without a clause's name. */
    NAME(Group.ARGUMENT),
    /** The same for {@code flush} and {@code depobj}. */
    LIST(Group.ARGUMENT),
    /** Made by the front end: the {@code atomic} is one of C's own, of which the runtime and its tools know nothing. */
    C_ATOMIC(Group.ARGUMENT),
    /** Made by a pass: the sections, in bytes, that a kernel is certain to write. */
    OVERWRITES(Group.ARGUMENT);

    public enum Group {
        /** Never has an argument. */
        FLAG,
        /** Its expressions are evaluated once, when the construct is met. */
        EVALUATED,
        /** Gives its items a data-sharing attribute, and may be repeated. */
        SHARING,
        REPEATABLE,
        ARGUMENT,
        OTHER
    }

    private final Group group;
    private final String spelling = name().toLowerCase(Locale.ROOT);

    ClauseKind(Group group) {
        this.group = group;
    }

    public static @Nullable ClauseKind named(String name) {
        for (ClauseKind kind : values()) {
            if (kind.spelling.equals(name) && !kind.is(Group.ARGUMENT)) return kind;
        }
        return null;
    }

    public boolean is(Group wanted) {
        return group == wanted;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
