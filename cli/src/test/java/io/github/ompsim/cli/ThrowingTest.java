package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.cli.internal.load.JavaSource;
import io.github.ompsim.schedule.Schedule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a tool or a schedule throws, and wherever, is a finding that names it. */
class ThrowingTest {
    private static final String PROPERTY = "ompsim.test.throw";

    /** What is thrown, by the start of its description. */
    private static final List<String> KINDS = List.of(
            "java.io.IOException", "java.lang.Error", "java.lang.OutOfMemoryError", "java.lang.Throwable", "Mute");

    private static final String SOURCE = """
            import io.github.ompsim.ompt.*;
            import io.github.ompsim.schedule.*;

            class Mute extends RuntimeException {
                public String getMessage() { throw new IllegalStateException(); }
            }

            public class Thrower implements Tool, Schedule {
                static { at("class"); }
                public Thrower() { at("constructor"); }

                @SuppressWarnings("unchecked")
                static <T extends Throwable> boolean at(String place) throws T {
                    String[] order = System.getProperty("ompsim.test.throw").split(" ");
                    if (!order[0].equals(place)) return true;
                    throw (T) switch (order[1]) {
                        case "java.io.IOException" -> new java.io.IOException();
                        case "java.lang.Error" -> new Error();
                        case "java.lang.OutOfMemoryError" -> new OutOfMemoryError();
                        case "Mute" -> new Mute();
                        default -> new Throwable();
                    };
                }

                public boolean start(int version, String runtime) { return at("start"); }
                public boolean initialize(Ompt ompt) {
                    ompt.set(Callback.THREAD_END, thread -> at("thread_end"));
                    ompt.set(Callback.DISPATCH, (parallel, task, kind, instance) -> at("dispatch"));
                    return at("initialize");
                }
                public void finish() { at("finalize"); }
                public String toString() { throw new UnsupportedOperationException(); }

                public String name() { at("name"); return "thrower"; }
                public Dispatcher open(Loop loop) { at("open"); return (thread, chunk) -> at("next"); }
            }
            """;

    @TempDir
    static Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Path source = Files.writeString(dir.resolve("Thrower.java"), SOURCE);
        Path services = Files.createDirectories(dir.resolve("plug-in/META-INF/services"));
        Files.writeString(services.resolve(Schedule.class.getName()), "Thrower");
        for (var compiled : JavaSource.compile(source, System.getProperty("java.class.path"))
                .entrySet()) {
            Files.write(
                    dir.resolve(compiled.getKey() + ".class"),
                    compiled.getValue().toByteArray());
        }
        Files.writeString(dir.resolve("model.c"), RunCommandTest.TRIANGLE);
    }

    @AfterAll
    static void forget() {
        System.clearProperty(PROPERTY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"class", "constructor", "start", "initialize", "dispatch", "thread_end", "finalize"})
    void inATool(String place) throws IOException {
        Path page = Files.writeString(dir.resolve("page.html"), "old");
        for (String kind : KINDS) {
            System.setProperty(PROPERTY, place + " " + kind);
            Outcome.of(
                            "run",
                            dir.resolve("model.c"),
                            "--machine=ideal",
                            "--tool=Thrower",
                            "--tool-path",
                            dir,
                            "--report",
                            page)
                    .fails(1, "the tool Thrower", kind);
            assertThat(page).hasContent("old");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"constructor", "initialize", "dispatch", "finalize"})
    void inAToolThatIsBeingTimed(String place) throws IOException {
        Path table = Files.writeString(dir.resolve("costs.yaml"), "old");
        System.setProperty(PROPERTY, place + " java.io.IOException");
        Outcome.of("overhead", "--tool=Thrower", "--tool-path", dir, "--save", table)
                .fails(1, "the tool Thrower", "java.io.IOException");
        assertThat(table).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"class", "constructor", "name", "open", "next"})
    void inASchedule(String place) {
        for (String kind : KINDS) {
            System.setProperty(PROPERTY, place + " " + kind);
            Outcome.of(
                            kind.equals("Mute") ? "sweep" : "run",
                            dir.resolve("model.c"),
                            "--machine=ideal",
                            "--schedule=thrower",
                            "--tool-path",
                            dir,
                            "--tool-path",
                            dir.resolve("plug-in"))
                    .fails(1, "schedule", "threw " + kind);
        }
    }

    @Test
    void inTheNameOfAScheduleFile() {
        System.setProperty(PROPERTY, "name java.lang.Error");
        Outcome.of("run", dir.resolve("model.c"), "--schedule", dir.resolve("Thrower.java"))
                .fails(1, "Thrower.java:", "threw java.lang.Error");
    }
}
