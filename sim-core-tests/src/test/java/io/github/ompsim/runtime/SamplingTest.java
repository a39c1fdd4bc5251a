package io.github.ompsim.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplingTest {
    private static final String GLOBALS = """
            #include <stdio.h>
            #include <stdlib.h>
            #define EACH for (long i = 0; i < n; i++)
            double table[1 << 22], sum;
            int seen[64];
            int draw(unsigned long *s) { *s *= 0x9e3779b97f4a7c15; *s ^= *s >> 29; *s *= 0xbf58476d1ce4e5b9; return *s >> 58; }
            int hash(unsigned long s) { return draw(&s); }
            """;

    /** In the body, {@code @} starts a directive and {@code ;;} ends it. */
    private static Simulation model(long iterations, String body) {
        return Models.main(
                        GLOBALS,
                        "long n = " + iterations + ";"
                                + body.replace("@", "\n#pragma omp ").replace(";;", "\n"))
                .machine(Machine.ideal())
                .threads(8);
    }

    /** Iteration i takes i ns, so the last of 8 blocks has 15/64 of the n² / 2 ns. */
    @ParameterizedTest
    @CsvSource({"static, 15", "'static,1000', 8", "'dynamic,1000', 8", "guided, 8"})
    void aTriangularLoopKeepsItsImbalance(String schedule, int sixtyFourths) {
        Result result = model(10_000_000, "@parallel for schedule(runtime);; EACH work(i);")
                .schedule(schedule)
                .sample(0.0001)
                .maxSteps(2000)
                .run();
        assertThat(result.makespanNs()).isCloseTo(50_000_000_000_000L / 64 * sixtyFourths, withinPercentage(0.3));
    }

    /** Each stratum has 96 iterations, a whole number of periods. Cyclic chunks give one thread all the heavy ones. */
    @ParameterizedTest
    @CsvSource({"static, 2", "dynamic, 2", "'static,1', 9"})
    void periodicCostsDoNotAlias(String schedule, long each) {
        Result result = model(960_000, "@parallel for schedule(runtime);; EACH work(i % 8 ? 1 : 9);")
                .schedule(schedule)
                .sample(1.0 / 96)
                .run();
        assertThat(result.makespanNs()).isCloseTo(120_000 * each, withinPercentage(10));
    }

    /** Of 200 intervals 190 should hold it, give or take 3. With large chunks they are only bounds. */
    @ParameterizedTest
    @CsvSource({"'dynamic,20', 199", "guided, 200", "static, 200"})
    void theIntervalHoldsTheWholeRunAsOftenAsItSays(String schedule, int most) {
        Simulation simulation = model(20_000, "@parallel for schedule(runtime);; EACH work(hash(i) * hash(i));")
                .schedule(schedule);
        long whole = simulation.run().makespanNs();
        int held = 0;
        for (int seed = 0; seed < 200; seed++) {
            Result.Interval range =
                    simulation.sample(0.05).seed(seed).run().interval().orElseThrow();
            if (range.lowNs() <= whole && whole <= range.highNs()) held++;
            assertThat(range.highNs() - range.lowNs()).isLessThan(whole / 2);
        }
        assertThat(held).isBetween(182, most);
        assertThat(simulation.run()).isEqualTo(simulation.run());
    }

    /** Each has few picks for a thread or a team, or chunks that queue for their dispatch. */
    @ParameterizedTest
    @CsvSource({
        "ideal, 128, 'parallel for schedule(static)', 100",
        "workstation, 8, 'parallel for schedule(dynamic)', 2",
        "h100, 1, 'target teams distribute num_teams(100)', 100"
    })
    void theIntervalAllowsForWhatEqualIterationsAdd(String machine, int threads, String directive, int nanos) {
        Simulation simulation = model(20_000, "@" + directive + ";; EACH work(hash(i) * " + nanos + ");")
                .machine(Machines.preset(machine))
                .threads(threads);
        long whole = simulation.run().makespanNs();
        int held = 0;
        for (int seed = 0; seed < 20; seed++) {
            Result sampled = simulation.sample(0.01).seed(seed).run();
            Result.Interval range = sampled.interval().orElseThrow();
            if (range.lowNs() <= whole && whole <= range.highNs()) held++;
            assertThat(sampled.makespanNs()).isCloseTo(whole, withinPercentage(30));
        }
        assertThat(held).isGreaterThanOrEqualTo(17);
    }

    /** With lanes sampled one by one, the kernels would lose their divergence and take about half the time. */
    @ParameterizedTest
    @CsvSource({
        "workstation, parallel for",
        "two-socket, parallel for schedule(dynamic)",
        "h100, target teams distribute parallel for",
        "h100, target teams distribute parallel for num_teams(4)",
        "workstation, target teams distribute parallel for"
    })
    void accessesAndDivergenceAreChargedForSkippedIterations(String machine, String directive) {
        Simulation simulation = model(
                        200_000,
                        "@" + directive + ";; EACH { double x = table[i]; unsigned long s = i;"
                                + " for (int k = draw(&s) * 20; k > 0; k--) x = x * x + table[k]; table[i] = x; }")
                .machine(Machines.preset(machine));
        Result whole = simulation.run();
        Result sampled = simulation.sample(0.04).maxSteps(100_000).run();
        assertThat(time(sampled)).isCloseTo(time(whole), withinPercentage(4));
        assertThat(sampled.chunks()).isEqualTo(whole.chunks());
        assertThat(sampled.interval()).isPresent();
    }

    private static long time(Result result) {
        return result.kernels().isEmpty()
                ? result.loops().get(0).timeNs()
                : result.kernels().get(0).timeNs();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@parallel for reduction(+ : sum);; EACH { work(i); sum += i; } work(sum);|it sets 'sum'",
                "@parallel for;; EACH { work(i); seen[i % 64] = 1; } work(seen[3]);|it sets 'seen'",
                "@parallel;; { int k = 0; @for;; EACH work(k += i % 2); }|it sets 'k'",
                "@parallel;; { unsigned long s = 1; @for;; EACH work(draw(&s)); }|it sets 's'",
                "long k; @parallel for lastprivate(k);; EACH work(k = i); work(k);|it sets 'k'",
                "@parallel for;; EACH work(rand() % 9);|rand",
                "@parallel for;; EACH { @critical;; work(i); }|a construct",
                "@parallel for;; EACH { work(i); if (i == 9000) exit(0); }|end the program",
                "@parallel;; { int t = omp_get_thread_num(); @for;; EACH work(i * t); }|which thread"
            })
    void aLoopWhoseIterationsMatterIsNamedAndRunWhole(String body, String reason) {
        Result sampled = model(10_000, body).sample(0.01).run();
        assertThat(sampled.warnings()).anySatisfy(warning -> assertThat(warning).contains(" is not sampled", reason));
        assertThat(sampled.makespanNs()).isEqualTo(model(10_000, body).run().makespanNs());
        assertThat(sampled.interval()).isEmpty();
    }

    @Test
    void aChecksumIsLeftOutRatherThanWrong() {
        Simulation simulation = model(
                10_000,
                "@parallel for reduction(+ : sum);; EACH { work(i); sum++; if (i == 7) puts(\"seven\"); }"
                        + " printf(\"%g\\n\", sum); puts(\"end\");");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        simulation.output(out, out).run();
        assertThat(simulation.sample(0.1).run().assumptions()).anyMatch(note -> note.contains("left out"));
        assertThat(out.toString(UTF_8)).isEqualTo("seven\n10000\nend\nend\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"for (int i = 0; i < 500; i++) work(i);", "EACH work(5);"})
    void shortAndRegularLoopsStayExact(String loop) {
        Simulation simulation = model(1_000_000, "@parallel for;; " + loop);
        assertThat(simulation.run()).isEqualTo(simulation.sample(0.01).run());
    }

    @Test
    void whatNeedsEveryIterationIsRefused() {
        for (Simulation simulation : List.of(
                model(1, "").execute(true),
                model(1, "").tool(ompt -> true),
                model(1, "").observer(ompt -> true))) {
            assertThatThrownBy(simulation.sample(0.5)::run)
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("--sample skips iterations");
        }
    }

    @Test
    void progressHearsOfLongLoopsAndLargeArraysInTime() {
        List<String> heard = new ArrayList<>();
        Progress progress = new Progress() {
            @Override
            public void iteration(Position loop, long number) {}

            @Override
            public void computing(Position place, String obstacle) {
                heard.add("[" + obstacle + "]");
            }

            @Override
            public void outgrowing(Position array, long bytes, long limit) {
                heard.add(bytes + " > " + limit);
            }
        };
        model(1_100_000, "table[0] = 1; @parallel for;; EACH work(i); @parallel for;; EACH work(seen[0]++ + table[0]);")
                .maxMemory(8 << 20)
                .progress(progress)
                .run();
        assertThat(heard).hasSize(3).startsWith((32 << 20) + " > " + (8 << 20), "[]");
        assertThat(heard.get(2)).contains("it sets 'seen'");
    }
}
