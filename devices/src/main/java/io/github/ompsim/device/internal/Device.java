package io.github.ompsim.device.internal;

import io.github.ompsim.device.Gpu;
import java.util.HashMap;
import java.util.Map;

/**
 * One GPU during a simulation: when its units are next free, and how much memory is taken. Work is placed
 * when it is submitted, first come first served, so submit it in order of simulated time.
 */
public final class Device {
    private final Gpu gpu;
    private final Units units;

    /** How many freed blocks of each size the runtime keeps. */
    private final Map<Long, Long> pool = new HashMap<>();

    private long usedBytes;
    private long peakBytes;

    public Device(Gpu gpu) {
        this.gpu = gpu;
        units = new Units(gpu.units());
    }

    /**
     * Queues a kernel. After the launch latency, each team takes the first free place on a unit.
     *
     * @return from the start of the first team, which is after the launch latency, to the end of the last
     */
    public Interval kernel(long nowPicos, long teams, TeamTimes times) {
        if (teams < 1) throw new IllegalArgumentException("teams must be at least 1, got " + teams);
        return units.run(
                Math.addExact(nowPicos, gpu.launchPicos()), teams, Throughput.residentTeams(gpu, teams), times);
    }

    /** The shortest operation: a nanosecond, which is the least that a tool can see, unless a launch takes no time. */
    public long leastPicos() {
        return Math.min(1000, gpu.launchPicos());
    }

    /** Takes memory, or returns false and takes none if too little is left. */
    public boolean allocate(long bytes) {
        if (bytes < 0) throw new IllegalArgumentException("bytes must be at least 0, got " + bytes);
        if (bytes > freeBytes()) return false;
        usedBytes += bytes;
        peakBytes = Math.max(peakBytes, usedBytes);
        return true;
    }

    /** Gives back memory that was allocated. */
    public void free(long bytes) {
        if (bytes < 0 || bytes > usedBytes) {
            throw new IllegalArgumentException("cannot free " + bytes + " bytes of " + usedBytes);
        }
        usedBytes -= bytes;
    }

    /** What the host pays to allocate or to free a block. A small one goes back to the pool, and comes from it if it can. */
    public long allocationPicos(long bytes, boolean frees) {
        if (bytes > gpu.poolBytes() || (!frees && pool.getOrDefault(bytes, 0L) == 0)) return gpu.allocatePicos();
        pool.merge(bytes, frees ? 1L : -1L, Long::sum);
        return leastPicos();
    }

    public long usedBytes() {
        return usedBytes;
    }

    public long freeBytes() {
        return gpu.memoryBytes() - usedBytes;
    }

    /** The most that was ever in use. */
    public long peakBytes() {
        return peakBytes;
    }
}
