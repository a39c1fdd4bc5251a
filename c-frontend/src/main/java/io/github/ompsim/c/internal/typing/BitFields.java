package io.github.ompsim.c.internal.typing;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns accesses to bit-fields into shifts and masks. The tree's struct has only the words that hold them. */
final class BitFields {
    /** @param first counts from the lowest bit of the struct's first byte */
    record Bits(Scalar type, long first, int width, List<Type.Field> words) {}

    private record Access(Expr struct, Bits bits) {}

    private final Translation unit;
    private final IdentityHashMap<Expr, Access> reads = new IdentityHashMap<>();

    BitFields(Translation unit) {
        this.unit = unit;
    }

    boolean isRead(Expr e) {
        return reads.containsKey(e);
    }

    Expr read(Expr struct, Bits bits) {
        var steps = new Steps(unit, struct.position());
        Expr read = steps.then(load(steps.place(struct), bits, steps));
        reads.put(read, new Access(struct, bits));
        return read;
    }

    Expr assign(@Nullable Operator operator, Expr read, Expr operand, boolean postfix, Position at) {
        Access access = requireNonNull(reads.get(read));
        Bits bits = access.bits;
        if (!Exprs.isLvalue(access.struct))
            throw new BadInputException(at, "only a variable or an element can be assigned to");
        var steps = new Steps(unit, at);
        Expr struct = steps.place(access.struct);
        Expr right = steps.let(Exprs.decay(operand));
        Expr old = operator == null ? right : steps.let(load(struct, bits, steps));
        Expr result = operator == null ? right : unit.operations.binary(operator, Steps.copy(old), right, at);
        Expr value = steps.let(unit.constants.fold(unit.operations.convert(result, bits.type)));
        for (Type.Field word : bits.words) {
            Expr place = new Expr.Member(struct, word, at);
            steps.statements.add(steps.set(place, insert(place, word, bits, value, steps)));
        }
        return steps.yielding(postfix ? old : extend(steps.convert(value, Scalar.ULONG), bits, steps));
    }

    /** The new value of one of the field's words. */
    static Expr insert(Expr old, Type.Field word, Bits bits, Expr value, Steps s) {
        long shift = bits.first - Byte.SIZE * word.offset();
        Expr mask = shift(ones(bits, s), shift, s);
        Expr kept = s.op(Operator.BIT_AND, old, s.op(Operator.BIT_XOR, mask, Exprs.ofLong(-1, s.at)));
        return s.convert(
                s.op(
                        Operator.BIT_OR,
                        kept,
                        s.op(Operator.BIT_AND, shift(s.convert(value, Scalar.ULONG), shift, s), mask)),
                word.type());
    }

    private static Expr load(Expr struct, Bits bits, Steps s) {
        return extend(
                bits.words.stream()
                        .map(word -> shift(
                                s.convert(new Expr.Member(struct, word, s.at), Scalar.ULONG),
                                Byte.SIZE * word.offset() - bits.first,
                                s))
                        .reduce((a, b) -> s.op(Operator.BIT_OR, a, b))
                        .orElseThrow(),
                bits,
                s);
    }

    /** The low bits as the field's value, after the integer promotions. */
    private static Expr extend(Expr low, Bits bits, Steps s) {
        boolean signed = bits.type.isSigned();
        int unused = Long.SIZE - bits.width;
        Expr value = signed
                ? shift(s.convert(shift(low, unused, s), Scalar.LONG), -unused, s)
                : s.op(Operator.BIT_AND, low, ones(bits, s));
        Type promoted =
                bits.width > Integer.SIZE ? bits.type : bits.width < Integer.SIZE || signed ? Scalar.INT : Scalar.UINT;
        return Exprs.cast(value, promoted, s.at);
    }

    private static Expr ones(Bits bits, Steps s) {
        return new Expr.Whole(-1L >>> -bits.width, Scalar.ULONG, s.at);
    }

    private static Expr shift(Expr e, long left, Steps s) {
        if (left == 0) return e;
        return s.op(left > 0 ? Operator.SHIFT_LEFT : Operator.SHIFT_RIGHT, e, Exprs.ofLong(Math.abs(left), s.at));
    }
}
