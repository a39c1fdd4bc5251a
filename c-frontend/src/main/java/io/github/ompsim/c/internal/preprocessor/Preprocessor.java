package io.github.ompsim.c.internal.preprocessor;

import io.github.ompsim.c.internal.preprocessor.Token.Kind;
import io.github.ompsim.internal.Format;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Obeys the directives of one C file and its headers (C11 6.10). Each OpenMP pragma comes out as one token. */
public final class Preprocessor {
    private static final Set<String> UNSUPPORTED_PRAGMAS =
            Set.of("push_macro", "pop_macro", "redefine_extname", "scalar_storage_order", "ms_struct");

    private final Macros macros = new Macros();
    private final Limits limits = new Limits();
    private final Packing packing = new Packing();
    private final Headers headers;
    private final Consumer<String> warnings;
    private final Expander expander = new Expander(macros, limits, new Lines(), 0);

    private Preprocessor(
            List<Path> directories, Consumer<Path> listener, BuiltInHeaders builtIns, Consumer<String> warnings) {
        this.warnings = warnings;
        headers = new Headers(directories, listener, builtIns, macros, limits);
    }

    /** The file's tokens, of which the last is {@link Kind#END}. The library learns which built-in headers it uses. */
    public static List<Token> run(
            Source source,
            Map<String, String> defines,
            List<Path> directories,
            Consumer<Path> listener,
            BuiltInHeaders builtIns,
            Consumer<String> warnings) {
        var preprocessor = new Preprocessor(directories, listener, builtIns, warnings);
        preprocessor.headers.open(Source.of("<built-in>", builtIns.include(BuiltInHeaders.PREDEFINED)));
        preprocessor.readAll();
        preprocessor.macros.include(BuiltInHeaders.PREDEFINED);
        preprocessor.macros.define(Macro.of("<built-in>", "__BASE_FILE__ \"" + Macros.escape(source.name()) + '"'));
        for (Map.Entry<String, String> define : defines.entrySet()) {
            preprocessor.macros.define(Macro.of("<command line>", define.getKey() + " " + define.getValue()));
        }
        preprocessor.headers.replace(source);
        return preprocessor.readAll();
    }

    private List<Token> readAll() {
        List<Token> tokens = new TokenList();
        while (true) {
            Token token = expander.next();
            if (token.is("_Pragma")) token = pragmaOperator(token);
            if (token == null) continue;
            if (token.kind() != Kind.END) limits.emit(token);
            for (Token part : token.parts()) limits.emit(part);
            tokens.add(token);
            packing.mark(token, tokens);
            if (token.kind() == Kind.END) return tokens;
        }
    }

    /** The tokens of the lines that are neither directives nor skipped. */
    private final class Lines implements Supplier<Token> {
        @Override
        public Token get() {
            while (true) {
                Headers.Open file = headers.current();
                Token token = file.lexer().atDirective()
                        ? directive(file.lexer().next(), file.lexer().restOfLine())
                        : file.lexer().next();
                if (token == null) continue;
                if (token.kind() == Kind.END
                        ? !headers.close()
                        : !file.conditionals().skipping()) return token;
            }
        }
    }

    private @Nullable Token directive(Token hash, List<Token> line) {
        if (line.isEmpty()) return null;
        Token name = line.get(0);
        List<Token> rest = line.subList(1, line.size());
        Conditionals conditionals = headers.current().conditionals();
        switch (name.text()) {
            case "if", "ifdef", "ifndef" -> {
                if (conditionals.open(name) && holds(name, rest)) conditionals.takeBranch();
            }
            case "elif", "elifdef", "elifndef", "else" -> {
                if (conditionals.nextBranch(name) && holds(name, rest)) conditionals.takeBranch();
            }
            case "endif" -> conditionals.end(name);
            default -> {
                if (conditionals.skipping()) return null;
                if (name.is("pragma")) return pragma(hash, rest);
                if (name.kind() == Kind.NUMBER) renumber(name, line);
                else obey(name, rest);
            }
        }
        return null;
    }

