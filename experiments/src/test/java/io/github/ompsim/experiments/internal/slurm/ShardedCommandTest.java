package io.github.ompsim.experiments.internal.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShardedCommandTest {
    @Test
    void everyWordReachesTheCommandAsItWas(@TempDir Path scratch) throws Exception {
        String odd = "it's \"$(echo a)\" `echo b` $HOME \\ * !x\r\n#SBATCH --hold\n";
        Path directory = Files.createDirectory(scratch.resolve("d '$(echo c)' %a"));
        List<String> head = List.of("bash", "-c", "printf '%s|' \"$@\" \"$OMP_A\" \"$OMP_B\"; exit 3", "name", odd);
        String script = new ShardedCommand(head, "--out", List.of("", odd), Map.of("OMP_A", odd)).script(directory, 5);
        ProcessBuilder bash = new ProcessBuilder(
                "bash", Files.writeString(scratch.resolve("job.sh"), script).toString());
        bash.environment().putAll(Map.of("SLURM_ARRAY_TASK_ID", "2", "OMP_B", "the cluster's"));
        Process process = bash.start();

        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(Files.readString(directory.resolve("shard-2.log")))
                .isEqualTo(
                        String.join("|", odd, "--shard", "2/5", "--out", directory + "/shard-2", "", odd, odd, "", ""));

        assertThat(directory.resolve("shard-2.status")).hasContent("3");
        assertThat(script).doesNotContain("\r");
    }
}
