package io.github.ompsim;

import io.github.ompsim.internal.machine.CostFile;
import io.github.ompsim.ompt.Callback;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The simulated time of each kind of callback.
 *
 * @param picos in the order of the callbacks' numbers; a kind that is left out is free
 * @param signalPicos the time that a sampling tool takes to handle a timer's signal
 * @param signalPeriodPicos the time between two such signals on each thread, or 0 if there are none
 */
public record CallbackCosts(Map<Callback<?>, Long> picos, long signalPicos, long signalPeriodPicos) {
    /** For a tool that sets no timer. */
    public CallbackCosts(Map<Callback<?>, Long> picos) {
        this(picos, 0, 0);
    }

    public CallbackCosts {
        if (signalPicos > 0 && signalPicos >= signalPeriodPicos)
            throw new BadInputException(
                    "a signal's handler takes as long as the timer's period or longer, so no program would finish");
        SortedMap<Callback<?>, Long> sorted = new TreeMap<>(Comparator.comparingInt(Callback::number));
        sorted.putAll(picos);
        picos = Collections.unmodifiableSortedMap(sorted);
    }

    /** The share of each thread's time that goes to handling signals. */
    public double signalShare() {
        return signalPicos <= 0 ? 0 : (double) signalPicos / (double) signalPeriodPicos;
    }

    /** The same time for every kind. */
    public static CallbackCosts uniform(long picos) {
        Map<Callback<?>, Long> all = new HashMap<>();
        for (Callback<?> callback : Callback.values()) all.put(callback, picos);
        return new CallbackCosts(all);
    }

    /**
     * Reads the table that {@code ompsim overhead} saved, or the JSON that it printed.
     *
     * @throws BadInputException if the file cannot be read or is no such table
     */
    public static CallbackCosts read(Path file) {
        CostFile.Table table = CostFile.read(file);
        return new CallbackCosts(table.picos(), table.signalPicos(), table.signalPeriodPicos());
    }
}
