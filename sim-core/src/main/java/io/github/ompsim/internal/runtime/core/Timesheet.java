package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Cause;
import io.github.ompsim.internal.runtime.core.Breakdown.Weight;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Enters a thread's time in the {@link Breakdown}. Its code counts for the construct that it is in, and the rest of its time
 * for the cause that the runtime named last.
 */
public final class Timesheet {
    private static final List<Cause> IN_CODE =
            List.of(Cause.COPIES, Cause.SHARING, Cause.BANDWIDTH, Cause.CORES, Cause.LATENCY);

    private final OmpThread thread;

    /** Null for a hidden thread, and on a GPU. */
    private final @Nullable Breakdown breakdown;

    private boolean inUse;
    private boolean awake;
    private Cause cause = Cause.FORKS_AND_BARRIERS;
    private CodePointer code = Breakdown.NOWHERE;

    /** Whether it waits in a barrier, where the cause is known only once all have come. */
    private boolean undecided;

    private long idle;
    private CodePointer barrier = Breakdown.NOWHERE;

    // How much of each has been entered. A cost is known as it begins, so the clock may have yet to catch up.
    private long time;
    private long stalled;
    private long busy;
    private final long[] inCode = new long[IN_CODE.size()];
    private long callbacksOwed;

    Timesheet(OmpThread thread, @Nullable Breakdown breakdown) {
        this.thread = thread;
        this.breakdown = breakdown;
        if (breakdown != null) breakdown.register(this);
    }

    public void spendOn(Cause next, CodePointer place) {
        settle();
        cause = next;
        code = place;
        undecided = false;
    }

    /** The same until {@link #takeIdle} is called. */
    public void waitInBarrier(CodePointer place) {
        spendOn(Cause.IMBALANCE, place);
        barrier = place;
        undecided = true;
    }

    /** Hands over its waits in barriers, for the caller to enter. */
    long takeIdle() {
        settle();
        long taken = idle;
        idle = 0;
        return taken;
    }

    void flush() {
        if (breakdown != null) breakdown.add(Cause.IMBALANCE, barrier, Weight.ONCE, takeIdle());
    }

    void charge(long picos) {
        callbacksOwed += picos;
    }

    /** A thread that is not awake is blocked, or waits for a device. */
    public void setAwake(boolean wakes) {
        if (breakdown == null || wakes == awake) return;
        if (!inUse) {
            breakdown.use(1, code);
            inUse = true;
            time = thread.now();
            stalled = breakdown.stalled();
        }
        awake = wakes;
        breakdown.wake(wakes ? 1 : -1);
    }

    void park() {
        if (breakdown == null || !inUse) return;
        flush();
        setAwake(false);
        inUse = false;
        breakdown.use(-1, code);
    }

    /** Enters the time so far. It must be called before the thread's task or construct changes. */
    public void settle() {
        if (breakdown == null || !inUse || time == thread.now()) return;
        long rest = thread.now() - time - (breakdown.stalled() - stalled);
        time = thread.now();
        stalled = breakdown.stalled();
        long worked = Math.max(0, Math.min(rest, thread.busySoFar() - busy));
        if (worked > 0) enterCode(breakdown, worked);
        rest -= worked;
        // What holds up serial code holds up every thread.
        Weight weight = breakdown.isSerial() ? Weight.EVERY_THREAD : Weight.ONCE;
        long callbacks = Math.min(rest, callbacksOwed);
        callbacksOwed -= callbacks;
        breakdown.add(Cause.CALLBACKS, Breakdown.NOWHERE, weight, callbacks);
        rest -= callbacks;
        Cursor cursor = thread.task.cursor;
        if (cursor != null) {
            long dispatch = Math.min(rest, cursor.dispatchPicos - cursor.dispatchEntered);
            cursor.dispatchEntered += dispatch;
            breakdown.add(Cause.DISPATCH, cursor.op.code(), weight, dispatch);
            rest -= dispatch;
        }
        if (undecided && weight == Weight.ONCE) idle += rest;
        else breakdown.add(cause, code, weight, rest);
    }

    private void enterCode(Breakdown all, long picos) {
        busy += picos;
        CodePointer place = place();
        if (all.isSerial()) {
            all.add(Cause.SERIAL, place, Weight.EVERY_THREAD, picos);
            all.add(Cause.SERIAL, place, Weight.MINUS_ONCE, picos);
        }
        long work = picos;
        for (int i = 0; i < inCode.length && thread.contendedStretches() > 0; i++) {
            long part = Math.min(work, thread.heldUpBy(IN_CODE.get(i)) - inCode[i]);
            inCode[i] += part;
            all.add(IN_CODE.get(i), place, Weight.ONCE, part);
            work -= part;
        }
        all.add(Cause.WORK, place, Weight.ONCE, work);
    }

    private CodePointer place() {
        Task task = thread.task;
        CodePointer region = task.member().team.code;
        if (region == null) return Breakdown.SERIAL_CODE;
        if (task.cursor != null) return task.cursor.op.code();
        return task instanceof ExplicitTask explicit ? explicit.code : region;
    }
}
