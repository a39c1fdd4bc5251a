package io.github.ompsim.cli;

import io.github.ompsim.cli.internal.load.ToolLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Which tools to attach. */
final class ToolOptions {
    @Option(
            names = "--tool",
            paramLabel = "TOOL",
            description = "Attach an OMPT tool: a .so, .c or .java file, or a class on the tool path. Repeatable.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--tool-path",
            paramLabel = "PATH",
            description = "A class path of jars and directories, for tools and schedules.")
    List<String> classPaths = new ArrayList<>();

    ToolLoader loader() throws IOException {
        return new ToolLoader(classPaths);
    }

    /** What may be a file. */
    List<Path> inputs() {
        return names.stream().map(Path::of).toList();
    }
}
