package io.github.ompsim.internal.runtime.ompt;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Dependences;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The quirks that only drop or alter an event. Each method takes what the standard would report, and returns what the
 * profile reports, or null for no event. It acts before events are counted, so one that is dropped costs no time.
 */
public final class EventFilter {
    /** The arguments of a data operation. */
    public record DataArguments(DataOp op, long src, int srcDevice, long dest, int destDevice, long bytes) {}

    private final Profile profile;
    private final boolean draft;

    EventFilter(Profile profile) {
        this.profile = profile;
        draft = profile.has(Quirk.DRAFT_EVENTS);
    }

    /** Whether the reductions of tasks and {@code simd} loops have events. If not, the code need not request them. */
    public static boolean reportsCombining(Profile profile) {
        return !profile.has(Quirk.TASK_AND_SIMD_NO_REDUCTION) && profile.answer(Callback.REDUCTION) != SetResult.NEVER;
    }

    public int parallelFlags(boolean ifFalse) {
        boolean byProgram = (ifFalse && profile.has(Quirk.SERIAL_INVOKER_PROGRAM)) || profile.has(Quirk.GCC_REGIONS);
        return ParallelFlags.TEAM | (byProgram ? ParallelFlags.INVOKER_PROGRAM : ParallelFlags.INVOKER_RUNTIME);
    }

    /** Whether these are the flags of a region whose false {@code if} makes clang's code call the body itself. */
    public boolean isIfFalse(int flags) {
        return (flags & ParallelFlags.INVOKER_PROGRAM) != 0 && !profile.has(Quirk.GCC_REGIONS);
    }

    /** The code pointer of an event that LLVM makes in a function which another of its own has called. */
    public CodePointer throughRuntime(CodePointer code) {
        return profile.has(Quirk.CODE_IN_RUNTIME) ? CodePointer.RUNTIME : code;
    }

    @Nullable
    CodePointer mutexCode(OmpThread t, Callback<?> callback, MutexKind kind, CodePointer code) {
        boolean lost = callback == Callback.MUTEX_RELEASED && kind == MutexKind.CRITICAL && t.number != 0;
        return lost && profile.has(Quirk.CRITICAL_RELEASE_WITHOUT_CODE) ? null : code;
    }

    public @Nullable SyncKind barrier(Op.BarrierKind kind) {
        if (kind != Op.BarrierKind.SILENT && profile.has(Quirk.GCC_BARRIERS)) return SyncKind.BARRIER_IMPLEMENTATION;
        return switch (kind) {
            case EXPLICIT -> SyncKind.BARRIER_EXPLICIT;
            case WORKSHARE, LAST_WORKSHARE -> SyncKind.BARRIER_IMPLICIT_WORKSHARE;
            case COPY, CLANG_COPY ->
                profile.has(Quirk.COPY_BARRIER_AS_WORKSHARE)
                        ? SyncKind.BARRIER_IMPLICIT_WORKSHARE
                        : SyncKind.BARRIER_IMPLEMENTATION;
            case COPYPRIVATE, GCC_ONLY -> SyncKind.BARRIER_IMPLEMENTATION;
            case COPYPRIVATE_END ->
                profile.has(Quirk.COPYPRIVATE_NO_WORKSHARE_BARRIER)
                        ? SyncKind.BARRIER_IMPLEMENTATION
                        : SyncKind.BARRIER_IMPLICIT_WORKSHARE;
            case SILENT -> null;
        };
    }

    /** Whether the compiler makes no call for this barrier. */
    public boolean omits(Op.BarrierKind kind) {
        return profile.has(Quirk.GCC_BARRIERS)
                ? kind == Op.BarrierKind.LAST_WORKSHARE || kind == Op.BarrierKind.CLANG_COPY
                : kind == Op.BarrierKind.GCC_ONLY;
    }

    public @Nullable CodePointer barrierCode(OmpThread t, Op.Barrier op) {
        if (!profile.has(Quirk.GCC_BARRIERS)) return op.cancellable() ? throughRuntime(op.code()) : op.code();
        return GccCalls.barrier(op, op.kind() == Op.BarrierKind.WORKSHARE ? t.member().lastWork : null);
    }

    /** Whether the call for this barrier notes the task's frame. */
    public boolean notesFrame(Op.Barrier op) {
        return op.kind() != Op.BarrierKind.SILENT && !(op.cancellable() && profile.has(Quirk.GCC_BARRIERS));
    }

    /** Whether a barrier that a cancellation of its region has opened reports that. */
    public boolean reportsCancelAtBarrier() {
        return !profile.has(Quirk.GCC_BARRIERS);
    }

    public SyncKind closingBarrier(ImplicitTask member) {
        boolean stale = member.index == 0 && member.thread.ranLeagueLast && profile.has(Quirk.CLOSING_KIND_STALE);
        return member.is(TaskFlags.INITIAL) || stale ? SyncKind.BARRIER_TEAMS : SyncKind.BARRIER_IMPLICIT_PARALLEL;
    }

    /** The code pointer of an undeferred task, once the wait for its dependences has used up the one that gcc's call stored. */
    public CodePointer afterDependences(CodePointer code) {
        return profile.has(Quirk.GCC_TASKS) ? CodePointer.RUNTIME : code;
    }

    /** The code pointer of a {@code parallel_end}. */
    public @Nullable CodePointer endCode(Team team, @Nullable CodePointer code) {
        boolean lost = team.ifFalse || (team.forkedWithLoop && team.isSerial());
        return lost && profile.has(Quirk.END_WITHOUT_CODE) ? null : code;
    }

    boolean hidesInlineConstructs() {
        return profile.has(Quirk.INLINE_CONSTRUCTS_UNREPORTED);
    }

