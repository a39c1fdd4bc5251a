package io.github.ompsim.recorder.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongFunction;

/** What footprints.c wrote. */
final class Footprints {
    /** @param use 0 if it was not referenced, 1 if it was read, and 2 if it was written */
    record Slice(long start, long end, long resident, int use) {}

    /**
     * The pages at the end of a phase.
     *
     * @param members the loops, stretches or kernel of that phase; none for serial code
     * @param sampled whether it says which slices the phase used
     */
    record Snapshot(List<CostProfile.Key> members, List<Slice> slices, boolean sampled) {
        long usedBytes() {
            return slices.stream()
                    .filter(slice -> slice.use > 0)
                    .mapToLong(Slice::resident)
                    .sum();
        }
    }

    final List<Snapshot> snapshots = new ArrayList<>();
    /** A thread's nanoseconds for each byte of fresh pages. */
    double fault;
    /** By the size of a team's data, a thread's nanoseconds for each byte that it moves. */
    private final NavigableMap<Double, Double> rates = new TreeMap<>();

    /** The text may stop anywhere, if the run was cut short. */
    Footprints(String text, LongFunction<Site> sites) {
        List<CostProfile.Key> members = new ArrayList<>();
        List<Slice> slices = new ArrayList<>();
        Site region = Site.UNKNOWN;
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            String[] words = line.split(" ", -1);
            long[] n = new long[words.length];
            for (int i = 1; i < n.length; i++) n[i] = Long.parseUnsignedLong(words[i]);
            switch (words[0]) {
                case "fault" -> fault = (double) n[1] / 1e6;
                case "rate" -> rates.put((double) n[1], (double) n[2] / 1e6);
                case "slice" -> slices.add(new Slice(n[1], n[2], n[3], (int) n[4]));
                case "kernel" -> members.add(kernel(sites.apply(n[1])));
                case "region", "stretch" -> {
                    region = sites.apply(n[1]);
                    Object context = words[0].equals("region") ? CostProfile.Key.START : sites.apply(n[2]);
                    members.add(new CostProfile.Key(region, context));
                }
                case "loop" -> {
                    Site site = sites.apply(n[1]);
                    members.add(new CostProfile.Key(site.equals(Site.UNKNOWN) ? region : site, (int) n[2]));
                }
                default -> {
                    snapshots.add(new Snapshot(members, slices, line.equals("sample")));
                    members = new ArrayList<>();
                    slices = new ArrayList<>();
                }
            }
        }
    }

    static Footprints none() {
        return new Footprints("", address -> Site.UNKNOWN);
    }

    static CostProfile.Key kernel(Site site) {
        return new CostProfile.Key(site, Node.Kind.KERNEL);
    }

    /** Between two sizes that were measured, it follows the logarithm of the size. */
    double rate(double bytes) {
        if (rates.isEmpty()) return 0;
        double size = Math.max(rates.firstKey(), Math.min(rates.lastKey(), bytes));
        var below = rates.floorEntry(size);
        var above = rates.higherEntry(size);
        if (above == null) return below.getValue();
        double part = Math.log(size / below.getKey()) / Math.log(above.getKey() / below.getKey());
        return below.getValue() + part * (above.getValue() - below.getValue());
    }
}
