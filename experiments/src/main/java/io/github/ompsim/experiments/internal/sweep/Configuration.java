package io.github.ompsim.experiments.internal.sweep;

import java.util.ArrayList;
import java.util.List;

/**
 * One combination of a sweep's settings, as the user named them.
 *
 * @param schedule empty for the program's own
 * @param macros {@code NAME=VALUE} for each, with spaces between
 * @param env the same for each environment variable that has several values
 */
public record Configuration(
        int threads,
        boolean forcedThreads,
        String schedule,
        boolean forcedSchedule,
        String machine,
        int gpus,
        String macros,
        String env) {

    /** What is left when the team is set aside. */
    Configuration withoutTeam() {
        return new Configuration(0, forcedThreads, schedule, forcedSchedule, machine, gpus, macros, env);
    }

    /** What is left when the team and the schedule are. */
    public Configuration setting() {
        return new Configuration(0, false, "", false, machine, gpus, macros, env);
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        parts.add(threads + (threads == 1 ? " thread" : " threads") + (forcedThreads ? " (forced)" : ""));
        if (!schedule.isEmpty()) parts.add("schedule " + schedule + (forcedSchedule ? " (forced)" : ""));
        parts.add("machine " + machine);
        if (!macros.isEmpty()) parts.add(macros);
        if (!env.isEmpty()) parts.add(env);
        return String.join(", ", parts);
    }
}
