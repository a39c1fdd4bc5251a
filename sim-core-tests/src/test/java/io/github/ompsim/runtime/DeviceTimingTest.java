package io.github.ompsim.runtime;

import static io.github.ompsim.runtime.Models.machine;
import static io.github.ompsim.runtime.Models.main;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Transfers and kernels, against closed forms. */
class DeviceTimingTest {
    private static final String ARRAYS = "double a[1000], b[1000];";
    private static final Machine LINKED =
            machine("gpus: [{count: 2, launch: 10 us, link: {latency: 5 us, bandwidth: 1 GB/s}}]");

    @Test
    void transfersAndTheKernelRunOneAfterAnother() {
        Result result = main(ARRAYS, "#pragma omp target map(to: a) map(tofrom: b[0:500])\nwork(7 * US);")
                .machine(LINKED)
                .run();
        assertThat(result.makespanNs()).isEqualTo(13_000 + 9_000 + 17_000 + 9_000);
        assertThat(result.devices().get(0))
                .isEqualTo(new Summary.DeviceRow(
                        1, BigInteger.valueOf(17_000), 3, BigInteger.valueOf(31_000), 12_000, 4_000, 12_000, 0));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "4, 1", "5, 2", "8, 2", "9, 3"})
    void teamsRunInWaves(int teams, int waves) {
        assertThat(main("#pragma omp target teams num_teams(" + teams + ")\nwork(US);")
                        .run()
                        .makespanNs())
                .isEqualTo(waves * 1000L);
    }

    @Test
    void aTeamTakesTheFirstFreeUnit() {
        Simulation uneven =
                main("#pragma omp target teams num_teams(4)\nwork(omp_get_team_num() == 0 ? 5 * US : 2 * US);");
        assertThat(uneven.machine(machine("gpus: [{units: 2}]")).run().makespanNs())
                .isEqualTo(6000);
    }

    @ParameterizedTest
    @CsvSource({"8, 1000", "4, 2000", "16, 1000"})
    void aKernelGetsTheArithmeticOfTheUnitsThatItFills(int teams, long nanos) {
        Result result = main("#pragma omp target teams distribute parallel for num_teams(" + teams
                        + ")\nfor (int i = 0; i < 6400; i++) compute(10, 0);")
                .machine(machine("gpus: [{units: 8, threads: 10, flops: 64 GFLOP/s}]"))
                .run();
        assertThat(result.makespanNs()).isEqualTo(nanos);
    }

    @Test
    void aKernelDrainsItsBytesAtTheDevicesBandwidth() {
        Result result = main(
                        ARRAYS,
                        "#pragma omp target teams distribute parallel for\nfor (int i = 0; i < 1000; i++) b[i] = a[i];")
                .machine(machine("gpus: [{bandwidth: 2 GB/s}]"))
                .run();
        assertThat(result.makespanNs()).isEqualTo(8000);
    }

    @Test
    void equalIterationsAreCostedInAFewSteps() {
        Result result =
                main("#pragma omp target teams distribute parallel for\nfor (long i = 0; i < 10000000000; i++) work(1);")
                        .machine(machine("gpus: [{units: 1000, threads: 100}]"))
                        .maxSteps(10_000)
                        .run();
        assertThat(result.makespanNs()).isEqualTo(100_000);
    }

    @Test
    void dataThatIsPresentIsNotCopiedAgain() {
        Result result = main(ARRAYS, """
                #pragma omp target data map(tofrom: a)
                for (int step = 0; step < 3; step++) {
                #pragma omp target
                  a[0] = 1;
                #pragma omp target update from(a[0:10])
                }""").run();
        assertThat(result.devices().get(0).bytesTo()).isEqualTo(8000);
        assertThat(result.devices().get(0).bytesFrom()).isEqualTo(8000 + 3 * 80);
    }

    @ParameterizedTest
    @CsvSource({"omp_get_thread_num(), 13000", "0, 26000"})
    void eachDeviceHasItsOwnLink(String device, long nanos) {
        Result result = main(
                        "double a[2][1000];",
                        "#pragma omp parallel num_threads(2)\n{\nint t = omp_get_thread_num();\n#pragma omp target enter data map(to: a[t][0:1000]) device("
                                + device + ")\n}")
                .machine(LINKED)
                .run();
        assertThat(result.makespanNs()).isEqualTo(nanos);
    }

    @ParameterizedTest
    @CsvSource({"spec", "llvm-22"})
    void deferredRegionsOverlapOneAnotherAndTheHost(String profile) {
        Result result = main(ARRAYS, """
                #pragma omp target map(a) nowait depend(out: a)
                work(3 * US);
                #pragma omp target map(b) nowait
                work(3 * US);
                #pragma omp target nowait depend(in: a)
                work(30 * US);
                work(60 * US);
                #pragma omp taskwait""")
                .machine(LINKED)
                .profile(Profile.named(profile).orElseThrow())
                .run();
        // The chain on a: a copy in, a kernel and a copy out of 13 us each, then a kernel of 40.
        assertThat(result.makespanNs()).isEqualTo(79_000);
    }

    @Test
    void deviceMemoryRunsOut() {
        Simulation both =
                main(ARRAYS, "#pragma omp target map(a, b)\nwork(1);").machine(machine("gpus: [{memory: 15 kB}]"));
        assertThatThrownBy(both::run)
                .isInstanceOf(ModelFailure.class)
                .hasMessageStartingWith("model.c:3")
                .hasMessageContaining("'b' needs 8000 bytes, and 7000");
    }

    @Test
    void aSectionMustLieInsideItsArray() {
        assertThatThrownBy(main(ARRAYS, "#pragma omp target map(a[1:1000])\nwork(1);")::run)
                .isInstanceOf(ModelFailure.class)
                .hasMessageStartingWith("model.c:3");
    }

    @Test
    void withoutADeviceTheRegionRunsOnTheHost() {
        Result result = main("#pragma omp target parallel for\nfor (int i = 0; i < 8; i++) work(US);")
                .machine(Machine.ideal().withGpus(0))
                .run();
        assertThat(result.makespanNs()).isEqualTo(2000);
        assertThat(result.callbacks()).doesNotContainKey("target_emi");
    }

    @Test
    void aKernelsChunksDoNotCountTowardsTheHostsLimit() {
        String kernel = """
                #pragma omp target
                for (int r = 0; r < 3; r++) {
                #pragma omp parallel for schedule(static, 1) num_threads(2)
                for (long i = 0; i < 1L << 62; i++) {}
                }""";
        assertThat(main(kernel).machine(machine("gpus: [{units: 2}]")).run().chunks())
                .isZero();
    }

    /** Memory moves a byte in a nanosecond. A copy reads and writes each of its 8,000, and a fill only writes. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            16000 | omp_target_memcpy(a, b, 8000, 0, 0, 1, -1);
            16000 | size_t all[] = {10, 100}, none[] = {0, 0}; omp_target_memcpy_rect(a, b, 8, 2, all, none, none, all, all, 1, 1);
            8000  | omp_target_memset(a, 0, 8000, 1);
            0     | omp_target_memcpy(a, 0, 8000, 0, 0, 1, 1);
            21000 | AFTER_A_TASK(omp_target_memcpy_async(a, b, 8000, 0, 0, 1, 1, 1, &object))
            13000 | AFTER_A_TASK(omp_target_memset_async(a, 0, 8000, 1, 1, &object))
            """)
    void theHostCopiesAndFillsItsOwnMemoryInTheRoutinesTask(long nanos, String body) {
        for (String profile : List.of("spec", "spec-6.0", "llvm-22")) {
            Result result = main(ARRAYS, """
                    omp_depend_t object;
                    #pragma omp depobj(object) depend(in : b)
                    #define AFTER_A_TASK(call) _Pragma("omp task depend(out : b)") work(5 * US); call; _Pragma("omp taskwait")
                    #pragma omp parallel num_threads(2)
                    #pragma omp masked
                    {""" + body + "}")
                    .machine(machine("{host: {bandwidth: 1 GB/s}, gpus: [{count: 1}]}"))
                    .profile(Profile.named(profile).orElseThrow())
                    .run();
            assertThat(result.makespanNs()).as(profile).isCloseTo(nanos, within(1L));
        }
    }

    /** It also places the pages that the second loop uses. */
    @ParameterizedTest
    @CsvSource({"workstation", "two-socket"})
    void aCopyWithinTheHostCostsWhatMemcpyDoes(String preset) {
        List<Long> times = Stream.of("memcpy(a[i], b[i], N)", "omp_target_memcpy(a[i], b[i], N, 0, 0, -1, -1)")
                .map(copy ->
                        main("#include <string.h>\n#define N 10000000\nchar a[64][N], b[64][N];", """
                        #pragma omp parallel for
                        for (int i = 0; i < 64; i++) %s;
                        #pragma omp parallel for
                        for (int i = 0; i < 64; i++) for (int j = 0; j < N; j++) a[i][j] = b[i][j];""".formatted(copy)))
                .map(simulation ->
                        simulation.machine(Machines.preset(preset)).run().makespanNs())
                .toList();
        assertThat(times.get(1)).isCloseTo(times.get(0), withinPercentage(0.1));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 16000"})
    void theHostsVersionIsSparedOnlyTheCopiesBetweenDevices(int device, long nanos) {
        Result result = main(ARRAYS, "omp_target_memcpy(a, b, 8000, 0, 0, " + device + ", omp_get_initial_device());")
                .machine(machine("{host: {bandwidth: 1 GB/s}, gpus: [{count: 1}]}"))
                .hostOnly(true)
                .run();
        assertThat(result.makespanNs()).isEqualTo(nanos);
    }

    @Test
    void aDevicesOwnFillIsATransferWithoutBytes() {
        Result result = main("omp_target_memset(omp_target_alloc(8000, 0), 0, 8000, 0);")
                .machine(machine("gpus: [{launch: 10 us, bandwidth: 1 GB/s}]"))
                .profile(Profile.named("spec-6.0").orElseThrow())
                .run();
        assertThat(result.devices())
                .containsExactly(
                        new Summary.DeviceRow(0, BigInteger.ZERO, 1, BigInteger.valueOf(18_000), 0, 0, 8000, 0));
    }
}
