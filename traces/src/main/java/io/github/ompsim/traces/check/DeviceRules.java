package io.github.ompsim.traces.check;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.internal.Transfers;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The life of devices, their code and their memory. */
final class DeviceRules {
    private static final class TracedDevice extends Entity {
        final long number;
        final Set<Long> modules = new HashSet<>();
        final DeviceMemory memory = new DeviceMemory();
        boolean initialized;
        boolean finalized;
        boolean loaded;

        TracedDevice(long number) {
            this.number = number;
        }

        @Override
        public String toString() {
            return "device " + number;
        }
    }

    private final Trace trace;
    private final Map<Long, TracedDevice> devices = new LinkedHashMap<>();

    DeviceRules(Trace trace) {
        this.trace = trace;
    }

    private TracedDevice device(long number) {
        return devices.computeIfAbsent(number, TracedDevice::new);
    }

    void initialize(Event event) {
        TracedDevice device = device(event.number(Field.DEVICE));
        if (device.initialized)
            trace.findings.once(device, Rule.DEVICE_INITIALIZE_BEFORE_TARGET, device + " is initialised twice");
        device.initialized = true;
    }

    void finalizeDevice(Event event) {
        TracedDevice device = device(event.number(Field.DEVICE));
        if (device.finalized) trace.findings.once(device, Rule.DEVICE_FINALIZE_LAST, device + " is finalised twice");
        else if (!device.initialized)
            trace.findings.once(
                    device, Rule.DEVICE_INITIALIZE_BEFORE_TARGET, device + " is finalised, but was never initialised");
        device.finalized = true;
    }

    void load(Event event) {
        TracedDevice device = device(event.number(Field.DEVICE));
        use(device.number, event);
        device.loaded = true;
        device.modules.add(event.number(Field.MODULE));
    }

    void unload(Event event) {
        TracedDevice device = device(event.number(Field.DEVICE));
        if (!device.modules.remove(event.number(Field.MODULE))) {
            trace.findings.add(
                    Rule.DEVICE_LOAD_BEFORE_SUBMIT,
                    "module " + Names.of(event, Field.MODULE) + " is unloaded from " + device
                            + ", where it is not loaded");
        }
    }

    /** A negative number stands for the host, or for no device. */
    void use(long number, Event event) {
        if (number < 0) return;
        TracedDevice device = device(number);
        if (!device.initialized)
            trace.findings.once(
                    device,
                    Rule.DEVICE_INITIALIZE_BEFORE_TARGET,
                    event.callback() + " uses " + device + " before its device_initialize");
        if (device.finalized)
            trace.findings.once(
                    device,
                    Rule.DEVICE_FINALIZE_LAST,
                    event.callback() + " uses " + device + " after its device_finalize");
    }

    void submit(long number) {
        TracedDevice device = device(number);
        if (!device.loaded)
            trace.findings.once(
                    device,
                    Rule.DEVICE_LOAD_BEFORE_SUBMIT,
                    "a kernel is submitted to " + device + " before any device_load");
    }

    void operate(Event event, DataOp op) {
        boolean delete = op == DataOp.DELETE || op == DataOp.DELETE_ASYNC;
        boolean alloc = op == DataOp.ALLOC || op == DataOp.ALLOC_ASYNC;
        // LLVM has the deleted address in src, and OpenMP 6.0 in dest.
        long source = event.number(Field.SRC_DEVICE);
        boolean fromSource = (delete && event.number(Field.DEST) == 0)
                || Transfers.leavesDevice(op, source, event.number(Field.DEST_DEVICE), device(source).initialized);
        long number = event.number(fromSource ? Field.SRC_DEVICE : Field.DEST_DEVICE);
        long otherNumber = event.number(fromSource ? Field.DEST_DEVICE : Field.SRC_DEVICE);
        boolean mapped = event.number(Field.TARGET) != 0;
        boolean betweenDevices = Transfers.is(op) && otherNumber >= 0 && device(otherNumber).initialized;
        // The memory routines work on the host too.
        if (number < 0 || (!mapped && number == otherNumber && !betweenDevices)) return;
        use(number, event);
        if (alloc && mapped && device(otherNumber).initialized) {
            trace.findings.once(
                    device(otherNumber),
                    Rule.DEVICE_INITIALIZE_BEFORE_TARGET,
                    device(otherNumber) + " is the host here, but has a device_initialize");
        }
        if (!event.callback().emi() || op == DataOp.ASSOCIATE || op == DataOp.DISASSOCIATE) return;
        // A trace lacks what their addresses point to.
        if (Transfers.isRectangular(op)) return;
        DeviceMemory memory = device(number).memory;
        long address = event.number(fromSource ? Field.SRC : Field.DEST);
        long host = mapped ? event.number(fromSource ? Field.DEST : Field.SRC) : 0;
        long bytes = event.number(Field.BYTES);
        // Memory is surely there from the end of its alloc to the begin of its delete.
        if (alloc && ScopeRules.ends(event)) memory.allocate(address, bytes, host);
        if (alloc || !ScopeRules.begins(event)) return;
        report(op, address, number, delete ? memory.delete(address) : memory.access(address, bytes, host));
        if (!betweenDevices) return;
        long other = event.number(fromSource ? Field.DEST : Field.SRC);
        report(op, other, otherNumber, device(otherNumber).memory.access(other, bytes, 0));
    }

    private void report(DataOp op, long address, long number, @Nullable String fault) {
        if (fault != null)
            trace.findings.add(
                    Rule.DEVICE_MEMORY_LIVE,
                    Names.of(op) + " at " + Names.address(address) + " on device " + number + " " + fault);
    }

    void finish() {
        if (!trace.registered.always(Callback.DEVICE_FINALIZE)) return;
        for (TracedDevice device : devices.values()) {
            if (device.initialized && !device.finalized)
                trace.findings.add(Rule.DEVICE_FINALIZE_LAST, device + " is never finalised");
        }
    }
}
