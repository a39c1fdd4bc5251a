package io.github.ompsim.internal.runtime.world;

import io.github.ompsim.internal.exec.library.Clocks;
import io.github.ompsim.internal.hardware.engine.Alarm;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.ompt.internal.World;
import io.github.ompsim.ompt.internal.World.Clock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;

/** A native tool's timers, in simulated time. All times are in nanoseconds. */
final class ToolTimers {
    interface Handler {
        void expired(OmpThread t, long timer, long overruns);
    }

    /** The latest time that the engine can hold. */
    private static final long NEVER = Long.MAX_VALUE / 1000;

    /** A processor-time clock that runs slowly or not at all is read no more often than this in each period. */
    private static final long CHECKS_PER_PERIOD = 16;

    private static final class Armed {
        final World.Timer timer;
        final long order;

        /** On its own clock. */
        long expiry;

        /** The elapsed time at which to look at it next. */
        long check;

        /** For a clock of the process, the time of each thread that signals have stood for. */
        final Map<Integer, Long> signalled = new HashMap<>();

        Armed(World.Timer timer, long order) {
            this.timer = timer;
            this.order = order;
        }
    }

    private final Engine engine;
    private final Pool pool;
    private final Handler handler;
    private final Alarm alarm;
    private final Map<Long, Armed> byId = new HashMap<>();
    private final TreeSet<Armed> byCheck = new TreeSet<>(
            Comparator.<Armed>comparingLong(armed -> armed.check).thenComparingLong(armed -> armed.order));
    private long made;

    ToolTimers(Engine engine, Pool pool, Handler handler) {
        this.engine = engine;
        this.pool = pool;
        this.handler = handler;
        alarm = new Alarm(engine, this::ring);
    }

    long time(Clock clock, OmpThread t) {
        if (clock == Clock.ELAPSED) return engine.now() / 1000;
        return pool.clocks.read(t, clock == Clock.THREAD ? Clocks.THREAD : Clocks.PROCESS);
    }

    private long time(World.Timer timer) {
        return time(timer.clock(), pool.threads().get(timer.owner()));
    }

    void set(World.Timer timer) {
        Armed old = byId.remove(timer.id());
        if (old != null) byCheck.remove(old);
        if (timer.first() > 0) {
            Armed armed = new Armed(timer, made++);
            armed.expiry = time(timer) + Math.min(timer.first(), NEVER);
            if (old != null) armed.signalled.putAll(old.signalled);
            else if (timer.clock() == Clock.PROCESS)
                pool.threads().forEach(t -> armed.signalled.put(t.number, time(Clock.THREAD, t)));
            byId.put(timer.id(), armed);
            schedule(armed);
        }
        setAlarm();
    }

    private void schedule(Armed armed) {
        World.Timer timer = armed.timer;
        long wait = armed.expiry - time(timer);
        if (timer.clock() != Clock.ELAPSED) {
            long period = timer.interval() > 0 ? timer.interval() : timer.first();
            // Threads may start before the next check, which then finds the timer overdue.
            long speed = timer.clock() == Clock.PROCESS ? pool.threads().size() : 1;
            wait = Math.max(1, Math.max(wait, period / CHECKS_PER_PERIOD) / speed);
        }
        armed.check = engine.now() / 1000 + Math.min(wait, NEVER);
        byCheck.add(armed);
    }

    private void setAlarm() {
        if (byCheck.isEmpty() || byCheck.first().check >= NEVER) engine.sleep(alarm);
        else engine.wake(alarm, Math.max(engine.now(), byCheck.first().check * 1000));
    }

    private void ring() {
        Armed armed = byCheck.first();
        byCheck.remove(armed);
        World.Timer timer = armed.timer;
        long late = time(timer) - armed.expiry;
        long overruns = late < 0 || timer.interval() == 0 ? 0 : late / timer.interval();
        if (late >= 0) armed.expiry += (overruns + 1) * Math.min(timer.interval(), NEVER);
        if (late < 0 || timer.interval() > 0) schedule(armed);
        setAlarm();
        if (late >= 0) handler.expired(target(armed, overruns), timer.id(), overruns);
    }

    /** Linux prefers the thread that used up the time, and otherwise the main thread. */
    private OmpThread target(Armed armed, long overruns) {
        World.Timer timer = armed.timer;
        if (timer.target() >= 0) return pool.threads().get(timer.target());
        if (timer.clock() != Clock.PROCESS)
            return pool.threads().get(timer.clock() == Clock.THREAD ? timer.owner() : 0);
        OmpThread owed = pool.threads().stream()
                .max(Comparator.<OmpThread, Boolean>comparing(t -> !t.isBlocked())
                        .thenComparingLong(t -> time(Clock.THREAD, t) - armed.signalled.getOrDefault(t.number, 0L)))
                .orElseThrow();
        armed.signalled.merge(
                owed.number, (overruns + 1) * (timer.interval() > 0 ? timer.interval() : timer.first()), Long::sum);
        return owed;
    }
}
