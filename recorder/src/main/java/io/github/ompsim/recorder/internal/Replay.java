package io.github.ompsim.recorder.internal;

import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.recorder.internal.Node.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows a run's events, and builds the tree of what each task did. */
final class Replay implements Consumer<Event> {

    /** The program's constructs are folded whenever this many more have come, which bounds memory. */
    private static final int UNFOLDED = 20_000;

    private final Recording recording = new Recording();
    private final Condenser condenser = new Condenser(recording);
    private final Function<Long, Site> sites;
    private final List<Worker> workers = new ArrayList<>();
    private final List<Task> initialTasks = new ArrayList<>();
    private final Map<Long, Task> tasks = new HashMap<>();
    private final Map<Long, Team> teams = new HashMap<>();
    private final Map<Long, Site> lockNames = new HashMap<>();
    private final Map<Site, Site> siteLocks = new HashMap<>();
    private boolean targetTasks;
    private boolean tasksOutsideRegions;
    private int foldAt = UNFOLDED;

    /** An implicit task, and the task that its thread goes back to. */
    private record Suspended(long id, Task implicit, Task outer) {}

    private static final class Worker {
        final Deque<Suspended> regions = new ArrayDeque<>();
        Task task = new Task(new Node(Kind.CODE, Site.UNKNOWN), null, 0);
        /** How deep it is in the regions of a kernel that runs on the host. */
        int inKernel;

        @Nullable
        Offload offload;
    }

    Replay(Function<Long, Site> sites) {
        this.sites = sites;
    }

    @Override
    public void accept(Event event) {
        while (workers.size() <= event.thread()) workers.add(new Worker());
        Worker worker = workers.get(event.thread());
        Task task = worker.task;
        if (worker.inKernel > 0) {
            if (event.type() == Event.Type.IMPLICIT_BEGIN) worker.inKernel++;
            if (event.type() == Event.Type.IMPLICIT_END) worker.inKernel--;
            return;
        }
        if (worker.offload != null) {
            if (!worker.offload.accept(event)) worker.offload = null;
            return;
        }
        if (event.type() != Event.Type.ACQUIRED) task.spend((double) event.elapsed());
        switch (event.type()) {
            // What follows is the runtime shutting down.
            case EXIT -> task.waiting = true;
            case CORES -> recording.cores = event.detail();
            case SYSTEM -> recording.serialSystem += (double) event.a();
            case PARALLEL_BEGIN -> fork(task, event);
            case PARALLEL_END -> join(worker, task);
            case IMPLICIT_BEGIN -> beginImplicit(worker, event);
            case IMPLICIT_END -> endImplicit(worker);
            case WORK_BEGIN -> beginWork(task, event);
            case WORK_END -> endWork(task, event);
            case CLAUSE -> clause(task, event);
            case PIECE -> {
                if (task.loop != null) task.loop.piece(event.a(), event.b(), task.unclaimed);
                task.unclaimed = 0;
            }
            case MASKED_BEGIN -> {
                if (task.team != null) enter(task, new Node(Kind.MASKED, sites.apply(event.b())));
            }
            case MASKED_END -> task.close(Kind.MASKED);
            case WAIT_BEGIN -> beginWait(task, event);
            case WAIT_END -> endWait(task, event);
            case GROUP_BEGIN -> enter(task, new Node(Kind.TASKGROUP, sites.apply(event.b())));
            case GROUP_END -> {
                // A group around worksharing was closed early.
                if (!task.close(Kind.TASKGROUP)) add(task, new Node(Kind.TASKWAIT, sites.apply(event.b())));
            }
            case ACQUIRED -> acquired(task, event);
            case RELEASED -> {
                if (task.lock == event.a()) task.close(Kind.MUTEX);
            }
            case TASK_CREATE -> create(task, event);
            case DEPENDENCE -> dependence(event);
            case TASK_SWITCH -> switchTask(worker, event);
            case TARGET_BEGIN, DATA_BEGIN -> {
                recording.omissions.add(Omission.ALLOCATIONS);
                worker.offload = new Offload(task, event, sites);
            }
            case CANCEL -> recording.omissions.add(Omission.CANCELLATION);
            case LAP, TARGET_END, DATA_END, KERNEL -> {}
        }
    }

