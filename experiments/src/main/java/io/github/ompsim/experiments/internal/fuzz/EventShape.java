package io.github.ompsim.experiments.internal.fuzz;

import static io.github.ompsim.testkit.Feature.CANCEL_TASKGROUP;
import static io.github.ompsim.testkit.Feature.CONTROL_TOOL;
import static io.github.ompsim.testkit.Feature.DEPEND;
import static io.github.ompsim.testkit.Feature.DETACH;
import static io.github.ompsim.testkit.Feature.DEVICE;
import static io.github.ompsim.testkit.Feature.FOR;
import static io.github.ompsim.testkit.Feature.IF;
import static io.github.ompsim.testkit.Feature.LOCK;
import static io.github.ompsim.testkit.Feature.NOWAIT;
import static io.github.ompsim.testkit.Feature.NUM_THREADS;
import static io.github.ompsim.testkit.Feature.OVERLAP;
import static io.github.ompsim.testkit.Feature.PARALLEL;
import static io.github.ompsim.testkit.Feature.REDUCTION;
import static io.github.ompsim.testkit.Feature.SINGLE;
import static io.github.ompsim.testkit.Feature.TARGET;
import static io.github.ompsim.testkit.Feature.TARGET_ENTER_EXIT;
import static io.github.ompsim.testkit.Feature.TARGET_MEMORY;
import static io.github.ompsim.testkit.Feature.TASK;
import static io.github.ompsim.testkit.Feature.TASKGROUP;
import static io.github.ompsim.testkit.Feature.TASKWAIT;
import static io.github.ompsim.testkit.Feature.TEST_LOCK;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Feature;
import java.util.List;
import java.util.Locale;

/** A sequence of events on which real tools have failed, named for their mistake, with the features that give it. */
@SuppressWarnings("ImmutableEnumChecker") // The list is unmodifiable.
enum EventShape {
    REGION_FREED_EARLY(PARALLEL),
    NULL_PARALLEL_DATA(PARALLEL),
    BARRIER_ALWAYS_REPORTED(PARALLEL),
    FULFILL_AFTER_COMPLETE(PARALLEL, SINGLE, TASK, DETACH),
    CALLBACK_SUBSET(PARALLEL, TASK),
    TASK_OUTSIDE_PARALLEL(TASK),
    PARALLEL_INSIDE_TASK(PARALLEL, TASK),
    NESTED_UNDEFERRED(TASK, IF),
    NESTED_SYNC_REGIONS(TASKGROUP, TASKWAIT),
    TASKWAIT_DEPEND(TASK, TASKWAIT, DEPEND),
    CANCELLED_TASK_NEVER_RAN(TASK, TASKGROUP, CANCEL_TASKGROUP),
    TREE_REDUCTION(PARALLEL, NUM_THREADS, FOR, REDUCTION),
    PAIRS_ALWAYS_MATCH(PARALLEL, LOCK, TEST_LOCK),
    NULL_ENTRY_POINT(TARGET),
    UNKNOWN_ENUM_VALUE(FOR),
    UNANNOUNCED_THREAD(TARGET, NOWAIT, TASKWAIT),
    DEVICE_INIT_ORDER(TARGET, DEVICE),
    WORK_AFTER_FINALIZE(PARALLEL, CONTROL_TOOL),
    NULL_TARGET_TASK_DATA(TARGET_MEMORY),
    ONE_COMPLETION_PER_BUFFER(TARGET),
    LOCK_ORDER(OVERLAP, LOCK),
    DEVICE_MEMORY_ORDER(OVERLAP, TARGET_ENTER_EXIT),
    FULFILL_ORDER(OVERLAP, PARALLEL, TASK, DETACH);

    private final List<Feature> features;

    EventShape(Feature... features) {
        this.features = List.of(features);
    }

    List<Feature> features() {
        return features;
    }

    /** Whether programs of those features are worth trying under a profile. */
    boolean suits(Profile profile) {
        boolean optional = !profile.has(Quirk.NO_OPTIONAL_CALLBACKS);
        boolean devices = !profile.has(Quirk.NO_DEVICE_CALLBACKS);
        return switch (this) {
            case REGION_FREED_EARLY -> profile.has(Quirk.LATE_WORKER_END);
            case BARRIER_ALWAYS_REPORTED -> !optional;
            case FULFILL_AFTER_COMPLETE -> profile.has(Quirk.EARLY_FULFILL_AFTER_COMPLETE);
            case NESTED_SYNC_REGIONS, CANCELLED_TASK_NEVER_RAN, LOCK_ORDER -> optional;
            case TREE_REDUCTION -> optional && profile.has(Quirk.REDUCTION_BY_TEAM_SIZE);
            case PAIRS_ALWAYS_MATCH -> optional && profile.has(Quirk.TEST_LOCK_AS_LOCK);
            case NULL_ENTRY_POINT -> devices && profile.has(Quirk.NO_DEVICE_TRACING);
            case UNKNOWN_ENUM_VALUE -> optional && !profile.has(Quirk.LOOP_KIND_GENERIC);
            case UNANNOUNCED_THREAD -> profile.has(Quirk.HELPER_THREAD_UNANNOUNCED);
            case DEVICE_INIT_ORDER -> devices && !profile.has(Quirk.EAGER_DEVICE_INITIALIZE);
            case NULL_TARGET_TASK_DATA, DEVICE_MEMORY_ORDER -> devices;
            case ONE_COMPLETION_PER_BUFFER ->
                devices && profile.has(Quirk.BUFFER_RETURNED_IN_PARTS) && !profile.has(Quirk.NO_DEVICE_TRACING);
            default -> true;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
