package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds expressions to the graph. The value of an array or a struct is represented by its address. */
final class Expressions {
    private final Statements code;
    private final Dependences program;
    private final Activation activation;
    private final Graph graph;
    private final Calls calls;
    private final Map<Variable, MemoryObject> locals = new HashMap<>();

    Expressions(Statements code) {
        this.code = code;
        program = code.program;
        activation = code.activation;
        graph = code.graph;
        calls = new Calls(code, this);
    }

    Node value(Expr expression) {
        Node value = code.node(Node.Role.VALUE, expression.position());
        value.endsTime = endsTime(expression);
        evaluate(expression, value);
        // These are the same object wherever they stand, and cost nothing to keep.
        boolean leaf = expression instanceof Expr.Whole
                || expression instanceof Expr.Real
                || expression instanceof Expr.Text
                || expression instanceof Expr.FunctionName;
        return leaf ? value : activation.value(expression, value);
    }

    private void evaluate(Expr expression, Node value) {
        Type type = expression.type();
        if (expression instanceof Expr.Name e && isRegister(e.variable())) {
            graph.flow(code.definitions.read(e.variable()), value, type);
        } else if (isPlace(expression)) {
            if (type.isScalar()) graph.load(locate(expression), value, type);
            else graph.flow(locate(expression), value);
        } else if (expression instanceof Expr.AddressOf e) {
            Node address = address(e.lvalue());
            // Programs treat neighbouring numbers in a struct as an array.
            boolean number =
                    e.lvalue() instanceof Expr.Member && e.lvalue().type().isArithmetic();
            graph.flow(number ? graph.derive(address, MemoryObject.Cell::enclosing) : address, value);
        } else if (expression instanceof Expr.FunctionName e) {
            graph.pointTo(value, program.code(e.function()).whole);
        } else if (expression instanceof Expr.Cast e) {
            graph.flow(value(e.operand()), value, type);
        } else if (expression instanceof Expr.Unary e) {
            value.needs(value(e.operand()));
        } else if (expression instanceof Expr.Binary e) {
            binary(e, value);
        } else if (expression instanceof Expr.Conditional e) {
            Node condition = value(e.condition());
            value.needs(condition);
            code.choose(
                    e,
                    condition,
                    e.position(),
                    () -> graph.flow(value(e.then()), value, type),
                    () -> graph.flow(value(e.otherwise()), value, type));
        } else if (expression instanceof Expr.Assign e) {
            assign(e, value);
        } else if (expression instanceof Expr.Update e) {
            update(e, value);
        } else if (expression instanceof Expr.Call e) {
            calls.call(e, value);
        } else if (expression instanceof Expr.Request e) {
            calls.request(e, value);
        } else if (expression instanceof Expr.Sequence e) {
            for (Stmt statement : e.statements()) code.statement(statement);
            graph.flow(value(e.value()), value, type);
        } else if (expression instanceof Expr.Charged e) {
            Node charge = code.node(Node.Role.EFFECT, e.position()).describe("the cost");
            program.roots.add(charge);
            program.charges.add(charge);
            graph.flow(value(e.value()), value, type);
        } else if (!expression.isLeaf()) {
            throw Nodes.unhandled(expression);
        }
    }

    private void binary(Expr.Binary e, Node value) {
        Node left = value(e.left());
        Operator operator = e.operator();
        if (operator == Operator.AND || operator == Operator.OR) {
            value.needs(left);
            code.choose(e, left, e.position(), () -> value.needs(value(e.right())), () -> {});
            return;
        }
        Node right = value(e.right());
        if (operator == Operator.COMMA) {
            graph.flow(right, value, e.type());
        } else if (e.type() instanceof Type.Pointer) {
            graph.flow(left, value.needs(right));
        } else if (operator.isComparison() || e.left().type() instanceof Type.Pointer) {
            value.needs(left).needs(right);
        } else {
            graph.flow(left, value, e.type());
            graph.flow(right, value, e.type());
            // A division by zero is bad input, so it is looked for wherever that is cheap.
            boolean divides = e.type().isInteger() && (operator == Operator.DIVIDE || operator == Operator.REMAINDER);
            if (divides && !code.isInLoop() && !(e.right() instanceof Expr.Whole divisor && divisor.value() != 0)) {
                Node division = activation.effect(
                        e, code.node(Node.Role.EFFECT, e.position()).needs(value));
                program.optionalEffects.add(division.describe("the division"));
            }
        }
    }

