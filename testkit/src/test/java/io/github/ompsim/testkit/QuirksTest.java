package io.github.ompsim.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.DeviceTracing;
import io.github.ompsim.ompt.Endpoint;
import io.github.ompsim.ompt.Frame;
import io.github.ompsim.ompt.Ompt;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.TraceBuffer;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.traces.Probe;
import io.github.ompsim.traces.TraceWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each quirk, switched on alone, changes the stream of events as its cases in {@code quirks.txt} say. */
class QuirksTest {
    private static final String PRELUDE = "#include \"ompsim.h\"\nint x;\ndouble a[10], b[20];\n%sint main(void) {\n";
    private static final String GLOBAL = "long on_device;\n#pragma omp declare target enter(on_device)\n";
    private static final Path CASES = Path.of("src/test/resources/quirks.txt");
    private static final int END = 4;
    private static final int SHOWN_LEVELS = 8;

    @ParameterizedTest
    @EnumSource(Quirk.class)
    void streamWithAndWithout(Quirk quirk) throws IOException {
        List<List<String>> examples = Stream.of(Files.readString(CASES).split("\n\n"))
                .filter(example -> example.startsWith("== " + quirk + "\n"))
                .map(example -> example.lines().skip(1).toList())
                .toList();
        assertThat(examples).as("the cases for " + quirk).isNotEmpty();
        for (List<String> example : examples) check(quirk, example);
    }

    private static void check(Quirk quirk, List<String> example) throws IOException {
        Profile base =
                Profile.SPEC.with(Stream.of(value(example, "needs").orElse("").split(" "))
                        .flatMap(id -> Quirk.named(id).stream())
                        .toArray(Quirk[]::new));
        String without = value(example, "spec").orElseThrow();
        String with = value(example, "with").orElseThrow();
        assertThat(with).isNotEqualTo(without);
        assertThat(stream(example, base)).as("without " + quirk).isEqualTo(without);
        assertThat(stream(example, base.with(quirk))).as("with " + quirk).isEqualTo(with);
    }

    private static Optional<String> value(List<String> example, String key) {
        return example.stream()
                .filter(line -> line.startsWith(key + ":"))
                .map(line -> line.substring(key.length() + 1).strip())
                .findFirst();
    }

    private static String stream(List<String> example, Profile profile) throws IOException {
        String stream = stream(example, profile, OptionalLong.empty());
        int shuffles = Integer.parseInt(value(example, "shuffles").orElse("0"));
        for (int seed = 0; seed < shuffles && stream.isEmpty(); seed++)
            stream = stream(example, profile, OptionalLong.of(seed));
        return stream;
    }

    private static String stream(List<String> example, Profile profile, OptionalLong shuffle) throws IOException {
        String body = example.stream().filter(line -> !line.matches("\\w+:.*")).collect(joining("\n"));
        Simulation simulation = Simulation.of(new CReader()
                        .parse("case.c", PRELUDE.formatted(body.contains("on_device") ? GLOBAL : "") + body + "\n}\n"))
                .machine(Machines.parse(
                        "machine",
                        "gpus:\n  - count: 2\n    " + value(example, "gpu").orElse("")))
                .profile(profile)
                .threads(2);
        shuffle.ifPresent(simulation::shuffle);
        value(example, "env").ifPresent(setting -> simulation.env(setting.split("=")[0], setting.split("=")[1]));
        Set<Callback<?>> skipped = Callback.values().stream()
                .filter(callback -> value(example, "skip").orElse("").equals(callback.name()))
                .collect(toSet());
        var trace = new ByteArrayOutputStream();
        var writer = new TraceWriter(trace);
        List<String> notes = new ArrayList<>();
        simulation
                .observer(new Probe(writer, skipped, value(example, "emi").isEmpty()))
                .tool(inquirer(notes))
                .observer(exitHandler(notes))
                .run();
        writer.flush();
        String text = trace.toString(UTF_8)
                .replaceAll("[\"{}\\[\\]]", "")
                .replace(':', '=')
                .replace(',', ' ');
        return Pattern.compile(value(example, "show").orElseThrow())
                .matcher(text + String.join("\n", notes))
                .results()
                .map(QuirksTest::groups)
                .collect(joining(", "));
    }

    private static String groups(MatchResult match) {
        return IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .filter(Objects::nonNull)
                .collect(joining(" "));
    }

    private static Tool exitHandler(List<String> notes) {
        return new Observer() {
            @Override
            public boolean initialize(Ompt ompt) {
                return true;
            }

            @Override
            public void exiting() {
                notes.add("tool exit_handlers");
            }
        };
    }

    private static String answers(Ompt ompt) {
        Frame frame = requireNonNull(ompt.taskInfo(0)).frame();
        Ompt.TaskInfo parent = ompt.taskInfo(1);
        return "state=%s entered=%s frame_flags=%x parent=%s deep=%s frames=%s"
                .formatted(
                        ompt.state().traceName(),
                        frame.enterFrame != 0,
                        frame.enterFlags,
                        parent == null ? "none" : parent.threadNum() + "/" + Integer.toHexString(parent.flags()),
                        ompt.taskInfo(100) != null,
                        IntStream.range(0, SHOWN_LEVELS)
                                .mapToObj(ompt::taskInfo)
                                .takeWhile(Objects::nonNull)
                                .map(task -> (task.frame().exitFrame == 0 ? "-" : "x")
                                        + (task.frame().enterFrame == 0 ? "-" : "e"))
                                .collect(joining("/")));
    }

    /** Notes what a trace cannot show. */
    private static Tool inquirer(List<String> notes) {
        return ompt -> {
            notes.add("tool host=" + ompt.initialDevice() + " devices=" + ompt.numDevices());
            ompt.set(Callback.TARGET_SUBMIT, (target, operation, teams) -> {});
            notes.add("tool second_form="
                    + ompt.set(Callback.TARGET_SUBMIT_EMI, (endpoint, target, operation, teams) -> {})
                            .name());
            ompt.set(Callback.DEVICE_INITIALIZE, (number, type, device, documentation) -> {
                DeviceTracing tracing = device.tracing();
                notes.add("tool tracing=" + (tracing != null));
                if (tracing == null) return;
                tracing.setTrace(true, null);
                tracing.start(
                        on -> new TraceBuffer(100), (on, buffer, owned) -> notes.add("tool buffer_owned=" + owned));
            });
            ompt.set(Callback.DEVICE_FINALIZE, number -> notes.add("tool device_finalize"));
            ompt.set(Callback.FLUSH, (thread, code) -> notes.add("tool flush " + answers(ompt)));
            ompt.set(Callback.SYNC_REGION, (kind, endpoint, region, task, code) -> {
                String slot = task == requireNonNull(ompt.taskInfo(0)).task() ? "kept" : "moved";
                notes.add(
                        "tool %s %s slot=%s %s".formatted(kind.traceName(), endpoint.traceName(), slot, answers(ompt)));
            });
            ompt.set(Callback.THREAD_END, thread -> notes.add("tool thread_end"));
            ompt.set(Callback.IMPLICIT_TASK, (endpoint, region, task, actual, index, flags) -> {
                if (endpoint == Endpoint.BEGIN) notes.add("tool task_data=" + task.value);
                task.value = 7;
            });
            ompt.set(Callback.CONTROL_TOOL, (command, modifier, argument, code) -> {
                if (command == END) ompt.finalizeTool();
                return 0;
            });
            return true;
        };
    }
}
