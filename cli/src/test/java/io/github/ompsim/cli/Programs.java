package io.github.ompsim.cli;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Other programs on this computer. */
final class Programs {
    private Programs() {}

    /** Skips the test if it is not on the path. */
    static void need(String program) {
        assumeTrue(has(program), program + " is not installed");
    }

    static boolean has(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }
}
