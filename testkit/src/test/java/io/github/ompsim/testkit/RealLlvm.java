package io.github.ompsim.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Builds programs with a real compiler, and runs them under {@code witness.c} on a release of LLVM's runtime. It makes
 * nothing again that its directory holds already.
 */
final class RealLlvm {
    /** Holds a prefix for each release, named by its version. */
    static final String VARIABLE = "OMPSIM_LIBOMP";

    private static final Path CHECKOUT = Path.of("..").toAbsolutePath();
    private static final int BUILD_SECONDS = 120;
    private static final int RUN_SECONDS = 4;

    private final Path directory;
    private final String compiler;
    private final String release;
    private final Path libraries;
    private final Path witness;
    private final List<String> offloading = new ArrayList<>();

    RealLlvm(Path directory, String compiler, String release) throws IOException, InterruptedException {
        this.directory = directory;
        this.compiler = compiler;
        this.release = release;
        libraries = Files.createDirectories(directory.resolve(release));
        for (String name : List.of("libomp.so", "libomp.so.5")) {
            if (!Files.exists(libraries.resolve(name)))
                Files.createSymbolicLink(libraries.resolve(name), library(release));
        }
        witness = directory.resolve("witness.so");
        String source = CHECKOUT + "/testkit/src/test/resources/witness.c";
        if (!Files.exists(witness)) output("clang-22", "-O1", "-shared", "-fPIC", source, "-o", witness.toString());
        if (isGcc()) return;
        offloading.add("-fopenmp-targets=" + output(compiler, "-dumpmachine"));
        offloading.add("-Wl,-rpath," + output(compiler, "-print-resource-dir") + "/../..");
    }

    static boolean isInstalled(String release) {
        List<String> path = List.of(System.getenv("PATH").split(File.pathSeparator));
        return System.getenv(VARIABLE) != null
                && Files.exists(library(release))
                && Stream.of("clang-22", "gcc")
                        .allMatch(name -> path.stream().anyMatch(folder -> Files.isExecutable(Path.of(folder, name))));
    }

    private static Path library(String release) {
        return Path.of(System.getenv(VARIABLE), release, "lib", "libomp.so").toAbsolutePath();
    }

    boolean isGcc() {
        return compiler.equals("gcc");
    }

    /** The program, or nothing if the compiler refuses it. */
    Optional<Path> build(String source) throws IOException, InterruptedException {
        Path folder = directory.resolve(digest(compiler + source));
        Path program = folder.resolve("case");
        if (!Files.exists(folder.resolve("done"))) {
            Files.writeString(Files.createDirectories(folder).resolve("case.c"), source);
            List<String> command = new ArrayList<>(List.of(compiler, "-O0", "-w", "-fopenmp", "case.c", "-o", "case"));
            // LLVM's runtime comes before GCC's, which serves only the entry points that LLVM lacks.
            command.addAll(isGcc() ? List.of(libraries + "/libomp.so") : List.of("-fopenmp-version=51"));
            if (Stream.of("omp target", "omp_target").anyMatch(source::contains)) command.addAll(offloading);
            command.addAll(List.of("-I" + CHECKOUT + "/include", "-lm"));
            succeeds(process(folder, command), BUILD_SECONDS);
            Files.createFile(folder.resolve("done"));
        }
        return Optional.of(program).filter(Files::exists);
    }

    /** The folder with the files {@code trace} and {@code answers} of one run, or nothing if it crashes or hangs. */
    Optional<Path> run(Path program, Map<String, String> variables, int number)
            throws IOException, InterruptedException {
        Path folder = program.resolveSibling(release + "-" + number + "-" + digest(variables.toString()));
        Path failed = folder.resolve("failed");
        if (!Files.exists(folder.resolve("done"))) {
            ProcessBuilder process = process(Files.createDirectories(folder), List.of(program.toString()));
            Map<String, String> environment = process.environment();
            environment.keySet().removeIf(name -> name.matches("(OMP|KMP|LIBOMP|PROBE).*"));
            environment.putAll(variables);
            environment.put("LD_LIBRARY_PATH", libraries.toString());
            environment.put("OMP_TOOL_LIBRARIES", witness.toString());
            environment.put("PROBE_OUT", "trace");
            environment.put("OMP_WAIT_POLICY", "passive");
            // Otherwise a league has no more threads than this computer has processors.
            environment.put("KMP_TEAMS_THREAD_LIMIT", "256");
            if (!succeeds(process, RUN_SECONDS) || !Files.exists(folder.resolve("trace")))
                Files.writeString(failed, "");
            Files.createFile(folder.resolve("done"));
        }
        return Files.exists(failed) ? Optional.empty() : Optional.of(folder);
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private String output(String... command) throws IOException, InterruptedException {
        boolean succeeded = succeeds(process(libraries, List.of(command)), BUILD_SECONDS);
        String output = Files.readString(libraries.resolve("output")).strip();
        if (!succeeded) throw new IOException(String.join(" ", command) + " failed: " + output);
        return output;
    }

    private static ProcessBuilder process(Path folder, List<String> command) {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
    }

    private static boolean succeeds(ProcessBuilder builder, int seconds) throws IOException, InterruptedException {
        Process process = builder.start();
        if (!process.waitFor(seconds, SECONDS)) process.destroyForcibly();
        return process.waitFor() == 0;
    }
}
