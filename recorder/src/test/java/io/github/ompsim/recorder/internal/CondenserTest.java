package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CondenserTest {
    /** A transfer for each letter, after 10 ns of plain code. */
    private static Node code(String letters) {
        Node code = new Node(Node.Kind.CODE, Site.UNKNOWN);
        for (int letter : letters.chars().toArray()) {
            Node node = new Node(Node.Kind.TRANSFER, new Site("program", letter));
            node.before = 10;
            code.body.add(node);
        }
        return code;
    }

    private static String show(Node parent) {
        return parent.body.stream()
                .map(node -> node.kind == Node.Kind.REPEAT
                        ? Math.round(node.count / (double) node.visits) + "(" + show(node) + ")"
                        : Character.toString((int) node.site.address()))
                .collect(Collectors.joining());
    }

    private static String fold(String letters) {
        return show(new Condenser(new Recording()).condense(code(letters)));
    }

    @Test
    void repeatsBecomeNestedLoopsWithTheirMeanCounts() {
        assertThat(fold("abc")).isEqualTo("abc");
        assertThat(fold("x" + "ab".repeat(1000) + "ay")).isEqualTo("x1000(ab)ay");
        assertThat(fold(("a" + "bc".repeat(2) + "a" + "bc".repeat(6)).repeat(5)))
                .isEqualTo("10(a4(bc))");
    }

    @Test
    void stepsThatAreFoldedInPartsAreOneLoop() {
        Condenser condenser = new Condenser(new Recording());
        Node code = code("");
        for (int steps : new int[] {40, 41, 41}) code.body.addAll(condenser.sequence(code("abc".repeat(steps)).body));
        assertThat(show(condenser.condense(code))).isEqualTo("122(abc)");
        assertThat(code.total()).isCloseTo(122 * 3 * 10, within(1e-9));
    }

    @Test
    void whatPrecedesALoopStaysOutsideIt() {
        Node code = code("aaaa");
        code.body.get(0).before = 1010;
        Node loop = new Condenser(new Recording()).condense(code).body.get(0);
        assertThat(loop.before).isCloseTo(1000, within(1e-9));
        assertThat(loop.body.get(0).before).isCloseTo(40, within(1e-9));
    }

    @Test
    void aSequenceWithNoPatternIsBoundedAndLosesNoTime() {
        Recording recording = new Recording();
        String letters = new Random(1)
                .ints(20_000, 'a', 'f')
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
        Node folded = new Condenser(recording).condense(code(letters));
        assertThat(folded.body).hasSize(5);
        assertThat(folded.total()).isCloseTo(200_000, within(1e-3));
        assertThat(recording.omissions).containsExactly(Omission.IRREGULAR);
    }

    @Test
    void aShortJumbleIsGroupedAsALongOneIs() {
        String letters =
                new Random(1).ints(100, 'a', 'f').mapToObj(Character::toString).collect(Collectors.joining());
        Node folded = new Condenser(new Recording()).condense(code(letters));
        assertThat(folded.body).hasSize(5);
        assertThat(folded.total()).isCloseTo(1000, within(1e-6));
    }

    /** Two threads with 10 ns of plain code each, of which the first may hold a lock for 100 ns. */
    private static Node stretch(boolean locks) {
        Node stretch = new Node(Node.Kind.STRETCH, Site.UNKNOWN);
        for (List<Integer> threads : locks ? List.of(List.of(0), List.of(1)) : List.of(List.of(0, 1))) {
            Node code = new Node(Node.Kind.CODE, Site.UNKNOWN, threads);
            code.visits = threads.size();
            code.work = 10.0 * threads.size();
            stretch.body.add(code);
        }
        Node lock = new Node(Node.Kind.MUTEX, Site.UNKNOWN);
        lock.work = 100;
        if (locks) stretch.body.get(0).body.add(lock);
        return stretch;
    }

    @Test
    void aLockThatOneThreadSometimesTakesStaysWithThatThread() {
        Node merged = stretch(false).merge(stretch(true)).merge(stretch(false));
        assertThat(merged.body).extracting(Node::threads).containsExactly(List.of(0), List.of(1));
        assertThat(merged.body).extracting(Node::total).containsExactly(130.0, 30.0);
        assertThat(merged.body).extracting(code -> code.visits).containsExactly(3L, 3L);
    }

    @Test
    void aProfileKeepsWhatTwoRunsShow() {
        // The second run is twice as slow. Each has a spike of its own, and both have the last.
        assertThat(Rows.common(new double[] {14, 7, 7, 7, 15}, new double[] {14, 28, 14, 14, 30}))
                .containsExactly(10, 10, 7, 7, 15);
        assertThat(Rows.common(new double[] {1, 2, 3}, new double[] {2, 4, 6})).containsExactly(1, 2, 3);
    }

    @Test
    void aConstructWithNoSourceLineHasTheModelsOwn() {
        SourceText text = new SourceText();
        text.place("a.f90", 70);
        text.line("a");
        text.line("b");
        assertThat(SourceText.numberLineResets(text.toString()))
                .isEqualTo("#line 70 IN(\"a.f90\")\na\n#line 4 IN(__BASE_FILE__)\nb\n");
    }

    @Test
    void dependencesThatRepeatAreKeptOnce() {
        Node code = code("");
        for (int i = 0; i < 1003; i++) {
            var created = new TaskBatches.TaskInfo(false);
            created.writes.add(i < 3 ? 100L + i : i % 5);
            code.body.add(new Node(Node.Kind.TASK, Site.UNKNOWN, created));
        }
        List<Node> batches = new Condenser(new Recording()).condense(code).body;
        assertThat(batches).extracting(batch -> batch.count).containsExactly(3.0, 1000.0);
        assertThat(((TaskBatches.Batch) batches.get(1).detail).graph()).hasSize(5);
    }

    @Test
    void piecesAreLaidAlongTheLoopWhateverItsBoundsAndStride() {
        LoopVisit visit = new LoopVisit(Site.UNKNOWN, 4, Clause.Kind.DYNAMIC);
        visit.piece(-7, -1, 30);
        visit.piece(2, 2, 50);
        Map<CostProfile.Key, CostProfile> loops = new HashMap<>();
        visit.addTo(loops, 2);
        assertThat(loops.get(visit.key).rows()).containsExactly(new double[] {10, 10, 10, 50}, within(1e-9));
    }

    @Test
    void resamplingKeepsTheSum() {
        assertThat(Rows.resample(new double[] {3, 6}, 3)).containsExactly(2, 3, 4);
        assertThat(Rows.resample(new double[] {2, 4, 6}, 2)).containsExactly(4, 8);
    }
}
