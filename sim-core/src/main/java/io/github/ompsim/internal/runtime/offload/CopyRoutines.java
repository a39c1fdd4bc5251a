package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Position;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * {@code omp_target_memcpy} and {@code omp_target_memset} in all their forms, each of which has a target task.
 *
 * @param staged whether devices without a peer link copy through a buffer on the host, even to themselves
 * @param ownKinds whether a rectangular copy and a fill are each one operation, as in OpenMP 6.0
 */
public record CopyRoutines(
        MemoryRoutines memory, Targets targets, Streams streams, Instance instance, boolean staged, boolean ownKinds) {

    public void call(OmpThread t, Op.Call op) {
        Call call = new Call(op.code());
        long answer = switch (op.routine()) {
            case TARGET_MEMCPY -> call.plain(t, op);
            case TARGET_MEMCPY_RECT -> call.rectangle(t, op);
            case TARGET_MEMSET -> call.fill(t, op);
            default -> throw new IllegalArgumentException(op.routine() + " copies nothing");
        };
        boolean async = t.operand(t.task.stack().operands() - 1) != 0;
        targets.routine(t, op.code(), async, answer == 0 ? call : null, () -> t.answer(answer));
    }

    /** Its operands are read at once, and its bytes move when its task runs. */
    private final class Call implements DeviceWork {
        private final CodePointer code;
        private final Position at;
        private @Nullable DeviceState source;
        private @Nullable DeviceState destination;
        private Consumer<List<Operation>> body = operations -> {};
        private final List<Long> temporaries = new ArrayList<>();

        Call(CodePointer code) {
            this.code = code;
            at = Positions.of(code);
        }

        long plain(OmpThread t, Op.Call op) {
            long bytes = t.operand(2);
            if (t.operand(0) == 0 || t.operand(1) == 0 || bytes < 0) return -1;
            if (bytes == 0) return 0;
            long to = t.operand(0) + t.operand(3);
            long from = t.operand(1) + t.operand(4);
            destination = memory.device(t, op, 5);
            source = memory.device(t, op, 6);
            body = operations -> copy(to, from, bytes, operations);
            return 0;
        }

        /** Without both addresses, it answers how many dimensions there may be. */
        long rectangle(OmpThread t, Op.Call op) {
            if (t.operand(0) == 0 && t.operand(1) == 0) return Integer.MAX_VALUE;
            if (t.operand(0) == 0 || t.operand(1) == 0 || t.operand(3) < 1) return -1;
            Subvolume to = new Subvolume(t.operand(0), t.operand(2), sizes(t, 4), sizes(t, 5), sizes(t, 7));
            Subvolume from = new Subvolume(t.operand(1), t.operand(2), to.volume(), sizes(t, 6), sizes(t, 8));
            if (to.rows() < 0 || to.rowBytes() < 0) return -1;
            if (to.rowBytes() == 0) return 0;
            destination = memory.device(t, op, 9);
            source = memory.device(t, op, 10);
            body = operations -> {
                for (long row = 0, rows = to.rows(); row < rows; row++)
                    copy(to.rowAddress(row), from.rowAddress(row), to.rowBytes(), operations);
                if (!ownKinds || operations.isEmpty()) return;
                List<Operation> rows = List.copyOf(operations);
                operations.clear();
                operations.add(new Operation.Rectangle(
                        rows, source, described(from), destination, described(to), to.rows() * to.rowBytes()));
            };
            return 0;
        }

        private List<Long> sizes(OmpThread t, int operand) {
            return LongStream.range(0, t.operand(3))
                    .mapToObj(i -> instance.readPointer(t.operand(operand) + i * Long.BYTES, at))
                    .toList();
        }

        private long described(Subvolume side) {
            long address = side.describe(instance, at);
            temporaries.add(address);
            return instance.visible(address);
        }

        /** The code has filled a block on the host, as LLVM's runtime does, so that slicing can drop the values. */
        long fill(OmpThread t, Op.Call op) {
            long to = t.operand(0);
            long from = t.operand(1);
            long bytes = t.operand(2);
            temporaries.add(from);
            if (to == 0 || bytes == 0) return 0;
            DeviceState device = memory.device(t, op, 3);
            body = operations -> {
                instance.copy(to, from, bytes, at);
                if (device == null) return;
                operations.add(
                        ownKinds
                                ? device.operation(DataOp.MEMSET, 0, to, bytes)
                                : device.operation(DataOp.TRANSFER_TO_DEVICE, from, to, bytes));
            };
            return 0;
        }

        private void copy(long to, long from, long bytes, List<Operation> operations) {
            instance.copy(to, from, bytes, at);
            if (source != null && destination != null && (!staged || source.link.hasPeer(destination.link))) {
                operations.add(new Operation.Exchange(
                        source, instance.visible(from), destination, instance.visible(to), bytes));
                return;
            }
            long staging = source == null || destination == null
                    ? 0
                    : instance.allocate(Instance.HOST, bytes, "a staging buffer");
            if (source != null)
                operations.add(
                        source.operation(DataOp.TRANSFER_FROM_DEVICE, destination == null ? to : staging, from, bytes));
            if (destination != null)
                operations.add(
                        destination.operation(DataOp.TRANSFER_TO_DEVICE, source == null ? from : staging, to, bytes));
            if (staging != 0) instance.free(staging, at);
        }

        private List<Operation> operations() {
            List<Operation> operations = new ArrayList<>();
            body.accept(operations);
            return operations;
        }

        private Runnable ending(Runnable then) {
            return () -> {
                for (long block : temporaries) instance.free(block, at);
                then.run();
            };
        }

        @Override
        public void run(OmpThread t, Runnable then) {
            memory.await(t, code, operations(), ending(then));
        }

        @Override
        public void start(OmpThread t, Runnable onFinished) {
            streams.enqueue(
                    operations().stream()
                            .map(operation -> memory.events()
                                    .routine(t, operation.device(), code, true)
                                    .initiate(operation))
                            .toList(),
                    t.time(),
                    ending(onFinished));
        }
    }
}
