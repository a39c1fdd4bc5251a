package io.github.ompsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class SlurmTest {
    private static Cluster cluster;

    private Path directory;
    private Path model;
    private Path csv;

    @BeforeAll
    static void startCluster(@TempDir Path home) throws IOException {
        cluster = new Cluster(home);
    }

    @AfterAll
    static void stopCluster() throws Exception {
        if (cluster != null) cluster.stop();
    }

    @BeforeEach
    void writeModel(@TempDir Path scratch) throws IOException {
        directory = Files.createDirectory(scratch.resolve("it's \"$(echo x)\" 100%a"));
        model = Files.writeString(directory.resolve("`m`.c"), SweepCommandTest.MODEL);
        csv = directory.resolve("out.csv");
    }

    private Object[] sweep(Object... more) {
        String options = "--threads 2,3 --seeds 2 --no-search -D COST=uniform(1,1e6) -D N=5 -D N=9 -D TEXT=\"'$(id)\"";
        return Words.of("sweep", model, options.split(" "), "--csv", csv, more, "--", "--json", "a b");
    }

    private void assertSameAsHere(Map<String, String> environment, Outcome outcome) throws IOException {
        outcome.succeeds();
        byte[] merged = Files.readAllBytes(csv);
        assertThat(Outcome.in(environment, sweep()).succeeds().out()).isEqualTo(outcome.out());
        assertThat(csv).hasBinaryContent(merged);
        assertThat(directory.toFile().list()).noneMatch(name -> name.contains("slurm"));
    }

    @Test
    void anArrayGivesTheSameFile() throws IOException {
        Map<String, String> environment = new HashMap<>(cluster.environment());
        environment.put("OMP_SCHEDULE", "dynamic, 2");
        assertSameAsHere(
                environment, Outcome.in(environment, sweep("--slurm", "--slurm-tasks=3", "--sbatch=--time=5")));
    }

    @Test
    void anArrayFindsTheSameFailureOfATool() throws IOException {
        Path tool = FuzzCommandTest.tool(directory, "assert ++tasks < 3;");
        Object[] fuzz = {"fuzz", "--tool", tool, "--out", directory.resolve("out")};
        assertThat(Outcome.in(cluster.environment(), fuzz, "--slurm", "--slurm-tasks=2")
                        .fails(1, "failed; shrinking")
                        .out())
                .isEqualTo(Outcome.of(fuzz).fails(1, "failed; shrinking").out());
    }

    @Test
    void anArrayKeepsGoingAndKnowsFailures() throws IOException {
        Path tool = FuzzCommandTest.tool(directory, "assert (flags & TaskFlags.UNDEFERRED) == 0;\nassert false;");
        Path out = directory.resolve("out");
        Object[] fuzz = {"fuzz", "--tool", tool, "--cases=30", "--keep-going", "--without=target", "--machine=laptop"};
        Object[] slurm = {"--slurm", "--slurm-tasks=2"};
        assertThat(Outcome.in(cluster.environment(), fuzz, slurm, "--out", out)
                        .fails(1, "failed; shrinking")
                        .out())
                .contains("2 distinct failures")
                .isEqualTo(Outcome.of(fuzz, "--out", out).out());
        Outcome.in(cluster.environment(), fuzz, slurm, "--out", out, "--known", out)
                .succeeds();
    }

    @Test
    void aLostShardIsNamedAndOnlyItRunsAgain() throws Exception {
        Process first = startHeld();
        String job = cluster.call("squeue", "--noheader", "--format=%F");
        cluster.call("scancel", job + "_1");
        cluster.call("scontrol", "release", job + "_0");
        assertThat(first.waitFor()).isEqualTo(2);
        assertThat(directory.resolve("printed"))
                .content()
                .contains("shard 1/2 did not finish")
                .doesNotContain("0/2");
        assertThat(csv).doesNotExist();

        Outcome second = Outcome.in(cluster.environment(), sweep("--slurm", "--slurm-tasks=2"));
        assertThat(second.err()).contains("with 1 of 2 shards");
        assertSameAsHere(Map.of(), second);
    }

    @Test
    void aModelThatFailsOnANodeIsAFinding() throws IOException {
        Files.writeString(model, "int main(void) { return N == 9; }");
        csv = directory.resolve("back\\slash.csv");
        Outcome.in(cluster.environment(), sweep("--slurm", "--slurm-tasks=1"))
                .fails(1, "shard 0/1 ended with status 1", "N=9");
        assertThat(csv).doesNotExist();
    }

    @Test
    void aKilledSubmittersJobIsTakenUpAndASignalCancelsIt() throws Exception {
        startHeld().destroyForcibly().waitFor();
        Process second = Words.start(cluster.environment(), directory, sweep("--slurm", "--slurm-tasks=2"));
        Words.await(() -> Files.readString(directory.resolve("printed")).contains("submitted earlier"));
        assertThat(cluster.call("squeue", "--noheader")).hasLineCount(1);
        second.destroy();
        second.waitFor();
        assertThat(cluster.call("squeue", "--noheader")).isEmpty();
    }

    @Test
    void aRefusalIsPassedOn() {
        Outcome.in(cluster.environment(), sweep("--slurm", "--sbatch=--partition=none"))
                .fails(2, "invalid partition");
        assertThat(directory.toFile().list()).containsExactly("`m`.c");
    }

    @Test
    void aJobThatCanNeverStartIsCancelled() throws Exception {
        String held = cluster.call("sbatch", "--parsable", "--hold", "--output=/dev/null", "--wrap=true");
        cluster.call("scancel", held);
        Outcome.in(cluster.environment(), sweep("--slurm", "--sbatch=--dependency=afterok:" + held))
                .fails(2, "can never start: DependencyNeverSatisfied", "cancelled Slurm job");
        Words.await(() -> cluster.call("squeue", "--noheader").isEmpty());
    }

    @Test
    void anArrayIsThrottledAndItsWaitIsExplained() throws Exception {
        Process process = start("--slurm-tasks=3%2", "--sbatch=--hold");
        Words.await(() -> Files.readString(directory.resolve("printed")).contains("waits: JobHeldUser"));
        assertThat(cluster.call("scontrol", "show", "job")).contains("ArrayTaskThrottle=2");
        process.destroy();
        process.waitFor();
        Outcome.of(sweep("--slurm", "--sbatch=--array=0-9%2")).fails(2, "--slurm-tasks 100%10");
        Outcome.of(sweep("--slurm", "--slurm-tasks=3%0")).fails(2, "not '3%0'");
    }

    @Test
    void aStatusThatAppearsLateIsAwaited(@TempDir Path bin) throws Exception {
        Files.createSymbolicLink(bin.resolve("mv"), Path.of("/bin/true"));
        Process process = start("--slurm-tasks=1", "--sbatch=--export=ALL,PATH=" + bin + ":/usr/bin:/bin");
        Words.await(() -> Files.readString(directory.resolve("printed")).contains("waiting for the files"));
        Path array = directory.toFile().listFiles(File::isDirectory)[0].toPath();
        Files.move(array.resolve("shard-0.ending"), array.resolve("shard-0.status"));
        assertThat(process.waitFor()).isZero();
        assertThat(csv).isNotEmptyFile();
    }

    private Process startHeld() throws Exception {
        return start("--slurm-tasks=2", "--sbatch=--hold");
    }

    private Process start(String tasks, String option) throws Exception {
        Words.await(() -> cluster.call("squeue", "--noheader").isEmpty());
        Process process = Words.start(cluster.environment(), directory, sweep("--slurm", tasks, option));
        Words.await(() -> Files.readString(directory.resolve("printed")).contains("submitted") || !process.isAlive());
        return process;
    }
}
