package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Feature;
import io.github.ompsim.testkit.Generator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** An item of {@link Coverage} that random cases rarely reach, with the profiles and features that lead to it. */
record CoverageGoal(String item, Predicate<Profile> suits, List<Feature> features) {
    private static final int TRIES = 500;

    static final List<CoverageGoal> ALL = Stream.concat(
                    Stream.of(EventShape.values())
                            .map(shape ->
                                    new CoverageGoal(Coverage.SHAPES.item(shape), shape::suits, shape.features())),
                    Stream.of(
                            map("always", Feature.TARGET),
                            map("present", Feature.TARGET, Feature.TARGET_DATA),
                            map("delete", Feature.TARGET_ENTER_EXIT)))
            .toList();

    /** Few profiles report maps. */
    private static CoverageGoal map(String flag, Feature... features) {
        return new CoverageGoal(
                Coverage.FLAGS.item("map:" + flag),
                profile -> profile.answer(Callback.TARGET_MAP_EMI) == SetResult.ALWAYS,
                List.of(features));
    }

    /** Draws small programs until one reaches the item. Under some profiles none can. */
    Optional<Case> hit(Generator generator, Stream<Profile> profiles, SplittableRandom random) {
        Profile[] suited = profiles.filter(suits).toArray(Profile[]::new);
        if (suited.length == 0) return Optional.empty();
        Generator narrow = generator.only(features.toArray(Feature[]::new)).profiles(suited);
        boolean race = item.equals(Coverage.SHAPES.item(EventShape.FULFILL_AFTER_COMPLETE));
        return Stream.generate(random::nextLong)
                .map(seed -> race
                        ? narrow.fulfillRace(seed)
                        : narrow.size(1 + Math.floorMod(seed, 3)).generate(seed))
                .limit(TRIES)
                .filter(example -> example.features().containsAll(features))
                .filter(example -> Coverage.of(example, example.run(), Map.of()).containsKey(item))
                .findFirst();
    }
}
