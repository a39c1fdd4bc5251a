package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Row;
import io.github.ompsim.experiments.internal.sweep.Runs;
import io.github.ompsim.experiments.internal.sweep.Search;
import io.github.ompsim.experiments.internal.sweep.Sweep;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import io.github.ompsim.traces.internal.OutputFile;
import io.github.ompsim.traces.internal.report.SweepReport;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
            "A macro that -D names more than once takes each of its values.",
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

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write scaling curves and a heat map.")
    @Nullable
    Path report;

    @Option(names = "--json", description = "Print the ranking and the clauses as one JSON object.")
    boolean json;

    @Option(names = "--no-search", description = "Do not search for each loop's schedule.")
    boolean noSearch;

    @Mixin
    JobOptions where;

    @Override
    @SuppressWarnings("try") // The redirection only has to be open.
    public int run(Console console) throws IOException {
        Shard shard = where.shard();
        Jobs jobs = where.jobs(console);
        RankingOutput output = new RankingOutput(console, json, csv);
        if (!shard.equals(Shard.WHOLE) && (report != null || json))
            throw new BadInputException("a shard is not ranked, so it takes no --report or --json");
        if (!shard.equals(Shard.WHOLE) && csv == null)
            throw new BadInputException("--shard needs --csv FILE, for 'ompsim merge' to read");
        List<Path> toolPath = classPaths.stream()
                .flatMap(classPath -> Stream.of(classPath.split(File.pathSeparator)))
                .map(Path::of)
                .toList();
        try (var redirection = new Redirection(console.err(), console.err());
                ToolLoader loader = new ToolLoader(toolPath)) {
            Sweep sweep = sweep(console, loader, toolPath);
            checkOutputs(sweep);
            Path resumeFile = isFile(csv) && !where.slurm ? Path.of(csv + ".resume") : null;
            try (Runs runs = Runs.open(sweep, shard, resumeFile, console::note)) {
                (where.slurm ? submit(sweep, runs, jobs, console) : runs.simulate(jobs)).forEach(console::warn);
                if (shard.equals(Shard.WHOLE)) conclude(sweep, runs, jobs, output, console);
                else concludeShard(shard, sweep, runs, output, console);
                runs.finish();
            }
        }
        return OK;
    }

    private Sweep sweep(Console console, ToolLoader loader, List<Path> toolPath) throws IOException {
        int sources = RunCommand.sourceCount(spec, operands);
        Sweep.Builder sweep = Sweep.of(modelOptions.variants(
                operands.stream().limit(sources).map(Path::of).toList(),
                execution.data,
                operands.subList(sources, operands.size())));
        options.configure(sweep, loader.scheduleFiles(), toolPath);
        environment.variables(console, options.variables()).forEach(sweep::env);
        return sweep.profile(profile.profile()).each("", execution::configure).build();
    }

    private List<String> submit(Sweep sweep, Runs runs, Jobs jobs, Console console) throws IOException {
        return runs.submit(
                where.array(console, (isFile(csv) ? csv + "." : "ompsim-") + "slurm-" + sweep.id(), sweep.runs()),
                JobOptions.command(console, spec, "--csv", Set.of("--report", "--json")),
                jobs.progress());
    }

    /** Files are opened last, so that a killed sweep leaves none half written. */
    private void conclude(Sweep sweep, Runs runs, Jobs jobs, RankingOutput output, Console console) throws IOException {
        Ranking ranking = runs.rank();
        List<Tuning> tunings = noSearch || options.namesSchedules() || where.shard != null
                ? List.of()
                : Search.of(sweep, ranking, jobs);
        SweepReport page = new SweepReport(operands.get(0) + ", runtime " + ranking.runtime());
        try (CsvOutput rows = new CsvOutput(csv, console);
                OutputFile pageFile = report == null ? null : OutputFile.open(report)) {
            if (csv != null) runs.forEach(rows);
            if (pageFile != null) {
                runs.forEach(row -> page.add(point(row)));
                page.write(pageFile.stream());
                pageFile.stream().close();
            }
            rows.finish();
            output.print(operands.get(0), ranking, tunings);
            rows.commit();
            if (pageFile != null) pageFile.commit();
        }
    }

    private void concludeShard(Shard shard, Sweep sweep, Runs runs, RankingOutput output, Console console)
            throws IOException {
        try (CsvOutput rows = new CsvOutput(csv, console)) {
            runs.forEach(rows);
            rows.finish();
            output.print("Shard " + shard + " has " + Figures.count(runs.size()) + " of the "
                    + Figures.count(sweep.runs(), "run") + "; 'ompsim merge' joins the shards and ranks them.\n");
            rows.commit();
        }
    }

    private SweepReport.Row point(Row row) {
        Configuration it = row.configuration();
        return new SweepReport.Row(
                it.threads(),
                it.schedule(),
                it.machine(),
                options.label(it),
                row.seed(),
                row.outcome().makespanNs());
    }

    /** A bad path should fail before the work, not after it. */
    private void checkOutputs(Sweep sweep) throws IOException {
        if (csv != null && report != null && same(csv, report))
            throw new BadInputException("--csv and --report both name " + csv);
        for (Path output : Stream.of(csv, report).filter(path -> path != null).toList()) {
            for (Path input : Stream.concat(sweep.inputs().stream(), Stream.of(Path.of(options.callbackCost)))
                    .toList()) {
                if (same(output, input)) throw new BadInputException(output + " would overwrite an input");
            }
            if (isFile(output) || Files.isDirectory(output))
                OutputFile.open(output).close();
        }
    }

    private static boolean same(Path one, Path other) throws IOException {
        return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize())
                || (Files.isRegularFile(one) && Files.exists(other) && Files.isSameFile(one, other));
    }

    /** Whether it is, or will be, an ordinary file, and no stream or device. */
    private static boolean isFile(@Nullable Path path) {
        return path != null
                && !CsvOutput.isStandardOutput(path)
                && !path.startsWith("/dev/fd")
                && !path.startsWith("/dev/stderr")
                && !path.startsWith("/proc")
                && (Files.isRegularFile(path) || !Files.exists(path));
    }
}
