package io.github.ompsim.nativetools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.Simulation;
import io.github.ompsim.c.CReader;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.testkit.Generator;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SanitizersTest {
    private static final String ARCHER = "/usr/lib/llvm-22/lib/libarcher.so";

    @ParameterizedTest
    @ValueSource(strings = {"late-slot", "late-frame", "late-chunk"})
    void aLateUseIsCaught(String mode) {
        NativeTool tool = Tools.tool("faulty.c", Sanitizer.ADDRESS);
        assertThatThrownBy(() -> Tools.printed(tool, mode, Tools.model(FailuresTest.LOOP)))
                .hasMessageContainingAll("in finalize", "AddressSanitizer: heap-use-after-free", "faulty.c:");
    }

    @Test
    void aRaceIsCaughtEveryTime() {
        NativeTool tool = Tools.tool("faulty.c", Sanitizer.THREAD);
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(() -> Tools.printed(tool, "race", Tools.model(FailuresTest.LOOP)))
                    .hasMessageContainingAll("in work on thread 1 at model.c:3:1", "ThreadSanitizer: data race");
        }
        assertThat(Tools.printed(tool, "race", Tools.model(FailuresTest.LOOP).threads(1)))
                .isEqualTo("finalize\n");
    }

    @ParameterizedTest
    @EnumSource(names = {"ADDRESS", "THREAD"})
    void aCorrectToolIsNeverBlamed(Sanitizer sanitizer) {
        NativeTool tool = Tools.tool("careful.c", sanitizer);
        for (int i = 0; i < SameViewTest.CASES; i++) {
            Case generated = new Generator().generate(2000 + i);
            // This breaks a promise of the standard, on which the tool relies.
            Profile profile = generated.profile().without(Quirk.UNTIED_TASK_OWN_ANCESTOR);
            assertThatCode(() -> assertThat(Tools.printed(
                                    tool, "", generated.simulation().profile(profile)))
                            .matches("[1-9][0-9]* events\n"))
                    .as("%s", generated)
                    .doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "gcc, address, late-slot, heap-use-after-free",
        "clang-22, address, late-slot, heap-use-after-free",
        "clang-22, thread, race, data race"
    })
    void aLibraryGetsTheSanitizerThatItWasBuiltWith(
            String compiler, String sanitizer, String mode, String finding, @TempDir Path directory) throws Exception {
        Fixtures.need("/usr/bin/" + compiler);
        if (compiler.startsWith("clang")) Fixtures.need("/usr/lib/llvm-22/lib/clang/22/lib/linux");
        Path library = directory.resolve("libfaulty.so");
        Fixtures.command(
                compiler,
                "-shared",
                "-fPIC",
                "-fsanitize=" + sanitizer,
                "-I../include",
                Tools.SOURCES + "/faulty.c",
                "-o",
                library.toString());
        NativeTool tool = Tools.tool(library, Sanitizer.NONE, Profile.Abi.OPENMP_5);
        assertThat(Tools.printed(tool, "", Tools.model(FailuresTest.LOOP))).endsWith("finalize\n");
        assertThatThrownBy(() -> Tools.printed(tool, mode, Tools.model(FailuresTest.LOOP)))
                .hasMessageContaining(finding);
    }

    @ParameterizedTest
    @ValueSource(strings = {"tasks", "task-dependences", "mutexes", "nested", "reduction"})
    void archerRuns(String program) {
        Fixtures.need(ARCHER);
        NativeTool archer = Tools.tool(Path.of(ARCHER), Sanitizer.THREAD, Profile.Abi.OPENMP_5);
        Simulation simulation = Simulation.of(new CReader().read(Path.of("../reference/programs/" + program + ".c")))
                .profile(Profile.LLVM_22);
        NativeRun[] used = new NativeRun[1];
        String printed = Tools.printed(archer, simulation, run -> used[0] = run.env("ARCHER_OPTIONS", "verbose=1"));
        assertThat(printed).contains("Archer detected OpenMP application with TSan");
        assertThat(used[0].callbacks()).isGreaterThan(20);
    }
}
