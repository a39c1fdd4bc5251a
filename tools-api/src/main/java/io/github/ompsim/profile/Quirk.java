package io.github.ompsim.profile;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A way in which a real runtime departs from OpenMP 5.2, or uses its freedom in a surprising way. */
public enum Quirk {
    NO_OPTIONAL_CALLBACKS("every callback that the standard leaves optional answers never"),
    DISPATCH_REPORTS_SOMETIMES("registering dispatch answers sometimes"),
    NO_DEVICE_CALLBACKS("every device and target callback answers never"),
    NO_MAP_OR_UNLOAD("target_map, target_map_emi and device_unload answer never"),
    TARGET_NEEDS_DEVICE_INITIALIZE("only a tool that registers device_initialize gets target callbacks"),
    BOTH_TARGET_FORMS_ACCEPTED("an EMI callback and its older form can both be registered; only the EMI one comes"),
    CONTROL_TOOL_TOO_EARLY("omp_control_tool finds no tool before the first host construct"),
    DRAFT_VERSION_NUMBER("the tool is told that the OpenMP version is 201611"),
    DEVICE_COUNT_WRONG("initialize calls the host device 0, and ompt_get_num_devices answers 1"),
    NO_DEVICE_TRACING("a device offers no tracing entry points"),

    LOOP_KIND_GENERIC("every worksharing loop has the work type loop"),
    LOOP_KIND_EFFECTIVE("the work type names the algorithm that ran, not the clause"),
    EMPTY_LOOP_NO_WORK("a loop with no iterations has no work events"),
    DISPATCH_FIRST_CHUNK_ONLY("under schedule(static, C) only each thread's first chunk is dispatched, uncut"),
    DISPATCH_EMPTY_CHUNK("a thread with no share of a static loop gets a dispatch of 0 iterations"),
    SERIAL_NO_DISPATCH("a team or league of one gets no dispatch for static loops, sections and distribute"),
    SERIAL_ONE_CHUNK("a team of one gets any other loop as a single chunk"),
    TASKLOOP_AT_ONCE_NO_DISPATCH("a taskloop's task that runs as soon as it is created gets no dispatch"),
    SERIAL_NO_DOACROSS("a doacross loop in a team of one has no dependences events"),
    SET_SCHEDULE_NEEDS_FORK("omp_set_schedule takes effect only in the next team of several threads"),
    SCOPE_NO_WORK("a scope construct has no work events"),
    SECTION_DISPATCH_ONCE("each thread gets one section dispatch, however many sections it runs"),
    LOOP_ENDS_AS_DISTRIBUTE("the inner loop of distribute parallel for ends as distribute"),
    CANCEL_SKIPS_WORK_END("a thread that cancels its way out of a dynamic loop gets no work end"),
    SECTIONS_END_MISSING("sections has no work end"),

