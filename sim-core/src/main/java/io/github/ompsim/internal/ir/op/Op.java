package io.github.ompsim.internal.ir.op;

import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a program asks of the OpenMP runtime: the fixed part of a request, whose operands are evaluated at run time.
 * Every op but a {@link Query} is a scheduling point. Each is made once for its place and compared by identity.
 */
public sealed interface Op {
    /** The operand for a clause that was left out. An absent {@code if} is 1, and an absent {@code final} 0. */
    long ABSENT = Long.MIN_VALUE;

    /** Where the op is in the source. The ops of one construct share it. */
    CodePointer code();

    /**
     * Runs the region on a new team. Operands: {@code if}, {@code num_threads}.
     *
     * @param strict what to report if the team cannot have exactly that size
     */
    record Parallel(
            CodePointer code,
            @Nullable String procBind,
            @Nullable Diagnostic strict) implements Op {}

    /**
     * Runs the region on a new league. Operands: {@code num_teams} (its upper bound), {@code thread_limit}.
     *
     * @param onlyLoop whether the region is one {@code distribute} construct and nothing else
     */
    record Teams(CodePointer code, boolean onlyLoop) implements Op {}

    /** Constructs that share out numbered iterations. A section is an iteration, and {@code single} has one. */
    enum Work {
        FOR,
        DISTRIBUTE,
        SECTIONS,
        SINGLE,
        /** Every thread runs its one iteration. */
        SCOPE
    }

    /**
     * Operands: the first iteration's number (0, but for the inner loop of {@code distribute parallel for}), how many
     * there are, the chunk size, the loop variable's first value and its step (0 and 1 for a collapsed nest).
     *
     * @param schedule the words of {@code schedule} or {@code dist_schedule}, the kind last; empty without the clause
     * @param sections where each section is
     * @param next what the construct's {@code Chunks} statement requests
     */
    record WorkBegin(
            CodePointer code,
            Work work,
            List<String> schedule,
            boolean ordered,
            boolean doacross,
            boolean composite,
            GccEntry gcc,
            List<CodePointer> sections,
            Next next)
            implements Op {}

    /** Which of its runtime's entry points gcc calls for a worksharing construct. */
    enum GccEntry {
        PLAIN,
        /** The call that forks the team. */
        WITH_TEAM,
        /** One for a loop variable that may not fit a {@code long}. */
        UNSIGNED,
        /** The one for {@code copyprivate}. */
        COPYING
    }

    /** Grants the next chunk of the innermost worksharing construct, or a {@code taskloop} task its only chunk. */
    record Next(CodePointer code) implements Op {}

    /** Follows the chunks, also when the construct was cancelled. */
    record WorkEnd(CodePointer code) implements Op {}

    /**
     * Follows the code that has combined this thread's reduction variables, after any {@link WorkEnd}. A loop with no
     * iterations has none. Operands, if copies have a cost: the elements and the bytes of all the items.
     *
     * @param nowait whether no barrier of the construct's own follows, as for {@code parallel} and {@code parallel for}
     * @param league whether it is among the teams of a league
     * @param declared how many of the items have a combiner that the program declares
     * @param oneAtomic whether there is one item, which one atomic instruction can combine
     */
    record Reduce(CodePointer code, boolean nowait, boolean league, int declared, boolean oneAtomic) implements Op {}

    /**
     * Only tells tools that a task or a {@code simd} loop has combined its reduction variables.
     *
     * @param simd whether it is there only for a listener, and so must not end the stretch
     */
    record Combined(CodePointer code, boolean simd) implements Op {}

    enum BarrierKind {
        EXPLICIT,
        /** Ends a worksharing construct. The last one of a combined construct is left to the region's own. */
        WORKSHARE,
        /** The same at the very end of a region, where gcc leaves it out. */
        LAST_WORKSHARE,
        /** Orders copies for which gcc has no barrier: a scalar's {@code copyin}, and {@code lastprivate} with {@code nowait}. */
        CLANG_COPY,
        /** One that only gcc has: after {@code parallel loop}, a third for {@code copyprivate}, and one for the copies of a loop with no iterations. */
        GCC_ONLY,
        /** Orders copies: {@code copyin}, or a variable both {@code firstprivate} and {@code lastprivate}. */
        COPY,
        /** Comes before the copies of {@code copyprivate}. */
        COPYPRIVATE,
        /** Follows them, and stands for the {@code single}'s own. */
        COPYPRIVATE_END,
        /** Lets a team agree on storage that a compiler would have set up before. No tool hears of it. */
        SILENT
    }

    /** Answers 1 if it is a cancellation point of a region that has been cancelled. */
    record Barrier(CodePointer code, BarrierKind kind, boolean cancellable) implements Op {}

    /**
     * Passes a value among the team, for {@code copyprivate}. With an operand it stores that; without, it answers the
     * value stored.
     */
    record Broadcast(CodePointer code) implements Op {}

    /** Operand: {@code filter}. Answers 1 to the thread that runs the body, which then requests {@link MaskedEnd}. */
    record MaskedBegin(CodePointer code) implements Op {}

    record MaskedEnd(CodePointer code) implements Op {}

    enum Exclusion {
        CRITICAL,
        ATOMIC,
        ORDERED
    }

