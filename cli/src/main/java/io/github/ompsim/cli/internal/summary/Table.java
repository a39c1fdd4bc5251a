package io.github.ompsim.cli.internal.summary;

import java.util.ArrayList;
import java.util.List;

/** Text in aligned columns. */
public final class Table {
    private final String alignment;
    private final int[] widths;
    private final List<String[]> rows = new ArrayList<>();
    private String footnote = "";

    /** Takes a letter for each column: {@code l} aligns it left, and {@code r} right. */
    public Table(String alignment) {
        this.alignment = alignment;
        widths = new int[alignment.length()];
    }

    public Table row(String... cells) {
        for (int i = 0; i < cells.length; i++) widths[i] = Math.max(widths[i], cells[i].length());
        rows.add(cells);
        return this;
    }

    Table row(List<String> cells) {
        return row(cells.toArray(String[]::new));
    }

    /** A sentence to follow the rows. */
    Table footnote(String text) {
        footnote = text;
        return this;
    }

    /** Says how many rows were left out, if any were. */
    Table hiding(int count, String noun) {
        return count <= 0 ? this : footnote("and " + Figures.count(count, noun) + ", which --json lists");
    }

    public String alignment() {
        return alignment;
    }

    public List<List<String>> rows() {
        return rows.stream().map(List::of).toList();
    }

    /** Empty if there is none. */
    public String footnote() {
        return footnote;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (String[] cells : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < cells.length; i++) {
                String padding = " ".repeat(widths[i] - cells[i].length());
                line.append(alignment.charAt(i) == 'l' ? cells[i] + padding : padding + cells[i])
                        .append("  ");
            }
            text.append(line.toString().stripTrailing()).append('\n');
        }
        return text + (footnote.isEmpty() ? "" : footnote + "\n");
    }
}
