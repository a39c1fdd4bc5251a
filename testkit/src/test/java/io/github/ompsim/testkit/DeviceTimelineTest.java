package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.internal.timeline.DeviceTotals;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a timeline makes of a trace's data operations. The link moves a byte in a nanosecond. */
class DeviceTimelineTest {
    private static Timeline of(String body, String profile, boolean emi) {
        return of(body, profile, emi, Set.of());
    }

    private static Timeline of(String body, String profile, boolean emi, Set<Callback<?>> skipped) {
        Timeline timeline = new Timeline(List.of());
        String source = "#include <omp.h>\n#include <stdlib.h>\n#include <ompsim.h>\nchar a[1000];\nint main(void) {\n";
        Simulation.of(new CReader().parse("m.c", source + body + "}"))
                .machine(Machines.parse("machine", "gpus: [{count: 1, bandwidth: 10 GB/s, link: {bandwidth: 1 GB/s}}]"))
                .profile(Profile.named(profile).orElseThrow())
                .tool(new Probe(timeline, skipped, emi))
                .run();
        timeline.finish();
        return timeline;
    }

    /** Some of the records have come back when the program exits, and the rest never do. */
    @ParameterizedTest
    @CsvSource({"spec, true", "spec, false", "spec-6.0, true", "rocm, true", "rocm, false"})
    void aTraceThatIsCutShortHasEachOperationOnce(String profile, boolean emi) {
        Timeline timeline = of("""
                for (int step = 0; step < 70; step++) {
                #pragma omp target map(a)
                  work(US);
                }
                #pragma omp parallel num_threads(1)
                exit(0);
                """, profile, emi);
        assertThat(timeline.isComplete()).isFalse();
        assertThat(timeline.devices().stream()
                        .map(gpu -> List.of(gpu.kernels, gpu.transfers, gpu.bytesTo, gpu.bytesFrom)))
                .containsExactly(List.of(70L, 140L, 70_000L, 70_000L));
    }

    @ParameterizedTest
    @CsvSource({"spec, true", "spec, false", "spec-6.0, false", "llvm-22, true"})
    void aThreadWaitsForTransfersAndNotForAssociations(String profile, boolean emi) {
        Timeline timeline = of("""
                #pragma omp target data map(from : a)
                {}
                void *p = omp_target_alloc(1000, 0);
                omp_target_memcpy(p, a, 1000, 0, 0, 0, 1);
                omp_target_associate_ptr(a, p, 1000, 0, 0);
                work(300);
                omp_target_disassociate_ptr(a, 0);
                work(20);
                """, profile, emi);
        assertThat(timeline.duration()).isEqualTo(2320);
        assertThat(timeline.threads().get(0).busy()).isEqualTo(320);
    }

    /** A tool that skips {@code device_initialize} gets no records. A copy of {@code a} takes 1 us, and the kernel 5. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            spec     | false | target map(to : a)                            | 5000 | 1000 | false
            spec     | false | target data map(a)                            | 0    | 2000 | false
            spec-6.0 | false | target data map(a)                            | 0    | 2000 | false
            spec     | false | target map(a)                                 | 6000 | 1000 | true
            spec     | true  | target map(a)                                 | 5000 | 2000 | false
            spec     | true  | target nowait                                 | 5000 | 0    | false
            spec     | true  | target enter data map(to : a, b[0:500]) nowait | 0    | 1500 | false
            spec     | false | target enter data map(to : a) nowait          | 0    | 1000 | false
            spec     | true  | target map(a) nowait                          | 7000 | 0    | true
            """)
    void withoutRecordsTheCallbacksGiveTheTimes(
            String profile, boolean emi, String construct, long kernels, long transfers, boolean mixed) {
        String body = "char b[500];\nwork(300);\n#pragma omp " + construct + "\nwork(5 * US);\n#pragma omp taskwait\n";
        Timeline timeline = of(body, profile, emi, Set.of(Callback.DEVICE_INITIALIZE));
        assertThat(times(timeline)).containsExactly(kernels, transfers);
        assertThat(timeline.kernelsIncludeTransfers()).isEqualTo(mixed);
        assertThat(of(body, profile, emi).kernelsIncludeTransfers()).isFalse();
    }

    /** The device's memory takes 10 bytes in a nanosecond. */
    @ParameterizedTest
    @CsvSource({"'omp_target_memset(p, 0, 1000, 0)'", "'omp_target_memset_async(p, 0, 1000, 0, 0, 0)'"})
    void aFillIsATransferWithoutBytes(String call) {
        String body = "void *p = omp_target_alloc(1000, 0);\n" + call + ";\n#pragma omp taskwait\n";
        for (Timeline timeline :
                List.of(of(body, "spec-6.0", true), of(body, "spec-6.0", false, Set.of(Callback.DEVICE_INITIALIZE)))) {
            assertThat(times(timeline)).containsExactly(0L, 100L);
            assertThat(timeline.devices().get(0).bytesTo).isZero();
        }
    }

    private static List<Long> times(Timeline timeline) {
        DeviceTotals gpu = timeline.devices().get(0);
        return List.of(
                gpu.kernelTime.value().longValueExact(),
                gpu.transferTime.value().longValueExact());
    }
}
