package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.jqwik.OmpArbitraries;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class BufferPropertiesTest {
    @Provide
    Arbitrary<Case> offloading() {
        return OmpArbitraries.cases().filter(example -> example.source().contains("target"));
    }

    @Property(tries = 80, seed = "1")
    void everyBufferComesBackWithRecordsThatMatchTheHost(
            @ForAll("offloading") Case example, @ForAll @IntRange(min = 1, max = 5) int capacity) {
        Tracer tool = new Tracer(capacity);
        example.withProfile(example.profile()
                        .without(Quirk.NO_DEVICE_TRACING, Quirk.DRAFT_EVENTS, Quirk.BUFFER_OWNED_WHEN_EMPTY))
                .simulation()
                .tool(tool)
                .run();
        assertThat(tool.lent).isEmpty();
        assertThat(tool.recorded).isEqualTo(tool.told);
    }

    /** Traces data operations and kernels, but not the other two kinds of record. */
    private static final class Tracer implements Tool {
        private final int capacity;
        final Map<TraceBuffer, Integer> lent = new HashMap<>();
        final Map<Long, List<Object>> told = new TreeMap<>();
        final Map<Long, List<Object>> recorded = new TreeMap<>();
        private long ids;
        private Ompt ompt;

        Tracer(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public boolean initialize(Ompt given) {
            ompt = given;
            ompt.set(Callback.DEVICE_INITIALIZE, (number, type, device, documentation) -> trace(device));
            ompt.set(Callback.DEVICE_FINALIZE, device -> assertThat(lent).doesNotContainValue(device));
            ompt.set(Callback.TARGET_EMI, (kind, endpoint, device, task, targetTask, target, code) -> {
                if (endpoint == Endpoint.BEGIN) target.value = ++ids;
            });
            ompt.set(
                    Callback.TARGET_DATA_OP_EMI,
                    (endpoint, task, target, hostOp, op, src, from, dest, to, bytes, code) -> {
                        if (endpoint != Endpoint.END) hostOp.value = ++ids;
                        if (endpoint != Endpoint.BEGIN)
                            told.put(
                                    hostOp.value,
                                    List.of(target == null ? 0 : target.value, op, src, from, dest, to, bytes));
                    });
            ompt.set(Callback.TARGET_SUBMIT_EMI, (endpoint, target, hostOp, teams) -> {
                if (endpoint == Endpoint.BEGIN) hostOp.value = ++ids;
                else told.put(hostOp.value, List.of(target.value, teams));
            });
            return true;
        }

        private void trace(Device device) {
            device.tracing().setTrace(true, Callback.TARGET_DATA_OP_EMI);
            device.tracing().setTrace(true, Callback.TARGET_SUBMIT_EMI);
            device.tracing().start(this::lend, this::complete);
        }

        private TraceBuffer lend(int device) {
            TraceBuffer buffer = new TraceBuffer(capacity);
            lent.put(buffer, device);
            return buffer;
        }

        private void complete(int device, TraceBuffer buffer, boolean owned) {
            assertThat(owned ? lent.remove(buffer) : lent.get(buffer))
                    .as("the device that asked for the buffer")
                    .isEqualTo(device);
            buffer.records().forEach(this::read);
        }

        private void read(TraceRecord record) {
            if (record instanceof TraceRecord.TargetDataOp op) {
                note(
                        op.hostOpId(),
                        op.time(),
                        op.endTime(),
                        List.of(
                                op.targetId(),
                                op.op(),
                                op.src(),
                                op.srcDevice(),
                                op.dest(),
                                op.destDevice(),
                                op.bytes()));
            } else {
                var kernel = (TraceRecord.TargetKernel) record;
                note(
                        kernel.hostOpId(),
                        kernel.time(),
                        kernel.endTime(),
                        List.of(kernel.targetId(), kernel.requestedTeams()));
            }
        }

        private void note(long hostOp, long start, long end, List<Object> arguments) {
            assertThat(List.of(start, end, ompt.time()))
                    .as("start, end and delivery")
                    .isSorted();
            assertThat(recorded.put(hostOp, arguments))
                    .as("an earlier record of the operation")
                    .isNull();
        }
    }
}
