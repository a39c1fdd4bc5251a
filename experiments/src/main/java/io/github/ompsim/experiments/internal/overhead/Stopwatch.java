package io.github.ompsim.experiments.internal.overhead;

import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.nativetools.CallbackTime;
import io.github.ompsim.nativetools.NativeRun;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Times a fresh instance of one tool in a simulation. */
@FunctionalInterface
public interface Stopwatch {
    /**
     * The real time inside one kind of callback, less that of an empty one.
     *
     * @param meanNanos NaN if every call was disturbed
     */
    record Time(long calls, double meanNanos) {}

    /** A run's warnings, and the time of each kind of callback that the tool got. The signals' is null unless it set a timer. */
    record Round(
            List<String> warnings,
            Map<Callback<?>, Time> times,
            @Nullable Time signals) {}

    Round time(Simulation simulation) throws IOException;

    static Stopwatch ofJava(Supplier<Tool> instances) {
        return simulation -> {
            TimedTool timed = new TimedTool(instances.get());
            Result result = simulation.tool(timed.tool()).run();
            return new Round(result.warnings(), timed.times(), null);
        };
    }

    static Stopwatch ofNative(Supplier<NativeRun> runs) {
        return simulation -> {
            try (NativeRun run = runs.get().timed(true)) {
                Result result = simulation.tool(run.tool()).run();
                Map<Callback<?>, Time> times = new HashMap<>();
                run.times().forEach((callback, time) -> times.put(callback, time(time)));
                return new Round(result.warnings(), times, run.hasSetTimer() ? time(run.signals()) : null);
            }
        };
    }

    private static Time time(CallbackTime time) {
        return new Time(time.calls(), time.samples() == 0 ? Double.NaN : time.meanNs());
    }
}
