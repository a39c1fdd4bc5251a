package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.testkit.junit.ToolTest;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The examples of docs/testkit.md, which quotes them. */
class ManualTest {
    static class TaskCounter implements Tool {
        long tasks;

        @Override
        public boolean initialize(Ompt ompt) {
            ompt.set(Callback.TASK_CREATE, (creator, frame, task, flags, dependences, code) -> tasks++);
            return true;
        }
    }

    @ToolTest
    void countsEveryTask(Simulation simulation) {
        TaskCounter tool = new TaskCounter();
        Trace.of(simulation.tool(tool)).assertCount(tool.tasks, Callback.TASK_CREATE);
    }

    @Property(tries = 50, seed = "1")
    void countsTheTasksOfAnyCase(@ForAll Case example) {
        TaskCounter tool = new TaskCounter();
        example.run(tool).assertCount(tool.tasks, Callback.TASK_CREATE);
    }

    @Test
    void shrinksWithoutAFramework() {
        Generator generator = new Generator().only(Feature.PARALLEL, Feature.TASK, Feature.TASKWAIT);
        Predicate<Case> waits = example -> example.run().count(Callback.SYNC_REGION, SyncKind.TASKWAIT) > 0;
        Case found = LongStream.range(0, 100)
                .mapToObj(generator::generate)
                .filter(waits)
                .findFirst()
                .orElseThrow();
        Case smallest = Shrinker.shrink(found, waits);
        assertThat(smallest.source()).isEqualTo("int main(void) {\n#pragma omp taskwait\n}\n");
    }
}
