package io.github.ompsim.internal.hardware;

import io.github.ompsim.internal.analysis.PageRange;
import io.github.ompsim.machine.Cache;
import io.github.ompsim.machine.Host;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which caches hold each part of each array, and who wrote it last. A range is still in a cache if fewer bytes than the
 * cache's size have been used since, and nobody else has written it.
 *
 * <p>Where the exact addresses are not known, or threads interleave, a cache holds a share of a range. So the state does
 * not grow with the number of chunks.
 */
final class Directory {
    /**
     * The last write to a range.
     *
     * @param since when the writes under this {@link Portion#pattern} began
     *
     * @param team if it was one of several writers, each with a share
     * @param shared the part that other cores have read since
     * @param before what the other writers of an interleaved {@code loop} are to find, who write beside this one
     */
    private record Write(
            long time,
            long since,
            long pattern,
            int core,
            @Nullable TeamLayout team,
            double shared,
            long loop,
            @Nullable Write before) {
        static final Write NONE = new Write(0, 0, 0, -1, null, 0, 0, null);

        Write with(double read, @Nullable Write earlier) {
            return new Write(time, since, pattern, core, team, read, loop, earlier);
        }
    }

    /**
     * What one cache holds of a range.
     *
     * @param bytes in each part of the range
     * @param rewritten the array's figure of that name, at the time
     * @param found what the first thread of an interleaved {@code loop} found here, as its neighbours will
     */
    private record Copy(
            long time,
            Recency.Batch batch,
            double bytes,
            double share,
            long pattern,
            double rewritten,
            long loop,
            double found,
            double foundAnywhere) {}

    /** The state of one array. */
    static final class Entry {
        private final Ranges<Write> writes = new Ranges<>(Write.NONE);

        /** By cache and then tier, as far as they have been used. */
        private final List<@Nullable Ranges<Copy>> copies = new ArrayList<>();

        /** How many times over it has been written at places that are not known. */
        private double rewritten;

        private Write lastScattered = Write.NONE;
    }

    /** A use of a range, and where its data were. */
    static final class Touch {
        final Entry array;
        final int from;
        final int to;
        final double bytes;
        final boolean writes;

        /** The part of the range that it reaches, or if it is interleaved that the team does. */
        double coverage = 1;

        /** How many objects of this size the entry stands for. */
        int objects = 1;

        /** Whether an earlier touch of the same nest has just brought its data. */
        boolean repeats;

        /** The part of its bytes that lie in other threads' chunks. */
        double halo;

        /** The parts that come from each of the core's own tiers, from other cores, and from memory. */
        final double[] own;

        double foreign;
        double memory;

        /** The part that it has, but must take from other readers before it writes. */
        double upgraded;

        /** The mean time that a foreign line takes, and the parts of those that leave a group and a socket. */
        double transferPicos;

        double betweenGroups;
        double betweenSockets;

        /** The core that supplies most of them, or -1. */
        int supplier = -1;

        private final double[] held;

        Touch(Entry array, int from, int to, double bytes, boolean writes, int tiers) {
            this.array = array;
            this.from = from;
            this.to = to;
            this.bytes = bytes;
            this.writes = writes;
            own = new double[tiers];
            held = new double[tiers];
        }
    }

    /** A range that many have written is judged by so many of its parts. */
    private static final int SAMPLES = 16;

    /** A read of no more than this part of a range is not worth noting for each of its writers. */
    private static final double LEAST_MARKED = 1.0 / 256;

    /** A part that a cache holds this many times more fully than the rest of a range keeps its own state. */
    private static final double KEEPS = 1.25;

    /** Of the levels that the same cores share, only the largest. The first is private, if any is. */
    final List<Cache> tiers = new ArrayList<>();

    private final Host host;
    private final long pageBytes;

    /** By tier and cache, once it is used. */
    private final @Nullable Recency[][] caches;

    private final Copy none = new Copy(-1, new Recency.Batch(), 0, 0, 0, 0, 0, 0, 0);

    private long clock;

    Directory(Host host) {
        this.host = host;
        pageBytes = host.memory().orElseThrow().paging().pageBytes();
        for (Cache cache : host.caches()) {
            tiers.removeIf(smaller -> smaller.sharedBy() == cache.sharedBy());
            tiers.add(cache);
        }
        caches = new Recency[tiers.size()][];
        Arrays.setAll(
                caches,
                tier -> new Recency[host.cores().orElseThrow() / tiers.get(tier).sharedBy()]);
    }

    /** Finds where the data of touches that happen together are, and then notes that this core has them. */
    void touch(List<Touch> touches, Portion portion) {
        double bytes = 0;
        double usualPicos = portion.team.transferPicos(portion.core);
        for (Touch touch : touches) {
            if (touch.repeats) continue;
            find(touch, portion);
            touch.transferPicos = touch.foreign > 0 ? touch.transferPicos / touch.foreign : usualPicos;
            bytes += touch.bytes * touch.objects;
        }
        Recency.Batch[] batches = new Recency.Batch[tiers.size()];
        for (int tier = 0; tier < batches.length; tier++)
            batches[tier] = recency(tier, portion.core).open(bytes);
        for (Touch touch : touches) {
            if (touch.writes || !touch.repeats) update(touch, portion, batches);
        }
    }

