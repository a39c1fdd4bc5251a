package io.github.ompsim.internal.runtime.offload;

import io.github.ompsim.Loss;
import io.github.ompsim.internal.Summary;
import io.github.ompsim.internal.analysis.Writes;
import io.github.ompsim.internal.ir.op.MapClause;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.core.ImplicitTask;
import io.github.ompsim.internal.runtime.core.Ledger;
import io.github.ompsim.internal.runtime.core.Losses;
import io.github.ompsim.internal.runtime.core.OmpThread;
import io.github.ompsim.internal.runtime.core.Positions;
import io.github.ompsim.internal.runtime.settings.Remarks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds needless copies. It follows what is known of each range of mapped data through the run, with the source to say
 * what may be read and written. The values that the host and the kernels read do not depend on the copies
 * that it names.
 */
public final class MapAudit {
    private static final int MAX_RANGES = 256;

    private enum State {
        /** The device's block is new, and nothing has been written there. */
        BLANK,
        /** The host and the device have the same values. */
        SAME,
        /** The host has the values that the device had when they were unmapped. */
        UNMAPPED,
        /** The values were copied back, and the host has not used them yet. */
        FETCHED,
        /** The values were copied in, and no kernel has read them yet. */
        UNREAD,
        /** The same, for a copy of values that the device had had before. */
        UNREAD_AGAIN;

        boolean isUnread() {
            return this == UNREAD || this == UNREAD_AGAIN;
        }
    }

    /** Host addresses, as one device has them. */
    record Span(DeviceState device, long from, long to) {
        boolean overlaps(Span other) {
            return device == other.device && sharesHostBytes(other);
        }

        boolean sharesHostBytes(Span other) {
            return from < other.to && other.from < to;
        }

        boolean covers(Span other) {
            return device == other.device && from <= other.from && other.to <= to;
        }
    }

    /** The site and its run are those of the copy which made it so. */
    private record Range(Span span, State state, CopySite site, int run, long picos) {
        Range with(Span part, State now) {
            return new Range(part, now, site, run, picos);
        }
    }

    /** An item of a construct that may run beside others. */
    private record Concurrent(Mapper construct, boolean hasDependences, Span span, CopySite in, CopySite back) {}

    private final Supplier<Writes> writes;
    private final Ledger ledger;
    private final Map<CopySite.Key, BitSet> skipped = new HashMap<>();
    private final Map<CopySite.Key, CopySite> sites = new LinkedHashMap<>();
    private final List<Range> ranges = new ArrayList<>();
    private final Deque<Concurrent> concurrent = new ArrayDeque<>();

    /** The blocks that running kernels have mapped for themselves. The host could write their data only in a race. */
    final Set<Span> held = new HashSet<>();

    /** What the host may have written since the initial thread last had no other task beside it. */
    private final BitSet hostWrites = new BitSet();

    private final BitSet hostReads = new BitSet();
    private final BitSet kernelWrites = new BitSet();

    /** The objects whose changes on a device may have been dropped on purpose, which resident data would keep. */
    private final BitSet discarded = new BitSet();

    private Writes.@Nullable Stop latest;
    private boolean alone;

    /** The copies that these losses of an earlier run name will take no time. */
    public MapAudit(Supplier<Writes> writes, List<Loss> skipped, Ledger ledger) {
        this.ledger = ledger;
        this.writes = writes;
        for (Loss loss : skipped) {
            if (loss.copy().orElse(null) instanceof Summary.CopyRow copy) {
                CopySite.Key key = new CopySite.Key(loss.position(), loss.variable(), copy.toDevice());
                this.skipped.computeIfAbsent(key, unused -> new BitSet()).or(copy.runs());
            }
        }
    }

