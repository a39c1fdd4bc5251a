package io.github.ompsim.internal.exec.code;

import static java.util.Objects.requireNonNull;

import io.github.ompsim.BadInputException;
import io.github.ompsim.ModelFailure;
import io.github.ompsim.Position;
import io.github.ompsim.internal.analysis.Nest;
import io.github.ompsim.internal.exec.code.linear.LinkedProgram;
import io.github.ompsim.internal.exec.library.Caller;
import io.github.ompsim.internal.exec.memory.Addresses;
import io.github.ompsim.internal.ir.ImplicitCost;
import io.github.ompsim.internal.ir.op.Routine;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What compiled code knows of the thread that runs it. The code adds its cost here, and the runtime takes it away. The
 * methods are for compiled code.
 */
public final class Context extends Caller {
    private static final int PICOS_PER_NANO = 1000;
    /**
     * A number of nanoseconds with at most this many bits converts to picoseconds exactly, even in a {@code double}.
     */
    private static final int EXACT_BITS = 43;

    /** The sum of the statements' own times, each rounded to picoseconds. Overflow is an error. */
    public long picos;

    /** Memory traffic. */
    public long bytes;

    /** The thread's operations so far, as the source has them. The count may wrap round. */
    public long flops;

    /** The part of {@link #picos} in which it holds a lock of the C library. */
    public long locked;

    private int lockSite;

    /** The next chunk, as the answer to {@code Op.Next}. A size of 0 ends the loop. */
    public long chunkStart;

    public long chunkSize;

    /** The size of the thread's team, 1 on a GPU, or 0 until it is first needed after a request. */
    int team;

    private final LoadedProgram loaded;
    private final @Nullable NestPrices prices;
    /** Null on the host. */
    public @Nullable KernelCounter counter;

    /** Null unless it runs the host's serial code. */
    public Instance.@Nullable Costs serial;

    /** Null unless it runs on the host, and a tool samples it. */
    public Instance.@Nullable ThreadCosts costWatcher;

    /** Stands in for {@link #nextSampled} in a loop that is long enough to be sampled. */
    public @Nullable LongSupplier sampler;

    private @Nullable Charges recording;
    private boolean unitSpeed;
    private Rates rates;

    /** How many runs the code under way stands for, in the closed forms around it. */
    private long repeats = 1;

    private long[] times;
    private final long[] flopsByIndex;
    private final Queries queries;
    private final @Nullable IntConsumer trafficWatcher;
    private final Instance.@Nullable Accesses accessWatcher;
    private final long[] globals;
    private long @Nullable [] threadprivates;
    private @Nullable CallStack calling;

    Context(LoadedProgram loaded, int space, Rates rates, Queries queries) {
        super(loaded.memory, space, loaded.linked.sites(), loaded.libc);
        this.loaded = loaded;
        flopsByIndex = loaded.linked.flops();
        this.prices = space == Instance.HOST ? loaded.prices : null;
        this.queries = queries;
        this.trafficWatcher = space == Instance.HOST ? loaded.trafficWatcher : null;
        accessWatcher = loaded.accessWatcher;
        costWatcher = space == Instance.HOST ? loaded.costWatcher : null;
        this.globals = loaded.globals(space);
        rates(rates);
    }

    public Rates rates() {
        return rates;
    }

    public void rates(Rates changed) {
        rates = changed;
        unitSpeed = changed.speed() == 1;
        times = loaded.times(changed.flopsPerSecond());
    }

    /** Charges a statement's arithmetic, by its index in the table of times. */
    public void charge(int index, int site) {
        add(times[index], site);
        flops += flopsByIndex[index] * repeats;
        if (counter != null) charged(counter, (double) flopsByIndex[index] * (double) repeats, 0);
    }

    /** Charges a statement of a nest. A GPU without warps knows only the arithmetic at this index, and the bytes. */
    public void estimate(Nest nest, long statement, int index, long plainBytes, int site) {
        accessed(plainBytes, site);
        long count = plainBytes;
        if (prices == null) {
            if (counter != null && counter.hasWarps()) {
                resumed(counter).ran(nest, (int) statement, repeats);
                if (recording != null) recording.ran(nest, null, (int) statement, repeats);
                return;
            }
            charge(index, site);
        } else {
            if (team == 0) team = (int) query(Routine.GET_NUM_THREADS, 0, 0);
            NestPrices.Table table = prices.table(nest, team);
            long time = table.picos((int) statement);
            add(unitSpeed ? time : Math.round((double) time / rates.speed()), site);
            flops += flopsByIndex[index] * repeats;
            count = table.ran((int) statement, repeats);
            if (recording != null) recording.ran(nest, table, (int) statement, repeats);
        }
        if (count > 0) addBytes(count, site);
    }

