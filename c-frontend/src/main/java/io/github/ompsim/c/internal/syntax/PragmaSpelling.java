package io.github.ompsim.c.internal.syntax;

import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns the other ways to write a directive, as an attribute or with underscores, into a pragma with separate words. */
final class PragmaSpelling {
    private static final Set<String> JOINED = Set.of(
            "target_data",
            "target_enter_data",
            "target_exit_data",
            "target_update",
            "cancellation_point",
            "declare_target",
            "declare_simd",
            "declare_reduction",
            "declare_variant",
            "declare_mapper");

    private PragmaSpelling() {}

    /** A directive's name comes first, after {@code begin} or {@code end}, or within {@code if} or a metadirective. */
    static Token withWords(Token pragma) {
        List<Token> parts = pragma.parts();
        List<Token> words = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Token part = parts.get(i);
            boolean names = JOINED.contains(part.text())
                    && (i == 0
                            || Set.of("begin", "end", "metadirective")
                                    .contains(parts.get(0).text())
                            || (i > 1
                                    && parts.get(i - 2).is("if")
                                    && i + 1 < parts.size()
                                    && parts.get(i + 1).is(":")));
            if (!names) words.add(part);
            else {
                for (String word : part.text().split("_", -1))
                    words.add(new Token(part.kind(), word, part.file(), part.line(), part.column(), true, List.of()));
            }
        }
        return new Token(pragma.kind(), pragma.text(), pragma.file(), pragma.line(), pragma.column(), true, words);
    }

    /** Takes an attribute's namespace and its two colons, if it has one, and answers the namespace or nothing. */
    static String namespace(Cursor attribute) {
        if (!attribute.peek(1).is(":") || !attribute.peek(2).is(":")) return "";
        String namespace = attribute.take().text().replace("__", "");
        attribute.take();
        attribute.take();
        return namespace;
    }

    /** Reads what follows {@code omp::}, at this depth of sequences. */
    static void read(Cursor attribute, int depth, List<Token> pragmas) {
        Token name = attribute.name("'directive' or 'sequence'");
        Limits.checkNesting(depth, "sequences", name);
        switch (name.text().replace("__", "")) {
            case "directive" -> pragmas.add(attribute.parenthesised().asPragma());
            case "sequence" -> {
                for (Cursor item : attribute.parenthesised().items()) {
                    if (item.at("omp")) namespace(item);
                    read(item, depth + 1, pragmas);
                }
            }
            default -> throw name.error("the attribute 'omp::" + name.text() + "' is not supported");
        }
        attribute.expectEnd();
    }
}
