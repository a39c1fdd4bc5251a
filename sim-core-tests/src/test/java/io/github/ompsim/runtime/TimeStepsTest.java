package io.github.ompsim.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.profile.Profile;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A tool needs every event, so a run with one is the whole run that the shortened one is held to. */
class TimeStepsTest {
    private static final String GLOBALS = """
            #include <stdio.h>
            #include <stdlib.h>
            #include <time.h>
            #define EACH for (int i = 0; i < 2000; i++)
            #define STEPS for (long s = 0; s < steps; s++)
            double x, table[8], other[8];
            int count, own, kept;
            #pragma omp threadprivate(own)
            #pragma omp declare target(kept)
            void smooth(double *to, double *from) { _Pragma("omp parallel for") EACH to[i] = 2 * from[i]; }
            """;

    private static final Tool LISTENER = ompt -> {
        ompt.set(Callback.THREAD_END, thread -> {});
        return true;
    };

    /** In the body, {@code @} starts a directive and {@code ;;} ends it. */
    private static Simulation model(String body, long steps) {
        String all =
                "long steps = " + steps + "; double *a = malloc(16000), *b = malloc(16000), start = omp_get_wtime();"
                        + body + " printf(\"%.12f s, %ld ticks\\n\", omp_get_wtime() - start, (long) clock());";
        return Models.main(GLOBALS, all.replace("@", "\n#pragma omp ").replace(";;", "\n"))
                .machine(Machines.preset("workstation"));
    }

