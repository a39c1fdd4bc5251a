package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The loops that belong to a construct, as one space of iterations that are numbered from 0. */
final class LoopNest {
    /** The count of a nest that has more iterations than a {@code long} holds, which the runtime refuses. */
    private static final long TOO_MANY = -1;

    /**
     * A loop with its bounds evaluated.
     *
     * @param outer the loop on which its bounds depend, if any. Then the count is that of the enclosing rectangle.
     */
    private record Level(
            CountedLoop loop,
            Expr first,
            Expr step,
            Expr count,
            @Nullable Level outer) {}

    /** Source code that evaluates the bounds, and must come before the nest's other code. */
    final Code bounds;

    private final List<Level> levels = new ArrayList<>();
    private final int collapsed;
    private final Expr count;
    private final Stmt body;

    LoopNest(Stmt.Construct construct) {
        bounds = new Code(construct.position());
        collapsed = construct.loops(ClauseKind.COLLAPSE);
        Stmt rest = requireNonNull(construct.body());
        Stmt inside = rest;
        Set<Variable> inner = Uses.of(rest).declared;
        int depth = Math.max(collapsed, construct.loops(ClauseKind.ORDERED));
        for (int index = 0; index < depth; index++) {
            List<Stmt.For> found = new ArrayList<>();
            Stmt hollow = withoutLoops(rest, found);
            if (found.size() != 1 || (index == 0 && !(rest.unbraced() instanceof Stmt.For))) {
                String wanted = depth == 1 ? "a 'for' loop" : depth + " nested 'for' loops";
                throw new BadInputException(
                        rest.position(), "'" + Directive.spell(construct.leaves()) + "' needs " + wanted + " here");
            }
            levels.add(level(CanonicalLoop.of(found.get(0)), inner));
            rest = hollow;
            if (index < collapsed) inside = hollow;
        }
        body = inside;
        Expr product = levels.get(0).count();
        for (Level level : levels.subList(1, collapsed)) product = bounds.let("count", times(product, level.count()));
        count = product;
    }

    /** The first value and the step of what a compiler counts with: an integer loop variable, or else the iteration's number. */
    List<Expr> counting() {
        Level level = levels.get(0);
        return collapsed == 1 && level.loop().counter().type().isInteger()
                ? List.of(bounds.cast(level.first(), Scalar.LONG), level.step())
                : List.of(bounds.whole(0), bounds.whole(1));
    }

    /** Whether a loop variable is an unsigned {@code long} whose bounds are not known to fit a signed one. */
    boolean isUnsignedLong() {
        Type type = levels.get(0).loop().counter().type();
        return (type == Scalar.ULONG || !type.isInteger()) && !(count instanceof Expr.Whole);
    }

    /** Puts each loop's body in its place, so that code between the loops of a nest runs in every iteration. */
    private static Stmt withoutLoops(Stmt statement, List<Stmt.For> found) {
        if (statement instanceof Stmt.For loop) {
            found.add(loop);
            return loop.body();
        }
        if (!(statement instanceof Stmt.Block block)) return statement;
        List<Stmt> statements = new ArrayList<>();
        for (Stmt each : block.statements()) statements.add(withoutLoops(each, found));
        return new Stmt.Block(statements, block.position());
    }

    private Level level(CountedLoop loop, Set<Variable> declaredInside) {
        Level outer = null;
        Position at = loop.limit().position();
        for (Variable variable : Uses.of(List.of(loop.first(), loop.limit(), loop.step())).named) {
            int index = counters().indexOf(variable);
            if (index < 0 && !declaredInside.contains(variable)) continue;
            if (index < 0
                    || outer != null
                    || levels.size() >= collapsed
                    || levels.get(index).outer() != null
                    || Uses.of(List.of(loop.step())).named.contains(variable)) {
                throw CanonicalLoop.refusal(at, "its bounds and step cannot depend on '" + variable + "' in this way");
            }
            outer = levels.get(index);
        }
        Expr step = bounds.let("step", loop.step());
        Expr first = extreme(loop.first(), outer, loop.rises() ? Operator.LESS : Operator.GREATER);
        Expr bound = extreme(loop.limit(), outer, loop.rises() ? Operator.GREATER : Operator.LESS);
        return new Level(
                loop, first, step, bounds.let("count", CanonicalLoop.count(loop, bounds, first, bound, step)), outer);
    }

    /** A bound is linear in the outer counter, so it is at its extreme in the first or the last iteration. */
    private Expr extreme(Expr bound, @Nullable Level outer, Operator further) {
        if (outer == null) return bounds.let("bound", bound);
        Expr early = bounds.let("bound", substitute(bound, outer, outer.first()));
        Expr late = bounds.let("bound", substitute(bound, outer, last(outer)));
        return bounds.let("bound", bounds.choose(bounds.op(further, early, late), early, late));
    }

