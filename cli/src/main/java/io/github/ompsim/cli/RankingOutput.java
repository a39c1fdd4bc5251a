package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.ompsim.BadInputException;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints a sweep's findings, as text or JSON. Where the rows own standard output, text goes to standard error. */
final class RankingOutput {
    private final OutputStream out;
    private final boolean json;

    RankingOutput(Console console, boolean json, @Nullable Path csv) {
        if (json && CsvOutput.isStandardOutput(csv))
            throw new BadInputException(
                    "--json and --csv - cannot share standard output\nhelp: write the rows to a file");
        out = CsvOutput.isStandardOutput(csv) ? console.err() : console.out();
        this.json = json;
    }

    void print(@Nullable String model, Ranking ranking, List<Tuning> tunings) throws IOException {
        if (json) JsonRanking.write(out, model, ranking, tunings);
        else print(TextRanking.of(model, ranking, tunings));
    }

    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }
}
