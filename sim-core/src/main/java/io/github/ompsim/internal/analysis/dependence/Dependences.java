package io.github.ompsim.internal.analysis.dependence;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Cycles;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The dependence graph of a program, before or after outlining. Each call gets an activation of its own while a budget lasts, so that an
 * allocation wrapper makes distinct objects, and a function may be computed for one caller and only costed for another.
 */
public final class Dependences {
    /** In tree nodes, beyond the program's own size. It keeps the analysis linear however the calls branch. */
    private static final int BUDGET = 60_000;

    /** The longest chain of calls that is told from others. */
    private static final int DEPTH = 32;

    /** The result of a call, and the source text of the pointer that it is stored in. */
    public record Holder(String name, Node result) {}

    public final Graph graph = new Graph();
    public final Unit unit;
    public final List<Activation> activations = new ArrayList<>();
    public final List<Node> roots = new ArrayList<>();

    /** The roots that are costs. */
    public final List<Node> charges = new ArrayList<>();

    public final List<Output> outputs = new ArrayList<>();

    /** Exits, frees and divisions. They do not affect timing, so they are kept only if they are cheap to compute. */
    public final List<Node> optionalEffects = new ArrayList<>();

    public final List<Node> conditions = new ArrayList<>();
    public final List<MemoryObject> storages = new ArrayList<>();
    public final List<Holder> holders = new ArrayList<>();
    public final List<Exit> exits = new ArrayList<>();
    final List<Control> endless = new ArrayList<>();
    public final List<Control> regions = new ArrayList<>();

    /** The exits that are calls of {@code exit}, unlike aborts and returns from {@code main}. */
    public final List<Node> exitCalls = new ArrayList<>();

    /** The requests that are not queries. */
    public final List<Node> requests = new ArrayList<>();

    /** The answers that tell a thread which one it is. */
    public final List<Node> identities = new ArrayList<>();

    /** The numbers of the iterations that threads are given. */
    public final Set<Node> grants = new HashSet<>();

    /** The loops of {@code for} and {@code distribute}. */
    public final Set<Op.Next> worksharing = new HashSet<>();

    public boolean aborts;

    /** The queries that start LLVM's runtime. That shows only in whether a tool hears {@code omp_control_tool}. */
    final List<Node> starters = new ArrayList<>();

    boolean controlsTool;

    /** The constructs whose iterations are not those of a loop, such as {@code single}. */
    final Set<Op.Next> blocks = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Stands for the initialisers of the globals. */
    public final Activation start;

    public final Activation main;

    private final Map<Function, Activation> shared = new HashMap<>();
    private final Map<Function, VariableUses> usesByFunction = new HashMap<>();
    private final Map<Object, MemoryObject> statics = new HashMap<>();
    private final Set<Function> pointedTo = new LinkedHashSet<>();
    private final Set<Variable> defined = new HashSet<>();
    private long budget = BUDGET;

    public Dependences(Unit source) {
        // Nodes are keyed by identity, and a pass may have put one expression at several places.
        unit = new Rewriter().unit(source);
        unit.functions().forEach((function, definition) -> {
            VariableUses variableUses = VariableUses.of(definition);
            usesByFunction.put(function, variableUses);
            budget += 2L * variableUses.nodes;
        });
        List<Stmt> globals = new ArrayList<>();
        for (Stmt.Declare global : unit.globals()) {
            defined.add(global.variable());
            globals.add(global);
        }
        Position at = unit.main().position();
        Unit.Definition initialisers = new Unit.Definition(List.of(), new Stmt.Block(globals, at), null);
        start = new Activation(graph, unit.main(), initialisers, VariableUses.of(initialisers), null, at);
        new Statements(this, start).read();

        main = shared(unit.main());
        roots.add(main.entry.describe("the program"));
        MemoryObject arguments = library("argv");
        graph.pointTo(arguments.whole.written, arguments.whole);
        for (Node parameter : main.parameters) graph.pointTo(parameter, arguments.whole);
        int read = 0;
        while (read < activations.size()) {
            new Statements(this, activations.get(read++)).read();
            if (read == activations.size()) graph.solve();
        }
        if (controlsTool) roots.addAll(starters);
        keepEndlessRecursion();
        Set<Control> unending = Control.inside(endless);
        for (Exit exit : exits) {
            if (unending.contains(exit.effect().control)) roots.add(exit.effect());
        }
    }

    /** Records an exit, whose status is null for an abort. */
    void exit(Activation activation, Node effect, @Nullable Expr status, Node value) {
        Node given = graph.node(Node.Role.VALUE, effect.control, effect.position);
        given.needs(effect.describe("the exit")).needs(value).describe("the exit status");
        exits.add(new Exit(activation, status, effect, given));
        optionalEffects.addAll(List.of(effect, given));
    }

    /** A function that always calls itself again is run, as a loop with no exit is, even if it costs nothing. */
    private void keepEndlessRecursion() {
        Map<Control, List<Control>> callers = new LinkedHashMap<>();
        for (Activation activation : activations) {
            callers.put(
                    activation.entry,
                    activation.entry.parents.stream()
                            .filter(parent -> parent.kind == Control.Kind.ENTRY)
                            .toList());
        }
        for (Control entry : Cycles.members(callers)) {
            roots.add(entry.describe("the recursion"));
            endless.add(entry);
        }
    }

    /** The activation for a direct call. */
    Activation activation(Function function, Activation caller, Position at) {
        int depth = 0;
        for (Activation outer = caller; outer != null; outer = outer.caller, depth++) {
            if (outer.function != function) continue;
            outer.recursive = true;
            return outer;
        }
        int size = requireNonNull(usesByFunction.get(function)).nodes + 10;
        if (size > budget || depth > DEPTH) return shared(function);
        budget -= size;
        return activate(function, caller, at);
    }

    Activation shared(Function function) {
        return shared.computeIfAbsent(function, f -> activate(f, null, f.position()));
    }

    private Activation activate(Function function, @Nullable Activation caller, Position at) {
        Unit.Definition definition = requireNonNull(unit.functions().get(function));
        Activation activation =
                new Activation(graph, function, definition, requireNonNull(usesByFunction.get(function)), caller, at);
        activations.add(activation);
        return activation;
    }

    MemoryObject storage(@Nullable SourceName subject, long size, Position at) {
        MemoryObject storage = new MemoryObject(graph, subject, size, at);
        storages.add(storage);
        return storage;
    }

    MemoryObject storage(Variable variable) {
        long size = variable.type().isVariablySized()
                ? MemoryObject.UNKNOWN
                : variable.type().size();
        MemoryObject storage = storage(SourceName.of(variable), size, variable.position());
        storage.variable = variable;
        return storage;
    }

    MemoryObject global(Variable variable) {
        // Of the library's own variables, only those of getopt ever change.
        if (!defined.contains(variable) && variable.name().startsWith("opt")) return library(Builtin.State.OPTIONS);
        return statics.computeIfAbsent(variable, key -> storage(variable));
    }

    /** Something that the library or the runtime remembers. */
    MemoryObject library(Object key) {
        return statics.computeIfAbsent(key, k -> storage(null, 0, unit.main().position()));
    }

    /** What a pointer to the function points to. */
    MemoryObject code(Function function) {
        MemoryObject storage = library(function);
        storage.function = function;
        pointedTo.add(function);
        return storage;
    }

    public Collection<Function> pointedTo() {
        return pointedTo;
    }
}
