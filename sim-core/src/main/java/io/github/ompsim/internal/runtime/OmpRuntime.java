package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Cursor;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Requests;
import io.github.ompsim.internal.runtime.core.Stretches;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.loops.Dispatching;
import io.github.ompsim.internal.runtime.loops.OrderedLoops;
import io.github.ompsim.internal.runtime.loops.Worksharing;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.WorkEvents;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.sync.Barriers;
import io.github.ompsim.internal.runtime.sync.Cancellation;
import io.github.ompsim.internal.runtime.sync.Deadlock;
import io.github.ompsim.internal.runtime.sync.Mutexes;
import io.github.ompsim.internal.runtime.sync.Polling;
import io.github.ompsim.internal.runtime.sync.Reductions;
import io.github.ompsim.internal.runtime.tasks.TaskScheduler;
import io.github.ompsim.internal.runtime.tasks.Tasking;
import io.github.ompsim.internal.runtime.tasks.Taskloops;
import io.github.ompsim.internal.runtime.teams.Forks;
import io.github.ompsim.internal.runtime.teams.Regions;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts that the host and a GPU both have, and which of them serves each request. */
abstract class OmpRuntime implements Requests {
    final Setup setup;
    final Engine engine;
    final Events events;
    final Pool pool;
    final Icvs.OfDevice deviceIcvs = new Icvs.OfDevice();
    final TaskScheduler scheduler;
    final Tasking tasking;
    final Barriers barriers;
    final Mutexes mutexes;
    final Forks forks;
    final Worksharing worksharing;
    final Routines routines;

    private final int space;
    private final Taskloops taskloops;
    private final Reductions reductions;
    private final Cancellation cancellation;
    final Regions regions;
    private final OrderedLoops ordered;
    private final Dispatching dispatching;
    private final Deadlock deadlock;
    private final Polling polling;
    private boolean finished;

    /** @param where names the device in the report of a deadlock */
    OmpRuntime(Setup setup, Devices devices, Host host, @Nullable Stretches stretches, int space, String where) {
        this.setup = setup;
        this.space = space;
        Profile profile = setup.settings.profile;
        Environment environment = setup.environment;
        deviceIcvs.teams = environment.teams;
        deviceIcvs.teamsThreadLimit = environment.teamsThreadLimit;
        engine = new Engine(setup.settings.shuffle);
        engine.report = setup.settings.progress::scheduling;
        events = new Events(setup.tools, profile);
        WorkEvents workEvents = new WorkEvents(events, setup.tools, profile);
        pool = new Pool(
                this,
                engine,
                host,
                stretches,
                environment,
                setup.settings.timekeepers(),
                events::edge,
                space == Instance.HOST ? setup.ledger : null);

        scheduler = new TaskScheduler(engine, events, profile);
        tasking = new Tasking(events, scheduler, setup.instance, environment, profile);
        taskloops = new Taskloops(tasking, scheduler, workEvents, profile);
        barriers = new Barriers(events, scheduler);
        // gcc's frames are not modelled, so there a variable shares its place only with itself in another call.
        Function<Position, ?> stackPlaces = profile.has(Quirk.GCC_REGIONS)
                ? Function.identity()
                : at -> setup.analyses.stacks().place(at);
        mutexes = new Mutexes(engine, events, setup.losses, setup.instance, stackPlaces, profile);
        reductions = new Reductions(events, barriers, mutexes, setup.losses, profile.has(Quirk.REDUCTION_BY_TEAM_SIZE));
        cancellation = new Cancellation(
                events,
                barriers,
                scheduler,
                environment.cancellation,
                profile.has(Quirk.CANCEL_IF_FALSE_IGNORED),
                profile.has(Quirk.CANCEL_PARALLEL_BARRIERS),
                profile.has(Quirk.SERIAL_CANCEL_STICKS));
        deadlock = new Deadlock(pool, where);
        polling = new Polling(pool, deadlock, this::awaitsDevices);
        forks = new Forks(
                pool,
                events,
                barriers,
                setup.losses,
                profile.has(Quirk.LATE_WORKER_END),
                profile.has(Quirk.SERIAL_NO_BARRIER));
        regions = new Regions(
                host,
                environment,
                deviceIcvs,
                setup.remarks,
                pool,
                events,
                barriers,
                forks,
                profile.has(Quirk.TEAMS_INNER_PARALLEL),
                profile.has(Quirk.SERIAL_NEST_KEEPS_TASK),
                profile.has(Quirk.THREAD_LIMIT_MISCOUNTED),
                this::formed);
        ordered = new OrderedLoops(events);

        dispatching = new Dispatching(engine, setup.tools, ordered, setup.executable, stretches, this::showsEachChunk);
        worksharing = new Worksharing(
                host, setup.settings, setup.schedules, setup.profiler, dispatching, workEvents, setup.losses);
        routines = new Routines(environment, deviceIcvs, devices, setup.settings.schedules);
    }

