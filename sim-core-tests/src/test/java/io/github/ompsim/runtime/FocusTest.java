package io.github.ompsim.runtime;

import static io.github.ompsim.runtime.Models.machine;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Loss;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Teams have 4 threads. A program's lines are divided by {@code ;;}, and {@code @} starts a directive. */
class FocusTest {
    private static Program program(String lines) {
        String text = lines.replace(";;", "\n").replace("@", "#pragma omp ");
        return new CReader()
                .parse("m.c", "#include <stdlib.h>\n#include <time.h>\n#include \"ompsim.h\"\n#line 1\n" + text + "\n");
    }

    private static Simulation focused(String focus, String lines) {
        return Simulation.of(program(lines).withFocus(focus)).machine(Machine.ideal());
    }

    private static List<String> losses(Result result) {
        return result.losses().stream()
                .map(loss -> loss.kind() + " " + loss.position().line() + " " + loss.timeNs())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        m.c:2   | 20  | int main() { work(1); ;; work(20); ;; work(300); }
        m.c:2-3 | 320 | int main() { work(1); ;; work(20); ;; work(300); ;; work(4000); }
        main    | 21  | int main() { work(1); ;; work(20); return 0; }
        m.c:3   | 7   | int f() { work(7); return 5; } ;; int main() { ;; int x = f(); ;; work(x); }
        m.c:3   | 30  | int main() { ;; for (int i = 0; ; i++) { work(100); ;; { work(10); if (i == 2) break; } ;; } work(1000); }
        m.c:3   | 30  | int main() { ;; for (int i = 0; i < 3; i++) { ;; { work(10); if (i) continue; } ;; work(100); } }
        m.c:2   | 13  | int main() { ;; for (int i = 0; ; i++) { switch (i) { case 0: work(3); break; default: work(10); } if (i) break; } ;; work(100); }
        m.c:2   | 10  | int main() { ;; for (;1;) { work(10); goto out; } ;; work(100); out: work(1000); }
        m.c:2   | 10  | int main(int n) { if (n) goto in; ;; { work(100); in: work(10); } ;; work(1000); }
        m.c:2   | 10  | int main() { work(1); ;; { work(10); exit(0); } ;; work(100); }
        f       | 44  | int f(int n) { work(1); if (!n) return work(7), 0; return f(n - 1); } ;; int main() { work(100); f(14); work(100); f(14); }
        f       | 14  | void g() { work(7); } void f() { return g(); } ;; int main() { void (*p)() = f; p(); work(100); f(); }
        m.c:2   | 40  | int main() { work(100); ;; @parallel for ;; for (int i = 0; i < 4; i++) work(10 * i + 10); ;; }
        m.c:3   | 40  | int main() { work(100); ;; @parallel for ;; for (int i = 0; i < 4; i++) work(10 * i + 10); ;; }
        m.c:4   | 10  | int main() { ;; @parallel ;; { work(100); ;; work(10); ;; work(1000); } }
        m.c:5   | 10  | int main() { ;; @parallel sections ;; { work(100); ;; @section ;; work(10); ;; } }
        """)
    void onlyTheTimeInTheFocusCounts(String focus, long nanos, String lines) {
        Result result = focused(focus, lines).run();
        assertThat(result.makespanNs()).isEqualTo(nanos);
        assertThat(result.focus()).contains(focus);
        assertThat(focused(focus, lines).execute(true).run().losses()).isEqualTo(result.losses());
    }

    @ParameterizedTest
    @CsvSource({"f", "m.c:2"})
    void aReturnedValueIsWorkedOutInTheFocus(String focus) {
        String lines = "double f(double x) { ;; return x * x + x; ;; } int main() { work(100); f(2); }";
        Machine nanosecondEach = Models.machine("host: {flops: 1 GFLOP/s}");
        assertThat(focused(focus, lines).machine(nanosecondEach).run().makespanNs())
                .isEqualTo(2);
    }

    /** The cost of both arms is found at the first one's line, whichever runs. */
    @Test
    void anArmThatCostsAsTheOtherIsNotSilentlyFree() {
        String lines = "double x; int main(int n) { if (n > 1) ;; x = x * 2; ;; else x = x * 3; }";
        Machine machine = Models.machine("host: {flops: 1 GFLOP/s}");
        assertThat(focused("m.c:3", lines).machine(machine).run().warnings())
                .anyMatch(text -> text.contains("takes no time"));
        assertThatThrownBy(focused("m.c:2", lines).machine(machine)::run)
                .hasMessageContaining("never runs")
                .hasMessageNotContaining("are m.c:2");
    }

    @Test
    void aCancelledRegionLeavesTheFocus() {
        String lines = "int main() { ;; @parallel ;; { ;; { work(10); ;; @cancel parallel ;; } ;; } work(100); }";
        assertThat(focused("m.c:4", lines).env("OMP_CANCELLATION", "true").run().makespanNs())
                .isEqualTo(10);
    }

    @Test
    void aTeamsLoopHasNothingOfItsNeighbours() {
        Result result = focused("m.c:6", """
                int main() { work(500);
                @parallel
                for (int s = 0; s < 1000000000; s++) {
                @for
                for (int i = 0; i < 4; i++) work(100 * i);
                @for
                for (int i = 0; i < 4; i++) work(10 * i + 10);
                @for
                for (int i = 0; i < 4; i++) work(1000);
                } }""").maxSteps(100_000).run();
        long steps = 1_000_000_000;
        assertThat(result.makespanNs()).isEqualTo(40 * steps);
        assertThat(result.workNs()).isEqualTo(100 * steps);
        assertThat(result.serialNs()).isZero();
        assertThat(result.loops()).extracting(Result.LoopTime::runs).containsExactly(steps);
        assertThat(losses(result)).containsExactly("LOOP_IMBALANCE 6 " + 15 * steps);
    }

    @ParameterizedTest
    @CsvSource({"m.c:2, 34000000000", "m.c:3, 4000000000", "m.c:4, 10000000000", "m.c:3-4, 14000000000"})
    void timeStepsArePassedOverInsideAndAroundTheFocus(String focus, long nanos) {
        String lines = """
                int main() { work(500);
                for (int s = 0; s < 1000000000; s++) {
                work(4);
                @parallel for
                for (int i = 0; i < 4; i++) work(10);
                work(20); }
                work(700); }""";
        assertThat(focused(focus, lines).maxSteps(100_000).run().makespanNs()).isEqualTo(nanos);
    }

    @Test
    void lossesThatWaitForABarrierOrAConstructAreDividedAtTheFocus() {
        Result tasks = focused("f", """
                void f() {
                @task
                work(40);
                @taskwait
                }
                int main() {
                @parallel
                @single
                { work(1000); f(); work(2000); } }""").run();
        assertThat(tasks.workNs()).isEqualTo(40);
        assertThat(losses(tasks)).containsExactly("TASK_SHORTAGE 2 30");
        assertThat(losses(focused("m.c:2", "int main() { work(100); ;; work(8); ;; work(100); }")
                        .run()))
                .containsExactly("SERIAL 2 6");
    }

    @Test
    void kernelsAndCopiesCountWhereTheyAreMade() {
        String lines = """
                double a[1000]; int main() {
                @target map(from: a)
                { work(1000); for (int i = 0; i < 1000; i++) a[i] = 1; }
                @target map(from: a)
                { work(2000); for (int i = 0; i < 1000; i++) a[i] = 2; }
                return a[0] != 2; }""";
        Result whole = Simulation.of(program(lines)).machine(Machine.ideal()).run();
        for (int line : List.of(2, 4)) {
            Result result = focused("m.c:" + line, lines).run();
            assertThat(result.kernels()).extracting(Result.KernelTime::timeNs).containsExactly(500L * line);
            assertThat(result.devices().get(0).bytesFrom()).isEqualTo(8000);
            assertThat(losses(result))
                    .isNotEmpty()
                    .isEqualTo(losses(whole).stream()
                            .filter(loss -> loss.contains(" " + line + " "))
                            .toList());
        }
        assertThat(whole.losses()).extracting(Loss::kind).contains(Loss.Kind.UNREAD_COPY, Loss.Kind.UNDERFILLED_GPU);
    }

    @Test
    void whatComesBeforeStillPlacesPages() {
        String lines = """
                double a[1 << 27]; int main() {
                for (long i = 0; i < 1 << 27; i++) a[i] = 0;
                @parallel for
                for (long i = 0; i < 1 << 27; i++) a[i] += 1;
                }""";
        Machine numa = Machines.preset("milan-128");
        Result whole = Simulation.of(program(lines)).machine(numa).run();
        Result result = focused("m.c:3", lines).machine(numa).run();
        assertThat(result.loops()).isEqualTo(whole.loops());
        assertThat(result.losses()).extracting(Loss::kind).contains(Loss.Kind.REMOTE_MEMORY);
        assertThat(result.losses()).noneMatch(loss -> loss.position().line() == 2);
        assertThat(losses(whole)).anyMatch(loss -> loss.startsWith("SERIAL 2 "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        m.c:99 | names no statement                         | are m.c:9, m.c:5
        m.c:7  | names no statement                         | are m.c:5, m.c:9
        n.c:4  | names no statement                         | are m.c:4
        stepp  | the nearest name is step                   | are m.c:1
        m.c:4  | never runs                                 | are m.c:5
        step   | in the iterations of a worksharing loop    | --focus m.c:5
        """)
    void aFocusThatCannotBeTimedIsRefused(String focus, String reason, String help) {
        String lines = """
                void step() { work(5); }
                int main(int n) {
                if (n > 1)
                work(100);
                @parallel for
                for (int i = 0; i < 4; i++)
                step();

                return 0; }""";
        assertThatThrownBy(() -> focused(focus, lines).run())
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(reason, help);
    }

    @Test
    void thePartsThatAProgramTimesAreFound() {
        Program timed = program("""
                #include <omp.h>
                double t[2]; void toggle(int n) { t[n] = omp_get_wtime() - t[n]; }
                int main(int on) { toggle(0);
                work(1000);
                toggle(0); work(7);
                if (on) toggle(1);
                int n = 3;
                for (int s = 0; s < n; s++) { clock_t before = clock();
                work(10);
                before -= clock(); }
                work(200);
                if (on) toggle(1); }""");
        Result result = Simulation.of(timed).machine(machine("")).run();
        assertThat(result.timedParts()).isEqualTo(Map.of("m.c:4", 1000L, "m.c:8-11", 230L, "m.c:9", 30L));
        result.timedParts()
                .forEach((focus, nanos) -> assertThat(Simulation.of(timed.withFocus(focus))
                                .machine(machine(""))
                                .run()
                                .makespanNs())
                        .isEqualTo(nanos));
    }
}
