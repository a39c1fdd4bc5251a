package io.github.ompsim.internal.runtime.loops;

import io.github.ompsim.Position;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.LoopSchedule;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.schedule.Chunk;
import io.github.ompsim.schedule.Dispatcher;
import io.github.ompsim.schedule.Loop;
import io.github.ompsim.schedule.Schedule;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.schedule.internal.StaticDispatcher;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which schedule a loop gets: from its clause, the settings and the profile's arithmetic. */
public final class LoopSchedules {

    private final Schedules schedules;
    private final Environment environment;
    private final Remarks remarks;
    private final boolean llvm;
    private final boolean gccLoops;
    private final boolean programSharesStatic;
    private final boolean sectionsAsLoop;
    private final boolean setOnlyAtFork;
    private final boolean oneChunkForOneThread;
    private final @Nullable ScheduleClause forced;
    /** Clauses that stand in for the program's own, by source line. */
    private final Map<Position, ScheduleClause> edits = new LinkedHashMap<>();

    private final Set<Position> edited = new HashSet<>();
    private boolean sawRuntimeLoop;
    private boolean sawLoop;

    public LoopSchedules(Settings settings, Environment environment, Remarks remarks) {
        this.environment = environment;
        this.remarks = remarks;
        schedules = settings.schedules;
        llvm = settings.profile.arithmetic() == Profile.Arithmetic.LLVM;
        gccLoops = settings.profile.has(Quirk.GCC_LOOPS);
        programSharesStatic = settings.profile.has(Quirk.STATIC_LOOPS_UNREPORTED);
        sectionsAsLoop = settings.profile.has(Quirk.SECTIONS_AS_LOOP);
        setOnlyAtFork = settings.profile.has(Quirk.SET_SCHEDULE_NEEDS_FORK);
        oneChunkForOneThread = settings.profile.has(Quirk.SERIAL_ONE_CHUNK);
        String text = settings.forcedSchedule;
        forced = text == null ? null : Environment.schedule(schedules, text);
        settings.loopSchedules.forEach((line, clause) -> edits.put(line, Environment.schedule(schedules, clause)));
    }

    LoopSchedule choose(OmpThread t, Op.WorkBegin op, long chunk) {
        if (edits.isEmpty()) return choose(t, op, op.schedule(), chunk);
        Position line = new Position(op.code().file(), op.code().line(), 0);
        ScheduleClause edit = op.work() == Op.Work.FOR ? edits.get(line) : null;
        if (edit == null) return choose(t, op, op.schedule(), chunk);
        edited.add(line);
        String kind = edit.schedule().name();
        List<String> words = edit.modifier() == ScheduleClause.Modifier.NONE
                ? List.of(kind)
                : List.of(edit.modifier().name().toLowerCase(Locale.ROOT), kind);
        return choose(t, op, words, edit.chunk() == 0 ? Op.ABSENT : edit.chunk());
    }

    private LoopSchedule choose(OmpThread t, Op.WorkBegin op, List<String> words, long chunk) {
        String word = words.isEmpty() ? "static" : words.get(words.size() - 1);
        String kind = word.equals("auto") && programSharesStatic ? "static" : word;
        boolean isFor = op.work() == Op.Work.FOR;
        sawLoop |= isFor;
        sawRuntimeLoop |= isFor && kind.equals("runtime");
        ScheduleClause.Modifier modifier = words.contains("monotonic")
                        || (op.doacross() && words.size() == 1 && !kind.equals("static"))
                ? ScheduleClause.Modifier.MONOTONIC
                : words.contains("nonmonotonic") ? ScheduleClause.Modifier.NONMONOTONIC : ScheduleClause.Modifier.NONE;
        ScheduleClause setting = isFor && forced != null ? forced : kind.equals("runtime") ? runtimeSchedule(t) : null;
        if (isFor && isDefault(setting))
            remarks.assume("OMP_SCHEDULE is unset, so schedule(runtime) is taken to be static;"
                    + " a gcc build would use dynamic,1");
        // With no clause, clang deals out the iterations of a doacross loop one by one.
        long usual = op.doacross() && words.isEmpty() && llvm && !gccLoops ? 1 : 0;
        long written = Operands.positive(chunk, usual, "a chunk size", op.code());
        ScheduleClause asked = setting != null ? setting : new ScheduleClause(modifier, named(kind), written);
        // LLVM's entry points for gcc's code pass no modifier on.
        boolean inOrder = op.ordered()
                || (gccLoops ? setting == null : modifier == ScheduleClause.Modifier.MONOTONIC && forced == null);
        Schedule runs = algorithm(asked, setting == null, inOrder);
        boolean compiled = setting == null && kind.equals("static") && !op.ordered() && !(gccLoops && op.doacross());
        // LLVM's entry points for gcc's code ignore the chunk size of a static loop.
        boolean unchunked = gccLoops && setting == null && kind.equals("static") && !compiled;
        long size = unchunked || asked.schedule().name().equals("auto") ? 0 : asked.chunk();
        return new LoopSchedule(asked, new ScheduleClause(asked.modifier(), runs, size), compiled);
    }

