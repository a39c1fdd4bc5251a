package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.State;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A task that a construct has generated: by {@code task}, {@code taskloop}, {@code taskwait depend} or a device construct. */
public final class ExplicitTask extends Task {
    public final Task creator;
    public final CodePointer code;

    /** The code pointer of its {@code task_create}. */
    public CodePointer reportedCode;

    /** The team whose barriers wait for it. */
    public final Team team;

    /** The taskgroup that waits for it. */
    public final @Nullable Taskgroup enclosingGroup;

    /** Where it runs, and until it starts where it was created. */
    public ImplicitTask member;

    /** The task that its thread suspended to run it. */
    public @Nullable Task suspended;

    /** The same, from just after the switch is reported until the next. */
    public @Nullable Task scheduledOn;

    /** What LLVM had noted as its thread's state when it started. */
    public State stateBefore = State.WORK_SERIAL;

    /** Starts its body on a thread. Null once it has started. */
    public @Nullable Consumer<OmpThread> body;

    /** What a task does when it is ready, if that is not to join its team's queues. */
    public @Nullable Runnable onReady;

    public Dependences.@Nullable Node node;
    public int priority;

    /** Whether a device construct generated it, whatever its flags say. */
    public boolean isTarget;

    /** False for those of {@code target data}, whose block runs even in a cancelled region. */
    public boolean discardable = true;

    /** Whether it went through a queue, so that nobody waits for it to return. */
    public boolean wasQueued;

    /** Whether an untied task that went through no queue has been switched out. */
    public boolean restarted;

    public boolean ifFalse;
    public boolean ofTaskloop;
    public boolean ready;
    public boolean finished;

    /** Whether it was detached and its event has not been fulfilled. */
    public boolean awaitsEvent;

    public boolean bodyEnded;

    /** The iterations that a task of a {@code taskloop} has yet to be given. */
    public long chunkStart;

    public long chunkSize;
    public long reportedStart;

    /** {@code running} is the creator too, except where one task of a {@code taskloop} generates others. */
    public ExplicitTask(Slots slots, Task creator, Task running, int flags, CodePointer code) {
        super(slots.within(creator.slots), creator, flags, creator.icvs);
        this.creator = creator;
        this.code = code;
        reportedCode = code;
        enclosingGroup = running.group;
        group = running.group;
        member = running.member();
        team = member.team;
    }

    /** Whether the program calls its code where it stands, as for a {@code task} whose {@code if} is false. */
    public boolean isCalledInPlace() {
        return ifFalse && !ofTaskloop;
    }

    @Override
    public ImplicitTask member() {
        return member;
    }
}
