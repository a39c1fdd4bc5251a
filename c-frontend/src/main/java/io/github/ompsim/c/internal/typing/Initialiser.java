package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.AssignmentContext;
import io.github.ompsim.c.internal.syntax.CParser.BracesContext;
import io.github.ompsim.c.internal.syntax.CParser.DesignatorContext;
import io.github.ompsim.c.internal.syntax.CParser.ElementContext;
import io.github.ompsim.c.internal.syntax.CParser.InitializerContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns one variable's initialiser, with its braces and designators, into values at offsets (C11 6.7.9). */
final class Initialiser {
    private static final int LONGEST_RANGE = 1 << 20;
    private static final int MOST_COPIES = 2 * LONGEST_RANGE;

    /** An aggregate that is being filled, and the number of its next element or field. */
    private final class Level {
        final Type type;
        final long offset;
        long next;

        /** Of a bit-field, whose offset is then that of its struct. */
        BitFields.@Nullable Bits bits;

        Level(Type type, long offset) {
            this.type = type;
            this.offset = offset;
        }

        boolean isFull() {
            if (type instanceof Type.Struct struct)
                return next >= unit.structs.members(struct).size();
            return ((Type.Array) type).length() >= 0 && next >= ((Type.Array) type).length();
        }

        Level inner() {
            if (type instanceof Type.Array array)
                return new Level(
                        array.element(), offset + next * array.element().size());
            Type.Field field = unit.structs.members((Type.Struct) type).get((int) next);
            BitFields.Bits own = unit.linker.bits.get(field);
            var inner = new Level(field.type(), own == null ? offset + field.offset() : offset);
            inner.bits = own;
            return inner;
        }

        void advance() {
            next = type instanceof Type.Struct struct && struct.isUnion() ? Long.MAX_VALUE : next + 1;
        }
    }

    private final Translation unit;
    private final Variable variable;
    private final Token name;
    private final List<Stmt.Part> parts = new ArrayList<>();

    /** The largest offset of any part. */
    private long last = -1;

    /**
     * The indices of the first {@link #indexed} parts, by offset. Needed only when a designator returns to an earlier
     * aggregate.
     */
    private final NavigableMap<Long, List<Integer>> byOffset = new TreeMap<>();

    /** The index of the latest part for each word of bit-fields, by offset. */
    private final Map<Long, Integer> words = new HashMap<>();

    private int indexed;
    private final BitSet overridden = new BitSet();

    Initialiser(Translation unit, Variable variable, Token name) {
        this.unit = unit;
        this.variable = variable;
        this.name = name;
    }

    List<Stmt.Part> read(InitializerContext initializer) {
        if (initializer.braces() != null) return read(initializer.braces());
        return finish(store(start(), unit.expressions.assignment(initializer.assignment())));
    }

    List<Stmt.Part> read(BracesContext braces) {
        return finish(fill(start(), braces));
    }

    private Level start() {
        Type type = variable.type();
        if (type.isVariablySized()) throw name.error("a variable-length array cannot have an initialiser");
        if (!(type instanceof Type.Array)) unit.types.checkComplete(type, name, "'" + variable + "'");
        return new Level(type, 0);
    }

    private List<Stmt.Part> finish(long length) {
        if (variable.type() instanceof Type.Array array && array.length() < 0) {
            variable.complete(Types.fixedArray(array.element(), length, name));
        }
        if (overridden.isEmpty()) return parts;
        return IntStream.range(0, parts.size())
                .filter(i -> !overridden.get(i))
                .mapToObj(parts::get)
                .toList();
    }

    private void add(long offset, Expr value) {
        parts.add(new Stmt.Part(offset, value));
        last = Math.max(last, offset);
    }

    /** Braces or a string initialise a whole aggregate, so the values that earlier designators gave it are removed. */
    private void clear(Level object) {
        if (object.offset > last) return;
        for (; indexed < parts.size(); indexed++) {
            byOffset.computeIfAbsent(parts.get(indexed).offset(), offset -> new ArrayList<>())
                    .add(indexed);
        }
        Map<Long, List<Integer>> inside = byOffset.subMap(object.offset, object.offset + object.type.size());
        for (List<Integer> numbers : inside.values()) numbers.forEach(overridden::set);
        inside.clear();
    }

