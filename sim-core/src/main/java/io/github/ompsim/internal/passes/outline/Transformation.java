package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One loop-transforming construct (OpenMP 6.0, chapter 11). It is applied as the source is read, so every pass sees only
 * the plain loops that it generates. Those count logical iterations, from which the innermost body sets the original counters.
 */
public final class Transformation {
    /** An original loop, with its bounds evaluated. */
    private record Axis(Stmt.For source, CountedLoop loop, Expr first, Expr step, Expr count) {
        boolean outlivesLoop() {
            return !Uses.of(source.start()).declared.contains(loop.counter());
        }
    }

    /** A generated loop, which rises to its limit. */
    private record Header(Variable counter, Expr first, Expr limit, Expr step) {}

    private final GeneratedLoops generated;
    private final String name;
    private final Code before;
    private final List<Stmt> after = new ArrayList<>();
    private final Set<Variable> counters = new HashSet<>();
    private final List<Axis> axes = new ArrayList<>();
    private final List<Header> headers = new ArrayList<>();

    /** The logical iteration of each axis, in terms of the generated counters. */
    private final List<Expr> iterations = new ArrayList<>();

    /** What holds in each iteration that is not empty. */
    private final List<Expr> guards = new ArrayList<>();

    public Transformation(GeneratedLoops generated, String name, Position at) {
        this.generated = generated;
        this.name = name;
        before = new Code(at);
    }

    /** In each of these, the {@code depth} includes any inner loops that only the directive before this one takes. */
    public Stmt reverse(Stmt nest, int depth) {
        Stmt body = take(nest, depth, after);
        Axis axis = axes.get(0);
        Expr last = before.op(Operator.SUBTRACT, axis.count, before.whole(1));
        iterations.add(before.op(Operator.SUBTRACT, last, plain(axis)));
        return finish(body);
    }

    /** The order has each loop's number, from 0, at its new depth. */
    public Stmt interchange(Stmt nest, int depth, List<Integer> order) {
        Stmt body = take(nest, depth, after);
        List<Expr> moved = new ArrayList<>();
        for (int number : order) moved.add(plain(axes.get(number)));
        for (int number = 0; number < order.size(); number++) iterations.add(moved.get(order.indexOf(number)));
        return finish(body);
    }

    /**
     * The outer loops pick a tile and the inner ones an offset in it, or for {@code stripe} the other way round. With
     * {@code rectangular} a partial tile has empty iterations, so that a directive can take the inner loops too.
     */
    public Stmt tile(Stmt nest, int depth, List<Expr> written, boolean rectangular) {
        boolean stripes = name.equals("stripe");
        Stmt body = take(nest, depth, after);
        List<Expr> sizes = written.stream().map(this::size).toList();
        List<Expr> outer = new ArrayList<>();
        for (int k = 0; k < sizes.size(); k++)
            outer.add(grid(written.get(k).position(), axes.get(k), sizes.get(k), stripes));
        for (int k = 0; k < sizes.size(); k++) {
            Axis axis = axes.get(k);
            Expr size = sizes.get(k);
            Position at = axis.source.position();
            if (rectangular || divides(size, axis)) {
                iterations.add(before.op(Operator.ADD, outer.get(k), grid(at, axis, size, !stripes)));
                if (!divides(size, axis)) guards.add(before.op(Operator.LESS, iterations.get(k), axis.count));
            } else if (stripes) {
                iterations.add(loop(at, outer.get(k), axis.count, size));
            } else {
                Expr end = before.op(Operator.ADD, outer.get(k), size);
                Expr limit = before.choose(before.op(Operator.LESS, end, axis.count), end, axis.count);
                iterations.add(loop(at, outer.get(k), limit, before.whole(1)));
            }
        }
        return finish(body);
    }

    /** Fuses {@code count} loops of the block from number {@code first} on, or all the rest if the count is 0. */
    public Stmt fuse(Stmt block, int first, int count) {
        List<Stmt> loops = new ArrayList<>();
        flatten(block, loops);
        if ((long) first + Math.max(1, count) > loops.size()) {
            throw new BadInputException(
                    before.at,
                    "'fuse' needs " + ((long) first + Math.max(1, count)) + " or more loops, not " + loops.size());
        }
        List<Stmt> range = loops.subList(first, count == 0 ? loops.size() : first + count);
        List<Stmt> bodies = range.stream().map(loop -> take(loop, 1, after)).toList();
        Axis leader = axes.get(0);
        Expr longest = leader.count;
        for (Axis axis : axes) {
            if (!isAsLong(axis, leader))
                longest = before.let(
                        "count", before.choose(before.op(Operator.LESS, longest, axis.count), axis.count, longest));
        }
        boolean even = axes.stream().allMatch(axis -> isAsLong(axis, leader));
        Expr number = loop(leader.source.position(), before.whole(0), longest, before.whole(1));
        Code fused = new Code(before.at);
        for (int k = 0; k < axes.size(); k++) {
            Axis axis = axes.get(k);
            Stmt body = bodies.get(k);
            if (Nodes.statements(body).stream().anyMatch(Stmt.Continue.class::isInstance))
                body = new Stmt.DoWhile(body, Exprs.ofInt(0, body.position()), body.position());
            Stmt own = set(axis, number, new Code(axis.source.position()))
                    .add(body)
                    .block();
            if (even || Nodes.same(axis.count, longest)) fused.add(own);
            else fused.when(fused.op(Operator.LESS, number, axis.count), own);
        }
        range.clear();
        loops.add(first, wrap(fused.block()));
        return loops.size() == 1 ? loops.get(0) : new Stmt.Block(loops, before.at);
    }

