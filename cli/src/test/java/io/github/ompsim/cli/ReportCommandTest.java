package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportCommandTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path directory;

    private static JsonNode json(Object... args) throws IOException {
        return JSON.readTree(Outcome.of(args).succeeds().out());
    }

    private Path model(String body) throws IOException {
        return Files.writeString(directory.resolve("m.c"), "#include \"ompsim.h\"\nint main(void) {\n" + body + "}\n");
    }

    /** Each slice as "track: name start-end", with times converted as Perfetto does. They must not overlap. */
    private static List<String> slices(Path file) throws IOException {
        Map<Integer, String> names = new HashMap<>();
        Map<Integer, Long> ends = new HashMap<>();
        List<String> slices = new ArrayList<>();
        JsonNode events = JSON.readTree(file.toFile()).get("traceEvents");
        for (JsonNode event : events) {
            if (event.get("name").asText().equals("thread_name"))
                names.put(event.get("tid").asInt(), event.at("/args/name").asText());
        }
        for (JsonNode event : events) {
            int track = event.get("tid").asInt();
            String name = event.get("name").asText();
            if (!event.get("ph").asText().equals("X")) continue;
            long start = (long) (event.get("ts").asDouble() * 1000);
            long end = start + Math.round(event.get("dur").asDouble() * 1000);
            assertThat(start).as("%s", event).isBetween(ends.getOrDefault(track, 0L), end);
            assertThat(names).containsKey(track);
            ends.put(track, end);
            slices.add(names.get(track) + ": " + name + " " + start + "-" + end);
        }
        return slices;
    }

    @ParameterizedTest
    @ValueSource(strings = {"spec", "llvm-22", "llvm-16"})
    void slicesFollowLocksAndTasks(String runtime) throws IOException {
        Path model = model("""
                #pragma omp parallel num_threads(2)
                {
                #pragma omp critical
                work(1001);
                #pragma omp masked
                #pragma omp task
                work(5000);
                }
                work(7);
                """);
        Path file = directory.resolve("p.json");
        Outcome.of("run", model, "--machine", "ideal", "--runtime", runtime, "--perfetto", file)
                .succeeds();
        assertThat(slices(file))
                .containsExactlyInAnyOrder(
                        "thread 0: critical or ordered, line 5 0-1001",
                        "thread 1: wait for a lock, line 5 0-1001",
                        "thread 1: critical or ordered, line 5 1001-2002",
                        "thread 0: task, line 8 1001-6001",
                        "thread 1: barrier, line 3 2002-6001",
                        "thread 0: serial code 6001-6008");
    }

    @Test
    void deferredCopiesAndKernelsHaveTheirTrueTimes() throws IOException {
        Path model = model("""
                static double u[2][125];
                for (int k = 0; k < 2; k++) {
                #pragma omp target map(to: u[k][0:125]) nowait
                work(3000);
                }
                """);
        Path machine = Files.writeString(directory.resolve("m.yaml"), "gpus: [{link: {bandwidth: 1 GB/s}}]");
        Path file = directory.resolve("p.json");
        Outcome.of("run", model, "--machine", machine, "--perfetto", file).succeeds();
        assertThat(slices(file))
                .contains(
                        "copy in: copy in, line 5 0-1000",
                        "copy in: copy in, line 5 1000-2000",
                        "kernel: kernel, line 5 1000-4000",
                        "kernel 2: kernel, line 5 2000-5000");
    }

    @Test
    void slicesShowOverheadsAndWaitsThatNoCallbackMarks() throws IOException {
        Path model = model("""
                #pragma omp parallel for ordered(1) schedule(static) num_threads(2)
                for (int i = 0; i < 2; i++) {
                #pragma omp ordered depend(sink: i - 1)
                work(1000);
                #pragma omp ordered depend(source)
                }
                """);
        Path machine =
                Files.writeString(directory.resolve("m.yaml"), "host: {overheads: {fork: 300 ns, barrier: 50 ns}}");
        Path run = directory.resolve("run.json");
        Path read = directory.resolve("read.json");
        Path trace = directory.resolve("t.jsonl");
        Outcome.of("run", model, "--machine", machine, "--perfetto", run, "--trace", trace, "--trace-lines")
                .succeeds();
        Outcome.of("report", trace, "--perfetto", read).succeeds();
        for (Path file : List.of(run, read)) {
            assertThat(slices(file))
                    .containsExactlyInAnyOrder(
                            "thread 0: fork and join, line 3 0-300",
                            "thread 1: fork and join, line 3 0-300",
                            "thread 0: loop, line 3 300-1300",
                            "thread 1: wait for a lock, line 3 300-1300",
                            "thread 1: loop, line 3 1300-2300",
                            "thread 0: barrier, line 3 1300-2300",
                            "thread 0: overhead, line 3 2300-2350",
                            "thread 1: overhead, line 3 2300-2350");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"llvm-22", "llvm-16"})
    void helperThreadsHaveThatNameAndAreLeftOutOfTotals(String runtime) throws IOException {
        Path model = model("""
                #pragma omp target nowait if(0)
                work(500);
                #pragma omp taskwait
                #pragma omp parallel num_threads(2)
                work(1000);
                """);
        Path run = directory.resolve("run.json");
        Path read = directory.resolve("read.json");
        Path trace = directory.resolve("t.jsonl");
        Outcome.of(
                        "run",
                        model,
                        "--machine",
                        "ideal",
                        "--runtime",
                        runtime,
                        "--perfetto",
                        run,
                        "--trace",
                        trace,
                        "--trace-lines")
                .succeeds();
        assertThat(json("report", trace, "--perfetto", read, "--json").get("threads"))
                .hasSize(2);
        for (Path file : List.of(run, read)) {
            assertThat(slices(file)).contains("thread 1: parallel code, line 6 500-1500");
            assertThat(slices(file))
                    .filteredOn(slice -> slice.startsWith("helper"))
                    .singleElement()
                    .asString()
                    .endsWith(" 0-500");
        }
    }

    @Test
    void aRealRuntimesHelpersAreLeftOutToo() throws IOException {
        assertThat(json("report", "../reference/traces/llvm-22/target-nowait.jsonl", "--json")
                        .get("threads"))
                .hasSize(1);
    }

    @Test
    void aLaunchIsToldFromItsKernel() throws IOException {
        Path model = model("#pragma omp target\nwork(3000);\n");
        Path machine = Files.writeString(directory.resolve("m.yaml"), "gpus: [{launch: 700 ns}]");
        Path run = directory.resolve("run.json");
        Path read = directory.resolve("read.json");
        Path trace = directory.resolve("t.jsonl");
        Outcome.of("run", model, "--machine", machine, "--perfetto", run, "--trace", trace, "--trace-lines")
                .succeeds();
        assertThat(json("report", trace, "--perfetto", read, "--json")
                        .at("/devices/0/kernel_ns")
                        .asLong())
                .isEqualTo(3700);
        for (Path file : List.of(run, read))
            assertThat(slices(file)).contains("launch: launch, line 3 0-700", "kernel: kernel, line 3 700-3700");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tour", "nowait", "tasks", "two-gpus"})
    void aTraceTellsWhatItsRunDid(String example) throws IOException {
        Path trace = directory.resolve("t.jsonl.gz");
        JsonNode run = json(
                "run",
                "../examples/" + example + ".c",
                "--machine",
                "ideal",
                "--gpus",
                "2",
                "--json",
                "--trace-lines",
                "--trace",
                trace);
        JsonNode read = json("report", trace, "--json");
        for (String key : List.of("makespan_ns", "serial_ns", "chunks", "callbacks"))
            assertThat(read.get(key)).as(key).isEqualTo(run.get(key));
        for (String key : List.of("threads", "loops")) {
            for (String field : List.of("busy_ns", "wait_ns", "line", "time_ns", "chunks", "runs"))
                assertThat(read.get(key).findValues(field))
                        .as(field)
                        .isEqualTo(run.get(key).findValues(field));
        }
        for (int i = 0; i < run.get("loops").size(); i++) {
            String path = "/loops/" + i + "/imbalance";
            assertThat(read.at(path).asDouble()).isCloseTo(run.at(path).asDouble(), within(1e-9));
        }
        for (String field : List.of("kernels", "bytes_to", "bytes_from"))
            assertThat(sum(read.get("devices").findValues(field)))
                    .as(field)
                    .isEqualTo(sum(run.get("devices").findValues(field)));
    }

    private static long sum(List<JsonNode> numbers) {
        return numbers.stream().mapToLong(JsonNode::asLong).sum();
    }

    @Test
    void realTracesAreDrawnWholeOrCut() throws IOException {
        List<Path> traces;
        try (Stream<Path> files = Files.walk(Path.of("../reference/traces"))) {
            traces = files.filter(file -> file.toString().endsWith(".jsonl")).toList();
        }
        assertThat(traces).isNotEmpty();
        Path file = directory.resolve("p.json");
        for (Path trace : traces) {
            String text = Files.readString(trace);
            JsonNode whole = json("report", trace, "--json", "--perfetto", file);
            assertThat(slices(file)).as("%s", trace).isNotEmpty();
            assertThat(sum(whole.get("shares").findValues("time_ns")))
                    .isEqualTo(whole.get("makespan_ns").asLong());
            assertThat(whole.get("threads").findValues("wait_ns")).allMatch(wait -> wait.asLong() >= 0);
            assertThat(sum(whole.get("devices").findValues("kernels")))
                    .as("%s", trace)
                    .isEqualTo(text.lines()
                            .filter(line -> line.contains("\"callback\":\"target_submit") && !line.contains("\"end\""))
                            .count());

            int middle = (text.indexOf('\n') + text.length()) / 2;
            Path cut = Files.writeString(directory.resolve("cut.jsonl"), text.substring(0, middle));
            assertThat(json("report", cut, "--json", "--perfetto", file)
                            .get("complete")
                            .asBoolean())
                    .isFalse();
            assertThat(slices(file)).isNotEmpty();
        }
    }

    @Test
    void aTraceThatBreaksTheRulesIsStillDrawn() throws IOException {
        Random random = new Random(0);
        Path file = directory.resolve("p.json");
        for (String name : List.of("tasks", "mutexes", "nested", "target-nowait", "taskloop", "cancel")) {
            List<String> lines =
                    new ArrayList<>(Files.readAllLines(Path.of("../reference/traces/llvm-22", name + ".jsonl")));
            Collections.shuffle(lines.subList(1, lines.size() - 1), random);
            lines.subList(1, lines.size() - 1).removeIf(line -> random.nextInt(5) == 0);
            Path trace = Files.write(directory.resolve("t.jsonl"), lines);
            Outcome.of("report", trace, "--perfetto", file, "--report", directory.resolve("r.html"))
                    .succeeds();
            assertThat(slices(file)).isNotEmpty();
        }
    }

    @Test
    void aFailureLeavesFilesAsTheyWere() throws IOException {
        Path page = Files.writeString(directory.resolve("page.html"), "old");
        Path bad = Files.writeString(directory.resolve("bad.jsonl"), "nonsense\n");
        Outcome.of("report", bad, "--report", page).fails(2, "bad.jsonl:1", "not a trace");
        Outcome.of("report", bad, "--perfetto", bad).fails(2, "--perfetto would overwrite");
        Outcome.of("run", model("return 3;"), "--report", page).fails(1, "exit status 3");
        Path model = model("");
        Outcome.of("run", model, "--report", model).fails(2, "--report would overwrite");
        Outcome.of("run", model, "--report", page, "--trace", page).fails(2, "--trace and --report both name");
        Outcome.of("run", model, "--report", page, "--perfetto", page).fails(2, "both name");
        Outcome.of("run", model, "--report", page, "--perfetto", directory.resolve("no/p.json"))
                .fails(2, "cannot write");
        assertThat(page).hasContent("old");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("page.html", "bad.jsonl", "m.c");
    }

    @Test
    void adviceNamesTheLargestLossIfItMatters() throws IOException {
        Path model = model("work(SERIAL * US);\n#pragma omp parallel\nwork(100 * US);\n");
        JsonNode advice = json("run", model, "--machine", "ideal", "-DSERIAL=100", "--json")
                .get("advice");
        assertThat(Stream.of("kind", "line", "time_ns")
                        .map(key -> advice.get(key).asText()))
                .containsExactly("serial", "3", "75000");
        assertThat(Outcome.of("run", model, "--machine", "ideal", "-DSERIAL=100")
                        .out())
                .contains("Loss      75.0 us (37.5%) at line 3: serial time", "\nTry ");
        assertThat(json("run", model, "--machine", "ideal", "-DSERIAL=1", "--json")
                        .get("advice")
                        .isNull())
                .isTrue();
        assertThat(Outcome.of("run", "../examples/target-data.c", "-DRESIDENT=1")
                        .out())
                .doesNotContain("Loss");
    }
}
