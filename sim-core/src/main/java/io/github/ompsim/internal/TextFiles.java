package io.github.ompsim.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Text that users have saved. */
public final class TextFiles {
    private TextFiles() {}

    /** UTF-8, or what a byte-order mark says. Bad bytes are replaced, since they may be in a comment or a heading. */
    public static String read(Path file) throws IOException {
        try (BOMInputStream in = BOMInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_16LE)
                .get()) {
            return new String(in.readAllBytes(), in.hasBOM() ? in.getBOMCharsetName() : "UTF-8");
        }
    }
}
