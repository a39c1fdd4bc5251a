package io.github.ompsim.ompt.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CoverageTest {
    @Test
    void itCountsWhatASetOfInstantsWould() {
        Random random = new Random(0);
        Coverage coverage = new Coverage();
        BitSet instants = new BitSet();
        for (int i = 0; i < 20_000; i++) {
            int start = 10 * i + random.nextInt(200);
            int end = start + random.nextInt(i % 50 == 0 ? 100 : 12);
            assertThat(coverage.add(start, end))
                    .isEqualTo(end - start - instants.get(start, end).cardinality());
            instants.set(start, end);
        }
    }

    @Test
    void whatItHasForgottenIsNeverCountedAgain() {
        Coverage coverage = new Coverage();
        long covered = 0;
        for (int i = 0; i < 10_000; i++) covered += coverage.add(2 * i, 2 * i + 1);
        assertThat(covered + coverage.add(0, 20_000)).isBetween(11_000L, 20_000L);
    }
}
