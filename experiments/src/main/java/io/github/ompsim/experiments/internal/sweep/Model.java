package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.c.internal.Frontend;
import io.github.ompsim.c.internal.ProgramFiles;
import io.github.ompsim.internal.driver.TreeProgram;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A C program in each of its variants: one for every combination of its macros' values. */
public final class Model {
    private final List<Path> sources;
    private final List<Path> includes;
    private final ProgramFiles files;
    private final FileHashes fileHashes;
    /** The names of files that the sweep's fingerprint covers. */
    private final Set<String> named = new HashSet<>();

    private final List<String> arguments;
    private final Combinations macros = new Combinations();
    private final Map<String, UnaryOperator<Program>> edits = new LinkedHashMap<>();
    /** A variant is read again only if memory ran short. */
    private final Map<Long, SoftReference<Program>> programs = new HashMap<>();

    /**
     * Describes a model, and reads nothing yet.
     *
     * @param definitions as for {@code -D}; a name that comes again adds another value to try
     */
    public Model(
            List<Path> sources,
            List<String> definitions,
            List<Path> includes,
            ProgramFiles files,
            List<String> arguments) {
        this.sources = List.copyOf(sources);
        this.includes = List.copyOf(includes);
        this.files = files;
        fileHashes = new FileHashes(files);
        this.arguments = List.copyOf(arguments);
        for (String definition : definitions) {
            String[] parts = definition.split("=", 2);
            macros.add(parts[0], parts.length == 1 ? "1" : parts[1]);
        }
    }

    /** Changes each variant once it is read. The description must hold all that the change depends on. */
    public Model edited(String description, UnaryOperator<Program> edit) {
        edits.put(description, edit);
        return this;
    }

    List<String> arguments() {
        return arguments;
    }

    boolean isRecording() {
        return TreeProgram.of(program(0)).recorded().isRecording();
    }

    /** How many values each macro has. */
    List<Integer> sizes() {
        return macros.sizes();
    }

    long variants() {
        return macros.count();
    }

    String label(long variant) {
        return Combinations.label(macros.get(variant));
    }

    synchronized Program program(long variant) {
        SoftReference<Program> kept = programs.get(variant);
        Program program = kept == null ? null : kept.get();
        return program != null ? program : read(variant, null);
    }

    /** Reads every variant, so that a fault in any shows before the first run. */
    synchronized void addTo(Fingerprint fingerprint) {
        fingerprint.add(edits.keySet());
        fingerprint.add(arguments.size());
        arguments.forEach(fingerprint::add);
        for (long variant = 0; variant < variants(); variant++) {
            fingerprint.add(label(variant));
            for (String name : files.names(read(variant, fingerprint.digest()), arguments)) {
                named.add(name);
                fileHashes.of(name).forEach(fingerprint::addHash);
            }
        }
        named.forEach(fileHashes::of); // Now that every variant's directories are known.
    }

    /** The hash of a file that a run opens, or empty if the sweep's fingerprint already covers it. */
    Optional<Input> input(String name) {
        List<String> hashes = fileHashes.of(name);
        if (named.contains(name)) return Optional.empty();
        Fingerprint fingerprint = new Fingerprint();
        hashes.forEach(fingerprint::addHash);
        return Optional.of(new Input(name, fingerprint.finish()));
    }

    private Program read(long variant, @Nullable MessageDigest digest) {
        try {
            Frontend frontend = new Frontend(macros.get(variant), includes, digest);
            Program program = files.read(frontend, sources);
            for (Path file : frontend.opened())
                fileHashes.of(file.toAbsolutePath().toString());
            for (UnaryOperator<Program> edit : edits.values()) program = edit.apply(program);
            programs.put(variant, new SoftReference<>(program));
            return program;
        } catch (BadInputException e) {
            if (variants() == 1) throw e;
            throw new BadInputException(e.position().orElse(null), e.reason() + "\nnote: with " + label(variant));
        }
    }
}
