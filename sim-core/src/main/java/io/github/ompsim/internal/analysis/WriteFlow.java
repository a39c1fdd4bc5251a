package io.github.ompsim.internal.analysis;

import io.github.ompsim.internal.analysis.Writes.Effect;
import io.github.ompsim.internal.analysis.Writes.Reach;
import io.github.ompsim.internal.analysis.dependence.VariableUses;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Function;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Unit;
import io.github.ompsim.internal.ir.Variable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows every path from {@code main}, into the functions that it calls, and notes the reads and writes on the way. */
final class WriteFlow extends Rewriter {
    private static final long MAX_STEPS = 2_000_000;
    private static final int MAX_CALL_DEPTH = 32;
    private static final Set<ClauseKind> WRITING_CLAUSES =
            Set.of(ClauseKind.LASTPRIVATE, ClauseKind.LINEAR, ClauseKind.COPYPRIVATE, ClauseKind.COPYIN);

    private final Unit unit;
    private final boolean hasDeviceAliases;
    private final Writes found;
    private final Set<Function> calling = new HashSet<>();
    private final Set<Function> recursive = new HashSet<>();
    private final Set<Function> offloading = new HashSet<>();
    private long steps;
    private boolean gaveUp;

    private PendingWrites here;
    private PendingWrites breaks = new PendingWrites();
    private PendingWrites continues = new PendingWrites();
    private PendingWrites returns = new PendingWrites();
    private PendingWrites switched = new PendingWrites();
    private BitSet locals = new BitSet();
    private @Nullable Set<Effect> kernel;
    private boolean statesCosts;
    private boolean accessesArrays;
    private boolean hasStandIns;
    private final BitSet updated = new BitSet();
    private Set<Expr> rereads = Set.of();

    /** In a kernel, the pointer that each parameter is a copy of. */
    private Map<Variable, Variable> arguments = Map.of();

    WriteFlow(PointsTo pointsTo, Writes found) {
        unit = pointsTo.unit;
        hasDeviceAliases = pointsTo.hasDeviceAliases;
        this.found = found;
        here = PendingWrites.from(new Writes.Stop(unit.main().position(), false));
    }

    /** False for a program with a {@code goto}, a call through a pointer, a recursive offload or too many paths. */
    boolean followsEveryPath() {
        enter(unit.main(), List.of());
        // In a recording, one array stands for all that are copied.
        if (hasStandIns) found.exposed.or(updated);
        return !gaveUp && recursive.stream().noneMatch(offloading::contains);
    }

    @Override
    public Stmt statement(Stmt statement) {
        steps += 1 + here.since.size();
        gaveUp |= steps > MAX_STEPS || statement instanceof Stmt.Goto;
        if (gaveUp) return statement;
        if (statement instanceof Stmt.If s) {
            expression(s.condition());
            either(() -> statement(s.then()), () -> optional(s.otherwise()));
        } else if (statement instanceof Stmt.For s) {
            optional(s.start());
            loop(s.condition(), s.body(), s.step());
        } else if (statement instanceof Stmt.DoWhile s) {
            loop(null, s.body(), s.condition());
        } else if (statement instanceof Stmt.Switch s) {
            choose(s);
        } else if (statement instanceof Stmt.Construct s) {
            construct(s);
        } else {
            super.statement(statement);
            if (statement instanceof Stmt.Declare s) declare(s.variable());
            else if (statement instanceof Stmt.Case) here.join(switched);
            else if (statement instanceof Stmt.Break) jump(breaks);
            else if (statement instanceof Stmt.Continue) jump(continues);
            else if (statement instanceof Stmt.Return) jump(returns);
        }
        return statement;
    }

    @Override
    public Expr expression(Expr expression) {
        if (expression instanceof Expr.Conditional e) {
            expression(e.condition());
            either(() -> expression(e.then()), () -> expression(e.otherwise()));
        } else if (expression instanceof Expr.Binary e
                && (e.operator() == Operator.AND || e.operator() == Operator.OR)) {
            expression(e.left());
            either(() -> expression(e.right()), () -> {});
        } else if (expression instanceof Expr.Assign e) {
            address(e.target());
            expression(e.value());
            access(e.target(), true);
        } else if (expression instanceof Expr.AddressOf e) {
            address(e.lvalue());
        } else if (expression instanceof Expr.Cast e && e.operand().type() instanceof Type.Array) {
            address(e.operand());
        } else if (isPlace(expression)) {
            address(expression);
            if (!rereads.contains(expression)) access(expression, false);
        } else {
            super.expression(expression);
            if (expression instanceof Expr.Update e) access(e.target(), true);
            else if (expression instanceof Expr.Call e) call(e);
        }
        return expression;
    }

