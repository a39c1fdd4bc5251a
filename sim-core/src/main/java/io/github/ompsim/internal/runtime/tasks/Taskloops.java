package io.github.ompsim.internal.runtime.tasks;

import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.ompt.WorkEvents;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.schedule.internal.Shares;
import java.util.List;
import java.util.function.Consumer;

/** {@code taskloop}: a task for each chunk. */
public final class Taskloops {
    /** Without a clause, LLVM makes this many tasks for each thread, and GCC one. */
    private static final int LLVM_TASKS_PER_THREAD = 10;

    /** The most tasks that LLVM generates in sequence, however large the team. */
    private static final int LLVM_MAX_SEQUENCE = 256;

    private final Tasking tasking;
    private final TaskScheduler scheduler;
    private final WorkEvents events;
    private final int tasksPerThread;
    private final boolean honoursUntied;
    private final boolean splits;
    private final boolean gcc;

    public Taskloops(Tasking tasking, TaskScheduler scheduler, WorkEvents events, Profile profile) {
        this.tasking = tasking;
        this.scheduler = scheduler;
        this.events = events;
        tasksPerThread = profile.arithmetic() == Profile.Arithmetic.LLVM ? LLVM_TASKS_PER_THREAD : 1;
        honoursUntied = !profile.has(Quirk.TASKLOOP_ALWAYS_TIED);
        gcc = profile.has(Quirk.GCC_TASKS);
        splits = profile.has(Quirk.TASKLOOP_SPLIT);
    }

    public void taskloop(OmpThread t, Op.Taskloop op) {
        new Taskloop(t, op).start(t);
    }

    /** Grants a task its chunk the first time that it asks, and then nothing. */
    public void next(OmpThread t) {
        ExplicitTask task = (ExplicitTask) t.task;
        if (task.chunkSize > 0) events.taskloopChunk(t, task);
        t.context.chunkStart = task.chunkStart;
        t.context.chunkSize = task.chunkSize;
        task.chunkSize = 0;
        t.proceed();
    }

    private final class Taskloop {
        private final Op.Taskloop op;
        private final Task creator;
        private final Closure closure;
        private final boolean ifFalse;
        private final int flags;
        private final int priority;
        private final long count;
        private final long tasks;

        /** The size of each chunk but the last, or 0 if they are balanced. */
        private final long strictGrain;

        private final long maxSequence;
        private final long origin;
        private final long step;
        private long made;

        Taskloop(OmpThread t, Op.Taskloop op) {

            this.op = op;
            creator = t.task;
            count = Operands.iterations(t.operand(3), op.code());
            long grain = Operands.positive(t.operand(4), 0, "grainsize", op.code());

            long wanted =
                    Operands.positive(t.operand(5), (long) t.team().size * tasksPerThread, "num_tasks", op.code());
            boolean strict = op.strict() && !gcc;
            strictGrain = strict ? grain : 0;
            origin = gcc ? t.operand(6) : 0;
            step = gcc ? t.operand(7) : 1;
            if (count == 0 || grain == 0) tasks = Math.min(wanted, count);
            else tasks = strict ? (count - 1) / grain + 1 : Math.max(1, count / grain);
            closure = creator.stack().region();
            ifFalse = t.operand(0) == 0;
            boolean untied = op.untied() && honoursUntied;
            flags = tasking.flags(t, untied, op.mergeable());
            priority = tasking.priority(t);
            maxSequence = !ifFalse && splits
                    ? Math.min(t.team().size * LLVM_TASKS_PER_THREAD, LLVM_MAX_SEQUENCE)
                    : Long.MAX_VALUE;
        }

        void start(OmpThread t) {
            if (tasks == 0) closure.discard();
            events.taskloop(t, Endpoint.BEGIN, count, events.taskloopCode(op));
            generate(t, 0, tasks, () -> {
                events.taskloop(t, Endpoint.END, count, events.taskloopCode(op));
                t.proceed();
            });
        }

        /** Makes the tasks of these chunks. If there are too many, an extra task generates the second half. */
        private void generate(OmpThread t, long from, long to, Runnable then) {
            if (from == to) {
                then.run();
            } else if (to - from > maxSequence) {
                long middle = from + (to - from) / 2;
                int plain = TaskFlags.EXPLICIT | (tasking.isFinal(creator) ? TaskFlags.FINAL : 0);
                child(
                        t,
                        plain,
                        () -> generate(t, from, middle, then),
                        task -> task.body = thread -> generate(thread, middle, to, () -> scheduler.finish(task)));
            } else {
                child(t, flags, () -> generate(t, from + 1, to, then), task -> {
                    task.priority = priority;
                    task.chunkStart = start(from);
                    task.chunkSize = start(from + 1) - start(from);
                    task.reportedStart = Cursor.lowest(origin, step, task.chunkStart, task.chunkSize);
                    tasking.run(task, closure.start(Closure.TASK));
                    if (++made == tasks) closure.discard();
                });
            }
        }

        private void child(OmpThread t, int childFlags, Runnable then, Consumer<ExplicitTask> prepare) {
            tasking.generate(
                    t,
                    creator,
                    childFlags,
                    ifFalse,
                    List.of(),
                    op.code(),
                    () -> {
                        creator.enterNoted = false;
                        t.after(0, then);
                    },
                    task -> {
                        task.ofTaskloop = true;
                        task.reportedCode = events.taskloopCode(op);
                        prepare.accept(task);
                    });
        }

        private long start(long chunk) {
            if (chunk == tasks) return count;
            return strictGrain > 0 ? chunk * strictGrain : Shares.evenStart(count, tasks, chunk);
        }
    }
}
