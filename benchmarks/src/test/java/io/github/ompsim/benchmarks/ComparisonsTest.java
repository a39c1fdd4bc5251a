package io.github.ompsim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.experiments.internal.sweep.Accuracy;
import io.github.ompsim.machine.Machines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ComparisonsTest {
    @Test
    void tooFastAndTooSlowCountAlike() {
        assertThat(Factors.of(DoubleStream.of(0.25, 1, 1.5, 0.5))).isEqualTo(new Factors(4, 1.75, 0.75, 4));
        assertThat(Factors.of(DoubleStream.of(0, 1, 1)).worst()).isInfinite();
    }

    @Test
    void regretIsThatOfTheWorstOfTheTiedPredictions() {
        assertThat(Local.regret(new double[] {3, 4, 2, 9}, new double[] {1, 1.0005, 5, 1.1}))
                .isEqualTo(2);
    }

    @Test
    void aTimeMayHaveAnExponent() {
        assertThat(new Command("seconds 3.5e-05\n", 0).number("seconds")).isEqualTo(3.5e-5);
    }

    @Test
    void theErrorsThatSweepsStateAreThoseOfThePublishedRows() throws IOException {
        List<Published.Row> rows = Published.rows();
        for (Accuracy.Measured stated : Accuracy.ALL)
            assertThat(rows).filteredOn(row -> row.countsIn(stated)).hasSize(stated.times());
        for (Published.Row row : rows)
            assertThat(Accuracy.of(row.machine()).measured()).get().matches(row::countsIn);
        var stated = new Accuracy.Measured("m", 3, 1.25, 2);
        assertThat(Published.agrees(stated, Factors.of(DoubleStream.of(1, 0.8, 2))))
                .isTrue();
        assertThat(Published.agrees(stated, Factors.of(DoubleStream.of(1, 1.26, 2))))
                .isFalse();
        assertThat(Published.agrees(stated, Factors.of(DoubleStream.of(1, 0.8, 2.1))))
                .isFalse();
    }

    @Test
    void everyPublishedRowNamesAProgramAndAPreset() throws IOException {
        assertThat(Published.rows())
                .allSatisfy(row -> {
                    assertThat(Path.of(row.words().get(0))).exists();
                    assertThat(row.machine()).isIn(Machines.names());
                })
                .anySatisfy(row -> assertThat(row.words()).containsSequence("-D", "LOOPS=FOR(i) FOR(j) FOR(k)"));
    }
}
