package io.github.ompsim.internal.hardware;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.ArrayUses;
import io.github.ompsim.internal.analysis.ReferenceGroup;
import io.github.ompsim.internal.hardware.Footprints.Footprint;
import io.github.ompsim.internal.hardware.engine.Load;
import io.github.ompsim.machine.Host;
import io.github.ompsim.machine.Memory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prices the accesses of a stretch on a host that keeps track of its caches. It uses only how often each statement ran,
 * which slicing does not change, and changes the caches only as a stretch ends.
 */
public final class MemorySystem {
    /** Takes the time that an array has cost, divided among the threads of its team. */
    public interface Losses {
        void add(Loss.Kind kind, Position access, String array, double picos);
    }

    /** A stretch that moves no more than this waits its turn at each resource, and takes no share of it. */
    private static final int BRIEF_BYTES = 1 << 14;

    /** How many of the groups before it one is compared with. */
    private static final int COMPARED = 32;

    private static final int MOST_UNREPORTED = 1 << 12;

    private final Host host;
    private final Prices prices;
    private final FirstTouch firstTouch;
    private final Resources resources;
    private final Directory directory;
    private final Footprints footprints;
    private final AccessCosts costs;
    private final Losses losses;
    private final double domainPicosPerByte;
    private final double groupPicosPerByte;

    /** The visits that have had runs since their losses were last reported. */
    private final List<Visit> unreported = new ArrayList<>();

    private final List<AccessCosts.Begun> begun = new ArrayList<>();

    /** By thread, the visits of its latest loop. */
    private final List<LoopVisits> loops = new ArrayList<>();

    private long openRuns;

    // The sums of the stretch under way.
    private double faultPicos;
    private double nearFetchPicos;
    private double storePicos;
    private double memoryBytes;
    private double mostRemoteBytes;
    private @Nullable Visit remote;

    public MemorySystem(
            Host host, Prices prices, Supplier<ArrayUses.Table> accesses, FirstTouch firstTouch, Losses losses) {
        Memory memory = host.memory().orElseThrow();
        this.host = host;
        this.prices = prices;
        this.firstTouch = firstTouch;
        this.losses = losses;
        resources = new Resources(host, memory);
        directory = new Directory(host);
        footprints = new Footprints(
                accesses,
                firstTouch,
                host.caches().get(host.caches().size() - 1).lineBytes(),
                directory.tiers.size());
        costs = new AccessCosts(host, memory, resources, directory.tiers);
        domainPicosPerByte = 1e12 * host.numa().domains() / host.bandwidth();
        groupPicosPerByte = 1e12 / memory.groupBandwidth();
    }

    /** Puts the threads' elements of this array on different lines. */
    public void pad(String array) {
        costs.padded = array;
    }

    /** Whether the stretch under way has accessed an array. */
    public boolean isPending() {
        return !prices.ran.isEmpty();
    }

    /**
     * Ends a stretch, and sets the load to what it asks. Returns whether that is brief.
     *
     * @param bytes what it moves beside its accesses to arrays, by {@code compute} and the C library
     * @param noise what its accesses are multiplied by
     */
    public boolean finish(Portion portion, long picos, long bytes, double noise, Load load) {
        load.clear();
        remote = null;
        faultPicos = nearFetchPicos = storePicos = memoryBytes = mostRemoteBytes = 0;
        List<NestRuns> ran = prices.ran;
        for (int i = 0; i < ran.size(); i++) begin(ran.get(i), portion);
        if (!begun.isEmpty()) price(portion);
        for (int i = 0; i < ran.size(); i++) finish(ran.get(i), portion, noise, load);
        ran.clear();
        if (unreported.size() > MOST_UNREPORTED) report();
        if (bytes > 0) add(plain(bytes, portion), 1, load);
        double busy = (double) picos + faultPicos;
        load.stallPicos += Math.max(0, storePicos - busy);
        load.picos = Math.addExact(picos, (long) (faultPicos + load.stallPicos));
        if (remote != null) {
            load.onRemote = remote.onRemote;
            load.remoteIsShared = remote.remoteKind == Loss.Kind.LOST_AFFINITY;
            remote.awaited++;
        }
        load.memoryBytes = memoryBytes;
        load.alonePicos = Math.max(nearFetchPicos, memoryBytes * Math.max(domainPicosPerByte, groupPicosPerByte));
        if (load.onRemote != null) {
            double shared = Math.max(
                    domainPicosPerByte * portion.team.inDomain(portion.core),
                    groupPicosPerByte * portion.team.inGroup(portion.core));
            load.nearPicos = Math.max((double) load.picos, Math.max(nearFetchPicos, memoryBytes * shared));
        }
        return portion.loop != 0 && load.total() <= BRIEF_BYTES;
    }

    private void begin(NestRuns nest, Portion portion) {
        Visit[] visits = visits(nest, portion.thread);
        for (int statement : nest.accessing) {
            long runs = nest.counts[statement];
            if (runs == 0) continue;
            if (visits[statement] == null || !visits[statement].covers(portion)) begin(nest, visits, portion);
            if (!visits[statement].listed) unreported.add(visits[statement]);
            visits[statement].listed = true;
            visits[statement].ran(runs);
            openRuns += runs;
        }
    }

    private void finish(NestRuns nest, Portion portion, double noise, Load load) {
        for (int statement : nest.accessing) {
            long runs = nest.counts[statement];
            if (runs == 0) continue;
            Visit visit = nest.visits[portion.thread][statement];
            add(visit, (double) runs * noise, load);
            if (portion.serial != null) {
                ReferenceGroup first =
                        nest.nest.statements.get(statement).groups().get(0);
                double picos = visit.faultPicos + Math.max(visit.stallPicos + visit.storePicos, visit.fetchPicos);
                portion.serial.accept(first.lvalues.get(0).position(), (double) runs * picos);
            }
            nest.counts[statement] = 0;
        }
        nest.prices = null;
    }

