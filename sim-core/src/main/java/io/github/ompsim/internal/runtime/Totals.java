package io.github.ompsim.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Pool;
import io.github.ompsim.internal.runtime.offload.Devices;
import io.github.ompsim.machine.Host;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds up the result of a run that has ended. */
final class Totals {
    private Totals() {}

    static Result of(
            Setup setup,
            Pool pool,
            Figure serialPicos,
            List<Result.LoopTime> loops,
            Devices devices,
            int exitStatus,
            boolean estimated,
            Optional<String> focus,
            Map<String, Long> timedParts) {
        Host host = setup.machine.host();
        List<OmpThread> threads =
                pool.threads().stream().filter(thread -> !thread.hidden).toList();
        long makespan = Figures.nanos(pool.elapsed.value().longValueExact());
        List<Result.ThreadTime> times = new ArrayList<>();
        BigDecimal work = BigDecimal.ZERO;
        for (OmpThread thread : threads) {
            times.add(times(thread, makespan));
            BigDecimal speed = BigDecimal.valueOf(host.speed(thread.processor));
            work = work.add(speed.multiply(new BigDecimal(thread.times
                    .busy()
                    .value()
                    .subtract(thread.times.lostToSharing().value()))));
        }
        long serial = serialPicos.value().longValueExact();

        long chunks = 0;
        for (Result.LoopTime loop : loops) chunks = Figures.count(chunks, loop.chunks(), "chunks");

        List<Loss> losses = setup.losses.list(setup.environment.icvs.threads, makespan).stream()
                .filter(loss -> !setup.remarks.timedKernels || loss.kind() != Loss.Kind.UNDERFILLED_GPU)
                .toList();
        return new Summary(
                setup.settings.profile.name(),
                exitStatus,
                makespan,
                Figures.nanos(serial),
                work.movePointLeft(3).setScale(0, RoundingMode.HALF_UP).toBigInteger(),
                Math.min(makespan, Math.round(balanced(host, threads, (double) serial, work.doubleValue()) / 1000)),
                chunks,
                setup.tools.counts(),
                List.copyOf(times),
                loops,
                devices.times(),
                devices.kernels(),
                requireNonNull(pool.breakdown).shares(makespan, setup.losses.serialLines()),
                losses,
                List.copyOf(setup.remarks.warnings),
                List.copyOf(setup.remarks.assumptions),
                estimated,
                setup.sampling.interval(makespan, loops, devices.kernels(), losses),
                focus,
                timedParts);
    }

    /** A run that exits early has counted stretches and overheads that never finished, so the times are capped. */
    private static Result.ThreadTime times(OmpThread thread, long makespan) {
        long busy = Math.min(makespan, Figures.nanos(thread.times.busy()).longValue());
        long overhead =
                Math.min(makespan - busy, Figures.nanos(thread.times.overhead()).longValue());
        return new Summary.ThreadRow(busy, makespan - busy - overhead, overhead);
    }

    /** The time if all but the serial work were spread evenly over the cores that the threads ran on. */
    private static double balanced(Host host, List<OmpThread> threads, double serial, double work) {
        double speed = threads.stream()
                .mapToInt(thread -> thread.processor)
                .distinct()
                .mapToDouble(host::speed)
                .sum();
        return serial + Math.max(0, work - serial * host.speed(threads.get(0).processor)) / speed;
    }
}
