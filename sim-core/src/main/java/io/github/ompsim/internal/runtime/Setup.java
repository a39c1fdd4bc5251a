package io.github.ompsim.internal.runtime;

import io.github.ompsim.internal.exec.code.Executable;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.hardware.Prices;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.Sampling;
import io.github.ompsim.internal.runtime.loops.LoopSchedules;
import io.github.ompsim.internal.runtime.loops.Profiler;
import io.github.ompsim.internal.runtime.ompt.Tools;
import io.github.ompsim.internal.runtime.settings.Environment;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.machine.Machine;
import java.util.function.Function;

/** What a device's runtime keeps for a whole run. The host has one, and the GPUs have another, with no tools. */
public final class Setup {
    final Settings settings;
    final Machine machine;
    final SourceAnalyses analyses;
    final Remarks remarks;
    final Environment environment;
    final Executable executable;
    final Instance instance;
    final Prices prices;
    final Profiler profiler;
    final LoopSchedules schedules;
    final Tools tools;
    Sampling sampling;
    final Ledger ledger = new Ledger();
    final Losses losses = new Losses(ledger);

    public Setup(
            Settings settings,
            Machine machine,
            SourceAnalyses analyses,
            Remarks remarks,
            Executable executable,
            Function<Prices, Instance> load,
            Profiler profiler) {
        this.settings = settings;
        this.machine = machine;
        this.analyses = analyses;
        this.remarks = remarks;
        this.executable = executable;

        this.profiler = profiler;
        environment = new Environment(settings, machine, analyses::callsGetenv, remarks);
        prices = new Prices(machine.host());
        instance = load.apply(prices);
        schedules = new LoopSchedules(settings, environment, remarks);
        sampling = new Sampling(settings.sample, settings.seed, executable, remarks);
        tools = new Tools(settings, environment, remarks, ledger);
    }

    Setup onGpu() {
        Setup gpu = new Setup(settings.onGpu(), machine, analyses, remarks, executable, unused -> instance, profiler);
        gpu.sampling = sampling;
        return gpu;
    }
}
