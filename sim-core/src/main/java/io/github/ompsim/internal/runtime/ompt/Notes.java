package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;

/**
 * The state of a thread and the frames of a task. LLVM does not work them out when it is asked, but notes them at some of its
 * entry points, so they stay as the last of those left them. Every run takes the notes, and quirks decide whether a tool
 * reads them or the truth.
 */
public final class Notes {
    private final boolean statesLag;
    private final boolean framesLag;
    private final int kind;

    /** Whether the program enters through GCC's entry points. */
    private final boolean gcc;

    Notes(Profile profile) {
        statesLag = profile.has(Quirk.STATES_LAG);
        framesLag = profile.has(Quirk.FRAMES_LAG);
        kind = profile.has(Quirk.FRAMES_AS_CFA) ? Frame.CFA : Frame.FRAME_POINTER;
        gcc = profile.has(Quirk.GCC_REGIONS);
    }

    State state(OmpThread t) {
        // Only a signal finds a thread inside the wait for a lock, which LLVM's critical sections use too.
        State waits = t.isBlocked() && t.task.waiting != null ? t.task.waiting.state() : null;
        if (statesLag && (waits == State.WAIT_LOCK || waits == State.WAIT_CRITICAL)) return State.WAIT_LOCK;
        if (statesLag) return t.notedState;
        Task task = t.task;
        if (task instanceof Task.None) return t.number == 0 ? State.WORK_SERIAL : State.IDLE;
        if (task.waiting != null) return task.waiting.state();
        return task.member().team.level == 0 ? State.WORK_SERIAL : State.WORK_PARALLEL;
    }

    long waitId(OmpThread t) {
        boolean hidden = statesLag && t.notedState != State.WAIT_ORDERED;
        return t.task.waiting == null || hidden ? 0 : t.task.waiting.id();
    }

    public Frame frame(Task asked) {
        Task task = asked.actor == null ? asked : asked.actor;
        Frame frame = task.frame(
                framesLag ? task.exitNoted : task.hasExitFrame(), framesLag ? task.enterNoted : task.hasCode());
        // Before it moved to the flag cfa, LLVM set no flags for the first initial task until that called a task.
        boolean isFirst = task.parent == null && task.member().thread.number == 0;
        if (framesLag && kind != Frame.CFA && isFirst && !task.callsTask && !task.calledTask) return frame;
        frame.exitFlags = kind | (framesLag && task.calledByProgram ? Frame.APPLICATION : Frame.RUNTIME);
        frame.enterFlags = kind | (framesLag && task.callsTask ? Frame.APPLICATION : Frame.RUNTIME);
        return frame;
    }

    /** The task has called an entry point that notes its frame, and clears it on return. */
    public static void enter(Task task) {
        task.enterNoted = true;
        task.staysEntered = false;
    }

    /** The members of a new region or league, the primary first, for which LLVM needs a team of this size. */
    public void forking(List<ImplicitTask> members, int size) {
        ImplicitTask primary = members.get(0);
        Team team = primary.team;
        if (team.isSerial() || team.activeLevel > 1 || (team.group.oneOfSeveral && !team.inLeague)) return;
        OmpThread t = primary.thread;
        if (!team.usesReserve()) {
            if (size > t.keptTeamSize) t.keptTeamParent = primary.parent;
            t.keptTeamSize = size;
        }
        for (ImplicitTask worker : members.subList(1, members.size())) {
            worker.notedParent = t.keptTeamParent;
            worker.team.hasStaleWorkers |= worker.notedParent != worker.parent;
        }
    }

    void implicitTaskBegins(ImplicitTask task) {
        Team team = task.team;
        // LLVM notes the frame before it has made the task of a light team.
        if (team.ifFalse && team.isLight()) requireNonNull(task.parent).exitNoted = true;
        boolean primaryOfReserve = team.usesReserve() && task.index == 0;
        if (task.parent != null && !team.isSerial() && !primaryOfReserve) task.thread.notedState = State.WORK_PARALLEL;
    }

