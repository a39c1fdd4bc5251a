package io.github.ompsim.recorder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.FileSet;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A recorded program as files.
 *
 * @param files the text of {@code model.c} and of its tables and sources, by name
 * @param loops for each loop, how fine its profile is
 * @param omissions what could not be recorded, or only roughly
 */
public record Model(Map<String, String> files, List<String> loops, List<String> omissions) {
    /** The file to simulate. */
    public static final String SOURCE = "model.c";

    private static final Pattern TABLE =
            Pattern.compile("\"((?:loop|tasks|forms|threads|depend-in|depend-out)-\\d+\\.csv)\"");
    static final String FIRST_WORDS = "// Recorded by ompsim from: ";

    /** The name under which a recording keeps the text of one of the program's source files. */
    public static String copyOf(String source) {
        String plain = source.replaceAll("[^\\w.-]", "-");
        // Several names may have one plain form.
        return plain + (plain.equals(source) ? "" : "-" + Integer.toHexString(source.hashCode())) + ".txt";
    }

    /** Fails before a long run if a user's files are in the way of those that nearly every recording has. */
    public static void check(Path directory) throws IOException {
        filesIn(directory).check(List.of(SOURCE, "loop-1.csv"));
    }

    /** Replaces an earlier recording in the directory, but no other file. */
    public void write(Path directory) throws IOException {
        Map<String, byte[]> contents = new LinkedHashMap<>();
        files.forEach((name, text) -> contents.put(name, text.getBytes(UTF_8)));
        filesIn(directory).write(contents);
    }

    private static FileSet filesIn(Path directory) {
        return new FileSet(directory, SOURCE, Model::names);
    }

    private static List<String> names(String source) {
        Stream<String> tables = TABLE.matcher(source).results().map(match -> match.group(1));
        return source.startsWith(FIRST_WORDS)
                ? Stream.concat(Stream.of(SOURCE), tables).toList()
                : List.of();
    }
}
