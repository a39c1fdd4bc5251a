package io.github.ompsim.nativetools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.ompsim.Simulation;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testsupport.internal.Fixtures;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the host offers a tool besides callbacks. */
class ServicesTest {
    private static final String KERNEL = """
            #include "ompsim.h"
            double a[1000];
            int main(void) {
            #pragma omp target map(to : a)
              work(5 * US);
            }""";

    private static String curious(String mode, Simulation simulation) {
        return Tools.printed(Tools.tool("curious.c"), mode, simulation);
    }

    @Test
    void allEntryPointsAreThere() {
        assertThat(curious("entry-points", Tools.model("int main(void) {}").env("OMP_PLACES", "{0,1},{2,3}")))
                .isEqualTo("no ompt_no_such_thing\n22 states; 2 places, the second with 2 from 2\n0 1\n");
    }

    @Test
    void routinesAnswerForTheSimulatedThread() {
        Simulation nested = Tools.model("""
                #include <omp.h>
                int main(void) {
                  omp_set_max_active_levels(2);
                #pragma omp parallel num_threads(2)
                  if (omp_get_thread_num() == 1) {
                #pragma omp parallel num_threads(3)
                #pragma omp masked filter(2)
                    omp_set_num_threads(9);
                  }
                }""");
        assertThat(curious("routines", nested))
                .isEqualTo(
                        "thread 2 of 3, level 2, outer 1 of 2, max 2\nthread 2 of 3, level 2, outer 1 of 2, max 9\n");
    }

    @Test
    void codePointersResolveToTheModel() {
        Fixtures.need("/usr/bin/addr2line");
        Simulation two = Tools.model("void solve(void) {\n#pragma omp masked\n{}\n}\nint main(void) {\nsolve();"
                + "\n".repeat(200) + "#pragma omp masked\n{}\n}");
        assertThat(curious("resolve", two))
                .isEqualTo("dladdr solve\nsolve\nmodel.c:2\ndladdr main\nmain\nmodel.c:206\n");
    }

    @Test
    void transferredBytesCanBeRead() {
        assertThat(curious("bytes", Tools.model(KERNEL.replace("1000", "1L << 33"))))
                .isEqualTo((8L << 33) + " bytes, the last 0\n");
    }

    @Test
    void clocksCanShowSimulatedTime() {
        Simulation hour = Tools.model("#include \"ompsim.h\"\nint main(void) { work(3600e9 + 5 * US); }");
        assertThat(Tools.printed(
                        Tools.tool("curious.c"),
                        hour,
                        run -> run.env("MODE", "clock").simulatedClock(true)))
                .isEqualTo("3600.000005 s, 3600 s\n");
    }

