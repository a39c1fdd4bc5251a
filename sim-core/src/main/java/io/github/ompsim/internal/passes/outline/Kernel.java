package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.MapClause;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The region of a {@code target} construct, which reaches the host's variables through maps. */
final class Kernel extends Region {
    private final Maps maps;
    private final Set<Variable> devicePointers;
    private final Map<Variable, ListItem> deviceAddresses = new HashMap<>();

    Kernel(Scope parent, Leaf leaf, Maps maps) {
        super(parent, leaf);
        this.maps = maps;
        devicePointers = new HashSet<>(leaf.variables(ClauseKind.IS_DEVICE_PTR));
        for (Expr item : leaf.items(ClauseKind.HAS_DEVICE_ADDR)) {
            ListItem storage = new ListItem(item);
            deviceAddresses.putIfAbsent(storage.root(), storage);
        }

        for (Clause clause : leaf.construct().clauses()) {
            boolean always = clause.kind() == ClauseKind.IN_REDUCTION;
            if (!(clause instanceof Clause.Reduction
                    || clause instanceof Clause.Linear
                    || clause.kind() == ClauseKind.LASTPRIVATE)) continue;
            for (Expr item : clause.items()) {
                if (maps.of(new ListItem(item).root()).isEmpty()) {
                    maps.addImplicit(item, MapClause.Kind.TOFROM, always ? List.of(Keyword.ALWAYS) : List.of());
                }
            }
        }
    }

    static boolean isOnDevice(Variable variable) {
        return variable.is(Variable.Trait.ON_DEVICE) || variable.is(Variable.Trait.LINKED);
    }

    @Override
    Binding inherit(Variable variable, Position at) {
        if (outliner.isNeverCaptured(variable)) return parent().binding(variable, at);
        if (isTemporary(variable) || devicePointers.contains(variable)) return byValue(variable, at);
        ListItem onDevice = deviceAddresses.get(variable);
        if (onDevice != null) return onDevice.isPointee() ? byValue(variable, at) : byAddress(variable, at);
        Binding outer = parent().binding(variable, at);
        List<Maps.Item> items = maps.of(variable);
        Maps.Item itself = items.stream()
                .filter(item -> item.storage.pointer() == null)
                .findFirst()
                .orElse(null);
        if (isOnDevice(variable)
                && outliner.requires("self_maps")
                && outer.variable().is(Variable.Trait.GLOBAL)) return outer;
        if (isOnDevice(outer.variable())) {
            if (itself == null && outer.variable().is(Variable.Trait.LINKED)) {
                maps.addImplicit(new Expr.Name(variable, at), MapClause.Kind.TOFROM, List.of());
            }
            return outer;
        }
        if (itself != null) return through(itself, byAddress(variable, at));
        for (Maps.Item item : items) {
            if (item.storage.isPointee()) return through(item, byValue(variable, at));
        }
        for (Maps.Item item : items) {
            // The way to p->q[0:n] leads through p->q, which must be there to be attached.
            Expr pointer = requireNonNull(item.storage.pointer());
            if (Exprs.isLvalue(pointer) && new ListItem(pointer).isPointee()) {
                return through(maps.addImplicit(pointer, MapClause.Kind.ALLOC, List.of()), byValue(variable, at));
            }
        }
        return implicitly(variable, !items.isEmpty(), at);
    }

    private Binding implicitly(Variable variable, boolean listed, Position at) {
        Type type = variable.type();
        Keyword behaviour = listed ? Keyword.DEFAULT : behaviour(type);
        Keyword attribute = listed || behaviour != Keyword.DEFAULT ? null : leaf().byDefault(type);
        boolean constant = variable.is(Variable.Trait.CONST);
        if (attribute == Keyword.NONE && !constant) throw needsClause(variable, leaf(), at);
        if (attribute == Keyword.PRIVATE && !constant) return uninitialised(variable);
        if (attribute == Keyword.FIRSTPRIVATE) return firstprivate(variable, at);
        Expr name = new Expr.Name(variable, at);
        switch (behaviour) {
            case NONE ->
                throw new BadInputException(
                        at,
                        "'" + variable + "' needs a clause, because of defaultmap(none) on line "
                                + leaf().at().line());
            case FIRSTPRIVATE -> {
                return firstprivate(variable, at);
            }
            case PRESENT -> {
                return through(
                        maps.addImplicit(name, MapClause.Kind.ALLOC, List.of(Keyword.PRESENT)),
                        byAddress(variable, at));
            }
            case DEFAULT -> {
                if (type instanceof Type.Pointer pointer && !(pointer.target() instanceof Type.Signature)) {
                    ListItem target = new ListItem(new Expr.Dereference(name, pointer.target(), at));
                    Maps.Item item = new Maps.Item(target, Exprs.ofLong(0, at), MapClause.Kind.ALLOC, List.of(), true);
                    return through(maps.add(item), byValue(variable, at));
                }
                if (type.isScalar() || type.isComplex()) return firstprivate(variable, at);
                behaviour = variable.is(Variable.Trait.CONST) && variable.is(Variable.Trait.GLOBAL)
                        ? Keyword.TO
                        : Keyword.TOFROM;
            }
            case ALLOC, TO, FROM, TOFROM -> {}
            default -> throw Nodes.unhandled(behaviour);
        }
        MapClause.Kind kind = MapClause.Kind.valueOf(behaviour.name());
        return through(maps.addImplicit(name, kind, List.of()), byAddress(variable, at));
    }

    /** What {@code defaultmap} says of such a variable. */
    private Keyword behaviour(Type type) {
        Keyword category = Leaf.category(type);
        for (Clause.Defaultmap clause : leaf().all(Clause.Defaultmap.class)) {
            Keyword named = clause.category();
            if (named == null || named == Keyword.ALL || named == category) return clause.behaviour();
        }
        return Keyword.DEFAULT;
    }

    /** On a combined construct, a variable that is also mapped is {@code firstprivate} only further in. */
    @Override
    Binding copy(Variable variable, Code code) {
        return maps.of(variable).isEmpty() ? firstprivate(variable, code.at) : binding(variable, code.at);
    }

    private Binding firstprivate(Variable variable, Position at) {
        if (variable.type().isScalar()) return byValue(variable, at);
        Maps.Item item = maps.addImplicit(new Expr.Name(variable, at), MapClause.Kind.PRIVATE, List.of());
        // The region has a copy of its own, since it may turn out to run on the host.
        return variable.type().isVariablySized()
                ? copyOf(through(item, byAddress(variable, at)), variable)
                : byValue(variable, at);
    }

    private Binding through(Maps.Item item, Binding binding) {
        item.argument = indexOf(binding);
        return binding;
    }
}
