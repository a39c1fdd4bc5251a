package io.github.ompsim.recorder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.Addr2line;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Where sites are in the source, as far as debug information and binutils' addr2line say. */
final class SourceLines {
    /** The most of a source file that is kept. */
    private static final long MOST_BYTES = 1 << 22;

    /** @param file its name, with as many of its directories as tell it from the others */
    record Place(String file, int line) {}

    /** The source files that could be read, by the names of their copies. */
    final Map<String, String> texts = new TreeMap<>();

    private final Map<Site, Place> places = new HashMap<>();

    /** Without addr2line, or a module's debug information, sites are known by their addresses. */
    void find(Recording recording, Map<String, String> environment) throws IOException {
        lookUp(recording, environment);
        Set<String> paths = places.values().stream().map(Place::file).collect(Collectors.toSet());
        Map<String, String> names = paths.stream().collect(Collectors.toMap(path -> path, path -> name(path, paths)));
        places.replaceAll((site, place) -> new Place(names.getOrDefault(place.file, place.file), place.line));
        for (var name : names.entrySet()) {
            File file = new File(name.getKey());
            if (file.isFile() && file.canRead() && file.length() <= MOST_BYTES)
                texts.put(Model.copyOf(name.getValue()), new String(Files.readAllBytes(file.toPath()), UTF_8));
        }
    }

    /** It can stand between quotes, and is not the model's own. */
    private static String name(String path, Set<String> paths) {
        String name = path;
        for (int slash = path.lastIndexOf('/'); slash >= 0; slash = path.lastIndexOf('/', slash - 1)) {
            String end = path.substring(slash);
            name = end.substring(1);
            if (!name.equals(Model.SOURCE)
                    && paths.stream().filter(other -> other.endsWith(end)).count() == 1) break;
        }
        return SourceText.plain(name).replace('"', '_');
    }

    private void lookUp(Recording recording, Map<String, String> environment) throws IOException {
        Map<String, Set<Site>> byModule = new TreeMap<>();
        collect(recording.program, byModule);
        recording.taskBodies.values().forEach(code -> collect(code, byModule));
        for (Map.Entry<String, Set<Site>> module : byModule.entrySet()) {
            // A return address may already belong to the line after the call.
            List<Long> calls =
                    module.getValue().stream().map(site -> site.address() - 1).toList();
            var lines = Addr2line.lines(Path.of(module.getKey()), calls, environment);
            for (Site site : module.getValue()) {
                List<Addr2line.Line> found = lines.getOrDefault(site.address() - 1, List.of());
                if (found.isEmpty() || found.get(0).line() == 0) continue;
                String file = new File(found.get(0).file()).toURI().normalize().getPath();
                places.put(site, new Place(file, found.get(0).line()));
            }
        }
    }

    private static void collect(Node node, Map<String, Set<Site>> byModule) {
        if (!node.site.equals(Site.UNKNOWN))
            byModule.computeIfAbsent(node.site.module(), unused -> new LinkedHashSet<>())
                    .add(node.site);
        for (Node child : node.body) collect(child, byModule);
    }

    boolean isEmpty() {
        return places.isEmpty();
    }

    Optional<Place> of(Site site) {
        return Optional.ofNullable(places.get(site));
    }

    Optional<String> describe(Site site) {
        Place place = places.get(site);
        if (place != null) return Optional.of(SourceText.plain(place.file) + ":" + place.line);
        if (site.equals(Site.UNKNOWN)) return Optional.empty();
        String file = site.module().substring(site.module().lastIndexOf('/') + 1);
        return Optional.of(SourceText.plain(file) + "+0x" + Long.toHexString(site.address()));
    }
}
