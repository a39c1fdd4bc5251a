package io.github.ompsim.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CodePointer;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.SetResult;
import io.github.ompsim.ompt.State;
import io.github.ompsim.ompt.internal.Introspection;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** What a tool learns by asking, at each {@code flush} of a program. */
class ToolInquiriesTest {
    private static final String FLUSH = "_Pragma(\"omp flush\")";

    private static <T> List<T> answers(Simulation simulation, Function<Ompt, T> question) {
        List<T> answers = new ArrayList<>();
        simulation
                .tool(ompt -> ompt.set(Callback.FLUSH, (thread, code) -> answers.add(question.apply(ompt)))
                        == SetResult.ALWAYS)
                .run();
        return answers;
    }

    /** The wait ids that clang 22 at -O0 gives, numbered as they first appear. */
    @Test
    void aLockOnTheStackTakesTheAddressOfTheLastInItsPlace() {
        List<Long> ids = new ArrayList<>();
        Models.main("#define LOCK(l) omp_lock_t l; omp_init_lock(&l); omp_destroy_lock(&l);\n", """
                        for (int i = 0; i < 2; i++) {
                        #pragma omp parallel num_threads(1)
                          {
                            LOCK(first)
                            LOCK(second)
                          }
                        }
                        #pragma omp parallel num_threads(1)
                        {
                          LOCK(sibling)
                        #pragma omp parallel num_threads(1)
                          { LOCK(nested) }
                        }""")
                .tool(ompt ->
                        ompt.set(Callback.LOCK_INIT, (kind, hint, impl, id, code) -> ids.add(id)) == SetResult.ALWAYS)
                .run();
        assertThat(ids).map(ids.stream().distinct().toList()::indexOf).containsExactly(0, 1, 0, 1, 0, 2);
    }

    @Test
    void placesAndProcessors() {
        Simulation simulation = Models.main("#pragma omp parallel num_threads(2)\n{" + FLUSH + "}")
                .machine(Models.machine("host: {cores: 8}\ngpus: [{count: 3}]"))
                .env("OMP_PLACES", "{0:2}:4:2")
                .env("OMP_PROC_BIND", "spread");
        assertThat(answers(
                        simulation,
                        ompt -> List.of(
                                        ompt.numProcs(),
                                        ompt.numDevices(),
                                        ompt.initialDevice(),
                                        ompt.numPlaces(),
                                        ompt.placeNum(),
                                        ompt.procId(),
                                        ompt.placeProcIds(ompt.placeNum()),
                                        ompt.partitionPlaceNums(),
                                        ompt.placeProcIds(4))
                                .toString()))
                .containsExactly("[8, 3, 3, 4, 0, 0, [0, 1], [0, 1], []]", "[8, 3, 3, 4, 2, 4, [4, 5], [2, 3], []]");
    }

    @Test
    void ancestorsOfATaskInANestedRegion() {
        Simulation simulation = Models.main("""
                #pragma omp parallel num_threads(3)
                #pragma omp masked filter(2)
                #pragma omp parallel num_threads(2)
                #pragma omp masked filter(1)
                #pragma omp task if(0)
                {""" + FLUSH + "}").env("OMP_MAX_ACTIVE_LEVELS", "2");
        assertThat(answers(simulation, ompt -> {
                    List<Object> levels = new ArrayList<>();
                    for (int level = -1; level < 5; level++) {
                        Ompt.TaskInfo task = ompt.taskInfo(level);
                        Ompt.ParallelInfo region = ompt.parallelInfo(level);
                        levels.add((task == null ? "-" : task.threadNum()) + "/"
                                + (region == null ? "-" : region.teamSize()));
                    }
                    return ompt.state() + " " + levels;
                }))
                .containsExactly(State.WORK_PARALLEL + " [-/-, 1/2, 1/3, 2/1, 0/-, -/-]");
    }

