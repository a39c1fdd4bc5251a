package io.github.ompsim.testkit;

import io.github.ompsim.testkit.internal.MachineKeys;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a failing case as small as it can. Every case that it offers is as valid as a generated one. */
public final class Shrinker {
    private Shrinker() {}

    /**
     * Returns a case that still fails, and of which no single step of {@link #simpler} does while operations take time. No
     * case is tried twice.
     *
     * @param fails should hold only for the failure at hand, or shrinking may drift to another
     */
    public static Case shrink(Case failing, Predicate<Case> fails) {
        Set<Case> tried = new HashSet<>(Set.of(failing));
        Case best = failing;
        for (Case before = null; !best.equals(before); ) {
            before = best;
            for (ShrinkStep step : ShrinkStep.values()) {
                List<CaseSpec> candidates = step.of(best.spec());
                // An edit that did not help before a success rarely helps after it, so the pass keeps its position.
                for (int next = 0; next < candidates.size(); ) {
                    CaseSpec spec = candidates.get(next);
                    Case candidate = spec.mayReplace(best.spec()) ? new Case(spec) : best;
                    if (tried.add(candidate) && fails.test(candidate)) {
                        best = candidate;
                        candidates = step.of(spec);
                    } else {
                        next++;
                    }
                }
            }
        }
        return idealised(best).filter(fails).orElse(best);
    }

    /** This comes last. With operations that take no time, shrinking could drift to a failure that no real run has. */
    private static Optional<Case> idealised(Case from) {
        return MachineKeys.idealised(from.spec().machine())
                .map(from.spec()::withMachine)
                .map(Case::new);
    }

    /** The cases that are one step simpler, the largest steps first. */
    public static Stream<Case> simpler(Case from) {
        Stream<Case> steps = Arrays.stream(ShrinkStep.values())
                .flatMap(step -> step.of(from.spec()).stream())
                .filter(spec -> spec.mayReplace(from.spec()))
                .map(Case::new)
                .filter(candidate -> !candidate.equals(from))
                .distinct();
        return Stream.concat(steps, idealised(from).stream());
    }
}
