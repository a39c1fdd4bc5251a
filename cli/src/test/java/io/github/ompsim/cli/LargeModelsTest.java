package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What takes a shortcut for the sake of large models means the same as the plain way. */
class LargeModelsTest {
    @TempDir
    Path dir;

    @Test
    void runsOfNumbersInInitialisers() throws IOException {
        Outcome outcome = run("""
                #include <stdio.h>
                int a[] = {1, -2, 3 + 1, (6), 7, [8] = 8, 9, -10};
                struct { char c; double d[2]; union { int i; float f; }; } s[] = {1, 2.5, -3, 4, {5, {6, 7}, 8}};
                int main(void) {
                  for (int i = 0; i < sizeof a / sizeof *a; i++) printf("%d ", a[i]);
                  for (int i = 0; i < sizeof s / sizeof *s; i++) printf("%d %g %g %d ", s[i].c, s[i].d[0], s[i].d[1], s[i].i);
                  printf("%d\\n", ({ 1, 2, 3; }));
                }
                """);
        assertThat(outcome.succeeds().out()).startsWith("1 -2 4 6 7 0 0 0 8 9 -10 1 2.5 -3 4 5 6 7 8 3\n");
        run("int a[2] = {1, 2, -3};").fails(2, "m.c:1:19:", "more values");
        run("int a = {1, 2};").fails(2, "m.c:1:13:", "more values");
    }

    @Test
    void eachOfManySectionsRunsOnce() throws IOException {
        String sections = IntStream.range(0, 37)
                .mapToObj(i -> "#pragma omp section\nsum += 1L << " + i + ";\n")
                .collect(Collectors.joining());
        run("int main(void) { long sum = 0;\n#pragma omp parallel sections reduction(+ : sum)\n{\n" + sections
                        + "} return sum != (1L << 37) - 1; }")
                .succeeds();
    }

    private Outcome run(String model) throws IOException {
        return Outcome.of("run", Files.writeString(dir.resolve("m.c"), model), "--execute");
    }
}
