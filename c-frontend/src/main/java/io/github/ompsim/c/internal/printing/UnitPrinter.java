package io.github.ompsim.c.internal.printing;

import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prints a whole program as one file: headers, structs, prototypes, globals and then functions. */
public final class UnitPrinter {
    private final Unit unit;
    private final Names names = new Names();
    private final TypePrinter types = new TypePrinter(names);
    private final StmtPrinter statements = new StmtPrinter(names, types);
    private final StringBuilder declarations = new StringBuilder();

    public UnitPrinter(Unit unit) {
        this.unit = unit;
    }

    public String print() {
        var mentions = new Mentions();
        for (Stmt.Declare global : unit.globals()) mentions.statement(global);
        for (Unit.Definition definition : unit.functions().values()) mentions.statement(definition.body());
        nameEverything(mentions);
        for (Function function : unit.functions().keySet()) {
            if (!function.equals(unit.main())) prototype(function);
        }
        mentions.reductions.forEach(this::reduction);
        globals();
        var functions = new StringBuilder();
        unit.functions()
                .forEach((function, definition) -> functions.append('\n').append(function(function, definition)));
        String structs = types.definitions();
        var out = new StringBuilder();
        for (String header : names.headers()) {
            out.append(header.equals("ompsim.h") ? "#include \"ompsim.h\"\n" : "#include <" + header + ">\n");
        }
        for (String clause : unit.requires())
            out.append("#pragma omp requires ").append(clause).append('\n');
        for (String part : List.of(structs, declarations.toString()))
            out.append(part.isEmpty() ? "" : "\n").append(part);
        return out.append(functions).toString().stripLeading();
    }

    private void nameEverything(Mentions mentions) {
        Set<Variable> defined = new LinkedHashSet<>();
        for (Stmt.Declare global : unit.globals()) defined.add(global.variable());
        for (Function function : mentions.functions) {
            if (unit.functions().containsKey(function)) continue;
            names.reserve(function, function.name());
            if (!names.useLibrary(function.name()) && !function.name().startsWith("__builtin_")) prototype(function);
        }
        for (Variable variable : mentions.globals) {
            if (defined.contains(variable)) continue;
            names.reserve(variable, variable.name());
            if (!names.useLibrary(variable.name())) extern(variable);
        }
        names.reserve(unit.main(), "main");
        for (Function function : unit.functions().keySet()) {
            if (!names.knows(function)) names.declare(function, function.name());
        }
        for (Variable variable : defined) names.declare(variable, variable.name());
    }

    private void prototype(Function function) {
        declarations.append(types.declare(function.type(), names.of(function))).append(";\n");
    }

    private void extern(Variable variable) {
        declarations.append("extern ").append(statements.declaration(variable)).append(";\n");
    }

    private void reduction(Function combiner, Function initialiser) {
        Type type = ((Type.Pointer) combiner.type().parameters().get(0)).target();
        declarations.append(
                "#pragma omp declare reduction(%s : %s : %s(&omp_out, &omp_in)) initializer(%s(&omp_priv, &omp_orig))\n"
                        .formatted(
                                PragmaPrinter.reductionName(names.of(combiner)),
                                types.declare(type, ""),
                                names.of(combiner),
                                names.of(initialiser)));
    }

    private void globals() {
        Set<Variable> declared = new HashSet<>();
        for (Stmt.Declare global : unit.globals()) {
            Variable variable = global.variable();
            declared.add(variable);
            var mentions = new Mentions();
            mentions.statement(global);
            for (Variable later : mentions.globals) {
                if (declared.add(later)) extern(later);
            }
            declarations.append(statements.definition(global)).append(";\n");
            String list = "(" + names.of(variable) + ")\n";
            if (variable.is(Trait.THREADPRIVATE))
                declarations.append("#pragma omp threadprivate").append(list);
            if (variable.is(Trait.GROUPPRIVATE))
                declarations.append("#pragma omp groupprivate").append(list);
            if (variable.is(Trait.LINKED))
                declarations.append("#pragma omp declare target link").append(list);
            else if (variable.is(Trait.ON_DEVICE))
                declarations.append("#pragma omp declare target").append(list);
        }
    }

    private String function(Function function, Unit.Definition definition) {
        names.enter();
        for (Variable parameter : definition.parameters()) names.declare(parameter, parameter.name());
        for (Stmt first : definition.body().statements()) {
            if (!(first instanceof Stmt.Declare length && length.variable().is(Trait.SYNTHETIC))) break;
            List<Stmt.Part> parts = length.initialiser();
            if (parts == null || length.variable().type() != Scalar.LONG) break;
            types.headingLengths.put(length.variable(), statements.expressions.initialiser(Scalar.LONG, parts));
        }
        List<String> parameters = new ArrayList<>();
        for (Variable parameter : definition.parameters()) parameters.add(statements.declaration(parameter));
        String heading = types.heading(function.type(), names.of(function), parameters);
        types.headingLengths.clear();
        // A body that could not be read is gone, and a run that could reach it is refused.
        String body = definition.refusal() == null ? statements.inline(definition.body()) : "{\n  __builtin_trap();\n}";
        names.leave();
        return heading + " " + body + "\n";
    }

    /** What some code refers to. */
    private final class Mentions extends Rewriter {
        final Set<Function> functions = new LinkedHashSet<>();
        final Set<Variable> globals = new LinkedHashSet<>();
        final Map<Function, Function> reductions = new LinkedHashMap<>();

        @Override
        public Stmt statement(Stmt statement) {
            Stmt rest = statement;
            while (rest instanceof Stmt.If choice) {
                expression(choice.condition());
                statement(choice.then());
                rest = choice.otherwise();
            }
            if (rest instanceof Stmt.Construct construct && construct.leaves().contains(Directive.DEPOBJ)) {
                handle(construct.clauses().get(0), "omp_depend_t");
            }
            if (rest != null) super.statement(rest);
            return statement;
        }

        @Override
        public Expr expression(Expr expression) {
            Expr rest = expression;
            for (; rest instanceof Expr.Binary binary; rest = binary.left()) expression(binary.right());
            if (rest instanceof Expr.FunctionName name) functions.add(name.function());
            super.expression(rest);
            return expression;
        }

        @Override
        public Variable variable(Variable variable) {
            if (variable.is(Trait.GLOBAL)) globals.add(variable);
            return variable;
        }

        @Override
        public Clause clause(Clause clause) {
            if (clause.kind() == ClauseKind.DETACH) handle(clause, "omp_event_handle_t");
            if (clause.kind() == ClauseKind.USES_ALLOCATORS) handle(clause, "omp_allocator_handle_t");
            if (clause instanceof Clause.Depend depend && depend.type() == Keyword.DEPOBJ)
                handle(clause, "omp_depend_t");
            if (clause instanceof Clause.Reduction reduction && reduction.declared() != null) {
                reductions.put(
                        ((Expr.FunctionName) reduction.declared().combiner()).function(),
                        ((Expr.FunctionName) reduction.declared().initialiser()).function());
            }
            return super.clause(clause);
        }

        private void handle(Clause clause, String typedef) {
            names.useLibrary(typedef);
            for (Expr operand : clause.items()) {
                if (operand instanceof Expr.Name name) statements.handleTypes.put(name.variable(), typedef);
            }
        }
    }
}
