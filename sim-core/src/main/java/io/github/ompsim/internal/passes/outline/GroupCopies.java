package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The copies of {@code groupprivate} variables. Each thread has a pointer to that of its contention group: at first the
 * global itself, and in a target region or a team of a league a local variable of that region.
 */
final class GroupCopies {
    private final Map<Variable, Stmt.Declare> pointers = new LinkedHashMap<>();

    /** The map has the variable that stands for each global after outlining. */
    GroupCopies(Unit unit, Map<Variable, Variable> globals) {
        for (Stmt.Declare global : unit.globals()) {
            Variable variable = global.variable();
            if (!variable.is(Trait.GROUPPRIVATE)) continue;
            Code code = new Code(variable.position());
            if (global.initialiser() != null || variable.is(Trait.THREADPRIVATE)) {
                throw new BadInputException(
                        code.at,
                        "'" + variable + "' is groupprivate, so it cannot be threadprivate or have an initialiser");
            }
            Variable pointer = new Variable(
                    variable.name(),
                    new Type.Pointer(variable.type()),
                    code.at,
                    Trait.GLOBAL,
                    Trait.THREADPRIVATE,
                    Trait.SYNTHETIC);
            pointers.put(
                    variable, Stmt.Declare.of(pointer, code.address(code.name(requireNonNull(globals.get(variable))))));
        }
    }

    Collection<Stmt.Declare> declarations() {
        return pointers.values();
    }

    Variable pointer(Variable variable) {
        Stmt.Declare pointer = pointers.get(variable);
        if (pointer == null)
            throw new BadInputException(variable.position(), "'" + variable + "' is declared, but never defined");
        return pointer.variable();
    }

    /** Adds what each thread does as it enters and leaves the region. A task stays in the group of its team. */
    void enter(Region region, Code prologue, Code epilogue) {
        Directive directive = region.directive();
        for (Variable variable : pointers.keySet()) {
            Expr pointer = prologue.name(pointer(variable));
            if (directive == Directive.PARALLEL) {
                prologue.set(
                        pointer, region.byValue(pointer(variable), prologue.at).place(prologue.at));
            } else if (directive == Directive.TEAMS || directive == Directive.TARGET) {
                epilogue.set(pointer, prologue.let("outer", pointer));
                prologue.set(pointer, prologue.address(prologue.declare(region.like(variable), null)));
            }
        }
    }

    static void checkUnlisted(Clause clause) {
        for (Expr item : clause.items()) {
            Expr whole = item;
            while (whole instanceof Expr.Section section && section.base().type() instanceof Type.Array)
                whole = section.base();
            if (whole instanceof Expr.Name name && name.variable().is(Trait.GROUPPRIVATE)) {
                throw new BadInputException(
                        item.position(),
                        "'" + name.variable() + "' is groupprivate, so it cannot be in '" + clause.kind() + "'");
            }
        }
    }
}
