package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Generator;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The endless sequence of cases for a seed. Each depends only on its number, and small ones come first. */
public final class CaseSeries {
    /** No profile has this quirk, but the standard allows it, so a right tool copes. */
    private static final Quirk ALLOWED_EXTRA = Quirk.BUFFER_RETURNED_IN_PARTS;

    /** How many of the smallest programs come before any other kind. */
    private static final int SMALLEST = 20;

    private static final int FIRST_LARGE = 91;

    /** A prime, so that the shards of most splits get their share. */
    private static final int LARGE_EVERY = 13;

    private static final int AIMED_EVERY = 3;
    private static final long AIMED_ROUNDS = 2;

    private final long seed;
    private final List<Profile> profiles;
    private final List<Quirk> extras;
    private final Set<Feature> without;
    private final @Nullable String machine;
    private final Generator generator;

    private CaseSeries(
            long seed,
            List<Profile> profiles,
            List<Quirk> extras,
            Set<Feature> without,
            @Nullable String machine,
            Generator base) {
        this.seed = seed;
        this.profiles = profiles;
        this.extras = extras;
        this.without = without;
        this.machine = machine;
        generator = base.profiles(profiles.toArray(Profile[]::new))
                .extraQuirks(extras.toArray(Quirk[]::new))
                .without(without.toArray(Feature[]::new));
    }

    /** Under exactly this profile. */
    public static CaseSeries of(long seed, Profile profile) {
        return new CaseSeries(seed, List.of(profile), List.of(), Set.of(), null, new Generator());
    }

    /** Under every profile but the drafts, each with its quirks switched. */
    public static CaseSeries all(long seed, UnaryOperator<Profile> switched) {
        boolean extra = switched.apply(Profile.SPEC.with(ALLOWED_EXTRA)).has(ALLOWED_EXTRA);
        List<Profile> profiles = Profiles.standard().stream().map(switched).toList();
        return new CaseSeries(
                seed, profiles, extra ? List.of(ALLOWED_EXTRA) : List.of(), Set.of(), null, new Generator());
    }

    /** Without the features of these names. A name also stands for those that go on from it after a hyphen. */
    public CaseSeries without(List<String> names) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        for (String name : names) {
            String start = name.strip().toLowerCase(Locale.ROOT).replace('_', '-') + "-";
            List<Feature> named = Stream.of(Feature.values())
                    .filter(feature -> (feature + "-").startsWith(start))
                    .toList();
            if (named.isEmpty())
                throw new BadInputException("--without: unknown feature '" + name + "'; the features are "
                        + Stream.of(Feature.values()).map(Feature::toString).collect(Collectors.joining(", ")));
            features.addAll(named);
        }
        return new CaseSeries(seed, profiles, extras, features, machine, generator);
    }

    /** On this preset or machine file, and no generated one. */
    public CaseSeries on(String nameOrFile) {
        return new CaseSeries(seed, profiles, extras, without, nameOrFile, generator.machine(nameOrFile));
    }

    CaseSeries onSpec() {
        return new CaseSeries(seed, List.of(Profile.SPEC), List.of(), without, machine, generator);
    }

    /** The features that were left out but that a case has, as a machine with no GPU has {@code host-fallback}. */
    long unwantedIn(Case example) {
        return without.isEmpty()
                ? 0
                : example.features().stream().filter(without::contains).count();
    }

    /** As the user named it, or null if each case has its own. */
    @Nullable
    String machine() {
        return machine;
    }

    public Profile.Abi abi() {
        return profiles.get(0).abi();
    }

    long seed() {
        return seed;
    }

    List<Profile> profiles() {
        return profiles;
    }

    /** The quirks that some case can have. */
    Set<Quirk> quirks() {
        Set<Quirk> quirks = EnumSet.noneOf(Quirk.class);
        quirks.addAll(extras);
        for (Profile profile : profiles) quirks.addAll(profile.quirks());
        return quirks;
    }

    Attempt get(long number) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() ^ ~number);
        boolean poisoned = random.nextBoolean();
        return new Attempt(example(number, random), poisoned);
    }

    private Case example(long number, SplittableRandom random) {
        if (number >= FIRST_LARGE && number % LARGE_EVERY == 0)
            return generator.large(seed, (number - FIRST_LARGE) / LARGE_EVERY);
        long turn = (number - SMALLEST) / AIMED_EVERY;
        if (number >= SMALLEST
                && (number - SMALLEST) % AIMED_EVERY == 0
                && turn < AIMED_ROUNDS * CoverageGoal.ALL.size()) {
            Stream<Profile> choices = profiles.stream()
                    .flatMap(profile ->
                            Stream.concat(Stream.of(profile), extras.stream().map(profile::with)));
            CoverageGoal goal = CoverageGoal.ALL.get((int) (turn % CoverageGoal.ALL.size()));
            Optional<Case> aimed = Collections.disjoint(goal.features(), without)
                    ? goal.hit(generator, choices, random)
                    : Optional.empty();
            if (aimed.isPresent()) return aimed.get();
        }
        return generator.series(seed, number);
    }

    @Override
    public String toString() {
        return seed + " " + extras + without
                + (machine == null ? "" : generator.series(seed, 0).machineFile())
                + profiles.stream()
                        .map(profile -> profile.name() + profile.quirks())
                        .toList();
    }
}
