package io.github.ompsim.internal.exec.library;

import io.github.ompsim.internal.ir.op.Routine;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The environment variables, and the OpenMP routines that put a thread's settings into words. */
public final class Environment {
    private static final String DEFAULT_FORMAT = "OMP: pid %P tid %i thread %n bound to OS proc set {%A}";
    private static final Pattern FIELD = Pattern.compile("%(?:%|(0?)(\\.?)([0-9]{0,4})(?:\\{(\\w*)}|(.?)))");
    private static final List<String> SCHEDULES = List.of("STATIC", "DYNAMIC", "GUIDED", "AUTO");
    private static final List<String> BINDINGS = List.of("FALSE", "TRUE", "PRIMARY", "CLOSE", "SPREAD");

    private static final long INVALID_DEVICE = -2;

    private Environment() {}

    public static long getenv(Caller caller, long name) {
        String variable = caller.unicode(name);
        String value = caller.libc.environment.get(variable);
        if (value == null && !variable.startsWith("OMP_")) {
            caller.libc.streams.note(
                    caller, "the program finds '" + variable + "' unset, whatever the shell has; --env sets it");
        }
        return value == null ? 0 : caller.constant(value);
    }

    public static long setenv(Caller caller, long name, long value, long overwrite) {
        if (overwrite == 0 && caller.libc.environment.containsKey(caller.unicode(name))) return 0;
        return change(caller, caller.unicode(name), caller.unicode(value));
    }

    public static long unsetenv(Caller caller, long name) {
        return change(caller, caller.unicode(name), null);
    }

    public static long putenv(Caller caller, long assignment) {
        String[] parts = caller.unicode(assignment).split("=", 2);
        return change(caller, parts[0], parts.length == 2 ? parts[1] : null);
    }

    private static long change(Caller caller, String name, @Nullable String value) {
        if (name.isEmpty() || name.contains("=")) {
            caller.set(Libc.Global.ERRNO, Errors.EINVAL);
            return -1;
        }
        if (name.startsWith("OMP_")) {
            caller.libc.streams.note(caller, "the runtime has read " + name + " before main starts; set it with --env");
        }
        if (value == null) caller.libc.environment.remove(name);
        else caller.libc.environment.put(name, value);
        return 0;
    }

    public static void setAffinityFormat(Caller caller, long format) {
        caller.libc.affinityFormat = caller.text(format);
    }

    public static long getAffinityFormat(Caller caller, long buffer, long size) {
        return Output.put(caller, buffer, buffer == 0 ? 0 : size, format(caller, 0));
    }

    public static long captureAffinity(Caller caller, long buffer, long size, long format) {
        return Output.put(caller, buffer, buffer == 0 ? 0 : size, affinity(caller, format));
    }

    public static void displayAffinity(Caller caller, long format) {
        Output.write(caller, Streams.STDOUT, affinity(caller, format) + "\n");
    }

    private static String format(Caller caller, long given) {
        if (given != 0 && caller.byteAt(given) != 0) return caller.text(given);
        return Objects.requireNonNullElse(caller.libc.affinityFormat, DEFAULT_FORMAT);
    }

    private static String affinity(Caller caller, long format) {
        return FIELD.matcher(format(caller, format)).replaceAll(match -> {
            if (match.group(1) == null) return "%";
            String text = field(caller, Objects.requireNonNullElse(match.group(4), match.group(5)));
            int gap = Math.max(0, Integer.parseInt("0" + match.group(3)) - text.length());
            if (match.group(2).isEmpty()) return text + " ".repeat(gap);
            boolean zeros = !match.group(1).isEmpty() && text.matches("-?[0-9]+");
            return zeros ? text.replaceFirst("(?=[0-9])", "0".repeat(gap)) : " ".repeat(gap) + text;
        });
    }

