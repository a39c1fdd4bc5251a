package io.github.ompsim.experiments.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
    private static final String TRIANGLE = "\nfor (int i = 0; i < 1000; i++) work(10 * i);\n";

    @TempDir
    Path directory;

    private static Tuning search(Sweep.Builder builder) throws IOException {
        Sweep sweep = builder.build();
        return Search.of(sweep, Sweeps.rank(sweep), Jobs.onAllCores()).get(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spec", "llvm-22"})
    void pastingTheClausesGivesThePredictedTime(String runtime) throws IOException {
        Profile profile = Profile.named(runtime).orElseThrow();
        String body = "#pragma omp parallel for @3" + TRIANGLE
                + "#pragma omp parallel for\nfor (int i = 0; i < 8000; i++) work(100);\n"
                + "#pragma omp parallel for @7\nfor (int i = 0; i < 8000; i++) work(5);";
        Tuning tuning =
                search(Sweeps.of(directory, body.replace("@3", "").replace("@7", "schedule(monotonic: dynamic)"))
                        .profile(profile));

        Tuning.Proposal proposal = tuning.standard().orElseThrow();
        assertThat(proposal.edits()).extracting(edit -> edit.position().line()).containsExactly(3, 7);
        assertThat(tuning.runs()).isLessThan(70);
        for (Tuning.Edit edit : proposal.edits()) {
            assertThat(edit.clause()).matches("schedule\\((monotonic: )?(static|dynamic|guided)(, [0-9]+)?\\)");
            body = body.replace("@" + edit.position().line(), edit.clause());
        }
        Result pasted = Sweeps.of(directory, body)
                .profile(profile)
                .build()
                .simulation(0)
                .run();
        assertThat((double) pasted.makespanNs()).isEqualTo(proposal.makespanNs());
        // The work, on the default machine's 8 cores, once they are awake.
        assertThat(proposal.makespanNs()).isLessThan(1.02 * (4_995_000 + 800_000 + 40_000) / 8 + 60_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"spec", "llvm-22"})
    void anOverrideActsAsTheWrittenClause(String runtime) throws IOException {
        Profile profile = Profile.named(runtime).orElseThrow();
        for (String other : List.of("", "ordered", "ordered(1)")) {
            String body = "#pragma omp parallel for " + other + " schedule(@)" + TRIANGLE;
            Sweep original = Sweeps.of(directory, body.replace("@", "monotonic: guided, 9"))
                    .profile(profile)
                    .build();
            for (String schedule : List.of("static", "dynamic,3", "monotonic:dynamic", "guided", "auto")) {
                Position line = new Position(directory.resolve("m.c").toString(), 3, 0);
                assertThat(original.simulation(0).schedule(line, schedule).run())
                        .as(other + " " + schedule)
                        .isEqualTo(Sweeps.of(directory, body.replace("@", schedule))
                                .profile(profile)
                                .build()
                                .simulation(0)
                                .run());
            }
        }
    }

    @Test
    void aTeamThatIsSlowOnlyForItsScheduleIsSearchedToo() throws IOException {
        Sweep.Builder sweep = Sweeps.of(
                        directory,
                        "#pragma omp parallel for schedule(dynamic)\nfor (int i = 0; i < 80000; i++) work(5);")
                .threads(1, false)
                .threads(8, false);
        assertThat(Sweeps.rank(sweep.build()).entries().get(0).configuration().threads())
                .isOne();
        assertThat(search(sweep).configuration().threads()).isEqualTo(8);
    }

    private String twoCores() throws IOException {
        return Files.writeString(directory.resolve("m.yaml"), "host: {cores: 2, flops: 1 GFLOP/s}")
                .toString();
    }

    /**
     * Half of the iterations are longer by a share {@code skew}. With two threads, static gives them all to one, so
     * perfect balance saves skew / (2 + 2 skew) of the loop's time.
     */
    private Tuning skewed(Costs costs, int skewPercent) throws IOException {
        String body = costs == Costs.ESTIMATED ? "for (int k = 0; k < 100 * n; k++) a[i] += 1;" : "work(n * US);";
        Sweep.Builder sweep = Sweeps.of(
                directory,
                "static double a[1024];\n#pragma omp parallel for\nfor (int i = 0; i < 1024; i++) {"
                        + " int n = i < 512 ? 100 : 100 + " + skewPercent + "; " + body + " }");
        Path source = directory.resolve("m.c");
        // An editor may have given it a byte-order mark.
        if (costs == Costs.RECORDED)
            Files.writeString(source, "\uFEFF// Recorded by ompsim from: a\n" + Files.readString(source));
        return search(sweep.machine(twoCores()));
    }

    /** The skews save 0.495% and 0.98%, 3.7% and 6.5%, and 8.3% and 11.5%. */
    @ParameterizedTest
    @CsvSource({"STATED, 1, 2", "RECORDED, 8, 15", "ESTIMATED, 20, 30"})
    void aGainWithinTheErrorOfTheCostsIsNotProposed(Costs costs, int within, int beyond) throws IOException {
        Tuning small = skewed(costs, within);
        assertThat(small.costs()).isEqualTo(costs);
        assertThat(small.standard()).isEmpty();
        assertThat(small.research()).isEmpty();
        assertThat(skewed(costs, beyond).standard()).isPresent();
    }

    /**
     * Under static one thread takes the first half, which is 50.5% of the work. Chunks can be even, so they are faster by
     * 1%: a gain if the costs are exact, and a tie if they are estimated.
     */
    @Test
    void thePlainerOfTwoNearTiesIsProposed() throws IOException {
        String loop = "static double a[1024];\n#pragma omp parallel for schedule(static, 1024)\n"
                + "for (int i = 0; i < 1024; i++) { int n = i < 512 ? 101 : 99; @ }";
        List<String> proposed = new ArrayList<>();
        for (String body : List.of("work(n * US);", "for (int k = 0; k < 100 * n; k++) a[i] += 1;")) {
            Tuning tuning = search(Sweeps.of(directory, loop.replace("@", body)).machine(twoCores()));
            proposed.add(tuning.standard().orElseThrow().edits().get(0).schedule());
        }
        assertThat(proposed.get(0)).contains(",");
        assertThat(proposed.get(1)).isEqualTo("static");
    }

    /** The machine's lines have 64 bytes. An iteration of 100 us loses nothing to a shared line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            double a[4096];                     | a[i] = 1;                  | 100    | 8
            char a[4096];                       | int k = i + 1; a[k - 1]++; | 100    | 64
            struct { double x, y, z; } a[4096]; | a[i].y = 1;                | 100    | 8
            float a[8192];                      | a[2 * i] = 1;              | 100    | 8
            double a[4096][9];                  | a[i][0] = 1;               | 100    | 1
            double a[4096];                     | double x = a[i];           | 100    | 1
            double a[4096];                     | a[i] = 1;                  | 100000 | 1
            """)
    void chunksAreWholeCacheLines(String array, String body, int ns, long grain) throws IOException {
        Sweep sweep = Sweeps.of(
                        directory,
                        "static " + array + "\n#pragma omp parallel for\nfor (int i = 0; i < 4096; i++) { work(" + ns
                                + "); " + body + " }")
                .build();
        Result.LoopTime loop = sweep.simulation(0).run().loops().get(0);
        var candidates = new Candidates(loop, new LoopClauses(sweep.program(0)).loop(loop.position()), 64);
        assertThat(candidates.standard(Profile.SPEC).stream()
                        .flatMap(schedule -> candidates.resized(schedule, 1, 0.5, 0.75, 1.5))
                        .filter(schedule -> schedule.contains(","))
                        .map(schedule -> Long.parseLong(schedule.split(",")[1])))
                .contains(grain)
                .allMatch(size -> size % grain == 0);
    }

    @Test
    void aLoopThatTakesNoScheduleGetsNone() throws IOException {
        assertThat(search(Sweeps.of(directory, "#pragma omp parallel loop" + TRIANGLE))
                        .loops())
                .isZero();
    }

    @Test
    void aScheduleThatBreaksTheProgramIsNotProposed() throws IOException {
        String body = "int omp_get_thread_num(void); void abort(void);\n#pragma omp parallel for\n"
                + "for (int i = 0; i < 80; i++) { if (i / 10 != omp_get_thread_num()) abort(); work(i * US); }";
        Tuning tuning = search(Sweeps.of(directory, body));
        assertThat(tuning.loops()).isOne();
        assertThat(tuning.standard()).isEmpty();
    }

    @Test
    void aStaticLoopWithNowaitIsPointedOut() throws IOException {
        String body = "#pragma omp parallel\n{\n#pragma omp for nowait" + TRIANGLE + "#pragma omp for" + TRIANGLE + "}";
        assertThat(search(Sweeps.of(directory, body)).staticNowait())
                .extracting(Position::line)
                .containsExactly(5);
    }

    @Test
    void oneThatEndsItsRegionIsNot() throws IOException {
        String body = "#pragma omp parallel\n{\n#pragma omp for nowait" + TRIANGLE + "}";
        Tuning tuning = search(Sweeps.of(directory, body));
        assertThat(tuning.standard()).isPresent();
        assertThat(tuning.staticNowait()).isEmpty();
    }
}
