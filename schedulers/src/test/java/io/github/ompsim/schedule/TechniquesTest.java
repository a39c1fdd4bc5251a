package io.github.ompsim.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The research techniques. The expected sizes are worked out from the formulas: none is a published sequence. */
class TechniquesTest {
    /** A loop whose iterations take {@code meanPicos / speed} each, though it may claim a deviation. */
    private record Profiled(
            long iterations,
            int threads,
            long chunk,
            double meanPicos,
            double deviationPicos,
            long dispatchPicos,
            List<Double> speeds,
            Map<Class<?>, Object> kept)
            implements Loop {
        @Override
        public double speed(int thread) {
            return speeds.get(thread % speeds.size());
        }

        @Override
        public <T> T state(Class<T> type, Supplier<T> initial) {
            return type.cast(kept.computeIfAbsent(type, key -> initial.get()));
        }
    }

    private record Grant(int thread, long start, long size, Chunk.Source source) {}

    private static Loop loop(long iterations, int threads, double deviation, long dispatch, Double... speeds) {
        return new Profiled(
                iterations,
                threads,
                0,
                1000,
                deviation,
                dispatch,
                speeds.length == 0 ? List.of(1.0) : List.of(speeds),
                new HashMap<>());
    }

    /** Runs the loop in order of time. Each dispatch costs thread 0 the loop's dispatch time, and the others nothing. */
    private static List<Grant> run(String name, Loop loop) {
        Dispatcher dispatcher = Schedules.builtIn().get(name).open(loop);
        long[] free = new long[loop.threads()];
        long[] last = new long[loop.threads()];
        List<Chunk> chunks = Stream.generate(Chunk::new).limit(loop.threads()).toList();
        List<Integer> active =
                new ArrayList<>(IntStream.range(0, loop.threads()).boxed().toList());
        List<Grant> grants = new ArrayList<>();
        while (!active.isEmpty()) {
            Integer thread = Collections.min(active, Comparator.comparingLong(t -> free[t]));
            Chunk chunk = chunks.get(thread);
            chunk.setTimes(free[thread], last[thread]);
            if (dispatcher.next(thread, chunk)) {
                grants.add(new Grant(thread, chunk.start(), chunk.size(), chunk.source()));
                last[thread] = Math.round((double) chunk.size() * loop.meanPicos() / loop.speed(thread));
                free[thread] += last[thread] + (thread == 0 ? loop.dispatchPicos() : 0);
            } else {
                active.remove(thread);
            }
        }
        return grants;
    }

