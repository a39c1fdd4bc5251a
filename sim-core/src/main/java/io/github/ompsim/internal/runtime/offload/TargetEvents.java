package io.github.ompsim.internal.runtime.offload;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.device.internal.Interval;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.ExplicitTask;
import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Slots;
import io.github.ompsim.internal.runtime.core.Task;
import io.github.ompsim.internal.runtime.ompt.Attachment;
import io.github.ompsim.internal.runtime.ompt.EventFilter.DataArguments;
import io.github.ompsim.internal.runtime.ompt.Events;
import io.github.ompsim.internal.runtime.ompt.Tools;
import io.github.ompsim.internal.runtime.ompt.Tracing;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.ompt.internal.Timekeeper;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The callbacks and trace records of device constructs and memory routines, as the profile reports them. */
public final class TargetEvents {
    private final Tools tools;
    private final Events events;
    private final Profile profile;
    private final int host;

    /** What LLVM passes for the target task that it does not have. It takes no edges, since wait ids are made from them. */
    private final Slots blankTask = new Slots(0);

    private long ids;

    public TargetEvents(Tools tools, Events events, Profile profile, Devices devices) {
        this.tools = tools;
        this.events = events;
        this.profile = profile;
        host = devices.count();
    }

    Region construct(OmpThread t, DeviceState device, Op.Target op, boolean async) {
        Slots targetTask =
                profile.has(Quirk.NO_TARGET_TASK) ? blankTask : isOwnTask(t, op.code()) ? t.task.slots : null;
        return new Region(t, device, op.code(), true, targetTask, async);
    }

    Region routine(OmpThread t, DeviceState device, CodePointer code, boolean async) {
        Slots targetTask = isOwnTask(t, code) && !profile.has(Quirk.NO_TARGET_TASK) ? t.task.slots : null;
        return new Region(t, device, code, false, targetTask, async);
    }

    /** Issues a deferred routine's operations. There may be millions, so only a tool makes them wait in memory. */
    Iterator<Region.Issued> initiate(OmpThread t, CodePointer code, Iterable<Operation> operations) {
        List<Region.Issued> kept = new ArrayList<>();
        boolean heard = !tools.recipients().isEmpty();
        for (Operation operation : operations) {
            Region.Issued issued = routine(t, operation.device(), code, true).initiate(operation);
            if (heard) kept.add(issued);
        }
        return heard
                ? kept.iterator()
                : StreamSupport.stream(operations.spliterator(), false)
                        .map(operation -> routine(t, operation.device(), code, true).new Issued(operation))
                        .iterator();
    }

    /** A {@code declare target} variable has got its place on a device. */
    void global(OmpThread t, Operation association, CodePointer code) {
        if (profile.has(Quirk.GLOBAL_DATA_UNREPORTED)) return;
        Region.Issued issued = routine(t, association.device(), code, false).initiate(association);
        issued.schedule(t.time());
        issued.finished();
    }

    private static boolean isOwnTask(OmpThread t, CodePointer code) {
        return t.task instanceof ExplicitTask task && task.isTarget && task.code.equals(code);
    }

    /** One run of a device construct, or of a memory routine, which tools see in no region. */
    final class Region {
        private final DeviceState device;

        /** Its id in the non-EMI callbacks, or 0 for a memory routine. */
        private final long id;

        private final OmpThread t;
        private final CodePointer code;
        private final @Nullable Slots slots;
        private final @Nullable Slots targetTask;
        private final boolean async;

        private Region(
                OmpThread t,
                DeviceState device,
                CodePointer code,
                boolean construct,
                @Nullable Slots targetTask,
                boolean async) {
            this.t = t;
            this.device = device;
            this.code = code;
            this.targetTask = targetTask;
            this.async = async;

            id = construct ? ++ids : 0;
            slots = construct ? events.slots() : null;
        }

        void begin(Op.Target op) {
            setTargetInfo(0);
            scope(op, Endpoint.BEGIN);
        }

        void end(Op.Target op) {
            scope(op, Endpoint.END);
            t.task.target = null;
        }

        /** Sets what {@code ompt_get_target_info} returns: this region and the operation under way, or 0. */
        private void setTargetInfo(long operation) {
            if (slots != null) t.task.target = new Ompt.TargetInfo(device.number, id, operation);
        }

        private void scope(Op.Target op, Endpoint endpoint) {
            boolean namesItself = profile.has(op.nowait() ? Quirk.TARGET_NOWAIT_PLAIN_KINDS : Quirk.NO_TARGET_TASK);
            Task task = isOwnTask(t, code) && !namesItself ? requireNonNull(t.task.parent) : t.task;
            Slots region = requireNonNull(slots);
            TargetKind kind = events.filter.target(op, endpoint);
            if (kind == null) return;
            tools.emit(
                    t,
                    Callback.TARGET_EMI,
                    (f, tool) -> f.call(
                            kind,
                            endpoint,
                            device.number,
                            tool.data(task.slots),
                            tool.dataOrNull(targetTask),
                            tool.data(region),
                            code));
            tools.emit(
                    t,
                    Callback.TARGET,
                    (f, tool) -> f.call(kind, endpoint, device.number, tool.data(task.slots), id, code));
            long now = profile.has(Quirk.TARGET_RECORD_NO_TIME) ? 0 : Figures.nanos(t.time());
            trace(
                    Callback.TARGET,
                    tool -> new TraceRecord.Target(
                            now,
                            t.number,
                            targetId(tool),
                            kind,
                            endpoint,
                            device.number,
                            tool.data(task.slots).value,
                            code));
        }

