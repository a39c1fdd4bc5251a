package io.github.ompsim.recorder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.BuildCache;
import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Resources;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The libraries that a recorded program loads, which are compiled once and cached. */
final class RecordingTool {
    /** What a program built by gcc calls its runtime. */
    static final String GCC_RUNTIME = "libgomp.so.1";

    private static final List<String> SOURCES = List.of(
            "recorder.h",
            "log.c",
            "loops.c",
            "gcc-loops.c",
            "gcc-tasks.c",
            "gcc-routines.c",
            "footprints.c",
            "callbacks.c");
    private static final List<String> OPTIONS = List.of("-O2", "-shared", "-fPIC", "-pthread", "-fvisibility=hidden");
    private static final String VERSIONS = "1.0 2.0 2.0.1 2.0.2 2.5 2.5.1 2.6 2.6.1 3.0 3.1 4.0 4.0.1 4.5 "
            + "5.0 5.0.1 5.0.2 5.1 5.1.1 5.1.2 5.1.3 5.2 6.0 6.0.1";

    private RecordingTool() {}

    /** The OMPT tool, which the program preloads. */
    static Path build(Map<String, String> environment, Scratch scratch) throws IOException {
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("omp-tools.h", Resources.bytes(RecordingTool.class, "/omp-tools.h"));
        for (String name : SOURCES) files.put(name, Resources.bytes(RecordingTool.class, name));
        return build("recorder", files, List.of(), environment, scratch);
    }

    /** The library that redirects a run's writes to copies of the files. */
    static Path copies(Map<String, String> environment, Scratch scratch) throws IOException {
        Map<String, byte[]> files = Map.of("copies.c", Resources.bytes(RecordingTool.class, "copies.c"));
        return build("copies", files, List.of(), environment, scratch);
    }

    /** The library that replaces GCC's runtime, and loads LLVM's. */
    static Path gccRuntime(Path llvm, Map<String, String> environment, Scratch scratch) throws IOException {
        StringBuilder versions = new StringBuilder();
        for (String family : List.of("OMP", "GOMP", "OACC", "GOACC")) {
            for (String number : VERSIONS.split(" ", -1)) versions.append(family + "_" + number + " {};\n");
        }
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("libgomp.c", Resources.bytes(RecordingTool.class, "libgomp.c"));
        files.put("versions.map", versions.toString().getBytes(UTF_8));
        List<String> linking = List.of(
                "-Wl,-soname," + GCC_RUNTIME + ",--no-as-needed",
                llvm.toString(),
                "-Xlinker",
                "-rpath=" + llvm.getParent());
        return build("libgomp", files, linking, environment, scratch);
    }

    private static Path build(
            String name,
            Map<String, byte[]> files,
            List<String> linking,
            Map<String, String> environment,
            Scratch scratch)
            throws IOException {
        Compiler compiler = Compiler.of(environment);
        StringBuilder inputs = new StringBuilder(compiler.identity() + OPTIONS + linking);
        files.values().forEach(bytes -> inputs.append(new String(bytes, UTF_8)));
        return BuildCache.get(name, inputs.toString(), environment, scratch, () -> {
            List<String> arguments = new ArrayList<>(OPTIONS);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = scratch.write(file.getKey(), file.getValue());
                if (file.getKey().endsWith(".c")) arguments.add(path.toString());
                if (file.getKey().endsWith(".map")) arguments.addAll(List.of("-Xlinker", "--version-script=" + path));
            }
            Path library = scratch.directory().resolve(name + ".so");
            arguments.addAll(linking);
            arguments.addAll(List.of("-I", scratch.directory().toString(), "-o", library.toString(), "-ldl"));
            compiler.run(arguments, scratch, "cannot build the recorder");
            return library;
        });
    }
}
