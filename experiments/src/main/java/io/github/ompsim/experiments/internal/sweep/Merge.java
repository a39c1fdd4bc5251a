package io.github.ompsim.experiments.internal.sweep;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Joins the shards of a sweep, which must hold each of its runs exactly once. */
public final class Merge {
    private static final int MAX_NAMED = 20;

    private final List<Part> parts = new ArrayList<>();

    private Merge() {}

    /**
     * Hands on the rows in order, and ranks so many of the fastest configurations.
     *
     * @throws BadInputException naming a shard that is missing, repeated, truncated or foreign, perhaps after some rows
     */
    public static Ranking of(List<Path> files, Row.Sink sink, int ranked) throws IOException {
        Merge merge = new Merge();
        try (Journal journal = Journal.scratch()) {
            for (Path file : files) merge.parts.add(new Part(file, new CsvReader(file)));
            for (Part part : merge.parts) part.start();
            sink.inputs(merge.inputs());
            Ranker ranker = new Ranker(ranked);
            merge.join(row -> {
                journal.put(row.run(), row.outcome());
                ranker.add(row);
                sink.add(row);
            });
            return ranker.finish(journal);
        } finally {
            for (Part part : merge.parts) part.reader.close();
        }
    }

    private void join(Row.Sink sink) throws IOException {
        Part majority = majority();
        Row model = majority.row();
        PriorityQueue<Part> queue = new PriorityQueue<>(
                Comparator.comparingLong((Part part) -> part.row().run()).thenComparing(part -> part.file));
        for (Part part : parts) {
            if (part.row == null) continue;
            checkSameSweep(part, majority, model);
            queue.add(part);
        }
        long due = 0;
        Row last = null;
        Part previous = majority;
        for (Part part; (part = queue.poll()) != null; previous = part) {
            long run = part.row().run();
            if (run < due) throw repeated(part, previous, run);
            if (run > due) throw gap(due, model.runs());
            if (!follows(part.row(), last)) {
                throw new BadInputException("run " + run + " in " + part.file
                        + " does not have the seed and settings that follow from the run before, in " + previous.file
                        + "; was one edited?");
            }
            last = part.row();
            sink.add(last);
            due++;
            if (!part.advance()) continue;
            checkSameSweep(part, majority, model);
            queue.add(part);
        }
        if (due < model.runs()) throw gap(due, model.runs());
    }

    /** The inputs of all the files, which must agree on each one's hash. */
    private Collection<Input> inputs() {
        SortedMap<String, Input> inputs = new TreeMap<>();
        Map<String, Path> readers = new HashMap<>();
        for (Part part : parts) {
            for (Input input : part.reader.inputs()) {
                readers.putIfAbsent(input.name(), part.file);
                if (inputs.computeIfAbsent(input.name(), name -> input).equals(input)) continue;
                throw part.reader.bad("a foreign shard: its runs read another " + input.name() + " than those of "
                        + readers.get(input.name()));
            }
        }
        return inputs.values();
    }

    private static boolean follows(Row row, @Nullable Row last) {
        return row.seed() == 0
                || (last != null
                        && row.seed() == last.seed() + 1
                        && row.configuration().equals(last.configuration()));
    }

    /** One of the files from the sweep that most files belong to. */
    private Part majority() {
        Map<String, List<Part>> bySweep = parts.stream()
                .filter(part -> part.row != null)
                .collect(Collectors.groupingBy(part -> part.row().sweep(), LinkedHashMap::new, Collectors.toList()));
        if (bySweep.isEmpty()) throw new BadInputException("shard 0 is missing: no file has a row" + empties());
        return Collections.max(bySweep.values(), Comparator.comparingInt(List::size))
                .get(0);
    }

