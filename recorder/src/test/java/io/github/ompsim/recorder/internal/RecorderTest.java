package io.github.ompsim.recorder.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.Loss;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.system.internal.Compiler;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records real programs. They spend CPU time and their shares are compared, so a busy computer changes little. */
class RecorderTest {
    private static final Path PROGRAMS = Path.of("src/test/resources/record");

    @TempDir
    Path directory;

    private static void need(String program) {
        boolean found = Compiler.first(List.of(program), System.getenv()).isPresent();
        assumeTrue(found, program + " is not installed");
    }

    private String build(String compiler, Path source, String... options) throws Exception {
        need("clang-22"); // It brings LLVM's runtime.
        need(compiler);
        String binary = directory.resolve("program").toString();
        List<String> command =
                new ArrayList<>(List.of(compiler, "-g", "-O1", "-fopenmp", source.toString(), "-o", binary, "-lm"));
        command.addAll(List.of(options));
        Fixtures.command(command.toArray(String[]::new));
        return binary;
    }

    private static Recorder recorder(String... command) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.keySet().removeIf(name -> name.startsWith("OMP_"));
        environment.putAll(Map.of("OMP_NUM_THREADS", "2", "OMP_WAIT_POLICY", "passive"));
        return new Recorder(List.of(command), environment).quiet();
    }

    private Model record(Recorder recorder) throws IOException {
        Recorder.Outcome outcome = recorder.record(note -> {});
        assertThat(outcome.problem()).isEmpty();
        assertThat(outcome.status()).isZero();
        Model model = outcome.model().orElseThrow();
        model.write(directory.resolve("model"));
        return model;
    }

    private Simulation simulation() {
        return Simulation.of(new CReader().read(directory.resolve("model/model.c")))
                .machine(Machines.preset("ideal"));
    }

    private static String source(Model model) {
        return model.files().get(Model.SOURCE);
    }

    private static Result.LoopTime longest(Result result) {
        return Collections.max(result.loops(), Comparator.comparingLong(Result.LoopTime::timeNs));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"clang-22;static", "clang-22;static,2", "clang-22;runtime", "gcc;static", "gcc;guided"})
    void twoThreadsShowHowALoopRisesOnEight(String compiler, String schedule) throws Exception {
        Model model = record(recorder(build(compiler, PROGRAMS.resolve("rising.c"), "-DSCHEDULE=" + schedule))
                .staticParts(64));
        assertThat(source(model)).contains("schedule(" + schedule.replace(",", ", ") + ")", "rising.c:");

        Result blocks = simulation().threads(8).forceSchedule("static").run();
        Result.LoopTime loop = longest(blocks);
        assertThat(loop.position().line()).isBetween(6, 7);
        assertThat(loop.busyNs()).isCloseTo(100_000_000, withinPercentage(40));
        assertThat(blocks.serialNs()).isBetween(12_000_000L, 80_000_000L);
        // The last eighth holds 15/64 of a triangle. Two steps, as two threads would show, give it 12/64.
        assertThat(64.0 * (double) loop.timeNs() / (double) loop.busyNs()).isBetween(13.0, 19.0);
        assertThat(longest(simulation().threads(8).forceSchedule("dynamic").run())
                        .imbalance())
                .isLessThan(0.25);
    }

    @ParameterizedTest
    @ValueSource(strings = {"static, 3", "guided, 3"})
    void anOrderedLoopOfGccKeepsItsClause(String schedule) throws Exception {
        Path source = Files.writeString(directory.resolve("ordered.c"), """
                volatile int last;
                int main(void) {
                #pragma omp parallel for ordered schedule(SCHEDULE)
                  for (int i = 0; i < 60; i++)
                #pragma omp ordered
                    last = i;
                  return last != 59;
                }
                """);
        assertThat(source(record(
                        recorder(build("gcc", source, "-DSCHEDULE=" + schedule)).staticParts(1))))
                .contains("schedule(" + schedule + ")");
    }

    @Test
    void aFortranLoopAnswersToTheSchedule() throws Exception {
        Model model = record(
                recorder(build("gfortran", PROGRAMS.resolve("rising.f90"))).repeat(2));
        assertThat(model.loops()).anyMatch(loop -> loop.matches("rising.f90:[67]: 1000 iterations.*"));
        assertThat(longest(simulation().threads(4).schedule("static").run()).imbalance())
                .isGreaterThan(0.25);
        assertThat(longest(simulation().threads(4).schedule("dynamic,10").run()).chunks())
                .isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "gcc"})
    void timeStepsAreFolded(String compiler) throws Exception {
        String program = build(compiler, PROGRAMS.resolve("steps.c"));
        Model model = record(recorder(program, "300").staticParts(1));
        assertThat(source(model)).contains("i < 300;", "schedule(dynamic, 4)", "omp critical", "omp single");
        assertThat(source(model).split("omp parallel")).hasSize(3);
        assertThat(model.files().values().stream().mapToInt(String::length).sum())
                .isLessThan(6000);
        assertThat(simulation().run().callbacks()).containsEntry("mutex_acquired", 300L * 16);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "gcc"})
    void tasksKeepTheirTreeAndDependences(String compiler) throws Exception {
        record(recorder(build(compiler, PROGRAMS.resolve("tasks.c"))).repeat(2).staticParts(1));
        Result wide = simulation().threads(64).run();
        assertThat(wide.callbacks()).containsEntry("task_create", 126L + 60);
        // Of 124 ms, a leaf and then a chain of 20 ms are the longest path.
        assertThat(wide.workNs()).isBetween(90_000_000L, 200_000_000L);
        assertThat(wide.makespanNs() - wide.serialNs()).isBetween(15_000_000L, 45_000_000L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "gcc"})
    void everyFormOfLoopStillRunsRightAndTheModelRunsForReal(String compiler) throws Exception {
        Model model =
                record(recorder(build(compiler, PROGRAMS.resolve("forms.c"))).staticParts(1));
        assertThat(model.loops())
                .anyMatch(loop -> loop.contains(" 13331 iterations"))
                .anyMatch(loop -> loop.contains(" 8981 iterations"));
        assertThat(source(model))
                .contains("monotonic: dynamic, 700", "omp ordered", "num_threads(3)", "omp_set_lock", "taskgroup");
        assertThat(model.omissions())
                .contains(Omission.LEAGUE.text, Omission.TASKLOOP.text, Omission.TASKWAIT_DEPEND.text);
        assertThat(simulation().threads(2).run().callbacks()).containsEntry("mutex_acquired", 30L + 192);
        assertThat(simulation().threads(7).forceSchedule("guided").run().exitStatus())
                .isZero();

        ProcessBuilder real =
                new ProcessBuilder(build(compiler, directory.resolve("model/model.c"), "-O0", "-I../include"));
        real.environment().put("OMP_WAIT_POLICY", "passive");
        assertThat(real.start().waitFor()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "gcc"})
    void timeStepsThatDifferByChanceAreFoldedToo(String compiler) throws Exception {
        Model model = record(
                recorder(build(compiler, PROGRAMS.resolve("chance.c")), "200").staticParts(1));
        assertThat(source(model)).contains("i < 200;").containsOnlyOnce("omp parallel");
    }

    @Test
    void whatTheProgramChoosesStaysOnALargerTeam() throws Exception {
        // In a single run, a stall of the virtual machine would count as the first thread's work.
        Model model = record(recorder(build("clang-22", PROGRAMS.resolve("roles.c")))
                .repeat(3)
                .staticParts(128));
        assertThat(model.loops()).isEmpty();
        assertThat(source(model)).containsOnlyOnce("num_threads(2)");
        assertThat(simulation().threads(16).run().callbacks()).containsEntry("task_create", 4L + 6);
        assertThat(simulation().machine(Machines.standard()).run().estimated()).isFalse();
    }

    private Result triadOn(String machine, String compiler, String... options) throws Exception {
        return sampled("triad.c", machine, compiler, options);
    }

    private Result sampled(String program, String machine, String compiler, String... options) throws Exception {
        record(recorder(build(compiler, PROGRAMS.resolve(program), options))
                .staticParts(1)
                .traffic(true));
        return simulation().machine(Machines.preset(machine)).run();
    }

    @ParameterizedTest
    @ValueSource(strings = {"clang-22", "gcc"})
    void aStreamOnTwoThreadsSaturatesALargerMachine(String compiler) throws Exception {
        Result.LoopTime loop = longest(triadOn("icelake-64", compiler));
        double bandwidth = Machines.preset("icelake-64").host().bandwidth();
        assertThat(loop.position().file()).isEqualTo("triad.c");
        // Ten runs move three arrays, and this machine does not read what it only writes.
        assertThat((double) loop.timeNs()).isCloseTo(10 * 3 * 64e6 * 1e9 / bandwidth, withinPercentage(5));
    }

    @Test
    void theCodeAfterABarrierWithNoPlaceIsNotTakenForTheRegionsStart() throws Exception {
        Result result = sampled("orphan.c", "icelake-64", "gcc", "-O2");
        double bandwidth = Machines.preset("icelake-64").host().bandwidth();
        assertThat((double) longest(result).timeNs()).isCloseTo(10 * 3 * 64e6 * 1e9 / bandwidth, withinPercentage(5));
        assertThat(result.assumptions()).doesNotContain("not recorded: " + Omission.SMALL_RUNS.text);
    }

    @Test
    void aRecordingKnowsWhoTouchedItsPagesFirstAndWhatFits() throws Exception {
        Result serial = triadOn("two-socket", "clang-22", "-DSERIAL_START");
        assertThat(serial.losses()).anyMatch(loss -> loss.kind() == Loss.Kind.REMOTE_MEMORY);
        // Its 192 MB fit the 512 MiB of this machine's caches, so they come faster than from its memory.
        Result parallel = triadOn("milan-128", "clang-22");
        assertThat(parallel.losses()).noneMatch(loss -> loss.kind() == Loss.Kind.REMOTE_MEMORY);
        assertThat((double) parallel.loops().get(1).timeNs()).isLessThan(10 * 4 * 64e6 / 340);
    }

    @Test
    void fieldsThatFitOnlyOneAtATimeComeFromMemory() throws Exception {
        Result result = sampled("fields.c", "milan-128", "clang-22");
        double bandwidth = Machines.preset("milan-128").host().bandwidth();
        // Their 768 MB miss its caches, and a line is read before it is written.
        assertThat((double) longest(result).timeNs()).isGreaterThan(0.8 * 96 * 2 * 32e6 * 1e9 / bandwidth);
        assertThat(result.assumptions()).contains("not recorded: " + Omission.TURNS.text);
    }

    @Test
    void smallRunsOfALoopDoNotGetTheTrafficOfItsSample() throws Exception {
        Result result = sampled("fields.c", "icelake-64", "gcc", "-DSHRINK");
        // The program writes 104 MB. A sample's bytes in every run would be 32 GB, or 500 MB for each of 64 cores.
        double core = Machines.preset("icelake-64").host().coreBandwidth();
        assertThat((double) longest(result).timeNs()).isLessThan(0.1 * 500e6 * 1e9 / core);
    }

    @ParameterizedTest
    @CsvSource({"clang-22, -DUP", "gcc, -DUP", "gcc, -DDOWN"})
    void theFinestOfSeveralGridsComesFromMemory(String compiler, String order) throws Exception {
        Result result = sampled("grids.c", "icelake-64", compiler, order);
        double bandwidth = Machines.preset("icelake-64").host().bandwidth();
        // Ten cycles move three arrays of 128 MiB. The coarser grids add at most a seventh.
        assertThat((double) longest(result).timeNs())
                .isCloseTo(10.0 * 3 * (1 << 27) * 1e9 / bandwidth, withinPercentage(30));
        if (compiler.equals("gcc"))
            assertThat(result.assumptions()).contains("not recorded: " + Omission.SMALL_RUNS.text);
    }

    @Test
    void aKernelIsTimedByItsTrafficOnTheSimulatedGpu() throws Exception {
        String[] options =
                Stream.concat(Stream.of(offloading()), Stream.of("-DGPU")).toArray(String[]::new);
        Result result = triadOn("h100", "clang-22", options);
        Result.KernelTime kernel = result.kernels().get(0);
        assertThat(kernel.position().file() + ":" + kernel.position().line()).isEqualTo("triad.c:12");
        assertThat((double) kernel.timeNs()).isCloseTo(10 * 4 * 64e6 / 3000, withinPercentage(10));
        assertThat(result.losses()).noneMatch(loss -> loss.kind() == Loss.Kind.UNDERFILLED_GPU);
    }

    @Test
    void furtherRunsThatFailStillLeaveAModelThatSaysSo() throws Exception {
        String program = build("clang-22", PROGRAMS.resolve("rising.c"), "-DSCHEDULE=static");
        Model model = record(recorder("sh", "-c", "[ -z \"$OMPSIM_COPIES\" ] && exec \"$0\"", program)
                .staticParts(8));
        assertThat(model.omissions()).contains(Omission.STATIC_PROFILES.text, Omission.TRAFFIC.text);
        assertThat(simulation().run().assumptions())
                .anyMatch(note -> note.contains("holds no memory traffic"))
                .contains("not recorded: " + Omission.STATIC_PROFILES.text);
    }

    private static String[] offloading() throws Exception {
        need("llvm-config-22");
        String library = Fixtures.command("llvm-config-22", "--libdir").strip();
        String target = Fixtures.command("llvm-config-22", "--host-target").strip();
        need("clang-linker-wrapper-22");
        return new String[] {"-fopenmp-targets=" + target, "-Wl,-rpath," + library};
    }

    @Test
    void transfersAndKernelsAreKept() throws Exception {
        record(recorder(build("clang-22", PROGRAMS.resolve("offload.c"), offloading()))
                .traffic(false));
        assertThat(simulation().run().losses()).noneMatch(loss -> loss.kind() == Loss.Kind.UNDERFILLED_GPU);
        Result.DeviceTime device = simulation().run().devices().get(0);
        assertThat(device.kernels()).isEqualTo(6);
        assertThat(device.bytesTo()).isEqualTo(6 * 8000);
        assertThat(device.bytesFrom()).isEqualTo(5 * 32000 + 8000);
    }

    @Test
    void aRecordingWithNoChecksumsIsSetAsideWithItsTables() throws IOException {
        String old = "// Recorded by ompsim from: a\nmeasured(\"loop-1.csv\", i)";
        Files.writeString(directory.resolve("loop-1.csv"), "1");
        Files.writeString(directory.resolve(Model.SOURCE), old);
        Files.writeString(directory.resolve("loop-2.csv"), "the user's");
        new Model(Map.of(Model.SOURCE, "new"), List.of(), List.of()).write(directory);
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("model.c", "loop-2.csv", "earlier-1");
        assertThat(directory.resolve("earlier-1").toFile().list()).containsExactlyInAnyOrder("model.c", "loop-1.csv");
    }
}
