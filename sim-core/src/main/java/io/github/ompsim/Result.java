package io.github.ompsim;

import java.math.BigInteger;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where a run's time went. Times are nanoseconds, rounded. Results with the same figures are equal.
 *
 * <p>A sum over many threads or runs may not fit in a {@code long}, which holds 292 years. It then reads as
 * {@link Long#MAX_VALUE}, and the method of the same name with {@code exact} in front has its value.
 */
public interface Result {
    /** The profile whose behaviour and chunk arithmetic were used. */
    String runtime();

    /** What the model returned from {@code main} or gave to {@code exit}. */
    int exitStatus();

    /** From the program's start to its end. */
    long makespanNs();

    /** If loops were {@link Simulation#sample sampled}, the range that holds the whole run's makespan 95 times in 100. */
    default Optional<Interval> interval() {
        return Optional.empty();
    }

    /** The time for which the initial thread was busy outside every parallel region. */
    long serialNs();

    /** What the host's code would take on one core of speed 1 with the memory to itself. */
    long workNs();

    default BigInteger exactWorkNs() {
        return BigInteger.valueOf(workNs());
    }

    /**
     * The makespan under perfect balance and no overheads: the serial time, and the rest of the work spread over the
     * cores that the threads ran on.
     */
    long boundNs();

    /** The chunks of worksharing loops that the host executed. */
    long chunks();

    /** By name, as a tool that registers everything receives them. Those that never came are left out. */
    Map<String, Long> callbacks();

    /** The host's threads, in order of creation. */
    List<ThreadTime> threads();

    /** The host's worksharing loops in source order, each summed over its runs. */
    List<LoopTime> loops();

    /** By device number. */
    List<DeviceTime> devices();

    /** The {@code target} regions that ran on a GPU, in source order, each summed over its runs. */
    default List<KernelTime> kernels() {
        return List.of();
    }

    /** The makespan by cause, averaged over the threads. The values add up to it, and causes with no time are left out. */
    default Map<Cause, Long> breakdown() {
        Map<Cause, Long> sums = new EnumMap<>(Cause.class);
        for (Share share : shares()) sums.merge(share.cause(), share.timeNs(), Long::sum);
        return sums;
    }

    /** The same by cause and line, the largest first. */
    default List<Share> shares() {
        return List.of();
    }

    /** The largest first. */
    List<Loss> losses();

    /** Settings that had no effect, tools that declined, and the like. */
    List<String> warnings();

    /** What the run took for granted and a real one may not bear out, a sentence each. */
    default List<String> assumptions() {
        return List.of();
    }

    /** Whether the times include estimates from the source's operations and array accesses. */
    boolean estimated();

    /** As given to {@link Program#withFocus}. If present, the times, counts and losses cover only that code. */
    default Optional<String> focus() {
        return Optional.empty();
    }

    /** The nanoseconds of each part that the program has timed with a clock, by the focus that names it. */
    default Map<String, Long> timedParts() {
        return Map.of();
    }

    /** A part of the makespan. Its position has the line 0 if it has no place. */
    record Share(Cause cause, Position position, long timeNs) {}

    /** The most bytes of memory traffic, and the most operations, that hardware can do in a second. Either may be infinite. */
    record Limits(double bandwidth, double flops) {
        public static final Limits NONE = new Limits(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** A range of times, with both its ends. */
    record Interval(long lowNs, long highNs) {}

    /** The three times add up to the makespan: a thread that has not started or has no team counts as waiting. */
    interface ThreadTime {
        long busyNs();

        long waitNs();

        long overheadNs();
    }

    /** A worksharing loop. */
    interface LoopTime {
        Position position();

        /** As {@code OMP_SCHEDULE} would say it. */
        String schedule();

        /** The largest team that ran it. */
        int threads();

        long runs();

        long iterations();

        long chunks();

        /** From the first thread's arrival until the last has finished its chunks. */
        long timeNs();

        /** Summed over the threads. */
        long busyNs();

        /** Summed over the threads. */
        long overheadNs();

        /** (max - mean) / max of the threads' busy times. */
        double imbalance();

        /** To and from memory. */
        default long bytes() {
            return 0;
        }

        /** As the source has them, where a call of {@code math.h} is one. */
        default long flops() {
            return 0;
        }

        /** Those of the cores of its largest team. */
        default Limits limits() {
            return Limits.NONE;
        }

        default BigInteger exactIterations() {
            return BigInteger.valueOf(iterations());
        }

        default BigInteger exactTimeNs() {
            return BigInteger.valueOf(timeNs());
        }

        default BigInteger exactBusyNs() {
            return BigInteger.valueOf(busyNs());
        }

        default BigInteger exactOverheadNs() {
            return BigInteger.valueOf(overheadNs());
        }
    }

    /** A kernel. Its figures stop at {@link Long#MAX_VALUE}. */
    interface KernelTime {
        Position position();

        long runs();

        /** Without its launches. */
        long timeNs();

        long launchNs();

        /** To and from the device's memory. */
        long bytes();

        /** As the source has them, where a call of {@code math.h} is one. */
        long flops();

        Bound bound();

        /** Those of its GPU. */
        default Limits limits() {
            return Limits.NONE;
        }

        /** What takes the longest. More may be added. */
        enum Bound {
            ARITHMETIC,
            /** The bandwidth of a cache. */
            CACHE,
            /** The bandwidth of the device's memory. */
            MEMORY,
            ATOMICS,
            /** Its threads wait, and there are too few others to run meanwhile. */
            LATENCY,
            LAUNCH
        }
    }

    /** A device's kernels, transfers and memory. */
    interface DeviceTime {
        long kernels();

        /** With each launch's latency. */
        long kernelNs();

        long transfers();

        /** With each transfer's latency. */
        long transferNs();

        long bytesTo();

        long bytesFrom();

        long peakBytes();

        /** What initialising it takes, or 0 if the run did not. It is not part of the makespan. */
        default long startUpNs() {
            return 0;
        }

        default BigInteger exactKernelNs() {
            return BigInteger.valueOf(kernelNs());
        }

        default BigInteger exactTransferNs() {
            return BigInteger.valueOf(transferNs());
        }
    }
}
