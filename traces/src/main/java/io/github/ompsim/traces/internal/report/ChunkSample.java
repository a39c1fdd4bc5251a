package io.github.ompsim.traces.internal.report;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** A loop's chunks or, of very many, a sample. It is random, since every nth chunk could always be one thread's. */
final class ChunkSample {
    private static final int MAX_CHUNKS = 4096;

    /** The first chunks are always kept, since those of a guided schedule are the few large ones. */
    private static final int ALWAYS = 128;

    record Chunk(long time, int thread, long first, long iterations, int rank) {}

    final List<Chunk> chunks = new ArrayList<>();
    long total;

    private final SplittableRandom random = new SplittableRandom(0);
    private int lowestRank;

    void add(long time, int thread, long first, long iterations) {
        int rank = total++ < ALWAYS ? Long.SIZE : Long.numberOfTrailingZeros(random.nextLong());
        if (rank < lowestRank) return;
        chunks.add(new Chunk(time, thread, first, iterations, rank));
        while (chunks.size() > MAX_CHUNKS) {
            lowestRank++;
            chunks.removeIf(chunk -> chunk.rank < lowestRank);
        }
    }
}
