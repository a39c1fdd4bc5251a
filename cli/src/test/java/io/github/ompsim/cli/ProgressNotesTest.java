package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Position;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProgressNotesTest {
    @Test
    void aCompilationIsNotedUntilTheSimulationStarts() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(OutputStream.nullOutputStream(), err, Map.of());
        CompilationNotes notes = new CompilationNotes();
        Simulation simulation = Simulation.of(new CReader().parse("a.c", "int main(void) {}"))
                .progress(new ProgressNotes(console, notes::close, () -> 0));
        int[] pauses = {0};
        notes.tell(console, "a.c", (done, seconds) -> {
            if (++pauses[0] == 3) simulation.run();
            return done.getCount() == 0 || pauses[0] > 9;
        });
        assertThat(err.toString(StandardCharsets.UTF_8).lines())
                .containsExactly(
                        "ompsim: note: a.c: still compiling, after 3 s",
                        "ompsim: note: a.c: still compiling, after 6 s");
    }

    @Test
    void aSlowRunNamesWhereMostOfItsTimeGoesOnce() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        long[] tenths = {0};
        ProgressNotes notes = new ProgressNotes(
                new Console(OutputStream.nullOutputStream(), err, Map.of()), () -> {}, () -> tenths[0] * 100_000_000L);
        notes.started();
        for (; tenths[0] < 300; tenths[0]++) {
            if (tenths[0] == 30) assertThat(err.size()).isZero();
            if (tenths[0] % 10 == 0) notes.computing(new Position("a.c", 2, 1), "it is brief");
            else if (tenths[0] < 40) notes.computing(new Position("a.c", 5, 1), "it prints");
            else notes.computing(new Position("a.c", 9, 1), "");
        }
        for (int i = 0; i < 2; i++) notes.outgrowing(new Position("a.c", 1, 1), 5L << 30, 1L << 30);
        assertThat(err.toString(StandardCharsets.UTF_8).lines())
                .satisfiesExactly(
                        serial -> assertThat(serial).contains("a.c:5", "since it prints", "ompsim record"),
                        loop -> assertThat(loop).contains("a.c:9", "--sample 0.01"),
                        array -> assertThat(array).contains("a.c:1", "5120 MiB", "--max-memory is 1024 MiB"));
    }

    @Test
    void onlyALoopThatRunsForSecondsIsNamed() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        long[] seconds = {0};
        ProgressNotes notes = new ProgressNotes(
                new Console(OutputStream.nullOutputStream(), err, Map.of()),
                () -> {},
                () -> seconds[0] * 1_000_000_000L);
        for (; seconds[0] < 7; seconds[0]++) {
            notes.iteration(new Position("my a.c", 20, 1), 1);
            notes.iteration(new Position("my a.c", 9, 1), seconds[0] + 1);
        }
        assertThat(err.toString(StandardCharsets.UTF_8).lines())
                .satisfiesExactly(
                        first -> assertThat(first)
                                .contains("my a.c:9: computing iteration 4")
                                .endsWith("--trips 'my a.c:9=N'"),
                        second -> assertThat(second).endsWith("my a.c:9: computing iteration 7"));
    }
}
