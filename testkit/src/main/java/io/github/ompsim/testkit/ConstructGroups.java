package io.github.ompsim.testkit;

import static io.github.ompsim.testkit.Construct.ALLOC;
import static io.github.ompsim.testkit.Construct.ALLOC_ON_SECOND;
import static io.github.ompsim.testkit.Construct.ASSOCIATE;
import static io.github.ompsim.testkit.Construct.ATOMIC;
import static io.github.ompsim.testkit.Construct.BARRIER;
import static io.github.ompsim.testkit.Construct.BRANCH;
import static io.github.ompsim.testkit.Construct.CANCEL_FOR;
import static io.github.ompsim.testkit.Construct.CANCEL_PARALLEL;
import static io.github.ompsim.testkit.Construct.CANCEL_SECTIONS;
import static io.github.ompsim.testkit.Construct.CANCEL_TASKGROUP;
import static io.github.ompsim.testkit.Construct.COMPUTE;
import static io.github.ompsim.testkit.Construct.CONTROL_TOOL;
import static io.github.ompsim.testkit.Construct.CRITICAL;
import static io.github.ompsim.testkit.Construct.DETACH;
import static io.github.ompsim.testkit.Construct.DETACH_BY_ITSELF;
import static io.github.ompsim.testkit.Construct.DETACH_BY_TASK;
import static io.github.ompsim.testkit.Construct.DISTRIBUTE;
import static io.github.ompsim.testkit.Construct.DISTRIBUTE_FOR;
import static io.github.ompsim.testkit.Construct.DOACROSS;
import static io.github.ompsim.testkit.Construct.ENTER_EXIT;
import static io.github.ompsim.testkit.Construct.ENTER_EXIT_NOWAIT;
import static io.github.ompsim.testkit.Construct.ENTER_EXIT_SHARED;
import static io.github.ompsim.testkit.Construct.ERROR;
import static io.github.ompsim.testkit.Construct.FLUSH;
import static io.github.ompsim.testkit.Construct.FOR;
import static io.github.ompsim.testkit.Construct.FOR_SIMD;
import static io.github.ompsim.testkit.Construct.HINTED_LOCK;
import static io.github.ompsim.testkit.Construct.LOCK;
import static io.github.ompsim.testkit.Construct.MASKED;
import static io.github.ompsim.testkit.Construct.MASTER;
import static io.github.ompsim.testkit.Construct.MEMCPY;
import static io.github.ompsim.testkit.Construct.MEMCPY_BACK;
import static io.github.ompsim.testkit.Construct.MEMCPY_RECT;
import static io.github.ompsim.testkit.Construct.MEMCPY_RECT_ASYNC;
import static io.github.ompsim.testkit.Construct.MEMSET;
import static io.github.ompsim.testkit.Construct.MEMSET_ASYNC;
import static io.github.ompsim.testkit.Construct.NAMED_CRITICAL;
import static io.github.ompsim.testkit.Construct.NEST_LOCK;
import static io.github.ompsim.testkit.Construct.ORDERED;
import static io.github.ompsim.testkit.Construct.PARALLEL;
import static io.github.ompsim.testkit.Construct.PARALLEL_FOR;
import static io.github.ompsim.testkit.Construct.PARALLEL_LOOP;
import static io.github.ompsim.testkit.Construct.PARALLEL_SECTIONS;
import static io.github.ompsim.testkit.Construct.POLL;
import static io.github.ompsim.testkit.Construct.REPEAT;
import static io.github.ompsim.testkit.Construct.SCOPE;
import static io.github.ompsim.testkit.Construct.SECTIONS;
import static io.github.ompsim.testkit.Construct.SETTER;
import static io.github.ompsim.testkit.Construct.SINGLE;
import static io.github.ompsim.testkit.Construct.STORE;
import static io.github.ompsim.testkit.Construct.TARGET;
import static io.github.ompsim.testkit.Construct.TARGET_DATA;
import static io.github.ompsim.testkit.Construct.TARGET_FOR;
import static io.github.ompsim.testkit.Construct.TARGET_LOCAL;
import static io.github.ompsim.testkit.Construct.TARGET_PRESENT;
import static io.github.ompsim.testkit.Construct.TARGET_TEAMS;
import static io.github.ompsim.testkit.Construct.TARGET_UPDATE;
import static io.github.ompsim.testkit.Construct.TARGET_UPDATE_NOWAIT;
import static io.github.ompsim.testkit.Construct.TASK;
import static io.github.ompsim.testkit.Construct.TASKGROUP;
import static io.github.ompsim.testkit.Construct.TASKLOOP;
import static io.github.ompsim.testkit.Construct.TASKWAIT;
import static io.github.ompsim.testkit.Construct.TASKWAIT_DEPEND;
import static io.github.ompsim.testkit.Construct.TASKYIELD;
import static io.github.ompsim.testkit.Construct.TEAMS;
import static io.github.ompsim.testkit.Construct.TEAMS_FOR;
import static io.github.ompsim.testkit.Construct.TEST_LOCK;
import static io.github.ompsim.testkit.Construct.TEST_NEST_LOCK;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which constructs to generate together, and inside which others. {@link Rules} decides what is allowed. */
final class ConstructGroups {
    /** A program draws on a few of these, since faults lie where related constructs meet. */
    private static final List<List<Construct>> COMMON = List.of(
            List.of(PARALLEL, PARALLEL, PARALLEL, PARALLEL, BARRIER, MASKED, MASTER, SINGLE, SETTER, REPEAT),
            List.of(FOR, FOR, FOR, PARALLEL_FOR, PARALLEL_FOR, FOR_SIMD, PARALLEL_LOOP, ORDERED, DOACROSS),
            List.of(FOR, SECTIONS, PARALLEL_SECTIONS, SINGLE, SCOPE, BARRIER, PARALLEL),
            List.of(
                    CRITICAL,
                    NAMED_CRITICAL,
                    LOCK,
                    NEST_LOCK,
                    NEST_LOCK,
                    TEST_LOCK,
                    TEST_LOCK,
                    TEST_NEST_LOCK,
                    HINTED_LOCK,
                    ATOMIC,
                    FLUSH),
            List.of(TASK, TASK, TASK, TASK, TASKWAIT, TASKGROUP, TASKYIELD, TASKLOOP, PARALLEL),
            List.of(TASK, TASK, TASK, TASKWAIT, TASKWAIT_DEPEND, DETACH, DETACH_BY_TASK, DETACH_BY_ITSELF, REPEAT),
            List.of(CANCEL_PARALLEL, CANCEL_FOR, CANCEL_SECTIONS, CANCEL_TASKGROUP, CANCEL_TASKGROUP, TASK, BARRIER),
            List.of(
                    TARGET,
                    TARGET,
                    TARGET_TEAMS,
                    TARGET_FOR,
                    TARGET_LOCAL,
                    STORE,
                    TARGET_DATA,
                    TARGET_PRESENT,
                    TASKWAIT),
            List.of(
                    TARGET,
                    TARGET_DATA,
                    TARGET_UPDATE,
                    TARGET_UPDATE_NOWAIT,
                    ENTER_EXIT,
                    ENTER_EXIT_SHARED,
                    ENTER_EXIT_NOWAIT,
                    ALLOC,
                    ALLOC_ON_SECOND,
                    MEMCPY,
                    MEMCPY_BACK,
                    ASSOCIATE),
            List.of(
                    TEAMS,
                    DISTRIBUTE,
                    DISTRIBUTE_FOR,
                    TEAMS_FOR,
                    CONTROL_TOOL,
                    CONTROL_TOOL,
                    ERROR,
                    BRANCH,
                    POLL,
                    COMPUTE,
                    PARALLEL),
            Stream.concat(Stream.of(Construct.values()).filter(Construct::overlaps), Stream.of(PARALLEL, TARGET))
                    .toList());

