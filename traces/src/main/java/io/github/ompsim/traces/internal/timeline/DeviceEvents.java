package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.TraceRecord;
import io.github.ompsim.ompt.internal.Transfers;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import io.github.ompsim.traces.internal.timeline.Breakdown.Cause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies and kernels. A simulation gives their true times, and so do the records in a file's buffers. One that has no
 * record lasts until its thread's next event, or since its last if it is reported afterwards. Deferred ones last until
 * their task is resumed.
 */
final class DeviceEvents {
    private static final int MAX_DEVICES = 1024;

    /** LLVM may report no end for the other kinds. */
    private static final Set<Constant> SCOPED =
            Set.of(TargetKind.TARGET, TargetKind.NOWAIT, TargetKind.UPDATE, TargetKind.UPDATE_NOWAIT);

    private record Target(long device, Site site) {}

    /** @param start when its construct began or its latest operation ended, or negative if no record says */
    private record Launch(Site site, long start) {}

    private record Operation(long device, Activity activity, Site site, long start, long amount) {}

    /**
     * What a callback says of the operation with this id.
     *
     * @param inKernel whether it is a transfer whose time cannot be told from that of its kernel
     */
    private record Estimate(long id, List<Operation> operations, long end, boolean inKernel) {
        Operation first() {
            return operations.get(0);
        }

        boolean isKernel() {
            return first().activity == Activity.KERNEL;
        }

        Estimate between(long start, long newEnd, boolean hidden) {
            List<Operation> moved = operations.stream()
                    .map(each -> new Operation(each.device, each.activity, each.site, start, each.amount))
                    .toList();
            return new Estimate(id, moved, newEnd, hidden);
        }
    }

    final List<DeviceTotals> totals = new ArrayList<>();
    boolean live;
    private boolean recorded;

    /** Whether the older callback follows its transfer, as the standard has it. LLVM's comes first. */
    boolean reportsAfter;

    /** Whether the records of constructs are known to have times. LLVM's have 0. */
    boolean timesTargets;

    boolean kernelsIncludeTransfers;

    private final Sites sites;
    private final Breakdown breakdown;
    private final List<SpanSink> sinks;
    private final Map<Track, Target> latest = new HashMap<>();
    private final Map<Track, Estimate> pending = new HashMap<>();

    /** What each deferred target task has issued, and may not have waited for. */
    private final Map<Task, List<Estimate>> issued = new LinkedHashMap<>();

    /** By id, the operations whose callback or whose record has yet to come. Either may be first. */
    private final Map<Long, Estimate> awaitingRecord = new LinkedHashMap<>();

    private final Set<Long> awaitingCallback = new HashSet<>();

    private final Map<Long, Launch> awaitingKernel = new HashMap<>();

    /** The numbers that stand for GPUs, and so not for the host. */
    private final Set<Long> initialized = new HashSet<>();

    DeviceEvents(Sites sites, List<SpanSink> sinks, Breakdown breakdown) {
        this.breakdown = breakdown;
        this.sites = sites;
        this.sinks = sinks;
    }

    void initialize(Event event) {
        initialized.add(event.number(Field.DEVICE));
        // This is the device of release 0.1.0, which reported first under every profile.
        if (event.text().equals("simulated-gpu")) reportsAfter = false;
    }

    void target(Track track, Event event) {
        Constant kind = event.constant(Field.KIND);
        boolean scoped = kind != null && SCOPED.contains(kind);
        if (event.constant(Field.ENDPOINT) == Endpoint.END) {
            if (scoped) track.pop(Frame.Kind.TARGET);
            return;
        }
        Site site = sites.of(event, "target");
        track.task.phase.offloads = true;
        // A device of -1 is the default one, which the trace does not name.
        latest.put(track, new Target(Math.max(0, event.number(Field.DEVICE)), site));
        if (scoped) track.push(Frame.Kind.TARGET, Activity.DEVICE_WAIT, site);
    }

