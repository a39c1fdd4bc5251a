package io.github.ompsim.internal.library;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads the last column of a table of numbers. Rows before the first that ends in a number are titles and headers; from
 * there on, every row that is not empty must be like the first.
 */
public final class CostTable {
    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern COMMA_NUMBER = Pattern.compile("[+-]?\\d+,\\d+([eE][+-]?\\d+)?");
    private static final Pattern THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2},\\d{3}");
    private static final Pattern VERSION = Pattern.compile("(?i)# ompsim-table-([0-9]+)");
    private static final Pattern POINT_THOUSANDS = Pattern.compile("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
    /** What a spreadsheet saves for a formula that failed. It is no comment. */
    private static final Pattern ERROR_CELL = Pattern.compile("(?m)^(#N/A|#NAME\\?|#[A-Z/0]{3,8}!)(?=$|[\t;|,])");

    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"");
    /** From the least likely to be part of a cell. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',', ' ');

    private final Path path;
    private double[] values = new double[64];
    private int count;
    private int columns;
    /** How many cells the last row above the numbers has. */
    private int headings;

    private char separator;
    private boolean decimalCommas;
    /** The first number whose point would mark thousands if commas mark decimals. */
    private @Nullable BadInputException doubtfulPoint;

    private CostTable(Path path) {
        this.path = path;
    }

    public static double[] read(Path path) throws IOException {
        // Only numbers matter, so headings may be in any encoding that extends ASCII.
        String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        return new CostTable(path).parse(text.startsWith("\ufeff") ? text.substring(1) : text);
    }

    private double[] parse(String text) throws IOException {
        if (text.indexOf(0) >= 0) throw bad(0, "the table is not UTF-8 text; save it as CSV in UTF-8");
        Matcher version = VERSION.matcher(text);
        if (version.find()) Format.MEASURED_TABLE.check(version.group(1), new Position(path.toString(), 0, 0));
        Matcher error = ERROR_CELL.matcher(text);
        if (error.find())
            throw bad(
                    text.substring(0, error.end()).lines().count(), "'" + error.group() + "' is a spreadsheet's error");
        separator = separator(text);
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(separator)
                .setCommentMarker('#')
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            for (CSVRecord row : parser) {
                List<String> cells = row.toList();
                if (separator == ' ')
                    cells = cells.stream().filter(cell -> !cell.isEmpty()).toList();
                add(cells, parser.getCurrentLineNumber());
            }
        } catch (UncheckedIOException e) {
            throw bad(
                    0,
                    "the table is not valid CSV: "
                            + requireNonNull(e.getCause()).getMessage());
        }
        if (decimalCommas && doubtfulPoint != null) throw doubtfulPoint;
        if (count == 0) throw bad(0, "the table has no row that ends in a number");
        return Arrays.copyOf(values, count);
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

    private void add(List<String> cells, long line) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) width--;
        if (width == 0) return;
        String last = cells.get(width - 1);
        if (THOUSANDS.matcher(last).matches()) {
            throw bad(
                    line,
                    "the comma in '" + last
                            + "' may mark decimals or thousands; write the number with a point or without the comma");
        }
        if (doubtfulPoint == null && POINT_THOUSANDS.matcher(last).matches())
            doubtfulPoint = bad(
                    line,
                    "other rows have decimal commas, so the point in '" + last
                            + "' may mark thousands; write all numbers one way");
        if (COMMA_NUMBER.matcher(last).matches()) {
            decimalCommas = true;
            last = last.replace(',', '.');
        }
        if (!NUMBER.matcher(last).matches() || Double.isInfinite(Double.parseDouble(last))) {
            if (count > 0 || looksLikeData(cells.subList(0, width)))
                throw bad(line, "'" + last + "' in the last column is not a number");
            headings = width;
            return;
        }
        if (width == 2 && mayBeOneNumber(cells.get(0), last)) {
            throw bad(
                    line,
                    "'" + cells.get(0) + "," + last
                            + "' may be one number or two; write it with a point, or give each column a heading");
        }
        if (count == 0) {
            columns = width;
            if (headings > width && headings <= cells.size()) throw bad(line, "the last column is empty");
        } else if (width != columns) {
            throw bad(
                    line,
                    "this row has " + width + (width == 1 ? " cell" : " cells") + ", but the first row of numbers has "
                            + columns);
        }
        if (count == values.length) values = Arrays.copyOf(values, 2 * count);
        values[count++] = Double.parseDouble(last);
    }

    /** One column with decimal commas looks like two. One heading gives it away, or a fraction that starts with 0. */
    private boolean mayBeOneNumber(String first, String last) {
        return separator == ','
                && headings < 2
                && (headings == 1 || (last.startsWith("0") && last.length() > 1))
                && COMMA_NUMBER.matcher(first + "," + last).matches()
                // Numbers that count the rows are no whole parts.
                && !first.equals(Integer.toString(count))
                && !first.equals(Integer.toString(count + 1));
    }

    /** A faulty first row must not pass for a header, which would shift all the others. */
    private static boolean looksLikeData(List<String> cells) {
        String last = cells.get(cells.size() - 1);
        return NUMBER.matcher(cells.get(0)).matches()
                || (NUMBER.matcher(last).lookingAt() && last.length() < 16)
                || last.chars().allMatch(c -> Character.isDigit(c) || c == '.')
                || List.of("nan", "inf", "na", "n/a", "#n/a").contains(last.toLowerCase(Locale.ROOT));
    }

    private BadInputException bad(long line, String reason) {
        return new BadInputException(new Position(path.toString(), (int) line, 0), reason);
    }
}
