package io.github.ompsim.experiments.internal.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.io.Reader;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a search has seen so far. Threads may share it, and those of several shards add up to that of the whole. */
final class Tally {
    private static final String FIRST = "first.";
    private static final String COUNT = "count.";
    private static final String FAILED = "failed.";
    private static final String RECEIVED = "received.";
    private static final String END = "end";
    private static final String IDENTITY = "identity";
    private static final String FORMAT = "2 ";

    /** The lowest case that reached each item, in which the tool received it, or that ended the search. */
    private final Map<String, Long> firsts = new TreeMap<>();

    /** By outcome and profile. */
    private final Map<String, Long> counts = new TreeMap<>();

    private final NavigableMap<Long, Signature> failed = new TreeMap<>();

    /** One copy of each, for all the cases that have it. */
    private final Map<Signature, Signature> signatures = new HashMap<>();

    /** @param items as {@link Coverage#of} gives them */
    synchronized void add(long number, Profile profile, Outcome outcome, Map<String, Boolean> items) {
        counts.merge(outcome.kind() + "/" + profile.name(), 1L, Long::sum);
        if (outcome.failed()) fail(number, outcome.signature());
        if (outcome.kind() == Outcome.Kind.DECLINED) return;
        items.forEach((item, received) -> {
            firsts.merge(item, number, Math::min);
            if (received) firsts.merge(RECEIVED + item, number, Math::min);
        });
    }

    private void fail(long number, Signature signature) {
        failed.put(number, signatures.computeIfAbsent(signature, first -> first));
    }

    /** Cases after the lowest such do not count, as which of them ran depends on the cores. */
    synchronized void endAt(long number) {
        firsts.merge(END, number, Math::min);
    }

    private long end() {
        return firsts.getOrDefault(END, Long.MAX_VALUE);
    }

    /** The cases with each signature. Both are in the order of the cases. */
    synchronized Map<Signature, List<Long>> failures() {
        Map<Signature, List<Long>> failures = new LinkedHashMap<>();
        failed.headMap(end(), true)
                .forEach((number, signature) -> failures.computeIfAbsent(signature, first -> new ArrayList<>())
                        .add(number));
        return failures;
    }

    synchronized boolean reached(String item) {
        return firsts.containsKey(item) && firsts.get(item) <= end();
    }

    boolean received(String item) {
        return reached(RECEIVED + item);
    }

    /** The profiles under which the tool passed or failed a case. */
    List<String> testedProfiles() {
        return Stream.of(Outcome.Kind.values())
                .filter(kind -> kind != Outcome.Kind.DECLINED && kind != Outcome.Kind.NEVER_CALLED)
                .flatMap(kind -> profiles(kind).stream())
                .toList();
    }

    synchronized long count() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    synchronized long count(Outcome.Kind kind) {
        return profiles(kind).stream()
                .mapToLong(profile -> counts.getOrDefault(kind + "/" + profile, 0L))
                .sum();
    }

    /** The profiles under which some case ended so. */
    synchronized List<String> profiles(Outcome.Kind kind) {
        return counts.keySet().stream()
                .filter(key -> key.startsWith(kind + "/"))
                .map(key -> key.split("/", 2)[1])
                .toList();
    }

    synchronized String format(String identity) {
        StringBuilder text = new StringBuilder(IDENTITY + "=" + FORMAT + identity + "\n");
        firsts.forEach((key, value) -> text.append(FIRST + key.replace(":", "\\:") + "=" + value + "\n"));
        counts.forEach((key, value) -> text.append(COUNT + key + "=" + value + "\n"));
        failures()
                .forEach((signature, numbers) -> text.append(FAILED + URLEncoder.encode(signature.text(), UTF_8) + "="
                        + numbers.stream().map(String::valueOf).collect(Collectors.joining(" ")) + "\n"));
        return text.toString();
    }

    /** Adds a file that {@link #format} gave, and says whether it has this identity. */
    synchronized boolean merge(Path file, String identity) throws IOException {
        Properties saved = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            saved.load(reader);
        }
        if (!(FORMAT + identity).equals(saved.remove(IDENTITY))) return false;
        for (String key : saved.stringPropertyNames()) {
            if (key.startsWith(FAILED)) {
                Signature signature = new Signature(URLDecoder.decode(key.substring(FAILED.length()), UTF_8));
                for (String number : saved.getProperty(key).split(" ", -1)) fail(Long.parseLong(number), signature);
                continue;
            }
            long value = Long.parseLong(saved.getProperty(key));
            if (key.startsWith(FIRST)) firsts.merge(key.substring(FIRST.length()), value, Math::min);
            else counts.merge(key.substring(COUNT.length()), value, Long::sum);
        }
        return true;
    }
}
