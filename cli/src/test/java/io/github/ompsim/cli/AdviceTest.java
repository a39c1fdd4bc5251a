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

    private String heading = "";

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
            locks              | schedule(static, 1) at line 4  | --machine=ideal | @parallel for ordered <<~schedule(static, 1)>>;; for (int i = 0; i < 80; i++) { work(10 * US); @ordered;; work(NS); }
            locks              | schedule(static, 1) at line 4  | --machine=ideal | @parallel for ordered(2) <<~schedule(static, 1)>>;; for (int i = 1; i < 41; i++) for (int j = 0; j < 40; j++) { @ordered depend(sink: i - 1, j);; work(US); @ordered depend(source);; }
            locks              | OMP_NUM_THREADS=28             | --machine=two-socket | double s = 0; <<~omp_set_num_threads(28);>> for (int t = 0; t < 100; t++) { @parallel for reduction(+: s);; for (int i = 0; i < 112; i++) s += i; }
            imbalance          | leaving out num_threads at line 6 | --machine=ideal | @parallel;; work(NS); @parallel for <<num_threads(2)~>>;; for (int i = 0; i < 80; i++) work(US);
            serial             | leaving out the if clause      | --machine=ideal | int n = 80; @parallel;; work(NS); @parallel for <<if(n > 1000)~>>;; for (int i = 0; i < n; i++) work(US);
            cores              | OMP_PROC_BIND=spread           | --env=OMP_PLACES=cores --env=OMP_PROC_BIND=primary | @parallel for <<~proc_bind(spread)>>;; for (int i = 0; i < 800; i++) work(US);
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
            serial    | in parallel             | parallel for | static double a[1000000]; int i; for (i = 0; i < 1000000; i++) a[i] = sin(i); printf("%d", i); @parallel;; work(US);
            serial    | in parallel             | parallel for | static double a[999][999]; int j = 0; for (int i = 0; i < 999; i++) { a[i][0] = j; for (j = 1; j < 999 - i; j++) a[i][j] = sin(j); } @parallel;; work(US);
            serial    | if the arrays do not overlap | private | static double a[1000001]; double *p = a + 1, *q = a; for (int i = 0; i < 1000000; i++) p[i] = sin(q[i]); @parallel;; work(US);
            serial    | parallel for at         | overlap     | static double a[1000000], b[1000000]; int i; for (i = 0; i < 1000000; i++) a[i] = sin(b[i]); @parallel private(i);; for (i = 0; i < 2; i++) work(US);
            imbalance | 2 iterations for 8      | collapse    | static double a[2][1000000]; @parallel for;; for (int i = 0; i < 2; i++) for (int j = 1; j < 1000000; j++) a[i][j] = sin(a[i][j - 1]);
            imbalance | 2 iterations for 8      | collapse    | static double a[2][1000000]; double s = 0; @parallel for firstprivate(s);; for (int i = 0; i < 2; i++) for (int j = 0; j < 1000000; j++) a[i][j] = sin(s += j);
            imbalance | collapse(2)             | dividing    | double s = 0; @parallel for reduction(+: s);; for (int i = 0; i < 2; i++) for (int j = 0; j < 1000000; j++) { double x = i; x += j; s += sin(x); }
            forks_and_barriers | barrier overhead | nowait    | static double a[80], b[80]; @parallel;; for (int t = 0; t < 1000; t++) { @for;; for (int i = 1; i < 79; i++) b[i] = a[i - 1] + a[i + 1]; @for;; for (int i = 1; i < 79; i++) a[i] = b[i]; }
            forks_and_barriers | one region around | if clause | for (int t = 0; t < 1000; t++) { @parallel for;; for (int i = 0; i < 8; i++) work(US); }
            forks_and_barriers | must be woken  | if clause   | @parallel for;; for (int i = 0; i < 8; i++) work(100 * US);
            locks     | a max or min reduction  | lock for    | static double a[100000]; double m = 0; @parallel for;; for (int i = 0; i < 100000; i++) { @critical;; if (a[i] > m) m = a[i]; }
            locks     | storing to 'f' less     | reduction   | int f; @parallel for;; for (int i = 0; i < 100000; i++) { @atomic write;; f = i; }
            locks     | larger iterations       | ordered region | @parallel for ordered(1) schedule(static, 1);; for (int i = 1; i < 1000; i++) { @ordered depend(sink: i - 1);; work(US); @ordered depend(source);; }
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

    /** Four threads would save three quarters of it. */
    @Test
    void onlyWhatCanBeSavedOfUsefulWorkIsALoss() throws IOException {
        assertThat(run("work(100 * US);", "--machine=ideal").out()).contains("75.0 us (75.0%) at line 3: serial time");
    }

    /** Sleeping threads are woken at 10 forks, 10 barriers and 10 joins. Spinning ones are woken once. */
    @Test
    void wakingIsToldFromForking() throws IOException {
        Path machine = Files.writeString(
                dir.resolve("sleepy.yaml"), "version: 1\nhost:\n  cores: 4\n  overheads:\n    wake: 10 us\n");
        JsonNode advice = json(
                        "for (int t = 0; t < 10; t++) { @parallel;; { work(US); @barrier;; } }",
                        "--env=OMP_WAIT_POLICY=passive --machine=" + machine)
                .get("advice");
        assertThat(advice.get("cause").asText()).isEqualTo("fork overhead, as sleeping threads must be woken");
        assertThat(advice.get("try").asText()).isEqualTo("OMP_WAIT_POLICY=active");
        assertThat(advice.get("gain_ns").asLong()).isEqualTo(29 * 10_000);
    }

    @Test
    void aProgramThatRunsForAFixedTimeHasNoGain() throws IOException {
        assertThat(run("while (omp_get_wtime() < 0.001) {" + RAMP + "}", "--machine=ideal --threads=2")
                        .out())
                .contains("schedule(dynamic, 1) at line 4\n", "more or fewer iterations")
                .doesNotContain("saves");
    }

    /** As {@code ompsim record} writes them. Only what has a line in a.cpp is the program's own. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            first touch of the arrays that serial code | parallel for | static double data1[50000000]; for (long i = 0; i < 50000000; i++) data1[i] = 1; HERE @parallel;; work(US);
            the code before a.cpp:8       | that code | work(MS); HERE @parallel;; work(US);
            several of these forks        | line      | for (long i = 0; i < 1000; i++) { HERE @parallel;; work(NS); }
            OMP_NUM_THREADS=7             | if clause | for (long i = 0; i < 1000; i++) { HERE @parallel;; work(US); }
            more iterations               | collapse  | HERE @parallel for;; for (long j = 0; j < 2; j++) for (long i = 0; i < 100; i++) work(MS);
            a team of the default size    | num_threads | @parallel;; work(NS); HERE @parallel for num_threads(2);; for (long j = 0; j < 112; j++) work(MS);
            elements of an array          | data1     | static double data1[10000]; HERE @parallel;; for (int k = 0; k < 1000; k++) for (int i = omp_get_thread_num(); i < 10000; i += 112) data1[i] = k;
            """)
    void adviceOnARecordingIsAboutTheProgram(String said, String unsaid, String program) throws IOException {
        heading = "// Recorded by ompsim\n";
        JsonNode advice = json(program.replace("HERE ", "\n#line 8 \"a.cpp\""), "--machine=two-socket")
                .get("advice");
        String words = advice.get("cause").asText() + advice.get("remedies");
        assertThat(words).contains(said).doesNotContain(unsaid);
    }

    /** The loop and its times are those of {@link #furtherRunsAreNeitherSeenNorHeard}. */
    @Test
    void aRecordedParallelForGetsASchedule() throws IOException {
        heading = "// Recorded by ompsim\n";
        String line = "\n#line 8 \"a.cpp\"";
        String loop = "@for schedule(static) nowait;; for (int i = 0; i < 8; i++) work((i + 1) * US);";
        assertThat(run(line + "@parallel;; {" + line + loop + " work(NS); }", "--machine=ideal --threads=2")
                        .out())
                .contains("schedule(guided) at a.cpp:8: saves 7.00 us");
    }

    @Test
    void aScheduleThatANowaitMayNeedIsChangedOnACondition() throws IOException {
        String loop = "@for nowait;; for (int i = 0; i < 8; i++) work((i + 1) * US);";
        assertThat(run("@parallel;; {" + loop + loop + "}", "--machine=ideal --threads=2")
                        .out())
                .contains("unless a nowait relies");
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
        Path model = Files.writeString(dir.resolve("m.c"), heading + includes + body + "\n}\n");
        return Outcome.of("run", model, options.split(" ")).succeeds();
    }

    private JsonNode json(String program, String options) throws IOException {
        return new ObjectMapper().readTree(run(program, options + " --json").out());
    }
}
