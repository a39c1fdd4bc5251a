package io.github.ompsim.profile;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.SetResult;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whose behaviour to show: a named set of quirks, and a family of chunk arithmetic. It is immutable. */
public final class Profile {
    /** Whose chunks {@code dynamic}, {@code guided} and {@code auto} stand for. */
    public enum Arithmetic {
        GCC,
        LLVM
    }

    /** The start-up handshake, callback numbers and signatures that a native tool meets. */
    public enum Abi {
        OPENMP_5,
        TR4,
        TR6
    }

    public static final Profile SPEC = new Profile(
            "spec", "OpenMP 5.2 to the letter, with GCC's chunks", Arithmetic.GCC, Abi.OPENMP_5, 202111, Set.of());

    public static final Profile SPEC_6_0 = new Profile(
            "spec-6.0", "OpenMP 6.0 to the letter, with GCC's chunks", Arithmetic.GCC, Abi.OPENMP_5, 202411, Set.of());

    private static final Profile LLVM = new Profile("llvm", "", Arithmetic.LLVM, Abi.OPENMP_5, 202111, Set.of())
            .with(
                    Quirk.NO_MAP_OR_UNLOAD,
                    Quirk.BOTH_TARGET_FORMS_ACCEPTED,
                    Quirk.DRAFT_VERSION_NUMBER,
                    Quirk.DEVICE_COUNT_WRONG,
                    Quirk.NO_DEVICE_TRACING,
                    Quirk.EMPTY_LOOP_NO_WORK,
                    Quirk.COPY_BARRIER_AS_WORKSHARE,
                    Quirk.DISPATCH_FIRST_CHUNK_ONLY,
                    Quirk.DISPATCH_EMPTY_CHUNK,
                    Quirk.SERIAL_NO_DISPATCH,
                    Quirk.SERIAL_ONE_CHUNK,
                    Quirk.TASKLOOP_AT_ONCE_NO_DISPATCH,
                    Quirk.SECTION_DISPATCH_ONCE,
                    Quirk.CANCEL_SKIPS_WORK_END,
                    Quirk.LATE_WORKER_END,
                    Quirk.EXIT_HANDLERS_FIRST,
                    Quirk.TASK_END_ARGUMENTS,
                    Quirk.SERIAL_NO_BARRIER,
                    Quirk.SERIAL_INVOKER_PROGRAM,
                    Quirk.TEAMS_INNER_PARALLEL,
                    Quirk.THREAD_LIMIT_MISCOUNTED,
                    Quirk.ONE_TEAM_FRESH_REGION,
                    Quirk.SERIAL_SLOTS_REUSED,
                    Quirk.SERIAL_BEGIN_LOST,
                    Quirk.REDUCTION_BY_TEAM_SIZE,
                    Quirk.TASK_AND_SIMD_NO_REDUCTION,
                    Quirk.COPYPRIVATE_NO_WORKSHARE_BARRIER,
                    Quirk.ATOMIC_NO_MUTEX,
                    Quirk.DEPEND_OUT_AS_INOUT,
                    Quirk.SERIAL_TASKS_UNDEFERRED,
                    Quirk.UNDEFERRED_DEPEND_AS_TASKWAIT,
                    Quirk.DISCARDED_TASK_SWITCHED_OUT,
                    Quirk.EARLY_FULFILL_AFTER_COMPLETE,
                    Quirk.SERIAL_NO_DOACROSS,
                    Quirk.SET_SCHEDULE_NEEDS_FORK,
                    Quirk.ATOMIC_FLUSH_REPORTED,
                    Quirk.LOCK_HINT_DROPPED,
                    Quirk.ALL_MEMORY_AS_OUT,
                    Quirk.MERGEABLE_IGNORED,
                    Quirk.UNTIED_TASK_REQUEUED,
                    Quirk.TASKWAIT_NOWAIT_WAITS,
                    Quirk.TASKLOOP_ALWAYS_TIED,
                    Quirk.TASKLOOP_SPLIT,
                    Quirk.CANCEL_IF_FALSE_IGNORED,
                    Quirk.CANCEL_PARALLEL_BARRIERS,
                    Quirk.NEST_LOCK_OWNED_BY_THREAD,
                    Quirk.SERIAL_CANCEL_STICKS,
                    Quirk.SHALLOW_TASK_CANCELLATION,
                    Quirk.SCOPE_NO_WORK,
                    Quirk.SERIAL_NEST_KEEPS_TASK,
                    Quirk.STATES_LAG,
                    Quirk.FRAMES_LAG,
                    Quirk.ANCESTORS_BY_SCHEDULE,
                    Quirk.UNTIED_TASK_OWN_ANCESTOR,
                    Quirk.SLOTS_MOVE,
                    Quirk.END_WITHOUT_CODE,
                    Quirk.CODE_IN_RUNTIME,
                    Quirk.BARRIER_ENDS_IN_OUTER_TASK,
                    Quirk.COPY_THROUGH_HOST,
                    Quirk.HIDDEN_HELPER_THREADS);

