package io.github.ompsim.internal.exec.code.linear;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Nest;
import io.github.ompsim.internal.exec.code.linear.Instruction.Label;
import io.github.ompsim.internal.exec.code.linear.Value.Implicit;
import io.github.ompsim.internal.exec.code.linear.Value.Register;
import io.github.ompsim.internal.ir.Cost;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lowers expressions. Effects become instructions at once, and what is left is a value that only reads. That value may
 * be evaluated after the effects of a sibling operand, as C allows.
 */
final class Expressions {
    private final Lowering lowering;
    private final Code code;
    private final Variables variables;
    private final LongDoubles longDoubles;

    Expressions(Lowering lowering) {
        this.lowering = lowering;
        this.code = lowering.code;
        this.variables = lowering.variables;
        this.longDoubles = lowering.longDoubles;
    }

    void run(Expr expression) {
        code.run(value(expression));
    }

    Value value(Expr expression, Type type) {
        boolean sameKind = expression.type().isAggregate() == type.isAggregate();
        if (!sameKind && !(expression.type() instanceof Type.Array)) {
            throw new BadInputException(
                    expression.position(), "cannot convert '" + expression.type() + "' to '" + type + "'");
        }
        return longDoubles.convert(value(expression), expression.type(), type, expression.position());
    }

    /** Strictly from left to right. */
    List<Value> values(List<Expr> operands) {
        List<Value> values = new ArrayList<>();
        int pinned = 0;
        for (Expr operand : operands) {
            int before = code.size();
            Value value = value(operand);
            if (code.size() > before) {
                code.pin(values.subList(pinned, values.size()), before);
                pinned = values.size();
            }
            values.add(value);
        }
        return values;
    }

    /** An array, a struct or a {@code long double} stands for its address. */
    Value value(Expr expression) {
        return code.bounded(unbounded(open(expression)));
    }

    /** Runs what comes before the expression that gives the value, and returns that. */
    private Expr open(Expr expression) {
        while (true) {
            if (expression instanceof Expr.Charged charged) {
                charge(charged.cost(), charged.position());
                expression = charged.value();
            } else if (expression instanceof Expr.Sequence sequence) {
                for (Stmt statement : sequence.statements()) lowering.statements.lower(statement);
                expression = sequence.value();
            } else if (expression instanceof Expr.Binary binary && binary.operator() == Operator.COMMA) {
                run(binary.left());
                expression = binary.right();
            } else {
                return expression;
            }
        }
    }

    private void charge(Cost cost, Position at) {
        Value site = lowering.site(at);
        if (cost.detail() instanceof Nest.Slot slot) {
            Value nest = new Value.Shared(slot.nest(), Nest.class);
            Value time = lowering.linker.time(cost.flops());
            code.run(Implicit.CONTEXT.call(
                    "estimate",
                    Value.VOID,
                    nest,
                    new Value.Whole(slot.index()),
                    time,
                    new Value.Whole(cost.bytes()),
                    site));
            return;
        }
        if (cost.flops() > 0)
            code.run(Implicit.CONTEXT.call("charge", Value.VOID, lowering.linker.time(cost.flops()), site));
        if (cost.bytes() > 0)
            code.run(Implicit.CONTEXT.call("traffic", Value.VOID, new Value.Whole(cost.bytes()), site));
    }