    BARRIER_KIND_GENERIC("every implicit barrier has the kind barrier_implicit"),
    COPY_BARRIER_AS_WORKSHARE(
            "the barriers of copyin, linear and lastprivate have the kind barrier_implicit_workshare"),
    COPYPRIVATE_NO_WORKSHARE_BARRIER("single copyprivate ends in a barrier of the kind barrier_implementation"),
    LATE_WORKER_END("a worker's last barrier and its implicit task end when it is next needed, or at shutdown"),
    TASK_END_ARGUMENTS(
            "implicit_task ends with the team size on the primary thread, and a region for the initial task"),
    SERIAL_NO_BARRIER("a region or league of one has no closing barrier"),
    SERIAL_INVOKER_PROGRAM("a region with a false if clause has the flag invoker_program"),
    SERIAL_NEST_KEEPS_TASK(
            "a region of one in a task of another inherits final, and its single and masked name the outer implicit task"),
    TEAMS_INNER_PARALLEL("each team of a league on the host opens an extra parallel region"),
    THREAD_LIMIT_MISCOUNTED(
            "a thread limit also shrinks a league, and kept workers stay under the limit with which their team last grew"),
    ONE_TEAM_FRESH_REGION("the task of a league of one gets a parallel_data that parallel_begin never saw"),
    SERIAL_SLOTS_REUSED(
            "a thread's regions of one share their slots, which a league of one finds as the last left them"),
    SERIAL_BEGIN_LOST(
            "in a region of a league, the primary thread may enter one with a false if clause without begin events"),
    REDUCTION_BY_TEAM_SIZE("reduction events come in teams of one, not of two to four, and in a barrier from five"),
    TASK_AND_SIMD_NO_REDUCTION("the reductions of taskloop, task, taskgroup and simd have no events"),
    ATOMIC_NO_MUTEX("an atomic construct has no mutex events"),
    ATOMIC_FLUSH_REPORTED("an atomic construct with a memory order has a flush event, unless it only captures"),
    LOCK_HINT_DROPPED("mutex_acquire has the hint 0 for every lock"),
    NEST_LOCK_OWNED_BY_THREAD("a nestable lock belongs to a thread, so any of its tasks may set it again"),
    TEST_LOCK_AS_LOCK("omp_test_lock and omp_test_nest_lock are reported as the routines that wait"),
    DEPEND_OUT_AS_INOUT("depend(out) is reported as inout"),
    ALL_MEMORY_AS_OUT("omp_all_memory is reported first, as out_all_memory, and hides out and inout items"),
    MERGEABLE_IGNORED("the mergeable clause does not set its flag"),
    UNTIED_TASK_REQUEUED("an untied task is switched out at its start, and after each task, taskwait and taskyield"),
    TASKWAIT_NOWAIT_WAITS("taskwait depend waits, even with nowait"),
    TASKLOOP_ALWAYS_TIED("the tasks of a taskloop never have the flag untied"),
    TASKLOOP_SPLIT("past 10 tasks a thread, extra tasks make half of a taskloop's tasks, in the name of its own task"),
    SERIAL_TASKS_UNDEFERRED("every task in a team of one has the flag undeferred"),
    UNDEFERRED_DEPEND_AS_TASKWAIT("an undeferred task's dependences belong to an extra taskwait task before it"),
    CANCEL_IF_FALSE_IGNORED("a cancel construct with a false if clause is no cancellation point"),
    CANCEL_PARALLEL_BARRIERS(
            "each thread leaves a cancelled region through two barriers, and no barrier reports a cancel"),
    SERIAL_CANCEL_STICKS(
            "in a team of one, a cancelled loop or sections cancels the later ones of its kind, and blocks other kinds"),
    SHALLOW_TASK_CANCELLATION("cancellation spares tasks with a false if clause, and those of inner taskgroups"),
    DISCARDED_TASK_SWITCHED_OUT("a discarded task is switched out, but never in"),
    EARLY_FULFILL_AFTER_COMPLETE("early_fulfill can come just after the task has completed on another thread"),
    TASK_DATA_REUSED("in a region nested in a team of one, the new task_data still holds the outer task's value"),
    NO_OVERDUE_EVENTS("ompt_finalize_tool does not deliver the workers' pending events"),
    EXIT_HANDLERS_FIRST("a native tool's exit handlers and static destructors run before thread_end and finalize"),

    STATES_LAG("a thread's state changes only at regions, tasks, barriers and ordered, and mostly after the callback"),
    FRAMES_LAG("only some entry points set enter_frame, and a region with a false if clause leaves it set"),
    FRAMES_AS_CFA("frames have the flag cfa, not framepointer"),
    ANCESTORS_BY_SCHEDULE(
            "a task's ancestors are those that it displaced, and until it runs their regions are one too far out"),
    UNTIED_TASK_OWN_ANCESTOR("an untied task that has been switched to from itself is its own ancestor at every level"),
    SLOTS_MOVE(
            "parallel_data and task_data are copied to other addresses, and nested serial regions take over the outer ones"),
    END_WITHOUT_CODE(
            "a closing barrier after deferred tasks, and a region with a false if clause, end with a null code pointer"),
    CODE_IN_RUNTIME("a taskloop, its tasks and a cancellable barrier have code pointers into the runtime"),
    CRITICAL_RELEASE_WITHOUT_CODE("only the initial thread leaves a critical section with a code pointer"),
    BARRIER_ENDS_IN_OUTER_TASK(
            "in a league, a closing barrier after deferred tasks ends with the data of the task around it"),

    GCC_REGIONS("the program invokes each region's code, and a false if clause only asks for one thread"),