    private static final Quirk[] BEFORE_19 = {
        Quirk.LOOP_KIND_GENERIC,
        Quirk.LOOP_ENDS_AS_DISTRIBUTE,
        Quirk.BARRIER_KIND_GENERIC,
        Quirk.HELPER_THREAD_UNANNOUNCED
    };

    private static final Quirk[] UNTIL_19 = {Quirk.CONTROL_TOOL_TOO_EARLY, Quirk.CRITICAL_RELEASE_WITHOUT_CODE};

    private static final Quirk[] SINCE_17 = {
        Quirk.FINALIZE_SKIPS_DEVICES,
        Quirk.EAGER_DEVICE_INITIALIZE,
        Quirk.NO_LOAD_WITHOUT_CODE,
        Quirk.MAP_ORDER_FIRST_USE,
        Quirk.FIRSTPRIVATE_PACKED,
        Quirk.DELETE_WITHOUT_SIZE,
        Quirk.ALLOC_WITHOUT_ADDRESS,
        Quirk.OLD_DATA_OP_AT_BEGIN,
        Quirk.ASSOCIATE_AS_PAIR,
        Quirk.GLOBAL_DATA_UNREPORTED,
        Quirk.NO_TARGET_TASK,
        Quirk.TARGET_NOWAIT_PLAIN_KINDS
    };

    public static final Profile LLVM_16 = LLVM.with(BEFORE_19)
            .with(UNTIL_19)
            .with(Quirk.NO_DEVICE_CALLBACKS, Quirk.TEST_LOCK_AS_LOCK)
            .as("llvm-16", "LLVM 16: generic loops and barriers, and no device callbacks", Abi.OPENMP_5);

    public static final Profile LLVM_18 = LLVM.with(BEFORE_19)
            .with(UNTIL_19)
            .with(SINCE_17)
            .with(Quirk.TARGET_NEEDS_DEVICE_INITIALIZE, Quirk.DEVICE_COPY_UNREPORTED)
            .as("llvm-18", "LLVM 18: target callbacks only after device_initialize is registered", Abi.OPENMP_5);

    public static final Profile LLVM_19 = LLVM.with(UNTIL_19)
            .with(SINCE_17)
            .with(Quirk.LOOP_KIND_EFFECTIVE)
            .as("llvm-19", "LLVM 19: omp_control_tool finds no tool before the first construct", Abi.OPENMP_5);

    public static final Profile LLVM_22 = LLVM.with(SINCE_17)
            .with(Quirk.LOOP_KIND_EFFECTIVE, Quirk.FRAMES_AS_CFA)
            .as("llvm-22", "LLVM 22: answers always for dispatch, and leaves chunks out", Abi.OPENMP_5);

    public static final Profile LLVM_23 = LLVM_22.as("llvm-23", "LLVM 23: as 22 on the host", Abi.OPENMP_5);

    public static final Profile GCC_LLVM = LLVM_22.with(
                    Quirk.GCC_REGIONS,
                    Quirk.CLOSING_KIND_STALE,
                    Quirk.SERIAL_NEST_LEFT_TWICE,
                    Quirk.STATIC_LOOPS_UNREPORTED,
                    Quirk.GCC_LOOPS,
                    Quirk.SECTIONS_AS_LOOP,
                    Quirk.SINGLE_NO_END,
                    Quirk.INLINE_CONSTRUCTS_UNREPORTED,
                    Quirk.GCC_BARRIERS,
                    Quirk.GCC_REDUCTIONS,
                    Quirk.GCC_TASKS,
                    Quirk.CRITICAL_HINT_DROPPED,
                    Quirk.OFFLOAD_BYPASSED)
            .without(
                    Quirk.SERIAL_INVOKER_PROGRAM,
                    Quirk.SERIAL_BEGIN_LOST,
                    Quirk.SECTION_DISPATCH_ONCE,
                    Quirk.DISPATCH_FIRST_CHUNK_ONLY,
                    Quirk.DISPATCH_EMPTY_CHUNK,
                    Quirk.SERIAL_NO_DISPATCH,
                    Quirk.COPY_BARRIER_AS_WORKSHARE,
                    Quirk.REDUCTION_BY_TEAM_SIZE,
                    Quirk.ATOMIC_FLUSH_REPORTED,
                    Quirk.UNTIED_TASK_REQUEUED,
                    Quirk.UNTIED_TASK_OWN_ANCESTOR,
                    Quirk.TASKLOOP_ALWAYS_TIED,
                    Quirk.TASKLOOP_SPLIT,
                    Quirk.CANCEL_IF_FALSE_IGNORED,
                    Quirk.CANCEL_PARALLEL_BARRIERS,
                    Quirk.HIDDEN_HELPER_THREADS)
            .as(
                    "gcc-llvm",
                    "gcc 12's code on LLVM 22: no events for static loops, masked or most reductions",
                    Abi.OPENMP_5);

