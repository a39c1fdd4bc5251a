package io.github.ompsim.machine;

import io.github.ompsim.device.Gpu;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An immutable host with its GPUs. {@link Machines} has presets and reads machine files.
 *
 * @param name what results call it: a preset's name or a file's path
 * @param gpus in order of device number
 */
public record Machine(String name, Host host, List<Gpu> gpus) {
    /** The most cores that a machine may have, and the most threads that a simulation may. */
    public static final int MAX_THREADS = 1 << 20;

    /** The most GPUs that a machine may have. */
    public static final int MAX_DEVICES = 1024;

    public Machine {
        checkDevices(gpus.size());
        if (gpus.stream().map(Gpu::unifiedMemory).distinct().count() > 1) {
            throw new IllegalArgumentException("either all GPUs of a machine have unified memory, or none has");
        }
        gpus = List.copyOf(gpus);
    }

    /** The machine of the empty file: a core for every thread and one GPU, where only {@code work} takes time. */
    public static Machine ideal() {
        return new Machine(
                "ideal", Host.builder().build(), List.of(Gpu.builder().build()));
    }

    /** The size of a team when nothing else sets it: the number of cores, or 4 if they are unlimited. */
    public int defaultThreads() {
        return host.cores().orElse(4);
    }

    /** Whether its GPUs use the host's memory, so that mapping moves nothing. */
    public boolean unifiedMemory() {
        return !gpus.isEmpty() && gpus.get(0).unifiedMemory();
    }

    public Machine withName(String name) {
        return new Machine(name, host, gpus);
    }

    public Machine withHost(Host host) {
        return new Machine(name, host, gpus);
    }

    public Machine withGpus(List<Gpu> gpus) {
        return new Machine(name, host, gpus);
    }

    /** This machine with its list of GPUs cut, or repeated, to a new length. */
    public Machine withGpus(int count) {
        checkDevices(count);
        if (count > 0 && gpus.isEmpty()) {
            throw new IllegalArgumentException("the machine " + name + " describes no GPU, so it cannot have " + count);
        }
        return withGpus(IntStream.range(0, count)
                .mapToObj(i -> gpus.get(i % gpus.size()))
                .toList());
    }

    private static void checkDevices(int count) {
        if (count < 0 || count > MAX_DEVICES) {
            throw new IllegalArgumentException(
                    "a machine has from 0 to " + MAX_DEVICES + " GPUs (the limit), not " + count);
        }
    }
}
