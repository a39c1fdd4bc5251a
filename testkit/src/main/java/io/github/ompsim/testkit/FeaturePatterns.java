package io.github.ompsim.testkit;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The regular expression that finds each feature in a directive, clause, statement or variable. */
final class FeaturePatterns {
    private static final List<Pattern> PATTERNS = Arrays.stream(Feature.values())
            .map(feature -> Pattern.compile(pattern(feature)))
            .toList();

    /** A cache. There are few distinct texts, and matching them would take most of the time to generate a case. */
    private static final Map<String, Set<Feature>> KNOWN = new ConcurrentHashMap<>();

    private FeaturePatterns() {}

    static Set<Feature> in(String text) {
        return KNOWN.computeIfAbsent(text, FeaturePatterns::match);
    }

    private static Set<Feature> match(String text) {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        for (Feature feature : Feature.values()) {
            if (PATTERNS.get(feature.ordinal()).matcher(text).find()) features.add(feature);
        }
        return features;
    }

    private static String pattern(Feature feature) {
        String word = feature.name().toLowerCase(Locale.ROOT);
        return switch (feature) {
            case PARALLEL, FOR, SECTIONS, TASKGROUP -> "#pragma omp (?!cancel)[a-z ]*\\b" + word + "\\b";
            case NESTED_PARALLEL, OVERLAP, LLVM_FAULT -> "(?!)"; // Only the tree shows it.
            case IF -> "^if\\(";
            case BINDING -> "proc_bind|OMP_PROC_BIND|OMP_PLACES";
            case THREAD_LIMIT -> "thread_limit|THREAD_LIMIT";
            case DYNAMIC_THREADS -> "OMP_DYNAMIC";
            case SETTER -> "omp_set_(?!lock|nest_lock)";
            case EMPTY_LOOP -> " < 0;";
            case SCHEDULE_STATIC, SCHEDULE_DYNAMIC, SCHEDULE_GUIDED, SCHEDULE_AUTO, SCHEDULE_RUNTIME ->
                "^schedule\\(.*" + word.substring("schedule_".length());
            case ORDERED -> "ordered($|%)";
            case DOACROSS -> "ordered\\(|sink";
            case MASKED -> "masked|master";
            case COPY -> "copy(in|private)|lastprivate";
            case LOCK -> "omp_(set|test|init)_lock";
            case NEST_LOCK -> "nest_lock";
            case TEST_LOCK -> "omp_test";
            case HINT -> "hint";
            case DEPEND -> "depend\\((?!sink|source)";
            case CANCEL_PARALLEL, CANCEL_FOR, CANCEL_SECTIONS, CANCEL_TASKGROUP ->
                "cancel(lation point)? " + word.substring("cancel_".length());
            case CONTROL_TOOL -> "omp_control_tool";
            case TARGET -> "omp target\\b(?! (data|enter|update|exit))";
            case TARGET_DATA, TARGET_UPDATE -> word.replace('_', ' ');
            case TARGET_ENTER_EXIT -> "target enter";
            case TARGET_MEMORY -> "omp_target_";
            case TARGET_MEMSET, TARGET_MEMCPY_RECT -> word;
            case DEVICE -> "^device\\(|default_device|DEFAULT_DEVICE|, 1\\);\\n";
            case HOST_FALLBACK -> "OMP_TARGET_OFFLOAD";
            case THREAD_BRANCH -> "if \\(omp_get_thread_num";
            case RANDOM_WORK -> "uniform|exponential";
            case POLL -> "omp_get_wtime";
            default -> "\\b" + word + "\\b";
        };
    }
}
