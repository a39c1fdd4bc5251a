package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Result;
import io.github.ompsim.Result.KernelTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** A run's kernels in words, for the summary and the page. */
public final class KernelTable {
    private KernelTable() {}

    /** The headings, and then so many of the longest kernels in source order. */
    public static List<List<String>> rows(String model, Result result, int most) {
        List<KernelTime> longest = result.kernels().stream()
                .sorted(Comparator.comparingDouble(kernel -> -(double) kernel.timeNs() - (double) kernel.launchNs()))
                .limit(most)
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("Kernel", "runs", "time", "launch", "GB/s", "GFLOP/s", "bound by"));
        for (KernelTime kernel : result.kernels()) {
            if (!longest.contains(kernel)) continue;
            rows.add(List.of(
                    Figures.place(kernel.position(), model),
                    Figures.count(kernel.runs()),
                    Figures.time((double) kernel.timeNs()),
                    Figures.time((double) kernel.launchNs()),
                    Figures.rate(
                            kernel.bytes(),
                            (double) kernel.timeNs(),
                            kernel.limits().bandwidth()),
                    Figures.rate(
                            kernel.flops(),
                            (double) kernel.timeNs(),
                            kernel.limits().flops()),
                    kernel.timeNs() + kernel.launchNs() == 0
                            ? "-"
                            : kernel.bound().name().toLowerCase(Locale.ROOT)));
        }
        return rows;
    }
}
