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
import java.util.function.Supplier;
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
        private Supplier<Iterable<Operation>> body = List::of;
        private final List<Long> temporaries = new ArrayList<>();

        /** The bytes that it reads and writes if both sides are the host. */
        private double traffic;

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
            locate(t, op, 5, (double) bytes);
            body = () -> copy(to, from, bytes);
            return 0;
        }

        /** Without both addresses, it answers how many dimensions there may be. */
        long rectangle(OmpThread t, Op.Call op) {
            if (t.operand(0) == 0 && t.operand(1) == 0) return Integer.MAX_VALUE;
            if (t.operand(0) == 0 || t.operand(1) == 0 || t.operand(3) < 1) return -1;
            Subvolume to = new Subvolume(t.operand(0), t.operand(2), sizes(t, 4), sizes(t, 5), sizes(t, 7));
            Subvolume from = new Subvolume(t.operand(1), t.operand(2), to.volume(), sizes(t, 6), sizes(t, 8));
            if (to.rows() < 0 || to.rowBytes() < 0) return -1;
            if (to.rows() == 0 || to.rowBytes() == 0) return 0;
            locate(t, op, 9, (double) to.rows() * (double) to.rowBytes());
            body = () -> {
                for (long row = 0, count = to.rows(); row < count; row++)
                    instance.copy(to.rowAddress(row), from.rowAddress(row), to.rowBytes(), at);
                // There may be millions of rows, so each has its operations only as its turn comes.
                Iterable<Operation> rows = () -> LongStream.range(0, to.rows())
                        .boxed()
                        .flatMap(row -> transfers(to.rowAddress(row), from.rowAddress(row), to.rowBytes()).stream())
                        .iterator();
                if (isOnHost()) return List.of();
                if (!ownKinds) return rows;
                return List.of(new Operation.Rectangle(
                        rows, source, described(from), destination, described(to), to.rows() * to.rowBytes()));
            };
            return 0;
        }

        private void locate(OmpThread t, Op.Call op, int operand, double bytes) {
            destination = memory.device(t, op, operand);
            source = memory.device(t, op, operand + 1);
            // The host's version of a program is spared its transfers, as it is its maps.
            if (!memory.devices().hostOnly || t.operand(operand) == t.operand(operand + 1)) traffic = 2 * bytes;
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

        /** The code has filled a block on the host, so that slicing can drop the values. LLVM's runtime has one too. */
        long fill(OmpThread t, Op.Call op) {
            long to = t.operand(0);
            long from = t.operand(1);
            long bytes = t.operand(2);
            temporaries.add(from);
            if (to == 0 || bytes == 0) return 0;
            destination = memory.device(t, op, 3);
            DeviceState device = destination;
            traffic = (double) bytes;
            if (ownKinds || device == null) {
                body = () -> {
                    instance.copy(to, from, 1, at);
                    instance.check(to, bytes, "omp_target_memset", at);
                    for (long done = 1; done < bytes; done *= 2)
                        instance.copy(to + done, to, Math.min(done, bytes - done), at);
                    return device == null ? List.of() : List.of(device.operation(DataOp.MEMSET, 0, to, bytes));
                };
            } else {
                body = () -> copy(to, from, bytes);
            }
            return 0;
        }

        private List<Operation> copy(long to, long from, long bytes) {
            instance.copy(to, from, bytes, at);
            return transfers(to, from, bytes);
        }

        private List<Operation> transfers(long to, long from, long bytes) {
            if (source == null) {
                return destination == null
                        ? List.of()
                        : List.of(destination.operation(DataOp.TRANSFER_TO_DEVICE, from, to, bytes));
            }
            if (destination == null) return List.of(source.operation(DataOp.TRANSFER_FROM_DEVICE, to, from, bytes));
            if (!staged || source.link.hasPeer(destination.link)) {
                return List.of(new Operation.Exchange(
                        source, instance.visible(from), destination, instance.visible(to), bytes));
            }
            long staging = instance.allocate(Instance.HOST, bytes, "a staging buffer");
            List<Operation> both = List.of(
                    source.operation(DataOp.TRANSFER_FROM_DEVICE, staging, from, bytes),
                    destination.operation(DataOp.TRANSFER_TO_DEVICE, staging, to, bytes));
            instance.free(staging, at);
            return both;
        }

        private Runnable ending(Runnable then) {
            return () -> {
                for (long block : temporaries) instance.free(block, at);
                then.run();
            };
        }

        @Override
        public boolean isOnHost() {
            return source == null && destination == null;
        }

        @Override
        public void run(OmpThread t, Runnable then) {
            Runnable end = ending(then);
            Runnable stretch = () -> {
                t.context.compute(0, traffic, instance.sites().indexOf(at));
                t.afterStretch(end);
            };
            memory.await(t, code, source != null ? source : destination, body.get(), isOnHost() ? stretch : end);
        }

        @Override
        public void start(OmpThread t, Runnable onFinished) {
            streams.enqueue(memory.events().initiate(t, code, body.get()), t.time(), ending(onFinished));
        }
    }
}
