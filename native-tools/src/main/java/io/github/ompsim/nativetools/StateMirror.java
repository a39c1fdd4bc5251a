package io.github.ompsim.nativetools;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the host's copy of the runtime's state, from which it answers inquiries, by sending what has changed. */
final class StateMirror {
    /** The fields of {@code Answers} in {@code protocol.h}. A prime marks a routine's second result. */
    private static final String ROUTINES = """
            get_thread_num get_num_threads get_max_threads in_parallel get_dynamic get_nested get_cancellation
            get_thread_limit get_max_active_levels get_supported_active_levels get_level get_active_level get_schedule
            get_schedule' in_final in_explicit_task get_max_task_priority get_proc_bind get_place_num
            get_partition_num_places get_partition_place_nums get_num_teams get_team_num get_max_teams
            get_teams_thread_limit get_num_devices get_default_device get_num_procs""";

    /** As in {@code protocol.h}. */
    private static final int IRREGULAR_LEVELS = 8;

    private static final int MOST_KNOWN_ANSWERS = 1 << 10;
    private static final World.Span NOWHERE = new World.Span(0, 1, 1);

    private final Ompt ompt;
    private final Introspection introspection;
    private final Dialect dialect;
    private final Records records;
    private final IntUnaryOperator[] routines;
    private final Map<Object, int[]> knownAnswers = new HashMap<>();
    private final ArrayDeque<Integer> freeHandles = new ArrayDeque<>();
    private final List<ThreadView> threads = new ArrayList<>();
    private final World world;
    private int handles;

    /** Null until the host has said where the program's code is. */
    @Nullable
    StackMirror stacks;

    /** What the host knows of a thread, region, task or operation. It lives in the slot's pointer. */
    private static final class Node {
        final int handle;
        int outerRegion;
        int teamSize;
        int[] identity = {};
        int[] answers = {};

        /** What was sent of its frame. */
        long exitFrame = -1;

        long enterFrame;
        int frameThread;
        int frameFlags;
        World.@Nullable Span span;

        Node(int handle) {
            this.handle = handle;
        }
    }

    private static final class ThreadView {
        final long[] words = new long[8];

        @Nullable
        Data task;

        long settings = -1;
        long chunkSeries;
        int[] ancestors = {};

        /** Returns whether the word has changed. */
        boolean set(int index, long word) {
            if (words[index] == word) return false;
            words[index] = word;
            return true;
        }
    }

    StateMirror(Ompt ompt, Introspection introspection, World world, Dialect dialect, Records records) {
        this.world = world;
        this.ompt = ompt;
        this.introspection = introspection;
        this.dialect = dialect;
        this.records = records;
        routines = Stream.of(ROUTINES.split("\\s"))
                .map(name -> introspection.routine("omp_" + name.replace("'", ""), name.endsWith("'") ? 1 : 0))
                .toArray(IntUnaryOperator[]::new);
    }

    int[] answers(int level) {
        if (knownAnswers.size() == MOST_KNOWN_ANSWERS) knownAnswers.clear();
        return knownAnswers.computeIfAbsent(introspection.answersKey(level), key -> {
            int[] answers = new int[routines.length];
            for (int i = 0; i < answers.length; i++) answers[i] = routines[i].applyAsInt(level);
            return answers;
        });
    }

    /** The number by which the host knows a slot, or 0 for none. */
    int handle(@Nullable Data slot) {
        return slot == null ? 0 : node(slot).handle;
    }

    private Node node(Data slot) {
        if (slot.ptr instanceof Node known) return known;
        Node node = new Node(freeHandles.isEmpty() ? ++handles : freeHandles.remove());
        slot.ptr = node;
        // The runtime puts this into trace records, where the host replaces it by the tool's value.
        slot.value = -node.handle;
        records.begin(RecordType.SLOT, 0).word(node.handle).word(0).end();
        return node;
    }

    void copy(Data from, Data to) {
        if (from.ptr == null && to.ptr == null) return;
        int original = handle(from);
        int copy = handle(to);
        records.begin(RecordType.SLOT, 0).word(copy).word(original).end();
    }

    void retire(Data slot) {
        if (!(slot.ptr instanceof Node node)) return;
        slot.ptr = null;
        freeHandles.add(node.handle);
        records.begin(RecordType.RETIRE, 0).word(node.handle).end();
    }

    /** Brings the host up to date on this thread, before the tool runs on it. From chunk to chunk nothing changes. */
    void update(int thread, boolean forChunk) {
        while (threads.size() <= thread) threads.add(new ThreadView());
        ThreadView view = threads.get(thread);
        long series = forChunk ? introspection.chunkSeries() : 0;
        if (forChunk && series == view.chunkSeries) return;
        view.chunkSeries = series;
        update(thread, view);
    }

    private void update(int thread, ThreadView view) {
        Ompt.TaskInfo info = introspection.enclosingTask(ompt, 0);
        Data task = info == null ? null : info.task();
        boolean moved = stacks != null && stacks.update(thread, world.stack());
        if (info != null) {
            if (task != view.task || view.settings != introspection.settingsChanged()) describe(info);
            else frame(info.task(), info.frame(), moved, world.isInProgram());
        }
        if (info != null && introspection.hasIrregularAncestors()) irregular(thread, view);
        else if (view.ancestors.length > 0) send(thread, view, new int[0]);
        view.task = task;
        view.settings = introspection.settingsChanged();

        Ompt.TargetInfo target = ompt.targetInfo();
        boolean changed = view.set(0, handle(ompt.threadData()));
        changed |= view.set(1, handle(task));
        changed |= view.set(2, dialect.number(ompt.state()));
        changed |= view.set(3, ompt.waitId());
        changed |= view.set(4, ompt.procId());
        changed |= view.set(5, target == null ? 0 : target.device());
        changed |= view.set(6, target == null ? 0 : target.targetId());
        changed |= view.set(7, target == null ? 0 : target.hostOpId());
        if (!changed) return;
        records.begin(RecordType.THREAD, thread);
        for (long word : view.words) records.word(word);
        records.end();
    }