    private KernelCounter resumed(KernelCounter own) {
        if (team == 0) own.resume();
        team = 1;
        return own;
    }

    public void tripCount(long nest, long loop, long count) {
        if (prices != null) prices.announce((int) nest, (int) loop, count);
        else if (counter != null) counter.announce((int) nest, (int) loop, count);
    }

    public void traffic(long count, int site) {
        accessed(count, site);
        addBytes(count, site);
    }

    private void accessed(long count, int site) {
        if (accessWatcher == null) return;
        accessWatcher.accessed(site, (double) count * (double) repeats);
        if (recording != null) recording.accessed.merge(site, (double) count * (double) repeats, Double::sum);
    }

    private void charged(KernelCounter own, double operations, double traffic) {
        own.charged(operations, traffic);
        if (recording == null) return;
        recording.kernelFlops += operations;
        recording.kernelBytes += traffic;
    }

    private void addBytes(long count, int site) {
        if (costWatcher != null) watch(costWatcher, site, 0, count);
        bytes += count;
        if (bytes < 0) throw tooManyBytes(site);
        if (serial != null) serial.charged(site, 0, (double) count * (double) repeats);
        if (trafficWatcher != null) trafficWatcher.accept(site);
        else if (counter != null) charged(counter, 0, (double) count * (double) repeats);
        if (recording != null && trafficWatcher != null) recording.moved.add(site);
    }

    public void work(long nanos, int site) {
        if (unitSpeed && nanos >>> EXACT_BITS == 0) add(nanos * PICOS_PER_NANO, site);
        else work((double) nanos, site);
    }

    public void work(double nanos, int site) {
        spend(unitSpeed ? nanos * PICOS_PER_NANO : nanos * PICOS_PER_NANO / rates.speed(), site);
    }

    @Override
    public void compute(double operations, double traffic, int site) {
        spend(picos(operations, rates.flopsPerSecond()), site);
        flops += Math.max(0, Math.round(operations)) * repeats;
        if (counter != null) charged(counter, Math.rint(operations) * (double) repeats, 0);
        if (traffic >= Long.MAX_VALUE) throw tooManyBytes(site);
        if (traffic >= 0.5) traffic(Math.round(traffic), site);
    }

    public void implicit(long kind, long count, int site) {
        if (kind == ImplicitCost.ITERATION.ordinal()) {
            if (counter != null && counter.hasWarps()) resumed(counter).iterations(repeats);
            if (recording != null) recording.lanes += repeats;
            return;
        }
        ImplicitCost cost = ImplicitCost.values()[(int) kind];
        long before = picos;
        spend(queries.picos(cost, count), site);
        if (!cost.isLocked()) return;
        locked += product(picos - before, repeats);
        lockSite = site;
    }

    /** The last call that took a lock of the C library. */
    public Position lockedAt() {
        return position(lockSite);
    }

    static double picos(double flops, double flopsPerSecond) {
        return flops * 1e12 / flopsPerSecond;
    }

    @Override
    public void spend(double time, int site) {
        if (time > 0) add(Math.round(time), site);
    }

    public long chunkStart() {
        return chunkStart;
    }

    public long chunkSize() {
        return chunkSize;
    }

    public long picos() {
        return picos;
    }

    public long bytes() {
        return bytes;
    }

    public long slept() {
        return slept;
    }

    /** Begins the body of a closed form, and returns what {@link #repeat} needs. */
    public long repeating(long count) {
        long outer = repeats;
        repeats = product(outer, count);
        return outer;
    }

    /** Multiplies by the count what has been charged since the totals had the given values. */
    public void repeat(long count, long picosBefore, long bytesBefore, long sleptBefore, long outerRepeats, int site) {
        repeats = outerRepeats;
        addToTotal(product(picos - picosBefore, count - 1), site);
        slept += (slept - sleptBefore) * (count - 1);
        long more = product(bytes - bytesBefore, count - 1);
        bytes += more;
        if (more == Long.MAX_VALUE || bytes < 0) throw tooManyBytes(site);
    }

    /** The chunk's next iteration that is to be computed, or -1. */
    public long nextSampled() {
        if (sampler != null) return sampler.getAsLong();
        return chunkSize-- > 0 ? chunkStart++ : -1;
    }

    /** Begins to note what is charged, for {@link #recorded}. */
    public void record() {
        recording = new Charges();
        recording.picos = picos;
        recording.bytes = bytes;
        recording.flops = flops;
        recording.slept = slept;
        recording.locked = locked;
    }

