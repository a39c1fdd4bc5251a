package io.github.ompsim.internal.passes.slice;

import io.github.ompsim.internal.analysis.Builtins;
import io.github.ompsim.internal.analysis.dependence.VariableUses;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a piece of pruned code reads and writes, to tell whether running it again would do just the same. */
final class ReadWriteSets {
    /** Finds the reads and writes of one unit's code, and remembers those of its functions. */
    static final class Finder {
        /** A longer chain of calls counts as opaque, which bounds the depth of this analysis. */
        private static final int CALL_DEPTH = 64;

        private final Unit unit;
        private final Collection<Function> pointedTo;
        private final Set<Variable> addressTaken = new HashSet<>();
        private final Map<Function, ReadWriteSets> functions = new HashMap<>();
        private final Set<Variable> captures;

        /** Stands for the ICV, which a program can read back. */
        private final Variable nthreads;

        private int depth;

        /** Whether a construct that leaves nothing behind is like any other code. */
        private final boolean constructs;

        Finder(Unit unit, Collection<Function> pointedTo, boolean constructs) {
            this.constructs = constructs;
            this.unit = unit;
            this.pointedTo = pointedTo;
            nthreads = new Variable("nthreads-var", Type.Scalar.INT, unit.main().position(), Variable.Trait.GLOBAL);
            VariableUses variableUses = new VariableUses();
            variableUses.unit(unit);
            unit.globals().forEach(variableUses::statement);
            captures = Captures.of(unit);
            addressTaken.addAll(variableUses.addressTaken);
            addressTaken.addAll(captures);
        }

        /** The variable that an expression is. A captured one goes by the parameter that points to it. */
        @Nullable
        Variable variable(Expr expression) {
            if (expression instanceof Expr.Dereference e && e.pointer() instanceof Expr.Name pointer) {
                return captures.contains(pointer.variable()) ? pointer.variable() : null;
            }
            return expression instanceof Expr.Name e ? e.variable() : null;
        }

        /** Of statements that make up a loop's body. */
        ReadWriteSets of(List<Stmt> statements) {
            ReadWriteSets sets = new ReadWriteSets(this, false);
            statements.forEach(sets::statement);
            return sets;
        }

        ReadWriteSets of(Expr expression) {
            return of(List.of(new Stmt.Evaluate(expression)));
        }

        /** If a statement does nothing but print, perhaps under conditions, those and what it prints. Otherwise null. */
        @Nullable
        List<Expr> printed(Stmt statement) {
            List<Expr> operands = new ArrayList<>();
            for (Stmt each : Nodes.statements(statement)) {
                if (each instanceof Stmt.If s) {
                    operands.add(s.condition());
                } else if (each instanceof Stmt.Evaluate s
                        && s.expression() instanceof Expr.Call call
                        && isOutput(Builtins.calledBy(call, unit))) {
                    call.arguments().forEach(argument -> operands.add(shown(argument)));
                } else if (!(each instanceof Stmt.Block)) {
                    return null;
                }
            }
            return operands;
        }

        /** Output reads what a pointer points to. A literal does not change, and a structure is taken for the stream. */
        private static Expr shown(Expr argument) {
            Expr value = argument.uncast();
            boolean followed = argument.type() instanceof Type.Pointer pointer
                    && !(pointer.target() instanceof Type.Struct)
                    && !(value instanceof Expr.Text);
            return followed
                    ? new Expr.Index(argument, Exprs.ofInt(0, value.position()), Type.Scalar.INT, value.position())
                    : argument;
        }

        private static boolean isOutput(@Nullable Builtin builtin) {
            return builtin != null && builtin.kind() == Builtin.Kind.OUTPUT;
        }

