package io.github.ompsim.internal.runtime.ompt;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Dependences;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Callbacks;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The host's callbacks, with their arguments, which pass through the filter on their way to tools. */
public final class Events implements Dependences.Listener {
    private static final int NO_TOOL = -2;
    private static final int NO_CALLBACK = -1;

    public final EventFilter filter;
    public final Notes notes;
    public final SlotMoves moves;
    private final Tools tools;
    private final Profile profile;
    private long edges;
    private boolean runtimeStarted;

    public Events(Tools tools, Profile profile) {
        this.tools = tools;
        this.profile = profile;
        notes = tools.notes;
        moves = tools.moves;
        filter = new EventFilter(profile);
    }

    /** The first of four new happens-before edges. */
    public long edge() {
        edges += 4;
        return edges;
    }

    public Slots slots() {
        return new Slots(edge());
    }

    @Override
    public boolean isObserved() {
        return tools.isObserved();
    }

    @Override
    public void released(OmpThread t, long edge) {
        if (isObserved()) tools.observe(t, (observer, tool) -> observer.released(edge));
    }

    @Override
    public void acquired(OmpThread t, long edge) {
        if (isObserved()) tools.observe(t, (observer, tool) -> observer.acquired(edge));
    }

    /** Releases an object, and of each owner that only it kept alive. */
    public void retire(OmpThread t, Slots object) {
        if (!isObserved()) return;
        for (Slots next = object; next != null && --next.holds == 0; next = next.owner) {
            Slots dead = next.reclaimed();
            tools.observe(t, (observer, tool) -> observer.retired(tool.data(dead)));
        }
    }

    /** Makes a change to what a thread has noted of earlier regions, whose tasks an inquiry may find after their end. */
    public void noting(OmpThread t, Runnable change) {
        Task[] before = {t.keptTeamParent, t.lastSerial};
        change.run();
        if (!isObserved() || !profile.has(Quirk.ANCESTORS_BY_SCHEDULE)) return;
        for (Task noted : new Task[] {t.keptTeamParent, t.lastSerial}) {
            if (noted != null) noted.slots.holds++;
        }
        for (Task noted : before) {
            if (noted != null) retire(t, noted.slots);
        }
    }

    /** The program has done something that makes LLVM's runtime initialise itself. */
    public void runtimeStarted() {
        runtimeStarted = true;
    }

    /** The program gets the answer of the last tool under study. Observers must not change what it does. */
    public int controlTool(OmpThread t, long command, long modifier, LongSupplier pointer, CodePointer code) {
        if (!runtimeStarted && profile.has(Quirk.CONTROL_TOOL_TOO_EARLY)) return NO_TOOL;
        boolean anyTool = tools.recipients().stream().anyMatch(tool -> tool.underStudy && tool.isActive());
        int[] result = {anyTool ? NO_CALLBACK : NO_TOOL};
        Notes.enter(t.task);
        long argument = pointer.getAsLong();
        tools.emit(t, Callback.CONTROL_TOOL, (f, tool) -> {
            int answer = f.call(command, modifier, argument, code);
            if (tool.underStudy) result[0] = answer;
        });
        return result[0];
    }

    public void threadBegin(OmpThread t, ThreadType type) {
        t.announced = true;
        tools.emit(t, Callback.THREAD_BEGIN, (f, tool) -> f.call(type, tool.data(t.slots)));
    }

    public void threadEnd(OmpThread t) {
        tools.emit(t, Callback.THREAD_END, (f, tool) -> f.call(tool.data(t.slots)));
    }

    public void idle(OmpThread t, Endpoint endpoint) {
        tools.emit(t, Callback.IDLE, (f, tool) -> f.call(endpoint));
    }

    /** Returns the slots that tools were shown. */
    public Slots parallelBegin(OmpThread t, Slots region, int requested, int flags, @Nullable CodePointer code) {
        Task task = t.task;
        Slots shown = moves.standIn(region);
        if (code != null) Notes.enter(task);
        tools.emit(
                t,
                Callback.PARALLEL_BEGIN,
                (f, tool) ->
                        f.call(tool.data(task.slots), notes.frame(task), tool.data(shown), requested, flags, code));
        moves.copy(t, shown, region);
        if (!filter.isIfFalse(flags)) t.notedState = State.OVERHEAD;
        return shown;
    }

    public void retireStandIn(OmpThread t, Slots standIn, Slots object) {
        if (standIn != object) retire(t, standIn);
    }

