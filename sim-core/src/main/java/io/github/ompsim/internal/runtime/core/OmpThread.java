package io.github.ompsim.internal.runtime.core;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Queries;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.hardware.engine.Runner;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.internal.Timekeeper;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulated OpenMP thread. Its next step is a continuation if it has one, and otherwise the op of its task. */
public final class OmpThread extends Runner implements Queries {
    private final Pool pool;
    public final int number;

    /** Whether it is one of the runtime's own helpers, which results leave out. */
    public final boolean hidden;

    public final Slots slots;
    public final Context context;

    /** The processor time that it has used, less what {@link CpuClocks} has served while it runs. */
    double cpuBalance;

    /** Its times as the result has them. */
    public final Times times;

    public record Times(Figure busy, Figure overhead, Figure lostToSharing, Figure processor) {}

    public final Timesheet sheet;

    public Task task;
    public int processor;

    /** The state that LLVM has last noted for it. */
    public State notedState = State.OVERHEAD;

    /** What LLVM has as its current task during a callback, if that is not {@link #task}. */
    public @Nullable Task shown;

    /** Its latest task in an outermost serial region, for all of which LLVM uses one record. */
    public @Nullable ImplicitTask lastSerial;

    /** That record's {@code parallel_data} and {@code task_data}, while no region has them. */
    public final Slots serialRegion;

    public final Slots serialTask;

    /** Whether the last code that LLVM itself has called on it was that of a league. */
    public boolean ranLeagueLast;

    /** How many of the tasks on its stack are untied ones that have been switched to from themselves. */
    public int restartedTasks;

    /** How often slots that it shows to tools have changed hands. */
    public long slotExchanges;

    /** Whether LLVM has put it in the team around its own, for a reduction among the teams of a league. */
    public boolean inOuterTeam;

    /** The size of the team that LLVM keeps for its outermost active regions, and the task that last enlarged it. */
    public int keptTeamSize = 1;

    public @Nullable Task keptTeamParent;

    /** The contention group in which LLVM counts each worker of that team. */
    public final List<ContentionGroup> keptGroups = new ArrayList<>(0);

    /** The one in which it counts this thread. Null for an initial thread, which is in its own. */
    public @Nullable ContentionGroup countedIn;

    /** What LLVM keeps of a worker's {@code task_data} for the late end of the task. */
    public @Nullable Slots keptSlots;

    /** Whether it has had its {@code thread_begin}. */
    public boolean announced;

    /** Whether it is in a {@link Team#reservedWorkers}, and so out of the pool even when it is idle. */
    public boolean reserved;

    /** The implicit task whose end it has yet to report. */
    public @Nullable ImplicitTask unreportedTask;

    /** How often it has been woken after blocking. */
    public long wakeups;

    static final long NEVER = Long.MIN_VALUE;

    /** When it last went back to the pool, less any time steps that were passed over since. */
    long idleSince = NEVER;

    /** When its last atomic or lock ended. */
    public long releasedAt = Long.MIN_VALUE / 2;

    private @Nullable Op op;
    private @Nullable Runnable continuation;
    private boolean blocked = true;
    private long overhead;

    /** Callbacks keep it occupied until then, so this may lie ahead of the engine's time. */
    private long occupiedUntil;

    private @Nullable ArrayDeque<Runnable> interrupts;

    OmpThread(Pool pool, int number, boolean hidden, Rates rates, Slots slots) {
        super(pool.hardware);
        this.pool = pool;
        this.number = number;
        this.hidden = hidden;
        this.slots = slots;
        serialRegion = new Slots(slots.edge);
        serialTask = new Slots(slots.edge);
        task = pool.noTask;
        Ledger ledger = pool.ledger;
        times = new Times(
                ledger.gauge(this::busySoFar),
                ledger.gauge(this::overhead),
                ledger.gauge(this::lostToSharing),
                ledger.gauge(() -> pool.clocks.picos(this)));
        sheet = new Timesheet(this, hidden ? null : pool.breakdown);
        context = pool.requests.context(rates, this);
    }

