package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Loss;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.op.Op;
import io.github.ompsim.internal.op.Routine;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.State;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Locks, {@code critical}, {@code atomic} and {@code ordered}. */
final class Mutexes {
    /** Wait ids that are not a lock's address count from here, below all of the program's memory. */
    private static final long RUNTIME_IDS = 0x1000_0000L;

    private final OmpRuntime runtime;
    private final Map<Long, Mutex> locks = new HashMap<>();
    private final Map<String, Mutex> criticals = new HashMap<>();
    private final Map<TeamSlot, Long> orderedIds = new HashMap<>();
    private final long atomicEdge;

    Mutexes(OmpRuntime runtime) {
        this.runtime = runtime;
        atomicEdge = runtime.tools.edge();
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

        Mutex(MutexKind kind, long id, long edge) {
            this.kind = kind;
            this.id = id;
            this.edge = edge;
        }

        String describe() {
            String name = kind == MutexKind.CRITICAL ? "a critical section" : "a lock";
            if (owner == null || takenAt == null) return "for " + name;
            return "for " + name + " that thread " + owner.member().thread.number + " took at "
                    + Deadlock.line(takenAt);
        }
    }

    void acquire(OmpThread t, Op.Acquire op) {
        int hint = t.operand(0) == Op.ABSENT ? 0 : (int) t.operand(0);
        switch (op.kind()) {
            case CRITICAL -> {
                Mutex mutex = critical(t, op.name());
                mutex.hint = hint;
                take(t, mutex, op.code(), t::proceed);
            }
            case ATOMIC -> atomic(t, hint, op.code());
            case ORDERED -> enterOrdered(t, op.code());
        }
    }

    void release(OmpThread t, Op.Release op) {
        if (op.kind() == Op.Exclusion.CRITICAL) letGo(t, critical(t, op.name()), op.code());
        else if (op.kind() == Op.Exclusion.ORDERED) leaveOrdered(t, op.code());
        else if (op.flushes() && runtime.has(Quirk.ATOMIC_FLUSH_REPORTED)) runtime.events.flush(t, op.code());
        t.proceed();
    }

    /** A critical section excludes only its own contention group. */
    private Mutex critical(OmpThread t, String name) {
        return criticals.computeIfAbsent(t.team().group.teamNumber + " " + name, key -> {
            long edge = runtime.tools.edge();
            return new Mutex(MutexKind.CRITICAL, RUNTIME_IDS + edge, edge);
        });
    }

    /** The statement takes effect at once, since a stretch is indivisible. So nobody ever waits. */
    private void atomic(OmpThread t, int hint, CodePointer code) {
        if (!runtime.has(Quirk.ATOMIC_NO_MUTEX)) {
            long id = RUNTIME_IDS + atomicEdge;
            runtime.events.mutex(t, Callback.MUTEX_ACQUIRE, MutexKind.ATOMIC, hint, id, code);
            runtime.tools.acquired(t, atomicEdge);
            runtime.events.mutex(t, Callback.MUTEX_ACQUIRED, MutexKind.ATOMIC, id, code);
            runtime.tools.released(t, atomicEdge);
            runtime.events.mutex(t, Callback.MUTEX_RELEASED, MutexKind.ATOMIC, id, code);
        }
        t.proceed();
    }

    /** The critical sections in which LLVM combines the items of a reduction that no atomic can. */
    void combine(OmpThread t, int items, CodePointer code, Runnable then) {
        if (items == 0) {
            then.run();
            return;
        }
        Mutex mutex = critical(t, ".reduction");
        take(t, mutex, code, () -> {
            letGo(t, mutex, code);
            combine(t, items - 1, code, then);
        });
    }

    private int hint(Mutex mutex) {
        return mutex.kind != MutexKind.CRITICAL && runtime.has(Quirk.LOCK_HINT_DROPPED) ? 0 : mutex.hint;
    }

