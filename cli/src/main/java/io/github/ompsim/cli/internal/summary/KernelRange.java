package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Result;
import io.github.ompsim.experiments.internal.advice.Finding;
import java.util.Optional;

/** Says how far the costs that a recording could only bound move its result. */
public final class KernelRange {
    private KernelRange() {}

    public static String of(Result least, Result most) {
        boolean agree = diagnosis(least).equals(diagnosis(most));
        // With no GPU, they run on the host.
        String start = most.kernels().isEmpty()
                ? "the run takes from "
                : "the kernels take from " + kernels(least) + " to " + kernels(most) + " and the run from ";
        return start
                + Figures.time((double) least.makespanNs()) + " to " + Figures.time((double) most.makespanNs())
                + ", as -D BOUND=-1 and -D BOUND=1 show" + (agree ? "" : "; the largest loss is in doubt");
    }

    private static Optional<String> diagnosis(Result result) {
        return Finding.largest(result).map(finding -> finding.kind() + " " + finding.variable());
    }

    private static String kernels(Result result) {
        return Figures.time(result.kernels().stream()
                .mapToDouble(kernel -> (double) kernel.timeNs())
                .sum());
    }
}
