package io.github.ompsim.experiments.internal.fuzz;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.testkit.Case;
import io.github.ompsim.traces.internal.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The files of a failure, and the command that repeats it from them. */
final class Evidence {
    private static final String PROGRAM = "failure.c";
    private static final String HEADER = "ompsim.h";

    private final Path directory;
    private final Finding finding;
    private final List<String> toolOptions;
    private final Set<String> unset;

    Evidence(Path directory, Finding finding, List<String> toolOptions, Set<String> unset) {
        this.directory = directory.toString().startsWith("-") ? Path.of(".").resolve(directory) : directory;
        this.finding = finding;
        this.toolOptions = toolOptions;
        this.unset = unset;
    }

    /** A bad path should fail before the search, not after it. */
    static void checkWritable(Path directory) throws IOException {
        Path existing = directory.toAbsolutePath();
        while (!Files.exists(existing)) existing = requireNonNull(existing.getParent());
        if (!Files.isDirectory(existing))
            throw new IOException("cannot write in " + directory + ": " + existing + " is not a directory");
        if (!Files.isWritable(existing)) throw new IOException("cannot write in " + directory + ": permission denied");
    }

    Path program() {
        return directory.resolve(PROGRAM);
    }

    Path directory() {
        return directory;
    }

    void save() throws IOException {
        Case example = finding.smallest().example();
        Map<String, byte[]> files = CaseFiles.of(PROGRAM, example, finding.outcome());
        // With the header beside it, the program builds with no -I.
        if (example.source().contains(HEADER)) {
            try (InputStream header = requireNonNull(Evidence.class.getResourceAsStream("/" + HEADER))) {
                files.put(HEADER, header.readAllBytes());
            }
        }
        OutputFile.writeAll(directory, files);
    }

    String command() {
        Case example = finding.smallest().example();
        List<String> words = new ArrayList<>(List.of("ompsim", "run", program().toString()));
        words.addAll(example.options(directory.resolve(CaseFiles.MACHINE).toString()));
        for (String variable : new TreeSet<>(unset)) {
            if (!example.variables().containsKey(variable)) words.addAll(List.of("--env", variable + "="));
        }
        words.addAll(toolOptions);
        return words.stream().map(Evidence::quote).collect(Collectors.joining(" "));
    }

    private static String quote(String word) {
        if (word.matches("[\\w./:,=+@%-]+")) return word;
        return "'" + word.replace("'", "'\\''").replace("\n", "'$'\\n''").replace("\r", "'$'\\r''") + "'";
    }
}
