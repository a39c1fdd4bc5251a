package io.github.ompsim.recorder.internal;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** The C source that is being written, with the tables that it reads. */
final class SourceText {
    /** A {@code #line} that goes back to the model's own numbering. {@link #numberLineResets} fills in the number. */
    private static final String RESET_LINE = "#line";

    private static final String TABLE_VERSION = "# ompsim-table-1\n";
    private static final MathContext DIGITS = new MathContext(4);

    private final StringBuilder code = new StringBuilder();
    private int depth;
    /** How many lines have come since a place in the program was given, or -1 under the model's own numbering. */
    private int sincePlace = -1;
    /** By file name. */
    final Map<String, String> tables = new LinkedHashMap<>();

    /** Gives the next line a place in the program. */
    void place(String file, int line) {
        code.append("#line " + line + " IN(\"" + file + "\")\n");
        sincePlace = 0;
    }

    void line(String line) {
        // Other code must not seem to be on the program's next lines, and finds its tables beside the model.
        if (sincePlace > 0 && !line.matches("[{}]?|//.*")) {
            code.append(RESET_LINE + "\n");
            sincePlace = -1;
        }
        if (sincePlace >= 0) sincePlace++;
        code.append(line.isEmpty() || line.startsWith("#") ? "" : "  ".repeat(depth))
                .append(line)
                .append('\n');
    }

    void block(String head, Runnable body) {
        line(head.isEmpty() ? "{" : head + " {");
        depth++;
        body.run();
        depth--;
        line("}");
    }

    /** Returns the table's name in quotes. */
    String table(String stem, String header, DoubleStream values) {
        String name = stem + "-" + (tables.size() + 1) + ".csv";
        tables.put(
                name,
                values.mapToObj(value -> value == Math.rint(value) ? Long.toString((long) value) : number(value))
                        .collect(Collectors.joining("\n", TABLE_VERSION + header + "\n", "\n")));
        return '"' + name + '"';
    }

    static String numberLineResets(String file) {
        String[] lines = file.split("\n", -1);
        for (int i = 0; i < lines.length; i++) {
            if (lines[i].equals(RESET_LINE)) lines[i] += " " + (i + 2) + " IN(__BASE_FILE__)";
        }
        return String.join("\n", lines);
    }

    static String number(double value) {
        return new BigDecimal(value, DIGITS).stripTrailingZeros().toPlainString();
    }

    static String time(double nanoseconds) {
        if (nanoseconds >= 1e6) return number(nanoseconds / 1e6) + " * MS";
        return nanoseconds >= 1e3 ? number(nanoseconds / 1e3) + " * US" : number(nanoseconds) + " * NS";
    }

    /** Makes a user's text safe in a C comment: it must not end the line, or join the next one to it. */
    static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\\\]", "_").replace("??", "?_");
    }

    @Override
    public String toString() {
        return code.toString();
    }
}
