package io.github.ompsim.internal.passes.slice;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Increment;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A loop whose iterations are all alike but for its counters. Its closed form takes them in bulk:
 *
 * <pre>while (i &lt; n) { long trips = n - i; repeat (trips) body; i += trips; }</pre>
 *
 * A time step runs once instead, and the runtime says how many it stands for.
 */
final class ClosedFormBuilder {
    private final Position at;
    private final boolean testsFirst;
    private final List<Stmt> before = new ArrayList<>();
    private final List<Stmt> body = new ArrayList<>();
    private final List<Increment> increments = new ArrayList<>();

    /** What each iteration does after its body, even after a {@code continue}. */
    private final List<Stmt> tail = new ArrayList<>();

    /** What a time step prints of its progress, which goes on through those that are passed over. */
    private final List<Stmt> reports = new ArrayList<>();

    private final List<Stmt> after = new ArrayList<>();

    /** How many of the increments belong to the loop's header. The rest were taken out of its body. */
    private int inHeader;

    /** The first increment, if it is in the step of a {@code for}. */
    private @Nullable Increment stepped;

    private @Nullable IndexSetSplitter boundaries;

    /** Not 0 for a loop of time steps, whose iterations have constructs and so must run one by one. */
    private long steps;

    private ClosedFormBuilder(Position at, boolean testsFirst) {
        this.at = at;
        this.testsFirst = testsFirst;
    }

    /**
     * The closed form, or null if there is none. {@code inner} rewrites the statements that it is made of.
     *
     * @param steps a number for a loop of time steps, or 0 for any other
     */
    static @Nullable Stmt close(Stmt loop, ReadWriteSets.Finder finder, long steps, UnaryOperator<Stmt> inner) {
        ClosedFormBuilder counted = new ClosedFormBuilder(loop.position(), loop instanceof Stmt.For);
        counted.steps = steps;
        if (loop instanceof Stmt.DoWhile s) return counted.close(s.condition(), s.body(), finder, inner);
        if (!(loop instanceof Stmt.For s) || s.condition() == null) return null;
        if (s.start() != null) counted.before.addAll(s.start().statements());
        if (s.step() != null) counted.split(s.step(), counted.tail);
        if (!counted.increments.isEmpty()) counted.stepped = counted.increments.get(0);
        return counted.close(s.condition(), s.body(), finder, inner);
    }

    private @Nullable Stmt close(Expr written, Stmt statement, ReadWriteSets.Finder finder, UnaryOperator<Stmt> inner) {
        Expr condition = test(written);
        inHeader = increments.size();
        boolean continues = finder.of(List.of(statement)).continues;
        if (continues) {
            body.add(statement);
        } else {
            for (Stmt each : statement.statements()) {
                if (each instanceof Stmt.Evaluate s) split(s.expression(), body);
                else body.add(each);
            }
        }
        List<Stmt> iteration = new ArrayList<>();
        iteration.add(continues ? once(body) : new Stmt.Block(List.copyOf(body), at));
        iteration.addAll(tail);
        List<Expr> printed = new ArrayList<>();
        List<Stmt> silent = new ArrayList<>();
        for (Stmt each : body) {
            List<Expr> operands = steps == 0 || stepped == null ? null : finder.printed(each);
            if (operands != null) printed.addAll(operands);
            (operands == null ? silent : reports).add(each);
        }
        silent.addAll(tail);

        Set<Variable> counters = new HashSet<>();
        for (Increment increment : increments) {
            Variable counter = finder.variable(increment.counter());
            if (counter == null) return null;
            counters.add(counter);
        }
        ReadWriteSets sets = sets(reports.isEmpty() ? iteration : silent, counters, finder);
        if (sets == null || (steps != 0 && !sets.hasTeamwork)) return null;
        if (!sets.swapped().isEmpty()) steps = -steps;

        Set<Variable> hidden = new HashSet<>(counters);
        if (stepped != null) hidden.remove(finder.variable(stepped.counter()));
        if (!printed.stream().allMatch(operand -> finder.of(operand).isInvariant(sets, hidden))) return null;

        Predicate<Expr> invariant = expression -> finder.of(expression).isInvariant(sets, counters);
        for (Increment increment : increments) {
            if (!invariant.test(increment.step())) return null;
        }
        if (boundaries != null && !boundaries.operands.stream().allMatch(invariant)) return null;
        Expr count = TripCount.of(condition, increments, invariant);
        if (count == null) return null;
        before.replaceAll(inner);
        // Other threads can see a time step's increments, so those stay before its barriers.
        if (steps != 0 && !continues) iteration.set(0, statement);
        return assemble(condition, count, inner.apply(new Stmt.Block(iteration, at)));
    }

    /** Null unless the iterations are alike, at least between boundaries. */
    private @Nullable ReadWriteSets sets(List<Stmt> iteration, Set<Variable> counters, ReadWriteSets.Finder finder) {
        ReadWriteSets whole = finder.of(iteration);
        if (whole.repeats(counters)) return whole;
        if (whole.isOpaque()
                || stepped == null
                || !(stepped.step() instanceof Expr.Whole by)
                || (by.value() != 1 && by.value() != -1)) return null;
        Variable counter = requireNonNull(finder.variable(stepped.counter()));
        if (increments.stream()
                        .filter(increment -> finder.variable(increment.counter()) == counter)
                        .count()
                > 1) return null;
        boundaries = new IndexSetSplitter(finder, counter, by.value() > 0);
        ReadWriteSets between = finder.of(List.of(boundaries.statement(new Stmt.Block(iteration, at))));
        counters.addAll(boundaries.aliases.keySet());
        return between.repeats(counters) ? between : null;
    }

