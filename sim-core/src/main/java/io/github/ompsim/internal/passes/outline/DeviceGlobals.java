package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.passes.cost.Reachable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the globals that are {@code declare target} without saying so, since functions on a device use them. */
final class DeviceGlobals {
    private DeviceGlobals() {}

    /** For each of the unit's globals, the variable itself or a copy whose traits say where it really is. */
    static Map<Variable, Variable> of(Unit unit, List<Stmt.Construct> constructs) {
        Set<Variable> used = unit.requiresUnifiedMemory() ? Set.of() : used(unit, constructs);
        Map<Variable, Variable> globals = new HashMap<>();
        for (Stmt.Declare global : unit.globals()) {
            Variable variable = global.variable();
            boolean onDevice = Kernel.isOnDevice(variable);
            Variable placed = variable;
            if (variable.is(Variable.Trait.GROUPPRIVATE) || unit.requires().contains("self_maps")) {
                if (onDevice) placed = onHost(variable);
            } else if (!onDevice && !variable.is(Variable.Trait.THREADPRIVATE) && used.contains(variable)) {
                placed = onHost(variable);
                placed.add(Variable.Trait.ON_DEVICE);
            }
            globals.put(variable, placed);
        }
        return globals;
    }

    /** The globals that a kernel names itself are mapped instead, unless it declares them. */
    private static Set<Variable> used(Unit unit, List<Stmt.Construct> constructs) {
        Reachable search = new Reachable(unit);
        for (Stmt.Construct construct : constructs) {
            if (construct.outermost() != Directive.TARGET) continue;
            Uses uses = Uses.of(construct.body());
            for (Function function : uses.functions) search.reach(function);
            for (Variable variable : uses.named) {
                if (Region.isStaticInside(variable, construct)) search.reach(variable);
            }
        }
        return search.variables();
    }

    private static Variable onHost(Variable variable) {
        Variable copy = new Variable(variable.name(), variable.type(), variable.position());
        for (Variable.Trait trait : Variable.Trait.values()) {
            if (variable.is(trait) && trait != Variable.Trait.ON_DEVICE && trait != Variable.Trait.LINKED)
                copy.add(trait);
        }
        return copy;
    }
}
