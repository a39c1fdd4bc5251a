package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.ompsim.CallbackCosts;
import io.github.ompsim.device.Gpu;
import io.github.ompsim.machine.Cache;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Machine;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.machine.Numa;
import io.github.ompsim.machine.Operation;
import io.github.ompsim.machine.Overhead;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.traces.TraceReader;
import io.github.ompsim.traces.TraceWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as the first release wrote them. If a test here fails, mend the code: users have such files. */
class FrozenSamplesTest {
    private static final Path SAMPLES = Path.of("src/test/resources/frozen/1");
    private static final String RUN = "run @model.c --machine ideal --threads 2";
    private static final ObjectMapper JSON = new ObjectMapper();

    @TempDir
    Path copy;

    private static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            return files.filter(Files::isRegularFile)
                    .map(SAMPLES::relativize)
                    .sorted()
                    .toList();
        }
    }

    @BeforeEach
    void copySamples() throws IOException {
        for (Path sample : samples()) {
            Files.createDirectories(copy.resolve(sample).getParent());
            Files.copy(SAMPLES.resolve(sample), copy.resolve(sample));
        }
    }

    /** An {@code @} marks the name of a sample. */
    private Outcome ompsim(String command) {
        return Outcome.of(Stream.of(command.split(" "))
                .map(word -> word.startsWith("@") ? copy.resolve(word.substring(1)) : word)
                .toArray());
    }

    private JsonNode json(String command) throws IOException {
        return JSON.readTree(ompsim(command + " --json").succeeds().out());
    }

    private void edit(String sample, String old, String replacement) throws IOException {
        String text = Files.readString(copy.resolve(sample));
        assertThat(text).contains(old);
        Files.writeString(copy.resolve(sample), text.replace(old, replacement));
    }

    @Test
    void noSampleHasChanged() throws IOException, NoSuchAlgorithmException {
        StringBuilder sums = new StringBuilder();
        for (Path sample : samples()) {
            byte[] sum = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(SAMPLES.resolve(sample)));
            sums.append(HexFormat.of().formatHex(sum, 0, 8) + " " + sample + "\n");
        }
        assertThat(sums.toString()).isEqualTo("""
                c14c7d079ac7634d Count.java
                e4dd12484f5bf271 callback-costs.yaml
                31be35a58085fe94 costs.csv
                438f486948f5bd52 failure/Fragile.java
                7d9e76156b4a2a34 failure/failure.c
                8f51d14fe4bbb180 failure/machine.yaml
                0ddcc6f833be137f failure/trace.jsonl
                5815e02266bcffb0 known/Cancels.java
                3b67d324ee5b9a29 known/failure.c
                2fc79348607cc2be known/failure.properties
                db31a3cd08434901 llvm-22.jsonl.gz
                3957ca77f0e57120 machine.yaml
                8262a3b5c2cf7bd2 model.c
                d9ba19409f4b703b names.txt
                05ce35187c53d5df overhead.json
                237f4da82b82e8e7 recording/loop-1.csv
                261f0398010ba743 recording/model.c
                3e0cb2eb060d8a70 report.json
                c2d3317cd14bff52 run.json
                08ae567e4872efd1 shard-0.csv
                2978cea413e425f5 shard-1.csv
                c921efd4c0e2c0e5 sweep.csv
                47ed38d26a5244e1 sweep.csv.resume
                eb3c3ef318bb7724 sweep.json
                7fd7750ae57cab12 trace.jsonl
                """);
    }

    /** Two rounds of the table, two critical regions, two chained tasks and a kernel. */
    @ParameterizedTest
    @CsvSource({"1, 31500", "2, 22000"})
    void aModelAndItsTable(int threads, long makespan) throws IOException {
        JsonNode run = json("run @model.c --machine ideal --threads " + threads);
        assertThat(run.get("makespan_ns").asLong()).isEqualTo(makespan);
        assertThat(run.at("/devices/0/bytes_from").asLong()).isEqualTo(100 * Double.BYTES);
    }

    @Test
    void aRecordingTakesTheSumOfItsTimes() throws IOException {
        JsonNode run = json("run @recording/model.c --machine ideal --threads 1");
        assertThat(run.at("/loops/0/time_ns").asLong()).isEqualTo(11_154_306);
        assertThat(run.get("makespan_ns").asLong()).isEqualTo(1_992_000 + 24_470 + 11_154_306 + 9_055);
    }

    @Test
    void aMachineFile() {
        Host host = Host.builder()
                .cores(8)
                .speeds(1, 1, 0.5)
                .flops(10e9)
                .bandwidth(100e9)
                .coreBandwidth(25e9)
                .caches(List.of(new Cache(512 << 10, 75e9, 1, 1), new Cache(32 << 20, Double.POSITIVE_INFINITY, 8, 64)))
                .operationPicos(Operation.INTEGER, 150)
                .operationPicos(Operation.DIVIDE, 1_400)
                .operationPicos(Operation.SQRT, 2_500)
                .operationPicos(Operation.MATH, 8_000)
                .operationPicos(Operation.CHAINED, 900)
                .numa(new Numa(4, 2, 1.5))
                .noise(0.02)
                .overheadPicos(Overhead.FORK, 1_000_000)
                .overheadPicos(Overhead.BARRIER, 200_000, 25_000)
                .overheadPicos(Overhead.DISPATCH, 50_000)
                .overheadPicos(Overhead.QUEUE, 25_000)
                .overheadPicos(Overhead.STATIC, 20_000)
                .overheadPicos(Overhead.STEAL, 100_000)
                .overheadPicos(Overhead.TASK, 200_000)
                .overheadPicos(Overhead.LOCK, 40_000)
                .build();
        Gpu gpu = Gpu.builder()
                .units(80)
                .threads(128)
                .teamsPerUnit(16)
                .flops(7e12)
                .bandwidth(900e9)
                .threadBandwidth(40e6)
                .memoryBytes(16L << 30)
                .launchPicos(10_000_000)
                .allocatePicos(20_000_000)
                .linkLatencyPicos(5_000_000)
                .linkBandwidth(12e9)
                .pinnedBandwidth(25e9)
                .build();
        Path file = copy.resolve("machine.yaml");
        assertThat(Machines.read(file)).isEqualTo(new Machine(file.toString(), host, List.of(gpu, gpu)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"callback-costs.yaml", "overhead.json"})
    void aTableOfCallbackCosts(String sample) {
        assertThat(CallbackCosts.read(copy.resolve(sample)).picos())
                .isEqualTo(Map.of(Callback.TASK_CREATE, 2_640_591L, Callback.DISPATCH, 2_391_072L));
    }

    @ParameterizedTest
    @CsvSource({"trace.jsonl, spec", "failure/trace.jsonl, spec", "llvm-22.jsonl.gz, llvm-22"})
    void aTraceIsReadWithEveryField(String sample, String runtime) throws IOException {
        Path file = copy.resolve(sample);
        var written = new ByteArrayOutputStream();
        TraceReader.read(file, new TraceWriter(written));
        try (InputStream raw = Files.newInputStream(file)) {
            byte[] text = (sample.endsWith(".gz") ? new GZIPInputStream(raw) : raw).readAllBytes();
            assertThat(written.toString(UTF_8)).isEqualTo(new String(text, UTF_8));
        }
        ompsim("check @" + sample + " --runtime " + runtime).succeeds();
    }

    @Test
    void shardsMergeToTheWhole() {
        assertThat(ompsim("merge @shard-1.csv @shard-0.csv --csv @merged.csv")
                        .succeeds()
                        .out())
                .contains("error is not known", "no breakdown")
                .containsPattern("2 +22.0 us +1.43 +71.6%");
        assertThat(copy.resolve("merged.csv")).hasSameBinaryContentAs(copy.resolve("sweep.csv"));
    }

    /** Its runs have no breakdown, and rows of different releases never mix. */
    @Test
    void aSweepThatFindsTheJournalSaysSoAndStartsAfresh() throws IOException {
        String sweep = "sweep @model.c --machine ideal --threads 1,2 --schedule static --schedule dynamic,1";
        assertThat(ompsim(sweep + " --csv @sweep.csv").succeeds().err()).contains("another release", "starts afresh");
        ompsim(sweep + " --csv @fresh.csv").succeeds();
        assertThat(copy.resolve("sweep.csv")).hasSameBinaryContentAs(copy.resolve("fresh.csv"));
    }

    @Test
    void aFailureFromFuzzingStillFails() {
        ompsim("run @failure/failure.c --machine @failure/machine.yaml --tool @failure/Fragile.java")
                .fails(1, "task_create", "failure.c:2", "only four cores will do");
    }

    /** Its program fails only with the variable that its settings name. */
    @Test
    void aKnownFailureRunsWithItsSettings() throws IOException {
        String fuzz = "fuzz --tool @known/Cancels.java --known @known --without cancel --cases 2 --out @out";
        assertThat(ompsim(fuzz).succeeds().out()).doesNotContain("no longer fails");
        edit("known/failure.properties", "env.OMP_CANCELLATION=true", "");
        assertThat(ompsim(fuzz).succeeds().out()).contains("no longer fails");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run.json      | run @model.c --machine ideal --threads 2
            report.json   | report @trace.jsonl
            sweep.json    | sweep @model.c --machine ideal --threads 1,2 --schedule static --schedule dynamic,1
            overhead.json | overhead @model.c --tool @Count.java --machine ideal --threads 2 --rounds 2
            """)
    void jsonKeepsEveryKey(String sample, String command) throws IOException {
        JsonNode frozen = JSON.readTree(copy.resolve(sample).toFile());
        JsonNode current = json(command);
        assertKeeps(frozen, current, sample);
        for (String key : List.of("/format", "/version", "/makespan_ns", "/ranking/0/makespan_ns"))
            assertThat(current.at(key)).as(key).isEqualTo(frozen.at(key));
    }

    private static void assertKeeps(JsonNode frozen, JsonNode current, String path) {
        assertThat(current.getNodeType()).as(path).isEqualTo(frozen.getNodeType());
        if (frozen.isArray() && !frozen.isEmpty()) assertKeeps(frozen.get(0), current.path(0), path + "/0");
        for (var key : frozen.properties())
            assertKeeps(key.getValue(), current.path(key.getKey()), path + "/" + key.getKey());
    }

    /** Each line is a command with its options, or a list with its names. */
    @Test
    void everyOptionAndNameRemains() throws IOException {
        for (String line : Files.readAllLines(SAMPLES.resolve("names.txt"))) {
            String[] parts = line.split(": ");
            assertThat(ompsim(parts[0]).succeeds().out().split("[^\\w-]+"))
                    .as(parts[0])
                    .contains(parts[1].split(" "));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model.c             | VERSION 1    | VERSION 2             | run @model.c
            costs.csv           | table-1      | table-2               | run @model.c
            machine.yaml        | version: 1   | version: 2~new: 1     | run @model.c --machine @machine.yaml
            callback-costs.yaml | 1~callback_  | 2~new_                | run @model.c --callback-cost @callback-costs.yaml
            overhead.json       | "version":1  | "version":2           | run @model.c --callback-cost @overhead.json
            trace.jsonl         | "version":1  | "version":2           | check @trace.jsonl
            trace.jsonl         | "version":1  | "version":2           | report @trace.jsonl
            sweep.csv           | sweep-1      | sweep-2               | merge @sweep.csv --csv @merged.csv
            known/failure.properties | version=1 | version=2        | fuzz --tool @known/Cancels.java --known @known --out @out
            """)
    void aNewerVersionIsRefused(String sample, String old, String newer, String command) throws IOException {
        edit(sample, old.replace('~', '\n'), newer.replace('~', '\n'));
        ompsim(command).fails(2, sample, "format version 2", "up to version 1");
    }

    @Test
    void aNewerSweepIsRecognisedByItsVersionThoughItsColumnsDiffer() throws IOException {
        edit("sweep.csv", "bound_ns", "other");
        ompsim("merge @sweep.csv --csv @merged.csv").fails(2, "no column 'bound_ns'");
        edit("sweep.csv", "sweep-1", "sweep-2");
        ompsim("merge @sweep.csv --csv @merged.csv").fails(2, "format version 2", "up to version 1");
    }

    @Test
    void aNewerJournalIsRefusedAndKept() throws IOException {
        Path journal = Files.writeString(copy.resolve("new.csv.resume"), "ompsim-resume-2 anything");
        ompsim("sweep @model.c --threads 1,2 --csv @new.csv").fails(2, "format version 2", "up to version 1");
        assertThat(journal).hasContent("ompsim-resume-2 anything");
    }

    @Test
    void aFileWithoutAVersionIsVersion1() throws IOException {
        edit("model.c", "#define OMPSIM_MODEL_VERSION 1", "");
        edit("costs.csv", "# ompsim-table-1", "");
        edit("trace.jsonl", "\"version\":1,", "");
        assertThat(json(RUN).get("makespan_ns").asLong()).isEqualTo(22_000);
        assertThat(json("report @trace.jsonl").get("makespan_ns").asLong()).isEqualTo(22_000);
    }

    @Test
    void aRealCompilerTakesTheSameVersions() throws IOException, InterruptedException {
        assumeTrue(Files.exists(Path.of("/usr/bin/gcc")), "needs gcc");
        String build = "gcc -fopenmp -Wall -Werror -I \"$0\" recording/model.c -lm -o model";
        assertThat(shell(build + " && ./model && echo done")).isEqualTo("done\n");
        edit("recording/loop-1.csv", "table-1", "table-2");
        assertThat(shell("./model; echo status $?")).contains("format version is above 1", "status 2");
        edit("recording/model.c", "VERSION 1", "VERSION 2");
        assertThat(shell(build + " -fsyntax-only")).contains("OMPSIM_MODEL_VERSION is above 1");
    }

    private String shell(String script) throws IOException, InterruptedException {
        Process shell = new ProcessBuilder(
                        "sh",
                        "-c",
                        script,
                        Path.of("../include").toAbsolutePath().toString())
                .directory(copy.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(shell.getInputStream().readAllBytes(), UTF_8);
        shell.waitFor();
        return output;
    }
}
