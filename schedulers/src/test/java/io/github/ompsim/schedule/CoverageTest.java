package io.github.ompsim.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.schedule.internal.StaticDispatcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** Every schedule hands out every iteration exactly once, in whatever order the threads ask. */
class CoverageTest {
    private record Grant(int thread, long start, long size) {}

    @Provide
    Arbitrary<Schedule> schedules() {
        return Arbitraries.of(Schedules.builtIn().all());
    }

    @Property(seed = "1", tries = 1500)
    void smallLoops(
            @ForAll("schedules") Schedule schedule,
            @ForAll @LongRange(max = 600) long iterations,
            @ForAll @IntRange(min = 1, max = 70) int threads,
            @ForAll @LongRange(max = 20) long chunk,
            @ForAll long order) {
        check(schedule, Loop.of(iterations, threads, chunk), order);
    }

    @Property(seed = "2", tries = 500)
    void hugeLoopsAndChunks(
            @ForAll("schedules") Schedule schedule,
            @ForAll @LongRange(max = 1L << 62) long belowMax,
            @ForAll @IntRange(min = 1, max = 20) int threads,
            @ForAll @LongRange(min = 1, max = 200) long chunks,
            @ForAll long order) {
        check(schedule, Loop.of(Long.MAX_VALUE - belowMax, threads, Long.MAX_VALUE / chunks), order);
    }

    @Property(seed = "3", tries = 40)
    void hugeLoopsWithoutAChunkSize(
            @ForAll @LongRange(max = 3) long belowMax, @ForAll @IntRange(min = 1, max = 12) int threads) {
        for (Schedule schedule : Schedules.builtIn().all()) {
            boolean chunksOfOne =
                    List.of("dynamic", "static_steal", "gomp_dynamic", "ss").contains(schedule.name());
            if (!chunksOfOne) check(schedule, Loop.of(Long.MAX_VALUE - belowMax, threads, 0), 0);
        }
    }

    private static void check(Schedule schedule, Loop loop, long order) {
        Dispatcher dispatcher = schedule.open(loop);
        List<Integer> active =
                new ArrayList<>(IntStream.range(0, loop.threads()).boxed().toList());
        Random random = new Random(order);
        List<Grant> grants = new ArrayList<>();
        Chunk chunk = new Chunk();
        while (!active.isEmpty()) {
            // Skewed, so that some threads arrive late and get robbed.
            int turn = random.nextInt(1 + random.nextInt(active.size()));
            int thread = active.get(turn);
            if (dispatcher.next(thread, chunk)) grants.add(new Grant(thread, chunk.start(), chunk.size()));
            else active.remove(turn);
        }
        if (dispatcher instanceof StaticDispatcher fixed) checkShares(fixed, loop, grants);
        grants.sort(Comparator.comparingLong(Grant::start));
        long next = 0;
        for (Grant grant : grants) {
            if (grant.start() != next || grant.size() < 1) throw new AssertionError(grant + " follows " + next);
            next = Math.addExact(next, grant.size());
        }
        assertThat(next).isEqualTo(loop.iterations());
    }

    private static void checkShares(StaticDispatcher fixed, Loop loop, List<Grant> grants) {
        long[] iterations = new long[loop.threads()];
        long[] chunks = new long[loop.threads()];
        for (Grant grant : grants) {
            iterations[grant.thread()] += grant.size();
            chunks[grant.thread()]++;
        }
        assertThat(IntStream.range(0, loop.threads())
                        .mapToLong(fixed::iterations)
                        .toArray())
                .isEqualTo(iterations);
        assertThat(IntStream.range(0, loop.threads()).mapToLong(fixed::chunks).toArray())
                .isEqualTo(chunks);
    }
}
