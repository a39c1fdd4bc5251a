package io.github.ompsim.internal.runtime.core;

import static java.math.BigInteger.ZERO;
import static java.util.Objects.requireNonNull;

import io.github.ompsim.Cause;
import io.github.ompsim.Position;
import io.github.ompsim.Result.Share;
import io.github.ompsim.internal.hardware.engine.Engine;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.ompt.CodePointer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The time of all the host's threads, by cause and place. Those in use have a {@link Timesheet}. The others, whose number
 * is not known until the run has ended, are counted here.
 */
public final class Breakdown {
    static final CodePointer NOWHERE = new CodePointer(0, "", 0, 0, "");

    /** Stands for the lines of all serial code. */
    static final CodePointer SERIAL_CODE = new CodePointer(1, "", 0, 0, "");

    /** How often a time counts in the sum over the threads. */
    enum Weight {
        ONCE,
        EVERY_THREAD,
        MINUS_ONCE
    }

    private record Key(Cause cause, Position position) {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Row(CodePointer code, @Nullable Figure[] figures) {}

    private static final int RECENT = 64;
    private static final List<Cause> CAUSES = List.of(Cause.values());
    private static final int WEIGHTS = Weight.values().length;

    public final DeviceActivity devices = new DeviceActivity(this);

    private final Engine engine;
    private final Ledger ledger;
    private final Map<CodePointer, @Nullable Figure[]> figures = new LinkedHashMap<>();

    /** By line, since hashing a code pointer takes as long as the rest of an atomic. */
    private final @Nullable Row[] recents = new Row[RECENT];

    private final List<Timesheet> sheets = new ArrayList<>();
    private CodePointer region = NOWHERE;
    private int inUse;
    private int awake;
    private long since;

    /** The time in which no thread was awake, and which is the devices' for all of them. */
    private long stalled;

    /** How far callbacks have taken the run's time beyond the engine's. */
    private final Figure ahead;

    Breakdown(Engine engine, Ledger ledger, List<OmpThread> threads) {
        this.engine = engine;
        this.ledger = ledger;
        ahead = ledger.gauge(
                () -> threads.stream().mapToLong(OmpThread::time).max().orElse(0) - engine.now());
        ledger.beforeReading(this::flush);
    }

    void register(Timesheet sheet) {
        sheets.add(sheet);
    }

    /** Brings the figures up to date. */
    public void flush() {
        advance();
        sheets.forEach(Timesheet::flush);
    }

    /** Whether the initial thread has no other beside it. */
    boolean isSerial() {
        return inUse == 1;
    }

    long stalled() {
        if (awake == 0) advance();
        return stalled;
    }

    /** A thread leaves the pool for the region at this place, or goes back. */
    void use(int more, CodePointer code) {
        advance();
        if (inUse == 1 || inUse + more == 1) sheets.get(0).settle();
        if (inUse == 1) region = code;
        inUse += more;
    }

    void wake(int more) {
        if (awake == 0 || awake + more == 0) advance();
        awake += more;
    }

    /** Accounts for the time since the last change. */
    void advance() {
        long now = engine.now();
        if (awake == 0) {
            devices.divide(since, now);
            stalled += now - since;
        } else if (inUse > 1) {
            add(Cause.IMBALANCE, region, Weight.EVERY_THREAD, now - since);
            if (now > since) figure(Cause.IMBALANCE, region, Weight.MINUS_ONCE).add(now - since, inUse);
        }
        since = now;
    }

    void add(Cause cause, CodePointer code, Weight weight, long picos) {
        if (picos > 0) figure(cause, code, weight).add(picos);
    }

    @SuppressWarnings("ReferenceEquality") // Only a short cut.
    private Figure figure(Cause cause, CodePointer code, Weight weight) {
        int slot = code.line() & (RECENT - 1);
        Row recent = recents[slot];
        if (recent == null || recent.code != code) {
            recent = new Row(code, figures.computeIfAbsent(code, key -> new Figure[CAUSES.size() * WEIGHTS]));
            recents[slot] = recent;
        }
        @Nullable Figure[] row = recent.figures;
        int index = cause.ordinal() * WEIGHTS + weight.ordinal();
        if (row[index] == null) row[index] = ledger.sum();
        return requireNonNull(row[index]);
    }

    /** The largest first. {@code serialLines} says in what proportion the lines of serial code have taken time. */
    public List<Share> shares(long makespanNs, Map<Position, Double> serialLines) {
        BigInteger threads = BigInteger.valueOf(sheets.size());
        List<BigInteger> factors = List.of(BigInteger.ONE, threads, BigInteger.ONE.negate());
        Map<Key, BigInteger> sums = new LinkedHashMap<>();
        sums.put(new Key(Cause.CALLBACKS, Positions.of(NOWHERE)), ahead.value().multiply(threads));
        figures.forEach((code, row) -> {
            for (int i = 0; i < row.length; i++) {
                Figure figure = row[i];
                if (figure == null) continue;
                Cause cause = CAUSES.get(i / WEIGHTS);
                divide(figure.value().multiply(factors.get(i % WEIGHTS)), code, serialLines)
                        .forEach((at, picos) -> sums.merge(new Key(cause, at), picos, BigInteger::add));
            }
        });
        // Rounding the running sum keeps the total.
        BigInteger perNano = threads.multiply(BigInteger.valueOf(1000));
        BigInteger total = perNano.shiftRight(1);
        long before = 0;
        List<Share> shares = new ArrayList<>();
        for (Key key :
                sums.keySet().stream().sorted(Comparator.comparing(Key::cause)).toList()) {
            total = total.add(requireNonNull(sums.get(key)));
            long upTo = Math.min(makespanNs, total.divide(perNano).longValue());
            if (upTo > before) shares.add(new Share(key.cause, key.position, upTo - before));
            before = Math.max(before, upTo);
        }
        shares.sort(Comparator.comparingLong(Share::timeNs).reversed());
        return List.copyOf(shares);
    }

    private static Map<Position, BigInteger> divide(BigInteger picos, CodePointer code, Map<Position, Double> lines) {
        if (!code.equals(SERIAL_CODE) || lines.isEmpty())
            return Map.of(new Position(code.file(), code.line(), 0), picos);
        Map<Position, BigInteger> parts = new LinkedHashMap<>();
        double whole = lines.values().stream().reduce(0.0, Double::sum);
        double weight = 0;
        BigInteger given = ZERO;
        for (var line : lines.entrySet()) {
            weight += line.getValue();
            BigInteger upTo = new BigDecimal(picos)
                    .multiply(BigDecimal.valueOf(weight / whole))
                    .toBigInteger();
            parts.put(line.getKey(), upTo.subtract(given));
            given = upTo;
        }
        return parts;
    }
}
