package io.github.ompsim.experiments.internal.advice;

import io.github.ompsim.Position;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.advice.Changes.Change;
import io.github.ompsim.experiments.internal.advice.Changes.Choice;
import io.github.ompsim.internal.DeepStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * What to try against a run's largest cause.
 *
 * @param list never empty. Those with a gain come first.
 */
public record Remedies(Finding finding, List<Remedy> list, Trials.Obstacle obstacle) {
    /** The gain is how much sooner a simulation with the remedy ended. */
    public record Remedy(String text, OptionalLong gainNs) {}

    /** The share of the run that a change must save. */
    private static final double LEAST_GAIN = 0.01;

    /** A change that saves this share of the loss needs no variant tried. */
    private static final double ENOUGH = 0.9;

    /** After one that saves this share, no other remedy is sought. */
    private static final double CURED = 2.0 / 3;

    /** {@code place} names a line for the user. */
    public static Optional<Remedies> of(
            Program program, Result result, Trials trials, Function<Position, String> place) {
        if (Finding.largest(result).isEmpty()) return Optional.empty();
        return DeepStack.call(() -> {
            Source source = new Source(program, place);
            return Finding.largest(result, source::holds).map(finding -> of(finding, source, trials));
        });
    }

    private static Remedies of(Finding finding, Source source, Trials trials) {
        List<Remedy> list = new ArrayList<>();
        boolean cured = false;
        for (Choice choice : new Changes(finding, source, trials.forcesSchedule).all()) {
            if (cured || choice.changes().isEmpty()) continue;
            Optional<Remedy> best = best(choice, finding, source, trials);
            best.ifPresent(list::add);
            if (best.isPresent())
                cured = (double) best.get().gainNs.orElseThrow() >= CURED * (double) finding.curableNs();
            else if (trials.haveStopped() && choice.likely())
                list.add(new Remedy(choice.changes().get(0).text(), OptionalLong.empty()));
        }
        if (!cured && list.stream().allMatch(remedy -> remedy.gainNs.isPresent()))
            list.add(new Remedy(
                    new Hints(finding, source, trials.haveStopped() && list.isEmpty()).text(), OptionalLong.empty()));
        return new Remedies(finding, List.copyOf(list), cured ? Trials.Obstacle.NONE : trials.obstacle());
    }

    /** A later change must beat an earlier one by as much as that must beat the program. */
    private static Optional<Remedy> best(Choice choice, Finding finding, Source source, Trials trials) {
        Result first = finding.result();
        Remedy best = null;
        long most = 0;
        for (Change change : choice.changes()) {
            if ((double) most >= ENOUGH * (double) finding.curableNs()) break;
            Optional<Result> run = trials.run(source, change, first).filter(choice.valid());
            if (change.edit() == null && run.isPresent() && !Changes.repeatsAlike(run.get(), first)) {
                trials.foundOtherWork();
                return Optional.empty();
            }
            long gain =
                    run.map(result -> first.makespanNs() - result.makespanNs()).orElse(0L);
            if ((double) (gain - most) < LEAST_GAIN * (double) first.makespanNs()) continue;
            most = gain;
            best = new Remedy(change.text(), OptionalLong.of(gain));
        }
        return Optional.ofNullable(best);
    }
}