    @SuppressWarnings("ReferenceEquality") // An equal schedule that the program set is no default.
    private boolean isDefault(@Nullable ScheduleClause setting) {
        return setting == environment.icvs.schedule && !environment.isSet("OMP_SCHEDULE");
    }

    private @Nullable ScheduleClause runtimeSchedule(OmpThread t) {
        if (!setOnlyAtFork) return t.task.icvs.schedule;
        Team team = t.team();
        while (team.size == 1 && team.encountering != null) team = team.encountering.member().team;
        return team.encountering == null ? environment.icvs.schedule : team.encountering.icvs.schedule;
    }

    private Schedule algorithm(ScheduleClause asked, boolean byClause, boolean inOrder) {
        String name = asked.schedule().name();
        if (inOrder && name.equals("static_steal")) return named("dynamic");
        if (!llvm) return asked.schedule();
        // A clause is nonmonotonic unless it says otherwise; LLVM takes the variable the other way round.
        boolean steals = asked.modifier() == ScheduleClause.Modifier.NONMONOTONIC
                || (byClause && asked.modifier() == ScheduleClause.Modifier.NONE);
        return switch (name) {
            case "dynamic" -> steals && !inOrder ? named("static_steal") : asked.schedule();
            case "guided" -> named("guided_iterative");
            case "auto" -> named("guided_analytical");
            default -> asked.schedule();
        };
    }

    /** What really hands out a loop's chunks: a team of one may get the whole loop as one. */
    Dispatcher effective(Dispatcher opened, LoopSchedule schedule, Op.Work work, long count, int threads, Team team) {
        boolean whole = threads == 1
                && !team.usesReserve()
                && oneChunkForOneThread
                && (!schedule.compiled() || (work == Op.Work.DISTRIBUTE && !programSharesStatic));
        return whole ? named("static").open(Loop.of(count, 1, 0)) : opened;
    }

    /** One section at a time: from a counter as in GCC, or from the thread's own block as in LLVM. */
    Dispatcher sections(long count, int size) {
        if (!llvm || sectionsAsLoop) return named("dynamic").open(Loop.of(count, size, 1));
        StaticDispatcher blocks = (StaticDispatcher) named("static").open(Loop.of(count, size, 0));
        return (thread, chunk) -> {
            if (blocks.iterations(thread) == 0) return false;
            long next = chunk.size() == 0 ? blocks.start(thread, 0) : chunk.start() + 1;
            chunk.set(next, 1, Chunk.Source.FIXED);
            return next < blocks.start(thread, 0) + blocks.iterations(thread);
        };
    }

    private Schedule named(String name) {
        return schedules.get(name);
    }

    public void warnIfUnused() {
        for (Position line : edits.keySet()) {
            if (!edited.contains(line))
                remarks.warn("the schedule for " + line + " had no effect: the host ran no loop there");
        }
        if (forced != null && !sawLoop)
            remarks.warn("the forced schedule had no effect: the program runs no worksharing loop on the host");
        if (environment.isSet("OMP_SCHEDULE") && !sawRuntimeLoop) {
            remarks.warn(
                    "the schedule had no effect: no loop has schedule(runtime); --force-schedule overrides the clauses");
        }
    }
}
