package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers the blocks that {@link Transformation}s have made, so that the directive before one can take its loops. */
public final class GeneratedLoops {
    /**
     * The parts of a block.
     *
     * @param before declares the bounds
     * @param after gives the counters that outlive the original loops their last values
     */
    record Parts(List<Stmt> before, Stmt loop, List<Stmt> after) {}

    private final IdentityHashMap<Stmt, Parts> blocks = new IdentityHashMap<>();

    Stmt add(Parts parts, Position at) {
        List<Stmt> statements = new ArrayList<>(parts.before);
        statements.add(parts.loop);
        statements.addAll(parts.after);
        Stmt block = new Stmt.Block(statements, at);
        blocks.put(block, parts);
        return block;
    }

    @Nullable
    Parts of(Stmt statement) {
        return blocks.get(statement);
    }

    public boolean contains(Stmt statement) {
        return blocks.containsKey(statement);
    }

    /** The construct with the generated loops as its own, and with their bounds evaluated before it. */
    public Stmt share(Stmt.Construct construct) {
        if (blocks.isEmpty() || !construct.innermost().hasLoop()) return construct;
        List<Parts> taken = new ArrayList<>();
        int depth = Math.max(construct.loops(ClauseKind.COLLAPSE), construct.loops(ClauseKind.ORDERED));
        Stmt nest = bare(requireNonNull(construct.body()), depth, taken);
        if (taken.isEmpty()) return construct;
        Position at = construct.position();
        if (construct.clause(ClauseKind.ORDERED) instanceof Clause.Value)
            throw new BadInputException(at, "a loop with 'ordered(n)' cannot be one that a directive has transformed");
        Code before = new Code(at);
        Code after = new Code(at);
        for (Parts parts : taken) {
            before.statements.addAll(parts.before);
            after.statements.addAll(parts.after);
        }
        Uses inside = Uses.of(nest);
        for (Variable variable : Uses.of(before.block()).named) {
            if (inside.written.contains(variable) || inside.declared.contains(variable))
                throw Transformation.notRectangular(at, variable);
        }
        boolean alone = construct.leaves().equals(List.of(Directive.SIMD));
        Set<Variable> counters = alone ? Set.of() : Uses.of(after.block()).written;
        Stmt shared = new Stmt.Construct(construct.leaves(), withPrivate(construct, counters, inside), nest, at);
        // A device may have other values than the host, and no statement may stand between target and teams.
        if (construct.outermost() == Directive.TARGET || construct.outermost() == Directive.TEAMS)
            return withBounds(before.statements, shared);
        before.add(shared);
        return (alone ? before.add(after.block()) : before).block();
    }

    private Stmt bare(Stmt statement, int loops, List<Parts> taken) {
        if (loops == 0) return statement;
        Parts parts = of(statement);
        if (parts != null) {
            taken.add(parts);
            return bare(parts.loop, loops, taken);
        }
        if (statement instanceof Stmt.For s)
            return new Stmt.For(s.start(), s.condition(), s.step(), bare(s.body(), loops - 1, taken), s.position());
        if (!(statement instanceof Stmt.Block block)) return statement;
        return new Stmt.Block(
                block.statements().stream().map(s -> bare(s, loops, taken)).toList(), block.position());
    }

    /** The original loops' counters are now ordinary variables, which each iteration sets. */
    private static List<Clause> withPrivate(Stmt.Construct construct, Set<Variable> counters, Uses inside) {
        Set<Variable> undecided = new LinkedHashSet<>(inside.named);
        undecided.retainAll(counters);
        for (Clause clause : construct.clauses()) {
            if (!clause.kind().is(ClauseKind.Group.SHARING)) continue;
            for (Expr item : clause.items()) {
                if (item instanceof Expr.Name name
                        && undecided.remove(name.variable())
                        && clause.kind() != ClauseKind.PRIVATE) {
                    throw new BadInputException(
                            item.position(),
                            "'" + clause.kind() + "' is not supported for '" + name.variable()
                                    + "', the variable of a transformed loop");
                }
            }
        }
        List<Clause> clauses = new ArrayList<>(construct.clauses());
        List<Expr> items =
                undecided.stream().map(new Code(construct.position())::name).toList();
        if (!items.isEmpty()) clauses.add(new Clause.Items(ClauseKind.PRIVATE, List.of(), items, construct.position()));
        return clauses;
    }

    /** Writes each bound's expression where its variable is named. */
    private static Stmt withBounds(List<Stmt> declarations, Stmt construct) {
        Map<Variable, Expr> values = new HashMap<>();
        Rewriter substitution = new Rewriter() {
            @Override
            public Expr expression(Expr e) {
                return e instanceof Expr.Name name ? values.getOrDefault(name.variable(), e) : super.expression(e);
            }
        };
        for (Stmt statement : declarations) {
            Stmt.Declare bound = (Stmt.Declare) statement;
            Expr value = requireNonNull(bound.initialiser()).get(0).value();
            values.put(bound.variable(), substitution.expression(value));
        }
        return substitution.statement(construct);
    }
}
