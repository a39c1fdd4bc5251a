package io.github.ompsim.internal.driver;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Result;
import io.github.ompsim.internal.exec.code.Instance;
import io.github.ompsim.internal.exec.code.Launch;
import io.github.ompsim.internal.hardware.Prices;
import io.github.ompsim.internal.passes.cost.Estimates;
import io.github.ompsim.internal.runtime.HostRuntime;
import io.github.ompsim.internal.runtime.Setup;
import io.github.ompsim.internal.runtime.SourceAnalyses;
import io.github.ompsim.internal.runtime.loops.Profiler;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.internal.runtime.settings.Settings;
import io.github.ompsim.machine.Machine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** One simulation, from loading the compiled program to its result. */
public record Run(TreeProgram program, Pipeline.Compiled compiled, Machine machine) {
    public Result simulate(Settings settings) {
        return Replay.ifNeeded(
                settings,
                () -> simulate(settings, new Profiler(measuring -> simulate(settings.unobserved(), measuring))));
    }

    private Result simulate(Settings settings, Profiler profiler) {
        SourceAnalyses analyses = program.analyses();
        Recorded recorded = program.recorded();
        Remarks remarks = new Remarks();
        compiled.assumptions().forEach(remarks::assume);
        recorded.notes().forEach(remarks::assume);
        program.warnings().forEach(remarks::warn);
        remarks.timedKernels = recorded.hasTimedKernels();
        List<String> argv = new ArrayList<>(settings.arguments);
        argv.add(0, analyses.unit.main().position().file());
        Function<Prices, Instance> load = prices -> compiled.executable()
                .load(new Launch(
                        settings.seed,
                        argv,
                        settings.variables,
                        settings.data,
                        settings.out,
                        settings.err,
                        remarks::warn,
                        recorded.isRecording() ? new LongLoops(settings.progress) : settings.progress,
                        settings.maxSteps,
                        settings.maxMemory,
                        prices,
                        analyses.tables));
        Setup setup = new Setup(settings, machine, analyses, remarks, compiled.executable(), load, profiler);
        settings.progress.started();
        try {
            return new HostRuntime(setup, compiled.focus(), compiled.timedParts())
                    .run(
                            List.copyOf(compiled.codePointers()),
                            compiled.counted() && !recorded.isRecording() && Estimates.takeTimeOn(machine));
        } catch (ArithmeticException e) {
            BadInputException tooLong = new BadInputException("simulated time passes its limit of 106 days");
            tooLong.initCause(e);
            throw tooLong;
        }
    }
}
