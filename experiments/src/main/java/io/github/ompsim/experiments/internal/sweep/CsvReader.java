package io.github.ompsim.experiments.internal.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Cause;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Format;
import io.github.ompsim.system.internal.OutputFile;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads what {@link CsvWriter} wrote, also after a spreadsheet has saved it again. */
final class CsvReader implements Closeable {
    /** The header must come within this many characters, after any title. */
    private static final int HEAD_CHARS = 1 << 12;

    private static final Pattern SEPARATOR =
            Pattern.compile("(?i)makespan_ns[\" ]*([,;\t|])|([,;\t|])[\" ]*makespan_ns");
    /** In 114.000 the point may mark thousands. */
    private static final Pattern NUMBER = Pattern.compile("(?![1-9][0-9]{0,2}\\.000$)([0-9]{1,18})(\\.0*)?");

    private static final Pattern FORMAT = Pattern.compile(CsvWriter.FORMAT_PREFIX + "([0-9]+)");
    private static final Pattern SWEEP = Pattern.compile("s[0-9a-f]{16}");

    private final Path path;
    private final BufferedReader text;
    private final CSVParser parser;
    private final Iterator<CSVRecord> records;
    private final Map<String, Integer> columns = new HashMap<>();
    private final List<Input> inputs = new ArrayList<>();
    private List<String> cells = List.of();
    private long line;

    CsvReader(Path path) throws IOException {
        this.path = path;
        if (Files.isDirectory(path) || !Files.isReadable(path))
            throw bad("cannot read this shard: " + (Files.exists(path) ? "it is not a readable file" : "no such file"));
        InputStream bytes = Files.newInputStream(path);
        try {
            InputStream plain = OutputFile.isCompressed(path.toString()) ? new GZIPInputStream(bytes) : bytes;
            text = new BufferedReader(new InputStreamReader(plain, UTF_8.newDecoder()));
            parser = CSVFormat.DEFAULT
                    .builder()
                    .setDelimiter(separator())
                    .setIgnoreSurroundingSpaces(true)
                    .get()
                    .parse(text);
            records = parser.iterator();
            readHeader();
        } catch (IOException | RuntimeException e) {
            bytes.close();
            throw e instanceof IOException io ? unreadable(io) : (RuntimeException) e;
        }
    }

    private String separator() throws IOException {
        text.mark(HEAD_CHARS + 1);
        StringBuilder head = new StringBuilder();
        for (int c; head.length() < HEAD_CHARS && (c = text.read()) >= 0; ) head.append((char) c);
        text.reset();
        if (head.indexOf("\uFEFF") == 0) text.skip(1);
        if (head.indexOf("\0") >= 0) throw new CharacterCodingException();
        if (head.isEmpty()) throw bad("the file is empty");
        Matcher separator = SEPARATOR.matcher(head);
        if (!separator.find()) throw bad("this is not a sweep's CSV: it has no header with makespan_ns");
        return separator.group(separator.group(1) != null ? 1 : 2);
    }

    private void readHeader() {
        while (!columns.containsKey("makespan_ns") && advance()) {
            columns.clear();
            for (int i = 0; i < cells.size(); i++) {
                String name = cells.get(i).strip().toLowerCase(Locale.ROOT);
                if (!name.isEmpty() && columns.put(name, i) != null && isKnown(name))
                    throw bad("the column '" + name + "' comes twice");
            }
        }
        List<String> needed = new ArrayList<>(CsvWriter.COLUMNS);
        if (CsvWriter.DETAILS.stream().anyMatch(columns::containsKey)) needed.addAll(CsvWriter.DETAILS);
        for (String name : needed) {
            if (columns.containsKey(name)) continue;
            BadInputException foreign = bad("this is not a sweep's CSV: it has no column '" + name + "'");
            if (advance()) checkVersion();
            throw foreign;
        }
    }

    private static boolean isKnown(String column) {
        return CsvWriter.COLUMNS.contains(column) || CsvWriter.DETAILS.contains(column);
    }

    /** Comes before other complaints, since a newer version may have other columns. */
    private void checkVersion() {
        if (columns.getOrDefault("format", cells.size()) >= cells.size()) return;
        Matcher format = FORMAT.matcher(word("format"));
        if (format.matches()) Format.SWEEP.check(format.group(1), new Position(path.toString(), (int) line, 0));
    }

