package io.github.ompsim.internal.analysis;

import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.dependence.MemoryObject;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Describes the accesses at each costed place in the source, for first touch and for the contents of caches. */
public final class ArrayUses extends AccessVisitor {
    /** A loop is taken to run 2^4 times, to weigh inner statements against outer ones. */
    private static final int LOOP_BITS = 4;

    private static final Sweep WHOLE = Sweep.unbounded(false);
    private static final Set<ClauseKind> PRIVATISING =
            Set.of(ClauseKind.PRIVATE, ClauseKind.FIRSTPRIVATE, ClauseKind.LASTPRIVATE, ClauseKind.REDUCTION);
    /**
     * An {@link ArrayUse} before the extent of its array is known.
     *
     * @param array null for one that is always near
     * @param sweep null for an access that is not shared out among threads
     */
    private record Use(
            @Nullable Expr element,
            @Nullable Object array,
            long weight,
            boolean partitioned,
            boolean placesPages,
            @Nullable Sweep sweep) {}

    private final Map<Function, Map<Position, List<Use>>> found = new LinkedHashMap<>();

    private Map<Position, List<Use>> places = new HashMap<>();
    private Set<Variable> privateArrays = new HashSet<>();

    /** The arrays on the stacks of a team's threads, which the functions that they are passed to know by other names. */
    private final Set<MemoryObject> onStacks = new HashSet<>();

    private final Map<MemoryObject, String> names = new HashMap<>();
    private final Set<Object> onDevice = new HashSet<>();
    private final Set<Stmt.Construct> kernels = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The function's parameters that a caller's loop may step. */
    private List<Variable> stepped = List.of();

    private ArrayUses(PointsTo pointsTo) {
        super(pointsTo);
    }

    /**
     * All of a program's uses.
     *
     * @param byPlace by the position that costing gives each charge
     * @param hostArrays by number, the arrays but for those that only a device has
     * @param inKernels a kernel's position, a variable that it names, and the array which that leads into
     */
    public record Table(
            Map<Position, List<ArrayUse>> byPlace,
            Map<Expr, ArrayUse> byElement,
            Map<Integer, HostArray> hostArrays,
            Set<List<Object>> inKernels) {
        /** Of an element or of a field in one. Null if the array is not known. */
        public @Nullable ArrayUse of(Expr lvalue) {
            return lvalue instanceof Expr.Member e ? of(e.struct()) : byElement.get(lvalue);
        }
    }

    /** Its size is {@link Long#MAX_VALUE} unless the source gives it as a constant. */
    public record HostArray(String name, long bytes) {}

    public static Table of(PointsTo pointsTo) {
        ArrayUses reader = new ArrayUses(pointsTo);
        reader.visitProgram();
        return reader.inPages();
    }

    /**
     * If some of an array's sweeps cannot be compared, each counts as going through all of it. To be exact about only
     * some of them would make pages seem remote that are not.
     */
    private Table inPages() {
        Map<Position, List<Use>> all = new HashMap<>();
        found.values().forEach(all::putAll);
        all.replaceAll((at, here) -> here.stream()
                .map(use -> isOnStacks(use)
                        ? new Use(use.element, null, use.weight, use.partitioned, use.placesPages, null)
                        : use)
                .toList());
        Map<Object, Sweep> furthest = new HashMap<>();
        all.values().stream().flatMap(List::stream).forEach(use -> {
            boolean exact = use.array instanceof MemoryObject array && pointsTo.isExact(array);
            if (use.sweep != null) furthest.merge(use.array, exact ? use.sweep : WHOLE, Sweep::further);
        });
        Map<Object, Integer> numbers = new HashMap<>();
        Map<MemoryObject, Integer> objects = new HashMap<>();
        Map<Position, List<ArrayUse>> uses = new HashMap<>();
        Map<Expr, ArrayUse> elements = new HashMap<>();
        Map<Expr, Long> growth = LinkedNodes.growth(unit);
        all.forEach((at, here) -> here.forEach(use -> {
            int array =
                    use.array == null ? ArrayUse.PRIVATE : numbers.computeIfAbsent(use.array, key -> numbers.size());
            PageRange range =
                    PageRange.of(use.sweep == null ? WHOLE : use.sweep, furthest.getOrDefault(use.array, WHOLE));
            List<Integer> reached = new ArrayList<>();
            for (MemoryObject object : use.element == null
                    ? Set.<MemoryObject>of()
                    : pointsTo.targets(Nodes.operands(use.element).get(0)))
                reached.add(objects.computeIfAbsent(object, key -> objects.size()));
            boolean interior = use.array instanceof MemoryObject object && pointsTo.hasInteriorPointers(object);
            ArrayUse inPages = new ArrayUse(
                    array,
                    reached,
                    interior,
                    use.weight,
                    use.partitioned,
                    use.placesPages,
                    range,
                    growth.getOrDefault(use.element, 0L));
            uses.computeIfAbsent(at, key -> new ArrayList<>()).add(inPages);
            if (use.element != null) elements.put(use.element, inPages);
        }));
        Map<Integer, HostArray> hostArrays = new HashMap<>();
        Set<List<Object>> inKernels = new HashSet<>();
        for (Stmt.Construct kernel : kernels) {
            Set<Variable> local = new HashSet<>();
            Nodes.walk(
                    kernel,
                    s -> {
                        if (s instanceof Stmt.Declare d && isNewArray(d)) local.add(d.variable());
                    },
                    e -> {});
            for (Expr e : Nodes.within(kernel)) {
                Variable variable = e.uncast() instanceof Expr.Name name ? name.variable() : null;
                Integer array = variable == null ? null : numbers.get(pointsTo.array(e));
                if (variable == null || array == null) continue;
                inKernels.add(List.of(kernel.position(), variable.name(), array));
                if (local.contains(variable)) onDevice.add(pointsTo.array(e));
            }
        }
        names.forEach((array, name) -> {
            if (!onDevice.contains(array) && numbers.containsKey(array))
                hostArrays.put(
                        numbers.get(array), new HostArray(name, pointsTo.isExact(array) ? array.size : Long.MAX_VALUE));
        });
        return new Table(uses, elements, hostArrays, inKernels);
    }

