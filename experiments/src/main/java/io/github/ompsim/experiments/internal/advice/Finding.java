package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Result.Share;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The largest cause of a run's breakdown that something can be done about.
 *
 * @param curableNs how much of the cause is a loss
 * @param line where most of that is, with the line 0 if it has no place
 * @param loss the finer diagnosis of that line, if there is one
 */
public record Finding(
        Result result,
        Cause cause,
        long curableNs,
        Position line,
        long lineNs,
        @Nullable Loss loss) {
    /** A smaller share of the run is not worth a change. */
    private static final double THRESHOLD = 0.05;

    public static Optional<Finding> largest(Result result) {
        return largest(result, Source::sameLine);
    }

    /** {@code holds} says whether the construct at one place has the other place in it. */
    static Optional<Finding> largest(Result result, BiPredicate<Position, Position> holds) {
        return result.breakdown().entrySet().stream()
                .flatMap(cause -> of(result, cause.getKey(), cause.getValue(), holds))
                .filter(finding -> matters(finding.curableNs, result))
                .max(Comparator.comparingLong(Finding::curableNs));
    }

    public static boolean matters(long ns, Result result) {
        return ns > 0 && (double) ns >= THRESHOLD * (double) result.makespanNs();
    }

    private static Stream<Finding> of(Result result, Cause cause, long ns, BiPredicate<Position, Position> holds) {
        List<Loss> losses = result.losses().stream()
                .filter(loss -> cause(loss, result) == cause && loss.kind() != Loss.Kind.WAKE)
                .toList();
        // A program needs most of these, so only what has been diagnosed is a loss.
        if (cause == Cause.WORK || cause == Cause.KERNELS || cause == Cause.COPIES) {
            long lost = Math.min(ns, losses.stream().mapToLong(Loss::timeNs).sum());
            return losses.stream()
                    .limit(1)
                    .map(loss -> new Finding(result, cause, lost, loss.position(), Math.min(ns, loss.timeNs()), loss));
        }
        Share top = result.shares().stream()
                .filter(share -> share.cause() == cause)
                .max(Comparator.comparing((Share share) -> share.position().line() > 0)
                        .thenComparingLong(Share::timeNs))
                .orElseThrow();
        // An access may be in a function that the construct calls.
        boolean ofAccesses = cause == Cause.SHARING || cause == Cause.LATENCY;
        Loss loss = Stream.concat(
                        losses.stream().filter(each -> holds.test(top.position(), each.position())),
                        losses.stream().filter(each -> ofAccesses))
                .filter(each -> each.timeNs() >= top.timeNs() / 10)
                .findFirst()
                .orElse(null);
        return Stream.of(new Finding(result, cause, ns, top.position(), top.timeNs(), loss));
    }

    private static Cause cause(Loss loss, Result result) {
        boolean inKernel = switch (loss.kind()) {
            case BANDWIDTH, REDUCTION ->
                result.kernels().stream().anyMatch(kernel -> Source.sameLine(kernel.position(), loss.position()));
            case ATOMIC ->
                !result.kernels().isEmpty()
                        && result.shares().stream()
                                .noneMatch(share -> share.cause() == Cause.LOCKS
                                        && Source.sameLine(share.position(), loss.position()));
            default -> false;
        };
        if (inKernel) return Cause.KERNELS;
        // Where there is one thread, no other waits for its serial code.
        boolean alone = loss.kind() == Loss.Kind.SERIAL && result.threads().size() == 1;
        return alone ? Cause.WORK : loss.kind().cause();
    }

    /** Whether waking threads is most of the line's loss. */
    public boolean wakesHere() {
        return cause == Cause.FORKS_AND_BARRIERS && wakingNs(at -> Source.sameLine(at, line)) > lineNs / 2;
    }

    /** Whether it is most of the whole cause. */
    boolean mostlyWakes() {
        return wakingNs(at -> true) > curableNs / 2;
    }

    private long wakingNs(Predicate<Position> where) {
        return result.losses().stream()
                .filter(each -> each.kind() == Loss.Kind.WAKE && where.test(each.position()))
                .mapToLong(Loss::timeNs)
                .sum();
    }

    /** The loss's kind or else the cause, as JSON names it. */
    public String kind() {
        return (loss == null ? cause.name() : loss.kind().name()).toLowerCase(Locale.ROOT);
    }

    public String variable() {
        return loss == null ? "" : loss.variable();
    }

    /** The worksharing loop on the line, if there is one. */
    public Optional<LoopTime> loop() {
        return result.loops().stream()
                .filter(loop -> Source.sameLine(loop.position(), line))
                .findFirst();
    }

    /** Whether each thread has at most one iteration of that loop. */
    public boolean hasFewIterations() {
        return loop().filter(loop -> loop.iterations() / loop.runs() <= loop.threads())
                .isPresent();
    }

    /** Whether that loop hands out one iteration at a time to whichever thread is free. Its imbalance is then at most one iteration. */
    public boolean hasFinestChunks() {
        return loop().filter(loop -> !Changes.isStatic(loop) && loop.chunks() >= loop.iterations())
                .isPresent();
    }
}
