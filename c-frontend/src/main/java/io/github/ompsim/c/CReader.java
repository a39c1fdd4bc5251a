package io.github.ompsim.c;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.c.internal.Frontend;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads C11 with OpenMP as a {@link Program}.
 *
 * <pre>
 * Program program = new CReader().define("N", "1000").read(Path.of("model.c"));
 * </pre>
 */
public final class CReader {
    private final Map<String, String> defines = new LinkedHashMap<>();
    private final List<Path> directories = new ArrayList<>();

    /** Starts with no macros of the user's, and only the built-in headers. */
    public CReader() {}

    /** Defines a macro as {@code -D name=value} does. The name may have parameters, as in {@code COST(i)}. */
    public CReader define(String name, String value) {
        defines.put(name, value);
        return this;
    }

    /** Looks for headers in a directory, as {@code -I} does. */
    public CReader include(Path directory) {
        directories.add(directory);
        return this;
    }

    /**
     * Reads the source files of one program, and links them.
     *
     * @throws BadInputException if a file cannot be read, is not valid C or is past a limit
     */
    public Program read(Path... files) {
        return new Frontend(defines, directories, null).read(List.of(files));
    }

    /**
     * Reads a program from text. Quoted headers are looked for in the working directory first.
     *
     * @param name what positions call the text
     * @throws BadInputException if the text is not valid C or is past a limit
     */
    public Program parse(String name, String text) {
        return new Frontend(defines, directories, null).parse(name, text);
    }
}
