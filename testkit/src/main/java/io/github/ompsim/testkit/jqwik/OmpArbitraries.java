package io.github.ompsim.testkit.jqwik;

import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Generator;
import io.github.ompsim.testkit.Shrinker;
import io.github.ompsim.testkit.internal.MachineKeys;
import io.github.ompsim.testkit.internal.Simplifications;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * Arbitraries that shrink. With no further setting, {@code @ForAll} takes a {@link Case}, a {@link Machine} or a
 * {@link Profile} from here.
 */
public final class OmpArbitraries {
    private OmpArbitraries() {}

    /** Programs with all their settings. */
    public static Arbitrary<Case> cases() {
        return cases(new Generator());
    }

    public static Arbitrary<Case> cases(Generator generator) {
        return of(generator::generate, Shrinker::simpler);
    }

    /** {@linkplain Case#plain() Plain} cases, which run on any of {@link #machines()} and under any profile. */
    public static Arbitrary<Case> programs() {
        Generator generator = new Generator().without(Feature.DEVICE);
        return of(seed -> generator.generate(seed).plain(), Shrinker::simpler);
    }

    /** Small machines with one GPU, each named by its machine file. They shrink to the ideal machine. */
    public static Arbitrary<Machine> machines() {
        return of(
                        seed -> MachineKeys.draw(new SplittableRandom(seed)),
                        keys -> Stream.concat(MachineKeys.simpler(keys).stream(), MachineKeys.idealised(keys).stream()))
                .map(MachineKeys::print)
                .map(file -> file.isEmpty() ? Machine.ideal() : Machines.parse(file, file));
    }

    /** The profiles of {@link Generator#Generator()}. They shrink to {@code spec} with only the quirks that matter. */
    public static Arbitrary<Profile> profiles() {
        Generator generator = new Generator().size(1);
        return of(seed -> generator.generate(seed).profile(), profile -> Simplifications.profiles(profile).stream());
    }

    private static <T> Arbitrary<T> of(Function<Long, T> generate, Function<T, Stream<T>> simpler) {
        return Arbitraries.fromGenerator(
                random -> new Shrinking<>(generate.apply(random.nextLong()), simpler, Integer.MAX_VALUE));
    }
}
