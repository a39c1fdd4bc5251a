package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The shapes of a function for which gcc 12 calls its runtime in another way. Ops carry these facts, whatever the profile. */
final class GccShapes {
    private static final Set<Directive> PLAIN_CALLS = Set.of(
            Directive.BARRIER,
            Directive.TASKWAIT,
            Directive.TASKYIELD,
            Directive.FLUSH,
            Directive.ERROR,
            Directive.NOTHING);

    /** The constructs whose barrier gcc leaves to the region that they end. */
    private final Set<Position> withoutBarrier = new HashSet<>();

    GccShapes(Stmt function, Predicate<Variable> escapes) {
        new Rewriter() {
            private int depth;

            /** Whether a task that outlives the construct might use a variable around it. */
            private boolean exposed;

            private @Nullable Stmt last;

            @Override
            public Stmt statement(Stmt statement) {
                if (statement instanceof Stmt.Declare declare)
                    exposed |= escapes.test(declare.variable())
                            || declare.variable().type() instanceof Type.Array;
                if (statement instanceof Stmt.Construct construct) construct(construct);
                else if (statement instanceof Stmt.Block || statement.isLoop()) scope(statement);
                else super.statement(statement);
                return statement;
            }

            private void scope(Stmt statement) {
                boolean outside = exposed;
                super.statement(statement);
                exposed = outside;
            }

            private void construct(Stmt.Construct construct) {
                // gcc looks only into a function's last construct.
                if (depth == 0 && !PLAIN_CALLS.contains(construct.outermost())) withoutBarrier.clear();
                exposed |= depth > 0 && construct.clause(ClauseKind.COPYPRIVATE) != null;
                boolean isLoop = construct.leaves().equals(List.of(Directive.PARALLEL, Directive.LOOP));
                if ((construct == last || isLoop) && !exposed && !hasCodeAfterLoop(construct))
                    withoutBarrier.add(construct.position());
                Stmt outer = last;
                boolean plain =
                        construct.innermost() == Directive.PARALLEL && construct.clause(ClauseKind.REDUCTION) == null;
                last = plain ? lastOf(construct.body()) : null;
                depth++;
                scope(construct);
                depth--;
                last = outer;
            }
        }.statement(function);
    }

    private static @Nullable Stmt lastOf(@Nullable Stmt body) {
        Stmt last = body;
        while (last instanceof Stmt.Block block && !block.statements().isEmpty())
            last = block.statements().get(block.statements().size() - 1);
        return last;
    }

    private static boolean hasCodeAfterLoop(Stmt.Construct construct) {
        boolean reduces = construct.clause(ClauseKind.REDUCTION) != null;
        return construct.outermost() == Directive.PARALLEL
                ? reduces
                : construct.outermost() == Directive.FOR && construct.clause(ClauseKind.LASTPRIVATE) != null;
    }

    boolean dropsBarrier(Leaf leaf) {
        return withoutBarrier.contains(leaf.at());
    }

    /** Whether one call forks the team and begins this loop, or these sections. */
    static boolean beginsWithTeam(Leaf leaf, Scope scope, @Nullable LoopNest nest) {
        if (scope.directive() != Directive.PARALLEL) return false;
        Leaf parallel = scope.leaf();
        boolean alone = parallel.inner() != null
                || (parallel.body().unbraced() instanceof Stmt.Construct only
                        && only.position().equals(leaf.at()));
        return alone
                && !parallel.has(ClauseKind.COPYIN)
                && !leaf.has(ClauseKind.ORDERED)
                && !leaf.has(ClauseKind.REDUCTION)
                && !parallel.has(ClauseKind.REDUCTION)
                && (nest == null
                        || leaf.follows(Directive.DISTRIBUTE)
                        || Exprs.fold(nest.count()) instanceof Expr.Whole)
                && Exprs.fold(leaf.value(ClauseKind.SCHEDULE)) instanceof Expr.Whole;
    }
}
