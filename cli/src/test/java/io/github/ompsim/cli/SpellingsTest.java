package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as people save them give the clean file's result, or a message with the cause. */
class SpellingsTest {
    private static final String MODEL = """
            #include "ompsim.h"
            int main(void) { // café
            #pragma omp parallel for num_threads(4)
              for (int i = 0; i < 8; i++) work(US);
            }
            """;

    @TempDir
    Path dir;

    private Path write(String name, String text) throws IOException {
        return Files.writeString(dir.resolve(name), text);
    }

    private Outcome run(Path model, Object... options) {
        return Outcome.of("run", model, "--json", "--machine=ideal", options);
    }

    @Test
    void aModelKeepsItsPragmas() throws IOException {
        for (String text : List.of(MODEL.replace(' ', '\u00A0'), MODEL.replace('\n', '\r'))) {
            assertThat(run(write("M.C", text)).succeeds().out()).contains("\"makespan_ns\":2000,");
        }
        assertThat(run(Files.writeString(dir.resolve("m.c"), MODEL, ISO_8859_1))
                        .succeeds()
                        .out())
                .contains("\"makespan_ns\":2000,");
        run(write("m.c", MODEL.replace("omp parallel", "\u200Bomp parallel"))).fails(2, "m.c:3:9: error: a stray");
        run(Files.writeString(dir.resolve("m.c"), MODEL, UTF_16)).fails(2, "save the file as UTF-8");
    }

    @Test
    void aDecimalCommaInAMachineIsNotTakenForTwoValues() throws IOException {
        Path model = write("m.c", MODEL);
        run(model, "--machine", write("m.yaml", "host: {speeds: [1,5, 2]}"))
                .fails(2, "m.yaml:1:16", "may mark decimals");
        run(model, "--machine", write("m.yaml", "host: {overheads: {fork: 1,5 us}}"))
                .fails(2, "write a decimal point");
        assertThat(run(model, "--machine", write("m.yaml", "HOST: {Cores: 4, speeds: [2,4]}"))
                        .succeeds()
                        .out())
                .contains("\"makespan_ns\":1000,");
    }

    @Test
    void anEndingInCapitalsIsCompressedToo() throws IOException {
        Path trace = dir.resolve("T.JSONL.GZ");
        run(write("m.c", MODEL), "--trace", trace).succeeds();
        try (var in = new GZIPInputStream(Files.newInputStream(trace))) {
            assertThat(in.readAllBytes()).asString(ISO_8859_1).contains("\"finalize\"");
        }
        Outcome.of("check", trace).succeeds();
    }

    @Test
    void aTraceSaysWhatIsOddAboutIt() throws IOException {
        String trace = Outcome.of("run", write("m.c", MODEL), "--trace", "-")
                .succeeds()
                .out();
        Outcome.of("check", write("t", trace.replace('\n', '\r'))).fails(2, "CR alone");
        assertThat(Outcome.of("report", write("t", trace.replace("\"begin\"", "\"Begin\"")))
                        .succeeds()
                        .err())
                .contains("warning: ", "endpoint \"Begin\"");
    }

    @Test
    void aSweepMayHaveSpacesAfterItsCommas() throws IOException {
        String rows = Outcome.of("sweep", write("m.c", MODEL), "--machine=ideal", "--schedule=static", "--csv", "-")
                .succeeds()
                .out();
        assertThat(Outcome.of("merge", write("s.csv", rows.replace(",", ", ")), "--csv", "-")
                        .succeeds()
                        .out())
                .isEqualTo(rows);
        Outcome.of("merge", write("s.csv", rows.replace(",2000,", ",2.000,"))).fails(2, "plain digits, not '2.000'");
    }
}
