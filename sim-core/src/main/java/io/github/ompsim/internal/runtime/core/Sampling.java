package io.github.ompsim.internal.runtime.core;

import io.github.ompsim.Loss;
import io.github.ompsim.Position;
import io.github.ompsim.Result;
import io.github.ompsim.internal.exec.code.Charges;
import io.github.ompsim.internal.exec.code.Context;
import io.github.ompsim.internal.exec.code.Executable;
import io.github.ompsim.internal.exec.code.Rates;
import io.github.ompsim.internal.exec.library.Draws;
import io.github.ompsim.internal.ir.op.Op;
import io.github.ompsim.internal.runtime.settings.Remarks;
import io.github.ompsim.schedule.internal.StaticDispatcher;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Estimates long loops from a stratified sample. A <i>stratum</i> is a run of neighbouring iterations, of which a random one
 * is computed and the others are charged the same. Every chunk is still dispatched, so schedules act as they otherwise would.
 */
public final class Sampling {
    private static final int LEAST_STRATA = 256;

    /** With 4, the slowest of 128 threads' estimates can be twice the true time. */
    private static final int LEAST_FOR_EACH_THREAD = 32;

    /** Equal iterations meet caches and one another a little differently, which no variance shows. */
    private static final double LEAST_ERROR = 0.001;

    /** The threads may be this many strata apart before one is computed twice. */
    private static final int KEPT_STRATA = 1024;

    private final double fraction;
    private final long seed;
    private final Executable executable;
    private final Remarks remarks;

    /** By loop or kernel, summed over its runs. Each run picks the same iterations, so their errors add up. */
    private final Map<Position, Errors> errors = new HashMap<>();

    private static final class Errors {
        double size;
        double below;
        double above;
    }

    public Sampling(double fraction, long seed, Executable executable, Remarks remarks) {
        this.fraction = fraction;
        this.seed = seed;
        this.executable = executable;
        this.remarks = remarks;
    }

    /**
     * A thread has begun a worksharing construct.
     *
     * @param kernel null on the host
     * @param warp how many neighbouring iterations of a kernel's threads are picked together
     */
    public void begin(Cursor cursor, @Nullable Position kernel, int warp) {
        String obstacle = fraction == 1 ? null : executable.obstacle(cursor.op.next());
        if (obstacle == null) return;
        cursor.context.sampler = null;
        Team team = cursor.thread.team();
        Cursor around = kernel == null || team.encountering == null ? null : team.encountering.cursor;
        // The teams of a composite construct share one sample.
        Workshare whole = around != null && around.op.composite() ? around.work : cursor.work;
        // A plain distribute gives each iteration to a team, as a loop on the host does to a thread.
        boolean inWarps = kernel != null && (cursor.op.work() == Op.Work.FOR || cursor.op.composite());
        int width = inWarps ? warp : 1;
        int owners = inWarps ? 1 : kernel == null ? team.size : team.group.teams;
        long least = Math.max(LEAST_STRATA, (long) LEAST_FOR_EACH_THREAD * owners);
        long groups = Math.min(Math.round(1 / fraction), whole.count / width / least);
        if (groups < 2) return;
        if (kernel == null && cursor.op.work() != Op.Work.FOR) obstacle = "it is shared among teams on the host";
        if (whole.sample == null) {
            String line = Positions.line(cursor.op.code());
            if (obstacle.isEmpty())
                remarks.assume("the time of " + line + " is estimated from a sample of its iterations");
            else remarks.warn(line + " is not sampled, since " + obstacle);
            Position row = kernel == null ? Positions.of(cursor.op.code()) : kernel;
            whole.sample = new Sample(whole, row, groups * width, width, owners);
        }
        if (obstacle.isEmpty()) cursor.context.sampler = new Sampler(whole.sample, cursor, !inWarps);
    }

    /** The range for a run with these loops and kernels, if any was sampled. */
    public Optional<Result.Interval> interval(
            long makespan, List<Result.LoopTime> loops, List<Result.KernelTime> kernels, List<Loss> losses) {
        if (errors.isEmpty()) return Optional.empty();
        Errors all = new Errors();
        loops.forEach(loop -> add(all, loop.position(), Math.min(makespan, loop.timeNs())));
        // Runs of equal chunks overlap work and dispatch worse than mixed ones, by at most the smaller of the two.
        for (Loss loss : losses) {
            if (loss.kind() == Loss.Kind.DISPATCH && errors.containsKey(loss.position()))
                all.below += (double) Math.max(0, Math.min(loss.timeNs(), makespan - loss.timeNs()));
        }
        kernels.forEach(kernel -> add(all, kernel.position(), Math.min(makespan, kernel.timeNs())));
        return Optional.of(new Result.Interval(
                (long) Math.max(0, (double) makespan - all.below), (long) Math.ceil((double) makespan + all.above)));
    }

    private void add(Errors all, Position row, long nanos) {
        Errors own = errors.get(row);
        if (own == null || own.size == 0) return;
        all.below += (double) nanos * (own.below / own.size + LEAST_ERROR);
        all.above += (double) nanos * (own.above / own.size + LEAST_ERROR);
    }

    /** The sum over some strata. Its variance comes from the differences of neighbours, which a trend hardly adds to. */
    private static final class Total {
        double sum;
        double squares;
        long strata;
        double last;

        void add(double size, double iterations, double groups) {
            sum += iterations * size;
            if (strata++ > 0) squares += iterations * iterations * (1 - 1 / groups) * (size - last) * (size - last) / 2;
            last = size;
        }