    public void parallelEnd(OmpThread t, Slots region, int flags, @Nullable CodePointer code) {
        // LLVM looks one level out, which is too far if it has left the region already.
        Ancestry.Ancestor outer = t.shown != null && t.shown.slots.isBorrowed() ? tools.ancestry.task(t, 1) : null;
        Task task = outer == null ? t.task : outer.task();
        tools.emit(
                t, Callback.PARALLEL_END, (f, tool) -> f.call(tool.data(region), tool.data(task.slots), flags, code));
    }

    /** The region that the initial tasks of a league are said to be in. */
    public Slots leagueRegion(Slots region, int teams) {
        if (teams > 1 || !profile.has(Quirk.ONE_TEAM_FRESH_REGION)) return region;
        return slots().within(region);
    }

    /** Whether LLVM says nothing of the begin or the end of a region whose {@code if} is false. */
    public boolean isSilent(Team team, OmpThread t) {
        return team.ifFalse && t.notedState == State.OVERHEAD && profile.has(Quirk.SERIAL_BEGIN_LOST);
    }

    public void implicitTaskBegin(ImplicitTask task) {
        OmpThread t = task.thread;
        if (task.parent == null && profile.has(Quirk.DRAFT_EVENTS)) {
            tools.emit(
                    t,
                    Callback.TASK_CREATE,
                    (f, tool) -> f.call(null, null, tool.data(task.slots), task.flags, false, null));
            return;
        }
        Task outer = task.parent;
        if (profile.has(Quirk.TASK_DATA_REUSED)
                && task.index == 0
                && outer != null
                && outer.member().team.level > 0
                && outer.member().team.size == 1) {
            moves.copy(t, outer.slots, task.slots);
        }
        notes.implicitTaskBegins(task);
        implicitTask(task, Endpoint.BEGIN, task.team.region, task.team.reportedSize);
        notes.implicitTaskBegan(task);
    }

    public void implicitTaskEnd(ImplicitTask task) {
        if (task.parent == null && profile.has(Quirk.DRAFT_EVENTS)) return;
        boolean quirk = profile.has(Quirk.TASK_END_ARGUMENTS);
        boolean primary = task.is(TaskFlags.IMPLICIT) && task.index == 0;
        implicitTask(
                task,
                Endpoint.END,
                quirk && task.parent == null ? task.team.region : null,
                quirk && primary ? task.team.reportedSize : 0);
    }

    /** A worker has begun its closing barrier, and another team may reuse its task's record before it ends that. */
    public void keepSlots(OmpThread t) {
        if (!profile.has(Quirk.SLOTS_MOVE)) return;
        if (t.keptSlots == null) t.keptSlots = moves.standIn(t.slots);
        moves.copy(t, t.task.slots, t.keptSlots);
        t.member().endingSlots = t.keptSlots;
    }

    private static Slots endingSlots(ImplicitTask task) {
        return task.endingSlots == null ? task.slots : task.endingSlots;
    }

    /** The end of a closing barrier. */
    public void closed(ImplicitTask member, SyncKind kind, @Nullable CodePointer code) {
        OmpThread t = member.thread;
        Team team = member.team;
        // LLVM's primary thread then reports it from its wait for the tasks, which knows less.
        boolean afterTasks = team.foundTasks && member.index == 0 && !team.inLeague;
        boolean inOuter = afterTasks && team.usesReserve() && profile.has(Quirk.BARRIER_ENDS_IN_OUTER_TASK);
        Slots task = inOuter && member.parent != null ? member.parent.slots : endingSlots(member);
        CodePointer reported = afterTasks && profile.has(Quirk.END_WITHOUT_CODE) ? null : code;
        t.notedState = State.OVERHEAD;
        sync(t, Callback.SYNC_REGION_WAIT, kind, Endpoint.END, null, task, reported);
        member.waiting = null;
        sync(t, Callback.SYNC_REGION, kind, Endpoint.END, null, task, reported);
        member.hasLeftTeam = member.index == 0 && !team.isLight();
    }

    private void implicitTask(ImplicitTask task, Endpoint endpoint, @Nullable Slots region, int actual) {
        tools.emit(
                task.thread,
                Callback.IMPLICIT_TASK,
                (f, tool) -> f.call(
                        endpoint,
                        tool.dataOrNull(region),
                        tool.data(endpoint == Endpoint.END ? endingSlots(task) : task.slots),
                        actual,
                        task.reportedIndex(),
                        task.flags));
    }

