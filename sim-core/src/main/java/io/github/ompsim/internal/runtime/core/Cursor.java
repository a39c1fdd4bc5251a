package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Loss;
import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Frame;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.schedule.Chunk;
import org.jspecify.annotations.Nullable;

/** One thread's way through a worksharing construct. {@code Dispatching} moves it on. */
public final class Cursor {
    public final OmpThread thread;
    public final Op.WorkBegin op;
    public final Workshare work;
    public final WorkType type;
    public final @Nullable Cursor outer;
    public final int index;
    public final Chunk chunk = new Chunk();

    // These are the thread's and its task's, and are kept here to be one step nearer.
    public final Context context;
    public final CallStack stack;
    public final Frame frame;
    public final Slots task;
    public final Slots region;

    /** Whether this thread leaves by cancellation. */
    public boolean cancelled;

    /** The iteration whose ordered region it is in. */
    public long orderedIteration;

    /** Null if chunks are not reported one by one. */
    public @Nullable DispatchKind reportedAs;

    /** What is reported as the first iteration, and from each to the next. */
    public long origin;

    public long step = 1;

    /** Whether it holds a chunk that has yet to run, because the dispatch takes time. */
    public boolean paying;

    /** Whether its requests need more than a call of the dispatcher. */
    public boolean isOrderedOrMerging;

    public long chunks;

    /** When its latest chunk started, or will once it is paid for. */
    public long startedAt;

    public long dispatchPicos;

    /** The part of that which is on its thread's timesheet. */
    long dispatchEntered;

    private final long busyBefore;
    private final long overheadBefore;
    private final long contendedBefore;
    private final long bytesBefore;
    private final long flopsBefore;

    public Cursor(OmpThread thread, Op.WorkBegin op, Workshare work, WorkType type, int index) {
        this.thread = thread;
        this.op = op;
        this.work = work;
        this.type = type;
        this.index = index;
        outer = thread.task.cursor;
        context = thread.context;
        stack = thread.task.stack();
        frame = stack.top();
        task = thread.task.slots;
        region = thread.team().region;
        busyBefore = thread.busy();
        overheadBefore = thread.overhead();
        contendedBefore = thread.contendedStretches();
        bytesBefore = thread.traffic();
        flopsBefore = context.flops;
    }

    /** The lowest value that a counter from this origin has in a chunk. */
    public static long lowest(long origin, long step, long start, long size) {
        return origin + step * (step > 0 ? start : start + size - 1);
    }

    /** Null unless the chunk is a section. */
    public @Nullable CodePointer section() {
        return reportedAs == DispatchKind.SECTION ? op.sections().get((int) chunk.start()) : null;
    }

    /** Whether it has shared a core or memory with another thread since it began. */
    public boolean hasContended() {
        return thread.contendedStretches() != contendedBefore;
    }

    public long chunkStart() {
        return work.first + chunk.start();
    }

    public long chunkEnd() {
        return chunkStart() + chunk.size();
    }

    public void leave(Losses losses) {
        losses.add(Loss.Kind.DISPATCH, op.code(), dispatchPicos, thread);
        if (work.execution == null) return;
        work.execution.leave(thread.now(), chunks, thread.busy() - busyBefore, thread.overhead() - overheadBefore);
        work.execution.count(thread.traffic() - bytesBefore, context.flops - flopsBefore);
    }
}
