package io.github.ompsim.experiments.internal.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's own commands. None of them needs job accounting. */
final class Slurm {
    /** What {@code sbatch --parsable} prints: the job's number, then its cluster if there are several. */
    private static final Pattern JOB = Pattern.compile("^[0-9]+(;\\S+)?$", Pattern.MULTILINE);

    /** The reasons for waiting that pass by themselves. */
    static final Set<String> USUAL = Set.of("None", "Priority", "Resources", "JobArrayTaskLimit", "Prolog", "Cleaning");

    /** Those that lie in what the job asks for, and so never do. */
    static final Pattern HOPELESS =
            Pattern.compile("BadConstraints|DependencyNeverSatisfied|Invalid(Account|QOS)|(Account|QOS)NotAllowed"
                    + "|Partition(Config|TimeLimit)|(Assoc|QOS)Max\\w+Per(Job|Node)\\w*|QOSMin\\w+");

    private final Map<String, String> environment;

    Slurm(Map<String, String> environment) {
        this.environment = environment;
    }

    /** Returns the job's name for the other methods. */
    String submit(List<String> options, Path script) throws IOException {
        List<String> command = new ArrayList<>(List.of("sbatch", "--parsable"));
        command.addAll(options);
        command.add(script.toString());
        Reply reply = call(command);
        Matcher job = JOB.matcher(reply.text);
        if (reply.status != 0 || !job.find()) throw new IOException("sbatch submitted no job: " + reply.text);
        return job.group();
    }

    /** For the job's tasks that still wait or run, why they wait, or {@code None}. */
    List<String> reasons(String job) throws IOException {
        return queue(job, "%r");
    }

    /** The indices of the tasks whose scripts have lately run to their ends. */
    List<String> ended(String job) throws IOException {
        return queue(job, "%K", "--array", "--states=COMPLETED,FAILED");
    }

    private List<String> queue(String job, String field, String... options) throws IOException {
        List<String> command = about(job, "squeue", "--noheader", "--format=job " + field, "--jobs");
        command.addAll(List.of(options));
        Reply reply = call(command);
        // The controller forgets a job some minutes after its end.
        if (reply.status != 0 && reply.text.contains("Invalid job id")) return List.of();
        if (reply.status != 0) throw new IOException("squeue failed: " + reply.text);
        return reply.text
                .lines()
                .filter(line -> line.startsWith("job "))
                .map(line -> line.substring(4))
                .toList();
    }

    void cancel(String job) throws IOException {
        Reply reply = call(about(job, "scancel"));
        if (reply.status != 0) throw new IOException("scancel failed: " + reply.text);
    }

    private static List<String> about(String job, String... words) {
        String[] parts = job.split(";", 2);
        List<String> command = new ArrayList<>(List.of(words));
        command.add(parts[0]);
        if (parts.length > 1) command.add("--clusters=" + parts[1]);
        return command;
    }

    private record Reply(int status, String text) {}

    private Reply call(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().putAll(environment);
        // These are defaults for a person's own use, and would hide the job or ask a question.
        builder.environment().keySet().removeIf(name -> name.startsWith("SQUEUE_") || name.startsWith("SCANCEL_"));
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new IOException("cannot run " + command.get(0) + ": Slurm's commands must be on the PATH", e);
        }
        try {
            process.getOutputStream().close();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Reply(process.waitFor(), text.strip());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        }
    }
}
