package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the patches in docs/architecture.md true of the sources. */
class WorkedExamplesTest {
    private static final Path ROOT = Path.of("..");
    private static final Pattern PATCH =
            Pattern.compile("^```diff\n--- (.*?)^```$", Pattern.MULTILINE | Pattern.DOTALL);

    @Test
    void thePatchesApplyAndCompile(@TempDir Path scratch) throws IOException {
        List<String> patches = PATCH.matcher(Files.readString(ROOT.resolve("docs/architecture.md")))
                .results()
                .map(patch -> patch.group(1))
                .toList();
        assertThat(patches).hasSize(3);
        List<String> javac = new ArrayList<>(List.of(
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-d",
                scratch.toString(),
                "-cp",
                System.getProperty("java.class.path")));
        for (String part : String.join("--- ", patches).split("(?m)^--- ")) {
            String[] nameAndHunks = part.split("\n", 2);
            Path file = ROOT.resolve(nameAndHunks[0]);
            String text = Files.readString(file);
            for (String hunk : nameAndHunks[1].split("(?m)^@@\n")) {
                String before = "\n" + hunk.replaceAll("(?m)^\\+.*\n|^ ", "");
                assertThat(text.contains(before))
                        .as("%s has the lines%s", file, before)
                        .isTrue();
                text = text.replace(before, "\n" + hunk.replaceAll("(?m)^[+ ]", ""));
            }
            if (nameAndHunks[0].contains("/src/main/"))
                javac.add(Files.writeString(scratch.resolve(file.getFileName()), text)
                        .toString());
        }
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, javac.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }
}
