package io.github.ompsim.c.internal.syntax;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Gives each preprocessing token its type in the grammar. */
final class TokenTypes {
    /** Words that promise something to an optimiser, and mean nothing to a run. */
    static final Set<String> SILENT = Set.of("restrict", "__restrict", "__restrict__", "__extension__", "_Noreturn");

    static final Set<String> ATTRIBUTE = Set.of("__attribute__", "__attribute");
    static final Set<String> ASM = Set.of("asm", "__asm", "__asm__");

    /** After one of these a name is never that of a type. */
    static final Set<String> BEFORE_PLAIN_NAME = Set.of(
            ".",
            "->",
            "*",
            "goto",
            "struct",
            "union",
            "enum",
            "void",
            "char",
            "short",
            "int",
            "long",
            "float",
            "double",
            "signed",
            "unsigned",
            "_Bool");

    static final Set<String> TAG_KEYWORDS = Set.of("struct", "union", "enum");

    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("__inline", "inline"),
            Map.entry("__inline__", "inline"),
            Map.entry("__const", "const"),
            Map.entry("__volatile", "volatile"),
            Map.entry("__volatile__", "volatile"),
            Map.entry("__signed__", "signed"),
            Map.entry("__thread", "_Thread_local"),
            Map.entry("typeof", "__typeof__"),
            Map.entry("__typeof", "__typeof__"),
            Map.entry("__alignof", "_Alignof"),
            Map.entry("__alignof__", "_Alignof"));

    private static final Map<String, Integer> LITERALS = literals();

    private TokenTypes() {}

    private static Map<String, Integer> literals() {
        Map<String, Integer> types = new HashMap<>();
        for (int type = 1; type <= CParser.VOCABULARY.getMaxTokenType(); type++) {
            String quoted = CParser.VOCABULARY.getLiteralName(type);
            if (quoted != null) types.put(quoted.substring(1, quoted.length() - 1), type);
        }
        return Map.copyOf(types);
    }

    static Token standardSpelling(Token token) {
        String spelling = SYNONYMS.get(token.text());
        return spelling == null ? token : token.as(token.kind(), spelling);
    }

    static int typeOf(Token token) {
        return switch (token.kind()) {
            case NAME, SPENT_NAME ->
                ASM.contains(token.text()) ? CParser.Asm : LITERALS.getOrDefault(token.text(), CParser.Name);
            case NUMBER -> token.parts().isEmpty() ? CParser.NumberLiteral : CParser.Numbers;
            case CHARACTER -> CParser.CharacterLiteral;
            case STRING -> CParser.StringLiteral;
            case PRAGMA -> PragmaShape.takesStatement(token.parts()) ? CParser.BlockPragma : CParser.LinePragma;
            case END -> CParser.EOF;
            case PUNCTUATOR, STRAY -> {
                Integer type = LITERALS.get(token.text());
                if (type == null) throw stray(token);
                yield type;
            }
        };
    }

    private static BadInputException stray(Token token) {
        char first = token.text().charAt(0);
        if (token.text().contains("\"") || token.text().contains("'")) {
            return token.error("this quotation mark is not closed on its line");
        }
        if (first == '\0' || first == '\uFFFD') return token.error("this is not UTF-8 text: save the file as UTF-8");
        String shown =
                first > ' ' && first <= '~' ? "'" + token.text() + "'" : String.format("character U+%04X", (int) first);
        return token.error("stray " + shown + " in the program");
    }
}
