package io.github.ompsim.internal.passes.table;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import io.github.ompsim.internal.TextFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads the last column of a table of numbers. Rows before the first that ends in a number are titles and headings; from
 * there on, every row that is not empty must be like the first.
 */
public final class CostTable {
    private static final Pattern VERSION = Pattern.compile("(?i)# ompsim-table-([0-9]+)");
    /** What a spreadsheet saves for a formula that failed, in any language. It is no comment and no heading. */
    private static final String ERROR = "(#N/[AD]|#NV|#[\\p{Lu}¡¿/0_]{3,12}[!?]|Err:\\d+)";

    private static final Pattern ERROR_CELL = Pattern.compile(ERROR);
    private static final Pattern ERROR_LINE = Pattern.compile(ERROR + "($|[\t;|,])");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    /** The separators, starting with the one that is least likely to occur inside a cell. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

    private final String file;
    private final char separator;
    private final Headings headings;
    private final Ambiguities ambiguities;
    private final DoubleStream.Builder values = DoubleStream.builder();
    private int line;
    private int columns;

    private CostTable(String file, char separator) {
        this.file = file;
        this.separator = separator;
        headings = new Headings(separator);
        ambiguities = new Ambiguities(separator, headings);
    }

    /** {@code converts} says whether the model converts a unit, which is given in nanoseconds. */
    public static double[] read(Path path, DoublePredicate converts) throws IOException {
        String text = TextFiles.read(path);
        return new CostTable(path.toString(), separator(text)).parse(text, converts);
    }

    private double[] parse(String text, DoublePredicate converts) throws IOException {
        Position whole = new Position(file, 0, 0);
        if (text.indexOf(0) >= 0)
            throw new BadInputException(whole, "the table is not UTF-8 text; save it as CSV in UTF-8");
        Matcher version = VERSION.matcher(text);
        boolean ours = version.find();
        if (ours) Format.MEASURED_TABLE.check(version.group(1), whole);
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setCommentMarker('#')
                .setTrim(true)
                .get();
        Iterator<String> lines = text.lines().iterator();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) add(advance(lines, parser.getCurrentLineNumber()), row.toList());
        } catch (UncheckedIOException e) {
            throw new BadInputException(
                    whole,
                    "the table is not valid CSV: "
                            + requireNonNull(e.getCause()).getMessage());
        }
        advance(lines, Long.MAX_VALUE);
        if (columns == 0) throw new BadInputException(whole, "the table has no row that ends in a number");
        ambiguities.refuse(ours);
        headings.checkUnit(columns, converts);
        return values.build().toArray();
    }

    /** Judged by the last row, which unlike a title must be a row of the table. */
    private static char separator(String text) {
        String last = text.lines()
                .filter(line -> !line.startsWith("#") && line.chars().anyMatch(Character::isLetterOrDigit))
                .reduce("", (a, b) -> b);
        String bare = QUOTED.matcher(last).replaceAll("x");
        for (char separator : SEPARATORS) {
            if ((separator == ' ' ? bare.strip() : bare).indexOf(separator) >= 0) return separator;
        }
        return ',';
    }

    /** Returns the line of this number, and looks at the comments before it, which the parser leaves out. */
    private String advance(Iterator<String> lines, long number) {
        String text = "";
        while (line < number && lines.hasNext()) {
            text = lines.next();
            line++;
            if (!text.startsWith("#")) continue;
            Row comment = new Row(new Position(file, line, 0), text.substring(1), List.of());
            Matcher error = ERROR_LINE.matcher(text);
            if (error.lookingAt()) throw comment.bad("'" + error.group(1) + "' is a spreadsheet's error");
            if (columns == 0) headings.add(comment);
        }
        return text;
    }

    private void add(String text, List<String> all) {
        List<String> cells = new ArrayList<>(all);
        if (separator == ' ') cells.removeIf(String::isEmpty);
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) cells.remove(cells.size() - 1);
        Row row = new Row(new Position(file, line, 0), text, cells);
        // pandas writes a missing value like this, so that it is not taken for an empty line.
        if (text.equals("\"\"")) throw row.bad("the last column is empty");
        if (cells.isEmpty()) return;
        double value = Row.isNumber(row.last()) ? Double.parseDouble(row.last().replace(',', '.')) : Double.NaN;
        if (!Double.isFinite(value)) {
            if (ERROR_CELL.matcher(row.last()).matches())
                throw row.bad("'" + row.last() + "' is a spreadsheet's error");
            if (columns > 0 || Headings.looksLikeData(row)) throw notANumber(row);
            headings.add(row);
            return;
        }
        if (columns == 0) {
            columns = row.width();
            headings.checkAgainst(row, separator == ' ' ? columns : all.size());
        } else if (row.width() != columns) {
            throw row.bad("this row has " + row.width() + (row.width() == 1 ? " cell" : " cells")
                    + ", but the first row of numbers has " + columns
                    + (separator == ',' ? "; a comma separates cells, even between digits" : ""));
        }
        ambiguities.add(row, value);
        values.add(value);
    }

    private static BadInputException notANumber(Row row) {
        return row.doubt(
                "'" + row.last() + "' in the last column is not a number",
                "write each as in 1234.5, with no unit and no separator of thousands");
    }
}
