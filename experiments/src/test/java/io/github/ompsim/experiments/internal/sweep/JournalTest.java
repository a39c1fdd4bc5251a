package io.github.ompsim.experiments.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    /** The command cannot show this, since a sweep's identity changes with each release. */
    @Test
    void theFrozenSampleOpensWhole(@TempDir Path directory) throws IOException {
        Path sample = Path.of("../cli/src/test/resources/frozen/1/sweep.csv.resume");
        Path copy = Files.copy(sample, directory.resolve("journal"));
        try (Journal journal = Journal.open(copy, "s6b2a7c275e20e61a 0/1", Assertions::fail)) {
            assertThat(journal.count()).isEqualTo(2);
            assertThat(journal.find(0)).isEqualTo(new Row.Outcome(31_500, 26_500, 1));
            assertThat(journal.find(1)).isNull();
            assertThat(journal.find(2)).isEqualTo(new Row.Outcome(22_000, 13_500, 2));
        }
    }
}
