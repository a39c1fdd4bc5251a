package io.github.ompsim.cli.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.cli.internal.summary.Figures;
import io.github.ompsim.cli.internal.summary.JsonRanking;
import io.github.ompsim.cli.internal.summary.PageRanking;
import io.github.ompsim.cli.internal.summary.TextRanking;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.sweep.CsvWriter;
import io.github.ompsim.experiments.internal.sweep.Input;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Row;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import io.github.ompsim.system.internal.OutputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a sweep's rows, page and ranking. If the rows go to standard output, text goes to standard error. */
public final class SweepOutput implements Row.Sink, Closeable {
    /** What was asked for. */
    public record Request(@Nullable Path csv, @Nullable Path report, boolean json) {
        /** Refuses two outputs that go to the same place. */
        public Outputs check() throws IOException {
            if (json && Outputs.isStandardOutput(csv))
                throw new BadInputException(
                        "--json and --csv - cannot share standard output\nhelp: write the rows to a file");
            return new Outputs().stream("--csv", csv).file("--report", report);
        }

        /** How many configurations to rank. */
        public int ranked() {
            return report == null ? JsonRanking.MAX_ENTRIES : PageRanking.MAX_ENTRIES;
        }
    }

    private final boolean json;
    private final OutputStream text;
    private @Nullable OutputFile csvFile;
    private @Nullable OutputFile pageFile;
    private @Nullable CsvWriter rows;

    public SweepOutput(Request request, OutputStream out, OutputStream err) throws IOException {
        boolean piped = Outputs.isStandardOutput(request.csv);
        json = request.json;
        text = piped ? err : out;
        try {
            if (request.csv != null && !piped) csvFile = OutputFile.open(request.csv);
            if (request.report != null) pageFile = OutputFile.open(request.report);
            if (request.csv != null) rows = new CsvWriter(csvFile == null ? out : csvFile.stream());
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public void inputs(Collection<Input> inputs) {
        if (rows != null) rows.inputs(inputs);
    }

    @Override
    public void add(Row row) throws IOException {
        if (rows != null) rows.add(row);
    }

    /** Ends a whole sweep. Merged shards do not know their model's name. */
    public void conclude(@Nullable String model, @Nullable String focus, Ranking ranking, List<Tuning> tunings)
            throws IOException {
        String title = model == null ? null : Figures.focused(model, focus);
        if (pageFile != null)
            PageRanking.write(
                    pageFile.stream(),
                    TextRanking.name(model, ranking) + (focus == null ? "" : ", focus " + focus) + ", runtime "
                            + ranking.runtime(),
                    ranking,
                    tunings);
        finishFiles();
        if (json) JsonRanking.write(text, model, focus, ranking, tunings);
        else text.write(TextRanking.of(title, ranking, tunings).getBytes(UTF_8));
        commit();
    }

    /** Ends one shard, which is not ranked. */
    public void concludeShard(Shard shard, long allRuns) throws IOException {
        finishFiles();
        String note = "Shard " + shard + " has " + Figures.count(shard.size(allRuns)) + " of the "
                + Figures.count(allRuns, "run") + "; 'ompsim merge' joins the shards and ranks them.\n";
        text.write(note.getBytes(UTF_8));
        commit();
    }

    /** Writes the last bytes, so that a full disk shows before any result does. */
    private void finishFiles() throws IOException {
        if (rows != null) rows.flush();
        if (csvFile != null) csvFile.stream().close();
        if (pageFile != null) pageFile.stream().close();
    }

    private void commit() throws IOException {
        if (csvFile != null) csvFile.commit();
        if (pageFile != null) pageFile.commit();
    }

    @Override
    public void close() throws IOException {
        try {
            if (csvFile != null) csvFile.close();
        } finally {
            if (pageFile != null) pageFile.close();
        }
    }
}
