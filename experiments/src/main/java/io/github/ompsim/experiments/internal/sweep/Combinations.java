package io.github.ompsim.experiments.internal.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Names that each take some values in turn. Their combinations are numbered, with the last name changing fastest. */
final class Combinations {
    private final Map<String, List<String>> values = new LinkedHashMap<>();

    /** A value that is given twice counts once. */
    void add(String name, String value) {
        List<String> known = values.computeIfAbsent(name, unused -> new ArrayList<>());
        if (!known.contains(value)) known.add(value);
    }

    /** How many values each name has. */
    List<Integer> sizes() {
        return values.values().stream().map(List::size).toList();
    }

    long count() {
        return sizes().stream().mapToLong(size -> size).reduce(1, Math::multiplyExact);
    }

    Map<String, String> get(long number) {
        Map<String, String> chosen = new LinkedHashMap<>();
        long period = count();
        for (var name : values.entrySet()) {
            List<String> own = name.getValue();
            period /= own.size();
            chosen.put(name.getKey(), own.get((int) (number / period % own.size())));
        }
        return chosen;
    }

    boolean varies(String name) {
        return values.getOrDefault(name, List.of()).size() > 1;
    }

    void addTo(Fingerprint fingerprint) {
        values.forEach((name, own) -> own.forEach(value -> fingerprint.add(name + "=" + value)));
    }

    static String label(Map<String, String> chosen) {
        return chosen.entrySet().stream()
                .map(name -> name.getKey() + "=" + name.getValue())
                .collect(Collectors.joining(" "));
    }
}
