package io.github.ompsim.experiments.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.Cause;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SweepTest {
    private static final Jobs ONE_BY_ONE = new Jobs(1, Progress.NONE);

    @TempDir
    Path directory;

    @Test
    void theBoundIsTheSerialTimeAndTheRestSpreadOverTheCoresInUse() throws IOException {
        Path machine = Files.writeString(directory.resolve("m.yaml"), "host: {cores: 3, speeds: [2, 0.5, 1.5]}");
        Sweep sweep = Sweeps.of(
                        directory, "work(200);\n#pragma omp parallel for\nfor (int i = 0; i < 10; i++) work(100);")
                .machine(machine.toString())
                .threads(2, false)
                .threads(6, false)
                .build();
        for (Ranking.Entry entry : Sweeps.rank(sweep).entries())
            assertThat(entry.boundNs())
                    .isEqualTo(100 + 1000 / (entry.configuration().threads() == 2 ? 2.5 : 4));
    }

    /** Amdahl's law: all threads but one wait for 1,000 ns, and then they share 8,000. */
    @Test
    void scalingNamesTheCauseThatGrowsAndNotTheLargest() throws IOException {
        String loop = "\n#pragma omp parallel for\nfor (int i = 0; i < 8; i++) work(1000);";
        Scaling amdahl = scaling("work(1000);" + loop);
        assertThat(amdahl.entries()).extracting(amdahl::speedUp).containsExactly(1.0, 5.0 / 3);
        assertThat(amdahl.efficiency(amdahl.largest())).isEqualTo(5.0 / 6);
        assertThat(amdahl.largest().breakdown()).isEqualTo(Map.of(Cause.WORK, 2250L, Cause.SERIAL, 750L));
        assertThat(amdahl.growing()).contains(Cause.SERIAL);
        assertThat(amdahl.growthNs(Cause.SERIAL)).isEqualTo(750 - 500 / 2.0);
        assertThat(scaling(loop).growing()).isEmpty();
        assertThat(scaling("#pragma omp parallel\nwork(1000);").growing()).contains(Cause.WORK);
    }

    private Scaling scaling(String body) throws IOException {
        Sweep.Builder sweep =
                Sweeps.of(directory, body).machine("ideal").threads(4, false).threads(2, false);
        return Scaling.of(Sweeps.rank(sweep.build())).get(0);
    }

    @Test
    void aProgramIsReadOnceForEachSetOfMacros() throws IOException {
        Sweep sweep = Sweeps.of(directory, "work(A + B);", "A=1", "B=10", "A=2", "B=20", "A=1")
                .seeds(2)
                .build();
        Files.delete(directory.resolve("m.c"));
        assertThat(Sweeps.rank(sweep).entries())
                .extracting(entry -> entry.configuration().macros() + ": "
                        + entry.makespanNs().mean())
                .containsExactly("A=1 B=10: 11.0", "A=2 B=10: 12.0", "A=1 B=20: 21.0", "A=2 B=20: 22.0");
    }

    @Test
    void whateverChangesTheRowsChangesTheIdentity() throws IOException {
        String body = "#include \"h.h\"\nwork(H * measured(\"t.csv\", 0));";
        Path header = Files.writeString(directory.resolve("h.h"), "#define H 1");
        Path table = Files.writeString(directory.resolve("t.csv"), "1");
        Path machine = Files.writeString(directory.resolve("m.yaml"), "");
        List<Sweep> sweeps = new ArrayList<>(List.of(
                Sweeps.of(directory, body).build(),
                Sweeps.of(directory, "\n" + body).build(),
                Sweeps.of(directory, body, "UNUSED").build(),
                Sweeps.of(directory, body).seeds(2).build(),
                Sweeps.of(directory, body).gpus(2).build(),
                Sweeps.of(directory, body).threads(2, false).build(),
                Sweeps.of(directory, body).threads(2, true).build(),
                Sweeps.of(directory, body).schedule("guided", "guided", true).build(),
                Sweeps.of(directory, body).env("OMP_DYNAMIC", "true").build(),
                Sweeps.of(directory, body)
                        .env("OMP_DYNAMIC", "false")
                        .env("OMP_DYNAMIC", "true")
                        .build(),
                Sweeps.of(directory, body)
                        .each("shuffle 1", simulation -> simulation.shuffle(1))
                        .build(),
                Sweeps.of(directory, body)
                        .profile(Profile.SPEC.with(Quirk.SERIAL_ONE_CHUNK))
                        .build(),
                Sweeps.of(directory, body).machine(machine.toString()).build()));
        assertThat(Sweeps.of(directory, body + " // A comment.").build().id())
                .isEqualTo(sweeps.get(0).id());
        for (Path input : List.of(header, table, machine)) {
            Files.writeString(input, Files.readString(input) + (input.equals(machine) ? "host: {cores: 2}" : "0"));
            sweeps.add(Sweeps.of(directory, body).machine(machine.toString()).build());
        }
        assertThat(sweeps).extracting(Sweep::id).doesNotHaveDuplicates();
    }

    @Test
    void aSecondAttemptRunsOnlyWhatIsMissingOrTorn() throws IOException {
        AtomicInteger started = new AtomicInteger();
        Sweep sweep = Sweeps.of(directory, "work(uniform(1, 1e6));")
                .seeds(10)
                .each("", simulation -> {
                    if (started.incrementAndGet() == 7) throw new IllegalStateException("cut off");
                })
                .build();
        Path file = directory.resolve("resume");
        try (Runs runs = Runs.open(sweep, Shard.WHOLE, file, note -> {})) {
            assertThatThrownBy(() -> runs.simulate(ONE_BY_ONE)).hasMessage("cut off");
            assertThatThrownBy(() -> Runs.open(sweep, Shard.WHOLE, file, note -> {}))
                    .hasMessageContaining("another sweep");
        }
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length - 12));
        Ranking resumed;
        try (Runs runs = Runs.open(sweep, Shard.WHOLE, file, note -> {})) {
            runs.simulate(ONE_BY_ONE);
            resumed = runs.rank(100);
            runs.finish();
        }
        assertThat(started).hasValue(7 + 5);
        assertThat(resumed).isEqualTo(Sweeps.rank(sweep));
        assertThat(file).doesNotExist();
    }

    @Test
    void anInputThatChangesBetweenRunsEndsTheSweep() throws IOException {
        Path table = Files.writeString(directory.resolve("t.csv"), "ns\n1\n2\n");
        Sweep sweep = Sweeps.of(directory, "work(measured(\"t.csv\", 0));").build();
        Sweeps.rank(sweep);
        Files.writeString(table, "ns\n10\n2\n");
        assertThatThrownBy(() -> Sweeps.rank(sweep)).hasMessageContaining("t.csv changed while the sweep ran");
    }

    @Test
    void variantsMayEachHaveATableOfTheSameName() throws IOException {
        for (int cost : List.of(1, 2)) {
            Path variant = Files.createDirectory(directory.resolve("v" + cost));
            Files.writeString(variant.resolve("cost.h"), "work(measured(\"t.csv\", 0));");
            Files.writeString(variant.resolve("t.csv"), "ns\n" + cost + "\n0\n");
        }
        Sweep sweep = Sweeps.of(directory, "#include H", "H=\"v1/cost.h\"", "H=\"v2/cost.h\"")
                .build();
        assertThat(Sweeps.rank(sweep).entries())
                .extracting(entry -> entry.makespanNs().mean())
                .containsExactly(1.0, 2.0);
    }

    @Test
    void anotherSweepsRunsAreNotTakenUp() throws IOException {
        Path file = directory.resolve("resume");
        List<String> notes = new ArrayList<>();
        for (int cost : List.of(1, 2)) {
            try (Runs runs =
                    Runs.open(Sweeps.of(directory, "work(" + cost + ");").build(), Shard.WHOLE, file, notes::add)) {
                runs.simulate(ONE_BY_ONE);
                assertThat(runs.rank(100).entries().get(0).makespanNs().mean()).isEqualTo(cost);
            }
        }
        assertThat(notes).anyMatch(note -> note.contains("starts afresh"));
    }
}
