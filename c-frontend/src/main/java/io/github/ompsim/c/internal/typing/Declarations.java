package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Attribute;
import io.github.ompsim.c.internal.syntax.CParser.DeclarationContext;
import io.github.ompsim.c.internal.syntax.CParser.DeclaratorContext;
import io.github.ompsim.c.internal.syntax.CParser.ExternalContext;
import io.github.ompsim.c.internal.syntax.CParser.InitializedContext;
import io.github.ompsim.c.internal.syntax.CParser.InitializerContext;
import io.github.ompsim.c.internal.syntax.CParser.LocalContext;
import io.github.ompsim.c.internal.syntax.CParser.SpecifiersContext;
import io.github.ompsim.c.internal.syntax.CParser.StaticAssertionContext;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.c.internal.syntax.Syntax;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Declares variables, functions and typedefs, with their linkage. */
final class Declarations {
    /** The attributes that change what a program does. The others only guide or quieten a compiler. */
    private static final Set<String> UNSUPPORTED_ATTRIBUTES = Set.of(
            "alias",
            "cleanup",
            "constructor",
            "copy",
            "destructor",
            "ext_vector_type",
            "ifunc",
            "matrix_type",
            "mode",
            "ms_struct",
            "overloadable",
            "scalar_storage_order",
            "transparent_union",
            "vector_size",
            "weakref");

    private final Translation unit;

    Declarations(Translation unit) {
        this.unit = unit;
    }

    static Token name(DeclaratorContext declarator) {
        Token name = Declarators.name(declarator);
        if (name == null) throw Syntax.first(declarator).error("expected a name in this declaration");
        return name;
    }

    void external(ExternalContext external) {
        if (external.LinePragma() != null) unit.declaratives.atFileScope(Syntax.first(external));
        else if (external.Asm() != null) throw Syntax.first(external).error("inline assembly is not supported");
        else if (external.staticAssertion() != null) check(external.staticAssertion());
        else if (!unit.variants.skipping()) declareOrDefer(external);
    }

    private void declareOrDefer(ExternalContext external) {
        DeclarationContext declaration = external.declaration();
        Scope scope = unit.scope;
        try {
            Specifiers specifiers = specifiers(external.specifiers(), declaration.initialized(0) == null);
            if (declaration.block() != null) new Definitions(unit).define(specifiers, declaration);
            else for (InitializedContext one : declaration.initialized()) declare(specifiers, one, new ArrayList<>());
            check(unit.takeAttributes(external, true));
        } catch (BadInputException e) {
            if (!unit.canWait(e)) throw e;
            unit.scope = scope;
            unit.types.reset();
            for (InitializedContext one : declaration.initialized()) {
                Token name = name(one.declarator());
                if (name.is("main")) throw e;
                scope.put(name.text(), new Symbol.Refused(e, Declarators.isTypedef(external.specifiers())));
            }
        }
    }

    void local(LocalContext local, List<Stmt> statements) {
        int mark = unit.types.mark();
        Specifiers specifiers = specifiers(local.specifiers(), local.initialized(0) == null);
        statements.addAll(unit.types.takeLengths(mark));
        for (InitializedContext one : local.initialized()) declare(specifiers, one, statements);
    }

    private Specifiers specifiers(@Nullable SpecifiersContext context, boolean alone) {
        Specifiers specifiers = unit.types.specifiers(context, alone);
        return context == null ? specifiers : attributed(specifiers, context);
    }

    private Specifiers attributed(Specifiers specifiers, ParserRuleContext part) {
        List<Attribute> attributes = unit.takeAttributes(part, true);
        Set<String> words = new HashSet<>(specifiers.words());
        for (Attribute attribute : attributes) {
            if (attribute.name().equals("weak")) words.add("weak");
        }
        return new Specifiers(
                specifiers.type(), words, Math.max(specifiers.alignment(), unit.alignments.asked(attributes)));
    }

    private void declare(Specifiers shared, InitializedContext one, List<Stmt> statements) {
        Token name = name(one.declarator());
        int mark = unit.types.mark();
        Qualified type = unit.types.apply(shared.type(), one.declarator());
        statements.addAll(unit.types.takeLengths(mark));
        Specifiers specifiers = attributed(shared, one.declarator());
        type = type.aligned(specifiers.alignment());
        if (one.initializer() != null && (specifiers.has("typedef") || type.type() instanceof Type.Signature)) {
            throw name.error("only a variable can have an initialiser");
        }
        if (specifiers.has("typedef")) {
            unit.scope.declare(name, new Symbol.OfType(type));
        } else if (type.type() instanceof Type.Signature signature) {
            Function function = function(name, signature, specifiers.has("static"));
            unit.atomics.note(function, type);
            if (specifiers.has("weak")) unit.linker.weak.add(function);
        } else if (unit.atFileScope() || specifiers.has("extern") || specifiers.has("static")) {
            global(name, type, specifiers, one.initializer());
        } else {
            Variable variable = type.variable(name);
            unit.atomics.note(variable, type);
            unit.alignments.set(variable, type.asked());
            if (specifiers.alignment() == 0) unit.alignments.setByTypedef(variable, type.asked());
            unit.scope.declare(name, new Symbol.OfVariable(variable));
            statements.add(definition(variable, one.initializer(), name));
            unit.types.checkComplete(variable.type(), name, "'" + variable + "'");
        }
    }

