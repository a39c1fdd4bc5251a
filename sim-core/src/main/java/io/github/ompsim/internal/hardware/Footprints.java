package io.github.ompsim.internal.hardware;

import io.github.ompsim.internal.analysis.ArrayUse;
import io.github.ompsim.internal.analysis.ArrayUses;
import io.github.ompsim.internal.analysis.Nest;
import io.github.ompsim.internal.analysis.PageRange;
import io.github.ompsim.internal.analysis.ReferenceGroup;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Works out which range of which array a group of accesses reaches in a visit, and how many bytes of it. */
final class Footprints {
    /** Fewer runs than this are too few to price by themselves. */
    private static final int LEAST_RUNS = 64;

    /** A stride that leaves the array this many times over must wrap round, as a hash does. */
    private static final int WRAPS = 4;

    /** What is known of one group. */
    private static final class Known {
        final List<ArrayUse> uses;
        long visited;
        int objects = 1;

        Known(List<ArrayUse> uses) {
            this.uses = uses;
        }
    }

    /** What is known of one array beside its place in the caches. */
    static final class Array {
        final Pages pages;

        /** The most bytes that a loop has been seen to sweep, or 0. */
        double extent;

        /** The bytes of its nodes, if they are allocated one by one. */
        double nodeBytes;

        /** The pattern of the interleaved loop that placed its pages, if its chunks had whole pages. */
        long placedBy;

        /** The run of an interleaved loop that is placing its pages. */
        long placingLoop;

        /** Whether it has been written at unknown places, which have had their page faults. */
        boolean touchedUnseen;

        /** A much smaller part that is used again and again, such as a boundary, is followed as an array of its own. */
        private final Map<Integer, Directory.Entry> entries = new HashMap<>();

        /** When each of its objects was last used, by {@link #clock}. */
        private final Map<Integer, Long> usedAt = new HashMap<>();

        private long clock;

        Array(Pages pages) {
            this.pages = pages;
        }

        /** Its objects share one state, so that takes the room of all that are used from one visit of a group to the next. */
        private int objectsInUse(Known group) {
            clock++;
            for (int object : group.uses.get(0).objects()) usedAt.put(object, clock);
            long since = group.visited == 0 ? clock : group.visited;
            group.visited = clock;
            int count = 0;
            for (long time : usedAt.values()) count += time >= since ? 1 : 0;
            group.objects = Math.max(group.objects, count);
            return group.objects;
        }
    }

    /**
     * One group in one visit.
     *
     * @param array null if it is private, or not known
     * @param touch null if it cannot be followed, so that the nest's own estimate stands
     * @param moves whether it reaches other data each time
     * @param randomBytes the size of what it is scattered over, or 0
     */
    record Footprint(
            ReferenceGroup group,
            @Nullable Array array,
            boolean placesPages,
            int from,
            int to,
            double bytes,
            boolean moves,
            double randomBytes,
            Directory.@Nullable Touch touch) {

        /** Whether it has the same data as a group in another loop of the nest, as a row that is first cleared and then summed has. */
        boolean repeats(Footprint other) {
            return group.array == other.group.array
                    && group.loop.number() != other.group.loop.number()
                    && from == other.from
                    && to == other.to
                    && Math.abs(bytes - other.bytes) <= bytes / 8
                    && randomBytes + other.randomBytes == 0;
        }
    }

    private final Supplier<ArrayUses.Table> accesses;
    private final FirstTouch firstTouch;
    private final int lineBytes;
    private final int tiers;
    private final Map<Integer, Array> arrays = new HashMap<>();
    private final IdentityHashMap<ReferenceGroup, Known> groups = new IdentityHashMap<>();

    private final IdentityHashMap<Nest.Statement, Optional<ArrayUse>> growing = new IdentityHashMap<>();

    Footprints(Supplier<ArrayUses.Table> accesses, FirstTouch firstTouch, int lineBytes, int tiers) {
        this.accesses = accesses;
        this.firstTouch = firstTouch;
        this.lineBytes = lineBytes;
        this.tiers = tiers;
    }

    /** How many runs of a group's statement a visit is priced for, if this stretch has had so many. */
    static double expectedRuns(ReferenceGroup group, NestSizes sizes, Portion portion, long runs) {
        double[] trips = trips(group, sizes, portion, runs);
        int shared = NestSizes.sharedDepth(group);
        double own = group.runs(Math.max(1, shared), trips) * (shared > 0 ? portion.share() : 1);
        if (portion.to() - portion.from() == portion.size) return Math.max(LEAST_RUNS, Math.max(own, (double) runs));
        double chunks = (double) (portion.to() - portion.from()) * portion.share() / (double) portion.size;
        return shared > 0 ? own : chunks * (double) runs;
    }

    /** With the shared loop cut down to the iterations that are priced together. */
    private static double[] trips(ReferenceGroup group, NestSizes sizes, Portion portion, long runs) {
        double[] trips = sizes.trips(group);
        int shared = NestSizes.sharedDepth(group);
        if (shared == 0) return trips;
        trips[shared] *= portion.loop != 0
                ? (double) (portion.to() - portion.from()) / (double) portion.total
                : Math.min(1, (double) runs / group.runs(shared, trips));
        return trips;
    }

