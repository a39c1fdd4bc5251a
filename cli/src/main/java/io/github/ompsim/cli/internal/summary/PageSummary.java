package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.KernelTime;
import io.github.ompsim.Result.Limits;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.traces.internal.report.Overview;
import io.github.ompsim.traces.internal.report.Overview.Rate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The summary for a run's page. Its words and tables are those of the text, so the two agree. */
public final class PageSummary {
    private static final int MAX_RATES = 16;

    private PageSummary() {}

    /** The setting comes before the summary's own lines. */
    public static Overview of(String model, Map<String, String> setting, Result result, Optional<Advice> advice) {
        return of(model, model, setting, result, advice);
    }

    /** A trace's lines have no file. */
    public static Overview ofTrace(String trace, Result result) {
        Map<String, String> setting = result.runtime().isEmpty() ? Map.of() : Map.of("Runtime", result.runtime());
        return of(trace, "", setting, result, Optional.empty());
    }

    private static Overview of(
            String title, String model, Map<String, String> setting, Result result, Optional<Advice> advice) {
        Map<String, String> facts = new LinkedHashMap<>(setting);
        facts.putAll(TextSummary.totals(model, result, advice));
        if (!result.warnings().isEmpty()) facts.put("Warning", String.join("\n", result.warnings()));
        List<Overview.Table> tables = TextSummary.tables(model, result).stream()
                .map(table -> new Overview.Table(table.alignment(), table.rows(), table.footnote()))
                .toList();
        List<Overview.Share> shares = result.shares().stream()
                .map(share ->
                        new Overview.Share(Causes.key(share.cause()), place(share.position(), model), share.timeNs()))
                .toList();
        Map<String, String> schedules = new HashMap<>();
        for (LoopTime loop : result.loops()) {
            Position at = loop.position();
            schedules.put(at.line() == 0 ? at.file() : at.file() + ":" + at.line(), loop.schedule());
        }
        return new Overview(title, facts, tables, shares, rates(model, result), schedules);
    }

    /** The longest loops and kernels that do arithmetic. */
    private static List<Rate> rates(String model, Result result) {
        List<Rate> rates = new ArrayList<>();
        for (LoopTime loop : result.loops()) {
            String team = Figures.count(loop.threads(), "thread");
            rates.add(rate(
                    place(loop.position(), model), team, loop.timeNs(), loop.bytes(), loop.flops(), loop.limits()));
        }
        for (KernelTime kernel : result.kernels()) {
            String place = place(kernel.position(), model);
            rates.add(rate(place, "GPU", kernel.timeNs(), kernel.bytes(), kernel.flops(), kernel.limits()));
        }
        return rates.stream()
                .filter(rate -> rate.flops() > 0 && rate.ns() > 0)
                .sorted(Comparator.comparingLong(Rate::ns).reversed())
                .limit(MAX_RATES)
                .toList();
    }

    private static Rate rate(String name, String hardware, long ns, long bytes, long flops, Limits limits) {
        return new Rate(name, hardware, ns, bytes, flops, limits.bandwidth(), limits.flops());
    }

    private static String place(Position at, String model) {
        return at.line() == 0 && at.file().isEmpty() ? "" : Figures.place(at, model);
    }
}
