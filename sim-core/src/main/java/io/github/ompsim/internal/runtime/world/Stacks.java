package io.github.ompsim.internal.runtime.world;

import io.github.ompsim.internal.exec.code.Trail;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.ompt.internal.StackFrame;
import org.jspecify.annotations.Nullable;

/** Joins the calls of the tasks that lie on one another into their thread's stack. */
final class Stacks {
    /** The stack of a thread that runs none of the program's code. */
    private static final StackFrame RUNTIME = new StackFrame(null, null);

    private Stacks() {}

    /** The task's calls, in their place on its thread. Null if it has no code. */
    static @Nullable Trail trail(Task task) {
        Trail trail = task.trail();
        if (trail != null) trail.place(beneath(task));
        return trail;
    }

    /** The runtime's frame in which the task is. */
    static StackFrame top(Task task) {
        Trail trail = trail(task);
        if (trail != null) return trail.top();
        StackFrame beneath = beneath(task);
        return beneath == null ? RUNTIME : beneath;
    }

    /** A task cannot move while another lies on it, so the search ends at the first that has its place. */
    static @Nullable StackFrame beneath(Task task) {
        Task lower = task instanceof ExplicitTask explicit ? explicit.suspended : task.parent;
        if (lower == null || lower instanceof Task.None || lower.member().thread != task.member().thread) return null;
        Trail trail = lower.trail();
        return trail != null && trail.isPlaced() ? trail.top() : top(lower);
    }
}