    @Override
    protected void step() {
        Runnable next = continuation;
        if (next != null) {
            continuation = null;
            next.run();
        } else {
            if (!(op instanceof Op.Next)) sheet.settle();
            pool.requests.perform(this, requireNonNull(op));
        }
    }

    @Override
    protected boolean isInStretch() {
        return continuation == null && (task.cursor == null || !task.cursor.paying);
    }

    @Override
    public long answer(Routine routine, long first, long second) {
        return pool.requests.query(task, routine, first, second);
    }

    @Override
    public Op.@Nullable Next loop() {
        return task.cursor == null ? null : task.cursor.op.next();
    }

    @Override
    public double picos(ImplicitCost cost, long count) {
        return Contention.picos(this, cost, count);
    }

    /** Runs the task's code to its next scheduling point. */
    public void proceed() {
        if (interrupts != null) handleInterrupts();
        if (occupiedUntil > engine.now()) {
            after(0, this::proceed);
            return;
        }
        task.enterNoted = task.staysEntered;
        stopAt(task.stack().resume(context));
    }

    /** Whether {@link #proceed} has something to do, or to wait for, before the task's code. */
    public boolean isHeldUp(long now) {
        return interrupts != null || occupiedUntil > now;
    }

    /** Its code has run to this op, and left its cost in the context. */
    public void stopAt(Op next) {
        op = next;
        while (op instanceof Op.Combined combined && pool.requests.servesInStretch(this, combined))
            op = task.stack().resume(context);
        if (context.locked != 0 && awaitsLibrary(op)) return;
        long end = startStretch();
        if (end != UNKNOWN) engine.wake(this, end);
    }

    /** Continues when the cost that the runtime has put in the context has passed. */
    public void afterStretch(Runnable next) {
        long end = startStretch();
        continuation = next;
        if (end != UNKNOWN) engine.wake(this, end);
    }

    /** Takes the cost out of the context. Returns when that time will have passed, or {@link #UNKNOWN}. */
    public long startStretch() {
        long picos = context.picos;
        long bytes = context.bytes;
        context.picos = 0;
        context.bytes = 0;
        return pool.stretches == null ? start(picos, bytes) : pool.stretches.start(this, pool.hardware, picos, bytes);
    }

    /** A stretch ends no sooner than the C library's lock has served it, and each call waits for each other thread at most once. */
    private boolean awaitsLibrary(Op next) {
        long held = context.locked;
        context.locked = 0;
        Team team = team().active();
        long behind = pool.libraryLock.waitFor(now(), held) + held - context.picos;
        long wait = (long) Math.min((double) behind, (double) held * (team.size - 1));
        if (wait <= 0) return false;
        Position at = context.lockedAt();
        CodePointer code = new CodePointer(0, at.file(), at.line(), at.column(), "");
        if (team.phase != null) team.phase.waitedForLock(code, wait);
        sheet.spendOn(Cause.LOCKS, code);
        until(Math.addExact(now(), wait), () -> stopAt(next));
        return true;
    }

    /** Answers the task's request, and proceeds. */
    public void answer(long value) {
        task.stack().answer(value);
        proceed();
    }

    public long operand(int index) {
        return task.stack().operand(index);
    }

    /** Continues in a step of its own, after this much overhead. */
    public void after(long picos, Runnable next) {
        continuation = next;
        engine.wake(this, pay(picos, engine.now()));
    }

    /** The same, for this cause. */
    public void spend(Cause cause, CodePointer code, long picos, Runnable next) {
        sheet.spendOn(cause, code);
        Phase phase = team().phase;
        if (cause == Cause.LOCKS && phase != null) phase.turnsAt = code;
        after(picos, next);
    }

    /** Counts this much overhead, and returns when it will be over. */
    public long pay(long picos, long now) {
        overhead += picos;
        long start = Math.max(now, occupiedUntil);
        long end = Math.addExact(start, picos);
        for (Timekeeper each : pool.timekeepers) each.pays(number, Figures.nanos(start), Figures.nanos(end));
        return end;
    }

