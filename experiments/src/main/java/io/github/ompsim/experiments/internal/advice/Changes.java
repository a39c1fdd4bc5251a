package io.github.ompsim.experiments.internal.advice;

import static io.github.ompsim.experiments.internal.advice.Source.has;
import static io.github.ompsim.experiments.internal.advice.Source.modifies;
import static io.github.ompsim.experiments.internal.advice.Source.sameLine;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Simulation;
import io.github.ompsim.internal.ir.Clause;
import io.github.ompsim.internal.ir.ClauseKind;
import io.github.ompsim.internal.ir.Directive;
import io.github.ompsim.internal.ir.Exprs;
import io.github.ompsim.internal.ir.Keyword;
import io.github.ompsim.internal.ir.Nodes;
import io.github.ompsim.internal.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The remedies for a finding that can be simulated. None is what the program already does. */
final class Changes {
    /** A change to the program's text, to its settings, or to both. */
    record Change(String text, @Nullable UnaryOperator<Stmt> edit, Consumer<Simulation> setting) {
        Change(String text, Consumer<Simulation> setting) {
            this(text, null, setting);
        }
    }

    /**
     * Changes that exclude one another.
     *
     * @param likely whether the first is worth proposing without a simulation
     * @param valid whether a changed run can be compared with the first
     */
    record Choice(List<Change> changes, boolean likely, Predicate<Result> valid) {
        Choice(Stream<Change> changes, boolean likely) {
            this(changes.toList(), likely, result -> true);
        }
    }

    /** A line with less than this part of the largest line's loss is left as it is. */
    private static final int MINOR = 8;

    private final Finding finding;
    private final Result result;
    private final Source source;
    private final boolean forcesSchedule;

    Changes(Finding finding, Source source, boolean forcesSchedule) {
        this.finding = finding;
        this.source = source;
        this.forcesSchedule = forcesSchedule;
        result = finding.result();
    }

    /** Those that are sure to keep the program correct come first. */
    List<Choice> all() {
        Loss loss = finding.loss();
        if (loss != null && loss.copy().isPresent()) return List.of(withoutCopy(loss), withoutCopies());
        return switch (finding.cause()) {
            case WORK, SERIAL -> List.of(wholeTeam(), parallelLoops(), nowait());
            case IMBALANCE -> List.of(finerChunks(), wholeTeam(), collapse(), nowait());
            case DISPATCH -> List.of(coarserChunks());
            case FORKS_AND_BARRIERS -> List.of(spinning(), fewerThreads(), nowait());
            case LOCKS -> List.of(is(Loss.Kind.REDUCTION) ? fewerThreads() : takingTurns());
            case CORES -> List.of(binding("spread"), fewerThreads());
            case BANDWIDTH -> List.of(firstTouch(), staticLoops(false), binding("spread"));
            case SHARING -> List.of(padding(), staticLoops(true), binding("close"));
            case KERNELS -> List.of(withoutLimits(), collapse());
            default -> List.of();
        };
    }

    static boolean isStatic(LoopTime loop) {
        return loop.schedule().matches("(\\w+:)?static(,.*)?");
    }

    private boolean is(Loss.Kind kind) {
        return finding.loss() != null && finding.loss().kind() == kind;
    }

    private Choice finerChunks() {
        boolean room = is(Loss.Kind.LOOP_IMBALANCE) && !finding.hasFewIterations() && !finding.hasFinestChunks();
        return new Choice(
                finding.loop().filter(loop -> room).stream().flatMap(loop -> {
                    long now = isStatic(loop) ? Long.MAX_VALUE : loop.iterations() / Math.max(1, loop.chunks());
                    Stream<String> sized = Stream.of(chunk(loop, 16), chunk(loop, 256))
                            .distinct()
                            .filter(size -> size == 1 || size < now)
                            .flatMap(size -> Stream.of("dynamic," + size, "static," + size));
                    return schedules(Stream.concat(sized, Stream.of("guided")), losingLoops());
                }),
                true);
    }

    private Choice coarserChunks() {
        return new Choice(
                finding.loop().filter(loop -> loop.chunks() / loop.runs() > loop.threads()).stream()
                        .flatMap(loop -> schedules(
                                Stream.concat(
                                        Stream.of(chunk(loop, 16))
                                                .filter(size -> size > loop.iterations() / loop.chunks())
                                                .map(size -> (isStatic(loop) ? "static," : "dynamic,") + size),
                                        Stream.of("static", "guided")),
                                losingLoops())),
                true);
    }