    private static final List<Construct> FILLS_AND_RECTANGLES =
            List.of(MEMSET, MEMSET_ASYNC, MEMCPY_RECT, MEMCPY_RECT_ASYNC, TARGET, TASK);

    private ConstructGroups() {}

    /** The last group is there only with its features, so that it changes no other generator's cases. */
    static List<List<Construct>> of(Set<Feature> allowed) {
        return allowed.contains(Feature.TARGET_MEMSET) || allowed.contains(Feature.TARGET_MEMCPY_RECT)
                ? Stream.concat(COMMON.stream(), Stream.of(FILLS_AND_RECTANGLES))
                        .toList()
                : COMMON;
    }

    /** Chains of constructs, outermost first, that it needs or is usually found in. */
    static List<List<Construct>> usualParents(Construct construct) {
        return switch (construct) {
            case ORDERED, DOACROSS, CANCEL_FOR -> List.of(List.of(PARALLEL_FOR), List.of(PARALLEL, FOR));
            case CANCEL_SECTIONS -> List.of(List.of(PARALLEL_SECTIONS), List.of(PARALLEL, SECTIONS));
            case CANCEL_PARALLEL -> List.of(List.of(PARALLEL), List.of(PARALLEL, BRANCH));
            case CANCEL_TASKGROUP ->
                List.of(
                        List.of(TASKGROUP, TASK),
                        List.of(TASKGROUP, REPEAT, TASK),
                        List.of(PARALLEL, TASKGROUP, REPEAT, TASK));
            case DISTRIBUTE, DISTRIBUTE_FOR -> List.of(List.of(TEAMS), List.of(TEAMS), List.of(TARGET_TEAMS));
            case STORE -> List.of(List.of(TARGET));
            case TARGET, TARGET_UPDATE -> List.of(List.of(TARGET_DATA), List.of(PARALLEL), List.of(REPEAT));
            case NEST_LOCK, TEST_NEST_LOCK -> List.of(List.of(PARALLEL), List.of(NEST_LOCK));
            case TEST_LOCK -> List.of(List.of(PARALLEL), List.of(LOCK, PARALLEL));
            case TASK, TASKLOOP, DETACH, DETACH_BY_TASK, DETACH_BY_ITSELF ->
                List.of(List.of(PARALLEL), List.of(PARALLEL, SINGLE), List.of(PARALLEL, MASKED, REPEAT));
            case TASKYIELD -> List.of(List.of(PARALLEL, REPEAT, TASK));
            default -> List.of(List.of(PARALLEL));
        };
    }
}
