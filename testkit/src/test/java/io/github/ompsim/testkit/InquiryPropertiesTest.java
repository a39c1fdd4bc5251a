package io.github.ompsim.testkit;

import static io.github.ompsim.traces.Field.ACTUAL;
import static io.github.ompsim.traces.Field.ENDPOINT;
import static io.github.ompsim.traces.Field.FLAGS;
import static io.github.ompsim.traces.Field.HOST_OP;
import static io.github.ompsim.traces.Field.INDEX;
import static io.github.ompsim.traces.Field.NEW_TASK;
import static io.github.ompsim.traces.Field.NEXT_TASK;
import static io.github.ompsim.traces.Field.PARALLEL;
import static io.github.ompsim.traces.Field.TARGET;
import static io.github.ompsim.traces.Field.TASK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceSink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class InquiryPropertiesTest {
    /** These falsify the answers, or the very callbacks from which the truth is pieced together. */
    private static final Quirk[] UNTRUE = {
        Quirk.HELPER_THREAD_UNANNOUNCED,
        Quirk.DRAFT_EVENTS,
        Quirk.STATES_LAG,
        Quirk.ANCESTORS_BY_SCHEDULE,
        Quirk.SERIAL_SLOTS_REUSED
    };

    @Property(tries = 100, seed = "1")
    void inquiryAgreesWithCallbacks(@ForAll Case example) {
        Profile profile = example.profile().without(UNTRUE);
        Inquirer tool = new Inquirer();
        example.withProfile(profile).simulation().tool(tool).run();
        assertThat(tool.answers).isPositive();
    }

    @Example
    void everyHiddenHelperWaitsInItsClosingBarrier() {
        Inquirer tool = new Inquirer();
        String source = "int main(void) {\n#pragma omp target nowait\n{}\n}";
        Trace trace = Trace.of(Simulation.of(new CReader().parse("case.c", source))
                .profile(Profile.LLVM_22.without(UNTRUE))
                .tool(tool));
        trace.assertCount(8, Callback.SYNC_REGION_WAIT, Endpoint.END);
    }

    /** Follows the tasks of each thread from the probe's events, and asks the runtime for the same in every callback. */
    private static final class Inquirer implements Tool, TraceSink {
        private final Map<Integer, Deque<Long>> running = new HashMap<>();
        private final Map<Long, Event> births = new HashMap<>();
        private final Map<Long, Long> parents = new HashMap<>();
        private final Map<Long, Long> openers = new HashMap<>();
        private final Map<Long, Long> regions = new HashMap<>();
        private final Map<Long, Long> sizes = new HashMap<>();
        private Ompt ompt;
        int answers;

        @Override
        public boolean initialize(Ompt given) {
            ompt = given;
            return new Probe(this).initialize(given);
        }

        @Override
        public void event(Event event) {
            Deque<Long> tasks = running.computeIfAbsent(event.thread(), thread -> new ArrayDeque<>());
            long task = event.number(TASK);
            boolean begins = event.constant(ENDPOINT) == Endpoint.BEGIN;
            if (event.callback() == Callback.PARALLEL_BEGIN) {
                openers.put(event.number(PARALLEL), task);
            } else if (event.callback() == Callback.IMPLICIT_TASK && begins) {
                // A league of one may have a region that no parallel_begin named.
                if (!tasks.isEmpty()) openers.putIfAbsent(event.number(PARALLEL), tasks.peek());
                born(task, event, openers.get(event.number(PARALLEL)), event.number(PARALLEL));
                sizes.put(event.number(PARALLEL), event.number(ACTUAL));
                tasks.push(task);
            } else if (event.callback() == Callback.TASK_CREATE) {
                born(event.number(NEW_TASK), event, task, regions.get(task));
            }
            if (event.has(NEXT_TASK)) switchTo(event.number(NEXT_TASK), tasks);
            else compare(tasks, event);
            if (event.callback() == Callback.IMPLICIT_TASK && !begins) tasks.pop();
        }

        /** During a switch either task may be the current one, so nothing is asked. A discarded task never ran. */
        private void switchTo(long next, Deque<Long> tasks) {
            if (!tasks.contains(next)) tasks.push(next);
            else if (tasks.element() != next) tasks.pop();
            // A task that a hidden helper takes is in the helpers' region from then on.
            List<Long> own = tasks.stream()
                    .filter(task -> births.get(task).has(INDEX))
                    .map(regions::get)
                    .toList();
            if (!own.contains(regions.get(next))) regions.put(next, own.get(0));
        }

        private void born(long task, Event event, Long parent, long region) {
            births.put(task, event.copy());
            parents.put(task, parent);
            regions.put(task, region);
        }

        private void compare(Deque<Long> tasks, Event event) {
            int level = 0;
            for (Long task = tasks.peek(); task != null; task = parents.get(task)) {
                Ompt.TaskInfo info = ompt.taskInfo(level++);
                assertThat(info).as("a task").isNotNull();
                assertThat(List.of(info.task().value, info.parallel().value, (long) info.flags()))
                        .as("task, region and flags")
                        .isEqualTo(List.of(task, regions.get(task), (long)
                                (int) births.get(task).number(FLAGS)));
                if (info.flags() == TaskFlags.IMPLICIT)
                    assertThat((long) info.threadNum())
                            .isEqualTo(births.get(task).number(INDEX));
                answers++;
            }
            assertThat(ompt.taskInfo(level)).as("past the outermost task").isNull();
            level = 0;
            for (Long region = regions.get(tasks.peek()); region != null; region = regions.get(openers.get(region))) {
                Ompt.ParallelInfo info = ompt.parallelInfo(level++);
                assertThat(List.of(info.parallel().value, (long) info.teamSize()))
                        .as("region and size")
                        .isEqualTo(List.of(region, sizes.get(region)));
            }
            assertThat(ompt.parallelInfo(level)).as("past the outermost region").isNull();
            if (event.callback() == Callback.SYNC_REGION_WAIT)
                assertThat(ompt.state().name()).startsWith("WAIT_");
            if (event.callback() == Callback.WORK)
                assertThat(ompt.state().name()).startsWith("WORK_");
            if (event.has(HOST_OP) && event.number(TARGET) != 0)
                assertThat(ompt.targetInfo().hostOpId()).isPositive();
        }
    }
}
