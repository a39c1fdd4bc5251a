package io.github.ompsim.cli.internal.output;

import io.github.ompsim.BadInputException;
import io.github.ompsim.traces.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The files that a command's options tell it to write. None may replace another, or an input. */
public final class Outputs {
    private final Map<String, Path> byOption = new LinkedHashMap<>();

    public static boolean isStandardOutput(@Nullable Path path) {
        return path != null && Set.of("-", "/dev/stdout", "/dev/fd/1").contains(path.toString());
    }

    /** Whether it is, or will be, an ordinary file, and no stream or device. */
    public static boolean isFile(@Nullable Path path) {
        return path != null
                && !isStandardOutput(path)
                && !path.startsWith("/dev/fd")
                && !path.startsWith("/dev/stderr")
                && !path.startsWith("/proc")
                && (Files.isRegularFile(path) || !Files.exists(path));
    }

    /** Adds an output, if it was asked for, for which {@code -} means nothing. */
    public Outputs file(String option, @Nullable Path path) throws IOException {
        if (path != null && path.toString().equals("-"))
            throw new BadInputException(option + " needs a file, and cannot write to -");
        return stream(option, path);
    }

    /** Adds an output, if it was asked for, that may go to standard output. */
    public Outputs stream(String option, @Nullable Path path) throws IOException {
        if (path == null) return this;
        for (var other : byOption.entrySet()) {
            if (isSame(other.getValue(), path))
                throw new BadInputException(other.getKey() + " and " + option + " both name " + path);
        }
        byOption.put(option, path);
        return this;
    }

    /** An input that is no file, such as the name of a preset, is in no danger. */
    public Outputs protect(Collection<Path> inputs) throws IOException {
        for (var output : byOption.entrySet()) {
            for (Path input : inputs) {
                if (Files.isRegularFile(input) && isSame(output.getValue(), input))
                    throw new BadInputException(output.getKey() + " would overwrite the input " + input);
            }
        }
        return this;
    }

    /** For outputs that are opened only after long work, before which a bad path should fail. */
    public void tryOpening() throws IOException {
        for (Path path : byOption.values()) {
            if (isFile(path) || Files.isDirectory(path)) OutputFile.open(path).close();
        }
    }

    private static boolean isSame(Path one, Path other) throws IOException {
        if (isStandardOutput(one) && isStandardOutput(other)) return true;
        if (Files.exists(one) && Files.exists(other)) return Files.isRegularFile(one) && Files.isSameFile(one, other);
        return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }
}
