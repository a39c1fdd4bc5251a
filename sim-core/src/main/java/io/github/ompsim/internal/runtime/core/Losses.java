package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.ompt.CodePointer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds up the time that a run loses, by reason and source line. */
public final class Losses {
    private record Key(Loss.Kind kind, Position position, String variable, Optional<Loss.Copy> copy) {}

    private record Sum(Figure picos, Figure bytes) {}

    public final Ledger ledger;

    private final Map<Key, Sum> sums = new LinkedHashMap<>();
    /** Null on a device. */
    private @Nullable SerialLines lines;

    private long serialSoFar;
    private boolean overlapsDevice;
    private int largestTeam;

    // The regions that the initial thread is in, and how long it has been busy in those that it has left.
    private int regions;
    private long busyAtFork;
    private long busyInRegions;

    public Losses(Ledger ledger) {
        this.ledger = ledger;
    }

    public void add(Loss.Kind kind, @Nullable CodePointer code, double picos) {
        if (code != null && code.line() > 0 && picos != 0)
            sum(kind, Positions.of(code), "").picos.addPicos(picos);
    }

    /** Time that one thread loses, and the rest of its team may not. */
    public void add(Loss.Kind kind, CodePointer code, long picos, OmpThread t) {
        if (picos > 0) add(kind, code, (double) picos / t.team().group.busyThreads);
    }

    /** The same, for a variable. */
    public void add(Loss.Kind kind, Position position, String variable, double picos, OmpThread t) {
        if (picos > 0) sum(kind, position, variable).picos.addPicos(picos / t.team().group.busyThreads);
    }

    /** Time that an array has cost, as its share of the run. */
    public void add(Loss.Kind kind, Position access, String array, double picos) {
        if (picos > 0) sum(kind, access, array).picos.addPicos(picos);
    }

    public void addCopy(Loss.Kind kind, Position position, String item, long bytes, double picos, Loss.Copy copy) {
        Sum sum = sums.computeIfAbsent(
                new Key(kind, position, item, Optional.of(copy)), key -> new Sum(ledger.sum(), ledger.sum()));
        sum.picos.addPicos(picos);
        sum.bytes.add(bytes);
    }

    public void teamStarted(int size) {
        largestTeam = Math.max(largestTeam, size);
    }

    /** The host's initial thread is about to start. */
    public void started(OmpThread initial, SerialLines serial) {
        lines = serial;
        initial.context.serial = serial;
    }

    public void forked(OmpThread primary) {
        if (primary.number != 0) return;
        if (regions == 0) {
            endSerial(primary, false);
            primary.context.serial = null;
            busyAtFork = primary.busy();
        }
        regions++;
    }

    public void joined(OmpThread primary) {
        if (primary.number != 0 || --regions > 0) return;
        busyInRegions += primary.busy() - busyAtFork;
        primary.context.serial = lines;
    }

    /** How long the initial thread has been busy outside regions. */
    public long serial(OmpThread initial) {
        return (regions > 0 ? busyAtFork : initial.busy()) - busyInRegions;
    }

    /** A construct begins. If it is deferred it goes on beside the code after it, which then is not serial. */
    public void endSerial(OmpThread initial, boolean deferred) {
        reportSerial(initial);
        overlapsDevice = deferred;
    }

    /** Charges the serial code since the last call to its lines. */
    public void reportSerial(OmpThread initial) {
        long serial = serial(initial);
        if (lines != null)
            lines.divide(
                    overlapsDevice ? 0 : serial - serialSoFar, (at, picos) -> add(Loss.Kind.SERIAL, at, "", picos));
        serialSoFar = serial;
    }

    /** The largest first. Serial code could be shared by the largest team or, if there was none, the default one. */
    public List<Loss> list(int defaultTeam, long makespanNs) {
        int team = largestTeam > 0 ? largestTeam : defaultTeam;
        List<Loss> losses = new ArrayList<>();
        sums.forEach((key, sum) -> {
            double picos = key.kind == Loss.Kind.SERIAL ? sum.picos.picos() * (team - 1) / team : sum.picos.picos();
            long bytes = sum.bytes.count("needless bytes");
            // What several devices lose side by side can add up to more than the run.
            long ns = Math.min(makespanNs, Math.round(picos / 1000));
            if (ns > 0 || bytes > 0)
                losses.add(new Summary.LossRow(key.kind, key.position, ns, key.variable, bytes, key.copy));
        });
        losses.sort(Comparator.comparingLong(Loss::timeNs).reversed());
        return List.copyOf(losses);
    }

    /** The picoseconds of each line of serial code. */
    public Map<Position, Double> serialLines() {
        Map<Position, Double> picos = new LinkedHashMap<>();
        sums.forEach((key, sum) -> {
            if (key.kind == Loss.Kind.SERIAL && sum.picos.picos() > 0) picos.put(key.position, sum.picos.picos());
        });
        return picos;
    }

    private Sum sum(Loss.Kind kind, Position position, String variable) {
        return sums.computeIfAbsent(
                new Key(kind, position, variable, Optional.empty()), key -> new Sum(ledger.sum(), ledger.sum()));
    }
}
