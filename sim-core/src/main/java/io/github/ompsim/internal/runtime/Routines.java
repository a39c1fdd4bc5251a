package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.core.Team;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.List;

/** The {@code omp_*} routines that read or set a control variable, and do so alike on every device. */
final class Routines {
    /** In the order of {@code omp_sched_t}, from 1. */
    private static final List<String> SCHEDULES = List.of("static", "dynamic", "guided", "auto");

    private static final int MONOTONIC = 0x8000_0000;

    private final Environment environment;
    private final Icvs.OfDevice device;
    private final Devices devices;
    private final Schedules schedules;

    long settingsChanged;

    Routines(Environment environment, Icvs.OfDevice device, Devices devices, Schedules schedules) {
        this.environment = environment;
        this.device = device;
        this.devices = devices;
        this.schedules = schedules;
    }

    long query(Task task, Routine routine, long first, long second) {
        ImplicitTask member = task.member();
        Team team = member.team;
        Icvs icvs = task.icvs;

        return switch (routine) {
            case GET_THREAD_NUM -> member.index;
            case NATIVE_THREAD -> member.thread.number;
            case PROCESSOR -> member.thread.processor % environment.processors;
            case GET_NUM_THREADS -> team.size;
            case GET_MAX_THREADS ->
                environment.forcedThreads(team.level) > 0 ? environment.forcedThreads(team.level) : icvs.threads;

            case IN_PARALLEL -> truth(team.activeLevel > 0);
            case GET_DYNAMIC -> truth(icvs.dynamic);
            case GET_NESTED -> truth(icvs.maxActiveLevels > Math.max(1, team.activeLevel));
            case GET_CANCELLATION -> truth(environment.cancellation);
            case GET_THREAD_LIMIT -> icvs.threadLimit;
            case GET_MAX_ACTIVE_LEVELS -> icvs.maxActiveLevels;
            case GET_SUPPORTED_ACTIVE_LEVELS -> Environment.SUPPORTED_ACTIVE_LEVELS;
            case GET_LEVEL -> team.level;
            case GET_ACTIVE_LEVEL -> team.activeLevel;
            case GET_ANCESTOR_THREAD_NUM -> first < 0 || first > team.level ? -1 : ancestor(member, first).index;
            case GET_TEAM_SIZE -> first < 0 || first > team.level ? -1 : ancestor(member, first).team.size;
            case GET_SCHEDULE ->
                first == 0
                        ? scheduleKind(requireNonNull(icvs.schedule))
                        : requireNonNull(icvs.schedule).chunk();
            case IN_FINAL -> truth(task.is(TaskFlags.FINAL));
            case IN_EXPLICIT_TASK -> truth(task.is(TaskFlags.EXPLICIT));
            case GET_MAX_TASK_PRIORITY -> environment.maxTaskPriority;
            case GET_PROC_BIND -> environment.places.policy(team.level, null).ordinal();
            case GET_NUM_PLACES -> environment.places.count();
            case GET_PLACE_NUM -> member.placement.place();
            case GET_PLACE_NUM_PROCS -> environment.places.processors(first).size();
            case GET_PLACE_PROC_IDS -> environment.places.processors(first).get((int) second);
            case GET_PARTITION_NUM_PLACES -> member.placement.count();
            case GET_PARTITION_PLACE_NUMS -> member.placement.first() + first;
            case GET_NUM_TEAMS -> team.group.teams;
            case GET_TEAM_NUM -> team.group.teamNumber;
            case GET_MAX_TEAMS -> device.teams;
            case GET_TEAMS_THREAD_LIMIT -> device.teamsThreadLimit;
            case GET_NUM_DEVICES, GET_INITIAL_DEVICE -> devices.count();
            case GET_DEFAULT_DEVICE -> icvs.defaultDevice;

            case IS_HOST -> truth(devices.isHost(first));
            case TARGET_IS_PRESENT -> truth(devices.translate(first, second) != 0);
            case GET_MAPPED_PTR -> devices.translate(first, second);
            default -> throw new IllegalArgumentException(routine + " is no query");
        };
    }

    void set(OmpThread t, Op.Call op) {
        Icvs icvs = t.task.icvs.copy();
        t.task.icvs = icvs;
        settingsChanged++;
        int value = (int) t.operand(0);
        switch (op.routine()) {
            case SET_NUM_THREADS -> {
                icvs.threads = positive(value, op);
                if (t.team().activeLevel == 0) t.keptTeamSize = Math.min(t.keptTeamSize, value);
            }
            case SET_DYNAMIC -> icvs.dynamic = value != 0;
            case SET_NESTED ->
                icvs.maxActiveLevels =
                        value != 0 ? Environment.SUPPORTED_ACTIVE_LEVELS : Math.min(1, icvs.maxActiveLevels);
            case SET_MAX_ACTIVE_LEVELS -> icvs.maxActiveLevels = value < 0 ? icvs.maxActiveLevels : value;
            case SET_SCHEDULE -> icvs.schedule = schedule(value, (int) t.operand(1), op);
            case SET_NUM_TEAMS -> device.teams = positive(value, op);
            case SET_TEAMS_THREAD_LIMIT -> device.teamsThreadLimit = positive(value, op);
            case SET_DEFAULT_DEVICE -> icvs.defaultDevice = value;
            default -> throw new IllegalArgumentException(op.routine() + " sets nothing");
        }
        t.proceed();
    }

    private static int positive(int value, Op.Call op) {
        return Operands.size(value, 0, "the argument of " + op.routine(), op.code());
    }

    private ScheduleClause schedule(int kind, int chunk, Op.Call op) {
        int number = kind & ~MONOTONIC;
        if (number < 1 || number > SCHEDULES.size())
            throw new BadInputException(Positions.of(op.code()), "there is no schedule of kind " + number);
        String name = SCHEDULES.get(number - 1);
        ScheduleClause.Modifier modifier = kind < 0 ? ScheduleClause.Modifier.MONOTONIC : ScheduleClause.Modifier.NONE;
        return new ScheduleClause(modifier, schedules.get(name), name.equals("auto") ? 0 : Math.max(0, chunk));
    }

    /** A schedule that the standard does not name counts as {@code auto}. */
    private static int scheduleKind(ScheduleClause clause) {
        int index = SCHEDULES.indexOf(clause.schedule().name());
        return (index < 0 ? SCHEDULES.size() : index + 1)
                | (clause.modifier() == ScheduleClause.Modifier.MONOTONIC ? MONOTONIC : 0);
    }

    private static ImplicitTask ancestor(ImplicitTask member, long level) {
        ImplicitTask ancestor = member;
        while (ancestor.team.level > level)
            ancestor = requireNonNull(ancestor.team.encountering).member();
        return ancestor;
    }

    private static int truth(boolean value) {
        return value ? 1 : 0;
    }
}
