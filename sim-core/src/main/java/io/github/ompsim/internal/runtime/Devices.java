package io.github.ompsim.internal.runtime;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.device.internal.Mapping;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The GPUs of a run. */
final class Devices {
    private final List<DeviceState> devices = new ArrayList<>();
    private final boolean unifiedMemory;

    Devices(Run run) {
        unifiedMemory = run.facts.unit.requiresUnifiedMemory();
        if (run.environment.offload.equals("disabled")) return;
        for (Gpu gpu : run.machine.gpus()) devices.add(new DeviceState(devices.size(), gpu, run.instance));
    }

    /** Also the host's device number. */
    int count() {
        return devices.size();
    }

    List<DeviceState> all() {
        return devices;
    }

    DeviceState get(int number) {
        return devices.get(number);
    }

    /** Whether devices use the host's memory, so that mapping moves nothing. */
    boolean shareHostMemory() {
        return unifiedMemory;
    }

    boolean isHost(long number) {
        return number == count() || number == -1;
    }

    /** The device with this number, or null for the host. */
    @Nullable
    DeviceState find(long number, CodePointer code) {
        if (isHost(number)) return null;
        if (number >= 0 && number < count()) return get((int) number);
        throw new ModelFailure(
                Run.position(code), "there is no device " + number + ": the machine has " + count() + " (see --gpus)");
    }

    /** The device's address for a host address, or 0 if it is not mapped. */
    long translate(long address, long number) {
        if (isHost(number) || unifiedMemory) return address;
        Mapping mapping =
                number < 0 || number >= count() ? null : get((int) number).table.find(address);
        return mapping == null ? 0 : mapping.translate(address);
    }

    List<Result.DeviceTime> times() {
        return devices.stream().map(DeviceState::times).toList();
    }
}
