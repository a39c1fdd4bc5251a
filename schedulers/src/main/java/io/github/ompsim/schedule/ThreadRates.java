package io.github.ompsim.schedule;

import java.util.HashMap;
import java.util.Map;

/** How fast each thread of a team has been in a source loop. Sample number s counts s times, so new ones count most. */
final class ThreadRates {
    private static final class ByTeamSize {
        final Map<Integer, ThreadRates> threadRates = new HashMap<>();
    }

    private final long[] samples;
    private final double[] picos;
    private final double[] iterations;
    private final SumTree rates;

    ThreadRates(int threads) {
        samples = new long[threads];
        picos = new double[threads];
        iterations = new double[threads];
        rates = new SumTree(threads);
    }

    /** With the samples of the loop's earlier runs in teams of this size. */
    static ThreadRates of(Loop loop) {
        return loop.state(ByTeamSize.class, ByTeamSize::new)
                .threadRates
                .computeIfAbsent(loop.threads(), ThreadRates::new);
    }

    /** A sample that took no time is ignored, since it gives no rate. */
    void sample(int thread, long size, long time) {
        if (time <= 0) return;
        double weight = (double) ++samples[thread];
        picos[thread] += weight * (double) time;
        iterations[thread] += weight * (double) size;
        rates.set(thread, iterations[thread] / picos[thread]);
    }

    /** The thread's rate over the mean of those that have a sample, or 1 if it has none. */
    double weight(int thread) {
        return samples[thread] == 0 ? 1 : rates.terms() * rates.term(thread) / rates.total();
    }
}
