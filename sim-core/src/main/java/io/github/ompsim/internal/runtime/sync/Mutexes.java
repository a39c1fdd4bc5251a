package io.github.ompsim.internal.runtime.sync;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.Contention;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.State;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Locks, {@code critical} and {@code atomic}. */
public final class Mutexes {
    /** The lock, and the data that it guards. */
    private static final int LINES = 2;

    /** A queue's head and the waiter's flag move as well. */
    private static final int QUEUED_LINES = 4;

    private final Engine engine;
    private final Events events;
    private final Losses losses;
    private final Instance instance;
    private final Function<Position, ?> stackPlaces;
    private final Map<Long, Mutex> locks = new HashMap<>();
    private final Map<String, Mutex> criticals = new HashMap<>();
    final long atomicEdge;
    private final Atomics atomics;

    /** Whether a lock goes to its next waiter, as LLVM's does, and not to the quickest thread. */
    private final boolean queuing;

    private final boolean threadsOwnLocks;

    public Mutexes(
            Engine engine,
            Events events,
            Losses losses,
            Instance instance,
            Function<Position, ?> stackPlaces,
            Profile profile) {
        queuing = profile.arithmetic() == Profile.Arithmetic.LLVM;
        threadsOwnLocks = profile.has(Quirk.NEST_LOCK_OWNED_BY_THREAD);
        this.engine = engine;
        this.events = events;
        this.losses = losses;
        this.instance = instance;
        this.stackPlaces = stackPlaces;
        atomicEdge = events.edge();
        atomics = new Atomics(losses);
    }

    private static final class Mutex {
        final MutexKind kind;
        final long id;
        final long edge;
        final ArrayDeque<OmpThread> waiters = new ArrayDeque<>(0);
        int hint;

        @Nullable
        Task owner;

        @Nullable
        CodePointer takenAt;

        int depth;

        /** The core that took it last, or -1. */
        int core = -1;

        Mutex(MutexKind kind, long id, long edge) {
            this.kind = kind;
            this.id = id;
            this.edge = edge;
        }

        String describe() {
            String name = kind == MutexKind.CRITICAL ? "a critical section" : "a lock";
            if (owner == null || takenAt == null) return "for " + name;
            return "for " + name + " that thread " + owner.member().thread.number + " took at "
                    + Positions.line(takenAt);
        }
    }

    public void acquire(OmpThread t, Op.Acquire op) {
        int hint = t.operand(0) == Op.ABSENT ? 0 : (int) t.operand(0);
        if (op.kind() == Op.Exclusion.ATOMIC) {
            // The statement takes effect at once, since a stretch is indivisible. So nobody waits but for its cache
            // line.
            Runnable update = () -> {
                if (op.name().isEmpty()) events.atomicBegin(t, hint, atomicEdge, op.code());
                t.proceed();
            };
            long picos = op.target() == null ? 0 : atomics.update(t, op.target(), op.code());
            if (picos == 0) update.run();
            else t.spend(Cause.LOCKS, op.code(), picos, update);
            return;
        }
        Mutex mutex = critical(t, op.name());
        mutex.hint = hint;
        take(t, mutex, op.code(), t::proceed);
    }

    public void release(OmpThread t, Op.Release op) {
        if (op.kind() == Op.Exclusion.ATOMIC) events.atomicEnd(t, op);
        else unlock(t, critical(t, op.name()), op.code());
        t.proceed();
    }

    /** A critical section excludes only its own contention group. */
    private Mutex critical(OmpThread t, String name) {
        return criticals.computeIfAbsent(t.team().group.teamNumber + " " + name, key -> {
            long edge = events.edge();
            return new Mutex(MutexKind.CRITICAL, Waiting.RUNTIME_IDS + edge, edge);
        });
    }

    /** The critical sections in which LLVM combines the items of a reduction that no atomic can. */
    void combine(OmpThread t, int items, CodePointer code, Runnable then) {
        if (items == 0) {
            then.run();
            return;
        }
        Mutex mutex = critical(t, ".reduction");
        take(t, mutex, code, () -> {
            unlock(t, mutex, code);
            combine(t, items - 1, code, then);
        });
    }

    private void take(OmpThread t, Mutex mutex, CodePointer code, Runnable then) {
        events.mutex(t, Callback.MUTEX_ACQUIRE, mutex.kind, mutex.hint, mutex.id, code);
        if (mayNest(t, mutex)) {
            nest(t, mutex, code);
            then.run();
            return;
        }
        t.task.waiting = new Waiting(
                mutex.kind == MutexKind.CRITICAL ? State.WAIT_CRITICAL : State.WAIT_LOCK,
                mutex.id,
                code,
                mutex::describe);
        Runnable enter = () -> {
            t.task.waiting = null;
            own(t, mutex, mutex.kind, code);
            then.run();
        };
        long away = t.now() - t.releasedAt;
        t.then(() -> {
            if (mutex.owner == null) {
                mutex.owner = t.task;
                pay(t, mutex, code, LINES * Contention.handOver(t, away), enter);
            } else {
                if (engine.choose(2) == 0) mutex.waiters.addLast(t);
                else mutex.waiters.addFirst(t);
                double moving = queuing ? QUEUED_LINES * Contention.transfer(t) : LINES * Contention.handOver(t, away);
                t.awaitTurn(code, () -> pay(t, mutex, code, moving, enter));
            }
        });
    }

