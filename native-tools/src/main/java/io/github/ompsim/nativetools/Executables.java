package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.ompsim.nativetools.internal.HostSources;
import io.github.ompsim.nativetools.internal.ToolSource;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A tool's library, and the host that will load it.
 *
 * @param name as the user gave it
 * @param runtime the library that holds the runtime's code pointers
 * @param instrumented whether the library's own code was built for the sanitizer
 * @param inProgram with {@code symbols}, as in {@link ToolSource}
 * @param machine the host's processor, as ELF numbers it
 */
record Executables(
        String name,
        Path library,
        Path host,
        Path runtime,
        Sanitizer sanitizer,
        boolean instrumented,
        short machine,
        boolean inProgram,
        List<String> symbols,
        Symboliser symboliser) {
    static Executables build(
            Path file,
            ToolSource how,
            Sanitizer asked,
            Profile.Abi abi,
            Map<String, String> environment,
            Scratch scratch)
            throws IOException {
        if (!System.getProperty("os.name").equals("Linux"))
            throw new IOException(file + ": native tools run only on Linux");
        if (!Files.exists(file)) throw new IOException(file + ": no such file");
        if (!Files.isRegularFile(file)) throw new IOException(file + ": not a file");
        if (!Files.isReadable(file)) throw new IOException(file + ": permission denied");
        HostSources sources = new HostSources(scratch);
        boolean source = ToolSource.isSource(file);
        Path library = source ? compile(file, how, asked, abi, Compiler.of(file, environment), sources, scratch) : file;

        LibraryFile built = new LibraryFile(library);
        boolean instrumented = built.sanitizer() != Sanitizer.NONE;
        Sanitizer sanitizer = instrumented ? built.sanitizer() : asked;
        if (asked != Sanitizer.NONE && asked != sanitizer)
            throw new IOException(
                    file + ": built with " + flag(sanitizer) + ", so it cannot run under another sanitizer");
        Compiler suited =
                Compiler.preferring(file.toString().endsWith(".c") ? List.of() : built.compilers(), environment);
        Path host =
                sources.host(suited, sanitizer == Sanitizer.NONE ? List.of() : List.of(flag(sanitizer)), environment);
        short machine = machine(host);
        scratch.makeDirectory("runtime");
        return new Executables(
                file.toString(),
                library.toAbsolutePath(),
                host,
                scratch.write("runtime/libomp.so", ProgramLibrary.of(List.of(Sites.RUNTIME), machine)),
                sanitizer,
                instrumented,
                machine,
                how.inProgram(),
                how.symbols(),
                new Symboliser());
    }

    private static Path compile(
            Path file,
            ToolSource how,
            Sanitizer sanitizer,
            Profile.Abi abi,
            Compiler compiler,
            HostSources sources,
            Scratch scratch)
            throws IOException {
        Path library = scratch.directory()
                .resolve("lib" + file.getFileName().toString().replaceFirst("[^.]*$", "so"));
        // Optimising could remove the very access that a sanitizer should report.
        List<String> arguments = new ArrayList<>(
                sanitizer == Sanitizer.NONE
                        ? List.of("-O2", "-fno-delete-null-pointer-checks", "-fno-optimize-sibling-calls")
                        : List.of("-O0", flag(sanitizer)));
        if (abi != Profile.Abi.OPENMP_5) arguments.add("-DOMPSIM_DRAFT=" + Dialect.of(abi).draft);
        arguments.addAll(how.options());
        arguments.addAll(List.of(
                "-gdwarf-4",
                "-shared",
                "-fPIC",
                "-pthread",
                "-I",
                sources.headers().toString()));
        if (how.symbols().isEmpty()) arguments.add(file.toAbsolutePath().toString());
        else
            arguments.addAll(List.of(
                    "-include",
                    file.toAbsolutePath().toString(),
                    table(how.symbols(), scratch).toString()));
        if (how.inProgram()) {
            // The program's half is dropped, since it may need the program's other files.
            Path exports = scratch.write("exports", "{ global: ompt_*; ompsim_symbols; local: *; };\n".getBytes(UTF_8));
            arguments.addAll(List.of(
                    "-ffunction-sections",
                    "-fdata-sections",
                    "-Wl,--gc-sections",
                    "-Xlinker",
                    "--version-script=" + exports));
        }
        arguments.addAll(List.of("-o", library.toString(), "-lm", "-ldl", "-Wl,--as-needed", "-latomic"));
        compiler.run(arguments, scratch, file + ": cannot compile the tool");
        return library;
    }

    /** The table is compiled in one unit with the tool, so it can name what is static there. */
    private static Path table(List<String> symbols, Scratch scratch) throws IOException {
        String entries = symbols.stream().map(name -> "(void *)&" + name).collect(joining(", "));
        String text = "void free(void *), *realloc(void *, __SIZE_TYPE__);\nvoid *const ompsim_symbols[] = {" + entries
                + "};\n";
        return scratch.write("symbols.c", text.getBytes(UTF_8));
    }

    /** Whether the program uses functions or variables of the tool's. */
    boolean isLinked() {
        return !symbols.isEmpty();
    }

    static String flag(Sanitizer sanitizer) {
        return "-fsanitize=" + sanitizer.name().toLowerCase(Locale.ROOT);
    }

    private static short machine(Path executable) throws IOException {
        try (InputStream in = Files.newInputStream(executable)) {
            return ByteBuffer.wrap(in.readNBytes(20))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .getShort(18);
        }
    }
}
