package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns stores to {@code _Atomic} objects, and GNU's {@code __atomic} functions, into {@code atomic} constructs. */
final class Atomics {
    private final Translation unit;
    private final IdentityHashMap<Expr, Expr> reads = new IdentityHashMap<>();

    Atomics(Translation unit) {
        this.unit = unit;
    }

    /** Notes the {@link Qualified#atomic} levels of a variable, a field, a function or a cast. */
    void note(Object declared, Qualified type) {
        if (type.atomic() != 0) unit.linker.atomic.put(declared, type.atomic());
    }

    boolean isAtomic(Expr lvalue) {
        return (levels(lvalue) & 1) != 0;
    }

    int levels(Expr e) {
        IdentityHashMap<Object, Integer> noted = unit.linker.atomic;
        if (noted.isEmpty()) return 0;
        if (e instanceof Expr.Name name) return noted.getOrDefault(name.variable(), 0);
        if (e instanceof Expr.Member member) return noted.getOrDefault(member.field(), 0);
        if (e instanceof Expr.FunctionName name) return noted.getOrDefault(name.function(), 0) << 1;
        if (e instanceof Expr.Cast cast) return cast.implicit() ? levels(cast.operand()) : noted.getOrDefault(e, 0);
        if (e instanceof Expr.Index index) return levels(index.pointer()) >> 1;
        if (e instanceof Expr.Dereference dereference) return levels(dereference.pointer()) >> 1;
        if (e instanceof Expr.AddressOf address) return levels(address.lvalue()) << 1;
        if (!(e.type() instanceof Type.Pointer)) return 0;
        if (e instanceof Expr.Call call) return levels(call.callee()) >> 2;
        if (e instanceof Expr.Binary binary)
            return levels(binary.operator() == Operator.COMMA ? binary.right() : binary.left());
        if (e instanceof Expr.Conditional choice) return levels(choice.then()) | levels(choice.otherwise());
        if (e instanceof Expr.Sequence sequence) return noted.getOrDefault(e, levels(sequence.value()));
        Expr target = Nodes.target(e);
        return target == null ? 0 : levels(target);
    }

    /** An operand that is an atomic object lets other threads run before it is read. */
    Expr read(Expr operand) {
        if (!isAtomic(operand) || !Exprs.isLvalue(operand) || operand instanceof Expr.Sequence || isPlainHere())
            return operand;
        Expr read = new Expr.Sequence(List.of(construct(operand.position(), true)), operand, operand.position());
        reads.put(read, operand);
        return read;
    }

    /** Undoes {@link #read}, for an operand that turns out not to be read. */
    Expr object(Expr operand) {
        return reads.getOrDefault(operand, operand);
    }

    private boolean isPlainHere() {
        return unit.body == null || unit.body.constructs.enclosing.contains(Directive.ATOMIC);
    }

    /** An assignment or an update, as one step. */
    Expr indivisible(Expr store) {
        if (isPlainHere()) return store;
        var steps = new Steps(unit, store.position());
        Expr result = steps.declare(store.type(), null);
        steps.statements.add(construct(steps.at, false, steps.set(result, store)));
        Expr whole = steps.then(result);
        unit.operations.effects.put(whole, construct(steps.at, false, new Stmt.Evaluate(store)));
        if (levels(store) != 0) unit.linker.atomic.put(whole, levels(store));
        return whole;
    }

    private static Stmt construct(Position at, boolean reads, Stmt... body) {
        List<Clause> clauses = new ArrayList<>(List.of(new Clause.Flag(ClauseKind.C_ATOMIC, at)));
        if (reads) clauses.add(new Clause.Flag(ClauseKind.READ, at));
        return new Stmt.Construct(
                List.of(Directive.ATOMIC), clauses, body.length == 1 ? body[0] : new Stmt.Block(List.of(body), at), at);
    }

