package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.ModelFailure;
import io.github.ompsim.Simulation;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a tool finds in its process: the program's data and stack, timers and processors. */
class WorldTest {
    /** Half a period at the start keeps the samples away from the moments at which something changes. */
    private static final String UNEVEN = """
            #include "ompsim.h"
            void heavy(void) { work(300 * MS); }
            void light(void) { work(100 * MS); }
            void both(void) { heavy(); light(); }
            int main(void) {
              work(500 * US);
            #pragma omp parallel
              if (omp_get_thread_num() == 0) both(); else { light(); work(500 * US); }
            }""";

    private static String observed(String mode, Simulation simulation) {
        return Tools.printed(Tools.tool("observer.c"), mode, simulation);
    }

    private static Map<String, Long> samples(String mode, String program) {
        Map<String, Long> samples = new TreeMap<>();
        Tools.printed(
                        Tools.tool("sampler.c"),
                        Tools.model(program),
                        run -> run.env("MODE", mode).simulatedClock(true))
                .lines()
                .forEach(line -> samples.put(line.split(": ")[0], Long.valueOf(line.split(": ")[1])));
        return samples;
    }

    @ParameterizedTest
    @EnabledOnOs(architectures = "amd64", disabledReason = "only x86-64 has the model's frames")
    @CsvSource({
        "periodic, 100, 300",
        "one-shot, 100, 300",
        "thread-time, 100, 0",
        "itimer-real, 0, 0",
        "itimer-prof, 100, 0"
    })
    void timersSampleSimulatedTime(String mode, long workerWorks, long workerWaits) {
        Map<String, Long> samples = samples(mode, UNEVEN);
        Map<String, Long> expected = Map.of(
                "0 works main main both heavy",
                300L,
                "0 works main main both light",
                100L,
                "1 works main light",
                workerWorks,
                "1 waits",
                workerWaits);
        // A process's timer takes the threads in turn, so a sample may fall on the other side of a change.
        long slack = mode.equals("itimer-prof") ? 2 : 0;
        expected.forEach((kind, count) -> assertThat(samples.getOrDefault(kind, 0L))
                .as("%s in %s", kind, samples)
                .isCloseTo(count, within(slack)));
        assertThat(samples.keySet()).noneMatch(kind -> kind.contains("enters"));
    }

    @Test
    @EnabledOnOs(architectures = "amd64", disabledReason = "only x86-64 has the model's frames")
    void samplesKeepTheSharesOfALongComputedLoop() {
        Map<String, Long> samples = samples("periodic", """
                #include "ompsim.h"
                void heavy(int i) { work(3 * US + i * i % 2); }
                void light(void) { work(US); }
                int main(void) {
                  for (int i = 0; i < 500000; i++) { heavy(i); light(); }
                }""");
        // Of 2,000 samples a quarter is expected, with a deviation of about 25.
        assertThat(samples).containsOnlyKeys("0 works main heavy", "0 works main light");
        assertThat(samples.get("0 works main light")).isCloseTo(500L, within(100L));
    }

    @Test
    void aTimerDoesNotHideADeadlock() {
        assertThatThrownBy(() -> samples("periodic", """
                        #include <omp.h>
                        int main(void) {
                          omp_lock_t lock;
                          omp_init_lock(&lock);
                        #pragma omp parallel
                          omp_set_lock(&lock);
                        }"""))
                .isInstanceOf(ModelFailure.class)
                .hasMessageContaining("deadlock");
    }

    @Test
    void aTimerOnTheRealClockIsPointedOut() {
        var err = new ByteArrayOutputStream();
        Tools.printed(
                Tools.tool("sampler.c"),
                Tools.model(UNEVEN),
                run -> run.env("MODE", "real-clock").output(err, err));
        assertThat(err.toString(UTF_8)).containsOnlyOnce("--tool-clock simulated");
    }