    /** The innermost region and the nearest ancestors, which the tasks' links to their parents would not give. */
    private void irregular(int thread, ThreadView view) {
        regions(true);
        int[] words = new int[1 + 4 * IRREGULAR_LEVELS];
        int count = 0;
        words[count++] = handle(requireNonNull(ompt.parallelInfo(0)).parallel());
        for (int level = 0; level < IRREGULAR_LEVELS; level++) {
            Ompt.TaskInfo info = ompt.taskInfo(level);
            if (info == null) break;
            frame(info.task(), info.frame(), false, level == 0 && world.isInProgram());
            words[count++] = handle(info.task());
            words[count++] = handle(info.parallel());
            words[count++] = dialect.taskFlags(info.flags());
            words[count++] = info.threadNum();
        }
        send(thread, view, Arrays.copyOf(words, count));
    }

    private void send(int thread, ThreadView view, int[] ancestors) {
        if (Arrays.equals(ancestors, view.ancestors)) return;
        view.ancestors = ancestors;
        records.begin(RecordType.ANCESTORS, thread);
        for (int word : ancestors) records.word(word);
        records.end();
    }

    /** The current task, its ancestors up to the first that is unchanged, and the regions around it. */
    private void describe(Ompt.TaskInfo current) {
        Ompt.TaskInfo info = current;
        for (int level = 0; info != null; level++) {
            Ompt.TaskInfo parent = introspection.enclosingTask(ompt, level + 1);
            boolean moved = frame(info.task(), info.frame(), true, level == 0 && world.isInProgram());
            if (!(task(info, parent, level) || moved) && level > 0) break;
            info = parent;
        }
        regions(false);
    }

    /** The regions around this thread, all of them or up to the first that is unchanged. */
    private void regions(boolean all) {
        Ompt.ParallelInfo region = ompt.parallelInfo(0);
        for (int level = 0; region != null; level++) {
            Ompt.ParallelInfo outer = ompt.parallelInfo(level + 1);
            int parent = handle(outer == null ? null : outer.parallel());
            Node node = node(region.parallel());
            boolean unchanged = node.outerRegion == parent && node.teamSize == region.teamSize();
            if (unchanged && !all) break;
            node.outerRegion = parent;
            node.teamSize = region.teamSize();
            if (!unchanged)
                records.begin(RecordType.REGION, 0)
                        .word(node.handle)
                        .word(parent)
                        .word(region.teamSize())
                        .end();
            region = outer;
        }
    }

    /** Sends a task's state if it has changed, and returns whether it had. */
    private boolean task(Ompt.TaskInfo info, Ompt.@Nullable TaskInfo parent, int level) {
        Node node = node(info.task());
        int[] answers = answers(level);
        int[] identity = {
            handle(parent == null ? null : parent.task()),
            handle(info.parallel()),
            dialect.taskFlags(info.flags()),
            info.threadNum()
        };
        if (Arrays.equals(identity, node.identity) && Arrays.equals(answers, node.answers)) return false;
        node.identity = identity;
        node.answers = answers;
        records.begin(RecordType.TASK, 0).word(node.handle);
        for (int field : identity) records.word(field);
        records.ints(answers).end();
        return true;
    }

    /** The frame of a task that a callback names. */
    void frame(Data task, Frame frame) {
        frame(task, frame, false, false);
    }

    /**
     * Sends a task's frame if it has changed, and returns whether it had. The runtime says which of the two addresses are set,
     * and the task's place on the host's stack gives their values.
     *
     * @param running whether its own code is running, so that it has not entered the runtime
     */
    private boolean frame(Data task, Frame frame, boolean moved, boolean running) {
        Node node = node(task);
        if (moved || node.span == null) node.span = world.span(task);
        World.Span span = node.span == null ? NOWHERE : node.span;
        // A frame of the runtime lies next to the task's first or last one.
        long exit = frame.exitFrame == 0 ? 0 : below(span.exit() + (isOwn(frame.exitFlags) ? 1 : 0), frame.exitFlags);
        long enter = frame.enterFrame == 0 || running
                ? 0
                : below(span.innermost() + (isOwn(frame.enterFlags) ? 0 : 1), frame.enterFlags);
        int flags = frame.exitFlags << Short.SIZE | frame.enterFlags;
        if (exit == node.exitFrame
                && enter == node.enterFrame
                && span.thread() == node.frameThread
                && flags == node.frameFlags) return false;
        node.exitFrame = exit;
        node.enterFrame = enter;
        node.frameThread = span.thread();
        node.frameFlags = flags;
        records.begin(RecordType.FRAME, span.thread())
                .word(node.handle)
                .word(exit)
                .word(enter);
        records.word(frame.exitFlags).word(frame.enterFlags).end();
        return true;
    }

    private static boolean isOwn(int flags) {
        return (flags & Frame.APPLICATION) != 0;
    }

    /** How far below the base of its stack the frame at this depth lies. */
    private static long below(int depth, int flags) {
        int past = (flags & Frame.STACK_ADDRESS) == Frame.CFA ? 1 : 0;
        return (long) StackMirror.FRAME_BYTES * Math.max(1, depth - past);
    }
}