    /** A team is about to start. */
    abstract void formed(Team team);

    /** Whether work that these threads have started is under way on another device. */
    abstract boolean awaitsDevices();

    /** Whether a thread's chunks must be timed one by one, even if they cost the same and no tool receives them. */
    abstract boolean showsEachChunk(Cursor cursor);

    abstract void teams(OmpThread t, Op.Teams op);

    abstract void target(OmpThread t, Op.Target op);

    abstract void memoryRoutine(OmpThread t, Op.Call op);

    abstract void focus(OmpThread t, Op.Focus op);

    abstract void exit(OmpThread t, Op.Exit op);

    /** In picoseconds. */
    abstract long clock(OmpThread t);

    /** In nanoseconds. */
    abstract long libraryClock(OmpThread t);

    void beginWork(OmpThread t, Op.WorkBegin op) {
        setup.sampling.begin(worksharing.begin(t, op, t.operand(2)), null, 1);
        t.proceed();
    }

    void done(OmpThread t) {
        t.task.finishCode();
    }

    void next(Cursor cursor) {
        dispatching.serve(cursor);
    }

    void reduce(OmpThread t, Op.Reduce op) {
        reductions.reduce(t, op);
    }

    void lock(OmpThread t, Op.Call op) {
        mutexes.lock(t, op);
    }

    /** Runs a thread's initial task, and all that it starts, until {@link #finish} or {@link #halt}. */
    final void run(OmpThread initial) {
        finished = false;
        initial.resume(0, initial::proceed);
        engine.run();
        if (!finished) throw deadlock.failure();
    }

    /** The initial task has ended, and waits for its tasks. */
    final void finish(OmpThread initial) {
        barriers.drain(initial, requireNonNull(initial.place()), () -> {
            finished = true;
            engine.sleep(initial);
        });
    }

    /** Stops every thread where it is. */
    final void halt() {
        finished = true;
        pool.threads().forEach(worksharing::abandon);
        engine.halt();
    }

    @Override
    public Context context(Rates rates, OmpThread thread) {
        return setup.instance.context(space, rates, thread);
    }

    @Override
    public final void perform(OmpThread t, Op op) {
        if (op instanceof Op.Next && t.task.cursor != null) next(t.task.cursor);
        else if (op instanceof Op.Next) taskloops.next(t);
        else if (op instanceof Op.Done) done(t);
        else if (op instanceof Op.Task task) tasking.task(t, task);
        else if (op instanceof Op.Taskwait taskwait) tasking.taskwait(t, taskwait);
        else if (op instanceof Op.WorkBegin begin) beginWork(t, begin);
        else if (op instanceof Op.WorkEnd) worksharing.end(t);
        else if (op instanceof Op.Barrier barrier) barriers.barrier(t, barrier);
        else if (op instanceof Op.Parallel parallel) regions.parallel(t, parallel);
        else if (op instanceof Op.Acquire acquire && acquire.kind() == Op.Exclusion.ORDERED)
            ordered.enter(t, op.code());
        else if (op instanceof Op.Acquire acquire) mutexes.acquire(t, acquire);
        else if (op instanceof Op.Release release && release.kind() == Op.Exclusion.ORDERED)
            ordered.leave(t, op.code());
        else if (op instanceof Op.Release release) mutexes.release(t, release);
        else if (op instanceof Op.Call call) call(t, call);
        else if (op instanceof Op.Reduce reduce) reduce(t, reduce);
        else if (op instanceof Op.Teams teams) teams(t, teams);
        else if (op instanceof Op.Target target) target(t, target);
        else if (op instanceof Op.Taskloop taskloop) taskloops.taskloop(t, taskloop);
        else if (op instanceof Op.Taskgroup taskgroup) tasking.taskgroup(t, taskgroup);
        else if (op instanceof Op.Taskyield) scheduler.taskyield(t);
        else if (op instanceof Op.Restart) scheduler.restart(t);
        else if (op instanceof Op.Doacross doacross) ordered.doacross(t, doacross);
        else if (op instanceof Op.Cancel cancel) cancellation.cancel(t, cancel);
        else if (op instanceof Op.Poll poll) polling.poll(t, poll);
        else if (op instanceof Op.Exit exit) exit(t, exit);
        else if (op instanceof Op.Focus focus) focus(t, focus);
        else t.answer(instant(t, op));
    }