    /** Returns how many elements the braces reach. */
    private long fill(Level object, BracesContext braces) {
        List<ElementContext> elements = braces.element();
        if (!object.type.isAggregate() || object.type.isComplex()) return fillScalar(object, elements);
        clear(object);
        Deque<Level> levels = new ArrayDeque<>(List.of(object));
        long reached = 0;
        for (ElementContext element : elements) {
            Token first = Syntax.first(element);
            if (element.Numbers() != null) {
                for (Cursor numbers = Cursor.of(first); !numbers.atEnd(); numbers.accept(",")) {
                    Token place = numbers.peek();
                    Expr value = unit.expressions.signedNumber(numbers);
                    store(next(levels, place, value), value);
                    reached = Math.max(reached, object.next + 1);
                    levels.element().advance();
                }
                continue;
            }
            InitializerContext initializer = element.initializer();
            Expr value = initializer.braces() == null ? unit.expressions.assignment(initializer.assignment()) : null;
            if (value != null && elements.size() == 1 && isText(object.type, value)) return store(object, value);
            long copies = element.designator(0) == null ? 1 : designate(levels, object, element.designator());
            int before = parts.size();
            for (long copy = 0; copy < copies; copy++) {
                if (copy == 1
                        && !variable.is(Trait.GLOBAL)
                        && parts.subList(before, parts.size()).stream().anyMatch(part -> Nodes.mayAct(part.value()))) {
                    throw unit.unsupported(first, "a range whose value calls or assigns is not supported");
                }
                if (copy > 0 && parts.size() >= MOST_COPIES) {
                    throw first.error(
                            "ranges make more than " + MOST_COPIES + " values in this initialiser, which is the limit");
                }
                if (value != null) store(next(levels, first, value), value);
                else fill(next(levels, first), initializer.braces());
                reached = Math.max(reached, object.next + 1);
                levels.element().advance();
            }
        }
        return reached;
    }

    private long fillScalar(Level scalar, List<ElementContext> elements) {
        if (elements.size() > 1) throw tooMany(Syntax.first(elements.get(1)));
        if (elements.isEmpty()) return store(scalar, Exprs.ofInt(0, name.position()));
        if (elements.get(0).Numbers() != null) {
            throw tooMany(
                    Cursor.of(Syntax.first(elements.get(0))).items().get(1).peek());
        }
        if (elements.get(0).designator(0) != null) {
            throw Syntax.first(elements.get(0)).error("'" + scalar.type + "' has no elements or members");
        }
        InitializerContext only = elements.get(0).initializer();
        return only.braces() != null
                ? fill(scalar, only.braces())
                : store(scalar, unit.expressions.assignment(only.assignment()));
    }

    /** The place for a value that has no braces of its own. */
    private Level next(Deque<Level> levels, Token element, Expr value) {
        Level target = next(levels, element);
        while (target.type.isAggregate() && !target.type.isComplex() && !takesWhole(target.type, value)) {
            levels.push(target);
            target = next(levels, element);
        }
        return target;
    }

    private Level next(Deque<Level> levels, Token element) {
        while (levels.element().isFull()) {
            if (levels.size() == 1) throw tooMany(element);
            levels.pop();
            levels.element().advance();
        }
        Level target = levels.element().inner();
        if (!Types.isComplete(target.type)) {
            throw unit.unsupported(element, "an initialiser for a flexible array member is not supported");
        }
        return target;
    }

    private BadInputException tooMany(Token element) {
        return element.error("there are more values here than '" + variable + "' has room for");
    }