    public int taskFlags(ExplicitTask task, int flags) {
        boolean serial = task.team.isAlone() && task.onReady == null && profile.has(Quirk.SERIAL_TASKS_UNDEFERRED);
        return serial ? flags | TaskFlags.UNDEFERRED : flags;
    }

    public int mergeable(boolean clause) {
        return clause && !profile.has(Quirk.MERGEABLE_IGNORED) ? TaskFlags.MERGEABLE : 0;
    }

    @Nullable
    WorkType work(WorkType type) {
        if (type == WorkType.SCOPE && (draft || profile.has(Quirk.SCOPE_NO_WORK))) return null;
        boolean loop = type.number() >= WorkType.LOOP_STATIC.number();
        return loop && profile.has(Quirk.LOOP_KIND_GENERIC) ? WorkType.LOOP : type;
    }

    SyncKind sync(SyncKind kind) {
        boolean implicit = kind.number() >= SyncKind.BARRIER_IMPLICIT_WORKSHARE.number();
        if (draft && (implicit || kind.number() < SyncKind.TASKWAIT.number())) return SyncKind.BARRIER;
        return implicit && profile.has(Quirk.BARRIER_KIND_GENERIC) ? SyncKind.BARRIER_IMPLICIT : kind;
    }

    MutexKind mutex(MutexKind kind) {
        if (!profile.has(Quirk.TEST_LOCK_AS_LOCK)) return kind;
        return switch (kind) {
            case TEST_LOCK -> MutexKind.LOCK;
            case TEST_NEST_LOCK -> MutexKind.NEST_LOCK;
            default -> kind;
        };
    }

    int hint(Callback<?> callback, MutexKind kind, int hint) {
        boolean lock = kind != MutexKind.CRITICAL && kind != MutexKind.ATOMIC;
        if (!lock && profile.has(Quirk.CRITICAL_HINT_DROPPED)) return 0;
        return callback == Callback.MUTEX_ACQUIRE && lock && profile.has(Quirk.LOCK_HINT_DROPPED) ? 0 : hint;
    }

    List<Dependence> dependences(List<Dependence> dependences) {
        boolean allMemory = profile.has(Quirk.ALL_MEMORY_AS_OUT)
                && dependences.stream().anyMatch(item -> Dependences.isOnAllMemory(item.type()));
        List<Dependence> reported = new ArrayList<>();
        if (allMemory) reported.add(new Dependence(0, DependenceType.OUT_ALL_MEMORY));
        for (Dependence item : dependences) {
            boolean out = item.type() == DependenceType.OUT;
            boolean writes = out || item.type() == DependenceType.INOUT || Dependences.isOnAllMemory(item.type());
            if (allMemory && writes) continue;
            boolean renamed = out && profile.has(Quirk.DEPEND_OUT_AS_INOUT);
            reported.add(renamed ? new Dependence(item.variable(), DependenceType.INOUT) : item);
        }
        if (profile.has(Quirk.GCC_TASKS)) {
            reported.sort(Comparator.comparing(item ->
                    item.type() == DependenceType.IN ? 2 : item.type() == DependenceType.MUTEXINOUTSET ? 1 : 0));
        }
        return List.copyOf(reported);
    }

    @Nullable
    List<Dependence> doacross(List<Dependence> iteration, Team team) {
        return team.isAlone() && profile.has(Quirk.SERIAL_NO_DOACROSS) ? null : iteration;
    }

    public @Nullable TargetKind target(Op.Target op, Endpoint endpoint) {
        boolean data = op.kind() != Op.Offload.TARGET && op.kind() != Op.Offload.UPDATE;
        if (data && endpoint == Endpoint.END && profile.has(Quirk.TARGET_DATA_NO_END)) return null;
        boolean nowait = op.nowait() && !hidesNowait();
        return switch (op.kind()) {
            case TARGET -> nowait ? TargetKind.NOWAIT : TargetKind.TARGET;
            case DATA_BEGIN, ENTER_DATA -> nowait ? TargetKind.ENTER_DATA_NOWAIT : TargetKind.ENTER_DATA;
            case DATA_END, EXIT_DATA -> nowait ? TargetKind.EXIT_DATA_NOWAIT : TargetKind.EXIT_DATA;
            case UPDATE -> nowait ? TargetKind.UPDATE_NOWAIT : TargetKind.UPDATE;
        };
    }

    /** The callback is {@code target_data_op}, or its EMI form, whose arguments a device's trace record has too. */
    public DataArguments dataOp(Callback<?> callback, DataArguments data, boolean async) {
        boolean directed = data.op == DataOp.TRANSFER_TO_DEVICE || data.op == DataOp.TRANSFER_FROM_DEVICE;
        DataOp op = directed && profile.isOpenMp6() ? DataOp.TRANSFER : data.op;
        if (async && !hidesNowait()) op = DataOp.valueOf(op.name() + "_ASYNC");
        if (profile.has(Quirk.DELETE_WITHOUT_SIZE)) {
            if (data.op == DataOp.DELETE) return new DataArguments(op, data.dest, data.destDevice, 0, -1, 0);
            if (data.op == DataOp.DISASSOCIATE)
                return new DataArguments(op, data.src, data.srcDevice, 0, data.destDevice, 0);
        }
        boolean noAddress = data.op == DataOp.ALLOC && !callback.emi() && profile.has(Quirk.ALLOC_WITHOUT_ADDRESS);
        return new DataArguments(op, data.src, data.srcDevice, noAddress ? 0 : data.dest, data.destDevice, data.bytes);
    }

    private boolean hidesNowait() {
        return draft || profile.has(Quirk.TARGET_NOWAIT_PLAIN_KINDS);
    }
}