    void implicitTaskBegan(ImplicitTask task) {
        if (task.parent == null) task.thread.notedState = State.WORK_SERIAL;
        if (task.is(TaskFlags.INITIAL)) return;
        if (task.team.isSerial() || gcc) task.thread.notedState = State.WORK_PARALLEL;
        task.exitNoted = !marksOuterExit(task.team);
        requireNonNull(task.parent).exitNoted |= marksOuterExit(task.team);
    }

    /** For a region in the serial one that it adds to a team of a league, LLVM takes the wrong task's frame. */
    private boolean marksOuterExit(Team team) {
        Team outer = team.outer();
        return !gcc && !team.ifFalse && team.isSerial() && outer != null && outer.reservedWorkers != null;
    }

    public void codeEnded(ImplicitTask task) {
        task.exitNoted = false;
        if (marksOuterExit(task.team)) requireNonNull(task.parent).exitNoted = false;
        if (task.is(TaskFlags.INITIAL)) task.thread.ranLeagueLast = true;
        else if (task.index > 0 || !(task.team.calledByProgram || task.team.isSerial()))
            task.thread.ranLeagueLast = false;
        if (!task.team.isSerial()) task.thread.notedState = State.OVERHEAD;
    }

    public void joined(ImplicitTask primary) {
        Team team = primary.team;
        Task encountering = requireNonNull(team.encountering);
        primary.joined = true;
        if (primary.slots.isBorrowed()) Ancestry.borrower(Ancestry.lender(primary)).actor = null;
        if (!team.unannounced && !(team.reservedWorkers != null && team.isSerial()))
            encountering.staysEntered = encountering.enterNoted = team.ifFalse || (team.inLeague && team.isSerial());
        if (gcc && team.isLight() && !team.forkedWithLoop) encountering.exitNoted = false;
        primary.thread.notedState = working(requireNonNull((team.ifFalse ? team : team.heavy()).outer()));
        if (gcc && encountering.member().team.reservedWorkers != null && team.isSerial())
            primary.thread.notedState = State.WORK_PARALLEL;
    }

    /** The thread has come to a {@code task} construct. */
    public void meetingTask(OmpThread t, boolean ifFalse) {
        if (!gcc) return;
        enter(t.task);
        if (ifFalse) t.notedState = State.WORK_PARALLEL;
    }

    /** A task whose {@code if} is false is the current one already, and the program calls its code. */
    void creating(OmpThread t, ExplicitTask task, boolean hasDependences) {
        Task creator = task.creator;
        boolean byProgram = task.isCalledInPlace();
        if (byProgram) {
            t.shown = task;
            task.calledByProgram = creator.callsTask = !creator.enterNoted;
            task.exitNoted = task.calledByProgram || gcc;
        }
        enter(creator);
        task.enterNoted = task.staysEntered = hasDependences;
    }

    public void starting(OmpThread t, ExplicitTask task) {
        if (task.isCalledInPlace()) return;
        task.stateBefore = t.notedState;
        t.notedState = working(t.team());
        task.exitNoted = true;
    }

    public void leaving(OmpThread t, ExplicitTask task) {
        if (task.isCalledInPlace()) return;
        t.notedState = task.stateBefore;
        task.exitNoted = task.is(TaskFlags.UNTIED);
    }

    public void left(OmpThread t, ExplicitTask task) {
        if (!task.isCalledInPlace()) return;
        task.creator.callsTask = false;
        task.creator.calledTask = true;
        if (gcc) t.notedState = task.stateBefore;
    }

    /** LLVM waits at its shutdown if the initial task has had tasks that others complete. */
    public void shuttingDown(ImplicitTask initial) {
        if (initial.team.foundTasks) initial.thread.notedState = State.WORK_SERIAL;
    }

    private static State working(Team team) {
        return team.isSerial() ? State.WORK_SERIAL : State.WORK_PARALLEL;
    }
}
