package io.github.ompsim.c.internal.typing;

import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Literals;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.AssignmentContext;
import io.github.ompsim.c.internal.syntax.CParser.AssociationContext;
import io.github.ompsim.c.internal.syntax.CParser.BracesContext;
import io.github.ompsim.c.internal.syntax.CParser.ExpressionContext;
import io.github.ompsim.c.internal.syntax.CParser.GenericContext;
import io.github.ompsim.c.internal.syntax.CParser.LabelAddressContext;
import io.github.ompsim.c.internal.syntax.CParser.MeasureContext;
import io.github.ompsim.c.internal.syntax.CParser.OffsetContext;
import io.github.ompsim.c.internal.syntax.CParser.OperandContext;
import io.github.ompsim.c.internal.syntax.CParser.PostfixContext;
import io.github.ompsim.c.internal.syntax.CParser.PrefixedContext;
import io.github.ompsim.c.internal.syntax.CParser.PrimaryContext;
import io.github.ompsim.c.internal.syntax.CParser.UnaryContext;
import io.github.ompsim.c.internal.syntax.Cursor;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.exec.library.LongDouble;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Resolves the names in expressions, and types them by the rules in {@link Exprs}. */
final class Expressions {
    private static final Set<String> FUNCTION_NAMES = Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

    private final Translation unit;

    Expressions(Translation unit) {
        this.unit = unit;
    }

    /** Reads the rest of a clause or an attribute, where a comma would separate arguments. */
    Expr expression(Cursor tokens) {
        Cursor first = tokens.until(",");
        if (!tokens.atEnd()) throw tokens.peek().error("expected one expression here, not a list");
        return sequence(first);
    }

    /** Reads the rest of a clause, where a comma is an operator. */
    Expr sequence(Cursor tokens) {
        return expression(new Syntax(tokens.rest(), unit).expression());
    }

    /** Reads an item in a clause's list, which may be an array section. */
    Expr listItem(Cursor tokens) {
        ExpressionContext context = new Syntax(tokens.rest(), unit).expression();
        AssignmentContext only = context.assignment(0);
        boolean simple = context.getChildCount() == 1 && only.getChildCount() == 1;
        if (simple && only.operand(0).unary() instanceof PrimaryContext primary) {
            return postfixes(primary(primary), primary.postfix(), true);
        }
        return unit.atomics.object(expression(context));
    }

    Expr expression(ExpressionContext context) {
        Expr value = assignment((AssignmentContext) context.getChild(0));
        for (int i = 1; i < context.getChildCount(); i += 2) {
            Expr right = assignment((AssignmentContext) context.getChild(i + 1));
            value = Exprs.binary(
                    Operator.COMMA,
                    value,
                    right,
                    Syntax.token(context.getChild(i)).position());
        }
        return value;
    }

    Expr unevaluated(ExpressionContext context) {
        unit.constants.enter(true);
        Expr value = expression(context);
        unit.constants.leave(true);
        return unit.atomics.object(value);
    }

    Expr assignment(AssignmentContext context) {
        return context.getChildCount() == 1 ? operand(context.operand(0)) : new OperatorChain(unit).read(context);
    }

    Expr operand(OperandContext context) {
        if (context.typeName() == null) return unit.atomics.read(unary(context.unary()));
        Token place = Syntax.first(context);
        int mark = unit.types.mark();
        Qualified named = unit.types.qualifiedName(context.typeName());
        Type type = named.type();
        List<Stmt> lengths = unit.types.takeLengths(mark);
        if (context.braces() != null) {
            return after(lengths, postfixes(compoundLiteral(type, context.braces(), place), context.postfix(), false));
        }
        Expr value = operand(context.operand());
        if (Complexes.converts(value.type(), type)) return unit.complexes.convert(value, type);
        Expr cast = unit.constants.fold(Exprs.cast(value, type, place.position()));
        unit.atomics.note(cast, named);
        return after(lengths, cast);
    }

    private static Expr after(List<Stmt> statements, Expr value) {
        return statements.isEmpty() ? value : new Expr.Sequence(statements, value, value.position());
    }

    private Expr compoundLiteral(Type type, BracesContext braces, Token place) {
        var object = new Variable("literal", type, place.position(), Trait.SYNTHETIC);
        if (unit.body == null) object.add(Trait.GLOBAL);
        var definition = new Stmt.Declare(object, new Initialiser(unit, object, place).read(braces), place.position());
        var name = new Expr.Name(object, place.position());
        if (unit.body != null) return after(List.of(definition), name);
        unit.linker.define(definition);
        return name;
    }

