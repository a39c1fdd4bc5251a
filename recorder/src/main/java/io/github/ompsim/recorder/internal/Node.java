package io.github.ompsim.recorder.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A construct with what ran inside it. Times are nanoseconds, and like counts they are sums over all the visits that the
 * node stands for. So however nodes are merged, no work is lost.
 */
final class Node {
    enum Kind {
        /** A task's own code: the program's, a team member's or an explicit task's. */
        CODE,
        REPEAT,
        PARALLEL,
        /** What a team's threads do between two of its constructs. Its body has CODE for each group of like threads. */
        STRETCH,
        LOOP,
        SECTIONS,
        SINGLE,
        BARRIER,
        MASKED,
        MUTEX,
        /** One task as it was recorded. Neighbours become TASKS. */
        TASK,
        TASKS,
        TASKWAIT,
        TASKGROUP,
        TRANSFER,
        KERNEL;

        /** Whether every thread of a team must encounter it. */
        boolean isTeamWide() {
            return this == LOOP || this == SECTIONS || this == SINGLE || this == BARRIER;
        }
    }

    /** @param gcc whether the compiler divides static loops among the threads itself, unseen by the runtime */
    record Region(int threads, boolean gcc, boolean league) {}

    /** @param lock the site that names the lock, or the array of locks */
    record Mutex(Site lock, boolean ordered) {}

    record Transfer(int device, boolean back, int sizeClass) {}

    /** @param onHost whether it ran on the host's cores, where its loops can be seen */
    record Kernel(int device, String directive, boolean onHost) {}

    final Kind kind;
    Site site;
    /** What else two nodes must share to be merged. */
    Object detail;

    List<Node> body = new ArrayList<>(0);
    long visits = 1;
    /** Plain code since the previous construct. */
    double before;
    /** Plain code after the body's last construct; for a loop, in all its iterations; for TASKS, in all the tasks. */
    double work;
    /** Plain code between the creations of TASKS. */
    double between;
    /** Iterations, tasks or bytes. */
    double count;
    /** The relative costs of TASKS. */
    double[] costs = {};

    private long shape;

    Node(Kind kind, Site site, Object detail) {
        this.kind = kind;
        this.site = site;
        this.detail = detail;
    }

    Node(Kind kind, Site site) {
        this(kind, site, "");
    }

    /** Counts within a factor of two of each other have the same class, or neighbouring ones. */
    static int sizeClass(long count) {
        return Long.SIZE - Long.numberOfLeadingZeros(count);
    }

    /** A hash of the structure, without times, counts or {@link VariableBodies}. It is computed only once. */
    long shape() {
        if (shape != 0) return shape;
        long hash = mix(mix(mix(kind.ordinal() + 1L, site.module().hashCode()), site.address()), detail.hashCode());
        if (!VariableBodies.decidesBodyOf(this)) {
            for (Node child : body) hash = mix(hash, child.shape());
        }
        shape = hash;
        return hash;
    }

    static long mix(long hash, long value) {
        long mixed = (hash * 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
        return mixed ^ (mixed >>> 29);
    }

    /** The thread numbers of CODE in a STRETCH. */
    List<Integer> threads() {
        return ((List<?>) detail).stream().map(Integer.class::cast).toList();
    }

    /** All the time inside it. */
    double total() {
        double total = work + between;
        for (Node child : body) total += child.before + child.total();
        return total;
    }

    double insideConstructs() {
        return body.stream().mapToDouble(Node::total).sum();
    }

    /** Adds the visits, times and counts of a node of the same shape. */
    Node merge(Node other) {
        visits += other.visits;
        before += other.before;
        work += other.work;
        between += other.between;
        count += other.count;
        if (costs.length > 0) costs = Rows.plus(costs, other.costs);
        if (VariableBodies.decidesBodyOf(this)) body = VariableBodies.union(this, other);
        else for (int i = 0; i < body.size(); i++) body.get(i).merge(other.body.get(i));
        return this;
    }

    /** Keeps the lesser of each time and that of the same node in another run. */
    void keepLeast(Node other) {
        double scale = (double) visits / other.visits;
        before = Math.min(before, other.before * scale);
        work = Math.min(work, other.work * scale);
        between = Math.min(between, other.between * scale);
        if (costs.length > 0) costs = Rows.least(costs, other.costs);
        for (int i = 0; i < Math.min(body.size(), other.body.size()); i++) {
            if (body.get(i).shape() == other.body.get(i).shape()) body.get(i).keepLeast(other.body.get(i));
        }
    }

    /** One node for each shape, in order of first appearance. */
    static List<Node> byShape(List<Node> nodes) {
        Map<Long, Node> merged = new LinkedHashMap<>();
        for (Node node : nodes) merged.merge(node.shape(), node, Node::merge);
        return new ArrayList<>(merged.values());
    }
}
