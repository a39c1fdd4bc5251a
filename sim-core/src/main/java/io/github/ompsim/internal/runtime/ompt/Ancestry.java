package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import org.jspecify.annotations.Nullable;

/**
 * Which task and region an inquiry finds so many levels out.
 *
 * <p>LLVM makes neither a team nor a task for a {@link Team#isLight() light} region. The region borrows those around it,
 * whose own data wait in a list. Its walk goes up the tasks and the teams side by side, and the two get out of step wherever
 * it follows a task to its creator.
 */
public final class Ancestry {
    /** The team is null if the walk has run out of them. */
    public record Ancestor(Task task, int flags, @Nullable Team team, int threadNumber) {}

    record Region(Team team, int size) {}

    private final boolean bySchedule;
    private final boolean ownParent;

    Ancestry(Profile profile) {
        bySchedule = profile.has(Quirk.ANCESTORS_BY_SCHEDULE);
        ownParent = profile.has(Quirk.UNTIED_TASK_OWN_ANCESTOR);
    }

    @Nullable
    Region region(OmpThread t, int level) {
        Task task = current(t);
        Team team = task instanceof Task.None || level < 0 ? null : task.member().team;
        while (team != null && bySchedule && team.left) team = team.outer();
        if (team != null && bySchedule && t.inOuterTeam) team = team.heavy().outer();
        for (int up = 0; up < level && team != null; up++) {
            do team = team.outer();
            while (team != null && bySchedule && team.left);
        }
        if (team == null) return null;
        return new Region(team, bySchedule && team.light != null ? 1 : team.reportedSize);
    }

    /** Whether {@link #task} may differ from {@link #regular}. */
    public boolean isIrregular(OmpThread t) {
        if (!bySchedule || t.task instanceof Task.None) return false;
        return t.shown != null
                || t.inOuterTeam
                || t.team().isInLight()
                || t.team().hasStaleWorkers
                || (t.unreportedTask == t.task && t.task.depth > 1)
                || t.member().hasLeftTeam
                || (t.task instanceof ExplicitTask task && (task.scheduledOn != task.suspended))
                || t.restartedTasks > 0;
    }

    /** A chain in which a task has one parent, whichever thread asks. */
    public @Nullable Ancestor regular(OmpThread t, int level) {
        Task task = t.task instanceof Task.None || level < 0 ? null : t.task;
        for (int up = 0; up < level && task != null; up++) task = regularParent(task);
        return task == null ? null : new Ancestor(task, flags(task), task.member().team, number(task.member()));
    }

    public @Nullable Task regularParent(Task task) {
        return bySchedule && task instanceof ExplicitTask explicit && explicit.suspended != null
                ? explicit.suspended
                : task.parent;
    }

    @Nullable
    Ancestor task(OmpThread t, int level) {
        if (!bySchedule || level < 0 || current(t) instanceof Task.None) return regular(t, level);
        Task task = lender(current(t));
        Team team = task.member().team.heavy();
        Team waiting = innermostLight(team);
        Team light = null;
        ImplicitTask own = current(t).member();
        int number = number(own.hasLeftTeam && own.parent != null ? own.parent.member() : own);
        if (t.inOuterTeam) {
            number = number(requireNonNull(team.encountering).member());
            team = team.outer();
        }
        for (int up = 0; up < level; up++) {
            light = light != null && light.around().isLight() ? light.around() : null;
            if (light != null) continue;
            Task scheduledOn = scheduledOn(borrower(task));
            if (scheduledOn != null) {
                task = lender(scheduledOn);
            } else if (waiting != null) {
                light = waiting;
                waiting = null;
            } else {
                Task parent = notedParent(task);
                if (team == null || parent == null) return null;
                task = lender(parent);
                number = team.encountering == null ? 0 : number(team.encountering.member());
                team = team.outer() == null ? null : team.outer().heavy();
                waiting = innermostLight(task.member().team.heavy());
            }
        }
        if (light != null) return new Ancestor(light.host(), TaskFlags.IMPLICIT, light.around(), 0);
        Team borrower = team == null ? null : innermostLight(team);
        return new Ancestor(borrower(task), flags(task), borrower == null ? team : borrower, number);
    }

    private static @Nullable Task notedParent(Task task) {
        if (!(task instanceof ImplicitTask member)) return task.parent;
        if (member.notedParent == null || member.notedParent.slots.holds == 0) return member.team.heavy().encountering;
        Task noted = lender(member.notedParent);
        Task parent = lender(requireNonNull(member.parent));
        // The record of a task that has finished is the first to be used again.
        if (noted instanceof ExplicitTask freed && freed.finished && parent instanceof ExplicitTask) return parent;
        return noted instanceof ImplicitTask serial && serial.inSerialRecord ? serial.thread.lastSerial : noted;
    }

    private Task current(OmpThread t) {
        return bySchedule && t.shown != null ? t.shown : t.task;
    }

    private @Nullable Task scheduledOn(Task task) {
        if (!(task instanceof ExplicitTask explicit)) return null;
        if (ownParent && explicit.restarted && !explicit.finished) return task;
        return explicit.scheduledOn == null || explicit.scheduledOn.slots.holds == 0 ? null : explicit.scheduledOn;
    }

    private int flags(Task task) {
        boolean member = task instanceof ImplicitTask && task.parent != null;
        return bySchedule && member ? TaskFlags.IMPLICIT | TaskFlags.UNDEFERRED : task.flags;
    }

    private static int number(ImplicitTask member) {
        return member.is(TaskFlags.INITIAL) ? member.team.group.teamNumber : member.index;
    }

    private static @Nullable Team innermostLight(Team heavy) {
        Team light = heavy.light;
        while (light != null && light.light != null) light = light.light;
        return light;
    }

    /** The task whose record holds this one's data. */
    static Task lender(Task task) {
        Task lender = task;
        while (lender instanceof ImplicitTask member && member.index == 0 && member.team.isLight())
            lender = requireNonNull(member.parent);
        return lender;
    }

    /** The task whose data are in this one's record. */
    static Task borrower(Task task) {
        Task borrower = task;
        for (Team light = task.member().team.light; light != null && light.host() == borrower; light = light.light)
            borrower = light.members.get(0);
        return borrower;
    }
}
