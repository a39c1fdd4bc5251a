package io.github.ompsim.testkit;

import static io.github.ompsim.traces.Field.ACTUAL;
import static io.github.ompsim.traces.Field.BYTES;
import static io.github.ompsim.traces.Field.COUNT;
import static io.github.ompsim.traces.Field.DEST;
import static io.github.ompsim.traces.Field.ENDPOINT;
import static io.github.ompsim.traces.Field.FLAGS;
import static io.github.ompsim.traces.Field.HOST_OP;
import static io.github.ompsim.traces.Field.ITERATIONS;
import static io.github.ompsim.traces.Field.KIND;
import static io.github.ompsim.traces.Field.LINE;
import static io.github.ompsim.traces.Field.NEXT_TASK;
import static io.github.ompsim.traces.Field.OP;
import static io.github.ompsim.traces.Field.PARALLEL;
import static io.github.ompsim.traces.Field.PRIOR_TASK;
import static io.github.ompsim.traces.Field.START;
import static io.github.ompsim.traces.Field.TARGET;
import static io.github.ompsim.traces.Field.TASK;
import static io.github.ompsim.traces.Field.TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Result;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.CancelFlags;
import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.DataOp;
import io.github.ompsim.ompt.DispatchKind;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.SyncKind;
import io.github.ompsim.ompt.WorkType;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.Event;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What the standard promises, stated directly on the events, without the rule checker. */
class EventPropertiesTest {
    private static final Pattern SCHEDULE = Pattern.compile(" schedule\\((?:\\w+ : )?(\\w+)");
    private static final Pattern HEADER = Pattern.compile(" < (\\d+); \\w+(\\+\\+| \\+= 2)");

    private static Trace underSpec(Case example) {
        return example.withProfile(Profile.SPEC).run();
    }

    private static boolean begins(Event event) {
        return event.constant(ENDPOINT) == Endpoint.BEGIN;
    }

    private static String line(Case example, long number) {
        return example.source().lines().toList().get((int) number - 1);
    }

    /** One run of a loop: its first {@code work} event, and the chunks of all its threads. */
    private record LoopRun(Event begin, List<Event> chunks) {}

    private static Collection<LoopRun> loopRuns(Trace trace) {
        Map<List<Long>, LoopRun> runs = new LinkedHashMap<>();
        Map<Long, Long> met = new HashMap<>();
        Map<Long, LoopRun> current = new HashMap<>();
        for (Event event : trace.events()) {
            long task = event.number(TASK);
            if (event.callback() == Callback.WORK
                    && begins(event)
                    && event.constant(TYPE).toString().matches("(?i)loop.*|distribute")) {
                List<Long> key = List.of(event.number(PARALLEL), met.merge(task, 1L, Long::sum));
                current.put(task, runs.computeIfAbsent(key, first -> new LoopRun(event, new ArrayList<>())));
            } else if (event.constant(KIND) == DispatchKind.WS_LOOP_CHUNK
                    || event.constant(KIND) == DispatchKind.DISTRIBUTE_CHUNK) {
                current.get(task).chunks.add(event);
            }
        }
        return runs.values();
    }

    @Property(tries = 70, seed = "1")
    void chunksCoverEachLoopOnce(@ForAll Case example) {
        Trace trace = underSpec(example);
        boolean cancelled = trace.count(Callback.CANCEL) > 0;
        for (LoopRun run : loopRuns(trace)) {
            String directive = line(example, run.begin.number(LINE));
            boolean share = directive.contains("distribute") && run.begin.constant(TYPE) != WorkType.DISTRIBUTE;
            long count = run.begin.number(COUNT);
            if (!share)
                assertThat(count)
                        .as("the trip count")
                        .isEqualTo(tripCount(directive, line(example, run.begin.number(LINE) + 1)));
            List<Long> iterations = run.chunks.stream()
                    .flatMap(chunk ->
                            LongStream.range(0, chunk.number(ITERATIONS)).mapToObj(i -> chunk.number(START) + i))
                    .sorted()
                    .toList();
            long first = share && !iterations.isEmpty() ? iterations.get(0) : 0;
            assertThat(iterations).doesNotHaveDuplicates().allMatch(i -> i >= first && i < first + count);
            if (!cancelled) assertThat(iterations).hasSize((int) count);
        }
    }