    void operation(Track track, Event event, boolean kernel) {
        Constant endpoint = event.constant(Field.ENDPOINT);
        if (endpoint == Endpoint.END) return;
        Target target = kernel || event.number(Field.TARGET) != 0 ? latest.get(track) : null;
        Site site = target == null ? sites.of(event, "target") : target.site;
        // The older callback may come after its operation, which is then all that the thread has done since its last
        // event.
        boolean older = event.callback() == Callback.TARGET_DATA_OP;
        if (older && (target != null || track.task.isTarget)) track.waited(Activity.DEVICE_WAIT, site);
        Constant op = event.constant(Field.OP);
        boolean instant = endpoint == Endpoint.BEGINEND || op == DataOp.ASSOCIATE || op == DataOp.DISASSOCIATE;
        track.push(Frame.Kind.PAUSE, Activity.DEVICE_WAIT, site).movesData = !kernel;
        List<Operation> operations = operations(event, kernel, target == null ? 0 : target.device, site, track.now);
        if (!live && !operations.isEmpty()) {
            Estimate estimate = new Estimate(event.number(Field.HOST_OP), operations, track.now, false);
            boolean inKernel = track.previous == Callback.TARGET_SUBMIT && track.before < track.now;
            if (!older || !reportsAfter || track.task.isDeferredTarget) pending.put(track, estimate);
            else settle(estimate.between(inKernel ? track.now : track.before, track.now, inKernel));
        }
        if (!instant) return;
        track.pop(Frame.Kind.PAUSE);
        pauseEnded(track);
    }

    void buffer(Event event) {
        recorded = true;
        if (live) return;
        Constant kind = event.constant(Field.KIND);
        long target = event.number(Field.TARGET);
        long start = Math.max(0, Math.min(event.number(Field.START_TIME), event.time()));
        if ((kind == TargetKind.TARGET || kind == TargetKind.NOWAIT)
                && event.constant(Field.ENDPOINT) == Endpoint.BEGIN)
            awaitingKernel.put(target, new Launch(sites.of(event, "target"), start > 0 || timesTargets ? start : -1));
        if (!event.has(Field.END_TIME)) return;
        long end = Math.max(start, Math.min(event.number(Field.END_TIME), event.time()));
        boolean kernel = event.callback() == Callback.TARGET_SUBMIT;
        Launch launch = kernel
                ? awaitingKernel.remove(target)
                : awaitingKernel.computeIfPresent(target, (id, before) -> new Launch(before.site, end));
        Site site = !kernel ? sites.of(event, "target") : launch == null ? sites.unknown : launch.site;
        long device = event.number(Field.DEVICE);
        if (kernel && launch != null && launch.start >= 0 && launch.start < start)
            add(new Operation(device, Activity.LAUNCH, site, launch.start, 0), start);
        List<Operation> operations = operations(event, kernel, device, site, start);
        // An allocation takes time, though none of an engine's.
        if (operations.isEmpty()) breakdown.device(Cause.COPIES, site, start, end);
        operations.forEach(operation -> add(operation, end));
        long id = event.number(Field.HOST_OP);
        if (!operations.isEmpty() && awaitingRecord.remove(id) == null) awaitingCallback.add(id);
    }

    private List<Operation> operations(Event event, boolean kernel, long device, Site site, long start) {
        if (kernel) {
            long teams = event.number(event.has(Field.GRANTED_TEAMS) ? Field.GRANTED_TEAMS : Field.REQUESTED_TEAMS);
            return List.of(new Operation(device, Activity.KERNEL, site, start, Math.max(0, teams)));
        }
        if (!(event.constant(Field.OP) instanceof DataOp op)) return List.of();
        long bytes = Math.max(0, event.number(Field.BYTES));
        return operations(op, event.number(Field.SRC_DEVICE), event.number(Field.DEST_DEVICE), bytes, site, start);
    }

    private List<Operation> operations(DataOp op, long from, long to, long bytes, Site site, long start) {
        // A fill brings no bytes to its GPU.
        if (op == DataOp.MEMSET || op == DataOp.MEMSET_ASYNC)
            return List.of(new Operation(to, Activity.TO_DEVICE, site, start, 0));
        if (!Transfers.is(op)) return List.of();
        Operation arrival = new Operation(to, Activity.TO_DEVICE, site, start, bytes);
        if (!Transfers.leavesDevice(op, from, to, initialized.contains(from))) return List.of(arrival);
        // A copy to another GPU shows on both, and one within a GPU takes no bytes out of it.
        boolean toGpu = initialized.contains(to);
        Operation own = new Operation(from, Activity.FROM_DEVICE, site, start, toGpu && to == from ? 0 : bytes);
        return toGpu && to != from ? List.of(own, arrival) : List.of(own);
    }

