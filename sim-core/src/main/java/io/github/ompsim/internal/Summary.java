package io.github.ompsim.internal;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The figures behind a {@link Result}. Users see only the interfaces, so that figures can be added. */
public record Summary(
        String runtime,
        int exitStatus,
        long makespanNs,
        long serialNs,
        BigInteger exactWorkNs,
        long boundNs,
        long chunks,
        Map<String, Long> callbacks,
        List<ThreadTime> threads,
        List<LoopTime> loops,
        List<DeviceTime> devices,
        List<KernelTime> kernels,
        List<Share> shares,
        List<Loss> losses,
        List<String> warnings,
        List<String> assumptions,
        boolean estimated,
        Optional<Interval> interval,
        Optional<String> focus,
        Map<String, Long> timedParts)
        implements Result {
    @Override
    public long workNs() {
        return capped(exactWorkNs);
    }

    /** The nearest that a {@code long} can hold. */
    public static long capped(BigInteger sum) {
        return sum.bitLength() < Long.SIZE ? sum.longValue() : Long.MAX_VALUE;
    }

    public record ThreadRow(long busyNs, long waitNs, long overheadNs) implements ThreadTime {}

    public record LoopRow(
            Position position,
            String schedule,
            int threads,
            long runs,
            BigInteger exactIterations,
            long chunks,
            BigInteger exactTimeNs,
            BigInteger exactBusyNs,
            BigInteger exactOverheadNs,
            double imbalance,
            long bytes,
            long flops,
            Limits limits)
            implements LoopTime {
        @Override
        public long iterations() {
            return capped(exactIterations);
        }

        @Override
        public long timeNs() {
            return capped(exactTimeNs);
        }

        @Override
        public long busyNs() {
            return capped(exactBusyNs);
        }

        @Override
        public long overheadNs() {
            return capped(exactOverheadNs);
        }
    }

    public record DeviceRow(
            long kernels,
            BigInteger exactKernelNs,
            long transfers,
            BigInteger exactTransferNs,
            long bytesTo,
            long bytesFrom,
            long peakBytes,
            long startUpNs)
            implements DeviceTime {
        @Override
        public long kernelNs() {
            return capped(exactKernelNs);
        }

        @Override
        public long transferNs() {
            return capped(exactTransferNs);
        }
    }

    public record KernelRow(
            Position position,
            long runs,
            long timeNs,
            long launchNs,
            long bytes,
            long flops,
            KernelTime.Bound bound,
            Limits limits)
            implements KernelTime {}

    public record LossRow(Kind kind, Position position, long timeNs, String variable, long bytes, Optional<Copy> copy)
            implements Loss {}

    /** The runs are the numbers of the needless copies, among all those of their item and direction. */
    public record CopyRow(boolean toDevice, String clause, String remedy, BitSet runs) implements Loss.Copy {}
}
