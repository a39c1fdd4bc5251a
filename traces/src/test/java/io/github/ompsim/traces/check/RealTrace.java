package io.github.ompsim.traces.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.profile.Profile;
import io.github.ompsim.traces.TraceReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A stored trace of a real runtime, open to damage. */
record RealTrace(Profile profile, List<String> lines) {
    private static final Path ROOT = Path.of("..", "reference", "traces");

    /** Names such as {@code 22/tasks} and {@code gcc/tasks}. */
    static List<String> names() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> file.toString().replaceAll(".*(?:llvm-(\\d+)|(gcc)-llvm).(.*)\\.jsonl", "$1$2/$3"))
                    .sorted()
                    .toList();
        }
    }

    static RealTrace named(String name) throws IOException {
        String[] parts = name.split("/");
        Profile profile = Profile.named(parts[0].equals("gcc") ? "gcc-llvm" : "llvm-" + parts[0])
                .orElseThrow();
        return new RealTrace(
                profile, new ArrayList<>(Files.readAllLines(ROOT.resolve(profile + "/" + parts[1] + ".jsonl"))));
    }

    RealTrace copy() {
        return new RealTrace(profile, new ArrayList<>(lines));
    }

    /**
     * Applies edits, separated by semicolons: {@code drop LINE}, {@code twice LINE}, {@code move LINE BEFORE} and
     * {@code set LINE KEY JSON}. A line is a number, or a pattern that finds it once its quotes are gone.
     */
    RealTrace edit(String edits) {
        for (String edit : edits.split(";")) {
            String[] words = edit.strip().split(" +");
            int at = find(words[1]);
            switch (words[0]) {
                case "drop" -> lines.set(at, "");
                case "twice" -> lines.add(at, lines.get(at));
                case "move" -> {
                    int before = find(words[2]);
                    lines.add(before, lines.set(at, ""));
                }
                default -> {
                    String old = lines.get(at);
                    lines.set(at, old.replaceFirst("(\"" + words[2] + "\":)(\\[.*?]|[^,}]*)", "$1" + words[3]));
                    assertThat(lines.get(at)).isNotEqualTo(old);
                }
            }
        }
        // Moving a line should not also make time fall.
        if (edits.contains("move")) lines.replaceAll(line -> line.replaceFirst("\"time\":\\d+", "\"time\":0"));
        return this;
    }

    private int find(String line) {
        if (line.matches("\\d+")) return Integer.parseInt(line) - 1;
        for (int i = 1; i < lines.size(); i++) {
            if (Pattern.compile(line).matcher(lines.get(i).replace("\"", "")).find()) return i;
        }
        throw new AssertionError("no line matches " + line);
    }

    List<Violation> check(Profile under) throws IOException {
        List<Violation> violations = new ArrayList<>();
        Checker checker = new Checker(under, violations::add);
        TraceReader.read(
                "trace", new ByteArrayInputStream(String.join("\n", lines).getBytes(UTF_8)), checker);
        checker.finish();
        return violations;
    }

    /** What its own profile does not excuse. */
    List<Violation> failures() throws IOException {
        return check(profile).stream().filter(violation -> !violation.excused()).toList();
    }
}
