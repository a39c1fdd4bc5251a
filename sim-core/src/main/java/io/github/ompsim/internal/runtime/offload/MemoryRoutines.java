package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.device.internal.Mapping;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.ir.op.Routine;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.State;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routines that allocate and associate device memory, whose data operations lie in no target region. */
public record MemoryRoutines(Devices devices, DeviceLoader loader, TargetEvents events, Instance instance) {

    public void call(OmpThread t, Op.Call op) {
        List<Operation> operations = new ArrayList<>();
        long answer = switch (op.routine()) {
            case TARGET_ALLOC -> allocate(t, op, operations);
            case TARGET_FREE -> free(t, op, operations);
            case TARGET_ASSOCIATE_PTR, TARGET_DISASSOCIATE_PTR -> associate(t, op, operations);
            default -> throw new IllegalArgumentException(op.routine() + " is no memory routine");
        };
        await(t, op.code(), operations, () -> t.answer(answer));
    }

    void await(OmpThread t, CodePointer code, List<Operation> operations, Runnable then) {
        if (operations.isEmpty()) {
            t.after(0, then);
            return;
        }
        DeviceState device = operations.get(0).device();
        t.task.waiting = new Waiting(State.WAIT_TARGET_MAP, 0, code, () -> "for device " + device.number);
        Offloader.await(t, events.routine(t, device, code, false), operations.iterator(), () -> {
            t.task.waiting = null;
            then.run();
        });
    }

    @Nullable
    DeviceState device(OmpThread t, Op.Call op, int operand) {
        DeviceState device = devices.find(t.operand(operand), op.code());
        if (device != null) loader.load(t, device, op.code());
        return device;
    }

    private long allocate(OmpThread t, Op.Call op, List<Operation> operations) {
        long bytes = t.operand(0);
        DeviceState device = device(t, op, 1);
        if (bytes <= 0 || (device != null && !device.timeline.allocate(bytes))) return 0;
        String name = "the block allocated at " + Positions.line(op.code());
        long address = instance.allocate(device == null ? Instance.HOST : device.number, bytes, name);
        if (device != null) {
            device.blocks.put(address, bytes);
            operations.add(device.operation(DataOp.ALLOC, 0, address, bytes));
        }
        return address;
    }

    private long free(OmpThread t, Op.Call op, List<Operation> operations) {
        long address = t.operand(0);
        if (address == 0) return 0;
        DeviceState device = device(t, op, 1);
        if (device != null) {
            Long bytes = device.blocks.remove(address);
            if (bytes == null) {
                throw new ModelFailure(
                        Positions.of(op.code()),
                        "omp_target_free of what omp_target_alloc did not give on device " + device.number
                                + ", or is already freed");
            }
            operations.add(device.operation(DataOp.DELETE, 0, address, bytes));
        }
        instance.free(address, Positions.of(op.code()));
        return 0;
    }

    private long associate(OmpThread t, Op.Call op, List<Operation> operations) {
        boolean associates = op.routine() == Routine.TARGET_ASSOCIATE_PTR;
        DeviceState device = device(t, op, associates ? 4 : 1);
        long host = t.operand(0);
        if (device == null || (associates && !device.table.associate(host, t.operand(2), t.operand(1) + t.operand(3))))
            return -1;
        Mapping mapping = device.table.find(host);
        if (mapping == null || (!associates && !device.table.disassociate(host))) return -1;
        operations.add(device.operation(
                associates ? DataOp.ASSOCIATE : DataOp.DISASSOCIATE, host, mapping.deviceAddress(), mapping.bytes()));
        return 0;
    }
}
