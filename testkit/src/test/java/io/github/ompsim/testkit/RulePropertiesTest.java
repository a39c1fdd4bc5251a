package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.check.Checker;
import io.github.ompsim.traces.check.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The runtime and the rule checker, which share no code, must agree. */
class RulePropertiesTest {
    @Property(tries = 80, seed = "1")
    void underSpecNoRuleIsBroken(@ForAll Case example) {
        assertExplained(example.simulation(), Profile.SPEC, true);
        assertExplained(example.simulation(), Profile.SPEC, false);
    }

    @Property(tries = 40, seed = "2")
    void aProfileBreaksOnlyWhatItsQuirksExplain(@ForAll Case example) {
        assertExplained(example.simulation(), example.profile(), false);
        for (Profile profile : Profile.all()) assertExplained(example.simulation(), profile, true);
    }

    @Property(tries = 15, seed = "3")
    void aQuirkAloneBreaksOnlyWhatItExplains(@ForAll Case example) {
        for (Quirk quirk : Quirk.values()) assertExplained(example.simulation(), Profile.SPEC.with(quirk), true);
    }

    @Property(tries = 15, seed = "6")
    void aProfileWithoutOneQuirkBreaksOnlyWhatTheRestExplain(@ForAll Case example) {
        for (Quirk quirk : Profile.LLVM_22.quirks())
            assertExplained(example.simulation(), Profile.LLVM_22.without(quirk), true);
    }

    @Property(tries = 20, seed = "7")
    void targetRegionsOnTheHostBreakNoRule(@ForAll Case example) {
        Assume.that(!example.toString().contains("omp_target_")); // They name devices by number.
        Simulation onHost = example.simulation().env("OMP_TARGET_OFFLOAD", "disabled");
        assertExplained(onHost, Profile.SPEC, true);
    }

    @Property(tries = 40, seed = "4")
    void costlyCallbacksBreakNoRule(@ForAll Case example) {
        assertExplained(example.simulation().callbackPicos(700_000), example.profile(), true);
    }

    @Property(tries = 40, seed = "5")
    void forcedSettingsBreakNoRule(@ForAll Case example, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> schedules =
                List.of("static,1", "dynamic", "guided,2", "static_steal", "trapezoidal", "static_greedy");
        Simulation forced = example.simulation()
                .forceThreads(1 + random.nextInt(7))
                .forceSchedule(schedules.get(random.nextInt(schedules.size())));
        assertExplained(forced, example.profile(), true);
    }

    /** LLVM flags the last task as undeferred and defers it. The helpers let it go before its creator's next event. */
    @Example
    void aSerialTaskThatWaitsForHelpersIsExplained() {
        String source = """
                int x;
                int main(void) {
                  for (int i = 0; i < 2; i++)
                #pragma omp target if(0) nowait depend(in : x)
                    {}
                #pragma omp task depend(out : x)
                  {}
                #pragma omp taskwait
                }
                """;
        Simulation simulation =
                Simulation.of(new CReader().parse("case.c", source)).machine(Machine.ideal());
        assertExplained(simulation.callbackPicos(700_000), Profile.LLVM_22, true);
    }

    @Example
    void anUntiedTaskThatIsDiscardedHalfwayIsExplained() {
        String source = """
                int main(void) {
                #pragma omp taskgroup
                #pragma omp task untied
                #pragma omp task
                  {
                #pragma omp cancel taskgroup
                  }
                }
                """;
        Simulation simulation = Simulation.of(new CReader().parse("case.c", source));
        assertExplained(simulation.env("OMP_CANCELLATION", "true"), Profile.LLVM_22, true);
    }

    private static void assertExplained(Simulation simulation, Profile profile, boolean emi) {
        List<Violation> violations = new ArrayList<>();
        Checker checker = new Checker(profile, violations::add);
        simulation.profile(profile).observer(new Probe(checker, Set.of(), emi)).run();
        assertThat(checker.finish().cut()).isFalse();
        violations.removeIf(Violation::excused);
        assertThat(violations)
                .as("under %s with %s, EMI %s", profile, profile.quirks(), emi)
                .isEmpty();
    }
}
