package io.github.ompsim.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In these models the body of {@code main} is line 3, and {@code OMP(x)} is a pragma. */
class EndlessModelsTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;);",
                "while (1) work(US);",
                "do work(US); while (argc);",
                "again: work(1); goto again;",
                "int i = 0; while (i < 10);",
                "for (int i = 0, j = 0; i < 9; j++) work(j);",
                "for (int n = 0; ; n++) { if (argc == 2) break; switch (n % 2) { case 0: work(1); } }",
                "OMP(parallel) for (;;) { OMP(barrier) }",
                "for (;;) { OMP(parallel num_threads(64)) work(1); }",
                "OMP(parallel) OMP(single) for (;;) { OMP(task depend(inout : g)) work(MS); }",
                "OMP(target) for (;;) work(1);",
                "for (;;) { OMP(target teams) OMP(parallel) work(1); }",
                "if (argc > 1) exit(1); for (;;) for (int i = 0; i < 1 << 20; i++) work(rand() % 2);"
            })
    void aLoopThatCannotEndDoesNotNeedAllTheSteps(String body) throws IOException {
        run("", body).fails(2, "m.c:3:", "this is an endless loop", "10000000000 steps");
    }

    @Test
    void alsoWhenEverythingIsComputed() throws IOException {
        run("", "int i = 0; while (i < 10) g++;", "--execute").fails(2, "m.c:3:", "this is an endless loop");
    }

    /** Each goes round more often than an endless loop may. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "int n = N; while ((n = n - 1)) work(1);",
                "for (int n = 0; ; work(1)) if (++n == N) break;",
                "for (int n = 0; ; work(1)) if (same(n++) == N) return 0;",
                "int n = 0; for (;;) { if (n++ < N) continue; break; } work(n);",
                "int n = 0; for (;;) { if (n++ < N) goto on; break; on: work(1); }",
                "int n = 0, *p = &n; while (n < N) { ++*p; work(1); }",
                "for (;;) { work(1); count(); }",
                "again: work(1); count(); goto again;",
                "int n = 0; again: work(1); if (++n == N) return 0; goto again;",
                "while (rand() % N) work(1);",
                "while (uniform(0, N) > 0.5) work(1);",
                "while (omp_get_wtime() < N * 1e-6) work(US);",
                "while (omp_get_max_threads() < N) omp_set_num_threads(omp_get_max_threads() + 1);",
                "for (int i = 0; i < N; i++) { int go = 0; goto in; for (;;) { if (!go) break; in: work(1); } }",
                "OMP(parallel) if (omp_get_thread_num()) for (;;) { work(US); OMP(flush) } else { work(N * US); OMP(flush) exit(0); }"
            })
    void aLongLoopThatEndsIsLeftAlone(String body) throws IOException {
        String count = body.contains("count()") ? "void count(void) { if (++g == N) exit(0); }" : "";
        run("enum { N = 50000 }; " + count, body).succeeds();
    }

    @Test
    void aFailureInAnEndlessLoopIsStillFound() throws IOException {
        run("", "for (int n = 0; ; n++) { work(1); if (n == 50000) abort(); }").fails(1, "aborts");
        run("", "int a[999] = {0}; for (int n = 0; ; n++) work(a[n]);").fails(1, "m.c:3:", "'a'");
    }

    @Test
    void anyOtherLoopEndsAtTheLimitOfSteps() throws IOException {
        run("", "for (unsigned i = 0; i != 9; i += 2) work(i % 3);", "--max-steps", 100000)
                .fails(2, "m.c:3:", "limit of 100000 steps", "--max-steps raises");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "void f(void) { f(); }",
                "void f(void); void h(void) { f(); } void f(void) { h(); }",
                "void f(void) { work(1); if (!g) f(); }",
                "void f(void) { OMP(task) f(); OMP(taskwait) }"
            })
    void recursionEndsAtTheLimitOfDepth(String function) throws IOException {
        run(function, "f();").fails(2, "m.c:2:", "limit of 100,000");
    }

    private Outcome run(String definitions, String body, Object... options) throws IOException {
        Path model = Files.writeString(dir.resolve("m.c"), """
                #include "ompsim.h"
                #include <omp.h>
                #include <stdlib.h>
                #define QUOTE(x) #x
                #define OMP(x) _Pragma(QUOTE(omp x))
                #line 1
                int g; int same(int n) { return n; }
                %s
                int main(int argc, char **argv) { %s }
                """.formatted(definitions, body));
        return Outcome.of(Stream.concat(Stream.of("run", model, "--machine", "ideal"), Stream.of(options))
                .toArray());
    }
}
