package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A full disk, a closed pipe and Ctrl-C. FULL is a file with no room, and OLD one that must stay as it is. */
@EnabledOnOs(OS.LINUX)
class FailedWritesTest {
    /** It would take hours to simulate with a tool or a trace. */
    private static final String ENDLESS =
            "int main(void) {\n#pragma omp parallel for schedule(dynamic)\nfor (long i = 0; i < 4000000000; i++);\n}";

    @TempDir
    Path dir;

    @BeforeEach
    void files() throws IOException {
        Files.writeString(dir.resolve("MODEL.c"), RunCommandTest.TRIANGLE);
        Files.writeString(dir.resolve("ENDLESS.c"), ENDLESS);
        Files.copy(Path.of("../reference/traces/llvm-22/tasks.jsonl"), dir.resolve("TRACE"));
        Outcome.of("sweep", dir.resolve("MODEL.c"), "--machine=ideal", "--no-search", "--csv", dir.resolve("PART"))
                .succeeds();
        Files.writeString(dir.resolve("OLD"), "old");
        Files.writeString(dir.resolve("OLDER"), "old");
        Files.createSymbolicLink(dir.resolve("FULL"), Path.of("/dev/full"));
        Files.createSymbolicLink(dir.resolve("FULL.gz"), Path.of("/dev/full"));
    }

    /** JUnit would warn of links that lead out of its directory. */
    @AfterEach
    void unlink() throws IOException {
        Files.delete(dir.resolve("FULL"));
        Files.delete(dir.resolve("FULL.gz"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "run MODEL.c --trace FULL --report OLD --perfetto OLDER",
                "run MODEL.c --trace FULL.gz --report OLD",
                "run ENDLESS.c --trace FULL",
                "run ENDLESS.c --perfetto FULL.gz",
                "run MODEL.c --trace OLD --report FULL --perfetto OLDER",
                "run MODEL.c --trace OLD --report OLDER --perfetto FULL",
                "report TRACE --report FULL --perfetto OLD",
                "report TRACE --report OLD --perfetto FULL.gz",
                "sweep MODEL.c --no-search --csv FULL --report OLD",
                "sweep MODEL.c --shard 0/2 --csv FULL.gz",
                "merge PART --csv FULL"
            })
    void aFullDiskChangesNoFileAndShowsNoResult(String command) throws IOException {
        List<Path> before = listing();
        Outcome outcome = Outcome.of((Object[]) words(command)).fails(2, "cannot write " + dir.resolve("FULL"));
        assertThat(outcome.out()).isEmpty();
        assertUntouched(before);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--help",
                "list rules",
                "run MODEL.c --trace OLD --report OLDER",
                "run MODEL.c --json --perfetto OLD",
                "run ENDLESS.c --trace -",
                "run ENDLESS.c --trace - --check",
                "check TRACE",
                "report TRACE --json --report OLD",
                "sweep MODEL.c --no-search --csv - --report OLD",
                "merge PART --csv OLD",
                "overhead MODEL.c --callback-cost 1us --threads 2"
            })
    void aClosedPipeEndsTheCommand(String command) throws IOException {
        intoClosedPipe(command);
    }

    @Test
    void aJavaToolThatPrintsIntoAClosedPipeIsStoppedAndNotBlamed() throws IOException {
        Files.writeString(dir.resolve("Loud.java"), """
                import io.github.ompsim.ompt.*;
                class Loud implements Tool {
                    public boolean initialize(Ompt ompt) {
                        ompt.set(Callback.DISPATCH, (parallel, task, kind, instance) -> System.out.println(kind));
                        return true;
                    }
                }
                """);
        intoClosedPipe("run ENDLESS.c --tool Loud.java");
    }

    @Test
    void aNativeToolThatPrintsIntoAClosedPipeIsStoppedAndNotBlamed() throws IOException {
        Programs.need("cc");
        Files.writeString(dir.resolve("Loud.c"), """
                #include <omp-tools.h>
                #include <stdio.h>
                static void chunk(void) { puts("chunk"); }
                static int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
                  return ((ompt_set_callback_t)lookup("ompt_set_callback"))(ompt_callback_dispatch, chunk);
                }
                static void finish(ompt_data_t *data) {}
                ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
                  static ompt_start_tool_result_t result = {start, finish};
                  return &result;
                }
                """);
        intoClosedPipe("run ENDLESS.c --tool Loud.c");
    }

    /** SIGTERM takes the same way through the JVM as Ctrl-C, and is not ignored in a background job. */
    @Test
    void anInterruptedRunLeavesNoPartOfAFile() throws Exception {
        List<Path> before = listing();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(words("run ENDLESS.c --trace NEW.gz --report OLD --perfetto OLDER")));
        Process jvm = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            while (jvm.isAlive() && listing().size() < before.size() + 3) Thread.sleep(10);
            jvm.toHandle().destroy();
            assertThat(jvm.waitFor()).isEqualTo(128 + 15);
            assertThat(jvm.getInputStream()).isEmpty();
            assertUntouched(before);
        } finally {
            jvm.destroyForcibly();
        }
    }

    private void intoClosedPipe(String command) throws IOException {
        List<Path> before = listing();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        var err = new ByteArrayOutputStream();
        int status = Main.run(new Console(closed, err, System.getenv()), words(command));
        new Outcome(status, "", err.toString(UTF_8)).fails(2, "cannot write standard output: Broken pipe");
        assertUntouched(before);
    }

    private String[] words(String command) {
        return Stream.of(command.split(" "))
                .map(word -> Character.isUpperCase(word.charAt(0))
                        ? dir.resolve(word).toString()
                        : word)
                .toArray(String[]::new);
    }

    private void assertUntouched(List<Path> before) throws IOException {
        assertThat(listing()).isEqualTo(before);
        assertThat(dir.resolve("OLD")).hasContent("old");
        assertThat(dir.resolve("OLDER")).hasContent("old");
    }

    private List<Path> listing() throws IOException {
        try (Stream<Path> files = Files.list(dir)) {
            return files.sorted().toList();
        }
    }
}
