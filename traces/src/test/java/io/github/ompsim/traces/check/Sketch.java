package io.github.ompsim.traces.check;

import static java.util.stream.Collectors.joining;

import io.github.ompsim.ompt.Callback;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A trace in shorthand. An event is its thread, its callback and the values of {@link #KEYS}, and events are separated by
 * line breaks or semicolons. Every callback is registered as {@code always}, in its EMI form, unless a line such as
 * {@code never cancel work} says otherwise. A line {@code ! rule quirk: text} expects a violation at the event before it.
 */
final class Sketch {
    private static final String KEYS = """
            thread_begin: type
            thread_end flush finalize:
            parallel_begin: parallel task requested flags codeptr
            parallel_end: parallel task flags
            implicit_task: endpoint parallel task actual index flags
            work: endpoint type parallel task count
            dispatch: kind parallel task start iterations iteration
            masked: endpoint parallel task
            sync_region sync_region_wait reduction: endpoint kind parallel task
            mutex_acquire mutex_acquired mutex_released lock_init lock_destroy: kind wait_id
            nest_lock: endpoint wait_id
            task_create: task new_task flags has_dependences
            task_schedule: prior_task status next_task
            dependences: task deps
            task_dependence: src_task sink_task
            cancel: task flags
            device_initialize device_finalize device_load device_unload: device module
            target target_emi: endpoint kind device task target target_task
            target_data_op target_data_op_emi: endpoint op target host_op src src_device dest dest_device bytes
            target_submit target_submit_emi: endpoint target host_op
            target_map target_map_emi: target items""";

    /** Task 1 in region 1; tasks 2 and 3 of region 2 on threads 0 and 1; task 2 alone in it; a device with code. */
    private static final Map<String, String> PHRASES = Map.of(
            "START", "0 thread_begin initial; 0 implicit_task begin 1 1 1 1 initial",
            "PAIR",
                    "0 parallel_begin 2 1 2 team+invoker_runtime 0x1; 0 implicit_task begin 2 2 2 0 implicit; 1 thread_begin worker; 1 implicit_task begin 2 3 2 1 implicit",
            "ALONE", "0 parallel_begin 2 1 1 team+invoker_runtime 0x1; 0 implicit_task begin 2 2 1 0 implicit",
            "JOIN",
                    "0 sync_region begin barrier_implicit_parallel 2 2; 1 sync_region begin barrier_implicit_parallel 2 3; 0 sync_region end barrier_implicit_parallel null 2; 1 sync_region end barrier_implicit_parallel null 3; 1 implicit_task end null 3 0 1 implicit; 0 implicit_task end null 2 0 0 implicit",
            "DEVICE", "0 device_initialize 0; 0 device_load 0 0",
            "STOP", "0 implicit_task end null 1 0 1 initial; 0 thread_end; 0 finalize");

    /** A violation at a line, as {@code rule} or {@code rule quirk}, with a part of its explanation. */
    record Expected(long line, String label, String text) {}

    final List<Expected> expected = new ArrayList<>();

    private final Map<String, String[]> keys = new HashMap<>();
    private final Map<String, String> registered = new LinkedHashMap<>();
    private final List<String> events = new ArrayList<>();

    Sketch(String text) {
        for (String row : KEYS.split("\n")) {
            String[] sides = row.split(":", -1);
            for (String callback : sides[0].split(" "))
                keys.put(callback, sides[1].strip().split(" "));
        }
        for (Callback<?> callback : Callback.values()) {
            if (callback != Callback.IDLE && (callback.counterpart() == null || callback.emi()))
                registered.put(callback.name(), "always");
        }
        text.lines().filter(line -> !line.isBlank()).forEach(this::read);
    }

    String json() {
        String answers = registered.entrySet().stream()
                .map(entry -> "\"" + entry.getKey() + "\":\"" + entry.getValue() + "\"")
                .collect(joining(","));
        return "{\"format\":\"ompsim-trace\",\"version\":1,\"omp_version\":202111,\"runtime\":\"sketch\",\"registered\":{"
                + answers + "}}\n" + String.join("\n", events);
    }

    private void read(String line) {
        if (line.startsWith("! ")) {
            String[] sides = line.substring(2).split(":", 2);
            expected.add(new Expected(events.size() + 1, sides[0], sides.length == 1 ? "" : sides[1].strip()));
            return;
        }
        for (String part : line.split(";")) {
            String[] words = part.strip().split(" ");
            if (PHRASES.containsKey(words[0])) read(PHRASES.get(words[0]));
            else if (words[0].matches("\\d+")) events.add(event(words));
            else Stream.of(words).skip(1).forEach(callback -> registered.put(callback, words[0]));
        }
    }

    private String event(String[] words) {
        StringBuilder json =
                new StringBuilder("{\"time\":0,\"thread\":" + words[0] + ",\"callback\":\"" + words[1] + "\"");
        for (int i = 2; i < words.length; i++) {
            String key = keys.get(words[1])[i - 2];
            if (!words[i].equals("-")) json.append(",\"" + key + "\":" + value(key, words[i]));
        }
        return json + "}";
    }

    /** A list is joined by plus signs, and a dependence is {@code type@address}. */
    private static String value(String key, String word) {
        if (key.equals("flags")) return "[\"" + word.replace("+", "\",\"") + "\"]";
        if (key.equals("deps"))
            return "["
                    + word.replaceAll("(\\w+)@(\\w+)", "{\"type\":\"$1\",\"variable\":\"$2\"}")
                            .replace('+', ',') + "]";
        return word.matches("-?\\d+|null|true|false|\\[]") ? word : "\"" + word + "\"";
    }
}
