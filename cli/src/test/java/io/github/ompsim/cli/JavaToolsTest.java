package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.cli.internal.load.JavaSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaToolsTest {
    private static final String COUNTER = """
            import io.github.ompsim.ompt.*;

            public class Chunks implements Tool {
              long chunks;

              public boolean initialize(Ompt ompt) {
                ompt.set(Callback.DISPATCH, (parallel, task, kind, instance) -> chunks++);
                return true;
              }

              public void finish() { System.out.println(chunks + " chunks seen"); }
            }
            """;

    @TempDir
    Path dir;

    @Test
    void aSourceFileRunsUnderAnyNameAndLineEnding() throws IOException {
        Path tool = write("my-tool.java", "\uFEFF" + COUNTER.replace("\n", "\r\n"));
        assertThat(run("--tool", tool, "--schedule", "dynamic").succeeds().out())
                .startsWith("8 chunks seen\n");
    }

    @Test
    void aClassRunsFromTheToolPathAndKeepsOutOfJson() throws IOException {
        var classes = JavaSource.compile(write("Chunks.java", COUNTER), System.getProperty("java.class.path"));
        Files.write(dir.resolve("Chunks.class"), classes.get("Chunks").toByteArray());
        Outcome outcome = run(
                        "--tool", "Chunks", "--tool", "Chunks", "--tool-path", dir, "--json", "--callback-cost", "1us")
                .succeeds();
        assertThat(outcome.err()).isEqualTo("4 chunks seen\n4 chunks seen\n");
        // The last thread has 15 us of work, and one dispatch for each of two tools.
        assertThat(outcome.out()).hasLineCount(1).contains("\"makespan_ns\":17000,");
    }

    @Test
    void aCompileErrorHasItsPlace() throws IOException {
        Path tool = write("Chunks.java", COUNTER.replace("    return true", "\treturn maybe"));
        run("--tool", tool).fails(2, tool + ":8:9: error: cannot find symbol", "| \treturn maybe;");
    }

    @Test
    void aFileWithoutAToolIsRefused() throws IOException {
        run("--tool", write("Empty.java", "class Empty {}")).fails(2, "no class here implements");
        run("--tool", write("Chunks.java", COUNTER.replace("long chunks;", "long chunks; Chunks(int n) {}")))
                .fails(2, "constructor without arguments");
    }

    @Test
    void aToolThatThrowsIsAFindingAndKeepsTheTrace() throws IOException {
        Path tool = write("Chunks.java", COUNTER.replace("chunks++", "Integer.parseInt(\"many\")"));
        Path trace = dir.resolve("t.jsonl");
        run("--tool", tool, "--trace", trace).fails(1, tool + ":7: error: ", "NumberFormatException", "dispatch");
        assertThat(Files.readAllLines(trace))
                .last()
                .asString()
                .contains("\"callback\":\"dispatch\"")
                .endsWith("}");
    }

    @Test
    void aToolThatExitsIsAFindingAndKeepsTheTrace() throws IOException {
        Path tool = write("Chunks.java", COUNTER.replace("chunks++", "System.exit(7)"));
        Path trace = dir.resolve("t.jsonl");
        run("--tool", tool, "--trace", trace).fails(1, tool + ":7: error: the tool Chunks", "dispatch", "status 7");
        assertThat(Files.readAllLines(trace)).last().asString().contains("\"callback\":\"dispatch\"");
    }

    @Test
    void aToolMayGiveItsVerdictByExitingAtTheEnd() throws IOException {
        String source = COUNTER.replace(
                "System.out.println(chunks + \" chunks seen\")", "Runtime.getRuntime().exit((int) chunks - 4)");
        var classes = JavaSource.compile(write("Chunks.java", source), System.getProperty("java.class.path"));
        Files.write(dir.resolve("Chunks.class"), classes.get("Chunks").toByteArray());
        assertThat(run("--tool", "Chunks", "--tool-path", dir).succeeds().out()).contains("Time");
        run("--tool", "Chunks", "--tool-path", dir, "--schedule", "dynamic").fails(1, "finalize", "status 4");
    }

    @Test
    void aConstructorThatThrowsIsAFinding() throws IOException {
        Path tool = write("Chunks.java", COUNTER.replace("long chunks;", "long chunks = Long.parseLong(\"\");"));
        run("--tool", tool).fails(1, tool + ":4: error: ", "NumberFormatException");
    }

    @Test
    void aToolThatDeclinesIsAWarning() throws IOException {
        Outcome outcome = run("--tool", write("Chunks.java", COUNTER.replace("true", "false")))
                .succeeds();
        assertThat(outcome.err()).contains("warning");
        assertThat(outcome.out()).doesNotContain("chunks seen");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private Outcome run(Object... options) throws IOException {
        Path model = write("model.c", RunCommandTest.TRIANGLE);
        return Outcome.of("run", model, "--machine", "ideal", options);
    }
}