    private static long tripCount(String directive, String header) {
        Matcher loop = HEADER.matcher(header);
        assertThat(loop.find()).as(header).isTrue();
        long bound = Long.parseLong(loop.group(1));
        return (loop.group(2).equals("++") ? bound : (bound + 1) / 2) * (directive.contains("collapse") ? 2 : 1);
    }

    @Property(tries = 70, seed = "2")
    void theWorkTypeNamesTheSchedule(@ForAll Case example) {
        for (Event begin : underSpec(example).events(Callback.WORK, Endpoint.BEGIN)) {
            String directive = line(example, begin.number(LINE));
            if (!directive.matches(".*\\bfor\\b.*") || begin.constant(TYPE) == WorkType.DISTRIBUTE) continue;
            Matcher clause = SCHEDULE.matcher(directive);
            String kind = clause.find() ? clause.group(1) : "static";
            if (kind.equals("runtime")) {
                if (example.source().contains("omp_set_schedule")) continue;
                kind = example.variables()
                        .getOrDefault("OMP_SCHEDULE", "static")
                        .replaceAll(".*:|,.*", "");
            }
            WorkType expected = Map.of(
                            "static",
                            WorkType.LOOP_STATIC,
                            "dynamic",
                            WorkType.LOOP_DYNAMIC,
                            "guided",
                            WorkType.LOOP_GUIDED)
                    .getOrDefault(kind, WorkType.LOOP_OTHER);
            assertThat(begin.constant(TYPE)).as(directive).isEqualTo(expected);
        }
    }

    @Property(tries = 70, seed = "3")
    void scopesNestInEachTaskAndTasksOnEachThread(@ForAll Case example) {
        Map<Long, Deque<Object>> scopes = new HashMap<>();
        Map<Integer, Deque<Long>> running = new HashMap<>();
        for (Event event : underSpec(example).events()) {
            Deque<Long> tasks = running.computeIfAbsent(event.thread(), thread -> new ArrayDeque<>());
            Callback<?> callback = event.callback();
            if (event.constant(ENDPOINT) == Endpoint.BEGINEND) continue;
            if (callback == Callback.IMPLICIT_TASK && begins(event)) tasks.push(event.number(TASK));
            if ((event.has(ENDPOINT) && callback != Callback.NEST_LOCK)
                    || callback.name().startsWith("parallel")) {
                Deque<Object> open = scopes.computeIfAbsent(tasks.element(), task -> new ArrayDeque<>());
                Object scope = event.has(ENDPOINT)
                        ? Arrays.asList(
                                callback,
                                event.constant(KIND),
                                event.constant(TYPE),
                                event.number(TASK),
                                event.number(HOST_OP))
                        : event.number(PARALLEL);
                if (begins(event) || callback == Callback.PARALLEL_BEGIN) open.push(scope);
                else assertThat(open.poll()).as("the innermost scope").isEqualTo(scope);
            }
            if (callback == Callback.IMPLICIT_TASK && !begins(event))
                assertThat(tasks.pop()).isEqualTo(event.number(TASK));
            if (event.has(NEXT_TASK)) {
                long prior = tasks.pop();
                assertThat(event.number(PRIOR_TASK)).as("the task that is left").isEqualTo(prior);
                if (tasks.isEmpty() || tasks.peek() != event.number(NEXT_TASK))
                    List.of(prior, event.number(NEXT_TASK)).forEach(tasks::push);
            }
        }
        assertThat(scopes.values()).allMatch(Deque::isEmpty);
        assertThat(running.values()).allMatch(Deque::isEmpty);
    }

