package io.github.ompsim.internal.ir;

import java.util.Locale;

/** The fixed words in the arguments of clauses: modifiers, schedule kinds, map types and so on. */
public enum Keyword {
    STATIC,
    DYNAMIC,
    GUIDED,
    AUTO,
    RUNTIME,
    MONOTONIC,
    NONMONOTONIC,
    SIMD,
    STRICT,
    ANCESTOR,
    DEVICE_NUM,
    SHARED,
    NONE,
    PRIVATE,
    FIRSTPRIVATE,
    DEFAULT,
    PRIMARY,
    MASTER,
    CLOSE,
    SPREAD,
    TEAMS,
    PARALLEL,
    THREAD,
    CONCURRENT,
    REPRODUCIBLE,
    UNCONSTRAINED,
    COMPILATION,
    EXECUTION,
    FATAL,
    WARNING,
    SEQ_CST,
    ACQUIRE,
    RELAXED,
    IN,
    OUT,
    INOUT,
    MUTEXINOUTSET,
    INOUTSET,
    DEPOBJ,
    SOURCE,
    SINK,
    TO,
    FROM,
    TOFROM,
    ALLOC,
    RELEASE,
    DELETE,
    ALWAYS,
    PRESENT,
    SELF,
    SCALAR,
    AGGREGATE,
    POINTER,
    ALL,
    INSCAN,
    TASK,
    CONDITIONAL,
    OMP_TEAM,
    OMP_POOL,
    /** Cannot be written: marks the {@code lastprivate} that a {@code simd} or {@code loop} gives its counters. */
    PREDETERMINED;

    public static Keyword of(String spelling) {
        return valueOf(spelling.toUpperCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
