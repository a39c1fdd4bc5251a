package io.github.ompsim.internal.runtime.teams;

import io.github.ompsim.Loss;
import io.github.ompsim.internal.exec.code.CallStack;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.runtime.core.Barrier;
import io.github.ompsim.internal.runtime.core.Contention;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.sync.Barriers;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes the threads of a {@code parallel} or {@code teams} region from its fork to its join.
 *
 * @param workersEndLate whether a worker reports the end of its task only when it is next needed
 */
public record Forks(
        Pool pool,
        Events events,
        Barriers barriers,
        Losses losses,
        boolean workersEndLate,
        boolean noBarrierForOneThread) {
    /** Starts the region's code on a member. */
    interface Start {
        void call(ImplicitTask member, CallStack code, Runnable then);
    }

    /** A worker leaves the pool. It reports the end of its last task if it has not yet, and otherwise the end of its idling. */
    public void announceWaking(OmpThread worker) {
        ImplicitTask unreportedTask = worker.unreportedTask;
        if (unreportedTask != null) {
            worker.task = unreportedTask;
            announceEnd(unreportedTask, null);
            worker.task = pool.noTask;
        } else {
            events.idle(worker, Endpoint.END);
        }
    }

    /** The end of a member's closing barrier and of its task. */
    public void announceEnd(ImplicitTask member, @Nullable CodePointer code) {
        events.waitAndSyncEnd(member.thread, closingKind(member), null, code);
        events.implicitTaskEnd(member);
    }

    private static SyncKind closingKind(ImplicitTask member) {
        return member.is(TaskFlags.INITIAL) ? SyncKind.BARRIER_TEAMS : SyncKind.BARRIER_IMPLICIT_PARALLEL;
    }

    /** One run of a region. */
    final class Fork {
        private final Slots region;
        private final Barrier closing;
        private final int flags;
        private final CodePointer code;
        private final Start start;
        private final OmpThread primary;
        private final Task encountering;
        private final Closure body;
        private int unjoined;

        Fork(Slots region, Barrier closing, int flags, CodePointer code, Start start) {
            this.region = region;
            this.closing = closing;
            this.flags = flags;
            this.code = code;
            this.start = start;
            primary = closing.members.get(0).thread;
            encountering = primary.task;
            body = encountering.stack().region();
            unjoined = closing.size - 1;
        }

        void open(int requested, Runnable onJoin) {
            OmpThread t = primary;
            losses.forked(t);
            events.parallelBegin(t, region, requested, flags, code);
            Runnable join = () -> {
                events.acquired(t, region.edge + Task.FINISHED);
                t.task = encountering;
                events.parallelEnd(t, region, flags, code);
                events.retire(t, region);
                body.discard();
                losses.joined(t);
                onJoin.run();
                t.proceed();
            };
            t.then(() -> {
                events.released(t, region.edge + Task.STARTED);
                Team team = closing.members.get(0).team;
                int woken = 1;
                for (ImplicitTask member : closing.members)
                    woken += member.thread != t && member.thread.isAsleep() ? 1 : 0;
                long picos =
                        Contention.acrossTeam(team, closing.size == 1 ? Overhead.SERIAL : Overhead.FORK, closing.size)
                                + t.overheadPicos(Overhead.WAKE, woken);
                if (team.phase != null) team.phase.addLoss(Loss.Kind.FORK, code, (double) picos);
                else if (closing.size == 1) losses.add(Loss.Kind.FORK, code, picos, t);
                for (ImplicitTask member : closing.members) member.thread.resume(picos, () -> begin(member, join));
            });
        }

        private void begin(ImplicitTask member, Runnable join) {
            OmpThread t = member.thread;
            if (t != primary) {
                events.acquired(t, region.edge + Task.STARTED);
                if (t.unreportedTask != null) t.unreportedTask.successor = member;
                if (t.announced) announceWaking(t);
                else events.threadBegin(t, ThreadType.WORKER);
                if (t.unreportedTask != null) events.retire(t, t.unreportedTask.slots);
                t.unreportedTask = null;
            }
            t.task = member;
            events.implicitTaskBegin(member);
            CallStack stack = body.start(member.is(TaskFlags.INITIAL) ? member.team.group.teamNumber : member.index);
            start.call(
                    member,
                    stack,
                    () -> close(member, () -> {
                        stack.discard();
                        end(member, join);
                    }));
            t.proceed();
        }

        private void close(ImplicitTask member, Runnable then) {
            OmpThread t = member.thread;
            Runnable meet =
                    () -> barriers.meet(t, closing, closingKind(member), code, isLate(member) ? null : code, then);
            if (hasNoBarrier()) barriers.drain(t, code, then);
            else if (member.is(TaskFlags.INITIAL)) barriers.drain(t, code, meet);
            else meet.run();
        }

        private void end(ImplicitTask member, Runnable join) {
            OmpThread t = member.thread;
            if (isLate(member)) {
                t.unreportedTask = member;
            } else {
                if (hasNoBarrier()) events.implicitTaskEnd(member);
                else announceEnd(member, code);
                t.task = t == primary ? encountering : pool.noTask;
                events.retire(t, member.slots);
            }
            if (t == primary) {
                if (unjoined == 0) join.run();
                else t.block(join);
                return;
            }
            if (!isLate(member)) {
                events.idle(t, Endpoint.BEGIN);
                events.released(t, region.edge + Task.FINISHED);
            }
            t.then(() -> {
                pool.park(t);
                pool.giveBack(t);
                if (--unjoined == 0) primary.wake();
            });
        }

        private boolean isLate(ImplicitTask member) {
            return member.thread != primary && workersEndLate;
        }

        private boolean hasNoBarrier() {
            List<OmpThread> reservedWorkers = encountering.member().team.reservedWorkers;
            boolean hasWorkers = reservedWorkers != null
                    && !reservedWorkers.isEmpty()
                    && (flags & ParallelFlags.INVOKER_RUNTIME) != 0;
            return closing.size == 1 && !hasWorkers && noBarrierForOneThread;
        }
    }
}
