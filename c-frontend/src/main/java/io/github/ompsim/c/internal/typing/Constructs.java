package io.github.ompsim.c.internal.typing;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.BlockContext;
import io.github.ompsim.c.internal.syntax.CParser.BodyContext;
import io.github.ompsim.c.internal.syntax.CParser.ConstructContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.PragmaShape;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.passes.outline.GeneratedLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Reads the pragmas inside a function. */
final class Constructs {
    /**
     * A metadirective that is decided at run time copies its statement for each variant, so nested ones multiply the
     * copies.
     */
    private static final int MOST_COPIES = 4096;

    /** The leaves of the constructs around the current statement, outermost first. */
    final List<Directive> enclosing = new ArrayList<>();

    private final Translation unit;
    private final GeneratedLoops generated = new GeneratedLoops();
    private int copies;

    Constructs(Translation unit) {
        this.unit = unit;
    }

    void standAlone(Token pragma, BlockContext block, List<Stmt> statements) {
        if (unit.declaratives.read(pragma)) return;
        if (Cursor.of(pragma).at("metadirective")) {
            statements.add(metadirective(pragma, null));
            return;
        }
        Stmt.Construct construct = directive(pragma);
        Directive leaf = construct.outermost();
        if (leaf == Directive.SECTION && !isBodyOfSections(block)) {
            throw pragma.error("'section' must be directly inside the braces of 'sections'");
        }
        if (leaf != Directive.NOTHING && !isSettledAtCompilation(construct))
            statements.add(withNowaitSettled(construct, 0, settled -> settled));
    }

    private static boolean isBodyOfSections(BlockContext block) {
        ParserRuleContext body = block.getParent().getParent();
        if (!(body instanceof BodyContext && body.getParent() instanceof ConstructContext construct)) return false;
        return Syntax.first(construct).parts().stream().limit(2).anyMatch(word -> word.is("sections"));
    }

    /** The directive with its clauses, and as yet no body. */
    Stmt.Construct directive(Token pragma) {
        Cursor line = Cursor.of(pragma);
        List<Directive> leaves = Directives.read(line);
        line.accept(",");
        return new Stmt.Construct(leaves, new Clauses(unit, leaves).read(line, pragma), null, pragma.position());
    }

    /** Obeys an {@code error} directive that is meant for the compiler: a fatal one stops it, and a warning does not. */
    static boolean isSettledAtCompilation(Stmt.Construct construct) {
        if (construct.outermost() != Directive.ERROR) return false;
        if (construct.clause(ClauseKind.AT) instanceof Clause.Choice at && at.choice() == Keyword.EXECUTION)
            return false;
        if (construct.clause(ClauseKind.SEVERITY) instanceof Clause.Choice severity
                && severity.choice() == Keyword.WARNING) return true;
        Clause text = construct.clause(ClauseKind.MESSAGE);
        String message = text != null && text.value() instanceof Expr.Text literal ? ": " + literal.value() : "";
        throw new BadInputException(
                construct.position(), "the program's error directive stops it from being read" + message);
    }

    Stmt construct(Token pragma, BodyContext context) {
        Statements statements = requireNonNull(unit.body);
        Cursor line = Cursor.of(pragma);
        if (line.accept("assume")) {
            Declaratives.checkAssumptions(line);
            return statements.body(context);
        }
        if (line.at("metadirective")) return metadirective(pragma, context);
        if (LoopDirectives.NAMES.contains(line.peek().text()))
            return new LoopDirectives(unit, generated, pragma, context).read();
        int copiesBefore = copies;
        Stmt.Construct head = directive(pragma);
        enclosing.addAll(head.leaves());
        Directive innermost = head.innermost();
        Stmt body =
                statements.structuredBlock(pragma, context, innermost.hasLoop() ? head.loops(ClauseKind.COLLAPSE) : 0);
        enclosing
                .subList(enclosing.size() - head.leaves().size(), enclosing.size())
                .clear();
        // Clang lets braces stand around the loop.
        while (innermost.hasLoop()
                && !generated.contains(body)
                && body instanceof Stmt.Block block
                && block.statements().size() == 1) body = block.statements().get(0);
        if (innermost.hasLoop()
                && !generated.contains(body)
                && !(body instanceof Stmt.For && !Syntax.first(context).is("while"))) {
            throw Syntax.first(context)
                    .error("a 'for' loop must follow '#pragma omp " + Directive.spell(head.leaves()) + "'");
        }
        if (innermost == Directive.SECTIONS) body = sections(body);
        List<Clause> clauses = new ArrayList<>(head.clauses());
        if (head.leaves().contains(Directive.TARGET)) new Mappers(unit).addImplicit(body, clauses, pragma);
        return withNowaitSettled(
                new Stmt.Construct(head.leaves(), clauses, body, head.position()),
                copies - copiesBefore,
                generated::share);
    }

