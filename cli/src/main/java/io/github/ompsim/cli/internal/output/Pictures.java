package io.github.ompsim.cli.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.recorder.internal.Model;
import io.github.ompsim.system.internal.OutputFile;
import io.github.ompsim.traces.internal.report.Overview;
import io.github.ompsim.traces.internal.report.PerfettoWriter;
import io.github.ompsim.traces.internal.report.RunReport;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.SpanSink;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a timeline to an HTML page, a Perfetto file, both or neither. */
public final class Pictures implements Closeable {
    private static final Pattern OWN_LINE = Pattern.compile("\\s*#\\s*line\\s+(\\d+)\\s*(?:/.*)?");

    public final Timeline timeline;

    private final Outputs outputs;
    private final RunReport report = new RunReport();
    private @Nullable OutputFile page;
    private @Nullable OutputFile slices;
    private @Nullable PerfettoWriter perfetto;

    public Pictures(@Nullable Path reportFile, @Nullable Path perfettoFile, Outputs outputs) throws IOException {
        this.outputs = outputs;
        List<SpanSink> sinks = new ArrayList<>();
        try {
            if (reportFile != null) {
                page = OutputFile.open(reportFile);
                sinks.add(report);
            }
            if (perfettoFile != null) {
                slices = OutputFile.openLarge(perfettoFile);
                perfetto = new PerfettoWriter(slices.stream());
                sinks.add(perfetto);
            }
        } catch (IOException e) {
            close();
            throw e;
        }
        timeline = new Timeline(sinks);
    }

    /** Writes all the bytes of a finished timeline, so that a full disk shows before any file is replaced. */
    public void write(Overview overview, List<Path> sources) throws IOException {
        for (Site site : timeline.sites()) {
            File source = file(site.file, sources);
            if (source.isFile()) outputs.protect(source.toPath());
        }
        if (perfetto != null) perfetto.finish(timeline);
        if (slices != null) slices.stream().close();
        if (page == null) return;
        report.write(page.stream(), timeline, overview, texts(sources));
        page.stream().close();
    }

    public void commit() throws IOException {
        if (slices != null) slices.commit();
        if (page != null) page.commit();
    }

    @Override
    public void close() throws IOException {
        if (slices != null) slices.close();
        if (page != null) page.close();
    }

    /** A recording keeps its program's sources beside its model. */
    private static Optional<File> copy(String name, List<Path> sources) {
        return sources.stream()
                .limit(1)
                .map(model -> model.resolveSibling(Model.copyOf(name)).toFile())
                .filter(copy -> copy.isFile() && !name.equals(sources.get(0).toString()))
                .findFirst();
    }

    private static File file(String name, List<Path> sources) {
        return copy(name, sources).orElse(new File(name));
    }

    /** The sources, and the headers that hold constructs. A pipe cannot be read again. */
    private Map<String, String> texts(List<Path> sources) throws IOException {
        Set<String> names = new LinkedHashSet<>();
        for (Site site : timeline.sites()) {
            if (copy(site.file, sources).isPresent()) names.add(site.file);
        }
        if (names.isEmpty()) sources.forEach(source -> names.add(source.toString()));
        for (Site site : timeline.sites()) names.add(site.file);
        Map<String, String> texts = new LinkedHashMap<>();
        for (String name : names) {
            File file = file(name, sources);
            if (file.isFile()) texts.put(name, new String(Files.readAllBytes(file.toPath()), UTF_8));
        }
        texts.values().removeIf(Pictures::isRenumbered);
        return texts;
    }

    /** After such a {@code #line}, times would stand beside the wrong lines. */
    private static boolean isRenumbered(String text) {
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            Matcher directive = OWN_LINE.matcher(lines.get(i));
            if (directive.matches() && !directive.group(1).equals(Integer.toString(i + 2))) return true;
        }
        return false;
    }
}
