package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A recorded program computes what it does alone, on GCC's runtime, or it does not run at all. */
class SameResultsTest {
    @TempDir
    Path directory;

    private String build(String compiler, Path source, String name, String... options) throws Exception {
        // clang brings LLVM's runtime.
        for (String needed : List.of("clang-22", compiler))
            assumeTrue(Compiler.first(List.of(needed), System.getenv()).isPresent(), needed + " is not installed");
        String binary = directory.resolve(name).toString();
        List<String> command = new ArrayList<>(List.of(compiler, "-fopenmp", source.toString(), "-o", binary));
        command.addAll(List.of(options));
        Fixtures.command(command.toArray(String[]::new));
        return binary;
    }

    private static Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("OMP_"));
        environment.putAll(Map.of("OMP_WAIT_POLICY", "passive", "OMP_CANCELLATION", "true", "OMP_PLACES", "threads"));
        return environment;
    }

    private static Recorder.Outcome record(String... command) throws IOException {
        return new Recorder(List.of(command), environment())
                .quiet()
                .staticParts(1)
                .record(note -> {});
    }

    @ParameterizedTest
    @Timeout(300) // Several of the faults are hangs.
    @CsvSource({"gcc, loops.c, 387", "gcc, constructs.c, 18", "gfortran, loops.f90, 9"})
    void theResultsAreThoseOfARunAlone(String compiler, String source, int lines) throws Exception {
        String program = build(compiler, Path.of("src/test/resources/record", source), "program");
        Path alone = directory.resolve("alone");
        ProcessBuilder plain = new ProcessBuilder(program, alone.toString());
        plain.environment().clear();
        plain.environment().putAll(environment());
        assertThat(plain.start().waitFor()).isZero();

        Path recorded = directory.resolve("recorded");
        Recorder.Outcome outcome = record(program, recorded.toString());
        assertThat(outcome.problem()).isEmpty();
        assertThat(outcome.status()).isZero();
        assertThat(Files.readAllLines(recorded)).hasSize(lines).containsExactlyElementsOf(Files.readAllLines(alone));
    }

    @Test
    void theRunWithManyThreadsChangesNoFile() throws Exception {
        String program = build("gcc", source("m.c", """
                int main(void) {
                  int runs = 0;
                  FILE *state = fopen("state", "r+"), *fresh = fopen("fresh", "w");
                  fscanf(state, "%d", &runs);
                  rewind(state);
                  fprintf(state, "%d", runs + 1);
                  fprintf(fopen("log", "a"), "%d threads", omp_get_max_threads());
                  fprintf(fresh, "run %d", runs + 1);
                  fclose(fresh);
                  @parallel for~for (int i = 0; i < 1000; i++) for (volatile int k = 0; k < 9 * i; k++) {}
                  return rename("fresh", "result") || (runs && remove("keep"));
                }"""), "program");
        Files.writeString(directory.resolve("state"), "0");
        Files.writeString(directory.resolve("keep"), "kept");
        String script = "cd \"$0\" && " + program + " && cat result >> all && cat result > new && mv new last"
                + " && mkdir d$OMP_NUM_THREADS && ln -sfn d$OMP_NUM_THREADS latest && ln -f last hard"
                + " && ln -s keep brief && cat brief && rm brief"
                + " && { [ $OMP_NUM_THREADS = 2 ] || mv keep $(mktemp -p d16); }";
        Map<String, String> environment = environment();
        environment.put("OMP_NUM_THREADS", "2");
        List<String> notes = new ArrayList<>();
        new Recorder(List.of("sh", "-c", script, directory.toString()), environment)
                .quiet()
                .staticParts(16)
                .record(notes::add);

        assertThat(notes).anyMatch(note -> note.contains("again with 16")).noneMatch(note -> note.contains("not used"));
        Map.of("state", "1", "log", "2 threads", "result", "run 1", "all", "run 1", "last", "run 1", "keep", "kept")
                .forEach((name, text) -> assertThat(directory.resolve(name)).hasContent(text));
        assertThat(Files.readSymbolicLink(directory.resolve("latest"))).hasToString("d2");
        assertThat(directory.toFile().list())
                .containsExactlyInAnyOrder("m.c program state keep log result all last d2 d16 latest hard".split(" "));
    }

    private Path source(String name, String text) throws IOException {
        String lines = text.replace("~", "\n").replace("@", "\n#pragma omp ");
        return Files.writeString(directory.resolve(name), "#include <omp.h>\n#include <stdio.h>\n" + lines + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            detach            | omp_event_handle_t e; @task detach(e)~{} omp_fulfill_event(e);
            omp_alloc         | omp_free(omp_alloc(8, omp_default_mem_alloc), omp_default_mem_alloc);
            target constructs | @target map(n)~n++;
            omp_target_alloc  | omp_target_alloc(8, 0);
            omp_get_max_teams | omp_get_max_teams();
            error directive   | @error at(execution) severity(warning)~
            """)
    void whatLlvmLacksIsRefusedByNameBeforeTheProgramRuns(String name, String statements) throws Exception {
        Path source = source("m.c", "int main(int n, char **v) { fopen(v[1], \"w\"); @parallel~;" + statements + "}");
        String program = build("gcc", source, "program");
        Path ran = directory.resolve("ran");
        assertThatThrownBy(() -> record(program, ran.toString())).hasMessageContaining(name);
        assertThat(ran).doesNotExist();
    }

    @Test
    void soIsWhatTheLoaderMustBindAtOnce() throws Exception {
        Path source = source("m.c", "int main(void) { omp_alloc(8, 0); return omp_get_max_teams(); }");
        String program = build("gcc", source, "program", "-Wl,-z,now");
        assertThatThrownBy(() -> record(program)).hasMessageContaining("lacks: omp_alloc, omp_get_max_teams\n");
    }

    @Test
    void soIsWhatALibraryNeedsUnderAScript() throws Exception {
        String library = build("gcc", source("l.c", "void f(void) { omp_alloc(8, 0); }"), "l.so", "-shared", "-fPIC");
        String program = build("gcc", source("m.c", "void f(void); int main(void) { f(); }"), "program", library);
        assertThatThrownBy(() -> record("sh", "-c", program + "; true")).hasMessageContaining("omp_alloc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            if (fork()) return wait(0), 0;           | FORKED
            omp_pause_resource_all(omp_pause_hard);  | ENDED_EARLY
            if (!fork()) return 0; wait(0);          |
            """)
    void regionsThatNoLogHoldsAreListed(String between, Omission expected) throws Exception {
        String text = "#include <sys/wait.h>~#include <unistd.h>~volatile int v; int main(void) { @parallel~v = 1;"
                + between + "@parallel~v = 2; }";
        Model model = record(build("clang-22", source("m.c", text), "program"))
                .model()
                .orElseThrow();
        assertThat(model.omissions())
                .filteredOn(each -> !each.equals(Omission.TRAFFIC.text))
                .isEqualTo(expected == null ? List.of() : List.of(expected.text));
    }

    @Test
    void aPlugInWithItsOwnRuntimeIsRecorded() throws Exception {
        String loop = "int f(size_t n) { int s = 0; @for schedule(dynamic)~for (size_t i = n; i > 0; i--) s++;"
                + "@parallel for schedule(dynamic) reduction(+ : s)~for (size_t i = n; i > 0; i--) s++; return s; }";
        String library = build("gcc", source("l.c", loop), "l.so", "-shared", "-fPIC");
        Path host = source(
                "m.c",
                "#include <dlfcn.h>~int main(int n, char **v) {"
                        + "return ((int (*)(size_t))dlsym(dlopen(v[1], RTLD_NOW), \"f\"))(21); }");
        Recorder.Outcome outcome = record(build("gcc", host, "program", "-fno-openmp", "-ldl"), library);
        assertThat(outcome.status()).isEqualTo(42);
        assertThat(outcome.model().orElseThrow().loops()).anyMatch(line -> line.contains("21 iterations"));
    }
}