    /** With a block each, the threads of an ordered loop run one after another. */
    private Choice takingTurns() {
        return new Choice(
                source.around(finding.line())
                        .filter(each -> each instanceof Stmt.Construct c
                                && has(c, ClauseKind.ORDERED)
                                && source.is(finding.line(), Directive.ORDERED))
                        .flatMap(each ->
                                result.loops().stream().filter(loop -> sameLine(loop.position(), each.position())))
                        .filter(loop -> loop.chunks() < loop.iterations())
                        .flatMap(loop -> schedules(Stream.of("static,1", "dynamic,1"), List.of(loop))),
                true);
    }

    /** A thread finds its data again only if every loop over them gives it the same block. */
    private Choice staticLoops(boolean likely) {
        List<LoopTime> scattered = result.loops().stream()
                .filter(loop -> !loop.schedule().equals("static") && takesSchedule(loop))
                .toList();
        boolean here = finding.loop().filter(scattered::contains).isPresent();
        List<LoopTime> losing = here ? losingLoops() : scattered;
        return new Choice(
                Stream.of(losing, scattered).distinct().flatMap(loops -> schedules(Stream.of("static"), loops)),
                likely && here);
    }

    /** A power of two, and so whole cache lines if it can be, that gives each thread about so many chunks. */
    private static long chunk(LoopTime loop, int each) {
        return Long.highestOneBit(Math.max(1, loop.iterations() / loop.runs() / loop.threads() / each));
    }

    private List<LoopTime> losingLoops() {
        return result.loops().stream()
                .filter(loop -> loses(loop.position()) && takesSchedule(loop))
                .toList();
    }

    private boolean loses(Position line) {
        return result.shares().stream()
                .anyMatch(share -> share.cause() == finding.cause()
                        && share.timeNs() >= finding.lineNs() / MINOR
                        && sameLine(share.position(), line));
    }

    private boolean takesSchedule(LoopTime loop) {
        return source.loop(loop.position())
                .map(construct -> !modifies(construct, Keyword.INSCAN))
                .orElse(false);
    }

    private Stream<Change> schedules(Stream<String> schedules, List<LoopTime> loops) {
        boolean monotonic = loops.stream()
                .flatMap(loop -> source.loop(loop.position()).stream())
                .anyMatch(construct -> modifies(construct, Keyword.MONOTONIC));
        // Without a barrier, a loop may count on having the same iterations as the static loop before it.
        boolean paired = loops.stream().anyMatch(Changes::isStatic)
                && result.loops().stream()
                        .filter(Changes::isStatic)
                        .flatMap(loop -> source.loop(loop.position()).stream())
                        .anyMatch(source::overlapsNext);
        return schedules
                .map(schedule -> monotonic && !schedule.startsWith("static") ? "monotonic:" + schedule : schedule)
                .flatMap(schedule -> {
                    List<Position> lines = loops.stream()
                            .filter(loop -> !loop.schedule().equals(schedule))
                            .map(LoopTime::position)
                            .toList();
                    if (lines.isEmpty()) return Stream.empty();
                    if (forcesSchedule)
                        return Stream.of(
                                new Change("--force-schedule " + schedule, run -> run.forceSchedule(schedule)));
                    return Stream.of(new Change(
                            "schedule(" + schedule.replace(",", ", ") + ") at " + places(lines)
                                    + (paired ? ", unless a nowait relies on the static schedule" : ""),
                            run -> lines.forEach(line -> run.schedule(line, schedule))));
                });
    }

    private Choice fewerThreads() {
        int threads = result.threads().size();
        List<Change> halvings = IntStream.of(threads / 2, threads / 4, threads / 16)
                .filter(size -> size > 0)
                .mapToObj(size -> new Change("OMP_NUM_THREADS=" + size, run -> run.threads(size)))
                .toList();
        // If each thread brings its own work, fewer threads only do less. A recording gives each some around every
        // construct.
        boolean repeats = source.isRecording && finding.cause() != Cause.CORES;
        return new Choice(
                halvings,
                false,
                run -> (repeats || (double) run.workNs() >= 0.95 * (double) result.workNs())
                        && repeatsAlike(run, result));
    }

    /** A program that runs until a clock says so does more steps after a change, and ends no sooner. */
    static boolean repeatsAlike(Result one, Result other) {
        return Math.abs(iterations(one) - iterations(other)) <= 0.01 * iterations(other);
    }

    private static double iterations(Result run) {
        return run.loops().stream()
                .mapToDouble(loop -> (double) loop.iterations())
                .sum();
    }

    private Choice spinning() {
        return new Choice(
                Stream.of(new Change("OMP_WAIT_POLICY=active", run -> run.env("OMP_WAIT_POLICY", "active")))
                        .filter(change -> finding.mostlyWakes()),
                false);
    }

    /** Threads that are placed like this already gain nothing. */
    private Choice binding(String policy) {
        Change bound = new Change(
                "OMP_PLACES=cores OMP_PROC_BIND=" + policy,
                run -> run.env("OMP_PLACES", "cores").env("OMP_PROC_BIND", policy));
        boolean byClause = source.constructs().anyMatch(construct -> has(construct, ClauseKind.PROC_BIND));
        return new Choice(Stream.of(bound).filter(change -> !byClause), false);
    }

