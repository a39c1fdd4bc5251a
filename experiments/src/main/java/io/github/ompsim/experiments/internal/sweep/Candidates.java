package io.github.ompsim.experiments.internal.sweep;

import io.github.ompsim.Result;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.schedule.Schedule;
import io.github.ompsim.schedule.Schedules;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.util.ArithmeticUtils;

/** The schedules worth trying on one loop. Every loop's lists have the same kind in the same place. */
final class Candidates {
    private static final int STEPS = 8;
    private static final int GUIDED_STEPS = 3;
    /** Finer chunks balance no better, and take long to simulate. */
    private static final long MAX_CHUNKS_PER_THREAD = 1 << 14;

    private static final long MAX_CHUNKS = 20_000_000;

    /** A line that two cores write moves in about 100 ns, which is 1% of this. */
    private static final long LONG_ITERATION_NS = 10_000;

    /** The standard's kinds, their other names, and those that are one of them in effect. */
    private static final Set<String> NOT_RESEARCH = Set.of(
            "static",
            "dynamic",
            "guided",
            "auto",
            "ss",
            "gss",
            "static_greedy",
            "static_steal",
            "guided_iterative",
            "guided_analytical",
            "gomp_dynamic",
            "gomp_guided",
            "gomp_auto",
            "trapezoidal",
            "mfac",
            "rnd");

    private final boolean monotonic;
    private final long least;
    private final long most;
    /** Chunks are multiples of this, so that two threads seldom write to one cache line. */
    private final long grain;

    Candidates(Result.LoopTime loop, LoopClauses.Loop code, int lineBytes) {
        monotonic = code.monotonic();
        most = Math.max(1, loop.iterations() / loop.runs() / loop.threads());
        long floor = Math.max(most / MAX_CHUNKS_PER_THREAD, loop.iterations() / MAX_CHUNKS);
        least = Math.min(most, Math.max(1, Long.highestOneBit(floor)));
        long perLine = code.strides().stream()
                .filter(stride -> stride < lineBytes)
                .mapToLong(stride -> lineBytes / ArithmeticUtils.gcd(stride, lineBytes))
                .max()
                .orElse(1);
        // By the slowest thread, since a few long iterations hardly show in the mean of all.
        boolean quick = loop.timeNs() / loop.runs() / most < LONG_ITERATION_NS;
        grain = quick && perLine <= most ? perLine : 1;
    }

    /** The simplest first, since the first of equals is chosen. Chunk sizes go by powers of four. */
    List<String> standard(Profile profile) {
        List<String> all = new ArrayList<>(List.of("static"));
        for (int step = 0; step < GUIDED_STEPS; step++)
            all.add(step == 0 ? modified("guided") : sized("guided", size(2 * step)));
        List<String> kinds = new ArrayList<>(List.of("dynamic", "static"));
        // In LLVM a plain dynamic clause steals, and a monotonic one uses the shared counter.
        if (profile.arithmetic() == Profile.Arithmetic.LLVM) kinds.add("monotonic:dynamic");
        for (String kind : kinds) {
            for (int step = STEPS - 1; step >= 0; step--) all.add(sized(kind, size(step)));
        }
        return all;
    }

    /** The same kind with its chunk size times each factor. */
    Stream<String> resized(String schedule, double... factors) {
        String[] parts = schedule.split(",");
        return DoubleStream.of(factors).mapToObj(factor -> {
            long size = parts.length == 1 ? 0 : (long) (factor * (double) Long.parseLong(parts[1]));
            return size < least || size > most ? schedule : sized(parts[0], size);
        });
    }

    List<String> research(Schedules schedules) {
        return schedules.all().stream()
                .map(Schedule::name)
                .filter(name -> !NOT_RESEARCH.contains(name))
                .map(name -> least == 1 ? name : name + "," + least)
                .toList();
    }

    private long size(int step) {
        long size = least;
        for (int i = 0; i < step && size <= most / 4; i++) size *= 4;
        return size;
    }

    private String sized(String kind, long size) {
        long whole = Math.max(grain, size - size % grain);
        return modified(kind) + (whole == 1 && kind.endsWith("guided") ? "" : "," + whole);
    }

    /** A program that asks for {@code monotonic} may rely on it. */
    private String modified(String kind) {
        return monotonic && !kind.contains(":") && !kind.equals("static") ? "monotonic:" + kind : kind;
    }
}
