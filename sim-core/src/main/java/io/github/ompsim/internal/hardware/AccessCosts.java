package io.github.ompsim.internal.hardware;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Loss;
import io.github.ompsim.internal.analysis.ReferenceGroup;
import io.github.ompsim.internal.hardware.Footprints.Footprint;
import io.github.ompsim.machine.Cache;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Memory;
import java.util.List;
import java.util.stream.IntStream;

/** Turns the footprint of a group of accesses, and where its data are, into the times and loads of a visit. */
final class AccessCosts {
    /** A prefetcher follows no longer stride than this, so each access waits for its line. */
    private static final int PREFETCHED_STRIDE = 2048;

    /** Misses that all fall in one set of the first cache, and so in one bank of the next, overlap this many times less. */
    private static final double ONE_SET_SLOWDOWN = 5;

    /** How much longer a core takes for its bytes when its prefetcher has only one stream to follow. */
    private static final double LONE_STREAM = 1.25;

    private final Host host;
    private final Memory memory;
    private final Resources resources;
    private final List<Cache> tiers;
    private final Cache last;
    private final double line;

    /** How many lines a prefetched stream has on their way, by Little's law. */
    private final double streamInFlight;

    String padded = "";

    AccessCosts(Host host, Memory memory, Resources resources, List<Cache> tiers) {
        this.host = host;
        this.memory = memory;
        this.resources = resources;
        this.tiers = tiers;
        last = tiers.get(tiers.size() - 1);
        line = last.lineBytes();
        double little = host.coreBandwidth() * (double) memory.latencyPicos() / 1e12 / line;
        streamInFlight = Double.isFinite(little) ? Math.max(memory.loadsInFlight(), little) : memory.loadsInFlight();
    }

    /**
     * A group of accesses whose visit has begun.
     *
     * @param together the bytes of all the groups of its nest that are priced with it
     */
    record Begun(Visit visit, Footprint footprint, PricedNest nest, int statement, double together) {
        /** How often a nest that no team shares out goes through the same data in the visit. */
        long rounds() {
            ReferenceGroup group = footprint.group();
            if (footprint.moves()
                    || footprint.randomBytes() > 0
                    || group.loop.depth() == 0
                    || NestSizes.sharedDepth(group) > 0) return 1;
            return Math.round(visit.expected / group.runs(1, nest.sizes.trips(group)));
        }
    }

    /** {@code roundBytes} pass through the caches from one of its rounds to the next. */
    void add(Begun begun, Portion portion, double roundBytes) {
        Visit visit = begun.visit;
        Footprint footprint = begun.footprint;
        PricedNest nest = begun.nest;
        ReferenceGroup group = footprint.group();
        double[] homes = homes(visit, footprint, portion);
        double latency = latency(homes, portion.core);
        double waits = footprint.randomBytes() > 0
                ? random(visit, footprint, portion, latency)
                : strided(footprint, nest, latency);
        visit.fetchPicos += waits;
        visit.nearFetchPicos += waits * (latency == 0 ? 1 : (double) memory.latencyPicos() / latency);
        visit.lose(Loss.Kind.LATENCY, group, waits - (double) nest.picos(begun.statement));
        double bytes = footprint.randomBytes() > 0 ? randomMisses(visit, footprint) * line : misses(begun, roundBytes);
        boolean both = footprint.group().isWritten() && (!group.writes || memory.writeAllocate());
        fromMemory(
                visit,
                group,
                bytes * (both ? 2 : 1),
                homes,
                portion.core,
                footprint.randomBytes() > 0 ? 0 : both || begun.together > footprint.bytes() * 1.5 ? 1 : LONE_STREAM);
        Directory.Touch touch = footprint.touch();
        if (touch != null && !touch.repeats) fromCaches(visit, footprint, touch, portion);
        if (footprint.array() != null && footprint.group().isWritten())
            falseSharing(visit, group, nest, begun.statement, portion);
    }