    private void flatten(Stmt statement, List<Stmt> loops) {
        if (statement instanceof Stmt.For || generated.contains(statement)) loops.add(statement);
        else if (statement instanceof Stmt.Block block) block.statements().forEach(inner -> flatten(inner, loops));
        else throw new BadInputException(statement.position(), "'fuse' needs a block that holds only 'for' loops");
    }

    private static boolean isAsLong(Axis a, Axis b) {
        return Nodes.same(a.count, b.count)
                || (a.loop.test() == b.loop.test()
                        && Nodes.same(a.loop.first(), b.loop.first())
                        && Nodes.same(a.loop.limit(), b.loop.limit())
                        && Nodes.same(a.loop.step(), b.loop.step()));
    }

    /** Makes axes of so many loops, adds the code for their counters' last values, and answers the innermost body. */
    private Stmt take(Stmt statement, int depth, List<Stmt> last) {
        if (depth == 0) return statement;
        GeneratedLoops.Parts parts = generated.of(statement);
        if (parts != null) {
            for (Stmt bound : parts.before()) checkInvariant(Uses.of(bound), bound.position());
            before.statements.addAll(parts.before());
            Stmt body = take(parts.loop(), depth, last);
            last.addAll(parts.after());
            for (Stmt each : parts.after()) counters.addAll(Uses.of(each).written);
            return body;
        }
        if (statement instanceof Stmt.Block block && block.statements().size() == 1)
            return take(block.statements().get(0), depth, last);
        if (!(statement instanceof Stmt.For source)) {
            String where = axes.isEmpty() ? "" : ", with no other statement in the loop around it";
            throw new BadInputException(statement.position(), "'" + name + "' needs a 'for' loop here" + where);
        }
        CountedLoop loop = CanonicalLoop.of(source);
        checkInvariant(Uses.of(List.of(loop.first(), loop.limit(), loop.step())), source.position());
        counters.add(loop.counter());
        Expr first = before.let("first", loop.first());
        Expr step = before.let("step", loop.step());
        Expr count =
                before.let("count", CanonicalLoop.count(loop, before, first, before.let("limit", loop.limit()), step));
        Axis axis = new Axis(source, loop, first, step, count);
        axes.add(axis);
        Code inner = new Code(source.position());
        Stmt body = take(source.body(), depth - 1, inner.statements);
        Code code = new Code(source.position());
        if (axis.outlivesLoop()) set(axis, count, code);
        if (!inner.statements.isEmpty()) code.when(code.op(Operator.GREATER, count, code.whole(0)), inner.block());
        last.addAll(code.statements);
        return body;
    }

    private void checkInvariant(Uses bounds, Position at) {
        for (Variable variable : bounds.named) {
            if (counters.contains(variable)) throw notRectangular(at, variable);
        }
    }

    static BadInputException notRectangular(Position at, Variable variable) {
        return new BadInputException(
                at, "the bounds of a transformed loop cannot depend on '" + variable + "', which its nest changes");
    }

    /** As with clang, a size that turns out to be less than 1 counts as 1. */
    private Expr size(Expr written) {
        Expr size = before.let("size", before.cast(written, Scalar.LONG));
        return before.let(
                "size", before.choose(before.op(Operator.GREATER, size, before.whole(0)), size, before.whole(1)));
    }

    private static boolean divides(Expr size, Axis axis) {
        return size instanceof Expr.Whole by && axis.count instanceof Expr.Whole all && all.value() % by.value() == 0;
    }

    /** Adds a loop over the offsets in a tile, or else over the tiles. */
    private Expr grid(Position at, Axis axis, Expr size, boolean offsets) {
        return loop(at, before.whole(0), offsets ? size : axis.count, offsets ? before.whole(1) : size);
    }

    private Expr plain(Axis axis) {
        return loop(axis.source.position(), before.whole(0), axis.count, before.whole(1));
    }

    /** Adds a loop inside those generated so far, and answers its counter. */
    private Expr loop(Position at, Expr first, Expr limit, Expr step) {
        Expr.Name counter = Exprs.temporary("iteration", at);
        headers.add(new Header(counter.variable(), first, limit, step));
        return counter;
    }

    private static Code set(Axis axis, Expr iteration, Code code) {
        Expr value = CanonicalLoop.value(axis.loop, code, axis.first, axis.step, iteration);
        if (axis.outlivesLoop()) code.set(axis.loop.lvalue(), value);
        else code.declare(axis.loop.counter(), value);
        return code;
    }

    private Stmt finish(Stmt body) {
        while (iterations.size() < axes.size()) iterations.add(plain(axes.get(iterations.size())));
        Code code = new Code(axes.get(axes.size() - 1).source.position());
        for (int k = 0; k < axes.size(); k++) set(axes.get(k), iterations.get(k), code);
        Stmt inside = code.add(body).block();
        for (Expr guard : guards) inside = new Stmt.If(guard, inside, null, code.at);
        return wrap(inside);
    }

    private Stmt wrap(Stmt body) {
        Stmt nest = body;
        for (int k = headers.size() - 1; k >= 0; k--) {
            Header header = headers.get(k);
            Code code = new Code(header.counter.position());
            Expr counter = code.name(header.counter);
            nest = new Stmt.For(
                    Stmt.Declare.of(header.counter, header.first),
                    code.op(Operator.LESS, counter, header.limit),
                    Exprs.update(Operator.ADD, counter, header.step, false, code.at),
                    nest,
                    code.at);
        }
        return generated.add(new GeneratedLoops.Parts(before.statements, nest, after), before.at);
    }
}
