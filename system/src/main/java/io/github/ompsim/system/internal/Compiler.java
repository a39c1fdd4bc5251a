package io.github.ompsim.system.internal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A C or C++ compiler on this computer. */
public final class Compiler {
    private final List<String> command;
    private final Map<String, String> environment;

    private Compiler(List<String> command, Map<String, String> environment) {
        this.command = command;
        this.environment = environment;
    }

    /** The one that {@code CC} names, which may carry options, or else the first of the usual ones. */
    public static Compiler of(Map<String, String> environment) throws IOException {
        return find("C", "CC", List.of("cc", "gcc", "clang"), environment);
    }

    /** The same, but with {@code CXX} for a source in C++. */
    public static Compiler of(Path source, Map<String, String> environment) throws IOException {
        return isCpp(source) ? find("C++", "CXX", List.of("c++", "g++", "clang++"), environment) : of(environment);
    }

    public static boolean isCpp(Path file) {
        return file.toString().matches("(?s).*\\.(cpp|cc|cxx|c\\+\\+|C)");
    }

    private static Compiler find(String language, String variable, List<String> usual, Map<String, String> environment)
            throws IOException {
        String named = environment.getOrDefault(variable, "").strip();
        String missing = named.isEmpty()
                ? "there is no " + usual.get(0) + " on PATH"
                : variable + " is '" + named + "', which was not found";
        return first(named.isEmpty() ? usual : List.of(named), environment)
                .orElseThrow(() -> new IOException("a native tool needs a " + language + " compiler, and " + missing
                        + "\nhelp: install " + usual.get(1) + " or clang, or set " + variable
                        + "; Java tools need no compiler"));
    }

    /** The first of these that is installed, or else {@link #of}. */
    public static Compiler preferring(List<String> commands, Map<String, String> environment) throws IOException {
        Optional<Compiler> found = first(commands, environment);
        return found.isPresent() ? found.get() : of(environment);
    }

    public static Optional<Compiler> first(List<String> commands, Map<String, String> environment) {
        for (String command : commands) {
            List<String> words = new ArrayList<>(List.of(command.split("\\s+")));
            String name = words.get(0);
            Stream<Path> places = name.contains("/")
                    ? Stream.of(Path.of(name))
                    : Stream.of(environment
                                    .getOrDefault("PATH", "/usr/bin:/bin")
                                    .split(File.pathSeparator))
                            .map(directory -> Path.of(directory, name));
            Optional<Path> program = places.filter(path -> Files.isRegularFile(path) && Files.isExecutable(path))
                    .findFirst();
            if (program.isEmpty()) continue;
            words.set(0, program.get().toAbsolutePath().toString());
            return Optional.of(new Compiler(words, environment));
        }
        return Optional.empty();
    }

    /** The program, and the options that {@code CC} gave it. */
    public List<String> command() {
        return List.copyOf(command);
    }

    /** Differs between compilers, and after an upgrade. */
    public String identity() throws IOException {
        Path program = Path.of(command.get(0)).toRealPath();
        return command + " " + program + " " + Files.size(program) + " " + Files.getLastModifiedTime(program);
    }

    /** Runs it. If it fails, the exception's message starts with {@code failure} and holds what it printed. */
    public void run(List<String> arguments, Scratch scratch, String failure) throws IOException {
        List<String> words = new ArrayList<>(command);
        words.addAll(arguments);
        ProcessBuilder builder = Scratch.command(words, environment).redirectErrorStream(true);
        builder.environment().put("TMPDIR", scratch.directory().toString());
        Scratch.Finished built = scratch.finish(scratch.start(builder));
        if (built.status() != 0)
            throw new IOException((failure + " with " + command.get(0) + "\n" + built.output()).strip());
    }
}