    private boolean isOnStacks(Use use) {
        return use.array != null
                && use.element != null
                && onStacks.containsAll(
                        pointsTo.targets(Nodes.operands(use.element).get(0)));
    }

    private void addPrivate(Variable variable) {
        privateArrays.add(variable);
        if (variable.type() instanceof Type.Array && !variable.is(Variable.Trait.GLOBAL) && shared != ONE_THREAD)
            onStacks.addAll(pointsTo.objects(variable));
    }

    @Override
    void enter(Function function, List<Variable> parameters) {
        stepped = depth() > 0 ? parameters : List.of();
        privateArrays = new HashSet<>();
        places = new HashMap<>();
        found.put(function, places);
    }

    @Override
    public Stmt statement(Stmt statement) {
        Set<Variable> outer = privateArrays;
        if (statement instanceof Stmt.Construct s) privatise(s);
        if (statement instanceof Stmt.Construct s && s.outermost() == Directive.TARGET) kernels.add(s);
        super.statement(statement);
        privateArrays = outer;
        if (statement instanceof Stmt.Declare s && parallel && isNewArray(s)) addPrivate(s.variable());
        // Arms that cost the same are charged once, at the if.
        if (statement instanceof Stmt.If s && s.otherwise() != null && !places.containsKey(s.position())) {
            List<Use> uses = new ArrayList<>();
            for (Stmt each : s.then().statements()) uses.addAll(places.getOrDefault(each.position(), List.of()));
            places.put(s.position(), uses);
        }
        return statement;
    }

    private void privatise(Stmt.Construct construct) {
        privateArrays = new HashSet<>(privateArrays);
        for (Clause clause : construct.clauses()) {
            for (Expr item : PRIVATISING.contains(clause.kind()) ? clause.items() : List.<Expr>of()) {
                if (item instanceof Expr.Section || item.type() instanceof Type.Array)
                    Nodes.firstNamed(item).ifPresent(this::addPrivate);
            }
        }
    }

    private boolean isNewArray(Stmt.Declare declare) {
        List<Stmt.Part> parts = declare.initialiser();
        return declare.variable().type() instanceof Type.Array
                || (parts != null
                        && parts.size() == 1
                        && pointsTo.allocates(parts.get(0).value()));
    }

    @Override
    void visit(Access access, Position at) {
        // A loop along one row of a table does not place the other rows.
        Expr row = access.lvalue();
        while (row instanceof Expr.Index e && e.pointer().uncast() instanceof Expr.Index outer) row = outer;
        boolean moves = addresses.access(row, false).address().loops() != 0
                || Nodes.mentions(row, variable -> variable.type().isInteger() && stepped.contains(variable));
        Sweep sweep = shared > 0 ? Sweep.of(access, trips, shared, addresses) : WHOLE;
        long bytes = access.lvalue().type().isArithmetic() ? access.size() : Long.BYTES;
        add(at, access.lvalue(), array(access.pointer()), bytes, isPartitioned(access.address()), moves, sweep);
    }

    @Override
    void visitLibraryCall(Expr.Call call, Function function) {
        Position at = call.position();
        if (function.name().equals("omp_target_alloc")) onDevice.add(pointsTo.array(call));
        // The bytes of compute() belong to no array, so all its calls stand for one.
        if (function.name().equals("compute")) add(at, null, "compute", Long.BYTES, shared != ONE_THREAD, true, WHOLE);
        for (Expr pointer : Builtins.copiedOrFilled(call, unit))
            add(
                    at,
                    null,
                    array(pointer),
                    Long.BYTES << LOOP_BITS,
                    isPartitioned(addresses.value(pointer)),
                    true,
                    WHOLE);
    }

    /** What {@code rand()} gives changes in every loop, which makes its mask negative, but it follows no iteration. */
    private boolean isPartitioned(Polynomial address) {
        if (shared <= 0) return shared == EVERY_THREAD;
        return address.unknowns().anyMatch(unknown -> unknown.loops() > 0 && (unknown.loops() >> shared & 1) != 0);
    }

    private @Nullable MemoryObject array(Expr pointer) {
        boolean near = Nodes.firstNamed(pointer)
                .filter(v -> privateArrays.contains(v) || v.is(Variable.Trait.THREADPRIVATE))
                .isPresent();
        MemoryObject array = near ? null : pointsTo.array(pointer);
        if (array != null)
            names.putIfAbsent(
                    array, Nodes.firstNamed(pointer).map(Variable::name).orElse(""));
        return array;
    }

    private void add(
            Position at,
            @Nullable Expr element,
            @Nullable Object array,
            long bytes,
            boolean partitioned,
            boolean moves,
            Sweep sweep) {
        Sweep sharedOut = partitioned && moves && parallel && array != null ? sweep : null;
        places.computeIfAbsent(at, key -> new ArrayList<>())
                .add(new Use(element, array, bytes << (LOOP_BITS * depth()), partitioned, moves, sharedOut));
    }
}
