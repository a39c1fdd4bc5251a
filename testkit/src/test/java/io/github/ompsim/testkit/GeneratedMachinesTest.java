package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.DeviceTracing;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratedMachinesTest {
    private static final Generator OFFLOADING = new Generator()
            .only(Feature.TARGET, Feature.TARGET_DATA, Feature.TARGET_MEMORY, Feature.DEVICE, Feature.OVERLAP)
            .profiles(Profile.SPEC);

    private static Stream<Case> cases(Generator generator) {
        return LongStream.range(0, 40).mapToObj(generator::generate);
    }

    private static List<Long> tracedDurations(Case example) {
        List<Long> durations = new ArrayList<>();
        example.run(ompt -> {
            ompt.set(Callback.DEVICE_INITIALIZE, (number, type, device, documentation) -> {
                DeviceTracing tracing = device.tracing();
                tracing.setTrace(true, null);
                tracing.start(asker -> new TraceBuffer(4), (owner, buffer, owned) -> {
                    for (TraceRecord record : buffer.records()) {
                        if (record instanceof TraceRecord.TargetDataOp op) durations.add(op.endTime() - op.time());
                        if (record instanceof TraceRecord.TargetKernel run) durations.add(run.endTime() - run.time());
                    }
                });
            });
            return true;
        });
        return durations;
    }

    @Test
    void everyOperationOnADeviceTakesTime() {
        assertThat(Stream.concat(cases(OFFLOADING), cases(OFFLOADING.machine("a100")))
                        .flatMap(example -> tracedDurations(example).stream()))
                .hasSizeGreaterThan(500)
                .allMatch(nanos -> nanos > 0);
    }

    @Test
    void anEmptyRegionTakesTime() {
        assertThat(cases(new Generator().only(Feature.PARALLEL).size(1))
                        .filter(e -> e.source().contains("parallel")))
                .isNotEmpty()
                .allMatch(example -> example.run().result().makespanNs() > 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"laptop", "mi300a", "mi250x"})
    void programsNameOnlyTheDevicesOfAFixedMachine(String preset) {
        assertThat(Stream.concat(cases(OFFLOADING.machine(preset)), cases(new Generator().machine(preset))))
                .allSatisfy(example -> {
                    assertThat(example.options("unused")).startsWith("--machine", preset);
                    assertThat(example.spec().devicesNeeded())
                            .isLessThanOrEqualTo(Machines.preset(preset).gpus().size());
                    assertThat(example.run().result().exitStatus()).isZero();
                });
    }
}
