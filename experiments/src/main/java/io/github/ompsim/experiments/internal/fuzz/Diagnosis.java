package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Shrinker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Shrinks a failure while it keeps its signature, and finds out whether it needs a quirk or a machine. */
final class Diagnosis {
    /** Shrinking a hang with the full timeout would take minutes, so only the final case gets that. */
    private static final int HANG_TIMEOUT_DIVISOR = 25;

    private static final Duration SHORTEST_WAIT = Duration.ofMillis(300);
    private static final int FEWEST_ON_SPEC = 100;
    private static final int MOST_ON_SPEC = 500;

    private final Harness harness;
    private final CaseSeries series;
    private final Jobs jobs;
    private final Outcome first;
    private final Duration timeLimit;
    private final Map<Long, Signature> triedOnSpec;

    /** @param triedOnSpec how the cases under {@code spec} ended, which the diagnoses of one search share */
    Diagnosis(Harness harness, CaseSeries series, Jobs jobs, Outcome first, Map<Long, Signature> triedOnSpec) {
        // A hang's short limit might take a slow case for one.
        this.triedOnSpec = first.kind() == Outcome.Kind.HANG ? new ConcurrentHashMap<>() : triedOnSpec;
        this.harness = harness;
        this.series = series;
        this.jobs = jobs;
        this.first = first;
        Duration brief = Collections.max(List.of(SHORTEST_WAIT, harness.timeout.dividedBy(HANG_TIMEOUT_DIVISOR)));
        timeLimit =
                first.kind() == Outcome.Kind.HANG ? Collections.min(List.of(brief, harness.timeout)) : harness.timeout;
    }

    Finding of(long number) throws IOException {
        Attempt found = series.get(number);
        Attempt smallest = onWholeProfile(shrink(found));
        Outcome outcome = harness.run(smallest, harness.timeout, true);
        if (!isAlike(outcome)) outcome = harness.run(smallest, harness.timeout, false);
        if (!isAlike(outcome)) {
            // The small case was only slow, or fails by chance. So the original case, which did fail, is reported.
            smallest = found;
            outcome = harness.run(found, harness.timeout, false);
        }
        boolean repeats = isAlike(outcome);
        if (!repeats) outcome = first;
        // A tool for a draft cannot be expected to run on the standard.
        boolean comparable = repeats && series.abi() == Profile.Abi.OPENMP_5;
        return new Finding(
                number,
                found.example(),
                smallest,
                outcome,
                repeats,
                comparable ? quirkCause(smallest, number) : null,
                repeats ? machineCause(smallest) : Finding.MachineCause.NOTHING);
    }

    /** A search of all profiles leaves out a few quirks. The real runtime has them, so the repeat should if it can. */
    private Attempt onWholeProfile(Attempt attempt) {
        Attempt whole = attempt.with(
                attempt.example().withProfile(Profiles.whole(attempt.example().profile())));
        return whole.equals(attempt) || fails(whole) ? whole : attempt;
    }

    private boolean isAlike(Outcome outcome) {
        return outcome.failed() && outcome.signature().equals(first.signature());
    }

    private Finding.MachineCause machineCause(Attempt smallest) {
        Case example = smallest.example();
        Case simplest = example.onSimplestMachine();
        if (example.machineFile().equals(example.plain().machineFile())) return Finding.MachineCause.NOTHING;
        if (example.machineFile().equals(simplest.machineFile())) return Finding.MachineCause.TIME;
        return fails(smallest.with(simplest)) ? Finding.MachineCause.NOTHING : Finding.MachineCause.THIS_ONE;
    }

    /** Keeps the profile. Otherwise the program could drift to another fault, which that runtime does not show. */
    private Attempt shrink(Attempt found) {
        Profile profile = found.example().profile();
        long unwanted = series.unwantedIn(found.example());
        Predicate<Profile> kept = other -> other.equals(profile)
                || (other.name().equals(profile.name()) && series.profiles().contains(other));
        return plainHeap(shrink(
                plainHeap(found),
                candidate -> kept.test(candidate.profile()) && series.unwantedIn(candidate) <= unwanted));
    }

    private Attempt shrink(Attempt start, Predicate<Case> allowed) {
        try (Progress.Bar bar = jobs.progress().start("Shrinking", Progress.ENDLESS)) {
            return start.with(Shrinker.shrink(start.example(), candidate -> {
                bar.step();
                return allowed.test(candidate) && fails(start.with(candidate));
            }));
        }
    }

    private Finding.QuirkCause quirkCause(Attempt smallest, long number) throws IOException {
        Case example = smallest.example();
        if (example.profile().equals(Profile.SPEC) || isAlike(harness.run(smallest.onSpec(), timeLimit, false)))
            return new Finding.QuirkCause(Profile.SPEC, 0, false);
        Attempt least = shrink(
                smallest, candidate -> candidate.withProfile(example.profile()).equals(example));
        long budget = Math.min(MOST_ON_SPEC, Math.max(FEWEST_ON_SPEC, number));
        return new Finding.QuirkCause(least.example().profile(), budget, failsOnSpec(budget));
    }

    private Attempt plainHeap(Attempt attempt) {
        Attempt plain = new Attempt(attempt.example(), false);
        return harness.testedTool.options(attempt).isEmpty() || fails(plain) ? plain : attempt;
    }

    /** A crash may depend on where memory happens to lie, so it must come twice. */
    private boolean fails(Attempt attempt) {
        try {
            for (int runs = first.kind() == Outcome.Kind.CRASH ? 2 : 1; runs > 0; runs--) {
                if (!isAlike(harness.run(attempt, timeLimit, false))) return false;
            }
            return true;
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    /** Looks for the same failure under spec in other programs, since a quirk may only be the easiest way to it. */
    private boolean failsOnSpec(long cases) throws IOException {
        CaseSeries onSpec = series.onSpec();
        AtomicBoolean fails = new AtomicBoolean();
        jobs.run("Trying spec", cases, number -> {
            if (!triedOnSpec.containsKey(number))
                triedOnSpec.put(
                        number,
                        harness.run(onSpec.get(number), timeLimit, false).signature());
            if (first.signature().equals(triedOnSpec.get(number))) fails.set(true);
            return !fails.get();
        });
        return fails.get();
    }
}
