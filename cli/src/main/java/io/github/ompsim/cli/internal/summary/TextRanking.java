package io.github.ompsim.cli.internal.summary;

import static io.github.ompsim.cli.internal.summary.Figures.count;
import static io.github.ompsim.cli.internal.summary.Figures.percent;
import static io.github.ompsim.cli.internal.summary.Figures.time;

import io.github.ompsim.experiments.internal.Estimate;
import io.github.ompsim.experiments.internal.sweep.Configuration;
import io.github.ompsim.experiments.internal.sweep.Ranking;
import io.github.ompsim.experiments.internal.sweep.Ranking.Entry;
import io.github.ompsim.experiments.internal.sweep.Scaling;
import io.github.ompsim.experiments.internal.sweep.Tuning;
import io.github.ompsim.profile.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sweep's ranking, and the clauses that its search found, for people to read. */
public final class TextRanking {
    private static final int MAX_ROWS = 40;
    private static final int MAX_SCALINGS = 4;

    private record Column(String title, char alignment, Function<Entry, String> cell) {}

    private final Ranking ranking;
    private final List<Entry> entries;
    private final boolean gpusVary;
    private final boolean someThreadsForced;
    private final boolean someSchedulesForced;

    TextRanking(Ranking ranking) {
        this.ranking = ranking;
        entries = ranking.entries();
        gpusVary = kinds(it -> List.of(it.machine(), it.gpus())) > kinds(Configuration::machine);
        someThreadsForced = varies(Configuration::forcedThreads);
        someSchedulesForced = varies(Configuration::forcedSchedule);
    }

    public static String of(@Nullable String model, Ranking ranking, List<Tuning> tunings) {
        TextRanking text = new TextRanking(ranking);
        return text.heading(model)
                + text.table(MAX_ROWS)
                + "\n" + text.key() + "\n" + String.join("\n", Trust.of(ranking)) + "\n"
                + text.scaling()
                + tunings.stream()
                        .map(tuning -> TextTuning.of(tuning).toString())
                        .collect(Collectors.joining());
    }

    public static String name(@Nullable String model, Ranking ranking) {
        return model == null ? "Sweep " + ranking.sweep() : model;
    }

    private String heading(@Nullable String model) {
        Configuration first = entries.get(0).configuration();
        String arithmetic = Profile.named(ranking.runtime())
                .map(profile -> " (" + profile.arithmetic() + "'s chunk arithmetic)")
                .orElse("");
        return name(model, ranking)
                + (first.macros().isEmpty() || varies(Configuration::macros) ? "" : " with " + first.macros())
                + (varies(Configuration::machine) ? "" : " on machine " + first.machine())
                + ", runtime " + ranking.runtime() + arithmetic + "\n" + size() + "\n\n";
    }

    String size() {
        return count(ranking.configurations() * ranking.seeds(), "run") + ": "
                + count(ranking.configurations(), "configuration") + ", " + count(ranking.seeds(), "seed");
    }

    Table table(int rows) {
        List<Column> columns = columns();
        Table table =
                new Table(columns.stream().map(column -> "" + column.alignment).collect(Collectors.joining()));
        table.row(columns.stream().map(Column::title).toArray(String[]::new));
        for (Entry entry : entries.subList(0, Math.min(entries.size(), rows)))
            table.row(columns.stream().map(column -> column.cell.apply(entry)).toArray(String[]::new));
        long hidden = ranking.configurations() - rows;
        return table.footnote(
                hidden <= 0 ? "" : "and " + count(hidden) + " slower; --json lists more, and --csv every run");
    }

    private List<Column> columns() {
        double best = entries.get(0).makespanNs().mean();
        boolean intervals = ranking.seeds() > 1;
        List<Column> columns = new ArrayList<>();
        columns.add(new Column("Rank", 'l', entry -> entry.rank() + (entry.tied() ? " tie" : "")));
        columns.add(setting(
                "threads", 'r', it -> it.threads() + (someThreadsForced && it.forcedThreads() ? " forced" : "")));
        columns.add(setting("schedule", 'l', this::schedule));
        if (varies(Configuration::machine)) columns.add(setting("machine", 'l', Configuration::machine));
        if (varies(Configuration::gpus)) columns.add(setting("GPUs", 'r', it -> count(it.gpus())));
        if (varies(Configuration::macros)) columns.add(setting("macros", 'l', Configuration::macros));
        if (varies(Configuration::env)) columns.add(setting("environment", 'l', Configuration::env));
        columns.add(new Column("time", 'r', entry -> time(entry.makespanNs().mean())));
        if (intervals) columns.add(new Column("+-", 'r', entry -> time(margin(entry.makespanNs()))));
        columns.add(new Column("behind", 'r', entry -> percent(entry.behindNs().mean(), best)));
        if (intervals) columns.add(new Column("+-", 'r', entry -> percent(margin(entry.behindNs()), best)));
        columns.add(new Column(
                "above bound",
                'r',
                entry -> entry.boundNs() == 0
                        ? "-"
                        : percent(entry.makespanNs().mean() - entry.boundNs(), entry.boundNs())));
        return columns;
    }

    private static Column setting(String title, char alignment, Function<Configuration, String> cell) {
        return new Column(title, alignment, entry -> cell.apply(entry.configuration()));
    }

    String schedule(Configuration it) {
        if (it.schedule().isEmpty()) return "as written";
        return it.schedule() + (someSchedulesForced && it.forcedSchedule() ? " forced" : "");
    }

    /** What tells a configuration from others with its team size and schedule, and always its machine. */
    String setting(Configuration it) {
        return Stream.of(
                        it.machine(),
                        gpusVary ? count(it.gpus(), "GPU") : "",
                        it.macros(),
                        it.env(),
                        someThreadsForced && it.forcedThreads() ? "forced threads" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
    }

    private boolean varies(Function<Configuration, ?> setting) {
        return kinds(setting) > 1;
    }

    private long kinds(Function<Configuration, ?> setting) {
        return entries.stream()
                .map(Entry::configuration)
                .map(setting)
                .distinct()
                .count();
    }

    String key() {
        return "The bound is the time under perfect balance. "
                + (ranking.seeds() > 1
                        ? "+- is a 95% confidence interval; a gap that the seeds do not show is a tie."
                        : "--seeds N gives confidence intervals.");
    }

    private String scaling() {
        List<Scaling> leaders = ScalingTable.leaders(Scaling.of(ranking));
        StringBuilder text = new StringBuilder();
        for (Scaling scaling : leaders.subList(0, Math.min(leaders.size(), MAX_SCALINGS))) {
            Configuration it = scaling.smallest().configuration();
            text.append("\nScaling on " + setting(it) + ", schedule " + schedule(it) + "\n" + ScalingTable.of(scaling));
        }
        return text + (leaders.size() > MAX_SCALINGS ? "\n--json and --report have the scaling of the others.\n" : "");
    }

    private static double margin(Estimate estimate) {
        return estimate.margin().orElse(0);
    }
}
