package io.github.ompsim.experiments.internal.fuzz;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The result of a search, for people and for CI. */
public final class Report {
    /** How a search ends. */
    public enum Verdict {
        /** Every case passed, or failed in a known way. */
        PASSED,
        FAILED,
        /** The tool never started, or never got a callback. */
        UNTESTED
    }

    private final String tool;
    private final CaseSeries series;
    private final Tally tally;
    private final Duration time;
    private final Map<Signature, List<Long>> failures;
    private final List<Junit.Test> tests = new ArrayList<>();
    private final List<Junit.Test> accepted = new ArrayList<>();
    private final String knownText;
    private Verdict verdict = Verdict.FAILED;
    private String text = "";
    private boolean repeatable = true;

    Report(String tool, CaseSeries series, Tally tally, Known known, Duration time) {
        this.tool = tool;
        this.series = series;
        this.tally = tally;
        this.time = time;
        failures = tally.failures();
        StringBuilder rows = new StringBuilder();
        for (SavedFailure saved : known.all()) {
            List<Signature> like = failures.keySet().stream()
                    .filter(signature -> saved.equals(known.like(signature)))
                    .toList();
            long count = like.stream().mapToLong(this::count).sum();
            String what = !like.isEmpty()
                    ? like.get(0).text()
                    : known.isGone(saved) ? "its program no longer fails in that way" : "no case failed in that way";
            rows.append(row(count, saved.directory(), what));
            if (count > 0)
                accepted.add(new Junit.Test(
                        name(saved.directory()), Junit.Ending.SKIPPED, "known, in " + cases(count) + ": " + what));
        }
        knownText = rows.isEmpty() ? "" : "Known failures:\n" + rows + "\n";
    }

    /** The search stopped at this failure. */
    Report stoppedAt(FailureFiles failure) {
        repeatable = failure.finding().repeats();
        text = failure.text(knownText + new CoverageText(series, tally).brief());
        tests.add(new Junit.Test(tool, Junit.Ending.FAILED, text));
        return this;
    }

    /** The search went on after these, which are by the signatures that it found them with. */
    Report keptGoing(Map<Signature, FailureFiles> found) {
        repeatable = found.values().stream().allMatch(files -> files.finding().repeats());
        StringBuilder table = new StringBuilder();
        found.forEach((signature, files) -> {
            table.append(row(count(signature), files.directory(), signature.text()));
            tests.add(new Junit.Test(name(files.directory()), Junit.Ending.FAILED, files.text("")));
        });
        text = String.format(
                        Locale.ROOT,
                        "FAILED: %s, %d distinct failure%s in %,d of %s, seed %d\n",
                        tool,
                        found.size(),
                        found.size() == 1 ? "" : "s",
                        found.keySet().stream().mapToLong(this::count).sum(),
                        cases(tried()),
                        series.seed())
                + table + "\n" + knownText + new CoverageText(series, tally).full()
                + tests.stream().map(test -> "\n" + test.text()).collect(Collectors.joining());
        return this;
    }

    /** @param first the outcome of the first case */
    Report withoutFailure(Outcome first) {
        if (tally.count(Outcome.Kind.PASSED) == 0) {
            long declined = tally.count(Outcome.Kind.DECLINED);
            verdict = Verdict.UNTESTED;
            text = "the tool " + tool
                    + (declined == tally.count()
                            ? " declined to start in every case"
                            : (failures.isEmpty()
                                            ? " never got a callback in "
                                            : " has known failures, and passed none of ")
                                    + cases(tally.count()))
                    + ", so nothing was tested" + ("\n" + FailureText.output(first)).stripTrailing()
                    + (declined == 0
                            ? ""
                            : "\nhelp: if it waits for a variable, set that in the environment, or for a native tool with --tool-env");
            tests.add(new Junit.Test(tool, Junit.Ending.BROKEN, text));
            return this;
        }
        long failed = failures.keySet().stream().mapToLong(this::count).sum();
        verdict = Verdict.PASSED;
        text = String.format(
                        Locale.ROOT,
                        "PASSED: %s, %s in %.1f s, seed %d%s\n\n",
                        tool,
                        cases(tried()),
                        time.toMillis() / 1e3,
                        series.seed(),
                        failed == 0 ? "" : ", but for known failures in " + cases(failed))
                + knownText
                + new CoverageText(series, tally).full();
        tests.add(new Junit.Test(tool, Junit.Ending.PASSED, text));
        return this;
    }

    private long tried() {
        return tally.count() - tally.count(Outcome.Kind.DECLINED);
    }

    private long count(Signature signature) {
        return failures.getOrDefault(signature, List.of()).size();
    }

    private String name(Path directory) {
        return tool + ": " + directory.toAbsolutePath().normalize().getFileName();
    }

    private static String row(long count, Path directory, String what) {
        return String.format(Locale.ROOT, "%13s  %s: %s\n", cases(count), directory, what);
    }

    static String cases(long count) {
        return String.format(Locale.ROOT, "%,d case%s", count, count == 1 ? "" : "s");
    }

    public Verdict verdict() {
        return verdict;
    }

    /** After a failure, its last line is the command that repeats it. */
    public String text() {
        return text;
    }

    boolean isRepeatable() {
        return repeatable;
    }

    /** Writes a JUnit XML suite, with a test for each new failure or else for the search, and a skipped one for each known. */
    public void writeJunit(OutputStream out) throws IOException {
        List<Junit.Test> all = new ArrayList<>(tests);
        all.addAll(accepted);
        Junit.write(all, time, out);
    }
}
