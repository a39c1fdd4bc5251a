package io.github.ompsim.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.TreeProgram;
import io.github.ompsim.internal.tree.Unit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Short ways to read, print and really compile C. */
public final class Sources {
    private Sources() {}

    static Unit read(String text) {
        return TreeProgram.of(new CReader().parse("t.c", text)).unit();
    }

    static String reprint(String text) {
        return CPrinter.print(new CReader().parse("t.c", text));
    }

    static String errorIn(String text) {
        try {
            read(text);
            return "no error";
        } catch (BadInputException e) {
            return e.getMessage();
        }
    }

    static String resource(String name) throws IOException {
        return resource(Sources.class, name);
    }

    public static String resource(Class<?> beside, String name) throws IOException {
        try (InputStream in = beside.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** What the program prints when gcc builds it. */
    public static String outputOfGcc(Path directory, String text, String... options)
            throws IOException, InterruptedException {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/gcc")), "needs gcc");
        Path source = Files.writeString(directory.resolve("program.c"), text);
        String binary = directory.resolve("program").toString();
        List<String> build =
                new ArrayList<>(List.of("gcc", "-fopenmp", "-I../include", source.toString(), "-o", binary, "-lm"));
        build.addAll(List.of(options));
        run(build);
        return run(List.of(binary));
    }

    private static String run(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
