package io.github.ompsim.nativetools;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.ompsim.Simulation;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.profile.Profile;
import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each expected value is what {@code reporter.c} prints on the real runtime. An {@code @} begins a directive. */
class AsOnLlvmTest {
    private static Simulation model(String body, String profile) {
        String text = body.replaceAll("@([^;]*);", "\n#pragma omp $1\n");
        return Tools.model("#include \"ompsim.h\"\nint main(void) {" + text + "}")
                .profile(Profile.named(profile).orElseThrow())
                .env("OMP_CANCELLATION", "true");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            code   | @parallel; {}                                          | program program
            code   | @parallel masked; @task; {}                            | task:program program null
            code   | @taskloop; for (int i = 0; i < 1; i++) {}              | task:runtime
            code   | @parallel num_threads(1); { @cancel parallel; }        | runtime runtime runtime runtime
            parent | @parallel masked; { @task; omp_control_tool(3, 0, 0); work(50 * MS); } | 1 0x8000002
            pairs  | @teams num_teams(1) thread_limit(2); @parallel num_threads(2); @masked; @task; {} | other same
            """)
    void aNativeToolMeets(String mode, String body, String printed) {
        assertThat(Tools.printed(Tools.tool("reporter.c"), mode, model(body, "llvm-22"))
                        .strip())
                .isEqualTo(printed);
    }

    @ParameterizedTest
    @CsvSource({"llvm-19, 254", "llvm-22, 7", "llvm-23, 7"})
    void aProgramsFirstCallFindsBothKindsOfToolOrNeither(String profile, int status) throws IOException {
        String body = "return omp_control_tool(3, 0, 0) & 255;";
        Simulation inJava = model(body, profile).tool(ompt -> {
            ompt.set(Callback.CONTROL_TOOL, (command, modifier, argument, code) -> 7);
            return true;
        });
        assertThat(inJava.run().exitStatus()).isEqualTo(status);
        try (NativeRun run = Tools.tool("reporter.c").newRun()) {
            assertThat(model(body, profile).tool(run.tool()).run().exitStatus()).isEqualTo(status);
        }
    }
}
