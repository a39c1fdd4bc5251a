package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SuppressWarnings("NullAway.Init")
class OverheadCommandTest {
    private static final String TABLE = "version: 1\ncallback_costs:\n  dispatch: 10 us\n";

    @TempDir
    Path dir;

    private Path model;

    /** Of 100 iterations, the first 50 take 3 us and the rest 1 us. */
    @BeforeEach
    void writeModel() throws IOException {
        model = write("m.c", """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel for schedule(runtime)
                  for (int i = 0; i < 100; i++) work(i < 50 ? 3 * US : 1 * US);
                }
                """);
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private Path tool(String initialize) throws IOException {
        return write(
                "T.java",
                "import io.github.ompsim.ompt.*;\npublic class T implements Tool { public boolean initialize(Ompt o) {"
                        + initialize + "} }");
    }

    private static String json(Object... args) {
        return Outcome.of(args).succeeds().out().replaceAll("\\s", "");
    }

    @Test
    void thePredictionHasItsClosedForm() throws IOException {
        Path table = write("t.yaml", TABLE);
        // Static: 150 us and one chunk. Dynamic: 100 us, and 50 chunks for each thread.
        assertThat(json(
                        "overhead",
                        model,
                        "--callback-cost",
                        table,
                        "--machine",
                        "ideal",
                        "--runtime",
                        "spec",
                        "--threads",
                        2,
                        "--schedule",
                        "dynamic,1",
                        "--schedule",
                        "static",
                        "--json"))
                .contains("\"makespan_ns\":100000,\"makespan_with_tool_ns\":600000,\"slowdown\":6.0")
                .contains("{\"callback\":\"dispatch\",\"count\":100,\"time_ns\":1000000}")
                .contains("{\"schedule\":\"static\",\"makespan_ns\":150000,\"makespan_with_tool_ns\":160000}")
                .contains("\"winner\":\"dynamic,1\",\"winner_with_tool\":\"static\",\"changes_winner\":true");
        assertThat(Outcome.of("overhead", model, "--callback-cost", "0", "--machine", "ideal")
                        .succeeds()
                        .out())
                .contains("runtime llvm-22", "Cause on 4 threads", "does not change which schedule wins");
    }

    @Test
    void runAndSweepTakeATableHoweverItWasSaved() throws IOException {
        Path table = dir.resolve("t.yaml");
        Files.writeString(
                table, "# Costs\r\n\r\n" + TABLE.replace("dispatch", "Dispatch").replace("\n", "\r\n"), UTF_16);
        assertThat(json("run", model, "--machine", "ideal", "--threads", 2, "--callback-cost", table, "--json"))
                .contains("\"makespan_ns\":160000");
        assertThat(Outcome.of(
                                "sweep",
                                model,
                                "--machine",
                                "ideal",
                                "--threads",
                                2,
                                "--schedule",
                                "static",
                                "--callback-cost",
                                table,
                                "--csv",
                                "-")
                        .succeeds()
                        .out())
                .contains(",160000,");
        Path printed = write(
                "t.json",
                Outcome.of("overhead", model, "--callback-cost", table, "--json")
                        .succeeds()
                        .out());
        assertThat(json("run", model, "--machine", "ideal", "--threads", 2, "--callback-cost", printed, "--json"))
                .contains("\"makespan_ns\":160000");
    }

    @Test
    void anOlderTargetCallbackCostsOnceForEachOperation() throws IOException {
        Path offload = write("o.c", "int a[9];\nint main(void) {\n#pragma omp target map(a)\na[0] = 1;\n}\n");
        Path table = write("t.yaml", "callback_costs: {target_data_op: 1 us}");
        // An allocation, a copy each way, and a release.
        assertThat(json(
                        "overhead",
                        offload,
                        "--callback-cost",
                        table,
                        "--machine",
                        "ideal",
                        "--runtime",
                        "spec",
                        "--threads",
                        1,
                        "--json"))
                .contains("\"makespan_with_tool_ns\":4000", "{\"callback\":\"target_data_op\",\"count\":4,");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{version: 2, callback_costs: {}}         | use a newer ompsim",
                "callback_costs: {dispach: 1 ns}          | dispatch",
                "callback_costs: {dispatch: 5}            | such as 500 ns",
                "host: {cores: 2}                         | no 'callback_costs'"
            })
    void aBadTableIsRefused(String text, String cause) throws IOException {
        Outcome.of("run", model, "--callback-cost", write("t.yaml", text)).fails(2, "t.yaml", cause);
    }

