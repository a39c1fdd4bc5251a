package io.github.ompsim.testkit;

import static io.github.ompsim.traces.Field.CODEPTR;
import static io.github.ompsim.traces.Field.ENDPOINT;
import static io.github.ompsim.traces.Field.FLAGS;
import static io.github.ompsim.traces.Field.INDEX;
import static io.github.ompsim.traces.Field.NEW_TASK;
import static io.github.ompsim.traces.Field.NEXT_TASK;
import static io.github.ompsim.traces.Field.PARALLEL;
import static io.github.ompsim.traces.Field.PRIOR_TASK;
import static io.github.ompsim.traces.Field.TASK;
import static io.github.ompsim.traces.Field.WAIT_ID;
import static java.util.stream.Collectors.joining;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import io.github.ompsim.traces.TraceHeader;
import io.github.ompsim.traces.TraceReader;
import io.github.ompsim.traces.TraceSink;
import io.github.ompsim.traces.internal.Comparison;
import io.github.ompsim.traces.internal.Comparison.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One run as a witness saw it: its events, and what the runtime answered inside each. Timing decides which thread runs a
 * task and inside what, so each answer is filed under its situation: the event, and all that its thread has begun and not
 * ended. Tasks and regions are named by their distance in that stack.
 */
@SuppressWarnings("ReferenceEquality") // Two scopes that look alike may be different ones.
final class Observation {
    /** What an answer is about, and in which situation. */
    record Question(String aspect, String event, String stack) {}

    final Comparison events;
    final Map<Question, Set<String>> answers = new HashMap<>();

    /** A region, task or synchronisation that has begun. Only a task has an id. */
    private record Scope(Scope outer, String text, long task, long region, long index) {
        Stream<Scope> all() {
            return Stream.iterate(this, Objects::nonNull, Scope::outer);
        }

        boolean mayBeLight() {
            if (outer == THREAD || text.startsWith("task")) return false;
            return text.startsWith("alone") || all().anyMatch(scope -> scope.text.startsWith("fork 0x4"));
        }
    }

    private static final Scope THREAD = new Scope(null, "thread", 0, 0, 0);

    private static final String AFTER_FREED = " after a task that forked";

    private final Mode mode;
    private final boolean setsAllFrameFlags;
    private final Map<Integer, Scope> stacks = new HashMap<>();
    private final Map<Integer, Callback<?>> latest = new HashMap<>();
    private final Map<Long, Scope> forks = new HashMap<>();
    private final Map<Long, Scope> creations = new HashMap<>();

    /** The last region or task that each task has made. */
    private final Map<Long, String> lastCalls = new HashMap<>();

    /** The tasks that have not started. */
    private final Set<Long> unlinked = new HashSet<>();

    /** The address at which each task and region was first shown, and each region to its first task. */
    private final Map<String, Long> homes = new HashMap<>();

    /** The explicit tasks that have forked a team of several threads. */
    private final Set<Long> forkingTasks = new HashSet<>();

    private int outermostForks;

    Observation(Mode mode, Profile profile) {
        this.mode = mode;
        setsAllFrameFlags = profile.has(Quirk.FRAMES_AS_CFA);
        events = new Comparison(mode);
    }

    /** Reads what {@code witness.c} wrote. */
    static Observation of(Mode mode, Profile profile, Path run) throws IOException {
        Observation observation = new Observation(mode, profile);
        Iterator<String> lines = Files.readAllLines(run.resolve("answers")).iterator();
        long[] program = numbers(lines.next());
        TraceReader.read(run.resolve("trace"), new TraceSink() {
            @Override
            public void begin(TraceHeader header) {
                observation.events.begin(header);
            }

            @Override
            public void event(Event event) {
                long code = event.number(CODEPTR);
                observation.add(event, code >= program[0] && code < program[1], lines.next());
            }

            @Override
            public void end(long time, int thread) {
                observation.events.end(time, thread);
            }
        });
        return observation;
    }

