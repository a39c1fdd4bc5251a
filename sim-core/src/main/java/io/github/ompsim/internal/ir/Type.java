package io.github.ompsim.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A C type, laid out as on x86-64 Linux. Qualifiers are traits of variables, and an enum is an integer. */
public sealed interface Type {
    /** In bytes; not for a type that {@link #isVariablySized}. */
    long size();

    int alignment();

    default boolean isInteger() {
        return this instanceof Scalar scalar && scalar != Scalar.VOID && !isFloating();
    }

    default boolean isFloating() {
        return this == Scalar.FLOAT || this == Scalar.DOUBLE || this == Scalar.LONG_DOUBLE;
    }

    default boolean isArithmetic() {
        return isInteger() || isFloating();
    }

    /** A number or a pointer. */
    default boolean isScalar() {
        return isArithmetic() || this instanceof Pointer;
    }

    /** A complex number is a struct of its two parts, but OpenMP counts it as a scalar. */
    default boolean isComplex() {
        return this instanceof Struct struct && struct.complex;
    }

    default boolean isAggregate() {
        return this instanceof Array || this instanceof Struct;
    }

    /** The type of an array's innermost elements, or the type itself. */
    default Type leaf() {
        return this instanceof Array array ? array.element().leaf() : this;
    }

    default boolean isVariablySized() {
        return this instanceof Array array
                && (array.variableLength() != null || array.element().isVariablySized());
    }

    /** In order of conversion rank. {@code char} is signed, and {@code long long} is {@code long}. */
    enum Scalar implements Type {
        VOID("void", 1, false),
        BOOL("_Bool", 1, false),
        CHAR("char", 1, true),
        UCHAR("unsigned char", 1, false),
        SHORT("short", 2, true),
        USHORT("unsigned short", 2, false),
        INT("int", 4, true),
        UINT("unsigned", 4, false),
        LONG("long", 8, true),
        ULONG("unsigned long", 8, false),
        FLOAT("float", 4, true),
        DOUBLE("double", 8, true),
        LONG_DOUBLE("long double", 16, true);

        private final String spelling;
        private final int size;
        private final boolean signed;

        Scalar(String spelling, int size, boolean signed) {
            this.spelling = spelling;
            this.size = size;
            this.signed = signed;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public int alignment() {
            return size;
        }

        public boolean isSigned() {
            return signed;
        }

        /** The value that an integer has once converted to this integer type. */
        public long wrap(long value) {
            if (this == BOOL) return value == 0 ? 0 : 1;
            int unused = Long.SIZE - Byte.SIZE * size;
            return signed ? value << unused >> unused : value << unused >>> unused;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    record Pointer(Type target) implements Type {
        @Override
        public long size() {
            return 8;
        }

        @Override
        public int alignment() {
            return 8;
        }

        @Override
        public String toString() {
            return target + " *";
        }
    }

    /**
     * An array.
     *
     * @param length -1 if it is unknown or variable
     * @param variableLength a {@code long} that is declared and set where the type is, and never changed
     */
    record Array(Type element, long length, @Nullable Variable variableLength) implements Type {
        public Array(Type element, long length) {
            this(element, length, null);
        }

        @Override
        public long size() {
            return element.size() * Math.max(length, 0);
        }

        @Override
        public int alignment() {
            return element.alignment();
        }

        @Override
        public String toString() {
            return element + "[" + (length < 0 ? "" : length) + "]";
        }
    }

    /** A function's type. Without a prototype it has no parameters and is variadic. */
    record Signature(Type result, List<Type> parameters, boolean variadic) implements Type {
        @Override
        public long size() {
            return 1;
        }

        @Override
        public int alignment() {
            return 1;
        }

        @Override
        public String toString() {
            return "function returning " + result;
        }
    }

    /** A member of a struct or union; an anonymous one has an empty name. */
    record Field(String name, Type type, long offset) {}

    /** A struct or union, which is incomplete until it is defined. */
    final class Struct implements Type {
        private final String tag;
        private final boolean union;
        private List<Field> fields = List.of();
        private long size = -1;
        private int alignment = 1;
        private boolean complex;

        public Struct(String tag, boolean union) {
            this.tag = tag;
            this.union = union;
        }

        public static Struct complex(Type part) {
            var struct = new Struct("complex_" + part.toString().replace(' ', '_'), false);
            struct.define(
                    List.of(new Field("re", part, 0), new Field("im", part, part.size())),
                    2 * part.size(),
                    part.alignment());
            struct.complex = true;
            return struct;
        }

        public void define(List<Field> fields, long size, int alignment) {
            this.fields = List.copyOf(fields);
            this.size = size;
            this.alignment = alignment;
        }

        public String tag() {
            return tag;
        }

        public boolean isUnion() {
            return union;
        }

        public boolean isComplete() {
            return size >= 0;
        }

        public List<Field> fields() {
            return fields;
        }

        /** The index of the last field that starts at this offset or before it, or -1. */
        public int lastFieldFrom(long offset) {
            int low = 0;
            for (int high = fields.size(); low < high; ) {
                int middle = (low + high) >>> 1;
                if (fields.get(middle).offset() <= offset) low = middle + 1;
                else high = middle;
            }
            return low - 1;
        }

        @Override
        public long size() {
            return size;
        }

        @Override
        public int alignment() {
            return alignment;
        }

        @Override
        public String toString() {
            return (union ? "union " : "struct ") + tag;
        }
    }
}
