package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks a construct's clauses. The C parser has made some of these checks already, but the builder has not. */
final class ClauseRules {
    private static final Set<ClauseKind> ONCE =
            EnumSet.of(ClauseKind.DEFAULT, ClauseKind.COLLAPSE, ClauseKind.ORDERED, ClauseKind.NOWAIT);

    private ClauseRules() {}

    static boolean takes(Directive directive, Clause clause) {
        if (clause instanceof Clause.If condition && condition.leaf() != null) return condition.leaf() == directive;
        return directive.takes(clause.kind());
    }

    /** Refuses clauses that no leaf takes, that are repeated or that contradict one another. */
    static void check(Stmt.Construct construct) {
        Set<String> seen = new HashSet<>();
        Map<Variable, ClauseKind> sharing = new HashMap<>();
        for (Clause clause : construct.clauses()) {
            ClauseKind kind = clause.kind();
            if (construct.leaves().stream().noneMatch(leaf -> takes(leaf, clause))) {
                throw new BadInputException(
                        clause.position(),
                        "the clause '" + kind + "' is not supported on '" + Directive.spell(construct.leaves()) + "'");
            }
            String key = kind + (clause instanceof Clause.If condition ? " " + condition.leaf() : "");
            if (kind == ClauseKind.DEFAULT) key += clause.modifiers();
            if ((ONCE.contains(kind) || kind.is(ClauseKind.Group.EVALUATED)) && !seen.add(key)) {
                throw new BadInputException(clause.position(), "the clause '" + kind + "' is given twice");
            }
            if (kind.is(ClauseKind.Group.SHARING) || clause instanceof Clause.Mapping)
                GroupCopies.checkUnlisted(clause);
            if (!kind.is(ClauseKind.Group.SHARING)) continue;
            for (Expr item : clause.items()) {
                if (item instanceof Expr.Name whole) share(whole, kind, sharing.put(whole.variable(), kind));
            }
        }
        if (construct.clause(ClauseKind.GRAINSIZE) != null && construct.clause(ClauseKind.NUM_TASKS) != null) {
            throw new BadInputException(construct.position(), "'grainsize' and 'num_tasks' exclude each other");
        }
    }

    private static void share(Expr.Name item, ClauseKind clause, @Nullable ClauseKind earlier) {
        Variable variable = item.variable();
        if (variable.is(Variable.Trait.THREADPRIVATE)) {
            throw new BadInputException(
                    item.position(), "'" + variable + "' is threadprivate, so it cannot be in '" + clause + "'");
        }
        if (earlier == null) return;
        if (EnumSet.of(earlier, clause).equals(EnumSet.of(ClauseKind.FIRSTPRIVATE, ClauseKind.LASTPRIVATE))) return;
        throw new BadInputException(
                item.position(), "'" + variable + "' is in both '" + earlier + "' and '" + clause + "'");
    }

    static BadInputException unsupported(Object word, Clause clause) {
        return new BadInputException(
                clause.position(), "'" + word + "' is not supported in this '" + clause.kind() + "' clause");
    }
}