    private Choice padding() {
        String array = finding.variable();
        return new Choice(
                Stream.of(new Change(
                                "padding each thread's element of '" + array + "' to a cache line",
                                run -> run.padded(array)))
                        .filter(change -> is(Loss.Kind.FALSE_SHARING) && !source.isRecording),
                false);
    }

    /** Data that stay on the device spare all the copies that ask for it. */
    private Choice withoutCopy(Loss loss) {
        String remedy = loss.copy().orElseThrow().remedy();
        List<Loss> spared = result.losses().stream()
                .filter(each -> each.variable().equals(loss.variable())
                        && each.copy().map(Loss.Copy::remedy).equals(Optional.of(remedy))
                        && (remedy.startsWith("target data") || sameLine(each.position(), loss.position())))
                .toList();
        return new Choice(Stream.of(new Change(remedy, run -> run.withoutCopies(spared))), true);
    }

    private Choice withoutCopies() {
        long count =
                result.losses().stream().filter(loss -> loss.copy().isPresent()).count();
        return new Choice(
                Stream.of(new Change(
                                "removing all " + count + " needless copies",
                                run -> run.withoutCopies(result.losses())))
                        .filter(change -> count > 1),
                false);
    }

    private Choice parallelLoops() {
        List<Position> lines = result.losses().stream()
                .filter(loss -> loss.kind() == Loss.Kind.SERIAL && loss.timeNs() >= finding.lineNs() / MINOR)
                .map(Loss::position)
                .toList();
        return inParallel(
                serialLoops()
                        .filter(each -> lines.stream()
                                .anyMatch(line -> source.holds(each.loop().position(), line)))
                        .toList(),
                "",
                true);
    }

    /** A function may initialise an array under another name, so if no name fits, every initialisation is changed. */
    private Choice firstTouch() {
        List<String> remote = result.losses().stream()
                .filter(loss -> loss.kind() == Loss.Kind.REMOTE_MEMORY)
                .map(Loss::variable)
                .toList();
        List<IndependentLoop> all = remote.isEmpty()
                ? List.of()
                : serialLoops().filter(IndependentLoop::initialises).toList();
        List<IndependentLoop> named = all.stream()
                .filter(loop -> loop.arrays().stream().anyMatch(remote::contains))
                .toList();
        return inParallel(named.isEmpty() ? all : named, "a parallel first touch: ", !named.isEmpty());
    }

    /** The outermost that are independent. */
    private Stream<IndependentLoop> serialLoops() {
        return source.statements()
                .filter(each -> each.isLoop() && source.around(each).noneMatch(Stmt.Construct.class::isInstance))
                .flatMap(each -> IndependentLoop.of(each, source).stream())
                .filter(each -> source.around(each.loop())
                        .skip(1)
                        .noneMatch(outer -> IndependentLoop.of(outer, source).isPresent()));
    }

    private Choice inParallel(List<IndependentLoop> loops, String purpose, boolean likely) {
        if (loops.isEmpty()) return new Choice(Stream.of(), false);
        String text = loops.stream()
                .map(IndependentLoop::directive)
                .distinct()
                .map(directive -> directive + " at "
                        + places(loops.stream()
                                .filter(each -> each.directive().equals(directive))
                                .map(each -> each.loop().position())
                                .toList()))
                .collect(Collectors.joining("; "));
        if (loops.stream().anyMatch(IndependentLoop::mayOverlap)) text += ", if the arrays do not overlap";
        // The only such loops of a recording stand for the program's first touches.
        text = source.isRecording
                ? "a parallel first touch of the arrays that serial code initialises"
                : purpose + text;
        UnaryOperator<Stmt> edit = statement -> loops.stream()
                .filter(each -> each.loop().position().equals(statement.position())
                        && each.loop().equals(statement))
                .findFirst()
                .map(IndependentLoop::inParallel)
                .orElse(statement);
        return new Choice(Stream.of(new Change(text, edit, run -> {})), likely);
    }

    /** A reduction's or a copyprivate's value is wanted at once. */
    private Choice nowait() {
        return new Choice(
                source.construct(finding.line()).stream()
                        .filter(construct -> List.of(Directive.FOR, Directive.SINGLE, Directive.SECTIONS)
                                        .contains(construct.outermost())
                                && Stream.of(ClauseKind.NOWAIT, ClauseKind.REDUCTION, ClauseKind.COPYPRIVATE)
                                        .noneMatch(kind -> has(construct, kind))
                                && !source.endsRegion(construct)
                                && !feedsNext(construct))
                        .map(construct -> clauses(
                                "nowait at " + here() + ", if what follows does not need the other threads' results",
                                List.of(),
                                List.of(new Clause.Flag(ClauseKind.NOWAIT, construct.position())),
                                construct)),
                false);
    }

