package io.github.ompsim.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.machine.Machines;
import io.github.ompsim.profile.Profile;
import org.junit.jupiter.api.Test;

/** The kinds are those of OpenMP 6.0 (33.35 and 35.7), and the rows and the fill under LLVM those of its release 22. */
class DataOperationsTest {
    private static final String MODEL = """
            #include <omp.h>
            int a[4][5], b[6];
            int main(void) {
              int *d = omp_target_alloc(24, 0);
              size_t volume[] = {2, 3}, zero[] = {0, 0}, corner[] = {1, 2}, whole[] = {4, 5};
              omp_target_memcpy_rect(d, a, 4, 2, volume, zero, corner, volume, whole, 0, 1);
              omp_target_memset(d + 5, 1, 4, 0);
              omp_target_memcpy_async(b, d, 24, 0, 0, 1, 0, 0, 0);
            #pragma omp taskwait
              omp_pause_resource_all(omp_pause_stop_tool);
              omp_target_free(d, 0);
            }""";

    private static String under(Profile profile) {
        return Tools.printed(
                Tools.tool("six.c"),
                "",
                Tools.model(MODEL)
                        .machine(Machines.parse("machine", "gpus: [{count: 1}]"))
                        .profile(profile));
    }

    @Test
    void openMp6HasItsOwnKinds() {
        assertThat(under(Profile.SPEC_6_0)).isEqualTo("""
                limits 1, pause 1, null handle 1
                op 1 from 1 to 0, 24 bytes
                op 9 from 1 to 0, 24 bytes
                2 dimensions of 4 bytes; last: 3 of 5 from 2
                op 8 from 1 to 0, 4 bytes
                op 23 from 0 to 1, 24 bytes
                finalize
                """);
    }

    @Test
    void rocmHasTransfersAndFewerEntryPoints() {
        assertThat(under(Profile.ROCM)).isEqualTo("""
                limits 0, pause 0, null handle 0
                op 1 from 1 to 0, 24 bytes
                op 2 from 1 to 0, 12 bytes
                op 2 from 1 to 0, 12 bytes
                op 2 from 1 to 0, 4 bytes
                op 3 from 0 to 1, 24 bytes
                finalize
                """);
    }
}
