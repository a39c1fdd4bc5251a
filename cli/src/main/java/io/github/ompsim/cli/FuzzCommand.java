package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.Simulation;
import io.github.ompsim.cli.internal.load.ToolLoader;
import io.github.ompsim.cli.internal.output.Outputs;
import io.github.ompsim.experiments.internal.fuzz.CaseSeries;
import io.github.ompsim.experiments.internal.fuzz.Fuzzer;
import io.github.ompsim.experiments.internal.fuzz.Report;
import io.github.ompsim.experiments.internal.fuzz.TestedTool;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.machine.Machines;
import io.github.ompsim.nativetools.NativeTool;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.system.internal.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code ompsim fuzz}. */
@Command(
        description = "Run a tool against generated programs until it fails, then shrink the failure.",
        customSynopsis = "ompsim fuzz --tool TOOL [OPTIONS]",
        sortOptions = false,
        footer = {
            "%nExamples:",
            "  ompsim fuzz --tool libmytool.so",
            "  ompsim fuzz --tool mytool.c --sanitize address --time 10min --junit fuzz.xml",
            "  ompsim fuzz --tool libmytool.so --keep-going --known test/known --without target",
            "  ompsim fuzz --tool MyTool.java --runtime llvm-22 --oracle ./check.sh"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FuzzCommand implements Subcommand {
    private static final Set<String> TOOL_OPTIONS =
            Set.of("--tool", "--tool-path", "-D", "-I", "--tool-env", "--sanitize", "--tool-clock", "--tool-timeout");

    @Spec
    CommandSpec spec;

    @Mixin
    ToolOptions tools;

    @Mixin
    NativeOptions nativeOptions;

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Define a macro for a tool's source.")
    List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "DIR", description = "Look for the headers of a tool's source here too.")
    List<Path> includes = new ArrayList<>();

    @Option(
            names = "--cases",
            paramLabel = "N",
            description = "How many cases to try (default: 2000, unless --time is given).")
    @Nullable
    Long cases;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = Converters.RealTime.class,
            description = "Start no case after this time, such as 30s, 10min or 2h.")
    @Nullable
    Duration time;

    @Option(names = "--seed", paramLabel = "N", description = "Which cases (default: 0).")
    Long seed = 0L;

    @Option(
            names = "--runtime",
            paramLabel = "PROFILE|all",
            description = "Whose behaviour to try (default: all, which leaves out tr4 and tr6).")
    String runtime = "all";

    @Mixin
    QuirkOptions quirks;

    @Option(
            names = "--without",
            paramLabel = "FEATURE",
            split = ",",
            hideParamSyntax = true,
            description = "Leave a feature, such as target or detach, out of the programs. Repeatable.")
    List<String> without = new ArrayList<>();

    @Option(
            names = "--machine",
            paramLabel = "NAME|FILE",
            description = "A preset or a YAML file for every case (default: each has one of its own).")
    @Nullable
    String machine;

    @Option(
            names = "--keep-going",
            description = "Go on after a failure, and shrink each distinct one into a directory under --out.")
    boolean keepGoing;

    @Option(
            names = "--known",
            paramLabel = "DIR",
            description = "An earlier --out. Failures like its own are listed, and do not fail the search. Repeatable.")
    List<Path> known = new ArrayList<>();

    @Option(
            names = "--oracle",
            paramLabel = "COMMAND",
            description =
                    "A shell command that must succeed after each case, in a directory with trace.jsonl, stdout.txt, stderr.txt and the tool's files.")
    @Nullable
    String oracle;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Where failure.c and its trace go (default: ompsim-fuzz).")
    Path out = Path.of("ompsim-fuzz");

    @Option(names = "--junit", paramLabel = "FILE", description = "Write the result as JUnit XML.")
    @Nullable
    Path junit;

    @Mixin
    JobOptions jobOptions;

    @Override
    public int run(Console console) throws IOException {
        if (tools.names.size() != 1) throw new BadInputException("fuzz takes one --tool, not " + tools.names.size());
        String name = tools.names.get(0);
        nativeOptions.check(tools.names, console);
        Shard shard = jobOptions.shard();
        CaseSeries generated = series().without(without);
        CaseSeries series = machine == null ? generated : generated.on(machine);
        checkOutputs(console);
        try (OutputFile xml = junit == null ? null : OutputFile.open(junit);
                ToolLoader loader = tools.loader();
                NativeTool library =
                        NativeOptions.isNative(name) ? nativeOptions.prepare(name, series.abi(), console) : null) {
            TestedTool testedTool = library == null
                    ? TestedTool.of(loader.packaged(name))
                    : TestedTool.of(name, library, nativeOptions::configure);
            Report report = search(fuzzer(testedTool, series, console), shard, console);
            if (xml != null) {
                report.writeJunit(xml.stream());
                xml.stream().close();
            }
            boolean tested = report.verdict() != Report.Verdict.UNTESTED;
            if (tested) console.print(report.text());
            if (xml != null) xml.commit();
            if (!tested) throw new BadInputException(report.text());
            return report.verdict() == Report.Verdict.PASSED ? OK : FOUND;
        }
    }

    private void checkOutputs(Console console) throws IOException {
        Outputs outputs = new Outputs().file("--junit", junit);
        for (String name : Fuzzer.fileNames()) outputs.file("--out's " + name, out.resolve(name));
        if (machine != null && !Machines.names().contains(machine)) outputs.protect(Path.of(machine));
        tools.protect(outputs, nativeOptions.variables, console);
        // The oracle runs in a directory of its own, so a name with no slash is none of the user's files.
        if (oracle != null)
            outputs.protectNamed(Stream.of(oracle.split("[\\s'\"<>|;&]+")).filter(word -> word.contains("/")));
    }

    private CaseSeries series() {
        if (runtime.equalsIgnoreCase("all")) return CaseSeries.all(seed, quirks::applyTo);
        Profile profile = Profile.named(runtime)
                .orElseThrow(() -> new BadInputException("unknown runtime '" + runtime
                        + "'; --runtime takes all, or a name from 'ompsim list runtimes'"));
        return CaseSeries.of(seed, quirks.applyTo(profile));
    }

    private Fuzzer fuzzer(TestedTool testedTool, CaseSeries series, Console console) throws IOException {
        List<String> options = new ArrayList<>();
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptionsSet()) {
            if (!TOOL_OPTIONS.contains(option.longestName())) continue;
            option.originalStringValues().forEach(value -> options.addAll(List.of(option.longestName(), value)));
        }
        Set<String> inherited = new HashSet<>(Simulation.variables());
        inherited.retainAll(console.environment().keySet());
        Fuzzer fuzzer = new Fuzzer(testedTool, series, out)
                .limits(cases, time)
                .timeout(nativeOptions.timeout())
                .keepGoing(keepGoing)
                .replay(options, inherited);
        for (Path directory : known) fuzzer.known(directory);
        if (oracle != null) fuzzer.oracle(oracle, console.environment());
        return console.isTerminal() ? fuzzer : fuzzer.notes(console::note);
    }

    private Report search(Fuzzer fuzzer, Shard shard, Console console) throws IOException {
        Jobs jobs = jobOptions.jobs(console);
        if (!jobOptions.slurm) return jobOptions.shard == null ? fuzzer.run(jobs) : fuzzer.run(jobs, shard);
        return fuzzer.submit(
                jobOptions.array(console, "ompsim-slurm-" + fuzzer.id(), fuzzer.cases()),
                JobOptions.command(console, spec, "--out", Set.of("--junit")),
                jobs);
    }
}