    private Expr unary(UnaryContext context) {
        if (context instanceof PrimaryContext primary) return postfixes(primary(primary), primary.postfix(), false);
        if (context instanceof PrefixedContext prefixed)
            return prefixed(Syntax.first(context), operand(prefixed.operand()));
        if (context instanceof LabelAddressContext) return label(Syntax.token(context.getChild(1)));
        if (context instanceof MeasureContext measure) return measure(measure);
        if (context instanceof GenericContext generic) return postfixes(select(generic), generic.postfix(), false);
        return offset((OffsetContext) context);
    }

    /** The address can be printed and compared, but not jumped to. */
    private Expr label(Token name) {
        if (unit.body == null) throw name.error("the address of a label can only be taken inside its function");
        unit.body.jumps.mention(name);
        Position at = name.position();
        return Exprs.library(
                Library.LABEL, new Type.Pointer(Scalar.VOID), at, Exprs.decay(new Expr.Text(name.text(), at)));
    }

    private Expr prefixed(Token operator, Expr operand) {
        Position at = operator.position();
        if (operand.type().isComplex() && Set.of("+", "-", "~").contains(operator.text()))
            return unit.complexes.unary(operator.text(), operand, at);
        return switch (operator.text()) {
            case "++", "--" -> step(operator, operand, false);
            case "&" -> Exprs.addressOf(unit.atomics.object(operand), at);
            case "*" -> Exprs.dereference(operand, at);
            case "-" -> unit.constants.fold(Exprs.unary(Operator.NEGATE, operand, at));
            case "~" -> unit.constants.fold(Exprs.unary(Operator.COMPLEMENT, operand, at));
            case "!" -> unit.constants.fold(Exprs.unary(Operator.NOT, unit.operations.truth(operand), at));
            default -> {
                if (!operand.type().isArithmetic())
                    throw operator.error("'+' does not apply to '" + operand.type() + "'");
                yield unit.bitFields.isRead(operand) ? Steps.copy(operand) : Exprs.promote(operand);
            }
        };
    }

    private Expr step(Token operator, Expr target, boolean postfix) {
        Position at = operator.position();
        return unit.operations.assign(
                operator.is("++") ? Operator.ADD : Operator.SUBTRACT, target, Exprs.ofInt(1, at), postfix, at);
    }

    private Expr measure(MeasureContext context) {
        Token keyword = Syntax.first(context);
        int mark = unit.types.mark();
        unit.constants.enter(true);
        Expr operand = context.typeName() == null ? unary(context.unary()) : null;
        if (operand != null && unit.bitFields.isRead(operand)) throw keyword.error("a bit-field has no size in bytes");
        Qualified measured =
                operand != null ? unit.alignments.of(operand) : unit.types.qualifiedName(context.typeName());
        Type type = measured.type();
        if (context.braces() != null) {
            type = postfixes(compoundLiteral(type, context.braces(), keyword), context.postfix(), false)
                    .type();
        }
        unit.constants.leave(true);
        List<Stmt> lengths = unit.types.takeLengths(mark);
        if (type != Scalar.VOID) unit.types.checkComplete(type, keyword, "the operand of " + keyword.text());
        if (!keyword.is("sizeof"))
            return new Expr.Whole(measured.with(type).alignment(), Scalar.ULONG, keyword.position());
        Expr size = Exprs.convert(Exprs.sizeOf(type, keyword.position()), Scalar.ULONG);
        if (!type.isVariablySized())
            return operand instanceof Expr.FunctionName ? new Expr.Whole(1, Scalar.ULONG, keyword.position()) : size;
        // An operand of variable size is evaluated, which shows only if it has effects.
        if (operand != null && Nodes.mayAct(operand)) lengths.add(new Stmt.Evaluate(Exprs.decay(operand)));
        return after(lengths, size);
    }