    /** A task meets a construct. The source says what the host writes only between those of the initial task. */
    void encountered(OmpThread t, Op.Target op, boolean onDevice) {
        boolean initial = t.team().encountering == null && t.number == 0 && t.task instanceof ImplicitTask;
        Writes.Stop stop = new Writes.Stop(Positions.of(op.code()), op.kind() == Op.Offload.DATA_END);
        boolean idle = initial && t.team().unfinishedTasks == 0;
        if (!sites.isEmpty() || !idle) {
            hostWrites.or(writes.get().between(initial ? latest : null, stop, true));
            hostReads.or(writes.get().between(initial ? latest : null, stop, false));
        }
        latest = initial && (onDevice || op.kind() != Op.Offload.TARGET) ? stop : null;
        alone = idle && !op.nowait();
        if (!idle) return;
        followHost();
        hostWrites.clear();
        hostReads.clear();
        concurrent.clear();
    }

    /** A construct starts to run, which a deferred one does later than it was met. */
    void followHost() {
        ranges.removeIf(range -> switch (range.state) {
            case SAME -> range.site.objects.intersects(hostWrites) && !held.contains(range.span);
            case UNMAPPED -> range.site.objects.intersects(hostWrites);
            case FETCHED -> range.site.objects.intersects(hostWrites) || range.site.objects.intersects(hostReads);
            default -> false;
        });
    }

    /** Constructs that share data and are not ordered may each rely on the other's copies, so none of those is named. */
    void mapped(Mapper construct, Op.Target op, MapClause item, Span span) {
        if (alone || span.from == span.to) return;
        Concurrent own = new Concurrent(
                construct, !op.dependences().isEmpty(), span, site(op, item, true), site(op, item, false));
        for (Concurrent other : concurrent) {
            if (other.construct == construct
                    || (own.hasDependences && other.hasDependences)
                    || !other.span.overlaps(span)) continue;
            for (CopySite site : List.of(own.in, own.back, other.in, other.back)) site.needed = true;
        }
        if (concurrent.size() == MAX_RANGES) concurrent.remove();
        concurrent.add(own);
    }

    void allocated(Op.Target op, MapClause item, Span span) {
        add(span, State.BLANK, site(op, item, true));
    }

    /** Says whether the copy is to take its time. */
    boolean copied(Op.Target op, MapClause item, Span span, boolean toDevice, long picos) {
        CopySite site = site(op, item, toDevice);
        Range known = null;
        for (Range range : ranges) {
            boolean tells = range.state == State.SAME || range.state == (toDevice ? State.UNMAPPED : State.BLANK);
            if (tells && range.span.covers(span) && range.site.objects.intersects(site.objects)) known = range;
        }
        // Items of a few bytes cost little, and are left out.
        boolean small = span.to - span.from <= Long.BYTES;
        site.needed |= small;
        boolean repeats = known != null && known.state != State.BLANK && !small;
        site.count(span.to - span.from, picos, repeats);
        site.changes |= known == null || known.state == State.UNMAPPED;
        site.remaps |= known != null && known.state == State.UNMAPPED;
        if (toDevice) copiedIn(span, site, known);
        else copiedBack(span, site, known);
        BitSet free = skipped.get(site.key);
        return free == null || !free.get(site.runs - 1);
    }

    private void copiedIn(Span span, CopySite site, @Nullable Range known) {
        if (known == null) ranges.removeIf(range -> range.state == State.FETCHED && range.span.sharesHostBytes(span));
        // A copy that changes nothing may be dropped, and then an earlier one must have been made.
        if (known == null || known.state != State.SAME) {
            cut(span, state -> state != State.FETCHED);
            add(span, State.SAME, site);
        }
        site.needed |= !add(span, known == null ? State.UNREAD : State.UNREAD_AGAIN, site);
    }

    private void copiedBack(Span span, CopySite site, @Nullable Range known) {
        for (Range range : ranges) {
            if (range.state.isUnread() && range.span.overlaps(span)) range.site.carriers.add(site);
        }
        site.used |= known != null && known.state == State.SAME && !known.site.key.toDevice();
        if (known != null && known.state == State.SAME) return;
        ranges.removeIf(range -> {
            if (range.state == State.FETCHED && known == null && span.covers(range.span))
                range.site.overwritten.add(range.run, range.span.to - range.span.from, range.picos);
            return range.state != State.BLANK && !range.state.isUnread() && range.span.sharesHostBytes(span);
        });
        if (known == null && add(span, State.SAME, site)) add(span, State.FETCHED, site);
    }

