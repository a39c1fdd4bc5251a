package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Packing;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Attribute;
import io.github.ompsim.c.internal.syntax.CParser.EnumeratorContext;
import io.github.ompsim.c.internal.syntax.CParser.FieldContext;
import io.github.ompsim.c.internal.syntax.CParser.MemberContext;
import io.github.ompsim.c.internal.syntax.CParser.SpecifierContext;
import io.github.ompsim.c.internal.syntax.CParser.StaticAssertionContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.tree.Expr;
import io.github.ompsim.internal.tree.Type;
import io.github.ompsim.internal.tree.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads structs, unions and enums, and lays them out as the x86-64 ABI does. */
final class Structs {
    private static final int LARGEST_ALIGNMENT = 1 << 28;
    private static final int DEFAULT_ALIGNMENT = 16;

    private record Member(Token name, Type type, int alignment, boolean packed) {}

    private final Translation unit;
    private final Set<Type.Struct> defined = new HashSet<>();
    private final Set<Type.Struct> holdingVolatile = new HashSet<>();
    private final Map<Type.Struct, Map<String, List<Type.Field>>> paths = new HashMap<>();

    Structs(Translation unit) {
        this.unit = unit;
    }

    Qualified struct(SpecifierContext specifier, boolean alone) {
        Token keyword = Syntax.first(specifier);
        String tag = specifier.Name() == null ? "" : specifier.Name().getText();
        String key = keyword.text() + " " + tag;
        boolean declares = alone || specifier.members() != null;
        Symbol known = tag.isEmpty() ? null : declares ? unit.scope.own(key) : unit.find(key, keyword);
        Type.Struct struct;
        if (known instanceof Symbol.OfType type) {
            struct = (Type.Struct) type.type().type();
        } else {
            struct = new Type.Struct(tag, keyword.is("union"));
            if (unit.atFileScope() && !tag.isEmpty()) struct = unit.linker.structs.mention(struct);
            unit.scope.put(key, new Symbol.OfType(Qualified.plain(struct)));
        }
        if (specifier.members() != null) struct = define(struct, key, specifier);
        return new Qualified(struct, false, holdingVolatile.contains(struct));
    }

    private Type.Struct define(Type.Struct mentioned, String key, SpecifierContext specifier) {
        if (!defined.add(mentioned)) throw Syntax.first(specifier).error("'" + key + "' is already defined");
        Type.Struct struct =
                unit.atFileScope() ? unit.linker.structs.define(mentioned, specifier.getText()) : mentioned;
        Scope scope = unit.scope;
        scope.put(key, new Symbol.OfType(Qualified.plain(struct)));
        List<Member> members = new ArrayList<>();
        try {
            for (MemberContext member : specifier.members().member()) readMember(member, struct, members);
        } catch (BadInputException e) {
            scope.put(key, new Symbol.Refused(e, true));
            throw e;
        }
        for (StaticAssertionContext assertion : specifier.members().staticAssertion())
            unit.declarations.check(assertion);
        var laidOut = new Type.Struct(struct.tag(), struct.isUnion());
        layOut(laidOut, members, unit.takeAttributes(specifier, false));
        if (!struct.isComplete()) {
            struct.define(laidOut.fields(), laidOut.size(), laidOut.alignment());
        } else if (struct.size() != laidOut.size() || !struct.fields().equals(laidOut.fields())) {
            struct = laidOut;
            scope.put(key, new Symbol.OfType(Qualified.plain(struct)));
        }
        return struct;
    }

    private void readMember(MemberContext member, Type.Struct owner, List<Member> members) {
        Specifiers specifiers = unit.types.specifiers(member.specifiers(), false);
        List<Attribute> attributes = unit.takeAttributes(member, true);
        int alignment = Math.max(specifiers.alignment(), alignment(attributes));
        if (member.field(0) == null
                && specifiers.type().type() instanceof Type.Struct inner
                && inner.tag().isEmpty()) {
            members.add(
                    new Member(Syntax.first(member).as(Token.Kind.NAME, ""), inner, alignment, isPacked(attributes)));
        }
        for (FieldContext field : member.field()) {
            if (field.assignment() != null) throw unit.unsupported(Syntax.first(field), "bit-fields are not supported");
            Token name = Declarations.name(field.declarator());
            Qualified type = unit.types.apply(specifiers.type(), field.declarator());
            if (type.type().isVariablySized()) throw name.error("a member cannot be a variable-length array");
            if (!(type.type() instanceof Type.Array))
                unit.types.checkComplete(type.type(), name, "'" + name.text() + "'");
            if (type.volatileInside()) holdingVolatile.add(owner);
            members.add(new Member(name, type.type(), alignment, isPacked(attributes)));
        }
    }

