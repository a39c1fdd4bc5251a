package io.github.ompsim.c.internal.preprocessor;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code #pragma pack}. Pragmas are gone before parsing, so each struct is given the setting as an attribute. */
public final class Packing {
    /** Its argument is the largest alignment of a member. No program can spell it. */
    public static final String ATTRIBUTE = "#pragma pack";

    private static final String NONE = "0";
    private static final String FORM = "\\((?:(push|pop)|(push,)?([01248]|16))?\\)";

    private final Deque<String> pushed = new ArrayDeque<>();
    private String largest = NONE;

    Packing() {}

    void obey(Token pragma, List<Token> arguments) {
        Matcher form = Pattern.compile(FORM).matcher(Token.spell(arguments).replace(" ", ""));
        if (!form.matches())
            throw pragma.error(
                    "'#pragma pack' is supported as (), (N), (push), (push, N) and (pop), with N of 1, 2, 4, 8 or 16");
        if ("pop".equals(form.group(1))) {
            if (pushed.isEmpty()) throw pragma.error("this '#pragma pack(pop)' has no push before it");
            largest = pushed.pop();
        } else if (form.group(1) != null) {
            pushed.push(largest);
        } else {
            if (form.group(2) != null) pushed.push(largest);
            largest = form.group(3) == null ? NONE : form.group(3);
        }
    }

    /** Adds the attribute, if it must follow this token. */
    void mark(Token token, List<Token> out) {
        if (largest.equals(NONE) || !(token.is("struct") || token.is("union"))) return;
        Token open = token.as(Token.Kind.PUNCTUATOR, "(");
        Token close = token.as(Token.Kind.PUNCTUATOR, ")");
        Collections.addAll(
                out, token.as(Token.Kind.NAME, "__attribute__"), open, open, token.as(Token.Kind.NAME, ATTRIBUTE));
        Collections.addAll(out, open, token.as(Token.Kind.NUMBER, largest), close, close, close);
    }
}
