package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.cli.internal.load.Redirection;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.cli.internal.output.SweepOutput;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Runs;
import io.github.ompsim.experiments.internal.sweep.Search;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code ompsim sweep}. */
@Command(
        description = "Simulate every combination of the options given, and rank the results.",
        customSynopsis = "ompsim sweep MODEL.c [OPTIONS] [-- ARGS...]",
        sortOptions = false,
        footer = {
            "%nWith no schedule options, it also searches for the best schedule clause for each loop.",
            "A name that -D or --env gives more than once takes each of its values.",
            "%nExamples:",
            "  ompsim sweep model.c --seeds 10",
            "  ompsim sweep model.c --threads 2,4,8 --force-schedule static --force-schedule dynamic,4",
            "  ompsim sweep model.c -D N=100 -D N=1000 --seeds 500 --csv runs.csv --slurm"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SweepCommand implements Subcommand {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "MODEL.c",
            hideParamSyntax = true,
            description = "An OpenMP program in one or more C files. Its own arguments follow --.")
    List<String> operands = new ArrayList<>();

    @Mixin
    SweepOptions options;

    @Mixin
    ModelOptions modelOptions;

    @Mixin
    EnvironmentOptions environment;

    @Mixin
    ProfileOptions profile;

    @Mixin
    ExecutionOptions execution;

    @Option(names = "--tool-path", paramLabel = "PATH", description = "A class path with schedules of your own.")
    List<String> classPaths = new ArrayList<>();

    @Option(
            names = "--csv",
            paramLabel = "FILE",
            description = "Write a row for each run; - is standard output. With a file, an interrupted sweep resumes.")
    @Nullable
    Path csv;

    @Option(
            names = "--report",
            paramLabel = "FILE.html",
            description = "Write a page with the clauses, the scaling and the ranking.")
    @Nullable
    Path report;

    @Option(names = "--json", description = "Print the ranking and the clauses as one JSON object.")
    boolean json;

    @Option(names = "--no-search", description = "Do not search for each loop's schedule.")
    boolean noSearch;

    @Mixin
    JobOptions jobOptions;

    @Override
    @SuppressWarnings("try") // The redirection only has to be open.
    public int run(Console console) throws IOException {
        Shard shard = jobOptions.shard();
        Jobs jobs = jobOptions.jobs(console);
        var request = new SweepOutput.Request(csv, report, json);
        Path resumeFile = Outputs.isFile(csv) && !jobOptions.slurm ? Path.of(csv + ".resume") : null;
        Outputs outputs = request.check().file("the journal of --csv", resumeFile);
        if (!shard.equals(Shard.WHOLE) && (report != null || json))
            throw new BadInputException("a shard is not ranked, so it takes no --report or --json");
        if (!shard.equals(Shard.WHOLE) && csv == null)
            throw new BadInputException("--shard needs --csv FILE, for 'ompsim merge' to read");

        try (var redirection = new Redirection(console.err(), console.err());
                ToolLoader loader = new ToolLoader(classPaths);
                CompilationNotes compiling = CompilationNotes.start(console, Operands.split(spec, operands))) {
            outputs.protect(loader.path().code()).protect(options.inputs());
            Sweep sweep = sweep(console, loader, outputs, compiling);
            if (jobOptions.slurm) compiling.close();
            outputs.tryOpening();
            try (Runs runs = Runs.open(sweep, shard, resumeFile, console::note)) {
                (jobOptions.slurm ? submit(sweep, runs, jobs, console) : runs.simulate(jobs)).forEach(console::warn);
                conclude(sweep, shard, runs, request, console);
                runs.finish();
            }
        }
        return OK;
    }

    private Sweep sweep(Console console, ToolLoader loader, Outputs outputs, CompilationNotes compiling)
            throws IOException {
        Operands model = Operands.split(spec, operands);
        Sweep.Builder sweep = Sweep.of(modelOptions.variants(model, execution.data, outputs));
        options.configure(sweep, loader);
        if (options.machines.isEmpty()) SimulationOptions.noteCrowding(options.trials.teamSizes(), console);
        environment.forEachValue(console, options.trials.variables(), sweep::env);
        ProgressNotes notes = new ProgressNotes(console, compiling::close, System::nanoTime);
        return sweep.profile(profile.profile())
                .each(
                        execution.sample == 1 ? "" : "sample " + execution.sample,
                        simulation -> execution.configure(simulation.progress(notes)))
                .build();
    }

    private List<String> submit(Sweep sweep, Runs runs, Jobs jobs, Console console) throws IOException {
        return runs.submit(
                jobOptions.array(
                        console, (Outputs.isFile(csv) ? csv + "." : "ompsim-") + "slurm-" + sweep.id(), sweep.runs()),
                JobOptions.command(console, spec, "--csv", Set.of("--report", "--json")),
                jobs.progress());
    }

    /** Files are opened last, so that a killed sweep leaves none half written. */
    private void conclude(Sweep sweep, Shard shard, Runs runs, SweepOutput.Request request, Console console)
            throws IOException {
        Ranking ranking = shard.equals(Shard.WHOLE) ? runs.rank(request.ranked()) : null;
        List<Tuning> tunings =
                ranking == null || noSearch || options.trials.namesSchedules() || jobOptions.shard != null
                        ? List.of()
                        : Search.of(sweep, ranking, jobOptions.jobs(console));
        try (SweepOutput output = new SweepOutput(request, console.out(), console.err())) {
            if (csv != null) runs.forEach(output);
            if (ranking == null) output.concludeShard(shard, sweep.runs());
            else output.conclude(operands.get(0), modelOptions.focus, ranking, tunings);
        }
    }
}