    private static String field(Caller caller, String name) {
        return switch (name) {
            case "t", "team_num" -> number(caller, Routine.GET_TEAM_NUM);
            case "T", "num_teams" -> number(caller, Routine.GET_NUM_TEAMS);
            case "L", "nesting_level" -> number(caller, Routine.GET_LEVEL);
            case "n", "thread_num" -> number(caller, Routine.GET_THREAD_NUM);
            case "N", "num_threads" -> number(caller, Routine.GET_NUM_THREADS);
            case "a", "ancestor_tnum" ->
                Long.toString(
                        caller.query(Routine.GET_ANCESTOR_THREAD_NUM, caller.query(Routine.GET_LEVEL, 0, 0) - 1, 0));
            case "H", "host" -> Processes.HOST_NAME;
            case "P", "process_id" -> Long.toString(Processes.getpid());
            case "i", "native_thread_id" ->
                Long.toString(Processes.getpid() + caller.query(Routine.NATIVE_THREAD, 0, 0));
            case "A", "thread_affinity" -> processors(caller);
            default -> "undefined";
        };
    }

    private static String processors(Caller caller) {
        long place = caller.query(Routine.GET_PLACE_NUM, 0, 0);
        if (place < 0) return "0-" + (caller.query(Routine.GET_NUM_PROCS, 0, 0) - 1);
        StringJoiner list = new StringJoiner(",");
        for (long i = 0; i < caller.query(Routine.GET_PLACE_NUM_PROCS, place, 0); i++) {
            list.add(Long.toString(caller.query(Routine.GET_PLACE_PROC_IDS, place, i)));
        }
        return list.toString();
    }

    /** As in LLVM, the host is {@code HOST}. Null for a device that does not exist. */
    public static long uidFromDevice(Caller caller, long device) {
        if (caller.query(Routine.IS_HOST, device, 0) != 0) return caller.constant("HOST");
        boolean exists = device >= 0 && device < caller.query(Routine.GET_NUM_DEVICES, 0, 0);
        return exists ? caller.constant(String.format(Locale.ROOT, "GPU-%04d", device)) : 0;
    }

    public static long deviceFromUid(Caller caller, long uid) {
        return LongStream.rangeClosed(0, caller.query(Routine.GET_NUM_DEVICES, 0, 0))
                .filter(device ->
                        uid != 0 && caller.text(uidFromDevice(caller, device)).equals(caller.text(uid)))
                .findFirst()
                .orElse(INVALID_DEVICE);
    }

    public static void displayEnv(Caller caller) {
        long chunk = caller.query(Routine.GET_SCHEDULE, 1, 0);
        String schedule = SCHEDULES.get((int) (caller.query(Routine.GET_SCHEDULE, 0, 0) & 0xff) - 1);
        Map<String, String> values = new TreeMap<>();
        values.put("AFFINITY_FORMAT", format(caller, 0));
        values.put("CANCELLATION", caller.query(Routine.GET_CANCELLATION, 0, 0) == 0 ? "FALSE" : "TRUE");
        values.put("DEFAULT_DEVICE", number(caller, Routine.GET_DEFAULT_DEVICE));
        values.put("DYNAMIC", caller.query(Routine.GET_DYNAMIC, 0, 0) == 0 ? "FALSE" : "TRUE");
        values.put("MAX_ACTIVE_LEVELS", number(caller, Routine.GET_MAX_ACTIVE_LEVELS));
        values.put("MAX_TASK_PRIORITY", number(caller, Routine.GET_MAX_TASK_PRIORITY));
        values.put("NUM_TEAMS", number(caller, Routine.GET_MAX_TEAMS));
        values.put("NUM_THREADS", number(caller, Routine.GET_MAX_THREADS));
        values.put("PROC_BIND", BINDINGS.get((int) caller.query(Routine.GET_PROC_BIND, 0, 0)));
        values.put("SCHEDULE", chunk > 0 ? schedule + "," + chunk : schedule);
        values.put("TEAMS_THREAD_LIMIT", number(caller, Routine.GET_TEAMS_THREAD_LIMIT));
        values.put("THREAD_LIMIT", number(caller, Routine.GET_THREAD_LIMIT));
        StringBuilder text = new StringBuilder("OPENMP DISPLAY ENVIRONMENT BEGIN\n  _OPENMP='202111'\n");
        values.forEach((name, value) -> text.append("  [host] OMP_" + name + "='" + value + "'\n"));
        Output.write(caller, Streams.STDERR, text + "OPENMP DISPLAY ENVIRONMENT END\n");
    }

    private static String number(Caller caller, Routine routine) {
        return Long.toString(caller.query(routine, 0, 0));
    }
}
