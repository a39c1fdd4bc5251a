package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit from both sides, through the command line. */
class LimitsTest {
    private static final int MIB = 1 << 20;
    private static final String EMPTY = "int main(void) {}";

    @TempDir
    Path dir;

    @Test
    void source() throws IOException {
        IntFunction<String> ofSize =
                bytes -> "int " + "x".repeat(bytes - "int ;".length() - EMPTY.length()) + ";" + EMPTY;
        Outcome.of("run", write("m.c", ofSize.apply(8 * MIB))).succeeds();
        Outcome.of("run", write("m.c", ofSize.apply(8 * MIB + 1))).fails(2, "m.c:1:", "8 MiB");
    }

    @Test
    void sourceThatMultiplies() throws IOException {
        run("#define F(x) x x\n" + "F(".repeat(40) + "x".repeat(99) + ")".repeat(40))
                .fails(2, "8 MiB");
        run("int a[9999][9999] = {[0 ... 9998] = {[0 ... 9998] = 1}};" + EMPTY).fails(2, "2097152 values", "limit");
    }

    @Test
    void nesting() throws IOException {
        List<IntFunction<String>> kinds = List.of(
                n -> "int x = " + "(".repeat(n) + "1" + ")".repeat(n) + ";" + EMPTY,
                n -> "int main(int x, char **v) {" + "if (x) ".repeat(n) + "work(1); }",
                n -> "int main(void) {" + "_Pragma(\"omp parallel\") ".repeat(n) + "work(1); }",
                n -> lines(n, i -> "#define M" + i + " M" + (i + 1)) + "int M0;" + EMPTY);
        for (IntFunction<String> kind : kinds) {
            run(kind.apply(256)).succeeds();
            run(kind.apply(257)).fails(2, "m.c:", "nested more than 256 deep");
        }
        for (int i = 0; i <= 256; i++) write(i + ".h", i == 0 ? "" : "#include \"" + (i - 1) + ".h\"\n");
        run("#include \"255.h\"\n" + EMPTY).succeeds();
        run("#include \"256.h\"\n" + EMPTY).fails(2, "includes are nested more than 256 deep");
    }

    @Test
    void callDepth() throws IOException {
        String model = "void f(int n) { if (n > 1) f(n - 1); work(1); } int main(void) { f(N); }";
        run(model, "-D", "N=100000").succeeds();
        run(model, "-D", "N=100001").fails(2, "m.c:2:", "limit of 100,000");
    }

    @Test
    void threadsAndDevices() throws IOException {
        run(EMPTY, "--threads", MIB, "--gpus", 1024).succeeds();
        run(EMPTY, "--threads", MIB + 1).fails(2, "1048576 threads (the limit)");
        run(EMPTY, "--gpus", 1025).fails(2, "1024 GPUs (the limit)");
        for (String construct : List.of("parallel num_threads(1048577)", "teams num_teams(1048577)")) {
            run("int main(void) {\n#pragma omp " + construct + "\nwork(1); }").fails(2, "m.c:3:", "limit of 1048576");
        }
    }

    @Test
    void stepsAndMemory() throws IOException {
        String loop = "int main(void) { for (int i = 0; i < 1000; i++) work(i * i % 7); }";
        run(loop, "--max-steps", 1000).succeeds();
        run(loop, "--max-steps", 999).fails(2, "m.c:2:", "limit of 999 steps", "--max-steps");
        run("int main(void) { for (int i = 0; i < 1000; i++) work(1); }", "--max-steps", 9)
                .succeeds();
        String fill = "char a[1 << 20]; int main(void) { for (int i = 0; i < 1 << 20; i += 99) a[i] = 1; work(a[0]); }";
        run(fill, "--max-memory", "2MiB").succeeds();
        run(fill, "--max-memory", "512KiB").fails(2, "m.c:2:", "524288 bytes", "--max-memory");
    }

    @Test
    void machineFile() throws IOException {
        String full = ("#".repeat(63) + "\n").repeat(MIB / 64);
        run(EMPTY, "--machine", write("m.yaml", full)).succeeds();
        run(EMPTY, "--machine", write("m.yaml", full + "\n")).fails(2, "limit of 1 MiB");
        run(EMPTY, "--machine", write("m.yaml", "[".repeat(257))).fails(2, "limit of 256");
    }

    @Test
    void traceLine() throws IOException {
        String trace = run(EMPTY, "--trace", "-").succeeds().out();
        String padded =
                "{\"unknown\":\"" + "x".repeat(16 * MIB - trace.indexOf('\n') - "\"unknown\":\"\",".length()) + "\",";
        Outcome.of("check", write("t.jsonl", padded + trace.substring(1))).succeeds();
        Path past = dir.resolve("t.jsonl.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(past))) {
            out.write((padded + " " + trace.substring(1)).getBytes(UTF_8));
        }
        Outcome.of("check", past).fails(2, "t.jsonl.gz:1:", "limit of 16 MiB");
        Outcome.of("report", past).fails(2, "t.jsonl.gz:1:", "limit of 16 MiB");
    }

    @Test
    void runsOfASweep() throws IOException {
        Path model = write("m.c", EMPTY);
        Path csv = dir.resolve("part.csv");
        Outcome.of("sweep", model, "--seeds", 10_000_000, "--shard", "0/5000000", "--csv", csv)
                .succeeds();
        assertThat(Files.readAllLines(csv)).hasSize(3);
        Outcome.of("sweep", model, "--seeds", 10_000_001).fails(2, "limit of 10000000");
    }

    @Test
    void whatTheHeapCannotHoldIsRefusedAtItsConstruct() throws IOException, InterruptedException {
        inSmallHeap("int main(void) {\n#pragma omp parallel num_threads(1048576)\n; }")
                .fails(2, "m.c:2:", "1048576 simulated threads", "-Xmx");
        inSmallHeap(
                        "void f(void) {\n#pragma omp task\nf(); } int main(void) {\n#pragma omp parallel num_threads(2)\n#pragma omp single\nf(); }")
                .fails(2, "m.c:2:", "endless", "-Xmx");
    }

    @Test
    void aSourceThatFillsTheHeapSaysHowToRaiseIt() throws IOException, InterruptedException {
        inSmallHeap("int main(int x, char **v) {" + "x++;".repeat(MIB / 4) + "}")
                .fails(2, "out of memory", "-Xmx");
    }

    @Test
    void aLargeTableOfNumbersFitsASmallHeap() throws IOException, InterruptedException {
        inSmallHeap("int t[] = {" + "1,-2,".repeat(50_000) + "}; int main(void) { return t[99999] + 2; }")
                .succeeds();
    }

    @Test
    void theRowsOfADeferredCopyNeedNoMemory() throws IOException, InterruptedException {
        assertThat(inSmallHeap("""
                #include <omp.h>
                char a[1000000];
                int main(void) {
                  size_t all[] = {sizeof a, 1}, none[] = {0, 0};
                  omp_target_memcpy_rect_async(omp_target_alloc(sizeof a, 0), a, 1, 2, all, none, none, all, all, 0, 1, 0, 0);
                #pragma omp taskwait
                }"""))
                .satisfies(outcome -> assertThat(outcome.err()).contains(" 1,000,000 "));
    }

    private Outcome inSmallHeap(String model) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of("-Xmx48m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of("run", write("m.c", model).toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), "", said);
    }

    private Outcome run(String model, Object... options) throws IOException {
        Path file = write("m.c", "#include \"ompsim.h\"\n" + model);
        return Outcome.of(
                Stream.concat(Stream.of("run", file), Stream.of(options)).toArray());
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}