    private Stmt.Declare definition(Variable variable, @Nullable InitializerContext initializer, Token name) {
        if (initializer == null) return new Stmt.Declare(variable, null, name.position());
        List<Stmt.Part> parts = new Initialiser(unit, variable, name).read(initializer);
        unit.constants.remember(variable, parts);
        return new Stmt.Declare(variable, parts, name.position());
    }

    private void global(Token name, Qualified type, Specifiers specifiers, @Nullable InitializerContext initializer) {
        if (type.type().isVariablySized()) throw name.error("the length of a static array must be a constant");
        Variable variable = type.variable(name);
        boolean linked = unit.atFileScope() || specifiers.has("extern");
        if (linked && !unit.inBuiltInHeader() && unit.fileScope.own(name.text()) instanceof Symbol.OfVariable before) {
            variable = before.variable();
        } else if (!specifiers.has("static")) {
            variable = unit.linker.external(variable);
        }
        if (!Types.agree(variable.type(), type.type())) throw conflict(name, variable.position());
        if (!Types.isComplete(variable.type())) variable.complete(type.type());
        variable.add(Trait.GLOBAL);
        unit.atomics.note(variable, type);
        unit.alignments.set(variable, type.asked());
        if (specifiers.alignment() == 0) unit.alignments.setByTypedef(variable, type.asked());
        if (specifiers.has("_Thread_local")) variable.add(Trait.THREADPRIVATE);
        if (unit.declaratives.inDeclareTarget() && !unit.inBuiltInHeader()) variable.add(Trait.ON_DEVICE);
        unit.scope.declare(name, new Symbol.OfVariable(variable));
        if (specifiers.has("extern") && initializer == null) return;
        Stmt.Declare definition = definition(variable, initializer, name);
        if (!(linked && variable.type() instanceof Type.Array)) {
            unit.types.checkComplete(variable.type(), name, "'" + variable + "'");
        }
        unit.linker.define(definition);
    }

    Function function(Token name, Type.Signature signature, boolean internal) {
        Function function = new Function(name.text(), signature, name.position());
        if (!unit.inBuiltInHeader() && unit.fileScope.own(name.text()) instanceof Symbol.OfFunction before) {
            function = before.function();
        } else if (!internal) {
            function = unit.linker.external(function);
        }
        boolean known = Types.hasPrototype(function.type());
        if (known && Types.hasPrototype(signature) && !Types.agree(function.type(), signature)) {
            throw conflict(name, function.position());
        }
        if (!known) function.complete(signature);
        unit.scope.declare(name, new Symbol.OfFunction(function));
        if (!unit.inBuiltInHeader()) unit.variants.declared(function);
        return function;
    }

    /** Declares a function that is called before any declaration. It returns an {@code int}, unless it is the library's. */
    Function implicitFunction(Token name) {
        Type.Signature known = unit.linker.librarySignature(name.text(), name.position());
        var signature = new Type.Signature(known == null ? Scalar.INT : known.result(), List.of(), true);
        return unit.linker.external(new Function(name.text(), signature, name.position()));
    }

    private static BadInputException conflict(Token name, Position before) {
        return name.error("'" + name.text() + "' has another type at " + before);
    }

    void check(StaticAssertionContext assertion) {
        if (unit.constants.integer(unit.expressions.assignment(assertion.assignment()), "a static assertion") != 0)
            return;
        String message = Expressions.text(assertion.StringLiteral());
        throw Syntax.first(assertion).error("static assertion failed" + (message.isEmpty() ? "" : ": " + message));
    }

    void check(List<Attribute> attributes) {
        for (Attribute attribute : attributes) {
            if (unit.tool != null && unit.tool.runsItself(attribute)) continue;
            if (UNSUPPORTED_ATTRIBUTES.contains(attribute.name())) {
                throw attribute.place().error("the attribute '" + attribute.name() + "' is not supported");
            }
        }
    }
}
