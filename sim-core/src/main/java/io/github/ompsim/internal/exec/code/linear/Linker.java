package io.github.ompsim.internal.exec.code.linear;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.linear.Value.Implicit;
import io.github.ompsim.internal.exec.library.Libc;
import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Lowers a whole program, and numbers what its procedures share: globals, literals, sites and one another. */
public final class Linker {
    private static final long CODE_ADDRESSES = 0x7000_0000;

    final CallGraph graph;
    final Predicate<Op.Next> sampled;

    /** Whether a native tool may store pointers that the program loads. */
    final boolean withTool;

    final IdentityHashMap<Op.Next, Boolean> uniform = new IdentityHashMap<>();

    private final Unit unit;
    private final List<Procedure> procedures = new ArrayList<>();
    private final List<Procedure> spare = new ArrayList<>();
    private final List<Position> sites = new ArrayList<>();
    private final List<String> siteFunctions = new ArrayList<>();
    private final Map<String, Long> toolVariables = new LinkedHashMap<>();
    private final Map<String, Integer> literals = new LinkedHashMap<>();
    private final Map<Long, Integer> flops = new LinkedHashMap<>();
    private final Map<Function, Integer> pointers = new HashMap<>();
    private final Map<Variable, Value> addresses = new HashMap<>();
    private final List<LinkedProgram.Global> globals = new ArrayList<>();
    private final List<LinkedProgram.Global> movable = new ArrayList<>();
    private final List<LinkedProgram.Global> threadprivates = new ArrayList<>();

    public Linker(Unit unit, Predicate<Op.Next> sampled, boolean withTool) {
        this.withTool = withTool;
        this.sampled = sampled;
        this.unit = unit;
        this.graph = new CallGraph(unit);
    }

    public LinkedProgram link() {
        Position start = unit.main().position();
        site(start);
        List<Stmt> onHost = new ArrayList<>();
        List<Stmt> onDevice = new ArrayList<>();
        List<Stmt> onThread = new ArrayList<>();
        for (Stmt.Declare declare : unit.globals()) {
            Variable variable = declare.variable();
            if (!addresses.containsKey(variable)) define(variable);
            if (declare.initialiser() == null) continue;
            (variable.is(Trait.THREADPRIVATE) ? onThread : onHost).add(declare);
            if (variable.is(Trait.ON_DEVICE) && !variable.is(Trait.THREADPRIVATE) && !variable.is(Trait.LINKED)) {
                onDevice.add(declare);
            }
        }
        int main = graph.root(unit.main(), requireNonNull(unit.functions().get(unit.main()))).number;
        int hostInitialiser = initialiser(onHost);
        int deviceInitialiser = initialiser(onDevice);
        int threadInitialiser = initialiser(onThread);
        graph.complete();

        List<String> targetNames =
                graph.thunks().keySet().stream().map(Function::name).toList();
        int[] targets = new int[graph.thunks().size()];
        for (Map.Entry<Function, FunctionSummary> thunk : graph.thunks().entrySet()) {
            targets[pointers.size()] = thunk.getValue().number;
            pointers.put(thunk.getKey(), pointers.size());
        }
        for (FunctionSummary summary : graph.reached()) {
            procedures.add(new Lowering(this, summary).procedure());
            while (siteFunctions.size() < sites.size()) siteFunctions.add(summary.function.name());
        }
        procedures.addAll(spare);
        long[] counts = new long[flops.size()];
        for (Map.Entry<Long, Integer> count : flops.entrySet()) counts[count.getValue()] = count.getKey();
        return new LinkedProgram(
                sites.toArray(new Position[0]),
                siteFunctions,
                toolVariables,
                targetNames,
                globals,
                movable,
                threadprivates,
                List.copyOf(literals.keySet()),
                counts,
                targets,
                uniform,
                unit.requiresUnifiedMemory(),
                hostInitialiser,
                deviceInitialiser,
                threadInitialiser,
                main,
                new Op.Exit(codePointer(start, unit.main())));
    }

