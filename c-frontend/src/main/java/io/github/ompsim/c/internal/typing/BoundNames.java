package io.github.ompsim.c.internal.typing;

import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.c.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Finds, by syntax alone, the names in a declaration that mean nothing at file scope: locals, members, labels and tags. */
final class BoundNames {
    /** Where its static locals are declared. */
    final List<Token> statics = new ArrayList<>();

    private final Set<Integer> bound = new HashSet<>();

    BoundNames(CParser.DeclarationContext declaration) {
        Set<String> locals = new HashSet<>();
        CParser.SuffixContext parameters = declaration.block() == null
                ? null
                : Declarators.parameters(declaration.initialized(0).declarator());
        if (parameters != null) {
            parameters.Name().forEach(name -> locals.add(name.getText()));
            parameters.parameter().forEach(parameter -> declare(Declarators.name(parameter.declarator()), locals));
        }
        visit(declaration, locals);
    }

    boolean contains(int tokenIndex) {
        return bound.contains(tokenIndex);
    }

    private void visit(ParseTree part, Set<String> locals) {
        if (part instanceof TerminalNode leaf && leaf.getSymbol().getType() == CParser.Name) {
            if (!(leaf.getParent() instanceof CParser.PrimaryContext) || locals.contains(leaf.getText()))
                bound.add(leaf.getSymbol().getTokenIndex());
        }
        if (part instanceof CParser.EnumeratorContext enumerator) declare(Syntax.first(enumerator), locals);
        if (part instanceof CParser.InitializedContext one && one.getParent() instanceof CParser.LocalContext local) {
            Token name = Declarators.name(one.declarator());
            boolean linked = has(local, "extern") || Declarators.parameters(one.declarator()) != null;
            if (name != null && linked) locals.remove(name.text());
            else declare(name, locals);
            if (name != null && has(local, "static")) statics.add(name);
        }
        boolean opensScope = part instanceof CParser.BlockContext || part instanceof CParser.ForContext;
        Set<String> inner = opensScope ? new HashSet<>(locals) : locals;
        for (int i = 0; i < part.getChildCount(); i++) visit(part.getChild(i), inner);
    }

    private static void declare(@Nullable Token name, Set<String> locals) {
        if (name != null) locals.add(name.text());
    }

    private static boolean has(CParser.LocalContext local, String word) {
        return local.specifiers().specifier().stream()
                .anyMatch(specifier -> Syntax.first(specifier).is(word));
    }
}
