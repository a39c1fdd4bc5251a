package io.github.ompsim.c.internal.preprocessor;

import io.github.ompsim.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/**
 * The text of a C file.
 *
 * @param name what messages call it
 * @param directory where its quoted headers are looked for first
 * @param identity the same for every path to one file
 * @param text without a byte-order mark
 */
public record Source(String name, Path directory, String identity, String text) {
    public Source {
        if (text.startsWith("\uFEFF")) text = text.substring(1);
    }

    /** A text that is in no file. */
    public static Source of(String name, String text) {
        return new Source(name, Path.of(""), name, text);
    }

    public static Source read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Limits.SCANNED_BYTES + 1);
            if (bytes.length > Limits.SCANNED_BYTES) {
                throw new BadInputException(
                        file + " is larger than 64 MiB; the limit on source after preprocessing is 8 MiB");
            }
            String identity = file.toAbsolutePath().normalize().toString();
            return new Source(
                    file.toString(), file.resolveSibling(""), identity, new String(bytes, StandardCharsets.UTF_8));
        } catch (NoSuchFileException e) {
            throw new BadInputException("cannot read " + file + ": no such file");
        } catch (AccessDeniedException e) {
            throw new BadInputException("cannot read " + file + ": permission denied");
        } catch (IOException e) {
            throw new BadInputException("cannot read " + file + ": " + e.getMessage());
        }
    }
}
