package io.github.ompsim.traces.internal.report;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.ompsim.traces.internal.timeline.Activity;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.SpanSink;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The page of one run. Every part of it has a limit, so that it stays small however long the run. */
public final class RunReport implements SpanSink {
    private static final int SAMPLED_LOOPS = 256;
    private static final int SHOWN_LOOPS = 12;
    private static final int SOURCE_CHARACTERS = 400_000;
    private static final int LINE_CHARACTERS = 200;

    private final Rows rows = new Rows();
    private final Map<Site, ChunkSample> samples = new LinkedHashMap<>();

    @Override
    public void thread(int thread, Activity activity, Site site, long start, long end, long first, long iterations) {
        rows.thread(thread, activity, site, start, end, first, iterations);
    }

    @Override
    public void engine(int device, Activity activity, Site site, long start, long end, long amount) {
        rows.engine(device, activity, site, start, end, amount);
    }

    @Override
    public void chunk(int thread, Site site, long run, long time, long first, long iterations) {
        if (samples.size() < SAMPLED_LOOPS || samples.containsKey(site))
            samples.computeIfAbsent(site, key -> new ChunkSample()).add(run, thread, time, first, iterations);
    }

    @Override
    public void chunksEnded(int thread, Site site, long time) {
        ChunkSample sample = samples.get(site);
        if (sample != null) sample.end(thread, time);
    }

    /**
     * Writes one HTML file, and leaves the stream open.
     *
     * @param timeline the finished one that fed this report
     * @param sources the text of each source file, by the name that its sites have
     */
    public void write(OutputStream out, Timeline timeline, Overview overview, Map<String, String> sources)
            throws IOException {
        Page.Data data = json -> {
            overview.write(json);
            json.writeArrayFieldStart("activities");
            for (Activity activity : Activity.values()) json.writeString(activity.label);
            json.writeEndArray();
            rows.write(json, timeline.threads(), timeline.duration());
            sites(json, timeline.sites(), List.copyOf(sources.keySet()));
            loops(json, overview.schedules());
            sources(json, sources, timeline.sites());
        };
        Page.write(
                out,
                data,
                "run.js",
                "summary.js",
                "roofline.js",
                "timeline.js",
                "navigation.js",
                "chunks.js",
                "source.js");
    }

    private static void sites(JsonGenerator json, List<Site> sites, List<String> files) throws IOException {
        Page.objects(json, "sites", sites, site -> {
            json.writeNumberField("file", files.indexOf(site.file));
            json.writeNumberField("line", site.line);
            json.writeStringField("place", site.place());
            json.writeStringField("what", site.constructs());
            json.writeNumberField("elapsed", site.elapsed());
            json.writeArrayFieldStart("times");
            for (Activity activity : Activity.values()) json.writeNumber(site.time(activity));
            json.writeEndArray();
        });
    }

    private void loops(JsonGenerator json, Map<String, String> schedules) throws IOException {
        json.writeNumberField("loopCount", samples.size());
        var longest = samples.entrySet().stream()
                .sorted(Comparator.comparingLong(loop -> -loop.getKey().elapsed()))
                .limit(SHOWN_LOOPS)
                .toList();
        Page.objects(json, "loops", longest, loop -> {
            Site site = loop.getKey();
            json.writeNumberField("site", site.number);
            String place = site.line == 0 ? site.place() : site.file + ":" + site.line;
            json.writeStringField("schedule", schedules.getOrDefault(place, ""));
            loop.getValue().write(json);
        });
    }

    /** Of a program that is too long, only the lines of its constructs. */
    private static void sources(JsonGenerator json, Map<String, String> sources, List<Site> sites) throws IOException {
        boolean whole = sources.values().stream().mapToLong(String::length).sum() <= SOURCE_CHARACTERS / 2;
        int room = SOURCE_CHARACTERS;
        json.writeArrayFieldStart("sources");
        for (var source : sources.entrySet()) {
            List<String> lines = source.getValue().lines().toList();
            boolean[] shown = new boolean[lines.size()];
            for (Site site : sites) {
                if (site.file.equals(source.getKey()) && site.line > 0 && site.line <= shown.length)
                    shown[site.line - 1] = true;
            }
            json.writeStartObject();
            json.writeStringField("name", source.getKey());
            json.writeObjectFieldStart("lines");
            for (int i = 0; i < lines.size(); i++) {
                if (!shown[i] && !(whole && lines.size() <= 5000)) continue;
                String line = Page.cut(lines.get(i), Math.max(0, Math.min(room, LINE_CHARACTERS)));
                room -= line.length();
                json.writeStringField(Integer.toString(i + 1), line);
            }
            json.writeEndObject();
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
