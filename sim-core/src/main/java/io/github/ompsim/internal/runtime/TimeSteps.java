package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Gains;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Passes over time steps that repeat exactly. Slicing has shown that each runs the same code. Once they also add the same to
 * every figure, period after period, the figures get the rest of the periods at once, and the loop ends that much sooner.
 */
final class TimeSteps {
    /** Swapping up to four pointers brings them back after this many steps. */
    private static final int SWAPS = 12;

    private static final int LONGEST_PERIOD = 12;

    /** So many steps, and two periods, must have been equally long before two more periods are compared in full. */
    private static final int LEAST_STEPS = 4;

    /** A loop is watched for this many steps, and then again when it has run four times as long. */
    private static final int WATCHED = 256;

    /** One run of a loop by the initial thread, or by all of the outermost team. */
    private static final class Run {
        final Team team;

        /** For each thread, the iterations that it had left when it last began one, and those that it is yet to leave out. */
        final long[] left;

        final long[] owed;

        /** When each thread last began one. Without a barrier they can drift apart. */
        final long[] starts;

        final List<Step> steps = new ArrayList<>();
        long begun;
        long watchedFrom;

        /** The period whose figures are being read, or 0. */
        int period;

        Run(Team team) {
            this.team = team;
            left = new long[team.size];
            owed = new long[team.size];
            starts = new long[team.size];
        }
    }

    /** The start of a step. Reading the figures takes time, so {@code total} is null until the steps are equally long. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Step(
            long[] starts, long[] left, long mark, @Nullable Gains total) {}

    private final Ledger ledger;
    private final SteadyState state;
    private final Map<Long, Run> runs = new HashMap<>();

    TimeSteps(Ledger ledger, SteadyState state) {
        this.ledger = ledger;
        this.state = state;
    }

    /**
     * Answers how many iterations the one that begins stands for.
     *
     * @param loop its number, which is negative if it swaps pointers
     * @param left with this one
     */
    long begin(Task task, long loop, long left) {
        if (!(task instanceof ImplicitTask member) || task.cursor != null || !isOutermost(member.team)) return 1;
        Run run = runs.get(loop);
        boolean follows = run != null && run.team == member.team;
        if (member.index == 0 && !(follows && requireNonNull(run).left[0] == left + 1)) {
            if (follows && Arrays.stream(requireNonNull(run).owed).anyMatch(owed -> owed > 0)) return 1;
            run = new Run(member.team);
            runs.put(loop, run);
        } else if (run == null || !follows) {
            return 1;
        }
        run.left[member.index] = left;
        run.starts[member.index] = member.thread.clock();
        if (member.index == 0) watch(run, loop < 0 ? SWAPS : 1);
        long passed = run.owed[member.index];
        run.owed[member.index] = 0;
        run.left[member.index] -= passed;
        return 1 + passed;
    }

    /** Nothing else can be running then, whose time would be repeated too. */
    private static boolean isOutermost(Team team) {
        Task around = team.encountering;
        if (around == null) return true;
        Team initial = around.member().team;
        return team.level == 1
                && around instanceof ImplicitTask
                && initial.encountering == null
                && initial.unfinishedTasks == 0;
    }

    private void watch(Run run, int multiple) {
        long step = run.begun++;
        if (step == run.watchedFrom + WATCHED) run.watchedFrom = 4 * step;
        List<Step> steps = run.steps;
        if (step < run.watchedFrom || run.team.unfinishedTasks > 0) {
            steps.clear();
            run.period = 0;
            return;
        }
        steps.add(new Step(run.starts.clone(), run.left.clone(), state.mark(), run.period > 0 ? ledger.read() : null));
        if (run.period == 0) {
            run.period = period(steps, run.left[0]);
            if (run.period > 0)
                steps.set(
                        steps.size() - 1, new Step(run.starts.clone(), run.left.clone(), state.mark(), ledger.read()));
            return;
        }
        int period = run.period;
        Gains first = last(steps, 2 * period).total;
        if (first == null) return;
        Gains middle = requireNonNull(last(steps, period).total);
        Gains each = requireNonNull(last(steps, 0).total).minus(middle);
        long unit = period;
        while (unit % multiple != 0) unit += period;
        // The last step may end differently, as with a copy that nothing overwrites.
        long passed = (Arrays.stream(run.left).min().orElseThrow() - 2) / unit * unit;
        // Code that makes no request adds nothing, since it is still in the stretch under way.
        boolean repeats = alike(steps, period) >= 3 * period
                && each.equals(middle.minus(first))
                && each.values().stream().anyMatch(gain -> gain.signum() != 0);
        if (repeats && passed > 0 && state.pass(each, passed / period)) Arrays.fill(run.owed, passed);
        run.watchedFrom = step + 1 + Math.min(4 * step, Long.MAX_VALUE / 8);
    }

    /** The shortest with which the steps have been equally long for long enough, or 0. */
    private static int period(List<Step> steps, long left) {
        for (int period = 1; period <= LONGEST_PERIOD && 4L * period < left && 2 * period < steps.size(); period++) {
            boolean settled = last(steps, 0).mark == last(steps, period).mark;
            if (alike(steps, period) >= (settled ? Math.max(LEAST_STEPS, 2 * period) : SteadyState.SLOW_SETTLING))
                return period;
        }
        return 0;
    }

    /** How many of the latest steps have this period in their lengths, while every thread has kept pace. */
    private static int alike(List<Step> steps, int period) {
        long picos = last(steps, 0).starts[0] - last(steps, period).starts[0];
        int count = 0;
        for (; count + period < steps.size(); count++) {
            Step later = last(steps, count);
            Step earlier = last(steps, count + period);
            boolean same = true;
            for (int thread = 0; thread < later.left.length; thread++) {
                same &= earlier.left[thread] - later.left[thread] == period
                        && later.starts[thread] - earlier.starts[thread] == picos;
            }
            if (!same) break;
        }
        return count + period - 1;
    }

    private static Step last(List<Step> steps, int before) {
        return steps.get(steps.size() - 1 - before);
    }
}