    /** Turns a {@code nowait} with an argument into the plain clause or none, and makes both if only the run can tell. */
    private Stmt withNowaitSettled(Stmt.Construct construct, int copiesInside, Function<Stmt.Construct, Stmt> finish) {
        if (!(construct.clause(ClauseKind.NOWAIT) instanceof Clause.Value nowait)) return finish.apply(construct);
        Position at = construct.position();
        Function<Boolean, Stmt> variant = omitsWait -> {
            List<Clause> clauses = new ArrayList<>(construct.clauses());
            clauses.remove(nowait);
            if (omitsWait) clauses.add(new Clause.Flag(ClauseKind.NOWAIT, nowait.position()));
            return finish.apply(new Stmt.Construct(construct.leaves(), clauses, construct.body(), at));
        };
        if (Constants.is(true, nowait.value())) return variant.apply(true);
        if (Constants.is(false, nowait.value())) return variant.apply(false);
        if (Nodes.statements(construct).stream().anyMatch(Stmt.Label.class::isInstance)) {
            throw new BadInputException(
                    nowait.position(), "a 'nowait' that is not constant is not supported on a construct with a label");
        }
        countCopies(1 + copiesInside, at);
        return new Stmt.If(nowait.value(), variant.apply(true), variant.apply(false), at);
    }

    private void countCopies(int more, Position at) {
        copies += more;
        if (copies > MOST_COPIES)
            throw new BadInputException(at, "this function has more than " + MOST_COPIES + " run-time variants");
    }

    /** The best variant, or a chain of them if conditions are known only at run time. */
    private Stmt metadirective(Token pragma, @Nullable BodyContext context) {
        Cursor line = Cursor.of(pragma);
        line.take();
        List<Selectors.Match<Cursor>> matches = new ArrayList<>();
        Cursor fallback = line.until(line.peek().text());
        for (; !line.atEnd(); line.accept(",")) {
            if (line.accept("otherwise") || line.accept("default")) {
                fallback = line.parenthesised();
                continue;
            }
            if (!line.accept("when")) throw line.expected("'when' or 'otherwise'");
            Cursor clause = line.parenthesised();
            Cursor selector = clause.until(":");
            clause.expect(":");
            matches.add(new Selectors(unit, enclosing, enclosing.contains(Directive.TARGET)).match(selector, clause));
        }
        List<Selectors.Match<Cursor>> ranked = Selectors.rank(matches);
        if (!ranked.isEmpty()
                && Constants.is(true, ranked.get(ranked.size() - 1).condition())) {
            fallback = ranked.remove(ranked.size() - 1).choice();
        }
        countCopies(ranked.size(), pragma.position());
        Stmt chain = variant(fallback, context);
        for (int i = ranked.size() - 1; i >= 0; i--) {
            chain = new Stmt.If(
                    ranked.get(i).condition(), variant(ranked.get(i).choice(), context), chain, pragma.position());
        }
        return chain;
    }

    private Stmt variant(Cursor text, @Nullable BodyContext context) {
        boolean nothing = text.atEnd() || text.at("nothing");
        if (text.at("metadirective")) throw text.peek().error("a variant cannot be a metadirective");
        Token pragma = text.asPragma();
        if (context != null && PragmaShape.takesStatement(pragma.parts())) return construct(pragma, context);
        List<Stmt> statements = new ArrayList<>();
        if (!nothing) {
            Stmt.Construct alone = directive(pragma);
            if (!isSettledAtCompilation(alone)) statements.add(withNowaitSettled(alone, 0, settled -> settled));
        }
        if (context != null) statements.add(requireNonNull(unit.body).body(context));
        return statements.size() == 1 ? statements.get(0) : new Stmt.Block(statements, pragma.position());
    }

    /** Gives each {@code section} the statements that follow it. The first may have no directive. */
    private static Stmt sections(Stmt body) {
        if (!(body instanceof Stmt.Block block)) {
            throw new BadInputException(body.position(), "a block in braces must follow 'sections'");
        }
        List<Stmt> sections = new ArrayList<>();
        List<Stmt> current = null;
        for (Stmt statement : block.statements()) {
            boolean divides = statement instanceof Stmt.Construct construct
                    && construct.leaves().contains(Directive.SECTION);
            if (divides || current == null) {
                current = new ArrayList<>();
                Position at = statement.position();
                sections.add(
                        new Stmt.Construct(List.of(Directive.SECTION), List.of(), new Stmt.Block(current, at), at));
            }
            if (!divides) current.add(statement);
        }
        return new Stmt.Block(sections, block.position());
    }
}