    private void obey(Token name, List<Token> rest) {
        switch (name.text()) {
            case "define" -> {
                macros.define(new Macro(name, rest));
                if (rest.get(0).is("OMPSIM_MODEL_VERSION"))
                    Format.MODEL.check(
                            Token.spell(rest.subList(1, rest.size())),
                            rest.get(0).position());
            }
            case "undef" -> macros.undefine(macroName(name, rest));
            case "include" -> {
                boolean computed = !rest.isEmpty() && rest.get(0).isName();
                headers.include(Headers.Name.of(computed ? expander.expand(rest, name) : rest, name));
            }
            case "line" -> renumber(name, expander.expand(rest, name));
            case "error" -> throw name.error("#error " + Token.spell(rest));
            case "warning", "ident" -> {} // Notes to whoever compiles the file, with no meaning for a run.
            default -> throw name.error("unknown directive #" + name.text());
        }
    }

    private boolean holds(Token name, List<Token> rest) {
        return switch (name.text()) {
            case "ifdef", "elifdef" -> macros.isDefined(macroName(name, rest));
            case "ifndef", "elifndef" -> !macros.isDefined(macroName(name, rest));
            case "else" -> true;
            default -> new Condition(expander.over(rest, name), macros, headers).holds();
        };
    }

    private static String macroName(Token directive, List<Token> rest) {
        if (rest.isEmpty() || !rest.get(0).isName()) {
            throw directive.error("#" + directive.text() + " needs the name of a macro");
        }
        return rest.get(0).text();
    }

    private void renumber(Token directive, List<Token> rest) {
        boolean named = rest.size() > 1;
        if (rest.isEmpty()
                || !rest.get(0).text().matches("[0-9]{1,9}")
                || (named && rest.get(1).kind() != Kind.STRING)) {
            throw directive.error("#line needs a line number, and then may have a file name in quotes");
        }
        Lexer lexer = headers.current().lexer();
        String file = named ? new String(Literals.bytes(rest.get(1)), StandardCharsets.UTF_8) : lexer.file();
        lexer.renumber(Integer.parseInt(rest.get(0).text()), file);
    }

    private @Nullable Token pragmaOperator(Token operator) {
        Token open = expander.next();
        Token string = expander.next();
        if (!open.is("(") || string.kind() != Kind.STRING || !expander.next().is(")")) {
            throw operator.error("_Pragma needs one string in parentheses");
        }
        String text = string.text();
        String content =
                text.substring(text.indexOf('"') + 1, text.length() - 1).replaceAll("\\\\([\"\\\\])", "$1");
        List<Token> line = new ArrayList<>();
        for (Token token : Lexer.tokens(operator.file(), content)) line.add(token.at(operator, token.spaced()));
        return pragma(operator, line);
    }

    /** Other pragmas are ignored, as C11 6.10.6 says, but for those by which gcc and clang change what a program means. */
    private @Nullable Token pragma(Token place, List<Token> line) {
        if (line.isEmpty()) return null;
        Token name = line.get(0);
        List<Token> rest = line.subList(1, line.size());
        if (name.is("once")) headers.markOnce();
        if (name.is("pack")) packing.obey(name, expander.expand(rest, place));
        if (UNSUPPORTED_PRAGMAS.contains(name.text()))
            throw name.error("'#pragma " + name.text() + "' is not supported");
        if (name.kind() == Kind.STRAY && !rest.isEmpty() && rest.get(0).is("omp"))
            throw name.error("a stray character stands before 'omp', perhaps an invisible one");
        if (!name.is("omp")) {
            ForgottenOmp.intended(line)
                    .ifPresent(directive -> warnings.accept(place.position() + ": '#pragma " + name.text()
                            + "' is not OpenMP and is ignored; did you mean '#pragma omp " + directive + "'?"));
            return null;
        }
        List<Token> parts = expander.expand(rest, place);
        return new Token(Kind.PRAGMA, "#pragma omp", place.file(), place.line(), place.column(), true, parts);
    }
}
