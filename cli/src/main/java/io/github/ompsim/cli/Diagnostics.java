package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.internal.TextFiles;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.ParameterException;

/** Turns a failure into a message with its place and cause, and into an exit status. */
final class Diagnostics {
    private static final int EXCERPT_COLUMNS = 120;
    /** Larger files are not quoted, since the error may be that the file is too large to read. */
    private static final long MAX_QUOTED_BYTES = 16 << 20;

    private final PrintStream err;

    Diagnostics(Console console) {
        err = console.err();
    }

    int report(Throwable failure) {
        if (failure instanceof ModelFailure model) {
            error(model.position(), model.reason());
            return Subcommand.FOUND;
        }
        if (failure instanceof ToolFailure tool) {
            error(Optional.ofNullable(tool.getCause()).flatMap(ToolLoader::origin), String.valueOf(tool.getMessage()));
            if (debug()) tool.printStackTrace(err);
            return Subcommand.FOUND;
        }
        if (failure instanceof UncheckedIOException io && io.getCause() != null) return report(io.getCause());
        if (failure instanceof BadInputException input) badInput(input);
        else if (failure instanceof ParameterException usage) error(UsageErrors.describe(usage));
        else if (failure instanceof IOException || failure instanceof InvalidPathException)
            error(String.valueOf(failure.getMessage()));
        else if (isOutOfMemory(failure))
            err.println("ompsim: error: out of memory; raise the limit with OMPSIM_JAVA_OPTS=-Xmx<size>");
        else internal(failure);
        UsersLocale.explain(String.valueOf(failure.getMessage())).ifPresent(err::println);
        return Subcommand.BAD_INPUT;
    }

    /** The JVM wraps it if it strikes while a class or a lambda is being linked. */
    private static boolean isOutOfMemory(Throwable failure) {
        return failure instanceof OutOfMemoryError || failure.getCause() instanceof OutOfMemoryError;
    }

    /** Any file is parsed as C, so its extension is mentioned only after an error. */
    private void badInput(BadInputException input) {
        error(input.position(), input.reason());
        if (input.position()
                .filter(at -> at.file().matches("(?i).*\\.(cpp|cc|cxx|f|f90|f95|f03|f08)"))
                .isPresent())
            err.println("help: this file was read as C; 'ompsim record' makes a model of a C++ or Fortran program");
    }

    private void internal(Throwable failure) {
        error(String.valueOf(InternalFailure.of(failure).getMessage()));
        if (debug()) failure.printStackTrace(err);
        else err.println("help: no tool or model is at fault; OMPSIM_JAVA_OPTS=-Dompsim.debug=true shows where");
    }

    private static boolean debug() {
        return Boolean.getBoolean("ompsim.debug");
    }

    private void error(String reason) {
        error(Optional.empty(), reason);
    }

    /** The first line of the reason comes before the excerpt, and its notes after. */
    private void error(Optional<Position> position, String reason) {
        String[] parts = reason.split("\n", 2);
        err.println(position.map(Position::toString).orElse("ompsim") + ": error: " + parts[0]);
        position.ifPresent(place -> line(place).ifPresent(line -> err.print(excerpt(place, line))));
        if (parts.length > 1) err.println(parts[1]);
    }

    static String excerpt(Position position, String line) {
        int caret = Math.min(position.column() - 1, line.length());
        int from = line.length() <= EXCERPT_COLUMNS ? 0 : Math.max(0, caret - EXCERPT_COLUMNS / 2);
        int to = Math.min(line.length(), from + EXCERPT_COLUMNS);
        // A file's control characters must not reach the terminal.
        String shown = (from > 0 ? "..." : "") + line.substring(from, to).replaceAll("[\\p{Cc}&&[^\t]]", "?");
        String number =
                " ".repeat(Math.max(0, 5 - Integer.toString(position.line()).length())) + position.line();
        String text = number + " | " + shown + (to < line.length() ? "..." : "") + "\n";
        if (caret < 0) return text;
        String indent = shown.substring(0, shown.length() - (to - caret)).replaceAll("[^\t]", " ");
        return text + " ".repeat(number.length()) + " | " + indent + "^\n";
    }

    private static Optional<String> line(Position position) {
        try {
            Path file = Path.of(position.file());
            if (position.line() < 1 || !Files.isRegularFile(file) || Files.size(file) > MAX_QUOTED_BYTES)
                return Optional.empty();
            return TextFiles.read(file).lines().skip(position.line() - 1L).findFirst();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty(); // The message stands without it.
        }
    }
}
