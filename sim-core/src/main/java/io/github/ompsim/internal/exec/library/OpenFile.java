package io.github.ompsim.internal.exec.library;

import io.github.ompsim.BadInputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A {@code FILE}. It holds a real file open only while it fills its buffer, so a run that fails leaks nothing. */
final class OpenFile implements Scan.Source {
    private static final int BUFFER_BYTES = 1 << 16;

    final boolean writable;
    boolean atEnd;

    /** The refusal of a read, if it cannot give what a real file would. */
    @Nullable
    BadInputException onRead;

    /** Null for a file that has nothing to read. */
    final @Nullable Path path;

    private final ArrayDeque<Integer> pushedBack = new ArrayDeque<>();
    private byte[] buffer = {};
    private long bufferStart;
    private int buffered;
    private long position;

    OpenFile(@Nullable Path path, boolean writable) {
        this.path = path;
        this.writable = writable;
    }

    @Override
    public int read() {
        if (!pushedBack.isEmpty()) return pushedBack.pop();
        if ((position < bufferStart || position >= bufferStart + buffered) && !fill()) {
            atEnd = true;
            return -1;
        }
        return buffer[(int) (position++ - bufferStart)] & 0xff;
    }

    @Override
    public void unread(int c) {
        if (c < 0) return;
        pushedBack.push(c);
        atEnd = false;
    }

    @Override
    public long tell() {
        return position - pushedBack.size();
    }

    void seek(long to) {
        position = to;
        pushedBack.clear();
        atEnd = false;
    }

    long size() {
        return path == null ? 0 : path.toFile().length();
    }

    private boolean fill() {
        if (onRead != null) throw onRead;
        if (path == null) return false;
        if (buffer.length == 0) buffer = new byte[BUFFER_BYTES];
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(position);
            bufferStart = position;
            buffered = Math.max(file.read(buffer), 0);
            return buffered > 0;
        } catch (IOException e) {
            throw new BadInputException("cannot read " + e.getMessage());
        }
    }
}
