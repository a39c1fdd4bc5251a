package io.github.ompsim.traces.internal.timeline;

import io.github.ompsim.ompt.internal.Coverage;
import io.github.ompsim.ompt.internal.Total;
import java.math.BigInteger;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source line or, where the trace has no lines, a code address, with the time spent there. */
public final class Site {
    /** Sites count from 0. */
    public final int number;

    /** Empty if unknown. */
    public final String file;

    /** 0 if unknown. */
    public final int line;

    /** 0 if unknown. */
    public final long address;

    final Set<String> constructs = new LinkedHashSet<>();

    @Nullable
    LoopTotals loop;

    long taskloopRuns;

    private final Map<Activity, Total> times = new EnumMap<>(Activity.class);
    private final Coverage occupied = new Coverage();
    private int present;
    private long since;
    private long elapsed;

    Site(int number, String file, int line, long address) {
        this.number = number;
        this.file = file;
        this.line = line;
        this.address = address;
    }

    /** Such as "parallel, loop". */
    public String constructs() {
        return String.join(", ", constructs);
    }

    /** Such as "line 12" or "0x4011d6"; empty if unknown. */
    public String place() {
        return line > 0 ? "line " + line : address == 0 ? "" : "0x" + Long.toHexString(address);
    }

    /** The time for which at least one thread or GPU was here, and not in a construct within. */
    public long elapsed() {
        return elapsed;
    }

    /** Summed over threads and GPUs. */
    public BigInteger time(Activity activity) {
        Total total = times.get(activity);
        return total == null ? BigInteger.ZERO : total.value();
    }

    /** Null unless a worksharing loop is here. */
    public @Nullable LoopTotals loop() {
        return loop;
    }

    void add(Activity activity, long time) {
        times.computeIfAbsent(activity, key -> new Total()).add(time);
    }

    void enter(long time) {
        if (present++ == 0) since = Math.max(since, time);
    }

    void leave(long time) {
        present--;
        occupy(since, time);
        since = Math.max(since, time);
    }

    void occupy(long start, long end) {
        elapsed += occupied.add(start, end);
    }
}
