package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.ir.op.MapClause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Ledger.Figure;
import io.github.ompsim.internal.runtime.core.Losses;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The copies of one list item in one direction, over all runs of its construct. A clause changes only if none is needed. */
final class CopySite {
    record Key(Position position, String item, boolean toDevice) {}

    /** Some of the copies. */
    final class Copies {
        private final BitSet numbers = new BitSet();
        private final Figure count = ledger.sum();
        private final Figure bytes = ledger.sum();
        private final Figure picos = ledger.sum();

        void add(int run, long size, long time) {
            numbers.set(run);
            ledger.addLate(count, 1, inFocus.get(run));
            ledger.addLate(bytes, size, inFocus.get(run));
            ledger.addLate(picos, time, inFocus.get(run));
        }
    }

    /** The runs that are passed over keep their numbers, up to this many. */
    private static final int MOST_RUNS = 1 << 28;

    private final Ledger ledger;
    private final BitSet inFocus = new BitSet();

    final Key key;
    final BitSet objects;

    /** The copies back that return values which were copied in here and never read. */
    final Set<CopySite> carriers = new HashSet<>();

    /** Whether nothing may be said of it. */
    boolean needed;

    /** Whether some copy may have changed its destination. */
    boolean changes;

    /** Whether a kernel may have read what was copied in. */
    boolean read;

    /** Of a copy in, whether a kernel touched the data. Of a copy back, whether an earlier one had fetched it. */
    boolean used;

    /** Whether some copy was made only because the data is unmapped between its uses. */
    boolean remaps;

    int runs;
    long latestPicos;

    /** The copies back that another overwrote before the host had used them. */
    final Copies overwritten;

    private final Op.Offload construct;
    private final MapClause item;
    private final Copies all;
    private final Copies repeated;

    CopySite(Key key, Op.Offload construct, MapClause item, BitSet objects, Ledger ledger) {
        this.ledger = ledger;
        overwritten = new Copies();
        all = new Copies();
        repeated = new Copies();
        this.key = key;
        this.construct = construct;
        this.item = item;
        this.objects = objects;
    }

    void count(long size, long time, boolean repeats) {
        inFocus.set(runs, ledger.isInFocus());
        all.add(runs, size, time);
        if (repeats) repeated.add(runs, size, time);
        runs++;
        latestPicos = time;
    }

    /** Whether each kind has all of a period's copies or none, so that the same is known of those in further periods. */
    boolean mayRepeat(Ledger.Gains period, long times) {
        BigInteger each = period.of(all.count);
        return each.doubleValue() * (double) times + runs < MOST_RUNS
                && Stream.of(repeated, overwritten)
                        .map(copies -> period.of(copies.count))
                        .allMatch(count -> count.signum() == 0 || count.equals(each));
    }

    void repeat(Ledger.Gains period, long times) {
        int end = (int) (runs + period.of(all.count).longValue() * times);
        for (Copies copies : List.of(all, repeated, overwritten)) {
            if (period.of(copies.count).signum() > 0) copies.numbers.set(runs, end);
        }
        runs = end;
    }

    private boolean isUnread() {
        return key.toDevice && !read && carriers.stream().allMatch(CopySite::isNeedless);
    }

    private boolean isNeedless() {
        return runs > 0 && !needed && (!changes || isUnread());
    }

    /**
     * @param written whether any kernel may have written the item
     * @param discarded whether the program may rely on such a write being lost, so that the data must not stay mapped
     */
    void report(@Nullable CopySite opposite, boolean written, boolean discarded, Losses losses) {
        if (isNeedless()) {
            boolean both = opposite != null && opposite.isNeedless();
            String clause = clause(item.kind() == MapClause.Kind.TOFROM && !both);
            report(
                    kind(opposite),
                    all,
                    clause,
                    clause.isEmpty() ? "removing it from the target update" : clause,
                    losses);
        } else if (!needed && !(remaps && discarded)) {
            String clause = remaps ? "map(" + (written ? "tofrom" : "to") + ": " + key.item + ")" : "";
            String resident =
                    "target data " + clause + " around all its kernels, with target update where the host uses it";
            report(
                    Loss.Kind.REPEATED_COPY,
                    repeated,
                    clause,
                    remaps ? resident : "copying it only after it has changed",
                    losses);
            report(
                    Loss.Kind.UNREAD_COPY,
                    overwritten,
                    clause,
                    remaps ? resident : "copying it only before the host uses it",
                    losses);
        }
    }

    private void report(Loss.Kind kind, Copies copies, String clause, String remedy, Losses losses) {
        Loss.Copy copy = new Summary.CopyRow(key.toDevice, clause, remedy, copies.numbers);
        long bytes = copies.bytes.count("bytes copied");
        if (bytes > 0)
            losses.addCopy(
                    kind, key.position, key.item, bytes, copies.picos.value().doubleValue(), copy);
    }

    private Loss.Kind kind(@Nullable CopySite opposite) {
        if (key.toDevice)
            return !isUnread() ? Loss.Kind.REPEATED_COPY : used ? Loss.Kind.UNREAD_COPY : Loss.Kind.UNUSED_COPY;
        if (used && repeated.bytes.value().equals(all.bytes.value())) return Loss.Kind.REPEATED_COPY;
        boolean unused = opposite != null && opposite.isNeedless() && opposite.kind(null) == Loss.Kind.UNUSED_COPY;
        return unused ? Loss.Kind.UNUSED_COPY : Loss.Kind.UNWRITTEN_COPY;
    }

    /** The item's clause without this direction. */
    private String clause(boolean keepsOther) {
        if (construct == Op.Offload.UPDATE) return "";
        String type =
                keepsOther ? (key.toDevice ? "from" : "to") : construct == Op.Offload.EXIT_DATA ? "release" : "alloc";
        return "map(" + (item.always() && keepsOther ? "always, " : "") + (item.present() ? "present, " : "") + type
                + ": " + key.item + ")";
    }
}
