package io.github.ompsim.internal.passes.outline;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the source's variables stand for inside a construct. Rewriting source code through it lowers that code. */
class Scope extends Rewriter {
    /**
     * Where a variable of the source is.
     *
     * @param indirect whether {@code variable} points to it
     * @param shared whether the whole team has this one, so that a task shares it too by default
     */
    record Binding(Variable variable, boolean indirect, boolean shared) {
        Expr place(Position at) {
            Expr name = new Expr.Name(variable, at);
            return indirect ? new Expr.Dereference(name, ((Type.Pointer) variable.type()).target(), at) : name;
        }
    }

    /**
     * The loop whose iterations run in a scope.
     *
     * @param size null unless {@code iteration} is the first of a whole chunk
     */
    record CurrentLoop(
            LoopNest nest, Variable iteration, @Nullable Variable size) {}

    final Outliner outliner;
    private final @Nullable Scope parent;
    private final @Nullable Leaf leaf;
    private final Map<Variable, Binding> bindings = new HashMap<>();
    private @Nullable CurrentLoop currentLoop;
    private @Nullable String exit;
    private @Nullable Op closing;

    /** A function's scope, or the file's. */
    Scope(Outliner outliner) {
        this.outliner = outliner;
        parent = null;
        leaf = null;
    }

    Scope(Scope parent, Leaf leaf) {
        outliner = parent.outliner;
        this.parent = parent;
        this.leaf = leaf;
    }

    Scope parent() {
        return requireNonNull(parent);
    }

    Leaf leaf() {
        return requireNonNull(leaf);
    }

    /** That of the innermost construct, if the function has one here. */
    @Nullable
    Directive directive() {
        return leaf == null ? null : leaf.directive();
    }

    /** The innermost scope of such a construct in this function. */
    @Nullable
    Scope enclosing(Directive... directives) {
        if (leaf == null) return null;
        return List.of(directives).contains(leaf.directive()) ? this : parent().enclosing(directives);
    }

    CurrentLoop currentLoop() {
        return requireNonNull(currentLoop);
    }

    void run(CurrentLoop loop) {
        currentLoop = loop;
        variable(loop.iteration());
        if (loop.size() != null) variable(loop.size());
    }

    /** Notes a request that ends this scope, and that a jump out of it would otherwise miss. */
    void closesWith(Op request) {
        closing = request;
    }

    /** Goes to where {@link #markExit} is called on this scope or on one around it. */
    Stmt leave(Scope outermost, Position at) {
        Code code = new Code(at);
        for (Scope scope = this; scope != outermost.parent(); scope = scope.parent()) {
            if (scope.closing != null) code.ask(scope.closing);
        }
        if (outermost.exit == null) outermost.exit = outliner.fresh("cancelled");
        return code.add(new Stmt.Goto(outermost.exit, at)).block();
    }

    void markExit(Code code) {
        if (exit != null) code.add(new Stmt.Label(exit, code.at));
    }

    /** Lowers what is inside this scope's leaf: the next leaf, or the construct's body. */
    Stmt inside() {
        Leaf inner = leaf().inner();
        return inner == null ? statement(leaf().body()) : Constructs.lower(inner, this);
    }

    /** Lowers generated source code, whose declarations stay visible to what follows it. */
    void lower(Code source, Code result) {
        for (Stmt statement : source.statements) result.add(statement(statement));
    }

    List<Expr> lower(Expr... source) {
        return Stream.of(source).map(this::expression).collect(Collectors.toCollection(ArrayList::new));
    }

    final Binding binding(Variable variable, Position at) {
        Binding binding = bindings.get(variable);
        if (binding == null) {
            binding = inherit(variable, at);
            bindings.put(variable, binding);
        }
        return binding;
    }

    final void bind(Variable variable, Binding binding) {
        bindings.put(variable, binding);
    }

    final Expr place(Variable variable, Position at) {
        return binding(variable, at).place(at);
    }

    /** Called at the first use of a variable that is from outside. */
    Binding inherit(Variable variable, Position at) {
        if (parent != null) return parent.binding(variable, at);
        if (variable.is(Variable.Trait.GROUPPRIVATE))
            return new Binding(outliner.groupCopies.pointer(variable), true, true);
        return new Binding(outliner.outermost(variable), false, variable.is(Variable.Trait.GLOBAL));
    }

    /** A local variable like the given one, still to be declared. */
    final Variable like(Variable variable) {
        Variable copy = new Variable(variable.name(), type(variable.type()), variable.position());
        for (Variable.Trait trait : List.of(Variable.Trait.CONST, Variable.Trait.VOLATILE, Variable.Trait.SYNTHETIC)) {
            if (variable.is(trait)) copy.add(trait);
        }
        return copy;
    }

    /** Makes the name stand for a new variable, still to be declared. */
    final Variable privatise(Variable variable) {
        Variable copy = like(variable);
        bind(variable, new Binding(copy, false, false));
        return copy;
    }

    /** A new variable that starts with the value which the given one has here. */
    Binding copy(Variable variable, Code code) {
        Variable copy = like(variable);
        Expr value = place(variable, code.at);
        if (copy.type().isScalar()) code.declare(copy, value);
        else code.set(code.declare(copy, null), value);
        chargeCopy(value.type(), code);
        return new Binding(copy, false, false);
    }

    /** Charges for reading an array or a struct and writing its copy. A scalar is in a register. */
    final void chargeCopy(Type type, Code code) {
        if (!chargesCopies() || type.isScalar()) return;
        code.add(ImplicitCost.COPY.charge(code.op(Operator.MULTIPLY, Exprs.sizeOf(type, code.at), code.whole(2))));
    }

    final boolean chargesCopies() {
        return outliner.chargesCopies && enclosing(Directive.TARGET) == null;
    }

    /** Since {@link #expression} takes the names, this sees only declarations. */
    @Override
    public final Variable variable(Variable variable) {
        if (variable.is(Variable.Trait.GLOBAL)) return outliner.outermost(variable);
        if (!type(variable.type()).equals(variable.type())) return privatise(variable);
        bind(variable, new Binding(variable, false, false));
        return variable;
    }

    @Override
    public final Type type(Type type) {
        if (type instanceof Type.Pointer pointer) return new Type.Pointer(type(pointer.target()));
        if (!(type instanceof Type.Array array)) return type;
        Variable length = array.variableLength();
        if (length != null) length = binding(length, length.position()).variable();
        return new Type.Array(type(array.element()), array.length(), length);
    }

    @Override
    public final Stmt statement(Stmt statement) {
        if (!(statement instanceof Stmt.Construct construct)) return super.statement(statement);
        Code clauses = new Code(construct.position());
        Leaf outermost = Leaves.split(construct, this, clauses);
        Code code = new Code(construct.position());
        lower(clauses, code);
        return code.add(Constructs.lower(outermost, this)).block();
    }

    @Override
    public final Expr expression(Expr expression) {
        if (expression instanceof Expr.Name name) return place(name.variable(), name.position());
        if (expression instanceof Expr.Call call
                && call.callee() instanceof Expr.FunctionName callee
                && outliner.isRoutine(callee.function())) {
            List<Expr> arguments =
                    call.arguments().stream().map(this::expression).toList();
            return new Routines(outliner, call.position(), callee.function().name(), arguments).lower(call.type());
        }
        if (expression instanceof Expr.FunctionName name && outliner.isRoutine(name.function())) {
            throw new BadInputException(name.position(), "a pointer to '" + name.function() + "' is not supported");
        }
        return super.expression(expression);
    }
}
