package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresTest {
    static final String LOOP = """
            int main(void) {
            #pragma omp parallel
            #pragma omp for
              for (int i = 0; i < 4; i++) {}
            }""";

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crash       | CRASH | in work on thread 1 at model.c:3:1: it crashed with SIGSEGV
            abort       | CRASH | in work on thread 1 at model.c:3:1: it aborted
            exit-0      | EXIT  | in work on thread 1 at model.c:3:1: it exited with status 0 before the program's end
            exit-139    | EXIT  | in work on thread 1 at model.c:3:1: it exited with status 139
            exit-3      | EXIT  | in its exit handlers on thread 0: it exited with status 3
            abort-early | CRASH | in initialize on thread 0: it aborted
            late-slot   | CRASH | in finalize on thread 0: it crashed
            """)
    void aFailureSaysWhereAndHow(String mode, NativeFailure.Kind kind, String message) {
        assertThatThrownBy(() -> Tools.printed(Tools.tool("faulty.c"), mode, Tools.model(LOOP)))
                .isInstanceOf(ToolFailure.class)
                .hasMessageContaining("faulty.c failed " + message)
                .cause()
                .isInstanceOfSatisfying(NativeFailure.class, failure -> {
                    assertThat(failure.kind()).isEqualTo(kind);
                    if (kind == NativeFailure.Kind.EXIT)
                        assertThat("exit-" + failure.exitStatus()).isEqualTo(mode);
                });
    }

    @ParameterizedTest
    @CsvSource({"crash, store on_work", "null-call, on_work", "abort, .*abort on_work.*", "overflow, (descend ?)+"})
    void aCrashHasAStack(String mode, String functions) {
        Fixtures.need("/usr/bin/addr2line");
        assertThatThrownBy(() -> Tools.printed(Tools.tool("faulty.c"), mode, Tools.model(LOOP)))
                .hasMessageMatching("(?s).*\n  at \\w+ \\(\\S+/faulty.c:\\d+\\)")
                .cause()
                .isInstanceOfSatisfying(
                        NativeFailure.class,
                        failure -> assertThat(String.join(
                                        " ",
                                        failure.stack().stream()
                                                .map(NativeFailure.Frame::function)
                                                .toList()))
                                .matches(functions));
    }

    @Test
    void aHungToolIsEnded() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        NativeTool tool = Tools.tool("faulty.c");
        assertThatThrownBy(() -> Tools.printed(
                        tool,
                        Tools.model(LOOP),
                        run -> run.env("MODE", "hang").output(out, out).timeout(Duration.ofSeconds(2))))
                .hasMessageContaining("in work on thread 1 at model.c:3:1: it hung: no progress for 2 s");
        assertThat(ProcessHandle.of(pid(out.toString(UTF_8)))).isEmpty();
    }

    private static long pid(String line) {
        return Long.parseLong(line.strip().substring("pid ".length()));
    }

    /** A JVM whose tool hangs. */
    public static void main(String[] args) {
        Tools.printed(
                Tools.tool("faulty.c"),
                Tools.model(LOOP),
                run -> run.env("MODE", "hang").output(System.out, System.err));
    }

    /** SIGTERM takes the same way through the JVM as Ctrl-C, and is not ignored in a background job. */
    @Test
    void anInterruptedRunLeavesNothing() throws Exception {
        Tools.tool("faulty.c");
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + directory,
                        "-cp",
                        System.getProperty("java.class.path"),
                        FailuresTest.class.getName())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader lines = jvm.inputReader(UTF_8)) {
            long host = pid(lines.readLine());
            assertThat(directory).isNotEmptyDirectory();
            jvm.toHandle().destroy();
            assertThat(jvm.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(lines.readLine()).as("the tool is not blamed").isNull();
            assertThat(ProcessHandle.of(host)).isEmpty();
            assertThat(directory).isEmptyDirectory();
        } finally {
            jvm.destroyForcibly();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"decline", "null-result"})
    void aToolMayDecline(String mode) throws IOException {
        try (NativeRun run = Tools.tool("faulty.c").newRun().env("MODE", mode)) {
            assertThat(Tools.model(LOOP).tool(run.tool()).run().warnings()).anyMatch(text -> text.contains("declined"));
            assertThat(run.declined()).isTrue();
            assertThat(run.callbacks()).isZero();
        }
    }

    @Test
    void aToolHearsAllThatPrecedesTheModelsFailure() throws IOException {
        Simulation aborts = Tools.model("void abort(void);" + LOOP.replaceFirst("}$", "abort(); }"));
        NativeRun run = Tools.tool("faulty.c").newRun();
        try (run) {
            assertThatThrownBy(() -> aborts.tool(run.tool()).run()).isInstanceOf(ModelFailure.class);
        }
        // Each of two threads begins the loop, takes a chunk, and ends it.
        assertThat(run.callbacks()).isEqualTo(6);
    }

    @Test
    void whatIsNoToolIsRefused() throws Exception {
        Map<String, String> environment = Tools.environment();
        assertRefused(directory.resolve("absent.so"), environment, "no such file");
        assertRefused(directory, environment, "not a file");
        assertRefused(
                Files.writeString(directory.resolve("text.so"), "text\n".repeat(99)),
                environment,
                "not a shared library");
        assertRefused(Files.writeString(directory.resolve("empty.so"), ""), environment, "not a shared library");
        assertRefused(Files.writeString(directory.resolve("bad.c"), "\nint x = ;"), environment, "bad.c:2:9");
        assertRefused(Tools.SOURCES.resolve("faulty.c"), Map.of("CC", "/no/such/cc"), "needs a C compiler");
        assertRefused(
                Tools.SOURCES.resolve("faulty.c"), Map.of("PATH", directory.toString()), "there is no cc on PATH");

        assertUnloadable("int x;", "does not export ompt_start_tool");
        assertUnloadable(
                "void *absent(void); void *ompt_start_tool(void) { return absent(); }", "undefined symbol: absent");
    }

    private static void assertRefused(Path file, Map<String, String> environment, String message) {
        assertThatThrownBy(() -> NativeTool.prepare(file, Sanitizer.NONE, Profile.Abi.OPENMP_5, environment))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(message);
    }

    private void assertUnloadable(String source, String message) throws IOException {
        Path file = Files.writeString(directory.resolve("tool.c"), source);
        try (NativeTool tool = NativeTool.prepare(file, Sanitizer.NONE, Profile.Abi.OPENMP_5, Tools.environment())) {
            assertThatThrownBy(() -> Tools.printed(tool, "", Tools.model(LOOP)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(message);
        }
    }
}