    CLOSING_KIND_STALE("after a league, a primary thread's closing barriers have the kind barrier_teams"),
    SERIAL_NEST_LEFT_TWICE(
            "a region of one names the one around it: in a league's team of one, or once another inside it has ended"),
    STATIC_LOOPS_UNREPORTED(
            "the program shares out static and auto loops and distribute itself, so they have no events"),
    GCC_LOOPS(
            "a chunk starts at the loop variable's lowest value, dynamic steals nothing, and some code pointers are lost"),
    SECTIONS_AS_LOOP("sections is a dynamic loop that counts from 1"),
    SINGLE_NO_END("the executor of a single has no work end, and a single with copyprivate has no work events"),
    INLINE_CONSTRUCTS_UNREPORTED("masked, flush and error have no events"),
    GCC_BARRIERS(
            "every barrier but the closing one is barrier_implementation, and that of a region's last construct is left out"),
    GCC_REDUCTIONS("a reduction has no events, but for an atomic mutex unless it is of one scalar"),
    GCC_TASKS(
            "dependences are sorted by type, taskyield and strict do nothing, and a taskloop counts as its loop does"),
    CRITICAL_HINT_DROPPED("mutex_acquire has the hint 0 for every critical section"),
    OFFLOAD_BYPASSED("another library runs device constructs, at once, so no device or target callback comes"),

    FINALIZE_SKIPS_DEVICES("ompt_finalize_tool delivers no device_finalize"),
    EAGER_DEVICE_INITIALIZE("every device is initialised before main"),
    NO_LOAD_WITHOUT_CODE("a program with no kernel and no declare target variable has no device_load"),
    MAP_ORDER_FIRST_USE("variables are mapped in order of first use, and unmapped in reverse"),
    FIRSTPRIVATE_PACKED("the firstprivate arrays and structs of up to 1 KiB share one allocation and one transfer"),
    DELETE_WITHOUT_SIZE("delete and disassociate have 0 bytes and a null dest; delete has the device address in src"),
    ALLOC_WITHOUT_ADDRESS("the older target_data_op reports an alloc with a null dest"),
    OLD_DATA_OP_AT_BEGIN("the older target_data_op comes before an allocation or a transfer, not after it"),
    ASSOCIATE_AS_PAIR("associate and disassociate have a begin and an end, not one beginend"),
    GLOBAL_DATA_UNREPORTED("a declare target variable has no data operation"),
    COPY_THROUGH_HOST("without a peer link, a copy between or within devices is two transfers, through the host"),
    DEVICE_COPY_UNREPORTED("a direct copy between or within devices has no target_data_op"),
    NO_TARGET_TASK("a device construct or copy without nowait or depend has no target task, and target_task holds 0"),
    HIDDEN_HELPER_THREADS("deferred target tasks run on a hidden team of 8 threads"),
    HELPER_THREAD_UNANNOUNCED("the first hidden helper has no thread_begin, and its tasks have the flag explicit"),
    TARGET_NOWAIT_PLAIN_KINDS("a nowait construct has the plain kind, and names the target task as its task"),
    BUFFER_RETURNED_IN_PARTS("a trace buffer comes back in two parts, and the tool owns it only after the second"),
    BUFFER_OWNED_WHEN_EMPTY(
            "records come in a buffer that the tool does not own; only a full one comes again, owned and empty"),
    TRACING_PARTIAL("five tracing entry points and the records of maps are missing, and a null device handle fails"),
    TARGET_RECORD_NO_TIME("the record of a device construct's begin or end has the time 0"),
    TARGET_DATA_NO_END("enter_data and exit_data have no target end"),

    DRAFT_EVENTS("only what the drafts of 5.0 had: idle, one barrier kind, the initial task as a task_create"),
    NO_DEVICE_LOAD("device_load and device_unload answer never, as the first draft has neither");

    private final String description;

    Quirk(String description) {
        this.description = description;
    }

    /** The name by which users switch it, such as {@code late-worker-end}. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** What a tool sees, in one line. */
    public String description() {
        return description;
    }

    /** The quirk with this id, in any letter case. */
    public static Optional<Quirk> named(String id) {
        return Arrays.stream(values())
                .filter(quirk -> quirk.id().equalsIgnoreCase(id))
                .findFirst();
    }

    @Override
    public String toString() {
        return id();
    }
}
