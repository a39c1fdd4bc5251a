package io.github.ompsim.internal.runtime;

import io.github.ompsim.internal.runtime.core.Figures;
import io.github.ompsim.internal.runtime.core.OmpThread;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds up the time that the initial thread spends in each part that the program times. */
final class Timers {
    private static final long STOPPED = -1;

    private final List<String> parts;
    private final long[] starts;
    private final long[] picos;

    Timers(List<String> parts) {
        this.parts = parts;
        starts = new long[parts.size()];
        picos = new long[parts.size()];
        Arrays.fill(starts, STOPPED);
    }

    /** The program has just read a clock, so the thread's time is up to date. */
    long read(OmpThread t, int part, boolean start) {
        if (t.number != 0 || Focusing.isInIteration(t)) return 0;
        if (!start && starts[part] != STOPPED) picos[part] += t.clock() - starts[part];
        starts[part] = start ? t.clock() : STOPPED;
        return 0;
    }

    Map<String, Long> nanos() {
        Map<String, Long> nanos = new LinkedHashMap<>();
        for (int part = 0; part < picos.length; part++) {
            if (picos[part] > 0) nanos.merge(parts.get(part), Figures.nanos(picos[part]), Math::max);
        }
        return Collections.unmodifiableMap(nanos);
    }
}
