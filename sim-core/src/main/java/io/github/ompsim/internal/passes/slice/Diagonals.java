package io.github.ompsim.internal.passes.slice;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Builtins;
import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.analysis.dependence.VariableUses;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of a nest with a guard such as {@code i != j} alike. If the inner loop covers the outer one's range,
 * every row meets the diagonal once. Where the guard only decides costs, the row's first element can stand for it.
 */
public final class Diagonals extends Rewriter {
    /** The name of an inner loop's copy of the outer counter, which no C program can use. */
    private static final String NAME = "the diagonal";

    /** A rising loop whose body changes neither its counter nor its bounds. */
    private record Range(CountedLoop header, Expr start) {
        boolean covers(Range row) {
            boolean earlier = start instanceof Expr.Whole a
                    && row.start instanceof Expr.Whole b
                    && a.value() >= 0
                    && a.value() <= b.value();
            return (earlier || Nodes.same(start, row.start))
                    && header.hasUnitStride()
                    && header.test() == row.header.test()
                    && header.lvalue().type() == row.header.lvalue().type()
                    && header.limit().type() == row.header.limit().type()
                    && Nodes.same(header.limit(), row.header.limit());
        }
    }

    private final Unit unit;
    private final VariableUses uses = new VariableUses();
    private Stmt.@Nullable For around;

    /** How many of the next nested loops belong to a directive. */
    private long associated;

    private Diagonals(Unit unit) {
        this.unit = unit;
        uses.unit(unit);
        unit.globals().forEach(uses::statement);
    }

    /** Gives each such guard a copy of the outer counter, before outlining hides that loop's bounds. */
    public static Unit mark(Unit unit) {
        return new Diagonals(unit).unit(unit);
    }

    @Override
    public Stmt statement(Stmt statement) {
        Stmt.For outer = around;
        long shared = associated;
        if (statement instanceof Stmt.Construct s) {
            around = null;
            associated =
                    s.innermost().hasLoop() ? Math.max(s.loops(ClauseKind.COLLAPSE), s.loops(ClauseKind.ORDERED)) : 0;
        } else if (statement instanceof Stmt.For s) {
            around = s;
            associated--;
        }
        Stmt copy = super.statement(statement);
        around = outer;
        associated = shared;
        return copy instanceof Stmt.For s && shared <= 0 && outer != null ? marked(s, outer) : copy;
    }

    private Stmt marked(Stmt.For loop, Stmt.For outer) {
        if (Nodes.within(loop.body()).stream().noneMatch(e -> isGuard(e, v -> true, v -> true))) return loop;
        // A construct would capture the copy, which changes what it costs.
        if (Nodes.statements(loop.body()).stream().anyMatch(Stmt.Construct.class::isInstance)) return loop;
        // A jump into a row may come with a counter that is out of range.
        if (new InfiniteLoops.Jumps(outer).enters) return loop;
        Range column = range(loop);
        Range row = range(outer);
        if (column == null || row == null || loop.start() == null || !column.covers(row)) return loop;
        Position at = loop.position();
        Variable i = row.header.counter();
        var diagonal = new Variable(NAME, i.type(), at, Variable.Trait.SYNTHETIC);
        Stmt body = replace(
                loop.body(),
                column.header.counter(),
                i::equals,
                e -> Exprs.binary(
                        e.operator(),
                        new Expr.Name(column.header.counter(), at),
                        new Expr.Name(diagonal, at),
                        e.position()));
        Stmt start = new Stmt.Block(List.of(loop.start(), Stmt.Declare.of(diagonal, new Expr.Name(i, at))), at);
        return new Stmt.For(start, loop.condition(), loop.step(), body, at);
    }

