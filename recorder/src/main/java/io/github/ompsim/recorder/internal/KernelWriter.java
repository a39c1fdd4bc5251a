package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Traffic.Sweep;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a kernel that ran on the host as its arithmetic and traffic, each between two bounds. */
final class KernelWriter {
    /** Operations in a thread's nanosecond: of a chain or a build without optimisation, of usual code, and of vectors. */
    private static final double SLOW = 0.5;

    private static final double USUAL = 4;
    private static final double FAST = 32;

    private final NodeWriter writer;
    private final Traffic traffic;
    private final Recording recording;
    private final int threads;
    /** How often each kernel ran. */
    private final Map<Site, Long> runs = new HashMap<>();

    KernelWriter(NodeWriter writer, Traffic traffic, Recording recording, int threads) {
        this.writer = writer;
        this.traffic = traffic;
        this.recording = recording;
        this.threads = Math.min(threads, recording.cores);
        count(recording.program);
        recording.taskBodies.values().forEach(this::count);
    }

    private void count(Node node) {
        if (node.kind == Node.Kind.KERNEL) runs.merge(node.site, node.visits, Long::sum);
        node.body.forEach(this::count);
    }

    void write(Node node, double times) {
        Node.Kernel kernel = (Node.Kernel) node.detail;
        String device = NodeWriter.device(kernel.device());
        if (!kernel.onHost() || !traffic.isSampled()) {
            recording.omissions.add(Omission.KERNELS);
            writer.pragma(node.site, "target" + device);
            writer.text.line("work(" + writer.costs.time(node.work / times) + ");");
            return;
        }
        recording.omissions.add(Omission.KERNEL_COSTS);
        CostProfile.Key key = Footprints.kernel(node.site);
        long count = Math.max(1, Math.round(node.count / (double) node.visits));
        double team = kernel.directive().endsWith("for") ? (double) Math.min(threads, count) : 1;
        List<Sweep> sweeps = traffic.sweeps(key, node.work * team / times);
        double time = Math.max(0, node.work * team / times - traffic.faults(key) / runs.getOrDefault(node.site, 1L));
        double moved = Traffic.moved(sweeps);
        double rest = Traffic.beside(time, moved * traffic.rate(sweeps));
        // A footprint hides further passes over the data, but the host cannot have moved more than its time allows.
        double most = sweeps.isEmpty() ? 0 : Math.max(moved, time / traffic.rate(sweeps));
        String cost = "compute(" + bounded(count, rest * SLOW, rest * USUAL, time * FAST) + ", "
                + bounded(count, Traffic.footprint(sweeps), moved, most) + ");";
        writer.pragma(node.site, kernel.directive() + device);
        if (kernel.directive().equals("target")) writer.text.line(cost);
        else writer.withIndex(index -> writer.text.line(NodeWriter.loop(index, count) + " " + cost));
    }

    private static String bounded(long count, double least, double usual, double most) {
        double n = (double) count;
        return "BOUNDED(" + SourceText.number(least / n) + ", " + SourceText.number(usual / n) + ", "
                + SourceText.number(most / n) + ")";
    }

    void declare(SourceText text) {
        if (!recording.omissions.contains(Omission.KERNEL_COSTS)) return;
        text.line("// -D BOUND=-1 gives the kernels their least costs, and -D BOUND=1 their greatest.");
        text.line("#ifndef BOUND");
        text.line("#define BOUND 0");
        text.line("#endif");
        text.line("#define BOUNDED(least, usual, most) (BOUND < 0 ? least : BOUND > 0 ? most : usual)");
    }
}
