package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NativeOptionsTest {
    private static final String MODEL = "../reference/programs/static-blocks.c";

    @TempDir
    Path dir;

    private static Outcome run(Object... options) {
        Programs.need("cc");
        String cache = Path.of("target/cache").toAbsolutePath().toString();
        return Outcome.in(Map.of("PATH", "/usr/bin:/bin", "XDG_CACHE_HOME", cache), "run", MODEL, options);
    }

    @Test
    void aToolsOutputKeepsOutOfJson() {
        Outcome outcome = run("--tool", "../probe/probe.c", "--tool-clock", "simulated", "--json")
                .succeeds();
        assertThat(outcome.out()).startsWith("{\"format\":\"ompsim-summary\"").doesNotContain("finalize");
        assertThat(outcome.err()).contains("{\"time\":0,\"thread\":0,\"callback\":\"thread_begin\"", "finalize");
    }

    @Test
    void aTraceEndsWhereTheToolFailed() throws IOException {
        Path trace = dir.resolve("trace.jsonl");
        run("--tool", "../native-tools/src/test/resources/tools/faulty.c", "--tool-env", "MODE=abort", "--trace", trace)
                .fails(1, "failed in work on thread 1 at " + MODEL);
        List<String> lines = Files.readAllLines(trace);
        assertThat(lines.get(lines.size() - 1)).contains("\"callback\":\"work\",\"endpoint\":\"end\"");
    }

    @Test
    void badUsageIsRefused() {
        run("--tool-env", "NAME").fails(2, "--tool-env takes NAME=VALUE");
        run("--tool-clock", "fast").fails(2, "real or simulated");
        run("--sanitize", "memory").fails(2, "address or thread");
        run("--sanitize", "address").fails(2, "needs a native tool");
        run("--tool", "../pom.xml").fails(2, "not a shared library");
        Outcome.in(Map.of("CC", "/no/cc"), "run", MODEL, "--tool", "../probe/probe.c")
                .fails(2, "needs a C compiler");
    }
}
