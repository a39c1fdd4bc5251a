package io.github.ompsim.semantics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Simulation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The random draws and tables of {@code ompsim.h}. */
class DrawsTest {
    private static final String LOOP = """
            double cost(void) { return uniform(0, 1); }
            int main(void) {
              double drawn[2][40];
              for (int step = 0; step < 2; step++) {
            %s
                for (int i = 0; i < 40; i++) drawn[step][i] = cost() - cost();
              }
              for (int i = 0; i < 80; i++) printf("%%a\\n", drawn[i / 40][i %% 40]);
            }""";

    @TempDir
    Path directory;

    /** The share of draws below x is the distribution function at x, within five standard errors. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uniform(2, 6)     | 3           | 0.25
            normal(10, 2)     | 12          | 0.841345
            exponential(5)    | 5           | 0.632121
            lognormal(1, 0.5) | 1.648721271 | 0.158655
            pareto(2, 3)      | 4           | 0.875
            """)
    void drawsFollowTheirDistributions(String draw, String x, double share) {
        String body = "int n = 0; for (int i = 0; i < 40000; i++) n += %s < %s; printf(\"%%d\", n);".formatted(draw, x);
        assertThat(Double.parseDouble(Execution.output(Execution.ofMain(body))) / 40000)
                .isCloseTo(share, within(5 * Math.sqrt(share * (1 - share) / 40000)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "parallel for",
                "parallel for schedule(dynamic, 3) num_threads(7)",
                "taskloop grainsize(6) shared(drawn)",
                "target teams distribute parallel for num_teams(3)"
            })
    void everyWayToShareALoopMeetsTheSameWorkload(String directive) {
        String serial = Execution.output(Execution.of(LOOP.formatted("")));
        assertThat(serial.lines()).hasSize(80).doesNotHaveDuplicates();
        assertThat(Execution.output(Execution.of("elsewhere.c", LOOP.formatted("#pragma omp " + directive))))
                .isEqualTo(serial);
    }

    @Test
    void seedsThreadsAndRetriesDrawAfresh() {
        String body = """
                #pragma omp parallel
                { int n = 0;
                again: printf("%a\\n", uniform(0, 1)); if (++n < 3) goto again; }""";
        String both = Execution.output(Execution.ofMain("\n" + body))
                + Execution.output(Execution.ofMain("\n" + body).seed(1));
        assertThat(both.lines()).hasSize(2 * 4 * 3).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5\n20\n300",
                "\ufeffrow,cost\r\n0,1.5\r\n1,2e1\r\n\r\n2,300\r\n,\r\n",
                "Costs, as measured\n\nname;cost\n\"a;b\";1,5\nb;20\nc;300\n",
                "name\tcost\t\na b\t 1.5\t\nb\t20\t\nc\t\"300\"\t\n",
                "# row cost\n 0   1.5\n 1  20\n 2 300\n"
            })
    void readsATableAsPeopleSaveIt(String table) throws IOException {
        assertThat(Execution.output(measuring(table))).isEqualTo("300 1.5 20 300 1.5 ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            row,cost/0,1/1,fast | costs.csv:3: 'fast' in the last column is not a number
            row,cost/0,1 ms/1,2 | costs.csv:2: '1 ms' in the last column is not a number
            row,cost/0,1/1,/2,3 | costs.csv:3: this row has 1 cell
            row;cost/0;1,234    | costs.csv:2: the comma in '1,234' may mark decimals or thousands
            row,cost            | costs.csv: the table has no row that ends in a number
            ns/7/#VALUE!/8      | costs.csv:3: '#VALUE!' is a spreadsheet's error
            ns/120,5/95,25      | costs.csv:2: '120,5' may be one number or two
            120,5/95,05         | costs.csv:2: '95,05' may be one number or two
            a;1.500/b;95,5      | costs.csv:1: other rows have decimal commas, so the point in '1.500'
            １２０/95           | costs.csv:1: '１２０' in the last column is not a number
            """)
    void refusesATableThatItWouldHaveToGuessAt(String rows, String message) throws IOException {
        assertThatThrownBy(measuring(rows.replace('/', '\n'))::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private Simulation measuring(String table) throws IOException {
        Files.writeString(directory.resolve("costs.csv"), table);
        return Execution.of(
                directory.resolve("model.c").toString(),
                "int main(void) { for (int i = -1; i < 4; i++) printf(\"%g \", measured(\"costs.csv\", i)); }");
    }
}
