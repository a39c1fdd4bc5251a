package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Limits;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.DeclaratorContext;
import io.github.ompsim.c.internal.syntax.CParser.ParameterContext;
import io.github.ompsim.c.internal.syntax.CParser.PointerContext;
import io.github.ompsim.c.internal.syntax.CParser.SpecifierContext;
import io.github.ompsim.c.internal.syntax.CParser.SpecifiersContext;
import io.github.ompsim.c.internal.syntax.CParser.SuffixContext;
import io.github.ompsim.c.internal.syntax.CParser.TypeNameContext;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads specifiers and declarators as types. */
final class Types {
    /** The address space of x86-64, which keeps all sums of sizes far from overflow. */
    static final long LARGEST_OBJECT = 1L << 47;

    /** The lengths of variable-length arrays, until whoever asked for the type takes them. */
    private final List<Stmt> lengths = new ArrayList<>();

    private final Translation unit;
    private final Set<Type> blurred = new HashSet<>();
    private int prototypes;

    Types(Translation unit) {
        this.unit = unit;
    }

    static boolean hasPrototype(Type.Signature signature) {
        return !signature.variadic() || !signature.parameters().isEmpty();
    }

    static boolean isComplete(Type type) {
        if (type instanceof Type.Array array) return array.length() >= 0 || array.variableLength() != null;
        if (type instanceof Type.Struct struct) return struct.isComplete();
        return type != Scalar.VOID && !(type instanceof Type.Signature);
    }

    void checkComplete(Type type, Token place, String what) {
        if (!isComplete(type))
            throw unit.unknown(place, what + " has the type '" + type + "', whose size is not known");
    }

    /**
     * Notes that the file uses a type which the tree merges with this one, as it does {@code long long} with
     * {@code long}.
     */
    void blur(Type type) {
        blurred.add(type);
    }

    /** The type that the tree has for {@code long long} or {@code signed char}, given without blanks, or else null. */
    static @Nullable Scalar twin(String name) {
        return switch (name) {
            case "longlong", "longlongint" -> Scalar.LONG;
            case "unsignedlonglong", "unsignedlonglongint" -> Scalar.ULONG;
            case "signedchar" -> Scalar.CHAR;
            default -> null;
        };
    }

    boolean isBlurred(Type type) {
        return blurred.contains(type) || (type instanceof Type.Pointer pointer && isBlurred(pointer.target()));
    }

    int mark() {
        return lengths.size();
    }

    /** The statements that must run before the types made since the mark are used. */
    List<Stmt> takeLengths(int mark) {
        List<Stmt> since = lengths.subList(mark, lengths.size());
        List<Stmt> taken = new ArrayList<>(since);
        since.clear();
        return taken;
    }

    void reset() {
        lengths.clear();
        prototypes = 0;
    }

    Type typeName(TypeNameContext name) {
        return qualifiedName(name).type();
    }

    Qualified qualifiedName(TypeNameContext name) {
        Token declared = Declarators.name(name.declarator());
        if (declared != null) throw declared.error("did not expect the name '" + declared.text() + "' in a type");
        return apply(specifiers(name.specifiers(), false).type(), name.declarator());
    }

    /** With no specifiers the type is {@code int}. They are {@code alone} if no declarator follows. */
    Specifiers specifiers(@Nullable SpecifiersContext context, boolean alone) {
        Set<String> storage = new HashSet<>();
        List<String> keywords = new ArrayList<>();
        List<Qualified> named = new ArrayList<>();
        int alignment = 0;
        if (context == null) return new Specifiers(Qualified.plain(Scalar.INT), storage, alignment);
        for (SpecifierContext specifier : context.specifier()) {
            Token word = Syntax.first(specifier);
            switch (word.text()) {
                case "typedef",
                        "extern",
                        "static",
                        "auto",
                        "register",
                        "_Thread_local",
                        "inline",
                        "const",
                        "_Complex",
                        "volatile" -> storage.add(word.text());
                case "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool" ->
                    keywords.add(word.text());
                case "_Atomic" -> {
                    storage.add(word.text());
                    if (specifier.typeName() != null) named.add(qualifiedName(specifier.typeName()));
                }
                case "__int128" -> throw unit.unsupported(word, word.text() + " is not supported");
                case "struct", "union" -> named.add(unit.structs.struct(specifier, alone));
                case "enum" -> named.add(Qualified.plain(Enums.read(specifier, unit)));
                case "__typeof__" -> named.add(typeOf(specifier));
                case "_Alignas" -> alignment = Math.max(alignment, alignment(specifier));
                default -> {
                    if (!(unit.find(word.text(), word) instanceof Symbol.OfType typedef)) {
                        throw word.error("'" + word.text() + "' is not the name of a type");
                    }
                    named.add(typedef.type());
                }
            }
        }
        Token place = Syntax.first(context);
        if (named.size() + Math.min(1, keywords.size()) > 1) {
            throw place.error("this declaration has two types; is a ';' missing?");
        }
        Qualified base = named.isEmpty() ? Qualified.plain(scalar(keywords, place)) : named.get(0);
        if (storage.remove("_Complex")) {
            Type part = named.isEmpty() && keywords.isEmpty() ? Scalar.DOUBLE : base.type();
            if (!part.isFloating()) throw unit.unsupported(place, "a complex '" + part + "' is not supported");
            base = Qualified.plain(unit.complexes.of(part));
        }
        int atomic = storage.remove("_Atomic") ? 1 : 0;
        if (atomic != 0 && (!base.type().isScalar() || base.type().size() > Long.BYTES))
            throw unit.unsupported(place, "an _Atomic '" + base.type() + "' is not supported");
        boolean signedChar = base.type() == Scalar.CHAR && keywords.contains("signed");
        if (signedChar || Collections.frequency(keywords, "long") == 2) blur(base.type());
        boolean constant = storage.remove("const") || base.constant();
        boolean volatileInside = storage.remove("volatile") || base.volatileInside();
        return new Specifiers(
                new Qualified(base.type(), constant, volatileInside, base.asked(), base.atomic() | atomic),
                storage,
                alignment);
    }

