package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual. On each page, a block marked {@code title="NAME"} is saved as that file, and each {@code $} line of
 * a {@code console} block is run by bash. It must print the lines that follow it, where {@code ...} stands for any text,
 * and succeed unless {@code echo $?} comes next. A block marked {@code needs="PROGRAM"} needs that program installed.
 */
class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final Pattern BLOCK = Pattern.compile("^```(\\w*)(.*)\n((?s:.*?))^```$", Pattern.MULTILINE);
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]+)[^)]*\\)");

    @TempDir
    Path scratch;

    static List<String> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            Stream<String> names =
                    docs.map(page -> "docs/" + page.getFileName()).filter(name -> name.endsWith(".md"));
            return Stream.concat(Stream.of("README.md"), names.sorted()).toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void linksLeadSomewhere(String page) throws IOException {
        Matcher link = LINK.matcher(Files.readString(ROOT.resolve(page)));
        while (link.find())
            assertThat(ROOT.resolve(page).resolveSibling(link.group(1))).exists();
        if (!page.equals("README.md"))
            assertThat(Files.readString(ROOT.resolve("README.md"))).contains("(" + page + ")");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatThePageShows(String page) throws Exception {
        layOutCheckout();
        Matcher block = BLOCK.matcher(Files.readString(ROOT.resolve(page)));
        while (block.find()) {
            String title = attribute(block.group(2), "title");
            if (title != null) Files.writeString(scratch.resolve(title), block.group(3));
            String needed = attribute(block.group(2), "needs");
            if (needed != null) assumeTrue(isInstalled(needed), needed + " is not installed");
            if (block.group(1).equals("console")) replay(block.group(3));
        }
    }

    private static String attribute(String info, String name) {
        Matcher value = Pattern.compile(name + "=\"([^\"]+)\"").matcher(info);
        return value.find() ? value.group(1) : null;
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }

    private void layOutCheckout() throws IOException {
        for (String name : List.of("examples", "include", "probe", "reference")) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(name))) {
                for (Path file : files.toList()) Files.copy(file, scratch.resolve(ROOT.relativize(file)));
            }
        }
        Path launcher = Files.writeString(
                scratch.resolve("ompsim"),
                "#!/bin/sh\nexec \"$JAVA\" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 " + Main.class.getName()
                        + " \"$@\"\n");
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
    }

    private void replay(String session) throws Exception {
        String[] steps = ("\n" + session.replace("\\\n", "")).split("\n\\$ ", -1);
        int status = 0;
        for (int i = 1; i < steps.length; i++) {
            String[] step = steps[i].split("\n", 2);
            String expected = step.length == 1 ? "" : step[1].strip();
            if (step[0].equals("echo $?")) {
                assertThat(Integer.toString(status)).as(steps[i - 1]).isEqualTo(expected);
                continue;
            }
            Path output = scratch.resolve(".output");
            status = run(step[0], output);
            String printed = Files.readString(output).strip();
            String pattern = Stream.of(expected.split("\n?\\.\\.\\.\n?", -1))
                    .map(Pattern::quote)
                    .collect(Collectors.joining(".*"));
            assertThat(printed).as(step[0]).matches(Pattern.compile(pattern, Pattern.DOTALL));
            if (i + 1 == steps.length || !steps[i + 1].startsWith("echo $?"))
                assertThat(status).as(step[0]).isZero();
        }
    }

    private int run(String command, Path output) throws Exception {
        ProcessBuilder bash = new ProcessBuilder("bash", "-c", command).directory(scratch.toFile());
        bash.environment().keySet().removeIf(name -> name.startsWith("OMP_"));
        bash.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        bash.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        Process process =
                bash.redirectErrorStream(true).redirectOutput(output.toFile()).start();
        try {
            assertThat(process.waitFor(5, TimeUnit.MINUTES)).as(command).isTrue();
            return process.exitValue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
