package io.github.ompsim.recorder.internal;

import io.github.ompsim.recorder.internal.Node.Kind;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes worksharing loops and sections. */
final class LoopWriter {
    /** Stands in for a trip count that the runtime never learnt. */
    private static final long UNSEEN_ITERATIONS = 1024;

    /** For each loop, how fine its profile is. */
    final Set<String> sentences = new LinkedHashSet<>();

    boolean usesShare;

    private final NodeWriter writer;
    private final SourceText text;
    private final CostWriter costs;
    private final CostProfiles profiles;
    private final SourceLines lines;
    private final Set<Omission> omissions;

    LoopWriter(NodeWriter writer, CostProfiles profiles, SourceLines lines, Set<Omission> omissions) {
        this.writer = writer;
        text = writer.text;
        costs = writer.costs;
        this.profiles = profiles;
        this.lines = lines;
        this.omissions = omissions;
    }

    /**
     * Writes as a loop a stretch whose work the program divides among the threads.
     *
     * @param outermost whether the same threads meet it each time, so that they can count its runs
     */
    void staticLoopOfGcc(Node node, double times, boolean outermost) {
        omissions.add(Omission.GCC_LOOPS);
        Node loop = new Node(Kind.LOOP, node.site, node.detail);
        loop.visits = node.visits;
        for (Node code : node.body) Condenser.spread(code, loop);
        CostProfile finest = profiles.finestStretch(node.detail);
        describe(loop, "work that the program divides itself", finest.parts, UNSEEN_ITERATIONS);
        if (outermost) loop.visits = writer.traffic.largeRuns(loop);
        int visits = profiles.stretch(node.detail).visits;
        String clauses = "schedule(static) nowait";
        if (loop.visits == node.visits) {
            iterations(loop, finest, visits, UNSEEN_ITERATIONS, times, clauses);
            return;
        }
        omissions.add(Omission.SMALL_RUNS);
        usesShare = true;
        double large = (double) loop.visits / (double) node.visits;
        long runs = Math.max(1, Math.round(large * times));
        text.block(
                "if (share(" + writer.traffic.turn(loop) + "++, " + Math.round(times) + ", " + runs + "))",
                () -> iterations(
                        loop, finest, (int) Math.ceil(large * visits), UNSEEN_ITERATIONS, (double) runs, clauses));
    }

    void worksharing(Node node, double times, String nowait) {
        long count = Math.max(1, Math.round(node.count / (double) node.visits));
        CostProfile timed = profiles.loop(node.detail);
        CostProfile finest = profiles.finestLoop(node.detail);
        // Sections of the profile may have their minima in different runs.
        if (timed.total > 0) node.work *= Math.min(1, Rows.sum(timed.rows()) / timed.total);
        if (node.kind == Kind.SECTIONS && node.body.isEmpty()) {
            double[] rows = Rows.resample(finest.rows(), (int) count);
            double scale = node.work / times / Math.max(1, Rows.sum(rows));
            writer.pragma(node.site, "sections" + nowait);
            text.block("", () -> {
                for (double row : rows) {
                    text.line("#pragma omp section");
                    text.line("work(" + costs.time(row * scale) + ");");
                }
            });
            return;
        }
        String range = timed.fewest == timed.most ? "" : " (from " + timed.fewest + " to " + timed.most + ")";
        describe(
                node,
                count + (node.kind == Kind.SECTIONS ? " section" : " iteration") + (count == 1 ? "" : "s") + range,
                finest.parts,
                count);
        iterations(node, finest, timed.visits, count, times, "schedule(" + timed.clause + ")" + nowait);
    }

    private void describe(Node loop, String size, int parts, long count) {
        long shown = Math.min(Math.min(parts, Rows.MOST), count);
        String sentence = lines.describe(loop.site).orElse("a loop") + ": " + size + ", timed "
                + (shown == count ? "one by one" : shown == 1 ? "as a whole" : "in " + shown + " parts");
        sentences.add(sentence);
        text.line("// " + sentence);
    }

    private void iterations(Node loop, CostProfile profile, int visits, long count, double times, String clauses) {
        List<Traffic.Sweep> sweeps = writer.traffic.begin(loop);
        double[] rows = writer.traffic.shorten(loop, sweeps, profile.confirmedRows(), visits);
        boolean ordered = loop.body.stream().anyMatch(LoopWriter::isOrdered);
        writer.place(loop.site);
        text.line("#pragma omp for " + (ordered ? "ordered " : "") + clauses);
        writer.withIndex(index -> text.block(NodeWriter.loop(index, count), () -> {
            double mean = loop.work / times / (double) count;
            String cost = costs.along("loop", loop.detail, rows, mean, index, count);
            // An iteration's plain code lies between the constructs that it meets many times.
            Optional<Node> frequent = loop.body.stream()
                    .filter(node -> !isOrdered(node) && node.visits >= 2 * loop.visits * count)
                    .findFirst();
            if (frequent.isEmpty()) text.line("work(" + cost + ");");
            writer.traffic.accesses(loop, sweeps, index, count);
            for (Node node : loop.body) {
                if (isOrdered(node)
                        && !node.equals(loop.body.stream()
                                .filter(LoopWriter::isOrdered)
                                .findFirst()
                                .orElseThrow())) {
                    costs.work(node.work / times / (double) count);
                } else {
                    inner(
                            node,
                            loop,
                            count,
                            times,
                            index,
                            frequent.filter(node::equals).map(unused -> cost));
                }
            }
        }));
    }

    private static boolean isOrdered(Node node) {
        return node.detail instanceof Node.Mutex mutex && mutex.ordered();
    }

    /** Spreads a construct's visits evenly over a loop's iterations. */
    private void inner(Node node, Node loop, long count, double times, String index, Optional<String> cost) {
        long total = Math.max(1, Math.round((double) node.visits / (double) loop.visits));
        Runnable once = () -> {
            cost.ifPresent(whole ->
                    text.line("work(" + whole + " * " + SourceText.number((double) count / (double) total) + ");"));
            writer.construct(node, times * (double) total, "");
        };
        if (total == count) {
            once.run();
            return;
        }
        omissions.add(Omission.POSITIONS);
        usesShare = true;
        String share = "share(" + index + ", " + count + ", " + total + ")";
        if (total < count) text.block("if (" + share + ")", once);
        else writer.withIndex(turn -> text.block(NodeWriter.loop(turn, share), once));
    }
}
