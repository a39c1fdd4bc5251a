package io.github.ompsim.testkit;

import io.github.ompsim.testkit.internal.Snippet;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A statement of a generated program, with those in its body. Each statement in {@code sections} is one section. */
final class Node {
    private static final List<List<String>> LEAVES =
            Arrays.stream(Construct.values()).map(Construct::leaves).toList();

    private static final Pattern MULTIPLIER =
            Pattern.compile("(?:num_threads\\(|num_teams\\(|\\$i < |collapse\\()(\\d+)");

    final Construct construct;
    final Snippet head;
    final List<Snippet> clauses;
    final List<Node> body;

    /** Its own lines, with the clauses filled in and a placeholder for the body. */
    final String text;

    /** A cache, or 0. The rules ask for it at every edit of a program. */
    private int multiplier;

    Node(Construct construct, Snippet head, List<Snippet> clauses, List<Node> body) {
        this.construct = construct;
        this.head = head;
        this.clauses = List.copyOf(clauses);
        this.body = List.copyOf(body);
        text = head.text()
                .replace(
                        "%", clauses.stream().map(clause -> " " + clause.text()).collect(Collectors.joining()));
    }

    private Node(Node same, List<Node> body) {
        construct = same.construct;
        head = same.head;
        clauses = same.clauses;
        text = same.text;
        multiplier = same.multiplier;
        this.body = List.copyOf(body);
    }

    static Node simplest(Construct construct) {
        return new Node(construct, Snippet.simplest(construct.template), List.of(), List.of());
    }

    Node withBody(List<Node> statements) {
        return new Node(this, statements);
    }

    Node withClauses(List<Snippet> changed) {
        return new Node(construct, head, changed, body);
    }

    /** Whether it is, or combines, one of these directives. */
    boolean is(String... directives) {
        for (String directive : directives) {
            if (LEAVES.get(construct.ordinal()).contains(directive)) return true;
        }
        return false;
    }

    boolean has(String part) {
        return text.contains(part);
    }

    /** The product of the numbers of threads, teams and iterations that it names. */
    int multiplier() {
        if (multiplier == 0)
            multiplier = MULTIPLIER
                    .matcher(text)
                    .results()
                    .mapToInt(number -> Math.max(1, Integer.parseInt(number.group(1))))
                    .reduce(1, (a, b) -> a * b);
        return multiplier;
    }

    boolean isDeferredTarget() {
        return has("target") && has("nowait");
    }

    /** Whether it or a statement inside it passes the test. */
    boolean contains(Predicate<Node> test) {
        return test.test(this) || body.stream().anyMatch(statement -> statement.contains(test));
    }
}
