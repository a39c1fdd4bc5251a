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
import org.jspecify.annotations.Nullable;

/** Applies C's operators: as {@link Exprs} does, unless an operand is complex, atomic or a bit-field. */
final class Operations {
    /** What an expression comes to if its value is not used, where that is less. */
    final IdentityHashMap<Expr, Stmt> effects = new IdentityHashMap<>();

    private final Translation unit;

    Operations(Translation unit) {
        this.unit = unit;
    }

    Stmt statement(Expr e) {
        return effects.getOrDefault(e, new Stmt.Evaluate(e));
    }

    Expr convert(Expr e, Type to) {
        return Complexes.converts(e.type(), to) ? unit.complexes.convert(e, to) : Exprs.convert(e, to);
    }

    /** The operand of a test. */
    Expr truth(Expr e) {
        return e.type().isComplex() ? convert(e, Scalar.BOOL) : e;
    }

    Expr binary(Operator operator, Expr left, Expr right, Position at) {
        if (operator == Operator.AND || operator == Operator.OR)
            return Exprs.binary(operator, truth(left), truth(right), at);
        return Complexes.mix(left.type(), right.type())
                ? unit.complexes.binary(operator, left, right, at)
                : Exprs.binary(operator, left, right, at);
    }

    Expr conditional(Expr condition, Expr then, Expr otherwise, Position at) {
        if (!Complexes.mix(then.type(), otherwise.type()))
            return Exprs.conditional(truth(condition), then, otherwise, at);
        Type type = unit.complexes.of(Complexes.common(then, otherwise));
        return Exprs.conditional(truth(condition), convert(then, type), convert(otherwise, type), at);
    }

    /** With no operator it is a plain assignment. */
    Expr assign(@Nullable Operator operator, Expr left, Expr value, boolean postfix, Position at) {
        Expr target = unit.atomics.object(left);
        if (unit.bitFields.isRead(target)) return unit.bitFields.assign(operator, target, value, postfix, at);
        boolean atomic = unit.atomics.isAtomic(target);
        if (operator != null && Complexes.mix(target.type(), value.type())) {
            if (atomic || postfix)
                throw new BadInputException(at, "this operation on a complex number is not supported");
            var steps = new Steps(unit, at);
            Expr place = steps.place(target);
            return steps.then(assign(null, place, binary(operator, Steps.copy(place), value, at), false, at));
        }
        Expr plain = operator != null
                ? Exprs.update(operator, target, value, postfix, at)
                : Exprs.assign(
                        target,
                        Complexes.converts(value.type(), target.type()) ? convert(value, target.type()) : value,
                        at);
        return atomic ? unit.atomics.indivisible(plain) : plain;
    }
}