    private void assign(Expr.Assign e, Node value) {
        Node assigned = held(e.target(), e.value());
        Node effect = activation.effect(e, code.node(Node.Role.STORE, e.position()));
        graph.flow(assigned, value, e.type());
        if (e.target() instanceof Expr.Name name) define(name.variable(), assigned, effect);
        else graph.assign(address(e.target()), assigned, effect, e.type());
    }

    /** As {@link #value}. The place where a call's result goes gives its name to what the call allocates. */
    private Node held(Expr target, Expr expression) {
        Node value = value(expression);
        Expr source = (expression instanceof Expr.Charged e ? e.value() : expression).uncast();
        if (expression.type() instanceof Type.Pointer && source instanceof Expr.Call) {
            program.holders.add(new Dependences.Holder(spell(target), value));
        }
        return value;
    }

    private void update(Expr.Update e, Node value) {
        Node operand = value(e.value());
        Node effect = activation.effect(e, code.node(Node.Role.STORE, e.position()));
        Node updated = code.node(Node.Role.VALUE, e.position());
        updated.endsTime = endsTime(e);
        if (e.type() instanceof Type.Pointer) updated.needs(operand);
        else graph.flow(operand, updated, e.type());
        graph.flow(updated, value.needs(effect), e.type());
        if (e.target() instanceof Expr.Name name && isRegister(name.variable())) {
            graph.flow(code.definitions.read(name.variable()), updated, e.type());
            define(name.variable(), updated, effect);
        } else {
            Node address = address(e.target());
            graph.load(address, updated, e.type());
            graph.assign(address, updated, effect, e.type());
        }
    }

    void declare(Stmt.Declare s) {
        Variable variable = s.variable();
        Position at = s.position();
        Node effect = activation.effect(s, code.node(Node.Role.STORE, at));
        List<Stmt.Part> parts = s.initialiser();
        if (isRegister(variable)) {
            if (parts == null || parts.isEmpty()) define(variable, code.node(Node.Role.VALUE, at), effect);
            else define(variable, held(new Expr.Name(variable, at), parts.get(0).value()), effect);
            return;
        }
        MemoryObject storage = storage(variable);
        if (!variable.is(Variable.Trait.GLOBAL)) storage.madeIn(code.control);
        if (parts == null) return;
        storage.whole.written.needs(effect);
        Node address = addressOf(storage, at);
        boolean table = variable.type().leaf().isScalar();
        boolean hasConstant = false;
        for (Stmt.Part part : parts) {
            // An array's elements are one cell, so one constant stands for all.
            boolean constant = part.value() instanceof Expr.Whole || part.value() instanceof Expr.Real;
            if (table && constant && hasConstant) continue;
            hasConstant |= constant;
            Type type = part.value().type();
            Node value = held(new Expr.Name(variable, at), part.value());
            Node target = part(address, variable.type(), part.offset(), type);
            // A scalar is needed only if its own field is, so that a time and a checksum may share an initialiser.
            if (type.isScalar()) graph.store(target, value, effect, type);
            else graph.assign(target, value, effect, type);
        }
    }

    /** The address of what lies at an offset in an object. */
    private Node part(Node address, Type outer, long offset, Type wanted) {
        if (!(outer.leaf() instanceof Type.Struct struct) || struct == wanted) return address;
        long within = outer == struct ? offset : offset % Math.max(struct.size(), 1);
        int index = struct.lastFieldFrom(within);
        if (index < 0) return address;
        Type.Field holder = struct.fields().get(index);
        return part(graph.member(address, struct, holder), holder.type(), within - holder.offset(), wanted);
    }