    Footprint of(ReferenceGroup group, NestSizes sizes, Portion portion, long runs, double expected) {
        int shared = NestSizes.sharedDepth(group);
        int span = Math.max(1, shared);
        double[] trips = trips(group, sizes, portion, runs);
        boolean inTask = portion.kind == Portion.Kind.UNKNOWN;
        boolean sliced = shared > 0 && (group.loops >> shared & 1) != 0;
        boolean moves = group.varies || (group.loops & ((1 << span) - 2)) != 0 || (inTask && sliced);
        double share = sliced ? portion.share() : 1;
        double bytes = group.footprint(span, trips, lineBytes) * share;
        if (moves) bytes *= expected / (group.runs(span, trips) * (shared > 0 ? portion.share() : 1));
        Known known = known(group);
        if (known.uses.isEmpty()) return new Footprint(group, null, false, 0, PageRange.PAGES, bytes, moves, 0, null);

        ArrayUse use = known.uses.get(0);
        Array array = array(use);
        boolean writes = group.isWritten();
        double extent = array.extent > 0 ? array.extent : Double.isFinite(group.arrayBytes) ? group.arrayBytes : 0;
        int depth = group.loop.depth();
        boolean random = group.scattered
                || group.dependent
                || (extent > 0
                        && sizes.stride(group, depth) * (trips[depth] - 1) > WRAPS * Math.min(group.arrayBytes, extent)
                        && !(Double.isFinite(group.arrayBytes) && extent < group.arrayBytes));
        // Outside a worksharing loop, only its size tells a thread's own part from the whole.
        boolean partitioned = use.partitioned()
                && !random
                && !inTask
                && (shared > 0 ? sliced : portion.loop != 0 ? moves : bytes < extent * 0.75 || extent == 0);
        int from = partitioned ? PageRange.PAGES : 0;
        int to = partitioned ? 0 : PageRange.PAGES;
        long start = portion.from();
        long size = portion.to() - start;
        for (int i = 0; partitioned && i < known.uses.size(); i++) {
            from = Math.min(from, known.uses.get(i).range().first(start, size, portion.total));
            to = Math.max(to, known.uses.get(i).range().end(start, size, portion.total));
        }
        double part = (double) (to - from) / PageRange.PAGES * (partitioned ? portion.share() : 1);
        boolean wholeObject = !moves
                || (group.varies
                        && !use.interior()
                        && !Double.isFinite(group.arrayBytes)
                        && writes
                        && array.extent == 0);
        if (!random && !(inTask && moves) && wholeObject) {
            // A range is rounded to whole parts, so the loop's own fraction is the better measure of a small one.
            double exact = partitioned ? (double) size / (double) portion.total * portion.share() : 1;
            array.extent = Math.max(array.extent, bytes / Math.max(exact, part));
            extent = array.extent;
        }
        if (!random && !inTask && moves && !group.varies && (array.extent == 0 || Double.isFinite(group.arrayBytes))) {
            // The nest's outer loops go through the planes or rows of the array.
            array.extent = Math.max(array.extent, group.footprint(1, sizes.trips(group), lineBytes));
            extent = array.extent;
        }
        array.touchedUnseen |= writes && (inTask || random);
        boolean placesPages = use.placesPages() && !inTask && !random;
        extent = Math.max(extent, array.nodeBytes);
        if (extent == 0) return new Footprint(group, array, placesPages, from, to, bytes, moves, 0, null);

        double range = extent * part;
        if (random) bytes = expected * lineBytes;
        if (random || moves) bytes = Math.min(bytes, range);
        double halo = 0;
        if (sliced && portion.isInterleaved() && !random) {
            double wider = interleaving(group, trips, shared, portion);
            bytes *= wider;
            halo = 1 - 1 / wider;
        }
        int smaller = random || moves || bytes * 4 > range ? 0 : Math.getExponent(range / bytes);
        Directory.Touch touch = new Directory.Touch(
                array.entries.computeIfAbsent(smaller, key -> new Directory.Entry()), from, to, bytes, writes, tiers);
        touch.halo = halo;
        touch.objects = array.objectsInUse(known) * (group.hasTwin && !moves ? 2 : 1);
        if (random || moves) touch.coverage = Math.min(1, bytes / range);
        return new Footprint(group, array, placesPages, from, to, bytes, moves, random ? extent : 0, touch);
    }

    /** How many times its share a thread touches, since a small chunk takes whole lines and its neighbours' rows too. */
    private double interleaving(ReferenceGroup group, double[] trips, int shared, Portion portion) {
        double chunks = (double) (portion.to() - portion.from()) / (double) portion.size;
        double dense = group.footprint(shared, trips, lineBytes) / chunks;
        double[] one = trips.clone();
        one[shared] = 1;
        double edges = group.footprint(shared + 1, trips, lineBytes) - group.footprint(shared, one, lineBytes);
        return Math.min(portion.team.size(), 1 + Math.max(0, edges) / dense);
    }

    /** Lets a visit keep count of the nodes that its statement adds to its array, or takes from it. */
    void follow(Nest.Statement statement, Visit visit) {
        ArrayUse use = growing.computeIfAbsent(
                        statement,
                        key -> key.lvalues().stream()
                                .map(accesses.get()::of)
                                .filter(each -> each != null && each.growth() != 0)
                                .findFirst())
                .orElse(null);
        if (use == null) return;
        visit.nodes = array(use);
        visit.growth = (double) use.growth();
    }

    private Array array(ArrayUse use) {
        return arrays.computeIfAbsent(use.array(), number -> new Array(firstTouch.pages(number)));
    }

    private Known known(ReferenceGroup group) {
        return groups.computeIfAbsent(
                group,
                key -> new Known(group.lvalues.stream()
                        .map(accesses.get()::of)
                        .filter(use -> use != null && use.array() != ArrayUse.PRIVATE)
                        .distinct()
                        .toList()));
    }
}
