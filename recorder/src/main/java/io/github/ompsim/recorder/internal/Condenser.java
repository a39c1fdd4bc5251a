package io.github.ompsim.recorder.internal;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.recorder.internal.Node.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Merges the trees of single threads into one tree of teams, and folds what repeats into loops. */
final class Condenser {
    /** A sequence that is still longer after folding loses its order, and its nodes are grouped by shape. */
    private static final int LONGEST = 2 * Folding.LONGEST_PERIOD;

    private static final Set<Kind> SELF_CONTAINED = Set.of(Kind.PARALLEL, Kind.TRANSFER, Kind.KERNEL);

    private final Recording recording;
    private final TaskBatches batches;
    /** By the site of a region's first loop. A compiler that unrolls time steps copies the call, but not the region's code. */
    private final Map<Site, Site> regionSites = new HashMap<>();
    /** Whether the team has one thread. All its tasks run undeferred, whatever their clauses say. */
    private boolean alone = true;

    Condenser(Recording recording) {
        this.recording = recording;
        batches = new TaskBatches(recording);
    }

    /** All tasks inside the node must have finished. */
    Node condense(Node node) {
        switch (node.kind) {
            case PARALLEL -> {
                if (node.detail instanceof Team team) region(node, team);
            }
            case CODE, SINGLE, MASKED, TASKGROUP -> node.body = sequence(node.body);
            case TASK -> {
                node.body = sequence(node.body);
                batches.outline(node, alone);
            }
            default -> {}
        }
        return node;
    }

    List<Node> sequence(List<Node> nodes) {
        if (nodes.isEmpty()) return nodes;
        nodes.forEach(this::condense);
        return fold(batches.join(nodes));
    }

    private List<Node> fold(List<Node> nodes) {
        List<Node> folded = Folding.fold(nodes);
        if (folded.size() <= LONGEST && !isOrderIrrelevant(folded)) return folded;
        recording.omissions.add(Omission.IRREGULAR);
        return Node.byShape(unroll(folded, new ArrayList<>()));
    }

    /** Whether a few constructs recur with no period, and each ends before the next, so their order does not matter. */
    private static boolean isOrderIrrelevant(List<Node> folded) {
        if (folded.size() <= 16) return false;
        List<Node> constructs = folded.stream().flatMap(Condenser::constructs).toList();
        return constructs.stream().allMatch(node -> SELF_CONTAINED.contains(node.kind))
                && constructs.size()
                        > 4 * constructs.stream().map(Node::shape).distinct().count();
    }

    private static Stream<Node> constructs(Node node) {
        return node.kind == Kind.REPEAT ? node.body.stream().flatMap(Condenser::constructs) : Stream.of(node);
    }

    /** The constructs of a sequence without its loops; their visits say how often they ran. */
    static List<Node> unroll(List<Node> nodes, List<Node> result) {
        for (Node node : nodes) {
            if (node.kind == Kind.REPEAT) {
                node.body.get(0).before += node.before;
                unroll(node.body, result);
            } else {
                result.add(node);
            }
        }
        return result;
    }

    /** Takes the constructs out of a thread's code, and adds its plain time to {@code loop}. */
    static void spread(Node code, Node loop) {
        loop.work += code.work;
        List<Node> constructs = new ArrayList<>(loop.body);
        for (Node node : unroll(code.body, new ArrayList<>())) {
            loop.work += node.before;
            node.before = 0;
            constructs.add(node);
        }
        loop.body = Node.byShape(constructs);
    }

    private void region(Node region, Team team) {
        int threads = team.members.size();
        alone = threads == 1;
        team.members.values().stream()
                .limit(1)
                .flatMap(code -> code.body.stream())
                .filter(node -> node.kind == Kind.LOOP)
                .findFirst()
                .ifPresent(loop -> region.site = regionSites.computeIfAbsent(loop.site, unused -> region.site));
        List<Member> members = team.members.values().stream()
                .map(code -> new Member(code, threads))
                .toList();
        List<Node> body = new ArrayList<>();
        Object previous = CostProfile.Key.START;
        for (boolean more = !members.isEmpty(); more; ) {
            stretch(members.stream().map(Member::stretch).toList(), new CostProfile.Key(region.site, previous), body);
            List<Node> parts = members.stream()
                    .flatMap(member -> member.construct().stream())
                    .toList();
            more = !parts.isEmpty();
            if (more) {
                Node construct = construct(parts);
                body.add(construct);
                previous = construct.site;
            }
        }
        region.detail = new Node.Region(
                threads, (team.flags & ParallelFlags.INVOKER_PROGRAM) != 0, (team.flags & ParallelFlags.LEAGUE) != 0);
        region.body = fold(body);
        alone = true;
    }

