package io.github.ompsim.internal.runtime.core;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.exec.library.DrawMath;
import io.github.ompsim.internal.exec.library.Draws;
import io.github.ompsim.internal.hardware.FirstTouch;
import io.github.ompsim.internal.hardware.MemorySystem;
import io.github.ompsim.internal.hardware.Portion;
import io.github.ompsim.internal.hardware.TeamLayout;
import io.github.ompsim.internal.hardware.engine.Hardware;
import io.github.ompsim.internal.hardware.engine.Load;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.machine.Host;
import io.github.ompsim.schedule.Chunk;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Times the host's stretches on a machine with noise, NUMA domains, caches whose contents are followed, or pages that migrate. */
public final class Stretches {
    /** Brings back the pages that a stretch has touched, if a GPU holds them. */
    public interface Migration {
        boolean isPending();

        /** Ends the stretch under way. */
        long waitPicos(OmpThread t, Portion portion);
    }

    private final @Nullable Migration migration;
    private final Host host;
    private final long seed;
    private final double sigma;
    private final @Nullable FirstTouch firstTouch;
    private final @Nullable MemorySystem memory;
    private final Portion portion;

    /** For each thread, how many of its stretches have taken time. */
    private long[] counts = new long[0];

    private long loops;

    private Stretches(
            Host host,
            long seed,
            @Nullable FirstTouch firstTouch,
            @Nullable MemorySystem memory,
            @Nullable Migration migration) {
        this.migration = migration;
        this.host = host;
        this.seed = Draws.mix(seed, -1);
        this.firstTouch = firstTouch;
        this.memory = memory;
        portion = new Portion(new TeamLayout(host, new int[1]));
        sigma = Math.sqrt(StrictMath.log1p(host.noise() * host.noise()));
    }

    /** Null if the machine has none of them. */
    public static @Nullable Stretches of(
            Host host,
            long seed,
            @Nullable FirstTouch firstTouch,
            @Nullable MemorySystem memory,
            @Nullable Migration migration) {
        return host.noise() == 0 && firstTouch == null && migration == null
                ? null
                : new Stretches(host, seed, firstTouch, memory, migration);
    }

    /** Whether it shows where one stretch ends and the next begins, even if they share nothing with other threads. */
    public boolean isNoisy() {
        return sigma > 0;
    }

    /** Whether the stretch under way has accesses that are yet to be priced. */
    public boolean hasAccesses() {
        return (memory != null && memory.isPending()) || (migration != null && migration.isPending());
    }

    /** As {@link Runner#start}. */
    long start(OmpThread t, Hardware hardware, long picos, long bytes) {
        double factor = 1;
        if (isNoisy() && ((picos | bytes) != 0 || hasAccesses())) {
            factor = noise(t.number);
            picos = Math.round((double) picos * factor);
            bytes = bytes == 0 ? 0 : Math.max(1, Math.round((double) bytes * factor));
        }
        if ((firstTouch == null && migration == null) || (bytes == 0 && !hasAccesses())) return t.start(picos, bytes);
        locate(t);
        Load load = hardware.load;
        boolean brief = memory != null && memory.finish(portion, picos, bytes, factor, load);
        if (memory == null)
            hardware.plain(
                    picos,
                    bytes,
                    firstTouch == null ? null : firstTouch.finish(bytes, host.domain(t.processor), portion));
        long wait = migration == null ? 0 : migration.waitPicos(t, portion);
        load.picos = Math.addExact(load.picos, wait);
        load.stallPicos += (double) wait;
        load.fetchPicos += (double) wait;
        load.migrationPicos = (double) wait;
        if (load.onRemote != null) load.nearPicos += (double) wait;
        return t.start(load, brief);
    }

    /** Brings the losses up to date. */
    public void report() {
        if (memory != null) memory.report();
    }

    /** As {@link MemorySystem#openRuns}. */
    public long openRuns() {
        return memory == null ? 0 : memory.openRuns();
    }

    /** Log-normal, with a mean of 1. */
    private double noise(int thread) {
        if (thread >= counts.length) counts = Arrays.copyOf(counts, 2 * thread + 1);
        long key = Draws.mix(Draws.mix(seed, thread), counts[thread]++);
        return DrawMath.exp(sigma * Draws.standardNormal(key) - sigma * sigma / 2);
    }

    /** A chunk's part of its loop, or else a thread's part of its team, stands for its part of the data. */
    private void locate(OmpThread t) {
        Task task = t.task;
        // An inactive region does all of what the thread around it was given.
        while (memory != null && task instanceof ImplicitTask member && member.team.size == 1 && member.team.level > 1)
            task = requireNonNull(member.team.encountering);
        ImplicitTask member = task.member();
        Cursor cursor = task.cursor;
        portion.serial = t.context.serial instanceof SerialLines lines ? lines::accessed : null;
        portion.thread = t.number;
        portion.core = t.processor;
        portion.index = member.index;
        portion.level = member.team.level;
        portion.handedOut = cursor != null && cursor.work.isHandedOut();
        if (memory != null) portion.team = member.team.layout();
        if (task instanceof ExplicitTask) set(Portion.Kind.UNKNOWN, 0, 0, 1, 1);
        else if (cursor == null || cursor.op.work() == Op.Work.SCOPE)
            set(Portion.Kind.THREAD, 0, member.index, 1, member.team.size);
        else if (cursor.op.work() != Op.Work.FOR) set(Portion.Kind.THREAD, 0, 0, 1, 1);
        else if (cursor.chunk.size() == 0) set(Portion.Kind.UNKNOWN, 0, 0, 1, Math.max(1, cursor.work.count));
        else {
            if (cursor.work.serial == 0) cursor.work.serial = ++loops;
            set(
                    kind(cursor.chunk.source()),
                    cursor.work.serial,
                    cursor.chunk.start(),
                    cursor.chunk.size(),
                    cursor.work.count);
        }
    }

    private static Portion.Kind kind(Chunk.Source source) {
        return source == Chunk.Source.FIXED
                ? Portion.Kind.CYCLIC
                : source == Chunk.Source.COUNTER ? Portion.Kind.DYNAMIC : Portion.Kind.CONSECUTIVE;
    }

    private void set(Portion.Kind kind, long loop, long start, long size, long total) {
        portion.kind = kind;
        portion.loop = loop;
        portion.start = start;
        portion.size = size;
        portion.total = total;
    }
}
