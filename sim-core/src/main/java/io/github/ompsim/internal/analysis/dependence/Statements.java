package io.github.ompsim.internal.analysis.dependence;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds one activation's statements to the graph: which conditions and jumps decide whether each of them runs. */
final class Statements {
    /** Past this product of a function's variables and statements, definitions are not followed through its flow. */
    private static final long FLOW_LIMIT = 2_000_000;

    /** A loop or a switch. {@code next} is where {@code continue} goes, or for a switch where its cases are chosen. */
    private record Scope(
            Control control, boolean loop, Definitions.Block next, Definitions.Block end, List<Node> exits) {}

    /** A jump that skips what follows it, as far as the end of its loop's body or else of the function. */
    private record Skip(Node jump, @Nullable Control loop) {}

    final Dependences program;
    final Activation activation;
    final Graph graph;
    final Definitions definitions;
    Control control;

    private final Expressions expressions;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private final List<Skip> skips = new ArrayList<>();
    private final Map<String, Definitions.Block> labels = new HashMap<>();
    private @Nullable Node returned;

    Statements(Dependences program, Activation activation) {
        this.program = program;
        this.activation = activation;
        graph = program.graph;
        control = activation.entry;
        VariableUses variableUses = activation.variableUses;
        boolean small = (long) variableUses.assigned.size() * variableUses.statements <= FLOW_LIMIT;
        definitions = new Definitions(graph, control, variable -> small && variableUses.isAssignedInOrder(variable));
        expressions = new Expressions(this);
    }