    @Override
    public Clause clause(Clause clause) {
        boolean onlyNames = clause instanceof Clause.Mapping
                || clause.kind() == ClauseKind.SHARED
                || clause.kind() == ClauseKind.PRIVATE;
        if (!onlyNames) return super.clause(clause);
        clause.items().forEach(this::address);
        return clause;
    }

    private static boolean isPlace(Expr e) {
        if (e instanceof Expr.Member member) return isPlace(member.struct());
        return e instanceof Expr.Name
                || e instanceof Expr.Index
                || e instanceof Expr.Dereference
                || e instanceof Expr.Section;
    }

    /** Evaluates an lvalue without reading it. */
    private void address(Expr lvalue) {
        if (lvalue instanceof Expr.Member e) address(e.struct());
        else if (lvalue instanceof Expr.Section e && e.base().type() instanceof Type.Array) {
            address(e.base());
            expression(e.lower());
            optional(e.length());
        } else super.expression(lvalue);
    }

    private void declare(Variable variable) {
        Reach reach = found.to(variable);
        locals.or(reach.objects());
        note(reach, true);
    }

    private void access(Expr lvalue, boolean writes) {
        Reach reach = found.to(lvalue);
        accessesArrays |= !(lvalue instanceof Expr.Name);
        boolean unknown = hasDeviceAliases && VariableUses.root(lvalue) == null;
        Variable root = reach.root() == null ? null : arguments.getOrDefault(reach.root(), reach.root());
        note(new Reach(unknown ? found.anything.objects() : reach.objects(), root, reach.member()), writes);
    }

    private void note(Reach reach, boolean writes) {
        if (kernel != null) {
            kernel.add(new Effect(reach, writes));
            return;
        }
        int count = found.anything.objects().length();
        BitSet bits = new BitSet();
        reach.objects().get(0, count).stream().forEach(object -> bits.set(writes ? object : count + object));
        if (!bits.isEmpty()) here.add(bits);
    }

    private void anything() {
        note(found.anything, false);
        note(found.anything, true);
    }

    private void jump(PendingWrites destination) {
        destination.join(here);
        here = new PendingWrites();
    }

    private void either(Runnable one, Runnable other) {
        PendingWrites start = here.copy();
        one.run();
        PendingWrites afterOne = here;
        here = start;
        other.run();
        here.join(afterOne);
    }

    private void loop(@Nullable Expr before, Stmt body, @Nullable Expr after) {
        PendingWrites outerBreaks = breaks;
        PendingWrites outerContinues = continues;
        breaks = new PendingWrites();
        continues = new PendingWrites();
        PendingWrites top = here;
        do {
            here = top.copy();
            optional(before);
            breaks.join(here);
            statement(body);
            here.join(continues);
            optional(after);
        } while (top.join(here) && !gaveUp);
        here = breaks;
        breaks = outerBreaks;
        continues = outerContinues;
    }

    private void choose(Stmt.Switch choice) {
        expression(choice.value());
        PendingWrites outerBreaks = breaks;
        PendingWrites outerSwitched = switched;
        breaks = here.copy();
        switched = here.copy();
        statement(choice.body());
        here.join(breaks);
        breaks = outerBreaks;
        switched = outerSwitched;
    }

    private void call(Expr.Call call) {
        if (!(call.callee() instanceof Expr.FunctionName name)) gaveUp = true;
        else if (unit.functions().containsKey(name.function())) enter(name.function(), call.arguments());
        else callLibrary(name.function().name(), call.arguments());
    }

    /** The catalogue leaves out OpenMP's routines, which may write through any pointer, unless they only ask about it. */
    private void callLibrary(String name, List<Expr> given) {
        Builtin builtin = Library.find(name);
        statesCosts |= builtin != null && builtin.kind() == Builtin.Kind.COST;
        if (name.startsWith("omp_target_is_")) return;
        for (int i = 0; i < given.size(); i++) {
            Expr argument = given.get(i);
            if (!(argument.type() instanceof Type.Pointer pointer)) continue;
            if (builtin != null && (builtin.calls(i) || builtin.state() == Builtin.State.TOKENS)) anything();
            if (builtin != null && builtin.isList(i)) note(found.anything, false);
            if (argument.uncast().isZero()) continue;
            Expr target = new Expr.Dereference(argument, pointer.target(), argument.position());
            if (builtin == null || builtin.reads(i)) access(target, false);
            if (builtin == null || builtin.writes(i) || builtin.frees()) access(target, true);
            if (name.startsWith("omp_target_mem") || name.equals("omp_target_associate_ptr"))
                found.exposed.or((hasDeviceAliases ? found.anything : found.to(target)).objects());
        }
    }

