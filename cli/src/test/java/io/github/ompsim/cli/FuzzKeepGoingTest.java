package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --keep-going} and {@code --known}. */
class FuzzKeepGoingTest {
    private static final String ON_UNDEFERRED =
            "if ((flags & TaskFlags.UNDEFERRED) != 0) throw new IllegalStateException(\"undeferred\");\n";
    private static final String ON_ANY = "throw new IllegalStateException(\"any\");\n";

    @TempDir
    Path directory;

    private Outcome fuzz(String action, String out, Object... options) throws IOException {
        Object[] search = {"--runtime", "spec", "--cases", 45, "--out", directory.resolve(out)};
        return Outcome.of("fuzz", "--tool", FuzzCommandTest.tool(directory, action), search, options);
    }

    private List<String> listed(String out) throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve(out))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void eachStackThatAssumesNestingIsCaughtAndLaterAccepted() throws IOException {
        Programs.need("cc");
        Path tool = directory.resolve("nesting.c");
        String source = Files.readString(Path.of("src/test/resources/nesting.c"));
        Files.writeString(tool, source);
        Path out = directory.resolve("out");
        Path xml = directory.resolve("fuzz.xml");
        Object[] fuzz = {
            "fuzz",
            "--tool",
            tool,
            "--runtime",
            "spec",
            "--cases",
            90,
            "--keep-going",
            "--junit",
            xml,
            "--out",
            out,
            "--tool-env",
            "STACKS=locks,blocks,detached"
        };
        assertThat(Outcome.in(System.getenv(), fuzz).fails(1, "shrinking").out())
                .contains("3 distinct failures", " of 90 cases", "  at released (");
        assertThat(listed("out")).containsExactly("crash-in-data_op", "crash-in-released", "crash-in-schedule");
        assertThat(out.resolve("crash-in-released/failure.c"))
                .content()
                .contains("omp_set_lock(&p", "omp_unset_lock(&p");
        assertThat(xml).content().contains("tests=\"3\" failures=\"3\"");

        Files.writeString(tool, "\n\n" + source);
        assertThat(Outcome.in(System.getenv(), fuzz, "--known", out).succeeds().out())
                .contains("but for known failures", "crash-in-released: crash in released (nesting.c:");
        assertThat(xml).content().contains("tests=\"4\" failures=\"0\" errors=\"0\" skipped=\"3\"");
    }

    @Test
    void anotherLineOfAKnownFunctionIsANewFailureAndStaysOne() throws IOException {
        fuzz(ON_UNDEFERRED, "out").fails(1, "shrinking");
        String before = Files.readString(directory.resolve("out/failure.c"));
        Object[] known = {"--known", directory.resolve("out")};
        fuzz("\n" + ON_UNDEFERRED, "out", known).succeeds();
        for (int run = 0; run < 2; run++) {
            assertThat(fuzz(ON_UNDEFERRED + ON_ANY, "out", known).fails(1, "").out())
                    .contains("IllegalStateException: any", "Known failures:", "out/new/failure.c");
        }
        assertThat(directory.resolve("out/failure.c")).hasContent(before);
    }

    @Test
    void aNewFaultInAKnownProgramIsNotAccepted() throws IOException {
        fuzz(ON_UNDEFERRED, "known").fails(1, "shrinking");
        Object[] known = {"--known", directory.resolve("known")};
        assertThat(fuzz("", "out", known).succeeds().out()).contains("no longer fails");
        fuzz("java.util.List.of().get(0);", "out", known).fails(1, "shrinking");
    }

    @Test
    void aMendedFailureDoesNotExcuseItsLine() throws IOException {
        fuzz(ON_UNDEFERRED, "known").fails(1, "shrinking");
        fuzz(ON_UNDEFERRED.replace("UNDEFERRED", "FINAL"), "out", "--known", directory.resolve("known"))
                .fails(1, "shrinking");
    }

    @Test
    void aKnownOrEditedFailureIsNeverReplaced() throws IOException {
        fuzz(ON_UNDEFERRED, "out", "--keep-going").fails(1, "shrinking");
        String name = listed("out").get(0);
        Path first = directory.resolve("out").resolve(name);
        fuzz(ON_UNDEFERRED + ON_ANY, "out", "--keep-going", "--known", first).fails(1, "shrinking");
        assertThat(listed("out")).containsExactlyInAnyOrder(name, "new");
        Files.writeString(first.resolve("failure.txt"), "a note");
        fuzz(ON_UNDEFERRED, "out", "--keep-going").fails(1, "shrinking");
        assertThat(listed("out")).contains(name + ".2");
        assertThat(first.resolve("failure.txt")).hasContent("a note");
    }

    @Test
    void theReportIsTheSameOnAnyNumberOfCores() throws IOException {
        String one = fuzz(ON_UNDEFERRED + ON_ANY, "out", "--keep-going", "--jobs", 1)
                .fails(1, "shrinking")
                .out();
        assertThat(one).contains("2 distinct failures");
        assertThat(listed("out")).hasSize(2);
        assertThat(fuzz(ON_UNDEFERRED + ON_ANY, "out", "--keep-going", "--jobs", 3)
                        .out())
                .isEqualTo(one);
    }

    @Test
    void aFailureOfTheFirstReleaseCanBeKnown() {
        Path old = Path.of("src/test/resources/frozen/1/failure");
        Object[] fuzz = {"fuzz", "--tool", old.resolve("Fragile.java"), "--cases", 45, "--out", directory};
        Outcome.of(fuzz).fails(1, "shrinking");
        assertThat(Outcome.of(fuzz, "--known", old).succeeds().out()).contains("but for known failures");
    }

    @Test
    void refusesWhatItCannotRead() throws IOException {
        Path known = directory.resolve("known");
        fuzz("", "out", "--known", known).fails(2, "is not a directory");
        Files.writeString(Files.createDirectory(known).resolve("failure.c"), "int main(void) { oops }");
        Path settings = Files.writeString(known.resolve("failure.properties"), "\uFEFFversion=2\r\n");
        fuzz("", "out", "--known", known).fails(2, "failure.properties", "format version 2");
        Files.writeString(settings, "runtime=none\r\n");
        fuzz("", "out", "--known", known).fails(2, "failure.properties", "unknown runtime 'none'");
        Files.writeString(settings, "");
        fuzz("", "out", "--known", known).fails(2, "does not run", "failure.c:1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            System.exit(3);                                                 | exit with status 3 in
            new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); | hang in
            """)
    void anotherExitOrWaitInAKnownCallbackIsANewFailure(String stop, String signature) throws IOException {
        Path tool = directory.resolve("T.java");
        String source = """
                import io.github.ompsim.ompt.*;
                public class T implements Tool {
                  public boolean initialize(Ompt ompt) { ompt.set(Callback.THREAD_END, thread -> first()); return true; }
                  void first() { STOP }
                  void second() { STOP }
                }""".replace("STOP", stop);
        Path out = directory.resolve("out");
        Object[] fuzz = {
            "fuzz",
            "--tool",
            tool,
            "--runtime",
            "spec",
            "--machine",
            "ideal",
            "--cases",
            1,
            "--tool-timeout",
            "500ms",
            "--out",
            out
        };
        Files.writeString(tool, source);
        Outcome.of(fuzz).fails(1, "shrinking");
        assertThat(out.resolve("failure.properties"))
                .content()
                .contains("signature=" + signature + " T.first (T.java:4) <");
        Files.writeString(tool, "\n" + source);
        Outcome.of(fuzz, "--known", out).fails(2, "known");
        Files.writeString(tool, source.replace("-> first", "-> second"));
        Outcome.of(fuzz, "--known", out).fails(1, "shrinking");
    }
}
