package io.github.ompsim.internal.exec.code;

import io.github.ompsim.internal.analysis.Nest;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one iteration has been charged, so that others can be charged the same without being run. */
public final class Charges {
    /** How often each statement of a nest ran, at one table of the host's prices or, with none, in a warp. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    record Runs(Nest nest, NestPrices.@Nullable Table table, long[] counts) {}

    private static final double PICOS_PER_BYTE = 100;
    private static final double PICOS_PER_STATEMENT = 1000;

    long picos;
    long bytes;
    long flops;
    long slept;
    long locked;
    int lockSite;
    long lanes;
    double kernelFlops;
    double kernelBytes;
    final List<Runs> runs = new ArrayList<>();

    /** By site, for the watchers. */
    final Map<Integer, Double> accessed = new LinkedHashMap<>();

    final Set<Integer> moved = new LinkedHashSet<>();

    private final IdentityHashMap<Object, Runs> index = new IdentityHashMap<>(4);
    private double statements;

    void ran(Nest nest, NestPrices.@Nullable Table table, int statement, long times) {
        Object key = table == null ? nest : table;
        Runs found = index.get(key);
        if (found == null) {
            found = new Runs(nest, table, new long[nest.statements.size()]);
            index.put(key, found);
            runs.add(found);
        }
        found.counts[statement] += times;
        if (table == null) statements += (double) times;
    }

    /** A rough time, since memory and warps are priced later. It only tells how much iterations differ. */
    public double size() {
        return (double) picos + PICOS_PER_BYTE * (double) bytes + PICOS_PER_STATEMENT * statements;
    }
}
