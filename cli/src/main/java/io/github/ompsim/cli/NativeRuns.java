package io.github.ompsim.cli;

import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.profile.Profile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The native tools of one simulation, with their processes and files. */
final class NativeRuns implements Closeable {
    private final NativeOptions options;
    private final Profile profile;
    private final Console console;
    private final OutputStream out;
    private final ArrayDeque<Closeable> open = new ArrayDeque<>();

    NativeRuns(NativeOptions options, Profile profile, Console console, OutputStream out) {
        this.options = options;
        this.profile = profile;
        this.console = console;
        this.out = out;
    }

    /**
     * @param used as for {@link NativeTool#prepare}
     * @param variables the program's environment, which the tool shares
     */
    NativeRun load(String name, @Nullable List<String> used, Map<String, String> variables) throws IOException {
        NativeTool tool = options.prepare(name, used, profile.abi(), console);
        open.push(tool);
        NativeRun run = tool.newRun().output(out, console.err());
        open.push(run);
        variables.forEach(run::env);
        return options.configure(run);
    }

    @Override
    public void close() throws IOException {
        if (open.isEmpty()) return;
        try {
            open.pop().close();
        } finally {
            close();
        }
    }
}
