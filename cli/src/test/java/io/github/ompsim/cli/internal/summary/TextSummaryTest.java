package io.github.ompsim.cli.internal.summary;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.DeviceTime;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Result.ThreadTime;
import io.github.ompsim.internal.Summary;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TextSummaryTest {
    @Test
    void manyThreadsAreSummarised() {
        var threads = IntStream.range(0, 1000)
                .<ThreadTime>mapToObj(t -> new Summary.ThreadRow(t * 2L, 3000 - t * 2L, 0))
                .toList();
        String text = summary(3000, threads, List.of(), List.of());
        assertThat(text.lines()).hasSizeLessThan(20);
        assertThat(text)
                .containsPattern("\nmean of 1,000 +999 ns")
                .containsPattern("\nbusiest: 999 +2.00 us")
                .containsPattern("\nmedian: 500 +1.00 us")
                .containsPattern("\nleast busy: 0 +0 ns");
    }

    @Test
    void onlyTheLongestLoopsAreShown() {
        var loops = IntStream.rangeClosed(1, 20)
                .<LoopTime>mapToObj(line -> new Summary.LoopRow(
                        new Position("a.c", line, 1),
                        "static",
                        1,
                        1,
                        ONE,
                        1,
                        BigInteger.valueOf(line),
                        BigInteger.valueOf(line),
                        ZERO,
                        0,
                        0,
                        0,
                        Result.Limits.NONE))
                .toList();
        assertThat(summary(210, List.of(new Summary.ThreadRow(210, 0, 0)), loops, List.of()))
                .contains("line 5 ", "line 20 ", "and 4 shorter loops")
                .doesNotContain("line 4 ");
    }

    @Test
    void aDeviceShowsTransfersAgainstKernels() {
        List<DeviceTime> devices = List.of(
                new Summary.DeviceRow(0, ZERO, 0, ZERO, 0, 0, 0, 0),
                new Summary.DeviceRow(1, BigInteger.valueOf(1000), 2, BigInteger.valueOf(2000), 8000, 0, 8000, 0));
        assertThat(summary(3000, List.of(new Summary.ThreadRow(0, 3000, 0)), List.of(), devices))
                .endsWith("""

                GPU  kernels     time  transfers     time   to GPU  from GPU  # kernels  + transfers
                1          1  1.00 us          2  2.00 us  8.00 kB       0 B  ##########++++++++++++++++++++
                """);
    }

    @Test
    void aRunOfNoTimeDividesByNothing() {
        ThreadTime idle = new Summary.ThreadRow(0, 0, 0);
        assertThat(summary(0, List.of(idle, idle), List.of(), List.of()))
                .contains("Time  0 ns")
                .doesNotContain("NaN", "Speed-up");
    }

    @Test
    void aSerialShareThatRoundsToNothingIsLeftOut() {
        ThreadTime busy = new Summary.ThreadRow(100_000, 0, 0);
        List<ThreadTime> two = List.of(busy, busy);
        assertThat(summary(100_000, 49, two, List.of(), List.of())).doesNotContain("Serial");
        assertThat(summary(100_000, 50, two, List.of(), List.of())).contains("50 ns (0.1% of the time)");
    }

    private static String summary(
            long makespan, List<ThreadTime> threads, List<LoopTime> loops, List<DeviceTime> devices) {
        return summary(makespan, 0, threads, loops, devices);
    }

    private static String summary(
            long makespan, long serial, List<ThreadTime> threads, List<LoopTime> loops, List<DeviceTime> devices) {
        return TextSummary.of(
                "a.c",
                "ideal",
                new Summary(
                        "spec",
                        0,
                        makespan,
                        serial,
                        ZERO,
                        0,
                        0,
                        Map.of(),
                        threads,
                        loops,
                        devices,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        false,
                        Optional.empty(),
                        Optional.empty(),
                        Map.of()),
                Optional.empty());
    }
}
