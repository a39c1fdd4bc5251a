package example;

import io.github.ompsim.Simulation;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.testkit.Trace;
import io.github.ompsim.testkit.junit.ToolTest;

class TaskCounterTest {
    @ToolTest
    void countsEveryTask(Simulation simulation) {
        TaskCounter tool = new TaskCounter();
        Trace.of(simulation.tool(tool)).assertCount(tool.tasks(), Callback.TASK_CREATE);
    }
}
