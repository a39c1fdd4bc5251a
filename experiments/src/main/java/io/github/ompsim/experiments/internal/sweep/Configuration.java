package io.github.ompsim.experiments.internal.sweep;

import java.util.ArrayList;
import java.util.List;

/**
 * One combination of a sweep's settings, as the user named them.
 *
 * @param schedule empty for the program's own
 * @param macros {@code NAME=VALUE} for each, with spaces between
 */
public record Configuration(
        int threads,
        boolean forcedThreads,
        String schedule,
        boolean forcedSchedule,
        String machine,
        int gpus,
        String macros) {

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        parts.add(threads + (threads == 1 ? " thread" : " threads") + (forcedThreads ? " (forced)" : ""));
        if (!schedule.isEmpty()) parts.add("schedule " + schedule + (forcedSchedule ? " (forced)" : ""));
        parts.add("machine " + machine);
        if (!macros.isEmpty()) parts.add(macros);
        return String.join(", ", parts);
    }
}