        private ReadWriteSets of(Function function, Unit.Definition definition) {
            ReadWriteSets sets = functions.get(function);
            if (sets != null) return sets;
            ReadWriteSets recursive = new ReadWriteSets(this, true);
            recursive.opaque = true;
            if (depth == CALL_DEPTH) return recursive;
            functions.put(function, recursive);
            sets = new ReadWriteSets(this, true);
            depth++;
            sets.statement(definition.body());
            depth--;
            sets.opaque |= !Collections.disjoint(sets.writes, captures);
            sets.reads.removeIf(variable -> !variable.is(Variable.Trait.GLOBAL));
            sets.writes.removeIf(variable -> !variable.is(Variable.Trait.GLOBAL));
            functions.put(function, sets);
            return sets;
        }
    }

    private static final Set<Class<?>> STRUCTURED = Set.of(
            Op.Parallel.class,
            Op.WorkBegin.class,
            Op.WorkEnd.class,
            Op.Barrier.class,
            Op.Reduce.class,
            Op.Combined.class,
            Op.MaskedBegin.class,
            Op.MaskedEnd.class,
            Op.Acquire.class,
            Op.Release.class,
            Op.Flush.class,
            Op.Focus.class,
            Op.Teams.class,
            Op.Target.class,
            Op.Task.class,
            Op.Taskloop.class,
            Op.Taskwait.class,
            Op.Taskgroup.class,
            Op.Taskyield.class);

    /** The others leave something behind that no figure shows. */
    private static final Set<Routine> ROUTINES =
            Set.of(Routine.SET_LOCK, Routine.UNSET_LOCK, Routine.SET_NUM_THREADS, Routine.ADD_DEPENDENCE);

    private static final List<Variable.Trait> COPIED =
            List.of(Variable.Trait.THREADPRIVATE, Variable.Trait.ON_DEVICE, Variable.Trait.LINKED);

    private static final int MOST_SWAPPED = 4;

    /** The variables whose values from before it may read. */
    final Set<Variable> reads = new HashSet<>();

    final Set<Variable> writes = new HashSet<>();

    /** Whether it has a {@code continue} for the loop around it. */
    boolean continues;

    /** Whether it has a region, a barrier or the focus, and so may be a time step. */
    boolean hasTeamwork;

    /** The pointers that are only ever given the values of other variables, with those. */
    private final Map<Variable, Set<Variable>> copies = new HashMap<>();

    private final Set<Variable> computed = new HashSet<>();
    private final Finder finder;
    private final boolean function;
    private final Set<Variable> declared = new HashSet<>();

    /** The variables that are certainly set by now, and the order in which they were. */
    private final Set<Variable> set = new HashSet<>();

    private final Deque<Variable> setInOrder = new ArrayDeque<>();

    /** Whether it does anything else: a request, a draw, output, a store through a pointer, a jump out. */
    private boolean opaque;

    private boolean followsPointers;
    private boolean costs;
    private boolean asksForMappings;
    private int loops;
    private int switches;

    private ReadWriteSets(Finder finder, boolean function) {
        this.finder = finder;
        this.function = function;
    }

    /** Whether every run has the same cost and outcome, although these other variables change between runs. */
    boolean repeats(Set<Variable> changing) {
        Set<Variable> carried = written();
        carried.removeAll(swapped());
        return ignores(changing) && ignores(carried) && Collections.disjoint(writes, changing);
    }

    /** The pointers that only change places, as the buffers of time steps do. They come back every few runs. */
    Set<Variable> swapped() {
        Set<Variable> swapped = new HashSet<>(hasTeamwork ? copies.keySet() : Set.of());
        swapped.removeAll(computed);
        while (swapped.removeIf(pointer -> copies.getOrDefault(pointer, Set.of()).stream()
                .anyMatch(source -> writes.contains(source) && !swapped.contains(source)))) {}
        swapped.retainAll(reads);
        return swapped.size() <= MOST_SWAPPED ? swapped : Set.of();
    }