    void read() {
        List<Variable> parameters = activation.definition.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            Variable parameter = parameters.get(i);
            expressions.define(parameter, activation.parameters.get(i), node(Node.Role.STORE, parameter.position()));
        }
        statement(activation.definition.body());
        definitions.resolve();
    }

    Node node(Node.Role role, Position at) {
        return graph.node(role, control, at);
    }

    void statement(Stmt statement) {
        Position at = statement.position();
        if (statement instanceof Stmt.Block s) {
            for (Stmt inner : s.statements()) statement(inner);
        } else if (statement instanceof Stmt.Evaluate s) {
            expressions.value(s.expression());
        } else if (statement instanceof Stmt.Declare s) {
            expressions.declare(s);
        } else if (statement instanceof Stmt.If s) {
            choose(s, expressions.value(s.condition()), at, () -> arm(s.then()), () -> arm(s.otherwise()));
        } else if (statement instanceof Stmt.For s) {
            if (s.start() != null) statement(s.start());
            loop(s, Control.Kind.LOOP, s.condition(), s.body(), s.step());
        } else if (statement instanceof Stmt.DoWhile s) {
            loop(s, s.condition().isZero() ? Control.Kind.REST : Control.Kind.LOOP, s.condition(), s.body(), null);
        } else if (statement instanceof Stmt.Chunks s) {
            loop(s, program.blocks.contains(s.next()) ? Control.Kind.REST : Control.Kind.LOOP, null, s.body(), null);
        } else if (statement instanceof Stmt.Construct s) {
            for (Clause clause : s.clauses()) {
                clause.items().forEach(expressions::value);
                if (clause.value() != null) expressions.value(clause.value());
            }
            // A thread may skip the body, and what it assigns to a private variable does not outlast it.
            choose(s, node(Node.Role.VALUE, at), at, () -> arm(s.body()), () -> {});
        } else if (statement instanceof Stmt.Switch s) {
            select(s);
        } else if (statement instanceof Stmt.Case) {
            Scope scope = innermost(false);
            scope.control().needs(control);
            definitions.current =
                    new Definitions.Block(control).after(definitions.current).after(scope.next());
        } else if (statement instanceof Stmt.Label s) {
            activation.entry.needs(control);
            definitions.current = label(s.name()).after(definitions.current);
        } else if (statement instanceof Stmt.Return s) {
            leave(s);
        } else if (statement.isLabelOrJump()) {
            jump(statement);
        } else {
            throw Nodes.unhandled(statement);
        }
    }

    private void arm(@Nullable Stmt arm) {
        if (arm != null) statement(arm);
    }

    boolean isInLoop() {
        return scopes.stream().anyMatch(Scope::loop);
    }

    /** Reads two pieces of code, of which the condition picks one. */
    void choose(Object code, Node condition, Position at, Runnable then, Runnable otherwise) {
        Node choice = activation.effect(code, node(Node.Role.EFFECT, at).needs(condition));
        program.conditions.add(choice.describe("the condition"));
        Control outer = control;
        int mark = skips.size();
        Definitions.Block before = definitions.current;
        Definitions.Block end = new Definitions.Block(outer);
        for (Runnable arm : List.of(then, otherwise)) {
            control = graph.control(Control.Kind.BRANCH, outer, at);
            control.openedBy(choice);
            definitions.current = new Definitions.Block(control).after(before);
            arm.run();
            end.after(definitions.current);
        }
        resume(outer, mark, end);
    }

    private void select(Stmt.Switch s) {
        Node value = expressions.value(s.value());
        Control outer = control;
        int mark = skips.size();
        control = activation.effect(s, graph.control(Control.Kind.BRANCH, outer, s.position()));
        control.needs(value).describe("the switch");
        Definitions.Block end = new Definitions.Block(outer).after(definitions.current);
        scopes.push(new Scope(control, false, definitions.current, end, new ArrayList<>()));
        definitions.current = new Definitions.Block(control);
        statement(s.body());
        scopes.pop();
        resume(outer, mark, end.after(definitions.current));
    }

    private void loop(Stmt loop, Control.Kind kind, @Nullable Expr condition, Stmt body, @Nullable Expr step) {
        Control outer = control;
        int mark = skips.size();
        Control inner = activation.effect(loop, graph.control(kind, outer, loop.position()));
        inner.describe("the loop");
        Definitions.Block header = new Definitions.Block(inner).after(definitions.current);
        Scope scope =
                new Scope(inner, true, new Definitions.Block(inner), new Definitions.Block(outer), new ArrayList<>());
        control = inner;
        definitions.current = header;
        if (!(loop instanceof Stmt.DoWhile)) test(condition, scope);
        if (loop instanceof Stmt.Chunks chunks) grant(chunks);

        scopes.push(scope);
        statement(body);
        scopes.pop();

        control = inner;
        definitions.current = scope.next().after(definitions.current);
        if (step != null) expressions.value(step);
        if (loop instanceof Stmt.DoWhile) test(condition, scope);
        header.after(definitions.current);
        if (kind == Control.Kind.LOOP) activation.loops.add(new Activation.Loop(loop, inner, header, scope.exits()));
        if (scope.exits().isEmpty() && !(loop instanceof Stmt.Chunks)) {
            program.roots.add(inner);
            program.endless.add(inner);
        }
        skips.subList(mark, skips.size()).removeIf(skip -> skip.loop() == inner);
        resume(outer, mark, scope.end());
    }

    private void test(@Nullable Expr condition, Scope scope) {
        if (condition != null) {
            Node value = expressions.value(condition);
            scope.control().needs(value);
            if (!(condition instanceof Expr.Whole whole && whole.value() != 0))
                scope.exits().add(value);
        }
        scope.end().after(definitions.current);
        definitions.current = new Definitions.Block(control).after(definitions.current);
    }

    private void grant(Stmt.Chunks chunks) {
        Position at = chunks.position();
        program.roots.add(control);
        Node granted = node(Node.Role.FRESH, at);
        program.grants.add(granted);
        expressions.define(chunks.iteration(), granted, node(Node.Role.STORE, at));
        if (chunks.size() != null) expressions.define(chunks.size(), granted, node(Node.Role.STORE, at));
    }

    /** Goes on after a compound statement, unless a jump in it has skipped what follows. */
    private void resume(Control outer, int mark, Definitions.Block end) {
        control = outer;
        definitions.current = end;
        if (skips.size() == mark) return;
        control = graph.control(Control.Kind.REST, outer, outer.position);
        for (Skip skip : skips.subList(mark, skips.size())) control.needs(skip.jump());
    }

    private void jump(Stmt statement) {
        Node jump = activation.effect(statement, node(Node.Role.EFFECT, statement.position()));
        if (statement instanceof Stmt.Break) {
            Scope scope = scopes.element();
            leaves(scope, jump);
            scope.end().after(definitions.current);
        } else if (statement instanceof Stmt.Goto s) {
            activation.entry.needs(jump);
            for (Scope scope : scopes) scope.exits().add(jump);
            label(s.label()).after(definitions.current);
        } else {
            Scope scope = innermost(true);
            scope.next().after(definitions.current);
            skip(jump, scope.control());
        }
        definitions.current = new Definitions.Block(control);
    }

    private void leave(Stmt.Return s) {
        Expr result = s.value();
        Node value = result == null ? node(Node.Role.VALUE, s.position()) : expressions.value(result);
        Node jump = activation.effect(s, node(Node.Role.EFFECT, s.position()));
        if (result != null && !result.type().isScalar() && result.type() != Type.Scalar.VOID) {
            if (returned == null)
                returned = expressions.addressOf(
                        program.storage(null, 0, s.position()).madeIn(activation.entry), s.position());
            graph.assign(returned, value, node(Node.Role.STORE, s.position()).needs(jump), result.type());
            graph.flow(returned, activation.result);
            activation.result.needs(value);
        } else if (result != null) {
            graph.flow(value, activation.result, result.type());
        }
        activation.result.needs(jump);
        if (activation == program.main) {
            exit(jump, result == null ? Exprs.ofInt(0, s.position()) : result, value);
        } else {
            skip(jump, null);
            definitions.current = new Definitions.Block(control);
        }
    }

    /** Ends the program. A certain failure counts as no influence on what follows, but any other exit is one. */
    void exit(Node effect, Expr status, Node value) {
        program.exit(activation, effect, status, value);
        if (!Exit.isFailure(status, program.unit)) skip(effect, null);
    }

    private void skip(Node jump, @Nullable Control target) {
        if (target == null) {
            for (Scope scope : scopes) {
                if (scope.loop()) leaves(scope, jump);
            }
        }
        skips.add(new Skip(jump, target));
        control = graph.control(Control.Kind.REST, control, jump.position);
        control.needs(jump);
    }

    private static void leaves(Scope scope, Node jump) {
        scope.control().needs(jump);
        scope.exits().add(jump);
    }

    private Scope innermost(boolean loop) {
        for (Scope scope : scopes) {
            if (scope.loop() == loop) return scope;
        }
        throw new IllegalStateException("a jump outside its statement");
    }

    private Definitions.Block label(String name) {
        return labels.computeIfAbsent(name, key -> new Definitions.Block(control));
    }
}
