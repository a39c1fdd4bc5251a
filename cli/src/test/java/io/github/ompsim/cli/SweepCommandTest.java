package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepCommandTest {
    static final String MODEL = """
            #include "ompsim.h"
            #ifndef COST
            #define COST 100 * i
            #endif
            #ifndef N
            #define N 8
            #endif
            int main(void) {
            #pragma omp parallel for schedule(runtime)
              for (int i = 0; i < N; i++) work(COST);
            }
            """;

    @TempDir
    Path directory;

    private Path model;
    private Path csv;

    @BeforeEach
    void writeModel() throws IOException {
        model = Files.writeString(directory.resolve("m.c"), MODEL);
        csv = directory.resolve("out.csv");
    }

    private Outcome sweep(String options, Object... more) {
        return Outcome.of("sweep", model, options.split(" "), more);
    }

    private List<String> column(String name) throws IOException {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        return CSVParser.parse(Files.readString(csv), format).stream()
                .map((CSVRecord row) -> row.get(name))
                .toList();
    }

    @Test
    void eachCombinationHasARowAndARank() throws IOException {
        String out = sweep("--machine ideal --threads 1,2 --schedule STATIC --schedule static,1 --csv", csv)
                .succeeds()
                .out();
        assertThat(column("threads")).containsExactly("1", "1", "2", "2");
        assertThat(column("schedule")).containsExactly("STATIC", "static,1", "STATIC", "static,1");
        assertThat(column("makespan_ns")).containsExactly("2800", "2800", "2200", "1600");
        assertThat(column("bound_ns")).containsExactly("2800", "2800", "1400", "1400");
        assertThat(out)
                .contains("runtime spec (GCC's")
                .containsPattern("1 +2 +static,1 +1.60 us +0.0% +14.3%")
                .containsPattern("3 tie +1 +STATIC")
                .doesNotContain("searched");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("m.c", "out.csv");
    }

    /** The iterations take 0 to 700 ns, and the second of two threads has 2,200 ns of the 2,800. */
    @Test
    void teamsAreComparedAndTheCauseIsNamed() throws IOException {
        String options = "--machine ideal --env OMP_NUM_THREADS=1 --env OMP_NUM_THREADS=2 --schedule static";
        String text = sweep(options, "--csv", csv).succeeds().out();
        assertThat(column("breakdown_imbalance_ns")).containsExactly("0", "800");
        assertThat(text)
                .containsPattern("Threads +time +speed-up +efficiency +useful work +imbalance")
                .containsPattern("2 +2.20 us +1.27 +63.6% +63.6% +36.4%")
                .contains("grows most is imbalance: from 0.0% to 36.4% of the time");
        assertThat(Outcome.of("merge", csv).succeeds().out()).endsWith(text.substring(text.indexOf('\n')));
        assertThat(sweep(options, "--json").succeeds().out())
                .contains("\"growing\":\"imbalance\"", "\"breakdown\":{\"work\":1400,\"imbalance\":800}");
    }

    @Test
    void aVariableTakesEachOfItsValues() throws IOException {
        String schedules = " --env OMP_SCHEDULE=static,1 --env OMP_SCHEDULE=static,4 --env OMP_SCHEDULE=static,1";
        String out = sweep(
                        "--machine ideal --threads 2 --no-search --env OMP_DYNAMIC=false -D N=8 -D N=4" + schedules,
                        "--csv",
                        csv)
                .succeeds()
                .out();
        assertThat(column("makespan_ns")).containsExactly("1600", "2200", "400", "600");
        assertThat(column("env")).containsOnly("OMP_SCHEDULE=static,1", "OMP_SCHEDULE=static,4");
        assertThat(out).containsPattern("1 +2 +as written +N=4 +OMP_SCHEDULE=static,1 +400 ns");
        sweep("--machine ideal --no-search --env OMP_NUM_THREADS= --env OMP_NUM_THREADS=3 --csv", csv)
                .succeeds();
        assertThat(column("threads")).containsExactly("4", "3");
        sweep("--env OMP_PROC_BIND=close --env OMP_PROC_BIND=near").fails(2, "OMP_PROC_BIND=near");
        sweep("--threads 2 --env OMP_NUM_THREADS=3 --env OMP_NUM_THREADS=4").fails(2, "OMP_NUM_THREADS", "--threads");
    }

    /** On 4 threads, perfect scaling would leave 1 of the kernel's 4 ms. */
    @Test
    void aCauseWhoseShareStaysTheSameIsNotSaidToGrow() throws IOException {
        Path model = Files.writeString(
                directory.resolve("k.c"), "#include <ompsim.h>\nint main(void) {\n#pragma omp target\nwork(4 * MS);}");
        assertThat(Outcome.of("sweep", model, "--machine", "ideal", "--threads", "1,4")
                        .succeeds()
                        .out())
                .contains("the time in kernels does not divide: it takes 3.00 ms longer");
    }

    @Test
    void eachMachineIsToldWithWhatIsKnownOfItsError() throws IOException {
        Path own = Files.writeString(directory.resolve("own.yaml"), "host: {cores: 2}");
        String machines = "--machine rome-128 --machine a100 --machine laptop --machine ideal --machine";
        assertThat(sweep("--threads 2 --no-search " + machines, own).succeeds().out())
                .contains(
                        "The error of rome-128 is",
                        "Only the GPU of a100 is checked",
                        "laptop has not been checked",
                        "ideal stands for no hardware",
                        own + " is not known",
                        "states all its costs");
    }

    @Test
    void aSearchAddsNoRows() throws IOException {
        Outcome outcome = Outcome.in(
                Map.of("OMP_NUM_THREADS", "2"), "sweep", model, "--machine=ideal", "--seeds=2", "--csv", csv, "--json");
        assertThat(column("threads")).containsExactly("2", "2");
        assertThat(column("schedule")).containsExactly("", "");
        assertThat(column("seed")).containsExactly("0", "1");
        assertThat(outcome.succeeds().out()).contains("\"line\":9,\"clause\":\"schedule(", "\"before_ns\":2200");
    }

    @Test
    void aUsersScheduleIsSweptAndReported() throws IOException {
        Path mine = Files.writeString(
                directory.resolve("My.java"),
                "import io.github.ompsim.schedule.*; class My implements Schedule { public String name() { return \"my\"; }"
                        + " public Dispatcher open(Loop loop) { return Schedules.builtIn().get(\"dynamic\").open(loop); } }");
        Path page = directory.resolve("page.html");
        sweep("--force-schedule static --force-schedule", mine + ",4", "--csv", csv, "--report", page)
                .succeeds();
        assertThat(column("schedule")).containsExactly("static", mine + ",4");
        assertThat(column("chunks")).containsExactly("8", "2");
        assertThat(page).content().contains("My.java");
    }

    @Test
    void badInputFailsAtOnceAndChangesNothing() throws IOException {
        Files.writeString(csv, "old");
        sweep("--threads 1,2 --seeds 5000001 --csv", csv).fails(2, "10000002 runs", "limit");
        sweep("--threads 1,2 --seeds 9e18 --csv", csv).fails(2, "limit");
        sweep("--seeds 0 --csv", csv).fails(2, "at least 1 seed");
        sweep("--threads 2,0 --csv", csv).fails(2, "not 0");
        sweep("--schedule static --schedule fastest --csv", csv).fails(2, "unknown schedule 'fastest'");
        sweep("--shard 2/2 --csv", csv).fails(2, "K from 0");
        sweep("--shard 0/2").fails(2, "needs --csv");
        sweep("--slurm --slurm-tasks 1001 --csv", csv).fails(2, "1000");
        sweep("-D N=1 -D N=x --csv", csv).fails(2, "m.c:10:", "with N=x");
        sweep("--csv", model).fails(2, "--csv would overwrite the input");
        sweep("--report -").fails(2, "--report needs a file");
        sweep("--csv", directory.resolve("none/out.csv")).fails(2, "cannot write");
        assertThat(csv).hasContent("old");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("m.c", "out.csv");
    }

    @Test
    void tripsAndArgumentsReachEveryRun() throws IOException {
        Files.writeString(model, "#include \"ompsim.h\"\nint main(int n, char **v) {\nwhile (n) work(n * N); }");
        sweep("-D N=1 -D N=10 --trips m.c:3=7 --csv", csv, "--", "a", "b").succeeds();
        assertThat(column("makespan_ns")).containsExactly("21", "210");
    }

    @Test
    void aFailingRunIsNamed() throws IOException {
        Files.writeString(model, "#include <omp.h>\nint main(void) { return omp_get_max_threads() == 3; }");
        sweep("--threads 2,3,4 --csv", csv).fails(1, "exit status 1", "3 threads", "seed 0");
        assertThat(csv).doesNotExist();
    }

    @Test
    void aKilledSweepResumes() throws Exception {
        String options = "-D N=20000 -D COST=exponential(99) --schedule guided --seeds 400 --csv";
        Path journal = directory.resolve("out.csv.resume");
        Process process = Words.start(Map.of(), directory, "sweep", model, "--jobs=1", options.split(" "), csv);
        Words.await(() -> journal.toFile().length() > 200);
        process.destroyForcibly().waitFor();
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("m.c", "out.csv.resume", "printed");

        assertThat(sweep(options, csv).succeeds().err()).containsPattern("[1-9][0-9]* of 400 runs are done");
        sweep(options, directory.resolve("whole.csv")).succeeds();
        assertThat(csv).hasSameBinaryContentAs(directory.resolve("whole.csv"));
        assertThat(journal).doesNotExist();
    }
}