    @Test
    void aToolMayRegisterInACallback() {
        assertThat(curious("late", Tools.model("int main(void) {\n#pragma omp parallel\n#pragma omp masked\n{}\n}")))
                .startsWith("5\nthread 0 of 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"end-in-control", "end-in-callback"})
    void aToolMayFinaliseItself(String mode) {
        Simulation simulation = Tools.model("""
                #include <omp.h>
                int main(void) {
                #pragma omp parallel
                  {}
                  int answer = omp_control_tool(omp_control_tool_end, 0, 0);
                #pragma omp parallel
                  {}
                  return answer;
                }""");
        // Each thread has counted its start in its own storage, and the initial thread one region too.
        assertThat(curious(mode, simulation)).isEqualTo("thread_end after 1\nthread_end after 2\nfinalize\nreturned\n");
    }

    /** The order under llvm-22 is that of libomp 19.1.7 and 22.1.8. */
    @ParameterizedTest
    @CsvSource({
        "spec, '', thread_end thread_end finalize handler returns destructor",
        "llvm-22, '', handler returns thread_end thread_end finalize destructor",
        "llvm-22, finalize, handler thread_end thread_end finalize returns destructor"
    })
    void exitHandlersRunWhenTheRuntimeRunsThem(String profile, String mode, String order) {
        for (Sanitizer sanitizer : Sanitizer.values()) {
            Simulation region = Tools.model("int main(void) {\n#pragma omp parallel\n{}\n}")
                    .profile(Profile.named(profile).orElseThrow());
            assertThat(Tools.printed(Tools.tool("leaver.c", sanitizer), mode, region))
                    .isEqualTo(order);
        }
    }

    @Test
    void timeInsideCallbacksIsMeasured() throws IOException {
        Simulation loop = Tools.model(
                "int main(void) {\n#pragma omp parallel for schedule(dynamic)\nfor (int i = 0; i < 200; i++) {}\n}");
        try (NativeRun run =
                Tools.tool("curious.c").newRun().env("MODE", "spin").timed(true)) {
            loop.tool(run.tool()).run();
            assertThat(run.times()).containsOnlyKeys(Callback.DISPATCH);
            assertThat(run.callbacks()).isEqualTo(200);
            // The tool spins for 20 us. A busy computer can only lengthen that.
            assertThat(run.times().get(Callback.DISPATCH).meanNs()).isGreaterThan(15_000);
        }
    }

    private static String traced(Sanitizer sanitizer, Profile profile, String records, String mode) {
        return Tools.printed(
                Tools.tool("tracer.c", sanitizer),
                Tools.model(KERNEL).profile(profile),
                run -> run.env("RECORDS", records).env("MODE", mode));
    }

    @ParameterizedTest
    @CsvSource({"ADDRESS, 1", "ADDRESS, 2.5", "THREAD, 2", "THREAD, 100"})
    void aDeviceCanBeTraced(Sanitizer sanitizer, String records) {
        for (Profile profile : new Profile[] {Profile.SPEC, Profile.SPEC.with(Quirk.BUFFER_RETURNED_IN_PARTS)}) {
            assertThat(traced(sanitizer, profile, records, "")).isEqualTo("""
                    map 8000
                    op 1, 8000 bytes
                    op 2, 8000 bytes
                    kernel of target 42, 5000 ns
                    op 4, 8000 bytes
                    0 buffers out
                    """);
        }
    }

    /** As AMD's tests and source have it: no record of a map, and the last buffer is never the tool's. */
    @Test
    void rocmKeepsABufferThatIsNotFull() {
        String records = "op 1, 8000 bytes\nop 2, 8000 bytes\nkernel of target 42, 5000 ns\nop 4, 0 bytes\n";
        assertThat(traced(Sanitizer.ADDRESS, Profile.ROCM, "2", "")).isEqualTo(records + "0 buffers out\n");
        assertThat(traced(Sanitizer.ADDRESS, Profile.ROCM, "4", "")).isEqualTo(records + "1 buffers out\n");
    }

    @Test
    void withNoRoomOrNoTracingThereAreNoRecords() {
        assertThat(traced(Sanitizer.ADDRESS, Profile.SPEC, "0", "")).isEqualTo("0 buffers out\n");
        assertThat(traced(Sanitizer.ADDRESS, Profile.SPEC, "0.5", "")).isEqualTo("0 buffers out\n");
        assertThat(traced(Sanitizer.ADDRESS, Profile.LLVM_22, "9", "")).isEqualTo("0 buffers out\n");
    }

    @Test
    void aBufferFreedTooSoonIsCaught() {
        assertThatThrownBy(() -> traced(
                        Sanitizer.ADDRESS, Profile.SPEC.with(Quirk.BUFFER_RETURNED_IN_PARTS), "4", "free-always"))
                .hasMessageContainingAll("in buffer_complete", "heap-use-after-free");
    }

    @ParameterizedTest
    @CsvSource({"tr4, 201611, 29", "tr6, 201711, 31"})
    void theDraftsHaveTheirOwnAbi(String name, int version, int idle) {
        Profile profile = Profile.named(name).orElseThrow();
        Simulation simulation = Tools.model("""
                int main(void) {
                #pragma omp critical
                  {}
                #pragma omp taskwait
                #pragma omp parallel
                  {}
                }""").profile(profile);
        assertThat(Tools.printed(
                        Tools.tool(Tools.SOURCES.resolve("draft.c"), Sanitizer.NONE, profile.abi()), "", simulation))
                .isEqualTo(
                        "%d ompsim %s\nidle is %d: 4\nmutex 0x13\nsync 2\nsync 1\nsync 1\nidle 1\nidle 2\nfinalize 1\n"
                                .formatted(version, name, idle));
    }
}