    private Expr select(GenericContext generic) {
        unit.constants.enter(true);
        Type type = Exprs.decay(assignment(generic.assignment())).type();
        unit.constants.leave(true);
        AssociationContext fallback = null;
        List<AssociationContext> matches = new ArrayList<>();
        boolean twinListed = false;
        for (AssociationContext association : generic.association()) {
            if (association.typeName() == null) {
                fallback = association;
                continue;
            }
            // Naming long long or signed char in the list of _Generic does not give the program a value of that type.
            Scalar twin = Types.twin(association.typeName().getText());
            twinListed |= twin == type;
            if (twin == null && unit.types.typeName(association.typeName()).equals(type)) matches.add(association);
        }
        Token keyword = Syntax.first(generic);
        boolean agree = type instanceof Type.Pointer
                && matches.size() > 1
                && matches.stream()
                                .map(one -> one.assignment().getText())
                                .distinct()
                                .count()
                        == 1;
        if ((twinListed || !matches.isEmpty()) && unit.types.isBlurred(type) && !agree) {
            throw unit.unsupported(
                    keyword,
                    "_Generic cannot tell '" + type + "' from a type that differs by 'long', 'signed' or 'const'");
        }
        AssociationContext match = matches.isEmpty() ? fallback : matches.get(0);
        if (match == null) throw keyword.error("_Generic has no choice for '" + type + "'");
        return assignment(match.assignment());
    }

    private Expr offset(OffsetContext context) {
        Token place = Syntax.first(context);
        var object = new Variable("object", unit.types.typeName(context.typeName()), place.position());
        Expr part = member(new Expr.Name(object, place.position()), Syntax.token(context.Name()));
        part = postfixes(part, context.postfix(), false);
        long offset = 0;
        while (!(part instanceof Expr.Name)) {
            if (part instanceof Expr.Member member) {
                offset += member.field().offset();
                part = member.struct();
            } else if (part instanceof Expr.Index index && index.pointer() instanceof Expr.Cast decayed) {
                offset += index.type().size() * unit.constants.integer(index.index(), "an index in offsetof");
                part = decayed.operand();
            } else {
                throw place.error("offsetof needs a member of the struct itself");
            }
        }
        return new Expr.Whole(offset, Scalar.ULONG, place.position());
    }

    private Expr primary(PrimaryContext context) {
        Token first = Syntax.first(context);
        Position at = first.position();
        return switch (first.kind()) {
            case NUMBER -> number(first);
            case CHARACTER -> Exprs.ofInt(Literals.character(first), at);
            case STRING -> new Expr.Text(text(context.StringLiteral()), at);
            case NAME, SPENT_NAME ->
                name(
                        first,
                        context.postfix(0) != null
                                && Syntax.first(context.postfix(0)).is("("));
            default -> {
                if (context.block() == null) yield expression(context.expression());
                if (unit.body == null) throw first.error("a statement expression must be inside a function");
                yield unit.body.statementExpression(context.block());
            }
        };
    }

    /** Takes a number of a table, with its sign. */
    Expr signedNumber(Cursor tokens) {
        Token first = tokens.take();
        return first.is("-") ? prefixed(first, number(tokens.take())) : number(first);
    }

    private Expr number(Token token) {
        if (Literals.isReal(token)) {
            Literals.Real real = Literals.real(token);
            if (real.suffix() == 'l') return Folding.constant(LongDouble.parse(real.digits()), token.position());
            return new Expr.Real(real.value(), real.suffix() == 'f' ? Scalar.FLOAT : Scalar.DOUBLE, token.position());
        }
        Literals.Whole whole = Literals.whole(token);
        Scalar wide = whole.unsigned() ? Scalar.ULONG : Scalar.LONG;
        Scalar narrow = whole.unsigned() ? Scalar.UINT : Scalar.INT;
        if (token.text().contains("ll") || token.text().contains("LL")) unit.types.blur(wide);
        return new Expr.Whole(whole.value(), whole.wide() ? wide : narrow, token.position());
    }

    /** Adjacent string literals, with a {@code char} for each byte. */
    static String text(List<TerminalNode> literals) {
        var text = new StringBuilder();
        for (TerminalNode literal : literals) {
            text.append(new String(Literals.bytes(Syntax.token(literal)), StandardCharsets.ISO_8859_1));
        }
        return text.toString();
    }

