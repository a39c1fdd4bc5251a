package io.github.ompsim.schedule;

import io.github.ompsim.schedule.internal.Shares;
import java.util.stream.IntStream;

/** Weighted factoring: FAC2's chunks, scaled by the weight of the thread that asks. */
abstract class Weighted extends SharedCounter {
    private final boolean batched;
    private final long block;
    private final ChunkTimer timer;
    private long chunks;
    private int requester;

    private Weighted(Loop loop, boolean batched, boolean withDispatch) {
        super(loop, Kind.OTHER);
        this.batched = batched;
        block = Shares.ceil(total, threads);
        timer = new ChunkTimer(threads, withDispatch);
    }

    /** WF2: the weights are the speeds of the cores. */
    static Dispatcher bySpeed(Loop loop) {
        double mean =
                IntStream.range(0, loop.threads()).mapToDouble(loop::speed).reduce(0, Double::sum) / loop.threads();
        return new Weighted(loop, true, false) {
            @Override
            double weight(int thread) {
                return loop.speed(thread) / mean;
            }
        };
    }

    /** AWF: a sample is a thread's whole part of a run, and the weights hold for a run. */
    static Dispatcher byRun(Loop loop) {
        ThreadRates threadRates = ThreadRates.of(loop);
        double[] weights = IntStream.range(0, loop.threads())
                .mapToDouble(threadRates::weight)
                .toArray();
        long[] sizes = new long[loop.threads()];
        long[] times = new long[loop.threads()];
        return new Weighted(loop, true, false) {
            @Override
            double weight(int thread) {
                return weights[thread];
            }

            @Override
            void finished(int thread, long size, long picos) {
                sizes[thread] += size;
                times[thread] += picos;
            }

            @Override
            void left(int thread) {
                threadRates.sample(thread, sizes[thread], times[thread]);
            }
        };
    }

    /** AWF-B to AWF-E: a sample is a chunk, and each run starts afresh. */
    static Dispatcher byChunk(Loop loop, boolean batched, boolean withDispatch) {
        ThreadRates threadRates = new ThreadRates(loop.threads());
        return new Weighted(loop, batched, withDispatch) {
            @Override
            double weight(int thread) {
                return threadRates.weight(thread);
            }

            @Override
            void finished(int thread, long size, long picos) {
                threadRates.sample(thread, size, picos);
            }
        };
    }

    abstract double weight(int thread);

    void finished(int thread, long size, long picos) {}

    void left(int thread) {}

    @Override
    public final boolean next(int thread, Chunk out) {
        finished(thread, timer.size(thread), timer.picos(thread, out));
        requester = thread;
        boolean granted = super.next(thread, out);
        if (granted) timer.start(thread, out);
        else left(thread);
        return granted;
    }

    @Override
    final long size(long remaining) {
        long even = batched
                ? Shares.halved(block, chunks++ / threads + 1)
                : Shares.ceil(timer.size(requester) == 0 ? total : remaining, 2L * threads);
        double weight = weight(requester);
        return Math.max(chunk, weight == 1 ? even : Shares.ceil(weight * (double) even));
    }
}
