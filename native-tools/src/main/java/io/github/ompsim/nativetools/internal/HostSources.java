package io.github.ompsim.nativetools.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.BuildCache;
import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Resources;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The C that ships inside the jar: the headers for tools, and the host, which is compiled once and cached. */
public final class HostSources {
    /** These come from the project's include directory. */
    private static final List<String> PUBLISHED = List.of("omp-tools.h", "ompt.h", "ompsim.h");

    private static final List<String> HEADERS = List.of("omp-tools.h", "ompt.h", "ompsim.h", "omp.h");
    private static final List<String> HOST = List.of(
            "omp-tools.h",
            "protocol.h",
            "host.h",
            "main.c",
            "process.c",
            "crashes.c",
            "channel.c",
            "threads.c",
            "objects.c",
            "stacks.c",
            "callbacks.c",
            "timers.c",
            "program.c",
            "loading.c",
            "processors.c",
            "delivery.c",
            "inquiry.c",
            "tracing.c",
            "clocks.c",
            "sanitizers.c",
            "routines.c",
            "resources.c");
    private static final List<String> COMPILE =
            List.of("-c", "-O2", "-fPIE", "-fno-omit-frame-pointer", "-pthread", "-fvisibility=hidden");
    private static final List<String> LINK = List.of("-pie", "-pthread", "-rdynamic", "-static-libgcc", "-ldl");

    private final Scratch scratch;

    public HostSources(Scratch scratch) {
        this.scratch = scratch;
    }

    /** A directory that holds them. */
    public Path headers() throws IOException {
        return unpack("include", HEADERS);
    }

    /** {@code sanitizer} holds the flag that links one in, or nothing. */
    public Path host(Compiler compiler, List<String> sanitizer, Map<String, String> environment) throws IOException {
        StringBuilder inputs = new StringBuilder(compiler.identity() + sanitizer + COMPILE + LINK);
        for (String name : HOST) inputs.append(new String(read(name), UTF_8));
        return BuildCache.get("host", inputs.toString(), environment, scratch, () -> build(compiler, sanitizer));
    }

    /** The sanitizer is only linked in, and the host's own code is not instrumented. */
    private Path build(Compiler compiler, List<String> sanitizer) throws IOException {
        Path sources = unpack("sources", HOST);
        StringBuilder all = new StringBuilder();
        for (String name : HOST) {
            if (name.endsWith(".c")) all.append("#include \"").append(name).append("\"\n");
        }
        Path unit = scratch.write("sources/all.c", all.toString().getBytes(UTF_8));
        String object = sources.resolve("all.o").toString();
        Path host = scratch.directory().resolve("ompsim-host");
        String failure = "cannot build the host for native tools";

        List<String> compile = new ArrayList<>(COMPILE);
        compile.addAll(List.of("-I", sources.toString(), unit.toString(), "-o", object));
        compiler.run(compile, scratch, failure);
        List<String> link = new ArrayList<>(List.of(object, "-o", host.toString()));
        link.addAll(LINK);
        link.addAll(sanitizer);
        compiler.run(link, scratch, failure);
        return host;
    }

    private Path unpack(String directory, List<String> names) throws IOException {
        Path made = scratch.makeDirectory(directory);
        for (String name : names) scratch.write(directory + "/" + name, read(name));
        return made;
    }

    private static byte[] read(String name) throws IOException {
        String resource = (PUBLISHED.contains(name) ? "/" : "host/") + name;
        return Resources.bytes(HostSources.class, resource);
    }
}
