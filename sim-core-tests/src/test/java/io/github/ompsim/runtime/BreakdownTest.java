package io.github.ompsim.runtime;

import static io.github.ompsim.runtime.Models.machine;
import static io.github.ompsim.runtime.Models.main;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Result;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Teams have 4 threads, and the body of {@code main} starts on line 3. */
class BreakdownTest {
    private static final String PARALLEL = "#pragma omp parallel";
    private static final String FOR = PARALLEL + " for";

    private static Result run(String machine, String... lines) {
        return main(String.join("\n", lines)).machine(machine(machine)).run();
    }

    private static List<String> shares(String machine, String... lines) {
        return run(machine, lines).shares().stream()
                .map(share -> share.cause() + " " + share.position().line() + " " + share.timeNs())
                .toList();
    }

    @Test
    void serialCodeHoldsUpThreadsThatDoNotExistYet() {
        assertThat(shares("", "work(8 * US);", PARALLEL, "#pragma omp single", "work(20 * US);", "work(4 * US);"))
                .containsExactly(
                        "SERIAL 5 15000",
                        "SERIAL 3 6000",
                        "WORK 5 5000",
                        "SERIAL 7 3000",
                        "WORK 3 2000",
                        "WORK 7 1000");
    }

    @Test
    void imbalanceIsTheWaitForOthersAndForASmallerTeam() {
        assertThat(shares(
                        "",
                        FOR,
                        "for (int i = 0; i < 4; i++) work(i * i * 2 * US);",
                        PARALLEL + " num_threads(3)",
                        "work(8 * US);"))
                .containsExactly("IMBALANCE 3 11000", "WORK 3 7000", "WORK 5 6000", "IMBALANCE 5 2000");
    }

    @Test
    void overheadsGoToTheirConstructs() {
        // As in LossesTest, the first four requests wait 1, 2, 3 and 4 us, and each of the other 96 waits 4 us.
        assertThat(shares(
                        "host: {overheads: {dispatch: 1 us}}",
                        FOR + " schedule(dynamic)",
                        "for (int i = 0; i < 100; i++);"))
                .containsExactly("DISPATCH 3 98500", "IMBALANCE 3 1500");
        assertThat(shares(
                        "host: {overheads: {fork: 3 us, barrier: 1 us}}",
                        "for (int i = 0; i < 5000; i++)",
                        PARALLEL,
                        "{\n#pragma omp barrier\n}"))
                .containsExactly("FORKS_AND_BARRIERS 4 20000000", "FORKS_AND_BARRIERS 6 5000000");
    }

    @Test
    void takingTurnsIsTheLocksFaultAtTheBarrierToo() {
        assertThat(shares("", PARALLEL, "#pragma omp critical", "work(10 * US);"))
                .containsExactly("LOCKS 4 30000", "WORK 3 10000");
        // The last of four threads has added its sum after four turns, each of two transfers.
        assertThat(shares(
                        "host: {cores: 4, transfer: {cache: 1 us}}",
                        "int sum = 0;",
                        PARALLEL + " reduction(+ : sum)",
                        "sum++;"))
                .contains("LOCKS 4 8000");
    }

    @Test
    void aChainOfTasksLeavesThreeThreadsIdle() {
        assertThat(shares(
                        "",
                        "int x;",
                        PARALLEL,
                        "#pragma omp single",
                        "for (int i = 0; i < 10; i++)",
                        "#pragma omp task depend(inout: x)",
                        "work(4 * US);"))
                .containsExactly("TASKS 7 30000", "WORK 7 10000");
    }

    @Test
    void sharedBandwidthAndCoresAreNotWork() {
        assertThat(shares("host: {bandwidth: 1 GB/s}", PARALLEL, "compute(0, 1000);"))
                .containsExactly("BANDWIDTH 3 3000", "WORK 3 1000");
        assertThat(shares("host: {cores: 2}", PARALLEL + " num_threads(6)", "work(US);"))
                .containsExactly("CORES 3 2000", "WORK 3 1000");
    }

    @Test
    void aGpuGetsOnlyTheTimeForWhichTheHostWaits() {
        String gpu = "gpus: [{launch: 2 us, link: {bandwidth: 1 GB/s}}]";
        assertThat(shares(
                        gpu,
                        "char a[5000];",
                        PARALLEL,
                        "#pragma omp single",
                        "#pragma omp target map(to: a)",
                        "work(9 * US);"))
                .containsExactly("KERNELS 6 9000", "COPIES 6 5000", "LAUNCHES 6 2000");
        assertThat(shares(gpu, "#pragma omp target nowait", "work(9 * US);", "work(7 * US);", "#pragma omp taskwait"))
                .containsExactly("WORK 0 7000", "KERNELS 3 4000");
    }

    @Test
    void aLoopCountsItsBytesAndOperationsBesideTheLimitsOfItsCores() {
        Result.LoopTime loop = run(
                        "host: {cores: 4, flops: 2 GFLOP/s, vector: 32 B, bandwidth: 10 GB/s, core_bandwidth: 3 GB/s}",
                        "for (int step = 0; step < 1000; step++)",
                        FOR + " num_threads(2)",
                        "for (int i = 0; i < 1000; i++) compute(5, 24);")
                .loops()
                .get(0);
        assertThat(loop.flops()).isEqualTo(5_000_000);
        assertThat(loop.bytes()).isEqualTo(24_000_000);
        assertThat(loop.limits()).isEqualTo(new Result.Limits(2 * 3e9, 2 * 2e9 * 4 * 2));
    }
}
