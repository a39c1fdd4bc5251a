package io.github.ompsim.recorder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.Scratch;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where sites are in the source, as far as debug information and binutils' addr2line say. */
final class SourceLines {
    private static final Pattern PLACE = Pattern.compile("([^?].*):([1-9]\\d{0,8})(?: .*)?");

    /** The most of a source file that is kept. */
    private static final long MOST_BYTES = 1 << 22;

    /** @param file its name, with as many of its directories as tell it from the others */
    record Place(String file, int line) {}

    /** The source files that could be read, by the names of their copies. */
    final Map<String, String> texts = new TreeMap<>();

    private final Map<Site, Place> places = new HashMap<>();

    /** Without addr2line, or a module's debug information, sites are known by their addresses. */
    void find(Recording recording, Scratch scratch) throws IOException {
        lookUp(recording, scratch);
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

    private void lookUp(Recording recording, Scratch scratch) throws IOException {
        Map<String, Set<Site>> byModule = new TreeMap<>();
        collect(recording.program, byModule);
        recording.taskBodies.values().forEach(code -> collect(code, byModule));
        for (Map.Entry<String, Set<Site>> module : byModule.entrySet()) {
            List<Site> sites = List.copyOf(module.getValue());
            // A return address may already belong to the line after the call.
            String addresses = sites.stream()
                    .map(site -> Long.toHexString(site.address() - 1) + "\n")
                    .collect(Collectors.joining());
            ProcessBuilder builder = new ProcessBuilder("addr2line", "-e", module.getKey())
                    .redirectInput(scratch.write("addresses", addresses.getBytes(UTF_8))
                            .toFile())
                    .redirectError(Redirect.DISCARD);
            Process process;
            try {
                process = scratch.start(builder);
            } catch (IOException notInstalled) {
                return;
            }
            List<String> answers = scratch.finish(process).output().lines().toList();
            for (int i = 0; i < Math.min(answers.size(), sites.size()); i++) {
                Matcher place = PLACE.matcher(answers.get(i));
                if (place.matches())
                    places.put(
                            sites.get(i),
                            new Place(
                                    new File(place.group(1)).toURI().normalize().getPath(),
                                    Integer.parseInt(place.group(2))));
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
