package io.github.ompsim.experiments.internal.overhead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.CallbackCosts;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MeasurementTest {
    /** Four rounds of warming up, and then the given means. */
    private static Measurement scripted(double... means) throws IOException {
        PrimitiveIterator.OfDouble next = DoubleStream.concat(
                        DoubleStream.of(9e9, 9e9, 9e9, 9e9), DoubleStream.of(means))
                .iterator();
        Stopwatch stopwatch = simulation ->
                new Stopwatch.Round(List.of(), Map.of(Callback.WORK, new Stopwatch.Time(7, next.nextDouble())), null);
        return Measurement.of("t", stopwatch, Profile.SPEC, means.length);
    }

    @Test
    void theIntervalIsStudentsOverTheWarmRounds() throws IOException {
        Measurement.Cost cost = scripted(90, 100, 110).costs().get(0);
        // The deviation is 10, and t is 4.303 for two degrees of freedom.
        assertThat(cost.meanNanos()).isEqualTo(100);
        assertThat(cost.lowNanos()).isCloseTo(100 - 43.03 / Math.sqrt(3), within(0.01));
        assertThat(cost.highNanos()).isCloseTo(100 + 43.03 / Math.sqrt(3), within(0.01));
        assertThat(cost.calls()).isEqualTo(21);
    }

    @Test
    void noCostIsNegativeAndADisturbedRoundIsLeftOut() throws IOException {
        assertThat(scripted(-2, -2).costs().get(0).picos()).isZero();
        assertThat(scripted(5, Double.NaN).costs())
                .containsExactly(new Measurement.Cost(Callback.WORK, 14, 5, 0, Double.POSITIVE_INFINITY));
    }

    @Test
    void theSavedTableReadsBack(@TempDir Path dir) throws IOException {
        Path file = Files.writeString(
                dir.resolve("t.yaml"), scripted(1200.125, 1200.125).file());
        assertThat(CallbackCosts.read(file).picos()).containsExactly(Map.entry(Callback.WORK, 1_200_125L));
    }

    @Test
    void theWorkloadHasEveryCallbackButTheFewThatAProgramAsksFor() throws IOException {
        Set<String> sent = new HashSet<>();
        Stopwatch listing = simulation -> {
            if (sent.isEmpty()) sent.addAll(simulation.run().callbacks().keySet());
            return new Stopwatch.Round(List.of(), Map.of(Callback.WORK, new Stopwatch.Time(1, 1)), null);
        };
        Measurement.of("t", listing, Profile.SPEC, 2);
        assertThat(Callback.values().stream()
                        .filter(callback -> callback.counterpart() == null || callback.emi())
                        .map(Callback::name)
                        .filter(name -> !sent.contains(name)))
                .isSubsetOf("control_tool", "error", "idle", "device_unload");
    }
}
