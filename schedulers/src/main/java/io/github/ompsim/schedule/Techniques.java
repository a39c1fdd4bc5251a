package io.github.ompsim.schedule;

import io.github.ompsim.schedule.internal.Shares;
import java.util.Random;

/** The research techniques whose sizes do not depend on how the loop goes. The manual has their formulas. */
final class Techniques {
    private Techniques() {}

    static Dispatcher fsc(Loop loop) {
        int threads = loop.threads();
        long block = Shares.ceil(loop.iterations(), threads);
        if (threads == 1 || loop.deviationPicos() == 0) return constant(loop, block);
        double ratio = Math.sqrt(2)
                * (double) loop.iterations()
                * (double) loop.dispatchPicos()
                / (loop.deviationPicos() * threads * Math.sqrt(StrictMath.log(threads)));
        return constant(loop, Math.min(block, (long) StrictMath.cbrt(ratio * ratio)));
    }

    static Dispatcher mfsc(Loop loop) {
        double block = (double) Shares.ceil(loop.iterations(), loop.threads());
        return constant(loop, block <= 1 ? 1 : (long) (0.55 + block * StrictMath.log(2) / StrictMath.log(block)));
    }

    static Dispatcher fac(Loop loop) {
        double spread = loop.threads() * variation(loop) / 2;
        return new Batches(loop, (batch, remaining) -> {
            double b = spread / Math.sqrt((double) remaining);
            double x = batch == 0 ? 1 + b * b + b * Math.sqrt(b * b + 2) : 2 + b * b + b * Math.sqrt(b * b + 4);
            return Shares.ceil((double) remaining / (x * loop.threads()));
        });
    }

    static Dispatcher fac2(Loop loop) {
        return new Batches(
                loop, (batch, remaining) -> Shares.halved(Shares.ceil(loop.iterations(), loop.threads()), batch + 1));
    }

    static Dispatcher tap(Loop loop) {
        double v = variation(loop);
        return new SharedCounter(loop, Dispatcher.Kind.OTHER) {
            @Override
            long size(long remaining) {
                double share = (double) remaining / threads;
                return Math.max(chunk, Shares.ceil(share + v * v / 2 - v * Math.sqrt(2 * share + v * v / 4)));
            }
        };
    }

    static Dispatcher tfss(Loop loop) {
        int threads = loop.threads();
        long first = Math.max(1, Shares.ceil(loop.iterations(), 2L * threads));
        long step = Trapezoidal.step(loop.iterations(), first, 1);
        return new Batches(loop, (batch, remaining) -> {
            long sum = 0;
            for (int i = 0; i < threads; i++) sum += Math.max(1, first - step * (batch * threads + i));
            return sum / threads;
        });
    }

    static Dispatcher fiss(Loop loop) {
        long batches = Math.max(2, loop.threads() - 1);
        long parts = (batches + 2) * loop.threads();
        long first = loop.iterations() / parts;
        long step = (4 * first + 4 * (loop.iterations() % parts) / parts) / (batches * (batches - 1));
        return new Batches(loop, (batch, remaining) -> Math.max(loop.minChunk(), first) + batch * step);
    }

    static Dispatcher viss(Loop loop) {
        long first = Math.max(1, loop.iterations() / loop.threads() / loop.threads());
        return new Batches(loop, 1, (batch, remaining) -> first + (first - Shares.halved(first, batch)));
    }

    static Dispatcher rnd(Loop loop) {
        long most = loop.chunk() > 0 ? loop.chunk() : Math.max(1, loop.iterations() - 1);
        // Random's algorithm is specified, so the sizes are the same on every Java.
        Random random = loop.state(Random.class, () -> new Random(loop.seed()));
        return new SharedCounter(loop, Dispatcher.Kind.OTHER) {
            @Override
            long size(long remaining) {
                return 1 + Math.floorMod(random.nextLong(), most);
            }
        };
    }

    /** The deviation of an iteration over its mean, or 0 if iterations take no time. */
    static double variation(Loop loop) {
        return loop.meanPicos() > 0 ? loop.deviationPicos() / loop.meanPicos() : 0;
    }

    private static Dispatcher constant(Loop loop, long size) {
        return new Batches(loop, (batch, remaining) -> size);
    }
}
