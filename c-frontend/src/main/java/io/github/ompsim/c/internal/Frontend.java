package io.github.ompsim.c.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.c.internal.preprocessor.BuiltInHeaders;
import io.github.ompsim.c.internal.preprocessor.Preprocessor;
import io.github.ompsim.c.internal.preprocessor.Source;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.typing.Linker;
import io.github.ompsim.internal.DeepStack;
import io.github.ompsim.internal.driver.Recorded;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.ir.Unit;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes C files through the preprocessor, the parser and the linker. */
public final class Frontend {
    private final Map<String, String> defines;
    private final List<Path> directories;
    private final @Nullable MessageDigest digest;
    private final Set<Path> opened = new LinkedHashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private @Nullable Path tool;
    private List<String> toolSymbols = List.of();

    /** @param digest gets each file's text after preprocessing, with its lines and columns but no file names */
    public Frontend(Map<String, String> defines, List<Path> directories, @Nullable MessageDigest digest) {
        this.defines = defines;
        this.directories = directories;
        this.digest = digest;
    }

    /** One of the files is also built as a native tool, whose functions and variables the program may use. */
    public Frontend withTool(@Nullable Path file) {
        tool = file;
        return this;
    }

    public Program read(List<Path> files) {
        if (files.isEmpty()) throw new BadInputException("there is no C file to read");
        opened.addAll(files);
        var linker = new Linker(files.get(0).toString());
        Source first = Source.read(files.get(0));
        add(first, linker, files.get(0).equals(tool));
        for (Path file : files.subList(1, files.size())) add(Source.read(file), linker, file.equals(tool));
        Unit unit = tool == null ? linker.link() : DeepStack.call(linker::link);
        toolSymbols = linker.toolSymbols();
        return new TreeProgram(unit, Recorded.of(first.text()), warnings);
    }

    public Program parse(String name, String text) {
        var linker = new Linker(name);
        add(Source.of(name, text), linker, false);
        return new TreeProgram(linker.link(), Recorded.NO, warnings);
    }

    /** The functions and variables of the tool that the program uses. */
    public List<String> toolSymbols() {
        return toolSymbols;
    }

    /** The sources and headers that it has read. */
    public Set<Path> opened() {
        return opened;
    }

    private void add(Source source, Linker linker, boolean isTool) {
        var builtIns = new BuiltInHeaders();
        List<Token> tokens = Preprocessor.run(source, defines, directories, opened::add, builtIns, warnings::add);
        if (digest != null) update(digest, tokens);
        linker.add(tokens, builtIns, isTool);
    }

    private static void update(MessageDigest digest, List<Token> tokens) {
        for (Token token : tokens) {
            digest.update((token.line() + ":" + token.column() + " " + token.text() + "\n").getBytes(UTF_8));
            update(digest, token.parts());
        }
    }
}
