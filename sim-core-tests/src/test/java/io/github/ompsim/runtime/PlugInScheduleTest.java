package io.github.ompsim.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Simulation;
import io.github.ompsim.schedule.Chunk;
import io.github.ompsim.schedule.Dispatcher;
import io.github.ompsim.schedule.Loop;
import io.github.ompsim.schedule.Schedule;
import io.github.ompsim.schedule.Schedules;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the runtime tells a schedule, and what it makes of one that is wrong. */
class PlugInScheduleTest {
    private record Mine(String name, Function<Loop, Dispatcher> opener) implements Schedule {
        @Override
        public Dispatcher open(Loop loop) {
            return opener.apply(loop);
        }
    }

    private static Simulation under(String body, Function<Loop, Dispatcher> opener) {
        return Models.main("#include <stdio.h>\n", body)
                .schedules(Schedules.builtIn().with(new Mine("mine", opener)))
                .schedule("mine");
    }

    private static String loop(long iterations, String cost) {
        return "#pragma omp parallel for schedule(runtime)\nfor (long i = 0; i < " + iterations + "; i++) work(" + cost
                + ");\n";
    }

    private static Function<Loop, Dispatcher> noting(List<Double> figures) {
        return loop -> {
            figures.add(loop.meanPicos());
            figures.add(loop.deviationPicos());
            return Schedules.builtIn().get("static").open(loop);
        };
    }

    @Test
    void eachLoopIsProfiledAtSpeedOneAndUnseen() {
        List<Double> figures = new ArrayList<>();
        var out = new ByteArrayOutputStream();
        under("puts(\"once\");\n" + loop(1000, "i % 2 ? 300 : 100") + loop(10, "50"), noting(figures))
                .machine(Models.machine("host: {speeds: [1, 0.5], overheads: {dispatch: 1 us}}"))
                .callbackPicos(1_000_000)
                .output(out, out)
                .run();
        assertThat(figures).map(Math::round).containsExactly(200_000L, 100_000L, 50_000L, 0L);
        assertThat(out.toString(UTF_8)).isEqualTo("once\n");
    }

    @ParameterizedTest
    @CsvSource({"1048576, i % 2 ? 300 : 100, 200000, 100000", "1000000000000, 2, 2000, 0"})
    void aLongLoopIsSampled(long iterations, String cost, double mean, double deviation) {
        List<Double> figures = new ArrayList<>();
        under(loop(iterations, cost), noting(figures)).run();
        assertThat(figures.get(0)).isEqualTo(mean);
        assertThat(figures.get(1)).isCloseTo(deviation, withinPercentage(1));
    }

    @Test
    void awfLearnsOfASlowCore() {
        // The slow core takes 2.5 ms for the quarter that it first gets. In balance a run takes 1 / 1.1 ms.
        long[] makespans = new long[2];
        for (int runs = 1; runs <= 2; runs++) {
            makespans[runs - 1] = Models.main("for (int r = 0; r < " + runs + "; r++)\n" + loop(1000, "US"))
                    .machine(Models.machine("host: {cores: 2, speeds: [1, 0.1]}"))
                    .schedule("awf")
                    .run()
                    .makespanNs();
        }
        assertThat(makespans[0]).isGreaterThanOrEqualTo(1_000_000);
        assertThat(makespans[1] - makespans[0]).isBetween(909_090L, 930_000L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    0 4 5 5     | loses 1 of the loop's 10 iterations; the first is iteration 4
                    1 9         | loses 1 of the loop's 10 iterations; the first is iteration 0
                    0 5 4 5     | repeats iteration 4
                    5 5 0 6     | repeats iteration 5
                    0 5 5 0     | a chunk of 0 iterations
                    0 5 5 6     | a chunk of 6 from iteration 5, but the loop has 10
                    -1 2        | a chunk of 2 from iteration -1
                    0 5 5       | threw java.lang.ArrayIndexOutOfBoundsException
                    """)
    void aWrongScheduleFailsAtTheLoop(String grants, String message) {
        long[] numbers =
                Arrays.stream(grants.split(" ", -1)).mapToLong(Long::parseLong).toArray();
        int[] at = {0};
        Simulation simulation = under(loop(10, "1"), loop -> (thread, out) -> {
            if (at[0] == numbers.length) return false;
            out.set(numbers[at[0]++], numbers[at[0]++]);
            return true;
        });
        assertThatThrownBy(simulation::run)
                .isInstanceOf(ModelFailure.class)
                .hasMessageStartingWith("model.c:4:")
                .hasMessageContaining("the schedule mine ")
                .hasMessageContaining(message);
    }

    @Test
    void aScheduleTooScatteredToRememberIsStillChecked() {
        assertThat(under(loop(200_000, "1"), loop -> evensThenOdds(loop, 1))
                        .run()
                        .chunks())
                .isEqualTo(200_000);
        assertThatThrownBy(under(loop(200_000, "1"), loop -> evensThenOdds(loop, 0))::run)
                .hasMessageContaining("repeats some iterations and loses others");
    }

    private static Dispatcher evensThenOdds(Loop loop, int odd) {
        long[] granted = {0};
        return (thread, out) -> {
            long i = 2 * granted[0]++;
            out.set(i < loop.iterations() ? i : i - loop.iterations() + odd, 1, Chunk.Source.FIXED);
            return granted[0] <= loop.iterations();
        };
    }
}
