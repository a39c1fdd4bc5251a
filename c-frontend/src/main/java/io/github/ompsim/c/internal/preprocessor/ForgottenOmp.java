package io.github.ompsim.c.internal.preprocessor;

import io.github.ompsim.internal.ir.Directive;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises a pragma that was meant for OpenMP, but whose {@code omp} is missing or misspelt. */
final class ForgottenOmp {
    /** Compilers have pragmas of their own with these names. */
    private static final Set<String> OTHERS = Set.of("simd", "loop", "section", "error");

    private static final Set<String> NOT_LEAVES = Set.of("declare", "threadprivate", "requires", "metadirective");

    /** Its letters in any order and case, with one lost, changed or added, or OpenMP's name in full. */
    private static final Pattern MISSPELT =
            Pattern.compile("[omp]{2,4}|.?.mp|o..?p|om..?|open_?mp", Pattern.CASE_INSENSITIVE);

    private ForgottenOmp() {}

    /** What should follow {@code omp}, given the tokens after {@code #pragma}. */
    static Optional<String> intended(List<Token> line) {
        String first = line.get(0).text();
        List<Token> rest = line.subList(1, line.size());
        if (startsDirective(first) && !OTHERS.contains(first))
            return Optional.of(Token.spell(line).strip());
        if (!rest.isEmpty()
                && MISSPELT.matcher(first).matches()
                && startsDirective(rest.get(0).text()))
            return Optional.of(Token.spell(rest).strip());
        String joined = first.replaceFirst("^omp_?", "");
        if (joined.equals(first) || !startsDirective(joined)) return Optional.empty();
        return Optional.of((joined + " " + Token.spell(rest).strip()).strip());
    }

    private static boolean startsDirective(String word) {
        return NOT_LEAVES.contains(word)
                || Stream.of(Directive.values())
                        .map(directive -> directive.name().toLowerCase(Locale.ROOT))
                        .anyMatch(name -> name.equals(word) || name.startsWith(word + "_"));
    }
}
