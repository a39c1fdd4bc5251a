package io.github.ompsim.cli.internal.summary;

import io.github.ompsim.Cause;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.Result.DeviceTime;
import io.github.ompsim.Result.LoopTime;
import io.github.ompsim.Result.ThreadTime;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.traces.internal.timeline.Activity;
import io.github.ompsim.traces.internal.timeline.LoopTotals;
import io.github.ompsim.traces.internal.timeline.Site;
import io.github.ompsim.traces.internal.timeline.Timeline;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A trace's totals in the form of a run's, so that both have one summary. What a trace cannot tell is 0. */
public final class TraceTotals {
    private TraceTotals() {}

    public static Result of(Timeline timeline) {
        long duration = timeline.duration();
        List<LoopTime> loops = new ArrayList<>();
        for (Site site : timeline.sites()) {
            LoopTotals loop = site.loop();
            if (loop == null) continue;
            loops.add(new Summary.LoopRow(
                    position(site),
                    loop.schedule,
                    loop.threads,
                    loop.runs,
                    loop.iterations.value(),
                    loop.chunks,
                    loop.time.value(),
                    loop.busy.value(),
                    BigInteger.ZERO,
                    loop.imbalance(),
                    0,
                    0,
                    Result.Limits.NONE));
        }
        return new Summary(
                timeline.runtime(),
                0,
                duration,
                Summary.capped(timeline.sites().get(0).time(Activity.SERIAL)),
                BigInteger.ZERO,
                0,
                loops.stream().mapToLong(LoopTime::chunks).sum(),
                timeline.callbacks(),
                timeline.threads().stream()
                        .filter(thread -> !thread.isHelper())
                        .<ThreadTime>map(
                                t -> new Summary.ThreadRow(t.busy(), duration - t.busy() - t.overhead(), t.overhead()))
                        .toList(),
                loops,
                timeline.devices().stream()
                        .<DeviceTime>map(d -> new Summary.DeviceRow(
                                d.kernels,
                                d.kernelTime.value(),
                                d.transfers,
                                d.transferTime.value(),
                                d.bytesTo,
                                d.bytesFrom,
                                0,
                                0))
                        .toList(),
                List.of(),
                timeline.shares().stream()
                        .map(share -> new Result.Share(
                                Cause.valueOf(share.cause().name()), position(share.site()), share.time()))
                        .toList(),
                List.of(),
                warnings(timeline),
                List.of(),
                false,
                Optional.empty(),
                Optional.empty(),
                Map.of());
    }

    /** Without lines, the address stands for the file. */
    private static Position position(Site site) {
        return new Position(site.line > 0 ? "" : site.place(), site.line, 0);
    }

    private static List<String> warnings(Timeline timeline) {
        List<String> warnings = new ArrayList<>();
        if (!timeline.isComplete())
            warnings.add("the trace is cut short, so what was under way ends at its last event");
        if (timeline.kernelsIncludeTransfers())
            warnings.add(
                    "the trace lacks device records, and no event parts some transfers from their kernels, so their time counts as the kernels'");
        if (timeline.undefined() != null)
            warnings.add(
                    timeline.undefined()
                            + ", which the standard does not define, so the totals may be wrong; 'ompsim check' lists all such values");
        return warnings;
    }
}