    /** OpenMP 5.2, 19.4.4.29: the stack grows down, and the initial task has left no runtime frame. */
    @Test
    void framesNestOnEachThreadsStack() {
        Simulation simulation =
                Models.main("#pragma omp parallel num_threads(2)\n#pragma omp task if(0)\n{" + FLUSH + "}");
        List<List<Long>> stacks = answers(simulation, ompt -> {
            Frame task = ompt.taskInfo(0).frame();
            Frame member = ompt.taskInfo(1).frame();
            assertThat(ompt.taskInfo(2).frame().exitFrame).isZero();
            assertThat(List.of(task.enterFlags, task.exitFlags)).containsOnly(Frame.RUNTIME | Frame.FRAME_POINTER);
            return List.of(task.enterFrame, task.exitFrame, member.enterFrame, member.exitFrame);
        });
        assertThat(stacks)
                .hasSize(2)
                .allSatisfy(stack ->
                        assertThat(stack).isSorted().doesNotHaveDuplicates().allMatch(address -> address > 0));
        assertThat(stacks.get(0)).doesNotContainAnyElementsOf(stacks.get(1));
    }

    @Test
    void aThreadWithNoTask() {
        List<String> seen = new ArrayList<>();
        Models.main("#pragma omp parallel num_threads(2)\n;")
                .tool(ompt -> {
                    ompt.set(
                            Callback.THREAD_BEGIN,
                            (type, data) -> seen.add(ompt.state() + " " + ompt.placeNum() + " "
                                    + ompt.partitionPlaceNums() + " " + ompt.taskInfo(0) + " " + ompt.waitId()));
                    return true;
                })
                .run();
        assertThat(seen).containsExactly(State.WORK_SERIAL + " -1 [] null 0", State.IDLE + " -1 [] null 0");
    }

    @Test
    void idsAreNewAndListsAreComplete() {
        assertThat(answers(Models.main(FLUSH.repeat(3)), Ompt::uniqueId))
                .doesNotHaveDuplicates()
                .allMatch(id -> id > 0)
                .hasSize(3);
        assertThat(answers(Models.main(FLUSH), Ompt::states).get(0)).containsExactly(State.values());
        assertThat(answers(Models.main(FLUSH), Ompt::mutexImpls).get(0)).hasSize(1);
    }

    @Test
    void anObserverAsksWhatTheProgramsRoutinesWouldAnswer() {
        List<String> seen = new ArrayList<>();
        Observer observer = new Observer() {
            private Introspection introspection;

            @Override
            public void attached(Introspection given) {
                introspection = given;
            }

            @Override
            public boolean initialize(Ompt ompt) {
                seen.add(introspection.profile().name() + " "
                        + introspection.routine("omp_get_max_threads", 0).applyAsInt(0));
                assertThat(introspection.codePointers())
                        .extracting(CodePointer::line)
                        .contains(4);
                assertThat(introspection.codePointers().stream()
                                .map(CodePointer::address)
                                .toList())
                        .isSorted()
                        .doesNotHaveDuplicates();
                ompt.set(Callback.FLUSH, (thread, code) -> {
                    var size = introspection.routine("omp_get_num_threads", 0);
                    var most = introspection.routine("omp_get_max_threads", 0);
                    seen.add(introspection.thread() + " at "
                            + introspection.place().line() + ": "
                            + List.of(
                                    size.applyAsInt(0),
                                    size.applyAsInt(1),
                                    most.applyAsInt(1),
                                    most.applyAsInt(2),
                                    introspection.settingsChanged()));
                });
                return true;
            }
        };
        Models.main("omp_set_num_threads(2);\n#pragma omp parallel\n{" + FLUSH + "}")
                .profile(Profile.LLVM_22)
                .observer(observer)
                .run();
        assertThat(seen).containsExactly("llvm-22 4", "0 at 5: [2, 1, 2, 4, 1]", "1 at 5: [2, 1, 2, 4, 1]");
    }

    @Test
    void aToolFinalisesItselfOnlyOutsideRegions() {
        assertThatThrownBy(() -> answers(Models.main("#pragma omp parallel\n{" + FLUSH + "}"), ompt -> {
                    ompt.finalizeTool();
                    return 0;
                }))
                .isInstanceOf(ToolFailure.class)
                .hasMessageContaining("only be called outside every region");
    }
}
