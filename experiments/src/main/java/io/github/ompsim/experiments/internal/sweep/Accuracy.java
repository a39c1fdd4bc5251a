package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.Cause;
import io.github.ompsim.machine.Machines;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How far a machine's times are known to be from real ones. */
public record Accuracy(String machine, Checked checked, Optional<Measured> measured) {
    /** What of a machine has been compared with real times. */
    public enum Checked {
        HOST,
        BANDWIDTH,
        GPU,
        /** A preset that has not been compared. */
        NOTHING,
        /** A user's file, of which nothing is known. */
        UNKNOWN,
        /** It stands for no real machine. */
        IDEAL
    }

    /** A comparison with published times. A factor is the greater of simulated over real and its inverse. */
    public record Measured(String name, int times, double medianFactor, double worstFactor) {}

    private static final Measured HOSTS = new Measured("hosts", 56, 1.10, 9.3);
    private static final Measured MILAN = new Measured("milan-128", 41, 1.09, 3.0);
    private static final Measured ROME = new Measured("rome-128", 13, 1.13, 9.3);
    private static final Measured TWO_SOCKET = new Measured("two-socket", 2, 1.06, 1.1);
    private static final Measured A100 = new Measured("a100", 3, 1.04, 1.6);
    private static final Measured MI250X = new Measured("mi250x", 9, 1.06, 1.8);

    /** {@code benchmarks/predict published} fails if it measures anything else. */
    public static final List<Measured> ALL = List.of(HOSTS, MILAN, ROME, TWO_SOCKET, A100, MI250X);

    /** The time that follows from a model's stated costs, and not from the machine's. */
    private static final Set<Cause> STATED = EnumSet.of(Cause.WORK, Cause.SERIAL, Cause.IMBALANCE, Cause.CALLBACKS);

    public static Accuracy of(String machine) {
        return switch (machine) {
            case "milan-128", "node-64" -> new Accuracy(machine, Checked.HOST, Optional.of(MILAN));
            case "rome-128" -> new Accuracy(machine, Checked.HOST, Optional.of(ROME));
            case "two-socket" -> new Accuracy(machine, Checked.BANDWIDTH, Optional.of(TWO_SOCKET));
            case "a100" -> new Accuracy(machine, Checked.GPU, Optional.of(A100));
            case "mi250x" -> new Accuracy(machine, Checked.GPU, Optional.of(MI250X));
            case "ideal" -> new Accuracy(machine, Checked.IDEAL, Optional.empty());
            default ->
                new Accuracy(
                        machine,
                        Machines.names().contains(machine) ? Checked.NOTHING : Checked.UNKNOWN,
                        Optional.empty());
        };
    }

    /** As a share of a time. A check of one part says too little of a whole program, so the hosts' median stands in. */
    public double error() {
        if (checked == Checked.IDEAL) return 0;
        double factor = (checked == Checked.HOST ? measured.orElseThrow() : HOSTS).medianFactor;
        return (double) Math.round(100 * (factor - 1)) / 100;
    }

    double errorNs(Costs costs, Map<Cause, Long> breakdown) {
        return error()
                * breakdown.entrySet().stream()
                        .filter(part -> costs != Costs.STATED || !STATED.contains(part.getKey()))
                        .mapToDouble(Map.Entry::getValue)
                        .sum();
    }
}
