package io.github.ompsim.internal.runtime.settings;

import io.github.ompsim.BadInputException;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.schedule.Schedules;
import io.github.ompsim.schedule.internal.clause.ScheduleClause;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;

/** The {@code OMP_*} variables, read into the initial values of the internal control variables. */
public final class Environment {
    public static final List<String> VARIABLES = List.of(
            "OMP_AFFINITY_FORMAT",
            "OMP_CANCELLATION",
            "OMP_DEFAULT_DEVICE",
            "OMP_DYNAMIC",
            "OMP_MAX_ACTIVE_LEVELS",
            "OMP_MAX_TASK_PRIORITY",
            "OMP_NESTED",
            "OMP_NUM_TEAMS",
            "OMP_NUM_THREADS",
            "OMP_PLACES",
            "OMP_PROC_BIND",
            "OMP_SCHEDULE",
            "OMP_TARGET_OFFLOAD",
            "OMP_TEAMS_THREAD_LIMIT",
            "OMP_THREAD_LIMIT",
            "OMP_TOOL",
            "OMP_TOOL_VERBOSE_INIT",
            "OMP_WAIT_POLICY");

    static final List<String> ON_EVERY_DEVICE = List.of(
            "OMP_CANCELLATION",
            "OMP_MAX_TASK_PRIORITY",
            "OMP_NUM_TEAMS",
            "OMP_PLACES",
            "OMP_PROC_BIND",
            "OMP_TARGET_OFFLOAD",
            "OMP_TEAMS_THREAD_LIMIT");

    public static final int SUPPORTED_ACTIVE_LEVELS = Integer.MAX_VALUE;

    /** The default of LLVM's {@code KMP_BLOCKTIME}. */
    private static final long BLOCK_TIME_PICOS = 200_000_000_000L;

    private static final List<String> WITHOUT_EFFECT = List.of(
            "OMP_ALLOCATOR",
            "OMP_DEBUG",
            "OMP_DISPLAY_AFFINITY",
            "OMP_DISPLAY_ENV",
            "OMP_STACKSIZE",
            "OMP_TOOL_LIBRARIES");

    /** A name that starts otherwise may be the program's own. */
    private static final Pattern RUNTIMES = Pattern.compile("(?i)(OMP|GOMP|KMP|LIBOMP|LIBOMPTARGET)_");

    /** For each level of nesting; the last one also stands for those below it. */
    private final List<Integer> threads = new ArrayList<>();

    public final Icvs icvs = new Icvs();
    public final Places places;
    public final boolean cancellation;
    public final int maxTaskPriority;
    public final int teams;
    public final int teamsThreadLimit;
    public final boolean offloadMandatory;
    public final boolean hostOnly;
    private final int forcedThreads;
    public final boolean bindsThreads;
    public final int processors;
    public final List<Gpu> gpus;
    public final boolean toolsEnabled;

    /** For how long a thread that waits spins before it sleeps. */
    public final long spinPicos;

    private final Map<String, String> variables;

    public Environment(Settings settings, Machine machine, BooleanSupplier callsGetenv, Remarks remarks) {
        variables = settings.variables;
        forcedThreads = settings.forcedThreads;
        bindsThreads = settings.bindsThreads;
        processors = machine.defaultThreads();
        for (String name : variables.keySet()) {
            if (WITHOUT_EFFECT.contains(name)) remarks.warn(name + " has no effect on a simulation");
            else if (!VARIABLES.contains(name) && (RUNTIMES.matcher(name).lookingAt() || !callsGetenv.getAsBoolean())) {
                throw new BadInputException(
                        "unknown variable '" + name + "'; those that matter are " + String.join(", ", VARIABLES));
            }
        }
        for (String size : text("OMP_NUM_THREADS", Integer.toString(processors)).split(",", -1)) {
            threads.add(number("OMP_NUM_THREADS", size, 1, Machine.MAX_THREADS));
        }
        places = new Places(variables.get("OMP_PLACES"), variables.get("OMP_PROC_BIND"), machine);
        icvs.threads = threads.get(0);
        icvs.schedule = schedule(settings.schedules, text("OMP_SCHEDULE", "static"));
        icvs.dynamic = flag("OMP_DYNAMIC", false);
        boolean nested = flag("OMP_NESTED", threads.size() > 1 || places.hasPolicyList());
        icvs.maxActiveLevels = number("OMP_MAX_ACTIVE_LEVELS", 0, nested ? SUPPORTED_ACTIVE_LEVELS : 1);
        icvs.threadLimit = number("OMP_THREAD_LIMIT", 1, Integer.MAX_VALUE);
        icvs.defaultDevice = number("OMP_DEFAULT_DEVICE", -1, 0);
        cancellation = flag("OMP_CANCELLATION", false);
        maxTaskPriority = number("OMP_MAX_TASK_PRIORITY", 0, 0);
        teams = number("OMP_NUM_TEAMS", 1, 0);
        teamsThreadLimit = number("OMP_TEAMS_THREAD_LIMIT", 1, 0);
        String offload = word("OMP_TARGET_OFFLOAD", "default", List.of("default", "mandatory", "disabled"));
        hostOnly = settings.hostOnly;
        offloadMandatory = offload.equals("mandatory");
        gpus = offload.equals("disabled") ? List.of() : machine.gpus();
        toolsEnabled =
                word("OMP_TOOL", "enabled", List.of("enabled", "disabled")).equals("enabled");
        boolean active =
                word("OMP_WAIT_POLICY", "active", List.of("active", "passive")).equals("active");
        spinPicos = !isSet("OMP_WAIT_POLICY") ? BLOCK_TIME_PICOS : active ? Long.MAX_VALUE : 0;
    }

    /** The ICVs of the members of a team at this level of nesting. */
    public Icvs inherited(Icvs outer, int level) {
        if (level >= threads.size()) return outer;
        Icvs inner = outer.copy();
        inner.threads = threads.get(level);
        return inner;
    }

    /** The size that the user forces on a team formed at this level, or 0. */
    public int forcedThreads(int level) {
        return level == 0 ? forcedThreads : 0;
    }

    /** What a GPU answers to {@code omp_get_num_procs}. */
    public int processors(int device) {
        return (int) Math.min(
                Integer.MAX_VALUE,
                (long) gpus.get(device).teams() * gpus.get(device).threads());
    }

    public boolean isSet(String name) {
        return variables.containsKey(name);
    }

    public static ScheduleClause schedule(Schedules schedules, String text) {
        try {
            return ScheduleClause.parse(text, schedules);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }

    private String text(String name, String otherwise) {
        return variables.getOrDefault(name, otherwise).strip();
    }

    private boolean flag(String name, boolean otherwise) {
        return Boolean.parseBoolean(word(name, Boolean.toString(otherwise), List.of("true", "false")));
    }

    private String word(String name, String otherwise, List<String> allowed) {
        String word = text(name, otherwise).toLowerCase(Locale.ROOT);
        if (allowed.contains(word)) return word;
        throw new BadInputException(
                name + " is one of " + String.join(", ", allowed) + ", not '" + variables.get(name) + "'");
    }

    private int number(String name, int least, int otherwise) {
        return isSet(name) ? number(name, text(name, ""), least, Integer.MAX_VALUE) : otherwise;
    }

    private static int number(String name, String text, int least, int most) {
        if (text.strip().matches("[-+]?[0-9]{1,18}")) {
            long value = Long.parseLong(text.strip());
            if (value >= least && value <= most) return (int) value;
        }
        throw new BadInputException(
                name + " takes a whole number from " + least + " to " + most + ", not '" + text + "'");
    }
}
