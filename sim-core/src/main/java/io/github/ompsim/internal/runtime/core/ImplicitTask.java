package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.internal.runtime.settings.Places;
import io.github.ompsim.ompt.TaskFlags;
import org.jspecify.annotations.Nullable;

/** A thread's membership of a team: an implicit task, or an initial one. */
public final class ImplicitTask extends Task {
    public final Team team;
    public final int index;
    public final OmpThread thread;
    public final Places.Placement placement;

    /** The last worksharing construct of its team that it met. */
    public Workshare lastWork;

    /** The worker's next implicit task, if it reports this one's end late. LLVM then reports the new task's index. */
    public @Nullable ImplicitTask successor;

    /** The slots with which its end is reported, if not its own. */
    public @Nullable Slots endingSlots;

    /** Whether LLVM has given its thread the number that it has in the team around. */
    public boolean hasLeftTeam;

    /** The parent that LLVM has noted for a worker, when it last enlarged the team that it keeps between regions. */
    public @Nullable Task notedParent;

    /** Whether LLVM keeps it in the one record that its thread has for serial regions. */
    public boolean inSerialRecord;

    /** Whether it is a primary thread's, and its region has ended. */
    public boolean joined;

    ImplicitTask(
            Slots slots,
            Team team,
            int index,
            OmpThread thread,
            int flags,
            Icvs icvs,
            Places.Placement placement,
            Workshare start) {
        super(slots.within(team.region), team.encountering, flags, icvs);
        this.team = team;
        this.index = index;
        this.thread = thread;
        this.placement = placement;
        lastWork = start;
    }

    @Override
    public ImplicitTask member() {
        return this;
    }

    /** LLVM makes no implicit task for a serial region nested in another. Returns the explicit task that stays current, if any. */
    public @Nullable ExplicitTask keptTask() {
        if (parent == null || team.size > 1) return null;
        Team outer = parent.member().team;
        if (outer.size > 1 || outer.level == 0) return null;
        return parent instanceof ExplicitTask task ? task : parent.member().keptTask();
    }

    /** What {@code implicit_task} reports as its index: outside a league, an initial task has 1. */
    public int reportedIndex() {
        if (successor != null) return successor.reportedIndex();
        if (!is(TaskFlags.INITIAL)) return index;
        return team.inLeague ? team.group.teamNumber : 1;
    }
}