    private Value unbounded(Expr expression) {
        Type type = expression.type();
        if (expression instanceof Expr.Whole e) return new Value.Whole(e.value());
        if (expression instanceof Expr.Real e && type == Scalar.LONG_DOUBLE) return longDoubles.constant(e.value());
        if (expression instanceof Expr.Real e) return Numerics.narrow(new Value.Real(e.value()), type);
        if (expression instanceof Expr.FunctionName e) return lowering.linker.pointer(e.function());
        if (expression instanceof Expr.AddressOf e) return address(open(e.lvalue()));
        if (expression instanceof Expr.Cast e) return cast(e);
        if (expression instanceof Expr.Unary e) return unary(e);
        if (expression instanceof Expr.Binary e) return binary(e);
        if (expression instanceof Expr.Conditional e) return conditional(e);
        if (expression instanceof Expr.Assign e) return assign(e);
        if (expression instanceof Expr.Update e) return update(e);
        if (expression instanceof Expr.Call e) return lowering.calls.call(e);
        if (expression instanceof Expr.Request e) return lowering.calls.request(e);
        Register register = register(expression);
        if (register != null) return register;
        Value loaded = variables.load(address(expression), type, expression.position());
        if (!lowering.linker.withTool) return loaded;
        if (type instanceof Type.Pointer) return lowering.translate("asPointer", loaded);
        return type.isInteger() && type.size() == Long.BYTES ? lowering.translate("asNumber", loaded) : loaded;
    }

    private @Nullable Register register(Expr lvalue) {
        return lvalue instanceof Expr.Name name ? variables.register(name.variable()) : null;
    }

    private Value address(Expr lvalue) {
        if (lvalue instanceof Expr.Name e) return variables.address(e.variable(), e.position());
        if (lvalue instanceof Expr.Text e) return lowering.linker.literal(e.value());
        if (lvalue instanceof Expr.Dereference e) return value(e.pointer());
        if (lvalue instanceof Expr.Member e)
            return Numerics.add(value(e.struct()), new Value.Whole(e.field().offset()));
        if (lvalue instanceof Expr.Index e) {
            Value pointer = value(e.pointer());
            return Numerics.add(pointer, Numerics.multiply(value(e.index()), variables.size(e.type(), e.position())));
        }
        throw new IllegalArgumentException(
                lvalue.position() + ": " + lvalue.getClass().getSimpleName() + " has no address");
    }

    private Value cast(Expr.Cast cast) {
        Type from = cast.operand().type();
        if (from instanceof Type.Pointer && !cast.implicit() && cast.type().isInteger() && cast.type() != Scalar.BOOL)
            return Numerics.narrow(lowering.translate("asInteger", value(cast.operand())), cast.type());
        if (cast.type() instanceof Type.Pointer && from.isInteger() && !(cast.operand() instanceof Expr.Whole))
            return lowering.translate("asPointer", value(cast.operand()));
        if (cast.type() != Scalar.VOID) return value(cast.operand(), cast.type());
        run(cast.operand());
        return Numerics.ZERO;
    }

    private Value unary(Expr.Unary unary) {
        if (unary.operator() == Operator.NOT) return truth(unary);
        Value operand = value(unary.operand());
        if (unary.type() == Scalar.LONG_DOUBLE) return longDoubles.negate(operand, unary.position());
        if (unary.operator() == Operator.NEGATE) return Numerics.negate(operand, unary.type());
        Value ones = Numerics.narrow(new Value.Whole(-1), unary.type());
        return Numerics.arithmetic(Operator.BIT_XOR, operand, ones, unary.type());
    }

    private Value binary(Expr.Binary binary) {
        Operator operator = binary.operator();
        if (operator.isComparison() || operator == Operator.AND || operator == Operator.OR) return truth(binary);
        Value left = value(binary.left());
        Value right = value(binary.right());
        if (binary.left().type() instanceof Type.Pointer pointer
                && binary.right().type() instanceof Type.Pointer) {
            Value bytes = Numerics.arithmetic(Operator.SUBTRACT, left, right, Scalar.LONG);
            return combine(
                    Operator.DIVIDE,
                    bytes,
                    variables.size(pointer.target(), binary.position()),
                    Scalar.LONG,
                    binary.position());
        }
        return combine(operator, left, right, binary.left().type(), binary.position());
    }