    private static void checkSameSweep(Part part, Part majority, Row model) {
        Row row = part.row();
        if (row.sweep().equals(model.sweep())
                && (row.outcome().costs() == null) != (model.outcome().costs() == null))
            throw part.reader.bad("its columns are not those of " + majority.file);
        if (row.sweep().equals(model.sweep()) && row.runs() == model.runs()) return;
        throw part.reader.bad("a foreign shard: it is from sweep " + row.sweep() + " of " + row.runs() + " runs, but "
                + majority.file + " is from " + model.sweep() + " of " + model.runs()
                + "\nhelp: the shards of a sweep have the same model, input files, options and version of ompsim");
    }

    private BadInputException repeated(Part part, Part previous, long run) {
        BadInputException mixed = mixedSplits();
        if (mixed != null) return mixed;
        String what = part.first == previous.first ? "shard " + name(run) : "run " + run;
        return part.reader.bad(what + " is repeated: it is also in " + previous.file);
    }

    private BadInputException gap(long run, long runs) {
        BadInputException mixed = mixedSplits();
        if (mixed != null) return mixed;
        long count = shards();
        for (Part part : parts) {
            if (count == 0 || part.first != run % count) continue;
            return part.reader.bad("shard " + name(part.first)
                    + (part.row == null
                            ? " is truncated: it ends before run " + run + " of " + runs
                            : " lacks run " + run + ", or its rows are out of order"));
        }
        Set<Long> present = parts.stream().map(part -> part.first).collect(Collectors.toSet());
        List<String> missing = LongStream.range(0, count == 0 ? runs : Math.min(count, runs))
                .filter(index -> !present.contains(index))
                .limit(MAX_NAMED + 1)
                .mapToObj(this::name)
                .toList();
        String names = missing.size() == 1
                ? "shard " + missing.get(0) + " is"
                : "shards " + String.join(", ", missing.subList(0, Math.min(missing.size(), MAX_NAMED)))
                        + (missing.size() > MAX_NAMED ? " and more are" : " are");
        String doubt = count == 0 ? ", or a file is truncated" : "";
        return new BadInputException(names + " missing" + doubt + ": no file has run " + run + empties());
    }

    private @Nullable BadInputException mixedSplits() {
        long count = shards();
        for (Part part : parts) {
            if (part.stride == 0 || part.stride == count) continue;
            Part other =
                    parts.stream().filter(p -> p.stride == count).findFirst().orElseThrow();
            return new BadInputException("mismatched shards: the rows of " + part.file + " are those of shard "
                    + part.first + "/" + part.stride + ", but " + other.file + " is shard " + name(other.first));
        }
        return null;
    }

    /** The N of K/N, or 0 if no part has the two rows that show it. */
    private long shards() {
        return parts.stream()
                .mapToLong(part -> part.stride)
                .filter(stride -> stride > 0)
                .findFirst()
                .orElse(0);
    }

    private String name(long index) {
        return index + (shards() == 0 ? "" : "/" + shards());
    }

    private String empties() {
        return parts.stream()
                .filter(part -> part.first < 0)
                .limit(MAX_NAMED)
                .map(part -> "\nnote: " + part.file + " has no rows, and may be truncated")
                .collect(Collectors.joining());
    }

    /** A file, read one row ahead. Shard K/N starts at run K, and goes up in steps of N. */
    private static final class Part {
        final Path file;
        final CsvReader reader;
        long first = -1;
        long stride;

        @Nullable
        Row row;

        private @Nullable Row following;

        Part(Path file, CsvReader reader) {
            this.file = file;
            this.reader = reader;
        }

        void start() {
            following = reader.next();
            if (!advance()) return;
            first = row().run();
            if (following != null) stride = following.run() - first;
        }

        boolean advance() {
            row = following;
            following = reader.next();
            if (row != null && following != null && following.run() <= row.run()) {
                throw reader.bad(
                        following.run() == row.run()
                                ? "run " + row.run() + " is repeated"
                                : "run " + following.run() + " is repeated or out of order: it follows run "
                                        + row.run());
            }
            return row != null;
        }

        Row row() {
            return requireNonNull(row);
        }
    }
}
