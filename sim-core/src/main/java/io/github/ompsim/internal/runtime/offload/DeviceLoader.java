package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.Tools;
import io.github.ompsim.internal.runtime.ompt.Tracing;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import java.util.function.BooleanSupplier;

/**
 * When each device is initialised, loaded and finalised.
 *
 * @param hasModule whether the load of a module is reported to tools
 */
public record DeviceLoader(
        Devices devices, Events events, TargetEvents targetEvents, Tools tools, BooleanSupplier hasModule) {
    public void initializeAll(OmpThread t) {
        devices.all().forEach(device -> initialize(t, device));
    }

    private void initialize(OmpThread t, DeviceState device) {
        if (device.initialized) return;
        device.initialized = true;
        tools.emit(
                t,
                Callback.DEVICE_INITIALIZE,
                (f, tool) -> f.call(device.number, "ompsim;simulated-gpu", tool.openTracing(device.number), null));
        events.released(t, deviceEdge(device));
    }

    /** Makes a device ready for its first use. */
    void load(OmpThread t, DeviceState device, CodePointer code) {
        initialize(t, device);
        events.acquired(t, deviceEdge(device));
        if (device.loaded) return;
        device.loaded = true;
        if (hasModule.getAsBoolean())
            tools.emit(t, Callback.DEVICE_LOAD, (f, tool) -> f.call(device.number, code.file(), -1, -1, 0, -1, -1, 0));
        for (Instance.Placed variable : device.memory.place(device.number)) {
            device.reserve(variable.bytes(), "a declare target variable", code);
            device.table.associate(variable.host(), variable.bytes(), variable.device());
            targetEvents.global(
                    t, device.operation(DataOp.ASSOCIATE, variable.host(), variable.device(), variable.bytes()), code);
        }
        events.released(t, deviceEdge(device));
    }

    public void finalizeAll(OmpThread t) {
        for (DeviceState device : devices.all()) {
            if (!device.initialized) continue;
            tools.current = t;
            for (Attachment tool : tools.recipients()) {
                Tracing tracing = tool.tracing(device.number);
                if (tracing != null) tracing.flush();
            }
            if (device.loaded && hasModule.getAsBoolean())
                tools.emit(t, Callback.DEVICE_UNLOAD, (f, tool) -> f.call(device.number, 0));
            tools.emit(t, Callback.DEVICE_FINALIZE, (f, tool) -> f.call(device.number));
        }
    }

    /** Below the edges that {@link Events#edge} gives out. */
    private static long deviceEdge(DeviceState device) {
        return -1L - device.number;
    }
}