    @Nullable
    Row next() {
        if (!advance()) return null;
        checkVersion();
        if (columns.entrySet().stream()
                .anyMatch(column -> column.getValue() >= cells.size() && isKnown(column.getKey())))
            throw bad("the row is truncated");
        if (word("makespan_ns").equals("makespan_ns")) throw bad("a second header; give each shard as its own file");
        if (!FORMAT.matcher(word("format")).matches())
            throw bad("the format is '" + cell("format") + "', which is not that of a sweep's CSV");
        if (!SWEEP.matcher(word("sweep")).matches())
            throw bad("the row is truncated or damaged: '" + cell("sweep") + "' identifies no sweep");
        int forced = CsvWriter.FORCED.indexOf(word("forced"));
        if (forced < 0) throw bad("forced is one of " + CsvWriter.FORCED + ", not '" + cell("forced") + "'");
        if (columns.getOrDefault(CsvWriter.INPUTS, cells.size()) < cells.size()) readInputs();
        long runs = number("runs", Sweep.MAX_RUNS);
        return new Row(
                word("sweep"),
                runs,
                number("run", runs - 1),
                CsvWriter.unguard(cell("runtime")),
                new Configuration(
                        (int) number("threads", Integer.MAX_VALUE),
                        forced % 2 == 1,
                        CsvWriter.unguard(cell("schedule")),
                        forced / 2 == 1,
                        CsvWriter.unguard(cell("machine")),
                        (int) number("gpus", Integer.MAX_VALUE),
                        CsvWriter.unguard(cell("macros")),
                        columns.containsKey("env") ? CsvWriter.unguard(cell("env")) : ""),
                number("seed", number("run", runs - 1)),
                outcome());
    }

    private Row.Outcome outcome() {
        long makespan = number("makespan_ns", Long.MAX_VALUE);
        long bound = number("bound_ns", Long.MAX_VALUE);
        long chunks = number("chunks", Long.MAX_VALUE);
        if (!columns.containsKey("costs")) return new Row.Outcome(makespan, bound, chunks);
        List<String> kinds = Stream.of(Costs.values()).map(CsvWriter::word).toList();
        int kind = kinds.indexOf(word("costs"));
        if (kind < 0) throw bad("costs is one of " + kinds + ", not '" + cell("costs") + "'");
        Map<Cause, Long> breakdown = new EnumMap<>(Cause.class);
        for (Cause cause : Cause.values()) breakdown.put(cause, number(CsvWriter.column(cause), Long.MAX_VALUE));
        return new Row.Outcome(makespan, bound, chunks, Costs.values()[kind], breakdown);
    }

    private void readInputs() {
        for (String word : cell(CsvWriter.INPUTS).strip().split(" ")) {
            if (!word.isEmpty())
                inputs.add(Input.parse(word).orElseThrow(() -> bad("'" + word + "' identifies no input")));
        }
    }

    /** Those of the rows so far. The first row has them all. */
    List<Input> inputs() {
        return inputs;
    }

    /** An error at the row that was read last. */
    BadInputException bad(String reason) {
        return new BadInputException(new Position(path.toString(), (int) line, 0), reason);
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }

    private boolean advance() {
        try {
            while (records.hasNext()) {
                cells = records.next().toList();
                line = parser.getCurrentLineNumber();
                if (!cells.stream().allMatch(String::isBlank)) return true;
            }
            return false;
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause());
        }
    }

    private BadInputException unreadable(@Nullable IOException cause) {
        if (cause instanceof CharacterCodingException)
            return bad("the file is not UTF-8 text; save it as CSV in UTF-8");
        return bad("the file is truncated or damaged" + (cause == null ? "" : ": " + cause.getMessage()));
    }

    private String cell(String column) {
        return cells.get(columns.getOrDefault(column, -1));
    }

    private String word(String column) {
        return cell(column).strip().toLowerCase(Locale.ROOT);
    }

    private long number(String column, long most) {
        String digits = cell(column).strip();
        Matcher whole = NUMBER.matcher(digits);
        if (!whole.matches()) throw bad(column + " must be a whole number in plain digits, not '" + digits + "'");
        long number = Long.parseLong(whole.group(1));
        if (number > most) throw bad(column + " is " + number + ", but can be at most " + most);
        return number;
    }
}