    private Stmt assemble(Expr condition, Expr count, Stmt iteration) {
        Expr one = Exprs.ofLong(1, at);
        Expr.Name trips = Exprs.temporary("trips", at);
        Expr known = Exprs.convert(testsFirst ? count : Exprs.conditional(condition, count, one, at), Type.Scalar.LONG);
        List<Stmt> bulk = new ArrayList<>();
        bulk.add(Stmt.Declare.of(trips.variable(), known));
        // A count of 2^63 or more has wrapped.
        Stmt most = new Stmt.Evaluate(Exprs.assign(trips, Exprs.ofLong(Long.MAX_VALUE, at), at));
        bulk.add(new Stmt.If(Exprs.binary(Operator.LESS, trips, one, at), most, null, at));
        if (boundaries != null) bulk.addAll(boundaries.limit(trips));
        if (steps == 0) {
            bulk.add(new Stmt.Repeat(trips, iteration, at));
        } else {
            Expr passed = query(Routine.TIME_STEP, Exprs.ofLong(steps, at), trips);
            // Each thread would print all of its steps at once, and not in turn with the others.
            Expr inTeam = Exprs.binary(Operator.GREATER, query(Routine.GET_NUM_THREADS), one, at);
            if (!reports.isEmpty()) passed = Exprs.conditional(inTeam, one, passed, at);
            bulk.add(new Stmt.Evaluate(Exprs.assign(trips, passed, at)));
            bulk.add(iteration);
        }
        if (!reports.isEmpty()) {
            List<Stmt> passed = new ArrayList<>();
            for (Increment increment : increments) passed.add(increment.times(one));
            passed.addAll(reports);
            Expr more = Exprs.binary(Operator.GREATER, trips, one, at);
            bulk.add(new Stmt.For(
                    null,
                    more,
                    Exprs.update(Operator.SUBTRACT, trips, one, false, at),
                    new Stmt.Block(passed, at),
                    at));
        }
        for (int i = 0; i < increments.size(); i++) {
            boolean ranOnce = steps != 0 && i >= inHeader;
            bulk.add(increments.get(i).times(ranOnce ? Exprs.binary(Operator.SUBTRACT, trips, one, at) : trips));
        }
        Stmt round = new Stmt.Block(bulk, at);

        List<Stmt> whole = new ArrayList<>(before);
        whole.add(testsFirst ? new Stmt.For(null, condition, null, round, at) : new Stmt.DoWhile(round, condition, at));
        whole.addAll(after);
        return new Stmt.Block(whole, at);
    }

    private Expr query(Routine routine, Expr... operands) {
        Op query = new Op.Query(new CodePointer(0, at.file(), at.line(), at.column(), ""), routine);
        return new Expr.Request(query, List.of(operands), null, at);
    }

    /** Takes the charge, and the increment of {@code while (n-- > 0)}, out of the condition. */
    private Expr test(Expr condition) {
        if (condition instanceof Expr.Charged e) {
            tail.add(charge(e));
            if (testsFirst) after.add(charge(e));
            return test(e.value());
        }
        return counting(condition, true);
    }

    private Expr counting(Expr expression, boolean top) {
        if (top && expression instanceof Expr.Binary e && e.operator().isComparison()) {
            return new Expr.Binary(e.operator(), counting(e.left(), false), e.right(), e.type(), e.position());
        }
        if (expression instanceof Expr.Cast e) {
            return new Expr.Cast(counting(e.operand(), false), e.type(), e.implicit(), e.position());
        }
        if (!(expression instanceof Expr.Update e) || (e.postfix() && !testsFirst)) return expression;
        Increment increment = Increment.exact(e);
        if (increment == null) return expression;
        increments.add(increment);
        if (testsFirst) (e.postfix() ? after : before).add(new Stmt.Evaluate(e));
        return e.target();
    }

    /** Sorts the parts of an expression statement into increments and the rest. */
    private void split(Expr expression, List<Stmt> rest) {
        Increment increment = Increment.exact(expression);
        if (increment != null) {
            increments.add(increment);
        } else if (expression instanceof Expr.Charged e) {
            rest.add(charge(e));
            split(e.value(), rest);
        } else if (expression instanceof Expr.Binary e && e.operator() == Operator.COMMA) {
            split(e.left(), rest);
            split(e.right(), rest);
        } else if (!(expression instanceof Expr.Whole)) {
            rest.add(new Stmt.Evaluate(expression));
        }
    }

    private Stmt once(List<Stmt> statements) {
        return new Stmt.DoWhile(new Stmt.Block(statements, at), Exprs.ofInt(0, at), at);
    }

    private static Stmt charge(Expr.Charged charged) {
        return Stmt.charge(charged.cost(), charged.position());
    }
}