    private Visit[] visits(NestRuns nest, int thread) {

        if (thread >= nest.visits.length) nest.visits = Arrays.copyOf(nest.visits, 2 * thread + 1);
        if (nest.visits[thread] == null) nest.visits[thread] = new Visit[nest.counts.length];
        return nest.visits[thread];
    }

    /** Begins a visit for each statement that needs one. They are priced together, since their data compete for room. */
    private void begin(NestRuns nest, Visit[] visits, Portion portion) {
        record Access(int statement, Footprint footprint) {}
        PricedNest priced = requireNonNull(nest.prices);
        List<Access> accesses = new ArrayList<>();
        List<Directory.Touch> touches = new ArrayList<>();
        double together = 0;
        while (loops.size() <= portion.thread) loops.add(new LoopVisits());
        openRuns -= loops.get(portion.thread).add(visits, portion);
        for (int statement : nest.accessing) {
            long runs = nest.counts[statement];
            if (runs == 0 || (visits[statement] != null && visits[statement].covers(portion))) continue;
            if (visits[statement] != null) openRuns -= (long) visits[statement].runs;

            Visit visit = new Visit(portion);
            visits[statement] = visit;
            List<ReferenceGroup> groups = nest.nest.statements.get(statement).groups();
            footprints.follow(nest.nest.statements.get(statement), visit);
            visit.expected = Footprints.expectedRuns(groups.get(0), priced.sizes, portion, runs);
            for (ReferenceGroup group : groups) {

                if (PricedNest.isWriteBack(group)) continue;
                Footprint footprint = footprints.of(group, priced.sizes, portion, runs, visit.expected);
                boolean repeats = false;
                for (Access earlier : accesses.subList(Math.max(0, accesses.size() - COMPARED), accesses.size()))
                    repeats |= footprint.repeats(earlier.footprint);
                accesses.add(new Access(statement, footprint));
                if (!repeats) together += footprint.bytes();
                if (footprint.touch() == null) continue;
                footprint.touch().repeats = repeats;
                touches.add(footprint.touch());
            }
        }
        directory.touch(touches, portion);
        for (Access access : accesses)
            begun.add(new AccessCosts.Begun(
                    visits[access.statement], access.footprint, priced, access.statement, together));
    }

    /** Nests that have run equally often in the stretch are taken to alternate, so that their data compete for room too. */
    private void price(Portion portion) {
        Map<Long, Map<Directory.Entry, Double>> arrays = new HashMap<>();
        for (AccessCosts.Begun each : begun) {
            Directory.Touch touch = each.footprint().touch();
            if (touch != null && each.rounds() > 1)
                arrays.computeIfAbsent(each.rounds(), key -> new LinkedHashMap<>())
                        .merge(touch.array, touch.bytes * touch.objects, Math::max);
        }
        Map<Long, Double> bytes = new HashMap<>();
        arrays.forEach(
                (rounds, sizes) -> bytes.put(rounds, sizes.values().stream().reduce(0.0, Double::sum)));
        for (AccessCosts.Begun each : begun) costs.add(each, portion, bytes.getOrDefault(each.rounds(), 0.0));
        begun.clear();
    }

    private Visit plain(long bytes, Portion portion) {
        Visit visit = new Visit(portion);
        int near = host.domain(portion.core);
        long[] loads = firstTouch.finish(bytes, near, portion);
        for (int domain = 0; domain < loads.length; domain++)
            resources.fetch(
                    visit,
                    domain,
                    portion.core,
                    (double) loads[domain] / (domain == near ? 1 : host.numa().remotePenalty()),
                    1);
        return visit;
    }

    private void add(Visit visit, double runs, Load load) {
        faultPicos += runs * visit.faultPicos;
        storePicos += runs * visit.storePicos;
        nearFetchPicos += runs * visit.nearFetchPicos;
        memoryBytes += runs * visit.memoryBytes;
        load.stallPicos += runs * visit.stallPicos;
        load.fetchPicos += runs * visit.fetchPicos;
        load.latencyPicos += runs * visit.latencyPicos;
        load.sharingPicos += runs * visit.sharingPicos;
        for (int i = 0; i < visit.resources.length; i++) load.add(visit.resources[i], runs * visit.loads[i]);
        if (runs * visit.remoteBytes <= mostRemoteBytes) return;
        mostRemoteBytes = runs * visit.remoteBytes;
        remote = visit;
    }

    /** How many runs of statements the visits under way have had. */
    public long openRuns() {
        return openRuns;
    }

    /** Reports what the visits under way have lost so far. */
    public void report() {
        unreported.removeIf(this::report);
    }

    /** Returns whether it has no more to report. A stretch that is under way still adds its wait for remote data. */
    private boolean report(Visit visit) {
        for (Visit.Cause cause : visit.causes)
            lose(cause.kind(), cause.group(), (visit.runs - visit.reported) * cause.picos() / visit.threads);
        if (visit.remote != null) lose(visit.remoteKind, visit.remote, visit.remotePicos / visit.threads);
        visit.listed = visit.awaited > 0;
        visit.reported = visit.runs;
        visit.remotePicos = 0;
        return !visit.listed;
    }

    private void lose(Loss.Kind kind, ReferenceGroup group, double picos) {
        losses.add(kind, group.lvalues.get(0).position(), group.name, picos);
    }
}
