package io.github.ompsim.internal.passes.host;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A program as one would write it for the host: no data moves, and each kernel runs to its end on all the cores. Its
 * questions about devices keep their answers, so that it takes the same paths.
 */
public final class HostVersion extends Rewriter {
    private static final Set<Directive> OF_LEAGUE = EnumSet.of(Directive.TARGET, Directive.TEAMS, Directive.DISTRIBUTE);

    private final int devices;

    /** Whether the threads share the inner {@code parallel} of a {@code teams} region, where it has one, and not its teams' loop. */
    private final boolean inner;

    private final Map<Variable, Variable> copies = new LinkedHashMap<>();
    private boolean inKernel;

    /** Whether the current kernel's league has become a team of threads. */
    private boolean inTeam;

    /** Whether some construct of the current kernel is left, for a {@code loop} to bind to. */
    private boolean inConstruct;

    private boolean hasChoice;

    private final boolean hasGroupprivate;

    private HostVersion(Unit unit, int devices, boolean inner) {
        hasGroupprivate =
                unit.globals().stream().anyMatch(global -> global.variable().is(Variable.Trait.GROUPPRIVATE));
        this.devices = devices;
        this.inner = inner;
    }

    /** One version, or two if some kernel has two levels of parallelism, of which either may suit the host better. */
    public static List<Unit> of(Unit unit, int devices) {
        HostVersion outer = new HostVersion(unit, devices, false);
        Unit first = outer.unit(unit);
        return outer.hasChoice ? List.of(first, new HostVersion(unit, devices, true).unit(unit)) : List.of(first);
    }

    @Override
    public Variable variable(Variable variable) {
        return copies.getOrDefault(variable, variable);
    }

    @Override
    public Expr expression(Expr e) {
        if (Nodes.calls(e, "omp_get_num_devices") || Nodes.calls(e, "omp_get_initial_device"))
            return Exprs.ofInt(devices, e.position());
        return inKernel && Nodes.calls(e, "omp_is_initial_device") ? Exprs.ofInt(0, e.position()) : super.expression(e);
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (!(statement instanceof Stmt.Construct s)) return super.statement(statement);
        if (inKernel) return inKernel(s);
        if (!s.outermost().isDevice()) return super.statement(s);
        List<Stmt> steps = new ArrayList<>();
        if (s.clause(ClauseKind.DEPEND) != null)
            steps.add(new Stmt.Construct(List.of(Directive.TASKWAIT), List.of(), null, s.position()));
        if (s.outermost() == Directive.TARGET) kernel(s, steps);
        else if (s.clauses().stream().anyMatch(clause -> clause.kind().is(ClauseKind.Group.SHARING)))
            steps.add(super.statement(s));
        else if (s.body() != null) steps.add(statement(s.body()));
        return new Stmt.Block(steps, s.position());
    }

    private void kernel(Stmt.Construct target, List<Stmt> steps) {
        // Code that shares its work out by the team's number needs its teams, and falls back on the host as it is.
        // So does code in which each team may have a variable of its own.
        if (hasGroupprivate || Nodes.within(target).stream().anyMatch(e -> Nodes.calls(e, "omp_get_team_num"))) {
            steps.add(target);
            return;
        }
        for (Variable scalar : changedByValue(target)) {
            copies.put(scalar, new Variable(scalar.name(), scalar.type(), scalar.position()));
            steps.add(Stmt.Declare.of(variable(scalar), new Expr.Name(scalar, target.position())));
        }
        inKernel = true;
        steps.add(inKernel(target));
        inKernel = false;
        copies.clear();
    }

    /** The scalars whose new values stay in the kernel. */
    private static Set<Variable> changedByValue(Stmt.Construct target) {
        Set<Variable> scalars = Nodes.assigned(target);
        scalars.removeIf(v -> !(v.type().isScalar() || v.type().isComplex())
                || v.is(Variable.Trait.ON_DEVICE)
                || target.clause(ClauseKind.DEFAULTMAP) != null);
        for (Stmt statement : Nodes.statements(target)) {
            if (statement instanceof Stmt.Declare s) scalars.remove(s.variable());
        }
        for (Clause clause : target.clauses()) {
            if (clause.kind() == ClauseKind.PRIVATE || clause.kind() == ClauseKind.FIRSTPRIVATE) continue;
            for (Expr item : clause.items()) {
                if (item instanceof Expr.Name name) scalars.remove(name.variable());
            }
        }
        return scalars;
    }

    private Stmt inKernel(Stmt.Construct construct) {
        List<Directive> leaves = leaves(construct);
        List<Clause> clauses = new ArrayList<>();
        // Each thread of a former league has its own copy of what the teams reduce.
        boolean reduced = inTeam && construct.outermost() == Directive.DISTRIBUTE;
        for (Clause clause : construct.clauses()) {
            boolean kept = switch (clause.kind()) {
                case NUM_THREADS, DEFAULT, IF, BIND -> false;
                case SCHEDULE -> ((Clause.Schedule) clause).type() != Keyword.STATIC;
                case NOWAIT -> construct.outermost() != Directive.TARGET;
                case REDUCTION, FIRSTPRIVATE, LASTPRIVATE -> !reduced;
                default -> true;
            };
            if (kept && leaves.stream().anyMatch(leaf -> leaf.takes(clause.kind()))) clauses.add(clause(clause));
        }
        boolean outer = inTeam;
        boolean enclosed = inConstruct;
        inConstruct |= !leaves.isEmpty();
        inTeam |= construct.innermost() == Directive.TEAMS && !leaves.isEmpty();
        Stmt body = optional(construct.body());
        inTeam = outer;
        inConstruct = enclosed;
        return leaves.isEmpty()
                ? requireNonNull(body)
                : new Stmt.Construct(leaves, clauses, body, construct.position());
    }

    private List<Directive> leaves(Stmt.Construct construct) {
        List<Directive> leaves = new ArrayList<>(construct.leaves());
        leaves.removeAll(OF_LEAGUE);
        List<Directive> loop = construct.innermost() == Directive.SIMD
                ? List.of(Directive.FOR, Directive.SIMD)
                : List.of(Directive.FOR);
        if (inTeam && construct.outermost() == Directive.DISTRIBUTE) return loop;
        if (!inConstruct && construct.outermost() == Directive.LOOP) return List.of();
        if (!construct.leaves().contains(Directive.TEAMS) || leaves.contains(Directive.PARALLEL)) return leaves;
        Set<Directive> within = EnumSet.noneOf(Directive.class);
        for (Stmt statement : Nodes.statements(construct)) {
            if (statement instanceof Stmt.Construct s) within.addAll(s.leaves());
        }
        hasChoice |= within.contains(Directive.PARALLEL);
        boolean shares = within.contains(Directive.DISTRIBUTE) || within.contains(Directive.LOOP);
        if (!shares || (inner && within.contains(Directive.PARALLEL))) return List.of();
        leaves = new ArrayList<>(List.of(Directive.PARALLEL));
        if (construct.innermost().hasLoop()) leaves.addAll(loop);
        return leaves;
    }
}
