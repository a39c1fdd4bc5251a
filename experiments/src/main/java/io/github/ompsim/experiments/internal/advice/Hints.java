package io.github.ompsim.experiments.internal.advice;

import static io.github.ompsim.experiments.internal.advice.Source.has;

import io.github.ompsim.Cause;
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

    private final boolean untried;

    /** {@code untried} says whether no remedy could be simulated. */
    Hints(Finding finding, Source source, boolean untried) {
        this.untried = untried;
        this.finding = finding;
        this.source = source;
        line = finding.loss() == null ? finding.line() : finding.loss().position();
        construct = source.construct(line);
        array = source.isRecording ? "the array" : "'" + finding.variable() + "'";
    }

    String text() {
        Loss loss = finding.loss();
        if (loss == null) return undiagnosed();
        if (finding.wakesHere()) return waking();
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
            case SERIAL -> serial();
            case SINGLE -> "sharing out the work of the single construct";
            case CONTENTION -> contention();
            case FORK, WAKE -> forks();
            case BARRIER ->
                either(
                        is(Directive.BARRIER)
                                ? "removing the barrier if nothing depends on it"
                                : "merging it with the next construct, if they can share a barrier",
                        "more work between barriers",
                        fewerThreads());
            case TASK_OVERHEAD -> tasks(true);
            case TASK_SHORTAGE -> tasks(false);
            case BANDWIDTH -> "moving fewer bytes, by fusing loops, blocking or smaller types";
            case FALSE_SHARING ->
                "giving each thread whole cache lines of " + array + ", or a private copy that is stored once";
            case LOST_AFFINITY -> "giving each thread the same part of " + array + " wherever it is used";
            case REMOTE_MEMORY -> "touching each part of " + array + " first in the thread that uses it here";
            case LATENCY -> latency();
            case ATOMIC -> atomic();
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
            case SERIAL -> serial();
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

    /** The serial lines of a recording are its model's, so the program's nearest construct says where they are. */
    private String serial() {
        if (is(Directive.PARALLEL)) return "more than one thread for this region";
        String code = source.isRecording ? beside(true).or(() -> beside(false)).orElse("that code") : "that code";
        return "running " + code + " in parallel, or shortening it";
    }

    private Optional<String> beside(boolean after) {
        return source.around(line)
                .limit(1)
                .flatMap(statement -> source.beside(statement, after))
                .flatMap(each -> Nodes.statements(each).stream())
                .filter(each -> each instanceof Stmt.Construct
                        && !each.position().file().equals(line.file()))
                .findFirst()
                .map(each -> "the code " + (after ? "before " : "after ") + source.place.apply(each.position()));
    }

    private String waking() {
        return finding.mostlyWakes()
                ? either("more work each time that the threads are woken", fewerThreads())
                : either("merging regions and constructs, so that there are fewer forks and barriers", fewerThreads());
    }

    /** A simulation says it better. Without one, it is safe to say only where the work is small beside the loss. */
    private String fewerThreads() {
        long work = finding.result().breakdown().getOrDefault(Cause.WORK, 0L);
        return untried && work < finding.curableNs() / 10 ? "fewer threads" : "";
    }

    private String forks() {
        boolean forksOnce = finding.result().callbacks().getOrDefault("parallel_begin", 0L) == 1;
        boolean quickerAlone = finding.loop().stream().allMatch(loop -> loop.busyNs() < finding.lineNs());
        return either(
                loopAround()
                        .map(loop -> "one region around the loop at " + loop)
                        .orElse(forksOnce ? "more work in the region" : "one region for several of these forks"),
                quickerAlone ? smallCasesSerial() : "",
                fewerThreads());
    }

    private String smallCasesSerial() {
        if (source.isRecording) return "keeping small cases serial";
        return hasClause(ClauseKind.IF) ? "a stricter if clause" : "an if clause that keeps small cases serial";
    }

    private String contention() {
        if (hasClause(ClauseKind.DOACROSS)) return "larger iterations, such as blocks, so that there are fewer waits";
        if (is(Directive.ORDERED)) return "moving work out of the ordered region";
        if (is(Directive.CRITICAL)) return critical();
        if (source.calls(line, "rand") || source.calls(line, "random")) return "rand_r, with a seed for each thread";
        return source.calls(line, "omp_set_lock") || source.calls(line, "omp_set_nest_lock")
                ? "doing less while the lock is held, or a lock for each smaller part of its data"
                : "making this call less often, or outside the parallel region";
    }

    private String critical() {
        Stmt body = construct.map(Stmt.Construct::body).map(Stmt::unbraced).orElse(null);
        if (body instanceof Stmt.Evaluate s && Nodes.bare(s.expression()) instanceof Expr.Update)
            return "a reduction or an atomic in place of the critical region";
        if (body instanceof Stmt.If s
                && Nodes.bare(s.condition()) instanceof Expr.Binary test
                && s.then().unbraced() instanceof Stmt.Evaluate then
                && Nodes.bare(then.expression()) instanceof Expr.Assign set
                && Stream.of(set.target(), set.value())
                        .allMatch(each -> Nodes.same(each, test.left()) || Nodes.same(each, test.right())))
            return "a max or min reduction in place of the critical region";
        return "doing less in the critical region, entering it less often, or a lock for each part of its data";
    }

    private String atomic() {
        if (hasClause(ClauseKind.WRITE)) return "storing to " + array + " less often";
        return hasClause(ClauseKind.CAPTURE)
                ? "taking several values of " + array + " with each atomic"
                : "a reduction on " + array + ", or a private result that is added once";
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
                hasClause(ClauseKind.DEPEND) ? "shorter chains of dependences" : "",
                "more and smaller tasks",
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
                ofArray ? "atomics if few elements change" : "",
                fewerThreads());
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
        return construct.filter(each -> !source.isRecording).stream()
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
        return source.is(line, leaf);
    }

    private boolean hasClause(ClauseKind kind) {
        return construct.filter(each -> has(each, kind)).isPresent();
    }

    private static String either(String... hints) {
        return String.join(
                ", or ", Stream.of(hints).filter(hint -> !hint.isEmpty()).toList());
    }
}