    @Test
    @EnabledOnOs(architectures = "amd64", disabledReason = "only x86-64 has the model's frames")
    void theStackHasTheModelsFunctionsBetweenEachTasksFrames() {
        String program = """
                void leaf(void) {
                #pragma omp flush
                }
                void spawn(void) {
                #pragma omp task if (0)
                  leaf();
                }
                void solve(void) {
                #pragma omp parallel
                #pragma omp masked
                  spawn();
                }
                int main(void) { solve(); leaf(); }""";
        assertThat(observed("stack", Tools.model(program))).isEqualTo("""
                main solve | | solve spawn | | spawn leaf* | [ leaf spawn ][ spawn solve ][ solve main ]
                main leaf* | [ leaf main ]
                """);
    }

    @Test
    void theProcessorsAreTheSimulatedOnes() {
        String program =
                "int main(void) {\n#pragma omp parallel\n#pragma omp masked filter(1)\n{\n#pragma omp flush\n}\n}";
        Simulation free = Tools.model(program).machine(Machines.parse("machine", "host:\n  cores: 96\n"));
        assertThat(observed("processors", free)).startsWith("96 of 96");
        Simulation bound = Tools.model(program)
                .machine(Machines.parse("machine", "host:\n  cores: 96\n"))
                .env("OMP_PLACES", "{0},{70,71,72}")
                .env("OMP_PROC_BIND", "close");
        assertThat(observed("processors", bound)).isEqualTo("3 of 96, on 70\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "nowait"})
    void transfersHoldComputedValues(String clause) {
        String program = """
                enum { N = 100000 };
                int a[N] = {42};
                int main(void) {
                  a[N - 1] = 7;
                #pragma omp target map(tofrom : a) %s
                  { a[0]++; a[N / 2] = 1; a[N - 1] = 0; }
                #pragma omp taskwait
                }""";
        assertThat(observed("", Tools.model(program.formatted(clause)).execute(true)))
                .isEqualTo("42 0 7\n43 1 0\n");
    }

    @Test
    void programAndToolShareARequestAndItsAddress() throws IOException {
        Simulation simulation = Tools.model("""
                #include <omp.h>
                #include <stdint.h>
                #include <stdio.h>
                int main(void) {
                  char name[20];
                  sprintf(name, "step %d", 3);
                  struct { const char *name; int answer; } request = {name, 0};
                  uintptr_t number = (uintptr_t)&request;
                  printf("%p %#lx\\n", &request, number);
                  omp_control_tool(64, 0, (void *)number);
                  printf("%d\\n", request.answer);
                }""");
        var out = new ByteArrayOutputStream();
        try (NativeRun run = Tools.tool("observer.c").newRun().output(out, out)) {
            simulation
                    .tool(run.tool())
                    .output(run.programOut(), run.programErr())
                    .run();
        }
        assertThat(out.toString(UTF_8)).matches("(0x\\p{XDigit}+) \\1\nstep 3 at \\1\n5\n");
    }

    /** The tool registers in the 600th of 1,000 rounds, long after the simulation has stopped waiting for it. */
    @ParameterizedTest
    @CsvSource({"task_create, 1", "dispatch, 300", "target_submit, 1", "flush, 1"})
    void aToolMayRegisterAtAnyTime(String name, long eachRound) {
        Callback<?> late = Callback.values().stream()
                .filter(callback -> callback.name().equals(name))
                .findFirst()
                .orElseThrow();
        String round = switch (name) {
            case "task_create" -> "task\n{}";
            case "dispatch" -> "for schedule(dynamic) nowait\nfor (int j = 0; j < 300; j++) {}";
            case "target_submit" -> "target\n{}";
            default -> "flush";
        };
        String program =
                "int main(void) {\nputs(\"start\");\nfor (int i = 0; i < 1000; i++) {\n#pragma omp masked\n{}\n#pragma omp "
                        + round + "\n}\n}";
        // With an observer the run cannot be repeated, so it takes the other way.
        for (int way = 0; way < 4; way++) {
            var out = new ByteArrayOutputStream();
            Simulation simulation =
                    Tools.model(program).callbackPicos(late, way % 2 * 1000L).output(out, out);
            if (way >= 2) simulation.observer(ompt -> true);
            assertThat(Tools.printed(Tools.tool("observer.c"), simulation, run -> run.env("LATE", "" + late.number())))
                    .isEqualTo(401 * eachRound + "\n");
            assertThat(out.toString(UTF_8)).isEqualTo("start\n");
        }
    }
}
