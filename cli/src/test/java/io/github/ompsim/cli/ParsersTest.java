package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps Jazzer's targets working, and holds what it has found. */
class ParsersTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({
        "model, ../reference/programs/tasks.c",
        "machine, ../sim-core/src/main/resources/io/github/ompsim/machine/a100.yaml",
        "trace, ../reference/traces/llvm-22/tasks.jsonl",
        "sweep, src/test/jazzer/sweep",
        "table, src/test/jazzer/table",
        "setting, src/test/jazzer/setting"
    })
    void seedsAreAccepted(String parser, Path seeds) throws IOException {
        try (Stream<Path> files = Files.walk(seeds)) {
            for (Path seed : files.filter(Files::isRegularFile).toList()) {
                assertThat(new Parsers(dir).accept(parser, TokenEdits.apply(Files.readAllBytes(seed))))
                        .as("%s", seed)
                        .isTrue();
            }
        }
    }

    private void assertRefused(String parser, String input) throws IOException {
        assertThat(new Parsers(dir).accept(parser, input.getBytes(UTF_8))).isFalse();
    }

    @Test
    void tripsInAFileThatCannotExist() throws IOException {
        assertRefused("setting", "--trips=t\0r.c:5=1");
    }
}
