package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Locks, {@code critical}, {@code atomic} and {@code ordered}. */
final class MutexRules {
    /** A release is logged after it happens, so a mutex can seem to have several holders for a moment. */
    static final class Mutex {
        final List<Hold> holds = new ArrayList<>(0);
        boolean initialized;
    }

    private static final class Hold {
        final Object owner;
        final TracedThread thread;
        final long line;
        int depth;
        boolean contested;

        Hold(Object owner, TracedThread thread, long line) {
            this.owner = owner;
            this.thread = thread;
            this.line = line;
        }
    }

    /** A violation to report unless the thread's next event releases the mutex. */
    record PendingRelease(long waitId, DeferredViolation violation) {}

    /** Holds pile up only in a trace that has lost releases. */
    private static final int MOST_HOLDS = 4096;

    private final Trace trace;
    private final Map<Long, Mutex> mutexes = new HashMap<>();

    MutexRules(Trace trace) {
        this.trace = trace;
    }

    void checkPendingRelease(TracedThread thread, Event event) {
        PendingRelease pendingRelease = thread.pendingRelease;
        if (pendingRelease == null) return;
        thread.pendingRelease = null;
        if (event.callback() == Callback.MUTEX_RELEASED && event.number(Field.WAIT_ID) == pendingRelease.waitId())
            return;
        trace.findings.confirm(pendingRelease.violation(), null);
    }

    void init(TracedThread thread, Event event) {
        // A program may reuse a lock's memory without destroying the lock, so this is no violation.
        Mutex mutex = new Mutex();
        mutex.initialized = true;
        Mutex old = mutexes.put(event.number(Field.WAIT_ID), mutex);
        if (old != null) old.holds.stream().filter(hold -> hold.contested).forEach(mutex.holds::add);
    }

    void destroy(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        Mutex mutex = inUse(id, true);
        mutex.initialized = false;
        checkFree(mutex, id, thread, Rule.LOCK_LIFETIME, "destroyed");
        retire(id, mutex);
    }

    void acquire(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        if (thread.current != null) trace.tasks.checkNotWaiting(thread.current, event);
        if (isLock(event) && trace.registered.always(Callback.LOCK_INIT)) inUse(id, true);
        thread.acquiring = id;
    }

    void acquired(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        checkAnswers(thread, event);
        boolean ordered = event.constant(Field.KIND) == MutexKind.ORDERED;
        Mutex mutex = ordered ? orderedOf(thread) : inUse(id, isLock(event));
        if (mutex == null) return;
        if (ordered) checkOrder(thread);
        if (trace.registered.always(Callback.MUTEX_RELEASED)) {
            checkFree(mutex, id, thread, Rule.MUTEX_EXCLUSIVE, "acquired");
            if (mutex.holds.size() == MOST_HOLDS) mutex.holds.remove(0);
            mutex.holds.add(new Hold(owner(thread), thread, trace.findings.line));
        }
        retire(id, mutex);
    }

    void released(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        boolean ordered = event.constant(Field.KIND) == MutexKind.ORDERED;
        Mutex mutex = ordered ? orderedOf(thread) : mutexes.get(id);
        if (ordered && mutex == null) return;
        Hold hold = held(mutex, thread, event);
        if (mutex == null || hold == null) return;
        if (hold.depth > 0 && trace.registered.paired(Callback.NEST_LOCK)) {
            trace.findings.add(
                    Rule.MUTEX_RELEASED_BY_OWNER, Names.address(id) + " is released while it is still nested");
        }
        mutex.holds.remove(hold);
        retire(id, mutex);
    }

    void nest(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        if (ScopeRules.begins(event)) checkAnswers(thread, event);
        Hold hold = held(mutexes.get(id), thread, event);
        if (hold == null) return;
        if (ScopeRules.begins(event)) hold.depth++;
        if (!ScopeRules.ends(event)) return;
        if (hold.depth > 0) hold.depth--;
        else if (trace.registered.paired(Callback.NEST_LOCK))
            trace.findings.add(
                    Rule.MUTEX_RELEASED_BY_OWNER, "nest_lock of " + Names.address(id) + " ends, but has not begun");
    }

