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
 * differential.programs} and {@code differential.seed} choose how many are generated, and which; {@code
 * differential.profile} picks one profile and {@code differential.compiler} another compiler; {@code differential.cache}
 * keeps programs and real runs.
 */
class DifferentialTest {
    private static final long SEED = Long.getLong("differential.seed", 0);

    /** The last column has the seeds that are known to differ, each in a way that docs/profiles.md lists. */
    @ParameterizedTest
    @CsvSource({
        "llvm-22, clang-22, 22.1.8, 36, ''",
        "llvm-19, clang-22, 19.1.7, 10, ''",
        "llvm-23, clang-22, 23.1.3, 10, ''",
        "gcc-llvm, gcc, 22.1.8, 40, 24 29"
    })
    void aToolSeesTheSameAsOnTheRealRuntime(
            String profile, String compiler, String release, int usual, String known, @TempDir Path scratch)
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
        List<String> surprises = new ArrayList<>();
        int compared = 0;
        for (long seed = SEED; seed < SEED + programs; seed++) {
            Differential.Outcome outcome = differential.compare(seed);
            tally.merge(outcome.kind(), 1, Integer::sum);
            if (!outcome.compared()) continue;
            compared++;
            boolean agrees = outcome.differences().isEmpty();
            if (agrees != List.of(known.split(" ")).contains(Long.toString(seed))) continue;
            surprises.add("seed " + seed + (agrees ? " no longer differs" : " differs"));
            System.out.println("seed " + seed + " " + outcome.program() + String.join("\n", outcome.differences()));
        }
        System.out.println(profile + ", " + programs + " seeds from " + SEED + ": " + tally);
        assertThat(surprises).isEmpty();
        assertThat(compared).as("programs compared, of %s", tally).isGreaterThan(programs / 2);
    }
}
