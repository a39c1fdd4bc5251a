package io.github.ompsim.internal.hardware.engine;

import io.github.ompsim.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** An actor that runs stretches of code. A stretch ends when its time has passed and its bytes have drained. */
public abstract class Runner extends Actor {
    /** In place of the end of a stretch that other threads can still delay. The runner is woken when it has ended. */
    public static final long UNKNOWN = -1;

    protected final Engine engine;

    @Nullable
    Share coreShare;

    int core = -1;

    private final Hardware hardware;
    private long busy;
    private long traffic;
    private @Nullable Contended contended;

    protected Runner(Hardware hardware) {
        this.hardware = hardware;
        engine = hardware.engine;
    }

    /** Whether the pending event is the end of a stretch. */
    protected abstract boolean isInStretch();

    /** The picoseconds that its stretches took, with the time lost to sharing. */
    public final long busy() {
        return busy;
    }

    /** The same up to now, though a stretch is under way. */
    public final long busySoFar() {
        if (contended != null && contended.claims > 0) return busy + engine.now() - contended.since;
        return engine.isAwake(slot) && isInStretch() ? busy - (engine.wakeTime(this) - engine.now()) : busy;
    }

    /** When the stretch under way ends, {@link #UNKNOWN}, or 0 if there is none. */
    public final long stretchEnd() {
        if (!isInStretch()) return 0;
        return engine.isAwake(slot) ? engine.wakeTime(this) : UNKNOWN;
    }

    /** The part of {@link #busy} that it would have saved with the machine to itself. */
    public final long lostToSharing() {
        return contended == null ? 0 : contended.lost;
    }

    /** The part of that which has no other cause than the sharing of a core or of bandwidth. */
    public final long lostToSaturation() {
        return contended == null ? 0 : contended.lost - contended.explained;
    }

    /** The part of {@link #busy} that the memory system, or another thread on its core, has added for this cause. */
    public final long heldUpBy(Cause cause) {
        return contended == null ? 0 : contended.byCause[cause.ordinal()];
    }

    /** Its bytes to and from memory. The count may wrap round, since only differences are used. */
    public final long traffic() {
        return traffic;
    }

    /** How many of its stretches have depended on a share of a core or of memory. */
    public final long contendedStretches() {
        return contended == null ? 0 : contended.stretches;
    }

    public final boolean sharesCore() {
        return coreShare != null;
    }

    /** Counts a stretch that shares nothing with other threads, and returns when it ends. */
    public final long runAlone(long picos, long now) {
        busy += picos;
        return Math.addExact(now, picos);
    }

    /** Starts a stretch now, and returns when it ends, or {@link #UNKNOWN}. */
    public final long start(long picos, long bytes) {
        if (bytes > 0 && !hardware.isMemoryFree()) return start(hardware.plain(picos, bytes, null), false);
        traffic += bytes;
        return coreShare == null ? runAlone(picos, engine.now()) : contended().start(picos);
    }

    /**
     * The same for any load.
     *
     * @param brief whether it is so small that it may wait its turn at each resource, which needs no events
     */
    public final long start(Load load, boolean brief) {
        traffic += Math.round(load.memoryBytes);
        return contended().start(load, brief);
    }

    /** Another thread has come to this one's core, so the rest of a stretch under way is shared with it. */
    final void crowd(Share share) {
        coreShare = share;
        if (contended().claims > 0) {
            contended().claimCore();
        } else if (isInStretch() && engine.isAwake(slot)) {
            long remaining = engine.wakeTime(this) - engine.now();
            busy -= remaining;
            long end = contended().start(remaining);
            if (end != UNKNOWN) engine.wake(this, end);
        }
    }

    private Contended contended() {
        if (contended == null) contended = new Contended();
        return contended;
    }

    /** A stretch whose end depends on other threads. */
    private final class Contended {
        private final Share.Claim onCore = new Share.Claim(this::served);
        private final List<Share.Claim> onResources = new ArrayList<>(1);
        private int claims;
        private long stretches;
        private long lost;
        private long explained;
        private final long[] byCause = new long[Cause.values().length];
        private long latency;
        private long sharing;
        private long migration;
        private boolean remoteIsShared;
        private long alone;
        private long stalls;
        private long near;
        private @Nullable LongConsumer onRemote;
        private long since;
        private long computedAt;
        private long drainedAt;

        long start(long picos) {
            compute(picos);
            return await();
        }

        long start(Load load, boolean brief) {
            compute(load.picos);
            drainedAt = Math.addExact(since, Math.round(load.fetchPicos));
            stalls = (long) load.stallPicos;
            alone = Math.max(load.picos - stalls, Math.round(load.alonePicos));
            near = (long) load.nearPicos;
            onRemote = load.onRemote;
            latency = (long) load.latencyPicos;
            sharing = (long) load.sharingPicos;
            migration = (long) load.migrationPicos;
            remoteIsShared = load.remoteIsShared;
            for (int i = 0; i < load.count; i++) {
                Share share = hardware.share(load.resources[i]);
                double bytes = load.bytes[load.resources[i]];
                if (share == null) continue;
                if (brief) {
                    drainedAt = Math.max(drainedAt, share.enqueue(bytes));
                    continue;
                }
                while (onResources.size() <= i) onResources.add(new Share.Claim(this::served));
                claims++;
                share.add(onResources.get(i), (long) bytes);
            }
            return await();
        }

        private void compute(long picos) {
            stretches++;
            since = engine.now();
            drainedAt = since;
            alone = picos;
            stalls = latency = sharing = migration = 0;
            onRemote = null;
            computedAt = Math.addExact(since, picos);
            claimCore();
        }

        private long await() {
            if (claims == 0) return finish();
            engine.sleep(Runner.this);
            return UNKNOWN;
        }

        void claimCore() {
            if (coreShare == null || computedAt <= engine.now()) return;
            claims++;
            coreShare.add(onCore, computedAt - engine.now());
            computedAt = engine.now();
        }

        private void served() {
            if (--claims == 0) engine.wake(Runner.this, finish());
        }

        private long finish() {
            long end = Math.max(engine.now(), Math.max(computedAt, drainedAt));
            long loss = Math.max(0, end - since - alone);
            long remote = onRemote == null ? 0 : Math.max(0, end - since - near);
            if (onRemote != null) onRemote.accept(remote);
            busy += end - since;
            lost += loss;
            explained += Math.min(loss, stalls + remote);
            long rest = loss - blame(Cause.COPIES, migration, loss);
            rest -= blame(Cause.SHARING, sharing + (remoteIsShared ? remote : 0), rest);
            blame(coreShare == null ? Cause.BANDWIDTH : Cause.CORES, rest, rest);
            blame(Cause.LATENCY, latency, end - since - loss);
            return end;
        }

        private long blame(Cause cause, long picos, long most) {
            byCause[cause.ordinal()] += Math.min(picos, most);
            return Math.min(picos, most);
        }
    }
}
