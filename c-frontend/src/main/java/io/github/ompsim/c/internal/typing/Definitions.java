package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.CParser.DeclarationContext;
import io.github.ompsim.c.internal.syntax.CParser.DeclaratorContext;
import io.github.ompsim.c.internal.syntax.CParser.InitializedContext;
import io.github.ompsim.c.internal.syntax.CParser.LocalContext;
import io.github.ompsim.c.internal.syntax.CParser.SuffixContext;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads the definition of a function. An error in its body is kept with it, for the case that it is reached. */
final class Definitions {
    private final Translation unit;

    Definitions(Translation unit) {
        this.unit = unit;
    }

    void define(Specifiers specifiers, DeclarationContext definition) {
        DeclaratorContext declarator = definition.initialized(0).declarator();
        Token name = Declarations.name(declarator);
        SuffixContext list = Declarators.parameters(declarator);
        if (list == null || definition.initialized(0).initializer() != null) {
            throw name.error("expected ';' after the declaration of '" + name.text() + "'");
        }
        if (list.Name(0) == null && definition.local(0) != null) {
            throw name.error("expected ';' or '{' after the declaration of '" + name.text() + "'");
        }
        Qualified type = unit.types.apply(specifiers.type(), declarator);
        var signature = (Type.Signature) type.type();
        Function function =
                unit.variants.toDefine(unit.declarations.function(name, signature, specifiers.has("static")));
        unit.atomics.note(function, type);
        if (unit.linker.isDefined(function)) {
            if (specifiers.has("inline")) return;
            throw name.error(
                    "'" + name.text() + "' is already defined; it was first declared at " + function.position());
        }
        Scope outer = unit.scope;
        int mark = unit.types.mark();
        var body = new Statements(unit, function);
        List<Variable> parameters = List.of();
        unit.body = body;
        unit.enterScope();
        try {
            parameters = list.parameter(0) != null ? unit.types.parameters(list) : oldStyleParameters(list, definition);
            if (!Types.hasPrototype(signature)) function.complete(prototype(signature.result(), parameters));
            List<Stmt> lengths = usedLengths(unit.types.takeLengths(mark), parameters);
            for (Variable parameter : parameters) {
                unit.types.checkComplete(parameter.type(), name, "the parameter '" + parameter + "'");
            }
            Stmt.Block block = body.function(lengths, definition.block());
            unit.declarations.check(unit.takeAttributes(definition.block(), false));
            unit.linker.define(function, new Unit.Definition(parameters, block, null));
        } catch (BadInputException e) {
            unit.linker.define(
                    function, new Unit.Definition(parameters, new Stmt.Block(List.of(), name.position()), e));
            unit.types.reset();
            unit.constants.reset();
        }
        unit.scope = outer;
        unit.body = null;
    }

    private static Type.Signature prototype(Type result, List<Variable> parameters) {
        List<Type> types = new ArrayList<>();
        for (Variable parameter : parameters) types.add(Types.withoutLengths(parameter.type()));
        return new Type.Signature(result, types, false);
    }

    /** The outermost length of an array parameter is lost as it becomes a pointer. */
    private static List<Stmt> usedLengths(List<Stmt> lengths, List<Variable> parameters) {
        Set<Variable> used = new HashSet<>();
        for (Variable parameter : parameters) {
            Type type = parameter.type();
            while (type instanceof Type.Pointer || type instanceof Type.Array) {
                if (type instanceof Type.Array array && array.variableLength() != null)
                    used.add(array.variableLength());
                type = type instanceof Type.Array array ? array.element() : ((Type.Pointer) type).target();
            }
        }
        List<Stmt> kept = new ArrayList<>();
        for (Stmt length : lengths) {
            if (length instanceof Stmt.Declare declare && used.contains(declare.variable())) kept.add(length);
        }
        return kept;
    }

    private List<Variable> oldStyleParameters(SuffixContext list, DeclarationContext definition) {
        Map<String, Variable> parameters = new LinkedHashMap<>();
        for (TerminalNode node : list.Name()) {
            Variable implicit = Qualified.plain(Scalar.INT).variable(Syntax.token(node));
            parameters.put(implicit.name(), implicit);
            unit.scope.declare(Syntax.token(node), new Symbol.OfVariable(implicit));
        }
        for (LocalContext local : definition.local()) {
            Qualified base = unit.types.specifiers(local.specifiers(), false).type();
            for (InitializedContext one : local.initialized()) {
                Token name = Declarations.name(one.declarator());
                Qualified type = Types.asParameter(unit.types.apply(base, one.declarator()));
                Variable variable = type.variable(name);
                unit.atomics.note(variable, type);
                if (parameters.put(name.text(), variable) == null)
                    throw name.error("'" + name.text() + "' is not a parameter");
                unit.scope.put(name.text(), new Symbol.OfVariable(variable));
            }
        }
        return List.copyOf(parameters.values());
    }
}
