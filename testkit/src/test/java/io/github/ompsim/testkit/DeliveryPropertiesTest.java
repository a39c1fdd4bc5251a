package io.github.ompsim.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.DispatchInstance;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.jqwik.OmpArbitraries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** What a tool is given, and for how long it may use it. */
class DeliveryPropertiesTest {
    /** Keeps each call: its callback, time, thread and arguments, and what inquiries answer. */
    private static final class Diary extends Listener {
        private final List<List<Object>> calls = new ArrayList<>();

        Diary(Collection<Callback<?>> wanted) {
            super(wanted);
        }

        @Override
        void heard(Callback<?> callback, Object[] arguments) {
            List<Object> call = new ArrayList<>(List.of(callback, ompt.time(), ompt.threadData()));
            for (Object argument : arguments) {
                if (argument instanceof DispatchInstance chunk)
                    call.add(Arrays.asList(chunk.start, chunk.iterations, chunk.section));
                else if (argument instanceof Frame frame) call.add(List.of(frame.enterFrame, frame.exitFrame));
                else if (!(argument instanceof io.github.ompsim.ompt.Device)) call.add(argument);
            }
            call.addAll(List.of(ompt.state(), ompt.waitId(), ompt.procId()));
            Ompt.TaskInfo task = ompt.taskInfo(0);
            if (task != null)
                call.addAll(Arrays.asList(task.task(), task.parallel(), task.threadNum(), task.frame().enterFrame));
            calls.add(call);
        }

        /** Slots are numbered as they first appear, so that two runs compare. */
        List<String> about(Collection<Callback<?>> callbacks) {
            Map<Object, Integer> slots = new HashMap<>();
            return calls.stream()
                    .filter(call -> callbacks.contains(call.get(0)))
                    .map(call -> call.stream()
                            .map(item -> item instanceof Data
                                    ? "slot " + slots.computeIfAbsent(item, slot -> slots.size())
                                    : item)
                            .toList()
                            .toString())
                    .toList();
        }
    }

    @Property(tries = 100, seed = "1")
    void alwaysMeansAlwaysWhateverElseIsRegistered(@ForAll Case drawn, @ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Profile profile = random.nextBoolean()
                ? drawn.profile()
                : Profile.all().get(random.nextInt(Profile.all().size()));
        // Chunks take the quickest way where nothing but their work costs time.
        Case example = (random.nextBoolean() ? drawn : drawn.plain())
                .withProfile(profile.without(Quirk.TARGET_NEEDS_DEVICE_INITIALIZE));
        boolean emi = random.nextBoolean();
        List<Callback<?>> some = subset(emi, random);
        List<Callback<?>> others = subset(emi, random);
        Diary all = new Diary(Listener.everything(emi));
        Diary few = new Diary(some);
        Diary beside = new Diary(some);
        Diary neighbour = new Diary(others);
        example.run(all);
        example.simulation().tool(neighbour).tool(beside).run();
        Result result = example.simulation().tool(few).run();
        assertThat(few.about(Callback.values())).isEqualTo(all.about(some));
        assertThat(beside.about(Callback.values())).isEqualTo(all.about(some));
        assertThat(neighbour.about(Callback.values())).isEqualTo(all.about(others));
        for (Callback<?> callback : few.promised) {
            if (emi || callback.counterpart() == null)
                assertThat(few.about(List.of(callback)))
                        .hasSize(result.callbacks()
                                .getOrDefault(callback.name(), 0L)
                                .intValue());
        }
    }

    private static List<Callback<?>> subset(boolean emi, SplittableRandom random) {
        int oneIn = 1 << random.nextInt(6);
        return Listener.everything(emi).stream()
                .filter(callback -> random.nextInt(callback == Callback.DISPATCH ? 2 : oneIn) == 0)
                .toList();
    }

    @Example
    void aWaitIdDoesNotDependOnWhoHeardOfAnAllocation() {
        Program program = new CReader().parse("model.c", """
                #include <omp.h>
                int main(void) {
                  omp_target_free(omp_target_alloc(16, 0), 0);
                #pragma omp critical
                  {}
                }""");
        List<Callback<?>> some = List.of(Callback.MUTEX_ACQUIRED);
        Diary all = new Diary(Listener.everything(true));
        Diary few = new Diary(some);
        for (Diary diary : List.of(all, few))
            Simulation.of(program).profile(Profile.LLVM_22).tool(diary).run();
        assertThat(few.about(some)).hasSize(1).isEqualTo(all.about(some));
    }

    @Provide
    Arbitrary<Case> ended() {
        return OmpArbitraries.cases().filter(example -> example.source().contains("omp_control_tool_end"));
    }

    @Property(tries = 10, seed = "3")
    void aToolThatFinalisesItselfHearsNoMoreAndDisturbsNobody(@ForAll("ended") Case example) {
        Listener leaver = new Listener(Listener.everything(true)) {
            private boolean finished;

            @Override
            void heard(Callback<?> callback, Object[] arguments) {
                assertThat(finished).as("finished").isFalse();
                if (callback == Callback.CONTROL_TOOL && arguments[0].equals(4L)) ompt.finalizeTool();
            }

            @Override
            public void finish() {
                finished = true;
            }
        };
        assertThat(example.run(leaver).toString()).isEqualTo(example.run().toString());
    }

    private static final class Undertaker extends Listener implements Observer {
        final Set<Data> retired = new HashSet<>();
        final Set<Data> explicitTasks = new HashSet<>();

        Undertaker() {
            super(everything(true));
        }

        @Override
        void heard(Callback<?> callback, Object[] arguments) {
            List<Object> given = new ArrayList<>(Arrays.asList(arguments));
            for (int level = 0; level < 50 && ompt.taskInfo(level) != null; level++)
                given.addAll(Arrays.asList(
                        ompt.taskInfo(level).task(), ompt.taskInfo(level).parallel()));
            for (int level = 0; ompt.parallelInfo(level) != null; level++)
                given.add(ompt.parallelInfo(level).parallel());
            if (given.stream().anyMatch(retired::contains)) throw new AssertionError("a retired slot in " + callback);
            if (callback == Callback.TASK_CREATE && arguments[0] != null) explicitTasks.add((Data) arguments[2]);
        }

        @Override
        public void retired(Data slot) {
            assertThat(retired.add(slot)).as("retired for the first time").isTrue();
        }
    }

    @Property(tries = 100, seed = "2")
    void nobodyHearsOfARetiredSlot(@ForAll Case example) {
        Undertaker tool = new Undertaker();
        example.simulation().tool(tool).run();
        // A late worker keeps its region, and so the task that opened it, until shutdown.
        if (!example.profile().has(Quirk.LATE_WORKER_END))
            assertThat(tool.retired).containsAll(tool.explicitTasks);
    }
}