    private static List<Long> sizes(String name, Loop loop) {
        return run(name, loop).stream().map(Grant::size).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    gss   | 1000 | 4 |   0 |    0 | 250 188 141 106 79 59 45 33 25 19 14 11 8 6 4 3x2 2 1x4
                    tap   | 1000 | 4 |   0 |    0 | 250 188 141 106 79 59 45 33 25 19 14 11 8 6 4 3x2 2 1x4
                    tss   | 1000 | 4 |   0 |    0 | 125 117 109 101 93 85 77 69 61 53 45 37 28
                    fac2  | 1000 | 4 |   0 |    0 | 125x4 63x4 32x4 16x4 8x4 4x4 2x4
                    wf2   | 1000 | 4 |   0 |    0 | 125x4 63x4 32x4 16x4 8x4 4x4 2x4
                    awf   | 1000 | 4 |   0 |    0 | 125x4 63x4 32x4 16x4 8x4 4x4 2x4
                    awf_b | 1000 | 4 |   0 |    0 | 125x4 63x4 32x4 16x4 8x4 4x4 2x4
                    awf-c |   64 | 2 |   0 |    0 | 16x2 8 6 5 4 3 2 1x4
                    tfss  | 1000 | 4 |   0 |    0 | 113x4 81x4 49x4 17 11
                    fiss  | 1000 | 4 |   0 |    0 | 50x4 83x4 116x4 4
                    viss  | 1000 | 4 |   0 |    0 | 62x4 93x4 108x3 56
                    mfsc  | 1000 | 4 |   0 |    0 | 31x32 8
                    fac   | 1000 | 4 | 500 |    0 | 240x4 5x4 2x8 1x4
                    mfac  | 1000 | 4 | 500 |    0 | 240x4 5x4 2x8 1x4
                    fac   | 1000 | 4 |   0 |    0 | 250x4
                    fsc   | 1000 | 4 | 500 | 1000 | 71x14 6
                    fsc   | 1000 | 4 |   0 | 1000 | 250x4
                    fsc   | 1000 | 1 | 500 | 1000 | 1000
                    mfsc  |    3 | 4 |   0 |    0 | 1x3
                    fiss  |   80 | 2 |   0 |    0 | 10x2 30x2
                    viss  |    7 | 4 |   0 |    0 | 1x7
                    """)
    void sizesFollowTheFormulas(
            String name, long iterations, int threads, double deviation, long dispatch, String sizes) {
        assertThat(sizes(name, loop(iterations, threads, deviation, dispatch))).isEqualTo(SequencesTest.expand(sizes));
    }

    @Test
    void taperingAndBoldHoldBackByTheDeviation() {
        // 250 + 1/2 - sqrt(500.25) = 228.1, and then 192.75 + 1/2 - sqrt(385.75) = 173.6.
        assertThat(sizes("tap", loop(1000, 4, 1000, 0))).startsWith(229L, 174L);
        // a = 2, b = 44.36, c1 = 1.443, v = 0.849, d = 3013.7, s = 16.81, w = 5.338: 250 + 7.7 + 8.41 - 65.38.
        assertThat(sizes("bold", loop(1000, 4, 1000, 1000))).startsWith(200L);
        assertThat(sizes("bold", loop(1000, 4, 0, 1000))).startsWith(250L, 250L, 250L, 250L);
    }

    @Test
    void aChunkSizeRaisesTheStartOfFixedIncrease() {
        assertThat(sizes("fiss", Loop.of(1000, 4, 100))).isEqualTo(SequencesTest.expand("100x4 133x4 68"));
    }

    @Test
    void weightedFactoringFollowsTheSpeeds() {
        assertThat(sizes("wf2", loop(1600, 2, 0, 0, 1.5, 0.5))).startsWith(600L, 200L, 300L, 100L);
    }

    @Test
    void awfStartsFromWhatTheLastRunHasLearnt() {
        Loop loop = loop(1600, 2, 0, 0, 1.5, 0.5);
        assertThat(sizes("awf", loop)).startsWith(400L, 400L);
        List<Long> second = sizes("awf", loop);
        // Times are whole picoseconds, so a weight may be a little over.
        assertThat(second.get(0)).isBetween(600L, 601L);
        assertThat(second.get(1)).isBetween(200L, 201L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"awf-b", "awf-c", "awf-d", "awf-e", "af", "maf"})
    void theOthersStartEachRunAfresh(String name) {
        Loop loop = loop(1600, 2, 0, 0, 1.5, 0.5);
        assertThat(sizes(name, loop)).isEqualTo(sizes(name, loop));
    }

    @ParameterizedTest
    @ValueSource(strings = {"af", "maf"})
    void adaptiveFactoringProbesAndThenTakesTenthsOfItsShare(String name) {
        List<Long> sizes = sizes(name, loop(3000, 2, 0, 0, 1.0, 0.5));
        // By the end of its first 100 iterations the other thread has taken 50, and is taken to be as fast.
        assertThat(sizes.subList(0, 15)).containsOnly(10L);
        assertThat(sizes.get(15)).isEqualTo(2850 / 2 / 10);
    }

    @Test
    void randomSizesStayInRangeAndDifferBetweenRuns() {
        Loop loop = loop(100_000, 5, 0, 0);
        List<Long> sizes = sizes("rnd", loop);
        assertThat(sizes("rnd", loop)).isNotEqualTo(sizes);
        assertThat(sizes("rnd", loop(100_000, 5, 0, 0))).isEqualTo(sizes);
        Loop brief = loop(4, 2, 0, 0);
        assertThat(Stream.generate(() -> sizes("rnd", brief).get(0)).limit(50)).containsOnly(1L, 2L, 3L);
        assertThat(new TreeSet<>(sizes("rnd", Loop.of(1000, 2, 3)))).containsExactly(1L, 2L, 3L);
    }

    @Test
    void everyScheduleCoversEveryLoopWhateverItIsTold() {
        SplittableRandom random = new SplittableRandom(1);
        for (Schedule schedule : Schedules.builtIn().all()) {
            for (int i = 0; i < 60; i++) {
                Loop loop = new Profiled(
                        random.nextInt(1 << random.nextInt(11)),
                        1 + random.nextInt(9),
                        random.nextInt(4),
                        figure(random),
                        figure(random),
                        figure(random),
                        List.of(1.0, 0.01 + random.nextDouble()),
                        new HashMap<>());
                for (int again = 0; again < 2; again++) {
                    List<Grant> grants = run(schedule.name(), loop);
                    grants.sort(Comparator.comparingLong(Grant::start));
                    long next = 0;
                    for (Grant grant : grants) {
                        if (grant.start() != next || grant.size() < 1)
                            throw new AssertionError(schedule + ": " + grant + " in " + loop);
                        next += grant.size();
                    }
                    assertThat(next).as("%s in %s", schedule, loop).isEqualTo(loop.iterations());
                }
            }
        }
    }

    private static long figure(SplittableRandom random) {
        return random.nextInt(4) == 0 ? 0 : 1L << random.nextInt(30);
    }
}
