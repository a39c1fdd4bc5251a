package io.github.ompsim.nativetools;

import io.github.ompsim.nativetools.internal.ToolSource;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.system.internal.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A native tool that is ready to run: compiled if need be, and with a host to run in. Any number of threads may use it.
 *
 * <pre>{@code
 * try (NativeTool tool = NativeTool.prepare(Path.of("tool.c"), Sanitizer.NONE, Profile.Abi.OPENMP_5, System.getenv());
 *     NativeRun run = tool.newRun().output(System.out, System.err)) {
 *   Simulation.of(program).tool(run.tool()).run();
 * }
 * }</pre>
 */
public final class NativeTool implements Closeable {
    private final Scratch scratch;
    private final Executables executables;
    private final Map<String, String> environment;

    private NativeTool(Scratch scratch, Executables executables, Map<String, String> environment) {
        this.scratch = scratch;
        this.executables = executables;
        this.environment = Map.copyOf(environment);
    }

    /**
     * Compiles a C or C++ file, or takes any other as a shared library, and builds the host unless it is cached.
     *
     * @param sanitizer with {@code NONE}, a library still gets the sanitizer that it was built with
     * @param abi what {@code ompt.h} declares to a {@code .c} file; a run's own ABI comes from its profile
     * @param environment what the compiler and the tool inherit; it names {@code CC}, {@code PATH} and the cache
     * @throws IOException if the file is no tool, does not compile, or there is no compiler
     */
    public static NativeTool prepare(Path file, Sanitizer sanitizer, Profile.Abi abi, Map<String, String> environment)
            throws IOException {
        return prepare(file, List.of(), null, sanitizer, abi, environment);
    }

    /**
     * The same with options for the compiler, such as {@code -I} and {@code -D}.
     *
     * @param used null unless the file is one of the program's too: then the functions and variables in it that the program uses
     */
    public static NativeTool prepare(
            Path file,
            List<String> options,
            @Nullable List<String> used,
            Sanitizer sanitizer,
            Profile.Abi abi,
            Map<String, String> environment)
            throws IOException {
        var how = new ToolSource(options, used != null, used == null ? List.of() : used);
        Scratch scratch = new Scratch();
        try {
            return new NativeTool(
                    scratch, Executables.build(file, how, sanitizer, abi, environment, scratch), environment);
        } catch (IOException | RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    /** The sanitizer that was asked for or found. */
    public Sanitizer sanitizer() {
        return executables.sanitizer();
    }

    /** One simulation's use of the tool. No process starts until the simulation does. */
    public NativeRun newRun() {
        return new NativeRun(executables, environment);
    }

    /** Deletes what was compiled for this tool. */
    @Override
    public void close() throws IOException {
        scratch.close();
    }
}
