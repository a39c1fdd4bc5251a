package io.github.ompsim.testkit.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The machine of a case, as snippets such as {@code path/key: value}. Costs are round, so that events still tie. */
public final class MachineKeys {
    private static final String COUNT = "gpus/count: ";

    /** The keys that every generated machine has, since no real operation takes no time. */
    private static final Pattern ALWAYS =
            Pattern.compile("(host/overheads/(fork|barrier|dispatch|task|lock|serial)|gpus/(launch|allocate|link)):.*");

    /** In the order of a machine file. */
    private static final List<String> KEYS = List.of(
            "host/cores: `1|2|3|4|8`",
            "host/speeds: [1, `0.5|2`]",
            "host/flops: 1 GFLOP/s",
            "host/bandwidth: `1|4` GB/s",
            "host/overheads/fork: `1 us|500 ns`",
            "host/overheads/barrier: `1 us|500 ns|{base: 100 ns, per_thread: 50 ns}`",
            "host/overheads/dispatch: `1 us|100 ns`",
            "host/overheads/queue: `1 us|50 ns`",
            "host/overheads/steal: `1 us|100 ns`",
            "host/overheads/task: `1 us|200 ns`",
            "host/overheads/lock: `1 us|50 ns`",
            "host/overheads/serial: `1 us|100 ns`",
            "gpus/units: `1|2|8`",
            "gpus/threads: `1|2|8`",
            "gpus/flops: 8 GFLOP/s",
            "gpus/launch: `1|5` us",
            "gpus/allocate: 1 us",
            "gpus/link: {latency: `1 us|1 us, bandwidth: 1 GB/s|2 us, bandwidth: 1 GB/s`}");

    public static final List<Snippet> SIMPLEST = KEYS.stream()
            .filter(ALWAYS.asMatchPredicate())
            .map(Snippet::simplest)
            .toList();

    private MachineKeys() {}

    /** Often the simplest. */
    public static List<Snippet> draw(SplittableRandom random) {
        int percent = List.of(0, 0, 15, 40, 90).get(random.nextInt(5));
        List<Snippet> keys = new ArrayList<>();
        for (String key : KEYS) {
            if (random.nextInt(100) < percent) keys.add(Snippet.draw(key, random));
            else if (ALWAYS.matcher(key).matches()) keys.add(Snippet.simplest(key));
        }
        return keys;
    }

    /** Sets the number of GPUs, which is otherwise one. */
    public static List<Snippet> withGpus(List<Snippet> keys, int count) {
        return count == 1 ? keys : Lists.spliced(keys, keys.size(), 0, List.of(Snippet.simplest(COUNT + count)));
    }

    public static List<Snippet> withManyGpus(List<Snippet> keys, Function<String, Snippet> sized) {
        List<Snippet> changed = new ArrayList<>(keys);
        changed.removeIf(key -> key.text().startsWith(COUNT));
        changed.add(sized.apply(COUNT + "`2|3|5|9`"));
        return changed;
    }

    public static int gpus(List<Snippet> keys) {
        return keys.stream()
                .map(Snippet::text)
                .filter(key -> key.startsWith(COUNT))
                .mapToInt(key -> Integer.parseInt(key.substring(COUNT.length())))
                .findFirst()
                .orElse(1);
    }

    /** With fewer or lower keys, on which operations still take time. */
    public static List<List<Snippet>> simpler(List<Snippet> keys) {
        List<List<Snippet>> simpler = new ArrayList<>();
        List<Snippet> simplest = withGpus(SIMPLEST, gpus(keys));
        if (keys.stream().anyMatch(MachineKeys::isAlways) && !print(keys).equals(print(simplest)))
            simpler.add(simplest);
        for (List<Snippet> kept :
                Lists.fewer(keys.stream().filter(key -> !isAlways(key)).toList()))
            simpler.add(keys.stream()
                    .filter(key -> isAlways(key) || kept.contains(key))
                    .toList());
        simpler.addAll(Simplifications.snippets(keys));
        return simpler;
    }

    /** Without the keys that make operations take time, if it has them. */
    public static Optional<List<Snippet>> idealised(List<Snippet> keys) {
        List<Snippet> rest = keys.stream().filter(key -> !isAlways(key)).toList();
        return rest.size() < keys.size() ? Optional.of(rest) : Optional.empty();
    }

    private static boolean isAlways(Snippet key) {
        return ALWAYS.matcher(key.text()).matches();
    }

    public static String print(List<Snippet> keys) {
        List<String> host = new ArrayList<>(under("host/", keys));
        List<String> overheads = under("host/overheads/", keys);
        if (!overheads.isEmpty()) host.add("overheads:\n    " + String.join("\n    ", overheads));
        List<String> gpu = under("gpus/", keys);
        String gpus =
                gpus(keys) == 0 ? "gpus: []\n" : gpu.isEmpty() ? "" : "gpus:\n  - " + String.join("\n    ", gpu) + "\n";
        return (host.isEmpty() ? "" : "host:\n  " + String.join("\n  ", host) + "\n") + gpus;
    }

    private static List<String> under(String path, List<Snippet> keys) {
        return keys.stream()
                .map(Snippet::text)
                .filter(key -> key.startsWith(path) && key.lastIndexOf('/', key.indexOf(':')) < path.length())
                .map(key -> key.substring(path.length()))
                .toList();
    }
}