    private void checkAnswers(TracedThread thread, Event event) {
        long id = event.number(Field.WAIT_ID);
        if (thread.acquiring == null || thread.acquiring != id) {
            trace.findings.add(
                    Rule.MUTEX_ACQUIRE_BEFORE_ACQUIRED,
                    thread + " gets " + Names.address(id) + " without a mutex_acquire of it");
        }
        thread.acquiring = null;
    }

    private void checkOrder(TracedThread thread) {
        Scope loop = thread.current == null ? null : thread.current.work;
        if (loop == null || loop.step == null || loop.dispatches == 0) return;
        // A loop variable may count down.
        if (trace.chunks.countingQuirk(loop.step) != null) return;
        if (loop.chunkStart < loop.step.orderedStart) {
            trace.findings.once(
                    loop.step,
                    Rule.ORDERED_IN_ITERATION_ORDER,
                    "the chunk from " + loop.chunkStart + " enters ordered after the chunk from "
                            + loop.step.orderedStart);
        }
        loop.step.orderedStart = loop.chunkStart;
    }

    /** Loops may share a wait id, but each excludes only its own ordered regions. */
    private static @Nullable Mutex orderedOf(TracedThread thread) {
        Scope loop = thread.current == null ? null : thread.current.work;
        return loop == null || loop.step == null ? null : loop.step.ordered;
    }

    private void checkFree(Mutex mutex, long id, TracedThread by, Rule rule, String verb) {
        // Only the latest holder is checked. The earlier ones were checked when it acquired the mutex.
        Hold hold = mutex.holds.isEmpty() ? null : mutex.holds.get(mutex.holds.size() - 1);
        if (hold == null || hold.contested) return;
        hold.contested = true;
        String explanation =
                Names.address(id) + " is " + verb + " while " + hold.owner + " holds it, since line " + hold.line;
        TracedThread holder = hold.thread;
        if (holder == by || holder.ended || holder.pendingRelease != null) trace.findings.add(rule, explanation);
        else
            holder.pendingRelease =
                    new PendingRelease(id, new DeferredViolation(trace.findings.line, rule, explanation));
    }

    private @Nullable Hold held(@Nullable Mutex mutex, TracedThread thread, Event event) {
        Object owner = owner(thread);
        for (int i = mutex == null ? -1 : mutex.holds.size() - 1; mutex != null && i >= 0; i--) {
            if (mutex.holds.get(i).owner.equals(owner)) return mutex.holds.get(i);
        }
        trace.findings.add(
                Rule.MUTEX_RELEASED_BY_OWNER,
                owner + " has " + event.callback() + " of " + Names.address(event.number(Field.WAIT_ID))
                        + ", which it does not hold");
        return null;
    }

    private Mutex inUse(long id, boolean lock) {
        Mutex mutex = mutexes.computeIfAbsent(id, key -> new Mutex());
        if (lock && !mutex.initialized && trace.registered.always(Callback.LOCK_INIT)) {
            trace.findings.add(
                    Rule.LOCK_LIFETIME, "the lock " + Names.address(id) + " is used, but is not initialised");
            mutex.initialized = true;
        }
        return mutex;
    }

    private void retire(long id, Mutex mutex) {
        if (!mutex.initialized && mutex.holds.isEmpty()) mutexes.remove(id, mutex);
    }

    private Object owner(TracedThread thread) {
        return thread.current != null && trace.registered.followTasks() ? thread.current : thread;
    }

    private static boolean isLock(Event event) {
        Constant kind = event.constant(Field.KIND);
        return kind != null && kind.number() <= MutexKind.TEST_NEST_LOCK.number();
    }
}
