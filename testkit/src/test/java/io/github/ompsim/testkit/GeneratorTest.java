package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.DependenceType;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.MapFlags;
import io.github.ompsim.ompt.MapItem;
import io.github.ompsim.ompt.MutexKind;
import io.github.ompsim.ompt.ParallelFlags;
import io.github.ompsim.ompt.Severity;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.TargetKind;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.TaskStatus;
import io.github.ompsim.ompt.ThreadType;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GeneratorTest {
    /** As many as the fuzzer tries by default. */
    private static final List<Case> CASES = new ArrayList<>();

    @BeforeAll
    static void generate() {
        LongStream.range(0, 2000).forEach(index -> CASES.add(new Generator().series(0, index)));
    }

    @Test
    void reachesEveryFeature() {
        assertThat(CASES.stream()
                        .flatMap(example -> example.features().stream())
                        .distinct())
                .containsExactlyInAnyOrder(Feature.values());
    }

    @Test
    void startsSmallAndStaysShort() {
        assertThat(CASES.subList(0, 20))
                .allMatch(example -> example.source().lines().count() <= 25);
        assertThat(CASES).allMatch(example -> example.source().lines().count() <= 150);
    }

    @Test
    void reachesEveryCallbackKindAndFlag() {
        Set<Object> missing = new HashSet<>(Listener.everything(true));
        Stream.of(ThreadType.INITIAL, ThreadType.WORKER, Severity.WARNING).forEach(missing::add);
        Stream.of(
                        WorkType.values(),
                        SyncKind.values(),
                        MutexKind.values(),
                        TaskStatus.values(),
                        DispatchKind.values(),
                        TargetKind.values(),
                        DataOp.values(),
                        DependenceType.values())
                .forEach(values -> missing.addAll(List.of(values)));
        // Idle belongs to the drafts, and the runtime never gives the others.
        missing.removeAll(List.of(Callback.IDLE, SyncKind.BARRIER, WorkType.WORKSHARE, DispatchKind.ITERATION));
        // No program has a fill or a rectangular copy.
        missing.removeAll(
                List.of(DataOp.MEMSET, DataOp.MEMSET_ASYNC, DataOp.TRANSFER_RECT, DataOp.TRANSFER_RECT_ASYNC));
        Map<Callback<?>, Integer> flags = new HashMap<>();
        Map<Callback<?>, Integer> wanted = Map.of(
                Callback.PARALLEL_BEGIN,
                ParallelFlags.TEAM
                        | ParallelFlags.LEAGUE
                        | ParallelFlags.INVOKER_PROGRAM
                        | ParallelFlags.INVOKER_RUNTIME,
                Callback.TASK_CREATE,
                TaskFlags.EXPLICIT
                        | TaskFlags.TARGET
                        | TaskFlags.TASKWAIT
                        | TaskFlags.UNDEFERRED
                        | TaskFlags.UNTIED
                        | TaskFlags.FINAL
                        | TaskFlags.MERGEABLE,
                Callback.CANCEL,
                2 * CancelFlags.DISCARDED_TASK - 1,
                Callback.TARGET_MAP_EMI,
                2 * MapFlags.PRESENT - 1);
        for (Case example : CASES) {
            for (Event event : example.run().events()) {
                missing.remove(event.callback());
                for (Field field : List.of(Field.TYPE, Field.KIND, Field.STATUS, Field.OP, Field.SEVERITY))
                    missing.remove(event.constant(field));
                event.dependences().forEach(dependence -> missing.remove(dependence.type()));
                int bits = event.items().stream()
                        .mapToInt(MapItem::flags)
                        .reduce((int) event.number(Field.FLAGS), (a, b) -> a | b);
                flags.merge(event.callback(), bits & wanted.getOrDefault(event.callback(), 0), (a, b) -> a | b);
            }
            if (missing.isEmpty() && flags.entrySet().containsAll(wanted.entrySet())) return;
        }
        assertThat(missing).isEmpty();
        assertThat(flags).containsAllEntriesOf(wanted);
    }

    /** Shapes on which real tools have failed, as the directives in order, each inside or after the one before. */
    @Test
    void reachesTheShapesThatHaveBrokenTools() {
        String task = "#pragma omp task\\b[^\\n]*\\n";
        String within = "(?: *\\{\\n| *work.*\\n)*";
        List<String> shapes = List.of(
                "parallel num_threads\\([4-6]\\)(?s:.*)parallel num_threads\\(2\\)",
                "detach\\(event\\)(?s:.*)#pragma omp task\\n *omp_fulfill_event",
                "main\\(void\\) \\{\\n" + task,
                "main\\(void\\) \\{\\n#pragma omp target .*nowait",
                "main\\(void\\) \\{\\n#pragma omp target .*device\\(1\\)",
                "main\\(void\\) \\{\\n *void \\*p = omp_target_alloc",
                task + within + "#pragma omp parallel",
                "task .*if\\(0\\).*\\n" + within + "#pragma omp task .*if\\(0\\)",
                "omp taskgroup\\n" + within + "#pragma omp taskwait\\n",
                "task .*depend\\((in)?out : x\\)(?s:.*)taskwait depend",
                "omp taskgroup\\n *for .*\\n" + task + within + "#pragma omp cancel taskgroup",
                "parallel for.*num_threads\\([56]\\).*reduction",
                "omp_set_lock.*\\n" + within + "#pragma omp parallel.*\\n" + within + " *if \\(omp_test_lock",
                "for .*dynamic.*\\n.*\\n" + within + "#pragma omp cancel for",
                "omp_control_tool_end(?s:.*)#pragma omp parallel");
        for (String shape : shapes) {
            Pattern pattern = Pattern.compile(shape);
            assertThat(CASES.stream()
                            .anyMatch(
                                    example -> pattern.matcher(example.source()).find()))
                    .as(shape)
                    .isTrue();
        }
    }

    @Test
    void keepsToTheFeaturesAskedFor() {
        Feature[] allowed = {Feature.PARALLEL, Feature.TASK, Feature.DEPEND, Feature.TARGET};
        Generator generator = new Generator().only(allowed);
        List<Case> cases = LongStream.range(0, 40).mapToObj(generator::generate).toList();
        assertThat(cases.stream()
                        .flatMap(example -> example.features().stream())
                        .distinct())
                .containsExactlyInAnyOrder(allowed);
        assertThat(cases)
                .noneMatch(example -> Pattern.compile("nowait|num_threads|omp for|single|lock|taskwait")
                        .matcher(example.source())
                        .find());
    }

    @Test
    void keepsToTheProfilesAndQuirksAskedFor() {
        Generator generator = new Generator()
                .size(1)
                .profiles(Profile.LLVM_22)
                .extraQuirks(Quirk.TASK_DATA_REUSED)
                .withoutQuirks(Quirk.LATE_WORKER_END);
        assertThat(LongStream.range(0, 30)
                        .mapToObj(seed -> String.join(
                                        " ", generator.generate(seed).options("m"))
                                .replaceAll(".*(--runtime \\S+( --(no-)?quirk \\S+)*).*", "$1"))
                        .distinct())
                .containsExactlyInAnyOrder(
                        "--runtime llvm-22 --no-quirk late-worker-end",
                        "--runtime llvm-22 --no-quirk late-worker-end --quirk task-data-reused");
    }

    @Test
    void refusesASizeOutOfRange() {
        assertThatThrownBy(() -> new Generator().size(0)).hasMessage("the size is from 1 to 100, not 0");
    }
}