    /** What ends a block is followed by its start, if that is a loop's body. */
    private boolean feedsNext(Stmt.Construct construct) {
        return source.beside(construct, true)
                .findFirst()
                .or(() -> source.beside(construct, false).reduce((later, earlier) -> earlier))
                .filter(next -> Dependences.shareData(construct, next))
                .isPresent();
    }

    private Choice collapse() {
        Optional<Stmt.Construct> shared = is(Loss.Kind.UNDERFILLED_GPU) || is(Loss.Kind.UNCOALESCED)
                ? source.around(finding.line())
                        .filter(each -> each instanceof Stmt.Construct c
                                && c.innermost().hasLoop())
                        .map(Stmt.Construct.class::cast)
                        .findFirst()
                : finding.loop()
                        .filter(loop -> is(Loss.Kind.LOOP_IMBALANCE))
                        .flatMap(loop -> source.loop(loop.position()));
        return new Choice(
                shared.filter(construct -> !has(construct, ClauseKind.ORDERED) && !source.isRecording).stream()
                        .flatMap(construct -> {
                            int depth = construct.loops(ClauseKind.COLLAPSE) + 1;
                            if (Dependences.collapsible(construct) < depth) return Stream.empty();
                            Position at = construct.position();
                            return Stream.of(clauses(
                                    "collapse(" + depth + ") at " + source.place.apply(at)
                                            + ", if the inner loop's iterations are independent",
                                    List.of(ClauseKind.COLLAPSE),
                                    List.of(new Clause.Value(
                                            ClauseKind.COLLAPSE, List.of(), Exprs.ofInt(depth, at), at)),
                                    construct));
                        }),
                finding.loop().isEmpty() || finding.hasFewIterations());
    }

    /** A clause may keep the region from the threads that wait. */
    private Choice wholeTeam() {
        Stream<Stmt> region = source.around(finding.line())
                .filter(each -> each instanceof Stmt.Construct c && c.leaves().contains(Directive.PARALLEL))
                .limit(finding.loss() == null || is(Loss.Kind.SERIAL) ? 1 : 0);
        return new Choice(
                without(List.of(ClauseKind.IF, ClauseKind.NUM_THREADS), region, ", if its code suits any team"), true);
    }

    private Choice withoutLimits() {
        Stream<Stmt> kernel = source.construct(finding.line()).filter(each -> is(Loss.Kind.UNDERFILLED_GPU)).stream()
                .flatMap(each -> Nodes.statements(each).stream());
        return new Choice(
                without(List.of(ClauseKind.NUM_TEAMS, ClauseKind.THREAD_LIMIT, ClauseKind.NUM_THREADS), kernel, ""),
                true);
    }

    private Stream<Change> without(List<ClauseKind> limits, Stream<Stmt> statements, String condition) {
        return statements
                .filter(each ->
                        each instanceof Stmt.Construct c && limits.stream().anyMatch(kind -> has(c, kind)))
                .map(Stmt.Construct.class::cast)
                .map(construct -> {
                    String change = source.isRecording
                            ? "a team of the default size"
                            : limits.stream()
                                    .filter(kind -> has(construct, kind))
                                    .map(kind -> kind == ClauseKind.IF
                                            ? "the if clause"
                                            : kind.name().toLowerCase(Locale.ROOT))
                                    .collect(Collectors.joining(" and ", "leaving out ", ""));
                    return clauses(
                            change + " at " + source.place.apply(construct.position()) + condition,
                            limits,
                            List.of(),
                            construct);
                });
    }

    private static Change clauses(String text, List<ClauseKind> dropped, List<Clause> added, Stmt.Construct at) {
        UnaryOperator<Stmt> edit = statement -> {
            if (!(statement instanceof Stmt.Construct c
                    && c.position().equals(at.position())
                    && c.leaves().equals(at.leaves()))) return statement;
            List<Clause> clauses = new ArrayList<>(c.clauses());
            clauses.removeIf(clause -> dropped.contains(clause.kind()));
            clauses.addAll(added);
            return new Stmt.Construct(c.leaves(), clauses, c.body(), c.position());
        };
        return new Change(text, edit, run -> {});
    }

    private String here() {
        return source.place.apply(finding.line());
    }

    /** As in "lines 4, 9 and 12". */
    private String places(List<Position> lines) {
        List<String> names = lines.stream().map(source.place).distinct().toList();
        if (names.size() == 1) return names.get(0);
        String all = String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.get(names.size() - 1);
        return names.stream().allMatch(name -> name.startsWith("line ")) ? "lines " + all.replace("line ", "") : all;
    }
}
