package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Cause;
import io.github.ompsim.Loss;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.CodePointer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A host team's time from one barrier to the next. At its end, idle time is charged to the construct that caused it. */
public final class Phase {
    /** Whether a thread met a device construct, and so may have had good reason to wait. */
    public boolean offloads;

    private final Losses losses;
    private final int cores;
    private final List<ImplicitTask> members;
    private final long[] busyBefore;
    private final long[] overheadBefore;
    private long sharingBefore;
    private long start;
    /** Only its number, since a construct keeps all those that follow it in memory. */
    private long workBefore;

    private @Nullable CodePointer contended;
    private double lockWait;

    /** Where threads last took turns: at a lock, an atomic or a reduction. */
    @Nullable
    CodePointer turnsAt;

    /** Where the latest tasks were created, and the overhead of those not yet added to the losses. */
    private @Nullable CodePointer task;

    private double taskPicos;

    public Phase(Losses losses, Host host, List<ImplicitTask> members) {
        this.losses = losses;
        cores = host.cores().orElse(Integer.MAX_VALUE);
        this.members = members;
        busyBefore = new long[members.size()];
        overheadBefore = new long[members.size()];
        workBefore = members.get(0).lastWork.number;
        restart();
    }

    public void created(CodePointer code, long picos) {
        if (task == null || task.address() != code.address()) addTaskOverhead();
        task = code;
        taskPicos += (double) picos;
    }

    private void addTaskOverhead() {
        if (taskPicos > 0) addLoss(Loss.Kind.TASK_OVERHEAD, task, taskPicos / members.size());
        taskPicos = 0;
    }

    void waitedForLock(CodePointer code, long picos) {
        if (picos == 0) return;
        addLoss(Loss.Kind.CONTENTION, code, (double) picos / members.size());
        contended = turnsAt = code;
        lockWait += (double) picos / members.size();
    }

    /** The last thread has arrived at the barrier at this place, and all tasks have finished. */
    void end(CodePointer barrier) {
        report(barrier);
        workBefore = members.get(0).lastWork.number;
    }

    /** Charges the idle time so far, to this place if no construct has caused it. */
    public void report(CodePointer barrier) {
        int size = members.size();
        double meanBusy = 0;
        double meanOverhead = 0;
        long maxBusy = 0;
        long maxOverhead = 0;
        for (int i = 0; i < size; i++) {
            long busy = members.get(i).thread.busySoFar() - busyBefore[i];
            long overhead = members.get(i).thread.overhead() - overheadBefore[i];
            meanBusy += (double) busy / size;
            meanOverhead += (double) overhead / size;
            maxBusy = Math.max(maxBusy, busy);
            maxOverhead = Math.max(maxOverhead, overhead);
        }
        double length = (double) (members.get(0).thread.now() - start);
        double idle = offloads ? 0 : Math.max(0, length - meanBusy - meanOverhead - lockWait);
        double uneven = Math.min(idle, (double) maxBusy - meanBusy);
        Workshare last = members.get(0).lastWork;
        Op.WorkBegin work = last.number == workBefore ? null : last.op;
        CodePointer place = work == null ? barrier : work.code();
        enterWaits(place, task != null ? Cause.TASKS : imbalance(work).cause(), idle == 0 ? 0 : 1 - uneven / idle);
        if (task != null) {
            addTaskOverhead();
            boolean starved = (double) maxOverhead > length / 2;
            addLoss(
                    starved ? Loss.Kind.TASK_OVERHEAD : Loss.Kind.TASK_SHORTAGE,
                    task,
                    contended == null ? idle : uneven);
        } else {
            addLoss(imbalance(work), place, uneven);
        }
        // Threads that take turns reach the barrier at different times, however even their work is.
        addLoss(Loss.Kind.CONTENTION, contended, idle - uneven);
        // With more threads than cores, it is the cores that they share.
        if (members.get(0).team.group.busyThreads <= cores)
            addLoss(Loss.Kind.BANDWIDTH, task == null ? place : task, (double) (sharing() - sharingBefore) / size);
        restart();
    }

    /** {@code unexplained} is the part of the waits that is not for threads with more work. */
    private void enterWaits(CodePointer place, Cause cause, double unexplained) {
        Breakdown breakdown = members.get(0).thread.breakdown();
        for (ImplicitTask member : members) {
            long waited = member.thread.sheet.takeIdle();
            long turns = turnsAt == null ? 0 : Math.min(waited, Math.round((double) waited * unexplained));
            if (turnsAt != null) breakdown.add(Cause.LOCKS, turnsAt, Breakdown.Weight.ONCE, turns);
            breakdown.add(cause, task == null ? place : task, Breakdown.Weight.ONCE, waited - turns);
        }
    }

    /** A nested team's loss delays only its share of the threads, so it is scaled by that share. */
    public void addLoss(Loss.Kind kind, @Nullable CodePointer code, double picos) {
        int all = Math.max(members.size(), members.get(0).team.group.busyThreads);
        losses.add(kind, code, picos * members.size() / all);
    }

    private static Loss.Kind imbalance(Op.@Nullable WorkBegin work) {
        if (work == null) return Loss.Kind.IMBALANCE;
        return switch (work.work()) {
            case FOR -> Loss.Kind.LOOP_IMBALANCE;
            case SINGLE -> Loss.Kind.SINGLE;
            default -> Loss.Kind.IMBALANCE;
        };
    }

    /** It may wrap round, since only differences are used. */
    private long sharing() {
        long sum = 0;
        for (ImplicitTask member : members) sum += member.thread.lostToSaturation();
        return sum;
    }

    private void restart() {
        for (int i = 0; i < members.size(); i++) {
            busyBefore[i] = members.get(i).thread.busySoFar();
            overheadBefore[i] = members.get(i).thread.overhead();
        }
        sharingBefore = sharing();
        start = members.get(0).thread.now();
        task = null;
        contended = turnsAt = null;
        lockWait = 0;
        offloads = false;
    }
}
