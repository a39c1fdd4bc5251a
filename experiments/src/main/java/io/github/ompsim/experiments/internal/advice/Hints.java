package io.github.ompsim.experiments.internal.advice;

import static io.github.ompsim.experiments.internal.advice.Source.has;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The remedies for a finding that need the program to be rewritten, and so have no gain. Each fits what the line has. */
final class Hints {
    private final Finding finding;
    private final Source source;
    private final Position line;
    private final Optional<Stmt.Construct> construct;
    private final String array;

    Hints(Finding finding, Source source) {
        this.finding = finding;
        this.source = source;
        line = finding.loss() == null ? finding.line() : finding.loss().position();
        construct = source.construct(line);
        array = "'" + finding.variable() + "'";
    }

    String text() {
        Loss loss = finding.loss();
        if (loss == null) return undiagnosed();
        return switch (loss.kind()) {
            case LOOP_IMBALANCE ->
                finding.hasFewIterations()
                        ? "dividing the work into more iterations"
                        : "splitting the longest iterations, or starting with them";
            case IMBALANCE ->
                is(Directive.SECTIONS)
                        ? "more sections, of equal length"
                        : "dividing the work before this barrier evenly among the threads";
            case DISPATCH -> "more work in each chunk, by merging loops or iterations";
            case SERIAL -> "running that code in parallel, or shortening it";
            case SINGLE -> "sharing out the work of the single construct";
            case CONTENTION -> contention();
            case FORK -> forks();
            case BARRIER ->
                is(Directive.BARRIER)
                        ? "removing the barrier if nothing depends on it, or more work between barriers"
                        : "merging it with the next construct, so that they share a barrier";
            case TASK_OVERHEAD -> tasks(true);
            case TASK_SHORTAGE -> tasks(false);
            case BANDWIDTH -> "moving fewer bytes, by fusing loops, blocking or smaller types";
            case FALSE_SHARING ->
                "giving each thread whole cache lines of " + array + ", or a private copy that is stored once";
            case LOST_AFFINITY -> "giving each thread the same part of " + array + " wherever it is used";
            case REMOTE_MEMORY -> "touching each part of " + array + " first in the thread that uses it here";
            case LATENCY -> latency();
            case ATOMIC ->
                hasClause(ClauseKind.CAPTURE)
                        ? "taking several values of " + array + " with each atomic"
                        : "a reduction on " + array + ", or a private result that is added once";
            case REDUCTION -> reduction();
            case UNCOALESCED ->
                isIndirect()
                        ? "ordering the indices, so that neighbouring iterations reach neighbouring elements"
                        : on(each -> each instanceof Expr.Member member && Nodes.isElement(member.struct()))
                                ? "a struct of arrays in place of " + array
                                : "a loop order or a layout in which neighbouring iterations reach neighbouring elements of "
                                        + array;
            case DIVERGENCE -> "giving neighbouring iterations the same path, by sorting them or by splitting the loop";
            case LAUNCH -> launches();
            case SHARED_PAGES ->
                "doing the host's work on it in kernels too, or keeping it in a block from omp_target_alloc";
            case UNDERFILLED_GPU -> underfilled();
            case REPEATED_COPY, UNREAD_COPY, UNWRITTEN_COPY, UNUSED_COPY -> "moving less data to and from the GPU";
        };
    }

    private String undiagnosed() {
        return switch (finding.cause()) {
            case SERIAL -> "running that code in parallel, or shortening it";
            case IMBALANCE -> "giving every thread a part of this work";
            case FORKS_AND_BARRIERS -> "more work between barriers";
            case DISPATCH -> "more work in each chunk";
            case TASKS -> "tasks of more equal length, with fewer waits between them";
            case LOCKS -> "more work between the points at which threads wait for one another";
            case BANDWIDTH -> "moving fewer bytes, by fusing loops, blocking or smaller types";
            case LATENCY -> "reaching data in the order in which they are stored";
            case SHARING -> "giving each thread data of its own";
            case LAUNCHES -> launches();
            case CORES -> "no more threads than cores, each with a place of its own";
            case CALLBACKS -> "fewer or cheaper callbacks; 'ompsim overhead' shows what each costs";
            case WORK, KERNELS, COPIES -> throw Nodes.unhandled(finding.cause());
        };
    }

    private String forks() {
        boolean forksOnce = finding.result().callbacks().getOrDefault("parallel_begin", 0L) == 1;
        return either(
                loopAround()
                        .map(loop -> "one region around the loop at " + loop)
                        .orElse(forksOnce ? "more work in the region" : "one region for several of these forks"),
                hasClause(ClauseKind.IF) ? "a stricter if clause" : "an if clause that keeps small cases serial");
    }

