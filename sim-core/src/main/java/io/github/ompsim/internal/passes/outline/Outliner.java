package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lowers OpenMP constructs to outlined functions and requests, as a compiler does, and holds the state that the whole
 * pass shares.
 */
public final class Outliner {
    private static final long FIRST_ADDRESS = 0x400000;
    private static final long ADDRESS_STEP = 16;

    private final Unit source;
    private final Uses uses = new Uses();
    private final Map<Variable, Variable> globals;
    private final Map<String, Stmt.Declare> hidden = new LinkedHashMap<>();
    private final Map<String, Function> library = new HashMap<>();
    private final Map<Function, Unit.Definition> functions = new LinkedHashMap<>();
    private final Map<List<Object>, CodePointer> labels = new HashMap<>();
    private Function current;
    private final List<CodePointer> places;
    private int names;
    private @Nullable GccShapes gccShapes;
    private @Nullable AtomicTargets atomicTargets;

    /** Whether making and combining private copies takes time. */
    final boolean chargesCopies;

    private Outliner(Unit source, List<CodePointer> places, boolean chargesCopies) {
        this.chargesCopies = chargesCopies;
        this.places = places;
        this.source = source;
        current = source.main();
        uses.unit(source);
        globals = DeviceGlobals.of(source, uses.constructs);
    }

    /**
     * The result has no construct and calls no {@code omp_*} routine. The code that is added costs nothing, but for
     * private copies under {@code chargesCopies}.
     *
     * @param unit has no branch into or out of a construct
     * @param places empty; it receives every code pointer that the result has
     */
    public static Unit outline(Unit unit, List<CodePointer> places, boolean chargesCopies) {
        return new Outliner(unit, places, chargesCopies).run();
    }

    private Unit run() {
        List<Stmt.Declare> declarations = new ArrayList<>();
        Scope file = new Scope(this);
        for (Stmt.Declare global : source.globals()) declarations.add((Stmt.Declare) file.statement(global));
        source.functions().forEach((function, definition) -> {
            current = function;
            gccShapes = null;
            functions.put(function, new Scope(this).definition(function, definition));
        });
        declarations.addAll(hidden.values());
        return new Unit(declarations, functions, source.main(), source.requires());
    }

    CodePointer place(Position at) {
        long address = FIRST_ADDRESS + ADDRESS_STEP * places.size();
        CodePointer place = new CodePointer(address, at.file(), at.line(), at.column(), current.name());
        places.add(place);
        return place;
    }

    /** A label has one address, however often that is taken. */
    CodePointer label(String name, Position at) {
        return labels.computeIfAbsent(List.of(current, name), key -> place(at));
    }

    AtomicTargets atomicTargets() {
        if (atomicTargets == null) atomicTargets = new AtomicTargets(source);
        return atomicTargets;
    }

    GccShapes gccShapes() {
        if (gccShapes == null)
            gccShapes = new GccShapes(
                    requireNonNull(source.functions().get(current)).body(), this::escapes);
        return gccShapes;
    }

    /** A name that no C program can have. */
    String fresh(String stem) {
        return stem + "." + names++;
    }

    Function define(List<Variable> parameters, Stmt.Block body) {
        List<Type> types = parameters.stream().map(Variable::type).toList();
        Function function = new Function(
                fresh(current.name()), new Type.Signature(Type.Scalar.VOID, types, false), body.position());
        functions.put(function, new Unit.Definition(List.copyOf(parameters), body, null));
        return function;
    }

    /** Calls a function of the C library, whose arguments already have its parameters' types. */
    Expr library(String name, Type result, List<Expr> arguments, Position at) {
        List<Type> types = arguments.stream().map(Expr::type).toList();
        Function function =
                library.computeIfAbsent(name, n -> new Function(n, new Type.Signature(result, types, false), at));
        return new Expr.Call(new Expr.FunctionName(function, at), arguments, result, at);
    }

    /** A {@code long} that each thread has for itself, in whichever function it is. */
    Expr perThread(String name, long initial, Position at) {
        Stmt.Declare declaration = hidden.computeIfAbsent(name, n -> {
            Variable variable = new Variable(
                    n,
                    Type.Scalar.LONG,
                    at,
                    Variable.Trait.GLOBAL,
                    Variable.Trait.THREADPRIVATE,
                    Variable.Trait.SYNTHETIC);
            return Stmt.Declare.of(variable, Exprs.ofLong(initial, at));
        });
        return new Expr.Name(declaration.variable(), at);
    }

    /** The variable that stands for this one in the result, outside all constructs. */
    Variable outermost(Variable variable) {
        return globals.getOrDefault(variable, variable);
    }

    /** Whether it is the same variable in every region: a thread's own, or the library's. */
    boolean isNeverCaptured(Variable variable) {
        return variable.is(Variable.Trait.THREADPRIVATE)
                || (variable.is(Variable.Trait.GLOBAL) && !globals.containsKey(variable));
    }

    /** Whether code that does not name the variable, or that runs in another task, may reach it. */
    boolean escapes(Variable variable) {
        return uses.escaping.contains(variable);
    }

    boolean isRoutine(Function function) {
        return function.name().startsWith("omp_")
                && !source.functions().containsKey(function)
                && Library.find(function.name()) == null;
    }

    boolean requires(String word) {
        return source.requires().stream().anyMatch(clause -> clause.contains(word));
    }
}