    /** Null unless it is one of GNU's functions. Every step is sequentially consistent, whatever order it asks for. */
    @Nullable
    Expr builtIn(String name, List<Expr> arguments, Position at) {
        if (!name.startsWith("__atomic_")) return null;
        Matcher form = Pattern.compile(
                        "__atomic_(?:(load|store|exchange|compare_exchange)_n|fetch_(add|sub|and|or|xor)|(add|sub|and|or|xor)_fetch)")
                .matcher(name);
        if (!form.matches()) return null;
        String kind = form.group(1) != null ? form.group(1) : form.group(2) != null ? form.group(2) : form.group(3);
        int operands = kind.equals("load") ? 1 : kind.equals("compare_exchange") ? 3 : 2;
        if (arguments.size() != operands + (operands == 3 ? 3 : 1))
            throw new BadInputException(at, "'" + name + "' has the wrong number of arguments");
        var s = new Steps(unit, at);
        Expr x = s.place(pointee(arguments.get(0), at));
        Type type = x.type();
        if (form.group(1) == null ? !type.isInteger() : !type.isScalar() || type.size() > Long.BYTES)
            throw new BadInputException(at, "'" + name + "' is not supported for '" + type + "'");
        for (Expr order : arguments.subList(operands, arguments.size())) {
            if (Nodes.mayAct(order)) s.statements.add(new Stmt.Evaluate(order));
        }
        Expr value = operands == 1 ? x : s.let(s.convert(arguments.get(operands - 1), type));
        Expr old = s.declare(type, null);
        switch (kind) {
            case "load" -> s.statements.add(construct(at, true, s.set(old, x)));
            case "store" -> s.statements.add(construct(at, false, s.set(x, value)));
            case "exchange" -> s.statements.add(construct(at, false, s.set(old, x), s.set(x, value)));
            case "compare_exchange" -> {
                Expr expected = s.place(pointee(arguments.get(1), at));
                Expr wanted = s.let(s.convert(expected, type));
                Expr same = s.op(Operator.EQUAL, bits(old), bits(wanted));
                s.statements.add(
                        construct(at, false, s.set(old, x), new Stmt.If(Steps.copy(same), s.set(x, value), null, at)));
                // After a success another thread may own the object that holds the expected value.
                s.statements.add(
                        new Stmt.If(s.op(Operator.EQUAL, same, Exprs.ofInt(0, at)), s.set(expected, old), null, at));
                return s.yielding(s.convert(same, Scalar.BOOL));
            }
            default -> {
                Operator operator = kind.equals("add")
                        ? Operator.ADD
                        : kind.equals("sub")
                                ? Operator.SUBTRACT
                                : Operator.valueOf("BIT_" + kind.toUpperCase(Locale.ROOT));
                Expr update = Exprs.update(operator, Steps.copy(x), value, false, at);
                List<Stmt> alone = new ArrayList<>(s.statements);
                alone.add(construct(at, false, new Stmt.Evaluate(Steps.copy(update))));
                s.statements.add(
                        form.group(2) != null
                                ? construct(at, false, s.set(old, x), new Stmt.Evaluate(update))
                                : construct(at, false, s.set(old, update)));
                Expr whole = s.then(old);
                unit.operations.effects.put(whole, new Stmt.Block(alone, at));
                return whole;
            }
        }
        return s.yielding(kind.equals("store") ? Exprs.cast(Exprs.ofInt(0, at), Scalar.VOID, at) : old);
    }

    private static Expr pointee(Expr pointer, Position at) {
        return pointer instanceof Expr.AddressOf address ? address.lvalue() : Exprs.dereference(pointer, at);
    }

    /** A comparison is of bytes, so a NaN equals itself. */
    private static Expr bits(Expr variable) {
        if (!variable.type().isFloating()) return variable;
        Position at = variable.position();
        Type pointer = new Type.Pointer(variable.type() == Scalar.FLOAT ? Scalar.INT : Scalar.LONG);
        return Exprs.dereference(Exprs.cast(Exprs.addressOf(variable, at), pointer, at), at);
    }
}
