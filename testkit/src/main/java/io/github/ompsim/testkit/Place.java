package io.github.ompsim.testkit;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.testkit.internal.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A statement with its path from {@code main}.
 *
 * @param parent null for {@code main}
 * @param index in the parent's body
 */
record Place(Node node, @Nullable Place parent, int index) {
    /** Every statement, {@code main} first and each before those inside it. */
    static List<Place> all(Node main) {
        List<Place> places = new ArrayList<>();
        new Place(main, null, 0).collect(places);
        return places;
    }

    private void collect(List<Place> places) {
        places.add(this);
        for (int i = 0; i < node.body.size(); i++) new Place(node.body.get(i), this, i).collect(places);
    }

    /** The program with other statements in place of this one. */
    Node replacedBy(List<Node> statements) {
        if (parent == null) return statements.get(0);
        return parent.replacedBy(List.of(parent.node.withBody(Lists.spliced(parent.node.body, index, 1, statements))));
    }

    Node main() {
        return parent == null ? node : parent.main();
    }

    Place outer() {
        return requireNonNull(parent);
    }

    /** The innermost statement around this one that passes the test, or else {@code main}. */
    Place nearest(Predicate<Node> test) {
        return parent == null ? this : test.test(parent.node) ? parent : parent.nearest(test);
    }

    boolean isInside(Predicate<Node> test) {
        return nearest(test).parent != null;
    }

    /** Whether a statement that passes the test lies around this one, with no parallel region between them. */
    boolean isCloselyInside(Predicate<Node> test) {
        Place found = nearest(outer -> test.test(outer) || outer.is("parallel"));
        return found.parent != null && test.test(found.node);
    }

    /** A real runtime shuts down without waiting for deferred target tasks, so {@code main} must. */
    boolean needsLastTaskwait() {
        return node.isDeferredTarget() && !isInside(outer -> outer.is("parallel"));
    }

    /** Whether only the initial task comes here, outside every region. */
    boolean isSequential() {
        return !isInside(outer -> !outer.construct.isTransparent());
    }
}
