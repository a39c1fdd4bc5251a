package io.github.ompsim.internal.runtime.sync;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Taskgroup;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.tasks.TaskScheduler;
import io.github.ompsim.ompt.CancelFlags;

/** {@code cancel} and its cancellation points. A barrier is such a point too, which {@link Barriers} handles. */
public record Cancellation(
        Events events,
        Barriers barriers,
        TaskScheduler scheduler,
        boolean enabled,
        boolean ignoresIfFalse,
        boolean leavesThroughBarrier,
        boolean sticksInSerialTeams) {

    public void cancel(OmpThread t, Op.Cancel op) {
        if (!op.point() && t.operand(0) == 0 && ignoresIfFalse) {
            t.answer(0);
            return;
        }
        boolean activates = enabled && t.operand(0) != 0;
        Team team = t.team();
        Cursor cursor = t.task.cursor;
        Taskgroup group = t.task.group;
        Team noting = team.heavy();
        boolean leaves;
        if (noting.stuckCancellation != null && op.construct() != Op.Cancellable.TASKGROUP) {
            leaves = noting.stuckCancellation == op.construct();
            if (cursor != null && leaves) cursor.cancelled = cursor.work.cancelled = true;
        } else if (op.construct() == Op.Cancellable.PARALLEL) {
            leaves = team.cancelled |= activates;
            team.meetsWhenCancelled = leaves && leavesThroughBarrier;
            if (activates) team.members.forEach(Task::wake);
        } else if (op.construct() == Op.Cancellable.TASKGROUP) {
            if (activates && group == null)
                throw new ModelFailure(Positions.of(op.code()), "cancel taskgroup outside any taskgroup");
            if (activates) scheduler.cancel(requireNonNull(group));
            leaves = scheduler.isCancelled(group);
        } else {
            leaves = cursor != null && (cursor.cancelled = cursor.work.cancelled |= activates);
            if (activates && sticksInSerialTeams && team.isSerial()) noting.stuckCancellation = op.construct();
        }
        if (leaves)
            events.cancel(
                    t,
                    t.task,
                    flag(op.construct()) | (activates ? CancelFlags.ACTIVATED : CancelFlags.DETECTED),
                    op.code());
        if (op.construct() == Op.Cancellable.PARALLEL && team.meetsWhenCancelled)
            barriers.barrier(t, new Op.Barrier(op.code(), Op.BarrierKind.WORKSHARE, true));
        else t.answer(leaves ? 1 : 0);
    }

    private static int flag(Op.Cancellable construct) {
        return switch (construct) {
            case PARALLEL -> CancelFlags.PARALLEL;
            case SECTIONS -> CancelFlags.SECTIONS;
            case FOR -> CancelFlags.LOOP;
            case TASKGROUP -> CancelFlags.TASKGROUP;
        };
    }
}