        void map(List<MapItem> items) {
            if (items.isEmpty()) return;
            tools.emit(t, Callback.TARGET_MAP_EMI, (f, tool) -> f.call(tool.data(requireNonNull(slots)), items, code));
            tools.emit(t, Callback.TARGET_MAP, (f, tool) -> f.call(id, items, code));
            long now = Figures.nanos(t.time());
            trace(Callback.TARGET_MAP, tool -> new TraceRecord.TargetMap(now, t.number, targetId(tool), items, code));
        }

        /** No later event refers to the region. */
        void retire() {
            if (slots != null) events.retire(t, slots);
        }

        Issued issue(Operation operation) {
            Issued issued = new Issued(operation);
            setTargetInfo(issued.number);
            issued.report(Endpoint.BEGIN);
            return issued;
        }

        /** Issues an operation for which the thread does not wait. */
        Issued initiate(Operation operation) {
            Issued issued = issue(operation);
            issued.end();
            return issued;
        }

        private long targetId(Attachment tool) {
            return slots != null && tool.get(Callback.TARGET_EMI) != null ? tool.data(slots).value : id;
        }

        private void trace(Callback<?> type, Function<Attachment, TraceRecord> record) {
            for (Attachment tool : tools.recipients()) {
                Tracing tracing = tool.tracing(device.number);
                if (tracing != null && tracing.wants(type)) tracing.add(t, record.apply(tool));
            }
        }

        private DataArguments arguments(Callback<?> callback, Operation operation, boolean allocated) {
            return events.filter.dataOp(callback, standard(operation, allocated), async);
        }

        private DataArguments standard(Operation operation, boolean allocated) {
            if (operation instanceof Operation.Rectangle copy) {
                return new DataArguments(
                        DataOp.TRANSFER_RECT,
                        copy.from(),
                        copy.source() == null ? host : copy.source().number,
                        copy.to(),
                        copy.target() == null ? host : copy.target().number,
                        copy.bytes());
            }
            // OpenMP 5.2 has no kind of its own for this, so it has the one that LLVM gives it.
            if (operation instanceof Operation.Exchange copy) {
                return new DataArguments(
                        DataOp.TRANSFER_FROM_DEVICE,
                        copy.from(),
                        copy.device().number,
                        copy.to(),
                        copy.target().number,
                        copy.bytes());
            }
            Operation.OnData data = (Operation.OnData) operation;
            int number = data.device().number;
            DataOp op = data.op();
            long address = op == DataOp.ALLOC && !allocated ? 0 : data.deviceAddress();
            return op == DataOp.TRANSFER_FROM_DEVICE
                    ? new DataArguments(op, address, number, data.hostAddress(), host, data.bytes())
                    : new DataArguments(op, data.hostAddress(), host, address, number, data.bytes());
        }

        /** An operation whose begin has been reported. */
        final class Issued {
            private final Operation operation;
            private final long number = ++ids;
            private final Slots hostOp = events.slots();
            private Interval interval = new Interval(0, 0);
            private SharedMemory.@Nullable Draw draw;

            private Issued(Operation operation) {
                this.operation = operation;
            }

            void end() {
                report(Endpoint.END);
                setTargetInfo(0);
            }

            /** Places it on the device, and returns when to call {@link #resume}. */
            long schedule(long now) {
                interval = operation.schedule(now);
                boolean kernel = operation instanceof Operation.Submit;
                long start = interval.startPicos();
                long launch = kernel ? device.launchedAt : start;
                long launched = kernel ? launch + device.gpu.launchPicos() : start;
                // Before that, a kernel waits for its pages, and afterwards for the units that other kernels hold.
                occupy(Cause.COPIES, now, launch);
                occupy(Cause.LAUNCHES, launch, start);
                occupy(cause(), start, interval.endPicos());
                if (launch < launched) showLaunch(Figures.nanos(launch), Figures.nanos(launched));
                if (operation instanceof Operation.Submit submit && device.shared != null) {
                    draw = device.shared.new Draw(interval, submit.kernel().bytes());
                    return interval.startPicos();
                }
                showBusy(operation.device());
                if (operation instanceof Operation.Exchange copy && copy.target() != device) showBusy(copy.target());
                if (operation instanceof Operation.Rectangle copy && copy.target() != null && copy.target() != device)
                    showBusy(copy.target());
                return interval.endPicos();
            }