    private static List<Object> outcome(Simulation simulation) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        return List.of(simulation.output(output, output).run(), output.toString(UTF_8));
    }

    private static void assertAsTheWholeRun(Simulation simulation) {
        assertThat(outcome(simulation)).isEqualTo(outcome(simulation.tool(LISTENER)));
    }

    static Stream<String> regular() {
        return Stream.of(
                "STEPS { @parallel for;; EACH work(i); }",
                "STEPS { smooth(a, b); smooth(b, a); }",
                "STEPS { smooth(a, b); table[1] += table[2]; work(7); }",
                "STEPS { @parallel for schedule(dynamic, 50) reduction(+:x);; EACH x += a[i]; }",
                "@parallel;; STEPS { @for;; EACH a[i] += 1; @single;; work(30); }",
                "@parallel;; STEPS { @for schedule(guided) nowait;; EACH work(3); @critical;; work(5); @barrier;; }",
                "STEPS { @parallel;; @single;; for (int t = 0; t < 9; t++) { @task;; work(900); } }",
                "STEPS { if (s == 0 || s == steps - 1) work(1e6); smooth(a, b); }",
                "STEPS for (int inner = 0; inner < 3; inner++) smooth(a, b);",
                "for (long s = 0; s < (steps > 403 ? 100000 : steps); s++) { if (s % 20 == 0) printf(\"step %ld\", s); smooth(a, b); puts(\".\"); work(1e3); }",
                "STEPS { count += 2; smooth(a, b); } work(count);",
                "long left = steps; while (left--) smooth(a, b); smooth(b, a);",
                "smooth(a, b); STEPS { @parallel for num_threads(2);; EACH work(1e3); } smooth(a, b);",
                "STEPS { @target teams distribute parallel for map(a[:2000], b[:2000]);; EACH a[i] += b[i]; }",
                "STEPS { @target teams loop map(to: a[:2000]) map(from: b[:2000]);; EACH b[i] = a[i]; double *c = a; a = b; b = c; }",
                "STEPS { @target enter data map(to: a[:2000]);; @target nowait;; a[0] = 1; smooth(b, b); @taskwait;; @target exit data map(from: a[:2000]);; }");
    }

    @ParameterizedTest
    @MethodSource("regular")
    void theResultIsThatOfTheWholeRun(String body) {
        assertAsTheWholeRun(model(body, 403));
        assertAsTheWholeRun(model(body, 403).profile(Profile.LLVM_22).threads(11));
    }

    @ParameterizedTest
    @MethodSource("regular")
    void aMillionStepsTakeAsLongToSimulateAsAFewHundred(String body) {
        assertThat(model(body, 1_000_000).maxSteps(1_000_000).run().makespanNs())
                .isGreaterThan(100_000_000);
    }

    /** Each looks regular for a while, or to one of its threads. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "STEPS { @parallel;; work(s / 100); }",
                "int n = 0; STEPS { @parallel num_threads(2);; { @masked;; n++; work(n / 100); } }",
                "double *p = a; STEPS { @parallel;; work(p - a > 300); double *q = p + 1; p = q; }",
                "@parallel num_threads(2);; if (omp_get_thread_num()) work(1e7); else STEPS { @target;; work(100); }",
                "@parallel num_threads(2);; STEPS { @target;; work(100); work(1e5 * omp_get_thread_num()); }",
                "@target nowait;; work(1e7); STEPS smooth(a, b); @taskwait;;",
                "STEPS { @target nowait depend(inout: x);; work(1e5); work(10); } @taskwait;;",
                "STEPS { @target enter data map(to: table);; } for (int i = 0; i < 300; i++) { @target exit data map(from: table);; }",
                "STEPS { @target enter data map(to: table);; if (s < 1) for (int i = 0; i < 300; i++) { @target enter data map(to: other);; } @target exit data map(from: other);; }",
                "STEPS { own = 0; @parallel num_threads(2);; { own++; work(own / 100 * 1000); } }",
                "STEPS { kept = 0; @target;; { kept++; work(kept / 100 * 1000); } }",
                "int v = 0; @target data map(to: v);; STEPS { v = 0; @target update from(v);; v += 1 + (v < 0); work(v / 100 * 1000); @target update to(v);; }",
                "@parallel num_threads(2);; STEPS { @parallel;; work(1e5 + 10 * omp_get_ancestor_thread_num(1)); }",
                "STEPS { omp_set_num_threads(omp_get_max_threads() + 1); @parallel num_threads(2);; work(1e3); } work(omp_get_max_threads());",
                "STEPS { omp_set_num_threads(2); printf(\"%d\", omp_get_max_threads()); smooth(a, b); omp_set_num_threads(3); }",
                "@parallel num_threads(2);; STEPS { printf(\"%d:%ld \", omp_get_thread_num(), s); work(100); @barrier;; }",
                "char c, *p = &c; STEPS { c = 'a'; fwrite(p, 1, 1, stdout); smooth(a, b); c = 'b'; }",
                "STEPS { @target enter data map(to: table);; printf(\"%d\", omp_target_is_present(table, 0)); @target exit data map(from: table);; }",
                "STEPS { @parallel for;; EACH work(uniform(0, 1) < 1e-5 ? 1e6 : 1); }"
            })
    void stepsThatDifferAreAllRun(String body) {
        assertAsTheWholeRun(model(body, 403));
    }

    /** The workers wait for 161 ms in the steps and 50 ms after them, and sleep after 200 ms. */
    @Test
    void idleWorkersWaitThroughTheStepsThatWerePassedOver() {
        assertAsTheWholeRun(
                model("smooth(a, b); STEPS { @parallel num_threads(2);; work(4e5); } work(5e7); smooth(a, b);", 403));
    }

    @Test
    void everyThreadSeesAllIncrementsAfterTheLastBarrier() {
        String body = "static omp_lock_t lock; omp_init_lock(&lock); @parallel num_threads(4);; { STEPS {"
                + " omp_set_lock(&lock); count++; omp_unset_lock(&lock); @barrier;; } printf(\"%d \", count); }";
        assertThat((String) outcome(model(body, 403)).get(1)).startsWith("1612 ".repeat(4));
    }

    @ParameterizedTest
    @ValueSource(strings = {"awf", "rnd"})
    void aScheduleThatLearnsGetsEveryStep(String schedule) {
        assertAsTheWholeRun(
                model("STEPS { @parallel for schedule(runtime);; for (int i = 0; i < 64; i++) work(1e3 * i); }", 100)
                        .schedule(schedule));
    }

    /** Four threads share 1,024 iterations of 1 us. */
    @Test
    void theFiguresHaveTheirClosedForms() {
        Result result = Models.main("#pragma omp parallel\nfor (long s = 0; s < 10000000000; s++) {\n#pragma omp for\n"
                        + "for (int i = 0; i < 1024; i++) work(US); }")
                .run();
        assertThat(result.makespanNs()).isEqualTo(256_000 * 10_000_000_000L);
        assertThat(result.chunks()).isEqualTo(40_000_000_000L);
        assertThat(result.callbacks()).containsEntry("work", 80_000_000_000L);
    }

    @Test
    void theLimitOfTimeStillHolds() {
        assertThatThrownBy(model("STEPS { @parallel;; work(1e6); }", 1L << 60)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("106 days");
    }

    @Test
    void theCopiesOfStepsThatWerePassedOverCanBeRemoved() {
        String body = "STEPS { @target teams loop map(a[:2000], b[:2000]);; EACH a[i] += b[i]; }";
        Simulation simulation = model(body, 403);
        Simulation whole = model(body, 403).tool(LISTENER);
        assertThat(simulation.withoutCopies(simulation.run().losses()).run())
                .isEqualTo(whole.withoutCopies(whole.run().losses()).run());
    }
}
