package io.github.ompsim.nativetools.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.nativetools.internal.BuildCache;
import io.github.ompsim.nativetools.internal.Compiler;
import io.github.ompsim.nativetools.internal.Scratch;
import io.github.ompsim.traces.internal.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The library that a recorded program preloads, which is compiled once and cached. */
final class RecordingTool {
    private static final List<String> SOURCES = List.of("recorder.h", "log.c", "loops.c", "callbacks.c");
    private static final List<String> OPTIONS = List.of("-O2", "-shared", "-fPIC", "-pthread", "-fvisibility=hidden");

    private RecordingTool() {}

    static Path build(Map<String, String> environment, Scratch scratch) throws IOException {
        Compiler compiler = Compiler.of(environment);
        Map<String, byte[]> files = new LinkedHashMap<>();
        files.put("omp-tools.h", Resources.bytes(RecordingTool.class, "/omp-tools.h"));
        for (String name : SOURCES) files.put(name, Resources.bytes(RecordingTool.class, name));
        StringBuilder inputs = new StringBuilder(compiler.identity() + OPTIONS);
        files.values().forEach(bytes -> inputs.append(new String(bytes, UTF_8)));
        return BuildCache.get("recorder", inputs.toString(), environment, scratch, () -> {
            List<String> arguments = new ArrayList<>(OPTIONS);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                Path path = scratch.write(file.getKey(), file.getValue());
                if (file.getKey().endsWith(".c")) arguments.add(path.toString());
            }
            Path library = scratch.directory().resolve("recorder.so");
            arguments.addAll(List.of("-I", scratch.directory().toString(), "-o", library.toString(), "-ldl"));
            compiler.run(arguments, scratch, "cannot build the recorder");
            return library;
        });
    }
}
