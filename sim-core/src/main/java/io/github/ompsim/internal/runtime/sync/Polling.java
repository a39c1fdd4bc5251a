package io.github.ompsim.internal.runtime.sync;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Lets time pass in a loop that only another thread or the clock can end, and finds those that nothing will. */
public final class Polling {
    /** An iteration shorter than this only spins, and is slowed down so that a long wait takes few polls. */
    private static final long SPIN_PICOS = 100_000;

    private static final long LEAST_PAUSE_PICOS = 20_000;

    /** A spinning thread notices a change late by at most this part of its wait. */
    private static final long PAUSE_DIVISOR = 1024;

    /** The poll under way may have read memory before the last check; the next one cannot have. */
    private static final int POLLS_TO_CONFIRM = 2;

    private final Pool pool;
    private final Deadlock deadlock;
    private final BooleanSupplier devicesWorking;
    private final Map<OmpThread, Poller> pollers = new HashMap<>();
    private List<Snapshot> lastSnapshots = List.of();
    private long nextCheck;

    public Polling(Pool pool, Deadlock deadlock, BooleanSupplier devicesWorking) {
        this.pool = pool;
        this.deadlock = deadlock;
        this.devicesWorking = devicesWorking;
    }

    /** One run of a polling loop. */
    private static final class Poller {
        final Op.Poll op;
        final long since;
        long resumedAt;
        long polls;

        Poller(Op.Poll op, long since) {
            this.op = op;
            this.since = since;
            resumedAt = since;
        }
    }

    private record Snapshot(@Nullable Poller poller, long polls, boolean blocked, long wakeups) {}

    public void poll(OmpThread t, Op.Poll op) {
        long now = t.now();
        Poller poller = pollers.get(t);
        if (poller == null || t.operand(0) != 0 || !poller.op.equals(op)) {
            poller = new Poller(op, now);
            pollers.put(t, poller);
            nextCheck = Math.min(nextCheck, now + SPIN_PICOS * pool.threads().size());
        }
        poller.polls++;
        if (now >= nextCheck) {
            checkProgress(op);
            nextCheck = Math.addExact(now, Math.max(SPIN_PICOS, now - poller.since));
        }
        boolean spins = now - poller.resumedAt < SPIN_PICOS;
        poller.resumedAt =
                Math.addExact(now, spins ? Math.max(LEAST_PAUSE_PICOS, (now - poller.since) / PAUSE_DIVISOR) : 0);
        t.sheet.spendOn(Cause.LOCKS, op.code());
        t.until(poller.resumedAt, t::proceed);
    }

    /** Nothing can change if, since the last check, each thread has either slept throughout or polled and seen no change. */
    private void checkProgress(Op.Poll op) {
        List<Snapshot> snapshots = new ArrayList<>();
        boolean stuck = lastSnapshots.size() == pool.threads().size() && !devicesWorking.getAsBoolean();
        for (OmpThread thread : pool.threads()) {
            Poller poller = pollers.get(thread);
            Snapshot snapshot =
                    new Snapshot(poller, poller == null ? 0 : poller.polls, thread.isBlocked(), thread.wakeups);
            stuck = stuck
                    && (slept(lastSnapshots.get(thread.number), snapshot)
                            || polledUnchanged(lastSnapshots.get(thread.number), snapshot));
            snapshots.add(snapshot);
        }
        if (stuck) {
            throw deadlock.failure(
                    "this loop polls for a change that no thread will make",
                    op.code(),
                    thread -> polledUnchanged(lastSnapshots.get(thread.number), snapshots.get(thread.number))
                            ? requireNonNull(pollers.get(thread)).op.code()
                            : null);
        }
        lastSnapshots = devicesWorking.getAsBoolean() ? List.of() : snapshots;
    }

    private static boolean slept(Snapshot before, Snapshot now) {
        return before.blocked && before.wakeups == now.wakeups;
    }

    private static boolean polledUnchanged(Snapshot before, Snapshot now) {
        return now.poller != null
                && now.poller == before.poller
                && !now.poller.op.clock()
                && now.polls >= before.polls + POLLS_TO_CONFIRM;
    }
}