    /**
     * What an atomic construct updates.
     *
     * @param bytes of the array from which an element is picked: 0 if it is always the same, and {@link Long#MAX_VALUE}
     *     if threads seldom meet
     * @param swaps whether it takes a load and a compare-and-swap, as a floating-point update does
     */
    record AtomicTarget(String variable, long bytes, boolean swaps) {}

    /** Operand: the hint, or for {@code ORDERED} the iteration's number. A {@code CRITICAL} may have a name, and an {@code ATOMIC} has one if it is C's own. */
    record Acquire(
            CodePointer code,
            Exclusion kind,
            String name,
            @Nullable AtomicTarget target) implements Op {}

    /** Comes after the body. {@code flushes} is for an atomic that clang follows with a flush. */
    record Release(CodePointer code, Exclusion kind, String name, boolean flushes) implements Op {}

    /**
     * Operands: for each loop of the nest the iteration's number in that loop, from 0. A sink outside the nest is not
     * requested.
     */
    record Doacross(CodePointer code, boolean source) implements Op {}

    record Flush(CodePointer code) implements Op {}

    /**
     * Runs the region as a task. Operands: {@code if}, {@code final}, {@code priority}, the event of {@code detach}
     * (from {@link Routine#NEW_EVENT}), then an address for each dependence.
     */
    record Task(CodePointer code, boolean untied, boolean mergeable, List<DependKind> dependences) implements Op {}

    /**
     * Runs the region as one task for each chunk; the region asks for its chunk with {@link Next}. Unless it has
     * {@code nogroup}, the code puts it in a taskgroup. Operands: {@code if}, {@code final}, {@code priority}, the
     * number of iterations, {@code grainsize}, {@code num_tasks}, the loop variable's first value and its step.
     */
    record Taskloop(CodePointer code, boolean untied, boolean mergeable, boolean strict) implements Op {}

    /** Operands: an address for each dependence. */
    record Taskwait(CodePointer code, boolean nowait, List<DependKind> dependences) implements Op {}

    record Taskgroup(CodePointer code, boolean begin) implements Op {}

    record Taskyield(CodePointer code) implements Op {}

    /** Where clang cuts an untied task into parts: at its start, and after each task scheduling point in its text. */
    record Restart(CodePointer code) implements Op {}

    /** The address of a dependence on all memory is 0. */
    enum DependKind {
        IN,
        OUT,
        INOUT,
        MUTEXINOUTSET,
        INOUTSET,
        OUT_ALL_MEMORY,
        INOUT_ALL_MEMORY
    }

    enum Cancellable {
        PARALLEL,
        SECTIONS,
        FOR,
        TASKGROUP
    }

    /**
     * {@code cancel} or {@code cancellation point}. Operand: whether to activate. Answers 1 if the code must go to the
     * end of the construct, or for a taskgroup to the end of the task.
     *
     * @param point whether it is written as a cancellation point
     */
    record Cancel(CodePointer code, Cancellable construct, boolean point) implements Op {}

    /** {@code error at(execution)}. */
    record Diagnostic(CodePointer code, boolean fatal, String message) implements Op {}

    enum Offload {
        TARGET,
        DATA_BEGIN,
        DATA_END,
        ENTER_DATA,
        EXIT_DATA,
        UPDATE
    }

    /**
     * A device construct; a {@code TARGET} runs its region on the device, or on the host with its arguments as they
     * are. The operands of a {@code DATA_END} are the values that its {@code DATA_BEGIN} had.
     *
     * <p>Operands: {@code if}, {@code device}, {@code num_teams} (1 if the region is not a league, and absent if it is
     * one without the clause), {@code thread_limit}; four for each {@link MapClause}; an address for each dependence.
     */
    record Target(CodePointer code, Offload kind, boolean nowait, List<MapClause> items, List<DependKind> dependences)
            implements Op {
        public static final int FIRST_ITEM = 4;
        public static final int OPERANDS_PER_ITEM = 4;
    }

    /** An {@code omp_*} routine that is a scheduling point. */
    record Call(CodePointer code, Routine routine) implements Op {}

    /** A routine that only reads the runtime's state. It has at most two operands, and is answered at once. */
    record Query(CodePointer code, Routine routine) implements Op {}

    /** Answers the time in picoseconds. */
    record Clock(CodePointer code) implements Op {}

    /** Answers the C library's clock whose number is the operand, in nanoseconds. */
    record LibraryClock(CodePointer code) implements Op {}

    /** Comes before, or after, the code to which the result is limited. */
    record Focus(CodePointer code, boolean enters) implements Op {}

    /** Comes before a volatile access, so that the time until then has passed. */
    record Touch(CodePointer code) implements Op {}

    /**
     * Closes an iteration of a loop which only another task, or the passing of time, can end. It lets time pass.
     * Operand: whether this is its first poll since the loop began.
     *
     * @param clock whether the loop's end depends on a clock
     */
    record Poll(CodePointer code, boolean clock) implements Op {}

    /** Operand: the status given to {@code exit}, or returned by {@code main}. */
    record Exit(CodePointer code) implements Op {}

    /** The end of an outlined function. */
    record Done(CodePointer code) implements Op {}
}