    @Test
    void aJavaToolIsMeasuredForTheKindsThatItGets() throws IOException {
        Path tool = tool(
                "o.set(Callback.THREAD_END, thread -> System.out.println(o.numProcs())); return o.get(Callback.THREAD_END) != null;");
        Path saved = dir.resolve("saved.yaml");
        String out = json("overhead", "--tool", tool, model, "--threads", 3, "--rounds", 2, "--save", saved, "--json");
        assertThat(out)
                .startsWith("{")
                .containsPattern("\"measured\":\\[\\{\"callback\":\"thread_end\",[^{]*}]")
                .contains("{\"callback\":\"thread_end\",\"count\":3,");
        assertThat(Files.readString(saved)).containsPattern("callback_costs:\n  thread_end: [0-9.]+ ns .*\n$");
    }

    @Test
    void aNativeToolIsMeasuredToo() throws IOException {
        Programs.need("cc");
        Path tool = write("t.c", """
                #include <omp-tools.h>
                static void end(ompt_data_t *thread) {}
                static int start(ompt_function_lookup_t lookup, int device, ompt_data_t *data) {
                  ((ompt_set_callback_t) lookup("ompt_set_callback"))(ompt_callback_thread_end, (ompt_callback_t) end);
                  return 1;
                }
                static void stop(ompt_data_t *data) {}
                ompt_start_tool_result_t *ompt_start_tool(unsigned version, const char *runtime) {
                  static ompt_start_tool_result_t result = {start, stop};
                  return &result;
                }
                """);
        assertThat(Outcome.in(System.getenv(), "overhead", "--tool", tool, "--rounds", 2)
                        .succeeds()
                        .out())
                .contains("on runtime llvm-22, 2 rounds")
                .containsPattern("thread_end .* 8\n");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "return false; | 2 | declined to start",
                "return true;  | 2 | never got a callback",
                "o.set(Callback.THREAD_END, t -> { throw new IllegalStateException(\"oops\"); }); return true; | 1 | oops"
            })
    void aToolThatCannotBeMeasuredSavesNothing(String initialize, int status, String cause) throws IOException {
        Outcome.of("overhead", "--tool", tool(initialize), "--save", dir.resolve("saved"))
                .fails(status, cause);
        assertThat(dir.resolve("saved")).doesNotExist();
    }

    @Test
    void theVariablesTeamIsReportedHoweverItIsSpelt() {
        assertThat(json(
                        "overhead",
                        model,
                        "--callback-cost=0",
                        "--machine=ideal",
                        "--env=OMP_NUM_THREADS=+02",
                        "--json"))
                .contains("{\"threads\":2,\"makespan_ns\":150000,");
    }

    @Test
    void badUsageIsRefused() throws IOException {
        Path schedule = write("My.java", "");
        Outcome.of("overhead", "--tool", "T", model, "--schedule", schedule + ",4", "--save", schedule)
                .fails(2, "would overwrite");
        Outcome.of("overhead", "--tool", "T", "--save", "-").fails(2, "--save needs a file");
        Outcome.of("overhead", "--callback-cost", "1ns", model, "--rounds", 5).fails(2, "--rounds");
        Outcome.of("overhead", model).fails(2, "one --tool");
        Outcome.of("overhead", "--tool", "T", "--threads", 2).fails(2, "--threads is about a model");
        Outcome.of("overhead", "--tool", "T", model, "--save", model).fails(2, "would overwrite");
        Outcome.of("overhead", "--callback-cost", "1ns", model, "--threads", 0).fails(2, "from 1 to");
    }
}
