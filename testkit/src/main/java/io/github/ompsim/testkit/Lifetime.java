package io.github.ompsim.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something that one routine or stand-alone directive opens and another closes, so that it need not nest. Each has a lock,
 * array or event of its own, and so never waits for another.
 */
enum Lifetime {
    HELD_LOCK(
            "omp_lock_t $p;\nomp_init_lock(&$p);",
            "omp_set_lock(&$p);",
            "omp_unset_lock(&$p);",
            "omp_destroy_lock(&$p);"),
    HELD_NEST_LOCK(
            "omp_nest_lock_t $p;\nomp_init_nest_lock(&$p);",
            "omp_set_nest_lock(&$p);",
            "omp_unset_nest_lock(&$p);",
            "omp_destroy_nest_lock(&$p);"),
    TESTED_LOCK(HELD_LOCK.before, "omp_test_lock(&$p);", HELD_LOCK.close, HELD_LOCK.after),
    /** The second level of a nestable lock, which has a callback of its own. */
    RETAKEN_LOCK(
            HELD_NEST_LOCK.before + "\n" + HELD_NEST_LOCK.open,
            HELD_NEST_LOCK.open,
            HELD_NEST_LOCK.close,
            HELD_NEST_LOCK.close + "\n" + HELD_NEST_LOCK.after),
    LOCK_OBJECT("omp_lock_t $p;", "omp_init_lock(&$p);", "omp_destroy_lock(&$p);", ""),
    MAPPING(
            "double $d[2] = {0};",
            "#pragma omp target enter data map(to : $d)", "#pragma omp target exit data map(from : $d)", ""),
    ALLOCATION("void *$p;", "$p = omp_target_alloc(16, 0);", "omp_target_free($p, 0);", ""),
    ASSOCIATION(
            "double $d[2];\nvoid *$p = omp_target_alloc(16, 0);",
            "omp_target_associate_ptr($d, $p, 16, 0, 0);",
            "omp_target_disassociate_ptr($d, 0);",
            ALLOCATION.close),
    EVENT("omp_event_handle_t $e;", "#pragma omp task detach($e)\n{}", "omp_fulfill_event($e);", "");

    private static final Pattern NAME = Pattern.compile("(?<=\\$)[a-z]");

    private final String before;
    private final String open;
    private final String close;
    private final String after;

    Lifetime(String before, String open, String close, String after) {
        this.before = before;
        this.open = open;
        this.close = close;
        this.after = after;
    }

    /** A template in which the first of two lifetimes also ends first. Two of one kind are the likeliest. */
    static String pairs(String middle, Lifetime... kinds) {
        List<String> options = new ArrayList<>();
        for (Lifetime kind : kinds) options.add(kind.overlapping(kind, middle));
        for (Lifetime first : kinds) {
            for (Lifetime second : kinds) options.add(first.overlapping(second, middle));
        }
        return choice(options);
    }

    /** A template in which a lifetime either begins or ends in a block, which {@code @} stands for. */
    static String across(String construct, Lifetime... kinds) {
        List<String> options = new ArrayList<>();
        for (Lifetime kind : kinds) {
            options.add(lines(kind.before, around(construct, kind.open), kind.close, kind.after));
            options.add(lines(kind.before, kind.open, around(construct, kind.close), kind.after));
        }
        return choice(options);
    }

    private String overlapping(Lifetime second, String middle) {
        return lines(
                renamed(before),
                second.before,
                renamed(open),
                second.open,
                middle,
                renamed(close),
                second.close,
                second.after,
                renamed(after));
    }

    private static String around(String construct, String statement) {
        return construct.replace("@", "{\n" + statement + "\n}");
    }

    private static String renamed(String text) {
        return NAME.matcher(text).replaceAll(name -> name.group().toUpperCase(Locale.ROOT));
    }

    private static String lines(String... parts) {
        return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining("\n"));
    }

    private static String choice(List<String> options) {
        return "`" + String.join("|", options) + "`";
    }
}
