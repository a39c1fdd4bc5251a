package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.BadInputException;
import io.github.ompsim.system.internal.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** A user's shell command that judges a tool's output against the true trace. */
final class Oracle {
    private static final String HOME = "OMPSIM_START_DIR";
    private static final Set<Integer> CANNOT_RUN = Set.of(126, 127);
    private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
    private static final int LINES_SHOWN = 20;

    private final String command;
    private final Map<String, String> environment;

    Oracle(String command, Map<String, String> environment) {
        if (command.isBlank()) throw new BadInputException("--oracle needs a command");
        // A relative path such as ./check.sh is resolved against the user's directory, not the case's.
        String program = command.strip().split("\\s", 2)[0];
        boolean local = program.matches("[\\w.-]+/[\\w./-]+") && Files.isRegularFile(Path.of(program));
        this.command = local ? "\"$" + HOME + "\"/" + command.strip() : command;
        this.environment = new HashMap<>(environment);
        this.environment.put(HOME, Path.of("").toAbsolutePath().toString());
    }

    /** Returns the outcome, made a failure if the command fails in the directory. */
    Outcome judge(Path directory, Outcome outcome, Duration timeout) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Path log = scratch.directory().resolve("log");
            ProcessBuilder builder = Scratch.command(List.of("sh", "-c", command), environment)
                    .directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            Process process = scratch.start(builder);
            process.getOutputStream().close();
            long seconds = Math.max(TIME_LIMIT.toSeconds(), timeout.toSeconds());
            boolean ended = process.waitFor(seconds, TimeUnit.SECONDS);
            scratch.blockIfShuttingDown(ended ? process.exitValue() : 0);
            if (!ended)
                throw new BadInputException("the oracle did not end within " + seconds
                        + " s\nhelp: if it is only slow, raise --tool-timeout");
            if (process.exitValue() == 0) return outcome;
            if (CANNOT_RUN.contains(process.exitValue()))
                throw new BadInputException("cannot run the oracle" + logExcerpt(log)
                        + "\nhelp: it runs in the case's directory, so name your files from \"$" + HOME + "\"");
            return outcome.as(
                    Outcome.Kind.ORACLE,
                    "the oracle rejected the tool's output with status " + process.exitValue() + logExcerpt(log),
                    Signature.of("oracle status " + process.exitValue(), ""));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the oracle");
        }
    }

    private static String logExcerpt(Path log) throws IOException {
        Capture text = new Capture();
        try (InputStream in = Files.newInputStream(log)) {
            in.transferTo(text);
        }
        return Capture.lines(text.text()).stream()
                .limit(LINES_SHOWN)
                .map(line -> "\n" + line)
                .collect(Collectors.joining());
    }

    @Override
    public String toString() {
        return command;
    }
}
