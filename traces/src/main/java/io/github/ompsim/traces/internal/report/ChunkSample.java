package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;

/**
 * A loop's chunks, by run. Of very many, it keeps evenly spaced runs, and a sample of each. That is random, since every
 * nth chunk could always be one thread's.
 */
final class ChunkSample {
    private static final int MAX_CHUNKS = 4096;

    /** With more runs than this, runs are dropped before chunks are. */
    private static final int FEW_RUNS = 16;

    /** A run's first chunks are always kept, since those of a guided schedule are the few large ones. */
    private static final int ALWAYS = 128;

    private static final class Chunk {
        final Run run;
        final int rank;
        /** Its start, length, thread, first iteration and iterations. */
        final long[] figures;

        Chunk(Run run, int rank, long... figures) {
            this.run = run;
            this.rank = rank;
            this.figures = figures;
        }
    }

    private static final class Run {
        final List<Chunk> chunks = new ArrayList<>();
        long start = Long.MAX_VALUE;
        long end;
        long total;
    }

    private final Map<Long, Run> runs = new TreeMap<>();
    private final Map<Integer, Chunk> running = new HashMap<>();
    private final SplittableRandom random = new SplittableRandom(0);
    private long runCount;
    private long total;
    private long stride = 1;
    private int lowestRank;
    private int kept;

    void add(long number, int thread, long time, long first, long iterations) {
        end(thread, time);
        total++;
        runCount = Math.max(runCount, number + 1);
        if (number % stride != 0) return;
        Run run = runs.computeIfAbsent(number, key -> new Run());
        run.start = Math.min(run.start, time);
        run.end = Math.max(run.end, time);
        int rank = run.total++ < ALWAYS ? Long.SIZE : Long.numberOfTrailingZeros(random.nextLong());
        Chunk chunk = new Chunk(run, rank, time, 0, thread, first, iterations);
        running.put(thread, chunk);
        if (rank < lowestRank) return;
        run.chunks.add(chunk);
        kept++;
        while (kept > MAX_CHUNKS) thin();
    }

    /** Ends the thread's chunk, if it has one. */
    void end(int thread, long time) {
        Chunk chunk = running.remove(thread);
        if (chunk == null) return;
        chunk.figures[1] = time - chunk.figures[0];
        chunk.run.end = Math.max(chunk.run.end, time);
    }

    private void thin() {
        if (runs.size() > FEW_RUNS) stride *= 2;
        else lowestRank++;
        runs.keySet().removeIf(number -> number % stride != 0);
        for (Run run : runs.values()) run.chunks.removeIf(chunk -> chunk.rank < lowestRank);
        kept = runs.values().stream().mapToInt(run -> run.chunks.size()).sum();
    }

    void write(JsonGenerator json) throws IOException {
        json.writeNumberField("total", total);
        json.writeNumberField("runCount", runCount);
        Page.objects(json, "runs", runs.entrySet(), entry -> {
            Run run = entry.getValue();
            json.writeNumberField("number", entry.getKey() + 1);
            json.writeNumberField("start", run.start);
            json.writeNumberField("end", run.end);
            json.writeNumberField("total", run.total);
            json.writeArrayFieldStart("chunks");
            for (Chunk chunk : run.chunks) json.writeArray(chunk.figures, 0, chunk.figures.length);
            json.writeEndArray();
        });
    }
}
