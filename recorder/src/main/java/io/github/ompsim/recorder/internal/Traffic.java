package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Footprints.Slice;
import io.github.ompsim.recorder.internal.Footprints.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arrays that each loop and kernel goes through. An array is all the pages that the same code uses in the same way. */
final class Traffic {
    /** Less than this may be stacks and the runtime's own data. */
    private static final double LEAST_BYTES = 1 << 18;
    /** Smaller parts of a footprint would only slow the simulation down. */
    private static final double LEAST_SHARE = 0.005;

    /** A loop this many times quicker than its sample allows cannot owe that to noise, or to stores that bypass caches. */
    private static final double TOO_QUICK = 4;

    /** A fault costs up to this many times the usual where a virtual machine's host must supply the page first. */
    private static final double COLD_FAULT = 10;
    /** Linux tells its own time from the program's by ticks of up to 10 ms, and counts the loading of the program too. */
    private static final double SYSTEM_NOISE_NS = 20e6;

    private static final int MOST_COPIES = 4096;

    /**
     * @param serial whether serial code touched it first
     * @param copies how many such arrays the runs of its loops go through in turn
     */
    record Array(int number, long bytes, boolean serial, long copies) {}

    /** One run's accesses to an array. */
    record Sweep(Array array, double bytes, boolean written) {}

    /** What lies between two neighbouring bounds of any slices. */
    private static final class Piece {
        double resident;
        double serial;
        /** Whether a user came here from other data. */
        boolean inTurn;
        /** Whether each user writes it. */
        final Map<CostProfile.Key, Boolean> users = new HashMap<>();
    }

    private final Footprints footprints;
    private final Recording timed;
    private final long[] bounds;
    private final Piece[] pieces;
    private final Map<CostProfile.Key, List<Sweep>> sweeps = new HashMap<>();
    /** The bytes that each touched first, in all its runs. */
    private final Map<CostProfile.Key, Double> fresh = new HashMap<>();

    /** The nanoseconds of a large run, where most are far smaller. */
    private final Map<CostProfile.Key, Double> largeRuns = new HashMap<>();

    Traffic(Footprints footprints, Recording timed) {
        this.footprints = footprints;
        this.timed = timed;
        bounds = footprints.snapshots.stream()
                .flatMap(snapshot -> snapshot.slices().stream())
                .flatMapToLong(slice -> LongStream.of(slice.start(), slice.end()))
                .sorted()
                .distinct()
                .toArray();
        pieces = new Piece[bounds.length];
        Arrays.setAll(pieces, unused -> new Piece());
        Map<CostProfile.Key, List<Snapshot>> samples = new LinkedHashMap<>();
        for (Snapshot snapshot : footprints.snapshots) {
            firstTouch(snapshot);
            if (!snapshot.sampled()) continue;
            for (CostProfile.Key key : snapshot.members())
                samples.computeIfAbsent(key, unused -> new ArrayList<>()).add(snapshot);
        }
        Map<CostProfile.Key, Double> shares = new HashMap<>();
        samples.forEach((key, all) -> {
            Snapshot snapshot = choose(key, all);
            double share = shares(snapshot).getOrDefault(key, 0.0);
            Map<Piece, Boolean> used = used(snapshot);
            double bytes = resident(used.keySet().stream());
            if (share < LEAST_SHARE || share * bytes < LEAST_BYTES) return;
            shares.put(key, share);
            Set<Piece> earlier = used(all.get(0)).keySet();
            double left = resident(earlier.stream().filter(piece -> !used.containsKey(piece)));
            used.forEach((piece, written) -> {
                piece.users.put(key, written);
                piece.inTurn |= left > bytes / 5 + LEAST_BYTES && !earlier.contains(piece);
            });
        });
        gather(shares);
    }

    /** The latest sample, or the largest where a few large runs hold most of the time. */
    private Snapshot choose(CostProfile.Key key, List<Snapshot> samples) {
        Snapshot latest = samples.get(samples.size() - 1);
        CostProfile stretch = timed.stretches.get(key);
        if (stretch == null) return latest;
        double skew = stretch.skew();
        if (skew < 2) return latest;
        List<Snapshot> bySize = samples.stream()
                .sorted(Comparator.comparingLong(Snapshot::usedBytes))
                .toList();
        Snapshot largest = bySize.get(bySize.size() - 1);
        // Page faults or a stall make a run long too, and the samples may have missed the large runs.
        double needed = Math.max(4, skew) * (double) bySize.get(0).usedBytes();
        if (largest.usedBytes() < Math.max(needed, LEAST_BYTES)) return latest;
        largeRuns.put(key, skew * stretch.total / stretch.visits);
        return largest;
    }

    /** How many runs like the sample a loop's time amounts to. That is all of them, unless they differ much in size. */
    long largeRuns(Node loop) {
        Double each = largeRuns.get((CostProfile.Key) loop.detail);
        long runs = each == null ? 0 : Math.round(loop.total() / each);
        return runs == 0 ? loop.visits : Math.min(runs, loop.visits);
    }

    /** The pieces that a sample used, and whether it wrote each. */
    private Map<Piece, Boolean> used(Snapshot sample) {
        Map<Piece, Boolean> used = new HashMap<>();
        for (Slice slice : sample.slices()) {
            if (slice.use() > 0) forPieces(slice, (piece, bytes) -> used.put(piece, slice.use() == 2));
        }
        return used;
    }

    private static double resident(Stream<Piece> some) {
        return some.mapToDouble(piece -> piece.resident).sum();
    }

