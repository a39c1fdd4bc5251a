package io.github.ompsim.cli;

import io.github.ompsim.experiments.internal.sweep.CsvWriter;
import io.github.ompsim.experiments.internal.sweep.Row;
import io.github.ompsim.traces.internal.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sweep's rows on their way to a file, to standard output or, if none was asked for, nowhere. */
final class CsvOutput implements Row.Sink, Closeable {
    private final @Nullable OutputFile file;
    private final @Nullable CsvWriter writer;

    CsvOutput(@Nullable Path path, Console console) throws IOException {
        file = path == null || isStandardOutput(path) ? null : OutputFile.open(path);
        writer = path == null ? null : new CsvWriter(file == null ? console.out() : file.stream());
    }

    static boolean isStandardOutput(@Nullable Path path) {
        return path != null && Set.of("-", "/dev/stdout", "/dev/fd/1").contains(path.toString());
    }

    @Override
    public void add(Row row) throws IOException {
        if (writer != null) writer.add(row);
    }

    /** Writes the last bytes, so that a full disk shows before any result does. */
    void finish() throws IOException {
        if (writer != null) writer.flush();
        if (file != null) file.stream().close();
    }

    /** Puts a finished file in place. */
    void commit() throws IOException {
        if (file != null) file.commit();
    }

    @Override
    public void close() throws IOException {
        if (file != null) file.close();
    }
}
