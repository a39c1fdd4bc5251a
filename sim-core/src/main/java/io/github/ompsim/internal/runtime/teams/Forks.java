package io.github.ompsim.internal.runtime.teams;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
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
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.ThreadType;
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
        events.closed(member, events.filter.closingBarrier(member), code);
        events.implicitTaskEnd(member);
    }

    /**
     * The end of a region. LLVM reports that of a serial one before it has left the region's task.
     *
     * @param standIn the slots with which the region began
     */
    void announceJoin(ImplicitTask primary, Slots region, Slots standIn, int flags, @Nullable CodePointer code) {
        OmpThread t = primary.thread;
        Team team = primary.team;
        boolean leftAlready = team.isLight() && !(team.calledByProgram && team.isSerial());
        if (leftAlready) events.moves.leave(primary);
        else if (team.isSerial()) t.shown = primary;
        boolean inLeague = leftAlready && requireNonNull(team.outer()).reservedWorkers != null;
        Slots shown =
                inLeague ? events.moves.standIn(region) : team.isSerial() && !team.calledByProgram ? standIn : region;
        events.moves.copy(t, region, shown);
        if (!(team.unannounced && events.isSilent(team, t)))
            events.parallelEnd(t, shown, flags, events.filter.endCode(team, code));
        t.shown = null;
        events.notes.joined(primary);
        if (!leftAlready) events.moves.leave(primary);
        if (team.calledByProgram && team.isSerial()) events.moves.leaveAnother(primary);
        events.retireStandIn(t, standIn, region);
        if (shown != standIn) events.retireStandIn(t, shown, region);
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
            events.noting(t, () -> events.notes.forking(closing.members, closing.size));
            Team own = closing.members.get(0).team;
            own.unannounced = events.isSilent(own, t);
            Slots shown = own.unannounced ? region : events.parallelBegin(t, region, requested, flags, code);
            Runnable join = () -> {
                events.acquired(t, region.edge + Task.FINISHED);
                t.task = encountering;
                announceJoin(closing.members.get(0), region, shown, flags, code);
                events.retire(t, closing.members.get(0).slots);
                events.retire(t, region);
                body.discard();
                losses.joined(t);
                onJoin.run();
                t.proceed();
            };
            t.then(() -> {
                events.noting(t, () -> events.moves.enter(closing.members.get(0)));
                events.released(t, region.edge + Task.STARTED);
                Team team = closing.members.get(0).team;
                int woken = 1;
                for (ImplicitTask member : closing.members)
                    woken += member.thread != t && member.thread.isAsleep() ? 1 : 0;
                long waking = t.overheadPicos(Overhead.WAKE, woken);
                long picos = waking
                        + Contention.acrossTeam(
                                team, closing.size == 1 ? Overhead.SERIAL : Overhead.FORK, closing.size);
                if (team.phase != null) {
                    team.phase.addLoss(Loss.Kind.FORK, code, (double) picos);
                    team.phase.addLoss(Loss.Kind.WAKE, code, (double) waking);
                } else if (closing.size == 1) losses.add(Loss.Kind.FORK, code, picos, t);
                for (ImplicitTask member : closing.members) {
                    member.team.code = code;
                    member.thread.sheet.spendOn(Cause.FORKS_AND_BARRIERS, code);
                    member.thread.resume(picos, () -> begin(member, join));
                }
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
            if (!member.team.unannounced) events.implicitTaskBegin(member);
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
            events.notes.codeEnded(member);
            Runnable meet = () -> barriers.meet(
                    t, closing, events.filter.closingBarrier(member), code, isLate(member) ? null : code, then);
            if (hasNoBarrier()) barriers.drain(t, code, then);
            else if (member.is(TaskFlags.INITIAL)) barriers.drain(t, code, meet);
            else meet.run();
        }

        private void end(ImplicitTask member, Runnable join) {
            OmpThread t = member.thread;
            if (isLate(member)) {
                t.unreportedTask = member;
            } else {
                if (!hasNoBarrier()) announceEnd(member, code);
                else if (!(member.team.unannounced && events.isSilent(member.team, t))) events.implicitTaskEnd(member);
                t.task = t == primary ? encountering : pool.noTask;
                if (t != primary) events.retire(t, member.slots);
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
            return closing.members.get(0).team.isSerial() && noBarrierForOneThread;
        }
    }
}
