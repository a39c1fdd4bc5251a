package io.github.ompsim.c;

import static io.github.ompsim.c.Sources.errorIn;
import static io.github.ompsim.c.Sources.read;
import static io.github.ompsim.c.Sources.reprint;
import static io.github.ompsim.c.Sources.resource;
import static io.github.ompsim.testsupport.internal.Fixtures.outputOfGcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Stmt;
import io.github.ompsim.internal.ir.Type.Scalar;
import io.github.ompsim.internal.ir.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeclarationsTest {
    @TempDir
    Path directory;

    @Test
    void foldsConstantsAndLaysOutTypes() throws IOException {
        assertThat(errorIn(resource("constants.c"))).isEqualTo("no error");
        assertThat(errorIn(resource("constants.c") + "HOLDS(sizeof(long) == 4);"))
                .endsWith("static assertion failed: sizeof(long) == 4");
    }

    @Test
    void gccAgreesWithThoseFacts() throws Exception {
        assertThat(outputOfGcc(directory, resource("constants.c"))).isEmpty();
    }

    @Test
    void aPrintedProgramDoesWhatItsSourceDoes() throws Exception {
        String printed = reprint(resource("tour.c"));
        String expected = outputOfGcc(directory, resource("tour.c"), "-std=gnu11");

        assertThat(expected).hasLineCount(5);
        assertThat(outputOfGcc(directory, printed)).isEqualTo(expected);
        assertThat(outputOfGcc(directory, reprint(printed))).isEqualTo(expected);
    }

    @Test
    void initialisersBecomeValuesAtOffsets() {
        Stmt.Declare global = read("struct { char c; int v[2]; } s[] = {1, 2, [1].v = {[1] = 3}}; int main() {}")
                .globals()
                .get(0);

        assertThat(global.initialiser()).extracting(Stmt.Part::offset).containsExactly(0L, 4L, 20L);
        assertThat(global.variable().type().size()).isEqualTo(24);
    }

    @Test
    void linksFilesAndKeepsStaticNamesApart() throws Exception {
        Files.writeString(directory.resolve("p.h"), "typedef struct { int x; } P; extern P origin; int get(P);");
        Path a = Files.writeString(directory.resolve("a.c"), """
        #include "p.h"
        static int k = 1;
        int main(void) { P p = origin; printf("%d %d", get(p) + k, late(2)); }
        """);
        Path b = Files.writeString(directory.resolve("b.c"), """
        #include "p.h"
        static int k = 20;
        P origin = {300};
        int get(P p) { return p.x + k; }
        int late(long n) { return n; }
        """);

        assertThat(outputOfGcc(directory, CPrinter.print(new CReader().read(a, b))))
                .isEqualTo("321 2");
        assertThatThrownBy(() -> new CReader().read(a, b, b)).hasMessageContaining("'origin' is already defined");
    }

    @Test
    void anOldStyleCallGetsTheTypesOfALaterDefinition() {
        Unit unit = read("double half(); int main() { half(3); } double half(x) float x; { return x / 2; }");

        var call = (Stmt.Evaluate)
                unit.functions().get(unit.main()).body().statements().get(0);
        assertThat(((Expr.Call) call.expression()).arguments().get(0).type()).isEqualTo(Scalar.FLOAT);
    }

    @Test
    void aToolBesideTheProgramNeedOnlyParse() {
        String tool = """
        #include <omp-tools.h>
        #include <pthread.h>
        static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
        typedef struct { ompt_id_t id; } Entry;
        static Entry entries[4];
        static void on_begin(ompt_thread_t type, ompt_data_t *data) { entries[0].id = (ompt_id_t)type; }
        int start(void) { ompt_callback_t f = (ompt_callback_t)on_begin; return !f; }
        """;

        assertThat(read(tool + "int main(void) {}").functions().values())
                .allMatch(function -> function.refusal() == null);
        assertThat(errorIn(tool + "int main(void) { return sizeof lock; }"))
                .startsWith("t.c:8:32: 'lock' cannot be used: t.c:3:8");
    }

    @Test
    void aModelMayUseTheNameOfALibraryFunction() {
        assertThat(reprint("#include \"ompsim.h\"\ndouble normal[3]; int main() { int exp = 2; normal[exp] = 1; }"))
                .contains("[exp] = 1;");
    }

    @Test
    void theRealHeaderBuildsCleanlyAndDrawsFromItsDistributions() throws Exception {
        Files.writeString(directory.resolve("costs.csv"), "Run 1\r\nrow,cost\r\n0,1.5\r\n\r\n1,\"4\"\r\n");
        String model = """
        #include "ompsim.h"
        int printf(const char *, ...);
        static double time, end, remove, clock, sum;
        int main(void) {
        #pragma omp parallel for reduction(+ : time, end, remove, clock, sum) num_threads(2)
          for (int i = 0; i < 100000; i++) {
            time += uniform(1, 3), end += normal(5, 2), remove += exponential(3);
            clock += lognormal(0, 0.5), sum += pareto(1, 3);
          }
          work(1 * US);
          compute(1000, 1000);
          printf("%.1f %.1f %.1f %.1f %.1f ", time / 1e5, end / 1e5, remove / 1e5, clock / 1e5, sum / 1e5);
          printf("%g %g", measured("costs.csv", 0), measured("costs.csv", 3));
        }
        """;

        // The means: (lo + hi) / 2, mean, mean, exp(sigma^2 / 2) and scale * shape / (shape - 1).
        assertThat(outputOfGcc(directory, model, "-Wall", "-Wextra", "-Werror")).isEqualTo("2.0 5.0 3.0 1.1 1.5 1.5 4");
    }
}
