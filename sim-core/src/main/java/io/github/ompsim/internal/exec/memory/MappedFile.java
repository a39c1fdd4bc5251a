package io.github.ompsim.internal.exec.memory;

import io.github.ompsim.BadInputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** The file that gives a block its contents, from {@code start} on. A page is read when it is first touched. */
record MappedFile(Storage storage, Path path, long start) {
    long[] load(Block block, long offset) {
        long[] page = storage.newPage(block, offset, block.origin.position());
        ByteBuffer bytes = ByteBuffer.allocate(page.length * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        long first = start + offset - block.inPage(offset);
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            file.seek(first);
            file.readFully(bytes.array(), 0, (int) Math.max(0, Math.min(bytes.capacity(), file.length() - first)));
        } catch (IOException e) {
            throw new BadInputException("cannot read " + e.getMessage());
        }
        bytes.asLongBuffer().get(page);
        return page;
    }
}
