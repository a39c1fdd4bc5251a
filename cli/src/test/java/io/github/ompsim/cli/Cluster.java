package io.github.ompsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** A real Slurm of one node, on the loopback address. It also stops if this process dies. */
final class Cluster {
    private final Process script;
    private final Map<String, String> environment;

    Cluster(Path directory) throws IOException {
        boolean installed = Stream.of("slurmctld", "slurmd", "munged")
                .allMatch(name -> Files.isExecutable(Path.of("/usr/sbin", name)));
        assumeTrue(installed, "slurm-wlm and munge are not installed");
        ProcessBuilder builder;
        try (var controller = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var node = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            builder = new ProcessBuilder(
                    "src/test/slurm/one-node.sh",
                    directory.toString(),
                    "" + controller.getLocalPort(),
                    "" + node.getLocalPort());
        }
        script = builder.redirectErrorStream(true).start();
        var output = script.inputReader(UTF_8);
        String first = output.readLine();
        assertThat(first).withFailMessage(() -> first + output.lines().toList()).isEqualTo("ready");
        environment = Map.of("SLURM_CONF", directory.resolve("slurm.conf").toString());
    }

    /** What leads Slurm's commands to it. */
    Map<String, String> environment() {
        return environment;
    }

    /** Returns what one of Slurm's commands prints. */
    String call(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        return new String(builder.start().getInputStream().readAllBytes(), UTF_8).strip();
    }

    void stop() throws IOException, InterruptedException {
        script.getOutputStream().close();
        script.waitFor();
    }
}
