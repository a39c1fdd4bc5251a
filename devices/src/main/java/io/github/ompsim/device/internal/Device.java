package io.github.ompsim.device.internal;

import io.github.ompsim.device.Gpu;

/**
 * One GPU during a simulation: when its engines and units are next free, and how much memory is taken. Work is placed
 * when it is submitted, first come first served, so submit it in order of simulated time.
 */
public final class Device {
    /** Each direction has one copy engine. */
    public enum Direction {
        TO_DEVICE,
        FROM_DEVICE
    }

    private final Gpu gpu;
    private final Units units;
    private long toDeviceFreePicos;
    private long fromDeviceFreePicos;
    private long usedBytes;
    private long peakBytes;

    public Device(Gpu gpu) {
        this.gpu = gpu;
        units = new Units(gpu.units());
    }

    /** Queues a transfer. It starts when its engine is free, and holds it for the latency and the bytes. */
    public Interval transfer(Direction direction, long nowPicos, long bytes) {
        if (bytes < 0) throw new IllegalArgumentException("bytes must be at least 0, got " + bytes);
        boolean to = direction == Direction.TO_DEVICE;
        long start = Math.max(nowPicos, to ? toDeviceFreePicos : fromDeviceFreePicos);
        long end = Math.addExact(start, Throughput.transferPicos(gpu, bytes));
        if (to) toDeviceFreePicos = end;
        else fromDeviceFreePicos = end;
        return new Interval(start, end);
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
