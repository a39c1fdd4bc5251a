package io.github.ompsim.internal.hardware;

import io.github.ompsim.Loss;
import io.github.ompsim.internal.analysis.ReferenceGroup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a statement costs a thread in the memory system, for as long as it stays in one range of its arrays.
 * Finding that is slow, so a visit lasts for a large chunk, a window of small ones, or a run of a nest.
 */
final class Visit {
    /** A loss that one run of the statement adds. */
    record Cause(Loss.Kind kind, ReferenceGroup group, double picos) {}

    /** Time that the core waits: for page faults, and for lines that other cores have. */
    double faultPicos;

    double stallPicos;

    /** Time that overlaps the arithmetic: as it is, and as it would be with all data near. */
    double fetchPicos;

    double nearFetchPicos;

    /** Time for which falsely shared lines keep its stores waiting, which overlaps both. */
    double storePicos;

    double memoryBytes;

    /** The array to which each run adds a node, and its bytes. */
    Footprints.@Nullable Array nodes;

    double growth;

    /** The group that has the most bytes in other domains or other groups' caches, which of these, and those bytes. */
    @Nullable
    ReferenceGroup remote;

    Loss.Kind remoteKind = Loss.Kind.REMOTE_MEMORY;
    double remoteBytes;

    /** The bytes that each of some resources serves. */
    int[] resources = {};

    double[] loads = {};

    final List<Cause> causes = new ArrayList<>(0);

    // Their sums.
    double latencyPicos;
    double sharingPicos;

    /** How many runs it was priced for, and how many there have been. */
    double expected;

    double runs;

    /** The runs whose losses are known already. */
    double reported;

    boolean listed;

    /** The stretches under way that will add to {@link #remotePicos}. */
    int awaited;

    double remotePicos;
    final LongConsumer onRemote = picos -> {
        remotePicos += (double) picos;
        awaited--;
    };
    final int threads;
    final long loop;

    private final int core;
    private final long from;
    private final long to;
    private final long chunk;

    Visit(Portion portion) {
        threads = portion.team.size();
        core = portion.core;
        loop = portion.loop;
        from = portion.from();
        to = portion.to();
        chunk = to - from == portion.size ? 0 : portion.size;
    }

    boolean covers(Portion portion) {
        boolean inRange = portion.loop == loop && portion.start >= from && portion.start < to && portion.core == core;
        return inRange && (chunk > 0 ? portion.size == chunk : runs < expected);
    }

    void ran(long times) {
        runs += (double) times;
        if (nodes != null) nodes.nodeBytes = Math.max(0, nodes.nodeBytes + growth * (double) times);
    }

    double runsPerChunk(Portion portion) {
        return expected * (double) portion.size / ((double) (to - from) * portion.share());
    }

    void load(int resource, double bytes) {
        if (!(bytes > 0)) return;
        int index = 0;
        while (index < resources.length && resources[index] != resource) index++;
        if (index == resources.length) {
            resources = Arrays.copyOf(resources, index + 1);
            loads = Arrays.copyOf(loads, index + 1);
            resources[index] = resource;
        }
        loads[index] += bytes;
    }

    /** The largest such traffic takes the blame for the queues at memories and links. */
    void fromAfar(Loss.Kind kind, ReferenceGroup group, double bytes) {
        if (bytes <= remoteBytes) return;
        remote = group;
        remoteKind = kind;
        remoteBytes = bytes;
    }

    void lose(Loss.Kind kind, ReferenceGroup group, double picos) {
        if (!(picos > 0)) return;
        causes.add(new Cause(kind, group, picos));
        if (kind == Loss.Kind.LATENCY) latencyPicos += picos;
        else sharingPicos += picos;
    }
}
