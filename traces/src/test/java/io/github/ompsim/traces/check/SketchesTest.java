package io.github.ompsim.traces.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each small trace breaks exactly the rules that it marks, at the lines that it marks. */
class SketchesTest {
    static List<Named<String>> sketches() throws IOException {
        List<Named<String>> sketches = new ArrayList<>();
        for (String file : List.of("regions", "work", "tasks", "mutexes", "devices")) {
            try (InputStream in = SketchesTest.class.getResourceAsStream(file + ".txt")) {
                String[] parts = new String(in.readAllBytes(), UTF_8).split("(?m)^== ");
                for (int i = 1; i < parts.length; i++) {
                    String[] titled = parts[i].split("\n", 2);
                    sketches.add(Named.of(titled[0], titled[1]));
                }
            }
        }
        return sketches;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("sketches")
    void breaksWhatItMarks(String text) throws IOException {
        Sketch sketch = new Sketch(text);
        List<Violation> found = new ArrayList<>();
        Checker checker = new Checker(Profile.SPEC, found::add);
        TraceReader.read("sketch", new ByteArrayInputStream(sketch.json().getBytes(UTF_8)), checker);
        Verdict verdict = checker.finish();

        found.sort(Comparator.comparingLong(Violation::line));
        assertThat(found.stream()
                        .map(each -> each.line() + " " + each.rule() + (each.quirk() == null ? "" : " " + each.quirk()))
                        .toList())
                .as("%s", found)
                .isEqualTo(sketch.expected.stream()
                        .map(each -> each.line() + " " + each.label())
                        .toList());
        for (int i = 0; i < found.size(); i++) {
            assertThat(found.get(i).explanation())
                    .contains(sketch.expected.get(i).text());
        }
        assertThat(verdict.violations()).isEqualTo(found.size());
        assertThat(verdict.passed()).isEqualTo(found.isEmpty());
        assertThat(verdict.events()).isEqualTo(sketch.json().lines().count() - 1);
        assertThat(verdict.cut()).isEqualTo(!sketch.json().contains("\"finalize\""));
    }
}
