package io.github.ompsim.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.internal.driver.TreeProgram;
import io.github.ompsim.internal.ir.Expr;
import io.github.ompsim.internal.ir.Rewriter;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.passes.cost.Reachable;
import io.github.ompsim.internal.passes.outline.Dialect;
import io.github.ompsim.internal.passes.outline.Outliner;
import io.github.ompsim.internal.passes.slice.Polling;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PollingTest {
    private static final String DATA = """
            int flag, items, next, table[9] = {1, 2, 3, 0};
            volatile int signal;
            omp_lock_t lock;
            int ready(void) { return flag; }
            int take(void) { return next++; }
            double now(void) { static double origin = -1; if (origin < 0) origin = omp_get_wtime(); return omp_get_wtime() - origin; }
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (!flag) {}",
                "while (!signal);",
                "while (!ready()) work(10);",
                "int spins = 0; while (!flag) spins++;",
                "int f; do {\n#pragma omp atomic read\nf = flag;\n} while (!f);",
                "int f = 0; while (!f) {\n#pragma omp flush\nf = flag; }",
                "for (;;) {\n#pragma omp flush\nif (flag) break; }",
                "for (int all = 0; !all;) { all = 1; for (int j = 0; j < 2; j++) all = all && flag; }",
                "int old; do {\n#pragma omp atomic capture\n{ old = flag; flag = 0; }\n} while (!old);",
                "int got = 0; while (!got) {\n#pragma omp critical\nif (items > 0) { items--; got = 1; } }",
                "while (!omp_test_lock(&lock)) {}",
                "while (omp_get_wtime() < 50e-6);",
                "while (now() < 50e-6);"
            })
    void aWaitingLoopEndsWhenItsTimeHasCome(String loop) {
        String text = DATA + Slices.main("""
                        omp_init_lock(&lock);
                        #pragma omp parallel num_threads(2)
                        {
                          int me = omp_get_thread_num();
                          if (me == 1) omp_set_lock(&lock);
                        #pragma omp barrier
                          if (me == 1) {
                            work(50 * US);
                        #pragma omp flush
                            flag = items = signal = 1;
                            omp_unset_lock(&lock);
                          } else {
                        """ + loop + "\nwork(MS); } }");
        assertThat(polls(text)).isEqualTo(1);
        // The loop may look a little late, but never early.
        assertThat(Slices.makespan(Slices.IDEAL, text)).isBetween(1_050_000L, 1_060_000L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "while (next < items) next++;",
                "while (take() < items) work(1);",
                "int i = 0; while (table[i]) i = table[i];",
                "for (int *p = table; *p; p++) work(1);",
                "int tries = 0; while (!flag && tries++ < 9) {}",
                "while (!flag) flag = 1;",
                "while (rand() > items) work(1);",
                "while (uniform(0, 1) > items + 0.5) work(1);",
                "for (;;) { int i;\n#pragma omp atomic capture\ni = next++;\nif (i >= items) break; }",
                "do { flag = 0;\n#pragma omp parallel for\nfor (int i = 0; i < 9; i++) if (table[i]) { table[i]--; flag = 1; }\n} while (flag);",
                "int a = 9, b = items; while (b) { int t = a % b; a = b; b = t; }",
                "for (int i = 0; i < 9 && omp_get_wtime() < 1; i++) work(1);"
            })
    void anOrdinaryLoopNeverPolls(String loop) {
        assertThat(polls(DATA + Slices.main(loop))).isZero();
    }

    @Test
    void aPollThatNothingCanEndIsAFinding() {
        assertThatThrownBy(() -> Slices.quickly(Slices.IDEAL, "int flag;\nint main(void) { while (!flag); }"))
                .isInstanceOf(ModelFailure.class)
                .hasMessageContaining("m.c:2");
    }

    @Test
    void aVolatileAccessHappensAtItsTime() {
        String text = Slices.main("""
                volatile int v = 1;
                #pragma omp parallel num_threads(2)
                if (omp_get_thread_num() == 0) { work(20); int seen = v; work(seen); } else { work(10); v = 100; }""");
        assertThat(Slices.makespan(Slices.IDEAL, text)).isEqualTo(120);
    }

    private static int polls(String text) {
        List<Op> polls = new ArrayList<>();
        new Rewriter() {
            @Override
            public Expr expression(Expr expression) {
                if (expression instanceof Expr.Request e && e.op() instanceof Op.Poll) polls.add(e.op());
                return super.expression(expression);
            }
        }.unit(Polling.of(Outliner.outline(
                Reachable.of(TreeProgram.of(Slices.program(text)).unit()), new ArrayList<>(), false, Dialect.PLAIN)));
        return polls.size();
    }

    @Test
    void aLoopThatOnlyOneThreadAdvancesDoesNotStall() {
        assertThat(Slices.makespan(Slices.IDEAL, Slices.main("""
        int left = 10;
        #pragma omp parallel
        while (1) {
          int seen;
        #pragma omp atomic read
          seen = left;
          if (seen == 0) break;
        #pragma omp masked filter(3)
          { work(100);
        #pragma omp atomic
            left--; }
        }
        """))).isBetween(1000L, 1020L);
    }

    @Test
    void aLoopThatDrainsAQueueIsNotDelayed() {
        assertThat(Slices.makespan(Slices.IDEAL, Slices.main("""
        int items = 20000;
        #pragma omp parallel
        for (int more = 1; more;) {
          more = 0;
        #pragma omp critical
          if (items > 0) { items--; more = 1; }
          work(more);
        }
        """))).isEqualTo(5000);
    }
}
