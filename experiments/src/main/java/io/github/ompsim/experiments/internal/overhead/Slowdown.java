package io.github.ompsim.experiments.internal.overhead;

import java.util.Comparator;
import java.util.List;

/**
 * What a tool does to a program at one team size.
 *
 * @param causes the kinds of callback that the tool gets, the dearest first
 * @param schedules those that were compared, in the order given; none for a team of one or a program without loops
 */
public record Slowdown(int threads, long plainNs, long withToolNs, List<Cause> causes, List<Schedule> schedules) {
    /** A schedule that is slower than the best by less than this is as good. */
    private static final double TIE = 1.01;

    /**
     * One kind of callback, or {@code signal}.
     *
     * @param totalNs the time inside it, over all threads
     */
    public record Cause(String name, long count, double totalNs) {}

    /** The program's time under one schedule. */
    public record Schedule(String name, long plainNs, long withToolNs) {}

    /** The time with the tool divided by that without. It is infinite if only the tool takes time. */
    public double factor() {
        return withToolNs == plainNs ? 1 : (double) withToolNs / (double) plainNs;
    }

    public long callbacks() {
        return causes.stream().mapToLong(Cause::count).sum();
    }

    /** The best without the tool. Of equals, it is the one that the tool slows least. */
    public Schedule winner() {
        return schedules.stream()
                .min(Comparator.comparingLong(Schedule::plainNs).thenComparingLong(Schedule::withToolNs))
                .orElseThrow();
    }

    /** The best with the tool: {@link #winner} unless another is more than 1% faster. */
    public Schedule winnerWithTool() {
        Schedule best = schedules.stream()
                .min(Comparator.comparingLong(Schedule::withToolNs))
                .orElseThrow();
        return (double) winner().withToolNs() > TIE * (double) best.withToolNs() ? best : winner();
    }

    public boolean changesWinner() {
        return !schedules.isEmpty() && !winnerWithTool().equals(winner());
    }
}
