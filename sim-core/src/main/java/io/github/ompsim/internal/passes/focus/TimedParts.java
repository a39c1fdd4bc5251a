package io.github.ompsim.internal.passes.focus;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Builtins;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the statements that lie between two readings of a clock in one block, and tells the runtime of those readings. */
public final class TimedParts extends Rewriter {
    private static final Set<String> LONG = Set.of("work", "compute", "memcpy", "memset");

    private final Unit unit;
    private final List<String> names;
    private final Map<Function, Boolean> timers = new HashMap<>();

    /** What follows each statement that reads a clock. */
    private final IdentityHashMap<Stmt, List<Stmt>> queries = new IdentityHashMap<>();

    private TimedParts(Unit unit, List<String> names) {
        this.unit = unit;
        this.names = names;
    }

    /** Adds the focus for each part to the names, which start empty. */
    public static Unit mark(Unit unit, List<String> names) {
        TimedParts parts = new TimedParts(unit, names);
        return Nodes.within(Nodes.bodies(unit)).stream().anyMatch(parts::isClock) ? parts.unit(unit) : unit;
    }

    @Override
    public Stmt statement(Stmt statement) {
        if (Focus.isWhole(statement)) return statement;
        if (!(statement instanceof Stmt.Block block)) {
            List<Stmt> marked = withQueries(statement);
            return marked.size() == 1 ? marked.get(0) : new Stmt.Block(marked, statement.position());
        }
        pair(block.statements());
        List<Stmt> statements = new ArrayList<>();
        for (Stmt each : block.statements())
            statements.addAll(queries.containsKey(each) ? withQueries(each) : List.of(statement(each)));
        return new Stmt.Block(statements, block.position());
    }

    private List<Stmt> withQueries(Stmt statement) {
        List<Stmt> statements = new ArrayList<>(List.of(super.statement(statement)));
        statements.addAll(queries.getOrDefault(statement, List.of()));
        return statements;
    }

    /** Readings with the same constants are of one timer. They start and stop it in turn, or if one is left over take laps. */
    private void pair(List<Stmt> block) {
        Map<List<Object>, List<Integer>> byTimer = new LinkedHashMap<>();
        for (int i = 0; i < block.size(); i++) {
            Expr.Call call = reading(simple(block.get(i)));
            if (call == null) continue;
            List<Object> constants = new ArrayList<>();
            for (Expr argument : call.arguments()) {
                if (argument.uncast() instanceof Expr.Whole whole) constants.add(whole.value());
            }
            byTimer.computeIfAbsent(constants, key -> new ArrayList<>()).add(i);
        }
        for (List<Integer> readings : byTimer.values()) {
            for (int i = 1; i < readings.size(); i += readings.size() % 2 == 0 ? 2 : 1)
                add(block.subList(readings.get(i - 1), readings.get(i) + 1));
        }
    }

    /** The first and the last statement read the clock. */
    private void add(List<Stmt> timed) {
        List<Position> work = timed.subList(1, timed.size() - 1).stream()
                .filter(this::mayTakeLong)
                .map(Stmt::position)
                .toList();
        if (work.isEmpty()) return;
        Position first = work.get(0);
        Position last = work.get(work.size() - 1);
        if (!first.file().equals(last.file()) || last.line() < first.line()) return;
        query(timed.get(0), 1);
        query(timed.get(timed.size() - 1), 0);
        names.add(Focus.name(first) + (last.line() == first.line() ? "" : "-" + last.line()));
    }

    private void query(Stmt reading, long starts) {
        Position at = reading.position();
        List<Expr> operands = List.of(Exprs.ofLong(names.size(), at), Exprs.ofLong(starts, at));
        queries.computeIfAbsent(simple(reading), key -> new ArrayList<>())
                .add(new Stmt.Evaluate(
                        new Expr.Request(new Op.Query(Focus.code(at), Routine.TIMER), operands, null, at)));
    }

    /** Without what chooses whether, or on which thread, it runs. */
    private static Stmt simple(Stmt statement) {
        Stmt bare = statement.unbraced();
        if (bare instanceof Stmt.If s && s.otherwise() == null) return simple(s.then());
        return bare instanceof Stmt.Construct s && s.body() != null && !Focus.isWhole(s) ? simple(s.body()) : bare;
    }

    private Expr.@Nullable Call reading(Stmt statement) {
        if (!(statement instanceof Stmt.Evaluate || statement instanceof Stmt.Declare)) return null;
        return (Expr.Call) Nodes.within(statement).stream()
                .filter(this::isTimer)
                .findFirst()
                .orElse(null);
    }

    private boolean mayTakeLong(Stmt statement) {
        return Nodes.statements(statement).stream()
                        .anyMatch(s -> s.isLoop()
                                || (s instanceof Stmt.Construct c
                                        && c.outermost().isDevice()))
                || Nodes.within(statement).stream().anyMatch(e -> e instanceof Expr.Call call && mayTakeLong(call));
    }

    private boolean mayTakeLong(Expr.Call call) {
        if (!(call.callee() instanceof Expr.FunctionName)) return true;
        if (unit.callee(call) != null) return !isTimer(call);
        Builtin builtin = Builtins.calledBy(call, unit);
        return builtin != null && LONG.contains(builtin.name());
    }

    private boolean isClock(Expr expression) {
        Builtin builtin = expression instanceof Expr.Call call ? Builtins.calledBy(call, unit) : null;
        return builtin == null ? Nodes.calls(expression, "omp_get_wtime") : builtin.kind() == Builtin.Kind.CLOCK;
    }

    /** A clock, or a function that reads one and does nothing that takes long. */
    private boolean isTimer(Expr expression) {
        if (!(expression instanceof Expr.Call call && call.callee() instanceof Expr.FunctionName name)) return false;
        Unit.Definition callee = unit.callee(call);
        if (callee == null) return isClock(call);
        Boolean known = timers.putIfAbsent(name.function(), false);
        if (known != null) return known;
        boolean timer = Nodes.within(callee.body()).stream().anyMatch(this::isTimer) && !mayTakeLong(callee.body());
        timers.put(name.function(), timer);
        return timer;
    }
}
