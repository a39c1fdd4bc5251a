package io.github.ompsim.internal.passes.outline;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import io.github.ompsim.internal.ir.op.MapClause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the device constructs. */
final class Offloading {
    private final Leaf leaf;
    private final Scope scope;
    private final Code code;
    private final Maps maps;
    private final List<Expr> operands;

    Offloading(Leaf leaf, Scope scope, Code code) {
        if (scope.enclosing(Directive.TARGET) != null) {
            throw new BadInputException(code.at, "'" + leaf.directive() + "' inside a target region is not supported");
        }
        for (Clause clause : leaf.all(ClauseKind.DEVICE)) {
            if (clause.modifiers().contains(Keyword.ANCESTOR)) throw ClauseRules.unsupported(Keyword.ANCESTOR, clause);
        }
        this.leaf = leaf;
        this.scope = scope;
        this.code = code;
        maps = new Maps(leaf);
        operands = scope.lower(
                leaf.truth(ClauseKind.IF, 1),
                leaf.value(ClauseKind.DEVICE),
                code.whole(1),
                leaf.value(ClauseKind.THREAD_LIMIT));
    }

    void target() {
        Stmt.Construct league = league();
        if (league != null) {
            Leaf teams = new Leaf(league, Directive.TEAMS, league.clauses(), null, leaf.code());
            operands.set(2, scope.expression(teams.value(ClauseKind.NUM_TEAMS)));
            if (teams.has(ClauseKind.THREAD_LIMIT))
                operands.set(3, scope.expression(teams.value(ClauseKind.THREAD_LIMIT)));
        }
        Kernel kernel = new Kernel(scope, leaf, maps);
        Code body = new Code(code.at);
        body.add(new Privates(kernel, leaf, body).inner.inside());
        Op op = op(Op.Offload.TARGET, maps.lower(scope, kernel.uses.named, operands));
        code.run(code.request(op, operands, kernel.call(body)));
    }

    /** The construct that makes the region a league, whether combined with {@code target} or alone inside it. */
    private Stmt.@Nullable Construct league() {
        if (leaf.inner() != null) return leaf.construct().leaves().contains(Directive.TEAMS) ? leaf.construct() : null;
        Stmt only = leaf.body().unbraced();
        if (only instanceof Stmt.Construct construct && construct.outermost() == Directive.TEAMS) return construct;
        for (Stmt.Construct nested : Uses.of(only).constructs) {
            if (nested.outermost() == Directive.TEAMS) {
                throw new BadInputException(nested.position(), "'teams' must be all that its target region holds");
            }
        }
        return null;
    }

    void alone(Op.Offload kind) {
        code.run(code.request(op(kind, items()), operands, null));
    }

    void data() {
        for (Clause.Choice clause : leaf.all(Clause.Choice.class)) {
            if (clause.choice() != Keyword.SHARED) throw ClauseRules.unsupported(clause.choice(), clause);
        }
        List<MapClause> items = items();
        operands.replaceAll(operand -> code.let("operand", operand));
        boolean hasTasks = scope.outliner.dialect.openMp6();
        // The region is not deferred, so no later task can come before it.
        if (!hasTasks && leaf.has(ClauseKind.DEPEND)) Tasks.taskwait(leaf, scope, code);
        List<Expr> entering = new ArrayList<>(operands);
        List<Op.DependKind> dependences = hasTasks ? Depend.lower(leaf, scope, entering, code) : List.of();
        code.run(code.request(
                new Op.Target(leaf.code(), Op.Offload.DATA_BEGIN, false, items, dependences), entering, null));
        Scope inner = new Privates(scope, leaf, code).inner;
        for (Variable pointer : leaf.variables(ClauseKind.USE_DEVICE_PTR)) {
            Expr host = scope.place(pointer, code.at);
            Expr device = onDevice(host, host);
            code.declare(inner.privatise(pointer), device);
        }
        for (Expr item : leaf.items(ClauseKind.USE_DEVICE_ADDR)) {
            ListItem storage = new ListItem(item);
            if (storage.pointer() != null && !storage.isPointee()) {
                throw new BadInputException(item.position(), "'use_device_addr' needs a variable or a section of one");
            }
            Expr device = onDevice(scope.expression(storage.base()), scope.expression(storage.address()));
            Variable root = storage.root();
            Variable pointer = new Variable(root.name(), device.type(), root.position());
            code.declare(pointer, device);
            inner.bind(
                    root,
                    new Scope.Binding(
                            pointer,
                            !storage.isPointee(),
                            scope.binding(root, code.at).shared()));
        }
        boolean grouped = hasTasks && !leaf.has(ClauseKind.NOGROUP);
        if (grouped) code.ask(new Op.Taskgroup(leaf.code(), true));
        code.add(inner.inside());
        if (grouped) code.ask(new Op.Taskgroup(leaf.code(), false));
        code.run(
                code.request(new Op.Target(leaf.code(), Op.Offload.DATA_END, false, items, List.of()), operands, null));
    }

    /**
     * The device address that corresponds to the base, if the item's first byte is mapped, and otherwise the base
     * itself.
     */
    private Expr onDevice(Expr base, Expr first) {
        Expr device = leaf.has(ClauseKind.DEVICE)
                ? operands.get(1)
                : code.request(new Op.Query(leaf.code(), Routine.GET_DEFAULT_DEVICE));
        Expr query = code.request(new Op.Query(leaf.code(), Routine.GET_MAPPED_PTR), first, code.let("device", device));
        Expr mapped = code.let("mapped", code.cast(query, Code.BYTES));
        Expr offset = code.op(Operator.SUBTRACT, code.cast(first, Code.BYTES), code.cast(base, Code.BYTES));
        Expr moved = code.cast(code.op(Operator.SUBTRACT, mapped, offset), base.type());
        return code.choose(code.op(Operator.AND, operands.get(0), mapped), moved, base);
    }

    /** Clang puts the items of {@code to} clauses before those of {@code from} clauses. */
    private List<MapClause> items() {
        List<Variable> order = leaf.items(ClauseKind.TO).stream()
                .map(item -> new ListItem(item).root())
                .toList();
        return maps.lower(scope, order, operands);
    }

    private Op op(Op.Offload kind, List<MapClause> items) {
        return new Op.Target(
                leaf.code(), kind, leaf.has(ClauseKind.NOWAIT), items, Depend.lower(leaf, scope, operands, code));
    }
}
