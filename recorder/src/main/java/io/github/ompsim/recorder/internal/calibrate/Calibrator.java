package io.github.ompsim.recorder.internal.calibrate;

import io.github.ompsim.recorder.internal.OpenMpLibrary;
import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Resources;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the measuring program for an OpenMP runtime, and runs it. It needs Linux and a C compiler. */
public final class Calibrator {
    /** How long samples are taken by default. */
    public static final int SECONDS = 10;

    private static final long LEAST_MEMORY = 192L << 20;
    private static final long MOST_MEMORY = 2L << 30;

    private Calibrator() {}

    /**
     * Measures this computer.
     *
     * @param library the runtime, or null for LLVM's if it is installed and otherwise GCC's
     * @param seconds about how long to take samples for
     */
    public static Calibration measure(@Nullable Path library, double seconds, Map<String, String> environment)
            throws IOException {
        if (!System.getProperty("os.name").equals("Linux")) throw new IOException("calibration works only on Linux");
        OpenMpLibrary runtime = library == null ? installed(environment) : OpenMpLibrary.at(library);
        Topology topology = Topology.read(Path.of("/"), Runtime.getRuntime().availableProcessors());
        long cached = topology.caches().stream()
                .mapToLong(cache -> cache.bytes() * (topology.cores() / cache.sharedBy()))
                .sum();
        long memory = Math.min(MOST_MEMORY, Math.max(LEAST_MEMORY, 4 * cached));
        Compiler compiler = compiler(runtime, environment);
        try (Scratch scratch = new Scratch()) {
            runtime.link(scratch.directory(), OpenMpLibrary.NAMES, scratch);
            List<String> command = new ArrayList<>(List.of(build(compiler, runtime, scratch), "" + seconds));
            Stream.of(
                            memory,
                            topology.groupSize(),
                            topology.socketSize(),
                            topology.caches().size())
                    .forEach(number -> command.add("" + number));
            topology.caches().forEach(cache -> command.add("" + Math.min(memory, cache.bytes())));
            topology.processors().forEach(number -> command.add("" + number));
            ProcessBuilder builder = Scratch.command(command, measuring(environment, scratch.directory()));
            Scratch.Finished run = scratch.finish(scratch.start(builder.redirectErrorStream(true)));
            if (run.status() != 0)
                throw new IOException("the measuring program ended with status " + run.status() + " on "
                        + runtime.file() + "\n"
                        + run.output().replaceAll("(?m)^\\w+ \\d+ \\S+\n", "").strip());
            return Calibration.of(
                    run.output(),
                    topology,
                    runtime,
                    Stream.concat(compiler.command().stream(), level(compiler.command()).stream())
                            .toList());
        }
    }

    private static Map<String, String> measuring(Map<String, String> inherited, Path libraries) {
        Map<String, String> environment = new HashMap<>(inherited);
        // Placement and wait policy are the user's to choose, but these would change what is measured.
        environment.keySet().removeAll(List.of("OMP_DYNAMIC", "OMP_THREAD_LIMIT", "OMP_MAX_ACTIVE_LEVELS"));
        environment.put("OMP_TOOL", "disabled");
        environment.merge("LD_LIBRARY_PATH", libraries.toString(), (old, first) -> first + ":" + old);
        return environment;
    }

    private static OpenMpLibrary installed(Map<String, String> environment) throws IOException {
        Optional<OpenMpLibrary> llvm = OpenMpLibrary.findLlvm(environment);
        return (llvm.isPresent() ? llvm : OpenMpLibrary.findGnu(environment))
                .orElseThrow(() -> new IOException(
                        "no OpenMP runtime was found\nhelp: install libomp or libgomp, or name one with --openmp"));
    }

    /** Unless CC says otherwise, each runtime is called by its own compiler. */
    private static Compiler compiler(OpenMpLibrary runtime, Map<String, String> environment) throws IOException {
        List<String> own = runtime.isGnu()
                ? List.of("gcc")
                : Stream.concat(
                                Stream.of("clang"),
                                IntStream.iterate(30, n -> n >= 14, n -> n - 1).mapToObj(n -> "clang-" + n))
                        .toList();
        return Compiler.preferring(environment.containsKey("CC") ? List.of() : own, environment);
    }

    /** The last level wins, so ours is left out if CC has one. */
    static List<String> level(List<String> command) {
        return command.stream().anyMatch(word -> word.startsWith("-O")) ? List.of() : List.of("-O2");
    }

    private static String build(Compiler compiler, OpenMpLibrary runtime, Scratch scratch) throws IOException {
        scratch.write("memory.h", Resources.bytes(Calibrator.class, "memory.h"));
        Path source = scratch.write("calibrate.c", Resources.bytes(Calibrator.class, "calibrate.c"));
        String program = scratch.directory().resolve("calibrate").toString();
        String failure = "cannot build the measuring program";
        List<String> options = new ArrayList<>(level(compiler.command()));
        options.addAll(List.of("-fopenmp", "-c", source.toString(), "-o", program + ".o"));
        compiler.run(options, scratch, failure);
        compiler.run(List.of(program + ".o", runtime.file().toString(), "-lm", "-o", program), scratch, failure);
        return program;
    }
}
