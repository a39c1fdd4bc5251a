package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.system.internal.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A project uses the CMake package of a checkout. {@code .ci/install} tries that of the archive. */
class CMakePackageTest {
    @TempDir
    Path directory;

    private Path home;

    @BeforeEach
    void layOutCheckout() throws IOException {
        List.of("cmake", "ctest", "make", "cc").forEach(Programs::need);
        home = Files.createDirectories(directory.resolve("a checkout/cmake")).getParent();
        for (String name : List.of("cmake/ompsimConfig.cmake", "cmake/ompsimConfigVersion.cmake"))
            Files.copy(Path.of("..", name), home.resolve(name));
        Files.createSymbolicLink(home.resolve("include"), Path.of("../include").toAbsolutePath());
        String java = Shell.quote(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        Path launcher = Files.writeString(home.resolve("ompsim"), "#!/bin/sh\nexec " + java + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.copy(Path.of("src/test/resources/nesting.c"), directory.resolve("tool.c"));
    }

    private Outcome run(String... words) throws Exception {
        Process process = new ProcessBuilder(words)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), printed, printed);
    }

    private Outcome configure(String languages, String commands) throws Exception {
        String version = Files.readString(Path.of("../pom.xml")).replaceFirst("(?s).*?<version>([0-9.]+).*", "$1");
        Files.writeString(
                directory.resolve("CMakeLists.txt"),
                "cmake_minimum_required(VERSION 3.16)\nproject(tool " + languages + ")\nenable_testing()\n"
                        + "find_package(ompsim " + version + " EXACT REQUIRED)\n" + commands + "\n");
        return run("cmake", "-S", ".", "-B", "my build", "-DCMAKE_PREFIX_PATH=" + home);
    }

    @Test
    void aTestPassesOrFailsAsFuzzDoes() throws Exception {
        Files.createDirectory(directory.resolve("accepted"));
        configure("C", """
                add_library(tool SHARED tool.c)
                target_link_libraries(tool PRIVATE ompsim::headers)
                ompsim_add_fuzz_test(NAME right TOOL tool CASES 30 SEED 0 KEEP_GOING KNOWN accepted WITHOUT target cancel
                                     TOOL_ENV "STACKS=a b;c" OPTIONS --oracle "test -e case.c; true" --runtime spec)
                ompsim_add_fuzz_test(NAME wrong TOOL tool.c CASES 1 TOOL_ENV STACKS=none OPTIONS --oracle false)
                """).succeeds();
        run("cmake", "--build", "my build").succeeds();
        assertThat(run("sh", "-c", "cd 'my build' && ctest -V -L ompsim")
                        .fails(8, "1 tests failed out of 2", "- wrong (Failed)")
                        .out())
                .contains("libtool.so, 30 cases", "\"--tool-env=STACKS=a b;c\"", "\"--seed=0\"");
        Path out = directory.resolve("my build/ompsim-fuzz");
        assertThat(out.resolve("right.xml")).content().contains("failures=\"0\"");
        assertThat(out.resolve("wrong/failure.c")).exists();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ompsim_add_fuzz_test(NAME t)                              | needs NAME and TOOL
            ompsim_add_fuzz_test(NAME t TOOL t.c CASE 3)              | unknown arguments: CASE;3
            ompsim_add_fuzz_test(NAME t TOOL t.c KNOWN)               | no value after KNOWN
            ompsim_add_fuzz_test(NAME t TOOL ompsim::headers)         | must be a SHARED or MODULE
            find_package(ompsim 99 REQUIRED)                          | version "99"
            """)
    void aMistakeStopsConfiguring(String command, String message) throws Exception {
        assertThat(configure("NONE", command).fails(1, "CMake Error").out().replaceAll("\\s+", " "))
                .contains(message);
    }
}
