package io.github.ompsim.internal.runtime.loops;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Executable;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.hardware.engine.Runner;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.DispatchPrices;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Stretches;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.internal.runtime.ompt.Tools;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.schedule.Chunk;
import io.github.ompsim.schedule.internal.Lookahead;
import io.github.ompsim.schedule.internal.StaticDispatcher;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The dispatch path: a thread takes a chunk, pays for it and runs it. Every chunk of every worksharing construct comes
 * this way, and none allocates.
 *
 * <p>One call serves a team for as long as the next event is that team's, so what the threads share is looked up only once.
 *
 * <p>A chunk that must be paid for is two events: the request, and the start of the chunk. While nothing but such requests
 * can lie between the two, and each of them will start later still, the chunk runs ahead as part of its request. Chunks
 * start in the same order and at the same times as they would otherwise.
 */
public final class Dispatching {
    /** In place of a time: the thread has left this path, and its next event is set already. */
    private static final long LEFT = Runner.UNKNOWN;

    private final Engine engine;
    private final Tools tools;
    private final OrderedLoops ordered;
    private final Executable executable;
    private final boolean noisy;
    private final @Nullable Stretches stretches;

    /** Whether the results depend on where each of a thread's chunks ends, even if no tool is told of them. */
    private final Predicate<Cursor> showsEachChunk;

    /** By slot in the engine, the threads whose next event is a request for a chunk, or the end of paying for one. */
    private @Nullable Cursor[] waiting = {};

    public Dispatching(
            Engine engine,
            Tools tools,
            OrderedLoops ordered,
            Executable executable,
            @Nullable Stretches stretches,
            Predicate<Cursor> showsEachChunk) {
        this.ordered = ordered;
        this.executable = executable;
        this.showsEachChunk = showsEachChunk;
        this.stretches = stretches;
        noisy = stretches != null && stretches.isNoisy();
        this.engine = engine;
        this.tools = tools;
    }

    void prepare(Cursor cursor) {
        Workshare work = cursor.work;
        cursor.isOrderedOrMerging = cursor.op.ordered()
                || (work.dispatcher instanceof StaticDispatcher fixed
                        && requireNonNull(work.prices).fixed == 0
                        && fixed.chunks(cursor.index) > 3
                        && !noisy
                        && executable.isUniform(cursor.op.next()));
    }

    /** Takes the step that is under way, which is this cursor's, and those that follow it in the same construct. */
    public void serve(Cursor first) {
        tools.chunkSeries++;
        int slot = first.thread.slot();
        if (slot >= waiting.length) waiting = Arrays.copyOf(waiting, 2 * slot + 1);
        @Nullable Cursor[] cursors = waiting;
        cursors[slot] = first;
        Workshare work = first.work;
        DispatchPrices prices = requireNonNull(work.prices);
        Op next = first.op.next();
        long since = engine.now();
        long now = since;
        Lookahead lookahead = null;
        int untilCheck = engine.actors();
        for (Cursor cursor = first; ; ) {
            long time = cursor.paying || take(cursor, work, prices, now) ? cursor.startedAt : LEFT;
            if (lookahead != null && !lookahead.servesEveryThread()) lookahead = null;
            boolean paying = time > now && !engine.advance(slot, time, lookahead != null);
            cursor.paying = paying;
            if (!paying && time != LEFT) time = run(cursor, work, next, time);
            if (time == LEFT) {
                cursors[slot] = null;
                return;
            }
            slot = engine.wakeAndStepOn(cursor.thread, slot, time);
            // The check visits every actor, so it comes only once in as many steps.
            if (lookahead == null && --untilCheck == 0) {
                untilCheck = engine.actors();
                lookahead = startRunningAhead(work, since);
                if (lookahead != null) slot = engine.stepOn();
            }
            cursor = slot < cursors.length ? cursors[slot] : null;
            if (cursor == null || cursor.work != work) return;
            now = engine.now();
        }
    }