    /** The procedures by number, once they are linked. */
    public List<Procedure> procedures() {
        return procedures;
    }

    private int initialiser(List<Stmt> declarations) {
        if (declarations.isEmpty()) return LinkedProgram.NONE;
        Position at = declarations.get(0).position();
        Function function = new Function("initialise", new Type.Signature(Type.Scalar.VOID, List.of(), false), at);
        return graph.root(function, new Unit.Definition(List.of(), new Stmt.Block(declarations, at), null)).number;
    }

    private void define(Variable variable) {
        long address = Addresses.ofStatic(Libc.GLOBALS + globals.size());
        long bytes = Math.max(variable.type().size(), 0);
        LinkedProgram.Global global =
                new LinkedProgram.Global(address, bytes, origin(variable), variable.is(Trait.LINKED));
        globals.add(global);
        if (variable.is(Trait.IN_TOOL)) toolVariables.put(variable.name(), address);
        if (variable.is(Trait.THREADPRIVATE)) {
            addresses.put(
                    variable,
                    Implicit.CONTEXT.call("threadprivate", Value.LONG, new Value.Index(threadprivates.size())));
            threadprivates.add(global);
        } else if (variable.is(Trait.ON_DEVICE) || variable.is(Trait.LINKED)) {
            addresses.put(variable, Implicit.CONTEXT.call("global", Value.LONG, new Value.Index(movable.size())));
            movable.add(global);
        } else {
            addresses.put(variable, new Value.Whole(address));
        }
    }

    static Origin origin(Variable variable) {
        Origin.Kind kind = variable.is(Trait.CONST) ? Origin.Kind.CONSTANT : Origin.Kind.VARIABLE;
        String name = variable.is(Trait.SYNTHETIC) ? "a temporary object" : "'" + variable.name() + "'";
        return new Origin(kind, name, variable.position());
    }

    Value global(Variable variable, Position at) {
        Value address = addresses.get(variable);
        if (address != null) return address;
        if (variable.name().equals("errno")) return Implicit.CONTEXT.call("errno", Value.LONG);
        long library = Libc.global(variable.name());
        if (library == 0) throw new BadInputException(at, "'" + variable + "' is declared, but never defined");
        return new Value.Whole(library);
    }

    Value literal(String text) {
        return new Value.Whole(Addresses.ofStatic(Libc.GLOBALS + globals.size() + number(literals, text)));
    }

    Value pointer(Function function) {
        return new Value.Whole(Addresses.FUNCTIONS + requireNonNull(pointers.get(function)));
    }

    /** The index, in the table of times, of the time for this many operations. */
    Value time(long operations) {
        return new Value.Index(number(flops, operations));
    }

    Value site(Position position) {
        sites.add(position);
        return new Value.Index(sites.size() - 1);
    }

    /** The site of a load that only copies, as {@code View.load} takes it. */
    Value copySite(Position position) {
        sites.add(position);
        return new Value.Index(~(sites.size() - 1));
    }

    /** Adds a procedure that stands for no function, and returns its number. */
    int add(Procedure procedure) {
        spare.add(procedure);
        return graph.reached().size() + spare.size() - 1;
    }

    /** The class's name includes the function's, so that it shows in a profiler. */
    static String className(FunctionSummary summary) {
        StringBuilder name =
                new StringBuilder("ompsim/P").append(summary.number).append('_');
        for (char c : summary.function.name().toCharArray()) {
            if (name.length() < 80) name.append(c < 128 && Character.isLetterOrDigit(c) ? c : '_');
        }
        return name.toString();
    }

    /** For the ops that outlining does not make, none of which a tool sees. */
    static CodePointer codePointer(Position at, Function function) {
        return new CodePointer(CODE_ADDRESSES + at.line(), at.file(), at.line(), at.column(), function.name());
    }

    private static <T> int number(Map<T, Integer> numbers, T key) {
        Integer known = numbers.putIfAbsent(key, numbers.size());
        return known == null ? numbers.size() - 1 : known;
    }
}
