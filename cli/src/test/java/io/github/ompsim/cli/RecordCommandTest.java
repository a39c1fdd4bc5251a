package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code record} and {@code calibrate}, beside the manual's examples. */
class RecordCommandTest {
    @TempDir
    Path directory;

    private Outcome record(String... command) {
        Programs.need("cc");
        return Outcome.in(System.getenv(), "record", "-o", directory.resolve("new/model"), "--", command);
    }

    @Test
    void aProgramWithoutOpenMpLeavesNothing() {
        record("true").fails(2, "true never started OpenMP");
        record("sh", "-c", "exit 7").fails(7, "never started OpenMP, and ended with status 7");
        record("sh", "-c", "kill -9 $$").fails(137, "status 137 (signal 9)");
        record("./absent").fails(2, "cannot run ./absent: No such file");
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void aRecordingKeepsItsSourcesAndHasARowForEachLoop() throws Exception {
        Programs.need("clang-22");
        String loop =
                "(int n) {\n#pragma omp parallel for\nfor (int i = 0; i < n; i++) { volatile int its_own = i; } }";
        Path one = Files.writeString(directory.resolve("one.c"), "void one" + loop);
        Path two = Files.writeString(
                directory.resolve("two.c"),
                "void two" + loop + "void one(int); int main() { one(9); two(9); one(99); }");
        String program = directory.resolve("program").toString();
        ProcessBuilder build = new ProcessBuilder("clang-22", "-g", "-fopenmp", "" + one, "" + two, "-o", program);
        assertThat(build.start().waitFor()).isZero();
        assertThat(record(program).status()).isZero();
        Files.delete(one);
        Path page = directory.resolve("page.html");
        assertThat(Outcome.of("run", directory.resolve("new/model/model.c"), "--report", page)
                        .out()
                        .lines()
                        .filter(line -> line.matches("\\w+\\.c:2 +static.*"))
                        .map(line -> line.substring(0, 5)))
                .containsExactly("one.c", "two.c");
        assertThat(Files.readString(page)).contains("void one(int n)", "void two(int n)");
    }

    @Test
    void sourcesWithLikeNamesEachKeepTheirOwnText() throws Exception {
        Programs.need("clang-22");
        List<String> names = List.of("a b.c", "a+b.c", "a-b.c", "\"<i>.c", "model.c");
        String program = directory.resolve("program").toString();
        List<String> build = new ArrayList<>(List.of("clang-22", "-g", "-fopenmp", "-o", program));
        for (int i = 0; i < names.size(); i++) {
            String text = "int f" + (i + 1) + "(void); int " + (i == 0 ? "main" : "f" + i) + "(void) { // text " + i
                    + " <i>\n#pragma omp parallel\n;\nreturn " + (i < 4 ? "f" + (i + 1) + "()" : "0") + "; }";
            build.add(Files.writeString(directory.resolve(names.get(i)), text).toString());
        }
        assertThat(new ProcessBuilder(build).start().waitFor()).isZero();
        assertThat(record(program).status()).isZero();
        Path page = directory.resolve("page.html");
        Outcome.of("run", directory.resolve("new/model/model.c"), "--report", page);
        assertThat(Files.readString(page))
                .contains("text 0", "text 1", "text 2", "text 3", "text 4")
                .doesNotContain("<i>.c", "text 0 <i>");
    }

    @Test
    void aRunRepeatsWhatARecordingLacksAndBoundsItsKernels() throws IOException {
        Path model = Files.writeString(directory.resolve("model.c"), """
                // Recorded by ompsim from: a
                // Not recorded:
                // - the operations of kernels
                #include "ompsim.h"
                #ifndef BOUND
                #define BOUND 0
                #endif
                int main(void) {
                #pragma omp target
                  work((2 + BOUND) * MS);
                }
                """);
        assertThat(Outcome.of("run", model).out())
                .contains("holds no memory traffic", "not recorded: the operations", "from 1.00 ms to 3.00 ms");
        assertThat(Outcome.of("run", model, "--machine", "milan-128").out())
                .contains("the run takes from 1.00 ms to 3.00 ms")
                .doesNotContain("the kernels take");
    }

    @Test
    void badOptionsAreRefusedBeforeAnythingRuns() throws IOException {
        Path file = Files.writeString(directory.resolve("file"), "kept");
        Path ran = directory.resolve("ran");
        Outcome.of("record", "-o", file.resolve("model"), "--", "touch", ran).fails(2, "file is not a directory");
        Outcome.of("record", "--repeat", 0, "-o", directory, "--", "touch", ran).fails(2, "--repeat");
        Outcome.of("record", "--openmp", file, "-o", directory, "--", "touch", ran)
                .fails(2, "not an OpenMP runtime");
        Outcome.of("calibrate", "--openmp", directory, "-o", file).fails(2, "holds no OpenMP runtime");
        assertThat(directory.toFile().list()).containsExactly("file");
        assertThat(file).hasContent("kept");
    }
}
