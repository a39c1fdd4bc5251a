package io.github.ompsim.c.internal.typing;

import io.github.ompsim.BadInputException;
import io.github.ompsim.c.internal.preprocessor.Token;
import io.github.ompsim.c.internal.syntax.Attribute;
import io.github.ompsim.c.internal.syntax.CParser.DeclarationContext;
import io.github.ompsim.c.internal.syntax.CParser.ExternalContext;
import io.github.ompsim.c.internal.syntax.CParser.InitializedContext;
import io.github.ompsim.c.internal.syntax.Declarators;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.Variable.Trait;
import io.github.ompsim.internal.passes.cost.Reachable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Divides a file that is both program and native tool. It goes by the names that each definition mentions, since a
 * tool's functions need not be readable as a model.
 */
final class ToolPart {
    /** What only the simulation can do. */
    private static final Pattern SIMULATED =
            Pattern.compile("#pragma|omp_(?!get_|in_|is_|control_tool_|\\w+_t$)\\w+|work|compute|u?sleep|nanosleep");

    private static final String STATIC = "a static local";

    /** The functions and variables of the tool that the program uses. */
    final List<String> used = new ArrayList<>();

    private final Scope file;

    /** For each definition. It has {@code #pragma} for a directive, and {@link #STATIC} for a static local. */
    private final Map<String, Set<String>> mentions = new LinkedHashMap<>();

    private final Map<String, List<Token>> statics = new LinkedHashMap<>();

    /** Where the tool is entered. */
    private final Set<String> entries = new LinkedHashSet<>(List.of("ompt_start_tool"));

    private String current = "";

    ToolPart(Scope file) {
        this.file = file;
    }

