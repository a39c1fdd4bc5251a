package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Footprints.Slice;
import io.github.ompsim.recorder.internal.Footprints.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.LongStream;

/** The arrays that each loop and kernel goes through. An array is all the pages that the same code uses in the same way. */
final class Traffic {
    /** Less than this may be stacks and the runtime's own data. */
    private static final double LEAST_BYTES = 1 << 18;
    /** Smaller parts of a footprint would only slow the simulation down. */
    private static final double LEAST_SHARE = 0.005;

    /** @param serial whether serial code touched it first */
    record Array(int number, long bytes, boolean serial) {}

    /** One run's accesses to an array. */
    record Sweep(Array array, double bytes, boolean written) {}

    /** What lies between two neighbouring bounds of any slices. */
    private static final class Piece {
        double resident;
        double serial;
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
        Map<CostProfile.Key, Snapshot> latest = new LinkedHashMap<>();
        for (Snapshot snapshot : footprints.snapshots) {
            firstTouch(snapshot);
            if (snapshot.sampled()) shares(snapshot).forEach((key, share) -> latest.put(key, snapshot));
        }
        Map<CostProfile.Key, Double> shares = new HashMap<>();
        latest.forEach((key, snapshot) -> {
            double share = shares(snapshot).getOrDefault(key, 0.0);
            List<Slice> used =
                    snapshot.slices().stream().filter(slice -> slice.use() > 0).toList();
            if (share < LEAST_SHARE
                    || share * used.stream().mapToDouble(Slice::resident).sum() < LEAST_BYTES) return;
            shares.put(key, share);
            for (Slice slice : used) forPieces(slice, (piece, bytes) -> piece.users.put(key, slice.use() == 2));
        });
        gather(shares);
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
            CostProfile profile = timed.loops.getOrDefault(key, timed.stretches.get(key));
            times.put(key, 1 + (profile == null ? 0 : profile.total / profile.visits));
        }
        double sum = times.values().stream().reduce(0.0, Double::sum);
        times.replaceAll((key, time) -> time / sum);
        return times;
    }

    private void gather(Map<CostProfile.Key, Double> shares) {
        record Use(Map<CostProfile.Key, Boolean> users, boolean serial) {}
        Map<Use, Double> sizes = new LinkedHashMap<>();
        for (Piece piece : pieces) {
            if (!piece.users.isEmpty())
                sizes.merge(new Use(piece.users, 2 * piece.serial > piece.resident), piece.resident, Double::sum);
        }
        int number = 0;
        for (var size : sizes.entrySet()) {
            Array array = new Array(++number, Math.round(size.getValue()), size.getKey().serial);
            size.getKey()
                    .users
                    .forEach((key, written) -> sweeps.computeIfAbsent(key, unused -> new ArrayList<>())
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

    /** The nanoseconds that one thread took to write fresh pages. */
    double filling(double bytes) {
        return bytes * (footprints.fault + footprints.rate(bytes));
    }

    /** What is left of a time without memory's part. The two overlap, so nearly all is left of a much longer one. */
    static double beside(double time, double memory) {
        return time <= memory ? 0 : Math.sqrt(time * time - memory * memory);
    }
}
