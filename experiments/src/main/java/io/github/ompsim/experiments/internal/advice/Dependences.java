package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.internal.analysis.CountedLoop;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the text plainly shows to be in the way of a clause. Calls and pointers may hide more. */
final class Dependences {
    private Dependences() {}

    /** How many loops can be collapsed. The iterations of the first are known to be independent. */
    static int collapsible(Stmt.Construct construct) {
        return collapsible(construct.body(), construct, true);
    }

    private static int collapsible(@Nullable Stmt body, Stmt.Construct construct, boolean first) {
        if (body == null || !(body.unbraced() instanceof Stmt.For loop)) return 0;
        CountedLoop counted = CountedLoop.of(loop);
        if (counted == null || (!first && carries(loop, counted.lvalue(), construct))) return 0;
        return 1 + collapsible(loop.body(), construct, false);
    }

    /** Whether an iteration sums into, or reads, what another stores. */
    private static boolean carries(Stmt.For loop, Expr counter, Stmt.Construct construct) {
        List<Expr> all = Nodes.within(loop.body());
        Set<Variable> changed = Nodes.assigned(loop.body());
        List<Expr> stores = targets(loop.body()).filter(Nodes::isElement).toList();
        boolean sumsElement = stores.stream()
                .anyMatch(store -> store.type().isArithmetic()
                        && !has(store, counter)
                        && !Nodes.mentions(store, changed::contains));
        boolean recurs = all.stream()
                .filter(Nodes::isElement)
                .anyMatch(other -> stores.stream().anyMatch(store -> isNeighbour(store, other, counter)));
        Set<Variable> summed = variables(all.stream()
                .flatMap(each -> each instanceof Expr.Update e ? Stream.of(e.target()) : Stream.empty()));
        for (Stmt each : Nodes.statements(loop.body())) Nodes.assignments(each, (set, value) -> summed.remove(set));
        summed.removeAll(counters(loop));
        summed.removeAll(variables(construct.clauses().stream()
                .filter(clause -> clause.kind() == ClauseKind.REDUCTION)
                .flatMap(clause -> clause.items().stream())));
        return sumsElement || recurs || summed.stream().anyMatch(changed::contains);
    }

    /** Whether they are in one array, and differ in a subscript that has the counter. */
    private static boolean isNeighbour(Expr store, Expr other, Expr counter) {
        if (!(Nodes.bare(store) instanceof Expr.Index one && Nodes.bare(other) instanceof Expr.Index two)) return false;
        return Nodes.firstNamed(one).equals(Nodes.firstNamed(two))
                && ((has(two.index(), counter) && !Nodes.same(one.index(), two.index()))
                        || isNeighbour(one.pointer(), two.pointer(), counter));
    }

    /** Whether either names a variable or an array that the other stores to. */
    static boolean shareData(Stmt one, Stmt other) {
        return storesFor(one, other) || storesFor(other, one);
    }

    private static boolean storesFor(Stmt writer, Stmt reader) {
        Set<Variable> stored = variables(targets(writer));
        stored.removeAll(counters(writer));
        return Nodes.within(reader).stream()
                .anyMatch(each -> each instanceof Expr.Name name && stored.contains(name.variable()));
    }

    private static List<Variable> counters(Stmt statement) {
        return Nodes.statements(statement).stream()
                .flatMap(each -> Stream.ofNullable(each instanceof Stmt.For loop ? CountedLoop.of(loop) : null))
                .map(CountedLoop::counter)
                .toList();
    }

    private static Stream<Expr> targets(Stmt statement) {
        return Nodes.within(statement).stream().map(Nodes::target).filter(Objects::nonNull);
    }

    private static Set<Variable> variables(Stream<Expr> lvalues) {
        return lvalues.flatMap(each -> Nodes.firstNamed(each).stream()).collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean has(Expr whole, Expr part) {
        return Nodes.within(whole).stream().anyMatch(each -> Nodes.same(each, part));
    }
}