    void work(OmpThread t, WorkType type, Endpoint endpoint, long count, @Nullable CodePointer code) {
        WorkType reported = filter.work(type);
        if (reported == null) return;
        Task task = type == WorkType.SINGLE_EXECUTOR ? teamMember(t) : t.task;
        tools.emit(
                t,
                Callback.WORK,
                (f, tool) ->
                        f.call(reported, endpoint, tool.data(t.team().region), tool.data(task.slots), count, code));
    }

    private Task teamMember(OmpThread t) {
        Task task = t.task;
        while (profile.has(Quirk.SERIAL_NEST_KEEPS_TASK) && task instanceof ImplicitTask member) {
            ExplicitTask kept = member.keptTask();
            if (kept == null) break;
            task = kept.member;
        }
        return task;
    }

    public void masked(OmpThread t, Endpoint endpoint, CodePointer code) {
        if (filter.hidesInlineConstructs()) return;
        tools.emit(
                t,
                Callback.MASKED,
                (f, tool) -> f.call(endpoint, tool.data(t.team().region), tool.data(teamMember(t).slots), code));
    }

    /** {@code sync_region}, {@code sync_region_wait} or {@code reduction}. */
    public void sync(
            OmpThread t,
            Callback<Callbacks.SyncRegion> callback,
            SyncKind kind,
            Endpoint endpoint,
            @Nullable Slots region,
            @Nullable CodePointer code) {
        sync(t, callback, kind, endpoint, region, t.task.slots, code);
    }

    private void sync(
            OmpThread t,
            Callback<Callbacks.SyncRegion> callback,
            SyncKind kind,
            Endpoint endpoint,
            @Nullable Slots region,
            Slots task,
            @Nullable CodePointer code) {
        tools.emit(
                t,
                callback,
                (f, tool) -> f.call(filter.sync(kind), endpoint, tool.dataOrNull(region), tool.data(task), code));
    }

    /** A taskgroup's events get copies of the slots, so what a tool writes there is lost. */
    public final class TaskgroupEvents {
        private final OmpThread t;
        private final CodePointer code;
        private final Slots region;
        private final Slots task;

        public TaskgroupEvents(OmpThread t, CodePointer code) {
            this.t = t;
            this.code = code;
            region = moves.standIn(t.team().region);
            task = moves.standIn(t.task.slots);
            moves.copy(t, t.team().region, region);
            moves.copy(t, t.task.slots, task);
        }

        public void emit(Callback<Callbacks.SyncRegion> callback, Endpoint endpoint) {
            sync(t, callback, SyncKind.TASKGROUP, endpoint, region, task, code);
            if (callback != Callback.SYNC_REGION) return;
            retireStandIn(t, region, t.team().region);
            retireStandIn(t, task, t.task.slots);
        }
    }

    public void reduction(OmpThread t, Slots region, @Nullable CodePointer code) {
        sync(t, Callback.REDUCTION, SyncKind.REDUCTION, Endpoint.BEGIN, region, code);
        sync(t, Callback.REDUCTION, SyncKind.REDUCTION, Endpoint.END, region, code);
    }

    public void syncAndWaitBegin(OmpThread t, SyncKind kind, Slots region, @Nullable CodePointer code) {
        sync(t, Callback.SYNC_REGION, kind, Endpoint.BEGIN, region, code);
        sync(t, Callback.SYNC_REGION_WAIT, kind, Endpoint.BEGIN, region, code);
        if (t.task.waiting != null && t.task.waiting.isBarrier()) t.notedState = t.task.waiting.state();
    }

    public void waitAndSyncEnd(OmpThread t, SyncKind kind, @Nullable Slots region, @Nullable CodePointer code) {
        sync(t, Callback.SYNC_REGION_WAIT, kind, Endpoint.END, region, code);
        boolean barrier = t.task.waiting != null && t.task.waiting.isBarrier();
        t.task.waiting = null;
        sync(t, Callback.SYNC_REGION, kind, Endpoint.END, region, code);
        if (barrier) t.notedState = State.WORK_PARALLEL;
    }

    /** {@code lock_init} or {@code mutex_acquire}. */
    public void mutex(
            OmpThread t,
            Callback<Callbacks.MutexAcquire> callback,
            MutexKind kind,
            int hint,
            long id,
            CodePointer code) {
        tools.emit(
                t,
                callback,
                (f, tool) ->
                        f.call(filter.mutex(kind), filter.hint(callback, kind, hint), Attachment.MUTEX_IMPL, id, code));
    }

