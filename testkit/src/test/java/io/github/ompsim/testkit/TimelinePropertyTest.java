package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.CallbackCosts;
import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.internal.timeline.Activity;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.SpanSink;
import io.github.ompsim.traces.internal.timeline.Timeline;
import io.github.ompsim.traces.internal.timeline.Track;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The runtime counts time, and a timeline adds up the spans that it draws. The two must agree. */
class TimelinePropertyTest {
    private static final int CASES = Integer.getInteger("ompsim.cases", 40);

    @Test
    void eachThreadIsAsBusyAndPaysAsMuchAsTheRuntimeSays() {
        for (int seed = 0; seed < CASES; seed++) {
            Case generated = new Generator().generate(seed);
            // A GPU may interrupt a thread that is paying already, and two costs at once cannot both be drawn.
            long picos = generated.machine().gpus().isEmpty() ? 70_000 : 0;
            Spans spans = new Spans();
            Timeline timeline = new Timeline(List.of(spans));
            Result result = generated
                    .simulation()
                    .callbackCosts(CallbackCosts.uniform(picos))
                    .observer(timeline.observer())
                    .run();
            timeline.finish();
            List<Track> threads = timeline.threads().stream()
                    .filter(thread -> !thread.isHelper())
                    .toList();
            assertThat(threads).as("%s", generated).hasSameSizeAs(result.threads());
            assertThat(timeline.duration()).as("%s", generated).isEqualTo(result.makespanNs());
            assertThat(timeline.sites()).as("%s", generated).allMatch(site -> site.elapsed() <= result.makespanNs());
            for (int i = 0; i < threads.size(); i++) {
                Result.ThreadTime expected = result.threads().get(i);
                // Each end of a span is rounded to a nanosecond.
                var rounding =
                        within(1 + spans.counts.getOrDefault(timeline.threads().indexOf(threads.get(i)), 0L));
                assertThat(threads.get(i).busy())
                        .as("busy, thread %d of %s", i, generated)
                        .isCloseTo(expected.busyNs(), rounding);
                assertThat(threads.get(i).overhead())
                        .as("overhead, thread %d of %s", i, generated)
                        .isCloseTo(expected.overheadNs(), rounding);
            }
        }
    }

    private static final class Spans implements SpanSink {
        final Map<Integer, Long> counts = new HashMap<>();

        @Override
        public void thread(int thread, Activity activity, Site site, long start, long end, long first, long size) {
            counts.merge(thread, 1L, Long::sum);
        }

        @Override
        public void engine(int device, Activity activity, Site site, long start, long end, long amount) {}
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCopyBetweenGpusShowsOnBothAndOneWithinAGpuMovesNothingOut(boolean live) {
        String source = """
                #include <omp.h>
                int main(void) {
                  char *p = omp_target_alloc(16, 0), *q = omp_target_alloc(16, 1);
                  omp_target_memcpy(p, p, 3, 8, 0, 0, 0);
                  omp_target_memcpy(q, p, 5, 0, 0, 1, 0);
                }
                """;
        Timeline timeline = new Timeline(List.of());
        Simulation simulation = Simulation.of(new CReader().parse("m.c", source))
                .machine(Machine.ideal().withGpus(2));
        (live ? simulation.observer(timeline.observer()) : simulation.tool(new Probe(timeline))).run();
        timeline.finish();
        assertThat(timeline.devices().stream().map(gpu -> List.of(gpu.transfers, gpu.bytesTo, gpu.bytesFrom)))
                .containsExactly(List.of(2L, 0L, 5L), List.of(1L, 5L, 0L));
    }

    @Test
    void noLossIsLongerThanItsRun() {
        for (int seed = 0; seed < CASES; seed++) {
            Case generated = new Generator().generate(seed);
            Result result = generated.simulation().run();
            for (Loss loss : result.losses())
                assertThat(loss.timeNs())
                        .as("%s in %s", loss, generated)
                        .isBetween(loss.copy().isPresent() ? 0L : 1L, result.makespanNs());
        }
    }
}
