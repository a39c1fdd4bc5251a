package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.Protocol.RecordType;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.World;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

    private static final World.Span NOWHERE = new World.Span(0, 1, 1);

    private final Ompt ompt;
    private final Introspection introspection;
    private final Dialect dialect;
    private final Records records;
    private final IntUnaryOperator[] routines;
    private final ArrayDeque<Integer> freeHandles = new ArrayDeque<>();
    private final List<ThreadView> threads = new ArrayList<>();
    private final long[] threadWords = new long[8];
    private final World world;
    private int handles;

    /** Null until the host has said where the program's code is. */
    @Nullable
    StackMirror stacks;

    /** What the host knows of a thread, region, task or operation. It lives in the slot's pointer. */
    private static final class Node {
        final Data slot;
        final int handle;
        boolean isRegion;
        int[] identity = {};
        int[] answers = {};

        /** What was sent of its frame. */
        long exitFrame = -1;

        long enterFrame;
        int frameThread;
        int frameFlags;
        World.@Nullable Span span;

        Node(Data slot, int handle) {
            this.slot = slot;
            this.handle = handle;
        }
    }

    private static final class ThreadView {
        final long[] words = new long[8];

        @Nullable
        Data task;

        long settings = -1;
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
        int[] answers = new int[routines.length];
        for (int i = 0; i < answers.length; i++) answers[i] = routines[i].applyAsInt(level);
        return answers;
    }

    /** The number by which the host knows a slot, or 0 for none. */
    int handle(@Nullable Data slot) {
        return slot == null ? 0 : node(slot).handle;
    }

    private Node node(Data slot) {
        // If the runtime copied this slot from another, it holds the other's node, and the host must copy it too.
        int original = 0;
        if (slot.ptr instanceof Node known) {
            if (known.slot == slot) return known;
            original = known.handle;
        }
        Node node = new Node(slot, freeHandles.isEmpty() ? ++handles : freeHandles.remove());
        slot.ptr = node;
        // The runtime puts this into trace records, where the host replaces it by the tool's value.
        slot.value = -node.handle;
        records.begin(RecordType.SLOT, 0).word(node.handle).word(original).end();
        return node;
    }

    void retire(Data slot) {
        if (!(slot.ptr instanceof Node node) || node.slot != slot) return;
        slot.ptr = null;
        freeHandles.add(node.handle);
        records.begin(RecordType.RETIRE, 0).word(node.handle).end();
    }

    /** Brings the host up to date on this thread, before the tool runs on it. */
    void update(int thread) {
        while (threads.size() <= thread) threads.add(new ThreadView());
        ThreadView view = threads.get(thread);
        Ompt.TaskInfo info = ompt.taskInfo(0);
        Data task = info == null ? null : info.task();
        boolean moved = stacks != null && stacks.update(thread, world.stack());
        if (info != null) {
            if (task != view.task || view.settings != introspection.settingsChanged()) describe(info);
            else frame(info.task(), info.frame(), moved, world.isInProgram());
        }
        view.task = task;
        view.settings = introspection.settingsChanged();

        Ompt.TargetInfo target = ompt.targetInfo();
        threadWords[0] = handle(ompt.threadData());
        threadWords[1] = handle(task);
        threadWords[2] = dialect.number(ompt.state());
        threadWords[3] = ompt.waitId();
        threadWords[4] = ompt.procId();
        threadWords[5] = target == null ? 0 : target.device();
        threadWords[6] = target == null ? 0 : target.targetId();
        threadWords[7] = target == null ? 0 : target.hostOpId();
        if (Arrays.equals(threadWords, view.words)) return;
        System.arraycopy(threadWords, 0, view.words, 0, threadWords.length);
        records.begin(RecordType.THREAD, thread);
        for (long word : threadWords) records.word(word);
        records.end();
    }

    /** The current task, its ancestors up to the first that is unchanged, and the regions around it. */
    private void describe(Ompt.TaskInfo current) {
        Ompt.TaskInfo info = current;
        for (int level = 0; info != null; level++) {
            Ompt.TaskInfo parent = ompt.taskInfo(level + 1);
            boolean moved = frame(info.task(), info.frame(), true, level == 0 && world.isInProgram());
            if (!(task(info, parent, answers(level)) || moved) && level > 0) break;
            info = parent;
        }
        Ompt.ParallelInfo region = ompt.parallelInfo(0);
        for (int level = 0; region != null && !node(region.parallel()).isRegion; level++) {
            Ompt.ParallelInfo outer = ompt.parallelInfo(level + 1);
            int parent = handle(outer == null ? null : outer.parallel());
            Node node = node(region.parallel());
            node.isRegion = true;
            records.begin(RecordType.REGION, 0)
                    .word(node.handle)
                    .word(parent)
                    .word(region.teamSize())
                    .end();
            region = outer;
        }
    }

    /** Sends a task's state if it has changed, and returns whether it had. */
    private boolean task(Ompt.TaskInfo info, Ompt.@Nullable TaskInfo parent, int[] answers) {
        Node node = node(info.task());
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
