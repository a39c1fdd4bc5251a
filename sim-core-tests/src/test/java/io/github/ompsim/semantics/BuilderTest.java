package io.github.ompsim.semantics;

import static io.github.ompsim.builder.NumberType.DOUBLE;
import static io.github.ompsim.builder.NumberType.INT;
import static io.github.ompsim.builder.Pragma.omp;
import static io.github.ompsim.builder.Value.US;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.builder.Block;
import io.github.ompsim.builder.NumberType;
import io.github.ompsim.builder.Pragma;
import io.github.ompsim.builder.Procedure;
import io.github.ompsim.builder.ProgramBuilder;
import io.github.ompsim.builder.Value;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A built program runs as the same program does in C. */
class BuilderTest {
    private final ProgramBuilder model = new ProgramBuilder();

    @Test
    void loops() {
        Value a = model.array("a", DOUBLE, 40, 30);
        Value sum = model.scalar("sum", DOUBLE);
        assertSameRun(
                model.main(main -> main.pragma(
                                omp("parallel").numThreads(3),
                                team -> team.loop(
                                                omp("for")
                                                        .schedule("monotonic: dynamic", 4)
                                                        .nowait(),
                                                0,
                                                100,
                                                (body, i) ->
                                                        body.work(i.times(10).plus(2 * US)))
                                        .when(
                                                Value.threadNum().isEqual(1),
                                                one -> one.compute(1e4, 1e6),
                                                others -> others.work(US))
                                        .pragma(omp("barrier"))
                                        .pragma(
                                                omp("for")
                                                        .collapse(2)
                                                        .reduction("+", sum)
                                                        .schedule("guided"),
                                                nest -> nest.loop(
                                                        Value.of(39),
                                                        Value.of(0),
                                                        -2,
                                                        (row, i) -> row.loop(
                                                                0,
                                                                30,
                                                                (cell, j) -> cell.add(
                                                                        sum,
                                                                        Value.math(
                                                                                "sqrt",
                                                                                a.at(i)
                                                                                        .at(j)
                                                                                        .plus(4)))))))
                        .work(sum)),
                """
                double a[40][30], sum;
                int main(void) {
                #pragma omp parallel num_threads(3)
                  {
                #pragma omp for schedule(monotonic: dynamic, 4) nowait
                    for (long i = 0; i < 100; i++) work(i * 10 + 2 * US);
                    if (omp_get_thread_num() == 1) compute(1e4, 1e6); else work(US);
                #pragma omp barrier
                #pragma omp for collapse(2) reduction(+: sum) schedule(guided)
                    for (long i = 39; i > 0; i -= 2)
                      for (long j = 0; j < 30; j++) sum += sqrt(a[i][j] + 4);
                  }
                  work(sum);
                }""");
    }

    @Test
    void devices() {
        Value a = model.array("a", DOUBLE, 5000);
        Value b = model.array("b", DOUBLE, 9000);
        assertSameRun(
                model.main(main -> main.pragma(
                        omp("target data").map("to", a),
                        data -> data.loop(
                                        omp("target teams distribute parallel for")
                                                .numTeams(9)
                                                .map("always, from", b.section(100, 5000)),
                                        0,
                                        5000,
                                        (body, i) -> body.set(
                                                b.at(i.plus(100)), a.at(i).times(2)))
                                .pragma(omp("target update").from(a.section(0, 10))))),
                """
                double a[5000], b[9000];
                int main(void) {
                #pragma omp target data map(to: a)
                  {
                #pragma omp target teams distribute parallel for num_teams(9) map(always, from: b[100:5000])
                    for (long i = 0; i < 5000; i++) b[i + 100] = a[i] * 2;
                #pragma omp target update from(a[0:10])
                  }
                }""");
    }

    @Test
    void tasks() {
        Procedure split = model.procedure("split", INT);
        Value n = split.parameter(0);
        split.define(body -> body.when(
                n.isLess(2),
                leaf -> leaf.work(5 * US),
                inner -> inner.pragma(omp("task").onlyIf(n.isGreater(2)), task -> task.call(split, n.minus(1)))
                        .pragma(omp("task"), task -> task.call(split, n.minus(2)))
                        .pragma(omp("taskwait"))));
        assertSameRun(
                model.main(
                        main -> main.pragma(omp("parallel masked").numThreads(3), one -> one.call(split, Value.of(6)))),
                """
                void split(int n) {
                  if (n < 2) work(5 * US);
                  else {
                #pragma omp task if (n > 2)
                    split(n - 1);
                #pragma omp task
                    split(n - 2);
                #pragma omp taskwait
                  }
                }
                int main(void) {
                #pragma omp parallel masked num_threads(3)
                  split(6);
                }""");
    }

    @Test
    void arithmetic() {
        assertSameRun(
                model.main(main -> {
                    Value x = main.local("x", NumberType.INT, Value.of(17));
                    main.work(x.dividedBy(5)
                                    .times(x.modulo(7))
                                    .plus(x.as(DOUBLE).dividedBy(2)))
                            .when(x.isLess(9).or(x.isGreater(9).and(x.not().not())), then -> then.work(100))
                            .work(Value.normal(50, 0).plus(Value.exponential(0)).plus(Value.lognormal(0, 0)))
                            .work(Value.of(16_777_216f)
                                    .minus(16_777_000)
                                    .plus(Value.of(1L << 32).dividedBy(1 << 30)))
                            .loop(
                                    omp("parallel for").numThreads(x),
                                    0,
                                    20,
                                    (body, i) -> body.work(Value.numThreads().plus(Value.teamNum())));
                }),
                """
                int main(void) {
                  int x = 17;
                  work(x / 5 * (x % 7) + (double) x / 2);
                  if (x < 9 || (x > 9 && !!x)) work(100);
                  work(normal(50, 0) + exponential(0) + lognormal(0, 0));
                  work(16777216.f - 16777000 + 4294967296L / 1073741824);
                #pragma omp parallel for num_threads(x)
                  for (long i = 0; i < 20; i++) work(omp_get_num_threads() + omp_get_team_num());
                }""");
    }

