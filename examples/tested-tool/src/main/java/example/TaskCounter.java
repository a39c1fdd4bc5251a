package example;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.Tool;

/** Counts the tasks that a program creates. */
public class TaskCounter implements Tool {
    private long tasks;

    @Override
    public boolean initialize(Ompt ompt) {
        ompt.set(Callback.TASK_CREATE, (creator, frame, task, flags, dependences, code) -> tasks++);
        return true;
    }

    public long tasks() {
        return tasks;
    }
}
