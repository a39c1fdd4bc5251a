package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.internal.hardware.engine.Runner;
import io.github.ompsim.nativetools.internal.FailureMessages;
import io.github.ompsim.system.internal.Scratch;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Java tool. Each runner has a JVM with a {@link JavaWorker}, and starts another when the tool has ended that. */
final class TestedJavaTool extends TestedTool {
    private final JavaTool tool;

    TestedJavaTool(JavaTool tool) {
        super(tool.name());
        this.tool = tool;
    }

    @Override
    Runner runner(Scratch scratch, Path directory) {
        return new Runner() {
            private @Nullable Connection open;

            @Override
            public Outcome run(Trial trial, Duration timeout, boolean exact) throws IOException {
                Connection connection = open != null ? open : new Connection(scratch, directory);
                Outcome outcome = connection.ask(new JavaWorker.Request(trial.setup(), timeout));
                open = connection.process.isAlive() ? connection : null;
                return outcome;
            }
        };
    }

    private static List<String> command() {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // The user's limits and properties are the tool's too, but a debugger's port can be opened only once.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.matches("(?s)-(Xm[sx]|Xss|D|XX:SharedArchiveFile=).*"))
                .forEach(command::add);
        // Cases are too short to repay the optimising compiler, and standard output carries the replies.
        command.addAll(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr"));
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
        command.addAll(List.of("-cp", classPath, JavaWorker.class.getName()));
        return command;
    }

    private final class Connection {
        final Process process;
        private final Scratch scratch;
        private final ObjectOutputStream requests;
        private final ObjectInputStream replies;

        Connection(Scratch scratch, Path directory) throws IOException {
            this.scratch = scratch;
            Path log = scratch.directory().resolve("jvm.log");
            process = scratch.start(
                    new ProcessBuilder(command()).directory(directory.toFile()).redirectError(log.toFile()));
            try {
                replies = new ObjectInputStream(process.getInputStream());
                requests = new ObjectOutputStream(new BufferedOutputStream(process.getOutputStream()));
                requests.writeObject(tool);
            } catch (IOException e) {
                awaitEnd(Duration.ZERO);
                throw new IOException(("cannot start a JVM for the tool\n" + Files.readString(log)).strip(), e);
            }
        }

        Outcome ask(JavaWorker.Request request) throws IOException {
            JavaWorker.Reply reply;
            try {
                requests.reset();
                requests.writeObject(request);
                requests.flush();
                reply = (JavaWorker.Reply) replies.readObject();
            } catch (IOException | ClassNotFoundException halted) {
                reply = new JavaWorker.Reply(
                        new Outcome(
                                Outcome.Kind.EXIT,
                                "the tool " + name + " failed",
                                Signature.of("halt", ""),
                                Map.of(),
                                0,
                                "",
                                ""),
                        true,
                        false);
            }
            Outcome outcome = reply.outcome();
            if (!reply.last()) return outcome;
            int status = awaitEnd(request.timeout());
            if (outcome.kind() != Outcome.Kind.EXIT) return outcome;
            if (reply.inFinish() && status == 0) return outcome.as(Outcome.Kind.PASSED, "", Signature.NONE);
            return outcome.as(
                    Outcome.Kind.EXIT,
                    outcome.message() + ": " + FailureMessages.exited(status, reply.inFinish()),
                    new Signature(outcome.signature().text().replaceFirst("^\\w+", "$0 with status " + status)));
        }

        private int awaitEnd(Duration timeLimit) throws IOException {
            try {
                if (!process.waitFor(timeLimit.toMillis() + 1000, TimeUnit.MILLISECONDS)) process.destroyForcibly();
                int status = process.waitFor();
                scratch.blockIfShuttingDown(status);
                return status;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("interrupted while waiting for the tool");
            }
        }
    }
}