    Recording finish() {
        // Target tasks run on a hidden initial thread, which is not the program's.
        List<Task> candidates =
                initialTasks.stream().limit(targetTasks ? 1 : Long.MAX_VALUE).toList();
        candidates.forEach(Task::closeAll);
        if (candidates.stream().filter(task -> !task.code.body.isEmpty()).count() > 1)
            recording.omissions.add(Omission.OTHER_THREADS);
        candidates.stream()
                .map(task -> task.code)
                .max(Comparator.comparingDouble(Node::insideConstructs))
                .ifPresent(code -> recording.program = condenser.condense(code));
        return recording;
    }

    private void add(Task task, Node node) {
        if (task.add(node)) recording.omissions.add(Omission.NESTED_LOCKS);
    }

    private void enter(Task task, Node node) {
        add(task, node);
        task.enter(node);
    }

    private void fork(Task task, Event event) {
        if (event.hasFlag(ParallelFlags.LEAGUE)) recording.omissions.add(Omission.LEAGUE);
        Team team = new Team(event.a(), sites.apply(event.b()), event.detail());
        teams.put(team.id, team);
        Node region = new Node(Kind.PARALLEL, team.site, team);
        add(task, region);
        task.region = region;
        task.waiting = true;
    }

    private void join(Worker worker, Task task) {
        Node region = task.region;
        if (region == null || !(region.detail instanceof Team team)) return;
        task.region = null;
        task.waiting = false;
        recording.joinsAndBarriers++;
        teams.remove(team.id);
        team.finishLoops(Integer.MAX_VALUE, recording);
        condenser.condense(region);
        boolean outermost = worker.regions.size() == 1 && task.code.equals(task.innermost());
        if (outermost && !tasksOutsideRegions && task.code.body.size() > foldAt) {
            task.code.body = condenser.sequence(task.code.body);
            foldAt = task.code.body.size() + UNFOLDED;
        }
    }

    private void beginImplicit(Worker worker, Event event) {
        // A league of one team gets other parallel data than its parallel_begin did.
        Node region = worker.task.region;
        Team team = region != null && region.detail instanceof Team own ? own : teams.get(event.a());
        if (team == null && event.a() != 0) {
            worker.inKernel = 1;
            return;
        }
        // The first fork creates the threads, which no machine file accounts for.
        if (region != null && recording.joinsAndBarriers == 0) region.before += (double) event.elapsed();
        Task task = new Task(new Node(Kind.CODE, Site.UNKNOWN), team, event.detail());
        if (team != null) {
            team.members.put(task.index, task.code);
        } else {
            task.spend(worker.task.code.work);
            initialTasks.add(task);
        }
        tasks.put(event.b(), task);
        worker.regions.push(new Suspended(event.b(), task, worker.task));
        worker.task = task;
    }

    private void endImplicit(Worker worker) {
        Suspended region = worker.regions.poll();
        if (region == null) return;
        region.implicit.closeAll();
        tasks.remove(region.id);
        worker.task = region.outer;
    }

    private void beginWork(Task task, Event event) {
        if (event.is(WorkType.TASKLOOP)) recording.omissions.add(Omission.TASKLOOP);
        Kind kind = workKind(event);
        // Outside every region, worksharing is serial code.
        if (kind == null || task.team == null) return;
        // GCC's code reports no end of a single construct.
        task.closeAll();
        // The loop of GCC's combined construct is begun by the runtime itself.
        Site site = sites.apply(event.b()).equals(Site.UNKNOWN) ? task.team.site : sites.apply(event.b());
        if (kind == Kind.SINGLE) {
            boolean executor = event.is(WorkType.SINGLE_EXECUTOR);
            Node single = new Node(kind, site, executor);
            if (executor) enter(task, single);
            else add(task, single);
            return;
        }

        LoopVisit loop = task.team.loop(task.loopsMet++, () -> new LoopVisit(site, event.a(), schedule(event)));
        Node node = new Node(kind, loop.key.site(), loop.key);
        node.count = (double) event.a();
        enter(task, node);
        task.loop = loop;
    }

    static @Nullable Kind workKind(Event work) {
        if (work.is(WorkType.SECTIONS)) return Kind.SECTIONS;
        if (work.is(WorkType.SINGLE_EXECUTOR, WorkType.SINGLE_OTHER)) return Kind.SINGLE;
        boolean loop = work.is(WorkType.LOOP, WorkType.DISTRIBUTE, WorkType.LOOP_STATIC)
                || schedule(work) != Clause.Kind.STATIC;
        return loop ? Kind.LOOP : null;
    }

