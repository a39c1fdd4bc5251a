package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.Op;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One item of a reduction clause, and its private copy. */
final class Reduction {
    private final String identifier;
    private final Clause.@Nullable Declared declared;
    private final Type type;
    private final Position at;
    /** The variables themselves for a scalar, and otherwise pointers to their first elements. */
    private final Expr original;

    private final Expr copy;
    private final @Nullable Expr length;

    /** Declares the copy in the code, and makes the inner scope use it. */
    Reduction(Clause.Reduction clause, Expr item, Scope outer, Scope inner, Code code) {
        at = item.position();
        identifier = clause.identifier();
        declared = clause.declared();
        type = elementType(item);
        ListItem storage = new ListItem(item);
        Variable root = storage.root();
        if (item instanceof Expr.Name && !(item.type() instanceof Type.Array)) {
            original = outer.place(root, at);
            copy = code.declare(inner.privatise(root), null);
            length = null;
        } else {
            Type pointer = new Type.Pointer(type);
            original = code.let("original", code.cast(outer.expression(storage.address()), pointer));
            length = code.let(
                    "length", code.op(Operator.DIVIDE, outer.expression(storage.bytes()), code.whole(type.size())));
            Expr offset = code.op(Operator.SUBTRACT, original, code.cast(outer.expression(storage.base()), pointer));
            if (storage.isPointee()) {
                Variable elements = new Variable(root.name(), code.arrayOf(type, length), root.position());
                copy = Exprs.decay(code.declare(elements, null));
                code.declare(inner.privatise(root), code.op(Operator.SUBTRACT, copy, offset));
            } else if (storage.pointer() == null && root.type() instanceof Type.Array) {
                Expr whole = code.cast(code.declare(inner.privatise(root), null), pointer);
                copy = code.let("copy", item instanceof Expr.Name ? whole : code.op(Operator.ADD, whole, offset));
            } else {
                throw new BadInputException(
                        at, "'" + storage + "' cannot be reduced: it must be a variable or a section of one");
            }
        }
        reset(code);
        if (length != null && outer.chargesCopies()) code.add(ImplicitCost.COPY.charge(bytes(code)));
    }

    /** For the constructs that have no {@link Op.Reduce}, since their reductions involve no team. */
    static void report(Leaf leaf, Scope scope, Code code) {
        Dialect dialect = scope.outliner.dialect;
        boolean simd = leaf.directive() == Directive.SIMD;
        if ((simd ? dialect.heard() : dialect.reportsCombining())
                && !leaf.all(Clause.Reduction.class).isEmpty()) code.ask(new Op.Combined(leaf.code(), simd));
    }

    Expr elements(Code code) {
        return length == null ? code.whole(1) : length;
    }

    Expr bytes(Code code) {
        return code.op(Operator.MULTIPLY, elements(code), code.whole(type.size()));
    }

    private Type elementType(Expr item) {
        Type element = item.type().leaf();
        boolean bitwise = List.of("&", "|", "^").contains(identifier);
        if (declared != null || (bitwise ? element.isInteger() : element.isArithmetic())) return element;
        throw new BadInputException(at, "the reduction '" + identifier + "' does not apply to '" + element + "'");
    }

    Expr original() {
        return original;
    }

    Expr copy() {
        return copy;
    }

    boolean isDeclared() {
        return declared != null;
    }

    boolean isAtomic() {
        return isScalar() && !isDeclared() && copy().type().isScalar() && copy().type() != Scalar.LONG_DOUBLE;
    }

    boolean isScalar() {
        return length == null;
    }

    void reset(Code code) {
        forEach(code, (body, element) -> {
            if (declared == null) body.set(element.apply(copy), identity((Scalar) type));
            else call(body, declared.initialiser(), element.apply(copy), element.apply(original));
        });
    }

    private void call(Code code, Expr function, Expr written, Expr read) {
        code.run(Exprs.call(function, List.of(code.address(written), code.address(read)), at));
    }

    /** No other thread runs between two requests, so this needs no lock. */
    void combine(Code code) {
        forEach(code, (body, element) -> combine(body, element.apply(original), element.apply(copy)));
    }

    void combine(Code code, Expr out, Expr in) {
        if (declared != null) {
            call(code, declared.combiner(), out, in);
            return;
        }
        Operator operator = switch (identifier) {
            case "min" -> Operator.LESS;
            case "max" -> Operator.GREATER;
            case "+", "-" -> Operator.ADD;
            case "*" -> Operator.MULTIPLY;
            case "&" -> Operator.BIT_AND;
            case "|" -> Operator.BIT_OR;
            case "^" -> Operator.BIT_XOR;
            case "&&" -> Operator.AND;
            case "||" -> Operator.OR;
            default -> throw new IllegalStateException(identifier);
        };
        Expr result = code.op(operator, out, in);
        code.set(out, operator.isComparison() ? code.choose(result, out, in) : result);
    }

    private void forEach(Code code, BiConsumer<Code, UnaryOperator<Expr>> action) {
        if (length == null) {
            action.accept(code, UnaryOperator.identity());
            return;
        }
        Variable index = code.temporary("element", Scalar.LONG);
        Code body = new Code(at);
        action.accept(body, array -> body.index(array, body.name(index)));
        code.repeat(index, length, body.block());
    }

    private Expr identity(Scalar type) {
        if (type.isFloating() && (identifier.equals("min") || identifier.equals("max"))) {
            return new Expr.Real(
                    identifier.equals("min") ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY, type, at);
        }
        long least = type.isSigned() ? -1L << (Byte.SIZE * type.size() - 1) : 0;
        return Exprs.ofLong(
                switch (identifier) {
                    case "*", "&&" -> 1;
                    case "&" -> -1;
                    case "max" -> least;
                    case "min" -> ~least;
                    case "+", "-", "|", "^", "||" -> 0;
                    default -> throw new IllegalStateException(identifier);
                },
                at);
    }
}
