package io.github.ompsim.testkit.internal;

import io.github.ompsim.internal.TextFiles;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import java.io.IOException;
import java.io.UncheckedIOException;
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
            return new FixedMachine(machine, TextFiles.read(Path.of(nameOrFile)), false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