    /** Gives each piece of a slice with its part of the resident bytes. */
    private void forPieces(Slice slice, ObjDoubleConsumer<Piece> action) {
        double density = (double) slice.resident() / (double) (slice.end() - slice.start());
        for (int i = Arrays.binarySearch(bounds, slice.start()); bounds[i] < slice.end(); i++)
            action.accept(pieces[i], density * (double) (bounds[i + 1] - bounds[i]));
    }

    private void firstTouch(Snapshot snapshot) {
        double[] all = {0};
        for (Slice slice : snapshot.slices())
            forPieces(slice, (piece, bytes) -> {
                double more = Math.max(0, bytes - piece.resident);
                piece.resident += more;
                if (snapshot.members().isEmpty()) piece.serial += more;
                all[0] += more;
            });
        shares(snapshot).forEach((key, share) -> fresh.merge(key, share * all[0], Double::sum));
    }

    /** Loops with no barrier between them are sampled together, and share the bytes as they do the time. */
    private Map<CostProfile.Key, Double> shares(Snapshot snapshot) {
        Map<CostProfile.Key, Double> times = new LinkedHashMap<>();
        for (CostProfile.Key key : snapshot.members()) {
            CostProfile profile = profile(key);
            times.put(key, 1 + (profile == null ? 0 : profile.total / profile.visits));
        }
        double sum = times.values().stream().reduce(0.0, Double::sum);
        times.replaceAll((key, time) -> time / sum);
        return times;
    }

    private @Nullable CostProfile profile(CostProfile.Key key) {
        return timed.loops.getOrDefault(key, timed.stretches.get(key));
    }

    private void gather(Map<CostProfile.Key, Double> shares) {
        record Use(Map<CostProfile.Key, Boolean> users, boolean serial, boolean inTurn) {}
        Map<Use, Double> sizes = new LinkedHashMap<>();
        for (Piece piece : pieces) {
            if (!piece.users.isEmpty())
                sizes.merge(
                        new Use(piece.users, 2 * piece.serial > piece.resident, piece.inTurn),
                        piece.resident,
                        Double::sum);
        }
        // The runs that were not sampled are taken to use the pages that no sample explains.
        double turns = 1
                + resident(Arrays.stream(pieces).filter(piece -> piece.users.isEmpty()))
                        / resident(Arrays.stream(pieces).filter(piece -> piece.inTurn));
        int number = 0;
        for (var size : sizes.entrySet()) {
            Use use = size.getKey();
            int runs = use.users.keySet().stream()
                    .map(this::profile)
                    .mapToInt(each -> each == null ? 1 : each.visits)
                    .max()
                    .orElse(1);
            long copies = use.inTurn ? Math.min(Math.round(turns), Math.min(runs, MOST_COPIES)) : 1;
            Array array = new Array(++number, Math.round(size.getValue()), use.serial, copies);
            use.users.forEach((key, written) -> sweeps.computeIfAbsent(key, unused -> new ArrayList<>())
                    .add(new Sweep(array, size.getValue() * shares.getOrDefault(key, 0.0), written)));
        }
        for (List<Sweep> each : sweeps.values()) {
            double least = LEAST_SHARE * footprint(each);
            each.removeIf(sweep -> sweep.bytes < least);
        }
    }

    boolean isSampled() {
        return footprints.snapshots.stream().anyMatch(Snapshot::sampled);
    }

    /** Whether loops with a tenth of the time were not sampled, as when the run lacked the first one's input. */
    boolean missesLoops() {
        Map<CostProfile.Key, CostProfile> missed = new HashMap<>(timed.loops);
        footprints.snapshots.forEach(snapshot -> snapshot.members().forEach(missed::remove));
        return 10 * missed.values().stream().mapToDouble(loop -> loop.total).sum() > timed.program.total();
    }

    Map<CostProfile.Key, List<Sweep>> sweeps() {
        return sweeps;
    }

    /**
     * Those of a run that took so many nanoseconds of threads' time. It may be a smaller run than the sampled one, or touch
     * little of each page.
     */
    List<Sweep> sweeps(CostProfile.Key key, double time) {
        List<Sweep> sampled = sweeps.getOrDefault(key, List.of());
        double memory = moved(sampled) * rate(sampled);
        if (memory <= TOO_QUICK * time) return sampled;
        return sampled.stream()
                .map(sweep -> new Sweep(sweep.array, sweep.bytes * time / memory, sweep.written))
                .toList();
    }

    static double footprint(List<Sweep> sweeps) {
        return sweeps.stream().mapToDouble(Sweep::bytes).sum();
    }

    /** A line that is written is read first. */
    static double moved(List<Sweep> sweeps) {
        return sweeps.stream()
                .mapToDouble(sweep -> sweep.bytes * (sweep.written ? 2 : 1))
                .sum();
    }

    /** A thread's nanoseconds for each byte that these move on the recording's computer. */
    double rate(List<Sweep> sweeps) {
        return footprints.rate(footprint(sweeps));
    }

    /** The nanoseconds of page faults in all the runs of a loop or kernel. */
    double faults(CostProfile.Key key) {
        return fresh.getOrDefault(key, 0.0) * footprints.fault;
    }

    /** The nanoseconds that serial code took to write fresh pages. Its own faults may have been dearer than those sampled. */
    double filling(double bytes) {
        double all = Arrays.stream(pieces).mapToDouble(piece -> piece.serial).sum();
        double own = (timed.serialSystem - SYSTEM_NOISE_NS) / Math.max(1, all);
        double fault = Math.max(footprints.fault, Math.min(own, COLD_FAULT * footprints.fault));
        return bytes * (fault + footprints.rate(bytes));
    }

    /** What is left of a time without memory's part. The two overlap, so nearly all is left of a much longer one. */
    static double beside(double time, double memory) {
        return time <= memory ? 0 : Math.sqrt(time * time - memory * memory);
    }
}
