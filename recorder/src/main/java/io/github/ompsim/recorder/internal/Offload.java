package io.github.ompsim.recorder.internal;

import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.WorkType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Follows a device construct, or a data routine, on the thread that met it. */
final class Offload {
    /** Stands in for the iterations of a kernel that divides its work itself. */
    private static final long UNSEEN_ITERATIONS = 1 << 20;

    private final Task task;
    private final Site site;
    private final int device;
    private final Event.Type end;
    private @Nullable Node kernel;
    private boolean onHost;
    private boolean league;
    private boolean parallel;
    /** The iterations of the kernel's {@code distribute} constructs, and of its worksharing loops. */
    private long distributed;

    private long shared;

    Offload(Task task, Event begin, Function<Long, Site> sites) {
        this.task = task;
        boolean construct = begin.type() == Event.Type.TARGET_BEGIN;
        site = construct ? sites.apply(begin.b()) : Site.UNKNOWN;
        device = (int) Math.max(0, begin.a());
        end = construct ? Event.Type.TARGET_END : Event.Type.DATA_END;
    }

    /** Returns whether it goes on. Other events are those of a kernel that runs on the host. */
    boolean accept(Event event) {
        if (kernel != null) kernel.work += (double) event.elapsed();
        switch (event.type()) {
            case KERNEL -> {
                task.spend((double) event.elapsed());
                kernel = new Node(Node.Kind.KERNEL, site, new Node.Kernel(device, "target", false));
                onHost = event.detail() != 0;
                task.add(kernel);
            }
            case PARALLEL_BEGIN -> {
                league |= event.hasFlag(ParallelFlags.LEAGUE);
                parallel = true;
            }
            case WORK_BEGIN -> {
                if (event.is(WorkType.DISTRIBUTE)) distributed += event.a();
                else if (Replay.workKind(event) == Node.Kind.LOOP) shared += event.a();
            }
            case DATA_BEGIN, TARGET_END -> {
                if (kernel == null) task.spend((double) event.elapsed());
                else describe(kernel);
                kernel = null;
            }
            case DATA_END -> transfer(event);
            default -> {}
        }
        return event.type() != end;
    }

    private void describe(Node node) {
        long seen = Math.max(distributed, shared);
        node.count = (double) (seen > 0 ? seen : parallel ? UNSEEN_ITERATIONS : 1);
        String teams = league || distributed > 0 ? " teams distribute" : "";
        String threads = shared > 0 || (parallel && seen == 0) ? " parallel for" : "";
        node.detail = new Node.Kernel(device, "target" + teams + threads, onHost);
    }

    private void transfer(Event event) {
        boolean back = event.is(DataOp.TRANSFER_FROM_DEVICE, DataOp.TRANSFER_FROM_DEVICE_ASYNC);
        if (!(back || event.is(DataOp.TRANSFER_TO_DEVICE, DataOp.TRANSFER_TO_DEVICE_ASYNC)) || event.b() == 0) return;
        var detail = new Node.Transfer((int) Math.max(0, event.a()), back, Node.sizeClass(event.b()));
        Node transfer = new Node(Node.Kind.TRANSFER, site, detail);
        transfer.count = (double) event.b();
        task.add(transfer);
    }
}