    /** The line has four parts: the state, the callback's slots, the tasks and the regions. */
    void add(Event event, boolean inProgram, String line) {
        events.event(event);
        Callback<?> previous = latest.put(event.thread(), event.callback());
        String name = event.callback().name();
        boolean ofDevice = name.startsWith("target") || name.startsWith("device");
        Scope before = stacks.getOrDefault(event.thread(), THREAD);
        Scope after = follow(event, before);
        stacks.put(event.thread(), after);
        if (!ofDevice && (mode == Mode.DEVICES || mode == Mode.DEVICE_BAG)) return;

        Scope stack = after.all().count() >= before.all().count() ? after : before;
        Map<String, String> found = new TreeMap<>();
        if (event.has(CODEPTR))
            found.put("code", event.number(CODEPTR) == 0 ? "null" : inProgram ? "program" : "runtime");
        String[] parts = line.split(";", -1);
        long[] state = numbers(parts[0]);
        found.put("state", "0x" + Long.toHexString(state[0]));
        found.put("wait", state[1] == 0 ? "0" : state[1] == event.number(WAIT_ID) ? "this" : "another");
        found.put("exit", state[2] == 0 ? "before the exit handlers" : "after them");
        found.put("slots", slots(event, parts[1]));
        // LLVM does not initialise a task's link to the one below it, and sets it only after it has reported the
        // switch. Only the memory of a run's first task is sure to be zero.
        long current = parts[2].isEmpty() ? 0 : numbers(parts[2].split(",", -1)[0])[0];
        boolean isUnlinked = unlinked.contains(current)
                && (creations.size() > 1 || stack.text.endsWith("elsewhere") || current != stack.task);
        boolean isStarting = unlinked.contains(current);
        if (event.has(NEXT_TASK)) unlinked.remove(event.number(NEXT_TASK));
        // An untied task that goes back to a queue keeps its link to whatever was below it.
        if (after == before.outer && before.text.contains("untied")) unlinked.add(before.task);
        List<Scope> tasks = stack.all().filter(scope -> scope.task != 0).toList();
        List<Long> ids = tasks.stream().map(Scope::task).toList();
        List<Long> regions = tasks.stream().map(Scope::region).distinct().toList();
        // What lies beyond a link to some other task is in a record that has been freed, or that another thread uses.
        List<String> levels = List.of(parts[2].split(",", -1));
        long sound = levels.stream()
                .takeWhile(level ->
                        !level.isEmpty() && task(numbers(level), ids, event).matches("named|t\\d+"))
                .count();
        // LLVM's workers keep the parent with which their team last grew, and that task's memory may have been freed.
        int untilStale = tasks.stream()
                        .map(scope -> scope.text.endsWith(AFTER_FREED))
                        .toList()
                        .indexOf(true)
                + 1;
        if (isUnlinked) sound = 1;
        else if (untilStale > 0) sound = Math.min(sound, untilStale);
        else found.put("ancestors", sound + (sound < levels.size() - 1 ? " and some other" : ""));
        parts[2] = String.join(",", levels.subList(0, (int) sound));
        found.put("tasks", each(parts[2], task -> task(task, ids, event) + " in " + name("r", task[3], regions)));
        found.put("flags", each(parts[2], task -> "0x" + Integer.toHexString((int) task[2])));
        found.put("numbers", each(parts[2], task -> number(task, tasks)));
        found.put("frames", each(parts[2], task -> frames(task, tasks)));
        found.put("regions", each(parts[3], region -> name("r", region[0], regions) + " of " + region[2]));
        found.put(
                "addresses",
                each(parts[2], task -> place("task " + task[0], task[1])) + "; "
                        + each(parts[3], region -> place("team " + region[0], region[1])));

        // The plug-in's run of a kernel on the host leaves its marks in the thread's state.
        if (mode == Mode.DEVICES || mode == Mode.DEVICE_BAG) found.keySet().retainAll(Set.of("code", "exit"));
        Comparison alone = new Comparison(Mode.BAG);
        alone.event(event);
        String text = alone.lines().get(0).replaceAll(" (start|iterations|count|parallel|\\w*task)=\\S+", "");
        if (event.callback() == Callback.WORK && previous == Callback.WORK) text += " at once";
        String situation = (isUnlinked ? "unlinked " : isStarting ? "starting " : "")
                + stack.all().map(Scope::text).collect(joining(" < "));
        // A frame is as its task's last call left it, and timing decides which chunks and tasks that task has run.
        String history = ids.isEmpty() ? "" : lastCalls.getOrDefault(ids.get(0), "");
        for (String aspect : found.keySet()) {
            Question question = new Question(aspect, text, aspect.equals("frames") ? situation + history : situation);
            answers.computeIfAbsent(question, key -> new TreeSet<>()).add(found.get(aspect));
        }
    }

