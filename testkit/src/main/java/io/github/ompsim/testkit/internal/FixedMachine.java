package io.github.ompsim.testkit.internal;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A machine that the user chose for every case.
 *
 * @param file its text as a machine file
 */
public record FixedMachine(Machine machine, String file, boolean preset) {
    public static FixedMachine of(String nameOrFile) {
        Machine machine = Machines.resolve(nameOrFile);
        if (Machines.names().contains(nameOrFile)) return new FixedMachine(machine, Machines.text(nameOrFile), true);
        try {
            byte[] bytes = Files.readAllBytes(Path.of(nameOrFile));
            // Both byte-order marks of UTF-16 begin with a byte that UTF-8 never has.
            boolean wide = bytes.length > 0 && (bytes[0] & 0xfe) == 0xfe;
            return new FixedMachine(machine, new String(bytes, wide ? UTF_16 : UTF_8), false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