    private Qualified typeOf(SpecifierContext specifier) {
        if (specifier.typeName() != null) return qualifiedName(specifier.typeName());
        Expr operand = unit.expressions.unevaluated(specifier.expression());
        if (operand instanceof Expr.FunctionName name)
            return Qualified.plain(name.function().type());
        boolean isVolatile =
                operand instanceof Expr.Name name && name.variable().is(Variable.Trait.VOLATILE);
        return new Qualified(
                operand.type(), false, isVolatile, unit.alignments.ofTypedef(operand), unit.atomics.levels(operand));
    }

    private int alignment(SpecifierContext specifier) {
        if (specifier.typeName() != null)
            return qualifiedName(specifier.typeName()).alignment();
        return unit.alignments.constant(unit.expressions.expression(specifier.expression()));
    }

    private static Scalar scalar(List<String> keywords, Token place) {
        List<String> rest = new ArrayList<>(keywords);
        boolean unsigned = rest.remove("unsigned");
        boolean integer = unsigned || rest.remove("signed");
        if (!rest.contains("char")) integer |= rest.remove("int");
        Collections.sort(rest);
        Scalar scalar = switch (String.join(" ", rest)) {
            case "" -> unsigned ? Scalar.UINT : Scalar.INT;
            case "char" -> unsigned ? Scalar.UCHAR : Scalar.CHAR;
            case "short" -> unsigned ? Scalar.USHORT : Scalar.SHORT;
            case "long", "long long" -> unsigned ? Scalar.ULONG : Scalar.LONG;
            case "void" -> integer ? null : Scalar.VOID;
            case "_Bool" -> integer ? null : Scalar.BOOL;
            case "float" -> integer ? null : Scalar.FLOAT;
            case "double" -> integer ? null : Scalar.DOUBLE;
            case "double long" -> integer ? null : Scalar.LONG_DOUBLE;
            default -> null;
        };
        if (scalar == null) throw place.error("'" + String.join(" ", keywords) + "' is not a type");
        return scalar;
    }

    /** The type that a declarator gives its name. */
    Qualified apply(Qualified base, @Nullable DeclaratorContext declarator) {
        Qualified type = base;
        int depth = 0;
        DeclaratorContext level = declarator;
        while (level != null) {
            for (PointerContext pointer : level.pointer()) {
                Limits.checkNesting(++depth, "pointers and arrays", Syntax.first(pointer));
                type = pointer(type, pointer);
            }
            if (level.direct() == null) break;
            List<SuffixContext> suffixes = level.direct().suffix();
            for (int i = suffixes.size() - 1; i >= 0; i--) {
                SuffixContext suffix = suffixes.get(i);
                Limits.checkNesting(++depth, "pointers and arrays", Syntax.first(suffix));
                type = type.with(
                        Syntax.first(suffix).is("[") ? array(type.type(), suffix) : function(type.type(), suffix));
            }
            level = level.direct().declarator();
        }
        return type;
    }

    private Qualified pointer(Qualified target, PointerContext pointer) {
        String qualifiers = pointer.getText();
        if ((target.constant() || target.volatileInside()) && !unit.inBuiltInHeader())
            blur(new Type.Pointer(target.type()));
        boolean atomic = qualifiers.contains("_Atomic");
        return new Qualified(
                new Type.Pointer(target.type()),
                qualifiers.contains("const"),
                target.volatileInside() || qualifiers.contains("volatile"),
                0,
                target.atomic() << 1 | (atomic ? 1 : 0));
    }

