package io.github.ompsim.internal.exec.code.linear;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.linear.Instruction.Label;
import io.github.ompsim.internal.exec.code.linear.Value.Implicit;
import io.github.ompsim.internal.exec.code.linear.Value.Register;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.op.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers one function, and holds the objects that lower its statements, expressions, calls and variables. */
final class Lowering {
    static final String OP = Op.class.descriptorString();

    final Linker linker;
    final FunctionSummary summary;
    final Code code = new Code();
    final Variables variables;
    final Expressions expressions;
    final Statements statements;
    final Calls calls;
    final DrawKeys keys;
    final LongDoubles longDoubles = new LongDoubles(this);

    private final Label end = new Label();
    private final Register result;
    /** Where the caller wants a struct that is returned: a hidden first parameter. */
    private final Register destination = new Register(Value.LONG);

    Lowering(Linker linker, FunctionSummary summary) {
        this.linker = linker;
        this.summary = summary;
        this.result = new Register(Numerics.descriptor(summary.function.type().result()));
        this.keys = new DrawKeys(code, summary.draws);
        this.variables = new Variables(this);
        this.expressions = new Expressions(this);
        this.statements = new Statements(this);
        this.calls = new Calls(this);
    }

    Value site(Position position) {
        return linker.site(position);
    }

    /** Converts between a pointer and the address that tools see, with that method of {@code View}. */
    Value translate(String method, Value value) {
        return code.copy(Implicit.CONTEXT.call(method, Value.LONG, value));
    }

    Procedure procedure() {
        List<Register> parameters = new ArrayList<>();
        if (Numerics.isInMemory(summary.function.type().result())) parameters.add(destination);
        parameters.addAll(variables.receive(summary.definition.parameters()));
        keys.enter();
        statements.lower(summary.definition.body());
        code.set(result, nothing());
        code.add(end);
        variables.release();
        List<Instruction> body = new ArrayList<>(variables.allocations());
        body.addAll(code.instructions());

        String name = Linker.className(summary);
        if (summary.resumable) return resumable(name, parameters, body);
        long weight = 0;
        for (Instruction instruction : body) weight += instruction.weight();
        if (weight > Procedure.MAX_WEIGHT) {
            // Only a procedure with a frame can be split, so the method that callers expect starts one.
            int number = linker.add(resumable(name + "_body", parameters, body));
            Code stub = new Code();
            Calls.pass(stub, "pass", new ArrayList<>(parameters));
            Value site = site(summary.function.position());
            Value bits = Implicit.STACK.call("invoke", Value.LONG, Implicit.CONTEXT, new Value.Whole(number), site);
            stub.set(result, Numerics.fromBits(bits, result.descriptor()));
            body = stub.instructions();
        }
        body.add(new Instruction.Return(result));
        return new Procedure(name, false, parameters, result.descriptor(), body);
    }

    private Procedure resumable(String name, List<Register> parameters, List<Instruction> body) {
        Code whole = new Code();
        for (int i = 0; i < parameters.size(); i++) {
            Value bits = Implicit.STACK.call("parameter", Value.LONG, new Value.Index(i));
            whole.set(
                    parameters.get(i), Numerics.fromBits(bits, parameters.get(i).descriptor()));
        }
        whole.instructions().addAll(body);
        whole.add(new Instruction.Return(Implicit.STACK.call("leave", OP, Numerics.toBits(result))));
        return new Procedure(name, true, List.of(), OP, whole.instructions());
    }

    /** The result of a function that returns no value. */
    private Value nothing() {
        Type type = summary.function.type().result();
        return Numerics.isInMemory(type) ? destination : Numerics.zero(type);
    }

    void leave(@Nullable Expr value) {
        Type type = summary.function.type().result();
        if (value == null || type == Type.Scalar.VOID || value.type() == Type.Scalar.VOID) {
            if (value != null) expressions.run(value);
            code.set(result, nothing());
        } else if (Numerics.isInMemory(type)) {
            variables.store(destination, type, expressions.value(value, type), value.position());
            code.set(result, destination);
        } else {
            code.set(result, expressions.value(value, type));
        }
        code.jump(end);
    }
}
