package io.github.ompsim.semantics;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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

/** A table is read as a person reads it, or refused with the doubt named. In the cases, ~ ends a line. */
class TablesTest {
    private static final String PRINT = "for (int i = 0; i < 3; i++) printf(\"%g \", measured(\"t.csv\", i));";

    @TempDir
    Path directory;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1.5\n20\n300",
                "\ufeffrow,cost\r\n0,1.5\r\n1,2e1\r\n\r\n2,300\r\n,\r\n",
                "Costs, as measured\n\nname;cost\n\"a;b\";1,5\nb;20\nc;300\n",
                "Costs, as measured\nname,cost\na,1.5\nb,20\nc,300\n",
                "name\tcost\t\na b\t 1.5\t\nb\t20\t\nc\t\"300\"\t\n",
                "# row cost\n 0   1.5\n 1  20\n 2 300\n",
                "| name | cost |\n|---|---|\n| a | 1.5 |\n| b | 20 |\n| c | 300 |\n",
                "row,cost\r0,1.5\r# a remark\r1,20\r2,300"
            })
    void readsATableAsPeopleSaveIt(String table) throws IOException {
        assertThat(Execution.output(model(table, PRINT))).isEqualTo("1.5 20 300 ");
    }

    @Test
    void readsASpreadsheetsUnicodeText() throws IOException {
        Simulation simulation = model("", PRINT);
        Files.writeString(directory.resolve("t.csv"), "\ufeffname\tcost\na\t1.5\nb\t20\nc\t300\n", UTF_16LE);
        assertThat(Execution.output(simulation)).isEqualTo("1.5 20 300 ");
    }

    @Test
    void rowsCountModuloTheirNumber() throws IOException {
        assertThat(Execution.output(
                        model("1~2~4", "printf(\"%g %g\", measured(\"t.csv\", -1), measured(\"t.csv\", 4));")))
                .isEqualTo("4 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            i,t~1,200~2,500                         | 200 500 200
            `# i,t~1,200~2,500`                     | 200 500 200
            ,t~0,100~1,200                          | 100 200 100
            0, 120~1, 95                            | 120 95 120
            0,120~1,95.5                            | 120 95.5 120
            1,5~2,6~3,7~4,5~5,5~6,5~7,5~8,5         | 5 6 7
            0,120~1,130~2,99                        | 120 130 99
            1,120~2,130~3,99                        | 120 130 99
            0,100~1,200                             | 100 200 100
            i,t~0,1.200~1,950                       | 1.2 950 1.2
            1.125~2~3.375                           | 1.125 2 3.375
            1.200~4500                              | 1.2 4500 1.2
            1~2~4~8~16~32~64~128~256~512~1024~2048  | 1 2 4
            size,t~256,1~512,2~1K,4~2K,8            | 1 2 4
            threads,t~serial,9~2,5~4,3              | 9 5 3
            kernel,t~copy,1~add_totals,2            | 1 2 1
            0,3,120~1,3,95                          | 120 95 120
            10:00:01,120~10:00:02,95                | 120 95 120
            i,t~0,100                               | 100 100 100
            7                                       | 7 7 7
            1.234~2.500~17.125                      | 1.234 2.5 17.125
            i;t~0;1.200~1;0.5~2;950                 | 1.2 0.5 950
            i;t~0;1,200~1;2,5~2;950                 | 1.2 2.5 950
            `# ompsim-table-1~ns~1.234~950`         | 1.234 950 1.234
            `# ompsim-table-1~variable~1~1~1~3`     | 1 1 1
            0~100~200                               | 0 100 200
            a,100~b,200~c,300                       | 100 200 300
            i,t~0,10~1,20~2,30~3,60                 | 10 20 30
            kernel,t~sum,1~copy,2~add,4             | 1 2 4
            name,time~,ns~a,1~b,2                   | 1 2 1
            start (ms),time (ns)~7,1~9,2            | 1 2 1
            start (ms),flops~7,1~9,2                | 1 2 1
            Bob's second run, which took 3 ms~1~2   | 1 2 1
            threads,min~1,5~2,6                     | 5 6 5
            `# from MS Excel~t~1~2`                 | 1 2 1
            Machine,EPYC~kernel,cost~a,1~b,2        | 1 2 1
            run,threads,time~1,4,120                | 120 120 120
            GB/s~1~2                                | 1 2 1
            """)
    void readsWhatHasOneReading(String table, String values) throws IOException {
        assertThat(Execution.output(model(table, PRINT))).isEqualTo(values + " ");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            row,cost                           | t.csv: the table has no row that ends in a number
            row,cost~0,1~1,fast                | t.csv:3: 'fast' in the last column is not a number
            row,cost~0,1 ms~1,2                | t.csv:2: '1 ms' in the last column is not a number
            １２０~95                          | t.csv:1: '１２０' in the last column is not a number
            t~>1200~5                          | t.csv:2: '>1200' in the last column is not a number
            t~about 1200~5                     | t.csv:2: this may be a line of headings, or a row that lacks
            t~1~""~5                           | t.csv:3: the last column is empty
            t~-~5                              | t.csv:2: '-' in the last column is not a number
            i;t~0;1.200,5                      | t.csv:2: '1.200,5' in the last column is not a number
            row,cost~0,1~1,~2,3                | t.csv:3: this row has 1 cell
            i,t~0,950~1,1,200                  | t.csv:3: this row has 3 cells
            i,t~0,~1,                          | t.csv:2: the last column is empty
            ns~7~#VALUE!~8                     | t.csv:3: '#VALUE!' is a spreadsheet's error
            ns~7~#N/A                          | t.csv:3: '#N/A' is a spreadsheet's error
            name,i,cost~a,0,#DIV/0!~b,1,30.25  | t.csv:2: '#DIV/0!' is a spreadsheet's error
            a;#WERT!~b;3                       | t.csv:1: '#WERT!' is a spreadsheet's error
            name,cost~a,timeout~b,3            | t.csv:2: this may be a line of headings, or a row that lacks
            name,cost~a,~b,3                   | t.csv:2: this may be a line of headings, or a row that lacks
            a,0,failed~b,1,3                   | t.csv:1: this may be a line of headings, or a row that lacks
            120,5~130,25~99,75                 | t.csv:1: '120,5' may be one number or two
            0,5~1,25~2,75                      | t.csv:1: '0,5' may be one number or two
            ns~0,125~1,250~2,375               | t.csv:2: '0,125' may be one number or two
            1,200~2,500~3,100                  | t.csv:1: '1,200' may be one number or two
            120,5                              | t.csv:1: '120,5' may be one number or two
            ns~1,5~2,25                        | t.csv:2: '1,5' may be one number or two
            Zeit (ns, Mittel)~120,5~130,25     | t.csv:2: '120,5' may be one number or two
            Zeit, gemessen~120,5~130,25        | t.csv:2: '120,5' may be one number or two
            i t~0 120,5~1 130,25               | t.csv:2: '120,5' may be one number or two
            i,t~0,120,5~1,130,25               | t.csv:2: '120,5' may be one number or two
            1,200~2,500                        | t.csv:1: '1,200' may be one number or two
            1,200.50~2,500.25                  | t.csv:1: '1,200.50' may be one number or two
            1,200,300~2,500,000                | t.csv:1: '200,300' may be one number or two
            1 200~2 500                        | t.csv:1: '1 200' may be one number or two
            t~1 200~2 500                      | t.csv:2: '1 200' may be one number or two
            row;cost~0;1,234                   | t.csv:2: the comma in '1,234' may mark decimals or thousands
            i,t~0,"1,200"~1,950                | t.csv:2: the comma in '1,200' may mark decimals or thousands
            a;1.500~b;95,5                     | t.csv:1: the point in '1.500' may mark decimals or thousands
            i;t~0;1.200~1;2.500                | t.csv:2: the point in '1.200' may mark decimals or thousands
            950~1.200                          | t.csv:2: the point in '1.200' may mark decimals or thousands
            100,200,300,400                    | t.csv:1: the values may run along this one row
            1.5;2.5                            | t.csv:1: the values may run along this one row
            a b c~10 20 30                     | t.csv:2: the values may run along this one row
            a_ns,b_ns,c_ns~10,20,30            | t.csv:2: the values may run along this one row
            i,0,1,2~t,10,20,40                 | t.csv:1: this row may number the columns
            ,0~0,100.0~1,200.0                 | t.csv:1: this row may number the columns
            0~100.0~200.0                      | t.csv:1: this row may number the columns
            ,0~0,100~1,200                     | t.csv:1: this row starts unlike the others
            ,0~a,100~b,200                     | t.csv:1: this row starts unlike the others
            size,2024~0,100~1,200              | t.csv:1: this row starts unlike the others
            i,t~0,100~1,200~Razem,300          | t.csv:4: this row starts unlike the others
            name,t~a,100~b,200~,300            | t.csv:4: this row starts unlike the others
            i,t~0,100~1,200~Total,300          | t.csv:4: 'Total' may mark a total
            name,t~TOTAL:,300~a,100~b,200      | t.csv:2: 'TOTAL:' may mark a total
            name,t~a,100~b,200~Average,150     | t.csv:4: 'Average' may mark a total
            t~100~250~75~425                   | t.csv:5: '425' is the sum of the values above it
            time (ms)~1.5~2.5                  | t.csv:1: the values seem to be in 'ms'
            i,time_us~0,1.5                    | t.csv:1: the values seem to be in 'us'
            i;Zeit [µs]~0;1,5                  | t.csv:1: the values seem to be in 'µs'
            i,timeMillis~0,1.5                 | t.csv:1: the values seem to be in 'Millis'
            `# i t/s~0 1.5`                    | t.csv:1: the values seem to be in 's'
            All times in seconds~~i,t~0,1.5    | t.csv:1: the values seem to be in 'seconds'
            """)
    void refusesWhatItWouldHaveToGuess(String table, String message) throws IOException {
        assertThatThrownBy(model(table, PRINT)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ms      | work(measured("t.csv", 0) * MS);                  | 1500000
            ms      | double t = measured("t.csv", 0); work(2 * (MS * t)); | 3000000
            us      | double t = measured("t.csv", 0); t *= 1000; work(t); | 1500
            seconds | work(measured("t.csv", 0) * 1000 * MS);           | 1500000000
            us      | work(measured("t.csv", 0) * 1e3);                 | 1500
            ms      | work(measured("t.csv", 0) * 0.5e6);               | 750000
            ms      | const double scale = 1e6; work(scale * measured("t.csv", 0)); | 1500000
            ms      | double scale = 1e6, t[1]; t[0] = measured("t.csv", 0); work(t[0] * scale); | 1500000
            us      | double scale = 1e3, t = measured("t.csv", 0); t *= scale; work(t); | 1500
            us      | usleep(2 * measured("t.csv", 0));                 | 3000
            s       | work(measured("t.csv", 0) / 1e-9);                | 1500000000
            """)
    void aUnitIsRightIfTheModelConvertsIt(String unit, String body, long nanos) throws IOException {
        assertThat(model("time (" + unit + ")~1.5", body).run().makespanNs()).isEqualTo(nanos);
    }

    @ParameterizedTest
    @ValueSource(strings = {"work(measured(\"t.csv\", 0) * US);", "work(measured(\"t.csv\", 0)); work(1 * MS);"})
    void anotherFactorIsNoConversion(String body) throws IOException {
        assertThatThrownBy(model("time (ms)~1.5", body)::run).hasMessageContaining("write measured(...) * MS");
    }

    private Simulation model(String table, String body) throws IOException {
        Files.writeString(directory.resolve("t.csv"), table.replace('~', '\n'));
        return Execution.of(
                directory.resolve("model.c").toString(), "#include <unistd.h>\nint main(void) {" + body + "}");
    }
}
