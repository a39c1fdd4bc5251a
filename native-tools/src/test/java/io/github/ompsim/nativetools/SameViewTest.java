package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Program;
import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Data;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.TaskFlags;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Generator;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A native tool is told just what a Java tool is. */
class SameViewTest {
    static final int CASES = Integer.getInteger("cases", 25);

    static List<Path> programs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../reference/programs"))) {
            return files.sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void theProbeWritesTheSimulatorsOwnTrace(Path file) throws IOException {
        Program program = new CReader().read(file);
        Map<String, String> variables = new HashMap<>();
        Matcher line = Pattern.compile("// env: (.*)").matcher(Files.readString(file));
        for (String variable : line.find() ? line.group(1).split(" ") : new String[0]) {
            variables.put(variable.split("=")[0], variable.split("=")[1]);
        }
        for (Profile profile : List.of(Profile.LLVM_16, Profile.LLVM_18, Profile.LLVM_22, Profile.LLVM_MAIN)) {
            Simulation simulation =
                    Simulation.of(program).machine(Machines.standard()).profile(profile);
            variables.forEach((name, value) -> {
                if (name.startsWith("OMP_")) simulation.env(name, value);
            });
            compareTraces(simulation, variables, profile);
        }
    }

    @Test
    void andSoItDoesForGeneratedPrograms() throws IOException {
        for (int i = 0; i < CASES; i++) {
            Case generated = new Generator().generate(i);
            compareTraces(generated.simulation(), Map.of("PROBE_EMI", i % 3 == 0 ? "0" : "1"), generated);
        }
    }

    private static void compareTraces(Simulation simulation, Map<String, String> variables, Object what)
            throws IOException {
        Set<Callback<?>> skipped = new HashSet<>();
        for (String name : variables.getOrDefault("PROBE_SKIP", "").split(",")) {
            if (!name.isEmpty()) skipped.add(Callback.named(name));
        }
        ByteArrayOutputStream own = new ByteArrayOutputStream();
        TraceWriter writer = new TraceWriter(own);
        simulation.observer(new Probe(writer, skipped, !"0".equals(variables.get("PROBE_EMI"))));
        NativeTool probe = Tools.tool(Path.of("../probe/probe.c"), Sanitizer.NONE, Profile.Abi.OPENMP_5);
        String hosted = Tools.printed(probe, simulation, run -> {
            variables.forEach(run::env);
            return run.simulatedClock(true);
        });
        writer.flush();
        assertThat(renumbered(hosted)).as("%s", what).contains("finalize").isEqualTo(renumbered(own.toString(UTF_8)));
    }

    /** Only code pointers differ: a native tool's point into a library. */
    private static String renumbered(String trace) {
        Map<String, Integer> numbers = new HashMap<>(Map.of("0", 0));
        return Pattern.compile("\"codeptr\":\"0x(\\w+)\"")
                .matcher(trace)
                .replaceAll(code -> "code " + numbers.computeIfAbsent(code.group(1), address -> numbers.size()));
    }

    @Test
    void inquiriesAnswerAlike() {
        for (int i = 0; i < CASES; i++) {
            Case generated = new Generator().generate(1000 + i);
            Inquirer java = new Inquirer();
            String hosted = Tools.printed(
                    Tools.tool("inquirer.c"), "", generated.simulation().observer(java));
            assertThat(hosted).as("%s", generated).isNotEmpty().isEqualTo(java.text.toString());
        }
    }

    @Test
    void aChunkFindsWhatTheChunksBeforeItHaveSet() {
        Simulation model = Tools.model("""
                #include <omp.h>
                int main(void) {
                #pragma omp parallel for schedule(dynamic) num_threads(1)
                  for (int i = 0; i < 7; i++)
                    if (i % 3 == 2) omp_set_num_threads(i + 1);
                }""");
        assertThat(Tools.printed(Tools.tool("chunks.c"), "", model)).isEqualTo("2 2 2 3 3 3 6 ");
    }

    /** The twin of inquirer.c. */
    private static final class Inquirer implements Tool {
        final StringBuilder text = new StringBuilder();
        private long ids;

        @Override
        public boolean initialize(Ompt ompt) {
            ompt.set(Callback.IMPLICIT_TASK, (endpoint, parallel, task, actual, index, flags) -> inquire(ompt));
            ompt.set(Callback.TASK_SCHEDULE, (prior, status, next) -> inquire(ompt));
            ompt.set(Callback.SYNC_REGION_WAIT, (kind, endpoint, parallel, task, code) -> inquire(ompt));
            ompt.set(Callback.TARGET_SUBMIT_EMI, (endpoint, target, op, teams) -> inquire(ompt));
            ompt.set(Callback.DISPATCH, (parallel, task, kind, chunk) -> inquire(ompt));
            return true;
        }

        private long id(Data data) {
            if (data.value == 0) data.value = ++ids;
            return data.value;
        }

        private void inquire(Ompt ompt) {
            text.append("%d %d %x %d %d %d"
                    .formatted(
                            id(ompt.threadData()),
                            ompt.state().number(),
                            ompt.waitId(),
                            ompt.procId(),
                            ompt.placeNum(),
                            ompt.partitionPlaceNums().size()));
            boolean moving = false;
            for (int level = 0; level < 8 && ompt.taskInfo(level) != null; level++) {
                Ompt.TaskInfo task = ompt.taskInfo(level);
                long enter = moving ? 0 : Long.signum(task.frame().enterFrame);
                moving |= (task.flags() & (TaskFlags.IMPLICIT | TaskFlags.INITIAL)) == 0;
                text.append(" task %d %x %x %d %d"
                        .formatted(
                                id(task.task()),
                                task.flags(),
                                enter,
                                task.parallel() == null ? 0 : id(task.parallel()),
                                task.threadNum()));
            }
            for (int level = 0; ompt.parallelInfo(level) != null; level++) {
                Ompt.ParallelInfo region = ompt.parallelInfo(level);
                text.append(" region %d %d".formatted(id(region.parallel()), region.teamSize()));
            }
            Ompt.TargetInfo target = ompt.targetInfo();
            if (target != null)
                text.append(" target %d %d %d".formatted(target.device(), target.targetId(), target.hostOpId()));
            text.append('\n');
        }
    }
}
