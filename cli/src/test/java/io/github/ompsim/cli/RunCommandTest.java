package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    /** Iteration i takes i + 1 microseconds, 36 in all. In blocks, 2 threads take 10 and 26, and 4 up to 15. */
    static final String TRIANGLE = """
            #include "ompsim.h"
            #ifndef N
            #define N 8
            #endif
            int main(void) {
            #pragma omp parallel for schedule(runtime)
              for (int i = 0; i < N; i++) work((i + 1) * US);
            }
            """;

    @TempDir
    Path dir;

    private Path model;

    @BeforeEach
    void writeModel() throws IOException {
        model = Files.writeString(dir.resolve("model.c"), TRIANGLE);
    }

    @Test
    void theSummary() {
        Outcome outcome = run("--threads", 2).succeeds();
        assertThat(outcome.err()).isEmpty();
        assertThat(outcome.out()).isEqualTo(model + """
                 on machine ideal, runtime spec

                Time      26.0 us
                Speed-up  1.38x on 2 threads (69.2% efficiency)
                Loss      8.00 us (30.8%) at line 6: imbalance, as threads wait for those with more of the loop's work
                Try       schedule(guided) at line 6: saves 7.00 us (26.9%)
                Note      OMP_SCHEDULE is unset, so schedule(runtime) is taken to be static; a gcc build would use dynamic,1

                Cause           time  share  where
                useful work  18.0 us  69.2%  line 6
                imbalance    8.00 us  30.8%  line 6

                Loop    schedule  threads  runs  chunks     time   share  imbalance
                line 6  static          2     1       2  26.0 us  100.0%      30.8%

                Thread     busy     wait  overhead  # busy  + overhead  . wait
                0       10.0 us  16.0 us      0 ns  ############..................
                1       26.0 us     0 ns      0 ns  ##############################
                """);
    }

    @Test
    void saysWhenKernelsAddUpToMoreThanTheRun() throws IOException {
        Files.writeString(model, """
                #include "ompsim.h"
                int main(void) {
                  for (int i = 0; i < KERNELS; i++) {
                #pragma omp target nowait
                    work(MS);
                  }
                #pragma omp taskwait
                }
                """);
        assertThat(run("-DKERNELS=2").succeeds().out()).contains("kernels overlap");
        assertThat(run("-DKERNELS=1").succeeds().out()).doesNotContain("kernels overlap");
    }

    @Test
    void jsonHasTheDocumentedKeys() {
        assertThat(run("--threads", 2, "--json").succeeds().out())
                .hasLineCount(1)
                .contains(
                        "\"makespan_ns\":26000,",
                        "\"chunks\":2,",
                        "\"dispatch\":2",
                        "\"line\":6,\"schedule\":\"static\"",
                        "\"time_ns\":26000,",
                        "\"imbalance\":0.30769")
                .contains("\"threads\":[{\"busy_ns\":10000,\"wait_ns\":16000,\"overhead_ns\":0},")
                .contains("\"devices\":[{\"kernels\":0,\"kernel_ns\":0,", "\"bytes_to\":0,\"bytes_from\":0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --seed 1                              | 15000
            --threads 1                           | 36000
            --force-threads 8                     | 8000
            --threads 2 --schedule static,1       | 20000
            --threads 2 --force-schedule dynamic  | 20000
            --env OMP_NUM_THREADS=2               | 26000
            --threads 1 --env OMP_NUM_THREADS=2   | 36000
            --threads 8 --threads 1               | 36000
            -D N=4                                | 4000
            -DN                                   | 1000
            --execute --max-steps 1e6 --shuffle 3 | 15000
            """)
    void optionsReachTheSimulation(String options, long makespan) {
        assertThat(run((Object[]) (options + " --json").split(" ")).succeeds().out())
                .contains("\"makespan_ns\":" + makespan + ",");
    }

    @Test
    void theEnvironmentCountsAndOptionsWin() {
        var environment = Map.of(
                "OMP_NUM_THREADS",
                "2",
                "OMP_SCHEDULE",
                "static,1",
                "OMP_STACKSIZE",
                "1G",
                "OMP_DYNAMIC",
                "",
                "HOME",
                "/");
        Outcome both = Outcome.in(environment, "run", model, "--machine", "ideal", "--json")
                .succeeds();
        assertThat(both.out()).contains("\"makespan_ns\":20000,");
        assertThat(both.err())
                .contains("using OMP_NUM_THREADS=2 OMP_SCHEDULE=static,1 from", "OMP_STACKSIZE")
                .doesNotContain("HOME", "OMP_DYNAMIC");

        Outcome one = Outcome.in(environment, "run", model, "--machine", "ideal", "--json", "--schedule", "static")
                .succeeds();
        assertThat(one.out()).contains("\"makespan_ns\":26000,");
        assertThat(one.err()).doesNotContain("OMP_SCHEDULE");
    }

    @Test
    void aTraceIsTheSameWhereverItGoes() throws IOException {
        Outcome piped = run("--trace", "-").succeeds();
        assertThat(piped.out())
                .startsWith("{\"format\":\"ompsim-trace\"")
                .endsWith("\"callback\":\"finalize\"}\n")
                .doesNotContain("\"line\"");
        assertThat(run("--trace", "-", "--trace-lines").succeeds().out()).contains("\"line\":6");
        assertThat(piped.out().lines()).allMatch(line -> line.startsWith("{"));
        assertThat(piped.err()).contains("Speed-up");

        run("--trace", dir.resolve("t.jsonl")).succeeds();
        assertThat(Files.readString(dir.resolve("t.jsonl"))).isEqualTo(piped.out());
        run("--trace", dir.resolve("t.jsonl.gz")).succeeds();
        try (var in = new GZIPInputStream(Files.newInputStream(dir.resolve("t.jsonl.gz")))) {
            assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(piped.out());
        }
    }

    @Test
    void aTraceRegistersWhatItIsTold() {
        assertThat(run("--trace", "-", "--skip-callbacks", "dispatch,work", "--no-emi")
                        .succeeds()
                        .out())
                .contains("\"target\":\"always\"", "\"callback\":\"sync_region\"")
                .doesNotContain("dispatch", "\"work\"", "_emi");
    }

    @Test
    void profilesAndQuirks() {
        assertThat(run("--trace", "-", "--runtime", "llvm-16").succeeds().out()).contains("\"target_emi\":\"never\"");
        assertThat(run(
                                "--trace",
                                "-",
                                "--runtime",
                                "minimal",
                                "--no-quirk",
                                "no-optional-callbacks",
                                "--quirk",
                                "dispatch-reports-sometimes")
                        .succeeds()
                        .out())
                .contains("\"dispatch\":\"sometimes\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --threads 2.5                  | '2.5' is not a whole number
            --threads 0                    | from 1 to 1048576
            --threads 99999999999          | past the limit
            --gpus 2000                    | 1024
            --machine nowhere              | the presets are
            --schedule fastest             | unknown schedule 'fastest'
            --force-schedule dynamic,0     | chunk size
            --runtime gcc                  | the runtimes are
            --quirk none                   | list quirks
            --quirk no-device-load --no-quirk no-device-load | both
            --env OMP_NUM_THREADS          | NAME=VALUE
            --env OMP_THREADS=2            | OMP_THREADS
            --callback-cost 5              | such as 500 ns
            --max-memory lots              | such as 16 GiB
            --skip-callbacks dispach       | unknown callback 'dispach'
            --data /no/such/directory      | not a directory
            --tool Missing.java            | no such file
            --tool no.such.Tool            | --tool-path
            --tool java.lang.String        | implements
            --tool-path /no/such.jar       | cannot find
            second.c                       | second.c
            """)
    void badOptionsLeaveAnOldTraceAlone(String options, String message) throws IOException {
        Path trace = Files.writeString(dir.resolve("t.jsonl"), "old");
        Outcome outcome = run(options.split(" "), "--trace", trace);
        assertThat(outcome.fails(2, message).out()).isEmpty();
        assertThat(trace).hasContent("old");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("model.c", "t.jsonl");
    }

    @Test
    void aProgramMayHaveSeveralFilesAndHeaders() throws IOException {
        Files.writeString(Files.createDirectory(dir.resolve("include")).resolve("step.h"), "void step(int ns);");
        Files.writeString(model, "#include <step.h>\nint main(void) { step(70); }");
        Path second =
                Files.writeString(dir.resolve("step.c"), "#include \"ompsim.h\"\nvoid step(int ns) { work(ns); }");
        assertThat(run(second, "-I", dir.resolve("include"), "--json")
                        .succeeds()
                        .out())
                .contains("\"makespan_ns\":70,");
    }

    @Test
    void anOptionWithNothingToActOnIsAWarning() {
        assertThat(run("--tool-env", "A=1").succeeds().err()).contains("--tool-env", "no effect");
        assertThat(run("--tool-clock", "simulated").succeeds().err()).contains("--tool-clock", "no effect");
        assertThat(run("--trace-lines").succeeds().err()).contains("--trace-lines has no effect");
    }

    @Test
    void outputsThatCannotBeWritten() {
        run("--json", "--trace", "-").fails(2, "standard output");
        run("--trace", dir.resolve("no/t.jsonl")).fails(2, "cannot write", "No such directory");
        run("--trace", model).fails(2, "overwrite");
        assertThat(model).hasContent(TRIANGLE);
    }

    @Test
    void aFaultInTheSourceIsQuoted() throws IOException {
        Files.writeString(model, "int main(void) {\n  return missing;\n}\n");
        run().fails(2, model + ":2:10: error: ", "    2 |   return missing;\n      |          ^\n");
        Outcome.of("run", dir.resolve("none.c")).fails(2, "none.c");
    }

    @Test
    void aFaultInAMachineFileIsQuoted() throws IOException {
        Path machine = Files.writeString(dir.resolve("m.yaml"), "host:\n  cores: 2.7\n");
        run("--machine", machine).fails(2, machine + ":2:", "|   cores: 2.7");
    }

    @Test
    void divisionByZeroDuringTheRunIsBadInput() throws IOException {
        Files.writeString(model, TRIANGLE.replace("(i + 1) * US", "100 / (7 - i)"));
        Path trace = Files.writeString(dir.resolve("t.jsonl"), "old");
        run("--trace", trace).fails(2, model + ":7:", "zero");
        assertThat(trace).hasContent("old");
    }

    @Test
    void aFullDeviceIsAFindingAndKeepsTheTrace() throws IOException {
        Files.writeString(model, "double a[1000];\nint main(void) {\n#pragma omp target map(a)\n  a[0] = 1;\n}\n");
        Path machine = Files.writeString(dir.resolve("m.yaml"), "gpus:\n  - memory: 1 KiB\n");
        Path trace = dir.resolve("t.jsonl");
        run("--machine", machine, "--trace", trace).fails(1, model + ":3:");
        assertThat(Files.readString(trace))
                .contains("thread_begin")
                .endsWith("}\n")
                .doesNotContain("\"callback\":\"finalize\"");
    }

    @Test
    void aProgramGetsItsArgumentsAndItsStatusCounts() throws IOException {
        Files.writeString(
                model, "#include <stdio.h>\nint main(int argc, char **argv) {\n  puts(argv[2]);\n  return argc;\n}\n");
        Outcome outcome = run("--execute", "--json", "--", "a", "--threads").fails(1, "--threads\n", "exit status 3");
        assertThat(outcome.out()).hasLineCount(1).contains("\"exit_status\":3");
    }

    private Outcome run(Object... options) {
        return Outcome.of("run", model, "--machine", "ideal", options);
    }
}
