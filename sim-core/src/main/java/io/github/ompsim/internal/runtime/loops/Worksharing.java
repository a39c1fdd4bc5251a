package io.github.ompsim.internal.runtime.loops;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.ContentionGroup;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.DispatchPrices;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.LoopRecord;
import io.github.ompsim.internal.runtime.core.LoopSchedule;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Workshare;
import io.github.ompsim.internal.runtime.ompt.WorkEvents;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.schedule.Chunk;
import io.github.ompsim.schedule.Dispatcher;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The begin and end of {@code for}, {@code distribute}, {@code sections}, {@code single} and {@code scope}. */
public final class Worksharing {
    private final Host host;
    private final Settings settings;
    private final LoopSchedules schedules;
    private final Profiler profiler;
    private final Dispatching dispatching;
    private final WorkEvents events;
    private final Losses losses;
    private final Map<Position, LoopRecord> records = new LinkedHashMap<>();

    public Worksharing(
            Host host,
            Settings settings,
            LoopSchedules schedules,
            Profiler profiler,
            Dispatching dispatching,
            WorkEvents events,
            Losses losses) {
        this.host = host;
        this.settings = settings;
        this.schedules = schedules;
        this.profiler = profiler;
        this.dispatching = dispatching;
        this.events = events;
        this.losses = losses;
    }

    public boolean hasLearningSchedule() {
        return records.values().stream().anyMatch(LoopRecord::learns);
    }

    public List<Result.LoopTime> loopTimes() {
        return records.values().stream()
                .map(record -> record.result(host))
                .filter(loop -> loop.runs() > 0)
                .sorted(Comparator.comparing(
                                (Result.LoopTime loop) -> loop.position().file())
                        .thenComparingInt(loop -> loop.position().line()))
                .toList();
    }

    /** The caller lets the thread proceed. */
    public Cursor begin(OmpThread t, Op.WorkBegin op, long chunk) {
        if (t.task instanceof ExplicitTask task && !task.isTarget) {
            throw new ModelFailure(
                    Positions.of(op.code()),
                    "a worksharing construct inside an explicit task, which the rest of the team never reaches");
        }
        ImplicitTask member = t.member();
        ContentionGroup league = member.team.group;
        boolean distribute = op.work() == Op.Work.DISTRIBUTE;
        int size = distribute ? league.teams : member.team.size;
        Workshare last = distribute ? league.lastDistribute : member.lastWork;
        Workshare work = last.next;
        boolean first = work == null;
        if (work == null) {
            work = open(t, op, size, chunk);
            boolean handedOut = op.work() == Op.Work.FOR && work.isHandedOut();
            work.prices = new DispatchPrices(host, member.team, size, handedOut);
            last.next = work;
        } else {
            checkSame(t, op, work);
        }
        work.number = last.number + 1;
        if (distribute) league.lastDistribute = work;
        else member.lastWork = work;

        WorkType type = op.work() == Op.Work.SINGLE && !first ? WorkType.SINGLE_OTHER : work.type;
        Cursor cursor = new Cursor(t, op, work, type, distribute ? league.teamNumber : member.index);
        t.task.cursor = cursor;
        dispatching.prepare(cursor);
        events.begin(cursor, size);
        return cursor;
    }

    public void end(OmpThread t) {
        Cursor cursor = requireNonNull(t.task.cursor);
        t.task.cursor = cursor.outer;
        cursor.leave(losses);
        events.end(cursor);
        t.proceed();
    }

    /** The program exits, and the chunks that the thread has taken so far still count. */
    public void abandon(OmpThread t) {
        Task task = t.task instanceof Task.None ? null : t.task;
        while (task != null && task.member().thread == t) {
            for (Cursor cursor = task.cursor; cursor != null; cursor = cursor.outer) cursor.leave(losses);
            task = task instanceof ExplicitTask explicit ? explicit.suspended : task.parent;
        }
    }

    private static void checkSame(OmpThread t, Op.WorkBegin op, Workshare work) {
        Op.WorkBegin other = requireNonNull(work.op);
        if (other.work() == op.work() && t.operand(1) == work.count) return;
        String met = other.code().equals(op.code())
                ? "finds " + t.operand(1) + " iterations in this loop, where another thread of its team found "
                        + work.count
                : "meets this construct where another thread of its team met the one at "
                        + Positions.line(other.code());
        throw new ModelFailure(Positions.of(op.code()), "thread " + t.number + " " + met);
    }

    private Workshare open(OmpThread t, Op.WorkBegin op, int size, long chunk) {
        long count = Operands.iterations(t.operand(1), op.code());
        return switch (op.work()) {
            case FOR, DISTRIBUTE -> loop(t, op, size, count, chunk);
            case SECTIONS -> new Workshare(op, 0, count, schedules.sections(count, size), WorkType.SECTIONS);
            case SINGLE -> new Workshare(op, 0, 1, onceFor(t.member().index), WorkType.SINGLE_EXECUTOR);
            case SCOPE -> new Workshare(op, 0, 1, onceFor(-1), WorkType.SCOPE);
        };
    }

    private Workshare loop(OmpThread t, Op.WorkBegin op, int size, long count, long chunk) {
        LoopSchedule choice = schedules.choose(t, op, chunk);
        boolean recorded = op.work() == Op.Work.FOR && settings.recordsLoops;
        LoopRecord record = recorded
                ? records.computeIfAbsent(Positions.of(op.code()), at -> new LoopRecord(op.code(), losses.ledger))
                : new LoopRecord(op.code(), new Ledger());
        Dispatcher dispatcher = new LoopRun(
                        host,
                        settings.seed,
                        profiler,
                        t.team(),
                        record,
                        count,
                        size,
                        choice.runs().chunk())
                .open(choice.runs().schedule());
        WorkType type = op.work() == Op.Work.FOR
                ? events.loopType(choice.asked().schedule().name(), dispatcher.kind(), size)
                : WorkType.DISTRIBUTE;
        dispatcher = schedules.effective(dispatcher, choice, op.work(), count, size, t.team());
        Workshare work = new Workshare(op, t.operand(0), count, dispatcher, type);
        work.schedule = choice;
        if (recorded) work.execution = record.begin(t.now(), choice.asked(), size, count);
        return work;
    }

    /** Gives the only iteration to one thread, or to every thread if {@code executor} is -1. */
    private static Dispatcher onceFor(int executor) {
        return (thread, chunk) -> {
            boolean due = chunk.size() == 0 && (executor < 0 || thread == executor);
            chunk.set(0, 1, Chunk.Source.FIXED);
            return due;
        };
    }
}
