package io.github.ompsim.experiments.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.experiments.internal.Estimate;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class RankerTest {
    /** A row of times for each configuration, whose number of threads is its place here. */
    private static Ranking rank(long[]... times) throws IOException {
        try (Journal journal = Journal.scratch()) {
            Ranker ranker = new Ranker();
            long run = 0;
            for (int i = 0; i < times.length; i++) {
                for (int seed = 0; seed < times[i].length; seed++, run++) {
                    var outcome = new Row.Outcome(times[i][seed], 1, 1);
                    journal.put(run, outcome);
                    ranker.add(new Row(
                            "s", 0, run, "spec", new Configuration(i, false, "", false, "", 0, ""), seed, outcome));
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

    @Test
    void oneSeedTiesOnlyEquals() throws IOException {
        Ranking ranking = rank(new long[] {6}, new long[] {5}, new long[] {5});
        assertThat(ranking.entries()).extracting(Ranking.Entry::rank).containsExactly(1, 1, 3);
        assertThat(ranking.entries().get(0).makespanNs().margin()).isEmpty();
    }
}
