package io.github.ompsim.internal.exec.code.linear;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.linear.Value.Implicit;
import io.github.ompsim.internal.exec.memory.Origin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;

/** Lowers calls of the program's own functions, and requests to the runtime. */
final class Calls {
    private final Lowering lowering;
    private final Code code;
    private final LibraryCalls library;

    Calls(Lowering lowering) {
        this.lowering = lowering;
        this.code = lowering.code;
        this.library = new LibraryCalls(lowering);
    }

    Value call(Expr.Call call) {
        if (!(call.callee() instanceof Expr.FunctionName name)) return indirect(call);
        FunctionSummary callee = lowering.linker.graph.find(name.function());
        if (callee == null) return library.call(CallGraph.builtin(name), name.function(), call);
        Type type = callee.function.type().result();
        List<Value> arguments = arguments(call, callee);
        enter(callee, type, arguments, call.position());
        Value result;
        if (callee.resumable) {
            result = framed(new Value.Whole(callee.number), callee.suspends, arguments, type, call.position());
        } else {
            arguments.addAll(0, List.of(Implicit.STACK, Implicit.CONTEXT));
            result = new Value.Invoke(
                    Linker.className(callee), Procedure.METHOD, Numerics.descriptor(type), false, arguments);
        }
        return lowering.longDoubles.convert(exit(result), type, call.type(), call.position());
    }

    private Value indirect(Expr.Call call) {
        Value site = lowering.site(call.position());
        Value target =
                code.copy(Implicit.CONTEXT.call("target", Value.LONG, lowering.expressions.value(call.callee()), site));
        List<Value> arguments = lowering.expressions.values(call.arguments());
        FunctionSummary callee = lowering.linker.graph.anyPointer;
        enter(callee, call.type(), arguments, call.position());
        return exit(framed(target, callee.suspends, arguments, call.type(), call.position()));
    }

    /** Converted to the types in the definition, which a call without a prototype has not seen. */
    private List<Value> arguments(Expr.Call call, FunctionSummary callee) {
        List<Variable> parameters = callee.definition.parameters();
        if (call.arguments().size() < parameters.size()) {
            throw new BadInputException(
                    call.position(),
                    "'" + callee.function + "' has " + parameters.size() + " parameters, but is given "
                            + call.arguments().size());
        }
        List<Value> values = lowering.expressions.values(call.arguments());
        while (values.size() > parameters.size()) code.run(values.remove(values.size() - 1));
        for (int i = 0; i < values.size(); i++) {
            Type from = call.arguments().get(i).type();
            values.set(
                    i,
                    lowering.longDoubles.convert(
                            values.get(i), from, parameters.get(i).type(), call.position()));
        }
        return values;
    }

    private void enter(FunctionSummary callee, Type result, List<Value> arguments, Position at) {
        if (Numerics.isInMemory(result)) {
            arguments.add(
                    0, lowering.variables.temporary(result, new Origin(Origin.Kind.VARIABLE, "a returned struct", at)));
        }
        if (lowering.summary.isThunk) return;
        if (callee.draws) lowering.keys.handOn(at);
        code.run(Implicit.STACK.call("enter", Value.VOID, Implicit.CONTEXT, lowering.site(at)));
    }

    private Value exit(Value result) {
        Value kept = code.copy(result);
        if (!lowering.summary.isThunk) code.run(Implicit.STACK.call("exit", Value.VOID));
        return kept;
    }

    private Value framed(Value procedure, boolean suspends, List<Value> arguments, Type type, Position at) {
        pass(code, "pass", arguments);
        if (suspends) code.add(new Instruction.Suspend(Implicit.STACK.call("call", Lowering.OP, procedure)));
        Value bits = suspends
                ? Implicit.STACK.call("result", Value.LONG)
                : Implicit.STACK.call("invoke", Value.LONG, Implicit.CONTEXT, procedure, lowering.site(at));
        return Numerics.fromBits(bits, Numerics.descriptor(type));
    }

    /** Hands values to the call stack, after the method that makes room for them. */
    static void pass(Code code, String opening, List<Value> values) {
        code.run(Implicit.STACK.call(opening, Value.VOID, new Value.Index(values.size())));
        for (int i = 0; i < values.size(); i++) {
            code.run(Implicit.STACK.call("pass", Value.VOID, new Value.Index(i), Numerics.toBits(values.get(i))));
        }
    }

    Value request(Expr.Request request) {
        Expr.Call region = request.region();
        List<Value> values = lowering.expressions.values(request.operands());
        if (request.op() instanceof Op.Query query) {
            while (values.size() < 2) values.add(Numerics.ZERO);
            Value routine = new Value.Shared(query.routine(), Routine.class);
            return code.copy(Implicit.CONTEXT.call("query", Value.LONG, routine, values.get(0), values.get(1)));
        }
        // The runtime charges a copy within the host to this site.
        if (request.op() instanceof Op.Call call && call.routine().copies()) lowering.site(request.position());
        if (region != null) {
            int before = code.size();
            lowering.variables.capturing = true;
            List<Value> arguments = lowering.expressions.values(region.arguments());
            lowering.variables.capturing = false;
            if (code.size() > before) code.pin(values, before);
            close(region, request.op().code(), arguments);
        }
        return suspend(request.op(), values);
    }

    Value suspend(Op op, List<Value> operands) {
        pass(code, "request", operands);
        code.add(new Instruction.Suspend(new Value.Shared(op, Op.class)));
        return code.copy(Implicit.STACK.call("answered", Value.LONG));
    }

    private void close(Expr.Call region, CodePointer construct, List<Value> arguments) {
        FunctionSummary callee =
                requireNonNull(lowering.linker.graph.find(((Expr.FunctionName) region.callee()).function()));
        if (callee.draws) lowering.keys.handOn();
        Value done = new Value.Shared(new Op.Done(construct), Op.class);
        code.run(Implicit.STACK.call(
                "close", Value.VOID, new Value.Index(callee.number), new Value.Index(arguments.size()), done));
        for (int i = 0; i < arguments.size(); i++) {
            Expr argument = region.arguments().get(i);
            Variable parameter = callee.definition.parameters().get(i);
            Value index = new Value.Index(i);
            if (!Numerics.isInMemory(parameter.type())) {
                Value value = Numerics.convert(arguments.get(i), argument.type(), parameter.type());
                code.run(Implicit.STACK.call("capture", Value.VOID, index, Numerics.toBits(value)));
                continue;
            }
            Value bytes = lowering.variables.size(argument.type(), argument.position());
            Value origin = Variables.shared(Linker.origin(parameter));
            Value site = lowering.site(argument.position());
            code.run(Implicit.STACK.call(
                    "capture", Value.VOID, Implicit.CONTEXT, index, arguments.get(i), bytes, origin, site));
        }
    }
}