    /** Whether these belong to a free expression that has one value throughout a loop. */
    boolean isInvariant(ReadWriteSets body, Set<Variable> changing) {
        return !costs
                && !(asksForMappings && body.hasTeamwork)
                && writes.isEmpty()
                && Collections.disjoint(reads, body.writes)
                && ignores(body.written())
                && ignores(changing);
    }

    boolean isOpaque() {
        return opaque;
    }

    Set<Variable> written() {
        Set<Variable> outliving = new HashSet<>(writes);
        outliving.removeAll(declared);
        return outliving;
    }

    private boolean ignores(Set<Variable> changing) {
        if (opaque) return false;
        for (Variable variable : changing) {
            if (reads.contains(variable) || (followsPointers && finder.addressTaken.contains(variable))) return false;
        }
        return true;
    }

    private void statement(@Nullable Stmt statement) {
        if (statement == null || opaque) return;
        if (statement instanceof Stmt.Block s) {
            s.statements().forEach(this::statement);
        } else if (statement instanceof Stmt.Evaluate s) {
            expression(s.expression());
        } else if (statement instanceof Stmt.Declare s) {
            if (s.initialiser() != null) s.initialiser().forEach(part -> expression(part.value()));
            declared.add(s.variable());
            write(s.variable(), true);
            note(
                    s.variable(),
                    s.initialiser() != null && s.initialiser().size() == 1
                            ? s.initialiser().get(0).value()
                            : null);
        } else if (statement instanceof Stmt.If s) {
            expression(s.condition());
            conditionally(() -> statement(s.then()));
            conditionally(() -> statement(s.otherwise()));
        } else if (statement instanceof Stmt.For s) {
            statement(s.start());
            expression(s.condition());
            loop(s.body(), s.step());
        } else if (statement instanceof Stmt.DoWhile s) {
            loop(s.body(), s.condition());
        } else if (statement instanceof Stmt.Chunks s && finder.constructs) {
            statement(new Stmt.Declare(s.iteration(), null, s.position()));
            if (s.size() != null) statement(new Stmt.Declare(s.size(), null, s.position()));
            loop(s.body(), null);
        } else if (statement instanceof Stmt.Switch s) {
            expression(s.value());
            switches++;
            statement(s.body());
            switches--;
        } else if (statement instanceof Stmt.Return s) {
            expression(s.value());
            opaque |= !function;
        } else if (statement instanceof Stmt.Continue) {
            continues |= loops == 0;
        } else if (statement instanceof Stmt.Break) {
            opaque = loops + switches == 0;
        } else {
            opaque = !(statement instanceof Stmt.Case) || switches == 0;
        }
    }

    private void loop(Stmt body, @Nullable Expr last) {
        loops++;
        conditionally(() -> statement(body));
        conditionally(() -> expression(last));
        loops--;
    }

    private void conditionally(Runnable code) {
        int before = setInOrder.size();
        code.run();
        while (setInOrder.size() > before) set.remove(setInOrder.pop());
    }

    private void expression(@Nullable Expr expression) {
        if (expression == null || opaque) return;
        Variable variable = finder.variable(expression);
        if (variable != null) {
            read(variable);
        } else if (expression instanceof Expr.Assign e) {
            expression(e.value());
            store(e.target(), e.value());
        } else if (expression instanceof Expr.Update e) {
            expression(e.value());
            expression(e.target());
            store(e.target(), null);
        } else if (expression instanceof Expr.Sequence e) {
            e.statements().forEach(this::statement);
            expression(e.value());
        } else if (expression instanceof Expr.Conditional e) {
            expression(e.condition());
            conditionally(() -> expression(e.then()));
            conditionally(() -> expression(e.otherwise()));
        } else if (expression instanceof Expr.Binary e
                && (e.operator() == Operator.AND || e.operator() == Operator.OR)) {
            expression(e.left());
            conditionally(() -> expression(e.right()));
        } else {
            Nodes.operands(expression).forEach(this::expression);
            boolean indirect = expression instanceof Expr.Index || expression instanceof Expr.Dereference;
            followsPointers |= indirect && VariableUses.root(expression) == null;
            costs |= expression instanceof Expr.Charged;
            if (expression instanceof Expr.Request e) request(e);
            if (expression instanceof Expr.Call e) call(e);
        }
    }

