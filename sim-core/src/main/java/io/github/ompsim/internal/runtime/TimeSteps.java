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

/**
 * Passes over time steps that repeat exactly. Slicing has shown that each runs the same code. Once they also add the same to
 * every figure, period after period, the figures get the rest of the periods at once, and the loop ends that much sooner.
 */
final class TimeSteps {
    /** Swapping up to four pointers brings them back after this many steps. */
    private static final int SWAPS = 12;

    private static final int LONGEST_PERIOD = 12;

    /** So many steps, and at least three periods, must have been alike. */
    private static final int LEAST_STEPS = 6;

    /** Reading the figures takes time, so a loop is watched for this many steps, and then again when it has run four times as long. */
    private static final int WATCHED = 256;

    /** One run of a loop by the initial thread, or by all of the outermost team. */
    private static final class Run {
        final Team team;

        /** For each thread, the iterations that it had left when it last began one, and those that it is yet to leave out. */
        final long[] left;

        final long[] owed;
        final List<Step> steps = new ArrayList<>();
        long begun;
        long watchedFrom;

        Run(Team team) {
            this.team = team;
            left = new long[team.size];
            owed = new long[team.size];
        }
    }

    /** The start of a step, and what the one before it has added. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Step(Gains total, Gains gained, long[] left, long mark) {}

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
        if (step < run.watchedFrom
                || run.team.unfinishedTasks > 0
                || (run.left[0] <= LEAST_STEPS && run.steps.isEmpty())) {
            run.steps.clear();
            return;
        }
        Gains total = ledger.read();
        List<Step> steps = run.steps;
        steps.add(new Step(
                total, steps.isEmpty() ? total : total.minus(last(steps, 0).total), run.left.clone(), state.mark()));
        for (int period = 1; period <= LONGEST_PERIOD; period++) {
            int alike = alike(steps, period);
            if (alike < Math.max(LEAST_STEPS, 3 * period)) continue;
            long unit = period;
            while (unit % multiple != 0) unit += period;
            // The last step may end differently, as with a copy that nothing overwrites.
            long passed = (Arrays.stream(run.left).min().orElseThrow() - 2) / unit * unit;
            Gains each = total.minus(last(steps, period).total);
            // Code that makes no request is still in the stretch under way.
            if (passed <= 0 || each.values().stream().allMatch(gain -> gain.signum() == 0)) return;
            if (!state.pass(each, passed / period, alike, last(steps, 0).mark == last(steps, period).mark)) return;
            Arrays.fill(run.owed, passed);
            run.watchedFrom = Long.MAX_VALUE - WATCHED;
            return;
        }
    }

    /** How many of the latest steps have this period, while every thread has kept pace. */
    private static int alike(List<Step> steps, int period) {
        int count = 0;
        while (count + period < steps.size() - 1) {
            Step later = last(steps, count);
            Step earlier = last(steps, count + period);
            for (int thread = 0; thread < later.left.length; thread++) {
                if (earlier.left[thread] - later.left[thread] != period) return count + period;
            }
            if (!later.gained.equals(earlier.gained)) break;
            count++;
        }
        return count + period;
    }

    private static Step last(List<Step> steps, int before) {
        return steps.get(steps.size() - 1 - before);
    }
}