    @Property(tries = 70, seed = "4")
    void timeNeverGoesBack(@ForAll Case example) {
        Trace free = example.run();
        assertThat(free.events().stream().map(Event::time).toList())
                .isSorted()
                .endsWith(free.result().makespanNs());

        // A thread's callbacks run ahead of the others by their cost, so only its own times must rise.
        Trace costly = Trace.of(example.simulation().callbackPicos(300_000));
        Map<Integer, List<Long>> times = costly.events().stream()
                .collect(Collectors.groupingBy(Event::thread, Collectors.mapping(Event::time, Collectors.toList())));
        times.values()
                .forEach(own -> assertThat(own)
                        .isSorted()
                        .allMatch(time -> time <= costly.result().makespanNs()));
    }

    @Property(tries = 70, seed = "5")
    void nobodyLeavesABarrierBeforeAllArrive(@ForAll Case example) {
        Map<Long, Event> members = new HashMap<>();
        Map<Long, Long> passed = new HashMap<>();
        Map<List<Long>, Long> arrived = new HashMap<>();
        Set<Long> cancelled = new HashSet<>();
        for (Event event : underSpec(example).events()) {
            long task = event.number(TASK);
            Constant kind = event.constant(KIND);
            if (event.callback() == Callback.IMPLICIT_TASK && begins(event)) members.put(task, event);
            if (event.callback() == Callback.CANCEL
                    && event.number(FLAGS) == (CancelFlags.PARALLEL | CancelFlags.ACTIVATED))
                cancelled.add(members.get(task).number(PARALLEL));
            if (event.callback() != Callback.SYNC_REGION
                    || !((SyncKind) kind).name().startsWith("BARRIER")) continue;
            long region = members.get(task).number(PARALLEL);
            boolean closing = kind == SyncKind.BARRIER_IMPLICIT_PARALLEL || kind == SyncKind.BARRIER_TEAMS;
            List<Long> barrier = List.of(region, closing ? 0 : passed.merge(task, begins(event) ? 1L : 0L, Long::sum));
            if (begins(event)) arrived.merge(barrier, 1L, Long::sum);
            else if (closing || !cancelled.contains(region))
                assertThat(arrived.get(barrier))
                        .as("arrivals")
                        .isEqualTo(members.get(task).number(ACTUAL));
        }
    }

    @Property(tries = 70, seed = "6")
    void dataOperationsLieInTheirRegionAndBalance(@ForAll Case example) {
        Trace trace = underSpec(example);
        Map<Integer, Long> open = new HashMap<>();
        Map<Long, Long> allocated = new HashMap<>();
        long bytesTo = 0;
        long bytesFrom = 0;
        for (Event event : trace.events()) {
            if (event.callback() == Callback.TARGET_EMI)
                open.put(event.thread(), begins(event) ? event.number(TARGET) : 0);
            if (event.has(HOST_OP))
                assertThat(event.number(TARGET)).as("the region").isEqualTo(open.getOrDefault(event.thread(), 0L));
            if (!event.has(OP) || begins(event)) continue;
            String op = ((DataOp) event.constant(OP)).name();
            long bytes = event.number(BYTES);
            if (op.startsWith("ALLOC"))
                assertThat(allocated.put(event.number(DEST), bytes))
                        .as("an address in use")
                        .isNull();
            if (op.startsWith("DELETE"))
                assertThat(allocated.remove(event.number(DEST)))
                        .as("the block deleted")
                        .isEqualTo(bytes);
            if (op.startsWith("TRANSFER_TO")) bytesTo += bytes;
            if (op.startsWith("TRANSFER_FROM")) bytesFrom += bytes;
        }
        assertThat(allocated).isEmpty();
        List<Result.DeviceTime> devices = trace.result().devices();
        assertThat(devices.stream().mapToLong(Result.DeviceTime::bytesTo).sum()).isEqualTo(bytesTo);
        assertThat(devices.stream().mapToLong(Result.DeviceTime::bytesFrom).sum())
                .isEqualTo(bytesFrom);
        trace.assertCount(
                devices.stream().mapToLong(Result.DeviceTime::kernels).sum(),
                Callback.TARGET_SUBMIT_EMI,
                Endpoint.BEGIN);
    }
}