    /** The schedule kind that the work type implies. */
    private static Clause.Kind schedule(Event work) {
        if (work.is(WorkType.LOOP_DYNAMIC, WorkType.LOOP_OTHER)) return Clause.Kind.DYNAMIC;
        return work.is(WorkType.LOOP_GUIDED) ? Clause.Kind.GUIDED : Clause.Kind.STATIC;
    }

    private static void endWork(Task task, Event event) {
        Kind kind = workKind(event);
        if (kind != null) task.close(kind);
    }

    private void clause(Task task, Event event) {
        if (task.loop != null && !task.loop.clause(Clause.Kind.values()[event.detail()], event.a(), event.b()))
            recording.omissions.add(Omission.SCHEDULES);
    }

    private static boolean isBarrier(Event wait) {
        return !wait.is(SyncKind.TASKWAIT, SyncKind.TASKGROUP, SyncKind.REDUCTION);
    }

    private void beginWait(Task task, Event event) {
        if (event.is(SyncKind.TASKWAIT)) add(task, new Node(Kind.TASKWAIT, sites.apply(event.b())));
        if (isBarrier(event) && task.team != null) {
            task.closeAll();
            add(task, new Node(Kind.BARRIER, sites.apply(event.b())));
        }
        task.waiting = true;
    }

    private void endWait(Task task, Event event) {
        task.waiting = false;
        if (!isBarrier(event) || task.team == null || task.index != 0) return;
        recording.joinsAndBarriers++;
        task.team.finishLoops(task.loopsMet, recording);
    }

    private void acquired(Task task, Event event) {
        boolean ordered = event.is(MutexKind.ORDERED);
        if (ordered && task.innermost().kind != Kind.LOOP) return;
        if (task.innermost().kind == Kind.MUTEX) {
            recording.omissions.add(Omission.NESTED_LOCKS);
            return;
        }
        Site site = sites.apply(event.b());
        enter(task, new Node(Kind.MUTEX, site, new Node.Mutex(ordered ? site : lockName(site, event.a()), ordered)));
        task.lock = event.a();
    }

    /** Addresses differ between runs, so locks are named after the site that first took one of them. */
    private Site lockName(Site site, long lock) {
        Site name = lockNames.get(lock);
        if (name == null) {
            name = siteLocks.getOrDefault(site, site);
            lockNames.put(lock, name);
            recording.locks.merge(name, 1, Integer::sum);
        }
        siteLocks.putIfAbsent(site, name);
        return name;
    }

    private void create(Task parent, Event event) {
        Site site = sites.apply(event.b());
        if (event.hasFlag(TaskFlags.TASKWAIT)) {
            recording.omissions.add(Omission.TASKWAIT_DEPEND);
            add(parent, new Node(Kind.TASKWAIT, site));
            parent.waiting = true;
            return;
        }
        targetTasks |= event.hasFlag(TaskFlags.TARGET);
        tasksOutsideRegions |= teams.isEmpty() || event.hasFlag(TaskFlags.TARGET);
        Node node = new Node(Kind.TASK, site, new TaskBatches.TaskInfo(event.hasFlag(TaskFlags.UNDEFERRED)));
        add(parent, node);
        tasks.put(event.a(), new Task(node, null, 0));
    }

    private void dependence(Event event) {
        if (event.is(DependenceType.SOURCE, DependenceType.SINK)) {
            recording.omissions.add(Omission.DOACROSS);
            return;
        }
        if (!event.is(DependenceType.IN, DependenceType.OUT, DependenceType.INOUT))
            recording.omissions.add(Omission.DEPENDENCE_KINDS);
        if (event.is(DependenceType.OUT_ALL_MEMORY, DependenceType.INOUT_ALL_MEMORY)) return;
        Task task = tasks.get(event.a());
        if (task != null && task.code.detail instanceof TaskBatches.TaskInfo created)
            (event.is(DependenceType.IN) ? created.reads : created.writes).add(event.b());
    }

    private void switchTask(Worker worker, Event event) {
        if (event.is(TaskStatus.TASKWAIT_COMPLETE)) worker.task.waiting = false;
        if (event.is(TaskStatus.DETACH)) recording.omissions.add(Omission.DETACH);
        if (event.is(TaskStatus.COMPLETE, TaskStatus.CANCEL, TaskStatus.DETACH)) {
            Task prior = tasks.get(event.a());
            if (prior != null && prior.code.kind == Kind.TASK) tasks.remove(event.a());
        }
        worker.task = tasks.getOrDefault(event.b(), worker.task);
    }
}
