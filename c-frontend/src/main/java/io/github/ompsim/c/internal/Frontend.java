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
import io.github.ompsim.internal.passes.cost.Reachable;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes C files through the preprocessor, the parser and the linker. */
public final class Frontend {
    private final Map<String, String> defines;
    private final List<Path> directories;
    private final @Nullable MessageDigest digest;
    private final Set<Path> opened = new LinkedHashSet<>();
    private @Nullable Path tool;
    private List<String> toolSymbols = List.of();
    private boolean namesProcessor;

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
        Source first = Source.read(files.get(0));
        Unit unit = link(files.get(0).toString(), (linker, macros) -> {
            for (int i = 0; i < files.size(); i++)
                add(
                        i == 0 ? first : Source.read(files.get(i)),
                        linker,
                        macros,
                        files.get(i).equals(tool));
        });
        return new TreeProgram(unit, Recorded.of(first.text()));
    }

    public Program parse(String name, String text) {
        return new TreeProgram(link(name, (linker, macros) -> add(Source.of(name, text), linker, macros, false)));
    }

    /** Code for x86-64 alone often has assembly or intrinsics. If it cannot be read, the program's portable code is. */
    private Unit link(String name, BiConsumer<Linker, Map<String, String>> files) {
        Map<String, String> specific = new LinkedHashMap<>(defines);
        for (String macro : List.of("__x86_64__", "__x86_64", "__amd64__", "__amd64")) specific.putIfAbsent(macro, "1");
        try {
            Unit unit = link(name, files, specific);
            if (namesProcessor) DeepStack.call(() -> Reachable.of(unit));
            return unit;
        } catch (BadInputException refused) {
            if (!namesProcessor) throw refused;
            try {
                return link(name, files, defines);
            } catch (BadInputException again) {
                refused.addSuppressed(again);
                throw refused;
            }
        }
    }

    private Unit link(String name, BiConsumer<Linker, Map<String, String>> files, Map<String, String> macros) {
        var linker = new Linker(name);
        files.accept(linker, macros);
        Unit unit = tool == null ? linker.link() : DeepStack.call(linker::link);
        toolSymbols = linker.toolSymbols();
        return unit;
    }

    /** The functions and variables of the tool that the program uses. */
    public List<String> toolSymbols() {
        return toolSymbols;
    }

    /** The sources and headers that it has read. */
    public Set<Path> opened() {
        return opened;
    }

    private void add(Source source, Linker linker, Map<String, String> macros, boolean isTool) {
        var builtIns = new BuiltInHeaders();
        List<Token> tokens;
        try {
            tokens = Preprocessor.run(source, macros, directories, opened::add, builtIns);
        } finally {
            namesProcessor |= builtIns.namesProcessor;
        }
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
