package io.github.ompsim.benchmarks;

import io.github.ompsim.recorder.internal.Model;
import io.github.ompsim.recorder.internal.Recorder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A program of benchmarks/validation, built for a real runtime. */
final class RealProgram {
    final String name;
    private final Path binary;
    private final Path times;
    private final Path recordedTimes;

    RealProgram(Path source, Path runtime, Path directory) throws IOException, InterruptedException {
        name = source.getFileName().toString().replace(".c", "");
        binary = directory.resolve(name);
        times = directory.resolve(name + ".times");
        recordedTimes = directory.resolve(name + ".recorded");
        build(System.getenv().getOrDefault("CC", "clang-22"), source, runtime, binary);
    }

    /** Links in a step of its own, since -fopenmp would bring the compiler's runtime in place of this one. */
    static void build(String compiler, Path source, Path runtime, Path binary)
            throws IOException, InterruptedException {
        String object = binary + ".o";
        List<String> compile = List.of("-O2", "-g", "-fopenmp", "-I../include", "-c", "" + source, "-o", object);
        List<String> link =
                List.of(object, "" + runtime, "-Wl,-rpath," + runtime.getParent(), "-lm", "-o", "" + binary);
        for (List<String> arguments : List.of(compile, link)) {
            List<String> words = new ArrayList<>(List.of(compiler.split(" ")));
            words.addAll(arguments);
            Command.run(words, System.getenv());
        }
    }

    /** Threads are bound, since a short run may end before Linux has spread them over the cores. */
    static Map<String, String> environment(int threads, String schedule) {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.keySet().removeIf(name -> name.startsWith("OMP_") || name.startsWith("KMP_"));
        variables.putAll(Map.of("OMP_NUM_THREADS", "" + threads, "OMP_SCHEDULE", schedule, "OMP_PROC_BIND", "true"));
        return variables;
    }

    /** Runs it without a tool, and returns its nanoseconds. */
    double time(int threads, String schedule) throws IOException, InterruptedException {
        Command.run(List.of(binary.toString(), times.toString()), environment(threads, schedule));
        return takeLeast(times);
    }

    private static double takeLeast(Path times) throws IOException {
        double least = Files.readAllLines(times).stream()
                .mapToDouble(Double::parseDouble)
                .min()
                .orElseThrow();
        Files.delete(times);
        return least;
    }

    /** Its runs report their times to another file than those without a tool. */
    Recorder recorder(int threads, String schedule, String... arguments) {
        List<String> command = new ArrayList<>(List.of(binary.toString(), recordedTimes.toString()));
        command.addAll(List.of(arguments));
        return new Recorder(command, environment(threads, schedule)).quiet();
    }

    /** The least time of the recorded runs since this was last asked. */
    double recordedTime() throws IOException {
        return takeLeast(recordedTimes);
    }

    static Model model(Recorder.Outcome outcome) throws IOException {
        return outcome.model().orElseThrow(() -> new IOException(outcome.problem()));
    }
}
