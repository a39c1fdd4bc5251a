package io.github.ompsim.c.internal.typing;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.BodyContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.passes.outline.GeneratedLoops;
import io.github.ompsim.internal.passes.outline.Transformation;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads one loop-transforming directive and its loops, and answers the loops that it generates. */
final class LoopDirectives {
    static final Set<String> NAMES = Set.of("tile", "stripe", "unroll", "reverse", "interchange", "fuse");

    /** That of clang, for a {@code partial} clause with no argument. */
    private static final int UNROLL_FACTOR = 2;

    private final Translation unit;
    private final Statements statements;
    private final Token pragma;
    private final BodyContext context;
    private final Cursor line;
    private final String name;
    private final Transformation transformation;

    /** How many of the generated loops the directives before this one take. */
    private final int awaited;

    LoopDirectives(Translation unit, GeneratedLoops generated, Token pragma, BodyContext context) {
        this.unit = unit;
        this.pragma = pragma;
        this.context = context;
        statements = requireNonNull(unit.body);
        awaited = statements.awaitedLoops();
        line = Cursor.of(pragma);
        name = line.take().text();
        line.accept(",");
        transformation = new Transformation(generated, name, pragma.position());
    }

    Stmt read() {
        return switch (name) {
            case "reverse" -> transformation.reverse(loops(depth(1, 1)), depth(1, 1));
            case "interchange" -> interchange();
            case "unroll" -> unroll();
            case "fuse" -> fuse();
            default -> tile();
        };
    }

    private Stmt tile() {
        line.expect("sizes");
        List<Expr> sizes = arguments().stream()
                .map(size -> Clauses.integer(unit, size, "a size", 1))
                .toList();
        int depth = depth(sizes.size(), 2 * sizes.size());
        return transformation.tile(loops(depth), depth, sizes, awaited > sizes.size());
    }

    private Stmt interchange() {
        Token clause = line.peek();
        List<Integer> order = line.accept("permutation")
                ? arguments().stream().map(number -> positive(number) - 1).toList()
                : List.of(1, 0);
        if (order.size() < 2 || !IntStream.range(0, order.size()).allMatch(order::contains))
            throw clause.error("a permutation must have each number from 1 to " + Math.max(2, order.size()) + " once");
        int depth = depth(order.size(), order.size());
        return transformation.interchange(loops(depth), depth, order);
    }

    /** Unrolling keeps the order of iterations, so it matters only to a directive that takes the unrolled loop. */
    private Stmt unroll() {
        boolean partial = line.accept("partial");
        int factor = partial && line.at("(") ? positive(line.parenthesised()) : UNROLL_FACTOR;
        if (!partial) line.accept("full");
        checkEnd();
        if (awaited == 0) return statements.body(context);
        if (!partial) throw pragma.error("'unroll' needs 'partial' to leave a loop for the directive before it");
        checkOneLoop();
        return transformation.tile(loops(1), 1, List.of(Exprs.ofInt(factor, pragma.position())), false);
    }

    private Stmt fuse() {
        checkOneLoop();
        if (!line.accept("looprange")) return transformation.fuse(loops(1), 0, 0);
        Cursor range = line.parenthesised();
        int first = positive(range.until(","));
        range.expect(",");
        int count = positive(range);
        return transformation.fuse(loops(1), first - 1, count);
    }

    private void checkOneLoop() {
        if (awaited > 1)
            throw pragma.error("'" + name + "' leaves one loop, but the directive before it needs " + awaited);
    }

    private List<Cursor> arguments() {
        List<Cursor> arguments = line.parenthesised().items();
        Limits.checkNesting(arguments.size(), "loops", pragma);
        return arguments;
    }

    private int positive(Cursor argument) {
        return (int) ((Expr.Whole) Clauses.constant(unit, argument, name)).value();
    }

    /** The loops that it transforms, and those further in that the directives before it need too. */
    private int depth(int affected, int generated) {
        return affected + Math.max(0, awaited - generated);
    }

    private Stmt loops(int depth) {
        checkEnd();
        return statements.structuredBlock(pragma, context, depth);
    }

    private void checkEnd() {
        line.accept(",");
        if (line.at("apply")) throw line.peek().error("the clause 'apply' is not supported");
        line.expectEnd();
    }
}
