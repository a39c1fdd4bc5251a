package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Packing;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Attribute;
import io.github.ompsim.c.internal.syntax.CParser.FieldContext;
import io.github.ompsim.c.internal.syntax.CParser.MemberContext;
import io.github.ompsim.c.internal.syntax.CParser.SpecifierContext;
import io.github.ompsim.c.internal.syntax.CParser.StaticAssertionContext;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads structs and unions, and lays them out as the x86-64 ABI does. */
final class Structs {
    /** @param width of a bit-field, or else -1 */
    private record Member(Token name, Qualified type, int alignment, boolean packed, int width) {}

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
        return new Qualified(struct, false, holdingVolatile.contains(struct), 0, 0);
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
        List<Type.Field> written = layOut(laidOut, members, unit.takeAttributes(specifier, false));
        if (!struct.isComplete()) {
            struct.define(laidOut.fields(), laidOut.size(), laidOut.alignment());
        } else if (struct.size() != laidOut.size()
                || !struct.fields().equals(laidOut.fields())
                || !bits(members(struct)).equals(bits(written))) {
            struct = laidOut;
            scope.put(key, new Symbol.OfType(Qualified.plain(struct)));
        }
        unit.linker.members.putIfAbsent(struct, written);
        return struct;
    }

    private List<BitFields.Bits> bits(List<Type.Field> members) {
        return members.stream().map(unit.linker.bits::get).toList();
    }

    List<Type.Field> members(Type.Struct struct) {
        return unit.linker.members.getOrDefault(struct, struct.fields());
    }

    private void readMember(MemberContext member, Type.Struct owner, List<Member> members) {
        Specifiers specifiers = unit.types.specifiers(member.specifiers(), false);
        List<Attribute> attributes = unit.takeAttributes(member.specifiers(), true);
        int alignment = Math.max(specifiers.alignment(), unit.alignments.asked(attributes));
        if (member.field(0) == null
                && specifiers.type().type() instanceof Type.Struct inner
                && inner.tag().isEmpty()) {
            members.add(new Member(
                    Syntax.first(member).as(Token.Kind.NAME, ""),
                    specifiers.type(),
                    alignment,
                    isPacked(attributes),
                    -1));
        }
        for (FieldContext field : member.field()) {
            Token name = field.declarator() == null
                    ? Syntax.first(field).as(Token.Kind.NAME, "")
                    : Declarations.name(field.declarator());
            Qualified type = unit.types.apply(specifiers.type(), field.declarator());
            if (type.type().isVariablySized()) throw name.error("a member cannot be a variable-length array");
            if (!(type.type() instanceof Type.Array))
                unit.types.checkComplete(type.type(), name, "'" + name.text() + "'");
            if (type.volatileInside()) holdingVolatile.add(owner);
            List<Attribute> own = unit.takeAttributes(field, true);
            int asked = Math.max(alignment, unit.alignments.asked(own));
            int width = field.assignment() == null ? -1 : width(field, name, type.aligned(asked));
            members.add(new Member(name, type, asked, isPacked(attributes) || isPacked(own), width));
        }
    }

    private int width(FieldContext field, Token name, Qualified type) {
        if (!type.type().isInteger() || type.atomic() != 0)
            throw name.error("a bit-field must have a plain integer type");
        if (type.asked() != 0) throw unit.unsupported(name, "an alignment for a bit-field is not supported");
        long width = unit.constants.integer(unit.expressions.assignment(field.assignment()), "a bit-field's width");
        long most = type.type() == Scalar.BOOL ? 1 : Byte.SIZE * type.type().size();
        if (width < (name.text().isEmpty() ? 0 : 1) || width > most)
            throw name.error("this bit-field must have 1 to " + most + " bits");
        return (int) width;
    }

    /** Returns the members as they are written. */
    private List<Type.Field> layOut(Type.Struct struct, List<Member> members, List<Attribute> attributes) {
        List<Type.Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        long end = 0; // In bits.
        int alignment = Math.max(1, unit.alignments.asked(attributes));
        boolean packed = isPacked(attributes);
        int largest = largestAlignment(attributes);
        for (Member member : members) {
            String name = member.name.text();
            if (!name.isEmpty() && !names.add(name))
                throw member.name.error("there is already a member '" + name + "'");
            // For a bit-field, #pragma pack overrides the attribute.
            boolean overridden = member.width >= 0 && largest != Integer.MAX_VALUE;
            int natural = (packed || member.packed) && !overridden ? 1 : member.type.alignment();
            int own = Math.min(largest, Math.max(member.alignment, natural));
            Type type = member.type.type();
            int unitBits = Byte.SIZE * type.alignment();
            long first = struct.isUnion() ? 0 : end;
            // A bit-field moves on to the next unit of its type if it would straddle two, unless it is packed.
            boolean tight = packed || member.packed || largest != Integer.MAX_VALUE;
            if (member.width < 0) first = Byte.SIZE * roundUp(bytes(first), own);
            else if (member.width == 0 || (!tight && first % unitBits + member.width > unitBits))
                first = roundUp(first, unitBits);
            end = Math.max(end, first + (member.width < 0 ? Byte.SIZE * type.size() : member.width));
            if (member.width >= 0 && name.isEmpty()) continue;
            var field = new Type.Field(name, type, first / Byte.SIZE);
            fields.add(field);
            if (member.width > 0)
                unit.linker.bits.put(field, new BitFields.Bits((Scalar) type, first, member.width, new ArrayList<>()));
            unit.atomics.note(field, member.type);
            unit.alignments.set(field, own);
            unit.alignments.setByTypedef(field, member.type.asked());
            alignment = Math.max(alignment, own);
            if (bytes(end) > Types.LARGEST_OBJECT)
                throw member.name.error("this struct is larger than a program can address");
        }
        struct.define(withWords(fields, struct.isUnion(), alignment), roundUp(bytes(end), alignment), alignment);
        return fields;
    }

    /** Replaces each run of bit-fields by aligned words that cover its bytes, and none of any other member. */
    private List<Type.Field> withWords(List<Type.Field> members, boolean union, int alignment) {
        List<Type.Field> fields = new ArrayList<>();
        List<BitFields.Bits> bits = bits(members);
        for (int i = 0, next; i < members.size(); i = next) {
            next = i + 1;
            if (bits.get(i) == null) {
                fields.add(members.get(i));
                continue;
            }
            while (!union && next < members.size() && bits.get(next) != null) next++;
            long end = bytes(bits.get(next - 1).first() + bits.get(next - 1).width());
            for (long at = members.get(i).offset(), size; at < end; at += size) {
                size = Math.min(Long.lowestOneBit(at | alignment | Long.BYTES), Long.highestOneBit(end - at));
                Type type = List.of(Scalar.UCHAR, Scalar.USHORT, Scalar.UINT, Scalar.ULONG)
                        .get(Long.numberOfTrailingZeros(size));
                var word = new Type.Field(members.get(i).name() + "_bits_" + at, type, at);
                fields.add(word);
                for (BitFields.Bits one : bits.subList(i, next)) {
                    if (one.first() / Byte.SIZE < at + size && bytes(one.first() + one.width()) > at)
                        one.words().add(word);
                }
            }
        }
        return fields;
    }

    private static long bytes(long bits) {
        return roundUp(bits, Byte.SIZE) / Byte.SIZE;
    }

    private static long roundUp(long size, int alignment) {
        return (size + alignment - 1) / alignment * alignment;
    }

    static boolean isPacked(List<Attribute> attributes) {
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
        return Integer.MAX_VALUE;
    }

    /** The fields that lead to a member: more than one if it is inside an anonymous struct or union. */
    List<Type.Field> path(Type type, Token name) {
        if (!(type instanceof Type.Struct struct) || type.isComplex()) {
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
        for (Type.Field field : members(struct)) {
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
}
