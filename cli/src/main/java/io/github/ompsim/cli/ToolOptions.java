package io.github.ompsim.cli;

import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.nativetools.internal.Includes;
import io.github.ompsim.nativetools.internal.ToolSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Which tools to attach. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ToolOptions {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    @Option(
            names = "--tool",
            paramLabel = "TOOL",
            description =
                    "Attach an OMPT tool: a .so, .c, .cpp or .java file, or a class on the tool path. Repeatable.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--tool-path",
            paramLabel = "PATH",
            description = "A class path of jars and directories, for tools and schedules.")
    List<String> classPaths = new ArrayList<>();

    ToolLoader loader() throws IOException {
        return new ToolLoader(classPaths);
    }

    /** The first of the program's sources that is also a tool. */
    @Nullable
    Path among(List<Path> sources) throws IOException {
        for (Path source : sources) {
            for (String name : names) {
                if (isFile(name, source)) return source;
            }
        }
        return null;
    }

    static boolean isFile(String name, @Nullable Path source) throws IOException {
        return source != null
                && name.endsWith(".c")
                && Files.exists(source)
                && Files.exists(Path.of(name))
                && Files.isSameFile(source, Path.of(name));
    }

    /** Refuses outputs that would overwrite a tool, its headers or classes, or a file that a variable names. */
    void protect(Outputs outputs, List<String> variables, Console console) throws IOException {
        if (!outputs.replaceAny()) return;
        try (ToolLoader loader = loader()) {
            outputs.protect(loader.path().code());
        }
        outputs.protectNamed(variables.stream().map(variable -> variable.substring(variable.indexOf('=') + 1)));
        for (String name : names) {
            Path file = Path.of(name);
            outputs.protect(file);
            if (ToolSource.isSource(file) && Files.isRegularFile(file))
                outputs.protect(Includes.of(file, NativeOptions.compilerOptions(command), console.environment()));
        }
    }
}
