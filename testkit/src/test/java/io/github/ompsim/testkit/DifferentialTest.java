package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.internal.Comparison;
import io.github.ompsim.traces.internal.Comparison.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Generated programs give the same trace on {@code llvm-22} as on the real LLVM 22. The properties {@code
 * differential.programs} and {@code differential.seed} choose how many, and which.
 */
class DifferentialTest {
    private static final int PROGRAMS = Integer.getInteger("differential.programs", 36);
    private static final long SEED = Long.getLong("differential.seed", 0);

    /** The host plug-in has four devices. */
    private static final String MACHINE = "gpus:\n  - count: 4\n";

    /** The host plug-in runs these on host threads, whose events a GPU would not give. */
    private static final Pattern KERNEL_WITH_CONSTRUCTS = Pattern.compile(
            "(?s)omp target teams|omp target(?! (data|enter|exit|update)).*omp (parallel|for|single|barrier|masked)");

    /** The sizes of dynamic teams depend on the computer's load. */
    private final Generator generator = new Generator()
            .profiles(Profile.LLVM_22)
            .without(Feature.LLVM_FAULT, Feature.DYNAMIC_THREADS, Feature.HOST_FALLBACK);

    private final Map<String, Integer> tally = new TreeMap<>();
    private final List<String> failures = new ArrayList<>();

    @Test
    void simulatedTracesEqualRealOnes(@TempDir Path scratch) throws IOException, InterruptedException {
        assumeTrue(RealLlvm.isInstalled(), "needs " + RealLlvm.PROGRAMS);
        RealLlvm llvm = new RealLlvm(scratch);
        int compared = 0;
        long seed = SEED;
        for (; compared < PROGRAMS; seed++) {
            assertThat(seed - SEED).as("programs tried, of which %s", tally).isLessThan(3L * PROGRAMS + 10);
            if (compare(llvm, seed)) compared++;
        }
        System.out.println("seeds " + SEED + " to " + (seed - 1) + ": " + tally);
        assertThat(failures).isEmpty();
    }

    /** Returns whether there was anything to compare. */
    private boolean compare(RealLlvm llvm, long seed) throws IOException, InterruptedException {
        Case example = generator.generate(seed);
        Map<String, String> variables = new TreeMap<>(example.variables());
        // The defaults of these depend on the computer.
        variables.putIfAbsent("OMP_NUM_THREADS", "4");
        variables.putIfAbsent("OMP_TEAMS_THREAD_LIMIT", "2");
        Variation variation = new Variation(example, false);
        if (variation.isRace()) {
            variation = new Variation(example, true);
            variables.put("OMP_THREAD_LIMIT", "1");
        }
        if (variation.isRace()) return leaveOut("races even in teams of one");
        if (!llvm.build(example.source())) return leaveOut("clang fails to build it");
        Optional<Path> trace = llvm.trace(variables);
        if (trace.isEmpty()) return leaveOut("gives no trace on LLVM");

        Mode mode =
                variation.mode(KERNEL_WITH_CONSTRUCTS.matcher(example.source()).find());
        Comparison real = Comparison.of(mode, trace.get());
        Comparison simulated = new Comparison(mode);
        Simulation simulation = Simulation.of(example.program())
                .machine(Machines.parse("plug-in", MACHINE))
                .profile(Profile.LLVM_22);
        variables.forEach(simulation::env);
        simulation.observer(new Probe(simulated)).run();
        boolean same = variation.lines(real, mode).equals(variation.lines(simulated, mode));
        tally.merge((same ? "same in mode " : "different in mode ") + mode, 1, Integer::sum);
        if (!same) {
            failures.add("seed " + seed + " " + mode + " " + variables + "\n" + example.source()
                    + String.join("\n", variation.differences(real, simulated, mode)) + "\n");
        }
        return true;
    }

    private boolean leaveOut(String reason) {
        tally.merge("left out: " + reason, 1, Integer::sum);
        return false;
    }
}
