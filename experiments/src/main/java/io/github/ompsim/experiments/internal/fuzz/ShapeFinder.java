package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Trace;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the shapes in one trace. */
final class ShapeFinder {
    private static final int CONTROL_TOOL_END = 4;
    private static final long UNDEFERRED_EXPLICIT = TaskFlags.UNDEFERRED | TaskFlags.EXPLICIT;

    private static final class Task {
        long flags;
        long region;
        int fulfilmentsBefore;
        int syncRegions;
        int taskgroups;
        int works;
        boolean hadBarrier;
        boolean openedRegion;
        boolean complete;
    }

    private final Profile profile;
    private final Set<Callback<?>> heard;
    private final Map<EventShape, Boolean> found = new EnumMap<>(EventShape.class);
    private final Set<Integer> announced = new HashSet<>();
    private final Map<Integer, List<Long>> heldByThread = new HashMap<>();
    private final List<Long> deviceBlocks = new ArrayList<>();
    private Callback<?> current = Callback.THREAD_BEGIN;
    private long lastFulfilled;
    private int fulfilments;
    private final Map<Long, Task> tasks = new HashMap<>();
    private final Set<Long> endedRegions = new HashSet<>();
    private final Map<Integer, Event> previous = new HashMap<>();
    private final Set<Integer> outlivedTheirOpener = new HashSet<>();
    private boolean toolEnded;
    private boolean offloaded;

    private ShapeFinder(Profile profile, Set<Callback<?>> heard) {
        this.heard = heard;
        this.profile = profile;
    }

    /** Each shape, with whether it shows in one of the callbacks that the tool heard. */
    static Map<EventShape, Boolean> in(Trace trace, Profile profile, Set<Callback<?>> heard) {
        ShapeFinder shapes = new ShapeFinder(profile, heard);
        trace.events().forEach(shapes::read);
        return shapes.found;
    }

    private void read(Event event) {
        Event before = previous.put(event.thread(), event);
        current = event.callback();
        if (current == Callback.THREAD_BEGIN) announced.add(event.thread());
        note(EventShape.UNANNOUNCED_THREAD, !announced.contains(event.thread()));
        note(
                EventShape.PAIRS_ALWAYS_MATCH,
                Callback.MUTEX_ACQUIRE,
                before != null
                        && before.callback() == Callback.MUTEX_ACQUIRE
                        && before.constant(Field.KIND) == MutexKind.LOCK
                        && event.callback() != Callback.MUTEX_ACQUIRED);
        Task task = task(event, Field.TASK);
        int step = event.constant(Field.ENDPOINT) == Endpoint.BEGIN ? 1 : -1;
        switch (event.callback().name()) {
            case "parallel_begin" -> {
                task.openedRegion = true;
                note(EventShape.PARALLEL_INSIDE_TASK, outlivedTheirOpener.contains(event.thread()));
                note(EventShape.WORK_AFTER_FINALIZE, toolEnded);
            }
            case "parallel_end" -> endedRegions.add(event.number(Field.PARALLEL));
            case "implicit_task" -> implicitTask(event, task, step > 0);
            case "task_create" -> taskCreate(event, task);
            case "task_schedule" -> taskSchedule(event, task(event, Field.PRIOR_TASK));
            case "sync_region" -> syncRegion(event.constant(Field.KIND), task, step);
            case "reduction" -> note(EventShape.TREE_REDUCTION, task.syncRegions > task.taskgroups);
            case "work" -> {
                task.works += step;
                note(EventShape.UNKNOWN_ENUM_VALUE, event.constant(Field.TYPE) == WorkType.LOOP_STATIC);
            }
            case "cancel" ->
                note(
                        EventShape.CANCELLED_TASK_NEVER_RAN,
                        (event.number(Field.FLAGS) & CancelFlags.DISCARDED_TASK) != 0);
            case "control_tool" -> toolEnded |= event.number(Field.COMMAND) == CONTROL_TOOL_END;
            case "target_emi" -> target(event);
            case "target_data_op_emi" -> dataOp(event, step < 0);
            case "mutex_acquired" -> held(event).add(event.number(Field.WAIT_ID));
            case "mutex_released" ->
                note(EventShape.LOCK_ORDER, removesOlder(held(event), event.number(Field.WAIT_ID)));
            default -> {}
        }
    }

