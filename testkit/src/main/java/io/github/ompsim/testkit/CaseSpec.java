package io.github.ompsim.testkit;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.internal.FixedMachine;
import io.github.ompsim.testkit.internal.MachineKeys;
import io.github.ompsim.testkit.internal.Snippet;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a case is made from.
 *
 * @param fixed if there is one, it stands in for {@code machine}, which is then empty
 */
record CaseSpec(
        Node main,
        List<Snippet> variables,
        List<Snippet> machine,
        @Nullable FixedMachine fixed,
        Profile profile,
        long seed,
        OptionalLong shuffle) {
    CaseSpec withMain(Node changed) {
        return new CaseSpec(changed, variables, machine, fixed, profile, seed, shuffle);
    }

    CaseSpec withVariables(List<Snippet> changed) {
        return new CaseSpec(main, changed, machine, fixed, profile, seed, shuffle);
    }

    CaseSpec withMachine(List<Snippet> changed) {
        return new CaseSpec(main, variables, changed, null, profile, seed, shuffle);
    }

    CaseSpec withProfile(Profile changed) {
        return new CaseSpec(main, variables, machine, fixed, changed, seed, shuffle);
    }

    CaseSpec withSeeds(long newSeed, OptionalLong newShuffle) {
        return new CaseSpec(main, variables, machine, fixed, profile, newSeed, newShuffle);
    }

    CaseSpec plain() {
        return new CaseSpec(main, variables, withItsGpus(List.of()), null, Profile.SPEC, 0, OptionalLong.empty());
    }

    /** These keys, with as many GPUs as the program names. */
    List<Snippet> withItsGpus(List<Snippet> keys) {
        return MachineKeys.withGpus(keys, Math.max(1, devicesNeeded()));
    }

    private int gpus() {
        return fixed == null
                ? MachineKeys.gpus(machine)
                : fixed.machine().gpus().size();
    }

    private boolean isValid() {
        return Rules.allow(main) && (has(Variables.NO_DEVICE) ? 0 : gpus()) >= devicesNeeded();
    }

    /** Whether shrinking may go from the larger case to this one. It must not gain a shape on which LLVM fails. */
    boolean mayReplace(CaseSpec larger) {
        return isValid()
                && (!features().contains(Feature.LLVM_FAULT)
                        || larger.features().contains(Feature.LLVM_FAULT));
    }

    /** One more than the highest device number that is named. */
    int devicesNeeded() {
        return has(Variables.SECOND_DEVICE) ? 2 : devicesNeeded(main);
    }

    static int devicesNeeded(Node main) {
        if (main.contains(node -> node.has("device(1)") || node.construct == Construct.ALLOC_ON_SECOND)) return 2;
        return main.contains(node -> node.has("device(0)") || node.has("omp_target_")) ? 1 : 0;
    }

    private boolean has(String variable) {
        return variables.stream().anyMatch(snippet -> snippet.text().equals(variable));
    }

    Set<Feature> features() {
        Set<Feature> features = features(main);
        for (Snippet variable : variables) features.addAll(FeaturePatterns.in(variable.text()));
        if (LlvmFaults.breaksHiddenHelpers(main, variables)) features.add(Feature.LLVM_FAULT);
        if (gpus() == 0) features.add(Feature.HOST_FALLBACK);
        return features;
    }

    static Set<Feature> features(Node main) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        for (Place place : Place.all(main)) {
            Node node = place.node();
            features.addAll(FeaturePatterns.in(node.head.text()));
            for (Snippet clause : node.clauses) features.addAll(FeaturePatterns.in(clause.text()));
            if (node.construct.overlaps()) features.add(Feature.OVERLAP);
            if (place.needsLastTaskwait()) features.add(Feature.TASKWAIT);
            if (LlvmFaults.at(place)) features.add(Feature.LLVM_FAULT);
            if (node.is("parallel") && place.isInside(outer -> outer.is("parallel")))
                features.add(Feature.NESTED_PARALLEL);
        }
        return features;
    }
}