    /** Adds what the threads did between two constructs. */
    private void stretch(List<Node> threads, CostProfile.Key key, List<Node> body) {
        CostProfile profile = recording.stretches.computeIfAbsent(key, unused -> new CostProfile(threads.size()));
        profile.visit(threads.size(), threads.size());
        Node stretch = new Node(Kind.STRETCH, key.site(), key);
        Map<Long, Node> groups = new LinkedHashMap<>();
        Map<Long, List<Integer>> numbers = new HashMap<>();
        for (int thread = 0; thread < threads.size(); thread++) {
            Node code = threads.get(thread);
            takeMasked(code, body);
            condense(code);
            profile.add((double) thread / threads.size(), (thread + 1.0) / threads.size(), code.total());
            long shape = code.body.stream().mapToLong(Node::shape).reduce(0, Node::mix);
            groups.merge(shape, code, Node::merge);
            numbers.computeIfAbsent(shape, unused -> new ArrayList<>()).add(thread);
        }
        groups.forEach((shape, code) -> {
            code.detail = List.copyOf(requireNonNull(numbers.get(shape)));
            stretch.body.add(code);
        });
        profile.lasted(stretch.total());
        body.add(stretch);
    }

    /** Moves masked regions from a thread's code to the team's, although only one thread reports them. */
    private void takeMasked(Node code, List<Node> body) {
        for (Node node : code.body) {
            if (node.kind != Kind.MASKED) continue;
            code.work += node.before;
            node.before = 0;
            body.add(condense(node));
        }
        code.body.removeIf(node -> node.kind == Kind.MASKED);
    }

    private Node construct(List<Node> parts) {
        Node first = parts.get(0);
        if (first.kind == Kind.BARRIER) return new Node(Kind.BARRIER, barrierSite(parts));
        if (first.kind == Kind.SINGLE) {
            Node executor = parts.stream()
                    .filter(part -> part.detail.equals(true))
                    .findFirst()
                    .orElse(first);
            Node single = new Node(Kind.SINGLE, first.site);
            single.work = executor.work;
            single.body = sequence(executor.body);
            return single;
        }
        Node loop = new Node(first.kind, first.site, first.detail);
        loop.count = first.count;
        List<Node> inner = new ArrayList<>();
        for (Node part : parts) {
            loop.work += part.work;
            for (Node node : part.body) inner.addAll(batches.join(List.of(condense(node))));
        }
        loop.body = VariableBodies.unordered(inner);
        return loop;
    }

    /** In GCC's copyprivate, the thread that happens to execute the single waits at other sites than the rest. */
    private static Site barrierSite(List<Node> parts) {
        return parts.stream()
                .map(part -> part.site)
                .filter(site -> !site.equals(Site.UNKNOWN))
                .min(Comparator.comparingLong(Site::address))
                .orElse(Site.UNKNOWN);
    }

    /** Walks a thread's code from one of the team's constructs to the next. */
    private static final class Member {
        private final List<Node> nodes;
        private double last;
        private int next;

        Member(Node code, int threads) {
            nodes = code.body;
            last = code.work;
            // The closing barrier is part of the region. LLVM reports none in a team of one.
            if (threads > 1 && !nodes.isEmpty() && nodes.get(nodes.size() - 1).kind == Kind.BARRIER)
                last = nodes.remove(nodes.size() - 1).before;
        }

        Node stretch() {
            Node code = new Node(Kind.CODE, Site.UNKNOWN);
            while (next < nodes.size() && !nodes.get(next).kind.isTeamWide()) code.body.add(nodes.get(next++));
            if (next < nodes.size()) {
                code.work = nodes.get(next).before;
            } else {
                code.work = last;
                last = 0;
            }
            return code;
        }

        Optional<Node> construct() {
            return next < nodes.size() ? Optional.of(nodes.get(next++)) : Optional.empty();
        }
    }
}
