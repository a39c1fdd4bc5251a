package io.github.ompsim.nativetools.internal;

import io.github.ompsim.system.internal.Compiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How to compile a tool's source.
 *
 * @param options {@code -I} and {@code -D}, as a compiler takes them
 * @param inProgram whether the file is one of the program's too
 * @param symbols the functions and variables in it that the program uses
 */
public record ToolSource(List<String> options, boolean inProgram, List<String> symbols) {
    public static boolean isSource(Path file) {
        return file.toString().endsWith(".c") || isCpp(file);
    }

    private static boolean isCpp(Path file) {
        return file.toString().matches("(?s).*\\.(cpp|cc|cxx|c\\+\\+|C)");
    }

    public static Compiler compiler(Path file, Map<String, String> environment) throws IOException {
        if (!isCpp(file)) return Compiler.of(environment);
        String named = environment.getOrDefault("CXX", "").strip();
        return Compiler.first(named.isEmpty() ? List.of("c++", "g++", "clang++") : List.of(named), environment)
                .orElseThrow(() -> new IOException(file + ": a tool in C++ needs a C++ compiler, and "
                        + (named.isEmpty() ? "there is no c++ on PATH" : "CXX is '" + named + "', which was not found")
                        + "\nhelp: install g++ or clang, or set CXX"));
    }
}