    public static final Profile LLVM_MAIN = LLVM_23.with(Quirk.DISPATCH_REPORTS_SOMETIMES)
            .without(Quirk.BOTH_TARGET_FORMS_ACCEPTED)
            .as("llvm-main", "LLVM after 23: answers sometimes for dispatch", Abi.OPENMP_5);

    public static final Profile ROCM = LLVM_22.without(Quirk.NO_DEVICE_TRACING)
            .with(Quirk.BUFFER_OWNED_WHEN_EMPTY, Quirk.TRACING_PARTIAL, Quirk.TARGET_RECORD_NO_TIME)
            .as(
                    "rocm",
                    "AMD's LLVM, with device tracing: from its source, and never run against the real one",
                    Abi.OPENMP_5);

    public static final Profile MINIMAL = SPEC.with(Quirk.NO_OPTIONAL_CALLBACKS)
            .as("minimal", "Only the callbacks that the standard makes mandatory", Abi.OPENMP_5);

    public static final Profile TR6 = SPEC.with(
                    Quirk.DRAFT_EVENTS, Quirk.LOOP_KIND_GENERIC, Quirk.TEST_LOCK_AS_LOCK, Quirk.NO_DEVICE_TRACING)
            .with(Quirk.OLD_DATA_OP_AT_BEGIN, Quirk.GLOBAL_DATA_UNREPORTED)
            .as("tr6", "The 2017 draft of OpenMP 5.0", Abi.TR6);

    public static final Profile TR4 = TR6.with(Quirk.DRAFT_VERSION_NUMBER, Quirk.NO_DEVICE_LOAD)
            .as("tr4", "The 2016 draft of OpenMP 5.0", Abi.TR4);

    private final String name;
    private final String description;
    private final Arithmetic arithmetic;
    private final Abi abi;
    private final int standard;
    private final EnumSet<Quirk> quirks = EnumSet.noneOf(Quirk.class);

    private Profile(String name, String description, Arithmetic arithmetic, Abi abi, int standard, Set<Quirk> quirks) {
        this.name = name;
        this.description = description;
        this.arithmetic = arithmetic;
        this.abi = abi;
        this.standard = standard;
        this.quirks.addAll(quirks);
    }

    /** The profiles that come with ompsim. */
    public static List<Profile> all() {
        return List.of(
                SPEC, SPEC_6_0, LLVM_16, LLVM_18, LLVM_19, LLVM_22, LLVM_23, LLVM_MAIN, GCC_LLVM, ROCM, MINIMAL, TR4,
                TR6);
    }

    /** The profile of this name, in any letter case. */
    public static Optional<Profile> named(String name) {
        return all().stream()
                .filter(profile -> profile.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** Switching quirks keeps the name. */
    public String name() {
        return name;
    }

    public String description() {
        return description;
    }

    public Arithmetic arithmetic() {
        return arithmetic;
    }

    public Abi abi() {
        return abi;
    }

    public Set<Quirk> quirks() {
        return Collections.unmodifiableSet(quirks);
    }

    public boolean has(Quirk quirk) {
        return quirks.contains(quirk);
    }

    public Profile with(Quirk... more) {
        Profile changed = as(name, description, abi);
        changed.quirks.addAll(List.of(more));
        return changed;
    }

    public Profile without(Quirk... fewer) {
        Profile changed = as(name, description, abi);
        List.of(fewer).forEach(changed.quirks::remove);
        return changed;
    }

    /** Whether its data operations are those of OpenMP 6.0. */
    public boolean isOpenMp6() {
        return standard >= SPEC_6_0.standard;
    }

    /** What a tool is told when it starts. */
    public int ompVersion() {
        if (has(Quirk.DRAFT_VERSION_NUMBER)) return 201611;
        return abi == Abi.TR6 ? 201711 : standard;
    }

    /** What registering a callback answers, unless its other form is registered already. */
    public SetResult answer(Callback<?> callback) {
        String id = callback.name();
        boolean never = (has(Quirk.NO_OPTIONAL_CALLBACKS) && !callback.mandatory())
                || (has(Quirk.NO_DEVICE_CALLBACKS) && (id.startsWith("device") || id.startsWith("target")))
                || (has(Quirk.NO_MAP_OR_UNLOAD) && (id.startsWith("target_map") || callback == Callback.DEVICE_UNLOAD))
                || (has(Quirk.NO_DEVICE_LOAD) && id.endsWith("load"))
                || (callback == Callback.IDLE)
                        != (has(Quirk.DRAFT_EVENTS) && callback.number() > Callback.CANCEL.number());
        if (never) return SetResult.NEVER;
        return callback == Callback.DISPATCH && has(Quirk.DISPATCH_REPORTS_SOMETIMES)
                ? SetResult.SOMETIMES
                : SetResult.ALWAYS;
    }

    private Profile as(String newName, String newDescription, Abi newAbi) {
        return new Profile(newName, newDescription, arithmetic, newAbi, standard, quirks);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Profile profile && name.equals(profile.name) && quirks.equals(profile.quirks);
    }

    @Override
    public int hashCode() {
        return name.hashCode() + quirks.size();
    }

    @Override
    public String toString() {
        return name;
    }
}