    Expr name(Token name, boolean called) {
        Position at = name.position();
        Symbol symbol = unit.find(name.text(), name);
        if (symbol instanceof Symbol.OfVariable found) return new Expr.Name(found.variable(), at);
        if (symbol instanceof Symbol.OfFunction found) return new Expr.FunctionName(found.function(), at);
        if (symbol instanceof Symbol.Enumerator found) return new Expr.Whole(found.value(), found.type(), at);
        if (symbol instanceof Symbol.Alias alias) return new Rewriter().expression(alias.object());
        if (symbol != null) throw name.error("'" + name.text() + "' is a type, where a value is needed");
        if (unit.body != null && FUNCTION_NAMES.contains(name.text()))
            return new Expr.Text(unit.body.function.name(), at);
        if (called) return new Expr.FunctionName(unit.declarations.implicitFunction(name), at);
        String hint = Set.of("NS", "US", "MS").contains(name.text()) ? "; it comes with #include \"ompsim.h\"" : "";
        throw unit.unknown(name, "'" + name.text() + "' is not declared" + hint);
    }

    private Expr postfixes(Expr start, List<PostfixContext> postfixes, boolean inClause) {
        Expr value = start;
        for (PostfixContext postfix : postfixes) {
            Token operator = Syntax.first(postfix);
            if (value instanceof Expr.Section && !operator.is("[")) {
                throw operator.error("'" + operator.text() + "' after an array section is not supported");
            }
            value = switch (operator.text()) {
                case "[" -> subscript(value, postfix, inClause);
                case "(" -> call(value, postfix);
                case "." -> member(value, Syntax.token(postfix.Name()));
                case "->" -> {
                    if (value.type() instanceof Type.Struct)
                        throw operator.error("'->' needs a pointer; a struct takes '.'");
                    yield member(Exprs.dereference(value, operator.position()), Syntax.token(postfix.Name()));
                }
                default -> step(operator, value, true);
            };
        }
        return value;
    }

    private Expr subscript(Expr base, PostfixContext postfix, boolean inClause) {
        Token bracket = Syntax.first(postfix);
        Position at = base.position();
        if (postfix.section == null && postfix.index == null)
            throw bracket.error("expected an index in these brackets");
        Expr lower = postfix.index == null ? Exprs.ofLong(0, at) : expression(postfix.index);
        if (postfix.section == null && !(base instanceof Expr.Section)) return Exprs.index(base, lower, at);
        if (!inClause) throw bracket.error("an array section can only be an item in a clause");
        if (postfix.stride != null
                && !(expression(postfix.stride) instanceof Expr.Whole stride && stride.value() == 1)) {
            throw Syntax.first(postfix.stride).error("an array section with a stride is not supported");
        }
        var element = (Expr.Index) Exprs.index(base, lower, at);
        Expr length = postfix.section == null ? Exprs.ofLong(1, at) : null;
        if (postfix.length != null) length = ((Expr.Index) Exprs.index(base, expression(postfix.length), at)).index();
        if (length == null && !(base.type() instanceof Type.Array && Types.isComplete(base.type()))) {
            throw bracket.error("this array section needs a length, since the size of its array is not known");
        }
        return new Expr.Section(base, element.index(), length, element.type(), at);
    }

    private Expr call(Expr callee, PostfixContext postfix) {
        List<Expr> arguments = new ArrayList<>();
        for (AssignmentContext context : postfix.assignment()) {
            Expr argument = assignment(context);
            if (argument.type() == Scalar.VOID) throw Syntax.first(context).error("this argument has no value");
            arguments.add(argument);
        }
        if (callee instanceof Expr.FunctionName name) {
            Expr inline = unit.complexes.builtIn(name.function().name(), arguments, name.position());
            if (inline == null) inline = unit.atomics.builtIn(name.function().name(), arguments, name.position());
            if (inline != null) return inline;
        }
        if (callee.type() instanceof Type.Pointer pointer && pointer.target() instanceof Type.Signature signature) {
            for (int i = 0;
                    i < Math.min(arguments.size(), signature.parameters().size());
                    i++) {
                Type wanted = signature.parameters().get(i);
                if (Complexes.converts(arguments.get(i).type(), wanted))
                    arguments.set(i, unit.complexes.convert(arguments.get(i), wanted));
            }
        }
        if (unit.body != null && callee instanceof Expr.FunctionName name)
            unit.linker.called(unit.body.function, name.function());
        return Exprs.call(unit.variants.choose(callee), arguments, callee.position());
    }

    private Expr member(Expr struct, Token name) {
        Expr value = struct;
        for (Type.Field field : unit.structs.path(struct.type(), name)) {
            BitFields.Bits bits = unit.linker.bits.get(field);
            value = bits == null ? new Expr.Member(value, field, struct.position()) : unit.bitFields.read(value, bits);
        }
        return value;
    }
}