    /** @param moving what it costs if another core had the lock last */
    private void pay(OmpThread t, Mutex mutex, CodePointer code, double moving, Runnable then) {
        long picos = t.overheadPicos(Overhead.LOCK, t.team().size);
        if (mutex.core >= 0 && mutex.core != t.processor) picos += Math.round(moving);
        losses.add(Loss.Kind.CONTENTION, code, picos, t);
        picos += 2 * t.overheadPicos(Overhead.ATOMIC, t.team().size);
        if (picos == 0) then.run();
        else t.spend(Cause.LOCKS, code, picos, then);
    }

    private void own(OmpThread t, Mutex mutex, MutexKind reportedKind, CodePointer code) {
        mutex.owner = t.task;
        mutex.takenAt = code;
        mutex.depth = 1;
        mutex.core = t.processor;
        events.acquired(t, mutex.edge);
        events.mutex(t, Callback.MUTEX_ACQUIRED, reportedKind, mutex.id, code);
    }

    private boolean mayNest(OmpThread t, Mutex mutex) {
        Task owner = mutex.owner;
        return mutex.kind == MutexKind.NEST_LOCK
                && owner != null
                && (threadsOwnLocks ? owner.member().thread == t : owner == t.task);
    }

    private void nest(OmpThread t, Mutex mutex, CodePointer code) {
        mutex.depth++;
        events.nestLock(t, Endpoint.BEGIN, mutex.id, code);
    }

    private void unlock(OmpThread t, Mutex mutex, CodePointer code) {
        if (--mutex.depth > 0) {
            events.nestLock(t, Endpoint.END, mutex.id, code);
            return;
        }
        t.releasedAt = t.now();
        // The callback comes after the release, so the next owner is not ordered after it.
        events.released(t, mutex.edge);
        events.mutex(t, Callback.MUTEX_RELEASED, mutex.kind, mutex.id, code);
        OmpThread next = mutex.waiters.poll();
        mutex.owner = next == null ? null : next.task;
        if (next != null) next.wake();
    }

    /** Treats the lock that a routine names as initialised, if it is unknown here. */
    public void adopt(OmpThread t, Op.Call op) {
        locks.computeIfAbsent(instance.visible(t.operand(0)), address -> new Mutex(kind(op.routine()), address, 0));
    }

    private static MutexKind kind(Routine routine) {
        return routine.name().contains("NEST") ? MutexKind.NEST_LOCK : MutexKind.LOCK;
    }

    /** The lock routines. */
    public void lock(OmpThread t, Op.Call op) {
        Routine routine = op.routine();
        CodePointer code = op.code();
        MutexKind kind = kind(routine);
        boolean initialises = routine == Routine.INIT_LOCK || routine == Routine.INIT_NEST_LOCK;
        long address = initialises
                ? instance.visibleOnStack(t.operand(0), t.number, stackPlaces)
                : instance.visible(t.operand(0));
        if (initialises) {
            Mutex mutex = new Mutex(kind, address, events.edge());
            mutex.hint = (int) t.operand(1);
            locks.put(address, mutex);
            events.mutex(t, Callback.LOCK_INIT, kind, mutex.hint, address, code);
            t.proceed();
            return;
        }
        Mutex mutex = locks.get(address);
        if (mutex == null || mutex.kind != kind)
            throw misuse(
                    op, "is not an initialised " + (kind == MutexKind.NEST_LOCK ? "nestable" : "simple") + " lock");
        switch (routine) {
            case SET_LOCK, SET_NEST_LOCK -> take(t, mutex, code, t::proceed);
            case TEST_LOCK, TEST_NEST_LOCK -> t.answer(test(t, mutex, code));
            case UNSET_LOCK, UNSET_NEST_LOCK -> {
                if (mutex.owner == null) throw misuse(op, "is not locked");
                if (mutex.owner != t.task && requireNonNull(mutex.owner).member().thread != t)
                    throw misuse(op, "belongs to another thread");
                unlock(t, mutex, code);
                t.proceed();
            }
            case DESTROY_LOCK, DESTROY_NEST_LOCK -> {
                if (mutex.owner != null) throw misuse(op, "is still locked");
                locks.remove(address);
                events.mutex(t, Callback.LOCK_DESTROY, kind, address, code);
                t.proceed();
            }
            default -> throw new IllegalArgumentException(routine + " is no lock routine");
        }
    }

    private int test(OmpThread t, Mutex mutex, CodePointer code) {
        MutexKind reportedKind = mutex.kind == MutexKind.LOCK ? MutexKind.TEST_LOCK : MutexKind.TEST_NEST_LOCK;
        events.mutex(t, Callback.MUTEX_ACQUIRE, reportedKind, mutex.hint, mutex.id, code);
        if (mutex.owner == null) own(t, mutex, reportedKind, code);
        else if (mayNest(t, mutex)) nest(t, mutex, code);
        else return 0;
        return mutex.depth;
    }

    private static ModelFailure misuse(Op.Call op, String problem) {
        return new ModelFailure(Positions.of(op.code()), "the argument of " + op.routine() + " " + problem);
    }
}
