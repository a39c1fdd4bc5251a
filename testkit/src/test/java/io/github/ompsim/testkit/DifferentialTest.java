package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Generated programs show a tool the same on a profile as on its real runtime. The properties {@code
 * differential.programs} and {@code differential.seed} choose how many, and which; {@code differential.profile} picks one
 * profile and {@code differential.compiler} another compiler; {@code differential.cache} keeps programs and real runs.
 */
class DifferentialTest {
    private static final long SEED = Long.getLong("differential.seed", 0);

    @ParameterizedTest
    @CsvSource({
        "llvm-22, clang-22, 22.1.8, 30, 2",
        "llvm-19, clang-22, 19.1.7, 8, 2",
        "llvm-23, clang-22, 23.1.3, 8, 2",
        "gcc-llvm, gcc, 22.1.8, 30, 20"
    })
    void aToolSeesTheSameAsOnTheRealRuntime(
            String profile, String compiler, String release, int usual, int percentDiffering, @TempDir Path scratch)
            throws IOException, InterruptedException {
        assumeTrue(System.getProperty("differential.profile", profile).equals(profile));
        assumeTrue(
                RealLlvm.isInstalled(release),
                "needs clang-22, gcc, and libomp " + release + " under $" + RealLlvm.VARIABLE);
        RealLlvm llvm = new RealLlvm(
                Path.of(System.getProperty("differential.cache", scratch.toString())),
                System.getProperty("differential.compiler", compiler),
                release);
        Differential differential = new Differential(Profile.named(profile).orElseThrow(), llvm);
        int programs = Integer.getInteger("differential.programs", usual);
        Map<String, Integer> tally = new TreeMap<>();
        List<String> failures = new ArrayList<>();
        long seed = SEED;
        for (int compared = 0; compared < programs; seed++) {
            assertThat(seed - SEED).as("programs tried, of which %s", tally).isLessThan(3L * programs + 10);
            Differential.Outcome outcome = differential.compare(seed);
            tally.merge(outcome.kind(), 1, Integer::sum);
            if (outcome.compared()) compared++;
            if (!outcome.differences().isEmpty())
                failures.add(
                        "seed " + seed + " " + outcome.program() + String.join("\n", outcome.differences()) + "\n");
        }
        System.out.println(profile + ", seeds " + SEED + " to " + (seed - 1) + ": " + tally);
        failures.forEach(System.out::println);
        // docs/profiles.md lists the differences that remain.
        assertThat(failures).hasSizeLessThanOrEqualTo(2 + programs * percentDiffering / 100);
    }
}