    private void layOut(Type.Struct struct, List<Member> members, List<Attribute> attributes) {
        List<Type.Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        long size = 0;
        int alignment = alignment(attributes);
        boolean packed = isPacked(attributes);
        int largest = largestAlignment(attributes);
        for (Member member : members) {
            String name = member.name.text();
            if (!name.isEmpty() && !names.add(name))
                throw member.name.error("there is already a member '" + name + "'");
            int natural = packed || member.packed ? 1 : member.type.alignment();
            int own = Math.min(largest, Math.max(member.alignment, natural));
            long offset = struct.isUnion() ? 0 : roundUp(size, own);
            fields.add(new Type.Field(name, member.type, offset));
            size = Math.max(size, offset + member.type.size());
            alignment = Math.max(alignment, own);
            if (size > Types.LARGEST_OBJECT)
                throw member.name.error("this struct is larger than a program can address");
        }
        struct.define(fields, roundUp(size, alignment), alignment);
    }

    private static long roundUp(long size, int alignment) {
        return (size + alignment - 1) / alignment * alignment;
    }

    private static boolean isPacked(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("packed")) return true;
        }
        return false;
    }

    private static int largestAlignment(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (attribute.name().equals(Packing.ATTRIBUTE))
                return Integer.parseInt(attribute.arguments().get(0).text());
        }
        return LARGEST_ALIGNMENT;
    }

    private int alignment(List<Attribute> attributes) {
        unit.declarations.check(attributes);
        int alignment = 1;
        for (Attribute attribute : attributes) {
            if (!attribute.name().equals("aligned")) continue;
            int asked = attribute.arguments().isEmpty()
                    ? DEFAULT_ALIGNMENT
                    : alignment(unit.expressions.expression(new Cursor(attribute.arguments())));
            alignment = Math.max(alignment, asked);
        }
        return alignment;
    }

    int alignment(Expr asked) {
        long value = Math.max(1, unit.constants.integer(asked, "an alignment"));
        if (Long.bitCount(value) != 1 || value > LARGEST_ALIGNMENT) {
            throw new BadInputException(asked.position(), "an alignment must be a power of two, up to 2^28");
        }
        return (int) value;
    }

    /** The fields that lead to a member: more than one if it is inside an anonymous struct or union. */
    List<Type.Field> path(Type type, Token name) {
        if (!(type instanceof Type.Struct struct)) {
            String hint = type instanceof Type.Pointer ? "; a pointer takes '->'" : "";
            throw name.error("'" + type + "' has no members, so none named '" + name.text() + "'" + hint);
        }
        if (!struct.isComplete())
            throw unit.unknown(name, "'" + struct + "' is not defined, so its members are not known");
        List<Type.Field> path = paths(struct).get(name.text());
        if (path == null) throw name.error("'" + struct.toString().strip() + "' has no member '" + name.text() + "'");
        return path;
    }

    private Map<String, List<Type.Field>> paths(Type.Struct struct) {
        Map<String, List<Type.Field>> known = paths.get(struct);
        if (known != null) return known;
        known = new HashMap<>();
        for (Type.Field field : struct.fields()) {
            known.put(field.name(), List.of(field));
            if (!field.name().isEmpty()) continue;
            for (Map.Entry<String, List<Type.Field>> inner :
                    paths((Type.Struct) field.type()).entrySet()) {
                List<Type.Field> path = new ArrayList<>(inner.getValue());
                path.add(0, field);
                known.put(inner.getKey(), path);
            }
        }
        paths.put(struct, known);
        return known;
    }

    Type enumeration(SpecifierContext specifier) {
        String key = "enum " + (specifier.Name() == null ? "" : specifier.Name().getText());
        if (specifier.enumerators() == null) {
            return unit.find(key, Syntax.first(specifier)) instanceof Symbol.OfType known
                    ? known.type().type()
                    : Scalar.INT;
        }
        long value = -1;
        long least = 0;
        long most = 0;
        for (EnumeratorContext enumerator : specifier.enumerators().enumerator()) {
            value = enumerator.assignment() == null
                    ? value + 1
                    : unit.constants.integer(
                            unit.expressions.assignment(enumerator.assignment()), "the value of an enumerator");
            least = Math.min(least, value);
            most = Math.max(most, value);
            unit.scope.declare(Syntax.first(enumerator), new Symbol.Enumerator(value, holding(value, value)));
        }
        unit.scope.put(key, new Symbol.OfType(Qualified.plain(holding(least, most))));
        return holding(least, most);
    }

    private static Scalar holding(long least, long most) {
        if (least >= Integer.MIN_VALUE && most <= Integer.MAX_VALUE) return Scalar.INT;
        return least >= 0 && most == Scalar.UINT.wrap(most) ? Scalar.UINT : Scalar.LONG;
    }
}
