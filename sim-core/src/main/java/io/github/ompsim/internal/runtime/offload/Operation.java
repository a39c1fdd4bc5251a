package io.github.ompsim.internal.runtime.offload;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.device.internal.Interval;
import io.github.ompsim.ompt.DataOp;
import java.util.Iterator;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One thing that a device is asked to do. Its effect on values has already happened: what remains is its time. */
sealed interface Operation {
    DeviceState device();

    /** Gives it its place on the device's timeline. */
    Interval schedule(long now);

    /** An allocation, transfer, fill, deletion or association. The other side of it is the host. */
    record OnData(DeviceState device, DataOp op, long hostAddress, long deviceAddress, long bytes, boolean pinned)
            implements Operation {
        @Override
        public Interval schedule(long now) {
            boolean in = op == DataOp.TRANSFER_TO_DEVICE;
            if (in || op == DataOp.TRANSFER_FROM_DEVICE)
                return device.count(device.link.transfer(now, in, bytes, pinned), in ? bytes : 0, in ? 0 : bytes);
            // A fill only writes, and so takes as long as a copy of half its size.
            if (op == DataOp.MEMSET) return device.count(device.link.exchange(now, device.link, bytes / 2), 0, 0);
            boolean frees = op == DataOp.DELETE;
            if (frees) device.timeline.free(bytes);
            long picos = frees || op == DataOp.ALLOC
                    ? device.timeline.allocationPicos(bytes, frees)
                    : device.timeline.leastPicos();
            return new Interval(now, Math.addExact(now, picos));
        }
    }

    /** A copy from a device to another, or to itself. */
    record Exchange(DeviceState device, long from, DeviceState target, long to, long bytes) implements Operation {
        @Override
        public Interval schedule(long now) {
            Interval copy = device.link.exchange(now, target.link, bytes);
            return target == device ? device.count(copy, 0, 0) : target.count(device.count(copy, 0, bytes), bytes, 0);
        }
    }

    /** The rows of a rectangular copy. The addresses are those of its subvolumes, and a null device is the host. */
    record Rectangle(
            Iterable<Operation> rows,
            @Nullable DeviceState source,
            long from,
            @Nullable DeviceState target,
            long to,
            long bytes)
            implements Operation {
        @Override
        public DeviceState device() {
            return source != null ? source : requireNonNull(target);
        }

        @Override
        public Interval schedule(long now) {
            Iterator<Operation> each = rows.iterator();
            Interval first = each.next().schedule(now);
            long end = first.endPicos();
            while (each.hasNext()) end = each.next().schedule(end).endPicos();
            return new Interval(first.startPicos(), end);
        }
    }

    record Submit(DeviceState device, Kernel kernel, int requestedTeams, LongFunction<Interval> run)
            implements Operation {
        @Override
        public Interval schedule(long now) {
            return run.apply(now);
        }
    }
}
