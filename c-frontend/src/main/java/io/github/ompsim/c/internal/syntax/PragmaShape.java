package io.github.ompsim.c.internal.syntax;

import io.github.ompsim.c.internal.preprocessor.Token;
import java.util.List;
import java.util.Set;

/** Tells the OpenMP directives that apply to the next statement from those that stand alone. */
public final class PragmaShape {
    private static final Set<String> WITH_STATEMENT = Set.of(
            "parallel",
            "teams",
            "for",
            "distribute",
            "simd",
            "loop",
            "taskloop",
            "sections",
            "single",
            "scope",
            "masked",
            "master",
            "task",
            "taskgroup",
            "critical",
            "atomic",
            "assume",
            "dispatch",
            "tile",
            "stripe",
            "reverse",
            "interchange",
            "fuse",
            "unroll");

    private PragmaShape() {}

    /** {@code section} and {@code scan} count as standing alone, since each divides a block. */
    public static boolean takesStatement(List<Token> parts) {
        if (parts.isEmpty()) return false;
        if (parts.get(0).is("target")) {
            return parts.size() == 1
                    || !Set.of("enter", "exit", "update").contains(parts.get(1).text());
        }
        if (parts.get(0).is("metadirective")) return someVariantTakesStatement(parts);
        if (!parts.get(0).is("ordered"))
            return WITH_STATEMENT.contains(parts.get(0).text());
        for (Token part : parts) {
            if (part.is("depend") || part.is("doacross")) return false;
        }
        return true;
    }

    private static boolean someVariantTakesStatement(List<Token> parts) {
        for (int i = 2; i + 1 < parts.size(); i++) {
            boolean fallback = parts.get(i).is("(")
                    && (parts.get(i - 1).is("default") || parts.get(i - 1).is("otherwise"));
            List<Token> variant = parts.subList(i + 1, Math.min(parts.size(), i + 3));
            if ((fallback || parts.get(i).is(":")) && !variant.get(0).is("metadirective") && takesStatement(variant))
                return true;
        }
        return false;
    }
}
