package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.BadInputException;
import io.github.ompsim.internal.InternalFailure;
import io.github.ompsim.system.internal.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** Runs a tool on a case, in an empty working directory. Threads may share it. */
final class Harness implements Closeable {
    private record Workspace(Scratch scratch, Path directory, TestedTool.Runner runner) {}

    final TestedTool testedTool;
    final Duration timeout;
    private final @Nullable Oracle oracle;
    private final Deque<Workspace> free = new ConcurrentLinkedDeque<>();

    Harness(TestedTool testedTool, Duration timeout, @Nullable Oracle oracle) {
        this.testedTool = testedTool;
        this.timeout = timeout;
        this.oracle = oracle;
    }

    Outcome run(Trial trial, Duration timeLimit, boolean exact) throws IOException {
        Workspace workspace = workspace();
        try {
            Outcome outcome = workspace.runner.run(trial, timeLimit, exact);
            if (outcome.kind() == Outcome.Kind.UNUSABLE) throw new BadInputException(outcome.message());
            if (outcome.kind() == Outcome.Kind.INTERNAL) throw new InternalFailure(outcome.message(), null);
            if (oracle == null || outcome.failed() || outcome.kind() == Outcome.Kind.DECLINED) return outcome;
            for (var file : CaseFiles.of(CaseFiles.PROGRAM, trial, outcome).entrySet()) {
                // If the tool wrote a file of this name, it is renamed so that the oracle can still read it.
                Path path = workspace.directory.resolve(file.getKey());
                if (Files.exists(path)) Files.move(path, path.resolveSibling("tool-" + file.getKey()));
                workspace.scratch.write(path.toString(), file.getValue());
            }
            return oracle.judge(workspace.directory, outcome, timeout);
        } finally {
            try {
                workspace.scratch.empty(workspace.directory);
            } finally {
                free.push(workspace);
            }
        }
    }

    private Workspace workspace() throws IOException {
        Workspace workspace = free.poll();
        if (workspace != null) return workspace;
        Scratch scratch = new Scratch();
        Path directory = scratch.makeDirectory("case");
        return new Workspace(scratch, directory, testedTool.runner(scratch, directory));
    }

    @Override
    public void close() throws IOException {
        for (Workspace workspace = free.poll(); workspace != null; workspace = free.poll()) workspace.scratch.close();
    }
}