    /** Tells of a wait from now on, in this state unless its task has one. */
    private void showWait(State state, long end) {
        for (Timekeeper each : pool.timekeepers)
            each.waits(
                    number,
                    task.waiting == null ? state : task.waiting.state(),
                    Figures.nanos(now()),
                    Figures.nanos(end));
    }

    /** Waits for a known time. */
    public void until(long time, Runnable next) {
        continuation = next;
        showWait(State.WAIT_MUTEX, time);
        engine.wake(this, Math.max(time, time()));
    }

    /** Continues as soon as its callbacks have taken their time, so that their cost delays other threads. */
    public void then(Runnable next) {
        if (occupiedUntil > engine.now()) after(0, next);
        else next.run();
    }

    /** Sleeps until it is woken. */
    public void block(Runnable next) {
        continuation = next;
        if (!blocked) pool.clocks.stop(this);
        showWait(State.IDLE, Long.MAX_VALUE);
        blocked = true;
        sheet.setAwake(false);
        engine.sleep(this);
    }

    /** Sleeps until it is woken because a mutex, or its turn in an ordered loop, has come to it. */
    public void awaitTurn(CodePointer code, Runnable then) {
        long since = now();
        sheet.spendOn(Cause.LOCKS, code);
        block(() -> {
            Phase phase = team().phase;
            if (phase != null) phase.waitedForLock(code, now() - since);
            then.run();
        });
    }

    /** Lets a blocked thread continue. */
    public void wake() {
        if (blocked) resume(0, requireNonNull(continuation));
    }

    /** Gives a blocked thread something else to do, after this much overhead. */
    public void resume(long picos, Runnable next) {
        if (blocked) pool.clocks.start(this);
        showWait(State.IDLE, now());
        blocked = false;
        sheet.setAwake(true);
        wakeups++;
        after(picos, next);
    }

    public boolean isBlocked() {
        return blocked;
    }

    /** Runs a handler on the thread, with no event of its own: at once, or after its wait for a mutex or a device. */
    public void interrupt(Runnable handler) {
        if (interrupts == null) interrupts = new ArrayDeque<>();
        interrupts.add(handler);
        if (task.waiting == null || task.waiting.runsTasks()) handleInterrupts();
    }

    public void handleInterrupts() {
        while (interrupts != null) {
            Runnable handler = interrupts.poll();
            if (handler == null) interrupts = null;
            else handler.run();
        }
    }

    /** The time of the step that is under way, in picoseconds. */
    public long now() {
        return engine.now();
    }

    /** The same, or later if callbacks keep the thread occupied. */
    public long time() {
        return Math.max(engine.now(), occupiedUntil);
    }

    /** The same with the time steps that were passed over, as the program's clocks have it. */
    public long clock() {
        return Math.addExact(time(), pool.elapsed.extra().longValueExact());
    }

    /** Adds the cost of a callback. */
    public void charge(long picos) {
        sheet.charge(picos);
        occupiedUntil = pay(picos, engine.now());
    }

    /** What an operation of the runtime costs in a team of this size, on this thread's device. */
    public long overheadPicos(Overhead operation, int threads) {
        return pool.host.overheadPicos(operation, threads);
    }

    /** What a barrier costs beyond its own, if the threads sleep as soon as they wait. */
    public long sleepingPicos(int threads) {
        return pool.spinPicos == 0 ? overheadPicos(Overhead.WAKE, threads) : 0;
    }

    /** Whether a worker in the pool has stopped spinning. A new one is taken to exist already, asleep. */
    public boolean isAsleep() {
        return !hidden && (idleSince == NEVER || now() - idleSince >= pool.spinPicos);
    }

    /** Only for a thread of the host. */
    public Breakdown breakdown() {
        return requireNonNull(pool.breakdown);
    }

    public Host host() {
        return pool.host;
    }

    public long overhead() {
        return overhead;
    }

    /** The innermost implicit task on this thread. */
    public ImplicitTask member() {
        return task.member();
    }

    public Team team() {
        return task.member().team;
    }

    /** Where its task last called the runtime. */
    public @Nullable CodePointer place() {
        return op == null ? null : op.code();
    }
}
