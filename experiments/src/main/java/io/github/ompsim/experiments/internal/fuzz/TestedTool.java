package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;

/** The tool under test. It runs in another process, so that a crash or a hang cannot stop the search. */
public abstract class TestedTool {
    /** Runs cases one after another, in one working directory. */
    interface Runner {
        /** With {@code exact}, it takes the time to find the very event at which the tool fails. */
        Outcome run(Trial trial, Duration timeout, boolean exact) throws IOException;
    }

    final String name;

    TestedTool(String name) {
        this.name = name;
    }

    /** A native tool, with what sets each run's environment and clock. */
    public static TestedTool of(String name, NativeTool tool, UnaryOperator<NativeRun> configure) {
        return new TestedNativeTool(name, tool, configure);
    }

    public static TestedTool of(JavaTool tool) {
        return new TestedJavaTool(tool);
    }

    /** Closing the scratch kills the runner's processes. */
    abstract Runner runner(Scratch scratch, Path directory);

    /** What {@code ompsim run} needs, beyond the user's own options, to repeat an attempt. */
    List<String> options(Attempt attempt) {
        return List.of();
    }
}