    private void take(OmpThread t, Mutex mutex, CodePointer code, Runnable then) {
        runtime.events.mutex(t, Callback.MUTEX_ACQUIRE, mutex.kind, hint(mutex), mutex.id, code);
        if (mutex.kind == MutexKind.NEST_LOCK && mutex.owner == t.task) {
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
        long picos = runtime.host.overheadPicos(Overhead.LOCK, t.team().size);
        runtime.run.losses.add(Loss.Kind.CONTENTION, code, picos, t);
        Runnable pay = picos == 0 ? enter : () -> t.after(picos, enter);
        t.then(() -> {
            if (mutex.owner == null) {
                mutex.owner = t.task;
                pay.run();
            } else {
                if (runtime.engine.choose(2) == 0) mutex.waiters.addLast(t);
                else mutex.waiters.addFirst(t);
                queue(t, code, pay);
            }
        });
    }

    /** Blocks until it is the thread's turn. */
    private void queue(OmpThread t, CodePointer code, Runnable then) {
        long since = runtime.engine.now();
        t.block(() -> {
            Phase phase = t.team().phase;
            if (phase != null) phase.waitedForLock(code, runtime.engine.now() - since);
            then.run();
        });
    }

    private void own(OmpThread t, Mutex mutex, MutexKind told, CodePointer code) {
        mutex.owner = t.task;
        mutex.takenAt = code;
        mutex.depth = 1;
        runtime.tools.acquired(t, mutex.edge);
        runtime.events.mutex(t, Callback.MUTEX_ACQUIRED, told, mutex.id, code);
    }

    private void nest(OmpThread t, Mutex mutex, CodePointer code) {
        mutex.depth++;
        runtime.events.nestLock(t, Endpoint.BEGIN, mutex.id, code);
    }

    private void letGo(OmpThread t, Mutex mutex, CodePointer code) {
        if (--mutex.depth > 0) {
            runtime.events.nestLock(t, Endpoint.END, mutex.id, code);
            return;
        }
        // The callback comes after the release, so the next owner is not ordered after it.
        runtime.tools.released(t, mutex.edge);
        runtime.events.mutex(t, Callback.MUTEX_RELEASED, mutex.kind, mutex.id, code);
        OmpThread next = mutex.waiters.poll();
        mutex.owner = next == null ? null : next.task;
        if (next != null) next.wake();
    }

    /** The lock routines. */
    void lock(OmpThread t, Op.Call op) {
        Routine routine = op.routine();
        CodePointer code = op.code();
        boolean nestable = routine.name().contains("NEST");
        MutexKind kind = nestable ? MutexKind.NEST_LOCK : MutexKind.LOCK;
        long address = runtime.run.instance.visible(t.operand(0));
        if (routine == Routine.INIT_LOCK || routine == Routine.INIT_NEST_LOCK) {
            Mutex mutex = new Mutex(kind, address, runtime.tools.edge());
            mutex.hint = (int) t.operand(1);
            locks.put(address, mutex);
            runtime.events.mutex(t, Callback.LOCK_INIT, kind, mutex.hint, address, code);
            t.proceed();
            return;
        }
        // A kernel may use a lock that an earlier kernel, with a runtime of its own, initialised.
        Mutex mutex =
                runtime.isHost() ? locks.get(address) : locks.computeIfAbsent(address, key -> new Mutex(kind, key, 0));
        if (mutex == null || mutex.kind != kind)
            throw misuse(op, "is not an initialised " + (nestable ? "nestable" : "simple") + " lock");
        switch (routine) {
            case SET_LOCK, SET_NEST_LOCK -> take(t, mutex, code, t::proceed);
            case TEST_LOCK, TEST_NEST_LOCK -> t.answer(test(t, mutex, code));
            case UNSET_LOCK, UNSET_NEST_LOCK -> {
                if (mutex.owner == null) throw misuse(op, "is not locked");
                if (mutex.owner != t.task && requireNonNull(mutex.owner).member().thread != t)
                    throw misuse(op, "belongs to another thread");
                letGo(t, mutex, code);
                t.proceed();
            }
            default -> {
                if (mutex.owner != null) throw misuse(op, "is still locked");
                locks.remove(address);
                runtime.events.mutex(t, Callback.LOCK_DESTROY, kind, address, code);
                t.proceed();
            }
        }
    }

    private int test(OmpThread t, Mutex mutex, CodePointer code) {
        MutexKind told = mutex.kind == MutexKind.LOCK ? MutexKind.TEST_LOCK : MutexKind.TEST_NEST_LOCK;
        runtime.events.mutex(t, Callback.MUTEX_ACQUIRE, told, hint(mutex), mutex.id, code);
        if (mutex.owner == null) own(t, mutex, told, code);
        else if (mutex.owner == t.task && mutex.kind == MutexKind.NEST_LOCK) nest(t, mutex, code);
        else return 0;
        return mutex.depth;
    }

    private static ModelFailure misuse(Op.Call op, String problem) {
        return new ModelFailure(Run.position(op.code()), "the argument of " + op.routine() + " " + problem);
    }

    private static Cursor orderedLoop(OmpThread t, CodePointer code) {
        Cursor cursor = t.task.cursor;
        if (cursor != null && cursor.op.ordered()) return cursor;
        throw new ModelFailure(Run.position(code), "an ordered construct outside a loop with an ordered clause");
    }

    /** As in LLVM, the id is the team's, and the next team that its primary thread forms there has the same. */
    private long orderedId(OmpThread t) {
        Team team = t.team();
        // Teams of one that lie directly in each other are one team.
        while (team.size == 1
                && team.level > 1
                && requireNonNull(team.encountering).member().team.size == 1) team = team.encountering.member().team;
        return orderedIds.computeIfAbsent(
                new TeamSlot(team.members.get(0).thread.number, team.level, team.size == 1),
                key -> RUNTIME_IDS + runtime.tools.edge());
    }

    private record TeamSlot(int primary, int level, boolean serial) {}

    private void enterOrdered(OmpThread t, CodePointer code) {
        Cursor cursor = orderedLoop(t, code);
        Ordering ordering = cursor.work.ordering(runtime.tools);
        long id = orderedId(t);
        cursor.orderedIteration = t.operand(0);
        runtime.events.mutex(t, Callback.MUTEX_ACQUIRE, MutexKind.ORDERED, 0, id, code);
        Runnable enter = () -> {
            t.task.waiting = null;
            runtime.tools.acquired(t, ordering.edge);
            runtime.events.mutex(t, Callback.MUTEX_ACQUIRED, MutexKind.ORDERED, id, code);
            t.proceed();
        };
        t.task.waiting = new Waiting(
                State.WAIT_ORDERED, id, code, () -> "for the ordered region of iteration " + ordering.turn());
        if (ordering.admits(cursor.chunkStart(), t)) enter.run();
        else queue(t, code, enter);
    }

    private void leaveOrdered(OmpThread t, CodePointer code) {
        Cursor cursor = orderedLoop(t, code);
        Ordering ordering = cursor.work.ordering(runtime.tools);
        runtime.tools.released(t, ordering.edge);
        runtime.events.mutex(t, Callback.MUTEX_RELEASED, MutexKind.ORDERED, orderedId(t), code);
        if (cursor.orderedIteration + 1 == cursor.chunkEnd()) ordering.finish(cursor.chunkStart(), cursor.chunkEnd());
    }

    void doacross(OmpThread t, Op.Doacross op) {
        Ordering ordering = requireNonNull(t.task.cursor).work.ordering(runtime.tools);
        List<Long> iteration = IntStream.range(0, t.task.strand().operands())
                .mapToObj(t::operand)
                .toList();
        DependenceType type = op.source() ? DependenceType.SOURCE : DependenceType.SINK;
        Runnable pass = () -> {
            t.task.waiting = null;
            if (!op.source()) runtime.tools.acquired(t, ordering.edge);
            if (t.team().size > 1 || !runtime.has(Quirk.SERIAL_NO_DOACROSS))
                runtime.events.dependences(
                        t,
                        t.task,
                        iteration.stream()
                                .map(number -> new Dependence(number, type))
                                .toList());
            if (op.source()) {
                runtime.tools.released(t, ordering.edge);
                ordering.post(iteration);
            }
            t.proceed();
        };
        if (op.source() || ordering.isPosted(iteration, t)) {
            pass.run();
            return;
        }
        t.task.waiting = new Waiting(
                State.WAIT_ORDERED, orderedId(t), op.code(), () -> "for the source of iteration " + iteration);
        queue(t, op.code(), pass);
    }
}