    private Recency recency(int tier, int core) {
        Recency recency = caches[tier][cache(tier, core)];
        if (recency == null) {
            recency = new Recency(tiers.get(tier), pageBytes);
            caches[tier][cache(tier, core)] = recency;
        }
        return recency;
    }

    private int cache(int tier, int core) {
        return core / tiers.get(tier).sharedBy();
    }

    private Ranges<Copy> copies(Entry array, int tier, int core) {
        int index = cache(tier, core) * tiers.size() + tier;
        while (index >= array.copies.size()) array.copies.add(null);
        Ranges<Copy> ranges = array.copies.get(index);
        if (ranges == null) {
            ranges = new Ranges<>(none);
            array.copies.set(index, ranges);
        }
        return ranges;
    }

    private void find(Touch touch, Portion portion) {
        Copy[] copies = new Copy[tiers.size()];
        int runs = touch.array.writes.find(touch.to - 1) - touch.array.writes.find(touch.from);
        int least = runs > SAMPLES ? (touch.to - touch.from) / SAMPLES : 0;
        for (int part = touch.from, end; part < touch.to; part = end) {
            int run = touch.array.writes.find(part);
            end = Math.min(touch.to, touch.array.writes.end(run));
            for (int tier = 0; tier < copies.length; tier++) {
                Ranges<Copy> ranges = copies(touch.array, tier, portion.core);
                int own = ranges.find(part);
                copies[tier] = ranges.value(own);
                end = Math.min(end, ranges.end(own));
            }
            end = Math.min(touch.to, Math.max(end, part + least));
            find(
                    touch,
                    portion,
                    touch.array.writes.value(run),
                    copies,
                    part,
                    (double) (end - part) / (touch.to - touch.from));
        }
        if (least > 0) touch.supplier = -1;
    }

    /** Goes outwards from the core: its own cache, the last writer's private cache, a shared one, the writer's shared one. */
    private void find(Touch touch, Portion portion, Write latest, Copy[] copies, int part, double weight) {
        Write last = latest.before != null && latest.loop == portion.loop ? latest.before : latest;
        Write write = touch.array.lastScattered.time > last.time ? touch.array.lastScattered : last;
        double found = 0;
        for (int tier = 0; tier < copies.length; tier++) {
            double held = held(touch, portion, tier, copies[tier], last);
            touch.held[tier] += weight * held;
            // What a neighbour has read since the write is in the shared cache, and no longer only in the writer's.
            if (tier > 0 && (copies[tier].time <= write.time || isNeighbours(copies[tier], portion)))
                found += fromWriter(touch, portion, write, 0, part, weight, found);
            touch.own[tier] += weight * Math.max(0, held - found);
            if (tier == 0 && touch.writes) touch.upgraded += weight * held * write.shared;
            found = Math.max(found, held);
        }
        found += fromWriter(touch, portion, write, copies.length - 1, part, weight, found);
        touch.memory += weight * (1 - found);
    }

    /** The part of what the touch wants that the core's cache at this tier has. */
    private double held(Touch touch, Portion portion, int tier, Copy copy, Write write) {
        if (tier > 0 && isNeighbours(copy, portion)) return copy.found;
        boolean samePattern = copy.pattern != 0 && copy.pattern == portion.pattern();
        double share = samePattern && copy.pattern > 0 ? Math.min(1, copy.share / share(portion, tier)) : copy.share;
        if (copy.pattern != 0 && copy.pattern == write.pattern && copy.time >= write.since) {
            // The others wrote beside this thread, not over it. But what they wrote is no longer here.
            share = copy.pattern > 0 && samePattern
                    ? share
                            * (1
                                    - (touch.writes || copy.loop != write.loop ? 0 : touch.halo)
                                            * (tier == 0 ? 1 : 1 - share(portion, tier)))
                    : Math.min(share, write.team == null ? 1 : share(write.team, tier));
        } else if (copy.time < write.time) {
            return 0;
        }
        return share * Math.max(0, 1 - (touch.array.rewritten - copy.rewritten)) * kept(tier, portion.core, copy);
    }

    /** Whether another thread has made the copy, for its own chunks of this very loop. */
    private static boolean isNeighbours(Copy copy, Portion portion) {
        return copy.pattern != 0 && copy.loop == portion.loop;
    }

    private double kept(int tier, int core, Copy copy) {
        return copy.share == 0 ? 0 : recency(tier, core).kept(copy.batch);
    }

    /** The part of an interleaved range that falls to one cache. */
    private double share(Portion portion, int tier) {
        return portion.isInterleaved() ? share(portion.team, tier) : 1;
    }

    private double share(TeamLayout team, int tier) {
        return 1.0 / (tier > 0 && tier == tiers.size() - 1 ? team.groups() : team.size());
    }