        /** There is one difference fewer than there are strata. */
        double variance() {
            return squares * (double) strata / (double) Math.max(1, strata - 1);
        }
    }

    /** Cores of different speeds are charged differently. */
    private record Key(int owner, long stratum, Rates rates) {}

    /** The sample of one run of a loop. */
    final class Sample {
        private final Workshare whole;
        private final Position row;
        private final long length;
        private final int width;
        private final int threads;
        private final Map<Key, @Nullable Charges[]> strata = new HashMap<>();
        private final Map<Integer, Total> totals = new HashMap<>();
        private long counted;
        private long largestChunk;

        Sample(Workshare whole, Position row, long length, int width, int threads) {
            this.threads = threads;
            this.whole = whole;
            this.row = row;
            this.length = length;
            this.width = width;
        }

        /** The loop ends with its slowest thread, and the largest of many estimates is likely to be too large. */
        private void finish() {
            double deviations = Math.sqrt(4 + 2 * StrictMath.log(totals.size()));
            double most = 0;
            double low = 0;
            double high = 0;
            // A few picks may happen to agree, so no thread is taken to be surer than the mean.
            double pooled = totals.values().stream()
                    .mapToDouble(Total::variance)
                    .average()
                    .orElse(0);
            for (Total total : totals.values()) {
                double error = Math.sqrt(Math.max(pooled, total.variance()));
                most = Math.max(most, total.sum);
                low = Math.max(low, total.sum - deviations * error);
                high = Math.max(high, total.sum + 2 * error);
            }
            Total shared = totals.get(-1);
            if (shared != null) {
                // Each chunk that is handed out has an error of its own, and one of them ends the loop.
                double strata = (double) largestChunk / (double) length;
                double error = Math.sqrt(shared.variance() * (double) length / (double) whole.count)
                        * Math.min(strata, Math.sqrt(strata));
                low -= threads * error * Math.sqrt(2 * StrictMath.log(threads));
                high += threads * error;
            }
            Errors sums = errors.computeIfAbsent(row, key -> new Errors());
            sums.size += most;
            sums.below += most - low;
            sums.above += high - most;
        }
    }

    /**
     * One thread's way through a sample. Under a static schedule its strata are of its own iterations, so that costs
     * which keep step with the chunks still make an imbalance.
     */
    private final class Sampler implements LongSupplier {
        private final Sample sample;
        private final Context context;
        private final @Nullable StaticDispatcher fixed;
        private final int owner;
        private final long count;
        private final long key;
        private final Total total;

        /** How many iterations the thread has had. */
        private long had;

        private long stratum = -1;
        private @Nullable Charges[] lanes = {};

        /** Whether the thread has been given an iteration to compute. */
        private boolean computing;

        Sampler(Sample sample, Cursor cursor, boolean alone) {
            this.sample = sample;
            context = cursor.context;
            fixed = alone && cursor.work.dispatcher instanceof StaticDispatcher shares ? shares : null;
            owner = fixed == null ? -1 : cursor.index;
            count = fixed == null ? sample.whole.count : fixed.iterations(owner);
            key = Draws.mix(Draws.mix(seed, cursor.op.code().line()), owner);
            total = sample.totals.computeIfAbsent(owner, absent -> new Total());
        }

        /** Charges the chunk up to an iteration that must be computed, and returns that one, or -1 at the chunk's end. */
        @Override
        public long getAsLong() {
            sample.largestChunk = Math.max(sample.largestChunk, context.chunkSize);
            while (context.chunkSize > 0) {
                long at = fixed == null ? context.chunkStart - sample.whole.first : had;
                if (at / sample.length != stratum) enter(at / sample.length);
                long start = stratum * sample.length;
                long length = Math.min(sample.length, count - start);
                int lane = (int) (at % sample.width);
                long taken = 1;
                Charges known = lanes[lane];
                if (computing) {
                    computing = false;
                    lanes[lane] = context.recorded();
                } else if (known == null) {
                    computing = true;
                    context.record();
                    return pick(start, length, lane);
                } else {
                    if (sample.width == 1) taken = Math.min(context.chunkSize, start + length - at);
                    context.replay(known, taken);
                }
                had += taken;
                context.chunkStart += taken;
                context.chunkSize -= taken;
                if (at + taken == start + length) count(length);
            }
            return -1;
        }

        private void enter(long next) {
            stratum = next;
            if (sample.strata.size() == KEPT_STRATA) sample.strata.clear();
            lanes = sample.strata.computeIfAbsent(
                    new Key(owner, next, context.rates()), absent -> new Charges[sample.width]);
        }

        private long pick(long start, long length, int lane) {
            long group = Math.floorMod(Draws.mix(key, stratum), Math.max(1, length / sample.width));
            long at = start + group * sample.width + lane;
            if (fixed == null) return sample.whole.first + at;
            long chunk = fixed.size(owner, 0);
            return sample.whole.first + fixed.start(owner, at / chunk) + at % chunk;
        }

        /** A warp takes as long as its slowest lane. */
        private void count(long length) {
            double size = 0;
            for (Charges lane : lanes) size = Math.max(size, lane == null ? 0 : lane.size());
            total.add(size, (double) length, Math.max(1, (double) length / sample.width));
            sample.counted += length;
            if (sample.counted == sample.whole.count) sample.finish();
        }
    }
}