    public Charges recorded() {
        Charges charges = requireNonNull(recording);
        recording = null;
        charges.picos = picos - charges.picos;
        charges.bytes = bytes - charges.bytes;
        charges.flops = flops - charges.flops;
        charges.slept = slept - charges.slept;
        charges.locked = locked - charges.locked;
        charges.lockSite = lockSite;
        return charges;
    }

    /** Charges as if the iteration ran so many more times. */
    public void replay(Charges charges, long times) {
        picos = Math.addExact(picos, Math.multiplyExact(charges.picos, times));
        bytes += product(charges.bytes, times);
        if (bytes + 1 <= 0) throw tooManyBytes(0);
        flops += charges.flops * times;
        slept += charges.slept * times;
        locked += charges.locked * times;
        if (charges.locked > 0) lockSite = charges.lockSite;
        if (counter != null)
            counter.charged(charges.kernelFlops * (double) times, charges.kernelBytes * (double) times);
        if (counter != null && counter.hasWarps() && charges.lanes > 0)
            resumed(counter).iterations(times);
        for (Charges.Runs runs : charges.runs) {
            for (int statement = 0; statement < runs.counts().length; statement++) {
                long count = product(runs.counts()[statement], times);
                if (count > 0 && runs.table() != null) runs.table().ran(statement, count);
                else if (count > 0) resumed(requireNonNull(counter)).ran(runs.nest(), statement, count);
            }
        }
        if (trafficWatcher != null) charges.moved.forEach(trafficWatcher::accept);
        if (accessWatcher != null)
            charges.accessed.forEach((site, each) -> accessWatcher.accessed(site, each * (double) times));
    }

    private static long product(long a, long b) {
        return Math.multiplyHigh(a, b) != 0 || a * b < 0 ? Long.MAX_VALUE : a * b;
    }

    private void watch(Instance.ThreadCosts watcher, int site, long time, long traffic) {
        watcher.charging(queries, site, (double) time * (double) repeats, (double) traffic * (double) repeats);
    }

    private void add(long time, int site) {
        if (costWatcher != null) watch(costWatcher, site, time, 0);
        if (serial != null) serial.charged(site, (double) time * (double) repeats, 0);
        addToTotal(time, site);
    }

    /** The largest {@code long} stands for any time that does not fit. */
    private void addToTotal(long time, int site) {
        picos += time;
        if (picos + 1 <= 0) {
            throw new BadInputException(position(site), "the simulated time passes its limit of 106 days");
        }
    }

    private BadInputException tooManyBytes(int site) {
        return new BadInputException(position(site), "the memory traffic passes its limit of 2^63 bytes");
    }

    public void step(int site) {
        if (--loaded.steps < loaded.mark) loaded.passed(position(site), queries.loop());
    }

    public void endless(int site) {
        loaded.endless(position(site));
    }

    /** Returns the divisor, unless it is 0. */
    public long divisor(long value, int site) {
        if (value == 0) throw new BadInputException(position(site), "division by zero");
        return value;
    }

    @Override
    public long query(Routine routine, long first, long second) {
        return queries.answer(routine, first, second);
    }

    /** The address of a {@code declare target} variable in this space. */
    public long global(int slot) {
        return globals[slot];
    }

    public long threadprivate(int slot) {
        return (threadprivates != null ? threadprivates : makeThreadprivates())[slot];
    }

    private long[] makeThreadprivates() {
        List<LinkedProgram.Global> variables = loaded.linked.threadprivates();
        long[] addresses = new long[variables.size()];
        for (int i = 0; i < addresses.length; i++) {
            addresses[i] = allocate(variables.get(i).bytes(), variables.get(i).origin())
                    .address();
        }
        threadprivates = addresses;
        loaded.initialise(loaded.linked.threadInitialiser(), this);
        return addresses;
    }

    /** Names the call stack on which the next library function calls back. */
    public void calling(CallStack stack) {
        calling = stack;
    }

    @Override
    protected long callBack(long function, long first, long second, int site) {
        CallStack stack = requireNonNull(calling);
        stack.pass(2);
        stack.pass(0, first);
        stack.pass(1, second);
        stack.enter(this, site);
        long result = stack.invoke(this, target(function, site), site);
        stack.exit();
        return result;
    }

    /** The number of the procedure that a function pointer calls. */
    public long target(long pointer, int site) {
        int[] targets = loaded.linked.targets();
        long index = pointer - Addresses.FUNCTIONS;
        if (index >= 0 && index < targets.length) return targets[(int) index];
        throw new ModelFailure(
                position(site), pointer == 0 ? "calls a null pointer" : "calls a pointer that points to no function");
    }
}
