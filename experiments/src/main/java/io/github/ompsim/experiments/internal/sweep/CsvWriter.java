package io.github.ompsim.experiments.internal.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.Cause;
import io.github.ompsim.internal.Format;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;

/** Writes rows as CSV. A row reads the same in a shard as in the whole. */
public final class CsvWriter implements Row.Sink, Flushable {
    static final String FORMAT_PREFIX = "ompsim-sweep-";
    private static final String FORMAT = FORMAT_PREFIX + Format.SWEEP.version();
    /** The last cell has a fixed length, so a row that was cut short always shows. */
    static final List<String> COLUMNS = List.of(
            "threads",
            "schedule",
            "machine",
            "seed",
            "makespan_ns",
            "bound_ns",
            "chunks",
            "macros",
            "gpus",
            "forced",
            "runtime",
            "run",
            "runs",
            "format",
            "sweep");
    /** These come before {@code format}. The first release's rows lack them, and stay so when they are merged. */
    static final List<String> DETAILS = Stream.concat(
                    Stream.of("env", "costs"), Stream.of(Cause.values()).map(CsvWriter::column))
            .toList();
    /** A first column that is there only if the runs have an {@link Input}. */
    static final String INPUTS = "inputs";
    /** Indexed by 1 if the threads are forced, plus 2 if the schedule is. */
    static final List<String> FORCED = List.of("none", "threads", "schedule", "both");

    private static final Pattern FORMULA = Pattern.compile("['\t\r]|\\s*[-=+@]");

    private final CSVFormat format =
            CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get();
    private final Writer text;
    private String inputs = "";
    private boolean started;

    public CsvWriter(OutputStream out) {
        text = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    @Override
    public void inputs(Collection<Input> all) {
        inputs = all.stream().map(Input::word).collect(Collectors.joining(" "));
    }

    @Override
    public void add(Row row) throws IOException {
        Configuration configuration = row.configuration();
        String own = started ? "" : inputs;
        start(row.outcome().costs() != null);
        List<Object> cells = List.of(
                configuration.threads(),
                guard(configuration.schedule()),
                guard(configuration.machine()),
                row.seed(),
                row.outcome().makespanNs(),
                row.outcome().boundNs(),
                row.outcome().chunks(),
                guard(configuration.macros()),
                configuration.gpus(),
                FORCED.get((configuration.forcedThreads() ? 1 : 0) + (configuration.forcedSchedule() ? 2 : 0)),
                guard(row.runtime()),
                row.run(),
                row.runs(),
                FORMAT,
                row.sweep());
        print(own, cells, details(row));
    }

    private static List<Object> details(Row row) {
        Costs costs = row.outcome().costs();
        if (costs == null) return List.of();
        List<Object> cells = new ArrayList<>(List.of(guard(row.configuration().env()), word(costs)));
        for (Cause cause : Cause.values()) cells.add(row.outcome().timeNs(cause));
        return cells;
    }

    static String column(Cause cause) {
        return "breakdown_" + word(cause) + "_ns";
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public void flush() throws IOException {
        start(true);
        text.flush();
    }

    private void start(boolean detailed) throws IOException {
        if (!started) print(INPUTS, COLUMNS, detailed ? DETAILS : List.of());
        started = true;
    }

    private void print(String first, List<?> cells, List<?> details) throws IOException {
        if (!inputs.isEmpty()) text.write(first + ",");
        List<Object> all = new ArrayList<>(cells);
        all.addAll(COLUMNS.indexOf("format"), details);
        format.printRecord(text, all.toArray());
    }

    /** An apostrophe keeps a spreadsheet from evaluating the text. */
    private static String guard(String cell) {
        return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    static String unguard(String cell) {
        return cell.startsWith("'") ? cell.substring(1) : cell;
    }
}
