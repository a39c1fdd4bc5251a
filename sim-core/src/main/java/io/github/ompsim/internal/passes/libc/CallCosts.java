package io.github.ompsim.internal.passes.libc;

import io.github.ompsim.internal.analysis.Builtins;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.passes.cost.Estimates;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Charges for the calls of {@code rand}, {@code malloc} and {@code printf}, and of their relatives.
 *
 * <p>A cost makes the conditions that lead to it matter. So a function, a loop or a branch that has no other cost gets
 * none, and {@code if (a[i] < 0) printf(...)} does not make {@code a} computed.
 */
public final class CallCosts extends Rewriter {
    private final Unit unit;

    /** Each link of an {@code else if} chain asks about all the rest. */
    private final IdentityHashMap<Stmt, Boolean> costs = new IdentityHashMap<>();

    private CallCosts(Unit unit) {
        this.unit = unit;
    }

    public static Unit of(Unit costed) {
        return new CallCosts(costed).unit(costed);
    }

    @Override
    public Unit.Definition definition(Function function, Unit.Definition definition) {
        return hasCost(definition.body()) ? super.definition(function, definition) : definition;
    }

    @Override
    public Expr expression(Expr expression) {
        return expression;
    }

    @Override
    public Stmt statement(Stmt statement) {
        List<Stmt> charged = new ArrayList<>();
        add(statement, charged);
        return charged.size() == 1 ? charged.get(0) : new Stmt.Block(charged, statement.position());
    }

    private void add(Stmt statement, List<Stmt> to) {
        Expr first = evaluatedFirst(statement);
        if (first != null) charge(first, to);
        if (statement instanceof Stmt.Block s) to.add(block(s));
        else if (statement instanceof Stmt.If s)
            to.add(new Stmt.If(
                    s.condition(),
                    branch(s.then()),
                    s.otherwise() == null ? null : branch(s.otherwise()),
                    s.position()));
        else if (statement instanceof Stmt.Construct s)
            to.add(new Stmt.Construct(s.leaves(), s.clauses(), constructBody(s), s.position()));
        else if (statement instanceof Stmt.For s && hasCost(s.body())) to.add(withBody(s, statement(s.body())));
        else if (statement instanceof Stmt.DoWhile s)
            to.add(new Stmt.DoWhile(branch(s.body()), s.condition(), s.position()));
        else to.add(statement);
    }

    /** The runtime needs the trip count of a construct's own loop anyway. */
    private @Nullable Stmt constructBody(Stmt.Construct construct) {
        Stmt body = construct.body();
        return body != null && construct.innermost().hasLoop() && body.unbraced() instanceof Stmt.For loop
                ? withBody(loop, statement(loop.body()))
                : optional(body);
    }

    private static Stmt withBody(Stmt.For loop, Stmt body) {
        return new Stmt.For(loop.start(), loop.condition(), loop.step(), body, loop.position());
    }

    private Stmt branch(Stmt statement) {
        return hasCost(statement) ? statement(statement) : statement;
    }

    /** What follows a jump is a branch too. */
    private Stmt block(Stmt.Block block) {
        List<Stmt> statements = block.statements();
        int lastCost = statements.size() - 1;
        while (lastCost >= 0 && !hasCost(statements.get(lastCost))) lastCost--;
        List<Stmt> charged = new ArrayList<>();
        boolean reached = true;
        for (int i = 0; i < statements.size(); i++) {
            Stmt statement = statements.get(i);
            if (reached || i <= lastCost) add(statement, charged);
            else charged.add(statement);
            if (i >= lastCost) reached &= !jumps(statement);
        }
        return new Stmt.Block(charged, block.position());
    }

    private static boolean jumps(Stmt statement) {
        return Nodes.statements(statement).stream().anyMatch(s -> s.isLabelOrJump() || s instanceof Stmt.Return);
    }

    private boolean hasCost(Stmt statement) {
        Boolean known = costs.get(statement);
        if (known == null) {
            known = statement instanceof Stmt.If s
                    ? Nodes.within(s.condition()).stream().anyMatch(this::isCost)
                            || hasCost(s.then())
                            || (s.otherwise() != null && hasCost(s.otherwise()))
                    : findsCost(statement);
            costs.put(statement, known);
        }
        return known;
    }

    private boolean findsCost(Stmt statement) {
        boolean[] found = {false};
        Nodes.walk(statement, s -> found[0] |= s instanceof Stmt.Construct, e -> found[0] |= isCost(e));
        return found[0];
    }

    private boolean isCost(Expr e) {
        return e instanceof Expr.Charged || Estimates.statesCost(e, unit);
    }

    private static @Nullable Expr evaluatedFirst(Stmt statement) {
        if (statement instanceof Stmt.Evaluate s) return s.expression();
        if (statement instanceof Stmt.Return s) return s.value();
        if (statement instanceof Stmt.If s) return s.condition();
        List<Stmt.Part> parts = statement instanceof Stmt.Declare s ? s.initialiser() : null;
        return parts == null || parts.size() != 1 ? null : parts.get(0).value();
    }

    /** Charges the calls that are sure to be made. */
    private void charge(Expr e, List<Stmt> to) {
        boolean lazy = e instanceof Expr.Conditional
                || (e instanceof Expr.Binary b && (b.operator() == Operator.AND || b.operator() == Operator.OR));
        List<Expr> operands = Nodes.operands(e);
        for (Expr operand : lazy ? operands.subList(0, 1) : operands) charge(operand, to);
        Builtin builtin = e instanceof Expr.Call call ? Builtins.calledBy(call, unit) : null;
        ImplicitCost cost = builtin == null ? null : cost(builtin);
        if (cost != null) to.add(cost.charge(Exprs.ofLong(1, e.position())));
    }

    private static @Nullable ImplicitCost cost(Builtin builtin) {
        return switch (builtin.name()) {
            case "rand" -> ImplicitCost.RAND;
            case "malloc", "calloc", "realloc", "alignedAlloc", "posixMemalign", "mmap" -> ImplicitCost.MALLOC;
            case "printf", "fprintf", "vprintf", "vfprintf", "puts", "fputs", "fwrite" -> ImplicitCost.PRINTF;
            default -> null;
        };
    }
}