    private void implicitTask(Event event, Task task, boolean begins) {
        if (begins) {
            task.flags = event.number(Field.FLAGS);
            task.region = event.number(Field.PARALLEL);
        } else if ((task.flags & TaskFlags.IMPLICIT) != 0) {
            note(EventShape.NULL_PARALLEL_DATA, !event.has(Field.PARALLEL));
            note(EventShape.REGION_FREED_EARLY, endedRegions.contains(task.region));
            note(EventShape.BARRIER_ALWAYS_REPORTED, event.number(Field.INDEX) > 0 && !task.hadBarrier);
            note(EventShape.PAIRS_ALWAYS_MATCH, Callback.WORK, task.works > 0);
        }
    }

    private void taskCreate(Event event, Task creator) {
        long flags = event.number(Field.FLAGS);
        task(event, Field.NEW_TASK).flags = flags;
        task(event, Field.NEW_TASK).fulfilmentsBefore = fulfilments;
        note(
                EventShape.TASK_OUTSIDE_PARALLEL,
                (creator.flags & TaskFlags.INITIAL) != 0 && (flags & TaskFlags.EXPLICIT) != 0);
        note(EventShape.NESTED_UNDEFERRED, (flags & creator.flags & UNDEFERRED_EXPLICIT) == UNDEFERRED_EXPLICIT);
    }

    private void taskSchedule(Event event, Task prior) {
        Constant status = event.constant(Field.STATUS);
        note(EventShape.FULFILL_AFTER_COMPLETE, status == TaskStatus.EARLY_FULFILL && prior.complete);
        note(EventShape.TASKWAIT_DEPEND, status == TaskStatus.TASKWAIT_COMPLETE);
        note(EventShape.CALLBACK_SUBSET, event.thread() > 0 && (prior.flags & TaskFlags.IMPLICIT) != 0);
        if (status == TaskStatus.EARLY_FULFILL || status == TaskStatus.LATE_FULFILL) {
            long id = event.number(Field.PRIOR_TASK);
            note(EventShape.FULFILL_ORDER, prior.fulfilmentsBefore < fulfilments && lastFulfilled < id);
            lastFulfilled = id;
            fulfilments++;
        }
        prior.complete |= status == TaskStatus.COMPLETE;
        if (prior.complete && prior.openedRegion) outlivedTheirOpener.add(event.thread());
    }

    private void syncRegion(@Nullable Constant kind, Task task, int step) {
        note(EventShape.NESTED_SYNC_REGIONS, kind == SyncKind.TASKWAIT && task.taskgroups > 0);
        task.syncRegions += step;
        task.hadBarrier = true;
        if (kind == SyncKind.TASKGROUP) task.taskgroups += step;
    }

    private List<Long> held(Event event) {
        return heldByThread.computeIfAbsent(event.thread(), thread -> new ArrayList<>());
    }

    private void dataOp(Event event, boolean ends) {
        note(EventShape.NULL_TARGET_TASK_DATA, !event.has(Field.TARGET_TASK));
        if (!ends) return;
        if (event.constant(Field.OP) == DataOp.ALLOC) deviceBlocks.add(event.number(Field.DEST));
        if (event.constant(Field.OP) != DataOp.DELETE) return;
        Field block = profile.has(Quirk.DELETE_WITHOUT_SIZE) ? Field.SRC : Field.DEST;
        note(EventShape.DEVICE_MEMORY_ORDER, removesOlder(deviceBlocks, event.number(block)));
    }

    /** Takes an item off a stack, and returns whether it was below the top. */
    private static boolean removesOlder(List<Long> stack, long item) {
        int index = stack.lastIndexOf(item);
        if (index >= 0) stack.remove(index);
        return index >= 0 && index < stack.size();
    }

    private void target(Event event) {
        Callback<?> start = Callback.DEVICE_INITIALIZE;
        note(EventShape.DEVICE_INIT_ORDER, start, !offloaded && event.number(Field.DEVICE) == 1);
        note(EventShape.NULL_ENTRY_POINT, start, EventShape.NULL_ENTRY_POINT.suits(profile));
        note(EventShape.ONE_COMPLETION_PER_BUFFER, start, EventShape.ONE_COMPLETION_PER_BUFFER.suits(profile));
        offloaded = true;
    }

    private Task task(Event event, Field field) {
        return event.has(field) ? tasks.computeIfAbsent(event.number(field), id -> new Task()) : new Task();
    }

    private void note(EventShape shape, boolean shown) {
        note(shape, current, shown);
    }

    private void note(EventShape shape, Callback<?> in, boolean shown) {
        if (shown) found.merge(shape, heard.contains(in), Boolean::logicalOr);
    }
}
