package io.github.ompsim.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CostingTest {
    private static final String DATA = "double a[9], b[9][9], x = 1, y = 2, *p = a; float f[9]; int k[9], i = 1;"
            + " struct { double u; int n; double v[2]; } s, t[9], *q = t;\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    x = x * y + 1;                          | 2 | 0
                    x = 2.0 * 3.0 + sqrt(2.0);              | 0 | 0
                    x = -x; i = x < y; i = i * 3 + 1;       | 0 | 0
                    x = sqrt(y) / 2;                        | 2 | 0
                    a[i] += x;                              | 1 | 16
                    f[k[i]] = b[1][2];                      | 0 | 16
                    p = &a[i]; p = b[i]; p++;               | 0 | 0
                    *p = q->n;                              | 0 | 12
                    s.u = s.n; s.v[1] = t[2].u;             | 0 | 16
                    t[0] = t[1];                            | 0 | 64
                    x = i ? a[0] : a[1] * y + a[2];         | 2 | 16
                    double z = a[0] * a[1];                 | 1 | 16
                    for (x = 0; x < a[0] + 3; x += 1) {}    | 7 | 32
                    work(0 * x * a[0]); printf("%f", a[0] * x); | 0 | 0
                    memcpy(b, a, 24); memset(a, 0, 8);      | 0 | 56
                    """)
    void countsOperationsAndArrayBytes(String statements, long flops, long bytes) {
        String text = DATA + Slices.main(statements);
        assertThat(Slices.makespan(Slices.FLOPS, text)).isEqualTo(flops);
        assertThat(Slices.makespan(Slices.BYTES, text)).isEqualTo(bytes);
    }

    @Test
    void clausesAndAssociatedHeadersAreFree() {
        String text = "int n[2] = {3, 5}; double a[3][5];" + Slices.main("""
                        #pragma omp parallel for collapse(2) num_threads(n[0] - 2)
                        for (int i = 0; i < n[0]; i++)
                          for (int j = 0; j < n[1]; j++) a[i][j] = 0;""");
        assertThat(Slices.makespan(Slices.BYTES, text)).isEqualTo(3 * 5 * 8);
    }

    @Test
    void onlyWhatMainReachesMustBeSupported() {
        String refused = "void bad(void) { __asm__(\"cpuid\"); }\nvoid (*table[])(void) = {bad};\n";
        assertThat(Slices.makespan(Slices.IDEAL, refused + Slices.main("work(5);")))
                .isEqualTo(5);
        assertThatThrownBy(() -> Slices.makespan(Slices.IDEAL, refused + Slices.main("table[0]();")))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("m.c:1:");
    }
}
