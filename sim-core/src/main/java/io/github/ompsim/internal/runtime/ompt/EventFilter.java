package io.github.ompsim.internal.runtime.ompt;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Dependences;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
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

    public int parallelFlags(boolean ifFalse) {
        boolean byProgram = ifFalse && profile.has(Quirk.SERIAL_INVOKER_PROGRAM);
        return ParallelFlags.TEAM | (byProgram ? ParallelFlags.INVOKER_PROGRAM : ParallelFlags.INVOKER_RUNTIME);
    }

    public @Nullable SyncKind barrier(Op.BarrierKind kind) {
        return switch (kind) {
            case EXPLICIT -> SyncKind.BARRIER_EXPLICIT;
            case WORKSHARE, LAST_WORKSHARE -> SyncKind.BARRIER_IMPLICIT_WORKSHARE;
            case COPY, CLANG_COPY ->
                profile.has(Quirk.COPY_BARRIER_AS_WORKSHARE)
                        ? SyncKind.BARRIER_IMPLICIT_WORKSHARE
                        : SyncKind.BARRIER_IMPLEMENTATION;
            case COPYPRIVATE -> SyncKind.BARRIER_IMPLEMENTATION;
            case SILENT, GCC_ONLY -> null;
        };
    }

    public int taskFlags(ExplicitTask task, int flags) {
        boolean serial = task.team.size == 1 && task.onReady == null && profile.has(Quirk.SERIAL_TASKS_UNDEFERRED);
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
        return List.copyOf(reported);
    }

    @Nullable
    List<Dependence> doacross(List<Dependence> iteration, int teamSize) {
        return teamSize == 1 && profile.has(Quirk.SERIAL_NO_DOACROSS) ? null : iteration;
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
        DataOp op = async && !hidesNowait() ? DataOp.valueOf(data.op.name() + "_ASYNC") : data.op;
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
