package io.github.ompsim.runtime;

import static io.github.ompsim.runtime.Models.machine;
import static io.github.ompsim.runtime.Models.main;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Teams have 4 threads, and the body of {@code main} starts on line 3. */
class LossesTest {
    private static final String FOR = "#pragma omp parallel for";
    private static final String KERNEL = "#pragma omp target teams distribute parallel for";

    private static List<String> losses(Simulation simulation) {
        return simulation.run().losses().stream()
                .map(loss -> (loss.kind() + " " + loss.position().line() + " " + loss.timeNs() + " " + loss.variable())
                        .strip())
                .toList();
    }

    private static List<String> losses(String machine, String... lines) {
        return losses(main(String.join("\n", lines)).machine(machine(machine)));
    }

    @Test
    void imbalanceIsTheLongestShareLessTheMean() {
        assertThat(losses("", FOR, "for (int i = 0; i < 4; i++) work(i * 10 * US);"))
                .containsExactly("LOOP_IMBALANCE 3 15000");
        assertThat(losses("", "#pragma omp parallel", "#pragma omp masked", "work(8 * US);"))
                .containsExactly("IMBALANCE 3 6000");
    }

    @Test
    void loopsThatFillEachOthersGapsLoseNothing() {
        assertThat(losses("", """
                #pragma omp parallel
                {
                #pragma omp for nowait
                for (int i = 0; i < 4; i++) work(i * US);
                #pragma omp for
                for (int i = 0; i < 4; i++) work((3 - i) * US);
                }""")).isEmpty();
    }

    @Test
    void dispatchIsTheQueueAtTheCounter() {
        // The first four requests wait 1, 2, 3 and 4 us, and each of the other 96 waits 4 us.
        assertThat(losses(
                        "host: {overheads: {dispatch: 1 us}}",
                        FOR + " schedule(dynamic)",
                        "for (int i = 0; i < 100; i++);"))
                .containsExactly("DISPATCH 3 " + (10 + 96 * 4) * 1000 / 4);
    }

    @Test
    void serialTimeGoesToItsOwnLines() {
        assertThat(losses(
                        "",
                        "work(8 * US);",
                        "#pragma omp parallel",
                        "#pragma omp single",
                        "work(16 * US);",
                        "work(4 * US);"))
                .containsExactly("SINGLE 5 12000", "SERIAL 3 6000", "SERIAL 7 3000");
        assertThat(losses("", "for (long i = 0; i < 1000000000; i++) {", "work(4);", "work(8); }"))
                .containsExactly("SERIAL 5 6000000000", "SERIAL 4 3000000000");
        // The 12 us of traffic overlap the 4 us of work, and the wait for the rest goes to the lines that move the
        // bytes.
        assertThat(losses("host: {bandwidth: 1 GB/s}", "work(4 * US);", "compute(0, 3000);", "compute(0, 9000);"))
                .containsExactly("SERIAL 5 4500", "SERIAL 3 3000", "SERIAL 4 1500");
        assertThat(losses(main("work(8 * US);").threads(1))).isEmpty();
    }

    @Test
    void contentionIncludesTheWaitAfterTakingTurns() {
        assertThat(losses("", "#pragma omp parallel", "#pragma omp critical", "work(10 * US);"))
                .containsExactly("CONTENTION 4 30000");
        assertThat(losses("", FOR + " ordered", "for (int i = 0; i < 4; i++)", "#pragma omp ordered", "work(10 * US);"))
                .containsExactly("CONTENTION 5 30000");
    }

    @Test
    void forksAndBarriersCostTheirOverheads() {
        assertThat(losses(
                        "host: {overheads: {fork: 3 us, barrier: 1 us}}",
                        "for (int i = 0; i < 5; i++)",
                        "#pragma omp parallel",
                        "{\n#pragma omp barrier\n}"))
                .containsExactly("FORK 4 20000", "BARRIER 6 5000");
    }

    @Test
    void tasksAreTooSmallOrTooFew() {
        String producer = "#pragma omp parallel\n#pragma omp single\nfor (int i = 0; i < 10; i++)";
        assertThat(losses("host: {overheads: {task: 1 us}}", producer, "#pragma omp task", ";"))
                .containsExactly("TASK_OVERHEAD 6 10000");
        assertThat(losses("", "int x;", producer, "#pragma omp task depend(inout: x)", "work(4 * US);"))
                .containsExactly("TASK_SHORTAGE 7 30000");
    }

    @Test
    void sharedBandwidthCostsTheSlowdown() {
        assertThat(losses("host: {bandwidth: 1 GB/s}", "#pragma omp parallel", "compute(0, 1000);"))
                .containsExactly("BANDWIDTH 3 3000");
    }

    @Test
    void aKernelLosesTheShareOfTheGpuThatItLeavesIdle() {
        String loop = "for (int i = 0; i < 16; i++) work(US);";
        assertThat(losses("", KERNEL + " num_teams(1)", loop)).containsExactly("UNDERFILLED_GPU 3 3000");
        assertThat(losses("", "#pragma omp target", loop)).containsExactly("UNDERFILLED_GPU 3 15000");
        assertThat(losses("", KERNEL, loop)).isEmpty();
        assertThat(losses("", "for (int k = 0; k < 4; k++)", KERNEL + " num_teams(1) nowait", loop, "work(US);"))
                .isEmpty();
    }
}
