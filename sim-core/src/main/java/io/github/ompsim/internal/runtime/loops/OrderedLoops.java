package io.github.ompsim.internal.runtime.loops;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Ordering;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Dependence;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** {@code ordered} regions, and the dependences of doacross loops. */
public final class OrderedLoops {
    private final Events events;
    private final Map<TeamSlot, Long> waitIds = new HashMap<>();

    public OrderedLoops(Events events) {
        this.events = events;
    }

    public void enter(OmpThread t, CodePointer code) {
        Cursor cursor = orderedLoop(t, code);
        Ordering ordering = cursor.work.ordering(events::edge);
        long id = waitId(t);
        cursor.orderedIteration = t.operand(0);
        Runnable enter = () -> {
            t.task.waiting = null;
            t.notedState = State.WORK_PARALLEL;
            events.acquired(t, ordering.edge);
            events.mutex(t, Callback.MUTEX_ACQUIRED, MutexKind.ORDERED, id, code);
            t.proceed();
        };
        t.task.waiting = new Waiting(
                State.WAIT_ORDERED, id, code, () -> "for the ordered region of iteration " + ordering.turn());
        t.notedState = State.WAIT_ORDERED;
        events.mutex(t, Callback.MUTEX_ACQUIRE, MutexKind.ORDERED, 0, id, code);
        if (ordering.admits(cursor.chunkStart(), t)) enter.run();
        else t.awaitTurn(code, enter);
    }

    public void leave(OmpThread t, CodePointer code) {
        Cursor cursor = orderedLoop(t, code);
        Ordering ordering = cursor.work.ordering(events::edge);
        events.released(t, ordering.edge);
        events.mutex(t, Callback.MUTEX_RELEASED, MutexKind.ORDERED, waitId(t), code);
        if (cursor.orderedIteration + 1 == cursor.chunkEnd()) finishChunk(cursor);
        t.proceed();
    }

    /** The thread's chunk has no ordered region left. */
    void finishChunk(Cursor cursor) {
        cursor.work.ordering(events::edge).finish(cursor.chunkStart(), cursor.chunkEnd());
    }

    public void doacross(OmpThread t, Op.Doacross op) {
        Ordering ordering = requireNonNull(t.task.cursor).work.ordering(events::edge);
        List<Long> iteration = IntStream.range(0, t.task.stack().operands())
                .mapToObj(t::operand)
                .toList();
        DependenceType type = op.source() ? DependenceType.SOURCE : DependenceType.SINK;
        Runnable pass = () -> {
            t.task.waiting = null;
            if (!op.source()) events.acquired(t, ordering.edge);
            events.doacross(
                    t,
                    iteration.stream()
                            .map(number -> new Dependence(number, type))
                            .toList());
            if (op.source()) {
                events.released(t, ordering.edge);
                ordering.post(iteration);
            }
            t.proceed();
        };
        if (op.source() || ordering.isPosted(iteration, t)) {
            pass.run();
            return;
        }
        t.task.waiting =
                new Waiting(State.WAIT_ORDERED, waitId(t), op.code(), () -> "for the source of iteration " + iteration);
        t.awaitTurn(op.code(), pass);
    }

    private static Cursor orderedLoop(OmpThread t, CodePointer code) {
        Cursor cursor = t.task.cursor;
        if (cursor != null && cursor.op.ordered()) return cursor;
        throw new ModelFailure(Positions.of(code), "an ordered construct outside a loop with an ordered clause");
    }

    /** As in LLVM, the id is the team's, and the next team that its primary thread forms there has the same. */
    private long waitId(OmpThread t) {
        Team team = t.team();
        // Teams of one that lie directly in each other are one team.
        while (team.size == 1
                && team.level > 1
                && requireNonNull(team.encountering).member().team.size == 1) team = team.encountering.member().team;
        return waitIds.computeIfAbsent(
                new TeamSlot(team.members.get(0).thread.number, team.level, team.size == 1),
                key -> Waiting.RUNTIME_IDS + events.edge());
    }

    private record TeamSlot(int primary, int level, boolean serial) {}
}
