package io.github.ompsim.semantics;

import static io.github.ompsim.semantics.Slices.BYTES;
import static io.github.ompsim.semantics.Slices.IDEAL;
import static io.github.ompsim.semantics.Slices.main;
import static io.github.ompsim.semantics.Slices.makespan;
import static io.github.ompsim.semantics.Slices.quickly;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class BoundariesTest {
    @Test
    void aStencilsEdgesDoNotMakeItRunEveryIteration() {
        String stencil = """
                int n = 1000000000;
                #pragma omp parallel for num_threads(1)
                for (int i = 0; i < n; i++)
                  for (int j = 9; j >= 0; j--) if (i == 0 || i + 1 >= n || j == 0) work(1); else work(3);
                """;
        assertThat(quickly(IDEAL, main(stencil)).result().makespanNs())
                .isEqualTo(2 * 10 + (1_000_000_000L - 2) * (1 + 9 * 3));
    }

    @Test
    void norDoThoseOfACollapsedNestWithUnsignedCounters() {
        String stencil = """
        size_t n = 100000000;
        #pragma omp parallel for collapse(2) num_threads(1)
        for (size_t i = 0; i < 50; i++)
          for (size_t j = 0; j < n; j++) if (i > 0 && j - 1 < n - 2) work(i);
        """;
        assertThat(quickly(IDEAL, main(stencil)).result().makespanNs()).isEqualTo(49 * 25 * (100_000_000L - 2));
    }

    @Test
    void norDoesADiagonal() {
        String nest = """
                int n = 1000000;
                #pragma omp parallel for num_threads(1)
                for (int i = 0; i < n; i++)
                  for (int j = 0; j < n; j++) { if (i == j) { work(5); continue; } work(2); }
                """;
        assertThat(quickly(IDEAL, main(nest)).result().makespanNs()).isEqualTo(1_000_000L * (5 + 2 * 999_999));
    }

    @Test
    void aRowThatIsJumpedIntoMayMissTheDiagonal() {
        String nest =
                "int i = 20; goto in; for (i = 0; i < 9; i++) { in: for (int j = 0; j < 9; j++) work(i == j ? 5 : 1); }";
        assertThat(makespan(IDEAL, main(nest))).isEqualTo(9);
    }

    @Test
    void aDiagonalStaysWhereItsPlaceMattersOrARowMissesIt() {
        for (String inner : new String[] {
            "for (int j = 0; j < n; j++) if (j != i) work(j);",
            "for (int j = 0; j < n; j++) if (j == i) break; else work(1);",
            "for (int j = 0; j < n; j++) if (j == i) x = 1; else x = 9; work(x);",
            "for (int j = 2; j < n; j++) if (j != i) work(1);",
            "for (int j = 0; j < m; j++) if (j != i) work(1);",
            "for (int j = 0; j < n; j += 2) if (j != i) work(1);",
            "for (int j = i + 1; j < n; j++) if (j != i) work(1);",
            "n--; for (int j = 0; j < n; j++) if (j != i) work(1);",
            "for (int j = 0; j < n; j++) if (j != i && j > 2) work(1);"
        }) {
            assertThat(makespan(IDEAL, main("int n = 9, m = 4, x; for (int i = 0; i < n; i++) {" + inner + "}")))
                    .isPositive();
        }
    }

    @Test
    void aSearchForTheLargestReadsEachElementOnce() {
        String search = """
                double *a = malloc(8e9), top = 0;
                long where = 0;
                for (long i = 0; i < 1000000000; i++) a[i] = i;
                for (long i = 0; i < 1000000000; i++) if (fabs(a[i]) > top) { top = fabs(a[i]); where = i; }
                """;
        assertThat(quickly(BYTES, main(search)).result().makespanNs()).isEqualTo(16_000_000_000L);
    }

    @Test
    void loopsInPiecesTakeAsLongAsWhenEveryIterationRuns() {
        Random random = new Random(1);
        for (int round = 0; round < 15; round++) {
            StringBuilder body = new StringBuilder("int n = 17, m = 5, *p = &m; unsigned u = 6;\n");
            for (int loop = 0; loop < 12; loop++) {
                String nest = "#pragma omp parallel for collapse(%d)\nfor (int m = 1; m < 4; m++) ";
                body.append(pick(
                                random,
                                "",
                                "",
                                "#pragma omp parallel for schedule(static, 5)\n",
                                "#pragma omp simd\n",
                                nest.formatted(2),
                                nest.formatted(3) + "for (size_t u = 3; u < n; u += 4) "))
                        .append(pick(
                                random,
                                "for (int i = -3; i < n; i++)",
                                "for (long i = n; i > -4; i--)",
                                "for (int i = 2; i <= 30; i += 3)",
                                "for (int i = 0; i < n; ++i)",
                                "for (size_t i = 0; i < n; i++)",
                                "for (unsigned i = 9; i > 0; i--)",
                                "for (unsigned i = 0; i < 20; i++)"))
                        .append(pick(random, " { int k = ", " { unsigned k = ", " { long k = "))
                        .append(pick(random, "i + 2", "m", "i - m", "2 * i", "i - u", "(char) (i + 120)"))
                        .append("; if (")
                        .append(test(random))
                        .append(pick(random, " && ", " || "))
                        .append(test(random))
                        .append(") ")
                        .append(pick(
                                random,
                                "work(100);",
                                "continue;",
                                "k++;",
                                "for (int j = 0; j < 9; j++) if (j > i) work(7);"))
                        .append(" work(")
                        .append(test(random))
                        .append(" ? 1 : 1000); }\n");
            }
            assertThat(makespan(IDEAL, main(body.toString()))).isPositive();
        }
    }

    private static String test(Random random) {
        String moving = pick(random, "i", "i", "k", "i - 1", "m + i", "i - u", "(long) (i - 3u)", "k - 4ul");
        String fixed = pick(random, "0", "m", "n - 1", "n / 2", "*p", "u", "k", "-2");
        String operator = pick(random, " < ", " <= ", " > ", " >= ", " == ", " != ");
        return random.nextBoolean() ? moving + operator + fixed : fixed + operator + moving;
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
