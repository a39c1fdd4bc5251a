package io.github.ompsim.internal.ir;

import io.github.ompsim.BadInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A whole program as a tree. Each pass turns one unit into another and leaves its input as it was.
 *
 * @param globals every variable of static storage, local ones included, in order of definition
 * @param functions the definition of each function that has one, in source order
 * @param requires the clauses of its {@code requires} directives, as they are written but without spaces
 */
public record Unit(
        List<Stmt.Declare> globals, Map<Function, Definition> functions, Function main, Set<String> requires) {

    public boolean requiresUnifiedMemory() {
        return requires.contains("unified_shared_memory");
    }

    /** Whether the program uses functions or variables of a native tool. */
    public boolean isLinkedWithTool() {
        return globals.stream().anyMatch(global -> global.variable().is(Variable.Trait.IN_TOOL));
    }

    /** Null unless the call names a function that this unit defines. */
    public @Nullable Definition callee(Expr.Call call) {
        return call.callee() instanceof Expr.FunctionName name ? functions.get(name.function()) : null;
    }

    /**
     * A function's body.
     *
     * @param refusal why the body could not be read, which is an error only if {@code main} reaches the function
     */
    public record Definition(
            List<Variable> parameters,
            Stmt.Block body,
            @Nullable BadInputException refusal) {
        /** What the call returns, if the body is a single {@code return}, as in {@code min} or an index function. */
        public @Nullable Expr formula(Expr.Call call) {
            List<Stmt> statements = body.statements();
            boolean fits = statements.size() == 1
                    && parameters.size() == call.arguments().size();
            return fits && statements.get(0) instanceof Stmt.Return s ? s.value() : null;
        }
    }
}
