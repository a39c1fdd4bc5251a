package io.github.ompsim.internal.runtime.settings;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Progress;
import io.github.ompsim.internal.exec.library.DataFiles;
import io.github.ompsim.ompt.Callback;
import io.github.ompsim.ompt.Tool;
import io.github.ompsim.ompt.internal.Observer;
import io.github.ompsim.ompt.internal.Timekeeper;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.schedule.Schedules;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code Simulation} collects for a run, with the defaults. */
public final class Settings implements Cloneable {

    public Profile profile = Profile.SPEC;
    public Map<String, String> variables = new TreeMap<>();
    public int forcedThreads;
    public @Nullable String forcedSchedule;
    public final Map<Position, String> loopSchedules = new LinkedHashMap<>();
    public Schedules schedules = Schedules.builtIn();
    public long seed;
    public double sample = 1;
    public OptionalLong shuffle = OptionalLong.empty();
    public List<Tool> tools = new ArrayList<>();
    public List<Tool> observers = new ArrayList<>();
    /** The share of each host thread's time that a tool's signal handler takes. */
    public double signalShare;

    public long[] callbackPicos = new long[Callback.values().size()];
    public List<String> arguments = List.of();
    public List<Loss> skippedCopies = List.of();
    public String paddedArray = "";
    public final DataFiles data = new DataFiles();
    public OutputStream out = OutputStream.nullOutputStream();
    public OutputStream err = OutputStream.nullOutputStream();
    public Progress progress = (loop, number) -> {};
    public long maxSteps = 10_000_000_000L;
    public long maxMemory = Runtime.getRuntime().maxMemory() / 2;

    public boolean bindsThreads = true;

    /** Whether each source loop keeps its times, and its schedule's state, from one execution to the next. */
    public boolean recordsLoops = true;

    /** Whether every device number means the host. */
    public boolean hostOnly;

    public Settings() {}

    /** Whether someone may hear of a reduction, or pay for its callbacks. */
    public boolean hearsReductions() {
        return !tools.isEmpty()
                || callbackPicos[Callback.REDUCTION.ordinal()] > 0
                || observers.stream().anyMatch(tool -> !(tool instanceof Observer own) || own.hearsReductions());
    }

    public Timekeeper[] timekeepers() {
        return observers.stream().filter(Timekeeper.class::isInstance).toArray(Timekeeper[]::new);
    }

    /** What holds on a GPU: no tools, and no team size or schedule of the host's. */
    public Settings onGpu() {
        Settings gpu = new Settings();
        gpu.profile = profile.without(Quirk.SET_SCHEDULE_NEEDS_FORK, Quirk.THREAD_LIMIT_MISCOUNTED);
        gpu.seed = seed;
        gpu.progress = progress;
        gpu.schedules = schedules;
        gpu.variables.putAll(variables);
        gpu.variables.keySet().retainAll(Environment.ON_EVERY_DEVICE);
        gpu.bindsThreads = false;
        gpu.recordsLoops = false;
        return gpu;
    }

    /** The same run on the host alone, unobserved, and with these variables too. */
    public Settings onHost(Map<String, String> more) {
        Settings host = unobserved();
        host.hostOnly = true;
        host.variables = new TreeMap<>(variables);
        host.variables.put("OMP_TARGET_OFFLOAD", "default");
        host.variables.putAll(more);
        return host;
    }

    /** The same run without tools or output. */
    public Settings unobserved() {
        try {
            Settings quiet = (Settings) clone();
            quiet.tools = List.of();
            quiet.observers = List.of();
            quiet.callbackPicos = new long[callbackPicos.length];
            quiet.signalShare = 0;
            quiet.out = OutputStream.nullOutputStream();
            quiet.err = OutputStream.nullOutputStream();
            return quiet;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