    /**
     * Returns null unless every pending event is a request of this construct, or the start of a chunk that was asked for after
     * {@code since}. Otherwise it moves each such start back to the time of its request, so that all events are in one order.
     */
    private @Nullable Lookahead startRunningAhead(Workshare work, long since) {
        if (!(work.dispatcher instanceof Lookahead lookahead) || !lookahead.servesEveryThread()) return null;
        for (int slot = 0; slot < engine.actors(); slot++) {
            if (!engine.isAwake(slot)) continue;
            Cursor cursor = slot < waiting.length ? waiting[slot] : null;
            if (cursor == null || cursor.work != work || cursor.isOrderedOrMerging || cursor.thread.isHeldUp(since))
                return null;
            if (cursor.paying && (cursor.chunk.nowPicos() <= since || cursor.chunk.source() == Chunk.Source.STOLEN))
                return null;
        }
        for (Cursor cursor : waiting) {
            if (cursor != null && cursor.paying) engine.wake(cursor.thread, cursor.chunk.nowPicos());
        }
        return lookahead;
    }

    /** Returns whether there is a chunk, which then starts once the thread has paid for it. */
    private boolean take(Cursor cursor, Workshare work, DispatchPrices prices, long now) {
        Chunk chunk = cursor.chunk;
        chunk.setTimes(now, cursor.chunks == 0 ? 0 : now - cursor.startedAt);
        if (!(cursor.isOrderedOrMerging ? nextOrderedOrMerged(cursor) : work.dispatcher.next(cursor.index, chunk))) {
            cursor.context.chunkSize = 0;
            cursor.thread.proceed();
            return false;
        }
        long picos = prices.charge(chunk.source(), now);
        cursor.dispatchPicos += picos;
        cursor.startedAt = picos == 0 ? now : cursor.thread.pay(picos, now);
        return true;
    }

    private boolean nextOrderedOrMerged(Cursor cursor) {
        if (cursor.chunks > 0 && cursor.op.ordered()) ordered.finishChunk(cursor);
        else if (cursor.chunks > 1 || (cursor.chunks == 1 && mayMerge(cursor)))
            return merge(cursor, (StaticDispatcher) cursor.work.dispatcher);
        return cursor.work.dispatcher.next(cursor.index, cursor.chunk);
    }

    /** Chunks that cost the same may run as one if nothing depends on each of them. */
    private boolean mayMerge(Cursor cursor) {
        boolean heard = cursor.reportedAs != null && tools.isDispatchHeard();
        cursor.isOrderedOrMerging = !heard && !showsEachChunk.test(cursor);
        return cursor.isOrderedOrMerging;
    }

    /** Grants all the chunks between the thread's first and its last as one, and then the last. */
    private boolean merge(Cursor cursor, StaticDispatcher fixed) {
        int index = cursor.index;
        long last = fixed.chunks(index) - 1;
        if (cursor.chunks > last) return false;
        if (cursor.chunks == last) {
            cursor.chunk.set(fixed.start(index, last), fixed.size(index, last), Chunk.Source.FIXED);
            return true;
        }
        long iterations = fixed.iterations(index) - fixed.size(index, 0) - fixed.size(index, last);
        cursor.chunk.set(fixed.start(index, 1), iterations, Chunk.Source.FIXED);
        // Running it counts one more.
        cursor.chunks += last - 2;
        if (cursor.reportedAs != null) tools.countDispatches(last - 2);
        return true;
    }

    /** Returns when the thread will ask for another chunk. */
    @SuppressWarnings("ReferenceEquality") // An op is made once.
    private long run(Cursor cursor, Workshare work, Op next, long now) {
        OmpThread thread = cursor.thread;
        long start = work.first + cursor.chunk.start();
        long size = cursor.chunk.size();
        cursor.chunks++;
        DispatchKind kind = cursor.reportedAs;
        if (kind != null) {
            long reported = Cursor.lowest(cursor.origin, cursor.step, start, size);
            tools.dispatch(thread, cursor.region, cursor.task, kind, reported, size, cursor.section());
        }
        Context context = cursor.context;
        context.chunkStart = start;
        context.chunkSize = size;
        if (thread.isHeldUp(now)) {
            thread.proceed();
            return LEFT;
        }
        Op op = cursor.stack.resumeAt(cursor.frame, context);
        if (op != next || context.locked != 0) {
            thread.stopAt(op);
            return LEFT;
        }
        if (context.bytes != 0 || noisy || thread.sharesCore() || (stretches != null && stretches.hasAccesses()))
            return thread.startStretch();
        long picos = context.picos;
        context.picos = 0;
        return thread.runAlone(picos, now);
    }
}