            /** Returns when to call it again, or a negative time if the operation has finished. */
            long resume(long now) {
                if (draw == null || !(operation instanceof Operation.Submit submit)) return -1;
                long next = draw.step(now);
                if (next > interval.endPicos()) occupy(Cause.KERNELS, now, next);
                if (next >= 0) return next;
                device.delayed(submit.kernel(), now - interval.endPicos());
                interval = new Interval(interval.startPicos(), now);
                showBusy(device);
                return -1;
            }

            Cause cause() {
                return operation instanceof Operation.Submit ? Cause.KERNELS : Cause.COPIES;
            }

            CodePointer code() {
                return code;
            }

            private void occupy(Cause cause, long start, long end) {
                t.breakdown().devices.add(cause, code, t.now(), start, end);
            }

            private void showLaunch(long start, long end) {
                tools.observe(t, (observer, tool) -> {
                    if (observer instanceof Timekeeper keeper) keeper.launches(device.number, start, end, code);
                });
            }

            private void showBusy(DeviceState busy) {
                tools.observe(t, (observer, tool) -> observer.deviceBusy(busy.number, record(tool), code));
            }

            void finished() {
                // No real kernel takes no time, so an empty one is traced as the last nanosecond of its launch.
                long least = operation instanceof Operation.Submit ? device.timeline.leastPicos() : 0;
                interval =
                        new Interval(Math.min(interval.startPicos(), interval.endPicos() - least), interval.endPicos());
                trace(
                        operation instanceof Operation.Submit ? Callback.TARGET_SUBMIT : Callback.TARGET_DATA_OP,
                        this::record);
                events.retire(t, hostOp);
            }

            private void report(Endpoint endpoint) {
                if (operation instanceof Operation.Exchange && profile.has(Quirk.DEVICE_COPY_UNREPORTED)) return;
                if (operation instanceof Operation.Submit submit) {
                    tools.emit(
                            t,
                            Callback.TARGET_SUBMIT_EMI,
                            (f, tool) -> f.call(
                                    endpoint,
                                    tool.data(requireNonNull(slots)),
                                    tool.data(hostOp),
                                    submit.requestedTeams()));
                    if (endpoint == Endpoint.BEGIN)
                        tools.emit(t, Callback.TARGET_SUBMIT, (f, tool) -> f.call(id, number, submit.requestedTeams()));
                    return;
                }
                DataOp op = standard(operation, true).op();
                boolean instant = op == DataOp.ASSOCIATE || op == DataOp.DISASSOCIATE;
                if (!instant || profile.has(Quirk.ASSOCIATE_AS_PAIR)) reportEmi(endpoint);
                else if (endpoint == Endpoint.BEGIN) reportEmi(Endpoint.BEGINEND);
                boolean early = instant || op == DataOp.DELETE || profile.has(Quirk.OLD_DATA_OP_AT_BEGIN);
                if (early == (endpoint == Endpoint.BEGIN)) reportOld();
            }

            private void reportEmi(Endpoint endpoint) {
                DataArguments s = arguments(Callback.TARGET_DATA_OP_EMI, operation, endpoint == Endpoint.END);
                tools.emit(
                        t,
                        Callback.TARGET_DATA_OP_EMI,
                        (f, tool) -> f.call(
                                endpoint,
                                tool.dataOrNull(targetTask),
                                tool.dataOrNull(slots == null && profile.has(Quirk.NO_TARGET_TASK) ? blankTask : slots),
                                tool.data(hostOp),
                                s.op(),
                                s.src(),
                                s.srcDevice(),
                                s.dest(),
                                s.destDevice(),
                                s.bytes(),
                                code));
            }

            private void reportOld() {
                DataArguments old = arguments(Callback.TARGET_DATA_OP, operation, true);
                tools.emit(
                        t,
                        Callback.TARGET_DATA_OP,
                        (f, tool) -> f.call(
                                id,
                                number,
                                old.op(),
                                old.src(),
                                old.srcDevice(),
                                old.dest(),
                                old.destDevice(),
                                old.bytes(),
                                code));
            }

            private TraceRecord record(Attachment tool) {
                long start = Figures.nanos(interval.startPicos());
                long end = Figures.nanos(interval.endPicos());
                if (operation instanceof Operation.Submit submit) {
                    return new TraceRecord.TargetKernel(
                            start,
                            t.number,
                            targetId(tool),
                            opId(tool, Callback.TARGET_SUBMIT_EMI),
                            submit.requestedTeams(),
                            submit.kernel().teams(),
                            end);
                }
                DataArguments s = arguments(Callback.TARGET_DATA_OP_EMI, operation, true);
                return new TraceRecord.TargetDataOp(
                        start,
                        t.number,
                        targetId(tool),
                        opId(tool, Callback.TARGET_DATA_OP_EMI),
                        s.op(),
                        s.src(),
                        s.srcDevice(),
                        s.dest(),
                        s.destDevice(),
                        s.bytes(),
                        end,
                        code);
            }

            private long opId(Attachment tool, Callback<?> emi) {
                return tool.get(emi) != null ? tool.data(hostOp).value : number;
            }
        }
    }
}
