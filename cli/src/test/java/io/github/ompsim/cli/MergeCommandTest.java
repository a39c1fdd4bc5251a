package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MergeCommandTest {
    @TempDir
    static Path directory;

    private static Path model;
    private static Path whole;
    private static Path[] parts;

    @BeforeAll
    static void sweepInShards() throws IOException {
        model = Files.writeString(directory.resolve("m.c"), SweepCommandTest.MODEL);
        whole = sweep("whole.csv");
        parts = shards(3);
    }

    private static Path sweep(String name, Object... more) {
        Path csv = directory.resolve(name);
        String options = "--threads 2,3 --schedule static --schedule dynamic,2 --seeds 3 -D COST=uniform(1,1e6)";
        Outcome.of("sweep", model, options.split(" "), "--csv", csv, more).succeeds();
        return csv;
    }

    private static Path[] shards(int count) {
        return IntStream.range(0, count)
                .mapToObj(index -> sweep(index + "of" + count + ".csv", "--shard", index + "/" + count))
                .toArray(Path[]::new);
    }

    private static Outcome merge(Object... files) throws IOException {
        Path merged = Files.writeString(directory.resolve("merged.csv"), "old");
        Outcome outcome = Outcome.of("merge", files, "--csv", merged);
        assertThat(merged).content().isEqualTo(outcome.status() == 0 ? Files.readString(whole) : "old");
        return outcome;
    }

    private static Outcome mergeEdited(UnaryOperator<String> edit) throws IOException {
        return merge(
                parts[0],
                parts[2],
                Files.writeString(directory.resolve("edited.csv"), edit.apply(Files.readString(parts[1]))));
    }

    @Test
    void shardsInAnyOrderGiveTheWholeFile() throws IOException {
        assertThat(merge(parts[2], parts[0], parts[1]).succeeds().out()).contains("12 runs: 4 configurations, 3 seeds");
        merge(parts[0], parts[1], sweep("2.csv.gz", "--shard=2/3")).succeeds();
        merge((Object[]) shards(14)).succeeds();
    }

    @Test
    void shardsGiveTheWholeSweepsPage() throws IOException {
        Path swept = directory.resolve("swept.html");
        Path merged = directory.resolve("merged.html");
        String[] more = {"--force-threads=2", "--gpus=1,2"};
        sweep("varied.csv", more, "--report", swept);
        merge(parts, "--report", parts[0]).fails(2, "--report would overwrite the input");
        Outcome.of(
                        "merge",
                        sweep("a.csv", more, "--shard=0/2"),
                        sweep("b.csv", more, "--shard=1/2"),
                        "--report",
                        merged)
                .succeeds();
        // Only the title differs, since rows do not name their model.
        assertThat(Files.readString(merged).replaceFirst("Sweep s\\w{16}", model.toString()))
                .isEqualTo(Files.readString(swept))
                .contains(
                        "36 runs: 12 configurations",
                        ", 1 GPU, COST",
                        ", 2 GPUs, COST=uniform(1,1e6), forced threads\"");
    }

    @Test
    void aShardThatDoesNotBelongIsNamed() throws IOException {
        merge(parts[0], parts[2]).fails(2, "shard 1/3 is missing");
        merge(parts[1]).fails(2, "shards 0/3, 2/3 are missing");
        merge(parts, parts[1]).fails(2, "1of3.csv", "shard 1/3 is repeated");
        merge(parts, whole).fails(2, "whole.csv");
        merge(parts[0], sweep("half.csv", "--shard=1/2")).fails(2, "mismatched", "half.csv");
        merge(sweep("other.csv", "--shard=1/3", "--shuffle=1"), parts[0], parts[2])
                .fails(2, "other.csv:3: error: a foreign shard");
        merge(parts, model).fails(2, "m.c: error: this is not a sweep's CSV");
        merge(parts, "none.csv").fails(2, "none.csv", "no such file");
        mergeEdited(text -> text.replace("breakdown_locks", "x")).fails(2, "no column 'breakdown_locks_ns'");
        mergeEdited(text -> text.replaceAll(",(env|costs|breakdown_)", ",x$1")).fails(2, "edited.csv", "its columns");
        mergeEdited(text -> text.replace("stated", "x")).fails(2, "edited.csv:2", "costs is one of");
        mergeEdited(text -> text.replace("sweep-1", "sweep-2")).fails(2, "edited.csv:2", "format version 2");
    }

    @Test
    void aShardCutAnywhereIsNamed() throws IOException {
        for (int length = (int) Files.size(parts[1]) - 2; length >= 0; length -= 19) {
            int kept = length;
            mergeEdited(text -> text.substring(0, kept)).fails(2, "edited.csv");
        }
        mergeEdited(text -> text.replaceFirst("[^\n]*\n\\z", "")).fails(2, "edited.csv", "shard 1/3 is truncated");
    }

    @Test
    void aShardSavedByASpreadsheetReadsTheSame() throws IOException {
        List<UnaryOperator<String>> edits = List.of(
                text -> "\uFEFF" + text.replace("\n", "\r\n"),
                text -> "My sweep\n\n" + text.replace("\n", "\n,,,\n"),
                text -> text.replaceAll(",(?![^\"]*\"[^\"]*(\"[^\"]*\"[^\"]*)*\\z)", ";"),
                text -> text.replace("makespan_ns", "Makespan_NS").strip());
        for (UnaryOperator<String> edit : edits) mergeEdited(edit).succeeds();
        mergeEdited(text -> text.replaceFirst("workstation,1,[0-9]+", "workstation,1,1.2E+06"))
                .fails(2, "edited.csv:2", "1.2E+06");
    }

    @Test
    void usersTextStaysText(@TempDir Path scratch) throws Exception {
        List<String> names = List.of("=1+1", "+a", "-b", "@c", "'d", "e\"f\",\ng");
        for (String name : names) Files.writeString(scratch.resolve(name), "");
        Object[] machines = names.stream().map(name -> "--machine=" + name).toArray();
        assertThat(Words.start(Map.of(), scratch, "sweep", model, machines, "--no-search", "--csv=all.csv")
                        .waitFor())
                .isZero();
        String text = Files.readString(scratch.resolve("all.csv"));
        assertThat(text).contains(",'=1+1,", ",'+a,", ",'-b,", ",'@c,", ",''d,", ",\"e\"\"f\"\",\ng\",");
        assertThat(Outcome.of("merge", scratch.resolve("all.csv"), "--csv", "-")
                        .succeeds()
                        .out())
                .isEqualTo(text);
    }
}
