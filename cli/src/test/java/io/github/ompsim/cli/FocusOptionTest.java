package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FocusOptionTest {
    private Path model;

    @BeforeEach
    void write(@TempDir Path directory) throws IOException {
        model = Files.writeString(directory.resolve("m.c"), """
                #include <omp.h>
                #include "ompsim.h"
                int main(int n, char **words) {
                  work(n > 1 ? 0 : 200 * US);
                  work(n > 1 ? 0 : 100 * US);
                  double start = omp_get_wtime();
                #pragma omp parallel for
                  for (int i = 0; i < 4; i++) work(100 * US);
                  double time = omp_get_wtime() - start;
                #pragma omp target
                  work(US);
                }
                """);
    }

    private Outcome run(String command, String options) {
        return Outcome.of(Stream.concat(Stream.of(command, model, "--machine", "ideal"), Stream.of(options.split(" ")))
                .toArray());
    }

    private JsonNode json(String command, String options) throws IOException {
        return new ObjectMapper()
                .readTree(run(command, "--json " + options).succeeds().out());
    }

    @Test
    void theSummarySuggestsATimedPartUnlessItIsNearlyAll() {
        assertThat(run("run", "--threads 4").succeeds().out())
                .contains("100 us (24.9%) by the program's own clock: try --focus " + model + ":7")
                .contains("225 us (56.1%) in serial code, of which 150 us at line 4: serial time");
        assertThat(run("run", "-- short").succeeds().out()).doesNotContain("--focus");
    }

    @Test
    void everyCommandCoversOnlyTheFocusAndNamesIt() throws IOException {
        assertThat(json("run", "--focus m.c:7").get("makespan_ns").asLong()).isEqualTo(100_000);
        assertThat(run("sweep", "--threads 1,2 --focus m.c:7").succeeds().out()).contains("200 us", "400 us");
        assertThat(json("offload", "--focus m.c:10").at("/machines/0/gpu_ns").asLong())
                .isEqualTo(1000);
        for (String command : new String[] {"run", "sweep", "offload", "overhead"}) {
            String options =
                    "--focus m.c:7-10" + (command.equals("overhead") ? " --callback-cost 1ns --threads 4" : "");
            assertThat(json(command, options).get("focus").asText()).isEqualTo("m.c:7-10");
            assertThat(run(command, options).succeeds().out()).contains("m.c:7-10");
            run(command, options.replace("7-10", "99")).fails(2, "the nearest lines that would do are");
        }
    }

    @Test
    void sweepsWithDifferentFocusesAreDifferentSweeps() throws IOException {
        assertThat(json("sweep", "--focus m.c:7").get("sweep"))
                .isNotEqualTo(json("sweep", "--focus m.c:4").get("sweep"));
    }
}
