package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.github.ompsim.traces.internal.timeline.Activity;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.SpanSink;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Streams a timeline in Chrome's JSON trace event format. Slices on a track must nest, so overlapping kernels or copies
 * get tracks of their own.
 */
public final class PerfettoWriter implements SpanSink {
    /** Ids start at 1, since 0 is the idle task's. A process is the host or a GPU. */
    private static final int HOST = 1;

    /** The tracks of engines have ids above those of threads, since the viewer takes an id to be unique. */
    private static final int FIRST_ENGINE = 1 << 24;

    private record Engine(int device, Activity activity) {}

    private record Lane(int id, long freeAt) {}

    private final JsonGenerator json;
    private final BitSet drawnThreads = new BitSet();
    private final BitSet namedDevices = new BitSet();
    private final Map<Engine, PriorityQueue<Lane>> lanes = new HashMap<>();
    private int nextLane = FIRST_ENGINE;

    public PerfettoWriter(OutputStream out) throws IOException {
        json = JsonFactory.builder()
                .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .build()
                .createGenerator(out);
        json.writeStartObject();
        json.writeStringField("displayTimeUnit", "ns");
        json.writeArrayFieldStart("traceEvents");
        name("process_name", HOST, HOST, "Host");
    }

    @Override
    public void thread(int thread, Activity activity, Site site, long start, long end, long first, long iterations) {
        try {
            drawnThreads.set(thread);
            slice(HOST, thread + 1, activity, site, start, end);
            if (iterations > 0) {
                json.writeNumberField("start", first);
                json.writeNumberField("iterations", iterations);
            }
            endEvent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void engine(int device, Activity activity, Site site, long start, long end, long amount) {
        try {
            int process = 2 * FIRST_ENGINE + device;
            if (!namedDevices.get(device)) name("process_name", process, process, "GPU " + device);
            namedDevices.set(device);
            PriorityQueue<Lane> own = lanes.computeIfAbsent(
                    new Engine(device, activity), key -> new PriorityQueue<>(Comparator.comparingLong(Lane::freeAt)));
            boolean full = own.isEmpty() || own.element().freeAt > start;
            int lane = full ? nextLane++ : own.remove().id;
            if (full)
                name("thread_name", process, lane, activity.label + (own.isEmpty() ? "" : " " + (own.size() + 1)));
            own.add(new Lane(lane, end));
            slice(process, lane, activity, site, start, end);
            if (amount > 0) json.writeNumberField(activity == Activity.KERNEL ? "teams" : "bytes", amount);
            endEvent();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the last bytes, and leaves the stream open. Only a finished timeline knows which threads are helpers. */
    public void finish(Timeline timeline) throws IOException {
        for (int thread : drawnThreads.stream().toArray())
            name("thread_name", HOST, thread + 1, timeline.threads().get(thread).name());
        json.writeEndArray();
        json.writeEndObject();
        json.writeRaw('\n');
        json.close();
    }

    private void slice(int process, int track, Activity activity, Site site, long start, long end) throws IOException {
        String place = site.place();
        beginEvent("X", place.isEmpty() ? activity.label : activity.label + ", " + place, process, track);
        // Times are microseconds, which Perfetto may multiply as doubles and truncate. Another tenth of a nanosecond
        // keeps a slice from starting within the one before.
        json.writeFieldName("ts");
        json.writeNumber(microseconds(start) + "1");
        json.writeFieldName("dur");
        json.writeNumber(microseconds(end - start));
        json.writeObjectFieldStart("args");
        if (!site.file.isEmpty()) json.writeStringField("file", site.file);
    }

    private static String microseconds(long ns) {
        return BigDecimal.valueOf(ns, 3).toPlainString();
    }

    private void name(String what, int process, int track, String name) throws IOException {
        beginEvent("M", what, process, track);
        json.writeObjectFieldStart("args");
        json.writeStringField("name", name);
        endEvent();
    }

    private void beginEvent(String phase, String name, int process, int track) throws IOException {
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", process);
        json.writeNumberField("tid", track);
    }

    private void endEvent() throws IOException {
        json.writeEndObject();
        json.writeEndObject();
        json.writeRaw('\n');
    }
}