    /** Sets a whole variable. */
    void define(Variable variable, Node value, Node effect) {
        if (activation.variableUses.lengths.contains(variable)) program.roots.add(effect.describe("an array's length"));
        if (isRegister(variable)) {
            effect.subject = SourceName.of(variable);
            graph.flow(value, effect, variable.type());
            code.definitions.write(variable, effect);
        } else {
            graph.assign(addressOf(storage(variable), effect.position), value, effect, variable.type());
        }
    }

    Node addressOf(MemoryObject storage, Position at) {
        Node address = code.node(Node.Role.VALUE, at);
        graph.pointTo(address, storage.whole);
        return address;
    }

    private Node address(Expr lvalue) {
        if (lvalue instanceof Expr.Sequence e) {
            for (Stmt statement : e.statements()) code.statement(statement);
            return activation.value(lvalue, address(e.value()));
        }
        return isPlace(lvalue) ? activation.value(lvalue, locate(lvalue)) : value(lvalue);
    }

    private Node locate(Expr place) {
        if (place instanceof Expr.Name e) return addressOf(storage(e.variable()), e.position());
        if (place instanceof Expr.Member e) {
            return graph.member(address(e.struct()), (Type.Struct) e.struct().type(), e.field());
        }
        Node address = code.node(Node.Role.VALUE, place.position());
        if (place instanceof Expr.Dereference e) graph.flow(value(e.pointer()), address);
        if (place instanceof Expr.Index e) {
            graph.flow(value(e.pointer()), address);
            address.needs(value(e.index()));
        }
        if (place instanceof Expr.Section e) {
            graph.flow(value(e.base()), address);
            address.needs(value(e.lower()));
            if (e.length() != null) address.needs(value(e.length()));
        }
        return address;
    }

    private static boolean isPlace(Expr e) {
        return e instanceof Expr.Name
                || e instanceof Expr.Index
                || e instanceof Expr.Section
                || e instanceof Expr.Dereference
                || e instanceof Expr.Member;
    }

    /** Whether the variable is a scalar that nothing but its own name in this function can reach. */
    private boolean isRegister(Variable variable) {
        return variable.type().isScalar()
                && !variable.is(Variable.Trait.GLOBAL)
                && !activation.variableUses.addressTaken.contains(variable);
    }

    private MemoryObject storage(Variable variable) {
        if (variable.is(Variable.Trait.GLOBAL)) return program.global(variable);
        return locals.computeIfAbsent(variable, local -> program.storage(local).madeIn(activation.entry));
    }

    /** Whether the value is no time even if its operands are: a comparison, an address or a random number. */
    private static boolean endsTime(Expr expression) {
        if (!expression.type().isArithmetic()) return true;
        if (expression instanceof Expr.Unary e) return e.operator() != Operator.NEGATE;
        if (expression instanceof Expr.Update e) return scrambles(e.operator(), e.value());
        return expression instanceof Expr.Binary e
                && (scrambles(e.operator(), e.left()) || scrambles(e.operator(), e.right()));
    }

    /** A generator that a clock has seeded multiplies by a large odd number, which no change of unit does. */
    private static boolean scrambles(Operator operator, Expr operand) {
        return switch (operator) {
            case ADD, SUBTRACT, DIVIDE, COMMA -> false;
            case MULTIPLY -> operand.uncast() instanceof Expr.Whole e && e.value() % 2 != 0 && e.value() >>> 12 != 0;
            default -> true;
        };
    }

    /** An lvalue without its subscripts. */
    private static String spell(Expr lvalue) {
        if (lvalue instanceof Expr.Name e) return e.variable().name();
        if (lvalue instanceof Expr.Cast e) return spell(e.operand());
        if (lvalue instanceof Expr.Index e) return spell(e.pointer()) + "[]";
        if (lvalue instanceof Expr.Dereference e) return "*" + spell(e.pointer());
        if (!(lvalue instanceof Expr.Member e)) return "(...)";
        String holder =
                e.struct() instanceof Expr.Dereference via ? spell(via.pointer()) + "->" : spell(e.struct()) + ".";
        return holder + e.field().name();
    }
}
