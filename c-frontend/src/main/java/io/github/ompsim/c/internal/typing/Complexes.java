package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns operations on complex numbers, which are structs in the tree, into those on their parts. */
final class Complexes {
    /** @param im null for a real operand, which C does not make complex first */
    record Parts(List<Stmt> before, Expr re, @Nullable Expr im) {}

    private final Translation unit;

    /** The parts of each result, so that one which is only an operand needs no struct. */
    final IdentityHashMap<Expr, Parts> results = new IdentityHashMap<>();

    Complexes(Translation unit) {
        this.unit = unit;
    }

    Type.Struct of(Type part) {
        return unit.linker.complexes.computeIfAbsent(part, Type.Struct::complex);
    }

    /** Whether both are numbers, and one at least is complex. */
    static boolean mix(Type a, Type b) {
        return (a.isComplex() || b.isComplex()) && real(a).isArithmetic() && real(b).isArithmetic();
    }

    static boolean converts(Type from, Type to) {
        return mix(from, to) && !from.equals(to);
    }

    static Type real(Type type) {
        return type.isComplex() ? ((Type.Struct) type).fields().get(0).type() : type;
    }

    static Type common(Expr a, Expr b) {
        return Exprs.commonType(real(a.type()), real(b.type()));
    }

    Expr convert(Expr e, Type to) {
        var steps = new Steps(unit, e.position());
        Parts z = split(e, to.isComplex() ? real(to) : real(e.type()), steps);
        if (to.isComplex()) return join(z.re, im(z, steps), steps);
        return steps.then(steps.convert(to == Scalar.BOOL ? steps.op(Operator.OR, z.re, im(z, steps)) : z.re, to));
    }

    Expr unary(String symbol, Expr e, Position at) {
        var steps = new Steps(unit, at);
        Parts z = split(e, real(e.type()), steps);
        return join(
                symbol.equals("-") ? steps.negate(z.re) : z.re,
                symbol.equals("+") ? im(z, steps) : steps.negate(im(z, steps)),
                steps);
    }

    /** Null unless it is one of the built-in functions on which {@code complex.h} rests. */
    @Nullable
    Expr builtIn(String name, List<Expr> arguments, Position at) {
        var steps = new Steps(unit, at);
        if (name.equals("__builtin_complex")
                && arguments.size() == 2
                && arguments.get(0).type().isFloating())
            return join(
                    arguments.get(0),
                    steps.convert(arguments.get(1), arguments.get(0).type()),
                    steps);
        boolean re = name.equals("__builtin_creal");
        if (!(re || name.equals("__builtin_cimag")) || arguments.size() != 1) return null;
        Expr z = arguments.get(0);
        if (!z.type().isComplex()) return null;
        if (!results.containsKey(z)) return part(z, re ? 0 : 1);
        Parts parts = split(z, real(z.type()), steps);
        return steps.then(re ? parts.re : im(parts, steps));
    }

    Expr binary(Operator operator, Expr left, Expr right, Position at) {
        var s = new Steps(unit, at);
        Parts x = split(left, common(left, right), s);
        Parts y = split(right, common(left, right), s);
        Expr a = x.re;
        Expr b = im(x, s);
        Expr c = y.re;
        Expr d = im(y, s);
        return switch (operator) {
            case ADD, SUBTRACT -> {
                Expr alone = y.im == null ? b : operator == Operator.ADD ? d : s.negate(d);
                yield join(s.op(operator, a, c), x.im == null || y.im == null ? alone : s.op(operator, b, d), s);
            }
            case MULTIPLY, DIVIDE -> {
                if (y.im == null) yield join(s.op(operator, a, c), s.op(operator, b, c), s);
                if (operator == Operator.DIVIDE) yield quotient(a, b, c, d, s);
                if (x.im == null) yield join(s.op(operator, a, c), s.op(operator, a, d), s);
                yield join(
                        s.op(Operator.SUBTRACT, s.op(operator, a, c), s.op(operator, b, d)),
                        s.op(Operator.ADD, s.op(operator, a, d), s.op(operator, b, c)),
                        s);
            }
            case EQUAL, NOT_EQUAL ->
                s.then(s.op(
                        operator == Operator.EQUAL ? Operator.AND : Operator.OR,
                        s.op(operator, a, c),
                        s.op(operator, b, d)));
            default ->
                throw new BadInputException(at, "'" + operator.symbol() + "' does not apply to a complex number");
        };
    }

    /** Smith's method, which squares nothing and so does not overflow early. */
    private Expr quotient(Expr a, Expr b, Expr c, Expr d, Steps s) {
        Expr flat = s.let(s.op(Operator.GREATER_OR_EQUAL, magnitude(c, s), magnitude(d, s)));
        Expr large = s.let(s.choose(flat, c, d));
        Expr small = s.let(s.choose(flat, d, c));
        Expr ratio = s.let(s.op(Operator.DIVIDE, small, large));
        Expr scale = s.let(s.op(Operator.ADD, large, s.op(Operator.MULTIPLY, small, ratio)));
        Expr re = s.op(Operator.ADD, s.choose(flat, a, b), s.op(Operator.MULTIPLY, s.choose(flat, b, a), ratio));
        Expr im = s.op(
                Operator.ADD,
                s.choose(flat, b, s.negate(a)),
                s.op(Operator.MULTIPLY, s.choose(flat, s.negate(a), b), ratio));
        return join(s.op(Operator.DIVIDE, re, scale), s.op(Operator.DIVIDE, im, scale), s);
    }

    private static Expr magnitude(Expr x, Steps s) {
        return s.choose(s.op(Operator.LESS, x, Exprs.ofInt(0, s.at)), s.negate(x), x);
    }

    private static Expr im(Parts z, Steps steps) {
        return z.im != null ? z.im : steps.convert(Exprs.ofInt(0, steps.at), z.re.type());
    }

    private static Expr part(Expr z, int index) {
        return new Expr.Member(z, ((Type.Struct) z.type()).fields().get(index), z.position());
    }

    /** Evaluates an operand, into parts that may be named several times. */
    private Parts split(Expr e, Type real, Steps steps) {
        if (!e.type().isComplex()) return new Parts(List.of(), steps.let(steps.convert(e, real)), null);
        Parts z = results.get(e);
        if (z == null) {
            Expr whole = e instanceof Expr.Name ? e : steps.let(e);
            return new Parts(List.of(), steps.convert(part(whole, 0), real), steps.convert(part(whole, 1), real));
        }
        steps.statements.addAll(z.before);
        return new Parts(List.of(), steps.let(steps.convert(z.re, real)), steps.let(steps.convert(im(z, steps), real)));
    }

    private Expr join(Expr re, Expr im, Steps steps) {
        var parts = new Parts(List.copyOf(steps.statements), re, im);
        Expr whole = steps.then(steps.declare(
                of(re.type()),
                List.of(
                        new Stmt.Part(0, Steps.copy(re)),
                        new Stmt.Part(re.type().size(), Steps.copy(im)))));
        results.put(whole, parts);
        return whole;
    }
}
