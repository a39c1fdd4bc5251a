package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The scope of an outlined function, which captures each variable from outside at its first use. */
class Region extends Scope {
    final Uses uses;
    private final List<Variable> parameters = new ArrayList<>();
    private final List<Expr> arguments = new ArrayList<>();
    private final Code prologue;
    private final Code epilogue;

    /** What a task's creator does before it requests the task. */
    final Code creation;

    /** The items of data-sharing clauses, on whichever leaf: their copies start from, or end in, the original. */
    private final Set<Variable> listed = new HashSet<>();
    /** What else those clauses name, such as a section's bounds. */
    private final Uses mentioned = new Uses();

    Region(Scope parent, Leaf leaf) {
        super(parent, leaf);
        uses = Uses.of(leaf.body());
        prologue = new Code(leaf.at());
        epilogue = new Code(leaf.at());
        creation = new Code(leaf.at());
        for (Clause clause : leaf.construct().clauses()) {
            if (!clause.kind().is(ClauseKind.Group.SHARING)) continue;
            mentioned.clause(clause);
            for (Expr item : clause.items()) {
                ListItem storage = new ListItem(item);
                if (storage.pointer() == null) listed.add(storage.root());
            }
            if (clause.kind() != ClauseKind.SHARED) uses.clause(clause);
        }
    }

    /** Makes the function, and answers the call that a request runs. */
    final Expr.Call call(Code body) {
        Position at = body.at;
        outliner.groupCopies.enter(this, prologue, epilogue);
        Code whole = new Code(at);
        whole.statements.addAll(prologue.statements);
        whole.statements.addAll(body.statements);
        whole.statements.addAll(epilogue.statements);
        Function function = outliner.define(parameters, whole.block());
        return new Expr.Call(new Expr.FunctionName(function, at), List.copyOf(arguments), Type.Scalar.VOID, at);
    }

    /** The index of the parameter that a binding made by {@link #byValue} or {@link #byAddress} has. */
    final int indexOf(Binding binding) {
        return parameters.lastIndexOf(binding.variable());
    }

    @Override
    Binding inherit(Variable variable, Position at) {
        if (outliner.isNeverCaptured(variable)) return parent().binding(variable, at);
        if (isTemporary(variable)) return byValue(variable, at);
        if (listed.contains(variable) || isStaticInside(variable, leaf().construct())) return share(variable, at);

        Keyword byDefault = leaf().byDefault(variable.type());
        boolean exempt = mentioned.named.contains(variable) || variable.is(Variable.Trait.CONST);
        if (byDefault == Keyword.NONE && !exempt) throw needsClause(variable, leaf(), at);
        if (byDefault == Keyword.PRIVATE && !exempt) return uninitialised(variable);
        boolean shared = byDefault == Keyword.SHARED
                || (byDefault != Keyword.FIRSTPRIVATE
                        && (!isTask() || parent().binding(variable, at).shared()));
        return shared ? share(variable, at) : copy(variable, prologue);
    }

    static BadInputException needsClause(Variable variable, Leaf leaf, Position at) {
        return new BadInputException(
                at,
                "'" + variable + "' needs a data-sharing clause, because of default(none) on line "
                        + leaf.at().line());
    }

    final Binding uninitialised(Variable variable) {
        Variable copy = like(variable);
        prologue.declare(copy, null);
        return new Binding(copy, false, false);
    }

    /** A firstprivate copy, whose value is captured when the construct is encountered. */
    @Override
    Binding copy(Variable variable, Code code) {
        if (directive() == Directive.TASK)
            chargeCopy(parent().place(variable, code.at).type(), creation);
        else chargeCopy(type(variable.type()), prologue);
        if (!variable.type().isVariablySized()) return byValue(variable, code.at);
        return directive() == Directive.TASK
                ? onHeap(variable, code.at)
                : copyOf(byAddress(variable, code.at), variable);
    }

    final Binding copyOf(Binding original, Variable variable) {
        Variable copy = like(variable);
        prologue.set(prologue.declare(copy, null), original.place(prologue.at));
        return new Binding(copy, false, false);
    }

    final Binding byValue(Variable variable, Position at) {
        return new Binding(pass(like(variable), parent().place(variable, at)), false, false);
    }

    final Binding byAddress(Variable variable, Position at) {
        return new Binding(pass(pointerTo(variable), prologue.address(parent().place(variable, at))), true, true);
    }

    static boolean isTemporary(Variable variable) {
        return variable.is(Variable.Trait.SYNTHETIC) && variable.type().isScalar();
    }

    private Binding share(Variable variable, Position at) {
        Binding outer = parent().binding(variable, at);
        if (outer.variable().is(Variable.Trait.GLOBAL)) return outer;
        boolean shared = !isTask() || outer.shared();
        if (!isFixed(variable, outer))
            return new Binding(byAddress(variable, at).variable(), true, shared);
        Variable value = byValue(variable, at).variable();
        value.add(Variable.Trait.CONST);
        return new Binding(value, false, shared);
    }

    /** Whether a scalar keeps its value while the region runs, so that a copy is as good and a good deal faster. */
    private boolean isFixed(Variable variable, Binding outer) {
        if (outer.indirect() || !variable.type().isScalar() || outliner.escapes(variable)) return false;
        if (outer.variable().is(Variable.Trait.CONST)) return true;
        return !isTask() && !uses.written.contains(variable) && !variable.is(Variable.Trait.VOLATILE);
    }

    /** A deferred task may outlive the original, and an argument's size must be fixed. */
    private Binding onHeap(Variable variable, Position at) {
        Expr original = parent().place(variable, at);
        Code code = new Code(at);
        Expr bytes = code.cast(Exprs.sizeOf(original.type(), at), Type.Scalar.ULONG);
        Expr memory = outliner.library("malloc", Code.MEMORY, List.of(bytes), at);
        Expr copy = code.let(variable.name(), code.cast(memory, new Type.Pointer(original.type())));
        code.set(Exprs.dereference(copy, at), original);
        Variable pointer = pass(pointerTo(variable), new Expr.Sequence(code.statements, copy, at));
        epilogue.run(
                outliner.library("free", Type.Scalar.VOID, List.of(code.cast(code.name(pointer), Code.MEMORY)), at));
        return new Binding(pointer, true, false);
    }

    final Variable pointerTo(Variable variable) {
        Variable pointer = new Variable(variable.name(), new Type.Pointer(type(variable.type())), variable.position());
        if (variable.is(Variable.Trait.VOLATILE)) pointer.add(Variable.Trait.VOLATILE);
        return pointer;
    }

    private Variable pass(Variable parameter, Expr argument) {
        parameters.add(parameter);
        arguments.add(argument);
        return parameter;
    }

    private boolean isTask() {
        return directive() == Directive.TASK || directive() == Directive.TASKLOOP;
    }

    /**
     * Whether a static variable is declared inside the construct. The tree lists it with the globals, so only its
     * position shows this.
     */
    static boolean isStaticInside(Variable variable, Stmt construct) {
        Position declared = variable.position();
        Position start = construct.position();
        boolean later =
                declared.line() == start.line() ? declared.column() > start.column() : declared.line() > start.line();
        return variable.is(Variable.Trait.GLOBAL) && declared.file().equals(start.file()) && later;
    }
}
