package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Lexer;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.ParameterContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns {@code declare reduction} into two functions for each type, and gives them to the clauses that use it. */
final class Reductions {
    private static final Set<String> BUILT_IN = Set.of("+", "-", "*", "&", "|", "^", "&&", "||", "min", "max");

    private final Translation unit;

    Reductions(Translation unit) {
        this.unit = unit;
    }

    static String identifier(Cursor text) {
        return (BUILT_IN.contains(text.peek().text()) ? text.take() : text.name("a reduction operator or name")).text();
    }

    void declare(Cursor line) {
        Cursor inside = line.parenthesised();
        String key = "reduction " + identifier(inside);
        inside.expect(":");
        List<Cursor> types = inside.until(":").items();
        Cursor combination = inside.accept(":") ? inside : null;
        Cursor initialiser = null;
        for (; !line.atEnd(); line.accept(",")) {
            if (combination == null && line.accept("combiner")) combination = line.parenthesised();
            else if (initialiser == null && line.accept("initializer")) initialiser = line.parenthesised();
            else throw line.expected("'initializer'");
        }
        if (combination == null) throw inside.expected("':' and a combiner");
        for (Cursor name : types) {
            Token place = name.peek();
            ParameterContext parsed = new Syntax(name.rest(), unit).parameter();
            Type type = unit.types.declared(parsed).type();
            unit.types.checkComplete(type, place, "this reduction");
            Function combiner = function("combine", "omp_out", "omp_in", type, combination, place);
            Function starter = function("initialise", "omp_priv", "omp_orig", type, initialiser, place);
            Symbol.Reduction earlier = unit.scope.find(key) instanceof Symbol.Reduction hidden ? hidden : null;
            unit.scope.put(key, new Symbol.Reduction(type, combiner, starter, earlier));
        }
    }

    /** Makes {@code void name(T *written, T *read)}. With no text, it zeroes its first object. */
    private Function function(String name, String written, String read, Type type, @Nullable Cursor text, Token place) {
        Position at = place.position();
        Type pointer = new Type.Pointer(type);
        var function = new Function(name, new Type.Signature(Scalar.VOID, List.of(pointer, pointer), false), at);
        var target = new Variable(written + "_address", pointer, at);
        var source = new Variable(read + "_address", pointer, at);
        Expr object = Exprs.dereference(new Expr.Name(target, at), at);
        Statements outer = unit.body;
        unit.body = new Statements(unit, function);
        unit.enterScope();
        unit.scope.put(written, new Symbol.Alias(object));
        unit.scope.put(read, new Symbol.Alias(Exprs.dereference(new Expr.Name(source, at), at)));
        List<Stmt> statements = new ArrayList<>();
        if (text == null
                || (text.at("omp_priv") && text.peek(1).is("=") && text.peek(2).is("{"))) {
            var value = new Variable("value", type, at, Trait.SYNTHETIC);
            statements.add(new Stmt.Declare(value, text == null ? List.of() : braces(text.copy(), value), at));
            statements.add(new Stmt.Evaluate(Exprs.assign(object, new Expr.Name(value, at), at)));
        } else {
            statements.add(new Stmt.Evaluate(unit.expressions.sequence(text.copy())));
        }
        unit.leaveScope();
        unit.body = outer;
        unit.linker.define(
                function, new Unit.Definition(List.of(target, source), new Stmt.Block(statements, at), null));
        return function;
    }

    private static Cursor text(String code, Token place) {
        List<Token> tokens = new ArrayList<>();
        for (Token token : Lexer.tokens(place.file(), code)) tokens.add(place.as(token.kind(), token.text()));
        tokens.add(place.as(Token.Kind.END, ""));
        return new Cursor(tokens);
    }

    private List<Stmt.Part> braces(Cursor assignment, Variable value) {
        Token name = assignment.take();
        assignment.take();
        return new Initialiser(unit, value, name).read(new Syntax(assignment.rest(), unit).braces());
    }

    /** A clause for each item with a declared reduction, and one for the others. */
    List<Clause> resolve(Clause.Reduction clause) {
        String identifier = clause.identifier();
        Position at = clause.position();
        List<Clause> clauses = new ArrayList<>();
        List<Expr> plain = new ArrayList<>();
        for (Expr item : clause.items()) {
            Type type = item.type().leaf();
            Symbol.Reduction declared =
                    unit.scope.find("reduction " + identifier) instanceof Symbol.Reduction found ? found : null;
            while (declared != null && !declared.type().equals(type)) declared = declared.earlier();
            if (declared == null && type.isComplex() && Set.of("+", "-", "*").contains(identifier)) {
                var place = new Token(Token.Kind.NAME, identifier, at.file(), at.line(), at.column(), false, List.of());
                boolean product = identifier.equals("*");
                declared = new Symbol.Reduction(
                        type,
                        function("combine", "out", "in", type, text(product ? "out *= in" : "out += in", place), place),
                        function("initialise", "out", "in", type, text(product ? "out = 1" : "out = 0", place), place),
                        null);
            }
            if (declared != null) {
                var functions = new Clause.Declared(
                        new Expr.FunctionName(declared.combiner(), at),
                        new Expr.FunctionName(declared.initialiser(), at));
                clauses.add(new Clause.Reduction(
                        clause.kind(), clause.modifiers(), identifier, functions, List.of(item), at));
            } else if (BUILT_IN.contains(identifier)) {
                plain.add(item);
            } else {
                throw new BadInputException(
                        item.position(), "no reduction '" + identifier + "' is declared for '" + type + "'");
            }
        }
        if (!plain.isEmpty())
            clauses.add(new Clause.Reduction(clause.kind(), clause.modifiers(), identifier, null, plain, at));
        return clauses;
    }
}
