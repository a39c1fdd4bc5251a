package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Fuzzes {@code strict.c}, which is right until it is given a fault. */
class FuzzNativeTest {
    private static final Path SOURCE = Path.of("../cli/src/test/resources/strict.c");

    @TempDir
    static Path build;

    @TempDir
    Path out;

    private static Path library;

    @BeforeAll
    static void compile() throws Exception {
        Programs.need("cc");
        library = build.resolve("libstrict.so");
        succeed("cc", "-O1", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-I../include", SOURCE, "-o", library);
    }

    private static void succeed(Object... words) throws Exception {
        Process process = new ProcessBuilder(
                        Stream.of(words).map(Object::toString).toList())
                .redirectErrorStream(true)
                .start();
        byte[] printed = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(new String(printed, UTF_8)).isZero();
    }

    private static Outcome ompsim(Object... words) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("OMP_"));
        return Outcome.in(environment, words);
    }

    private Outcome fuzz(Object... options) {
        return ompsim("fuzz", "--tool", library, "--out", out, options);
    }

    private static Outcome repeat(Outcome found) {
        List<String> lines = found.out().lines().toList();
        String command = lines.get(lines.size() - 1);
        assertThat(command).startsWith("ompsim run ");
        return ompsim((Object[]) command.substring("ompsim ".length()).split(" "));
    }

    @Test
    void theRightToolPassesAndEverythingIsReached() {
        assertThat(fuzz().succeeds().out())
                .startsWith("PASSED")
                .contains("2,000 cases", " spec spec-6.0 llvm-16 ", " minimal\n", "shapes 23/23")
                .contains(
                        " data:memset_async", " data:transfer_rect_async", " task:merged", "barrier-ends-in-outer-task")
                .doesNotContain("not reached");
        assertThat(out).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"address", "thread"})
    void theRightToolPassesUnderASanitizerAndMeetsEveryShapeEarly(String sanitizer) {
        assertThat(ompsim("fuzz", "--tool", SOURCE, "--out", out, "--sanitize", sanitizer, "--cases", 90)
                        .succeeds()
                        .out())
                .contains("shapes 23/23");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            region-freed-early        | omp parallel     | only with the quirk late-worker-end.
            null-parallel-data        | omp parallel     | fails on spec too
            barrier-always-reported   | omp parallel     | only with the quirk no-optional-callbacks.
            fulfill-after-complete    | detach           | only with the quirk early-fulfill-after-complete.
            callback-subset           | omp ta           | fails on spec too
            task-outside-parallel     | omp ta           | fails on spec too
            parallel-inside-task      | omp task         | fails on spec too
            nested-undeferred         | omp task         | fails on spec too
            nested-sync-regions       | omp taskgroup    | fails on spec too
            taskwait-depend           | depend           | fails on spec too
            cancelled-task-never-ran  | omp cancel       | fails on spec too
            tree-reduction            | reduction        | only with the quirk reduction-by-team-size.
            pairs-always-match        | omp_test_lock    | only with the quirk test-lock-as-lock.
            null-entry-point          | main             | no-device-tracing
            unknown-enum-value        | for              | fails on spec too
            unannounced-thread        | nowait           | helper-thread-unannounced
            device-init-order         | omp target       | fails on spec too
            work-after-finalize       | control_tool_end | fails on spec too
            null-target-task-data     | target           | fails on spec too
            one-completion-per-buffer | target           | only with the quirk buffer-
            small-thread-table        | omp parallel     | OMP_NUM_THREADS=65
            shallow-stack             | (17);            | fails on spec too
            narrow-count              | (2200000);       | fails on spec too
            read-after-free           | #pragma omp      | only when malloc fills
            exit                      | omp critical     | exited with status 3
            """)
    void findsAndShrinksAFault(String fault, String inProgram, String inReport) throws IOException {
        Outcome found = fuzz("--tool-env", "FAULT=" + fault).fails(1, "failed; shrinking");
        assertThat(found.out()).startsWith("FAILED").contains(inReport);
        String program = Files.readString(out.resolve("failure.c"));
        assertThat(program).contains(inProgram);
        assertThat(program.lines()).hasSizeLessThanOrEqualTo(15);
        repeat(found).fails(1, "libstrict.so failed");
    }

    @Test
    void findsAHang() {
        assertThat(fuzz("--tool-env", "FAULT=hang", "--tool-timeout", "300ms")
                        .fails(1, "failed; shrinking")
                        .out())
                .contains("in mutex_acquire", "hung");
        assertThat(out.resolve("failure.c")).content().contains("omp ordered");
    }

    @Test
    void theFailureBuildsWithClangWhereItLies() throws Exception {
        Programs.need("clang-22");
        fuzz("--tool-env", "FAULT=fulfill-after-complete", "--runtime", "llvm-22")
                .fails(1, "failed; shrinking");
        succeed("clang-22", "-fopenmp", "-c", out.resolve("failure.c"), "-o", out.resolve("failure.o"));
    }

    @Test
    void theReportIsTheSameOnAnyNumberOfCores() {
        Object[] options = {"--tool-env", "FAULT=nested-undeferred", "--seed", 7};
        assertThat(fuzz(options, "--jobs", 1).fails(1, "failed; shrinking").out())
                .isEqualTo(
                        fuzz(options, "--jobs", 5).fails(1, "failed; shrinking").out());
    }

    @Test
    void quirksCanBeLeftOutAndAdded() {
        fuzz("--tool-env", "FAULT=tree-reduction", "--cases", 60, "--no-quirk", "reduction-by-team-size")
                .succeeds();
        assertThat(fuzz(
                                "--tool-env",
                                "FAULT=pairs-always-match",
                                "--runtime",
                                "spec",
                                "--quirk",
                                "sections-end-missing")
                        .fails(1, "failed; shrinking")
                        .out())
                .contains("only with the quirk sections-end-missing.");
    }

    @Test
    void aToolThatDeclinesHasNotPassed() {
        fuzz("--tool-env", "DECLINE=1").fails(2, "declined to start in every case");
    }
}
