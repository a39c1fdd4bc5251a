package io.github.ompsim.c.internal.syntax;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.preprocessor.TokenList;
import io.github.ompsim.c.internal.syntax.CParser.BracesContext;
import io.github.ompsim.c.internal.syntax.CParser.ExpressionContext;
import io.github.ompsim.c.internal.syntax.CParser.ExternalContext;
import io.github.ompsim.c.internal.syntax.CParser.ParameterContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Parses a list of tokens. Attributes may stand almost anywhere, so they are set aside and asked for by place. */
public final class Syntax {
    private final NavigableMap<Integer, List<Attribute>> attributes = new TreeMap<>();
    private final List<Token> tokens;
    private final Terminals input;
    private final CParser parser;

    /**
     * Prepares to parse.
     *
     * @param tokens of which the last is {@link Token.Kind#END}
     * @param isType says whether a name that these tokens do not declare is that of a type
     */
    public Syntax(List<Token> tokens, Predicate<String> isType) {
        checkBrackets(tokens);
        var names = new TypeNames(isType);
        this.tokens = withoutExtensions(tokens);
        input = new Terminals(this.tokens, names);
        parser = new CParser(input);
        parser.use(names);
        parser.setTrimParseTree(true);
        parser.removeErrorListeners();
        parser.setErrorHandler(new SyntaxErrors(input));
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    /** The next declaration at file scope, or null at the end. */
    public @Nullable ExternalContext nextExternal() {
        input.forget();
        return input.LA(1) == CParser.EOF ? null : parser.external();
    }

    public ExpressionContext expression() {
        return parser.wholeExpression().expression();
    }

    public BracesContext braces() {
        return parser.wholeBraces().braces();
    }

    /** A type, with or without a name. */
    public ParameterContext parameter() {
        return parser.wholeParameter().parameter();
    }

    /** Removes and returns the attributes inside a part of the parse tree, and those just after it. */
    public List<Attribute> takeAttributes(ParserRuleContext part, boolean alsoBefore) {
        List<Attribute> taken = new ArrayList<>();
        if (attributes.isEmpty()) return taken;
        boolean closed = token(part.stop).is(";");
        var inside = attributes.subMap(part.start.getTokenIndex(), alsoBefore, part.stop.getTokenIndex() + 1, !closed);
        for (List<Attribute> some : inside.values()) taken.addAll(some);
        inside.clear();
        return taken;
    }

    public List<Token> tokens(ParserRuleContext part) {
        return tokens.subList(part.start.getTokenIndex(), part.stop.getTokenIndex() + 1);
    }

    public static Token first(ParserRuleContext part) {
        return token(part.start);
    }

    public static Token token(ParseTree leaf) {
        return token(((TerminalNode) leaf).getSymbol());
    }

    public static Token token(org.antlr.v4.runtime.Token terminal) {
        return ((Terminal) terminal).token;
    }

    private static void checkBrackets(List<Token> tokens) {
        Deque<Token> open = new ArrayDeque<>();
        for (Token token : tokens) {
            if (token.kind() == Token.Kind.STRAY) TokenTypes.typeOf(token);
            if (token.opens()) {
                open.push(token);
                Limits.checkNesting(open.size(), "brackets", token);
            } else if (token.closes()) {
                if (open.isEmpty()) throw token.error("this '" + token.text() + "' closes nothing");
                Token opener = open.pop();
                if ("([{".indexOf(opener.text()) != ")]}".indexOf(token.text())) throw notClosed(opener);
            }
        }
        if (!open.isEmpty()) throw notClosed(open.element());
    }

    private static BadInputException notClosed(Token opener) {
        return opener.error(
                "this '" + opener.text() + "' has no matching '" + ")]}".charAt("([{".indexOf(opener.text())) + "'");
    }

    private List<Token> withoutExtensions(List<Token> tokens) {
        List<Token> kept = new TokenList();
        var cursor = new Cursor(tokens);
        var numberRuns = new NumberRuns();
        while (!cursor.atEnd()) {
            Token token = numberRuns.take(cursor);
            if (!token.isName()) {
                boolean nothing =
                        token.parts().size() == 1 && token.parts().get(0).is("nothing");
                if (!nothing) kept.add(token);
            } else if (TokenTypes.ATTRIBUTE.contains(token.text())) {
                readAttributes(cursor.parenthesised().parenthesised(), kept.size());
            } else if (TokenTypes.ASM.contains(token.text())) {
                while (cursor.peek().isName()) cursor.take();
                if (!doesNothing(cursor.parenthesised().rest())) kept.add(token);
            } else if (!TokenTypes.SILENT.contains(token.text())) {
                kept.add(TokenTypes.standardSpelling(token));
            }
        }
        kept.add(cursor.peek());
        return kept;
    }

    /** Whether inline assembly has no operands, and no instruction but {@code nop}. */
    private static boolean doesNothing(List<Token> assembly) {
        return (assembly.get(0).is("\"nop\"") || assembly.get(0).is("\"\""))
                && (assembly.size() == 2 || assembly.get(1).text().startsWith(":"))
                && assembly.stream().noneMatch(Token::opens);
    }

    private void readAttributes(Cursor list, int place) {
        List<Attribute> here = attributes.getOrDefault(place, new ArrayList<>());
        attributes.put(place, here);
        while (!list.atEnd()) {
            if (list.accept(",")) continue;
            Token name = list.name("the name of an attribute");
            List<Token> arguments = list.peek().is("(") ? list.parenthesised().rest() : List.of();
            here.add(new Attribute(name.text().replace("__", ""), arguments, name));
        }
    }
}
