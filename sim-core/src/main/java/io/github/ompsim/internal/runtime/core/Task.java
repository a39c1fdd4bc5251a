package io.github.ompsim.internal.runtime.core;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Trail;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What implicit and explicit tasks have in common. */
public abstract class Task {
    /** Each of a task's happens-before edges, as an offset from {@link Slots#edge}. */
    public static final int STARTED = 0;

    public static final int CHILD_FINISHED = 1;
    public static final int FINISHED = 2;

    private static final long STACK_TOP = 0x7ff0_0000_0000L;
    private static final int FRAME_BYTES = 256;

    public final Slots slots;

    /** The task that generated it. */
    public final @Nullable Task parent;

    public final int depth;
    /** An ancestor at a skew-binary distance, by which any other is found in logarithmic time. */
    private final @Nullable Task skip;

    public int flags;
    public Icvs icvs;

    public @Nullable Taskgroup group;

    public @Nullable Dependences dependences;

    /** From iterators and depend objects, for the construct that it is about to meet. */
    public @Nullable List<Dependence> added;

    public int unfinishedChildren;
    int queuedChildren;
    public int openMasked;

    /** Its state in the innermost worksharing construct. */
    public @Nullable Cursor cursor;

    public @Nullable Waiting waiting;

    /** The device construct that it is running. */
    public Ompt.@Nullable TargetInfo target;

    /** Runs when the thread returns to it from another task. */
    public @Nullable Runnable onReturn;

    /** Whether LLVM has noted its {@code exit_frame} and its {@code enter_frame}. */
    public boolean exitNoted;

    public boolean enterNoted;

    /** Whether the latter remains once its code goes on. */
    public boolean staysEntered;

    /** Whether each of the two is a frame of the program. */
    public boolean calledByProgram;

    public boolean callsTask;

    /** Whether such a call has ever returned. */
    public boolean calledTask;

    /** The task that LLVM takes for this one, having left its region too soon. */
    public @Nullable Task actor;

    private @Nullable Frame frame;
    private @Nullable CallStack stack;
    private @Nullable Runnable onDone;

    Task(Slots slots, @Nullable Task parent, int flags, Icvs icvs) {
        this.slots = slots;
        this.parent = parent;
        this.flags = flags;
        this.icvs = icvs;
        depth = parent == null ? 0 : parent.depth + 1;
        Task near = parent == null ? null : parent.skip;
        Task far = near == null ? null : near.skip;
        skip = near != null && far != null && depth - 1 - near.depth == near.depth - far.depth ? far : parent;
    }

    /** The innermost implicit task of the thread that runs it, or that will be asked to. */
    public abstract ImplicitTask member();

    public final boolean is(int flag) {
        return (flags & flag) != 0;
    }

    /** If it sleeps at a task scheduling point, wakes it to test its condition again. */
    public final void wake() {
        if (waiting != null && waiting.runsTasks() && member().thread.task == this)
            member().thread.wake();
    }

    public final CallStack stack() {
        return requireNonNull(stack);
    }

    /** Null unless it has code, and a native tool is attached. */
    public final @Nullable Trail trail() {
        return stack == null ? null : stack.trail;
    }

    /** How deep calls nest on its thread's stack. */
    public final int callDepth() {
        return stack == null ? 0 : stack.depth();
    }

    /** Whether a construct in it has reported its begin and not yet its end. */
    public final boolean isInConstruct() {
        return cursor != null || group != null || openMasked > 0;
    }

    /** Makes this the task's code until it is done. Any code that the task was running is then its code again. */
    public final void call(CallStack code, Runnable then) {
        CallStack outer = stack;
        Runnable outerThen = onDone;
        stack = code;
        onDone = () -> {
            stack = outer;
            onDone = outerThen;
            then.run();
        };
    }

    public final void finishCode() {
        requireNonNull(onDone).run();
    }

    public final boolean descendsFrom(Task ancestor) {
        Task task = this;
        while (task != null && task.depth > ancestor.depth)
            task = task.skip != null && task.skip.depth >= ancestor.depth ? task.skip : task.parent;
        return task == ancestor;
    }

    /** A callback finds a task that has code inside the runtime. */
    public final boolean hasCode() {
        return stack != null;
    }

    public final boolean hasExitFrame() {
        return stack != null && parent != null;
    }

    /** Its frames, but for their flags. */
    public final Frame frame(boolean withExit, boolean withEnter) {
        if (frame == null) frame = new Frame();
        long address = STACK_TOP - ((long) member().thread.number << 26) - (long) FRAME_BYTES * depth;
        frame.exitFrame = withExit ? address : 0;
        frame.enterFrame = withEnter ? address - FRAME_BYTES / 2 : 0;
        return frame;
    }

    /** Stands in for the task of a thread that has none. */
    public static final class None extends Task {
        None(Slots slots, Icvs icvs) {
            super(slots, null, 0, icvs);
        }

        @Override
        public ImplicitTask member() {
            throw new IllegalStateException("the thread has no task");
        }
    }
}
