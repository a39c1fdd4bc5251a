package io.github.ompsim.experiments.internal.advice;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.ir.Builtin;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Library;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Operator;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type;
import io.github.ompsim.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A serial loop whose iterations plainly have elements of their own, as those of an initialisation do.
 *
 * @param counters those that are declared outside it, and so need a clause
 * @param arrays the names of those that it stores to
 * @param initialises whether it reads no other array
 * @param mayOverlap whether it has several arrays, one of them through a pointer
 */
record IndependentLoop(
        Stmt.For loop, List<Variable> counters, List<String> arrays, boolean initialises, boolean mayOverlap) {
    static Optional<IndependentLoop> of(Stmt statement, Source source) {
        if (!(statement instanceof Stmt.For loop)) return Optional.empty();
        List<CountedLoop> nest = new ArrayList<>();
        List<Variable> declared = new ArrayList<>();
        for (Stmt each : Nodes.statements(loop)) {
            CountedLoop counted = each instanceof Stmt.For s && s.start() != null ? CountedLoop.of(s) : null;
            if (counted != null) nest.add(counted);
            else if (each instanceof Stmt.Declare s && !s.variable().is(Variable.Trait.GLOBAL))
                declared.add(s.variable());
            else if (!(each instanceof Stmt.Block || each instanceof Stmt.Evaluate || each instanceof Stmt.If))
                return Optional.empty();
        }
        List<Variable> counters =
                nest.stream().map(CountedLoop::counter).distinct().toList();
        Set<Variable> changed = Nodes.assigned(loop.body());
        List<Expr> all = Nodes.within(loop);
        List<Expr> elements = all.stream().filter(Nodes::isElement).toList();
        List<Expr> stores = all.stream()
                .map(Nodes::target)
                .filter(Objects::nonNull)
                .map(IndependentLoop::whole)
                .filter(target -> !(target instanceof Expr.Name))
                .toList();
        Set<Variable> stored =
                stores.stream().flatMap(each -> Nodes.firstNamed(each).stream()).collect(Collectors.toSet());
        boolean independent = !stores.isEmpty()
                && !changed.contains(counters.get(0))
                && counters.stream().noneMatch(source::outlivesLoops)
                && !Nodes.mentions(nest.get(0).limit(), changed::contains)
                && Nodes.assigned(loop).stream().allMatch(each -> declared.contains(each) || counters.contains(each))
                && stored.stream().noneMatch(changed::contains)
                && all.stream().noneMatch(each -> each instanceof Expr.Call call && !isMath(call))
                && stores.stream()
                        .allMatch(store -> Nodes.isElement(store)
                                && isOwn(store, nest, changed)
                                && elements.stream().allMatch(other -> isApart(store, other)));
        if (!independent) return Optional.empty();
        List<Variable> used = elements.stream()
                .flatMap(each -> Nodes.firstNamed(each).stream())
                .distinct()
                .toList();
        return Optional.of(new IndependentLoop(
                loop,
                counters.stream()
                        .skip(1)
                        .filter(each -> !declared.contains(each))
                        .toList(),
                stored.stream().map(Variable::name).sorted().toList(),
                elements.size() <= stores.size()
                        && all.stream()
                                .noneMatch(
                                        each -> each instanceof Expr.Update update && Nodes.isElement(update.target())),
                used.size() > 1 && used.stream().anyMatch(each -> each.type() instanceof Type.Pointer)));
    }

    private static Expr whole(Expr lvalue) {
        return lvalue instanceof Expr.Member member ? whole(member.struct()) : lvalue;
    }

    private static boolean isMath(Expr.Call call) {
        Builtin builtin = call.callee() instanceof Expr.FunctionName name
                ? Library.find(name.function().name())
                : null;
        return builtin != null && builtin.kind() == Builtin.Kind.MATH;
    }

    /** Whether its first subscript is {@code i}, or {@code i * n + j} where {@code j} counts up to {@code n}. */
    private static boolean isOwn(Expr element, List<CountedLoop> nest, Set<Variable> changed) {
        Expr subscript = firstSubscript(element);
        if (subscript == null) return false;
        Expr counter = nest.get(0).lvalue();
        if (Nodes.same(subscript, counter)) return true;
        return Nodes.bare(subscript) instanceof Expr.Binary sum
                && sum.operator() == Operator.ADD
                && Nodes.bare(sum.left()) instanceof Expr.Binary row
                && row.operator() == Operator.MULTIPLY
                && Nodes.same(row.left(), counter)
                && !Nodes.mentions(row.right(), changed::contains)
                && !Nodes.mentions(row.right(), nest.get(0).counter()::equals)
                && nest.stream()
                        .filter(inner -> Nodes.same(sum.right(), inner.lvalue()))
                        .map(inner -> inner.test() == Operator.LESS && Nodes.same(row.right(), inner.limit()))
                        .reduce(Boolean::logicalAnd)
                        .orElse(false);
    }

    /** Whether both stay in one iteration's part, or are in different arrays. Two pointers may lead to one array. */
    private static boolean isApart(Expr store, Expr other) {
        Expr subscript = firstSubscript(other);
        if (subscript != null && Nodes.same(requireNonNull(firstSubscript(store)), subscript)) return true;
        return Stream.of(store, other)
                        .flatMap(each -> Nodes.firstNamed(each).stream())
                        .filter(array -> array.type() instanceof Type.Array)
                        .distinct()
                        .count()
                == 2;
    }

    private static @Nullable Expr firstSubscript(Expr element) {
        if (!(whole(Nodes.bare(element)) instanceof Expr.Index index)) return null;
        return Nodes.bare(index.pointer()) instanceof Expr.Name ? index.index() : firstSubscript(index.pointer());
    }

    /** As the user would write it. */
    String directive() {
        List<String> names = counters.stream().map(Variable::name).toList();
        return "parallel for" + (names.isEmpty() ? "" : " private(" + String.join(", ", names) + ")");
    }

    Stmt inParallel() {
        List<Expr> items = counters.stream()
                .<Expr>map(each -> new Expr.Name(each, loop.position()))
                .toList();
        List<Clause> clauses = items.isEmpty()
                ? List.of()
                : List.of(new Clause.Items(ClauseKind.PRIVATE, List.of(), items, loop.position()));
        return new Stmt.Construct(List.of(Directive.PARALLEL, Directive.FOR), clauses, loop, loop.position());
    }
}