    /** Places the pages that have no home yet, and returns the part of the range that each domain holds. */
    private double[] homes(Visit visit, Footprint footprint, Portion portion) {
        int near = host.domain(portion.core);
        double[] homes = new double[host.numa().domains()];
        Footprints.Array array = footprint.array();
        if (array != null && footprint.placesPages()) place(visit, footprint, array, portion);
        if (array == null || homes.length == 1 || (array.placedBy != 0 && array.placedBy == portion.pattern())) {
            homes[near] = 1;
            return homes;
        }
        long[] weights = new long[homes.length];
        array.pages.weigh(footprint.from(), footprint.to(), near, Pages.COUNT, weights);
        double sum = 0;
        for (long weight : weights) sum += (double) weight;
        for (int domain = 0; domain < homes.length; domain++) homes[domain] = (double) weights[domain] / sum;
        return homes;
    }

    private void place(Visit visit, Footprint footprint, Footprints.Array array, Portion portion) {
        TeamLayout team = portion.team;
        boolean interleaved = portion.isInterleaved();
        int placed = array.pages.touch(
                footprint.from(),
                footprint.to(),
                page -> host.domain(interleaved ? team.core(page % team.size()) : portion.core));
        double fresh = (double) placed / (footprint.to() - footprint.from());
        double page = (double) memory.paging().pageBytes();
        if (interleaved) {
            // The first thread in a window places it for all, and each has its share of the faults.
            if (fresh > 0.5) array.placingLoop = portion.loop;
            fresh = array.placingLoop == portion.loop ? 1 : 0;
            if (fresh > 0
                    && portion.pattern() > 0
                    && array.extent * (double) portion.size / (double) portion.total >= page)
                array.placedBy = portion.pattern();
        }
        if (!footprint.group().isWritten() || array.touchedUnseen) return;
        double bytes = interleaved
                ? Math.min(
                        footprint.bytes(),
                        array.extent * portion.share() * (footprint.to() - footprint.from()) / Pages.COUNT)
                : footprint.bytes();
        visit.faultPicos += fresh * bytes / page * (double) memory.paging().faultPicos() / visit.expected;
    }

    private double latency(double[] homes, int core) {
        double picos = 0;
        for (int domain = 0; domain < homes.length; domain++)
            if (homes[domain] > 0)
                picos += homes[domain]
                        * (double)
                                (resources.isFar(domain, core) ? memory.remoteLatencyPicos() : memory.latencyPicos());
        return picos;
    }

    /** The bytes of a regular access that come from memory, for each run. */
    private double misses(Begun begun, double roundBytes) {
        Footprint footprint = begun.footprint;
        CacheMisses estimate = begun.nest.levels.get(begun.nest.levels.size() - 1);
        double estimated = estimate.bytes(footprint.group());
        Directory.Touch touch = footprint.touch();
        if (touch == null) return estimated;
        double first = touch.bytes / begun.visit.expected;
        double again = Math.max(estimated - first, first * (double) Math.max(0, begun.rounds() - 1) * lost(roundBytes));
        if (footprint.moves()) return first * touch.memory + again * lost(begun.together);
        if (touch.to - touch.from < Pages.COUNT) return first * touch.memory + again;
        // Threads that go through the same data side by side fetch them once, as the estimate knows.
        return Math.min(first * touch.memory, Math.max(estimated, first * estimate.resident(footprint.group())))
                + again;
    }

    private double lost(double bytes) {
        return 1 - CacheMisses.kept(last, memory.paging().pageBytes(), bytes);
    }

    /** The part of the accesses that miss every cache: because the array is too large, or is not there yet. */
    private double randomMisses(Visit visit, Footprint footprint) {
        double fits = Math.min(1, (double) last.sizeBytes() / footprint.randomBytes());
        Directory.Touch touch = requireNonNull(footprint.touch());
        return 1 - fits + (fits < 1 ? 0 : touch.bytes / line / visit.expected * touch.memory);
    }