    private Type array(Type element, SuffixContext suffix) {
        Token place = Syntax.first(suffix);
        boolean unknownRows = prototypes > 0 && element instanceof Type.Array;
        if (!unknownRows) checkComplete(element, place, "an element of this array");
        if (suffix.assignment() == null) return new Type.Array(element, -1);
        Expr length = unit.expressions.assignment(suffix.assignment());
        if (!length.type().isInteger()) {
            throw new BadInputException(
                    length.position(), "the length of an array must be an integer, not '" + length.type() + "'");
        }
        if (unit.constants.evaluate(length) instanceof Expr.Whole known)
            return fixedArray(element, known.value(), place);
        if (prototypes > 0) return new Type.Array(element, -1);
        if (unit.body == null) throw place.error("outside a function, the length of an array must be a constant");
        var variable = new Variable("length", Scalar.LONG, length.position(), Trait.SYNTHETIC);
        lengths.add(Stmt.Declare.of(variable, Exprs.convert(length, Scalar.LONG)));
        return new Type.Array(element, -1, variable);
    }

    static Type.Array fixedArray(Type element, long length, Token place) {
        if (length < 0) throw place.error("the length of this array is " + length + ", which is negative");
        if (length > LARGEST_OBJECT / Math.max(1, element.size())) {
            throw place.error("this array is larger than the 128 TiB that a program can address");
        }
        return new Type.Array(element, length);
    }

    private Type function(Type result, SuffixContext suffix) {
        if (result instanceof Type.Array || result instanceof Type.Signature) {
            throw Syntax.first(suffix).error("a function cannot return an array or a function");
        }
        if (suffix.parameter(0) == null) return new Type.Signature(result, List.of(), true);
        prototypes++;
        unit.enterScope();
        List<Type> parameters = new ArrayList<>();
        for (Variable parameter : parameters(suffix)) parameters.add(parameter.type());
        unit.leaveScope();
        prototypes--;
        return new Type.Signature(result, parameters, suffix.variadic != null);
    }

    /** The type in a parameter's declaration, or in a pragma's, as it is written. */
    Qualified declared(ParameterContext parameter) {
        return apply(specifiers(parameter.specifiers(), false).type(), parameter.declarator());
    }

    /** Declares the parameters of a prototype in the current scope. */
    List<Variable> parameters(SuffixContext suffix) {
        List<Variable> variables = new ArrayList<>();
        List<ParameterContext> parameters = suffix.parameter();
        for (ParameterContext parameter : parameters) {
            Qualified type = declared(parameter);
            Token name = Declarators.name(parameter.declarator());
            if (type.type() == Scalar.VOID) {
                if (name == null && parameters.size() == 1) break;
                throw Syntax.first(parameter).error("a parameter cannot be 'void'");
            }
            Variable variable = asParameter(type)
                    .variable(name != null ? name : Syntax.first(parameter).as(Token.Kind.NAME, "unnamed"));
            if (name != null) unit.scope.declare(name, new Symbol.OfVariable(variable));
            unit.atomics.note(variable, asParameter(type));
            variables.add(variable);
        }
        return variables;
    }

    static Qualified asParameter(Qualified declared) {
        Type type = declared.type();
        if (!(type instanceof Type.Array || type instanceof Type.Signature)) return declared;
        Type target = type instanceof Type.Array array ? array.element() : type;
        return new Qualified(
                new Type.Pointer(target),
                false,
                declared.volatileInside(),
                0,
                declared.atomic() << (type instanceof Type.Array ? 0 : 1));
    }

    /** The type as callers see it: without the lengths of variable-length arrays, which are the callee's variables. */
    static Type withoutLengths(Type type) {
        if (type instanceof Type.Pointer pointer) return new Type.Pointer(withoutLengths(pointer.target()));
        return type instanceof Type.Array array
                ? new Type.Array(withoutLengths(array.element()), array.length())
                : type;
    }

    /** Whether two declarations can be of one thing. A pointer agrees with any other, as it does in a conversion. */
    static boolean agree(Type a, Type b) {
        if (a instanceof Type.Array x && b instanceof Type.Array y) {
            return agree(x.element(), y.element()) && (x.length() == y.length() || x.length() < 0 || y.length() < 0);
        }
        if (a instanceof Type.Signature x && b instanceof Type.Signature y) {
            if (!hasPrototype(x) || !hasPrototype(y)) return agree(x.result(), y.result());
            boolean same = x.variadic() == y.variadic()
                    && x.parameters().size() == y.parameters().size();
            for (int i = 0; same && i < x.parameters().size(); i++)
                same = agree(x.parameters().get(i), y.parameters().get(i));
            return same && agree(x.result(), y.result());
        }
        return a instanceof Type.Pointer ? b instanceof Type.Pointer : a.equals(b);
    }
}