    /** {@code mutex_acquired}, {@code mutex_released} or {@code lock_destroy}. */
    public void mutex(OmpThread t, Callback<Callbacks.Mutex> callback, MutexKind kind, long id, CodePointer code) {
        tools.emit(t, callback, (f, tool) -> f.call(filter.mutex(kind), id, filter.mutexCode(t, callback, kind, code)));
    }

    public void atomicBegin(OmpThread t, int hint, long edge, CodePointer code) {
        if (!profile.has(Quirk.ATOMIC_NO_MUTEX)) atomicMutex(t, hint, edge, code);
    }

    /** A thread has combined its copies with the originals on its own. */
    public void reduced(OmpThread t, Op.Reduce op, long atomicEdge) {
        if (!profile.has(Quirk.GCC_REDUCTIONS)) reduction(t, t.team().region, op.code());
        else if (!op.oneAtomic()) atomicMutex(t, 0, atomicEdge, op.code());
    }

    private void atomicMutex(OmpThread t, int hint, long edge, CodePointer code) {
        long id = Waiting.RUNTIME_IDS + edge;
        mutex(t, Callback.MUTEX_ACQUIRE, MutexKind.ATOMIC, hint, id, code);
        acquired(t, edge);
        mutex(t, Callback.MUTEX_ACQUIRED, MutexKind.ATOMIC, id, code);
        released(t, edge);
        mutex(t, Callback.MUTEX_RELEASED, MutexKind.ATOMIC, id, code);
    }

    public void atomicEnd(OmpThread t, Op.Release op) {
        if (op.flushes() && profile.has(Quirk.ATOMIC_FLUSH_REPORTED)) flush(t, op.code());
    }

    public void nestLock(OmpThread t, Endpoint endpoint, long id, CodePointer code) {
        tools.emit(t, Callback.NEST_LOCK, (f, tool) -> f.call(endpoint, id, code));
    }

    public void flush(OmpThread t, CodePointer code) {
        if (filter.hidesInlineConstructs()) return;
        tools.emit(t, Callback.FLUSH, (f, tool) -> f.call(tool.data(t.slots), code));
    }

    public void cancel(OmpThread t, Task task, int flags, @Nullable CodePointer code) {
        CodePointer reported = code != null && profile.has(Quirk.GCC_BARRIERS) ? CodePointer.RUNTIME : code;
        tools.emit(t, Callback.CANCEL, (f, tool) -> f.call(tool.data(task.slots), flags, reported));
    }

    public void error(OmpThread t, Severity severity, String message, CodePointer code) {
        if (filter.hidesInlineConstructs()) return;
        tools.emit(t, Callback.ERROR, (f, tool) -> f.call(severity, message, code));
    }

    public void taskCreate(OmpThread t, ExplicitTask task, boolean hasDependences) {
        Task creator = task.creator;
        notes.creating(t, task, hasDependences);
        tools.emit(
                t,
                Callback.TASK_CREATE,
                (f, tool) -> f.call(
                        tool.data(creator.slots),
                        notes.frame(creator),
                        tool.data(task.slots),
                        task.flags,
                        hasDependences,
                        task.reportedCode));
        t.shown = null;
    }

    public void taskSchedule(OmpThread t, Task prior, TaskStatus status, @Nullable Task next) {
        tools.emit(
                t,
                Callback.TASK_SCHEDULE,
                (f, tool) -> f.call(tool.data(prior.slots), status, next == null ? null : tool.data(next.slots)));
    }

    /** A task that was cancelled before it started. */
    public void taskDiscarded(OmpThread t, Task task, TaskStatus status) {
        if (profile.has(Quirk.DISCARDED_TASK_SWITCHED_OUT)) taskSchedule(t, task, status, t.task);
    }

    public void dependences(OmpThread t, Task task, List<Dependence> dependences) {
        tools.emit(
                t, Callback.DEPENDENCES, (f, tool) -> f.call(tool.data(task.slots), filter.dependences(dependences)));
    }

    public void doacross(OmpThread t, List<Dependence> iteration) {
        List<Dependence> reported = filter.doacross(iteration, t.team());
        if (reported != null) dependences(t, t.task, reported);
    }

    @Override
    public void taskDependence(OmpThread t, Task source, Task sink) {
        tools.emit(t, Callback.TASK_DEPENDENCE, (f, tool) -> f.call(tool.data(source.slots), tool.data(sink.slots)));
    }
}
