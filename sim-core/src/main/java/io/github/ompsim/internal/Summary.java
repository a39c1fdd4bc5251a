package io.github.ompsim.internal;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import java.util.List;
import java.util.Map;

/** The figures behind a {@link Result}. Users see only the interfaces, so that figures can be added. */
public record Summary(
        String runtime,
        int exitStatus,
        long makespanNs,
        long serialNs,
        long workNs,
        long boundNs,
        long chunks,
        Map<String, Long> callbacks,
        List<ThreadTime> threads,
        List<LoopTime> loops,
        List<DeviceTime> devices,
        List<Loss> losses,
        List<String> warnings,
        boolean estimated)
        implements Result {
    public record ThreadRow(long busyNs, long waitNs, long overheadNs) implements ThreadTime {}

    public record LoopRow(
            Position position,
            String schedule,
            int threads,
            long runs,
            long iterations,
            long chunks,
            long timeNs,
            long busyNs,
            long overheadNs,
            double imbalance)
            implements LoopTime {}

    public record DeviceRow(
            long kernels, long kernelNs, long transfers, long transferNs, long bytesTo, long bytesFrom, long peakBytes)
            implements DeviceTime {}

    public record LossRow(Kind kind, Position position, long timeNs, String variable, long bytes) implements Loss {}
}
