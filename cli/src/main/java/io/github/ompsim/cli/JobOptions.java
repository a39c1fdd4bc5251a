package io.github.ompsim.cli;

import io.github.ompsim.BadInputException;
import io.github.ompsim.experiments.internal.jobs.Jobs;
import io.github.ompsim.experiments.internal.jobs.Progress;
import io.github.ompsim.experiments.internal.jobs.Shard;
import io.github.ompsim.experiments.internal.slurm.JobArray;
import io.github.ompsim.experiments.internal.slurm.ShardedCommand;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;

/** Where a command's many runs happen: on this computer's cores, as one shard, or as a Slurm job array. */
final class JobOptions {
    private static final int DEFAULT_TASKS = 16;
    private static final Pattern ARRAY = Pattern.compile("([0-9]{1,9})(?:%([1-9][0-9]{0,8}))?");
    private static final Set<String> FOR_THE_SUBMITTER = Set.of("--slurm", "--slurm-tasks", "--sbatch");

    @Option(names = "--jobs", paramLabel = "N", description = "How many runs go at once (default: one per core).")
    @Nullable
    Integer workers;

    @Option(names = "--shard", paramLabel = "K/N", description = "Do only part K of N, with K from 0.")
    @Nullable
    String shard;

    @Option(names = "--slurm", description = "Submit the shards as a Slurm job array, wait, and merge them.")
    boolean slurm;

    @Option(
            names = "--slurm-tasks",
            paramLabel = "N[%M]",
            description = "The number of shards in the array (default: " + DEFAULT_TASKS
                    + "; at most 1000), of which M may run at once.")
    @Nullable
    String tasks;

    @Option(
            names = "--sbatch",
            paramLabel = "OPTION",
            description = "An option for sbatch, such as --sbatch=--time=30. Repeatable.")
    List<String> sbatch = new ArrayList<>();

    Jobs jobs(Console console) {
        return new Jobs(
                workers == null ? Runtime.getRuntime().availableProcessors() : workers,
                console.isTerminal() ? Progress.on(console.err()) : Progress.NONE);
    }

    /** Also refuses options that do not go together. */
    Shard shard() {
        if (slurm && shard != null) throw new BadInputException("--slurm makes its own shards, so it takes no --shard");
        if (!slurm && (tasks != null || !sbatch.isEmpty()))
            throw new BadInputException("--slurm-tasks and --sbatch need --slurm");
        try {
            return shard == null ? Shard.WHOLE : Shard.parse(shard);
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--shard: " + e.getMessage());
        }
    }

    /** An array for so many runs, which keeps its files in a directory whose name starts with {@code prefix}. */
    JobArray array(Console console, String prefix, long runs) {
        for (String option : sbatch) {
            if (!option.startsWith("-"))
                throw new BadInputException("--sbatch takes one option with its value, such as --sbatch=--time=30");
            if (option.matches("--array.*|-a.*"))
                throw new BadInputException(
                        "ompsim makes the array itself; for 100 tasks, 10 at a time, give --slurm-tasks 100%10");
        }
        Matcher size = ARRAY.matcher(tasks == null ? "" + DEFAULT_TASKS : tasks);
        if (!size.matches())
            throw new BadInputException("--slurm-tasks takes a number, or two as in 100%10, not '" + tasks + "'");
        int asked = Integer.parseInt(size.group(1));
        int atOnce = size.group(2) == null ? asked : Integer.parseInt(size.group(2));
        int shards = asked > JobArray.MAX_TASKS ? asked : (int) Math.min(asked, runs);
        return new JobArray(
                Path.of(prefix + "-" + shards), shards, atOnce, sbatch, console.environment(), console::note);
    }

    /** The command that is running, for a shard to run: without {@code outputOption} and those {@code dropped}. */
    static ShardedCommand command(Console console, CommandSpec spec, String outputOption, Set<String> dropped) {
        List<String> head = new ArrayList<>();
        head.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        head.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        head.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName(), spec.name()));
        ParseResult parsed = spec.commandLine().getParseResult();
        for (OptionSpec option : parsed.matchedOptionsSet()) {
            String name = option.longestName();
            if (name.equals(outputOption) || dropped.contains(name) || FOR_THE_SUBMITTER.contains(name)) continue;
            if (option.arity().max() == 0) head.add(name);
            else option.originalStringValues().forEach(value -> head.add(name + "=" + value));
        }
        List<String> tail = new ArrayList<>();
        parsed.matchedPositionalsSet().forEach(operand -> tail.addAll(operand.originalStringValues()));
        List<String> words = parsed.originalArgs();
        if (words.contains("--")) tail.add(tail.size() - (words.size() - words.indexOf("--") - 1), "--");
        Map<String, String> variables = new HashMap<>(console.environment());
        variables.keySet().removeIf(name -> !name.matches("OMP_\\w+|LANG|LC_ALL|LC_CTYPE"));
        UsersLocale.adaptForJava(variables);
        return new ShardedCommand(head, outputOption, tail, variables);
    }
}
