package io.github.ompsim.nativetools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Generator;
import io.github.ompsim.traces.Probe;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A native tool that registers some of the callbacks gets just those of the full trace, alone or beside others. */
class SubsetsTest {
    private static final int CASES = Integer.getInteger("cases", 60);

    /** The arguments of each callback in the standard's order, in the letters of diary.c. */
    private static final List<String> SHAPES = List.of("""
            vs s s-svvv ssvv s-svvv svs vssvvv vvvsvv vvvvvvvvv vvv vvvv v v v-vvvvvv vv vvssv vvv s-v ss vvssvv
            vssv vv----v vvssv vvvvv vvv vvvvv vvv vvv sv svv vvssv ssvi vvvsssv vsssvvvvvvv vssv sv----v v-vv v""".split("\\s"));

    @Test
    void overGeneratedProgramsAndAllProfiles() throws IOException {
        List<Profile> profiles = Profile.all();
        long calls = 0;
        for (int index = 0; index < CASES; index++) {
            SplittableRandom random = new SplittableRandom(index);
            Profile profile = profiles.get(index % profiles.size()).without(Quirk.TARGET_NEEDS_DEVICE_INITIALIZE);
            Case drawn = new Generator().profiles(profile).generate(index);
            // Chunks take the quickest way where nothing but their work costs time.
            Case example = random.nextBoolean() ? drawn : drawn.plain().withProfile(profile);
            boolean emi = random.nextBoolean() && profile.abi() == Profile.Abi.OPENMP_5;
            List<Callback<?>> all = numbered(profile.abi()).stream()
                    .filter(callback -> callback.counterpart() == null || callback.emi() == emi)
                    .toList();
            int oneIn = 1 << random.nextInt(6);
            calls += compare(
                    example,
                    all,
                    all.stream()
                            .filter(callback -> random.nextInt(callback == Callback.DISPATCH ? 2 : oneIn) == 0)
                            .toList());
        }
        assertThat(calls).isGreaterThan(10L * CASES);
    }

    @Test
    void aLoneToolGetsEachSectionAndEachChunkOnItsOwnThread() {
        String model = """
                #include "ompsim.h"
                int main(void) {
                #pragma omp parallel
                  {
                #pragma omp sections
                    { work(US);
                %s}
                #pragma omp for schedule(dynamic)
                    for (int i = 0; i < 6; i++) work(US);
                  }
                }""".formatted("#pragma omp section\nwork(US);\n".repeat(5));
        List<String[]> calls = Tools.printed(
                        Tools.tool("diary.c"), Tools.model(model), run -> run.env("WANTED", "32:ssvi"))
                .lines()
                .map(line -> line.split(" "))
                .toList();
        assertThat(calls.stream().map(call -> call[6])).hasSize(12).doesNotHaveDuplicates();
        // Equal chunks go to the two threads in turn.
        assertThat(calls.stream().map(call -> call[call.length - 1]).collect(joining(" ")))
                .isEqualTo("0/2 1/2 ".repeat(6).strip());
        assertThat(calls.stream().map(call -> call[2] + call[call.length - 1]).distinct())
                .hasSize(2);
    }

    /** Returns how many calls the subset has. */
    private static long compare(Case example, List<Callback<?>> all, List<Callback<?>> some) throws IOException {
        List<Callback<?>> numbered = numbered(example.profile().abi());
        var full = new ByteArrayOutputStream();
        var beside = new ByteArrayOutputStream();
        var alone = new ByteArrayOutputStream();
        try (NativeRun first = diary(numbered, all, some, full);
                NativeRun second = diary(numbered, some, some, beside);
                NativeRun third = diary(numbered, some, some, alone)) {
            example.simulation()
                    .observer(new Probe(event -> {}))
                    .tool(first.tool())
                    .tool(second.tool())
                    .run();
            example.simulation().tool(third.tool()).run();
        }
        List<String> expected = full.toString(UTF_8).lines().toList();
        assertThat(beside.toString(UTF_8).lines().toList())
                .as("%s beside others in%n%s", some, example)
                .isEqualTo(expected);
        assertThat(alone.toString(UTF_8).lines().toList())
                .as("%s alone in%n%s", some, example)
                .isEqualTo(expected);
        return expected.size();
    }

    /** An ABI's callbacks, from number 1. */
    private static List<Callback<?>> numbered(Profile.Abi abi) {
        int last = (abi == Profile.Abi.OPENMP_5 ? Callback.ERROR : Callback.CANCEL).number();
        List<Callback<?>> callbacks = new ArrayList<>(Callback.values().subList(0, last));
        if (abi != Profile.Abi.OPENMP_5) callbacks.add(Callback.IDLE);
        if (abi == Profile.Abi.TR4) callbacks.removeAll(List.of(Callback.DEVICE_LOAD, Callback.DEVICE_UNLOAD));
        return callbacks;
    }

    /** It does nothing in the others that it registers, since the runtime would copy what it wrote to slots there. */
    private static NativeRun diary(
            List<Callback<?>> numbered,
            List<Callback<?>> wanted,
            List<Callback<?>> printed,
            ByteArrayOutputStream out) {
        String words = IntStream.range(0, numbered.size())
                .filter(index -> wanted.contains(numbered.get(index)))
                .mapToObj(index -> (index + 1) + ":"
                        + (printed.contains(numbered.get(index))
                                ? SHAPES.get(numbered.get(index).ordinal())
                                : ""))
                .collect(joining(" "));
        return Tools.tool("diary.c")
                .newRun()
                .env("WANTED", words)
                .simulatedClock(true)
                .timeout(Duration.ofMinutes(2))
                .output(out, System.err);
    }
}
