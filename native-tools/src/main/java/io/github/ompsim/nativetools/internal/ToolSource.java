package io.github.ompsim.nativetools.internal;

import io.github.ompsim.system.internal.Compiler;
import java.nio.file.Path;
import java.util.List;

/**
 * How to compile a tool's source.
 *
 * @param options {@code -I} and {@code -D}, as a compiler takes them
 * @param inProgram whether the file is one of the program's too
 * @param symbols the functions and variables in it that the program uses
 */
public record ToolSource(List<String> options, boolean inProgram, List<String> symbols) {
    public static boolean isSource(Path file) {
        return file.toString().endsWith(".c") || Compiler.isCpp(file);
    }
}