    /** The wait of a scattered access. A cache holds as much of the array as its size allows. */
    private double random(Visit visit, Footprint footprint, Portion portion, double latency) {
        boolean dependent = footprint.group().dependent;
        double picos = 0;
        double found = 0;
        for (Cache cache : host.caches()) {
            double fits = Math.min(1, (double) cache.sizeBytes() / footprint.randomBytes());
            if (found > 0 || dependent) picos += (fits - found) * (double) cache.latencyPicos();
            found = fits;
        }
        Memory.Paging paging = memory.paging();
        double reach = (double) paging.tlbEntries() * (double) paging.pageBytes();
        picos += randomMisses(visit, footprint) * latency
                + Math.max(0, 1 - reach / footprint.randomBytes()) * (double) paging.tlbMissPicos();
        double inFlight = dependent ? 1 : inFlight(visit, portion);
        if (footprint.group().isWritten() && !footprint.group().atomic) {
            // When a team writes all over an array, a line that is in a cache is most likely in another thread's.
            TeamLayout team = portion.team;
            double held = Math.min(1, (double) tiers.get(0).sizeBytes() * team.size() / footprint.randomBytes());
            stall(
                    visit,
                    Loss.Kind.LOST_AFFINITY,
                    footprint.group(),
                    held * (1 - 1.0 / team.size()) * team.transferPicos(portion.core) / inFlight);
        }
        return picos / inFlight;
    }

    /** A call of the runtime between two chunks ends the overlap of their misses, or with no locked instruction halves it. */
    private double inFlight(Visit visit, Portion portion) {
        double most = memory.loadsInFlight();
        if (!portion.handedOut) return most;
        double run = visit.runsPerChunk(portion) * (portion.kind == Portion.Kind.CYCLIC ? 2 : 1);
        return 1 / (1 / most + (1 - 1 / most) / Math.max(1, run));
    }

    /** The wait of an access whose stride is too long to prefetch. */
    private double strided(Footprint footprint, PricedNest nest, double latency) {
        ReferenceGroup group = footprint.group();
        int depth = group.loop.depth();
        double stride = nest.sizes.stride(group, depth);
        // A stride that is not known is at most what takes the loop through its whole array.
        Footprints.Array array = footprint.array();
        if (Double.isNaN(stride) && array != null && array.extent > 0)
            stride = array.extent / nest.sizes.trips(group)[depth];
        if (stride < PREFETCHED_STRIDE) return 0;
        List<Cache> caches = host.caches();
        double picos = 0;
        double missed = Math.min(1, nest.levels.get(0).bytes(group) / line);
        for (int level = 1; level < caches.size(); level++) {
            double further = Math.min(missed, nest.levels.get(level).bytes(group) / line);
            picos += (missed - further) * (double) caches.get(level).latencyPicos();
            missed = further;
        }
        Memory.Paging paging = memory.paging();
        double newPages = stride < (double) paging.pageBytes() ? stride / (double) paging.pageBytes() : 1;
        boolean translated = nest.sizes.trips(group)[depth] * newPages <= paging.tlbEntries();
        picos += missed * latency + (translated ? 0 : newPages * (double) paging.tlbMissPicos());
        Cache first = caches.get(0);
        boolean oneSet = first.ways() > 0 && stride % ((double) first.sizeBytes() / first.ways()) == 0;
        return picos / Math.max(1, memory.loadsInFlight() / (oneSet ? ONE_SET_SLOWDOWN : 1));
    }

    private void fromMemory(Visit visit, ReferenceGroup group, double bytes, double[] homes, int core, double pace) {
        if (bytes == 0) return;

        for (int domain = 0; domain < homes.length; domain++)
            resources.fetch(visit, domain, core, bytes * homes[domain], pace);
        visit.fromAfar(Loss.Kind.REMOTE_MEMORY, group, bytes * (1 - homes[host.domain(core)]));
    }

    private void fromCaches(Visit visit, Footprint footprint, Directory.Touch touch, Portion portion) {
        double bytes = touch.bytes / visit.expected;
        for (int tier = 0; tier < tiers.size(); tier++) {
            // The nest's own estimate has the time of the core's private caches.
            double picos = tiers.get(tier).sharedBy() == 1
                    ? 0
                    : bytes * touch.own[tier] * 1e12 / tiers.get(tier).bandwidth();
            visit.fetchPicos += picos;
            visit.nearFetchPicos += picos;
        }
        double inFlight =
                footprint.group().dependent ? 1 : footprint.randomBytes() > 0 ? memory.loadsInFlight() : streamInFlight;
        double perByte = touch.transferPicos / inFlight / line + 1e12 / last.bandwidth();
        stall(visit, Loss.Kind.LOST_AFFINITY, footprint.group(), bytes * (touch.foreign + touch.upgraded) * perByte);
        visit.fromAfar(Loss.Kind.LOST_AFFINITY, footprint.group(), bytes * touch.betweenGroups);
        // Without one supplier, the thread's own group gives as much as it takes.
        visit.load(resources.group(portion.core), bytes * touch.betweenGroups);
        visit.load(resources.group(touch.supplier < 0 ? portion.core : touch.supplier), bytes * touch.betweenGroups);
        visit.load(resources.link(portion.core), bytes * touch.betweenSockets);
    }

