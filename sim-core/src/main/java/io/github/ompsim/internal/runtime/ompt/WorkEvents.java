package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.schedule.Dispatcher;
import io.github.ompsim.schedule.internal.StaticDispatcher;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The {@code work} and {@code dispatch} events of worksharing constructs and taskloops, as the profile reports them. */
public record WorkEvents(Events events, Tools tools, Profile profile) {
    public void begin(Cursor cursor, int teamSize) {
        if (cursor.op.work() == Op.Work.SINGLE || cursor.work.isHandedOut()) events.runtimeStarted();
        if (isHidden(cursor)) return;
        boolean gcc = isGccLoop(cursor);
        OmpThread t = cursor.thread;
        // The call that forks the team has not yet called the region's code.
        boolean early = gcc && cursor.op.gcc() == Op.GccEntry.WITH_TEAM && cursor.index == 0;
        t.team().forkedWithLoop |= early;
        t.task.exitNoted &= !early || t.team().left;
        events.work(
                t,
                type(cursor),
                Endpoint.BEGIN,
                cursor.work.count,
                gcc ? GccCalls.workBegin(cursor) : cursor.op.code());
        t.task.exitNoted |= early && cursor.op.work() == Op.Work.SECTIONS;
        if (gcc) {
            cursor.reportedAs = DispatchKind.WS_LOOP_CHUNK;
            boolean sections = cursor.op.work() == Op.Work.SECTIONS;
            cursor.origin = sections ? 1 : cursor.op.doacross() ? 0 : t.operand(3);
            cursor.step = sections || cursor.op.doacross() ? 1 : t.operand(4);
        } else if (!isBlock(cursor)) {
            firstDispatch(cursor, teamSize);
        }
    }

    /** Decides whether each chunk is reported, and emits the one event that a quirk puts in their place. */
    private void firstDispatch(Cursor cursor, int teamSize) {
        Workshare work = cursor.work;
        boolean sections = cursor.op.work() == Op.Work.SECTIONS;
        DispatchKind kind = sections
                ? DispatchKind.SECTION
                : cursor.op.work() == Op.Work.FOR ? DispatchKind.WS_LOOP_CHUNK : DispatchKind.DISTRIBUTE_CHUNK;
        long size = work.isCompiled()
                ? Math.min(work.count, requireNonNull(work.schedule).asked().chunk())
                : 0;
        if ((sections || work.isCompiled()) && teamSize == 1 && profile.has(Quirk.SERIAL_NO_DISPATCH)) return;
        if (sections && profile.has(Quirk.SECTION_DISPATCH_ONCE)) {
            dispatch(cursor.thread, kind, 0, 0, cursor.op.code());
        } else if (work.isCompiled() && ((StaticDispatcher) work.dispatcher).chunks(cursor.index) == 0) {
            if (profile.has(Quirk.DISPATCH_EMPTY_CHUNK))
                dispatch(cursor.thread, kind, work.first + work.count, 0, null);
        } else if (size > 0 && profile.has(Quirk.DISPATCH_FIRST_CHUNK_ONLY)) {
            dispatch(
                    cursor.thread,
                    kind,
                    work.first + ((StaticDispatcher) work.dispatcher).start(cursor.index, 0),
                    size,
                    null);
        } else {
            cursor.reportedAs = kind;
        }
    }

    public void end(Cursor cursor) {
        Op.Work construct = cursor.op.work();
        if (isHidden(cursor)
                || (cursor.type == WorkType.SINGLE_EXECUTOR && profile.has(Quirk.SINGLE_NO_END))
                || (construct == Op.Work.SECTIONS && profile.has(Quirk.SECTIONS_END_MISSING))
                || (cursor.cancelled
                        && (cursor.work.isHandedOut() || isGccLoop(cursor))
                        && profile.has(Quirk.CANCEL_SKIPS_WORK_END))) return;
        Task outer = cursor.thread.team().encountering;
        boolean inDistribute = construct == Op.Work.FOR
                && outer != null
                && outer.cursor != null
                && outer.cursor.op.code().equals(cursor.op.code());
        WorkType type = inDistribute && profile.has(Quirk.LOOP_ENDS_AS_DISTRIBUTE) ? WorkType.DISTRIBUTE : type(cursor);
        events.work(
                cursor.thread,
                type,
                Endpoint.END,
                isBlock(cursor) ? 1 : 0,
                isGccLoop(cursor) ? GccCalls.workEnd(cursor) : cursor.op.code());
    }

    /** The type of a worksharing loop: that of the schedule that was asked for, or of the one that really runs. */
    public WorkType loopType(String asked, Dispatcher.Kind runs, int threads) {
        String name = asked;
        if (profile.has(Quirk.LOOP_KIND_EFFECTIVE)) {
            boolean serial = threads == 1 && (asked.equals("guided") || asked.equals("auto"));
            name = serial ? "static" : runs.name().toLowerCase(Locale.ROOT);
        }
        return switch (name) {
            case "static" -> WorkType.LOOP_STATIC;
            case "dynamic" -> WorkType.LOOP_DYNAMIC;
            case "guided" -> WorkType.LOOP_GUIDED;
            default -> WorkType.LOOP_OTHER;
        };
    }

    /** As it is built, LLVM's entry point for the {@code strict} modifier leaves no frame of its own. */
    public CodePointer taskloopCode(Op.Taskloop op) {
        return op.strict() && !profile.has(Quirk.GCC_TASKS) ? op.code() : events.filter.throughRuntime(op.code());
    }

    public void taskloop(OmpThread t, Endpoint endpoint, long count, CodePointer code) {
        if (!isHidden(count)) events.work(t, WorkType.TASKLOOP, endpoint, count, code);
    }

    public void taskloopChunk(OmpThread t, ExplicitTask task) {
        if (task.wasQueued || !profile.has(Quirk.TASKLOOP_AT_ONCE_NO_DISPATCH))
            dispatch(t, DispatchKind.TASKLOOP_CHUNK, task.reportedStart, task.chunkSize, null);
    }

    private void dispatch(OmpThread t, DispatchKind kind, long start, long size, @Nullable CodePointer section) {
        tools.chunkSeries++;
        tools.dispatch(t, t.team().region, t.task.slots, kind, start, size, section);
    }

    /** Whether it goes through LLVM's versions of GCC's entry points for loops. */
    private boolean isGccLoop(Cursor cursor) {
        return cursor.op.work() == Op.Work.SECTIONS
                ? profile.has(Quirk.SECTIONS_AS_LOOP)
                : cursor.work.isHandedOut() && profile.has(Quirk.GCC_LOOPS);
    }

    private WorkType type(Cursor cursor) {
        return cursor.type == WorkType.SECTIONS && isGccLoop(cursor) ? WorkType.LOOP_DYNAMIC : cursor.type;
    }

    private boolean isHidden(Cursor cursor) {
        Op.GccEntry entry = cursor.op.gcc();
        return (cursor.work.isCompiled() && profile.has(Quirk.STATIC_LOOPS_UNREPORTED))
                || (entry == Op.GccEntry.COPYING && profile.has(Quirk.SINGLE_NO_END))
                || (isHidden(cursor.work.count) && !(entry == Op.GccEntry.WITH_TEAM && isGccLoop(cursor)));
    }

    private boolean isHidden(long count) {
        return count == 0 && profile.has(Quirk.EMPTY_LOOP_NO_WORK);
    }

    private static boolean isBlock(Cursor cursor) {
        return cursor.op.work() == Op.Work.SINGLE || cursor.op.work() == Op.Work.SCOPE;
    }
}
