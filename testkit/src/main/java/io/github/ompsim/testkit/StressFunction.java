package io.github.ompsim.testkit;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/**
 * A function that does one thing {@code n} times over, or {@code n} deep, to overrun a tool's fixed tables. The largest
 * sizes lie just past a power of two, and within what real programs do.
 */
enum StressFunction {
    NESTED_REGIONS(Sizes.DEPTHS, """
            #pragma omp parallel num_threads(1)
              if (n > 1) nested_regions(n - 1);
            """),
    NESTED_TEAMS_OF_TWO(Sizes.DEPTHS, """
              if (omp_get_level() == 0) omp_set_max_active_levels(n);
            #pragma omp parallel num_threads(2)
              if (n > 1 && omp_get_thread_num() == 0) nested_teams_of_two(n - 1);
            """),
    NESTED_TASKS(Sizes.DEPTHS, """
            #pragma omp task
              if (n > 1) nested_tasks(n - 1);
            #pragma omp taskwait
            """),
    NESTED_TASKGROUPS(Sizes.DEPTHS, """
            #pragma omp taskgroup
              if (n > 1) nested_taskgroups(n - 1);
            """),
    NESTED_TARGET_DATA(Sizes.DEPTHS, """
              double own[2] = {0};
            #pragma omp target data map(own)
              if (n > 1) nested_target_data(n - 1);
            """),
    HELD_MUTEXES(Sizes.HELD, """
              omp_lock_t own;
              omp_init_lock(&own);
              omp_set_lock(&own);
              if (n > 1) held_mutexes(n - 1);
              omp_unset_lock(&own);
              omp_destroy_lock(&own);
            """),
    MANY_REGIONS(Sizes.COUNTS, """
              for (int i = 0; i < n; i++)
            #pragma omp parallel num_threads(2)
                {}
            """),
    MANY_TASKS(Sizes.COUNTS, """
            #pragma omp parallel num_threads(2)
            #pragma omp single
              for (int i = 0; i < n; i++)
            #pragma omp task
                work(US);
            """),
    MANY_SUCCESSORS(Sizes.COUNTS, """
            #pragma omp parallel num_threads(2)
            #pragma omp single
              {
            #pragma omp task depend(out : n)
                work(US);
                for (int i = 0; i < n; i++)
            #pragma omp task depend(in : n)
                  {}
              }
            """),
    MANY_CHUNKS(Sizes.COUNTS, """
            #pragma omp parallel for num_threads(2) schedule(dynamic)
              for (int i = 0; i < n; i++) {}
            """),
    MANY_TARGETS(Sizes.HELD, """
              for (int i = 0; i < n; i++)
            #pragma omp target map(tofrom : i)
                {}
            """),
    MANY_TEAMS(Sizes.DEPTHS, """
            #pragma omp teams num_teams(n) thread_limit(1)
              {}
            """),
    TARGET_ON_EACH_DEVICE("1", """
              for (int i = 0; i < omp_get_num_devices(); i++)
            #pragma omp target device(i) map(tofrom : n)
                {}
            """),
    LONG_DEPEND_LIST("1", """
              char v[9];
            #pragma omp parallel num_threads(2)
            #pragma omp task depend(in : v[0], v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[8], n)
              {}
            """),
    LONG_TARGET_MAP("1", """
              int p = 0, q = 0, r = 0, s = 0, t = 0, u = 0, v = 0, w = 0;
            #pragma omp target map(tofrom : n, p, q, r, s, t, u, v, w)
              n = p + q + r + s + t + u + v + w;
            """),
    /** Past what 16, 31 and 32 bits hold. */
    LONG_LOOP("`1|70|2200000|6500000`", """
            #pragma omp parallel for num_threads(2) schedule(static)
              for (long i = 0; i < n * 1000L; i++) {}
            """);

    private static final class Sizes {
        static final String DEPTHS = "`2|3|4|5|9|17|34`";
        static final String HELD = "`2|3|5|9|17|33|65|130`";
        static final String COUNTS = "`2|3|5|9|17|33|65|129|257|520|1030`";
    }

    private final String sizes;
    private final String body;

    StressFunction(String sizes, String body) {
        this.sizes = sizes;
        this.body = body;
    }

    String function() {
        return name().toLowerCase(Locale.ROOT);
    }

    Set<Feature> features() {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        features.addAll(FeaturePatterns.in(body));
        // The patterns of some clauses match only at the start of a text.
        for (String word : body.split(" ", -1)) features.addAll(FeaturePatterns.in(word));
        if (this == NESTED_REGIONS || this == NESTED_TEAMS_OF_TWO) features.add(Feature.NESTED_PARALLEL);
        return features;
    }

    /** The template of a call. */
    String call() {
        return function() + "(" + sizes + ");";
    }

    String definition() {
        return "void " + function() + "(int n) {\n" + body + "}\n";
    }
}