    /** Moves to the designated place, and returns the length of GNU's range {@code [first ... last]}, or 1. */
    private long designate(Deque<Level> levels, Level object, List<DesignatorContext> designators) {
        levels.clear();
        long copies = 1;
        for (DesignatorContext designator : designators) {
            Token place = Syntax.first(designator);
            if (copies > 1) throw unit.unsupported(place, "a designator after a range is not supported");
            levels.push(levels.isEmpty() ? object : levels.element().inner());
            if (designator.Name() != null) {
                List<Type.Field> path = unit.structs.path(levels.element().type, Syntax.token(designator.Name()));
                for (int i = 0; i < path.size(); i++) {
                    if (i > 0) levels.push(levels.element().inner());
                    levels.element().next = indexOf((Type.Struct) levels.element().type, path.get(i));
                }
            } else if (levels.element().type instanceof Type.Array array) {
                long first = index(designator.assignment(0), array);
                copies = designator.assignment(1) == null ? 1 : index(designator.assignment(1), array) - first + 1;
                if (copies < 1 || copies > LONGEST_RANGE)
                    throw place.error("a range must have 1 to " + LONGEST_RANGE + " elements");
                levels.element().next = first;
            } else {
                throw place.error("'" + levels.element().type + "' is not an array");
            }
        }
        return copies;
    }

    private int indexOf(Type.Struct struct, Type.Field field) {
        List<Type.Field> members = unit.structs.members(struct);
        if (members.size() != struct.fields().size()) return members.indexOf(field);
        int index = members.subList(0, struct.lastFieldFrom(field.offset()) + 1).lastIndexOf(field);
        return index < 0 ? members.indexOf(field) : index;
    }

    private long index(AssignmentContext context, Type.Array array) {
        long index = unit.constants.integer(unit.expressions.assignment(context), "the index in an initialiser");
        if (index < 0 || index >= (array.length() < 0 ? Types.LARGEST_OBJECT : array.length())) {
            throw Syntax.first(context).error("index " + index + " is outside '" + array + "'");
        }
        return index;
    }

    private static boolean takesWhole(Type type, Expr value) {
        return isText(type, value) || (type instanceof Type.Struct && type.equals(value.type()));
    }

    private static boolean isText(Type type, Expr value) {
        return value instanceof Expr.Text
                && type instanceof Type.Array array
                && (array.element() == Scalar.CHAR || array.element() == Scalar.UCHAR);
    }

    /** Returns how many elements a string fills. */
    private long store(Level target, Expr value) {
        if (isText(target.type, value)) return storeText(target, (Expr.Text) value);
        if (target.type instanceof Type.Array) {
            throw new BadInputException(value.position(), "the initialiser of an array must be in braces");
        }
        Expr converted = unit.constants.fold(unit.operations.convert(value, target.type));
        Complexes.Parts z = unit.complexes.results.get(converted);
        if (z != null && z.im() != null && z.before().isEmpty()) {
            Type part = z.re().type();
            store(new Level(part, target.offset), z.re());
            return store(new Level(part, target.offset + part.size()), z.im());
        }
        if (variable.is(Trait.GLOBAL)) converted = unit.constants.beforeMain(converted);
        if (target.bits == null) add(target.offset, converted);
        else storeBits(target.offset, target.bits, converted);
        return 1;
    }

    private void storeBits(long struct, BitFields.Bits bits, Expr value) {
        if (bits.words().size() > 1 && Nodes.mayAct(value))
            throw new BadInputException(
                    value.position(), "a call or an assignment is not supported as this bit-field's initialiser");
        var steps = new Steps(unit, value.position());
        for (Type.Field word : bits.words()) {
            Integer earlier = words.put(struct + word.offset(), parts.size());
            Expr old = earlier != null && !overridden.get(earlier)
                    ? parts.get(earlier).value()
                    : Exprs.ofInt(0, steps.at);
            if (earlier != null) overridden.set(earlier);
            add(struct + word.offset(), BitFields.insert(old, word, bits, value, steps));
        }
    }

    private long storeText(Level target, Expr.Text text) {
        var array = (Type.Array) target.type;
        String value = text.value();
        clear(target);
        if (array.length() < 0 || value.length() < array.length()) {
            add(target.offset, text);
        } else {
            // With no room for its final zero, the text would run into the next member.
            for (int i = 0; i < array.length(); i++) {
                add(target.offset + i, Exprs.convert(Exprs.ofInt(value.charAt(i), text.position()), array.element()));
            }
        }
        return value.length() + 1L;
    }
}
