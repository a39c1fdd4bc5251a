package io.github.ompsim.cli;

import static io.github.ompsim.cli.ManualPage.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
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
 * {@code -Dmanual.pages=REGEX} runs only the pages whose names match.
 */
class ManualTest {
    @TempDir
    Path scratch;

    static List<ManualPage> pages() throws IOException {
        Pattern wanted = Pattern.compile(System.getProperty("manual.pages", ""));
        return ManualPage.all().stream()
                .filter(page -> wanted.matcher(page.name()).find())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsPrintWhatThePageShows(ManualPage page) throws Exception {
        layOutCheckout();
        for (ManualPage.Block block : page.blocks()) {
            Optional<String> title = block.attribute("title");
            if (title.isPresent()) Files.writeString(scratch.resolve(title.get()), block.body());
            block.attribute("needs").ifPresent(Programs::need);
            if (block.language().equals("console")) replay(block.body());
        }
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
            // A busy computer makes a run say that it is slow.
            String printed = Files.readString(output)
                    .replaceAll("ompsim: note: .*: (still compiling|computing this is slow).*\n", "")
                    .strip();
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
