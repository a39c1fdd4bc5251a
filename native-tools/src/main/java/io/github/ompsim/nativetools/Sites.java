package io.github.ompsim.nativetools;

import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places in the program, numbered from 1 with each function's together. Site 0 stands for the runtime's code. */
final class Sites {
    static final CodePointer RUNTIME = new CodePointer(1, "", 0, 0, "openmp_runtime");

    private final List<CodePointer> all = new ArrayList<>();
    private final IdentityHashMap<CodePointer, Integer> numbers = new IdentityHashMap<>();

    /** A place may be given more than once. */
    Sites(List<CodePointer> ofEvents, List<CodePointer> ofCalls) {
        Map<List<String>, List<CodePointer>> functions = new LinkedHashMap<>();
        for (List<CodePointer> places : List.of(ofEvents, ofCalls)) {
            for (CodePointer place : places) {
                if (numbers.put(place, 0) != null) continue;
                functions
                        .computeIfAbsent(List.of(place.function(), place.file()), key -> new ArrayList<>())
                        .add(place);
            }
        }
        for (List<CodePointer> function : functions.values()) all.addAll(function);
        for (int i = 0; i < all.size(); i++) numbers.put(all.get(i), i + 1);
    }

    List<CodePointer> all() {
        return all;
    }

    int number(@Nullable CodePointer place) {
        return place == null ? 0 : numbers.getOrDefault(place, 0);
    }

    @Nullable
    CodePointer numbered(int number) {
        return number > 0 && number <= all.size() ? all.get(number - 1) : null;
    }
}