    private Value combine(Operator operator, Value left, Value right, Type type, Position at) {
        if (type instanceof Type.Pointer pointer) {
            return Numerics.arithmetic(
                    operator, left, Numerics.multiply(right, variables.size(pointer.target(), at)), Scalar.LONG);
        }
        if (type == Scalar.LONG_DOUBLE) return longDoubles.arithmetic(operator, left, right, at);
        boolean divides = type.isInteger() && (operator == Operator.DIVIDE || operator == Operator.REMAINDER);
        if (divides && !(right instanceof Value.Whole whole && whole.value() != 0)) {
            right = Implicit.CONTEXT.call("divisor", Value.LONG, right, lowering.site(at));
        }
        return Numerics.arithmetic(operator, left, right, type);
    }

    private Value truth(Expr condition) {
        Label end = new Label();
        Register result = code.copy(Numerics.ZERO);
        branch(condition, false, end);
        code.set(result, Numerics.ONE);
        code.add(end);
        return result;
    }

    /** Jumps if the condition's truth is {@code when}. */
    void branch(Expr expression, boolean when, Label target) {
        Expr condition = open(expression);
        if (condition instanceof Expr.Unary not && not.operator() == Operator.NOT) {
            branch(not.operand(), !when, target);
        } else if (condition instanceof Expr.Binary e
                && (e.operator() == Operator.AND || e.operator() == Operator.OR)) {
            boolean decisive = e.operator() == Operator.OR;
            Label after = new Label();
            branch(e.left(), decisive, decisive == when ? target : after);
            branch(e.right(), when, target);
            code.add(after);
        } else if (condition instanceof Expr.Binary e && e.operator().isComparison()) {
            Value left = Numerics.ordered(value(e.left()), e.left().type());
            Value right = Numerics.ordered(value(e.right()), e.left().type());
            if (e.left().type() == Scalar.LONG_DOUBLE) {
                left = longDoubles.order(left, right, e.position());
                right = new Value.Real(0);
            }
            code.add(new Instruction.Branch(e.operator(), left, right, when, target));
        } else {
            Type type = condition.type() == Scalar.LONG_DOUBLE ? Scalar.BOOL : condition.type();
            code.add(new Instruction.Branch(
                    Operator.NOT_EQUAL, value(condition, type), Numerics.zero(type), when, target));
        }
    }

    private Value conditional(Expr.Conditional conditional) {
        Register result = new Register(Numerics.descriptor(conditional.type()));
        Label otherwise = new Label();
        Label end = new Label();
        branch(conditional.condition(), false, otherwise);
        arm(result, conditional.then(), conditional.type());
        code.jump(end);
        code.add(otherwise);
        arm(result, conditional.otherwise(), conditional.type());
        code.add(end);
        return conditional.type() == Scalar.VOID ? Numerics.ZERO : result;
    }

    private void arm(Register result, Expr arm, Type type) {
        if (type == Scalar.VOID) run(arm);
        else code.set(result, value(arm, type));
    }

    private Value assign(Expr.Assign assign) {
        Expr target = open(assign.target());
        Register register = register(target);
        if (register != null) {
            code.set(register, value(assign.value(), target.type()));
            return register;
        }
        Value address = address(target);
        boolean inMemory = Numerics.isInMemory(target.type());
        if (inMemory) address = code.once(address);
        Value value = code.once(value(assign.value(), target.type()));
        variables.store(address, target.type(), value, target.position());
        return inMemory ? address : value;
    }

    private Value update(Expr.Update update) {
        Expr target = open(update.target());
        Type type = target.type();
        Type operation = update.operationType();
        Register register = register(target);
        Value address = register == null ? code.once(address(target)) : Numerics.ZERO;
        Value operand = value(update.value());
        Value old = register != null ? register : variables.load(address, type, target.position());
        Position at = update.position();
        if (update.postfix())
            old = type == Scalar.LONG_DOUBLE ? longDoubles.keep(longDoubles.load(old, at), at) : code.copy(old);
        Value combined =
                combine(update.operator(), longDoubles.convert(old, type, operation, at), operand, operation, at);
        Register updated = register != null ? register : new Register(Numerics.descriptor(type));
        code.set(updated, longDoubles.convert(combined, operation, type, at));
        if (register == null) variables.store(address, type, updated, target.position());
        return update.postfix() ? old : updated;
    }
}
