package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The failures of {@code record} and {@code calibrate}. The manual's examples show them working. */
class RecordCommandTest {
    @TempDir
    Path directory;

    private Outcome record(String... command) {
        Programs.need("cc");
        return Outcome.in(System.getenv(), "record", "-o", directory.resolve("new/model"), "--", command);
    }

    @Test
    void aProgramWithoutOpenMpLeavesNothing() {
        record("true").fails(2, "true never started OpenMP");
        record("sh", "-c", "exit 7").fails(7, "never started OpenMP, and ended with status 7");
        record("sh", "-c", "kill -9 $$").fails(137, "status 137 (signal 9)");
        record("./absent").fails(2, "cannot run ./absent: No such file");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void badOptionsAreRefusedBeforeAnythingRuns() throws IOException {
        Path file = Files.writeString(directory.resolve("file"), "kept");
        Path ran = directory.resolve("ran");
        Outcome.of("record", "-o", file.resolve("model"), "--", "touch", ran).fails(2, "file is not a directory");
        Outcome.of("record", "--repeat", 0, "-o", directory, "--", "touch", ran).fails(2, "--repeat");
        Outcome.of("record", "--openmp", file, "-o", directory, "--", "touch", ran)
                .fails(2, "not an OpenMP runtime");
        Outcome.of("calibrate", "--openmp", directory, "-o", file).fails(2, "holds no OpenMP runtime");
        assertThat(directory.toFile().list()).containsExactly("file");
        assertThat(file).hasContent("kept");
    }
}