    /**
     * @param place where an access lies, if the construct's items tell, as they do for swapped buffers
     * @param overwritten what the kernel is certain to write
     */
    void kernelRan(
            Op.Target op, DeviceState device, Function<Writes.Reach, @Nullable Span> place, List<Span> overwritten) {
        if (sites.isEmpty()) return;
        for (Writes.Effect effect : writes.get().inKernel(new Writes.Stop(Positions.of(op.code()), false))) {
            Span span = place.apply(effect.reach());
            BitSet objects = effect.reach().objects();
            if (effect.writes()) kernelWrites.or(objects);
            ranges.removeIf(range -> {
                if (range.span.device != device
                        || !(span == null ? range.site.objects.intersects(objects) : range.span.overlaps(span)))
                    return false;
                if (!range.state.isUnread()) return effect.writes() && range.state != State.FETCHED;
                range.site.used = true;
                range.site.read |= !effect.writes();
                return !effect.writes();
            });
        }
        for (Span span : overwritten) cut(span, State::isUnread);
    }

    void unmapped(Op.Target op, MapClause item, Span span) {
        List<Range> inside =
                ranges.stream().filter(range -> range.span.overlaps(span)).toList();
        CopySite back = site(op, item, false);
        BitSet objects = back.objects;
        if (objects.intersects(kernelWrites)
                && inside.stream().noneMatch(range -> range.state == State.SAME && range.span.covers(span)))
            discarded.or(objects);
        ranges.removeIf(
                range -> range.state != State.UNMAPPED && range.state != State.FETCHED && range.span.overlaps(span));
        // If the first copy was never read it may be dropped, and then the next one repeats nothing.
        boolean unread = inside.stream().anyMatch(range -> range.state == State.UNREAD);
        for (Range range : inside) {
            back.remaps |= range.state == State.FETCHED && range.site == back;
            if (range.state == State.SAME && !(unread && range.site.key.toDevice()))
                ranges.add(range.with(range.span, State.UNMAPPED));
        }
    }

    public boolean mayRepeat(Ledger.Gains period, long times) {
        return sites.values().stream().allMatch(site -> site.mayRepeat(period, times));
    }

    /** So many periods of time steps are passed over. */
    public void repeat(Ledger.Gains period, long times) {
        sites.values().forEach(site -> site.repeat(period, times));
    }

    /** Names the needless copies, once the run has ended. */
    public void report(Losses losses, Remarks remarks) {
        if (sites.values().stream().anyMatch(site -> site.runs > 0) && !writes.get().isKnown)
            remarks.assume("needless copies are not looked for, as the program has a goto, a call through a pointer,"
                    + " an offload in a recursive function or too many paths");
        for (CopySite site : sites.values()) {
            CopySite opposite = sites.get(new CopySite.Key(site.key.position(), site.key.item(), !site.key.toDevice()));
            site.report(opposite, site.objects.intersects(kernelWrites), site.objects.intersects(discarded), losses);
        }
    }

    private CopySite site(Op.Target op, MapClause item, boolean toDevice) {
        return sites.computeIfAbsent(
                new CopySite.Key(Positions.of(op.code()), item.name(), toDevice),
                key -> new CopySite(key, op.kind(), item, writes.get().objects(key.position(), item.name()), ledger));
    }

    private boolean add(Span span, State state, CopySite site) {
        return !site.objects.isEmpty()
                && ranges.size() < MAX_RANGES
                && ranges.add(new Range(span, state, site, site.runs - 1, site.latestPicos));
    }

    /** Takes a span out of the ranges in these states. */
    private void cut(Span span, Predicate<State> states) {
        for (int i = ranges.size() - 1; i >= 0; i--) {
            Range range = ranges.get(i);
            if (!states.test(range.state) || !range.span.overlaps(span) || span.from == span.to) continue;
            ranges.remove(i);
            if (range.span.from < span.from)
                ranges.add(range.with(new Span(span.device, range.span.from, span.from), range.state));
            if (span.to < range.span.to)
                ranges.add(range.with(new Span(span.device, span.to, range.span.to), range.state));
        }
    }
}
