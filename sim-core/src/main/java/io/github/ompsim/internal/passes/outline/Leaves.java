package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Splits a construct into its leaves, and its clauses among them (OpenMP 5.2, section 17.2). */
final class Leaves {
    private Leaves() {}

    /**
     * Answers the outermost leaf.
     *
     * @param before takes the evaluation of a combined construct's clauses, which happens once and outside it
     */
    static Leaf split(Stmt.Construct written, Scope scope, Code before) {
        ClauseRules.check(written);
        List<Directive> directives = bind(written, scope);
        List<Clause> clauses = new ArrayList<>();
        for (Clause clause : written.clauses()) {
            clauses.add(
                    directives.size() > 1 && clause.kind().is(ClauseKind.Group.EVALUATED)
                            ? evaluate(clause, before)
                            : clause);
        }
        keepCounters(written, clauses);
        // The implied clause shows that the last leaf was written as a loop.
        if (written.leaves().equals(List.of(Directive.PARALLEL, Directive.LOOP)))
            clauses.add(new Clause.Choice(ClauseKind.BIND, List.of(), Keyword.PARALLEL, written.position()));
        Stmt.Construct construct = new Stmt.Construct(directives, clauses, written.body(), written.position());
        CodePointer code = scope.outliner.place(written.position());
        Leaf leaf = null;
        for (int index = directives.size() - 1; index >= 0; index--) {
            List<Clause> own = new ArrayList<>();
            for (Clause clause : clauses) {
                if (fallsTo(directives, index, clause)) own.add(clause);
            }
            leaf = new Leaf(construct, directives.get(index), own, leaf, code);
        }
        return requireNonNull(leaf);
    }

    private static boolean fallsTo(List<Directive> directives, int index, Clause clause) {
        Directive directive = directives.get(index);
        List<Directive> inner = directives.subList(index + 1, directives.size());
        boolean takes = ClauseRules.takes(directive, clause);
        boolean takenInside = inner.stream().anyMatch(leaf -> ClauseRules.takes(leaf, clause));
        // A loop has the clauses of the simd or loop that it stands for.
        boolean innermostLoop = inner.isEmpty() && directive.hasLoop();
        return switch (clause.kind()) {
            case PRIVATE, LASTPRIVATE, IN_REDUCTION -> takes && !takenInside;
            case FIRSTPRIVATE -> takes && (!takenInside || directive == Directive.TARGET);
            // Before OpenMP 5.2 teams had no if clause, so it gets only one that can mean nothing else.
            case IF ->
                takes
                        && (directive != Directive.TEAMS
                                || ((Clause.If) clause).leaf() != null
                                || (index == 0 && !takenInside));
            case LINEAR -> innermostLoop;
            case REDUCTION -> directive == Directive.TEAMS || (takes && !takenInside) || (innermostLoop && index == 0);
            case NOWAIT -> takes && (index == 0 || directives.get(0) != Directive.TARGET);
            default -> takes;
        };
    }

    private static Clause evaluate(Clause clause, Code before) {
        return new Rewriter() {
            @Override
            public Expr expression(Expr value) {
                return before.let(clause.kind().toString(), Exprs.decay(value));
            }
        }.clause(clause);
    }

    /**
     * Makes the counters of a {@code simd} or {@code loop} lastprivate, as OpenMP predetermines. Under {@code target}
     * this is skipped, since the values would be lost with the region's copies.
     */
    private static void keepCounters(Stmt.Construct construct, List<Clause> clauses) {
        Directive last = construct.innermost();
        if ((last != Directive.SIMD && last != Directive.LOOP)
                || construct.leaves().contains(Directive.TARGET)) return;
        Set<Variable> decided = new HashSet<>(Uses.of(construct.body()).declared);
        for (Clause clause : clauses) {
            if (clause.kind().is(ClauseKind.Group.SHARING)) decided.addAll(Uses.of(clause.items()).named);
        }
        List<Expr> counters = new ArrayList<>();
        for (Variable counter : new LoopNest(construct).counters()) {
            if (!decided.contains(counter)) counters.add(new Expr.Name(counter, construct.position()));
        }
        if (counters.isEmpty()) return;
        clauses.add(new Clause.Items(
                ClauseKind.LASTPRIVATE, List.of(Keyword.PREDETERMINED), counters, construct.position()));
    }

    /** Drops a {@code simd} that follows another loop directive, and replaces {@code loop} as clang 22 does. */
    private static List<Directive> bind(Stmt.Construct construct, Scope scope) {
        List<Directive> directives = new ArrayList<>(construct.leaves());
        int last = directives.size() - 1;
        if (directives.get(last) == Directive.SIMD
                && last > 0
                && directives.get(last - 1).hasLoop()) {
            directives.remove(last);
        } else if (directives.get(last) == Directive.LOOP) {
            directives.remove(last);
            Directive bound = binding(construct, last > 0 ? directives.get(last - 1) : scope.directive());
            directives.add(bound);
            if (bound == Directive.DISTRIBUTE && directives.get(0) == Directive.TARGET && isPlain(construct, scope)) {
                directives.addAll(List.of(Directive.PARALLEL, Directive.FOR));
            }
        }
        return directives;
    }

    private static Directive binding(Stmt.Construct construct, @Nullable Directive around) {
        Keyword bind = construct.leaves().size() == 1 ? bindClause(construct) : null;
        if (bind == Keyword.TEAMS) return Directive.DISTRIBUTE;
        if (bind != null) return bind == Keyword.PARALLEL ? Directive.FOR : Directive.SIMD;
        if (around == null) {
            throw new BadInputException(construct.position(), "a 'loop' outside every construct needs a 'bind' clause");
        }
        if (around == Directive.TEAMS) return Directive.DISTRIBUTE;
        return around == Directive.PARALLEL ? Directive.FOR : Directive.SIMD;
    }

    /** Whether nothing in the loop might bind a loop of its own to the threads of a team. */
    private static boolean isPlain(Stmt.Construct construct, Scope scope) {
        Uses uses = Uses.of(construct.body());
        return uses.functions.stream().allMatch(scope.outliner::isRoutine)
                && uses.constructs.stream().noneMatch(nested -> bindClause(nested) == Keyword.PARALLEL);
    }

    private static @Nullable Keyword bindClause(Stmt.Construct construct) {
        return construct.clause(ClauseKind.BIND) instanceof Clause.Choice bind ? bind.choice() : null;
    }
}