    private void request(Expr.Request request) {
        Op op = request.op();
        boolean structured =
                op instanceof Op.Call call ? ROUTINES.contains(call.routine()) : STRUCTURED.contains(op.getClass());
        opaque |= !(op instanceof Op.Query || (finder.constructs && structured));
        hasTeamwork |= op instanceof Op.Parallel
                || op instanceof Op.Target
                || op instanceof Op.Teams
                || op instanceof Op.Focus
                || op instanceof Op.Barrier;
        Routine asked = op instanceof Op.Query query ? query.routine() : null;
        asksForMappings |= asked == Routine.TARGET_IS_PRESENT || asked == Routine.GET_MAPPED_PTR;
        if (asked == Routine.GET_MAX_THREADS) read(finder.nthreads);
        if (op instanceof Op.Call call && call.routine() == Routine.SET_NUM_THREADS) write(finder.nthreads, false);
        // A map can bring back what a device has kept from an earlier run.
        followsPointers |= op instanceof Op.Target;
        if (!opaque && request.region() != null) expression(request.region());
    }

    private void note(Variable written, @Nullable Expr value) {
        Variable source =
                value == null || !(value.type() instanceof Type.Pointer) ? null : finder.variable(value.uncast());
        if (source == null) computed.add(written);
        else copies.computeIfAbsent(written, key -> new HashSet<>()).add(source);
    }

    private void store(Expr target, @Nullable Expr value) {
        Variable root = VariableUses.root(target);
        Variable whole = finder.variable(target);
        if (whole != null) {
            write(whole, true);
            note(whole, value);
        } else if (root == null) {
            opaque = true;
        } else {
            expression(target);
            write(root, false);
            computed.add(root);
        }
    }

    private void read(Variable variable) {
        if (!set.contains(variable)) reads.add(variable);
    }

    private void write(Variable variable, boolean whole) {
        writes.add(variable);
        // A case may be entered past any statement of a switch.
        if (whole && switches == 0 && set.add(variable)) setInOrder.push(variable);
    }

    private void call(Expr.Call call) {
        if (call.callee() instanceof Expr.FunctionName name) {
            call(name.function());
            return;
        }
        finder.pointedTo.forEach(this::call);
    }

    private void call(Function callee) {
        Unit.Definition definition = finder.unit.functions().get(callee);
        if (definition == null) {
            library(Library.find(callee.name()));
            return;
        }
        ReadWriteSets inner = finder.of(callee, definition);
        for (Variable variable : inner.reads) {
            // The callee may run on another thread or device, whose copy has not been set.
            if (finder.constructs && COPIED.stream().anyMatch(variable::is)) reads.add(variable);
            else read(variable);
        }
        writes.addAll(inner.writes);
        computed.addAll(inner.writes);
        hasTeamwork |= inner.hasTeamwork;
        opaque |= inner.opaque;
        costs |= inner.costs;
        asksForMappings |= inner.asksForMappings;
        followsPointers |= inner.followsPointers;
    }

    private void library(@Nullable Builtin builtin) {
        if (builtin == null || builtin.state() != Builtin.State.NONE || builtin.resultIsNew()) {
            opaque = true;
            return;
        }
        switch (builtin.kind()) {
            case COST -> costs = true;
            case PLAIN, MATH, MEASURED -> {}
            default -> opaque = true;
        }
        for (int i = 0; i <= builtin.parameters(); i++) {
            followsPointers |= builtin.reads(i) && builtin.kind() != Builtin.Kind.MEASURED;
            opaque |= builtin.writes(i) || builtin.calls(i);
        }
    }
}