    private void enter(Function function, List<Expr> given) {
        Unit.Definition definition = unit.functions().get(function);
        gaveUp |= calling.size() > MAX_CALL_DEPTH;
        if (definition == null || gaveUp) return;
        if (!calling.add(function)) {
            recursive.add(function);
            anything();
            return;
        }
        PendingWrites outerReturns = returns;
        BitSet outerLocals = locals;
        returns = new PendingWrites();
        locals = new BitSet();
        Map<Variable, Variable> outerArguments = arguments;
        if (kernel != null) arguments = copiedPointers(definition, given);
        definition.parameters().forEach(this::declare);
        statement(definition.body());
        here.join(returns);
        // Their addresses may be given to other objects.
        note(new Reach(locals), true);
        arguments = outerArguments;
        locals = outerLocals;
        returns = outerReturns;
        calling.remove(function);
    }

    private Map<Variable, Variable> copiedPointers(Unit.Definition callee, List<Expr> given) {
        Map<Variable, Variable> copies = new HashMap<>();
        for (int i = 0; i < Math.min(given.size(), callee.parameters().size()); i++) {
            if (given.get(i).uncast() instanceof Expr.Name name && name.type() instanceof Type.Pointer)
                copies.put(callee.parameters().get(i), arguments.getOrDefault(name.variable(), name.variable()));
        }
        if (!copies.isEmpty()) copies.keySet().removeAll(Nodes.assigned(callee.body()));
        return copies;
    }

    private void construct(Stmt.Construct construct) {
        construct.clauses().forEach(this::clause);
        Directive first = construct.outermost();
        Writes.Stop stop = new Writes.Stop(construct.position(), false);
        if (kernel != null || !first.isDevice()) {
            either(() -> inside(construct), () -> {});
            return;
        }
        pass(stop);
        if (first == Directive.TARGET) {
            Set<Effect> effects = new HashSet<>();
            kernel = effects;
            rereads = new Overwrites(construct, unit).rereads;
            statesCosts = false;
            accessesArrays = false;
            inside(construct);
            if (statesCosts && !accessesArrays) standIn(construct);
            kernel = null;
            found.kernels.computeIfAbsent(stop, key -> new HashSet<>()).addAll(withFixedRoots(effects, construct));
        } else if (first == Directive.TARGET_DATA) {
            inside(construct);
            pass(new Writes.Stop(construct.position(), true));
        } else if (first == Directive.TARGET_UPDATE) {
            for (Clause clause : construct.clauses())
                clause.items().forEach(item -> updated.or(found.to(item).objects()));
        }
    }

    /** A kernel that only states its cost stands for code that may read anything, and write all but what it maps {@code to}. */
    private void standIn(Stmt.Construct target) {
        hasStandIns = true;
        BitSet written = (BitSet) found.anything.objects().clone();
        for (Clause clause : target.clauses()) {
            if (clause instanceof Clause.Mapping map && map.type() == Keyword.TO)
                map.items().forEach(item -> written.andNot(found.to(item).objects()));
        }
        note(found.anything, false);
        note(new Reach(written), true);
    }

    /** Keeps only the roots that come from the host, and of the pointers among them only those that stay as they came. */
    private List<Effect> withFixedRoots(Set<Effect> effects, Stmt.Construct target) {
        BitSet written = new BitSet();
        for (Effect effect : effects) {
            if (effect.writes()) written.or(effect.reach().objects());
        }
        Set<Variable> fixed = new HashSet<>();
        for (Expr e : Nodes.within(target)) {
            if (e instanceof Expr.Name name
                    && !(e.type().isScalar() && written.intersects(found.to(e).objects()))) fixed.add(name.variable());
        }
        for (Stmt statement : Nodes.statements(target)) {
            if (statement instanceof Stmt.Declare s) fixed.remove(s.variable());
        }
        return effects.stream()
                .map(effect -> fixed.contains(effect.reach().root())
                        ? effect
                        : new Effect(new Reach(effect.reach().objects()), effect.writes()))
                .toList();
    }

    private void inside(Stmt.Construct construct) {
        optional(construct.body());
        for (Clause clause : construct.clauses()) {
            if (clause instanceof Clause.Reduction c && c.declared() != null) anything();
            boolean writes = clause instanceof Clause.Reduction || WRITING_CLAUSES.contains(clause.kind());
            for (Expr item : clause.items()) {
                if (writes || clause.kind() == ClauseKind.FIRSTPRIVATE) access(item, false);
                if (writes) access(item, true);
            }
        }
    }

    private void pass(Writes.Stop stop) {
        offloading.addAll(calling);
        found.before.computeIfAbsent(stop, key -> new PendingWrites()).join(here);
        here = PendingWrites.from(stop);
    }
}
