package io.github.ompsim.nativetools.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.traces.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A recorded program as files.
 *
 * @param files the text of {@code model.c} and of its tables, by name
 * @param loops for each loop, how fine its profile is
 * @param omissions what could not be recorded, or only roughly
 */
public record Model(Map<String, String> files, List<String> loops, List<String> omissions) {
    /** The file to simulate. */
    public static final String SOURCE = "model.c";

    private static final Pattern TABLE =
            Pattern.compile("\"((?:loop|tasks|forms|threads|depend-in|depend-out)-\\d+\\.csv)\"");
    static final String FIRST_WORDS = "// Recorded by ompsim from: ";

    /** No file is replaced until all are written. The tables of an earlier recording in the directory are removed. */
    public void write(Path directory) throws IOException {
        List<String> stale = earlierTables(directory.resolve(SOURCE));
        Map<String, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(name, text.getBytes(UTF_8)));
        OutputFile.writeAll(directory, contents);
        for (String name : stale) {
            if (!files.containsKey(name)) Files.deleteIfExists(directory.resolve(name));
        }
    }

    private static List<String> earlierTables(Path source) throws IOException {
        String text = Files.isRegularFile(source) ? new String(Files.readAllBytes(source), UTF_8) : "";
        return text.startsWith(FIRST_WORDS)
                ? TABLE.matcher(text).results().map(match -> match.group(1)).toList()
                : List.of();
    }
}
