package io.github.ompsim.c.internal.preprocessor;

import io.github.ompsim.c.internal.preprocessor.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Cuts text into preprocessing tokens (C11 6.4), after joining the lines that end in a backslash. */
public final class Lexer {
    private static final String SHORT_PUNCTUATORS = "[](){}.&*+-~!/%<>^|?:;=,#";
    private static final String LONE_PUNCTUATORS = "[](){}~?;,";
    private static final Set<String> LONG_PUNCTUATORS = Set.of(
            "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "*=", "/=", "%=", "+=", "-=", "&=", "^=",
            "|=", "##", "...", "<<=", ">>=");
    private static final Map<String, String> DIGRAPHS = Map.of("<:", "[", ":>", "]", "<%", "{", "%>", "}", "%:", "#");
    private static final Set<String> LITERAL_PREFIXES = Set.of("L", "u", "U", "u8");

    private final char[] text;
    private final int length;
    private final Map<String, String> spellings = new HashMap<>();
    private int[] lineStarts = new int[16];
    private int lines = 1;

    private String file;
    private int offset;
    private int lineIndex;
    private int firstLine = 1;
    private boolean spaced;
    private boolean atLineStart = true;

    Lexer(String file, String source) {
        this.file = file;
        text = source.toCharArray();
        length = joinLines();
    }

    /** All tokens of a text that has no directives. */
    public static List<Token> tokens(String file, String source) {
        var lexer = new Lexer(file, source);
        List<Token> tokens = new ArrayList<>();
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) tokens.add(token);
        return tokens;
    }

    /** Rewrites the text in place with one kind of line end and no splices, noting where each original line starts. */
    private int joinLines() {
        int out = 0;
        int in = 0;
        while (in < text.length) {
            int end = in;
            if (text[in] == '\\') {
                do end++;
                while (end < text.length && (text[end] == ' ' || text[end] == '\t'));
            }
            if (end == text.length || (text[end] != '\n' && text[end] != '\r')) {
                text[out++] = text[in++];
                continue;
            }
            boolean crlf = text[end] == '\r' && end + 1 < text.length && text[end + 1] == '\n';
            if (end == in) text[out++] = '\n';
            in = end + (crlf ? 2 : 1);
            if (lines == lineStarts.length) lineStarts = Arrays.copyOf(lineStarts, 2 * lines);
            lineStarts[lines++] = out;
        }
        return out;
    }

    String file() {
        return file;
    }

    /** Obeys {@code #line}, once the directive has been read to its end. */
    void renumber(int nextLine, String newFile) {
        findLine(offset);
        firstLine = nextLine - (lineIndex + 1);
        file = newFile;
    }

    /** Whether the next token is a {@code #} that opens a line. */
    boolean atDirective() {
        skipSpace(true);
        return atLineStart && (peek(0) == '#' || (peek(0) == '%' && peek(1) == ':'));
    }

    List<Token> restOfLine() {
        List<Token> tokens = new ArrayList<>();
        long size = 0;
        for (skipSpace(false); offset < length && peek(0) != '\n'; skipSpace(false)) {
            Token token = next();
            size += Limits.size(token);
            Limits.checkOutput(size, token);
            tokens.add(token);
        }
        return tokens;
    }

    Token next() {
        skipSpace(true);
        int start = offset;
        Kind kind = offset == length ? Kind.END : scan();
        String spelling = new String(text, start, offset - start);
        if (kind == Kind.PUNCTUATOR) spelling = DIGRAPHS.getOrDefault(spelling, spelling);
        String shared = spellings.putIfAbsent(spelling, spelling);
        Token token = token(kind, shared == null ? spelling : shared, start);
        spaced = false;
        atLineStart = false;
        return token;
    }

    private Token token(Kind kind, String spelling, int start) {
        findLine(start);
        return new Token(
                kind, spelling, file, firstLine + lineIndex, start - lineStarts[lineIndex] + 1, spaced, List.of());
    }

    private void findLine(int at) {
        while (lineIndex + 1 < lines && lineStarts[lineIndex + 1] <= at) lineIndex++;
    }

    private Kind scan() {
        int start = offset;
        char first = peek(0);
        if (isDigit(first) || (first == '.' && isDigit(peek(1)))) return number();
        if (first == '"' || first == '\'') return quoted();
        if (isNamePart(first)) {
            while (isNamePart(peek(0))) offset++;
            boolean quote = peek(0) == '"' || peek(0) == '\'';
            return quote && LITERAL_PREFIXES.contains(new String(text, start, offset - start)) ? quoted() : Kind.NAME;
        }
        offset++;
        if (SHORT_PUNCTUATORS.indexOf(first) < 0) return Kind.STRAY;
        if (LONE_PUNCTUATORS.indexOf(first) < 0 && SHORT_PUNCTUATORS.indexOf(peek(0)) >= 0) {
            for (int size = Math.min(3, length - start); size > 1; size--) {
                String candidate = new String(text, start, size);
                if (LONG_PUNCTUATORS.contains(candidate) || DIGRAPHS.containsKey(candidate)) {
                    offset = start + size;
                    break;
                }
            }
        }
        return Kind.PUNCTUATOR;
    }

    private Kind number() {
        while (isNamePart(peek(0)) || peek(0) == '.') {
            boolean signedExponent = "eEpP".indexOf(peek(0)) >= 0 && (peek(1) == '+' || peek(1) == '-');
            offset += signedExponent ? 2 : 1;
        }
        return Kind.NUMBER;
    }

    private Kind quoted() {
        char quote = text[offset++];
        while (offset < length && peek(0) != '\n') {
            char c = text[offset++];
            if (c == quote) return quote == '"' ? Kind.STRING : Kind.CHARACTER;
            if (c == '\\' && offset < length && peek(0) != '\n') offset++;
        }
        return Kind.STRAY;
    }

    private void skipSpace(boolean acrossLines) {
        while (offset < length) {
            char c = text[offset];
            if (c == '\n' && acrossLines) {
                atLineStart = true;
                offset++;
            } else if (isSpace(c)) {
                offset++;
            } else if (c == '/' && peek(1) == '/') {
                while (offset < length && text[offset] != '\n') offset++;
            } else if (c == '/' && peek(1) == '*') {
                skipComment();
            } else {
                return;
            }
            spaced = true;
        }
    }

    private void skipComment() {
        int start = offset;
        for (offset += 2; peek(0) != '*' || peek(1) != '/'; offset++) {
            if (offset >= length) throw token(Kind.STRAY, "/*", start).error("this comment is never closed");
        }
        offset += 2;
    }

    private char peek(int ahead) {
        return offset + ahead < length ? text[offset + ahead] : '\n';
    }

    /** Text pasted from a web page has no-break spaces, which clang takes for spaces too. */
    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == '\f' || c == 0x0B || (c > 0x7F && Character.isSpaceChar(c));
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isNamePart(char c) {
        return c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }
}
