package io.github.ompsim.traces;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.DeviceTracing;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.TraceRecord;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** The part of the {@link Probe} that traces devices, and reports their buffers and records. */
record BufferProbe(TraceSink.WithBuffers sink, Ompt ompt, IntSupplier thread) {
    /** As in the native probe. */
    private static final int RECORDS = 64;

    void start(@Nullable DeviceTracing tracing) {
        if (tracing == null) return;
        tracing.setTrace(true, null);
        tracing.start(this::request, this::complete);
    }

    private TraceBuffer request(int device) {
        sink.buffer("buffer_request", event(thread.getAsInt(), Callback.DEVICE_INITIALIZE, device));
        return new TraceBuffer(RECORDS);
    }

    private void complete(int device, TraceBuffer buffer, boolean owned) {
        sink.buffer(
                "buffer_complete",
                event(0, Callback.DEVICE_INITIALIZE, device)
                        .put(Field.COUNT, buffer.records().size())
                        .put(Field.OWNED, owned ? 1 : 0));
        for (TraceRecord record : buffer.records()) {
            Event event = of(record, device);
            sink.buffer("buffer_" + event.callback().name(), event);
        }
    }

    private Event of(TraceRecord record, int device) {
        if (record instanceof TraceRecord.Target target) {
            Event event = common(Callback.TARGET, device, record)
                    .put(Field.ENDPOINT, target.endpoint())
                    .put(Field.KIND, target.kind());
            return Probe.withCode(event.put(Field.TASK, target.taskId()), target.code());
        }
        if (record instanceof TraceRecord.TargetKernel kernel) {
            return common(Callback.TARGET_SUBMIT, device, record)
                    .put(Field.END_TIME, kernel.endTime())
                    .put(Field.HOST_OP, kernel.hostOpId())
                    .put(Field.REQUESTED_TEAMS, kernel.requestedTeams())
                    .put(Field.GRANTED_TEAMS, kernel.grantedTeams());
        }
        if (record instanceof TraceRecord.TargetDataOp data) {
            Event event = common(Callback.TARGET_DATA_OP, device, record)
                    .put(Field.END_TIME, data.endTime())
                    .put(Field.HOST_OP, data.hostOpId())
                    .put(Field.OP, data.op())
                    .put(Field.SRC, data.src())
                    .put(Field.SRC_DEVICE, data.srcDevice())
                    .put(Field.DEST, data.dest())
                    .put(Field.DEST_DEVICE, data.destDevice());
            return Probe.withCode(event.put(Field.BYTES, data.bytes()), data.code());
        }
        TraceRecord.TargetMap map = (TraceRecord.TargetMap) record;
        Event event = common(Callback.TARGET_MAP, device, record);
        event.putItems(map.items());
        return Probe.withCode(event, map.code());
    }

    private Event common(Callback<?> type, int device, TraceRecord record) {
        return event(0, type, device).put(Field.START_TIME, record.time()).put(Field.TARGET, record.targetId());
    }

    private Event event(int number, Callback<?> callback, int device) {
        return new Event().reset(ompt.time(), number, callback).put(Field.DEVICE, device);
    }
}
