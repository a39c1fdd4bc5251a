package io.github.ompsim.nativetools.internal;

import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The files that the C compiler reads for a tool's source. */
public final class Includes {
    /** A word of a rule for make, in which a backslash escapes a space or ends a line. */
    private static final Pattern WORD = Pattern.compile("(?:\\\\.|[^\\s\\\\])++");

    private Includes() {}

    public static List<Path> of(Path source, List<String> options, Map<String, String> environment) {
        try (Scratch scratch = new Scratch()) {
            Path rule = scratch.directory().resolve("includes.d");
            String headers = new HostSources(scratch).headers().toString();
            List<String> arguments = new ArrayList<>(options);
            arguments.addAll(List.of("-M", "-MF", rule.toString(), "-I", headers, "" + source.toAbsolutePath()));
            Compiler.of(source, environment).run(arguments, scratch, "cannot list the headers");
            return WORD.matcher(Files.readString(rule))
                    .results()
                    .map(word -> Path.of(word.group().replaceAll("\\\\([ #])|\\$(\\$)", "$1$2")))
                    .toList();
        } catch (IOException e) {
            return List.of(); // Compiling the tool will name the fault.
        }
    }
}