    private static void stall(Visit visit, Loss.Kind kind, ReferenceGroup group, double picos) {
        visit.stallPicos += picos;
        visit.lose(kind, group, picos);
    }

    /** Stores to lines that other threads are storing to at the same time. */
    private void falseSharing(Visit visit, ReferenceGroup read, PricedNest nest, int statement, Portion portion) {
        ReferenceGroup group = read.writes ? read : requireNonNull(read.partner);
        if (isPadded(group, nest)) return;
        TeamLayout team = portion.team;
        int shared = NestSizes.sharedDepth(group);
        double stride = group.threadStride > 0
                ? (double) group.threadStride
                : portion.isInterleaved() ? nest.sizes.stride(group, shared) : 0;
        if (team.size() == 1 || !(stride > 0) || group.bytesPerIteration() == 0) return;
        double[] trips = nest.sizes.trips(group);
        double span = (double) group.elementBytes;
        for (int depth = shared + 1; depth < trips.length; depth++) {
            double inner = nest.sizes.stride(group, depth);
            if (inner < stride) span = Math.min(stride, span + inner * (trips[depth] - 1));
        }
        double pitch = group.threadStride > 0 ? stride : stride * (double) portion.size;
        double gap = stride - span;
        double part =
                pitch < line ? 1 : Math.min(1, Math.max(0, line - (double) group.elementBytes - gap) / (pitch - gap));
        double sharers = Math.min(team.size(), Math.max(2, line / pitch));
        int depth = group.loop.depth();
        if (depth > shared && !(nest.sizes.stride(group, depth) < line)) {
            // Each store is to another line, which it must first take. If it has read the line, that was a transfer
            // too.
            int transfers = read.writes ? 1 : 2;
            stall(
                    visit,
                    Loss.Kind.FALSE_SHARING,
                    group,
                    part * transfers * team.transferPicos(portion.core) / memory.loadsInFlight());
            return;
        }
        if (portion.kind == Portion.Kind.DYNAMIC && group.threadStride == 0 && part > 0) {
            // The locked instruction that takes the next chunk waits until the stores have their line.
            stall(
                    visit,
                    Loss.Kind.FALSE_SHARING,
                    group,
                    team.transferPicos(portion.core) / Math.max(1, visit.runsPerChunk(portion)));
            return;
        }
        // The line goes round its writers, and each empties its store buffer when it has it.
        double picos = part * sharers * neighbours(portion, sharers) / memory.storesInFlight();
        visit.storePicos += picos;
        visit.lose(Loss.Kind.FALSE_SHARING, group, picos - (double) nest.picos(statement));
    }

    /** Padding cannot part threads whose loops step over one another's elements. */
    private boolean isPadded(ReferenceGroup group, PricedNest nest) {
        return !padded.isEmpty()
                && group.name.equals(padded)
                && group.threadStride > 0
                && IntStream.rangeClosed(1, group.loop.depth())
                        .allMatch(depth -> nest.sizes.stride(group, depth) < (double) group.threadStride);
    }

    /** The mean time of a transfer among the threads that share a line. */
    private double neighbours(Portion portion, double sharers) {
        TeamLayout team = portion.team;

        int count = (int) sharers;
        int first = portion.index / count * count;
        double picos = 0;
        for (int i = 0; i < count; i++)
            picos += (double) host.transferPicos(
                    team.core((first + i) % team.size()), team.core((first + (i + 1) % count) % team.size()));
        return picos / count;
    }
}
