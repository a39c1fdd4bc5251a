package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these programs, {@code @} begins a directive and {@code ;;} ends it. {@code <<A~B>>} is A as written, and B as advised. */
class AdviceTest {
    private static final String RAMP = "@parallel for;; for (int i = 0; i < 8; i++) work((i + 1) * US);";

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            serial             | parallel for private(j) at line 3 | --machine=workstation | static double a[2000][2000]; int j; <<~@parallel for private(j);;>> for (int i = 0; i < 2000; i++) for (j = 0; j < 2000; j++) a[i][j] = sin(i + j); @parallel;; work(US);
            serial             | nowait at line 6               | --machine=ideal | @parallel;; { @single <<~nowait>>;; work(100 * US); @for schedule(dynamic);; for (int i = 0; i < 300; i++) work(US); }
            imbalance          | schedule(dynamic, 8) at line 4 | --machine=ideal | @parallel for <<~schedule(dynamic, 8)>>;; for (int i = 0; i < 512; i++) work(i * US);
            imbalance          | collapse(2) at line 4          | --machine=ideal | @parallel for <<~collapse(2)>>;; for (int i = 0; i < 2; i++) for (int j = 0; j < 100; j++) work(US);
            dispatch           | schedule(dynamic, 512)         | --machine=workstation | @parallel for schedule(dynamic<<~, 512>>);; for (int i = 0; i < 100000; i++) work(10 * NS);
            forks_and_barriers | OMP_NUM_THREADS=7              | --machine=two-socket | <<~omp_set_num_threads(7);>> for (int t = 0; t < 100; t++) { @parallel for;; for (int i = 0; i < 112; i++) work(10 * NS); }
            cores              | OMP_NUM_THREADS=8              | --threads=32 | <<~omp_set_num_threads(8);>> @parallel for;; for (int i = 0; i < 3200; i++) work(US);
            bandwidth          | first touch: parallel for at line 5 | --machine=two-socket --focus=m.c:6 | static double a[100000000]; <<;;;;~@parallel for;;>> for (int i = 0; i < 100000000; i++) a[i] = 1;;; for (int t = 0; t < 4; t++) { @parallel for;; for (int i = 0; i < 100000000; i++) a[i] *= 2; }
            bandwidth          | OMP_PROC_BIND=spread           | --machine=two-socket --threads=56 --env=OMP_PROC_BIND=close | static double a[100000000]; for (int t = 0; t < 4; t++) { @parallel for <<~proc_bind(spread)>>;; for (int i = 0; i < 100000000; i++) a[i] *= 2; }
            sharing            | padding each thread's element of 'c' | --machine=workstation | double *c = malloc(512), *a = malloc(80000); @parallel;; for (int k = 0; k < 1000; k++) { int t = omp_get_thread_num(); @for;; for (int i = 0; i < 10000; i++) c[t<<~ * 8>>] += a[i]; }
            sharing            | schedule(static) at line       | --machine=node-64 | static double a[1000][1000]; @parallel;; for (int t = 0; t < 100; t++) { @for schedule(<<dynamic~static>>);; for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++) a[i][j] *= 2; }
            kernels            | leaving out num_teams          | --machine=workstation | @target teams distribute parallel for <<num_teams(2)~>>;; for (int i = 0; i < 1000000; i++) compute(1000, 0);
            copies             | target data map(tofrom: u)     | --machine=workstation | static double u[1000000]; <<~@target data map(tofrom: u);;>> for (int t = 0; t < 20; t++) { @target teams distribute parallel for map(tofrom: u);; for (int i = 0; i < 1000000; i++) u[i] += 1; } printf("%f", u[0]);
            """)
    void followingTheAdviceGainsWhatItPredicts(String cause, String remedy, String options, String program)
            throws IOException {
        JsonNode written = json(program.replaceAll("<<(.*?)~.*?>>", "$1"), options);
        JsonNode advice = written.get("advice");
        assertThat(advice.get("part_of").asText()).isEqualTo(cause);
        assertThat(advice.get("try").asText()).contains(remedy);
        JsonNode advised = json(program.replaceAll("<<.*?~(.*?)>>", "$1"), options);
        long gain =
                written.get("makespan_ns").asLong() - advised.get("makespan_ns").asLong();
        assertThat(advice.get("gain_ns").asLong()).isCloseTo(gain, withinPercentage(5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            imbalance | one iteration is most of the loop | schedule | @parallel for schedule(dynamic, 1);; for (int i = 0; i < 100; i++) work(i ? US : 10 * MS);
            imbalance | splitting the longest   | schedule    | @parallel for;; for (int i = 0; i < 100; i++) work(i ? NS : 10 * MS);
            imbalance | 2 iterations for 8      | collapse    | @parallel for;; for (int i = 0; i < 2; i++) work(MS);
            imbalance | 4 iterations for 8      | collapse    | @parallel for collapse(2);; for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) work(MS);
            imbalance | 2 iterations for 8      | collapse    | static double s[2]; @parallel for;; for (int i = 0; i < 2; i++) for (int j = 0; j < 1000000; j++) s[i] += sin(j);
            imbalance | more iterations         | nowait      | @parallel;; { @for;; for (int i = 0; i < 2; i++) work(MS); }
            serial    | in parallel             | parallel for | static double a[1000000]; for (int i = 1; i < 1000000; i++) a[i] = sin(a[i - 1]); @parallel;; work(US);
            serial    | in parallel             | parallel for | static double a[1000000]; double s = 0; for (int i = 0; i < 1000000; i++) a[i] = s += sin(i); @parallel;; work(US);
            tasks     | more work in each task  | grainsize   | @parallel;; @single;; for (int i = 0; i < 10000; i++) { @task;; work(10 * NS); }
            tasks     | a larger grainsize      | cut-off     | @parallel;; @single;; @taskloop grainsize(1);; for (int i = 0; i < 10000; i++) work(10 * NS);
            locks     | a reduction on 's'      | critical    | double s = 0; @parallel for;; for (int i = 0; i < 100000; i++) { @atomic;; s += i; }
            locks     | doing less in the critical | atomic   | @parallel for;; for (int i = 0; i < 1000; i++) { @critical;; work(US); }
            locks     | rand_r                  | critical    | static int a[100000]; @parallel for;; for (int i = 0; i < 100000; i++) a[i] = rand();
            sharing   | whole cache lines of 'a' | padding    | static double a[10000]; @parallel;; for (int k = 0; k < 1000; k++) for (int i = omp_get_thread_num(); i < 10000; i += 8) a[i] = k;
            latency   | sorting the indices     | stride      | static double a[50000000]; static int x[1000000]; double s = 0; @parallel for reduction(+: s);; for (int i = 0; i < 1000000; i++) s += a[x[i]];
            bandwidth | moving fewer bytes      | BIND        | static double a[50000000]; for (int t = 0; t < 9; t++) { @parallel for proc_bind(spread);; for (int i = 0; i < 50000000; i++) a[i] *= 2; }
            launches  | the whole loop at line 3 | fusing     | for (int t = 0; t < 100; t++) { @target;; work(10 * NS); }
            kernels   | teams distribute, to use | parallel for | @target parallel for;; for (int i = 0; i < 1000000; i++) compute(1000, 0);
            """)
    void adviceFitsTheCode(String cause, String said, String unsaid, String program) throws IOException {
        JsonNode advice = json(program, "--machine=workstation").get("advice");
        assertThat(advice.get("part_of").asText()).isEqualTo(cause);
        assertThat(advice.toString()).contains(said);
        assertThat(advice.get("remedies").toString()).doesNotContain(unsaid);
    }

    /** Each of the 30 loops idles three of four threads for 4 us, and the last for 8. The serial code idles them for 40. */
    @Test
    void aCauseIsSummedOverItsLines() throws IOException {
        String loop = "@parallel for;; for (int i = 0; i < 1; i++) work(%d * US);";
        String program = "work(40 * US);" + loop.formatted(4).repeat(29) + loop.formatted(8);
        assertThat(run(program, "--machine=ideal").out())
                .contains("Loss      93.0 us (56.7%) in imbalance, of which 6.00 us at line 62: ");
    }

    @Test
    void soundKernelsDoNotHideASmallerCause() throws IOException {
        JsonNode run = json(
                "@parallel for;; for (int i = 0; i < 800; i++) work(i * 50 * NS);"
                        + "@target teams distribute parallel for;; for (int i = 0; i < 100000000; i++) compute(1000, 0);",
                "--machine=workstation");
        assertThat(run.at("/breakdown/kernels").asLong())
                .isGreaterThan(run.at("/breakdown/imbalance").asLong());
        assertThat(run.at("/advice/part_of").asText()).isEqualTo("imbalance");
    }

    /** Two threads take 26 us by halves, and 5 + 6 + 8 under guided, whose chunks have 4, 2, 1 and 1. */
    @Test
    void furtherRunsAreNeitherSeenNorHeard() throws IOException {
        Path trace = dir.resolve("trace.jsonl");
        String out = run("puts(\"hello\");" + RAMP, "--machine=ideal --threads=2 --trace=" + trace)
                .out();
        assertThat(out).containsOnlyOnce("hello").contains("schedule(guided) at line 4: saves 7.00 us");
        assertThat(Files.readString(trace)).containsOnlyOnce("\"callback\":\"parallel_begin\"");
    }

    @Test
    void aForcedScheduleIsChangedByItsOption() throws IOException {
        assertThat(run(RAMP, "--machine=ideal --threads=2 --force-schedule=static")
                        .out())
                .contains("--force-schedule guided: saves 7.00 us");
    }

    @Test
    void gainsAreGivenOnlyIfAToolTakesNoTime() throws IOException {
        String options = "--machine=ideal --threads=2 --tool=src/test/resources/frozen/1/Count.java";
        assertThat(run(RAMP, options).out()).contains("saves 7.00 us");
        assertThat(run(RAMP, options + " --callback-cost=10ns").out())
                .contains("the time depends on a tool")
                .doesNotContain("saves");
    }

    @Test
    void aLongRunSimulatesGainsOnlyOnRequest() throws IOException {
        String program = "unsigned x = 1; for (int i = 0; i < 100000000; i++) x = x * x + 1; work(x == 7);;; " + RAMP;
        String options = "--machine=ideal --threads=2 --focus=m.c:5";
        assertThat(run(program, options).out())
                .contains("Try       schedule(dynamic, 1) at line 5\n", "--gains does it");
        assertThat(run(program, options + " --gains").out())
                .contains("saves 7.00 us")
                .doesNotContain("--gains");
    }

    private Outcome run(String program, String options) throws IOException {
        String body = program.replace("@", "\n#pragma omp ")
                .replace(";;;;", "\n\n")
                .replace(";;;", ";\n")
                .replace(";;", "\n");
        String includes = "#include \"all.h\"\nint main(void) {\n";
        Files.writeString(
                dir.resolve("all.h"),
                "#include <math.h>\n#include <omp.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include \"ompsim.h\"\n");
        Path model = Files.writeString(dir.resolve("m.c"), includes + body + "\n}\n");
        return Outcome.of("run", model, options.split(" ")).succeeds();
    }

    private JsonNode json(String program, String options) throws IOException {
        return new ObjectMapper().readTree(run(program, options + " --json").out());
    }
}
