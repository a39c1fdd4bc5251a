package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** A model's source files, and the arguments that follow "--". */
record Operands(List<Path> sources, List<String> arguments) {
    /** The parser drops the "--", so this counts what followed it. There must be a word, which is always a source. */
    static Operands split(CommandSpec spec, List<String> operands) {
        List<String> words = spec.commandLine().getParseResult().originalArgs();
        int end = words.indexOf("--");
        int sources = Math.max(1, operands.size() - (end < 0 ? 0 : words.size() - end - 1));
        for (String word : operands.subList(1, sources)) {
            if (!word.endsWith(".c") && Files.notExists(Path.of(word))) {
                throw new BadInputException(
                        "cannot read " + word + ": no such file\nhelp: the program's own arguments follow --");
            }
        }
        return new Operands(
                operands.stream().limit(sources).map(Path::of).toList(), operands.subList(sources, operands.size()));
    }
}
