package io.github.ompsim.c.internal.typing;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.BuiltInHeaders;
import io.github.ompsim.c.internal.preprocessor.Lexer;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Attribute;
import io.github.ompsim.c.internal.syntax.CParser.ExternalContext;
import io.github.ompsim.c.internal.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** A translation unit that is being read: its scopes, and the builders for each part of the language. */
final class Translation implements Predicate<String> {
    final Linker linker;
    final Types types = new Types(this);
    final Structs structs = new Structs(this);
    final Alignments alignments = new Alignments(this);
    final Declarations declarations = new Declarations(this);
    final Expressions expressions = new Expressions(this);
    final Declaratives declaratives = new Declaratives(this);
    final Variants variants = new Variants(this);
    final Operations operations = new Operations(this);
    final Complexes complexes = new Complexes(this);
    final BitFields bitFields = new BitFields(this);
    final Atomics atomics = new Atomics(this);
    final Constants constants = new Constants();

    private final BuiltInHeaders builtIns;
    private final Scope builtInScope = new Scope(null);
    final Scope fileScope = new Scope(builtInScope);
    private final Set<BadInputException> deferrable = new HashSet<>();

    Scope scope = fileScope;

    /** The body that is being read; null at file scope. */
    @Nullable
    Statements body;

    /** Null unless the file is also built as a native tool. */
    @Nullable
    ToolPart tool;

    private @Nullable Syntax syntax;

    Translation(Linker linker, BuiltInHeaders builtIns) {
        this.linker = linker;
        this.builtIns = builtIns;
    }

    void read(List<Token> tokens) {
        Syntax outer = syntax;
        var parsed = new Syntax(tokens, this);
        syntax = parsed;
        for (ExternalContext next = parsed.nextExternal(); next != null; next = parsed.nextExternal()) {
            if (tool != null && scope.equals(fileScope)) tool.note(next, parsed.tokens(next));
            declarations.external(next);
        }
        syntax = outer;
    }

    List<Attribute> takeAttributes(ParserRuleContext part, boolean alsoBefore) {
        return requireNonNull(syntax).takeAttributes(part, alsoBefore);
    }

    /** Whether the name is that of a type. */
    @Override
    public boolean test(String name) {
        Symbol symbol = scope.find(name);
        if (symbol == null) return builtIns.isType(name);
        return symbol instanceof Symbol.OfType || (symbol instanceof Symbol.Refused refused && refused.type());
    }

    void enterScope() {
        scope = new Scope(scope);
    }

    void leaveScope() {
        scope = scope.outer();
    }

    boolean atFileScope() {
        return scope.equals(fileScope) || scope.equals(builtInScope);
    }

    /** What a name means here, reading its built-in declaration if this is its first use. */
    @Nullable
    Symbol find(String name, Token place) {
        Symbol symbol = scope.find(name);
        if (symbol instanceof Symbol.Refused refused) {
            throw unsupported(
                    place, "'" + name + "' cannot be used: " + refused.cause().getMessage());
        }
        if (symbol != null) return symbol;
        String declaration = builtIns.declaration(name);
        if (declaration != null) return readBuiltIn(name, declaration, place);
        String header = builtIns.unsupportedHeaderOfType(name);
        if (header != null) throw unsupported(place, "'" + name + "' is from <" + header + ">, which is not supported");
        return null;
    }

    private @Nullable Symbol readBuiltIn(String name, String declaration, Token place) {
        List<Token> tokens = new ArrayList<>();
        for (Token token : Lexer.tokens(place.file(), declaration)) tokens.add(place.as(token.kind(), token.text()));
        tokens.add(place.as(Token.Kind.END, ""));
        Scope user = scope;
        Statements userBody = body;
        scope = builtInScope;
        body = null;
        read(tokens);
        scope = user;
        body = userBody;
        return builtInScope.own(name);
    }

    boolean inBuiltInHeader() {
        return scope.equals(builtInScope);
    }

    /** Refuses valid C that is not supported. At file scope the error is put off until the declared name is used. */
    BadInputException unsupported(Token place, String cause) {
        BadInputException error = place.error(cause);
        deferrable.add(error);
        return error;
    }

    /** An error about something undeclared, which may come from a header that is not supported. */
    BadInputException unknown(Token place, String cause) {
        Set<String> headers = builtIns.unsupportedHeaders();
        if (headers.isEmpty()) return place.error(cause);
        List<String> empty =
                headers.stream().filter(header -> !header.equals("omp-tools.h")).toList();
        return unsupported(
                place,
                empty.isEmpty() ? cause : cause + " (nothing is supported from <" + String.join(">, <", empty) + ">)");
    }

    boolean canWait(BadInputException error) {
        return deferrable.contains(error);
    }
}
