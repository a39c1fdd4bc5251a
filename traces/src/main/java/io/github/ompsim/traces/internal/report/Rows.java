package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.traces.internal.timeline.Activity;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.Track;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rows of a page's timeline. A row is a thread or an engine of a GPU or, where there are many, some neighbours. */
final class Rows {
    /** With more spans than this, the rows hold only bins. */
    private static final int MAX_SPANS = 80_000;

    /** Enough for 64 threads and LLVM's 8 helpers. */
    private static final int THREAD_ROWS = 72;

    private static final int DEVICE_ROWS = 8;

    /** What overlaps on an engine goes to further levels. The last takes all the rest. */
    private static final int LEVELS = 16;

    private record Engine(int device, Activity activity) {}

    private record Level(Activity activity, int number) {}

    /** Lanes of one kind: the threads, or one level of one engine of each GPU. */
    private static final class Lanes {
        final Bins bins;
        /** Each has its lane, activity, site, start, length, amount and first iteration. */
        final List<long[]> spans = new ArrayList<>();

        Lanes(int rows) {
            bins = new Bins(rows);
        }
    }

    private record Row(String label, boolean engine, int lanes, List<long[]> spans, Map<Activity, String> shares) {}

    private final Lanes threads = new Lanes(THREAD_ROWS);
    private final Map<Level, Lanes> engines =
            new TreeMap<>(Comparator.comparing(Level::activity).thenComparingInt(Level::number));
    private final Map<Engine, long[]> freeAt = new HashMap<>();
    private long spanCount;
    private long lastEnd;

    void thread(int thread, Activity activity, Site site, long start, long end, long first, long iterations) {
        add(threads, thread, activity, site, start, end, iterations, first);
    }

    void engine(int device, Activity activity, Site site, long start, long end, long amount) {
        long[] free = freeAt.computeIfAbsent(new Engine(device, activity), key -> new long[LEVELS]);
        int level = 0;
        while (level < LEVELS - 1 && free[level] > start) level++;
        free[level] = end;
        Lanes lanes = engines.computeIfAbsent(new Level(activity, level), key -> new Lanes(DEVICE_ROWS));
        add(lanes, device, activity, site, start, end, amount, 0);
    }

    private void add(Lanes to, int lane, Activity activity, Site site, long start, long end, long amount, long first) {
        to.bins.add(lane, activity, start, end);
        lastEnd = Math.max(lastEnd, end);
        if (spanCount++ < MAX_SPANS)
            to.spans.add(new long[] {lane, activity.ordinal(), site.number, start, end - start, amount, first});
        else if (spanCount == MAX_SPANS + 1) threads.spans.clear();
    }

    void write(JsonGenerator json, List<Track> tracks, long duration) throws IOException {
        List<String> names = tracks.stream().map(Track::name).toList();
        long end = Math.max(1, Math.max(lastEnd, duration));
        threads.bins.reach(names.size(), end);
        List<Row> rows = new ArrayList<>();
        List<Row> helpers = new ArrayList<>();
        int step = threads.bins.lanesPerRow();
        for (int first = 0; first < names.size(); first += step) {
            int lanes = Math.min(step, names.size() - first);
            String label = lanes == 1 ? names.get(first) : together(names.get(first), names.get(first + lanes - 1));
            boolean helping = tracks.subList(first, first + lanes).stream().allMatch(Track::isHelper);
            (helping ? helpers : rows).add(row(label, threads, first, lanes, end));
        }
        rows.addAll(helpers);
        addEngines(rows, end);
        json.writeFieldName("threads");
        json.writeArray(names.toArray(String[]::new), 0, names.size());
        json.writeNumberField("end", end);
        json.writeNumberField("spanCount", spanCount);
        json.writeNumberField("binWidth", spanCount > MAX_SPANS ? threads.bins.width() : 0);
        Page.objects(json, "rows", rows, row -> {
            json.writeStringField("label", row.label);
            json.writeBooleanField("engine", row.engine);
            json.writeNumberField("lanes", row.lanes);
            json.writeArrayFieldStart("spans");
            for (long[] span : row.spans) json.writeArray(span, 0, span.length);
            json.writeEndArray();
            Page.objects(json, "shares", row.shares.entrySet(), shares -> {
                json.writeNumberField("activity", shares.getKey().ordinal());
                json.writeStringField("text", shares.getValue());
            });
        });
    }

    private void addEngines(List<Row> rows, long end) {
        int devices = freeAt.keySet().stream().mapToInt(Engine::device).max().orElse(-1) + 1;
        int step = 1;
        for (Lanes lanes : engines.values()) {
            lanes.bins.reach(devices, end);
            step = lanes.bins.lanesPerRow();
        }
        for (int first = 0; first < devices; first += step) {
            int count = Math.min(step, devices - first);
            String gpu = count == 1 ? "GPU " + first : "GPUs " + first + "–" + (first + count - 1);
            for (var engine : engines.entrySet()) {
                int level = engine.getKey().number + 1;
                String suffix = level == 1 ? "" : " " + level + (level == LEVELS ? "+" : "");
                Row row =
                        row(gpu + " " + engine.getKey().activity.label + suffix, engine.getValue(), first, count, end);
                if (!row.spans.isEmpty() || !row.shares.isEmpty()) rows.add(row);
            }
        }
    }

    private Row row(String label, Lanes from, int first, int lanes, long end) {
        boolean engine = from != threads;
        if (spanCount > MAX_SPANS) return new Row(label, engine, lanes, List.of(), from.bins.shares(first, end));
        List<long[]> own = from.spans.stream()
                .filter(span -> span[0] >= first && span[0] < first + lanes)
                .toList();
        return new Row(label, engine, lanes, own, Map.of());
    }

    /** Such as "threads 0–15", of two names that end in numbers. */
    private static String together(String first, String last) {
        String kind = first.replaceFirst(" \\d+$", "");
        if (!last.startsWith(kind + " ")) return first + " to " + last;
        return kind + "s" + first.substring(kind.length()) + "–" + last.substring(kind.length() + 1);
    }
}