    @Test
    void clausesThatContradictTheirDirective() {
        Value x = model.scalar("x", DOUBLE);
        Map<Pragma, String> loops = Map.of(
                omp("parallel for").numThreads(1).numThreads(2), "'num_threads' is given twice",
                omp("taskloop").grainsize(1).numTasks(2), "exclude each other",
                omp("taskloop").nogroup().reduction("+", x), "exclude each other",
                omp("target").map("delete", x), "'delete' is not supported in this 'map' clause",
                omp("for").untied(), "'untied' is not supported on 'for'",
                omp("sections"), "holds only 'section' directives");
        loops.forEach((pragma, cause) -> assertThatThrownBy(() -> Simulation.of(
                                model.main(main -> main.loop(pragma, 0, 9, (body, i) -> {})))
                        .run())
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause));
        assertThatThrownBy(() -> Simulation.of(model.main(main -> main.pragma(omp("target update"))))
                        .run())
                .hasMessageContaining("needs something to move");
        assertThatThrownBy(() -> model.array("a", DOUBLE, 0)).hasMessageContaining("cannot have a length of 0");
        assertThatThrownBy(() -> model.array("a", DOUBLE, 1L << 31, 1L << 29))
                .hasMessageContaining("cannot have a length");
    }

    @Test
    void theManualsExample() {
        Value a = model.array("a", DOUBLE, 1000);
        Program program = model.main(main -> main.loop(
                        omp("parallel for").schedule("dynamic", 5), 0, 1000, (body, i) -> body.work(2 * US))
                .loop(omp("target teams distribute").map("from", a), 0, 1000, (body, i) -> body.set(a.at(i), i)));
        Result result = Simulation.of(program).machine(Machine.ideal()).run();
        assertThat(result.makespanNs()).isEqualTo(1000 * 2000 / 4);
        assertThat(result.devices().get(0).bytesFrom()).isEqualTo(8000);
    }

    @Test
    void twoDrawsOnOneLineDiffer() {
        Value draw = Value.uniform(0, 1);
        Program program =
                model.main(main -> main.when(draw.isEqual(draw), same -> same.work(1), other -> other.work(2)));
        assertThat(Simulation.of(program).machine(Machine.ideal()).run().makespanNs())
                .isEqualTo(2);
    }

    @Test
    void mistakesNameTheirLineOfJava() {
        List<Value> leaked = new ArrayList<>();
        assertRefused(main -> main.loop(0, 2, (body, i) -> leaked.add(i)).work(leaked.get(0)), "'i' is not in scope");
        assertRefused(main -> main.loop(0, 2, (body, i) -> main.work(1)), "innermost block");
        assertRefused(main -> main.pragma(omp("for parallel"), body -> {}), "not a directive");
        assertRefused(main -> main.pragma(omp("parallel")), "needs a body");
        assertRefused(main -> main.loop(omp("for").schedule("dinamic"), 0, 2, (body, i) -> {}), "'dinamic'");
        assertRefused(main -> main.pragma(omp("parallel").numThreads(0), body -> {}), "at least 1");
        assertRefused(main -> main.pragma(omp("parallel").numTeams(2), body -> {}), "'num_teams' is not supported on");
        assertRefused(main -> main.pragma(omp("for"), body -> body.work(1)), "needs a 'for' loop");
    }

    private void assertRefused(Consumer<Block> main, String cause) {
        assertThatThrownBy(() -> Simulation.of(model.main(main)).run())
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("BuilderTest.java:")
                .hasMessageContaining(cause);
    }

    private static void assertSameRun(Program built, String c) {
        List<String> expected = new ArrayList<>();
        List<String> actual = new ArrayList<>();
        Result read = run(new CReader().parse("model.c", "#include \"ompsim.h\"\n" + c), expected);
        Result result = run(built, actual);
        assertThat(result)
                .usingRecursiveComparison()
                .ignoringFields("loops.position", "kernels.position", "losses.position", "shares")
                .withEqualsForFields((Long a, Long b) -> Math.abs(a - b) < 64, "loops.bytes") // Within a cache line.
                .isEqualTo(read);
        assertThat(result.breakdown()).isEqualTo(read.breakdown());
        assertThat(actual).isNotEmpty().isEqualTo(expected);
    }

    private static Result run(Program program, List<String> events) {
        Tool log = ompt -> {
            ompt.set(
                    Callback.WORK,
                    (type, end, parallel, task, count, code) -> events.add(type + " " + end + " " + count));
            ompt.set(
                    Callback.DISPATCH,
                    (parallel, task, kind, chunk) -> events.add(chunk.start + "+" + chunk.iterations));
            ompt.set(Callback.SYNC_REGION, (kind, end, parallel, task, code) -> events.add(kind + " " + end));
            ompt.set(Callback.TASK_CREATE, (task, frame, child, flags, depends, code) -> events.add("task " + flags));
            ompt.set(
                    Callback.TARGET_DATA_OP_EMI,
                    (end, task, target, id, op, from, fromDevice, to, toDevice, bytes, code) ->
                            events.add(op + " " + bytes));
            return true;
        };
        return Simulation.of(program).tool(log).run();
    }
}
