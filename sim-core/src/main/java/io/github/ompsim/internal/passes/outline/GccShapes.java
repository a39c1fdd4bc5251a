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

            /** Whether a task that outlives the construct might use a variable of the region around it. */
            private boolean exposed;

            private @Nullable Stmt last;

            @Override
            public Stmt statement(Stmt statement) {
                exposed |= declaresAddressable(statement);
                if (statement instanceof Stmt.Construct construct) construct(construct);
                else if (statement instanceof Stmt.Block || statement.isLoop()) scope(statement);
                else super.statement(statement);
                return statement;
            }

            private boolean isAddressable(Variable variable) {
                return !variable.is(Variable.Trait.GLOBAL)
                        && (escapes.test(variable) || variable.type() instanceof Type.Array);
            }

            private boolean declaresAddressable(Stmt statement) {
                return statement instanceof Stmt.Declare declare && isAddressable(declare.variable());
            }

            private boolean keepsLastBarrier(Stmt.Construct region) {
                Uses uses = Uses.of(region);
                return uses.hasClause(Directive.CANCEL, ClauseKind.PARALLEL)
                        || uses.named.stream()
                                .anyMatch(variable -> !uses.declared.contains(variable) && isAddressable(variable));
            }

            private boolean iterationsHaveAddressable(Stmt.Construct construct) {
                return construct.body() instanceof Stmt.For loop
                        && loop.body() instanceof Stmt.Block block
                        && block.statements().stream().anyMatch(this::declaresAddressable);
            }

            private void scope(Stmt statement) {
                boolean outside = exposed;
                super.statement(statement);
                exposed = outside;
            }

            private void construct(Stmt.Construct construct) {
                // gcc looks only into a function's last construct.
                boolean isCall =
                        PLAIN_CALLS.contains(construct.outermost()) && construct.clause(ClauseKind.DEPEND) == null;
                if (depth == 0 && !isCall) withoutBarrier.clear();
                exposed |= depth > 0 && construct.clause(ClauseKind.COPYPRIVATE) != null;
                boolean isLoop = construct.leaves().equals(List.of(Directive.PARALLEL, Directive.LOOP));
                boolean outside = exposed;
                boolean forks = construct.leaves().contains(Directive.PARALLEL);
                if (forks) exposed = keepsLastBarrier(construct);
                boolean reduces = forks && construct.clause(ClauseKind.REDUCTION) != null;
                if ((isLoop || (construct == last && !iterationsHaveAddressable(construct))) && !exposed && !reduces)
                    withoutBarrier.add(construct.position());
                Stmt outer = last;
                boolean plain =
                        construct.innermost() == Directive.PARALLEL && construct.clause(ClauseKind.REDUCTION) == null;
                last = plain ? lastOf(construct.body()) : null;
                depth++;
                scope(construct);
                depth--;
                last = outer;
                exposed = outside;
            }
        }.statement(function);
    }

    private static @Nullable Stmt lastOf(@Nullable Stmt body) {
        Stmt last = body;
        while (last instanceof Stmt.Block block && !block.statements().isEmpty())
            last = block.statements().get(block.statements().size() - 1);
        return last;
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
