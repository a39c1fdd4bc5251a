package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Device;
import io.github.ompsim.ompt.DeviceTracing;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.ompt.internal.ToolMisuse;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One tool's handle on one device, and the trace that it may keep of it. */
public final class Tracing implements Device, DeviceTracing {
    private final Tools tools;

    private final Attachment tool;
    private final int device;

    /** By the older callback of each pair. */
    private final Set<Callback<?>> enabled = new HashSet<>();

    private @Nullable BufferRequest request;
    private @Nullable BufferComplete complete;
    private @Nullable TraceBuffer buffer;
    private boolean paused;

    /** The buffer's records that the tool has not had, and how many more it can take. */
    private final List<TraceRecord> fresh = new ArrayList<>();

    private int room;

    Tracing(Tools tools, Attachment tool, int device) {
        this.tools = tools;

        this.tool = tool;
        this.device = device;
    }

    public boolean wants(Callback<?> type) {
        return request != null && !paused && enabled.contains(type);
    }

    public void add(OmpThread t, TraceRecord record) {
        tools.current = t;
        if (buffer == null) {
            tool.guard("buffer_request", () -> buffer = requireNonNull(request).call(device));
            if (buffer == null) return;
            fresh.addAll(buffer.records());
            room = buffer.capacity() - fresh.size();
        }
        if (room > 0) fresh.add(record);
        if (--room <= 0) flush();
    }

    @Override
    public int number() {
        return device;
    }

    @Override
    public int numProcs() {
        return tools.environment.processors(device);
    }

    @Override
    public @Nullable DeviceTracing tracing() {
        return tools.profile.has(Quirk.NO_DEVICE_TRACING) ? null : this;
    }

    @Override
    public long deviceTime() {
        return tool.time();
    }

    @Override
    public double translateTime(long deviceTime) {
        return (double) deviceTime / 1e9;
    }

    @Override
    public SetResult setTrace(boolean enable, @Nullable Callback<?> callback) {
        if (callback != null && callback.counterpart() == null) return SetResult.NEVER;
        List<Callback<?>> types = callback == null
                ? List.of(Callback.TARGET, Callback.TARGET_DATA_OP, Callback.TARGET_SUBMIT, Callback.TARGET_MAP)
                : List.of(callback.emi() ? requireNonNull(callback.counterpart()) : callback);
        if (enable) enabled.addAll(types);
        else enabled.removeAll(types);
        if (!tools.profile.has(Quirk.TRACING_PARTIAL) || !enabled.remove(Callback.TARGET_MAP)) return SetResult.ALWAYS;
        return callback == null ? SetResult.SOMETIMES : SetResult.NEVER;
    }

    @Override
    public boolean start(BufferRequest newRequest, BufferComplete newComplete) {
        ToolMisuse.refuseNull(newRequest, "the callback that requests a buffer");
        ToolMisuse.refuseNull(newComplete, "the callback that completes a buffer");
        stop();
        request = newRequest;
        complete = newComplete;
        paused = false;
        return true;
    }

    @Override
    public boolean pause(boolean pause) {
        if (tools.profile.has(Quirk.TRACING_PARTIAL)) return false;
        paused = pause;
        return request != null;
    }

    @Override
    public boolean flush() {
        TraceBuffer full = buffer;
        if (full == null) return true;
        List<TraceRecord> records = List.copyOf(fresh);
        fresh.clear();
        boolean lent = tools.profile.has(Quirk.BUFFER_OWNED_WHEN_EMPTY);
        boolean done = !lent || room <= 0;
        if (done) buffer = null;
        int first = lent ? records.size() : tools.profile.has(Quirk.BUFFER_RETURNED_IN_PARTS) ? records.size() / 2 : 0;
        BufferComplete receiver = requireNonNull(complete);
        if (first > 0) handOver(receiver, full, records.subList(0, first), false);
        if (done) handOver(receiver, full, records.subList(first, records.size()), true);
        return true;
    }

    private void handOver(BufferComplete receiver, TraceBuffer full, List<TraceRecord> part, boolean owned) {
        full.clear();
        part.forEach(full::add);
        tool.guard("buffer_complete", () -> receiver.call(device, full, owned));
    }

    @Override
    public boolean stop() {
        flush();
        buffer = null;
        request = null;
        return true;
    }
}
