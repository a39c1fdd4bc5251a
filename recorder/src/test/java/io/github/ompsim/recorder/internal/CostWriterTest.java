package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CostWriterTest {
    @Test
    void theTasksInsideATaskOfManySecondsKeepTheirTime() {
        CostWriter costs = new CostWriter(new SourceText());
        costs.whole = 8e9;
        // The table is in nanoseconds, so its factor is one over the whole.
        assertThat(costs.lookUp("tasks", "owner", new double[] {1, 3}, 2000, "i"))
                .isEqualTo("0.000000000125 * t * measured(\"tasks-1.csv\", i)");
    }
}
