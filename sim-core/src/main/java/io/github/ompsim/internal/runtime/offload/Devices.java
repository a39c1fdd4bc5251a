package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.device.internal.Link;
import io.github.ompsim.device.internal.Mapping;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.hardware.engine.Hardware;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.machine.Host;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The GPUs of a run. */
public final class Devices {
    private final List<DeviceState> devices = new ArrayList<>();

    private final KernelRows kernels;

    /** Whether devices use the host's memory, so that mapping moves nothing. */
    private final boolean unifiedMemory;

    private final boolean mandatory;

    /** Whether every device number means the host. */
    final boolean hostOnly;

    public Devices(Environment environment, boolean unifiedMemory, Instance memory, Losses losses) {
        this.unifiedMemory = unifiedMemory;
        mandatory = environment.offloadMandatory;
        kernels = new KernelRows(losses.ledger);
        hostOnly = environment.hostOnly;
        List<Link> links = Link.of(environment.gpus);
        for (Gpu gpu : environment.gpus)
            devices.add(new DeviceState(devices.size(), gpu, links.get(devices.size()), memory, losses, kernels));
    }

    /** On a machine of several unified GPUs, each has a memory of its own, and the host's threads use that of the first. */
    public void shareMemory(Hardware hardware, Host host) {
        Gpu first = devices.isEmpty() ? null : devices.get(0).gpu;
        if (first != null && first.unifiedMemory() && first.sharedBandwidth() > 0)
            devices.get(0).shared = new SharedMemory(hardware, host, first.sharedBandwidth());
    }

    /** Also the host's device number. */
    public int count() {
        return devices.size();
    }

    List<DeviceState> all() {
        return devices;
    }

    public boolean isHost(long number) {
        return hostOnly || number == count() || number == -1;
    }

    /** Where a construct for this device runs, or null for the host. */
    @Nullable
    DeviceState choose(long number, CodePointer code) {
        if (count() > 0) return find(number, code);
        if (!mandatory) return null;
        throw new ModelFailure(Positions.of(code), "OMP_TARGET_OFFLOAD is mandatory, but the machine has no device");
    }

    /** The device with this number, or null for the host. */
    @Nullable
    DeviceState find(long number, CodePointer code) {
        if (isHost(number)) return null;
        if (number >= 0 && number < count()) return devices.get((int) number);
        throw new ModelFailure(
                Positions.of(code), "there is no device " + number + ": the machine has " + count() + " (see --gpus)");
    }

    /** The device's address for a host address, or 0 if it is not mapped. */
    public long translate(long address, long number) {
        if (isHost(number) || unifiedMemory) return address;
        Mapping mapping = number < 0 || number >= count()
                ? null
                : devices.get((int) number).table.find(address);
        return mapping == null ? 0 : mapping.translate(address);
    }

    /** A digest of the finite reference counts, which changes even if one rises as another falls. */
    public long references() {
        return devices.stream()
                .flatMap(device -> device.table.mappings().stream())
                .mapToLong(Mapping::references)
                .filter(count -> count != Mapping.INFINITE)
                .reduce(0, (digest, count) -> 1_000_003 * digest + count);
    }

    public List<Result.KernelTime> kernels() {
        return kernels.list();
    }

    /** Brings the losses up to date. */
    public void report() {
        devices.forEach(DeviceState::addUnderfillLoss);
    }

    /** What each has done, once the run has ended. */
    public List<Result.DeviceTime> times() {
        return devices.stream().map(DeviceState::times).toList();
    }
}
