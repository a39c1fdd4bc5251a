package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that stay within 106 days, while their sums over threads do not. */
class LongRunsTest {
    /** 2,000 threads are busy for 100 days each, which is 1.728e19 ns in all. */
    private static final String WIDE = """
            #pragma omp parallel for num_threads(2000)
            for (int i = 0; i < 2000; i++) work(100 * DAY);
            """;

    private static final String SUM = "17280000000000000000";

    @TempDir
    Path dir;

    @Test
    void sumsPassWhatALongHoldsOfPicoseconds() throws IOException {
        Outcome outcome = run("""
                for (int step = 0; step < 1000; step++) {
                #pragma omp parallel for num_threads(112)
                  for (int i = 0; i < 112; i++) work(90000 * MS);
                }
                """, "--json");
        assertThat(outcome.succeeds().out())
                .contains("\"work_ns\":10080000000000000,", "\"busy_ns\":10080000000000000,", "\"imbalance\":0.0");
    }

    @Test
    void sumsPassWhatALongHoldsOfNanoseconds() throws IOException {
        assertThat(run(WIDE, "--json").succeeds().out())
                .contains("\"work_ns\":" + SUM, "\"busy_ns\":" + SUM, "\"bound_ns\":8640000000000000,");
        assertThat(run(WIDE).succeeds().out()).contains("2000x on 2,000 threads (100.0% efficiency)");
    }

    @Test
    void aTraceAndAPageHaveTheSameSums() throws IOException {
        Path trace = dir.resolve("t.jsonl");
        Path page = dir.resolve("t.html");
        run(WIDE, "--trace", trace, "--report", page).succeeds();
        assertThat(Outcome.of("report", trace, "--json").succeeds().out()).contains("\"busy_ns\":" + SUM);
        assertThat(page).content().contains(SUM);
    }

    @Test
    void nestedTeamsAddUpALoopsWorkButNotItsTime() throws IOException {
        Outcome outcome = run("""
                #pragma omp parallel num_threads(2000)
                #pragma omp parallel for
                for (int i = 0; i < 1; i++) work(100 * DAY);
                """, "--json");
        assertThat(outcome.succeeds().out())
                .containsPattern("\"loops\":[^]]*\"time_ns\":8640000000000000,")
                .containsPattern("\"loops\":[^]]*\"busy_ns\":" + SUM)
                .contains("\"imbalance\":0.0");
    }

    @Test
    void teamsThatRunSideBySideDoNotAddUpToTheLimit() throws IOException {
        Outcome outcome = run("""
                #pragma omp target teams num_teams(4)
                work((100 - omp_get_team_num()) * DAY);
                """, "--json");
        assertThat(outcome.succeeds().out()).contains("\"kernel_ns\":8640000000000000,");
    }

    @Test
    void kernelsThatOverlapAddUp() throws IOException {
        Outcome outcome = run("""
                #pragma omp parallel num_threads(4)
                #pragma omp target
                work(100 * DAY);
                """, "--json");
        assertThat(outcome.succeeds().out()).contains("\"kernel_ns\":34560000000000000,");
    }

    @Test
    void iterationsAddUpAndChunksHaveALimit() throws IOException {
        String loops = """
                for (int step = 0; step < 5; step++) {
                #pragma omp parallel for schedule(%s)
                  for (long i = 0; i < 4000000000000000000; i++) work(0);
                }
                """;
        assertThat(run(loops.formatted("static"), "--json").succeeds().out())
                .contains("\"iterations\":20000000000000000000,");
        run(loops.formatted("static, 1")).fails(2, "chunks", "limit of 2^63 - 1");
    }

    private Outcome run(String body, Object... options) throws IOException {
        Path model = Files.writeString(
                dir.resolve("m.c"),
                "#include <omp.h>\n#include \"ompsim.h\"\n#define DAY 864e11\nint main(void) {\n" + body + "}");
        return Outcome.of("run", model, "--machine", "ideal", options);
    }
}
