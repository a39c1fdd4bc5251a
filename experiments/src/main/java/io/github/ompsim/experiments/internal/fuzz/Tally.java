package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.profile.Profile;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;

/** What a search has seen so far. Threads may share it, and those of several shards add up to that of the whole. */
final class Tally {
    static final long NONE = Long.MAX_VALUE;

    private static final String FIRST = "first.";
    private static final String COUNT = "count.";
    private static final String FAILURE = "failure";
    private static final String IDENTITY = "identity";
    private static final String FORMAT = "1 ";

    /** The lowest case that reached each item, or failed. */
    private final Map<String, Long> firsts = new TreeMap<>();

    /** By outcome and profile. */
    private final Map<String, Long> counts = new TreeMap<>();

    synchronized void add(long number, Profile profile, Outcome outcome, Set<String> items) {
        counts.merge(outcome.kind() + "/" + profile.name(), 1L, Long::sum);
        if (outcome.kind() != Outcome.Kind.DECLINED) items.forEach(item -> firsts.merge(item, number, Math::min));
        if (outcome.failed()) firsts.merge(FAILURE, number, Math::min);
    }

    /** The lowest case that failed, or {@link #NONE}. */
    synchronized long failure() {
        return firsts.getOrDefault(FAILURE, NONE);
    }

    /** Cases after the first failure do not count, as which of them ran depends on the cores. */
    synchronized boolean reached(String item) {
        return firsts.containsKey(item) && firsts.get(item) <= failure();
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
            long value = Long.parseLong(saved.getProperty(key));
            if (key.startsWith(FIRST)) firsts.merge(key.substring(FIRST.length()), value, Math::min);
            else counts.merge(key.substring(COUNT.length()), value, Long::sum);
        }
        return true;
    }
}
