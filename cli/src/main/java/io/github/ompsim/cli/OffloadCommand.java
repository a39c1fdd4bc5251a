package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Program;
import io.github.ompsim.Result;
import io.github.ompsim.Simulation;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.summary.Verdict;
import io.github.ompsim.machine.Machine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ompsim offload}. */
@Command(
        description = "Say whether offloading is worth it: the host against the GPU, with and without needless copies.",
        customSynopsis = "ompsim offload MODEL.c [OPTIONS] [-- ARGS...]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  ompsim offload model.c --machine a100 --machine h100",
            "  ompsim offload model.c -D N=1000 --machine node.yaml --json"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OffloadCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "MODEL.c",
            hideParamSyntax = true,
            description = "An OpenMP program with target regions, in one or more C files. Its own arguments follow --.")
    List<String> operands = new ArrayList<>();

    @Option(
            names = "--machine",
            paramLabel = "NAME|FILE",
            description = "A preset or a YAML file with a GPU. Repeat it to compare several (default: workstation).")
    List<String> machines = new ArrayList<>();

    @Option(names = "--gpus", paramLabel = "N", description = "The number of devices.")
    @Nullable
    Integer gpus;

    @Mixin
    ModelOptions modelOptions;

    @Mixin
    EnvironmentOptions environment;

    @Mixin
    ProfileOptions profile;

    @Mixin
    ExecutionOptions execution;

    @Option(names = "--json", description = "Print the verdicts as one JSON object.")
    boolean json;

    @Override
    public int run(Console console) throws IOException {
        Operands model = Operands.split(spec, operands);
        String name = model.sources().get(0).toString();
        List<Machine> chosen = new ArrayList<>();
        for (String given : machines.isEmpty() ? Collections.<String>singletonList(null) : machines) {
            Machine machine = SimulationOptions.machine(given, gpus);
            if (machine.gpus().isEmpty())
                throw new BadInputException(
                        "the machine " + machine.name() + " has no GPU\nhelp: see 'ompsim list machines'");
            chosen.add(machine);
        }
        Map<String, String> variables = environment.variables(console, Set.of());
        List<Verdict> verdicts = new ArrayList<>();
        try (CompilationNotes compiling = CompilationNotes.start(console, model)) {
            ModelOptions.Read read = modelOptions.read(model, execution.data, new Outputs());
            for (Machine machine : chosen) {
                Simulation simulation = read.simulation()
                        .machine(machine)
                        .profile(profile.profile())
                        .progress(new ProgressNotes(console, compiling::close, System::nanoTime));
                variables.forEach(simulation::env);
                execution.configure(simulation);
                verdicts.add(verdict(name, read.program(), machine, simulation));
            }
        }
        List<String> warnings = verdicts.stream()
                .flatMap(each -> each.written().warnings().stream())
                .distinct()
                .toList();
        warnings.forEach(console::warn);
        if (json) Verdict.writeJson(console.out(), name, verdicts, warnings);
        else console.print(Verdict.text(name, verdicts));
        return OK;
    }

    private static Verdict verdict(String model, Program program, Machine machine, Simulation simulation) {
        Result written = succeeded(simulation.run(), model);
        if (written.devices().stream().allMatch(device -> device.kernels() == 0))
            throw new BadInputException(model + " runs no target region on a GPU"
                    + (written.focus().isPresent() ? " in the focus" : "") + ", so there is nothing to compare\n"
                    + "help: put '#pragma omp target teams distribute parallel for' before a loop");
        boolean wasteful =
                written.losses().stream().anyMatch(loss -> loss.copy().isPresent());
        Result lean =
                wasteful ? succeeded(simulation.withoutCopies(written.losses()).run(), model) : written;
        simulation.hostOnly(true);
        return new Verdict(program, machine, succeeded(simulation.run(), model + ", on the host,"), written, lean);
    }

    private static Result succeeded(Result result, String model) {
        if (result.exitStatus() == 0) return result;
        throw new ModelFailure(null, model + " ended with exit status " + result.exitStatus());
    }
}
