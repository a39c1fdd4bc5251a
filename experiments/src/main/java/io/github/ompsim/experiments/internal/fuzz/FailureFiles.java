package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.FileSet;
import io.github.ompsim.system.internal.Resources;
import io.github.ompsim.system.internal.Shell;
import io.github.ompsim.testkit.Case;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The files of a failure, and the command that repeats it from them. */
final class FailureFiles {
    static final String PROGRAM = "failure.c";
    private static final String REPORT = "failure.txt";
    private static final String HEADER = "ompsim.h";
    /** Every failure has the first four, and one with no checksums has only the first six. */
    static final List<String> NAMES = List.of(
            PROGRAM,
            CaseFiles.TRACE,
            "stdout.txt",
            "stderr.txt",
            CaseFiles.MACHINE,
            HEADER,
            REPORT,
            SavedFailure.SETTINGS);

    private final Path directory;
    private final CaseSeries series;
    private final Finding finding;
    private final List<String> toolOptions;
    private final Set<String> unset;

    FailureFiles(Path directory, CaseSeries series, Finding finding, List<String> toolOptions, Set<String> unset) {
        this.series = series;
        this.directory = directory.toString().startsWith("-") ? Path.of(".").resolve(directory) : directory;
        this.finding = finding;
        this.toolOptions = toolOptions;
        this.unset = unset;
    }

    Path program() {
        return directory.resolve(PROGRAM);
    }

    Path directory() {
        return directory;
    }

    Finding finding() {
        return finding;
    }

    /** The report, with more text before the command that ends it. */
    String text(String more) {
        return new FailureText(finding, this).describe(series) + "\n" + more + "\nThis repeats the run:\n" + command()
                + "\n";
    }

    void save() throws IOException {
        Case example = finding.smallest().example();
        Map<String, byte[]> files = CaseFiles.of(PROGRAM, finding.smallest(), finding.outcome());
        files.put(REPORT, text("").getBytes(UTF_8));
        String settings = SavedFailure.settings(
                finding.smallest().setup(), finding.outcome().signature());
        files.put(SavedFailure.SETTINGS, settings.getBytes(UTF_8));
        // With the header beside it, the program builds with no -I.
        if (example.source().contains(HEADER)) files.put(HEADER, Resources.bytes(FailureFiles.class, "/" + HEADER));
        fileSet(directory).write(files);
    }

    /** Whether a failure could not be saved there, since a file was edited or is not ompsim's. */
    static boolean holdsUsersWork(Path directory) {
        if (!Files.isDirectory(directory)) return false;
        try {
            fileSet(directory).check(NAMES);
            return false;
        } catch (IOException refused) {
            return true;
        }
    }

    private static FileSet fileSet(Path directory) {
        boolean holdsFailure =
                NAMES.subList(0, 4).stream().map(directory::resolve).allMatch(Files::exists);
        return new FileSet(directory, PROGRAM, text -> holdsFailure ? NAMES.subList(0, 6) : List.of());
    }

    private String command() {
        Case example = finding.smallest().example();
        List<String> words = new ArrayList<>(List.of("ompsim", "run", program().toString()));
        words.addAll(example.options(directory.resolve(CaseFiles.MACHINE).toString()));
        for (String variable : new TreeSet<>(unset)) {
            if (!example.variables().containsKey(variable)) words.addAll(List.of("--env", variable + "="));
        }
        words.addAll(toolOptions);
        return Shell.quote(words);
    }
}
