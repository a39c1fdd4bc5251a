package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Loss;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Result;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.device.internal.Device;
import io.github.ompsim.device.internal.Interval;
import io.github.ompsim.device.internal.Link;
import io.github.ompsim.device.internal.MapTable;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.DataOp;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One GPU as the runtime knows it: its timeline, what is mapped to it, and what it has done. */
final class DeviceState {
    final int number;
    final Gpu gpu;
    final Device timeline;
    final Link link;
    final MapTable table = new MapTable();

    /** For each host pointer that is attached, by its address, the value of its copy on the device. */
    final NavigableMap<Long, Long> attached = new TreeMap<>();

    /** The sizes of the blocks from {@code omp_target_alloc}, by address. */
    final Map<Long, Long> blocks = new HashMap<>();

    /** When the launch of its latest kernel began. */
    long launchedAt;

    boolean initialized;
    boolean loaded;

    /** Null unless it competes with the host for their memory. */
    @Nullable
    SharedMemory shared;

    final Instance memory;
    private final Losses losses;
    private final KernelRows rows;
    private final Figure kernels;
    private final Figure kernelPicos;
    private final Figure transfers;
    private final Figure transferPicos;
    private final Figure bytesTo;
    private final Figure bytesFrom;

    /** The latest kernel, if it has had the device to itself so far. */
    private @Nullable Kernel soleKernel;

    private long solePicos;
    private long kernelsEnd;

    DeviceState(int number, Gpu gpu, Link link, Instance memory, Losses losses, KernelRows rows) {
        this.losses = losses;
        this.rows = rows;
        this.memory = memory;
        this.number = number;
        this.gpu = gpu;
        this.link = link;
        timeline = new Device(gpu);
        Ledger ledger = losses.ledger;
        kernels = ledger.sum();
        kernelPicos = ledger.sum();
        transfers = ledger.sum();
        transferPicos = ledger.sum();
        bytesTo = ledger.sum();
        bytesFrom = ledger.sum();
    }

    /** An operation on memory that is still live, with its addresses as tools see them. */
    Operation.OnData operation(DataOp op, long hostAddress, long deviceAddress, long bytes) {
        return new Operation.OnData(
                this,
                op,
                memory.visible(hostAddress),
                memory.visible(deviceAddress),
                bytes,
                memory.isPinned(hostAddress));
    }

    /** Reserves device memory for a block. */
    void reserve(long bytes, String name, CodePointer code) {
        if (timeline.allocate(bytes)) return;
        throw new ModelFailure(
                Positions.of(code),
                "device " + number + " is out of memory: '" + name + "' needs " + bytes + " bytes, and "
                        + timeline.freeBytes() + " of " + gpu.memoryBytes() + " are free");
    }

    /** Counts a transfer, and the bytes that it took into and out of the device. */
    Interval count(Interval transfer, long in, long out) {
        transfers.add(1);
        transferPicos.add(transfer.picos());
        bytesTo.add(in);
        bytesFrom.add(out);
        return transfer;
    }

    Interval launch(long now, Kernel kernel) {
        launchedAt = now;
        Interval teams = timeline.kernel(now, kernel.teams(), kernel);
        rows.add(kernel, gpu, teams.picos());
        kernel.addLosses(losses);
        // A launch is hidden behind a kernel that is still running.
        losses.add(Loss.Kind.LAUNCH, kernel.code(), (double)
                Math.max(0, now + gpu.launchPicos() - Math.max(now, kernelsEnd)));
        // Kernels that overlap fill the device together.
        boolean overlaps = teams.startPicos() < kernelsEnd;
        if (!overlaps) addUnderfillLoss();
        soleKernel = overlaps ? null : kernel;
        solePicos = teams.picos();
        kernelsEnd = Math.max(kernelsEnd, teams.endPicos());
        kernels.add(1);
        kernelPicos.add(gpu.launchPicos() + teams.picos());
        return teams;
    }

    void addUnderfillLoss() {
        if (soleKernel != null)
            losses.add(Loss.Kind.UNDERFILLED_GPU, soleKernel.code(), soleKernel.underfillPicos(solePicos));
        soleKernel = null;
    }

    /** The host has drawn on their memory, and made a kernel this much longer. */
    void delayed(Kernel kernel, long picos) {
        kernelPicos.add(picos);
        losses.add(Loss.Kind.BANDWIDTH, kernel.code(), (double) picos);
    }

    Result.DeviceTime times() {
        return new Summary.DeviceRow(
                kernels.count("kernels"),
                Figures.nanos(kernelPicos),
                transfers.count("transfers"),
                Figures.nanos(transferPicos),
                bytesTo.count("bytes copied to a device"),
                bytesFrom.count("bytes copied from a device"),
                timeline.peakBytes(),
                initialized ? Figures.nanos(gpu.startUpPicos()) : 0);
    }
}
