package io.github.ompsim.internal.runtime.ompt;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;

/** LLVM copies a tool's data from place to place, so a pointer to a slot does not name one region or task for long. */
public final class SlotMoves {
    private final Tools tools;
    private final boolean moves;
    private final boolean reuses;
    private final boolean leagueFindsStale;
    private final boolean leavesTwice;
    private final Slots spare = new Slots(0);

    SlotMoves(Tools tools, Profile profile) {
        this.tools = tools;
        moves = profile.has(Quirk.SLOTS_MOVE);
        leavesTwice = profile.has(Quirk.SERIAL_NEST_LEFT_TWICE) && profile.has(Quirk.GCC_REGIONS);
        leagueFindsStale = profile.has(Quirk.ONE_TEAM_FRESH_REGION);
        reuses = profile.has(Quirk.SERIAL_SLOTS_REUSED);
    }

    /** Where the data are while they are not in these slots. */
    public Slots standIn(Slots slots) {
        return moves ? new Slots(slots.edge) : slots;
    }

    /** A serial region's task that has ended has left its data in the thread's record. */
    Slots shownFor(Task task) {
        boolean left = reuses && task instanceof ImplicitTask member && member.inSerialRecord && member.joined;
        return left ? task.member().thread.serialTask : task.slots;
    }

    public void copy(OmpThread t, Slots from, Slots to) {
        if (from == to) return;
        tools.current = t;
        for (Attachment tool : tools.recipients()) tool.copy(tool.data(from), tool.data(to));
    }

    /** A primary thread is about to begin its task, for which LLVM may use records that hold other data. */
    public void enter(ImplicitTask primary) {
        OmpThread t = primary.thread;
        Team team = primary.team;
        if (leavesTwice && team.isSerial() && team.isLight() && requireNonNull(team.outer()).reservedWorkers != null) {
            // For gcc's code LLVM makes no light team here.
            team.left = true;
            standFor(team, team.host());
            primary.exitNoted = team.host().exitNoted;
            primary.enterNoted = primary.staysEntered = true;
        } else if (team.isLight()) {
            team.around().light = team;
            exchangeWithOuter(primary);
        } else if (team.isSerial() && (t.lastSerial == null || t.lastSerial.joined)) {
            primary.inSerialRecord = true;
            if (team.inLeague && t.lastSerial != null)
                primary.enterNoted = primary.staysEntered = t.lastSerial.staysEntered;
            t.lastSerial = primary;
            if (!reuses) return;
            if (!(team.inLeague && leagueFindsStale) && !team.unannounced) {
                copy(t, team.region, t.serialRegion);
                copy(t, primary.slots, t.serialTask);
            }
            exchangeWithSerial(primary);
        }
    }

    public void leave(ImplicitTask primary) {
        if (primary.team.isLight()) {
            if (primary.team.left) return;
            primary.team.left = true;
            primary.team.around().light = null;
            exchangeWithOuter(primary);
        } else if (primary.inSerialRecord && reuses) {
            exchangeWithSerial(primary);
        }
    }

    /** For gcc's code LLVM leaves two regions for each that ends. One that is left too soon goes on with the outer's slots. */
    public void leaveAnother(ImplicitTask primary) {
        if (!leavesTwice || !primary.team.isLight()) return;
        if (primary.slots.isBorrowed()) leaveInnermost(primary.team);
        leaveInnermost(primary.team);
    }

    private void leaveInnermost(Team from) {
        Team team = from;
        while (team.left) team = requireNonNull(team.outer());
        if (!team.isLight() || !team.isSerial()) return;
        leave(team.members.get(0));
        Task holder = team.host();
        for (Team inner = from; inner != holder.member().team; inner = requireNonNull(inner.outer())) {
            if (inner.members.get(0).joined) continue;
            holder.exitNoted &= from.forkedWithLoop;
            inner.members.get(0).exitNoted = holder.exitNoted;
            standFor(inner, holder);
        }
    }

    private static void standFor(Team inner, Task holder) {
        if (holder.actor == null) holder.actor = inner.members.get(0);
        inner.region.standsFor(holder.member().team.region);
        inner.members.get(0).slots.standsFor(holder.slots);
    }

    private static void exchangeWithSerial(ImplicitTask primary) {
        OmpThread t = primary.thread;
        t.slotExchanges++;
        primary.team.region.exchange(t.serialRegion);
        primary.slots.exchange(t.serialTask);
    }

    /** The two trade addresses and keep their contents, unless the inner region is unannounced and works on the outer's. */
    private void exchangeWithOuter(ImplicitTask primary) {
        OmpThread t = primary.thread;
        Team light = primary.team;
        t.slotExchanges++;
        if (!moves) return;
        Slots region = requireNonNull(light.outer()).region;
        Slots task = requireNonNull(light.encountering).slots;
        if (!light.unannounced) {
            swapContents(t, light.region, region);
            swapContents(t, primary.slots, task);
        }
        light.region.exchange(region);
        primary.slots.exchange(task);
    }

    private void swapContents(OmpThread t, Slots first, Slots second) {
        copy(t, first, spare);
        copy(t, second, first);
        copy(t, spare, second);
    }
}
