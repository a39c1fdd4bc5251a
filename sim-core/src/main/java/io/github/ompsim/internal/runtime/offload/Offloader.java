package io.github.ompsim.internal.runtime.offload;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.device.internal.Interval;
import io.github.ompsim.internal.exec.code.Closure;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Operands;
import io.github.ompsim.internal.runtime.core.Waiting;
import io.github.ompsim.internal.runtime.settings.Icvs;
import io.github.ompsim.ompt.State;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a device construct on a device: its operations, one after another. */
public record Offloader(
        DeviceLoader loader,
        TargetEvents events,
        Streams streams,
        @Nullable SharedPages pages,
        MapAudit audit,
        Icvs.OfDevice icvs,
        Supplier<Function<Kernel.Launch, Kernel>> kernels,
        MapPolicy policy) {

    /** Waits for operations in turn. Even one that takes no time ends the step, so a long list needs no deep stack. */
    static void await(OmpThread t, TargetEvents.Region region, Iterator<Operation> operations, Runnable then) {
        if (!operations.hasNext()) {
            then.run();
            return;
        }
        TargetEvents.Region.Issued issued = region.issue(operations.next());
        t.sheet.spendOn(issued.cause(), issued.code());
        t.then(() -> follow(t, issued, issued.schedule(t.time()), () -> {
            issued.end();
            issued.finished();
            await(t, region, operations, then);
        }));
    }

    private static void follow(OmpThread t, TargetEvents.Region.Issued issued, long time, Runnable then) {
        t.sheet.setAwake(time < 0);
        if (time < 0) then.run();
        else t.until(time, () -> follow(t, issued, issued.resume(t.now()), then));
    }

    /** One run of a construct. */
    final class Offloading implements DeviceWork {
        private final Op.Target op;
        private final DeviceState device;
        private final @Nullable Closure code;
        private final Function<Kernel.Launch, Kernel> launcher = kernels.get();
        private final Mapper mapper;
        private final int requestedTeams;
        private final int threadLimit;

        /** Reads the operands now, since a deferred construct runs after its task has gone on. */
        Offloading(OmpThread t, Op.Target op, DeviceState device, @Nullable Closure code) {
            this.op = op;
            this.device = device;
            this.code = code;
            mapper = new Mapper(t, op, device, policy, audit);
            requestedTeams = Operands.size(t.operand(2), 0, "num_teams", op.code());
            threadLimit = Operands.size(t.operand(3), icvs.teamsThreadLimit, "thread_limit", op.code());
        }

        @Override
        public void run(OmpThread t, Runnable then) {
            TargetEvents.Region region = begin(t, false);
            State state = code != null
                    ? State.WAIT_TARGET
                    : op.kind() == Op.Offload.UPDATE ? State.WAIT_TARGET_UPDATE : State.WAIT_TARGET_MAP;
            t.task.waiting = new Waiting(state, 0, op.code(), () -> "for device " + device.number);
            Runnable finish = () -> {
                t.task.waiting = null;
                region.end(op);
                region.retire();
                then.run();
            };
            Runnable runKernel = () -> await(
                    t,
                    region,
                    kernel(t).iterator(),
                    () -> await(t, region, mapper.exit().iterator(), finish));
            await(t, region, map(region).iterator(), code == null ? finish : runKernel);
        }

        @Override
        public void start(OmpThread t, Runnable onFinished) {
            TargetEvents.Region region = begin(t, true);
            // A tool may read what is copied in, so it hears of that before the results are copied back.
            List<TargetEvents.Region.Issued> issued = new ArrayList<>();
            Consumer<Operation> initiate = operation -> issued.add(region.initiate(operation));
            map(region).forEach(initiate);
            if (code != null) {
                kernel(t).forEach(initiate);
                mapper.exit().forEach(initiate);
            }
            region.end(op);
            streams.enqueue(issued.iterator(), t.time(), () -> {
                region.retire();
                onFinished.run();
            });
        }

        private TargetEvents.Region begin(OmpThread t, boolean async) {
            loader.load(t, device, op.code());
            TargetEvents.Region region = events.construct(t, device, op, async);
            region.begin(op);
            return region;
        }

        private List<Operation> map(TargetEvents.Region region) {
            audit.followHost();
            List<Operation> operations = switch (op.kind()) {
                case TARGET, DATA_BEGIN, ENTER_DATA -> mapper.enter(code);
                case DATA_END, EXIT_DATA -> mapper.exit();
                case UPDATE -> mapper.update();
            };
            region.map(mapper.reported());
            return operations;
        }

        private List<Operation> kernel(OmpThread t) {
            Kernel kernel = launcher.apply(new Kernel.Launch(
                    op.code(),
                    device.number,
                    t.clock(),
                    icvs.teams,
                    threadLimit,
                    requireNonNull(code),
                    mapper::extent));
            mapper.kernelRan();
            LongFunction<Interval> run = pages == null
                    ? now -> device.launch(now, kernel)
                    : pages.kernelRan(t, device, kernel, mapper.inHostMemory);
            return List.of(new Operation.Submit(device, kernel, requestedTeams, run));
        }
    }
}
