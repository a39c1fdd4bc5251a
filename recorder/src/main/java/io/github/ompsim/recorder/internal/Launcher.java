package io.github.ompsim.recorder.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.system.internal.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the program under the recording tool. */
final class Launcher {

    /**
     * @param processes the log directory of each that started OpenMP
     * @param problem why it cannot be read, or empty
     */
    record Run(int status, long nanoseconds, List<Path> processes, String problem) {}

    private static final int NOT_LOADED = 127;

    private final List<String> command;
    private final Map<String, String> environment;
    private final Map<String, String> inherited;
    private final Scratch scratch;
    private final Path libraries;
    private final boolean hasRuntime;
    private int runs;

    Launcher(List<String> command, Map<String, String> inherited, @Nullable Path runtime, Scratch scratch)
            throws IOException {
        this.command = command;
        this.inherited = inherited;
        this.scratch = scratch;
        environment = new HashMap<>(inherited);
        Optional<OpenMpLibrary> library =
                runtime == null ? OpenMpLibrary.findLlvm(inherited) : Optional.of(OpenMpLibrary.at(runtime));
        if (library.isPresent() && library.get().isGnu())
            throw new IOException(
                    runtime + ": GCC's runtime has no OMPT, so it cannot be recorded on\nhelp: name LLVM's libomp");
        hasRuntime = library.isPresent();
        libraries = scratch.makeDirectory("lib");
        if (library.isPresent()) {
            // GCC's runtime has no OMPT, but LLVM's has most of its entry points.
            Path standIn = RecordingTool.gccRuntime(library.get().file(), inherited, scratch);
            scratch.guarded(() -> Files.createSymbolicLink(libraries.resolve(RecordingTool.GCC_RUNTIME), standIn));
            List<String> others = OpenMpLibrary.NAMES.stream()
                    .filter(name -> !name.equals(RecordingTool.GCC_RUNTIME))
                    .toList();
            if (runtime != null) library.get().link(libraries, others, scratch);
        }
        // The cache's path may hold the characters that separate a list of libraries.
        Path built = RecordingTool.build(inherited, scratch);
        Path tool = scratch.guarded(() -> Files.createSymbolicLink(libraries.resolve("libompsim-record.so"), built));
        prepend("LD_LIBRARY_PATH", libraries);
        if (runtime != null) prepend("LD_PRELOAD", libraries.resolve("libomp.so"));
        prepend("LD_PRELOAD", tool);
        environment.put("OMP_TOOL", "enabled");
        environment.put("OMP_TOOL_LIBRARIES", tool.toString());
    }

    private void prepend(String variable, Path path) {
        environment.merge(variable, path.toString(), (old, first) -> old.isEmpty() ? first : first + ":" + old);
    }

    /** The run that the user sees. It inherits this process's standard streams. */
    Run runInteractively() throws IOException {
        return run(Scratch.command(command, environment).inheritIO(), Map.of(), Long.MAX_VALUE);
    }

    /** Its output is dropped. Its input is this process's again if that is a file, and otherwise empty. */
    Run runSilently(Map<String, String> variables, long limitNanos) throws IOException {
        File input = new File("/dev/stdin");
        ProcessBuilder builder = Scratch.command(command, environment)
                .redirectInput(input.isFile() ? input : new File("/dev/null"))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        return run(builder, variables, limitNanos);
    }

    /** A silent run whose writes go to copies, so that it changes none of the user's files. */
    Run runOnCopies(Map<String, String> variables, long limitNanos) throws IOException {
        Path built = RecordingTool.copies(inherited, scratch);
        Path library =
                scratch.guarded(() -> Files.createSymbolicLink(libraries.resolve("copies-" + runs + ".so"), built));
        Map<String, String> all = new HashMap<>(variables);
        all.put("LD_PRELOAD", library + ":" + environment.get("LD_PRELOAD"));
        all.put("OMPSIM_COPIES", scratch.makeDirectory("copies-" + runs).toString());
        return runSilently(all, limitNanos);
    }