    private String contention() {
        if (is(Directive.ORDERED)) return "moving work out of the ordered region";
        if (is(Directive.CRITICAL)) {
            Stmt body = construct.orElseThrow().body();
            boolean updates = body != null
                    && body.unbraced() instanceof Stmt.Evaluate s
                    && Nodes.bare(s.expression()) instanceof Expr.Update;
            return updates
                    ? "a reduction or an atomic in place of the critical region"
                    : "doing less in the critical region, or a lock for each part of its data";
        }
        if (source.calls(line, "rand") || source.calls(line, "random")) return "rand_r, with a seed for each thread";
        return source.calls(line, "omp_set_lock") || source.calls(line, "omp_set_nest_lock")
                ? "doing less while the lock is held, or a lock for each smaller part of its data"
                : "making this call less often, or outside the parallel region";
    }

    private String tasks(boolean larger) {
        if (hasClause(ClauseKind.GRAINSIZE)) return larger ? "a larger grainsize" : "a smaller grainsize";
        if (hasClause(ClauseKind.NUM_TASKS)) return larger ? "a smaller num_tasks" : "a larger num_tasks";
        if (is(Directive.TASKLOOP)) return "a grainsize that makes " + (larger ? "fewer" : "more") + " tasks";
        if (larger)
            return hasClause(ClauseKind.IF) || hasClause(ClauseKind.FINAL)
                    ? "an earlier cut-off, below which a plain call replaces the construct"
                    : "more work in each task, so that fewer are made";
        return either(
                "more and smaller tasks",
                hasClause(ClauseKind.DEPEND) ? "shorter chains of dependences" : "",
                source.constructs().anyMatch(each -> each.outermost() == Directive.TASKWAIT) ? "fewer taskwaits" : "");
    }

    private String latency() {
        if (isIndirect())
            return "sorting the indices, or blocking so that the part of " + array + " in use fits a cache";
        if (on(each -> each instanceof Expr.Member member && member.struct() instanceof Expr.Dereference))
            return "keeping the nodes in an array, in the order in which they are visited";
        return source.around(line).filter(Stmt::isLoop).count() > 1
                ? "a loop order or a layout that gives " + array + " a stride of 1 in the innermost loop, or blocking"
                : "reaching " + array + " in the order in which it is stored";
    }

    private String reduction() {
        boolean ofArray = construct.stream()
                .flatMap(each -> each.clauses().stream())
                .filter(Clause.Reduction.class::isInstance)
                .flatMap(clause -> clause.items().stream())
                .anyMatch(item -> item instanceof Expr.Section || !item.type().isScalar());
        return either(
                "reducing less often",
                ofArray ? "a smaller array section" : "",
                ofArray ? "atomics if few elements change" : "");
    }

    private String launches() {
        return either(
                finding.result().kernels().size() > 1 ? "fusing kernels" : "",
                loopAround()
                        .map(loop -> "one kernel for the whole loop at " + loop)
                        .orElse(""),
                "keeping this work on the host");
    }

    private String underfilled() {
        List<Directive> leaves = construct.stream()
                .flatMap(kernel -> Nodes.statements(kernel).stream())
                .flatMap(each -> each instanceof Stmt.Construct c ? c.leaves().stream() : Stream.empty())
                .toList();
        boolean teams = leaves.contains(Directive.TEAMS);
        boolean threads = leaves.contains(Directive.PARALLEL) || leaves.contains(Directive.LOOP);
        if (construct.isEmpty() || (teams && threads))
            return "more iterations in each kernel, or keeping this work on the host";
        if (leaves.contains(Directive.LOOP)) return "teams loop, to use more than one team";
        return teams
                ? "parallel for, to use the threads of each team"
                : threads ? "teams distribute, to use more than one team" : "teams distribute parallel for";
    }

    private Optional<String> loopAround() {
        return construct.stream()
                .flatMap(source::around)
                .filter(Stmt::isLoop)
                .findFirst()
                .map(loop -> source.place.apply(loop.position()));
    }

    private boolean isIndirect() {
        return on(each -> each instanceof Expr.Index access
                && Nodes.within(access.index()).stream().anyMatch(Nodes::isElement));
    }

    private boolean on(Predicate<Expr> wanted) {
        return source.expressions(line).anyMatch(wanted);
    }

    private boolean is(Directive leaf) {
        return construct.filter(each -> each.leaves().contains(leaf)).isPresent();
    }

    private boolean hasClause(ClauseKind kind) {
        return construct.filter(each -> has(each, kind)).isPresent();
    }

    private static String either(String... hints) {
        return String.join(
                ", or ", Stream.of(hints).filter(hint -> !hint.isEmpty()).toList());
    }
}
