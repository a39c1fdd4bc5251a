package io.github.ompsim.recorder.internal;

import java.util.ArrayList;
import java.util.List;

/** Turns what repeats in a sequence into loops, shortest periods first. Loops that differ only in count are alike. */
final class Folding {
    static final int LONGEST_PERIOD = 512;

    private Folding() {}

    static List<Node> fold(List<Node> nodes) {
        List<Node> folded = continueLoops(nodes);
        long[] shapes = shapes(folded);
        for (int period = 1; period <= Math.min(LONGEST_PERIOD, folded.size() / 2); period++) {
            List<Node> shorter = fold(folded, shapes, period);
            if (shorter.isEmpty()) continue;
            folded = shorter;
            shapes = shapes(folded);
            period = 0;
        }
        return continueLoops(folded);
    }

    private static long[] shapes(List<Node> nodes) {
        return nodes.stream().mapToLong(Node::shape).toArray();
    }

    /** Empty if nothing repeats with this period. */
    private static List<Node> fold(List<Node> nodes, long[] shapes, int period) {
        List<Node> result = new ArrayList<>();
        int copied = 0;
        for (int start = 0; start + 2 * period <= shapes.length; ) {
            int matched = 0;
            while (start + period + matched < shapes.length
                    && shapes[start + matched] == shapes[start + period + matched]) matched++;
            if (matched < period) {
                start += matched + 1;
                continue;
            }
            int end = start + (1 + matched / period) * period;
            result.addAll(nodes.subList(copied, start));
            result.add(repeat(nodes.subList(start, end), period));
            start = copied = end;
        }
        if (copied > 0) result.addAll(nodes.subList(copied, nodes.size()));
        return result;
    }

    private static Node repeat(List<Node> nodes, int period) {
        Node repeat = new Node(Node.Kind.REPEAT, Site.UNKNOWN);
        int count = nodes.size() / period;
        repeat.count = count;
        // Time before the first iteration beyond the usual, such as reading the input, goes before the loop.
        Node first = nodes.get(0);
        double usual = 0;
        for (int i = period; i < nodes.size(); i += period) usual += nodes.get(i).before / (count - 1);
        repeat.before = Math.max(0, first.before - usual);
        first.before -= repeat.before;
        if (period == 1 && first.kind == Node.Kind.REPEAT) return join(repeat, nodes);
        repeat.body.addAll(nodes.subList(0, period));
        for (int i = period; i < nodes.size(); i++) repeat.body.get(i % period).merge(nodes.get(i));
        return repeat;
    }

    /** Loops of one body that follow each other are one loop, as are the time steps of a sequence that was folded in parts. */
    private static Node join(Node repeat, List<Node> loops) {
        Node all = loops.stream().reduce(Node::merge).orElseThrow();
        repeat.count = all.count;
        repeat.body = all.body;
        repeat.body.get(0).before += all.before;
        return repeat;
    }

    /** Merges into each loop the iterations that follow it. They occur when a long sequence is folded in parts. */
    private static List<Node> continueLoops(List<Node> nodes) {
        List<Node> result = new ArrayList<>();
        for (int i = 0; i < nodes.size(); ) {
            Node node = nodes.get(i++);
            result.add(node);
            while (node.kind == Node.Kind.REPEAT && isIteration(node, nodes, i)) {
                for (Node part : node.body) part.merge(nodes.get(i++));
                node.count++;
            }
        }
        return result;
    }

    private static boolean isIteration(Node repeat, List<Node> nodes, int start) {
        if (start + repeat.body.size() > nodes.size()) return false;
        for (int i = 0; i < repeat.body.size(); i++) {
            if (repeat.body.get(i).shape() != nodes.get(start + i).shape()) return false;
        }
        return true;
    }
}
