package io.github.ompsim.experiments.internal;

import io.github.ompsim.machine.Machine;
import java.util.Map;

/** The size of an outermost team whose program asks for none. */
public final class DefaultTeam {
    private DefaultTeam() {}

    /** It is for the simulation to refuse a value that is no number. */
    public static int size(Map<String, String> variables, Machine machine) {
        String outermost =
                variables.getOrDefault("OMP_NUM_THREADS", "").split(",", -1)[0].strip();
        return outermost.matches("\\+?0*[0-9]{1,9}") ? Integer.parseInt(outermost) : machine.defaultThreads();
    }
}
