package io.github.ompsim.internal.runtime.world;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.exec.code.Trail;
import io.github.ompsim.internal.exec.memory.ToolView;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.internal.NativeCode;
import io.github.ompsim.ompt.internal.StackFrame;
import io.github.ompsim.ompt.internal.World;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One native tool's surroundings. */
final class ToolWorld implements World {
    final Attachment attachment;
    final NativeCode code;

    private final NativeLinks links;
    private final ToolView memory;
    private @Nullable ToolTimers timers;

    /** The innermost frame of {@link #visited} while the tool runs on top of the program's code, in a signal or a call. */
    private @Nullable StackFrame inProgram;

    private @Nullable Task visited;

    ToolWorld(NativeLinks links, Attachment attachment, NativeCode code, ToolView memory) {
        this.links = links;
        this.attachment = attachment;
        this.code = code;
        this.memory = memory;
    }

    long ask(LongSupplier question) {
        long[] answer = new long[1];
        attachment.guard("a call from the program", () -> answer[0] = question.getAsLong());
        return answer[0];
    }

    /** Runs the tool on a thread, on top of a frame of the program, or with none on top of the runtime's. */
    long on(OmpThread t, @Nullable StackFrame frame, LongSupplier call) {
        links.tools.current = t;
        inProgram = frame;
        visited = t.task;
        long answer = ask(call);
        inProgram = null;
        return answer;
    }

    @Override
    public List<Extent> reachable(long address) {
        return memory.reachable(address);
    }

    @Override
    public long computed(long address) {
        return memory.computed(address);
    }

    @Override
    public byte @Nullable [] read(long address, int bytes) {
        return memory.read(address, bytes);
    }

    @Override
    public void write(long address, byte[] before, byte[] after) {
        memory.write(address, before, after);
    }

    @Override
    public List<CodePointer> callSites() {
        return links.places;
    }

    @Override
    public boolean isInProgram() {
        return inProgram != null && links.tools.caller().task == visited;
    }

    @Override
    public StackFrame stack() {
        return isInProgram() ? requireNonNull(inProgram) : Stacks.top(links.tools.caller().task);
    }

    @Override
    public @Nullable Span span(Data slot) {
        Task task = find(slot);
        if (task == null) return null;
        int thread = task.member().thread.number;
        Trail trail = Stacks.trail(task);
        int top = (trail == null ? Stacks.top(task) : trail.top()).depth;
        if (trail == null) return new Span(thread, top, top);
        return new Span(thread, trail.exitDepth(), Math.max(trail.exitDepth(), top - 1));
    }

    /** An ancestor is a task's creator or, on some runtimes, the task that it displaced. */
    private @Nullable Task find(Data slot) {
        Task current = links.tools.caller().task;
        if (current instanceof Task.None) return null;
        for (Task created = current, displaced = current; created != null || displaced != null; ) {
            if (created != null && attachment.data(created.slots) == slot) return created;
            if (displaced != null && attachment.data(displaced.slots) == slot) return displaced;
            if (created != null) created = created.parent;
            if (displaced != null)
                displaced = displaced instanceof ExplicitTask task ? task.suspended : displaced.parent;
        }
        return null;
    }

    @Override
    public boolean isCharged(Callback<?> callback) {
        return links.settings.callbackPicos[callback.ordinal()] != 0;
    }

    @Override
    public boolean canReplay() {
        return links.settings.tools.size() == 1 && links.settings.observers.isEmpty();
    }

    @Override
    public void expectTimers() {
        Samples samples = links.samples();
        timers = new ToolTimers(
                links.engine,
                links.pool,
                (t, timer, overruns) -> on(t, samples.inProgram(t), () -> {
                    attachment.signalled();
                    code.expired(timer, overruns);
                    return 0;
                }));
    }

    @Override
    public void set(Timer timer) {
        requireNonNull(timers).set(timer);
    }

    @Override
    public long processTime() {
        return requireNonNull(timers).time(Clock.PROCESS, links.tools.caller());
    }

    @Override
    public long[] threadTimes() {
        return links.pool.threads().stream()
                .mapToLong(t -> requireNonNull(timers).time(Clock.THREAD, t))
                .toArray();
    }

    @Override
    public int nodeSize() {
        Host host = links.pool.host;
        return host.cores().orElse(Integer.MAX_VALUE) / host.numa().domains();
    }
}
