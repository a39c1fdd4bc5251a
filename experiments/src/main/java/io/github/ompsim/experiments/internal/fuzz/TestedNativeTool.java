package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.Simulation;
import io.github.ompsim.ToolFailure;
import io.github.ompsim.internal.hardware.engine.Runner;
import io.github.ompsim.nativetools.NativeFailure;
import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.system.internal.Scratch;
import io.github.ompsim.traces.Probe;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** A native tool, which gets a new process for each case. */
final class TestedNativeTool extends TestedTool {
    private static final String TUNABLES = "GLIBC_TUNABLES";

    /** Blocks that go to a thread's cache are not filled. */
    private static final String POISON = "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0";

    private final NativeTool tool;
    private final UnaryOperator<NativeRun> configure;

    TestedNativeTool(String name, NativeTool tool, UnaryOperator<NativeRun> configure) {
        super(name);
        this.tool = tool;
        this.configure = configure;
    }

    @Override
    Runner runner(Scratch scratch, Path directory) {
        return (trial, timeout, exact) -> run(directory, trial, timeout, exact);
    }

    @Override
    List<String> options(Attempt attempt) {
        return attempt.poisoned() ? List.of("--tool-env", TUNABLES + "=" + POISON) : List.of();
    }

    private Outcome run(Path directory, Trial trial, Duration timeout, boolean exact) throws IOException {
        Capture out = new Capture();
        Capture err = new Capture();
        AtomicLong events = new AtomicLong();
        NativeRun run = tool.newRun();
        if (trial.poisoned()) run.env(TUNABLES, POISON);
        configure
                .apply(run)
                .directory(directory)
                .output(out, err)
                .timeout(timeout)
                .lockstep(exact);
        Simulation simulation = trial.simulation();
        if (exact) simulation.observer(new Probe(event -> events.incrementAndGet()));
        try (run) {
            simulation.tool(run.tool()).run();
        } catch (ToolFailure failure) {
            if (!(failure.getCause() instanceof NativeFailure cause)) throw failure;
            Outcome.Kind kind = switch (cause.kind()) {
                case CRASH -> Outcome.Kind.CRASH;
                case HANG -> Outcome.Kind.HANG;
                case EXIT -> Outcome.Kind.EXIT;
                case SANITIZER -> Outcome.Kind.SANITIZER;
            };
            Outcome ended = Outcome.of(kind, received(run), out, err).after(events.get());
            return ended.as(kind, String.valueOf(failure.getMessage()), Signature.ofNative(cause, ended.err()));
        }
        Map<String, Long> received = received(run);
        if (run.declined()) return Outcome.of(Outcome.Kind.DECLINED, received, out, err);
        return Outcome.of(received.isEmpty() ? Outcome.Kind.NEVER_CALLED : Outcome.Kind.PASSED, received, out, err);
    }

    private static Map<String, Long> received(NativeRun run) {
        Map<String, Long> received = new HashMap<>();
        run.times().forEach((callback, time) -> received.put(callback.name(), time.calls()));
        return received;
    }
}
