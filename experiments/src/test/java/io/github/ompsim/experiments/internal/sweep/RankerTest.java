package io.github.ompsim.experiments.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.Estimate;
import java.io.IOException;
import java.util.Map;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankerTest {
    /** A row of times for each configuration, whose number of threads is its place here. */
    private static Ranking rank(long[]... times) throws IOException {
        return rank("", ns -> new Row.Outcome(ns, 1, 1), times);
    }

    private static Ranking rank(String machine, LongFunction<Row.Outcome> outcomes, long[]... times)
            throws IOException {
        try (Journal journal = Journal.scratch()) {
            Ranker ranker = new Ranker(100);
            long run = 0;
            for (int i = 0; i < times.length; i++) {
                for (int seed = 0; seed < times[i].length; seed++, run++) {
                    var outcome = outcomes.apply(times[i][seed]);
                    journal.put(run, outcome);
                    ranker.add(new Row(
                            "s",
                            0,
                            run,
                            "spec",
                            new Configuration(i, false, "", false, machine, 0, "", ""),
                            seed,
                            outcome));
                }
            }
            return ranker.finish(journal);
        }
    }

    @Test
    void theIntervalIsStudents() throws IOException {
        Estimate time = rank(new long[] {100, 200, 300}).entries().get(0).makespanNs();
        assertThat(time.mean()).isEqualTo(200);
        // The table's t for 2 degrees of freedom is 4.303.
        assertThat(time.margin().orElseThrow()).isCloseTo(4.303 * 100 / Math.sqrt(3), within(0.1));
    }

    @Test
    void aSteadyGapIsNoTieThoughTheIntervalsOverlap() throws IOException {
        Ranking ranking = rank(new long[] {110, 211, 309}, new long[] {100, 200, 300});
        assertThat(ranking.entries())
                .extracting(entry -> entry.configuration().threads())
                .containsExactly(1, 0);
        assertThat(ranking.entries()).extracting(Ranking.Entry::rank).containsExactly(1, 2);
        assertThat(ranking.entries().get(1).behindNs().margin().orElseThrow())
                .isCloseTo(4.303 / Math.sqrt(3), within(0.001));
    }

    @Test
    void whatTheSeedsCannotSeparateIsATie() throws IOException {
        Ranking ranking = rank(
                new long[] {100, 200, 300},
                new long[] {105, 205, 305},
                new long[] {160, 150, 320},
                new long[] {105, 205, 305},
                new long[] {900, 1000, 1100});
        assertThat(ranking.entries())
                .extracting(entry -> entry.configuration().threads())
                .containsExactly(0, 2, 1, 3, 4);
        assertThat(ranking.entries()).extracting(Ranking.Entry::rank).containsExactly(1, 1, 3, 3, 5);
        assertThat(ranking.entries()).extracting(Ranking.Entry::tied).containsExactly(true, true, true, true, false);
    }

    /**
     * The work is 1,000 ns, and forks make that 1,100, 1,110, 1,215 and 1,240 ns. The gaps to the best are 0.9%, 9.5% and
     * 11.3% of those times, or 9.1%, 53% and 58% of the forks'.
     */
    @ParameterizedTest
    @CsvSource({
        "milan-128, ESTIMATED, 1 1 3 3",
        "rome-128, ESTIMATED, 1 1 1 1",
        "laptop, RECORDED, 1 1 1 4",
        "mine.yaml, ESTIMATED, 1 1 1 4",
        "laptop, STATED, 1 1 3 4",
        "ideal, ESTIMATED, 1 2 3 4"
    })
    void whatIsWithinTheMachinesErrorIsATie(String machine, Costs costs, String ranks) throws IOException {
        Ranking ranking = rank(
                machine,
                ns -> new Row.Outcome(1000 + ns, 1, 1, costs, Map.of(Cause.WORK, 1000L, Cause.FORKS_AND_BARRIERS, ns)),
                new long[][] {{100}, {110}, {215}, {240}});
        assertThat(ranking.entries()).extracting(entry -> "" + entry.rank()).containsExactly(ranks.split(" "));
    }

    @Test
    void theMeanBreakdownAddsUpToTheMeanTime() throws IOException {
        Ranking ranking = rank(
                "ideal",
                ns -> new Row.Outcome(2 * ns, 1, 1, Costs.STATED, Map.of(Cause.WORK, ns, Cause.LOCKS, ns)),
                new long[] {1, 2});
        assertThat(ranking.entries().get(0).breakdown().values()).containsExactlyInAnyOrder(1L, 2L);
    }

    @Test
    void oneSeedTiesOnlyEquals() throws IOException {
        Ranking ranking = rank(new long[] {6}, new long[] {5}, new long[] {5});
        assertThat(ranking.entries()).extracting(Ranking.Entry::rank).containsExactly(1, 1, 3);
        assertThat(ranking.entries().get(0).makespanNs().margin()).isEmpty();
    }
}
