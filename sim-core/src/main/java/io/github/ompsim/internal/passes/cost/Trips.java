package io.github.ompsim.internal.passes.cost;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a loop the number of iterations that the user knows it to have. Its own tests only cost, and decide nothing. */
public final class Trips extends Rewriter {
    private final String file;
    private final int line;
    private final long count;
    private final Termination termination;
    private boolean found;

    private Trips(Unit unit, String file, int line, long count) {
        termination = new Termination(unit, false);
        this.file = file;
        this.line = line;
        this.count = count;
    }

    public static Unit of(Unit unit, String file, int line, long count) {
        if (count < 1) throw new BadInputException("a trip count must be at least 1, not " + count);
        Trips trips = new Trips(unit, file, line, count);
        Unit counted = trips.unit(unit);
        if (trips.found) return counted;
        throw new BadInputException(
                new Position(file, line, 0), "no loop starts on this line, so it can have no trip count");
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (statement instanceof Stmt.Construct s
                && s.innermost().hasLoop()
                && isHere(requireNonNull(s.body()).position())) {
            throw new BadInputException(
                    s.position(), "this construct counts its own loop, which can have no other trip count");
        }
        if (statement instanceof Stmt.For s && isHere(s.position())) return counted(s, s.condition(), s.body());
        if (statement instanceof Stmt.DoWhile s && !s.condition().isZero()) {
            if (isHere(s.position()) || isHere(s.condition().position())) return counted(s, s.condition(), s.body());
        }
        return super.statement(statement);
    }

    private boolean isHere(Position at) {
        return at.line() == line && isIn(at, file);
    }

    /** The file is a path, or the last parts of one. */
    public static boolean isIn(Position at, String file) {
        try {
            return Path.of(at.file()).normalize().endsWith(Path.of(file).normalize());
        } catch (InvalidPathException e) {
            // The option may name anything, and so may #line.
            return at.file().equals(file);
        }
    }

    private Stmt counted(Stmt loop, @Nullable Expr condition, Stmt body) {
        found = true;
        Position at = loop.position();
        Expr.Name trip = new Expr.Name(new Variable("trip", Type.Scalar.LONG, at), at);
        Expr more = Exprs.binary(Operator.LESS, trip, Exprs.ofLong(count, at), at);
        Expr test = condition == null ? more : Exprs.binary(Operator.COMMA, condition, more, at);
        Stmt advance = new Stmt.Evaluate(Exprs.update(Operator.ADD, trip, Exprs.ofLong(1, at), false, at));
        List<Stmt> statements = new ArrayList<>(List.of(advance));
        statements.addAll(new Exits(body, condition, Exprs.unary(Operator.NOT, more, at))
                .statement(body)
                .statements());
        Stmt inner = new Stmt.Block(statements, body.position());
        Stmt declare = Stmt.Declare.of(trip.variable(), Exprs.ofLong(0, at));
        Stmt counted = loop instanceof Stmt.For s
                ? new Stmt.For(s.start(), test, s.step(), inner, at)
                : new Stmt.DoWhile(inner, test, at);
        return new Stmt.Block(List.of(declare, counted), at);
    }

    /** Rewrites the {@code if}s that leave the loop. The one that tests for convergence, if any, holds in the last trip. */
    private final class Exits extends Rewriter {
        private final Set<String> labels = new HashSet<>();
        private final List<Stmt.If> tests = new ArrayList<>();
        private final Expr isLast;
        private Stmt.@Nullable If decisive;
        private boolean nested;

        Exits(Stmt body, @Nullable Expr condition, Expr isLast) {
            this.isLast = isLast;
            for (Stmt inner : Nodes.statements(body)) {
                if (inner instanceof Stmt.Label label) labels.add(label.name());
            }
            statement(body);
            if (condition != null && isFloating(condition)) return;
            decisive = tests.stream()
                    .filter(test -> isFloating(test.condition()))
                    .findFirst()
                    .orElse(null);
            boolean endless = condition == null || condition instanceof Expr.Whole;
            if (decisive == null && endless && !tests.isEmpty()) decisive = tests.get(0);
        }

        private static boolean isFloating(Expr condition) {
            return Nodes.within(condition).stream().anyMatch(part -> part.type().isFloating());
        }

        @Override
        @SuppressWarnings("ReferenceEquality") // Two tests may be equal but for where they are.
        public Stmt statement(Stmt statement) {
            boolean outer = nested;
            nested |= statement.isLoop() || statement instanceof Stmt.Switch;
            Stmt rewritten = super.statement(statement);
            nested = outer;
            if (!(statement instanceof Stmt.If written && rewritten instanceof Stmt.If s)) return rewritten;
            boolean leaves = leaves(s.then());
            if (leaves == (s.otherwise() != null && leaves(s.otherwise()))) return s;
            tests.add(written);
            Position at = s.position();
            if (written != decisive) {
                Stmt stays = leaves ? s.otherwise() : s.then();
                Stmt test = new Stmt.Evaluate(s.condition());
                return stays == null ? test : new Stmt.Block(List.of(test, stays), at);
            }
            Expr taken = leaves ? isLast : Exprs.unary(Operator.NOT, isLast, at);
            return new Stmt.If(Exprs.binary(Operator.COMMA, s.condition(), taken, at), s.then(), s.otherwise(), at);
        }

        /** A return, or an exit that is not a failed check. */
        private boolean mayEndWell(Stmt statement) {
            Termination.Ending ending = termination.of(statement);
            return ending == Termination.Ending.SUCCEEDS || ending == Termination.Ending.MAY_FAIL;
        }

        private boolean leaves(Stmt arm) {
            return arm.statements().stream()
                    .anyMatch(s -> mayEndWell(s)
                            || (s instanceof Stmt.Break && !nested)
                            || (s instanceof Stmt.Goto jump && !labels.contains(jump.label())));
        }
    }
}
