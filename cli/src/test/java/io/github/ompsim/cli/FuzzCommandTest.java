package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

/** The options and files of {@code fuzz}, with Java tools. */
class FuzzCommandTest {
    @TempDir
    Path directory;

    /** A tool that does this at each {@code task_create}, and prints how many there were. */
    static Path tool(Path directory, String action) throws IOException {
        return Files.writeString(directory.resolve("T.java"), """
                import io.github.ompsim.ompt.*;
                public class T implements Tool {
                  static int runs, tasks;
                  public boolean initialize(Ompt ompt) {
                    if (++runs > 1) throw new IllegalStateException("stale statics");
                    ompt.set(Callback.TASK_CREATE, (creator, frame, task, flags, dependences, code) -> { %s });
                    ompt.set(Callback.THREAD_END, thread -> {});
                    return true;
                  }
                  public void finish() { System.out.println(tasks); }
                }
                """.replace("%s", action));
    }

    private Outcome fuzz(String action, Object... options) throws IOException {
        return Outcome.of(
                "fuzz", "--tool", tool(directory, action), "--out", directory.resolve("out"), "--jobs", 1, options);
    }

    @Test
    void anOracleSeesTheTrueTraceBesideTheOutputOfAFreshTool() throws IOException {
        String oracle =
                "test ! -e seen && touch seen && test $(grep -c '\"callback\":\"task_create' trace.jsonl) = $(cat stdout.txt)";
        assertThat(fuzz("tasks++;", "--cases", 30, "--oracle", oracle)
                        .succeeds()
                        .out())
                .contains("30 cases");
        assertThat(fuzz("tasks = 1;", "--oracle", oracle)
                        .fails(1, "failed; shrinking")
                        .out())
                .contains("the oracle rejected");
        assertThat(directory.resolve("out/stdout.txt")).hasContent("1");
    }

    @Test
    void aThrowIsReportedToCiAsText() throws Exception {
        Path xml = directory.resolve("fuzz.xml");
        Outcome found = fuzz("throw new IllegalStateException(\"<&]]>\\1\");", "--junit", xml)
                .fails(1, "failed; shrinking");
        assertThat(found.out()).contains("failed in task_create", "(T.java:6)", "fails on spec too");
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getDocumentElement();
        assertThat(suite.getAttribute("failures")).isEqualTo("1");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("<&]]>?", "ompsim run ");
    }

    @Test
    void anExitIsAFailureEvenWithStatusZero() throws IOException {
        assertThat(fuzz("System.exit(0);").fails(1, "failed; shrinking").out())
                .contains("in task_create", "exited with status 0 before the program's end");
    }

    @Test
    void aHangIsAFailure() throws IOException {
        assertThat(fuzz("while (true) {}", "--tool-timeout", "1s")
                        .fails(1, "failed; shrinking")
                        .out())
                .contains("in task_create", "(T.java:6): it hung");
    }

    @Test
    void theCommandSurvivesAShellAndClearsInheritedVariables() throws IOException {
        Path out = directory.resolve("it's $(here)");
        String text = Outcome.in(
                        Map.of("OMP_THREAD_LIMIT", "1"),
                        "fuzz",
                        "--tool",
                        tool(directory, "assert false;"),
                        "--out",
                        out)
                .fails(1, "failed; shrinking")
                .out();
        assertThat(text)
                .contains("\nompsim run '" + directory + "/it'\\''s $(here)/failure.c' ", " --env OMP_THREAD_LIMIT= ");
        Outcome cleared = Outcome.in(
                Map.of("OMP_THREAD_LIMIT", "1"), "run", out.resolve("failure.c"), "--env", "OMP_THREAD_LIMIT=");
        assertThat(cleared.succeeds().err()).doesNotContain("OMP_THREAD_LIMIT");
    }

    @Test
    void aShardRunsItsShareAndTimeEndsASearch() throws IOException {
        assertThat(fuzz("", "--cases", 50, "--shard", "1/3").succeeds().out()).contains(" 17 cases");
        fuzz("", "--cases", "1e12", "--time", "0.01min").succeeds();
    }

    @Test
    void aToolThatHearsNothingHasNotPassed() throws IOException {
        Path deaf = Files.writeString(
                directory.resolve("Deaf.java"),
                "import io.github.ompsim.ompt.*; public class Deaf implements Tool { public boolean initialize(Ompt o) { return true; } }");
        Outcome.of("fuzz", "--tool", deaf, "--cases", 3).fails(2, "never got a callback in 3 cases");
    }

    @Test
    void coverageCountsWhatTheToolReceived() throws IOException {
        assertThat(fuzz("", "--cases", 45, "--runtime", "spec").succeeds().out())
                .containsPattern("callbacks 2/\\d+ +thread_end task_create\n  not received +thread_begin ")
                .containsPattern("kinds 0/\\d+\n  not received +work:")
                .containsPattern("flags \\d+/\\d+ +task:explicit ")
                .containsPattern("shapes 2/\\d+ +task-outside-parallel nested-undeferred\n");
    }

    @Test
    void aFeatureIsLeftOutOfEveryKindOfCase() throws IOException {
        String oracle = "! grep -E 'omp.target|taskwait|omp cancel| schedule' case.c";
        fuzz("", "--cases", 100, "--oracle", oracle, "--without", "target,taskwait", "--without=cancel,SCHEDULE")
                .succeeds();
    }

    @Test
    void aFailureThatNeedsAMachineSaysSo() throws IOException {
        String action = "assert ompt.numProcs() != 3;";
        assertThat(fuzz(action).fails(1, "shrinking").out())
                .contains("It needs a certain machine, and passes on a simpler one:\n  host:\n    cores: 3\n\n");
        Path machine = Files.writeString(directory.resolve("m.yaml"), "{version: 1, host: {cores: 3}}", UTF_16);
        assertThat(fuzz(action, "--machine", machine).fails(1, "shrinking").out())
                .contains("It needs the machine " + machine, "--machine " + directory.resolve("out/machine.yaml"));
        assertThat(directory.resolve("out/machine.yaml")).hasContent("{version: 1, host: {cores: 3}}");
        fuzz(action, "--machine", "laptop", "--cases", 45).succeeds();
        assertThat(fuzz("assert false;", "--machine", "h100").fails(1, "").out())
                .contains("It does not need the machine h100", "failure.c --machine h100 ");
    }

    @Test
    void refusesBadUsage() throws IOException {
        Outcome.of("fuzz").fails(2, "one --tool");
        fuzz("", "--cases", 0).fails(2, "--cases must be at least 1");
        fuzz("", "--without", "tasks").fails(2, "unknown feature 'tasks'", "taskloop");
        fuzz("", "--machine", "cray").fails(2, "neither a machine file nor a preset");
        fuzz("", "--time", "soon").fails(2, "--time");
        fuzz("", "--runtime", "gcc").fails(2, "unknown runtime 'gcc'");
        fuzz("", "--quirk", "late-worker-end", "--no-quirk", "late-worker-end").fails(2, "both");
        fuzz("", "--out", directory.resolve("T.java/x")).fails(2, "is not a directory");
        fuzz("", "--out", Files.createSymbolicLink(directory.resolve("link"), Path.of("absent")))
                .fails(2, "is not a directory");
        fuzz("", "--oracle", "./absent.sh").fails(2, "cannot run the oracle", "OMPSIM_START_DIR");
    }
}
