package io.github.ompsim.cli.internal.summary;

import static io.github.ompsim.cli.internal.summary.Figures.count;
import static io.github.ompsim.cli.internal.summary.Figures.percent;
import static io.github.ompsim.cli.internal.summary.Figures.time;

import io.github.ompsim.Position;
import io.github.ompsim.experiments.internal.Estimate;
import io.github.ompsim.experiments.internal.sweep.Costs;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The clauses that a search found, for people to read.
 *
 * @param proposals by their titles
 * @param caution empty if there is none
 */
record TextTuning(String search, Map<String, Table> proposals, String caution) {
    static TextTuning of(Tuning tuning) {
        Map<String, Table> proposals = new LinkedHashMap<>();
        tuning.standard().ifPresent(proposal -> proposals.put("Standard clauses to paste", table(tuning, proposal)));
        tuning.research()
                .ifPresent(proposal -> proposals.put(
                        "Faster with research schedules, which GCC and LLVM lack", table(tuning, proposal)));
        String nowait = tuning.staticNowait().stream().map(Position::toString).collect(Collectors.joining(" or "));
        return new TextTuning(
                search(tuning),
                proposals,
                nowait.isEmpty() || proposals.isEmpty()
                        ? ""
                        : "First check that no loop relies on which thread ran what in the static nowait loop at "
                                + nowait + ".");
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("\n" + search + "\n");
        proposals.forEach((title, table) -> text.append("\n" + title + "\n" + table));
        return text + (caution.isEmpty() ? "" : "\n" + caution + "\n");
    }

    private static String search(Tuning tuning) {
        String text = "With " + tuning.configuration() + ": ";
        if (tuning.loops() == 0) return text + "no loop on the host takes a schedule clause.";
        text += "searched " + count(tuning.loops(), "loop") + " in " + count(tuning.runs(), "run") + ".";
        if (tuning.costs() != Costs.STATED)
            text += "\nA gain under " + Math.round(100 * tuning.costs().leastGain()) + "% of a loop's time is within "
                    + (tuning.costs() == Costs.RECORDED ? "a recording's noise" : "the model's error")
                    + ", and is left out.";
        return text + (tuning.standard().isEmpty() ? "\nNo standard clause beats the program's own." : "");
    }

    private static Table table(Tuning tuning, Tuning.Proposal proposal) {
        Table table = new Table("lllrrr").row("Line", "clause", "was", "before", "after", "gain");
        for (Tuning.Edit edit : proposal.edits()) {
            table.row(
                    edit.position().toString(),
                    edit.clause(),
                    edit.was(),
                    time(edit.beforeNs()),
                    time(edit.afterNs()),
                    percent(edit.beforeNs() - edit.afterNs(), edit.beforeNs()));
        }
        Estimate gain = proposal.gainNs();
        double before = tuning.makespanNs();
        return table.footnote("Run with all of these, the program takes " + time(proposal.makespanNs()) + ", not "
                + time(before) + ": a gain of " + percent(gain.mean(), before)
                + (gain.margin().isPresent() ? " +- " + percent(gain.margin().getAsDouble(), before) : "") + ".");
    }
}