    private Scope follow(Event event, Scope top) {
        Callback<?> callback = event.callback();
        boolean begins = event.constant(ENDPOINT) == Endpoint.BEGIN;
        String flags = "0x" + Integer.toHexString((int) event.number(FLAGS));
        if (callback == Callback.PARALLEL_BEGIN || callback == Callback.TASK_CREATE)
            lastCalls.put(event.number(TASK), ", after " + callback.name() + " " + flags);
        if (callback == Callback.PARALLEL_BEGIN) {
            Scope fork = new Scope(
                    top,
                    "fork " + flags + (top.outer == THREAD && event.thread() == 0 ? " #" + ++outermostForks : ""),
                    0,
                    top.region,
                    top.index);
            forks.put(event.number(PARALLEL), fork);
            return fork;
        }
        if (callback == Callback.IMPLICIT_TASK && begins) {
            long index = event.number(INDEX);
            String role = event.number(Field.ACTUAL) == 1
                    ? "alone"
                    : (index == 0 ? "primary of " : "worker of ") + event.number(Field.ACTUAL);
            Scope fork = top.text.startsWith("fork") ? top : forks.getOrDefault(event.number(PARALLEL), top);
            if (index == 0 && role.startsWith("primary"))
                fork.all()
                        .filter(scope -> scope.text.startsWith("task "))
                        .limit(1)
                        .forEach(scope -> forkingTasks.add(scope.task));
            if (role.startsWith("worker")
                    && !fork.all().map(Scope::task).toList().containsAll(forkingTasks)) role += AFTER_FREED;
            return new Scope(fork, role, event.number(TASK), event.number(PARALLEL), fork == THREAD ? 0 : index);
        }
        if (callback == Callback.SYNC_REGION && begins)
            return new Scope(top, event.constant(Field.KIND).traceName(), 0, top.region, top.index);
        boolean isRequeued = (event.number(FLAGS) & (TaskFlags.UNTIED | TaskFlags.UNDEFERRED)) == TaskFlags.UNTIED;
        if (callback == Callback.TASK_CREATE) unlinked.add(event.number(NEW_TASK));
        if (callback == Callback.TASK_CREATE)
            creations.put(
                    event.number(NEW_TASK),
                    new Scope(
                            top,
                            "task " + flags + (isRequeued ? " untied" : "")
                                    + (event.number(Field.HAS_DEPENDENCES) == 0 ? "" : " with dependences"),
                            event.number(NEW_TASK),
                            0,
                            0));
        if (event.has(NEXT_TASK)) return switchTo(event.number(PRIOR_TASK), event.number(NEXT_TASK), top);
        boolean ends = callback == Callback.PARALLEL_END
                || callback == Callback.SYNC_REGION
                || callback == Callback.IMPLICIT_TASK;
        if (!ends || top == THREAD) return top;
        return top.text.startsWith("worker") ? THREAD : top.outer;
    }

    private Scope switchTo(long prior, long next, Scope top) {
        if (top.all().anyMatch(scope -> scope.task == next))
            return top.task == prior && prior != next ? top.outer : top;
        Scope created = creations.getOrDefault(next, THREAD);
        // Its creator may be suspended here, or be anywhere else.
        String text = created.text + (created.outer == top ? "" : " from elsewhere");
        return new Scope(top, text, next, top.region, top.index);
    }

    private String slots(Event event, String part) {
        List<String> slots = new ArrayList<>();
        for (String slot : part.split(",", -1)) {
            String[] words = slot.split(" ", -1);
            Field field = switch (words[0]) {
                case "parallel" -> PARALLEL;
                case "task" -> TASK;
                case "created", "new_task" -> NEW_TASK;
                case "prior", "prior_task" -> PRIOR_TASK;
                case "next", "next_task" -> NEXT_TASK;
                default -> null;
            };
            if (field == null || event.number(field) == 0) continue;
            long address = Long.parseLong(words[1]);
            String object = (field == PARALLEL ? "region " : "task ") + event.number(field);
            homes.putIfAbsent(object, address);
            String place = place(object, address);
            if (field == PARALLEL && event.callback() != Callback.PARALLEL_BEGIN) {
                homes.putIfAbsent("team " + event.number(field), address);
                place += "/" + place("team " + event.number(field), address);
            }
            slots.add(field.key() + " " + place);
        }
        return slots.stream().sorted().collect(joining(", "));
    }

    private String place(String object, long address) {
        Long home = homes.get(object);
        return home == null ? "new" : home == address ? "kept" : "moved";
    }

    private static String task(long[] task, List<Long> stack, Event event) {
        boolean named = task[0] == event.number(NEW_TASK)
                || task[0] == event.number(PRIOR_TASK)
                || task[0] == event.number(TASK);
        return task[0] != 0 && named && !stack.contains(task[0]) ? "named" : name("t", task[0], stack);
    }

    private static String name(String prefix, long id, List<Long> stack) {
        return id == 0 ? "none" : stack.contains(id) ? prefix + stack.indexOf(id) : "another";
    }

    /** Workers differ only in their numbers, so what counts is whose number it is. */
    private static String number(long[] task, List<Scope> tasks) {
        long number = task[4];
        if (number == 0) return "0";
        if (tasks.stream().anyMatch(scope -> scope.task == task[0] && scope.index == number)) return "own";
        return tasks.stream().anyMatch(scope -> scope.index == number) ? "outer" : "another";
    }

    /** LLVM 19 does not initialise the flags in the frame of a task of a light team. */
    private String frames(long[] task, List<Scope> tasks) {
        boolean hasFlags =
                setsAllFrameFlags || tasks.stream().anyMatch(scope -> scope.task == task[0] && !scope.mayBeLight());
        return frame(task[5], hasFlags ? task[6] : 0) + "/" + frame(task[7], hasFlags ? task[8] : 0);
    }

    private static String frame(long address, long flags) {
        return address == 0 ? "null" : "0x" + Long.toHexString(flags);
    }

    private static String each(String part, Function<long[], String> describe) {
        return Stream.of(part.split(","))
                .filter(item -> !item.isEmpty())
                .map(Observation::numbers)
                .map(describe)
                .collect(joining(", "));
    }

    private static long[] numbers(String words) {
        return Stream.of(words.split(" ")).mapToLong(Long::parseLong).toArray();
    }
}
