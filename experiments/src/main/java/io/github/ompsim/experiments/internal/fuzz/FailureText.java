package io.github.ompsim.experiments.internal.fuzz;

import io.github.ompsim.ompt.Constant;
import io.github.ompsim.ompt.internal.Profiles;
import io.github.ompsim.profile.Profile;
import io.github.ompsim.profile.Quirk;
import io.github.ompsim.testkit.Case;
import io.github.ompsim.traces.Event;
import io.github.ompsim.traces.Field;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The report of a failure: the verdict, the quirks needed, the program, the last events, and the tool's output. */
final class FailureText {
    private static final int EVENTS_SHOWN = 8;
    private static final int LINES_SHOWN = 12;
    private static final int SANITIZER_LINES_SHOWN = 40;
    private static final List<Field> NAMES = List.of(Field.ENDPOINT, Field.TYPE, Field.KIND, Field.STATUS, Field.OP);
    private static final List<Field> IDS =
            List.of(Field.DEVICE, Field.PARALLEL, Field.TASK, Field.NEW_TASK, Field.PRIOR_TASK, Field.NEXT_TASK);

    private final Finding finding;
    private final FailureFiles failureFiles;
    private final Case example;

    FailureText(Finding finding, FailureFiles failureFiles) {
        this.finding = finding;
        this.failureFiles = failureFiles;
        example = finding.smallest().example();
    }

    String describe(CaseSeries series) {
        String message = finding.outcome()
                .message()
                .replace(" at " + CaseFiles.PROGRAM + ":", " at " + failureFiles.program() + ":");
        StringBuilder text = new StringBuilder("FAILED: " + message.replaceAll("\n(?!  at )", "\n  ") + "\n");
        text.append("  case " + finding.number() + " of seed " + series.seed() + ", found on "
                + finding.found().profile() + " and shrunk from "
                + finding.found().source().lines().count() + " lines\n\n");
        text.append(quirkCause()).append(machineCause(series.machine()));
        if (finding.smallest().poisoned())
            text.append(
                    "It fails only when malloc fills fresh and freed memory with a pattern. --sanitize address may show why.\n");
        if (!finding.repeats())
            text.append(
                    "It passed when the case was run again, so it depends on chance, such as addresses or real time.\n");
        text.append("\n" + failureFiles.program() + ":\n");
        List<String> lines = example.source().lines().toList();
        for (int i = 0; i < lines.size(); i++)
            text.append(String.format(Locale.ROOT, "%5d | %s\n", i + 1, lines.get(i)));
        text.append(events());
        String output = output(finding.outcome());
        if (!output.isEmpty()) text.append("\n" + output);
        return text + "\nThe true trace and all of the tool's output are in " + failureFiles.directory() + ".";
    }

    private String quirkCause() {
        Finding.QuirkCause quirkCause = finding.quirkCause();
        if (quirkCause == null) return "It was tried only on " + example.profile() + ".\n";
        Profile profile = quirkCause.needed();
        if (profile.equals(Profile.SPEC)) return "It fails on spec too: no quirk is needed.\n";
        String spec = quirkCause.otherFails()
                ? "It fails on spec too, with another program, which --runtime spec finds. This one fails "
                : "It passes on spec, with this program and " + quirkCause.others() + " others. It fails only ";
        String chunks = profile.arithmetic() == Profile.Arithmetic.LLVM ? "with LLVM's chunks" : "";
        if (profile.quirks().isEmpty()) return spec + chunks + ".\n";
        StringBuilder text = new StringBuilder(spec + (chunks.isEmpty() ? "" : chunks + " and ") + "with the quirk"
                + (profile.quirks().size() == 1 ? " " : "s ")
                + profile.quirks().stream().map(Quirk::id).collect(Collectors.joining(" and ")) + ".\n");
        for (Quirk quirk : profile.quirks()) {
            List<String> holders = Profiles.having(quirk);
            text.append("  " + quirk + (holders.isEmpty() ? "" : " (" + String.join(", ", holders) + ")") + ": "
                    + quirk.description() + "\n");
        }
        return text.toString();
    }

    private String machineCause(@Nullable String chosen) {
        return switch (finding.machineCause()) {
            case NOTHING ->
                chosen == null || !finding.repeats()
                        ? ""
                        : "It does not need the machine " + chosen + ": it fails on a simple one too.\n";
            case TIME -> "It needs a machine on which operations take time: it passes on the machine ideal.\n";
            case THIS_ONE ->
                chosen != null
                        ? "It needs the machine " + chosen + ": it passes on a simple one.\n"
                        : "It needs a certain machine, and passes on a simpler one:\n"
                                + example.machineFile().indent(2);
        };
    }

    private String events() {
        List<Event> events = example.run().events();
        int end = (int) Math.min(events.size(), finding.outcome().events());
        if (end == 0) return "";
        StringBuilder text =
                new StringBuilder("\nThe last events before it failed:\n  time (ns)  thread  line  callback\n");
        for (Event event : events.subList(Math.max(0, end - EVENTS_SHOWN), end)) {
            String line = event.has(Field.LINE) ? Long.toString(event.number(Field.LINE)) : "";
            text.append(String.format(
                    Locale.ROOT, "%11d %7d %5s  %s", event.time(), event.thread(), line, event.callback()));
            for (Field field : NAMES) {
                Constant name = event.constant(field);
                if (name != null) text.append(" " + name.traceName());
            }
            for (Field field : IDS) {
                if (event.has(field)) text.append(" " + field.key() + "=" + event.number(field));
            }
            text.append('\n');
        }
        return text.toString();
    }

    /** The end of each stream; but a sanitizer says most at the start of its report. */
    static String output(Outcome outcome) {
        List<String> errors = Capture.lines(outcome.err());
        if (outcome.kind() != Outcome.Kind.SANITIZER)
            return tail("output", Capture.lines(outcome.out())) + tail("error", errors);
        return quoted(
                "The sanitizer's report begins",
                errors.stream()
                        .dropWhile(line -> !line.contains("Sanitizer"))
                        .limit(SANITIZER_LINES_SHOWN)
                        .toList());
    }

    private static String tail(String stream, List<String> lines) {
        int skipped = Math.max(0, lines.size() - LINES_SHOWN);
        return quoted(
                "The tool's standard " + stream + (skipped > 0 ? " ends" : ""), lines.subList(skipped, lines.size()));
    }

    private static String quoted(String title, List<String> lines) {
        return lines.isEmpty() ? "" : title + ":\n  " + String.join("\n  ", lines) + "\n";
    }
}
