package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.internal.hardware.TeamLayout;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.settings.Places;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The threads to which barriers, worksharing and tasks bind. Each initial task has a team of one. */
public final class Team {
    /** Its construct, or null for the program's initial team. */
    public @Nullable CodePointer code;

    /** Its {@code parallel_data}. The teams of one in a league share the league's. */
    public final Slots region;

    public final int size;
    public final ContentionGroup group;
    public final @Nullable Task encountering;
    public final List<ImplicitTask> members = new ArrayList<>();
    public final Barrier barrier;
    public final Barrier closing;

    /** The threads that sleep in a barrier, and may be woken for any task. */
    public final IndexSet idle;

    /** Those that sleep at another scheduling point, and may only run their task's descendants. */
    public final IndexSet sleepers;

    /** The size that is reported to tools. */
    public int reportedSize;

    /** The workers that LLVM sets aside for the regions of one team of a league, or null in any other team. */
    public @Nullable List<OmpThread> reservedWorkers;

    /** Whether its region has a false {@code if} clause, for which clang's code calls the body itself. */
    public boolean ifFalse;

    /** Whether the program calls the region's code: for that clause, and always if gcc built it. */
    public boolean calledByProgram;

    /** Whether one call of gcc's code has both forked it and begun its loop. */
    public boolean forkedWithLoop;

    /** Whether LLVM has reported neither its begin nor that of its task. */
    public boolean unannounced;

    /** The light team directly inside it, while there is one. */
    public @Nullable Team light;

    /** Whether it is light, and LLVM has given back what it borrowed. */
    public boolean left;

    /** Whether a task has been deferred since its last barrier. */
    public boolean foundTasks;

    /** Whether LLVM has noted another parent for the workers of this team, or of one around it, than they have. */
    public boolean hasStaleWorkers;

    public int level;
    public int activeLevel;
    public int unfinishedTasks;
    public boolean cancelled;

    /** The kind of a cancelled worksharing construct, which LLVM forgets only in a barrier of several threads, or at a fork. */
    public Op.@Nullable Cancellable stuckCancellation;

    /** Whether its threads still meet in a barrier once it is cancelled, or each leaves at once. */
    public boolean meetsWhenCancelled;
    /** Whether its only member is an initial task of a league on the host. */
    public boolean inLeague;

    /** The value that {@code copyprivate} passes round. */
    public long broadcast;

    /** The shared counter of its loops. */
    final Server counter = new Server();

    /** The originals of its reductions, where threads combine their copies one after another. */
    public final Server originals = new Server();

    /** Null on a device, and for a team of one. */
    public @Nullable Phase phase;

    private final LongSupplier edges;
    private final boolean withinLight;
    private final @Nullable Team active;
    private @Nullable Team borrowed;
    private @Nullable TaskQueues queues;
    private @Nullable TeamLayout layout;

    public Team(Slots region, int size, ContentionGroup group, @Nullable Task encountering, LongSupplier edges) {
        this.region = region;
        this.size = size;
        this.group = group;
        this.encountering = encountering;
        this.edges = edges;
        active = size > 1 || encountering == null
                ? null
                : encountering.member().team.active();
        withinLight = encountering != null && encountering.member().team.isInLight();
        hasStaleWorkers = encountering != null && encountering.member().team.hasStaleWorkers;
        reportedSize = size;
        idle = new IndexSet(size);
        sleepers = new IndexSet(size);
        barrier = new Barrier(members, size, edges.getAsLong());
        closing = new Barrier(members, size, edges.getAsLong());
    }

    /** Makes a thread the next member. Only members hold the chain of workshares, so what all have passed is freed. */
    public ImplicitTask add(OmpThread thread, int flags, Icvs icvs, Places.Placement placement) {
        Workshare start = members.isEmpty() ? Workshare.start() : members.get(0).lastWork;
        ImplicitTask member = new ImplicitTask(
                new Slots(edges.getAsLong()), this, members.size(), thread, flags, icvs, placement, start);
        members.add(member);
        return member;
    }

    /** Only once it has all its members. */
    public TeamLayout layout() {
        if (layout == null) {
            int[] cores = new int[size];
            Arrays.setAll(cores, index -> members.get(index).thread.processor);
            layout = new TeamLayout(members.get(0).thread.host(), cores);
        }
        return layout;
    }

    public @Nullable Team outer() {
        return encountering == null ? null : encountering.member().team;
    }

    /** Whether LLVM runs it on the workers that it has set aside for a team of a league. */
    public boolean usesReserve() {
        Team outer = outer();
        return !ifFalse && outer != null && outer.reservedWorkers != null && !outer.reservedWorkers.isEmpty();
    }

    /** Whether it has one thread, and takes the short cuts for that. LLVM takes none on the workers that it has set aside. */
    public boolean isAlone() {
        return size == 1 && !usesReserve();
    }

    /** Whether LLVM counts it as serialised. */
    public boolean isSerial() {
        return reportedSize == 1 && !usesReserve();
    }

    /** Whether LLVM lets it borrow the team around it: as one of its reserve, or as one serial region in another. */
    public boolean isLight() {
        Team outer = outer();
        return usesReserve() || (outer != null && outer.encountering != null && isSerial() && outer.isSerial());
    }

    /** Itself, or the team that it borrows. */
    public Team heavy() {
        if (!isLight()) return this;
        if (borrowed == null) borrowed = Objects.requireNonNull(outer()).heavy();
        return borrowed;
    }

    /** The task whose record a light team borrows: the one that met it, unless LLVM has left that task's team. */
    public Task host() {
        Task task = Objects.requireNonNull(encountering);
        while (task instanceof ImplicitTask member && member.team.left) task = Objects.requireNonNull(member.parent);
        return task;
    }

    /** The team that LLVM has around a light one. */
    public Team around() {
        Team around = Objects.requireNonNull(outer());
        while (around.left) around = Objects.requireNonNull(around.outer());
        return around;
    }

    /** Whether it is light, or inside a team that is. */
    public boolean isInLight() {
        return withinLight || isLight();
    }

    OmpThread primary() {
        return members.get(0).thread;
    }

    /** The mean time that a cache line takes between its primary thread and the others. */
    double transferPicos() {
        return size == 1 || Contention.isFree(primary().host()) ? 0 : layout().transferPicos(primary().processor);
    }

    /** The innermost team around its threads that has more than one, or else the outermost. */
    public Team active() {
        return active == null ? this : active;
    }

    public TaskQueues queues() {
        if (queues == null) queues = new TaskQueues(size);
        return queues;
    }

    public boolean hasQueuedTasks() {
        return queues != null && queues.size() > 0;
    }

    /** One of its explicit tasks has finished. */
    public void taskFinished() {
        if (--unfinishedTasks > 0) return;
        barrier.tryOpen();
        closing.tryOpen();
        if (size == 1) members.get(0).wake();
    }
}