    private Run run(ProcessBuilder builder, Map<String, String> variables, long limitNanos) throws IOException {
        Path logs = scratch.makeDirectory("run-" + ++runs);

        builder.environment().putAll(variables);
        builder.environment().put("OMPSIM_RECORD", logs.toString());
        long start = System.nanoTime();
        Process process = start(builder);
        try {
            if (!process.waitFor(limitNanos, TimeUnit.NANOSECONDS)) {
                Scratch.kill(process);
                return new Run(process.waitFor(), limitNanos, list(logs), "took too long, and was stopped");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
        long time = System.nanoTime() - start;
        scratch.blockIfShuttingDown(process.exitValue());
        MissingSymbols.refuse(command.get(0), Path.of(logs + ".lacking"));
        List<Path> processes = list(logs);
        if (process.exitValue() == NOT_LOADED && processes.isEmpty())
            MissingSymbols.refuseUnloadable(command.get(0), environment, scratch);
        return new Run(
                process.exitValue(),
                time,
                processes,
                processes.stream().anyMatch(Launcher::isComplete) ? "" : problem(processes, process.exitValue()));
    }

    private static boolean isComplete(Path process) {
        return Files.exists(process.resolve("modules"));
    }

    private Process start(ProcessBuilder builder) throws IOException {
        try {
            return scratch.start(builder);
        } catch (IOException e) {
            String name = command.get(0);
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s).*error[=:] ?\\d+,? ?", "");
            boolean here = !name.contains("/") && new File(name).isFile();
            throw new IOException(
                    "cannot run " + name + ": " + cause + (here ? "\nhelp: did you mean ./" + name + "?" : ""), e);
        }
    }

    private String problem(List<Path> processes, int status) {
        // Java, like a shell, gives a death by a signal as 128 plus its number.
        String ended = "ended with status " + status
                + (status > 128 && status <= 128 + 64 ? " (signal " + (status - 128) + ")" : "");
        if (!processes.isEmpty())
            return ended + " without shutting OpenMP down, or its log could not be written\nhelp: a signal, _exit, or"
                    + " exit inside a parallel region does that; the log needs room in "
                    + scratch.directory().getParent();
        String never = "never started OpenMP" + (status == 0 ? "" : ", and " + ended) + "\nhelp: ";
        if (!hasRuntime)
            return never + "a program built by gcc needs LLVM's runtime: install libomp, or name it with --openmp";
        return never
                + (status == 0
                        ? "build it with -fopenmp, linked dynamically, and with no OMPT tool of its own"
                        : "if gcc built it and a symbol is undefined, LLVM's runtime lacks that: build it with clang");
    }

    private static List<Path> list(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        }
    }

    /** The most that any process of a sampling run wrote, even if it was stopped. */
    static Footprints footprints(Run run) throws IOException {
        Optional<Path> longest = run.processes.stream()
                .filter(Launcher::isComplete)
                .map(process -> process.resolve("footprints"))
                .filter(Files::exists)
                .max(Comparator.comparingLong(file -> file.toFile().length()));
        if (longest.isEmpty()) return Footprints.none();
        return new Footprints(
                Files.readString(longest.get()), modules(longest.get().resolveSibling("modules"))::site);
    }

    private static Modules modules(Path file) throws IOException {
        return new Modules(new String(Files.readAllBytes(file), UTF_8));
    }

    /** Reads the longest complete log of a run, and removes the logs. */
    Recording read(Run run) throws IOException {
        Map<Path, List<Path>> files = new LinkedHashMap<>();
        for (Path process : run.processes) files.put(process, list(process));
        Path longest = files.entrySet().stream()
                .filter(process -> isComplete(process.getKey()))
                .max(Comparator.comparingLong(process -> process.getValue().stream()
                        .mapToLong(file -> file.toFile().length())
                        .sum()))
                .orElseThrow()
                .getKey();
        Replay replay;
        try {
            Modules modules = modules(longest.resolve("modules"));
            replay = new Replay(modules::site);
            LostCodePointers.readRepaired(longest, modules::site, replay);
        } finally {
            scratch.blockIfShuttingDown();
        }
        List<Path> logs = files.values().stream().flatMap(List::stream).toList();
        for (Path file : logs) Files.deleteIfExists(file);
        Recording recording = replay.finish();
        if (files.size() > 1) recording.omissions.add(Omission.OTHER_PROCESSES);
        if (logs.contains(longest.resolve("forked"))) recording.omissions.add(Omission.FORKED);
        if (logs.contains(longest.resolve("ended-early"))) recording.omissions.add(Omission.ENDED_EARLY);
        return recording;
    }
}
