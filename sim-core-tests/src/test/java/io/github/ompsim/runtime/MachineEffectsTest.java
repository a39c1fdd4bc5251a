package io.github.ompsim.runtime;

import static io.github.ompsim.runtime.Models.machine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Noise, unified memory and pinned transfers. */
class MachineEffectsTest {
    private static final String KERNEL =
            "static double a[1000];\n#pragma omp target teams distribute parallel for map(tofrom: a)\nfor (int i = 0; i < 1000; i++) a[i] = i;\nwork(a[7]);";

    @Test
    void noiseHasAMeanOfOneAndTheGivenDeviation() {
        Result result = Models.main("#pragma omp parallel\nwork(MS);")
                .machine(Models.machine("host: {noise: 0.1}"))
                .threads(2500)
                .run();
        double[] factors = result.threads().stream()
                .mapToDouble(thread -> (double) thread.busyNs() / 1e6)
                .toArray();
        // Four standard errors each.
        assertThat(Arrays.stream(factors).average().orElseThrow()).isCloseTo(1, within(0.008));
        assertThat(Math.sqrt(Arrays.stream(factors)
                        .map(x -> (x - 1) * (x - 1))
                        .average()
                        .orElseThrow()))
                .isCloseTo(0.1, within(0.006));
    }

    private static Simulation noisy(String schedule) {
        return Models.main("#pragma omp parallel for schedule(runtime)\nfor (int i = 0; i < 1000; i++) work(US);")
                .machine(Models.machine("host: {noise: 0.1}"))
                .schedule(schedule);
    }

    @Test
    void noiseDependsOnTheSeedAndNotOnWhoWatches() {
        for (String schedule : List.of("static,1", "dynamic", "fac")) {
            Result alone = noisy(schedule).run();
            AtomicLong heard = new AtomicLong();
            Tool tool = ompt -> {
                ompt.set(Callback.DISPATCH, (parallel, task, kind, instance) -> heard.incrementAndGet());
                return true;
            };
            assertThat(noisy(schedule).tool(tool).execute(true).run()).isEqualTo(alone);
            assertThat(heard).hasValue(alone.chunks());
            assertThat(noisy(schedule).seed(1).run().makespanNs()).isNotEqualTo(alone.makespanNs());
        }
    }

    @Test
    void withUnifiedMemoryMappingMovesNothing() {
        Result result = Models.main(KERNEL)
                .machine(Models.machine("gpus: [{unified_memory: true, link: {latency: 1 us}}]"))
                .run();
        assertThat(result.devices().get(0).kernels()).isEqualTo(1);
        assertThat(result.devices().get(0).transfers()).isZero();
        assertThat(result.makespanNs()).isEqualTo(7);
    }

    @Test
    void pinnedTransfersHaveTheirOwnBandwidth() {
        String machine = "gpus: [{link: {bandwidth: 1 GB/s, pinned_bandwidth: 4 GB/s, pinned: false}}]";
        assertThat(Models.main(KERNEL).machine(Models.machine(machine)).run().makespanNs())
                .isEqualTo(16_007);
        assertThat(Models.main(KERNEL)
                        .machine(Models.machine(machine.replace("false", "true")))
                        .run()
                        .makespanNs())
                .isEqualTo(4007);
    }

    /** Each end of a stretch would draw noise, part arithmetic from traffic, and take a turn under a shuffle. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100 | EACH { row(i); work(300); }
            108 | @parallel for schedule(dynamic, 3) reduction(+ : s);; EACH { row(i); work(300); }
            100 | @parallel for schedule(static, 1);; EACH { work(300); row(i); }
            0   | @target teams distribute parallel for;; EACH { row(i); work(300); }
            100 | @parallel;; @single;; @taskloop grainsize(1) reduction(+ : s);; EACH work(300);
            101 | @parallel;; @single;; @taskgroup task_reduction(+ : s);; EACH { @task in_reduction(+ : s);; work(300); }
            """)
    void hearingOfReductionsChangesNoTime(long pairs, String body) {
        String row = """
                #define EACH for (int i = 0; i < 100; i++)
                double a[100][20000], y[100], s;
                void row(int i) {
                  double sum = 0;
                  @simd reduction(+ : sum);;
                  for (int j = 0; j < 20000; j++) sum += a[i][j];
                  y[i] = sum;
                }""";
        String text = (row + "int main(void) {" + body + "}")
                .replace("@", "\n#pragma omp ")
                .replace(";;", "\n");
        for (Machine machine : List.of(Machines.standard(), machine("host: {cores: 8, noise: 0.1}"))) {
            for (Simulation simulation :
                    List.of(Models.program(text), Models.program(text).shuffle(1))) {
                Result unheard = simulation.machine(machine).run();
                Result heard = simulation.observer(ompt -> true).run();
                assertThat(heard.makespanNs()).isEqualTo(unheard.makespanNs());
                assertThat(heard.threads()).isEqualTo(unheard.threads());
                assertThat(heard.callbacks().getOrDefault("reduction", 0L)).isEqualTo(2 * pairs);
            }
        }
    }
}