    @Override
    public final boolean servesInStretch(OmpThread t, Op.Combined op) {
        if (!op.simd() || setup.settings.callbackPicos[Callback.REDUCTION.ordinal()] > 0) return false;
        instant(t, op);
        return true;
    }

    /** The requests that never wait. */
    private long instant(OmpThread t, Op op) {
        if (op instanceof Op.Clock) return clock(t);
        if (op instanceof Op.LibraryClock) return libraryClock(t);
        if (op instanceof Op.MaskedBegin) {
            events.runtimeStarted();
            long filter = t.operand(0) == Op.ABSENT ? 0 : t.operand(0);
            if (t.member().index != filter) return 0;
            t.task.openMasked++;
            events.masked(t, Endpoint.BEGIN, op.code());
            return 1;
        }
        if (op instanceof Op.Broadcast) {
            if (t.task.stack().operands() > 0) t.team().broadcast = t.operand(0);
            return t.team().broadcast;
        }
        if (op instanceof Op.MaskedEnd) {
            t.task.openMasked--;
            events.masked(t, Endpoint.END, op.code());
        } else if (op instanceof Op.Flush) events.flush(t, op.code());
        else if (op instanceof Op.Combined) events.reduction(t, t.team().region, op.code());
        else if (op instanceof Op.Diagnostic error) error(t, error);
        else if (!(op instanceof Op.Touch)) throw new IllegalStateException("the runtime does not serve " + op);
        return 0;
    }

    private void error(OmpThread t, Op.Diagnostic error) {
        events.error(t, error.fatal() ? Severity.FATAL : Severity.WARNING, error.message(), error.code());
        Position position = Positions.of(error.code());
        String text = "error directive" + (error.message().isEmpty() ? "" : ": " + error.message());
        if (error.fatal()) throw new ModelFailure(position, text);
        setup.remarks.warn(position + ": " + text);
    }

    private void call(OmpThread t, Op.Call op) {
        switch (op.routine()) {
            case INIT_LOCK,
                    INIT_NEST_LOCK,
                    DESTROY_LOCK,
                    DESTROY_NEST_LOCK,
                    SET_LOCK,
                    SET_NEST_LOCK,
                    UNSET_LOCK,
                    UNSET_NEST_LOCK,
                    TEST_LOCK,
                    TEST_NEST_LOCK -> lock(t, op);
            case TARGET_ALLOC,
                    TARGET_FREE,
                    TARGET_MEMCPY,
                    TARGET_MEMCPY_RECT,
                    TARGET_MEMSET,
                    TARGET_ASSOCIATE_PTR,
                    TARGET_DISASSOCIATE_PTR -> memoryRoutine(t, op);
            case STOP_TOOL -> {
                // Only the program's initial task has none.
                if (t.task.parent != null)
                    throw new ModelFailure(
                            Positions.of(op.code()), "a pause cannot stop tools inside a region or a task");
                setup.tools.stop(t);
                t.answer(0);
            }
            case NEW_EVENT -> t.answer(tasking.newEvent());
            case ADD_DEPENDENCE -> tasking.addDependence(t, op.code());
            case FULFILL_EVENT -> tasking.fulfill(t, t.operand(0), op.code());
            case CONTROL_TOOL ->
                t.answer(events.controlTool(
                        t, t.operand(0), t.operand(1), () -> setup.instance.visible(t.operand(2)), op.code()));
            default -> routines.set(t, op);
        }
    }
}
