package io.github.ompsim.cli.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.Cause;
import io.github.ompsim.Result;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Generator;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The runtime counts time, and a report works it out from callbacks alone. They agree in all that a trace can tell. */
class TraceTotalsTest {
    private static final int CASES = Integer.getInteger("ompsim.cases", 60);

    private record Both(Result run, Result report, Timeline timeline) {
        static Both of(Simulation simulation) {
            Timeline timeline = new Timeline(List.of());
            Result run = simulation.observer(new Probe(timeline)).run();
            timeline.finish();
            return new Both(run, TraceTotals.of(timeline), timeline);
        }

        static Both of(String body) {
            String source = "#include <ompsim.h>\nint main(void) {\n" + body + "}";
            return of(Simulation.of(new CReader().parse("m.c", source)).machine(Machine.ideal()));
        }

        List<Result> results() {
            return List.of(run, report);
        }
    }

    @Test
    void onAnyMachineTheBreakdownAddsUpAndNoShareIsMoreThanTheRun() {
        for (int seed = 0; seed < CASES; seed++) {
            Case generated = new Generator().generate(seed);
            Both both = Both.of(generated.simulation());
            long makespan = both.run.makespanNs();
            assertThat(both.report.threads()).as("%s", generated).hasSameSizeAs(both.run.threads());
            assertThat(both.timeline.sites()).as("%s", generated).allMatch(site -> site.elapsed() <= makespan);
            for (Result result : both.results()) {
                assertThat(result.shares().stream()
                                .mapToLong(Result.Share::timeNs)
                                .sum())
                        .as("%s", generated)
                        .isEqualTo(makespan);
                assertThat(result.loops()).as("%s", generated).allMatch(loop -> loop.timeNs() <= makespan);
            }
        }
    }

    /** No callback marks polling, the start of a wait for a sink, or what a chunk costs. Waits for nested teams are estimated. */
    @Test
    void whereCallbacksDelimitEveryCostTheCausesAndThreadsAgree() {
        Machine machine = Machines.parse("machine", """
                host: {overheads: {fork: 300 ns, barrier: 50 ns}}
                gpus: [{count: 3, launch: 700 ns, link: {latency: 200 ns}}]
                """);
        for (int seed = 0; seed < CASES; seed++) {
            Case generated = new Generator()
                    .without(Feature.POLL, Feature.DOACROSS, Feature.NESTED_PARALLEL)
                    .generate(seed)
                    .plain();
            Both both = Both.of(generated.simulation().machine(machine));
            // Each event's time is rounded to a nanosecond.
            var rounding = within(20L);
            for (Cause cause : Cause.values()) {
                assertThat(both.report.breakdown().getOrDefault(cause, 0L))
                        .as("%s of %s", cause, generated)
                        .isCloseTo(both.run.breakdown().getOrDefault(cause, 0L), rounding);
            }
            for (int i = 0; i < both.run.threads().size(); i++) {
                Result.ThreadTime read = both.report.threads().get(i);
                Result.ThreadTime run = both.run.threads().get(i);
                assertThat(read.busyNs()).as("%s", generated).isCloseTo(run.busyNs(), rounding);
                assertThat(read.overheadNs()).as("%s", generated).isCloseTo(run.overheadNs(), rounding);
            }
        }
    }

    @Test
    void runsOfALoopThatOverlapCountOnce() {
        Both both = Both.of("""
                #pragma omp parallel num_threads(4)
                {
                  work(omp_get_thread_num() * US);
                #pragma omp parallel for
                  for (int i = 0; i < 10; i++) work(US);
                }
                """);
        for (Result result : both.results())
            assertThat(result.loops()).extracting(LoopTime::timeNs).containsExactly(13_000L);
    }

    @Test
    void aWaitForASinkIsNoImbalance() {
        Both both = Both.of("""
                #pragma omp parallel for ordered(1) num_threads(4)
                for (int i = 0; i < 4; i++) {
                #pragma omp ordered depend(sink: i - 1)
                  work(US);
                #pragma omp ordered depend(source)
                }
                """);
        for (Result result : both.results()) {
            assertThat(result.loops()).extracting(LoopTime::imbalance).containsExactly(0.0);
            assertThat(result.breakdown()).isEqualTo(Map.of(Cause.WORK, 1000L, Cause.LOCKS, 3000L));
        }
    }

    @Test
    void kernelsThatOverlapCountOnceAtTheirLine() {
        Both both = Both.of("""
                for (int k = 1; k <= 4; k++) {
                #pragma omp target nowait
                  work(k * US);
                }
                #pragma omp taskwait
                """);
        assertThat(both.report.breakdown()).isEqualTo(Map.of(Cause.KERNELS, 4000L));
        assertThat(both.timeline.sites())
                .filteredOn(site -> site.line == 4)
                .extracting(Site::elapsed)
                .containsExactly(4000L);
    }

    /** It has more spans than one sweep takes. In each step 2 of 4 threads work for 10 and 20 ns, after 40 ns of serial code. */
    @Test
    void aLongTraceHasTheSameBreakdown() {
        Both both = Both.of("""
                #pragma omp parallel num_threads(4)
                {}
                for (int step = 0; step < 40000; step++) {
                  work(40);
                #pragma omp parallel num_threads(2)
                  work(10 + 10 * omp_get_thread_num());
                }
                """);
        assertThat(both.report.breakdown())
                .isEqualTo(Map.of(Cause.WORK, 700_000L, Cause.SERIAL, 1_200_000L, Cause.IMBALANCE, 500_000L));
    }
}