    /** Takes what is still missing from the writers' caches at a tier, as far as they have it, and returns that part. */
    private double fromWriter(
            Touch touch, Portion portion, Write write, int tier, int at, double weight, double found) {
        int core = portion.core;
        TeamLayout team = write.team;
        if (write.core < 0 || (team == null && cache(tier, write.core) == cache(tier, core))) return 0;
        Copy copy = copies(touch.array, tier, write.core).at(at);
        double held = team == null ? copy.share : Math.min(1, copy.share / share(team, tier));
        double part = Math.max(
                0, (isNeighbours(copy, portion) ? copy.foundAnywhere : held * kept(tier, write.core, copy)) - found);
        double weighted = weight * part;
        touch.foreign += weighted;
        if (team == null) {
            touch.transferPicos += weighted * (double) host.transferPicos(write.core, core);
            if (write.core / host.groupSize() != core / host.groupSize()) touch.betweenGroups += weighted;
            if (host.socket(write.core) != host.socket(core)) touch.betweenSockets += weighted;
            if (weighted * 2 > touch.foreign) touch.supplier = write.core;
        } else {
            double others = Math.max(1, team.size() - 1);
            touch.transferPicos += weighted * team.transferPicos(core);
            touch.betweenGroups += weighted * Math.min(1, (team.size() - team.inGroup(core)) / others);
            touch.betweenSockets += weighted * Math.min(1, (team.size() - team.inSocket(core)) / others);
        }
        return part;
    }

    private void update(Touch touch, Portion portion, Recency.Batch[] batches) {
        Entry array = touch.array;
        long pattern = touch.to - touch.from == PageRange.PAGES ? 0 : portion.pattern();
        boolean scattered = touch.writes && touch.to - touch.from == PageRange.PAGES && touch.coverage < 1;
        if (scattered) array.rewritten += touch.coverage;
        clock++;

        for (int tier = 0; tier < tiers.size(); tier++) put(touch, portion, pattern, tier, batches[tier]);
        TeamLayout team = portion.team.size() > 1 && (scattered || pattern != 0) ? portion.team : null;
        if (scattered) {
            array.lastScattered = new Write(clock, clock, 0, portion.core, team, 0, 0, null);
        } else if (touch.writes) {
            Write last = array.writes.at((touch.from + touch.to) / 2);
            if (pattern != 0 && last.loop == portion.loop) return;
            long since = pattern != 0 && last.pattern == pattern ? last.since : clock;
            Write before = pattern == 0 ? null : last.with(last.shared, null);
            array.writes.put(
                    touch.from,
                    touch.to,
                    new Write(clock, since, pattern, portion.core, team, 0, portion.loop, before));
        } else if (touch.foreign > 0 && touch.coverage > LEAST_MARKED) {
            markRead(touch, portion);
        }
    }

    /** Puts the range into one of the core's caches. Interleaved threads that share it do so once, for all of them. */
    private void put(Touch touch, Portion portion, long pattern, int tier, Recency.Batch batch) {
        Ranges<Copy> ranges = copies(touch.array, tier, portion.core);
        if (tier > 0 && isNeighbours(ranges.at((touch.from + touch.to) / 2), portion)) return;

        double mine = pattern == 0 ? 1 : share(portion, tier);
        double held = touch.held[tier];
        double share = (pattern > 0 ? held * mine : held) + (1 - held) * touch.coverage * mine;
        // All that the cache holds of the range takes room, and not only what has just been touched.
        double dense = touch.bytes / touch.coverage * (pattern == 0 ? 1 : (1 - touch.halo) * portion.team.size());
        double bytes = Math.min(dense, dense * share / (1 - touch.halo)) * touch.objects;
        Copy copy = new Copy(
                clock,
                batch,
                bytes / (touch.to - touch.from),
                share,
                pattern,
                touch.array.rewritten,
                portion.loop,
                held,
                1 - touch.memory);
        int start = touch.from;
        for (int part = start, end; part < touch.to; part = end) {
            int run = ranges.find(part);
            Copy old = ranges.value(run);
            end = Math.min(touch.to, ranges.end(run));
            if (touch.coverage < 1
                    && held(touch, portion, tier, old, touch.array.writes.at((part + end) / 2)) > share * KEEPS) {
                // Reading another thread's row takes nothing from the rows that this one has.
                if (start < part) ranges.put(start, part, copy);
                start = end;
            } else {
                old.batch.bytes -= old.bytes * (end - part);
                batch.bytes += copy.bytes * (end - part);
            }
        }
        if (start < touch.to) ranges.put(start, touch.to, copy);
    }

    private void markRead(Touch touch, Portion portion) {
        Ranges<Write> writes = touch.array.writes;
        for (int part = touch.from, end; part < touch.to; part = end) {
            int run = writes.find(part);
            Write write = writes.value(run);
            end = Math.min(touch.to, writes.end(run));
            // A halo is some times as large as the chunk that it surrounds.
            double read = touch.coverage * (write.team == null ? 1 : Math.min(1, touch.foreign / (1 - touch.halo)));
            if (write.shared >= read || (write.team == null && write.core == portion.core)) continue;
            writes.put(part, end, write.with(read, write.before));
        }
    }
}
