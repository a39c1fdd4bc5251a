package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A changed byte nearly always makes a syntax error, which hides all that comes after the parser. So a byte above 127
 * is taken for an edit of the token that it touches, or of its line, and the result is often valid.
 */
final class TokenEdits {
    private static final Pattern TOKEN = Pattern.compile("[\\w\\x80-\\xff]+|[-+*/%<>=!&|^]+|\\s+|.", Pattern.DOTALL);
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "2",
            "3",
            "-1",
            "64",
            "65536",
            "2147483647",
            "4294967296",
            "999999999999999999",
            "9223372036854775807",
            "18446744073709551615",
            "0.5",
            "1e300",
            "1e-300",
            "1e18");
    private static final List<String> TYPES = List.of(
            "int",
            "double",
            "long",
            "char",
            "float",
            "void",
            "unsigned",
            "_Bool",
            "short",
            "int *",
            "long double",
            "static int",
            "const int",
            "unsigned long",
            "struct { int x; }",
            "void *");

    private TokenEdits() {}

    /** An input that starts with such a byte stays as it is, so that the parsers meet them too. */
    static byte[] apply(byte[] input) {
        if (input.length == 0 || input[0] < 0) return input;
        String text = new String(input, ISO_8859_1);
        List<String> marked =
                TOKEN.matcher(text).results().map(MatchResult::group).toList();
        List<String> tokens = marked.stream().map(TokenEdits::plain).toList();
        List<String> lines = plain(text).lines().toList();
        StringBuilder edited = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            int edit = marked.get(i).chars().filter(c -> c > 127).reduce(0, (a, b) -> (131 * a + b) & 0xffffff);
            String token = tokens.get(i);
            if (edit == 0) {
                edited.append(token);
            } else if (edit % 4 == 0 || token.isEmpty()) {
                edited.insert(edited.lastIndexOf("\n") + 1, pick(lines, edit) + "\n")
                        .append(token);
            } else if (Character.isDigit(token.charAt(0))) {
                edited.append(pick(NUMBERS, edit));
            } else {
                edited.append(pick(TYPES.contains(token) ? TYPES : alike(tokens, i), edit));
            }
        }
        return edited.toString().getBytes(ISO_8859_1);
    }

    /** The words that stand after the same token as this one does. */
    private static List<String> alike(List<String> tokens, int at) {
        String context = before(tokens, at);
        List<String> found = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            if (!tokens.get(i).isEmpty()
                    && Character.isLetterOrDigit(tokens.get(i).charAt(0))
                    && before(tokens, i).equals(context)) found.add(tokens.get(i));
        }
        return found.stream().distinct().toList();
    }

    private static String before(List<String> tokens, int at) {
        int i = at - 1;
        while (i >= 0 && (tokens.get(i).isBlank() || "\":".contains(tokens.get(i)))) i--;
        return i < 0 ? "" : tokens.get(i);
    }

    private static String pick(List<String> choices, int edit) {
        return choices.isEmpty() ? "" : choices.get(edit / 4 % choices.size());
    }

    private static String plain(String text) {
        StringBuilder plain = new StringBuilder();
        text.chars().filter(c -> c < 128).forEach(plain::appendCodePoint);
        return plain.toString();
    }
}
