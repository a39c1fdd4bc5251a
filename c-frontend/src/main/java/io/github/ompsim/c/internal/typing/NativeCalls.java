package io.github.ompsim.c.internal.typing;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lets a program call into its native tool. As a pass, it lets each call through a pointer do so, as for an entry point. */
final class NativeCalls extends Rewriter {
    /** Whether the arguments and the result are integers, pointers and doubles. */
    static boolean canPass(Type.Signature signature) {
        return !(signature.variadic() && !signature.parameters().isEmpty())
                && Stream.concat(Stream.of(signature.result()), signature.parameters().stream())
                        .allMatch(NativeCalls::canPass);
    }

    private static boolean canPass(Type type) {
        return type == Scalar.VOID || type == Scalar.DOUBLE || type.isInteger() || type instanceof Type.Pointer;
    }

    /** A body that calls the tool's function of the same name. */
    static Unit.Definition stub(Function function) {
        Position at = function.position();
        List<Variable> parameters = function.type().parameters().stream()
                .map(type -> new Variable("parameter", type, at, Variable.Trait.SYNTHETIC))
                .toList();
        List<Expr> values = new ArrayList<>(List.of(new Expr.FunctionName(function, at)));
        values.addAll(names(parameters));
        Type result = function.type().result();
        Expr call = call(values, result, at);
        Stmt body = result == Scalar.VOID ? new Stmt.Evaluate(call) : new Stmt.Return(call, at);
        return new Unit.Definition(parameters, new Stmt.Block(List.of(body), at), null);
    }

    /** @param values the function, and then its arguments */
    private static Expr call(List<Expr> values, Type result, Position at) {
        boolean real = result == Scalar.DOUBLE;
        Expr call = Exprs.library(
                real ? Library.CALL_TOOL_REAL : Library.CALL_TOOL,
                real ? Scalar.DOUBLE : Scalar.LONG,
                at,
                values.toArray(Expr[]::new));
        // The bits above a small result are arbitrary.
        return Exprs.cast(result == Scalar.BOOL ? Exprs.convert(call, Scalar.UCHAR) : call, result, at);
    }

    private static List<Expr> names(List<Variable> variables) {
        return variables.stream()
                .<Expr>map(variable -> new Expr.Name(variable, variable.position()))
                .toList();
    }

    @Override
    public Expr expression(Expr expression) {
        Expr rewritten = super.expression(expression);
        if (!(rewritten instanceof Expr.Call call) || call.callee() instanceof Expr.FunctionName) return rewritten;
        if (!canPass(call.type()) || !call.arguments().stream().map(Expr::type).allMatch(NativeCalls::canPass))
            return call;
        Position at = call.position();
        List<Stmt> steps = new ArrayList<>();
        List<Variable> kept = new ArrayList<>();
        Stream.concat(Stream.of(call.callee()), call.arguments().stream()).forEach(value -> {
            var variable = new Variable("value", value.type(), at, Variable.Trait.SYNTHETIC);
            kept.add(variable);
            steps.add(Stmt.Declare.of(variable, value));
        });
        Expr isNative = Exprs.library(Library.IS_NATIVE, Scalar.INT, at, new Expr.Name(kept.get(0), at));
        Expr own = new Expr.Call(new Expr.Name(kept.get(0), at), names(kept.subList(1, kept.size())), call.type(), at);
        return new Expr.Sequence(
                steps, new Expr.Conditional(isNative, call(names(kept), call.type(), at), own, call.type(), at), at);
    }
}
