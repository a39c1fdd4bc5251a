package io.github.ompsim.cli.internal.summary;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.DeviceTime;
import io.github.ompsim.Result.KernelTime;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Result.ThreadTime;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;

/** A run's result as one JSON object on one line. */
public final class JsonSummary {
    private static final int VERSION = 1;

    private JsonSummary() {}

    public static void write(OutputStream out, String model, String machine, Result result, Optional<Advice> advice)
            throws IOException {
        try (JsonGenerator json = Json.begin(out, "ompsim-summary", VERSION)) {
            json.writeStringField("model", model);
            json.writeStringField("machine", machine);
            json.writeStringField("runtime", result.runtime());
            Json.focus(json, result.focus().orElse(null));
            json.writeObjectFieldStart("timed_parts");
            for (var part : result.timedParts().entrySet()) json.writeNumberField(part.getKey(), part.getValue());
            json.writeEndObject();
            json.writeNumberField("exit_status", result.exitStatus());
            json.writeBooleanField("estimated_from_source", result.estimated());
            json.writeNumberField("work_ns", result.exactWorkNs());
            json.writeNumberField("bound_ns", result.boundNs());
            totals(json, result, true);
            interval(json, "makespan_interval_ns", result);
            json.writeArrayFieldStart("kernels");
            for (KernelTime kernel : result.kernels()) kernel(json, kernel);
            json.writeEndArray();
            losses(json, result, advice);
            Json.strings(json, "assumptions", result.assumptions());
            Json.end(json, result.warnings());
        }
    }

    /** Leaves out what a trace cannot tell. */
    public static void writeOfTrace(OutputStream out, String trace, boolean complete, Result result)
            throws IOException {
        try (JsonGenerator json = Json.begin(out, "ompsim-trace-summary", VERSION)) {
            json.writeStringField("trace", trace);
            json.writeStringField("runtime", result.runtime());
            json.writeBooleanField("complete", complete);
            totals(json, result, false);
            Json.end(json, result.warnings());
        }
    }

    private static void totals(JsonGenerator json, Result result, boolean simulated) throws IOException {
        json.writeNumberField("makespan_ns", result.makespanNs());
        Causes.write(json, result.breakdown());
        json.writeArrayFieldStart("shares");
        for (Result.Share share : result.shares()) {
            json.writeStartObject();
            json.writeStringField("cause", Causes.key(share.cause()));
            place(json, share.position(), simulated);
            json.writeNumberField("time_ns", share.timeNs());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeNumberField("serial_ns", result.serialNs());
        json.writeNumberField("chunks", result.chunks());
        json.writeObjectFieldStart("callbacks");
        for (var count : result.callbacks().entrySet()) json.writeNumberField(count.getKey(), count.getValue());
        json.writeEndObject();
        json.writeArrayFieldStart("threads");
        for (ThreadTime thread : result.threads()) thread(json, thread);
        json.writeEndArray();
        json.writeArrayFieldStart("loops");
        for (LoopTime loop : result.loops()) loop(json, loop, simulated);
        json.writeEndArray();
        json.writeArrayFieldStart("devices");
        for (DeviceTime device : result.devices()) device(json, device, simulated);
        json.writeEndArray();
    }

    static void interval(JsonGenerator json, String name, Result result) throws IOException {
        if (result.interval().isEmpty()) return;
        Result.Interval range = result.interval().get();
        json.writeFieldName(name);
        json.writeArray(new long[] {range.lowNs(), range.highNs()}, 0, 2);
    }

    static void losses(JsonGenerator json, Result result, Optional<Advice> advice) throws IOException {
        json.writeArrayFieldStart("losses");
        for (Loss loss : result.losses()) {
            json.writeStartObject();
            loss(json, loss);
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeFieldName("advice");
        if (advice.isPresent()) advice.get().write(json);
        else json.writeNull();
    }

    private static void loss(JsonGenerator json, Loss loss) throws IOException {
        json.writeStringField("kind", loss.kind().name().toLowerCase(Locale.ROOT));
        json.writeStringField("file", loss.position().file());
        json.writeNumberField("line", loss.position().line());
        json.writeNumberField("time_ns", loss.timeNs());
        details(json, loss);
    }

    static void details(JsonGenerator json, Loss loss) throws IOException {
        if (!loss.variable().isEmpty()) json.writeStringField("variable", loss.variable());
        Loss.Copy copy = loss.copy().orElse(null);
        if (copy == null) return;
        json.writeNumberField("bytes", loss.bytes());
        json.writeStringField("direction", copy.toDevice() ? "to" : "from");
        if (!copy.clause().isEmpty()) json.writeStringField("clause", copy.clause());
        json.writeStringField("remedy", copy.remedy());
    }

    private static void thread(JsonGenerator json, ThreadTime thread) throws IOException {
        json.writeStartObject();
        json.writeNumberField("busy_ns", thread.busyNs());
        json.writeNumberField("wait_ns", thread.waitNs());
        json.writeNumberField("overhead_ns", thread.overheadNs());
        json.writeEndObject();
    }

    private static void place(JsonGenerator json, Position at, boolean simulated) throws IOException {
        if (simulated) json.writeStringField("file", at.file());
        else if (!at.file().isEmpty()) json.writeStringField("codeptr", at.file());
        if (simulated || at.line() > 0) json.writeNumberField("line", at.line());
        else json.writeNullField("line");
    }

    private static void loop(JsonGenerator json, LoopTime loop, boolean simulated) throws IOException {
        json.writeStartObject();
        place(json, loop.position(), simulated);
        json.writeStringField("schedule", loop.schedule());
        json.writeNumberField("threads", loop.threads());
        json.writeNumberField("runs", loop.runs());
        json.writeNumberField("iterations", loop.exactIterations());
        json.writeNumberField("chunks", loop.chunks());
        json.writeNumberField("time_ns", loop.exactTimeNs());
        json.writeNumberField("busy_ns", loop.exactBusyNs());
        if (simulated) json.writeNumberField("overhead_ns", loop.exactOverheadNs());
        json.writeNumberField("imbalance", loop.imbalance());
        if (simulated) json.writeNumberField("bytes", loop.bytes());
        if (simulated) json.writeNumberField("flops", loop.flops());
        json.writeEndObject();
    }

    private static void kernel(JsonGenerator json, KernelTime kernel) throws IOException {
        json.writeStartObject();
        json.writeStringField("file", kernel.position().file());
        json.writeNumberField("line", kernel.position().line());
        json.writeNumberField("runs", kernel.runs());
        json.writeNumberField("time_ns", kernel.timeNs());
        json.writeNumberField("launch_ns", kernel.launchNs());
        json.writeNumberField("bytes", kernel.bytes());
        json.writeNumberField("flops", kernel.flops());
        json.writeStringField("bound", kernel.bound().name().toLowerCase(Locale.ROOT));
        json.writeEndObject();
    }

    private static void device(JsonGenerator json, DeviceTime device, boolean simulated) throws IOException {
        json.writeStartObject();
        json.writeNumberField("kernels", device.kernels());
        json.writeNumberField("kernel_ns", device.exactKernelNs());
        json.writeNumberField("transfers", device.transfers());
        json.writeNumberField("transfer_ns", device.exactTransferNs());
        json.writeNumberField("bytes_to", device.bytesTo());
        json.writeNumberField("bytes_from", device.bytesFrom());
        if (simulated) json.writeNumberField("peak_bytes", device.peakBytes());
        if (simulated) json.writeNumberField("start_up_ns", device.startUpNs());
        json.writeEndObject();
    }
}
