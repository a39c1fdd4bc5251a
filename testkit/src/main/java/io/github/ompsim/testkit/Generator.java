package io.github.ompsim.testkit;

import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.internal.FixedMachine;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Makes cases from seeds. Each program is conforming OpenMP that ends under every legal interleaving. A generator is
 * immutable, so threads may share one, and the same seed always gives the same case.
 *
 * <pre>{@code
 * Case example = new Generator().size(3).without(Feature.TARGET).generate(42);
 * }</pre>
 */
public final class Generator {
    private static final int MAX_SIZE = 100;

    /** How many cases of a {@link #series} come before the size grows by one. */
    private static final int CASES_PER_SIZE = 20;

    private final int size;
    private final Set<Feature> features;
    private final List<Profile> profiles;
    private final List<Quirk> extraQuirks;
    private final @Nullable FixedMachine machine;

    /** Size 10, every feature, every profile but the drafts, and now and then a quirk that no profile has. */
    public Generator() {
        this(
                10,
                EnumSet.allOf(Feature.class),
                Profiles.standard(),
                Arrays.stream(Quirk.values())
                        .filter(quirk -> Profiles.having(quirk).isEmpty())
                        .toList(),
                null);
    }

    private Generator(
            int size,
            Set<Feature> features,
            List<Profile> profiles,
            List<Quirk> extraQuirks,
            @Nullable FixedMachine machine) {
        this.machine = machine;
        this.size = size;
        this.features = features;
        this.profiles = profiles;
        this.extraQuirks = extraQuirks;
    }

    /** The most constructs that a program gets, from 1 to 100. Those needed around one, and work, are not counted. */
    public Generator size(int constructs) {
        if (constructs < 1 || constructs > MAX_SIZE)
            throw new IllegalArgumentException("the size is from 1 to " + MAX_SIZE + ", not " + constructs);
        return new Generator(constructs, features, profiles, extraQuirks, machine);
    }

    /** Uses no other features than these. */
    public Generator only(Feature... allowed) {
        Set<Feature> kept = EnumSet.noneOf(Feature.class);
        kept.addAll(List.of(allowed));
        return new Generator(size, kept, profiles, extraQuirks, machine);
    }

    /** Leaves these features out. */
    public Generator without(Feature... unwanted) {
        return only(features.stream()
                .filter(feature -> !List.of(unwanted).contains(feature))
                .toArray(Feature[]::new));
    }

    /** Draws from exactly these profiles, with no extra quirks unless {@link #extraQuirks} follows. */
    public Generator profiles(Profile... choices) {
        if (choices.length == 0) throw new IllegalArgumentException("a generator needs at least one profile");
        return new Generator(size, features, List.of(choices), List.of(), machine);
    }

    /** Adds one of these quirks to the profile of every fourth case or so. */
    public Generator extraQuirks(Quirk... choices) {
        return new Generator(size, features, profiles, List.of(choices), machine);
    }

    /** Leaves these quirks out of every profile, and out of the extra ones. */
    public Generator withoutQuirks(Quirk... unwanted) {
        List<Profile> fewer =
                profiles.stream().map(profile -> profile.without(unwanted)).toList();
        return new Generator(
                size,
                features,
                fewer,
                extraQuirks.stream()
                        .filter(quirk -> !List.of(unwanted).contains(quirk))
                        .toList(),
                machine);
    }

    /** Puts every case on this preset or machine file. Programs then name only the devices that it has. */
    public Generator machine(String nameOrFile) {
        return new Generator(size, features, profiles, extraQuirks, FixedMachine.of(nameOrFile));
    }

    public Case generate(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Profile profile = profile(random);
        return new Case(new CaseBuilder(random, features, machine).grow(random.nextInt(size / 2, size) + 1, profile));
    }

    /**
     * Case {@code index} of a series of short programs, each large in another way: up to 130 threads, 9 devices, 34
     * levels of nesting, a thousand regions, tasks or chunks, or more than 2^32 iterations. Its {@link Case#features()}
     * leave out what its functions hold.
     */
    public Case large(long seed, long index) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() - index - 1);
        Profile profile = profile(random);
        return new Case(new CaseBuilder(random, features, machine)
                .growLarge(index, random.nextInt(Math.min(size, 2) + 1), profile));
    }

    /** A detached task whose event is fulfilled before, just as, or after it ends. Other programs rarely have that tie. */
    public Case fulfillRace(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return new Case(new CaseBuilder(random, features, machine).growRace(profile(random)));
    }

    private Profile profile(SplittableRandom random) {
        Profile profile = profiles.get(random.nextInt(profiles.size()));
        if (!extraQuirks.isEmpty() && random.nextInt(4) == 0)
            profile = profile.with(extraQuirks.get(random.nextInt(extraQuirks.size())));
        return profile;
    }

    /** Case number {@code index}, from 0, of an endless series that starts with the smallest programs. */
    public Case series(long seed, long index) {
        long mixed = new SplittableRandom(seed).nextLong() + index;
        return size((int) Math.min(size, 1 + index / CASES_PER_SIZE)).generate(mixed);
    }
}