    private Expr last(Level level) {
        Expr steps = bounds.op(Operator.SUBTRACT, level.count(), bounds.whole(1));
        return CanonicalLoop.value(level.loop(), bounds, level.first(), level.step(), steps);
    }

    private static Expr substitute(Expr bound, Level outer, Expr value) {
        return new Rewriter() {
            @Override
            public Expr expression(Expr e) {
                return e instanceof Expr.Name name
                                && name.variable() == outer.loop().counter()
                        ? value
                        : super.expression(e);
            }
        }.expression(bound);
    }

    private Expr times(Expr a, Expr b) {
        if (Code.is(a, 0)) return a;
        Expr room = bounds.op(Operator.DIVIDE, bounds.cast(bounds.whole(Long.MAX_VALUE), Scalar.ULONG), a);
        Expr product = bounds.choose(
                bounds.op(Operator.GREATER, b, room), bounds.whole(TOO_MANY), bounds.op(Operator.MULTIPLY, a, b));
        return bounds.choose(bounds.op(Operator.EQUAL, a, bounds.whole(0)), a, product);
    }

    /** Source code, like the body. */
    Expr count() {
        return count;
    }

    Stmt body() {
        return body;
    }

    List<Variable> counters() {
        return levels.stream().map(level -> level.loop().counter()).toList();
    }

    boolean isRectangular() {
        return levels.stream().allMatch(level -> level.outer() == null);
    }

    /**
     * Lowers one iteration: its counters are set from its number, and then the body runs.
     *
     * @param body lowers what is to run, once the scope has the counters
     */
    Stmt iteration(Scope scope, Variable number, Supplier<Stmt> body) {
        Code code = new Code(bounds.at);
        Expr inside = null;
        for (int index = 0; index < collapsed; index++) {
            Level level = levels.get(index);
            CountedLoop loop = level.loop();
            Expr steps = steps(index, code.name(number));
            Expr first = level.outer() == null ? level.first() : loop.first();
            if (level.outer() != null) {
                Expr test = code.op(
                        Operator.LESS, steps, CanonicalLoop.count(loop, code, first, loop.limit(), level.step()));
                inside = inside == null ? test : code.op(Operator.AND, inside, test);
            }
            Expr value = scope.expression(CanonicalLoop.value(loop, code, first, level.step(), steps));
            code.declare(scope.privatise(loop.counter()), value);
        }
        for (Variable counter : counters().subList(collapsed, levels.size())) {
            if (!Uses.of(this.body).declared.contains(counter)) code.declare(scope.privatise(counter), null);
        }
        return (inside == null ? code.add(body.get()) : code.when(scope.expression(inside), body.get())).block();
    }

    private Expr steps(int index, Expr number) {
        Expr steps = number;
        for (int inner = collapsed - 1; inner > index; inner--) {
            steps = bounds.op(Operator.DIVIDE, steps, levels.get(inner).count());
        }
        return index == 0
                ? steps
                : bounds.op(Operator.REMAINDER, steps, levels.get(index).count());
    }

    /** Source code for the value that the counter has after the nest has run in order. */
    Expr finalValue(Variable counter) {
        Level level = levels.get(counters().indexOf(counter));
        CountedLoop loop = level.loop();
        Level outer = level.outer();
        if (outer == null) return CanonicalLoop.value(loop, bounds, level.first(), level.step(), level.count());
        Expr first = substitute(loop.first(), outer, last(outer));
        Expr steps =
                CanonicalLoop.count(loop, bounds, first, substitute(loop.limit(), outer, last(outer)), level.step());
        return CanonicalLoop.value(loop, bounds, first, level.step(), steps);
    }

    /** Source code for how many steps from its start a loop's counter has this value. */
    Expr stepsTo(int index, Expr value) {
        return bounds.op(
                Operator.DIVIDE, distance(index, value), levels.get(index).step());
    }

    /** Source code for whether a loop's counter ever has this value. */
    Expr reaches(int index, Expr value) {
        Level level = levels.get(index);
        Expr onStep = Exprs.unary(
                Operator.NOT, bounds.op(Operator.REMAINDER, distance(index, value), level.step()), bounds.at);
        Expr steps = bounds.cast(stepsTo(index, value), Scalar.ULONG);
        return bounds.op(Operator.AND, onStep, bounds.op(Operator.LESS, steps, level.count()));
    }

    private Expr distance(int index, Expr value) {
        Expr first = levels.get(index).first();
        if (first.type().isInteger()) first = bounds.cast(first, Scalar.LONG);
        return bounds.op(Operator.SUBTRACT, bounds.cast(value, first.type()), first);
    }
}
