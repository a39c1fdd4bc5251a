package io.github.ompsim.c;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForgottenOmpTest {
    private static List<String> warnings(String lines) {
        String source = "int main(void) {\n" + lines + "\nfor (int i = 0; i < 2; i++) {}\n}\n";
        return Simulation.of(new CReader().parse("m.c", source)).run().warnings();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' #pragma parallel for reduction(+ : s)' | parallel for reduction(+ : s)
            ' #pragma barrier'                       | barrier
            ' #pragma cancellation point for'        | cancellation point for
            ' #pragma declare target'                | declare target
            ' #pragma opm parallel'                  | parallel
            ' #pragma OMP target teams'              | target teams
            ' #pragma mp for'                        | for
            ' #pragma omb simd'                      | simd
            ' #pragma openmp task'                   | task
            ' #pragma omp_parallel for'              | parallel for
            _Pragma("critical")                      | critical
            """)
    void aDirectiveWithoutItsOmpGetsAWarning(String line, String directive) {
        assertThat(warnings(line))
                .singleElement()
                .asString()
                .startsWith("m.c:2:")
                .endsWith("is ignored; did you mean '#pragma omp " + directive + "'?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#pragma omp parallel for",
                "#pragma acc parallel loop",
                "#pragma oss task",
                "#pragma unroll",
                "#pragma simd",
                "#pragma loop(no_vector)",
                "#pragma clang loop unroll(full)",
                "#pragma GCC target(\"avx2\")",
                "#if 0\n#pragma parallel for\n#endif"
            })
    void otherPragmasGetNone(String line) {
        assertThat(warnings(line)).isEmpty();
    }
}