    void pauseEnded(Track track) {
        Estimate begun = pending.remove(track);
        if (begun == null) return;
        Estimate estimate = new Estimate(begun.id, begun.operations, track.now, false);
        if (!track.task.isDeferredTarget) settle(estimate);
        else issued.computeIfAbsent(track.task, task -> new ArrayList<>()).add(estimate);
    }

    /** A task that is over had waited for what it issued. One that is resumed had left it to the device. */
    void switched(Track track, Task prior, Event event) {
        if (event.constant(Field.STATUS) != TaskStatus.SWITCH) take(prior).forEach(this::settle);
        List<Estimate> all = take(track.task);
        if (all.isEmpty()) return;
        // Nothing marks where one ends and the next begins. A kernel gets all the time, or else the bytes divide it.
        boolean hasKernel = all.stream().anyMatch(Estimate::isKernel);
        ToDoubleFunction<Estimate> weight =
                each -> hasKernel ? (each.isKernel() ? 1 : 0) : Math.max(1, each.first().amount);
        double left = all.stream().mapToDouble(weight).sum();
        long start = Math.min(all.get(0).first().start, track.now);
        boolean hides = hasKernel && start < track.now;
        for (Estimate each : all) {
            double share = weight.applyAsDouble(each);
            long end = share >= left ? track.now : start + Math.round((double) (track.now - start) * share / left);
            settle(each.between(start, end, hides && !each.isKernel()));
            start = end;
            left -= share;
        }
    }

    private List<Estimate> take(Task task) {
        return Objects.requireNonNullElse(issued.remove(task), List.of());
    }

    private void settle(Estimate estimate) {
        if (awaitingCallback.remove(estimate.id)) return;
        if (recorded) awaitingRecord.put(estimate.id, estimate);
        else add(estimate);
    }

    /** The last buffers of a trace that is cut short never came back. */
    void finish() {
        issued.values().forEach(estimates -> estimates.forEach(this::settle));
        issued.clear();
        awaitingRecord.values().forEach(this::add);
        awaitingRecord.clear();
    }

    void busy(int device, TraceRecord record, @Nullable CodePointer code) {
        Site site = sites.of(code, "target");
        if (record instanceof TraceRecord.TargetKernel kernel) {
            add(new Operation(device, Activity.KERNEL, site, kernel.time(), kernel.grantedTeams()), kernel.endTime());
        } else if (record instanceof TraceRecord.TargetDataOp data) {
            for (Operation each :
                    operations(data.op(), data.srcDevice(), data.destDevice(), data.bytes(), site, data.time())) {
                if (each.device == device) add(each, data.endTime());
            }
        }
    }

    void launching(int device, long start, long end, CodePointer code) {
        if (start < end) add(new Operation(device, Activity.LAUNCH, sites.of(code, "target"), start, 0), end);
    }

    private void add(Estimate estimate) {
        kernelsIncludeTransfers |= estimate.inKernel;
        estimate.operations.forEach(operation -> add(operation, estimate.end));
    }

    private void add(Operation operation, long end) {
        if (operation.device < 0 || operation.device >= MAX_DEVICES) return;
        int device = (int) operation.device;
        while (totals.size() <= device) totals.add(new DeviceTotals());
        totals.get(device).add(operation.activity, end - operation.start, operation.amount);
        operation.site.add(operation.activity, end - operation.start);
        operation.site.occupy(operation.start, end);
        Cause cause = switch (operation.activity) {
            case KERNEL -> Cause.KERNELS;
            case LAUNCH -> Cause.LAUNCHES;
            default -> Cause.COPIES;
        };
        if (!live) breakdown.device(cause, operation.site, operation.start, end);
        for (SpanSink sink : sinks)
            sink.engine(device, operation.activity, operation.site, operation.start, end, operation.amount);
    }
}
