package io.github.ompsim.internal.passes.slice;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.op.Op;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the loops of a pruned program whose iterations are all alike into {@link Stmt.Repeat}. */
final class ClosedForms extends Rewriter {
    /** The loops of the input that still run iteration by iteration. */
    final Set<Stmt> open = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The worksharing loops whose iterations are alike, though they have constructs of their own. */
    final Set<Op.Next> alike = new HashSet<>();

    final ReadWriteSets.Finder finder;
    private final ReadWriteSets.Finder withConstructs;
    private long steps;

    ClosedForms(Unit pruned, Collection<Function> pointedTo) {
        finder = new ReadWriteSets.Finder(pruned, pointedTo, false);
        withConstructs = new ReadWriteSets.Finder(pruned, pointedTo, true);
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (statement.isLoop() || statement instanceof Stmt.Chunks) {
            Stmt closed = statement instanceof Stmt.Chunks s
                    ? chunks(s)
                    : ClosedFormBuilder.close(statement, finder, 0, this::statement);
            if (closed != null) return closed;
            open.add(statement);
            if (statement.isLoop())
                closed = ClosedFormBuilder.close(statement, withConstructs, ++steps, this::statement);
            if (closed != null) return closed;
        }
        return super.statement(statement);
    }

    private @Nullable Stmt chunks(Stmt.Chunks s) {
        if (s.size() != null) return null;
        ReadWriteSets sets = finder.of(List.of(s.body()));
        ReadWriteSets whole = sets.isOpaque() ? withConstructs.of(List.of(s.body())) : sets;
        if (sets.isOpaque()
                && whole.repeats(Set.of(s.iteration()))
                && whole.swapped().isEmpty()) alike.add(s.next());
        if (!sets.repeats(Set.of(s.iteration()))) return sets.isOpaque() ? null : inPieces(s);
        Position at = s.position();
        Stmt body = statement(s.body());
        if (sets.continues) body = new Stmt.DoWhile(body, Exprs.ofInt(0, at), at);
        return new Stmt.Chunks(s.next(), s.iteration(), null, new Stmt.Repeat(null, body, at), at);
    }

    /** Runs each chunk as a loop of its own, if that has a closed form between its boundaries. */
    private @Nullable Stmt inPieces(Stmt.Chunks s) {
        Position at = s.position();
        Expr.Name first = Exprs.temporary("first", at);
        Expr.Name size = Exprs.temporary("size", at);
        Expr number = new Expr.Name(s.iteration(), at);
        Stmt loop = new Stmt.For(
                new Stmt.Declare(s.iteration(), List.of(new Stmt.Part(0, first)), at),
                Exprs.binary(Operator.LESS, number, Exprs.binary(Operator.ADD, first, size, at), at),
                Exprs.update(Operator.ADD, number, Exprs.ofLong(1, at), false, at),
                s.body(),
                at);
        Stmt closed = ClosedFormBuilder.close(loop, finder, 0, this::statement);
        return closed == null ? null : new Stmt.Chunks(s.next(), first.variable(), size.variable(), closed, at);
    }
}
