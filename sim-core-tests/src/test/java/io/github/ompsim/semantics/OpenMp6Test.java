package io.github.ompsim.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CPrinter;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Profile;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What OpenMP 6.0 adds to the language. */
class OpenMp6Test {
    static Stream<Case> cases() {
        return Case.in("openmp6", "openmp6-text");
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void printsWhatIsExpected(Case program) {
        Simulation simulation = program.simulation();
        Result sliced = simulation.run();
        assertThat(simulation.execute(true).run().threads()).isEqualTo(sliced.threads());
        assertThat(Execution.output(simulation).strip()).isEqualTo(program.expected());
        assertThat(Execution.output(simulation.profile(Profile.LLVM_22)).strip())
                .isEqualTo(program.expected());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            OMP(interchange) EACH(j) EACH(i) a[i][j] = b[i][j] + 1; | EACH(i) EACH(j) a[i][j] = b[i][j] + 1;
            OMP(interchange) EACH(i) EACH(j) a[i][j] = b[i][j] + 1; | EACH(j) EACH(i) a[i][j] = b[i][j] + 1;
            OMP(parallel for) OMP(interchange) EACH(j) EACH(i) a[i][j]++; | OMP(parallel for) EACH(i) EACH(j) a[i][j]++;
            EACH(i) OMP(reverse) EACH(j) a[i][j]++; | EACH(i) for (int j = N - 1; j >= 0; j--) a[i][j]++;
            EACH(i) OMP(fuse) { EACH(j) a[i][j]++; EACH(k) b[i][k] = a[i][k]; } | EACH(i) EACH(j) { a[i][j]++; b[i][j] = a[i][j]; }
            OMP(stripe sizes(8)) EACH(i) a[i][0]++; | for (int o = 0; o < 8; o++) for (int i = o; i < N; i += 8) a[i][0]++;
            OMP(tile sizes(32, 32)) EACH(i) EACH(j) a[i][j] += b[j][i]; | TILES(y) TILES(x) IN(i, y) IN(j, x) a[i][j] += b[j][i];
            """)
    void aTransformedNestCostsAsTheSameNestWrittenOut(String transformed, String written) {
        List<Double> times = Stream.of(transformed, written)
                .map(nest -> new CReader().parse("nest.c", """
                        #define OMP(...) _Pragma(TEXT(omp __VA_ARGS__))
                        #define TEXT(...) #__VA_ARGS__
                        #define N 4096
                        #define EACH(i) for (int i = 0; i < N; i++)
                        #define TILES(t) for (int t = 0; t < N; t += 32)
                        #define IN(i, t) for (int i = t; i < t + 32; i++)
                        double a[N][N], b[N][N];
                        int main(void) { %s }
                        """.formatted(nest)))
                .map(program -> Simulation.of(new CReader().parse("printed.c", CPrinter.print(program))))
                .map(simulation -> (double)
                        simulation.machine(Machines.preset("workstation")).run().makespanNs())
                .toList();
        assertThat(times.get(0)).isPositive().isCloseTo(times.get(1), withinPercentage(1));
    }

    /** LLVM fills a block on the host, here at 1 byte a nanosecond, and copies it. Under 6.0 only the device works. */
    @ParameterizedTest
    @CsvSource({"spec-6.0, 0, 0", "spec-6.0, 1, 1001", "llvm-22, 0, 1001"})
    void aFillKeepsTheHostBusyOnlyIfItWritesTheBytes(String profile, int device, long busy) {
        Simulation simulation = Execution.ofMain("""
                        char *p = omp_target_alloc(1003, DEVICE), back[1003] = {0};
                        omp_target_memcpy(p, back, 1003, 0, 0, DEVICE, 1);
                        omp_target_memset(p + 1, 7, 1001, DEVICE);
                        omp_target_memcpy(back, p, 1003, 0, 0, 1, DEVICE);
                        int sum = 0;
                        for (int i = 0; i < 1003; i++) sum += back[i];
                        printf("%d %d %d", back[0], sum, back[1002]);""".replace("DEVICE", "" + device))
                .profile(Profile.named(profile).orElseThrow());
        assertThat(Execution.output(simulation)).isEqualTo("0 7007 0");
        Simulation alone = Execution.ofMain(
                        "omp_target_memset(omp_target_alloc(1001, D), 7, 1001, D);".replace("D", "" + device))
                .machine(Machines.parse("machine", "{host: {bandwidth: 1 GB/s}, gpus: [{count: 1}]}"))
                .profile(Profile.named(profile).orElseThrow());
        assertThat(alone.run().threads().get(0).busyNs()).isCloseTo(busy, within(1L));
    }

    /** The task takes 5 microseconds on one thread, and what follows the region takes 1 on the other. */
    @ParameterizedTest
    @CsvSource({"spec-6.0, '', 6000", "spec-6.0, nogroup, 5000", "spec, '', 5000", "llvm-22, '', 5000"})
    void targetDataHasATaskgroupSinceVersion6(String profile, String clause, long nanos) {
        Simulation simulation = Execution.ofMain("""
                int x = 0;
                #pragma omp parallel num_threads(2)
                #pragma omp masked
                {
                #pragma omp target_data map(x) if(0) %s
                #pragma omp task
                  work(5 * US);
                  work(US);
                }""".formatted(clause));
        Result result = simulation.profile(Profile.named(profile).orElseThrow()).run();
        assertThat(result.makespanNs()).isEqualTo(nanos);
    }

    /** Section 15.7 has the three tasks, and 14.14 says that no switch leads to or from a merged one. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec-6.0 |                | target switch enter_data complete merged target switch exit_data complete
            spec-6.0 | depend(in : x) | target+ switch enter_data complete merged target switch exit_data complete
            spec-6.0 | if(0)          | target switch complete merged target switch complete
            spec     |                | enter_data exit_data
            """)
    void targetDataHasThreeTasksSinceVersion6(String profile, String clause, String expected) {
        int merged = TaskFlags.EXPLICIT
                | TaskFlags.UNDEFERRED
                | TaskFlags.MERGEABLE
                | TaskFlags.MERGED
                | TaskFlags.IMPORTING
                | TaskFlags.EXPORTING;
        StringJoiner events = new StringJoiner(" ");
        Execution.ofMain("int x = 0;\n#pragma omp target_data map(x) " + (clause == null ? "" : clause) + "\nx++;")
                .profile(Profile.named(profile).orElseThrow())
                .tool(ompt -> {
                    ompt.set(
                            Callback.TASK_CREATE,
                            (creator, frame, task, flags, depends, code) -> events.add(
                                    (flags == merged ? "merged" : (flags & TaskFlags.TARGET) != 0 ? "target" : "other")
                                            + (depends ? "+" : "")));
                    ompt.set(Callback.TASK_SCHEDULE, (prior, status, next) -> events.add(status.traceName()));
                    ompt.set(Callback.TARGET, (kind, endpoint, device, task, id, code) -> {
                        if (endpoint == Endpoint.BEGIN) events.add(kind.traceName());
                    });
                    return true;
                })
                .run();
        assertThat(events).hasToString(expected);
    }

    @Test
    void cancellationLeavesTheMapsOfTargetDataPaired() {
        Simulation simulation = Execution.ofMain("""
                int x = 0;
                #pragma omp taskgroup
                {
                #pragma omp task
                  {
                #pragma omp cancel taskgroup
                  }
                #pragma omp target_data map(x)
                  printf("%d", omp_target_is_present(&x, 0));
                }
                printf("%d", omp_target_is_present(&x, 0));""");
        simulation
                .env("OMP_CANCELLATION", "true")
                .profile(Profile.named("spec-6.0").orElseThrow());
        assertThat(Execution.output(simulation)).isEqualTo("10");
    }
}