    private @Nullable Range range(Stmt.For loop) {
        CountedLoop header = CountedLoop.of(loop);
        if (header == null || loop.start() == null || loop.condition() == null) return null;
        List<Expr> starts = new ArrayList<>();
        Nodes.assignments(
                loop.start(), (variable, value) -> starts.add(variable == header.counter() ? value : header.lvalue()));
        boolean plain = starts.size() == 1
                && Nodes.bare(loop.condition()) instanceof Expr.Binary test
                && test.operator().isComparison()
                && header.test() != Operator.NOT_EQUAL
                && header.rises()
                && header.step() instanceof Expr.Whole step
                && step.value() > 0
                && header.lvalue().type().size() >= Integer.BYTES
                && loop.step() != null
                && Nodes.bare(loop.step()) instanceof Expr.Update;
        if (!plain) return null;
        Set<Variable> changed = Nodes.assigned(loop.body());
        boolean calls = Nodes.within(loop.body()).stream()
                .anyMatch(e -> e instanceof Expr.Call call && Builtins.calledBy(call, unit) == null);
        Predicate<Variable> fixed = v -> !changed.contains(v)
                && !uses.addressTaken.contains(v)
                && !v.is(Variable.Trait.ON_DEVICE)
                && !v.is(Variable.Trait.VOLATILE)
                && !(calls && v.is(Variable.Trait.GLOBAL));
        Predicate<Expr> bound = whole -> Nodes.within(whole).stream()
                .allMatch(e -> e.type().isInteger()
                        && (e instanceof Expr.Name name
                                ? fixed.test(name.variable()) && name.variable() != header.counter()
                                : e instanceof Expr.Whole
                                        || e instanceof Expr.Binary
                                        || e instanceof Expr.Charged
                                        || (e instanceof Expr.Cast cast && cast.implicit())));
        return fixed.test(header.counter()) && bound.test(starts.get(0)) && bound.test(header.limit())
                ? new Range(header, starts.get(0))
                : null;
    }

    /** The unit with its diagonals moved, or null if the pruned one needs each where it is. */
    static @Nullable Unit move(Unit outlined, Unit pruned, ReadWriteSets.Finder finder) {
        Map<Variable, Variable> counters = new HashMap<>();
        Set<Variable> needed = new HashSet<>();
        for (Stmt statement : Nodes.statements(Nodes.bodies(pruned))) {
            if (!(statement instanceof Stmt.For loop) || loop.start() == null) continue;
            for (Stmt first : loop.start().statements()) {
                if (!(first instanceof Stmt.Declare s && s.variable().name().equals(NAME)) || s.initialiser() == null)
                    continue;
                CountedLoop header = CountedLoop.of(loop);
                if (header == null || Nodes.mentions(s.initialiser().get(0).value(), header.counter()::equals))
                    continue;
                ReadWriteSets sets = finder.of(List.of(replace(
                        loop.body(), header.counter(), s.variable()::equals, e -> Exprs.ofInt(0, e.position()))));
                if (sets.repeats(Set.of(header.counter(), s.variable()))
                        && sets.written().isEmpty()) counters.put(s.variable(), header.counter());
                else needed.add(s.variable());
            }
        }
        counters.keySet().removeAll(needed);
        if (counters.isEmpty()) return null;
        return new Rewriter() {
            @Override
            public Stmt statement(Stmt statement) {
                if (!(statement instanceof Stmt.Declare s)) return super.statement(statement);
                Variable counter = counters.get(s.variable());
                return counter == null
                        ? super.statement(s)
                        : Stmt.Declare.of(s.variable(), new Expr.Name(counter, s.position()));
            }
        }.unit(outlined);
    }

    private static Stmt replace(
            Stmt body, Variable counter, Predicate<Variable> other, Function<Expr.Binary, Expr> guard) {
        return new Rewriter() {
            @Override
            public Expr expression(Expr e) {
                return isGuard(e, counter::equals, other) ? guard.apply((Expr.Binary) e) : super.expression(e);
            }
        }.statement(body);
    }

    private static boolean isGuard(Expr expression, Predicate<Variable> one, Predicate<Variable> other) {
        return expression instanceof Expr.Binary e
                && (e.operator() == Operator.EQUAL || e.operator() == Operator.NOT_EQUAL)
                && e.left() instanceof Expr.Name a
                && e.right() instanceof Expr.Name b
                && ((one.test(a.variable()) && other.test(b.variable()))
                        || (one.test(b.variable()) && other.test(a.variable())));
    }
}