    void note(ExternalContext external, List<Token> tokens) {
        DeclarationContext declaration = external.declaration();
        if (declaration == null || Declarators.isTypedef(external.specifiers())) return;
        Set<String> names = new HashSet<>();
        var bound = new BoundNames(declaration);
        if (!bound.statics.isEmpty()) names.add(STATIC);
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            if (token.kind() == Token.Kind.PRAGMA) names.add("#pragma");
            if (!token.isName() || bound.contains(external.start.getTokenIndex() + i)) continue;
            names.add(token.text());
            int cast = i > 0 && tokens.get(i - 1).is("&") ? i - 3 : i - 2;
            if (cast >= 0
                    && tokens.get(cast).is("ompt_callback_t")
                    && tokens.get(cast + 1).is(")")) entries.add(token.text());
        }
        for (InitializedContext one : declaration.initialized()) {
            Token name = Declarators.name(one.declarator());
            if (name == null) continue;
            current = name.text();
            if (declaration.block() != null) statics.put(current, bound.statics);
            if (declaration.block() != null || one.initializer() != null) mentions.put(current, names);
        }
    }

    /** Whether the attribute makes the loader call the function that is being declared. The tool's process does that. */
    boolean runsItself(Attribute attribute) {
        boolean runs =
                attribute.name().equals("constructor") || attribute.name().equals("destructor");
        if (runs) entries.add(current);
        return runs;
    }

    /** The names that these lead to, themselves included. */
    private Set<String> reached(Collection<String> starts) {
        Set<String> reached = new HashSet<>(starts);
        for (Deque<String> open = new ArrayDeque<>(starts); !open.isEmpty(); ) {
            for (String name : mentions.getOrDefault(open.remove(), Set.of())) {
                if (!name.equals("main") && reached.add(name)) open.add(name);
            }
        }
        return reached;
    }

    /** The program, in which the tool's functions call the native ones, and the tool's variables are marked. */
    Unit split(Unit whole, Map<String, Function> externals) {
        Set<String> ofTool = reached(entries);
        Predicate<String> unsupported = name -> {
            Function function = file.own(name) instanceof Symbol.OfFunction own ? own.function() : externals.get(name);
            if (function == null) return false;
            Unit.Definition definition = whole.functions().get(function);
            if (definition != null) return definition.refusal() != null;
            return Library.find(name) == null && !name.startsWith("omp_");
        };
        Predicate<String> toolState = name -> name.startsWith("ompt_") || (ofTool.contains(name) && isVariable(name));

        Map<Function, Unit.Definition> functions = new LinkedHashMap<>(whole.functions());
        Set<String> stubs = new HashSet<>();
        for (String name : mentions.keySet()) {
            if (name.equals("main") || !(file.own(name) instanceof Symbol.OfFunction symbol)) continue;
            Function function = symbol.function();
            if (!functions.containsKey(function) || !NativeCalls.canPass(function.type())) continue;
            Set<String> names = reached(List.of(name));
            boolean simulated = names.stream().anyMatch(this::isSimulated);
            boolean stateful = names.stream().anyMatch(toolState);
            boolean runsNatively = ofTool.contains(name)
                    ? unsupported.test(name)
                            || (!simulated
                                    && (stateful
                                            || names.contains(STATIC)
                                            || names.stream().anyMatch(unsupported)))
                    : !simulated && stateful && names.stream().anyMatch(unsupported);
            if (!runsNatively) continue;
            functions.put(function, NativeCalls.stub(function));
            stubs.add(name);
        }
        ofTool.addAll(reached(stubs));
        return mark(new Unit(whole.globals(), functions, whole.main(), whole.requires()), ofTool);
    }

    private boolean isSimulated(String name) {
        return SIMULATED.matcher(name).matches() && !mentions.containsKey(name) && !isVariable(name);
    }

    /** A function that is both simulated and run by the tool would have two copies of each static local. */
    private void refuseStatics(Unit program, Set<String> ofTool) {
        Set<String> kept = new HashSet<>();
        for (Stmt.Declare global : program.globals()) {
            Variable variable = global.variable();
            if (!variable.is(Trait.CONST)) kept.add(variable.name() + " " + variable.position());
        }
        statics.forEach((function, locals) -> {
            for (Token local : locals) {
                if (ofTool.contains(function) && kept.contains(local.text() + " " + local.position()))
                    throw local.error("the program and its tool cannot share the static local '" + local.text()
                            + "', since '" + function + "' is simulated when the program calls it"
                            + "\nhelp: make the variable global, or const");
            }
        });
    }

    private boolean isVariable(String name) {
        Symbol symbol = file.own(name);
        return (symbol instanceof Symbol.OfVariable own && !own.variable().is(Trait.CONST))
                || (symbol instanceof Symbol.Refused refused && !refused.type());
    }

    private Unit mark(Unit unit, Set<String> ofTool) {
        Unit program = Reachable.of(unit);
        refuseStatics(program, ofTool);
        for (Stmt.Declare global : program.globals()) {
            Variable variable = global.variable();
            if (!ofTool.contains(variable.name()) || variable.is(Trait.CONST)) continue;
            if (!(file.own(variable.name()) instanceof Symbol.OfVariable own) || own.variable() != variable) continue;
            if (variable.is(Trait.THREADPRIVATE))
                throw new BadInputException(
                        variable.position(),
                        "the program and its tool cannot share the thread-local '" + variable
                                + "'\nhelp: let the program call a function that the tool calls too");
            variable.add(Trait.IN_TOOL);
            used.add(variable.name());
        }
        Set<Function> pointed = new HashSet<>();
        Set<Expr> callees = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Expr> all = new ArrayList<>(Nodes.within(Nodes.bodies(program)));
        program.globals().forEach(global -> all.addAll(Nodes.within(global)));
        for (Expr part : all) {
            if (part instanceof Expr.Call call) callees.add(call.callee());
        }
        for (Expr part : all) {
            if (part instanceof Expr.FunctionName name && !callees.contains(name)) pointed.add(name.function());
        }
        for (Function function : program.functions().keySet()) {
            if (pointed.contains(function)
                    && ofTool.contains(function.name())
                    && file.own(function.name()) instanceof Symbol.OfFunction own
                    && own.function() == function) used.add(function.name());
        }
        if (used.isEmpty()) return unit;
        // The program may free what the tool has allocated.
        used.addAll(List.of("free", "realloc"));

        // This one tells that the program is linked, even if it shares no variable.
        var marker = new Variable(
                "tool", Type.Scalar.INT, unit.main().position(), Trait.GLOBAL, Trait.SYNTHETIC, Trait.IN_TOOL);
        List<Stmt.Declare> globals = new ArrayList<>(program.globals());
        globals.add(new Stmt.Declare(marker, null, marker.position()));
        return new Unit(globals, new NativeCalls().unit(program).functions(), unit.main(), unit.requires());
    }
}
