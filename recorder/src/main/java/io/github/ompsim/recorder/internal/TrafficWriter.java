package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Traffic.Array;
import io.github.ompsim.recorder.internal.Traffic.Sweep;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;

/** Writes traffic as plain accesses, which the simulator prices as any others, and takes their time off the work. */
final class TrafficWriter {
    /** A longer stride would count as one that no prefetcher follows. */
    private static final int LARGEST_PART = 1024;
    /** About what a simulated core itself spends on a byte from its own caches, which is added to the work. */
    private static final double OWN_NS = 0.01;
    /** Unevenness below this may be noise, which taking off memory's part would magnify. */
    private static final double NOISE = 0.25;
    /** The least traffic whose absence is worth a word. */
    private static final double NOTABLE_BYTES = 1 << 23;

    boolean takesTurns;

    private final NodeWriter writer;
    private final Traffic traffic;
    private final SortedSet<Array> arrays = new TreeSet<>(Comparator.comparingInt(Array::number));
    private final Set<Object> written = new HashSet<>();
    /** The counters of the runs of loops that do not do the same in each. */
    private final Map<Object, String> turns = new LinkedHashMap<>();

    TrafficWriter(NodeWriter writer, Traffic traffic) {
        this.writer = writer;
        this.traffic = traffic;
        traffic.sweeps().forEach((key, sweeps) -> {
            if (key.context() != Node.Kind.KERNEL) sweeps.forEach(sweep -> arrays.add(sweep.array()));
        });
    }

    /** What a run of a loop goes through. Writes the step to the next copies, if its arrays have any. */
    List<Sweep> begin(Node loop) {
        written.add(loop.detail);
        List<Sweep> sweeps = traffic.sweeps((CostProfile.Key) loop.detail, loop.total() / (double) loop.visits);
        if (sweeps.stream().anyMatch(sweep -> sweep.array().copies() > 1)) {
            takesTurns = true;
            writer.text.line(turn(loop.detail) + "++;");
        }
        return sweeps;
    }

    String turn(Object counted) {
        return turns.computeIfAbsent(counted, unused -> "turn" + (turns.size() + 1));
    }

    long largeRuns(Node loop) {
        return traffic.largeRuns(loop);
    }

    /** The model touches some arrays first before it starts, so the program's earliest serial code is that much shorter. */
    void shortenSerial(Node program) {
        double time = traffic.filling(arrays.stream()
                .filter(Array::serial)
                .mapToDouble(array -> (double) array.bytes() * (double) array.copies())
                .sum());
        for (Node node : program.body) {
            double taken = Math.min(time, node.before);
            node.before -= taken;
            time -= taken;
        }
    }

    /** Takes what memory explains off a loop's work, and returns the profile of the rest. */
    double[] shorten(Node loop, List<Sweep> sweeps, double[] rows, int visits) {
        double sum = Rows.sum(rows);
        if (sweeps.isEmpty() || sum <= 0) return rows;
        double time =
                Math.max(0, loop.work / (double) loop.visits - traffic.faults((CostProfile.Key) loop.detail) / visits);
        double memory = Traffic.moved(sweeps) * traffic.rate(sweeps);
        // With its data in the nearest cache, the loop would still have its loads and stores to do.
        double near = Traffic.moved(sweeps) * traffic.rate(List.of());
        DoubleUnaryOperator beside = whole -> Math.max(Traffic.beside(whole, memory), Math.min(whole, near));
        // The accesses are even, so the work must keep a loop's peaks.
        boolean even = Rows.unevenness(Rows.resample(rows, Math.min(rows.length, 16))) < NOISE;
        double[] left = Arrays.stream(rows)
                .map(row -> beside.applyAsDouble(time * row / sum * rows.length) / rows.length)
                .toArray();
        double rest = even ? beside.applyAsDouble(time) : Rows.sum(left);
        loop.work = Math.max(0, rest - OWN_NS * Traffic.footprint(sweeps)) * (double) loop.visits;
        // The spread of a time that is mostly memory's says little about the rest.
        return !even ? left : time < 2 * memory ? new double[] {1} : rows;
    }

    /** An iteration's part of each array. */
    void accesses(Node loop, List<Sweep> sweeps, String index, long count) {
        for (Sweep sweep : sweeps) access(loop, sweep, index, count);
    }

    private static String name(Array array, String copy) {
        return "data" + array.number() + (array.copies() > 1 ? "[" + copy + "]" : "");
    }

    private void access(Node loop, Sweep sweep, String index, long count) {
        double each = sweep.bytes() / (double) count;
        long parts = (long) Math.ceil(each / LARGEST_PART);
        long size = Math.round(each / (double) parts);
        if (size == 0) return;
        String array = name(
                sweep.array(), turns.get(loop.detail) + " % " + sweep.array().copies());
        String call = (sweep.written() ? "WRITE(" : "READ(") + array + ", ";
        writer.place(loop.site);
        writer.withIndex(part -> writer.text.line(
                parts == 1
                        ? call + index + ", " + size + ");"
                        : NodeWriter.loop(part, parts) + " " + call + index + " * " + parts + " + " + part + ", " + size
                                + ");"));
    }

    /** Whether code that the model does not have as a loop moved much. */
    boolean leftSomeOut() {
        return traffic.sweeps().entrySet().stream()
                .anyMatch(each -> each.getKey().context() != Node.Kind.KERNEL
                        && !written.contains(each.getKey())
                        && Traffic.footprint(each.getValue()) > NOTABLE_BYTES);
    }

    void declare(SourceText text) {
        if (!turns.isEmpty()) {
            text.line("static long " + String.join(", ", turns.values()) + ";");
            text.line("#pragma omp threadprivate(" + String.join(", ", turns.values()) + ")");
        }
        if (arrays.isEmpty()) return;
        text.line("#include <stdlib.h>");
        text.line(
                "// An array stands for the pages that the same loops read and write. These reach its i-th part of n bytes.");
        text.line("#define READ(a, i, n) { struct part { char b[n]; } x = ((struct part *)a)[i]; (void)x; }");
        text.line("#define WRITE(a, i, n) { struct part { char b[n]; } x; ((struct part *)a)[i] = x; }");
        arrays.forEach(array -> text.line("static char *" + name(array, "" + array.copies()) + ";"));
    }

    void allocate(SourceText text) {
        if (arrays.isEmpty()) return;
        text.line(
                "// Parts are rounded, so there is room to spare. With the offset, every loop is taken to span its array.");
        for (Array array : arrays) {
            String name = name(array, "copy");
            String each = array.copies() > 1 ? NodeWriter.loop("copy", array.copies()) + " " : "";
            text.line(each + name + " = (char *)malloc(" + (2 * array.bytes() + 64) + ") + 64;");
            if (array.serial())
                text.line(each + NodeWriter.loop("i", array.bytes() / LARGEST_PART) + " WRITE(" + name + ", i, "
                        + LARGEST_PART + "); // Serial code touched it first.");
        }
    }
}
