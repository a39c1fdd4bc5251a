package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.KernelTime;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.internal.runtime.core.Positions;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the runs of each {@code target} region, on all devices. */
final class KernelRows {
    private final class Sum {
        Result.Limits limits = Result.Limits.NONE;
        final Figure runs = ledger.sum();
        final Figure picos = ledger.sum();
        final Figure launchPicos = ledger.sum();
        final Figure bytes = ledger.sum();
        final Figure flops = ledger.sum();
        final Map<KernelTime.Bound, Figure> bounds = new EnumMap<>(KernelTime.Bound.class);
    }

    private final Map<Position, Sum> sums =
            new TreeMap<>(Comparator.comparing(Position::file).thenComparingInt(Position::line));

    private final Ledger ledger;

    KernelRows(Ledger ledger) {
        this.ledger = ledger;
    }

    void add(Kernel kernel, Gpu gpu, long picos) {
        long launchPicos = gpu.launchPicos();
        Sum sum = sums.computeIfAbsent(Positions.of(kernel.code()), at -> new Sum());
        sum.limits = new Result.Limits(gpu.bandwidth(), gpu.flops());
        sum.runs.add(1);
        sum.picos.add(picos);
        sum.launchPicos.add(launchPicos);
        sum.bytes.add(kernel.bytes());
        sum.flops.add(kernel.flops());
        sum.bounds
                .computeIfAbsent(launchPicos > picos ? KernelTime.Bound.LAUNCH : kernel.bound(), bound -> ledger.sum())
                .add(picos + launchPicos);
    }

    List<KernelTime> list() {
        return sums.entrySet().stream()
                .filter(entry -> entry.getValue().runs.value().signum() > 0)
                .<KernelTime>map(entry -> {
                    Sum sum = entry.getValue();
                    return new Summary.KernelRow(
                            entry.getKey(),
                            sum.runs.count("kernels"),
                            Summary.capped(Figures.nanos(sum.picos)),
                            Summary.capped(Figures.nanos(sum.launchPicos)),
                            Summary.capped(sum.bytes.value()),
                            Summary.capped(sum.flops.value()),
                            Collections.max(
                                            sum.bounds.entrySet(),
                                            Map.Entry.comparingByValue(Comparator.comparing(Figure::value)))
                                    .getKey(),
                            sum.limits);
                })
                .toList();
    }
}
